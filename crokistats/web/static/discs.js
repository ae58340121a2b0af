// The discs: dragged by mouse or finger, or moved by the keys. Python says where each may lie.

const REACH = { mouse: 8, pen: 12, touch: 24 }; // pixels from its centre within which even a tiny disc is picked up
const LEAST_DRAG = { mouse: 3, pen: 5, touch: 7 }; // pixels; anything less is a tap
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

class Discs {
  layer = svg("g", { role: "group", "aria-label": "Discs" });
  byId = new Map();
  chosen = null;
  drag = null;
  isLocked = false; // whether they are only to be looked at

  // `page.edit` takes a change; `page.redraw` shows one that is only here. A page may also have `tapDisc`.
  constructor(picture, board, page) {
    Object.assign(this, { picture, board, page });
    set(picture, {
      pointerdown: (event) => this.pickUp(event),
      pointermove: (event) => this.carry(event),
      pointerup: (event) => this.drop(event),
      pointercancel: () => this.letGo(),
    });
    // A finger on a disc drags it; anywhere else it scrolls the page.
    picture.addEventListener("touchstart", (event) => this.drag && event.preventDefault(), { passive: false });
  }

  get isCarrying() {
    return Boolean(this.drag?.moved);
  }

  show(discs) {
    for (const [id, disc] of this.byId) if (!discs.some((other) => other.id === id)) this.forget(disc);
    for (const given of discs) {
      const disc = this.byId.get(given.id) ?? this.make(given);
      set(disc.element, { "aria-label": given.words });
      disc.words = given.words;
      this.slide(disc, given);
    }
    this.setTabStop();
  }

  // The discs are one stop for Tab, so that passing over them on the way to a button never marks another.
  setTabStop() {
    const stop = this.chosen ?? this.byId.values().next().value;
    for (const disc of this.byId.values()) set(disc.element, { tabindex: disc === stop ? 0 : -1 });
  }

  make({ id, mine }) {
    const radius = this.board.disc_radius;
    const disc = { id, mine };
    disc.element = svg(
      "g",
      {
        class: `ck-disc ${ownerClass(mine)}`,
        role: "application", // so that a screen reader passes the arrow keys on
        "aria-roledescription": "disc",
        "aria-description": "Arrow keys move it, farther with Shift and finely with Alt. Delete removes it. Space goes to the next.",
        focus: () => this.choose(disc),
        keydown: (event) => this.press(disc, event),
      },
      circle("ck-halo", radius * 1.45),
      circle("ck-body", radius),
      circle("ck-dimple", radius * 0.55),
    );
    this.byId.set(id, disc);
    this.layer.append(disc.element);
    return disc;
  }

  forget(disc) {
    this.byId.delete(disc.id);
    if (this.chosen === disc) this.chosen = null;
    if (this.drag?.disc === disc) this.drag = null;
    disc.element.remove();
  }

  slide(disc, { x, y }) {
    Object.assign(disc, { x, y });
    set(disc.element, { transform: `translate(${coordinates(disc)})` });
  }

  choose(disc) {
    this.chosen?.element.classList.remove("ck-chosen");
    this.chosen = disc;
    disc.element.classList.add("ck-chosen");
    this.setTabStop();
    this.page.redraw();
  }

  move(disc, { x, y }) {
    this.slide(disc, { x, y });
    this.page.edit({ do: "move", disc: disc.id, x, y });
  }

  remove(disc) {
    this.forget(disc);
    this.page.edit({ do: "remove", disc: disc.id });
  }

  pickUp(event) {
    if (event.button !== 0 || this.drag || this.isLocked) return;
    const at = pointed(this.picture, event);
    const gap = (disc) => Math.hypot(disc.x - at.x, disc.y - at.y);
    const [disc] = [...this.byId.values()].sort((one, other) => gap(one) - gap(other));
    const reach = event.target.closest(".ck-place") ? 0 : (REACH[event.pointerType] ?? 0) * at.pixel;
    if (!disc || gap(disc) > Math.max(this.board.disc_radius, reach)) return;
    event.preventDefault();
    this.drag = { disc, pointer: event.pointerId, from: at, home: { x: disc.x, y: disc.y }, moved: false };
    this.picture.setPointerCapture(event.pointerId);
    disc.element.focus({ preventScroll: true });
  }

  carry(event) {
    if (event.pointerId !== this.drag?.pointer) return;
    const { disc, from, home, moved } = this.drag;
    const at = pointed(this.picture, event);
    if (!moved && Math.hypot(at.x - from.x, at.y - from.y) < (LEAST_DRAG[event.pointerType] ?? 3) * at.pixel) return;
    this.drag.moved = true;
    this.slide(disc, { x: home.x + at.x - from.x, y: home.y + at.y - from.y });
    disc.element.classList.toggle("ck-ditched", this.isDitched(disc));
    if (!moved) this.page.redraw();
  }

  drop(event) {
    if (event.pointerId !== this.drag?.pointer) return;
    this.carry(event);
    const { disc, moved } = this.drag;
    this.drag = null;
    if (moved && this.isDitched(disc)) this.remove(disc);
    else if (moved) this.move(disc, disc);
    else this.page.tapDisc?.(disc);
  }

  // Back to where it was.
  letGo() {
    this.drag?.disc.element.classList.remove("ck-ditched");
    this.drag = null;
    this.page.redraw();
  }

  isDitched(disc) {
    return Math.hypot(disc.x, disc.y) > this.board.surface_radius;
  }

  press(disc, event) {
    if (isShortcut(event) || this.isLocked) return;
    if (event.key in ARROWS) {
      const [right, up] = ARROWS[event.key];
      const step = event.shiftKey ? 50 : event.altKey ? 1 : 5; // mm; the longest clears a peg or a disc
      this.move(disc, { x: disc.x + right * step, y: disc.y + up * step });
    } else if (event.key === "Delete" || event.key === "Backspace") {
      const next = disc.element.nextElementSibling ?? disc.element.previousElementSibling;
      (next ?? this.page.restingFocus).focus({ preventScroll: true });
      this.remove(disc);
    } else if (event.key === " ") {
      (disc.element.nextElementSibling ?? this.layer.firstElementChild).focus({ preventScroll: true });
    } else if (event.key === "Escape" && this.drag) {
      this.letGo();
    } else {
      return;
    }
    event.preventDefault();
  }
}
