// What the laptop writes as a web page and as a PDF: links to them, and the box for a report.

import { button, html, paragraph } from "../elements.js";
import { addressOf } from "./address.js";
import { redeem } from "./back_end.js";
import { liveRegion, paragraphs, row } from "./controls.js";
import { LatestJob } from "./latest_job.js";

/** @import { App } from "./app.js" */
/** @import { WrittenDocument } from "./views.js" */

/**
 * A report is of a `player`, and has two pages unless it is `full`.
 * @typedef {{ player: string, full: boolean }} Subject
 */

/**
 * Returns a row of links to a document's files.
 * @param {"review" | "report"} kind
 * @param {string[]} files
 */
export function linksTo(kind, files) {
  const links = files.map((file) => {
    const label = file.endsWith(".pdf") ? "As a PDF" : `Open the ${kind}`;
    const href = addressOf(`/reports/${file}`);
    return html("a", { class: "button", href, target: "_blank" }, label);
  });
  return row(...links);
}

/**
 * Returns why a job failed, with a button that starts it again.
 * @param {string} error
 * @param {() => void} retry
 */
export const failure = (error, retry) => [
  paragraph("error", error),
  row(button("Try again", retry)),
];

export class ReportBox {
  root = liveRegion();
  job = new LatestJob((error) => this.showError(error));
  /** @type {Subject | null} */
  subject = null;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  clear() {
    this.job.stop();
    this.subject = null;
    this.root.replaceChildren();
  }

  /** @param {Subject} subject */
  ask(subject) {
    const { backEnd, outbox } = this.app;
    this.subject = subject;
    const waiting = "Writing the report. That can take half a minute…";
    this.root.replaceChildren(paragraph("faint", waiting));
    this.job.start(async (signal) => {
      await outbox.emptied();
      const { ticket } = await backEnd.ask("report", subject, signal);
      const written = /** @type {WrittenDocument} */ (await redeem(backEnd, ticket, signal));
      this.root.replaceChildren(linksTo("report", written.files), ...paragraphs(written.lines));
    });
  }

  /** @param {string} error */
  showError(error) {
    const { subject } = this;
    if (error && subject) this.root.replaceChildren(...failure(error, () => this.ask(subject)));
  }
}
