// The screen "Practise": pick a drill, and tap how each try went.

import { button, enable, html, paragraph, say } from "../elements.js";
import { Tabs, mainButton, menu, row, setOptions } from "./controls.js";
import { ReportBox } from "./documents.js";
import { LatestJob } from "./latest_job.js";
import { newSheet, today } from "./outbox.js";
import { openPlayers } from "./players.js";
import { Progress, basisOfAdvice, dateWords } from "./progress.js";
import { Stored } from "./stored.js";
import { Table } from "./table.js";
import {
  MADE,
  addTry,
  countWords,
  dayWords,
  hasRoom,
  isOpen,
  latestSet,
  setUnderWay,
  setWords,
  undoTry,
} from "./tally.js";
import { Filming } from "./uploads.js";

/** @import { DrawnShot } from "../views.js" */
/** @import { App } from "./app.js" */
/** @import { Option } from "./controls.js" */
/** @import { DrillView, TallySheet } from "./views.js" */

// The label of each mark for a miss. A drill that tells no ways of missing apart has the first.
const MISSES = { missed: "Missed", short: "Short", long: "Long", left: "Left", right: "Right" };
const ABOUT_THE_REPORT =
  "Two pages: what costs you most, and what to practise. " +
  "The full report adds your best shot in common positions.";

export class PractiseScreen {
  drillKey = new Stored("drill", "middle");
  /**
   * The drill's diagram, once the back end has sent it.
   * @type {DrawnShot | undefined}
   */
  shot = undefined;
  /**
   * The pass mark, once the back end has sent it. It is dropped when the tallies move it.
   * @type {DrillView | null}
   */
  view = null;
  /**
   * The keys of the homework's drills. They outlast `view`, so that the menu keeps still.
   * @type {string[]}
   */
  homework = [];
  job = new LatestJob(() => this.redraw());
  menu = menu((key) => this.chooseDrill(key), { "aria-label": "The drill" });
  undo = button("Undo", () => this.takeBack(), { class: "square" });
  count = html("p", { class: "headline one-line", "aria-live": "polite" });
  day = html("p", { class: "faint one-line" });
  misses = Object.entries(MISSES).map(([mark, label]) => ({
    mark,
    button: button(label, () => this.tally(mark)),
  }));
  tallying = html(
    "div",
    {},
    this.count,
    this.day,
    row(mainButton("Made", () => this.tally(MADE))),
    row(...this.misses.map((miss) => miss.button)),
  );
  instead = button("", () => this.chooseDrill(this.view?.instead ?? this.drillKey.value));
  insteadRow = row(this.instead);
  instructions = paragraph();
  smallPrint = paragraph("faint");
  reportBasis = html("div");

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /**
     * Each player's last two sheets on this phone, the later one first.
     * @type {Stored<TallySheet[]>}
     */
    this.sheets = app.backEnd.record("tallies", []);
    this.table = new Table(app.usualBoard);
    this.progress = new Progress(app);
    this.report = new ReportBox(app);
    this.filming = new Filming(app);
    this.naming = row(mainButton("Say who you are, to keep a tally", () => openPlayers(app)));
    this.write = mainButton("Write my report", () => this.writeReport(false));
    this.writeAll = button("Write the full report", () => this.writeReport(true));
    const aboutTheDrill = [this.insteadRow, this.instructions, this.smallPrint];
    const drillNodes = [this.naming, this.tallying, ...aboutTheDrill];
    const about = paragraph("faint", ABOUT_THE_REPORT);
    const reportNodes = [row(this.write, this.writeAll), this.report.root, this.reportBasis, about];
    /** @type {{ name: string, label: string, nodes: Node[] }[]} */
    const tabs = [
      { name: "drill", label: "Drill", nodes: drillNodes },
      { name: "trend", label: "Trend", nodes: [this.progress.root] },
    ];
    if (!app.club.is_device) {
      tabs.push({ name: "report", label: "Report", nodes: reportNodes });
      tabs.push({ name: "film", label: "Film", nodes: this.filming.nodes });
    }
    this.tabs = new Tabs(tabs, () => this.showTab());
    const tools = html("div", { class: "tools" }, this.menu, this.undo);
    const parts = [tools, this.table.root, this.tabs.root];
    this.root = html("main", { class: "screen", "aria-label": "Practise" }, ...parts);
  }

  get drill() {
    return this.app.club.drills[this.drillKey.value];
  }

  get rules() {
    const passMark = this.view?.pass_mark ?? undefined;
    return { drill: this.drillKey.value, tries: this.drill.tries, passMark };
  }

  /**
   * The menu's drills, with the homework first.
   * @returns {Option[]}
   */
  get options() {
    const { drills } = this.app.club;
    const keys = new Set([...this.homework, ...Object.keys(drills)]);
    return [...keys].map((key) => {
      const { title } = drills[key];
      return [key, this.homework.includes(key) ? `Homework: ${title}` : title];
    });
  }

  get ownSheets() {
    return this.sheets.value.filter((sheet) => sheet.player === this.app.player);
  }

  /** This player's sheet of today on this phone. A new one is not stored until it has a tap. */
  get sheet() {
    const [latest] = this.ownSheets;
    return latest && isOpen(latest, today(), Date.now()) ? latest : this.blankSheet();
  }

  /** @returns {TallySheet} */
  blankSheet() {
    return { ...newSheet(), player: this.app.player, sets: [] };
  }

  enter() {
    if (this.report.subject?.player !== this.app.member?.name) this.report.clear();
    this.showTab();
  }

  leave() {
    this.job.stop();
  }

  /** Each tab asks afresh, because a film or another phone may have changed what it shows. */
  showTab() {
    const { chosen } = this.tabs;
    this.loadDrill();
    if (chosen === "trend") this.progress.load();
    if (chosen === "report" && !this.report.subject) {
      this.reportBasis.replaceChildren(basisOfAdvice(this.app));
    }
    this.redraw();
  }

  /** @param {string} key */
  chooseDrill(key) {
    this.drillKey.value = key;
    this.shot = undefined;
    this.tabs.choose("drill");
  }

  loadDrill() {
    const { backEnd, outbox, player } = this.app;
    this.view = null;
    this.job.start(async (signal) => {
      await outbox.emptied();
      const question = { player, drill: this.drillKey.value, date: this.sheet.date };
      this.view = await backEnd.ask("drill", question, signal);
      this.shot = this.view.shot;
      this.homework = this.view.homework;
      if (this.app.member) await backEnd.keep(() => this.markSetUnderWay());
      outbox.flush();
    });
  }

  /** Gives its pass mark to a set that started before the back end had sent one. */
  markSetUnderWay() {
    const { sheet, rules } = this;
    const set = setUnderWay(sheet, rules);
    if (!set || set.passMark || !rules.passMark) return;
    set.passMark = rules.passMark;
    this.save(sheet);
  }

  /** @param {string} mark */
  async tally(mark) {
    const { rules } = this;
    await this.app.keep(() => {
      const sheet = hasRoom(this.sheet, rules) ? this.sheet : this.blankSheet();
      addTry(sheet, mark, rules);
      this.save(sheet);
    });
    this.report.clear();
    // A full set moves the next one's pass mark.
    if (!setUnderWay(this.sheet, rules)) this.loadDrill();
    this.redraw();
  }

  async takeBack() {
    const drill = this.drillKey.value;
    await this.app.keep(() => {
      const { sheet } = this;
      // The day may have ended since the button was drawn.
      if (!latestSet(sheet, drill)) return;
      undoTry(sheet, drill);
      this.save(sheet);
    });
    this.report.clear();
    this.loadDrill();
    this.redraw();
  }

  /**
   * Stores a sheet that has changed, and puts it in the outbox. Call it within `keep`.
   * @param {TallySheet} sheet
   */
  save(sheet) {
    sheet.revision += 1;
    sheet.tappedAt = Date.now();
    const others = this.sheets.value.filter((other) => other.player !== sheet.player);
    const earlier = this.ownSheets.filter((other) => other.id !== sheet.id);
    this.sheets.value = [sheet, ...earlier.slice(0, 1), ...others];
    this.app.outbox.put("tally", sheet);
  }

  /** @param {boolean} full */
  writeReport(full) {
    this.reportBasis.replaceChildren();
    this.report.ask({ player: this.app.player, full });
  }

  /** Returns what became of an earlier day's unfinished set, until today has a full one. */
  cutShortWords() {
    const { sheet, rules } = this;
    const earlier = this.ownSheets.find((other) => other.id !== sheet.id);
    const unfinished = earlier && setUnderWay(earlier, rules);
    const sets = sheet.sets.filter((set) => set.drill === rules.drill);
    if (!unfinished || sets.some((set) => set.marks.length >= rules.tries)) return "";
    const count = countWords(unfinished.marks);
    return `A new day. The set of ${dateWords(earlier)} ended at ${count}`;
  }

  redraw() {
    const { app, drill, view, shot } = this;
    const currentSet = latestSet(this.sheet, this.drillKey.value);
    const isMember = app.member !== undefined;
    const tellsMissesApart = drill.ways.length > 0;
    this.table.show(app.usualBoard, { discs: drill.discs, shot, isLocked: true });
    setOptions(this.menu, this.options, this.drillKey.value);
    this.insteadRow.hidden = !view?.instead;
    if (view?.instead) say(this.instead, `For a pass mark: ${app.club.drills[view.instead].title}`);

    this.naming.hidden = isMember;
    this.tallying.hidden = !isMember;
    const offered = tellsMissesApart ? drill.ways : ["missed"];
    for (const miss of this.misses) miss.button.hidden = !offered.includes(miss.mark);
    // A try is taken back only where its count is seen.
    this.undo.hidden = this.tabs.chosen !== "drill";
    enable(this.undo, currentSet !== undefined);
    enable(this.write, isMember);
    enable(this.writeAll, isMember);
    enable(this.filming.strokeButton, isMember);

    const aboutMisses = tellsMissesApart ? " Call a miss by its larger fault." : "";
    const aboutShot = view ? `${view.shot.how} ${view.words}` : app.backEnd.waitingWords;
    say(this.count, setWords(currentSet, drill.tries, this.rules.passMark));
    const noMark = view?.instead && !currentSet ? "No pass mark at your level: see below" : "";
    say(this.day, this.cutShortWords() || noMark || dayWords(this.sheet, this.rules));
    say(this.instructions, drill.words + aboutMisses);
    say(this.smallPrint, this.job.error || aboutShot);
    this.root.dataset.tab = this.tabs.chosen;
  }
}
