// Sending a photo or a film, and showing what was read from it.

import { html, paragraph } from "../elements.js";
import { Refused, redeem } from "./back_end.js";
import {
  field,
  jobShownIn,
  liveRegion,
  mainButton,
  menu,
  openDialog,
  paragraphs,
  row,
  setOptions,
} from "./controls.js";
import { fileButton } from "./file_button.js";
import { Stored } from "./stored.js";

/** @import { DiscView } from "../views.js" */
/** @import { App } from "./app.js" */
/** @import { Option } from "./controls.js" */
/** @import { FilmView } from "./views.js" */

/** @type {Option[]} */
const SPEED_OPTIONS = [
  ["1", "Normal"],
  ["2", "Slow motion, 2 times"],
  ["4", "Slow motion, 4 times"],
  ["8", "Slow motion, 8 times"],
];
const PHOTO_HELP =
  "Your seat is taken to be at the bottom. Afterwards, drag any disc that is wrong.";
const FILM_HELP =
  "Fix a phone above the board, with all of it in view. " +
  "For your stroke, film 30 open 20s. For the board, film a round.";

/**
 * Refuses too large a file, because a browser that is still sending cannot hear the laptop do so.
 * @param {File} file
 * @param {number} most
 */
function checkSize(file, most) {
  if (file.size <= most) return;
  throw new Refused(`That file is over the limit of ${most / 1e6} MB. Send a smaller one.`);
}

/** @param {string} src */
function markedPicture(src) {
  return html("img", {
    class: "reading",
    src,
    alt: "The picture, with what was found drawn on it",
  });
}

/**
 * Returns a button that reads a position from a photo, and what is `shown` for it. Only the
 * laptop can read one.
 * @param {App} app
 * @param {(discs: DiscView[]) => void} onRead Called once the player has chosen their colour.
 */
export function photoButton(app, onRead) {
  const { button, input } = fileButton("Photo", "image/*", (file) => {
    const content = liveRegion();
    content.append(paragraph("", "Reading the photo…"));
    const job = jobShownIn(content);
    const dialog = openDialog("What the photo shows", content);
    dialog.addEventListener("close", () => job.stop());
    job.start(async (signal) => {
      checkSize(file, app.club.limits.photo);
      const { picture, lines, choices } = await app.backEnd.request("photo", {
        body: file,
        signal,
      });
      const buttons = choices.map(({ label, discs }) =>
        mainButton(label, () => {
          dialog.close();
          onRead(discs);
        }),
      );
      content.replaceChildren(
        markedPicture(picture),
        row(...buttons),
        paragraph("faint", PHOTO_HELP),
        ...paragraphs(lines),
      );
    });
  });
  return { button, shown: app.club.is_device ? [] : [button, input] };
}

/** The controls that measure a stroke or the board from a film. */
export class Filming {
  /**
   * The ticket of a film that is being read, which outlives a reload.
   * @type {Stored<string | null>}
   */
  ticket = new Stored("film", null);
  speed = setOptions(menu(), SPEED_OPTIONS, "1");
  result = liveRegion();
  job = jobShownIn(this.result);

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    const stroke = fileButton("Measure my stroke", "video/*", (file) =>
      this.send(file, { player: app.player }),
    );
    const board = fileButton("Measure the board", "video/*", (file) => this.send(file, {}));
    this.strokeButton = stroke.button;
    this.nodes = [
      row(stroke.button, board.button),
      this.result,
      paragraph("faint", FILM_HELP),
      field("The film's speed", this.speed),
      stroke.input,
      board.input,
    ];
    const ticket = this.ticket.value;
    if (ticket) this.job.start((signal) => this.waitForReading(ticket, signal));
  }

  /** @param {string} words */
  say(words) {
    this.result.replaceChildren(paragraph("", words));
  }

  /**
   * @param {File} file
   * @param {Record<string, string>} whose For a stroke it has the `player`.
   */
  send(file, whose) {
    const { backEnd, club } = this.app;
    this.say("Sending the film. Keep this page open.");
    this.job.start(async (signal) => {
      checkSize(file, club.limits.film);
      const query = { ...whose, slowed: this.speed.value };
      const { ticket } = await backEnd.request("film", { body: file, query, signal });
      this.ticket.value = ticket;
      await this.waitForReading(ticket, signal);
    });
  }

  /**
   * @param {string} ticket
   * @param {AbortSignal} signal
   */
  async waitForReading(ticket, signal) {
    this.say("Reading the film. That takes about as long as it plays.");
    try {
      const reading = /** @type {FilmView} */ (await redeem(this.app.backEnd, ticket, signal));
      const open = mainButton("See what the film shows", () => this.openReading(ticket, reading));
      this.result.replaceChildren(row(open));
    } catch (error) {
      if (!signal.aborted) this.ticket.value = null;
      throw error;
    }
  }

  /**
   * @param {string} ticket
   * @param {FilmView} reading
   */
  openReading(ticket, { picture, lines, offers }) {
    const offered = offers.flatMap(({ label, words }, index) => {
      const accept = () => {
        dialog.close();
        this.keep(ticket, index);
      };
      return [paragraph("lines", words), row(mainButton(label, accept))];
    });
    const nodes = [markedPicture(picture), ...paragraphs(lines), ...offered];
    const dialog = openDialog("What the film shows", ...nodes);
  }

  /**
   * @param {string} ticket
   * @param {number} offer The index of one of the things that the film measured.
   */
  keep(ticket, offer) {
    this.job.start(async (signal) => {
      await this.app.backEnd.ask("keep", { ticket, offer }, signal);
      this.ticket.value = null;
      await this.app.loadClub();
      this.say("Kept. Advice uses it from now on.");
    });
  }
}
