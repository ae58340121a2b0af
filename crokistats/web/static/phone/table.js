// The board on a screen, with its discs, its shooting line and a shot.

// The discs after an edit that `Discs` reports.
function edited(discs, { do: verb, disc: id, x, y }) {
  return verb === "remove" ? discs.filter((disc) => disc.id !== id) : discs.map((disc) => (disc.id === id ? { ...disc, x, y } : disc));
}

const nextId = (discs) => Math.max(-1, ...discs.map((disc) => disc.id)) + 1;
const newDisc = (id, mine, { x, y }) => ({ id, mine, x, y, words: mine ? "Your disc" : "Their disc" });

class Table {
  // A phone has no keys, so this button is seen only when they reach it.
  adder = button("Add a disc, then move it with the arrow keys", () => this.addByKeys(), { class: "for-keys" });
  root = html("div", { class: "table" }, this.adder);

  // A `screen` whose discs can be changed has `edit`, `tapBoard` and `redraw`. One with a shooting line has `pick`.
  constructor(screen) {
    this.screen = screen;
  }

  build(board) {
    const { screen } = this;
    const picture = drawBoard(board);
    const page = {
      edit: (edit) => screen.edit(edit),
      tapDisc: (disc) => screen.edit({ do: "remove", disc: disc.id }),
      redraw: () => screen.redraw(),
      pick: (place) => screen.pick(place),
      restingFocus: this.adder,
    };
    this.picture?.remove();
    Object.assign(this, { board, picture, discs: new Discs(picture, board, page), arc: screen.pick && new Arc(board, page) });
    this.shot = new ShotPicture(board, this.discs);
    set(picture, { pointerdown: (event) => this.press(event), click: () => this.tap() });
    picture.append(this.arc?.layer ?? "", this.shot.layer, this.discs.layer);
    this.root.append(picture);
  }

  show(board, { discs, arc = null, shot = null, place = null, isLocked = false }) {
    if (!isSame(board, this.board)) this.build(board);
    this.discs.isLocked = this.adder.hidden = isLocked;
    const isCarrying = this.discs.isCarrying;
    if (!isCarrying) this.discs.show(discs);
    this.arc?.show(isCarrying ? null : arc, isCarrying ? null : place);
    this.shot.show(isCarrying ? null : shot, discs);
  }

  press(event) {
    const at = pointed(this.picture, event);
    const isOnSurface = Math.hypot(at.x, at.y) < this.board.surface_radius && !event.target.closest(".ck-place");
    this.pressed = isOnSurface && !this.discs.drag && !this.discs.isLocked ? { x: at.x, y: at.y } : null;
  }

  tap() {
    if (this.pressed) this.screen.tapBoard(this.pressed);
    this.pressed = null;
  }

  addByKeys() {
    const known = new Set(this.discs.byId.keys());
    this.screen.tapBoard(outwards(120 + 50 * known.size, (this.board.fifteen_radius + this.board.ten_radius) / 2));
    [...this.discs.byId.values()].find((disc) => !known.has(disc.id))?.element.focus();
  }
}
