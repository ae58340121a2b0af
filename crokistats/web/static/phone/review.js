// The review of a round or a game: how it went, and the costliest shots with better ones.

import { button, html, paragraph, set } from "../elements.js";
import { cloudLegend } from "../legends.js";
import { redeem } from "./back_end.js";
import { liveRegion, openDialog, paragraphs, row } from "./controls.js";
import { failure, linksTo } from "./documents.js";
import { LatestJob } from "./latest_job.js";
import { Table } from "./table.js";

/** @import { BoardView } from "../views.js" */
/** @import { App } from "./app.js" */
/** @import { CostlyShot, Review } from "./views.js" */

/**
 * A review is of a game's `file`, or of one `round` of it.
 * @typedef {{ file: string, round?: number | null }} Subject
 */

const WAITING = "Reviewing each shot. That can take a minute…";

/** Asks for a review, and shows its opening. Its button opens the whole of it. */
export class ReviewBox {
  button = button("See the review", () => this.open("The review"));
  root = liveRegion();
  whole = html("div");
  job = new LatestJob(() => this.show());
  /** @type {Subject | null} */
  subject = null;
  /** @type {Review | null} */
  view = null;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.show();
  }

  clear() {
    this.job.stop();
    if (!this.subject) return;
    this.subject = null;
    this.view = null;
    this.show();
  }

  /** @param {Subject} subject */
  ask(subject) {
    this.subject = subject;
    this.view = null;
    this.job.start(async (signal) => {
      await this.app.outbox.emptied();
      this.view = await reviewOf(this.app, subject, signal);
    });
    this.show();
  }

  /** @param {string} title */
  open(title) {
    return openDialog(title, this.whole);
  }

  show() {
    const { view } = this;
    const lines = view?.lines ?? [];
    this.root.replaceChildren(...this.opening(lines));
    this.whole.replaceChildren(...this.opening(lines.slice(0, 1)));
    if (!view) return;
    // After the result, the opening has a line for each costly shot, or else the closing lines.
    const byKind = lines.slice(1 + (view.shots.length || view.closing.length));
    this.whole.append(
      ...view.shots.map((shot) => costlyShot(shot, this.app.usualBoard)),
      ...paragraphs([...view.closing, ...byKind]),
      ...view.basis.map((line) => paragraph("faint", line)),
    );
  }

  /** @param {string[]} lines */
  opening(lines) {
    const { view, subject } = this;
    const { error } = this.job;
    if (error && subject) return failure(error, () => this.ask(subject));
    if (!view) return [paragraph("faint", WAITING)];
    const links = view.files ? [linksTo("review", view.files)] : [];
    return [...links, ...paragraphs(lines)];
  }
}

/**
 * Opens a review in a box of its own.
 * @param {App} app
 * @param {Subject} subject
 * @param {string} title
 */
export function openReview(app, subject, title) {
  const review = new ReviewBox(app);
  review.ask(subject);
  review.open(title).addEventListener("close", () => review.clear());
}

/**
 * The laptop also writes a review's files, which is a job with a ticket.
 * @param {App} app
 * @param {Subject} subject
 * @param {AbortSignal} signal
 */
async function reviewOf({ backEnd, club }, subject, signal) {
  if (club.is_device) return backEnd.ask("costliest", subject, signal);
  const { ticket } = await backEnd.ask("review", subject, signal);
  return /** @type {Review} */ (await redeem(backEnd, ticket, signal));
}

/**
 * Returns a shot's part of a review. Its board shows the better shot, or what the real one left.
 * @param {CostlyShot} costly
 * @param {BoardView} board
 */
function costlyShot(costly, board) {
  const table = new Table(board);
  const legend = html("div", { class: "ck-cloud-key" }, ...cloudLegend(costly.shot));
  const show = (/** @type {boolean} */ isBetter) => {
    const view = isBetter ? { discs: costly.discs, shot: costly.shot } : { discs: costly.after };
    table.show(board, { ...view, isLocked: true });
    legend.style.visibility = isBetter ? "" : "hidden";
    set(better, { "aria-pressed": isBetter });
    set(played, { "aria-pressed": !isBetter });
  };
  const better = button("▶\uFE0E The better shot", () => {
    show(true);
    table.playShot();
  });
  const played = button("What you left", () => show(false));
  show(true);
  return html(
    "section",
    { class: "costly" },
    html("h3", {}, costly.title),
    ...paragraphs([costly.happened, costly.words]),
    table.root,
    legend,
    row(better, played),
    paragraph("lines", html("b", {}, costly.label), " ", costly.lesson),
  );
}
