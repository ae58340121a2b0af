// Ask: set up a position, and see the shot to take.

const MOST_UNDOS = 50;

class AskScreen {
  kept = new Kept("ask", { discs: [], situation: OPENING });
  earlier = [];
  addsMine = false;
  question = null; // as the laptop takes it, once it has laid the discs
  answer = null; // its first look, and then its advice
  plan = 0;
  notice = "";
  job = new Latest(() => this.redraw());
  table = new Table(this);
  line = new LineView(this);
  own = new OwnShot(this);
  form = new SituationForm((changes) => this.change({ situation: { ...this.state.situation, ...changes } }));
  plans = new PlanList((index) => this.choosePlan(index));
  planWords = paragraph("sentence");
  basis = paragraph("faint");

  constructor(app) {
    this.app = app;
    this.state = this.kept.value;
    const side = (mine, label) => button([swatch(ownerClass(mine)), label], () => this.chooseSide(mine), { "aria-label": `A tap adds ${label.toLowerCase()}` });
    const photo = photoButton(app, (discs) => this.change({ discs }));
    this.sides = [side(false, "Theirs"), side(true, "Yours")];
    this.undo = button("Undo", () => this.take(this.earlier.pop()));
    this.play = button("▶\uFE0E Watch it", () => this.table.shot.play());
    const { twenties, discs_left } = OPENING;
    const clear = button("Clear", () => this.change({ discs: [], situation: { ...this.state.situation, twenties, discs_left } }));
    this.card = new ShotCard(row(this.play, button("Link", openLink)));
    this.tabs = new Tabs(
      {
        Best: [...this.card.nodes, this.basis],
        Plans: [this.plans.root, this.planWords],
        Line: this.line.nodes,
        "My shot": this.own.card.nodes,
        Score: this.form.nodes,
      },
      () => this.redraw(),
    );
    const tools = html("div", { class: "tools" }, ...this.sides, photo.button, this.undo, clear, photo.input);
    this.root = html("main", { class: "screen", "aria-label": "Ask" }, tools, this.table.root, this.tabs.root);
  }

  enter() {
    this.ask();
  }

  leave() {
    for (const each of [this.job, this.own.job, this.line.drawing]) each.stop();
  }

  // Shows the position of a link, or of a game.
  open({ position, discs = [], situation, faults = [] }) {
    this.tabs.show("Best");
    this.change({ position, discs, situation });
    if (faults.length) this.notice = `The link's ${faults.join(" and ")} could not be read. Set that under Score.`;
  }

  chooseSide(mine) {
    this.addsMine = mine;
    this.tabs.choose(this.tabs.chosen === "My shot" ? "Best" : this.tabs.chosen);
  }

  tapBoard(point) {
    const { discs, situation } = this.state;
    const most = sideDiscs(this.app.club, situation);
    if (discs.filter((disc) => disc.mine === this.addsMine).length < most) {
      return this.change({ discs: [...discs, newDisc(nextId(discs), this.addsMine, point)] });
    }
    this.notice = `A side has only ${most} discs. Move one instead.`;
    this.tabs.choose("Best");
  }

  edit(edit) {
    const discs = edited(this.state.discs, edit);
    const isMoved = (disc) => Number(disc.id === edit.disc);
    this.change({ discs: discs.sort((one, other) => isMoved(one) - isMoved(other)) }); // the last gives way
  }

  change(changes) {
    this.earlier = [...this.earlier.slice(-MOST_UNDOS), this.state];
    this.take({ discs: this.state.discs, situation: this.state.situation, ...changes });
  }

  take(state) {
    this.kept.value = this.state = state;
    this.ask();
  }

  ask() {
    const { laptop, player } = this.app;
    Object.assign(this, { question: null, answer: null, plan: 0, notice: "" });
    this.line.clear();
    this.own.clear();
    history.replaceState(null, "", "#"); // or a reload would bring the last link's position back
    this.job.start(async (signal) => {
      const { situation } = this.state;
      const { discs, position } = await laptop.ask("lay", this.state, signal);
      this.kept.value = this.state = { discs, situation };
      this.question = { position, player, ...situation };
      history.replaceState(null, "", linkTo(position, situation));
      for (const path of ["look", "advice"]) {
        this.redraw();
        this.answer = await laptop.ask(path, this.question, signal);
      }
    });
    this.redraw();
  }

  choosePlan(index) {
    this.plan = index;
    this.redraw();
    this.table.shot.play();
  }

  pick(place) {
    if (this.tabs.chosen === "My shot") return;
    if (this.answer?.places) this.line.pick(place, this.answer);
    this.tabs.choose("Line");
  }

  redraw() {
    const { answer, state, app, job } = this;
    const [tab, board] = [this.tabs.chosen, app.club.rules[state.situation.rules].board];
    const [isFinal, waiting] = [Boolean(answer?.places), job.error || app.waitingWords];
    const [best, plan] = [answer?.plans[0], answer?.plans[this.plan]];
    const withPlace = (shot) => ({ shot, place: board.cells.find((cell) => cell.place === shot?.place)?.place });
    const shown = { Plans: withPlace(plan), Line: this.line.show(answer, waiting), "My shot": { shot: this.own.show(board) } };
    this.table.show(board, { discs: state.discs, arc: answer?.arc, isLocked: tab === "My shot", ...(shown[tab] ?? withPlace(best)) });
    this.showBest(best, isFinal);
    this.plans.show(isFinal ? answer.plans : null, this.plan);
    say(this.planWords, isFinal ? `${plan.words} ${plan.odds} (${plan.doubt})` : waiting);
    say(this.basis, isFinal ? `${answer.standing} ${answer.needs ?? ""} ${answer.basis}` : "");
    this.form.show(app.club, state.situation, job.error || answer?.standing);
    this.sides.forEach((each, index) => set(each, { "aria-pressed": this.addsMine === Boolean(index) }));
    enable(this.undo, this.earlier.length > 0);
    enable(this.play, Boolean(best));
    Object.assign(this.root.dataset, { tab, stage: job.error ? "impossible" : (answer?.arc.stage ?? "waiting") });
  }

  showBest(best, isFinal) {
    const error = this.job.error || this.notice;
    const isUntouched = !this.state.discs.length && !this.earlier.length;
    if (error) this.card.show({ error });
    else if (isUntouched) this.card.show({ headline: "Tap the board to add a disc", sentence: `Tap a disc to remove it. ${isFinal ? `On an empty board: ${best.how}` : ""}` }, isFinal ? best : null);
    else if (isFinal) this.card.show({ headline: headlineOf(best), sentence: best.how }, best);
    else if (best) this.card.show({ headline: "A first look. Checking…", sentence: best.how });
    else this.card.show({ headline: this.app.waitingWords });
  }
}
