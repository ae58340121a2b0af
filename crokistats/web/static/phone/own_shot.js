// The player's own shot: dragged out on the board or set by sliders, and then set beside the best.

const SETTLE = 250; // ms for which a slider must rest before the laptop is asked
const HARDEST = 8; // times the speed of an open 20
const degrees = (angle) => (angle * 180) / Math.PI;
const clamped = (value, low, high) => Math.min(Math.max(value, low), high);

// A drag starts at the shooter's place and points along the shot. One as long as the way to the hole is a 20's weight.
function draggedShot(board, from, to) {
  const farthest = board.cells.at(-1).place;
  const place = Math.round(clamped(degrees(Math.atan2(from.x, -from.y)), -farthest, farthest));
  const start = outwards(place, board.shooting_radius);
  const [right, ahead] = [to.x - start.x, to.y - start.y];
  const share = Math.hypot(right, ahead) / board.shooting_radius;
  const weight = clamped(share < 1 ? Math.sqrt(share) : share ** 2, 0.2, HARDEST);
  return { place, aim: clamped(degrees(Math.atan2(right, ahead)) + place, -90, 90), speed: weight * board.open_twenty_speed };
}

class OwnShot {
  arrow = svg("polyline", { class: "arrow" });
  shot = null; // as the player has set it
  view = null; // as the laptop has played it
  drag = null;

  constructor(screen) {
    this.screen = screen;
    this.job = new Latest(() => screen.redraw());
    const slider = (limits) => html("input", { type: "range", input: () => this.slide(), ...limits });
    this.sliders = {
      place: slider({ step: 1 }),
      aim: slider({ min: -90, max: 90, step: 0.25 }),
      weight: slider({ min: 0.2, max: HARDEST, step: 0.02 }),
    };
    this.labels = Object.entries(this.sliders).map(([name, input]) => field(`The ${name} of my shot`, input));
    this.card = new ShotCard(...this.labels);
    set(screen.table.root, {
      pointerdown: (event) => this.begin(event),
      pointermove: (event) => this.stretch(event),
      pointerup: (event) => this.release(event),
      pointercancel: () => this.endDrag(),
    });
  }

  get board() {
    return this.screen.table.board;
  }

  clear() {
    this.job.stop();
    this.shot = this.view = null;
  }

  begin(event) {
    if (this.screen.tabs.chosen !== "My shot" || event.button !== 0) return;
    this.drag = { pointer: event.pointerId, from: pointed(this.screen.table.picture, event), shot: null };
    event.currentTarget.setPointerCapture(event.pointerId);
  }

  stretch(event) {
    if (event.pointerId !== this.drag?.pointer) return;
    const { picture } = this.screen.table;
    const [from, to] = [this.drag.from, pointed(picture, event)];
    if (Math.hypot(to.x - from.x, to.y - from.y) < LEAST_DRAG.touch * to.pixel) return;
    this.drag.shot = draggedShot(this.board, from, to);
    const start = outwards(this.drag.shot.place, this.board.shooting_radius);
    picture.append(set(this.arrow, { points: [start, to].map(coordinates).join(" ") }));
  }

  release(event) {
    if (event.pointerId !== this.drag?.pointer) return;
    this.stretch(event);
    if (this.drag.shot) this.try(this.drag.shot, 0);
    this.endDrag();
  }

  endDrag() {
    this.drag = null;
    this.arrow.remove();
  }

  slide() {
    const [place, aim, weight] = Object.values(this.sliders).map((input) => input.valueAsNumber);
    this.try({ place, aim, speed: weight * this.board.open_twenty_speed }, SETTLE);
  }

  try(shot, delay) {
    const { screen } = this;
    Object.assign(this, { shot, view: null });
    this.job.start(async (signal) => {
      await pause(delay);
      const question = { ...screen.question, shot };
      this.view = await screen.app.laptop.ask("shot", question, signal);
      screen.redraw();
      screen.table.shot.play();
      this.view = (await screen.app.laptop.ask("advice", question, signal)).plans.find((plan) => plan.yours);
    });
    screen.redraw();
  }

  // Returns the shot to show on the board.
  show(board) {
    const { view, job } = this;
    const help = "Start on the line, and pull the way it goes. The longer the drag, the harder the shot.";
    if (job.error) this.card.show({ error: job.error });
    else if (!this.shot) this.card.show({ headline: "Drag out your own shot", sentence: help });
    else if (!view?.cost) this.card.show({ headline: "Comparing it with the best…", sentence: view?.how });
    else this.card.show({ headline: view.cost, sentence: `${chanceOf(view)}. ${view.how}` }, view);
    this.showSliders(board, this.shot ?? { place: 0, aim: 0, speed: board.open_twenty_speed });
    return view;
  }

  showSliders(board, { place, aim, speed }) {
    const side = (angle, middle) => (Math.abs(angle) < 0.05 ? middle : `${Math.abs(angle).toFixed(1)}° ${angle < 0 ? "left" : "right"} of ${middle}`);
    const weight = speed / board.open_twenty_speed;
    const words = [`From ${side(place, "the middle")}`, `Aimed at ${side(aim, "the hole")}`, `Speed: ${weight.toFixed(2)} times an open 20's`];
    set(this.sliders.place, { min: board.cells[0].place, max: board.cells.at(-1).place });
    Object.values(this.sliders).forEach((input, index) => {
      input.value = [place, aim, weight][index];
      set(input, { "aria-valuetext": words[index] });
      say(this.labels[index].firstChild, words[index]);
    });
  }
}
