// Around a game: the form that starts one, and the list of the club's earlier ones.

import { button, html, paragraph, say } from "../elements.js";
import {
  FORMAT_OPTIONS,
  TYPICAL_PLAYER,
  playerName,
  playerOptions,
  rulesOptions,
  seatOptions,
} from "./club.js";
import { field, mainButton, menu, openDialog, row, setOptions } from "./controls.js";
import { LatestJob } from "./latest_job.js";
import { openReview } from "./review.js";
import { Stored } from "./stored.js";
import { counted, isSame } from "./values.js";

/** @import { App } from "./app.js" */
/** @import { GameChoices } from "./game.js" */
/** @import { ListedGame } from "./views.js" */

const SEAT_HELP =
  "Your seat is at the bottom of the picture. " +
  "Your discs are white in it, whatever their real colour.";
const OUT_OF_TOUCH = "These are the games that this phone knows of. A review needs the laptop.";

export class GameForm {
  stored = new Stored("new-game", {
    them: TYPICAL_PLAYER,
    rules: "tournament",
    doubles: false,
    starter: 0,
  });
  them = menu((them) => this.change({ them }));
  starter = menu((seat) => this.change({ starter: Number(seat) }));
  rules = menu((rules) => this.change({ rules }));
  format = menu((format) => this.change({ doubles: format === "doubles", starter: 0 }));

  /**
   * @param {App} app
   * @param {(choices: GameChoices) => void} onStart
   */
  constructor(app, onStart) {
    this.app = app;
    this.start = mainButton("Start a game", () => onStart(this.choices));
    this.root = html(
      "div",
      {},
      row(this.start),
      row(field("First to shoot", this.starter), field("Singles or doubles", this.format)),
      field("Against", this.them),
      field("Rules", this.rules),
      paragraph("faint", SEAT_HELP),
    );
  }

  /** @returns {GameChoices} */
  get choices() {
    return { ...this.stored.value, me: this.app.player };
  }

  /** @param {Partial<GameChoices>} changes */
  change(changes) {
    this.stored.value = { ...this.stored.value, ...changes };
    this.show();
  }

  show() {
    const { club } = this.app;
    const { choices } = this;
    setOptions(this.them, playerOptions(club), choices.them);
    setOptions(this.starter, seatOptions(club, choices), String(choices.starter));
    setOptions(this.rules, rulesOptions(club), choices.rules);
    setOptions(this.format, FORMAT_OPTIONS, choices.doubles ? "doubles" : "singles");
  }
}

/**
 * Asks what part a member who has just taken the phone has in another's game.
 * @param {string} name
 * @param {string} owner The member at whose seat the game is recorded.
 * @param {{ oppose: () => void, seat: () => void }} answers
 */
export function askForSeat(name, owner, { oppose, seat }) {
  const choices = [
    button(`Yes, against ${owner}`, oppose),
    button(`Yes, in place of ${owner}`, seat),
    button("No", () => {}),
  ];
  const list = html("div", { class: "choices", click: () => dialog.close() }, ...choices);
  const dialog = openDialog(`Is ${name} playing this game?`, list);
}

export class GameList {
  /**
   * The back end's list as it was last seen, with what this phone has recorded since.
   * @type {Stored<ListedGame[]>}
   */
  known = new Stored("games", []);
  /** @type {ListedGame[]} */
  shown = [];
  buttons = html("div", { class: "choices" });
  remark = paragraph("faint");
  root = html("div", {}, this.remark, this.buttons);
  job = new LatestJob(() => this.show());

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  load() {
    const { backEnd, outbox } = this.app;
    this.job.start(async (signal) => {
      await outbox.emptied();
      this.known.value = await backEnd.ask("games", null, signal);
    });
  }

  /** @param {ListedGame} game One of this phone's, which has just changed. */
  note(game) {
    const others = this.known.value.filter(({ file }) => file !== game.file);
    this.known.value = game.shots ? [game, ...others] : others;
  }

  show() {
    const games = this.known.value;
    if (!isSame(games, this.shown)) {
      this.buttons.replaceChildren(...games.map((game) => this.reviewButton(game)));
      this.shown = games;
    }
    say(this.remark, this.job.error || this.remarkWords);
  }

  get remarkWords() {
    if (!this.app.backEnd.isInTouch) return OUT_OF_TOUCH;
    return this.shown.length ? "" : "No game has been recorded yet.";
  }

  /** @param {ListedGame} game */
  reviewButton({ file, date, me, them, shots }) {
    const { app } = this;
    const title = `${playerName(app.club, me, "Guest")} v ${playerName(app.club, them, "Guest")}`;
    const details = `${date}, ${counted(shots, "shot")}. Tap for the review.`;
    const open = () => openReview(app, { file }, title);
    return button([html("b", {}, title), html("span", { class: "faint" }, details)], open);
  }
}
