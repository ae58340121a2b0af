// Making elements, and the board itself. These scripts are joined into one module: see scripts.py.
// Points are in mm as in Python, with y away from the shooter; on the screen y runs down.

const SVG = "http://www.w3.org/2000/svg";

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  return element;
}

function filled(element, attributes, children) {
  set(element, attributes).append(...children);
  return element;
}

const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) => filled(document.createElementNS(SVG, tag), attributes, children);
const button = (label, click, attributes = {}) => html("button", { type: "button", click, ...attributes }, ...[label].flat());
const swatch = (kind) => html("span", { class: `ck-swatch ${kind}`, "aria-hidden": true });
const circle = (name, r, { x = 0, y = 0 } = {}) => svg("circle", { class: name, r, cx: x, cy: -y });
const coordinates = ({ x, y }) => `${x},${-y}`;
const radians = (degrees) => (degrees * Math.PI) / 180;
const ownerClass = (mine) => (mine ? "ck-mine" : "ck-theirs");

// The point at a place, this far from the hole.
const outwards = (place, radius) => ({ x: radius * Math.sin(radians(place)), y: -radius * Math.cos(radians(place)) });

// The notebook keeps its own shortcuts, such as Ctrl+S and Shift+Enter.
const isShortcut = (event) => event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter");

function drawBoard(board) {
  const rim = board.rim_radius;
  const lines = [board.fifteen_radius, board.ten_radius, board.shooting_radius];
  const quadrantLine = (place) =>
    svg("polyline", { class: "ck-line", points: lines.slice(1).map((r) => coordinates(outwards(place, r))).join(" ") });
  const ringNumber = (points, ring) =>
    svg("text", { class: "ck-ring", y: rim * 0.07 - lines[ring], "font-size": rim * 0.05 }, points);
  const surface = svg(
    "g",
    { "aria-hidden": true },
    circle("ck-rim", rim * 1.02),
    circle("ck-ditch", rim),
    circle("ck-surface", board.surface_radius),
    ...lines.map((radius) => circle("ck-line", radius)),
    ...[45, 135, 225, 315].map(quadrantLine),
    ...[15, 10, 5].map(ringNumber),
    circle("ck-hole", board.hole_radius),
    ...board.pegs.map(([x, y]) => circle("ck-peg", board.peg_radius, { x, y })),
  );
  // Rates are printed outside the rim, so a line that reaches far round needs room at the sides too.
  const side = rim * Math.max(1.03, 1.2 * Math.sin(radians(board.cells.at(-1).place)));
  const viewBox = [-side, -rim * 1.03, 2 * side, rim * 2.19].join(" ");
  return svg("svg", { class: "ck-board", viewBox, role: "group", "aria-label": "The board, from your seat" }, surface);
}

// The key to a shot's cloud of tries, as nodes.
function cloudKey({ works, fails, struck }) {
  const entry = (kind, label) => html("span", {}, swatch(`ck-${kind}`), label);
  return [
    html("div", {}, `Where your disc ends in ${works.length + fails.length} tries:`),
    entry("works", "shot comes off"),
    entry("fails", "shot fails"),
    struck.length ? entry("struck", "their disc") : "",
  ];
}

// The colours of the shooting line, and what they mean.
class ColourScale {
  parts = Object.fromEntries(["caption", "low", "high", "precision"].map((name) => [name, html("p", { class: `ck-${name}` })]));
  bar = html("div", { class: "ck-bar" });

  constructor() {
    const { caption, low, high, precision } = this.parts;
    this.root = html("div", { class: "ck-key" }, caption, html("div", { class: "ck-scale" }, low, this.bar, high), precision);
  }

  show(arc) {
    this.root.style.visibility = arc ? "" : "hidden";
    if (!arc) return;
    this.bar.style.background = `linear-gradient(to right, ${arc.scale})`;
    const precision = `${arc.stage === "rough" ? "A rough first look: " : ""}${arc.doubt}`;
    const words = { caption: arc.caption, low: arc.ends[0], high: arc.ends[1], precision };
    for (const [name, said] of Object.entries(words)) this.parts[name].textContent = said;
  }
}

// Where a pointer is on the board, and how many mm make one pixel.
function pointed(picture, event) {
  const toBoard = picture.getScreenCTM().inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
  return { x, y: -y, pixel: toBoard.a };
}
