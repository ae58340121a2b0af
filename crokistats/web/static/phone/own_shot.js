// The player's own shot: dragged out on the board or set by sliders, and then set beside the best.

import { farthestPlace, pointed } from "../board.js";
import { LEAST_DRAG } from "../discs.js";
import { html, say, set, svg } from "../elements.js";
import { coordinates, degrees, distance, outwards } from "../geometry.js";
import { ShotCard, chanceWords } from "./answer.js";
import { LatestJob } from "./latest_job.js";
import { pause } from "./values.js";

/** @import { Attributes } from "../elements.js" */
/** @import { BoardView, DrawnShot, Point, Shot } from "../views.js" */
/** @import { AskScreen } from "./ask.js" */
/** @import { Plan } from "./views.js" */

const SLIDER_REST = 250; // ms for which a slider must rest before the back end is asked
// A shot's weight is its speed as a multiple of an open 20's.
const LEAST_WEIGHT = 0.2;
const MOST_WEIGHT = 8;
const MOST_AIM = 90; // degrees to either side of the hole
const HELP =
  "Start on the line, and pull the way it goes. The longer the drag, the harder the shot.";

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
const clamped = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * Returns the shot that a drag means. It starts at the shooter's place and points along the shot.
 * @param {BoardView} board
 * @param {Point} from
 * @param {Point} to
 * @returns {Shot}
 */
export function draggedShot(board, from, to) {
  const farthest = farthestPlace(board);
  const place = Math.round(clamped(degrees(Math.atan2(from.x, -from.y)), -farthest, farthest));
  const start = outwards(place, board.shooting_radius);
  const heading = degrees(Math.atan2(to.x - start.x, to.y - start.y));
  // A drag that is short of the hole gives the weight that would stop a disc at its end, since a
  // slide grows as the square of the speed. Beyond, the weight grows fast, to fit on the screen.
  const shareOfWay = distance(start, to) / board.shooting_radius;
  const weight = shareOfWay < 1 ? Math.sqrt(shareOfWay) : shareOfWay ** 2;
  return {
    place,
    aim: clamped(heading + place, -MOST_AIM, MOST_AIM),
    speed: clamped(weight, LEAST_WEIGHT, MOST_WEIGHT) * board.open_twenty_speed,
  };
}

/**
 * Returns an angle in words, as in "2.5° left of the hole".
 * @param {number} angle
 * @param {string} origin
 */
export function angleWords(angle, origin) {
  const size = Math.abs(angle);
  if (size < 0.05) return origin;
  return `${size.toFixed(1)}° ${angle < 0 ? "left" : "right"} of ${origin}`;
}

/** A slider under a caption that says its value. */
class Slider {
  caption = html("span");

  /**
   * @param {string} label
   * @param {Attributes} attributes
   */
  constructor(label, attributes) {
    this.input = html("input", { type: "range", "aria-label": label, ...attributes });
    this.root = html("label", {}, this.caption, this.input);
  }

  get value() {
    return this.input.valueAsNumber;
  }

  /**
   * @param {number} value
   * @param {string} words
   */
  show(value, words) {
    this.input.valueAsNumber = value;
    set(this.input, { "aria-valuetext": words });
    say(this.caption, words);
  }
}

export class OwnShot {
  arrow = svg("polyline", { class: "arrow" });
  /**
   * The shot as the player has set it.
   * @type {Shot | null}
   */
  shot = null;
  /**
   * The shot once the back end has played it.
   * @type {DrawnShot | null}
   */
  played = null;
  /**
   * The shot once the back end has compared it with the best.
   * @type {Plan | null}
   */
  compared = null;
  /** @type {{ pointerId: number, from: Point, shot: Shot | null } | null} */
  drag = null;

  /** @param {AskScreen} screen */
  constructor(screen) {
    this.screen = screen;
    this.table = screen.table;
    this.job = new LatestJob(() => screen.redraw());
    const input = () => this.readSliders();
    this.place = new Slider("The place of my shot", { step: 1, input });
    this.aim = new Slider("The aim of my shot", {
      min: -MOST_AIM,
      max: MOST_AIM,
      step: 0.25,
      input,
    });
    this.weight = new Slider("The weight of my shot", {
      min: LEAST_WEIGHT,
      max: MOST_WEIGHT,
      step: 0.02,
      input,
    });
    this.card = new ShotCard(this.place.root, this.aim.root, this.weight.root);
    set(this.table.root, {
      pointerdown: (event) => this.startDrag(event),
      pointermove: (event) => this.stretch(event),
      pointerup: (event) => this.release(event),
      pointercancel: () => this.endDrag(),
    });
  }

  clear() {
    this.job.stop();
    this.shot = null;
    this.played = null;
    this.compared = null;
  }

  /** @param {PointerEvent} event */
  startDrag(event) {
    if (this.screen.tabs.chosen !== "own" || event.button !== 0) return;
    const from = pointed(this.table.drawing.picture, event);
    this.drag = { pointerId: event.pointerId, from, shot: null };
    this.table.root.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  stretch(event) {
    const { drag } = this;
    if (drag?.pointerId !== event.pointerId) return;
    const { board, picture } = this.table.drawing;
    const to = pointed(picture, event);
    if (distance(drag.from, to) < LEAST_DRAG.touch * to.mmPerPixel) return;
    drag.shot = draggedShot(board, drag.from, to);
    const start = outwards(drag.shot.place, board.shooting_radius);
    picture.append(set(this.arrow, { points: coordinates(start, to) }));
  }

  /** @param {PointerEvent} event */
  release(event) {
    const { drag } = this;
    if (drag?.pointerId !== event.pointerId) return;
    this.stretch(event);
    if (drag.shot) this.compare(drag.shot, 0);
    this.endDrag();
  }

  endDrag() {
    this.drag = null;
    this.arrow.remove();
  }

  readSliders() {
    const speed = this.weight.value * this.table.drawing.board.open_twenty_speed;
    this.compare({ place: this.place.value, aim: this.aim.value, speed }, SLIDER_REST);
  }

  /**
   * Has the back end play a shot, and then compare it with the best.
   * @param {Shot} shot
   * @param {number} delay The ms to wait first.
   */
  compare(shot, delay) {
    const { screen } = this;
    const { backEnd } = screen.app;
    this.clear();
    this.shot = shot;
    this.job.start(async (signal) => {
      await pause(delay);
      const question = { ...screen.question, shot };
      this.played = await backEnd.ask("shot", question, signal);
      screen.redraw();
      this.table.playShot();
      const advice = await backEnd.ask("advice", question, signal);
      this.compared = advice.plans.find((plan) => plan.yours) ?? null;
    });
    screen.redraw();
  }

  /** Returns the shot for the board to show. */
  onBoard() {
    return { shot: this.compared ?? this.played };
  }

  /** @param {BoardView} board */
  show(board) {
    const { card, compared } = this;
    if (this.job.error) {
      card.show({ error: this.job.error });
    } else if (!this.shot) {
      card.show({ headline: "Drag out your own shot", sentence: HELP });
    } else if (!compared) {
      card.show({ headline: "Comparing it with the best…", sentence: this.played?.how });
    } else {
      const sentence = `${chanceWords(compared)}. ${compared.how}`;
      card.show({ headline: `${compared.warning} ${compared.cost}`.trim(), sentence }, compared);
    }

    const { place, aim, speed } = this.shot ?? { place: 0, aim: 0, speed: board.open_twenty_speed };
    const weight = speed / board.open_twenty_speed;
    set(this.place.input, { min: board.cells[0].place, max: farthestPlace(board) });
    this.place.show(place, `From ${angleWords(place, "the middle")}`);
    this.aim.show(aim, `Aimed at ${angleWords(aim, "the hole")}`);
    this.weight.show(weight, `Speed: ${weight.toFixed(2)} times an open 20's`);
  }
}
