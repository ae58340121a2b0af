// The screen "Records": sharing the phone's sheets, bringing them back in, and how safe they are.

import { button, enable, html, paragraph, say } from "../elements.js";
import { jobShownIn, liveRegion, mainButton, paragraphs, row } from "../phone/controls.js";
import { isDismissal } from "../phone/link_box.js";
import { counted } from "../phone/values.js";

/** @import { App } from "../phone/app.js" */
/** @import { PackedFile } from "../phone/views.js" */
/** @import { StoredFile } from "./database.js" */
/** @import { Device } from "./device.js" */
/** @import { Installation } from "./installation.js" */

const MOST_SHARED_FILES = 10; // Chrome shares no more at once.
const DOWNLOAD_TIME = 60000; // ms for which a file stays ready to be downloaded
const ABOUT_SHEETS =
  "Each game and each day's practice is a sheet. Send them to yourself for a copy, or to a coach.";
const SAFARI =
  "Safari deletes a site's records after seven days of use without a visit; " +
  "the app on the Home Screen is spared, and has records of its own.";
const HOW_TO_INSTALL =
  "To install it, choose Add to Home Screen under the browser's Share button or in its menu. " +
  "On an iPhone, then share your sheets from here and bring them in there.";

export class RecordsScreen {
  headline = html("p", { class: "headline", "aria-live": "polite" });
  shareButton = mainButton("Share my sheets", () => this.share());
  input = html("input", { type: "file", multiple: "", hidden: "", change: () => this.bringIn() });
  result = liveRegion();
  job = jobShownIn(this.result);
  offline = paragraph();
  persistence = paragraph();
  installing = paragraph("", HOW_TO_INSTALL);
  root = html(
    "main",
    { class: "part records", "aria-label": "Records" },
    this.headline,
    paragraph("", ABOUT_SHEETS),
    row(
      this.shareButton,
      button("Bring sheets in", () => this.input.click()),
    ),
    this.input,
    this.result,
    html("h3", {}, "On this phone"),
    this.offline,
    this.persistence,
    paragraph("", SAFARI),
    this.installing,
    row(html("a", { class: "button", href: "licences.txt", target: "_blank" }, "Licences")),
  );

  /**
   * @param {App} app
   * @param {Device} device
   * @param {Installation} installation
   */
  constructor(app, device, installation) {
    this.app = app;
    this.device = device;
    this.installation = installation;
  }

  async enter() {
    const words = (await navigator.storage?.persisted?.())
      ? "The browser has agreed to keep your records when space runs short."
      : "The browser may delete your records if space runs short.";
    say(this.persistence, words);
  }

  leave() {
    this.result.replaceChildren();
  }

  /** Shares the sheets as they are, or in one archive if they are too many. */
  share() {
    const { device } = this;
    const { sheets } = device;
    this.result.replaceChildren();
    this.job.start(async (signal) => {
      const isMany = sheets.length > MOST_SHARED_FILES;
      const files = isMany ? [archive(await device.ask("export", {}, signal))] : sheets.map(fileOf);
      const outcome = await send(files);
      if (!outcome) return;
      this.result.replaceChildren(paragraph("", `${outcome} ${counted(sheets.length, "sheet")}.`));
      await this.noteCopied(sheets);
    });
  }

  bringIn() {
    const { app, device, input } = this;
    const files = [...(input.files ?? [])];
    // An input that still held the files would not report the same ones being chosen again.
    input.value = "";
    if (!files.length) return;
    this.result.replaceChildren(paragraph("faint", "Reading them…"));
    this.job.start(async () => {
      const sheets = await Promise.all(files.map(packed));
      await app.outbox.emptied();
      const earlier = new Map(device.sheets.map(({ path, serial }) => [path, serial]));
      const { lines } = await device.ask("import", { sheets });
      await this.noteCopied(device.sheets.filter((each) => earlier.get(each.path) !== each.serial));
      await app.loadClub();
      const [first, second] = app.club.members;
      if (first && !second && !app.member) await app.become(first.name);
      this.result.replaceChildren(...paragraphs(lines));
    });
  }

  /** @param {StoredFile[]} sheets */
  async noteCopied(sheets) {
    const { device } = this;
    await device.keep(() =>
      device.copied.change((copied) => {
        for (const { path, serial } of sheets) copied[path] = serial;
      }),
    );
    this.app.redraw();
  }

  redraw() {
    const { unsavedTaps, refusal } = this.app.outbox;
    const isWriting = unsavedTaps > 0 && !refusal;
    say(this.headline, isWriting ? "Writing your latest taps into a sheet…" : this.standing);
    enable(this.shareButton, !isWriting && this.device.sheets.length > 0);
    say(this.offline, this.offlineWords);
    this.offline.className = this.device.needsNetwork ? "error" : "";
    this.installing.hidden = matchMedia("(display-mode: standalone)").matches;
  }

  get standing() {
    const { sheets, uncopiedSheets } = this.device;
    const { length } = uncopiedSheets;
    if (!sheets.length) return "No games or tallies yet";
    if (!length) return `${counted(sheets.length, "sheet")}, with nothing new to share`;
    const verb = length === 1 ? "exists" : "exist";
    return `${counted(length, "sheet")} ${verb} on this phone and nowhere else`;
  }

  get offlineWords() {
    const { isWhole, isBusy } = this.installation;
    if (isWhole) return "The app works with no network.";
    if (isBusy) return "The app is still being downloaded.";
    if (!isSecureContext) return "The app needs a network, since its address is not https.";
    return "The app could not be stored. Check the network and the free space, and reload.";
  }
}

/**
 * Returns a sheet as a file whose name says what kind it is.
 * @param {StoredFile} sheet
 */
function fileOf({ path, text }) {
  const name = path.replace("practice/", "practice-").replace("rounds/", "game-");
  return new File([text ?? ""], name, { type: "text/csv" });
}

/** @param {PackedFile} zipped */
function archive({ name, data }) {
  const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
  return new File([bytes], name, { type: "application/zip" });
}

/**
 * @param {File} file
 * @returns {Promise<PackedFile>}
 */
function packed(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      const [, data = ""] = String(reader.result).split("base64,");
      resolve({ name: file.name, data });
    };
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/**
 * Shares files, or downloads them where that cannot be done.
 * @param {File[]} files
 * @returns {Promise<"Shared" | "Downloaded" | null>} Null if the player thought better of it.
 */
async function send(files) {
  try {
    if (navigator.canShare?.({ files })) {
      await navigator.share({ files });
      return "Shared";
    }
  } catch (error) {
    if (isDismissal(error)) return null;
  }
  for (const file of files) {
    const href = URL.createObjectURL(file);
    html("a", { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
  }
  return "Downloaded";
}
