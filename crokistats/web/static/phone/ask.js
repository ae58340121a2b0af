// The screen "Ask": set up a position, and see the shot to take.

import { ownerClass } from "../board.js";
import { button, enable, html, paragraph, say, set } from "../elements.js";
import { swatch } from "../legends.js";
import { PlanList, ShotCard, headlineOf } from "./answer.js";
import { isCarried, playerName, sideDiscs } from "./club.js";
import { Tabs, row } from "./controls.js";
import { LatestJob } from "./latest_job.js";
import { LinePanel } from "./line.js";
import { OPENING, linkTo, showInAddress } from "./link.js";
import { shareLink } from "./link_box.js";
import { OwnShot } from "./own_shot.js";
import { edited, newDisc, nextId } from "./position.js";
import { SituationForm } from "./situation_form.js";
import { Stored } from "./stored.js";
import { Table } from "./table.js";
import { photoButton } from "./uploads.js";

/** @import { ArcView, DiscEdit, DiscView, DrawnShot, Point } from "../views.js" */
/** @import { App } from "./app.js" */
/** @import { Advice, Club, FirstLook, Question, Situation } from "./views.js" */

/**
 * What the player has set up.
 * @typedef {object} SetUp
 * @property {DiscView[]} discs
 * @property {Situation} situation
 * @property {string} [position] The text of a link. It stands for the discs until they are laid.
 */
/**
 * A set-up from a link or a game. Only a link has a `board`, or a `player` who is null.
 * @typedef {SetUp & { player?: string | null, board?: string }} Opened
 */

const MOST_UNDOS = 50;

export class AskScreen {
  /** @type {Stored<SetUp>} */
  stored = new Stored("ask", { discs: [], situation: OPENING });
  setUp = this.stored.value;
  /** @type {SetUp[]} */
  undoable = [];
  /** Whether a tap on the board adds one of my discs, or else one of theirs. */
  addsMine = false;
  /**
   * The set-up as the back end takes it, once it has laid the discs.
   * @type {Question | null}
   */
  question = null;
  /** @type {FirstLook | null} */
  firstLook = null;
  /** @type {Advice | null} */
  advice = null;
  /**
   * Whom advice is for, if a link or the form has said. It lasts until the screen is left.
   * @type {string | null}
   */
  namedPlayer = null;
  /**
   * The board of a link, with the rules on it once they have come. It lasts as `namedPlayer` does.
   * @type {{ board?: string, rules?: Club["rules"] }}
   */
  linked = {};
  /** Whether a link was opened that does not say whom its advice was for. */
  isLinkNameless = false;
  chosenPlan = 0;
  /** A fault that the page itself has found, which is shown in place of the best shot. */
  notice = "";
  job = new LatestJob(() => this.redraw());
  form = new SituationForm(
    (changes) => this.changeSituation(changes),
    (player) => this.adviseFor(player),
  );
  forWhom = html("p", { class: "faint between", "aria-live": "polite" });
  plans = new PlanList((index) => this.choosePlan(index));
  planWords = paragraph("sentence");
  basis = paragraph("faint");
  addTheirs = this.sideButton(false, "Theirs", "A tap adds theirs");
  addMine = this.sideButton(true, "Yours", "A tap adds yours");
  undoButton = button("Undo", () => this.undo());

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {Table} */
    this.table = new Table(app.usualBoard, {
      edit: (edit) => this.edit(edit),
      tapBoard: (point) => this.addDisc(point),
      redraw: () => this.redraw(),
      pick: (place) => this.pick(place),
    });
    /** @type {LinePanel} */
    this.line = new LinePanel(this);
    /** @type {OwnShot} */
    this.own = new OwnShot(this);
    // U+FE0E asks for the triangle as text, and not as an emoji.
    this.watch = button("▶\uFE0E Watch it", () => this.table.playShot());
    this.link = button(app.club.is_device ? "Share" : "Link", () => shareLink(app.club));
    this.card = new ShotCard(row(this.watch, this.link));
    /** @type {Tabs<"best" | "plans" | "line" | "own" | "score">} */
    this.tabs = new Tabs(
      [
        { name: "best", label: "Best", nodes: [...this.card.nodes, this.basis] },
        { name: "plans", label: "Plans", nodes: [this.plans.root, this.planWords] },
        { name: "line", label: "Line", nodes: this.line.nodes },
        { name: "own", label: "My shot", nodes: this.own.card.nodes },
        { name: "score", label: "Score", nodes: this.form.nodes },
      ],
      () => this.redraw(),
    );
    this.tabs.root.prepend(this.forWhom);
    const photo = photoButton(app, (discs) => this.change({ discs }));
    const tools = html(
      "div",
      { class: "tools" },
      this.addTheirs,
      this.addMine,
      ...photo.shown,
      this.undoButton,
      button("Clear", () => this.clear()),
    );
    const parts = [tools, this.table.root, this.tabs.root];
    this.root = html("main", { class: "screen", "aria-label": "Ask" }, ...parts);
  }

  /**
   * @param {boolean} mine
   * @param {string} label
   * @param {string} description
   */
  sideButton(mine, label, description) {
    const choose = () => {
      this.addsMine = mine;
      // Under "My shot" the discs are locked, so a tap could add none.
      if (this.tabs.chosen === "own") this.tabs.show("best");
      this.redraw();
    };
    return button([swatch(ownerClass(mine)), label], choose, { "aria-label": description });
  }

  get board() {
    const { rules = this.app.club.rules } = this.linked;
    return rules[this.setUp.situation.rules].board;
  }

  /** The fullest answer that has come. */
  get answer() {
    return this.advice ?? this.firstLook;
  }

  /** Whom advice is for, as the back end takes it. */
  get player() {
    return this.namedPlayer ?? this.app.player;
  }

  enter() {
    this.linked = {};
    this.adviseFor(null);
  }

  leave() {
    this.job.stop();
    this.own.job.stop();
    this.line.clear();
  }

  /**
   * Shows the position of a link, or of a game.
   * @param {Opened} opened
   * @param {string[]} unread The parts of a link that were not understood.
   */
  open({ player, board, ...setUp }, unread) {
    this.linked = { board };
    this.namedPlayer = player ?? null;
    this.isLinkNameless = player === null;
    this.tabs.show("best");
    this.change(setUp);
    if (unread.length) {
      this.notice = `The link's ${unread.join(" and ")} could not be read. Set that under Score.`;
    }
  }

  /** @param {string | null} player Null is whoever holds the phone. */
  adviseFor(player) {
    this.namedPlayer = player;
    this.isLinkNameless = false;
    this.ask();
  }

  /** @param {Point} point */
  addDisc(point) {
    const { discs, situation } = this.setUp;
    const most = sideDiscs(this.app.club, situation);
    const onBoard = discs.filter((disc) => disc.mine === this.addsMine).length;
    if (onBoard < most) {
      this.change({ discs: [...discs, newDisc(nextId(discs), this.addsMine, point)] });
    } else {
      this.notice = `A side has only ${most} discs. Move one instead.`;
      this.tabs.choose("best");
    }
  }

  /** @param {DiscEdit} edit */
  edit(edit) {
    const discs = edited(this.setUp.discs, edit);
    // Where two discs overlap the back end moves the later one, which should be the one just moved.
    const others = discs.filter((disc) => disc.id !== edit.disc);
    const moved = discs.filter((disc) => disc.id === edit.disc);
    this.change({ discs: [...others, ...moved] });
  }

  /** Goes back to the start of a round, with the same opponent, rules and game. */
  clear() {
    const { twenties, discs_left } = OPENING;
    this.change({ discs: [], situation: { ...this.setUp.situation, twenties, discs_left } });
  }

  /** @param {Partial<Situation>} changes */
  changeSituation(changes) {
    this.change({ situation: { ...this.setUp.situation, ...changes } });
  }

  /** @param {Partial<SetUp>} changes */
  change(changes) {
    const { discs, situation } = this.setUp;
    this.undoable = [...this.undoable.slice(-MOST_UNDOS), this.setUp];
    this.store({ discs, situation, ...changes });
    this.ask();
  }

  undo() {
    const earlier = this.undoable.pop();
    if (!earlier) return;
    this.store(earlier);
    this.ask();
  }

  /** @param {SetUp} setUp */
  store(setUp) {
    this.setUp = setUp;
    this.stored.value = setUp;
  }

  /** Has the back end lay the discs, take a first look and then advise, and shows each step. */
  ask() {
    const { player } = this;
    const { backEnd } = this.app;
    this.question = null;
    this.firstLook = null;
    this.advice = null;
    this.chosenPlan = 0;
    this.notice = "";
    this.line.clear();
    this.own.clear();
    // The address still has the last position, which a reload would bring back.
    showInAddress("#");
    this.job.start(async (signal) => {
      const { situation } = this.setUp;
      const { board } = this.linked;
      const { discs, position, rules } = await backEnd.ask("lay", { ...this.setUp, board }, signal);
      this.store({ discs, situation });
      this.linked = { board, rules };
      this.question = { position, player, board, ...situation };
      const ownLink = linkTo(position, player, situation, board);
      showInAddress(ownLink);
      this.line.search();
      this.redraw();
      const look = await backEnd.ask("look", this.question, signal);
      this.firstLook = look;
      if (this.app.club.is_device) {
        // No other phone knows this one's players or its board, so the link carries them whole.
        const [me, opponent] = look.players;
        const link = linkTo(position, me, { ...situation, opponent }, look.board ?? "default");
        showInAddress(link, ownLink);
      }
      this.redraw();
      this.advice = await backEnd.ask("advice", this.question, signal);
    });
    this.redraw();
  }

  /** @param {number} index */
  choosePlan(index) {
    this.chosenPlan = index;
    this.redraw();
    this.table.playShot();
  }

  /** @param {number} place */
  pick(place) {
    // Under "My shot", a press on the shooting line starts a drag.
    if (this.tabs.chosen === "own") return;
    this.line.pick(place);
    this.tabs.choose("line");
  }

  redraw() {
    const { app, answer, advice, board } = this;
    const { error } = this.job;
    const waiting = error || app.backEnd.waitingWords;
    const plan = advice?.plans[this.chosenPlan];
    this.table.show(board, {
      discs: this.setUp.discs,
      arc: answer?.arc,
      isLocked: this.tabs.chosen === "own",
      ...this.onBoard(),
    });
    this.showBest();
    say(this.basis, advice ? `${advice.standing} ${advice.needs ?? ""} ${advice.basis}` : "");
    this.plans.show(advice?.plans ?? null, this.chosenPlan);
    say(this.planWords, plan ? `${plan.words} ${plan.odds} (${plan.doubt})` : waiting);
    this.line.show(waiting);
    this.own.show(board);
    this.form.show(app.club, this.player, this.setUp.situation, error || answer?.standing);
    this.showForWhom();
    set(this.addMine, { "aria-pressed": this.addsMine });
    set(this.addTheirs, { "aria-pressed": !this.addsMine });
    enable(this.undoButton, this.undoable.length > 0);
    enable(this.watch, answer !== null);
    enable(this.link, (app.club.is_device ? answer : this.question) !== null);
    this.root.dataset.tab = this.tabs.chosen;
    this.root.dataset.stage = error ? "impossible" : (answer?.arc.stage ?? "waiting");
  }

  /**
   * Returns the shot and the place that the board shows under the chosen tab, and any colours of
   * that tab's own.
   * @returns {{ shot?: DrawnShot | null, place?: number, arc?: ArcView | null }}
   */
  onBoard() {
    const tab = this.tabs.chosen;
    if (tab === "own") return this.own.onBoard();
    if (tab === "line") return this.line.onBoard();
    const shot = this.answer?.plans[tab === "plans" ? this.chosenPlan : 0];
    return { shot, place: shot?.place };
  }

  /** Says whom the advice is for, wherever that may not be what the reader expects. */
  showForWhom() {
    const { app } = this;
    const player = this.question?.player ?? this.player;
    const name = playerName(app.club, player, `a player at ${player}`);
    const doubt = this.isLinkNameless ? "The link names nobody. " : "";
    const source = isCarried(app.club, player) ? ", as the link has them" : "";
    say(this.forWhom, `${doubt}Advice for ${name}${source}.`);
    this.forWhom.hidden = player === app.player && !this.isLinkNameless;
  }

  showBest() {
    const { card, firstLook } = this;
    const best = this.advice?.plans[0];
    const error = this.job.error || this.notice;
    const isUntouched = !this.setUp.discs.length && !this.undoable.length;
    if (error) {
      card.show({ error });
    } else if (isUntouched) {
      let sentence = "Tap a disc to remove it.";
      if (best) sentence += ` On an empty board: ${best.how}`;
      card.show({ headline: "Tap the board to add a disc", sentence }, best);
    } else if (best) {
      card.show({ headline: headlineOf(best), sentence: best.how }, best);
    } else if (firstLook) {
      card.show({ headline: "A first look. Checking…", sentence: firstLook.plans[0].how });
    } else {
      card.show({ headline: this.app.backEnd.waitingWords });
    }
  }
}
