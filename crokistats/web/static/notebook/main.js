// The page: it sends each edit to Python, and draws the view that comes back.

const PATIENCE = 4000; // ms until a silent kernel is mentioned
const POLL = 500; // ms between requests for the view, while a search is under way

class Page {
  unanswered = null; // the latest edit sent, until a view answers it
  hasChanged = false; // whether an unanswered edit changes the question, so that the arc is out of date
  isLate = false;

  constructor(model) {
    const board = model.get("_board");
    const picture = drawBoard(board);
    this.model = model;
    this.view = model.get("_view");
    this.discs = new Discs(picture, board, this);
    this.arc = new Arc(board, this);
    this.shot = new ShotPicture(board, this.discs);
    this.panel = new Panel(board, this);
    this.restingFocus = this.panel.addMine;
    this.voice = html("p", { class: "ck-voice", role: "status", "aria-live": "polite" });
    picture.append(this.arc.layer, this.shot.layer, this.discs.layer);
    const { tools, scale, question, answer, footnote } = this.panel;
    const table = html("div", { class: "ck-table" }, tools, picture, scale.root);
    this.root = html(
      "div",
      {
        class: "ck-explore ck-colours",
        // Or JupyterLab takes the keys as commands: an arrow leaves the menu, and X cuts the cell.
        keydown: (event) => isShortcut(event) || event.stopPropagation(),
      },
      html("div", { class: "ck-layout" }, question, table, answer, footnote),
      this.voice,
    );
    this.redraw();
  }

  edit(edit) {
    this.unanswered = { ...edit, name: Math.random().toString(36).slice(2) };
    this.hasChanged ||= edit.do !== "pick";
    this.isLate = !this.send(this.unanswered);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.isLate = true;
      this.redraw();
    }, PATIENCE);
    this.redraw();
  }

  // Returns false if the kernel that made this board has gone.
  send(message) {
    try {
      this.model.send(message);
      return true;
    } catch {
      return false;
    }
  }

  poll() {
    if (!this.unanswered && !this.isLate && this.view.is_possible && this.view.arc?.stage !== "fine") {
      this.isLate = !this.send({ do: "poll" });
      if (this.isLate) this.redraw();
    }
  }

  add(mine) {
    this.edit({ do: "add", mine });
  }

  pick(place) {
    this.edit({ do: "pick", place });
  }

  step(by) {
    this.arc.seek(this.arc.current + by, by);
  }

  play() {
    this.shot.play();
  }

  removeChosen() {
    if (this.discs.chosen) this.discs.remove(this.discs.chosen);
  }

  receive() {
    const [view, edit] = [this.model.get("_view"), this.unanswered];
    if (edit && view.edit !== edit.name) return;
    const known = new Set(this.discs.byId.keys());
    const isNewShot = view.shot && view.shot.words !== this.view.shot?.words;
    clearTimeout(this.timer);
    Object.assign(this, { view, unanswered: null, hasChanged: false, isLate: false });
    this.redraw();
    const added = edit?.do === "add" && [...this.discs.byId.values()].findLast((disc) => !known.has(disc.id));
    if (added) added.element.focus({ preventScroll: true });
    if (edit?.do === "pick") this.play();
    if (edit?.do === "move") this.announce(this.discs.byId.get(edit.disc)?.words);
    else if (edit?.do === "remove") this.announce("Disc removed.");
    else if (isNewShot) this.announce(`${view.shot.title}. ${view.shot.rate} ${view.shot.measure}. ${view.shot.words ?? ""}`);
  }

  announce(words = "") {
    this.voice.textContent = words;
  }

  // While a disc is carried or an edit is unanswered, the view is of another position, so its answer is not shown.
  redraw() {
    const { view, discs, panel } = this;
    const isCurrent = !this.hasChanged && !discs.isCarrying;
    const { arc = null, shot = null, message = "" } = isCurrent ? view : {};
    const isImpossible = isCurrent && !view.is_possible;
    if (isCurrent) {
      discs.show(view.discs);
      panel.showQuestion(view);
    }
    this.arc.show(arc, shot?.place ?? null);
    this.shot.show(shot, view.discs);
    panel.scale.show(arc);
    const waiting = isImpossible || this.isLate ? "" : discs.isCarrying ? "Drop the disc to see the best shot" : "Searching…";
    const late = "Python has not answered. If no other cell is running, choose Run, then Run All Cells.";
    panel.showAnswer(shot, waiting, this.isLate ? late : message);
    set(panel.remove, { "aria-disabled": !discs.chosen });
    this.root.dataset.stage = isImpossible ? "impossible" : (arc?.stage ?? "waiting");
  }
}

function render({ model, el }) {
  const page = new Page(model);
  const receive = () => page.receive();
  const polling = setInterval(() => page.poll(), POLL);
  model.on("change:_view", receive);
  el.append(page.root);
  return () => {
    model.off("change:_view", receive);
    clearTimeout(page.timer);
    clearInterval(polling);
    page.shot.stop();
  };
}

export default { render };
