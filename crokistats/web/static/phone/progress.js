// A player's progress: the trend of their open 20s, and their report.

const CHART = { width: 320, height: 150, left: 38, right: 26, top: 10, bottom: 24 }; // pixels

// Each day's open-20 rate, with a bar for its 95% interval.
function trendChart(days) {
  const { width, height, left, right, top, bottom } = CHART;
  const times = days.map((day) => Date.parse(day.date));
  const [first, last] = [times[0], times.at(-1)];
  const x = (time) => left + 14 + (width - left - right - 14) * (last > first ? (time - first) / (last - first) : 0.5);
  const y = (rate) => top + (height - top - bottom) * (1 - rate);
  const dateOf = (time) => new Date(time + (time % 864e5 ? 432e5 : 0)).toLocaleDateString(undefined, { day: "numeric", month: "short", timeZone: "UTC" });
  const level = (rate) => [
    svg("line", { class: "grid", x1: left, x2: width, y1: y(rate), y2: y(rate) }),
    svg("text", { x: left - 4, y: y(rate) + 4, "text-anchor": "end" }, `${100 * rate}%`),
  ];
  const mark = ({ rate, low, high, made, n }, index) => [
    svg("line", { class: "interval", x1: x(times[index]), x2: x(times[index]), y1: y(low), y2: y(high) }),
    svg("circle", { cx: x(times[index]), cy: y(rate), r: 4 }, svg("title", {}, `${dateOf(times[index])}: ${made} of ${n}`)),
  ];
  const dates = [...new Set([first, last])].map((time) => svg("text", { x: x(time), y: height - 6, "text-anchor": "middle" }, dateOf(time)));
  const label = `Open 20s made: ${days.map((day, index) => `${day.made} of ${day.n} on ${dateOf(times[index])}`).join(", ")}`;
  const attributes = { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label };
  return svg("svg", attributes, ...[0, 0.25, 0.5, 0.75, 1].flatMap(level), ...days.flatMap(mark), ...dates);
}

class Progress {
  root = html("div", { "aria-live": "polite" });
  job = new Latest(() => this.job.error && this.root.replaceChildren(paragraph("error", this.job.error)));

  constructor(app) {
    this.app = app;
  }

  // Asking for the trend also brings the player's profile up to their tallies.
  load(replacesFilm = false) {
    const { app } = this;
    if (!app.member) return this.root.replaceChildren(paragraph("faint", "Say who you are, at the top, to see your trend."));
    this.root.replaceChildren(paragraph("faint", "Reading your tallies…"));
    this.job.start(async (signal) => {
      await app.outbox.emptied();
      const found = await app.laptop.ask("progress", { player: app.member.name, replaces_film: replacesFilm }, signal);
      const chart = found.days.length ? [trendChart(found.days), paragraph("faint", "Open 20s made each day. A bar is the 95% interval.")] : [];
      this.root.replaceChildren(
        ...paragraphs(found.lines),
        ...chart,
        paragraph("faint", `Your advice assumes ${found.member.words}.`),
        found.can_replace_film ? row(button("Use my tallies instead of the film", () => this.load(true))) : "",
        ...found.notes.map((note) => paragraph("error", note)),
      );
      await app.loadClub();
    });
  }
}
