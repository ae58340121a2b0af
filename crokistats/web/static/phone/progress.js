// A player's progress: the trend of their open 20s.

import { button, paragraph, say, svg } from "../elements.js";
import { TYPICAL_PLAYER } from "./club.js";
import { jobShownIn, liveRegion, paragraphs, row } from "./controls.js";
import { last } from "./values.js";

/** @import { App } from "./app.js" */
/** @import { Day, ProgressView } from "./views.js" */

// The chart's size, and the edges of its area for data, in pixels from its top left corner.
const WIDTH = 320;
const HEIGHT = 150;
const AXIS = 38;
const FIRST_DAY = 52;
const LAST_DAY = 294;
const TOP = 10;
const BOTTOM = 126;
const GRID_RATES = [0, 0.25, 0.5, 0.75, 1];
const MS_IN_DAY = 24 * 60 * 60 * 1000;

/**
 * Returns a day as the phone's language writes it, such as "31 Mar".
 * @param {{ date: string }} day
 */
export function dateWords(day) {
  // A date with a time of 00:00 is parsed as local midnight, which is within half a day of UTC's.
  const midnight = Math.round(Date.parse(day.date) / MS_IN_DAY) * MS_IN_DAY;
  return new Date(midnight).toLocaleDateString(undefined, {
    day: "numeric",
    month: "short",
    timeZone: "UTC",
  });
}

/**
 * Returns a chart of each day's open-20 rate, with a bar for its 95% interval.
 * @param {Day[]} days
 */
function trendChart(days) {
  const start = Date.parse(days[0].date);
  const span = Date.parse(last(days).date) - start;
  const xOf = (/** @type {Day} */ day) => {
    const share = span > 0 ? (Date.parse(day.date) - start) / span : 0.5;
    return FIRST_DAY + share * (LAST_DAY - FIRST_DAY);
  };
  const yOf = (/** @type {number} */ rate) => BOTTOM - rate * (BOTTOM - TOP);

  const grid = GRID_RATES.flatMap((rate) => [
    svg("line", { class: "grid", x1: AXIS, x2: WIDTH, y1: yOf(rate), y2: yOf(rate) }),
    svg("text", { x: AXIS - 4, y: yOf(rate) + 4, "text-anchor": "end" }, `${100 * rate}%`),
  ]);
  const marks = days.flatMap((day) => {
    const x = xOf(day);
    const tooltip = svg("title", {}, `${dateWords(day)}: ${day.made} of ${day.n}`);
    return [
      svg("line", { class: "interval", x1: x, x2: x, y1: yOf(day.low), y2: yOf(day.high) }),
      svg("circle", { cx: x, cy: yOf(day.rate), r: 4 }, tooltip),
    ];
  });
  const endDays = span > 0 ? [days[0], last(days)] : [days[0]];
  const dates = endDays.map((day) =>
    svg("text", { x: xOf(day), y: HEIGHT - 6, "text-anchor": "middle" }, dateWords(day)),
  );
  const counts = days.map((day) => `${day.made} of ${day.n} on ${dateWords(day)}`);
  const attributes = {
    class: "chart",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": `Open 20s made: ${counts.join(", ")}`,
  };
  return svg("svg", attributes, ...grid, ...marks, ...dates);
}

/** @param {ProgressView} view */
const basisWords = ({ member }) => `Your advice assumes ${member.words}. ${member.needs}`.trim();

/**
 * Returns a paragraph on what advice assumes of whoever holds the phone. The back end fills it in.
 * @param {App} app
 */
export function basisOfAdvice({ member, backEnd, outbox }) {
  if (!member) return paragraph("faint", `A guest's advice assumes ${TYPICAL_PLAYER} of open 20s.`);
  const words = paragraph("faint two-lines", "Reading your tallies…");
  jobShownIn(words).start(async (signal) => {
    await outbox.emptied();
    say(words, basisWords(await backEnd.ask("progress", { player: member.name }, signal)));
  });
  return words;
}

export class Progress {
  root = liveRegion();
  job = jobShownIn(this.root);

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  /**
   * Asks for the trend.
   * @param {{ replacesFilm?: boolean }} [options] Whether tallies take the place of a film.
   */
  load({ replacesFilm = false } = {}) {
    const { app, root } = this;
    if (!app.member) {
      this.job.stop();
      root.replaceChildren(paragraph("faint", "Say who you are, at the top, to see your trend."));
      return;
    }
    const request = { player: app.member.name, replaces_film: replacesFilm };
    root.replaceChildren(paragraph("faint", "Reading your tallies…"));
    this.job.start(async (signal) => {
      await app.outbox.emptied();
      this.show(await app.backEnd.ask("progress", request, signal));
    });
  }

  /** @param {ProgressView} view */
  show(view) {
    const { root } = this;
    root.replaceChildren(...paragraphs(view.lines));
    if (view.days.length) {
      const caption = paragraph("faint", "Open 20s made each day. A bar is the 95% interval.");
      root.append(trendChart(view.days), caption);
    }
    root.append(paragraph("faint", basisWords(view)));
    if (view.can_replace_film) {
      const replaceFilm = () => this.load({ replacesFilm: true });
      root.append(row(button("Use my tallies instead of the film", replaceFilm)));
    }
    root.append(...view.notes.map((note) => paragraph("error", note)));
  }
}
