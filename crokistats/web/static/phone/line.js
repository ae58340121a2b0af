// The shooting line, place by place: for the round, or for a 20, a takeout or a hide.

import { button, html, paragraph, say, set } from "../elements.js";
import { ColourScale } from "../legends.js";
import { chanceWords } from "./answer.js";
import { row } from "./controls.js";
import { LatestJob } from "./latest_job.js";

/** @import { ArcView, DrawnShot } from "../views.js" */
/** @import { AskScreen } from "./ask.js" */
/** @import { GoalLine } from "./views.js" */

/** @type {[goal: string | undefined, label: string][]} */
const GOALS = [
  [undefined, "Round"],
  ["twenty", "20"],
  ["takeout", "Takeout"],
  ["hide", "Hide"],
];

/** The shot from one place on the shooting line. Until a place is picked, it is the best shot. */
export class LinePanel {
  scale = new ColourScale();
  chance = html("p", { class: "between", "aria-live": "polite" });
  how = paragraph("sentence");
  buttons = GOALS.map(([goal, label]) => ({
    goal,
    button: button(label, () => this.choose(goal)),
  }));
  /**
   * What the line is coloured by, if not the round.
   * @type {string | undefined}
   */
  goal = undefined;
  /**
   * The back end's answer for that goal: first roughly, and then in full.
   * @type {{ arc: ArcView } & Partial<GoalLine> | null}
   */
  forGoal = null;
  /** @type {number | null} */
  pickedPlace = null;
  /**
   * The shown shot, once the back end has played it.
   * @type {DrawnShot | null}
   */
  played = null;

  /** @param {AskScreen} screen */
  constructor(screen) {
    this.screen = screen;
    this.searching = new LatestJob(() => screen.redraw());
    this.playing = new LatestJob(() => screen.redraw());
    const goals = row(...this.buttons.map((each) => each.button));
    const left = this.stepButton("←", "Next place to the left", -1);
    const right = this.stepButton("→", "Next place to the right", 1);
    this.nodes = [goals, row(left, this.chance, right), this.how, this.scale.root];
  }

  /**
   * @param {string} arrow
   * @param {string} label
   * @param {1 | -1} direction
   */
  stepButton(arrow, label, direction) {
    const step = () => this.screen.table.drawing.arc?.step(direction);
    return button(arrow, step, { "aria-label": label, class: "square" });
  }

  /** @returns {ArcView | null} */
  get arc() {
    return (this.goal ? this.forGoal : this.screen.answer)?.arc ?? null;
  }

  /** The shot from the picked place, or else the best of all, with its chance. */
  get rated() {
    const { advice } = this.screen;
    const best = this.goal ? this.forGoal?.best : advice?.plans[0];
    if (this.pickedPlace === null) return best;
    const places = (this.goal ? this.forGoal : advice)?.places ?? [];
    return [best, ...places].find((shot) => shot?.place === this.pickedPlace);
  }

  /** Forgets all but the goal. */
  clear() {
    this.searching.stop();
    this.playing.stop();
    this.forGoal = null;
    this.pickedPlace = null;
    this.played = null;
  }

  /** @param {string | undefined} goal */
  choose(goal) {
    this.goal = goal;
    this.clear();
    this.search();
    this.screen.redraw();
  }

  /** Has the back end colour the line by the goal, once the discs are laid. */
  search() {
    const { goal } = this;
    const { app, question } = this.screen;
    if (!goal || !question) return;
    this.searching.start(async (signal) => {
      this.forGoal = await app.backEnd.ask("look", { ...question, goal }, signal);
      this.screen.redraw();
      this.forGoal = await app.backEnd.ask("line", { ...question, goal }, signal);
      this.play();
    });
  }

  /** @param {number} place */
  pick(place) {
    if (this.arc?.stage !== "fine") return;
    this.pickedPlace = place;
    this.play();
  }

  /** Has the back end play the shown shot. */
  play() {
    const { goal, rated } = this;
    const { app, question } = this.screen;
    this.playing.stop();
    this.played = null;
    if (!rated) return;
    const shot = { place: rated.place, aim: rated.aim, speed: rated.speed };
    this.playing.start(async (signal) => {
      this.played = await app.backEnd.ask("shot", { ...question, goal, shot }, signal);
    });
  }

  /** Returns the colours, the shot and the place for the board to show. */
  onBoard() {
    const best = this.screen.advice?.plans[0];
    const shot = this.rated === best ? best : this.played;
    return { arc: this.arc, shot, place: this.pickedPlace ?? this.rated?.place };
  }

  /** @param {string} waiting What to say until the line is coloured. */
  show(waiting) {
    const { rated } = this;
    const { shot } = this.onBoard();
    const plan = shot?.plan ? `${shot.plan}. ` : "";
    const how = rated && shot ? `${plan}${shot.how} (${rated.doubt})` : "";
    for (const each of this.buttons) set(each.button, { "aria-pressed": each.goal === this.goal });
    this.scale.show(this.arc);
    say(this.chance, this.searching.error || this.headline(waiting));
    say(this.how, this.playing.error || how);
  }

  /** @param {string} waiting */
  headline(waiting) {
    if (this.rated) return `${chanceWords(this.rated)} from here`;
    if (this.arc?.stage !== "fine") return waiting;
    return this.pickedPlace === null ? "No shot found" : "No shot found from here";
  }
}
