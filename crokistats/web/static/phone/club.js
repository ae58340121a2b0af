// What the club offers to choose from: players, rules and seats.

/** @import { Option } from "./controls.js" */
/** @import { Club, Format, Opponents } from "./views.js" */

/** The open-20 rate of a player who has not been named. */
export const TYPICAL_PLAYER = "55%";

/** @type {Option[]} */
export const FORMAT_OPTIONS = [
  ["singles", "Singles"],
  ["doubles", "Doubles"],
];

/**
 * @param {Club} club
 * @returns {Option[]}
 */
export const memberOptions = (club) => club.members.map(({ name }) => [name, name]);

/**
 * Returns whether a player is one whom a link carries whole, as a name, a "~" and their skill.
 * @param {Club} club
 * @param {string} player
 */
export function isCarried(club, player) {
  return player.includes("~") && !club.members.some(({ name }) => name === player);
}

/** @param {string} player */
const carriedName = (player) => player.slice(0, player.lastIndexOf("~"));

/**
 * Returns the club's members, and then a typical player of each level.
 * @param {Club} club
 * @param {string} [chosen] If a link carries this player, they are added.
 * @returns {Option[]}
 */
export function playerOptions(club, chosen = "") {
  const options = memberOptions(club);
  if (isCarried(club, chosen)) options.push([chosen, `${carriedName(chosen)} (from the link)`]);
  for (const [rate, level] of Object.entries(club.levels)) {
    const title = level[0].toUpperCase() + level.slice(1);
    options.push([rate, `${title} (${rate} of 20s)`]);
  }
  return options;
}

/**
 * @param {Club} club
 * @returns {Option[]}
 */
export function rulesOptions(club) {
  return Object.entries(club.rules).map(([name, { label }]) => [name, label]);
}

/**
 * Returns how many discs a side shoots in a round.
 * @param {Club} club
 * @param {Format} format
 */
export function sideDiscs(club, { rules, doubles }) {
  const [inSingles, inDoubles] = club.rules[rules].side_discs;
  return doubles ? inDoubles : inSingles;
}

/**
 * Returns a member's name. A player who is only a level is called `otherwise`.
 * @param {Club} club
 * @param {string} player
 * @param {string} otherwise
 */
export function playerName(club, player, otherwise) {
  if (isCarried(club, player)) return carriedName(player);
  return player in club.levels ? otherwise : player;
}

/**
 * Returns what each seat of a game is called, clockwise from mine.
 * @param {Club} club
 * @param {Opponents} game
 */
export function seatNames(club, { me, them, doubles }) {
  /** @type {Record<string, string>} */
  const names = {
    me: playerName(club, me, "You"),
    them: playerName(club, them, "Opponent"),
    left: "Left opponent",
    partner: "Partner",
    right: "Right opponent",
  };
  const [inSingles, inDoubles] = club.seats;
  return (doubles ? inDoubles : inSingles).map((seat) => names[seat]);
}

/**
 * @param {Club} club
 * @param {Opponents} game
 * @returns {Option[]}
 */
export function seatOptions(club, game) {
  return seatNames(club, game).map((name, index) => [String(index), name]);
}
