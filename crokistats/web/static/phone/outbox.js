// Sheets on their way to the back end. Each stays here until the back end has saved it as a file.
// A sheet is sent whole, with a revision that counts its taps: see `web/club/sheets.py`.

import { Refused } from "./back_end.js";
import { pause } from "./values.js";

/** @import { BackEnd } from "./back_end.js" */
/** @import { Stored } from "./stored.js" */
/** @import { SavedScore, Sheet } from "./views.js" */

/**
 * @typedef {object} WaitingSheet
 * @property {"game" | "tally"} path The route that takes it.
 * @property {Sheet} sheet
 * @property {number} saved The latest of its revisions that the back end has.
 */

export const RETRY_INTERVAL = 1000; // ms
const EMPTY_CHECK_INTERVAL = 50; // ms

/** @returns {Sheet} */
export function newSheet() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  const id = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return { id, date: today(), revision: 0 };
}

/** Returns the date where the phone is, as in "2026-03-31". */
export function today() {
  const now = new Date();
  const sameDayInUtc = new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
  return sameDayInUtc.toISOString().split("T")[0];
}

export class Outbox {
  /** @type {Map<string, string>} */
  refusals = new Map(); // by the sheet's id
  hasSaved = false;
  isSending = false;
  /** Called after each attempt to send a sheet. */
  onChange = () => {};
  /**
   * Called within `keep` when the back end has saved a game, with its score.
   * @type {(sheet: Sheet, score: SavedScore) => void}
   */
  onScore = () => {};

  /** @param {BackEnd} backEnd */
  constructor(backEnd) {
    this.backEnd = backEnd;
    /** @type {Stored<Record<string, WaitingSheet>>} */
    this.waiting = backEnd.record("outbox", {}); // by the sheet's id
  }

  get unsavedTaps() {
    const waiting = Object.values(this.waiting.value);
    return waiting.reduce((sum, { sheet, saved }) => sum + sheet.revision - saved, 0);
  }

  /** Why the back end refuses one of the waiting sheets, if it does. */
  get refusal() {
    const ids = Object.keys(this.waiting.value);
    return ids.map((id) => this.refusals.get(id)).find(Boolean);
  }

  /**
   * Takes a sheet that has had one more tap, in place of any earlier revision. Call it within
   * `keep`, and `flush` after that.
   * @param {WaitingSheet["path"]} path
   * @param {Sheet} sheet
   */
  put(path, sheet) {
    this.waiting.change((waiting) => {
      const saved = waiting[sheet.id]?.saved ?? sheet.revision - 1;
      waiting[sheet.id] = { path, sheet, saved };
    });
  }

  /** Resolves when all that waits has been saved, or some of it has been refused. */
  async emptied() {
    while (this.unsavedTaps && !this.refusal) await pause(EMPTY_CHECK_INTERVAL);
  }

  /** Sends the waiting sheets again and again, until all are saved. */
  async flush() {
    if (this.isSending) return;
    this.isSending = true;
    while (this.unsavedTaps) {
      let hasFailed = false;
      for (const { path, sheet } of Object.values(this.waiting.value)) {
        const isSaved = await this.send(path, sheet);
        if (!isSaved) hasFailed = true;
        this.onChange();
      }
      if (hasFailed) await pause(RETRY_INTERVAL);
    }
    this.isSending = false;
  }

  /**
   * Sends a sheet once, and returns whether it was saved.
   * @param {WaitingSheet["path"]} path
   * @param {Sheet} sheet
   */
  async send(path, sheet) {
    try {
      const reply = await this.backEnd.request(path, { body: sheet, isQuick: true });
      await this.backEnd.keep(() => {
        this.noteSaved(sheet);
        if (path === "game") this.onScore(sheet, /** @type {SavedScore} */ (reply));
      });
    } catch (error) {
      if (error instanceof Refused) this.refusals.set(sheet.id, error.message);
      return false;
    }
    this.refusals.delete(sheet.id);
    this.hasSaved = true;
    return true;
  }

  /** @param {Sheet} sheet */
  noteSaved({ id, revision }) {
    this.waiting.change((waiting) => {
      const hasLaterTaps = waiting[id]?.sheet.revision > revision;
      if (hasLaterTaps) waiting[id].saved = revision;
      else delete waiting[id];
    });
  }
}
