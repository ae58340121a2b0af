// A game as it is recorded and scored. Neither needs the back end.

import { seatNames, sideDiscs } from "./club.js";
import { Draft } from "./draft.js";
import { newSheet } from "./outbox.js";
import { MY_SIDE, gameScore } from "./scoring.js";
import { isSame, last } from "./values.js";

/** @import { BoardState, Club, GameSheet, ListedGame, Opponents } from "./views.js" */
/** @import { SavedScore, Sheet, TappedShot } from "./views.js" */

/**
 * @typedef {object} StoredGame
 * @property {GameSheet} sheet The finished shots, which are sent to the back end.
 * @property {TappedShot[]} drafts The shot in hand after each of its taps, for undoing them.
 * @property {(SavedScore & { revision: number }) | null} score The back end's latest score.
 */
/** @typedef {Opponents & { starter: number }} GameChoices */

/**
 * @param {GameChoices} choices
 * @returns {StoredGame}
 */
export function newGame({ starter, ...opponents }) {
  const sheet = { ...newSheet(), ...opponents, rounds: [{ starter, shots: [] }] };
  return { sheet, drafts: [], score: null };
}

/**
 * Returns a game as the back end will list it.
 * @param {GameSheet} sheet
 * @returns {ListedGame}
 */
export function listed({ id, date, me, them, rounds }) {
  const shots = rounds.flatMap((round) => round.shots).length;
  return { file: `${date}-${id}.csv`, date, me, them, shots };
}

/**
 * A view of a stored game. Every change is made to that, in place. A change that no longer fits,
 * as when another tab has just ended the round, is not made.
 */
export class Game {
  /**
   * @param {StoredGame} stored
   * @param {Club} club
   */
  constructor(stored, club) {
    this.stored = stored;
    this.sheet = stored.sheet;
    this.rules = club.rules[stored.sheet.rules];
    this.seatNames = seatNames(club, stored.sheet);
    this.shotsInRound = 2 * sideDiscs(club, stored.sheet);
  }

  get round() {
    return last(this.sheet.rounds);
  }

  get isRoundOver() {
    return this.round.shots.length === this.shotsInRound;
  }

  /** Whether nothing at all has been tapped in this round. */
  get isRoundUntouched() {
    return !this.round.shots.length && !this.stored.drafts.length;
  }

  get canUndo() {
    return this.sheet.rounds[0].shots.length > 0 || this.stored.drafts.length > 0;
  }

  /** The back end's score, if it is of the latest tap. */
  get savedScore() {
    const { score } = this.stored;
    return score?.revision === this.sheet.revision ? score : null;
  }

  /** The score of the finished shots. */
  get score() {
    const format = { seatCount: this.seatNames.length, shotsInRound: this.shotsInRound };
    return this.savedScore ?? gameScore(this.sheet.rounds, this.rules, format);
  }

  /** The index of the shooter's seat. Mine is the first. */
  get seat() {
    return (this.round.starter + this.round.shots.length) % this.seatNames.length;
  }

  /** The shooter's side. The sides sit in alternate seats. */
  get side() {
    return this.seat % 2;
  }

  get isMySidesShot() {
    return this.side === MY_SIDE;
  }

  /**
   * The board before the shot in hand.
   * @returns {BoardState}
   */
  get before() {
    const previous = this.round.shots.at(-1);
    return { discs: previous?.discs ?? [], twenties: previous?.twenties ?? [0, 0] };
  }

  /** The shot in hand, as far as it has been tapped in. */
  get draft() {
    const { before } = this;
    return new Draft(before, this.stored.drafts.at(-1) ?? before, this.side, this.rules);
  }

  /** The discs left to the shooter's side, with the one in hand, and to the other. */
  get discsLeft() {
    const left = this.shotsInRound - this.round.shots.length;
    return [Math.ceil(left / 2), Math.floor(left / 2)];
  }

  /** @param {TappedShot} tapped The shot in hand, with one more tap. */
  redraft(tapped) {
    if (!this.isRoundOver) this.stored.drafts.push(tapped);
  }

  finishShot() {
    if (this.isRoundOver || !this.draft.isPossible) return;
    this.round.shots.push(this.draft.ruled);
    this.revise();
  }

  finishAsFoul() {
    this.redraft({ ...this.draft.tapped, isFoul: true });
    this.finishShot();
  }

  nextRound() {
    if (!this.isRoundOver) return;
    this.sheet.rounds.push({ starter: this.score.next_starter ?? 0, shots: [] });
    this.revise();
  }

  /**
   * Changes who plays, for the whole game. The shot in hand stays.
   * @param {{ me?: string, them?: string }} names
   */
  rename(names) {
    Object.assign(this.sheet, names);
    this.sheet.revision += 1;
  }

  /** Takes back one tap. A shot that was finished comes back as the draft. */
  undo() {
    if (!this.canUndo) return;
    if (this.stored.drafts.length) {
      this.stored.drafts.pop();
      return;
    }
    const shot = this.round.shots.pop();
    if (!shot) this.sheet.rounds.pop();
    this.revise();
    if (shot && !isSame(shot, this.before)) this.redraft(shot.foul ?? shot);
  }

  /**
   * Takes the back end's score of a sheet that it has saved.
   * @param {Sheet} saved
   * @param {SavedScore} score
   */
  takeScore(saved, score) {
    const isStale = saved.revision < (this.stored.score?.revision ?? 0);
    if (saved.id !== this.sheet.id || isStale) return;
    this.stored.score = { ...score, revision: saved.revision };
    // A stored game may have an empty round that was begun, out of touch, after the last.
    if (this.savedScore?.is_over && this.isRoundUntouched) this.sheet.rounds.pop();
  }

  /** Counts a change to the sheet, after which no shot is in hand. */
  revise() {
    this.stored.drafts = [];
    this.sheet.revision += 1;
  }
}
