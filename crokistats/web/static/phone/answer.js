// The answer in words: one plan, the list of plans, and one place on the shooting line.

// One shot: its plan and its chance, how to play it, and then the small print.
class ShotCard {
  parts = { headline: paragraph("headline"), sentence: paragraph("sentence"), error: paragraph("error") };
  small = { odds: paragraph("faint"), hands: paragraph("faint"), chance: paragraph("faint"), story: paragraph("faint") };
  key = html("div", { class: "ck-cloud-key" });

  // The `controls` lie between the sentence and the small print.
  constructor(...controls) {
    const voice = html("div", { class: "said", "aria-live": "polite" }, ...Object.values(this.parts));
    this.nodes = [voice, ...controls, ...Object.values(this.small), this.key];
  }

  show({ headline, sentence, error }, shot = null) {
    const chance = shot?.rate && `${shot.rate} ${shot.measure}; ${shot.doubt}.`;
    const words = { headline, sentence, error, odds: shot?.odds, hands: shot?.hands, chance, story: shot?.story };
    for (const [name, element] of Object.entries({ ...this.parts, ...this.small })) say(element, words[name]);
    this.key.replaceChildren(...(shot?.cloud ? cloudKey(shot.cloud) : []));
  }
}

const chanceOf = (shot) => `${shot.rate} (${shot.span}) ${shot.brief}`;
const headlineOf = (shot) => `${shot.plan}: ${chanceOf(shot)}`;

// A button for each plan.
class PlanList {
  root = html("div", { class: "choices" });
  plans = null;

  constructor(choose) {
    this.choose = choose;
  }

  show(plans, chosen) {
    if (plans !== this.plans) {
      const label = (plan) => [html("b", {}, headlineOf(plan)), html("span", { class: "faint" }, plan.cost)];
      this.root.replaceChildren(...(plans ?? []).map((plan, index) => button(label(plan), () => this.choose(index))));
    }
    this.plans = plans;
    [...this.root.children].forEach((each, index) => set(each, { "aria-pressed": index === chosen }));
  }
}

// The shot from one place on the line, which is drawn when the place is picked.
class LineView {
  scale = new ColourScale();
  words = html("p", { class: "between", "aria-live": "polite" });
  how = paragraph("sentence");
  picked = null;
  shot = null;

  constructor(screen) {
    this.screen = screen;
    this.drawing = new Latest(() => screen.redraw());
    const step = (label, by, name) =>
      button(label, () => screen.table.arc.seek(screen.table.arc.current + by, by), { "aria-label": name, class: "square" });
    const steps = row(step("←", -1, "Next place to the left"), this.words, step("→", 1, "Next place to the right"));
    this.nodes = [steps, this.scale.root, this.how];
  }

  clear() {
    this.drawing.stop();
    this.picked = this.shot = null;
  }

  pick(place, { places, plans }) {
    const { app, question } = this.screen;
    this.clear();
    this.picked = [plans[0], ...places].find((each) => each.place === place) ?? null;
    if (!this.picked) return;
    const { aim, speed } = this.picked;
    this.drawing.start(async (signal) => (this.shot = await app.laptop.ask("shot", { ...question, shot: { place, aim, speed } }, signal)));
  }

  // Returns the shot and the place to show on the board. Until one is picked, they are the best.
  show(answer, waiting) {
    const best = answer?.places ? answer.plans[0] : null;
    const [chance, shot] = this.picked ? [this.picked, this.shot] : [best, best];
    this.scale.show(answer?.arc);
    say(this.words, chance ? `${chanceOf(chance)} from here` : waiting);
    say(this.how, this.drawing.error || (shot ? `${shot.plan}. ${shot.how} (${chance.doubt})` : ""));
    return { shot, place: chance?.place ?? null };
  }
}
