// Making elements, and the board itself. The scripts of this folder are joined into one module: see explorer.py.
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

// Where a pointer is on the board, and how many mm make one pixel.
function pointed(picture, event) {
  const toBoard = picture.getScreenCTM().inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
  return { x, y: -y, pixel: toBoard.a };
}
