// The screen "Play": record a game as it goes, and review each round.

import { ownerClass } from "../board.js";
import { button, enable, focus, html, paragraph, say, set } from "../elements.js";
import { HOLE, distance } from "../geometry.js";
import { swatch } from "../legends.js";
import { playerOptions, seatOptions } from "./club.js";
import {
  Tabs,
  field,
  ignoreDoubleTaps,
  mainButton,
  menu,
  openDialog,
  row,
  setOptions,
} from "./controls.js";
import { Game, listed, newGame } from "./game.js";
import { GameForm, GameList, askForSeat } from "./game_forms.js";
import { LatestJob } from "./latest_job.js";
import { DOUBTS, draftWords, endingWords, penaltyWords } from "./play_words.js";
import { ReviewBox } from "./review.js";
import { totalsOf } from "./scoring.js";
import { Table } from "./table.js";
import { photoButton } from "./uploads.js";
import { dashed, isSame } from "./values.js";

/** @import { DiscEdit, DiscView, Point } from "../views.js" */
/** @import { App } from "./app.js" */
/** @import { Draft } from "./draft.js" */
/** @import { StoredGame } from "./game.js" */
/** @import { Stored } from "./stored.js" */
/** @import { SavedScore, Sheet, TappedShot } from "./views.js" */

const LEAVING = "Its shots so far are kept, and can be reviewed, but no more can be added.";

export class PlayScreen {
  naming = new LatestJob(() => this.redraw());
  /** Whether "Next shot" is waiting to be told if the shot was a foul. */
  isAsking = false;
  /** How many taps are being stored. Until they are, a dragged disc stays where it was put. */
  tapsInHand = 0;
  headline = html("p", { class: "headline turn", "aria-live": "polite" });
  standing = paragraph();
  hint = paragraph();
  undo = button("Undo", () => this.change((game) => game.undo()));
  advice = button("Advice", () => this.askForAdvice());
  twenty = button("It's a 20", () => this.redraft((draft) => draft.withTwentyToggled()));
  foul = button("Foul", () => this.redraft((draft) => draft.withFoulToggled()));
  nextShot = mainButton("Next shot", () => this.finishOrAsk());
  shotButtons = row(this.twenty, this.foul, this.nextShot);
  wasFoul = button("Yes, a foul", () => this.change((game) => game.finishAsFoul()));
  wasValid = button("", () => this.change((game) => game.finishShot()));
  answers = row(this.wasFoul, this.wasValid);
  /** It leads to the next round, or after the last to a new game. */
  onward = mainButton("", () => this.goOn());
  leaveGame = button("Leave this game, and start another", () => this.confirmLeaving());
  plan = menu((plan) => this.redraft(({ tapped }) => ({ ...tapped, plan: plan || null })));
  starter = menu((seat) => this.change((game) => (game.round.starter = Number(seat))));
  starterField = field("First to shoot", this.starter);
  them = menu((them) => this.change((game) => game.rename({ them })));
  duringRound = html(
    "div",
    {},
    this.shotButtons,
    this.answers,
    this.hint,
    this.starterField,
    field("Meant as (optional, for the review)", this.plan),
  );

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {Stored<StoredGame | null>} */
    this.stored = app.backEnd.record("game", null);
    this.table = new Table(app.usualBoard, {
      edit: (edit) => this.edit(edit),
      tapBoard: (point) => this.tapBoard(point),
      redraw: () => this.redraw(),
    });
    this.review = new ReviewBox(app);
    this.form = new GameForm(app, (choices) => this.replaceGame(newGame(choices)));
    this.list = new GameList(app);
    this.photo = photoButton(app, (discs) => this.redraft((draft) => draft.withPhoto(discs)));
    this.afterRound = html("div", {}, row(this.review.button, this.onward), this.review.root);
    this.duringGame = html(
      "div",
      {},
      this.headline,
      this.standing,
      this.duringRound,
      this.afterRound,
      field("Against", this.them),
    );
    /** @type {Tabs<"game" | "list">} */
    this.tabs = new Tabs(
      [
        { name: "game", label: "This game", nodes: [this.form.root, this.duringGame] },
        { name: "list", label: "All games", nodes: [row(this.leaveGame), this.list.root] },
      ],
      () => {
        if (this.tabs.chosen === "list") this.list.load();
      },
    );
    ignoreDoubleTaps(this.tabs.root);
    const tools = html("div", { class: "tools" }, ...this.photo.shown, this.undo, this.advice);
    const parts = [tools, this.table.root, this.tabs.root];
    this.root = html("main", { class: "screen", "aria-label": "Play" }, ...parts);
  }

  /** The game as it is stored now. A change to it is kept only by `change`. */
  get game() {
    const stored = this.stored.value;
    return stored && new Game(stored, this.app.club);
  }

  get board() {
    return this.game?.rules.board ?? this.app.usualBoard;
  }

  enter() {
    this.list.load();
    this.redraw();
  }

  /** On a phone, a review that is still being worked out would hold up the other screens. */
  leave() {
    if (this.app.club.is_device && !this.review.view) this.review.clear();
  }

  /**
   * Gives a guest's game to the member who has just been named. If it is another member's, the
   * phone may only have been handed over, and so the players are asked.
   * @param {string} name
   */
  takeName(name) {
    const { game, app } = this;
    if (!game || [game.sheet.me, game.sheet.them].includes(name)) return;
    const owner = game.sheet.me;
    const seat = () => this.change((game) => game.rename({ me: name }));
    const oppose = () => {
      this.change((game) => game.rename({ them: name }));
      app.become(owner);
    };
    if (owner in app.club.levels) seat();
    else if (app.screen === this) askForSeat(name, owner, { seat, oppose });
  }

  /**
   * Puts another game in the place of the one that is shown, unless another tab has just done so.
   * @param {StoredGame | null} stored
   */
  async replaceGame(stored) {
    const shown = this.stored.value?.sheet.id;
    await this.app.keep(() => {
      if (this.stored.value?.sheet.id === shown) this.stored.value = stored;
    });
    this.tabs.show("game");
    focus(this.game ? this.nextShot : this.form.start);
  }

  confirmLeaving() {
    const leave = mainButton("Leave it", () => {
      dialog.close();
      this.replaceGame(null);
    });
    const dialog = openDialog("Leave this game?", paragraph("", LEAVING), row(leave));
  }

  async finishOrAsk() {
    await this.change((game) => {
      if (game.draft.doubt) this.isAsking = true;
      else game.finishShot();
    });
    if (this.isAsking) focus(this.wasFoul);
  }

  goOn() {
    if (this.game?.score.is_over) this.replaceGame(null);
    else this.change((game) => game.nextRound());
  }

  /**
   * Makes the change that one tap means, stores it, and sends the sheet if that has changed.
   * @param {(game: Game) => void} edit
   */
  async change(edit) {
    const focused = document.activeElement;
    this.tapsInHand += 1;
    const isKept = await this.app.keep(() => this.apply(edit)).finally(() => this.tapsInHand--);
    const { game } = this;
    if (game && isKept) {
      this.list.note(listed(game.sheet));
      this.name(game.draft.discs);
    }
    this.tabs.show("game");
    this.app.redraw();
    if (focused?.closest("[hidden]")) focus(game?.isRoundOver ? this.onward : this.nextShot);
  }

  /** @param {(game: Game) => void} edit */
  apply(edit) {
    const { game } = this;
    if (!game) return;
    const earlierRevision = game.sheet.revision;
    this.isAsking = false;
    edit(game);
    this.stored.value = game.stored;
    if (game.sheet.revision !== earlierRevision) this.app.outbox.put("game", game.sheet);
  }

  /** @param {(draft: Draft) => TappedShot} tap Returns the shot in hand with one more tap. */
  redraft(tap) {
    return this.change((game) => game.redraft(tap(game.draft)));
  }

  /**
   * Has the back end say where the draft's discs are, for a screen reader.
   * @param {DiscView[]} discs
   */
  name(discs) {
    this.naming.start(async (signal) => {
      const { backEnd } = this.app;
      const named = await backEnd.ask("lay", { discs }, signal);
      await backEnd.keep(() => this.takeWords(named.discs));
    });
  }

  /** @param {DiscView[]} named */
  takeWords(named) {
    this.stored.change((stored) => {
      for (const disc of stored?.drafts.at(-1)?.discs ?? []) {
        disc.words = named.find(({ id }) => id === disc.id)?.words ?? disc.words;
      }
    });
  }

  /**
   * @param {Sheet} saved
   * @param {SavedScore} score
   */
  takeScore(saved, score) {
    this.stored.change((stored) => {
      if (stored) new Game(stored, this.app.club).takeScore(saved, score);
    });
  }

  /**
   * Returns whether a disc here would touch the shooting line, and so go to the ditch.
   * @param {Point} point
   */
  isOutOfPlay(point) {
    return distance(point, HOLE) >= this.board.in_play_radius;
  }

  /** @param {Point} point */
  isInHole(point) {
    return distance(point, HOLE) < this.board.hole_radius;
  }

  /** @param {Point} point Where the shooter's disc stopped. */
  tapBoard(point) {
    return this.redraft((draft) => {
      if (this.isOutOfPlay(point)) return draft.withoutShooter();
      return this.isInHole(point) ? draft.withTwentyToggled() : draft.withShooterAt(point);
    });
  }

  /** @param {DiscEdit} edit */
  edit(edit) {
    if (edit.do === "move" && this.isOutOfPlay(edit)) {
      this.edit({ do: "remove", disc: edit.disc });
    } else if (edit.do === "move" && this.isInHole(edit)) {
      this.redraft((draft) => draft.withSunk(edit.disc));
    } else {
      this.redraft((draft) => draft.withEdit(edit));
    }
  }

  askForAdvice() {
    const { game } = this;
    if (!game) return;
    const situation = {
      twenties: game.before.twenties,
      discs_left: game.discsLeft,
      game: game.score.points,
      opponent: game.sheet.them,
      rules: game.sheet.rules,
      doubles: game.sheet.doubles,
    };
    // The phone may have been handed to somebody else since the game began.
    const player = game.sheet.me === this.app.player ? undefined : game.sheet.me;
    this.app.advise({ discs: game.before.discs, situation, player });
  }

  redraw() {
    if (this.tapsInHand) return;
    const { game } = this;
    const isShooting = game !== null && !game.isRoundOver;
    if (isShooting) this.showBoard(game);
    else this.table.show(this.board, { discs: game?.before.discs ?? [], isLocked: true });
    this.form.show();
    this.list.show();
    this.form.root.hidden = game !== null;
    this.duringGame.hidden = game === null;
    this.leaveGame.hidden = game === null;
    this.duringRound.hidden = !isShooting;
    this.afterRound.hidden = isShooting;
    enable(this.photo.button, isShooting);
    enable(this.undo, game?.canUndo ?? false);
    enable(this.advice, isShooting && game.seat === 0);
    if (isShooting) this.showShot(game);
    else if (game) this.showEnding(game);
    if (game) setOptions(this.them, playerOptions(this.app.club), game.sheet.them);
    this.showReview(game);
  }

  /** @param {Game} game */
  showBoard({ draft, seat, seatNames, isMySidesShot }) {
    const isFoulInView = this.isAsking || draft.tapped.isFoul;
    this.table.show(this.board, {
      discs: draft.discs,
      faded: isFoulInView ? draft.liableDiscs.map((disc) => disc.id) : [],
      seat: {
        place: (-360 * seat) / seatNames.length,
        mine: isMySidesShot,
        words: `The shooter's seat: ${seatNames[seat]}`,
      },
    });
  }

  /** @param {Game} game */
  showShot(game) {
    const { club } = this.app;
    const { round, draft, sheet } = game;
    const doubt = this.isAsking ? draft.doubt : null;
    this.shotButtons.hidden = doubt !== null;
    this.answers.hidden = doubt === null;
    if (doubt) {
      say(this.headline, "Was it a foul?");
      say(this.standing, DOUBTS[doubt].reason);
      say(this.wasValid, DOUBTS[doubt].denial);
      say(this.hint, penaltyWords(draft));
    } else {
      this.showTurn(game);
      say(this.hint, draftWords(draft, game.stored.drafts.length > 0));
    }
    this.hint.className = draft.isPossible ? "faint" : "error";
    enable(this.nextShot, draft.isPossible);
    const { hasDropped = false, isFoul = false, plan } = draft.tapped;
    set(this.twenty, { "aria-pressed": hasDropped });
    set(this.foul, { "aria-pressed": isFoul });
    setOptions(this.plan, [["", "Not said"], ...Object.entries(club.plans)], plan ?? "");
    setOptions(this.starter, seatOptions(club, sheet), String(round.starter));
    this.starterField.hidden = !game.isRoundUntouched;
  }

  /** @param {Game} game */
  showTurn(game) {
    const shooter = game.seatNames[game.seat];
    const count = ` to shoot: ${game.round.shots.length + 1} of ${game.shotsInRound}`;
    if (this.headline.textContent !== shooter + count) {
      this.headline.replaceChildren(
        swatch(ownerClass(game.isMySidesShot)),
        html("span", { class: "one-line" }, shooter),
        count,
      );
    }
    const { ruled } = game.draft;
    const standing = [
      `Round ${game.sheet.rounds.length}: ${dashed(totalsOf(ruled, game.rules))}`,
      `20s ${dashed(ruled.twenties)}`,
      `Game ${dashed(game.score.points)}`,
    ];
    say(this.standing, standing.join(" · "));
  }

  /** @param {Game} game */
  showEnding({ score, sheet }) {
    const { headline, detail } = endingWords(sheet.rounds.length, score);
    say(this.headline, headline);
    say(this.standing, detail);
    say(this.onward, score.is_over ? "New game" : "Next round");
  }

  /**
   * Asks for a round's review once its last shot is saved. After the last round, it is of the game.
   * @param {Game | null} game
   */
  showReview(game) {
    if (!game?.isRoundOver || !game.savedScore) return this.review.clear();
    const { file, is_over, revision } = game.savedScore;
    // With the revision in it, a round that is corrected is another subject, and is reviewed again.
    const subject = { file, round: is_over ? null : game.sheet.rounds.length, revision };
    if (!isSame(subject, this.review.subject)) this.review.ask(subject);
  }
}
