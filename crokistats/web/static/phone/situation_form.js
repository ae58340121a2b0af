// The form for a situation: the 20s, the discs left, the game, the players and the rules.

import { html, paragraph, say } from "../elements.js";
import { FORMAT_OPTIONS, playerOptions, rulesOptions, sideDiscs } from "./club.js";
import { Stepper, field, menu, row, setOptions } from "./controls.js";
import { OPENING, pairIn, pairText } from "./link.js";
import { withSide } from "./values.js";

/** @import { Option } from "./controls.js" */
/** @import { Club, Situation } from "./views.js" */

/**
 * Returns each count of the discs left at which it can be my turn, from the start of the round on.
 * @param {number} most A side's discs in a round.
 */
export function discsLeftOptions(most) {
  /** @type {Option[]} */
  const options = [["", "As many as there can be"]];
  for (let mine = most; mine > 0; mine--) {
    options.push(
      [pairText([mine, mine]), `You ${mine}, they ${mine}`],
      [pairText([mine, mine - 1]), `You ${mine}, they ${mine - 1} (your hammer)`],
    );
  }
  return options;
}

export class SituationForm {
  situation = OPENING;
  standing = paragraph("faint two-lines");

  /**
   * @param {(changes: Partial<Situation>) => void} change
   * @param {(player: string) => void} changePlayer
   */
  constructor(change, changePlayer) {
    this.change = change;
    this.twenties = [this.twentiesStepper("Your 20s", 0), this.twentiesStepper("Their 20s", 1)];
    this.gamePoints = [this.pointsInput(), this.pointsInput()];
    this.discsLeft = menu((text) => change({ discs_left: pairIn(text) ?? null }));
    this.player = menu(changePlayer);
    this.opponent = menu((opponent) => change({ opponent }));
    this.rules = menu((rules) => change({ rules, discs_left: null, game: null }));
    this.format = menu((format) => change({ doubles: format === "doubles", discs_left: null }));
    const [myPoints, theirPoints] = this.gamePoints;
    this.nodes = [
      this.standing,
      ...this.twenties.map((stepper) => stepper.root),
      field("Discs left, with the one in your hand", this.discsLeft),
      row(field("Your game points", myPoints), field("Their game points", theirPoints)),
      field("Advice for", this.player),
      field("Opponent", this.opponent),
      field("Rules", this.rules),
      field("Singles or doubles", this.format),
    ];
  }

  /**
   * @param {string} label
   * @param {number} side
   */
  twentiesStepper(label, side) {
    return new Stepper(label, (count) =>
      this.change({ twenties: withSide(this.situation.twenties, side, count) }),
    );
  }

  /** @returns {HTMLInputElement} */
  pointsInput() {
    const change = () => {
      const typed = this.gamePoints.map((input) => input.value);
      this.change({ game: typed.some(Boolean) ? typed.map(Number) : null });
    };
    return html("input", {
      type: "number",
      min: 0,
      inputmode: "numeric",
      placeholder: "Optional",
      change,
    });
  }

  /**
   * @param {Club} club
   * @param {string} player
   * @param {Situation} situation
   * @param {string} [standing] The state of the round in words.
   */
  show(club, player, situation, standing) {
    const most = sideDiscs(club, situation);
    this.situation = situation;
    say(this.standing, standing);
    this.twenties.forEach((stepper, side) => stepper.show(situation.twenties[side], most));
    this.gamePoints.forEach((input, side) => {
      const isBeingTyped = input === document.activeElement;
      if (!isBeingTyped) input.value = String(situation.game?.[side] ?? "");
    });
    setOptions(this.discsLeft, discsLeftOptions(most), pairText(situation.discs_left ?? []));
    setOptions(this.player, playerOptions(club, player), player);
    setOptions(this.opponent, playerOptions(club, situation.opponent), situation.opponent);
    setOptions(this.rules, rulesOptions(club), situation.rules);
    setOptions(this.format, FORMAT_OPTIONS, situation.doubles ? "doubles" : "singles");
  }
}
