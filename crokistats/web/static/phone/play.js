// Play: record a game as it goes, and review each round.

class PlayScreen {
  kept = new Kept("game", null);
  table = new Table(this);
  laying = new Latest(() => this.redraw());
  turn = html("p", { class: "headline one-line", "aria-live": "polite" });
  standing = paragraph("one-line");
  hint = paragraph();

  constructor(app) {
    this.app = app;
    this.review = new Writing(app, "review");
    this.form = new GameForm(app, (choices) => this.replaceGame(Game.start(choices)));
    this.list = new GameList(app);
    this.photo = photoButton(app, (discs) => this.change((game) => game.redraft({ discs, shooter: null })));
    this.undo = button("Undo", () => this.change((game) => game.undo()));
    this.advice = button("Advice", () => this.askForAdvice());
    this.twenty = button("It's a 20", () => this.change((game) => game.toggleTwenty()));
    this.finish = button("Next shot", () => this.change((game) => game.finishShot()), { class: "main" });
    this.onward = button("", () => this.goOn(), { class: "main" });
    this.plan = menu((plan) => this.change((game) => game.redraft({ plan: plan || null })));
    this.starter = menu((seat) => this.change((game) => (game.round.starter = Number(seat))));
    this.starterField = field("First to shoot", this.starter);
    this.shooting = html("div", {}, row(this.twenty, this.finish), this.hint, this.starterField, field("Meant as (optional, for the review)", this.plan));
    this.ending = html("div", {}, row(this.onward), this.review.root);
    this.playing = html("div", {}, this.turn, this.standing, this.shooting, this.ending);
    this.leaveGame = button("Leave this game, and start another", () => this.confirmLeaving());
    this.tabs = new Tabs(
      { "This game": [this.form.root, this.playing], "All games": [row(this.leaveGame), this.list.root] },
      () => this.tabs.chosen === "All games" && this.list.load(),
    );
    const tools = html("div", { class: "tools" }, this.photo.button, this.undo, this.advice, this.photo.input);
    this.root = html("main", { class: "screen", "aria-label": "Play" }, tools, this.table.root, this.tabs.root);
  }

  get game() {
    const stored = this.kept.value;
    return stored && new Game(stored, this.app.club);
  }

  get board() {
    return this.app.club.rules[this.game?.sheet.rules ?? "tournament"].board;
  }

  enter() {
    this.redraw();
  }

  leave() {}

  replaceGame(stored) {
    this.kept.value = stored;
    this.tabs.show("This game");
    this.redraw();
    (stored ? this.finish : this.form.root.querySelector("button")).focus({ preventScroll: true });
  }

  confirmLeaving() {
    const leave = () => {
      dialog.close();
      this.replaceGame(null);
    };
    const words = "Its shots so far are kept, and can be reviewed, but no more can be added.";
    const dialog = openDialog("Leave this game?", paragraph("", words), row(button("Leave it", leave, { class: "main" })));
  }

  goOn() {
    if (this.game.score?.is_over) return this.replaceGame(null);
    this.change((game) => game.nextRound());
  }

  change(edit) {
    const { game } = this;
    const [revision, wasOver] = [game.sheet.revision, game.isRoundOver];
    edit(game);
    this.kept.value = game.stored;
    if (game.sheet.revision !== revision) this.app.outbox.put("game", game.sheet);
    this.lay(game.draft.discs);
    this.tabs.show("This game");
    this.app.redraw();
    if (game.isRoundOver !== wasOver && this.tabs.root.contains(document.activeElement)) {
      (game.isRoundOver ? this.onward : this.finish).focus({ preventScroll: true });
    }
  }

  // Has the laptop move the draft's discs to where they can lie. Without it, they stay where they were tapped.
  lay(wanted) {
    this.laying.start(async (signal) => {
      const { discs } = await this.app.laptop.ask("lay", { discs: wanted }, signal);
      this.kept.change((stored) => stored?.drafts.length && isSame(stored.drafts.at(-1).discs, wanted) && (stored.drafts.at(-1).discs = discs));
    });
  }

  takeScore(sheet, score) {
    this.kept.change((stored) => {
      if (stored?.sheet.id !== sheet.id) return;
      stored.score = { ...score, revision: sheet.revision };
      // Without the laptop, "Next round" is offered even after the last.
      const isUnstarted = !stored.sheet.rounds.at(-1).shots.length && !stored.drafts.length;
      if (score.is_over && isUnstarted && stored.sheet.revision === sheet.revision) stored.sheet.rounds.pop();
    });
  }

  // A disc that touches the shooting line goes to the ditch.
  isOutOfPlay({ x, y }) {
    return Math.hypot(x, y) >= this.board.in_play_radius;
  }

  isInHole({ x, y }) {
    return Math.hypot(x, y) < this.board.hole_radius;
  }

  tapBoard(point) {
    if (this.isOutOfPlay(point)) return this.change((game) => game.redraft(game.withoutShooter));
    this.change((game) => (this.isInHole(point) ? game.toggleTwenty() : game.placeShooter(point)));
  }

  edit(edit) {
    if (this.isOutOfPlay(edit)) return this.edit({ do: "remove", disc: edit.disc });
    this.change((game) => (this.isInHole(edit) ? game.sink(edit.disc) : game.redraft({ discs: edited(game.draft.discs, edit) })));
  }

  askForAdvice() {
    const { before, discsLeft, sheet, score } = this.game;
    const { rules, doubles, them } = sheet;
    const situation = { twenties: before.twenties, discs_left: discsLeft, game: score?.points ?? null, opponent: them, rules, doubles };
    this.app.advise({ discs: before.discs, situation });
  }

  redraw() {
    const { game } = this;
    const isShooting = Boolean(game) && !game.isRoundOver;
    this.table.show(this.board, { discs: game?.draft.discs ?? [], isLocked: !isShooting });
    this.form.show();
    this.form.root.hidden = Boolean(game);
    this.playing.hidden = this.leaveGame.hidden = !game;
    this.shooting.hidden = !isShooting;
    this.ending.hidden = isShooting;
    enable(this.photo.button, isShooting);
    enable(this.undo, Boolean(game?.hasShots || game?.stored.drafts.length));
    enable(this.advice, isShooting && game.seat === 0);
    if (isShooting) this.showShot(game);
    else if (game) this.showEnding(game);
    this.showReview(game);
  }

  showShot(game) {
    const [{ club }, { round, draft, stored }] = [this.app, game];
    const name = seatName(club, game.sheet, game.seats[game.seat]);
    const words = `${name} to shoot: ${round.shots.length + 1} of ${game.roundShots}`;
    if (this.turn.textContent !== words) this.turn.replaceChildren(swatch(ownerClass(game.side === 0)), words);
    const totals = round.shots.length ? game.score?.totals.at(-1) : [0, 0];
    const points = stored.score?.points ?? [0, 0];
    say(this.standing, `Round ${game.sheet.rounds.length}: ${totals ? dashed(totals) : "…"} · 20s ${dashed(draft.twenties)} · Game ${dashed(points)}`);
    const help = "Tap where the shot disc stopped, if it stayed on. Tap any disc that went off, and drag any that moved or dropped.";
    say(this.hint, game.isPossible ? help : "That is a disc too many for one shot. Tap the extra one off, or Undo.");
    this.hint.className = game.isPossible ? "faint" : "error";
    enable(this.finish, game.isPossible);
    set(this.twenty, { "aria-pressed": Boolean(draft.hasDropped) });
    setOptions(this.plan, [["", "Not said"], ...Object.entries(club.plans)], draft.plan ?? "");
    setOptions(this.starter, seatOptions(club, game.sheet), String(round.starter));
    this.starterField.hidden = round.shots.length > 0 || stored.drafts.length > 0;
  }

  showEnding({ score, sheet }) {
    const result = ([mine, theirs]) => (mine > theirs ? "You won" : mine < theirs ? "You lost" : "You tied");
    const [round, number] = [score?.totals.at(-1), sheet.rounds.length];
    const roundWords = score ? `${result(round)} round ${number}, ${dashed(round)}` : `Round ${number} is over`;
    say(this.turn, score?.is_over ? `${result(score.points)} the game, ${dashed(score.points)}` : roundWords);
    say(this.standing, !score ? "The laptop will count it." : score.is_over ? roundWords : `Game ${dashed(score.points)}`);
    say(this.onward, score?.is_over ? "New game" : "Next round");
  }

  // A round's review is asked for as soon as its last shot is saved. The last round's is of the whole game.
  showReview(game) {
    const score = game?.isRoundOver && game.score;
    const question = score ? { file: score.file, round: score.is_over ? null : game.sheet.rounds.length, revision: score.revision } : null;
    if (!question) this.review.clear();
    else if (!isSame(question, this.review.question)) this.review.ask(question);
  }
}
