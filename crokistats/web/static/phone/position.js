// The discs of a position, as the phone changes them before the back end has seen them.

/** @import { DiscEdit, DiscView, Point } from "../views.js" */

/**
 * @param {DiscView[]} discs
 * @param {DiscEdit} edit
 */
export function edited(discs, edit) {
  if (edit.do === "remove") return discs.filter((disc) => disc.id !== edit.disc);
  return discs.map((disc) => (disc.id === edit.disc ? { ...disc, x: edit.x, y: edit.y } : disc));
}

/**
 * Returns an id that none of the discs has.
 * @param {DiscView[]} discs
 */
export const nextId = (discs) => Math.max(-1, ...discs.map((disc) => disc.id)) + 1;

/**
 * @param {number} id
 * @param {boolean} mine
 * @param {Point} point
 * @returns {DiscView}
 */
export function newDisc(id, mine, { x, y }) {
  return { id, mine, x, y, words: mine ? "Your disc" : "Their disc" };
}
