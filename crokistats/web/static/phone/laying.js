// Where a game's discs lie. The back end moves none of those that are laid here, so the page
// scores the very board that is recorded.

import { HOLE, distance, outwards } from "../geometry.js";

/** @import { DiscView, Point } from "../views.js" */
/** @import { RuleSet } from "./views.js" */

const SLACK = 1e-6; // mm by which discs that touch may overlap; the backEnd allows more
const SEARCH_STEP = 0.5; // mm
const SEARCH_TURN = 5; // degrees
/** How far, in disc radii, a photo may put a disc from where it was tapped, if it has not moved. */
const TAPPING_ERROR = 2.5;

/**
 * Returns the discs, with each that was placed at the nearest free spot to its tap.
 * @param {DiscView[]} discs
 * @param {(number | null | undefined)[]} placed Their ids. A later one gives way.
 * @param {RuleSet} rules
 */
export function laid(discs, placed, rules) {
  const turnOf = (/** @type {DiscView} */ disc) => placed.lastIndexOf(disc.id);
  /** @type {Map<DiscView, Point>} */
  const spots = new Map();
  for (const disc of [...discs].sort((one, other) => turnOf(one) - turnOf(other))) {
    spots.set(disc, nearestFree(disc, [...spots.values()], rules));
  }
  return discs.map((disc) => ({ ...disc, ...spots.get(disc) }));
}

/**
 * Returns a spot to a tenth of a millimetre, as the back end records it.
 * @param {Point} wanted
 * @param {Point[]} others
 * @param {RuleSet} rules
 */
function nearestFree(wanted, others, rules) {
  for (let radius = 0; ; radius += SEARCH_STEP) {
    for (let angle = 0; angle < 360; angle += SEARCH_TURN) {
      const { x, y } = outwards(angle, radius);
      const spot = { x: toTenths(wanted.x + x), y: toTenths(wanted.y + y) };
      if (isFree(spot, others, rules)) return spot;
    }
  }
}

/** @param {number} length */
const toTenths = (length) => Math.round(10 * length) / 10;

/**
 * @param {Point} spot
 * @param {Point[]} others
 * @param {RuleSet} rules
 */
function isFree(spot, others, { board, flat_radius }) {
  const fromHole = distance(spot, HOLE);
  const pegGap = board.disc_radius + board.peg_radius - SLACK;
  const discGap = 2 * board.disc_radius - SLACK;
  return (
    flat_radius < fromHole &&
    fromHole < board.in_play_radius &&
    board.pegs.every(([x, y]) => distance(spot, { x, y }) > pegGap) &&
    others.every((other) => distance(spot, other) > discGap)
  );
}

/**
 * Returns a photo's discs. One that lies near a known disc of its side has that one's id.
 * @param {DiscView[]} seen
 * @param {DiscView[]} known
 * @param {number} firstNewId The others' ids count up from this.
 * @param {RuleSet} rules
 */
export function recognised(seen, known, firstNewId, { board }) {
  const pairs = seen
    .flatMap((disc) => known.map((old) => ({ disc, old, gap: distance(disc, old) })))
    .filter(
      ({ disc, old, gap }) => disc.mine === old.mine && gap < TAPPING_ERROR * board.disc_radius,
    )
    .sort((one, other) => one.gap - other.gap);
  /** @type {Map<DiscView, number>} */
  const ids = new Map();
  for (const { disc, old } of pairs) {
    if (!ids.has(disc) && ![...ids.values()].includes(old.id)) ids.set(disc, old.id);
  }
  return seen.map((disc, index) => ({ ...disc, id: ids.get(disc) ?? firstNewId + index }));
}
