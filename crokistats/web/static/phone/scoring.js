// The score of a game until the back end has given it, so that a tap is answered at once, and a
// phone that is out of touch goes on scoring. Every number is from the back end's `RuleSet`, and
// `tests/web/test_phone_rules.py` holds the result to that of `web/club/games.py`.

import { HOLE, distance } from "../geometry.js";

/** @import { Pair, Point } from "../views.js" */
/** @import { BoardState, GameRound, GameScore, RuleSet } from "./views.js" */

// A side is an index into a pair.
export const MY_SIDE = 0;
export const THEIR_SIDE = 1;
export const SIDES = [MY_SIDE, THEIR_SIDE];

/** @param {{ mine: boolean }} disc */
export const sideOf = (disc) => (disc.mine ? MY_SIDE : THEIR_SIDE);

/**
 * Returns what a resting disc scores.
 * @param {Point} disc
 * @param {RuleSet} rules
 */
export function discPoints(disc, { ring_points }) {
  const [, points = 0] = ring_points.find(([limit]) => distance(disc, HOLE) < limit) ?? [];
  return points;
}

/**
 * Returns each side's total: its discs on the board plus its 20s.
 * @param {BoardState} state
 * @param {RuleSet} rules
 * @returns {Pair}
 */
export function totalsOf({ discs, twenties }, rules) {
  const totals = twenties.map((count) => rules.twenty_points * count);
  for (const disc of discs) totals[sideOf(disc)] += discPoints(disc, rules);
  return totals;
}

/**
 * @param {GameRound[]} rounds
 * @param {RuleSet} rules
 * @param {{ seatCount: number, shotsInRound: number }} format
 * @returns {GameScore}
 */
export function gameScore(rounds, rules, { seatCount, shotsInRound }) {
  /** @type {GameScore} */
  const score = { totals: [], points: [0, 0], is_over: false, next_starter: null };
  for (const [index, { starter, shots }] of rounds.entries()) {
    const latest = shots.at(-1);
    if (!latest) continue;
    const totals = totalsOf(latest, rules);
    score.totals.push(totals);
    if (score.is_over || shots.length < shotsInRound) continue;
    score.points = award(totals, rules).map((won, side) => score.points[side] + won);
    score.is_over = isOver(index + 1, score.points, rules);
    score.next_starter = nextStarter(starter, score.points, rules) % seatCount;
  }
  return score;
}

/**
 * Returns the points that a round with these totals gives each side.
 * @param {Pair} totals
 * @param {RuleSet} rules
 */
function award([mine, theirs], { by_difference, round_points: [won, tied, lost] }) {
  if (by_difference) return [Math.max(mine - theirs, 0), Math.max(theirs - mine, 0)];
  if (mine === theirs) return [tied, tied];
  return mine > theirs ? [won, lost] : [lost, won];
}

/**
 * @param {number} rounds How many have been played.
 * @param {Pair} points
 * @param {RuleSet} rules
 */
function isOver(rounds, [mine, theirs], { game_rounds, game_points }) {
  if (game_rounds) return rounds >= game_rounds;
  return Math.max(mine, theirs) >= (game_points ?? 0) && mine !== theirs;
}

/**
 * Returns the seat that starts the next round, counted on past the last seat.
 * @param {number} starter
 * @param {Pair} points
 * @param {RuleSet} rules
 */
function nextStarter(starter, points, { starts_left_of_leader }) {
  const next = starter + 1;
  const isLeading = points[next % 2] > points[starter % 2];
  return isLeading && starts_left_of_leader ? next + 1 : next;
}
