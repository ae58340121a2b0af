// Practise: pick a drill, and tap how each try went.

const MARKS = { made: "Made", missed: "Missed", short: "Short", long: "Long", left: "Left", right: "Right" };
const MOST_SETS = 100; // on a sheet

class PractiseScreen {
  sheets = new Kept("tallies", []); // each player's latest
  drill = new Kept("drill", "middle");
  view = null; // the laptop's diagram and pass mark
  job = new Latest(() => this.redraw());
  table = new Table(this);
  count = html("p", { class: "headline one-line", "aria-live": "polite" });
  words = paragraph();
  small = paragraph("faint");

  constructor(app) {
    this.app = app;
    this.progress = new Progress(app);
    this.report = new Writing(app, "report");
    this.filming = new Filming(app);
    this.menu = menu((drill) => this.chooseDrill(drill), { "aria-label": "The drill" });
    this.undo = button("Undo", () => this.change((sheet) => this.currentSet(sheet).marks.pop()));
    this.marks = Object.fromEntries(Object.entries(MARKS).map(([mark, label]) => [mark, button(label, () => this.tally(mark))]));
    const { made, ...misses } = this.marks;
    this.tallying = html("div", {}, this.count, row(set(made, { class: "main" })), row(...Object.values(misses)));
    this.naming = row(button("Say who you are, to keep a tally", () => openPlayers(app), { class: "main" }));
    this.write = button("Write my report", () => this.report.ask({ player: app.member.name }), { class: "main" });
    const about = paragraph("faint", "What costs you most, what to practise, and your best shot in common positions.");
    this.tabs = new Tabs(
      {
        Drill: [this.naming, this.tallying, this.words, this.small],
        Trend: [this.progress.root],
        Report: [row(this.write), this.report.root, about],
        Film: this.filming.nodes,
      },
      () => this.showTab(),
    );
    const tools = html("div", { class: "tools" }, this.menu, set(this.undo, { class: "square" }));
    this.root = html("main", { class: "screen", "aria-label": "Practise" }, tools, this.table.root, this.tabs.root);
  }

  get exercise() {
    return this.app.club.drills[this.drill.value];
  }

  // This player's sheet of today on this phone. A new one is not kept until it has a tap.
  get sheet() {
    const player = this.app.member?.name;
    const isOpen = (sheet) => sheet.player === player && sheet.date === today() && sheet.sets.length < MOST_SETS;
    return this.sheets.value.find(isOpen) ?? { ...newSheet(), player, sets: [] };
  }

  currentSet(sheet) {
    return sheet.sets.findLast((each) => each.drill === this.drill.value && each.marks.length);
  }

  enter() {
    if (this.report.question?.player !== this.app.member?.name) this.report.clear();
    this.chooseDrill(this.drill.value);
    this.showTab();
  }

  leave() {
    this.job.stop();
  }

  showTab() {
    if (this.tabs.chosen === "Trend") this.progress.load();
    this.redraw();
  }

  chooseDrill(drill) {
    this.drill.value = drill;
    this.view = null;
    this.loadDrill();
    this.redraw();
  }

  loadDrill() {
    const { laptop, outbox, player } = this.app;
    this.job.start(async (signal) => {
      await outbox.emptied();
      this.view = await laptop.ask("drill", { player, drill: this.drill.value }, signal);
    });
  }

  // A set keeps the pass mark that it began with.
  tally(mark) {
    const { tries } = this.exercise;
    this.change((sheet) => {
      if (!(this.currentSet(sheet)?.marks.length < tries)) sheet.sets.push({ drill: this.drill.value, marks: [] });
      const current = sheet.sets.findLast((each) => each.drill === this.drill.value);
      current.marks.push(mark);
      current.passMark ??= this.view?.pass_mark;
    });
    if (this.currentSet(this.sheet)?.marks.length !== tries) return;
    this.loadDrill();
    this.progress.load();
  }

  change(edit) {
    const { sheet } = this;
    edit(sheet);
    sheet.sets = sheet.sets.filter((each) => each.marks.length);
    sheet.revision += 1;
    this.sheets.value = [sheet, ...this.sheets.value.filter((other) => other.player !== sheet.player)];
    this.app.outbox.put("tally", sheet);
    this.app.redraw();
  }

  redraw() {
    const { app, exercise, view } = this;
    const [current, isMember] = [this.currentSet(this.sheet), Boolean(app.member)];
    this.table.show(app.club.rules.tournament.board, { discs: exercise.discs, shot: view?.shot, isLocked: true });
    setOptions(this.menu, Object.entries(app.club.drills).map(([key, { title }]) => [key, title]), this.drill.value);
    this.naming.hidden = isMember;
    this.tallying.hidden = !isMember;
    const marks = ["made", ...(exercise.ways.length ? exercise.ways : ["missed"])];
    for (const [mark, each] of Object.entries(this.marks)) each.hidden = !marks.includes(mark);
    enable(this.undo, Boolean(current));
    for (const each of [this.write, this.filming.strokeButton]) enable(each, isMember);
    say(this.count, this.countWords(current));
    say(this.words, `${exercise.words} ${exercise.ways.length ? "Call a miss by its larger fault." : ""}`);
    say(this.small, this.job.error || (view ? `${view.shot.how} ${view.words}` : app.waitingWords));
    this.root.dataset.tab = this.tabs.chosen;
  }

  countWords(current) {
    const [{ tries }, passMark] = [this.exercise, current?.passMark ?? this.view?.pass_mark];
    if (!current) return passMark ? `Make ${passMark} of ${tries} to pass` : `A set is ${tries} tries`;
    const made = current.marks.filter((mark) => mark === "made").length;
    const words = `${made} of ${current.marks.length}`;
    if (!passMark) return words;
    if (current.marks.length < tries) return `${words} · pass mark ${passMark} of ${tries}`;
    return made >= passMark ? `Passed, with ${words}` : `${words}: ${passMark - made} under the mark`;
  }
}
