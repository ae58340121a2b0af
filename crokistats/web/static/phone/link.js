// A question as a link. All of it is in the part of the page's address after the #.

import { TYPICAL_PLAYER, playerOptions, rulesOptions } from "./club.js";
import { isSame } from "./values.js";

/** @import { Pair } from "../views.js" */
/** @import { Option } from "./controls.js" */
/** @import { Club, Situation } from "./views.js" */

/**
 * The situation at the start of a round. A link gives only what differs from it.
 * @type {Situation}
 */
export const OPENING = {
  twenties: [0, 0],
  discs_left: null,
  game: null,
  opponent: TYPICAL_PLAYER,
  rules: "tournament",
  doubles: false,
};

/**
 * Returns a pair as a link or a menu has it, as in "2-1".
 * @param {Pair} pair
 */
export const pairText = (pair) => pair.join("-");

/**
 * Returns the pair in text such as "2-1", or undefined if it is no pair.
 * @param {string} text
 */
export function pairIn(text) {
  const match = text.match(/^(\d{1,3})-(\d{1,3})$/);
  return match ? [Number(match[1]), Number(match[2])] : undefined;
}

/**
 * Returns a link. It always names the player, since each phone has its own.
 * @param {string} position
 * @param {string} player
 * @param {Situation} situation
 * @param {string} [board] The back end's text for a board. Without it, the reader's own is meant.
 */
export function linkTo(position, player, situation, board) {
  const parts = new URLSearchParams({ position, player });
  for (const [name, usual] of Object.entries(OPENING)) {
    const value = situation[/** @type {keyof Situation} */ (name)];
    if (isSame(value, usual)) continue;
    parts.set(name, Array.isArray(value) ? pairText(value) : String(value));
  }
  if (board) parts.set("board", board);
  return `#${parts}`;
}

/**
 * Puts a link in the page's address.
 * @param {string} link
 * @param {string} [ownLink] What a reload of this tab follows in its place.
 */
export function showInAddress(link, ownLink) {
  // Safari refuses a page that changes its address too often.
  const isShown = link === (location.hash || "#") && ownLink === history.state?.ownLink;
  if (!isShown) history.replaceState({ ownLink }, "", link);
}

/**
 * Returns a link's question, or null if it has no position.
 * The names of any parts that were not understood are in `unread`, and those parts are as usual.
 * Its `player` is null if it names none, as early links do not.
 * @param {string} hash
 * @param {Club} club
 */
export function fromLink(hash, club) {
  const parts = new URLSearchParams(hash.slice(1));
  const position = parts.get("position");
  if (position === null) return null;

  /** @type {string[]} */
  const unread = [];
  /**
   * @template T
   * @param {string} name
   * @param {(text: string) => T | undefined} parse
   */
  function read(name, parse) {
    const text = parts.get(name);
    if (text === null) return undefined;
    const value = parse(text);
    if (value === undefined) unread.push(name);
    return value;
  }

  const playerIn = (/** @type {string} */ text) => optionIn(text, playerOptions(club, text));
  const player = read("player", playerIn) ?? null;
  /** @type {Situation} */
  const situation = {
    twenties: read("twenties", pairIn) ?? OPENING.twenties,
    discs_left: read("discs_left", pairIn) ?? OPENING.discs_left,
    game: read("game", pairIn) ?? OPENING.game,
    opponent: read("opponent", playerIn) ?? OPENING.opponent,
    rules: read("rules", (text) => optionIn(text, rulesOptions(club))) ?? OPENING.rules,
    doubles: read("doubles", flagIn) ?? OPENING.doubles,
  };
  const question = { position, player, situation, unread };
  const board = parts.get("board");
  return board ? { ...question, board } : question;
}

/** @param {string} text */
const flagIn = (text) => [true, false].find((value) => String(value) === text);

/**
 * @param {string} text
 * @param {Option[]} options
 */
function optionIn(text, options) {
  return options.some(([value]) => value === text) ? text : undefined;
}
