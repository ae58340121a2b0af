// One shot on the board: the cloud of the player's tries, and the exact shot as paths and as a film.

const SLOWED = 2; // times

class ShotPicture {
  layer = svg("g", { class: "ck-shot", "aria-hidden": true });
  shot = null;
  movers = [];
  frame = 0;

  constructor(board, discs) {
    Object.assign(this, { board, discs });
  }

  // `discs` is the view's list. Events number them as `Play.rest` does: the shooter, mine, then theirs.
  show(shot, discs) {
    if (JSON.stringify(shot?.events) === JSON.stringify(this.shot?.events)) return;
    this.stop();
    this.shot = shot;
    this.movers = [];
    this.layer.replaceChildren();
    if (!shot?.events) return;
    const radius = this.board.disc_radius;
    const order = [{ mine: true }, ...discs.filter((disc) => disc.mine), ...discs.filter((disc) => !disc.mine)];
    this.movers = order
      .map(({ id, mine }, index) => ({
        id,
        story: shot.events.filter((event) => event.disc === index),
        track: shot.tracks[index],
        trail: svg("polyline", { class: index ? "ck-trail ck-struck-trail" : "ck-trail" }),
        ghost: circle(`ck-ghost ${ownerClass(mine)}`, radius),
      }))
      .filter((mover) => mover.story.length);
    const dots = (kind) => shot.cloud[kind].map(([x, y]) => circle(`ck-dot ck-${kind}`, radius * 0.2, { x, y }));
    this.layer.append(
      svg("g", { class: "ck-cloud" }, ...["struck", "fails", "works"].flatMap(dots)),
      ...this.movers.map((mover) => mover.trail),
      circle("ck-shooter ck-mine", radius, shot.events[0]),
      ...this.movers.map((mover) => mover.ghost),
    );
    this.stop();
  }

  play() {
    if (!this.movers.length || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    cancelAnimationFrame(this.frame);
    const [start, end] = [performance.now(), this.shot.events.at(-1).time];
    const step = () => {
      const time = (performance.now() - start) / 1000 / SLOWED;
      if (time > end + 0.2) return this.stop();
      this.drawAt(time);
      this.frame = requestAnimationFrame(step);
    };
    step();
  }

  stop() {
    cancelAnimationFrame(this.frame);
    this.drawAt(Infinity);
  }

  drawAt(time) {
    const isPlaying = time < Infinity;
    this.layer.classList.toggle("ck-playing", isPlaying);
    for (const { id, story, track, trail, ghost } of this.movers) {
      const past = story.filter((event) => event.time <= time);
      const at = past.length ? this.centre(past.at(-1), track, time) : story[0];
      set(trail, { points: [...past, at].map(coordinates).join(" ") });
      set(ghost, { cx: at.x, cy: -at.y });
      this.discs.byId.get(id)?.element.classList.toggle("ck-away", isPlaying);
    }
  }

  // Where a disc is at a time after its latest event. Its track has rows of time, x and y.
  centre(event, track, time) {
    if (event.kind === "drop") return { x: 0, y: 0 };
    const { surface_radius, rim_radius } = this.board;
    if (event.kind === "ditch") {
      const beyond = (surface_radius + rim_radius) / 2 / Math.hypot(event.x, event.y);
      return { x: event.x * beyond, y: event.y * beyond };
    }
    const next = track.findIndex((row) => row[0] > time);
    if (next < 1) return event;
    const [from, to] = [track[next - 1], track[next]];
    const share = (time - from[0]) / (to[0] - from[0]);
    return { x: from[1] + share * (to[1] - from[1]), y: from[2] + share * (to[2] - from[2]) };
  }
}
