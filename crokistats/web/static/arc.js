// The shooting line: one cell for each place, coloured by its best shot.

const LABEL_STEP = 12; // degrees between printed rates
const LABEL_GAP = 11; // and the least that they need

class Arc {
  layer = svg("g", { role: "radiogroup", "aria-label": "Places on the shooting line" });
  labels = svg("g", { "aria-hidden": true });
  arc = null;
  current = 0; // the index of the place that the keys start from

  constructor(board, page) {
    Object.assign(this, { board, page });
    this.cells = board.cells.map((cell, index) =>
      svg(
        "path",
        {
          class: "ck-place",
          d: this.wedge(cell),
          role: "radio",
          "data-place": cell.place,
          click: () => this.pick(index),
          keydown: (event) => this.press(index, event),
        },
        svg("title"),
      ),
    );
    this.outline = svg("path", { class: "ck-outline" });
    this.layer.append(...this.cells, this.labels, this.outline);
    this.current = this.indexOf(0);
  }

  indexOf(place) {
    return this.board.cells.findIndex((cell) => cell.place === place);
  }

  wedge({ from, to }) {
    const [inner, outer] = [this.board.shooting_radius, this.board.rim_radius];
    const at = (place, radius) => coordinates(outwards(place, radius));
    return `M${at(from, inner)}A${inner},${inner} 0 0 0 ${at(to, inner)}
            L${at(to, outer)}A${outer},${outer} 0 0 1 ${at(from, outer)}Z`;
  }

  // Without an `arc`, the cells are blank. `shown` is the place whose shot is on the board.
  show(arc, shown) {
    this.arc = arc;
    const hasFocus = this.layer.contains(document.activeElement);
    if (shown !== null && !hasFocus) this.current = this.indexOf(shown);
    this.cells.forEach((element, index) => {
      const { place, words } = this.board.cells[index];
      const blocked = this.isBlocked(index);
      const rate = blocked ? "a disc blocks the line" : (arc?.cells[index].words ?? "no rate yet");
      element.firstChild.textContent = `From ${words}: ${rate}`;
      element.classList.toggle("ck-blocked", blocked);
      element.style.setProperty("--colour", arc?.cells[index]?.colour ?? "");
      set(element, {
        tabindex: index === this.current ? 0 : -1,
        "aria-label": element.firstChild.textContent,
        "aria-checked": place === shown,
        "aria-disabled": blocked,
      });
    });
    set(this.outline, { d: shown === null ? null : this.wedge(this.board.cells[this.indexOf(shown)]) });
    this.labels.replaceChildren(...(arc?.stage === "fine" ? this.printedRates(arc, shown) : []));
  }

  isBlocked(index) {
    return this.arc?.cells[index] === null;
  }

  // The shown place and the best come first, then even steps wherever they fit.
  printedRates(arc, shown) {
    const steps = this.board.cells.map((cell) => cell.place).filter((place) => place % LABEL_STEP === 0);
    const places = [];
    for (const place of [shown, arc.best, ...steps]) {
      const fits = place !== null && places.every((other) => Math.abs(other - place) >= LABEL_GAP);
      if (fits && !this.isBlocked(this.indexOf(place))) places.push(place);
    }
    const rim = this.board.rim_radius;
    return places.map((place) =>
      svg(
        "text",
        {
          class: place === shown || place === arc.best ? "ck-rate ck-strong" : "ck-rate",
          transform: `rotate(${-place}) translate(0,${rim * 1.085})`,
          "font-size": rim * 0.062,
        },
        `${place === arc.best ? "★" : ""}${arc.cells[this.indexOf(place)].short}`,
      ),
    );
  }

  pick(index) {
    if (this.isBlocked(index)) return;
    this.current = index;
    this.page.pick(this.board.cells[index].place);
  }

  // Picks the first clear place from `index` on, going by `step`.
  seek(index, step) {
    while (this.isBlocked(index)) index += step;
    if (this.cells[index]) this.pick(index);
  }

  press(index, event) {
    const moves = {
      ArrowLeft: [index - 1, -1],
      ArrowUp: [index - 1, -1],
      ArrowRight: [index + 1, 1],
      ArrowDown: [index + 1, 1],
      Home: [0, 1],
      End: [this.cells.length - 1, -1],
      Enter: [index, 1],
      " ": [index, 1],
    };
    if (isShortcut(event) || !(event.key in moves)) return;
    event.preventDefault();
    this.seek(...moves[event.key]);
    this.cells[this.current].focus({ preventScroll: true });
  }
}
