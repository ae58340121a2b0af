// The page: three screens under one bar, and a line that says how things stand with the laptop.

const STAGES = {
  starting: "The laptop is starting up…",
  compiling: "Compiling the simulator: about a minute, once…",
};

class App {
  name = new Kept("player", "");
  lastScreen = new Kept("screen", "Ask");
  status = html("p", { class: "status", role: "status" });
  laptop = new Laptop(() => this.redraw());
  outbox = new Outbox(this.laptop, (path, sheet, reply) => {
    if (reply && path === "game") this.screens.Play.takeScore(sheet, reply);
    this.redraw();
  });

  async start() {
    document.body.append(this.status);
    await this.loadClub();
    this.screens = { Ask: new AskScreen(this), Play: new PlayScreen(this), Practise: new PractiseScreen(this) };
    this.buttons = Object.keys(this.screens).map((label) => button(label, () => this.show(label)));
    this.who = button("", () => openPlayers(this), { class: "who" });
    document.body.prepend(html("nav", { class: "tabs" }, ...this.buttons, this.who));
    if (!this.followLink()) this.show(this.lastScreen.value);
    addEventListener("hashchange", () => this.followLink());
    addEventListener("storage", () => this.redraw());
    this.outbox.flush();
    this.laptop.keepInTouch();
  }

  async loadClub() {
    this.club = await this.laptop.ask("club");
    this.redraw();
  }

  get member() {
    return this.club.members.find(({ name }) => name === this.name.value);
  }

  // Whom advice is for, as the laptop takes it.
  get player() {
    return this.member?.name ?? TYPICAL;
  }

  get waitingWords() {
    return this.laptop.isInTouch ? (STAGES[this.laptop.stage] ?? "Thinking…") : "Waiting for the laptop…";
  }

  become(name) {
    this.name.value = name;
    this.screen.enter();
    this.redraw();
  }

  // Returns whether the address has a position.
  followLink() {
    const linked = fromLink(location.hash, this.club);
    if (linked) this.advise(linked);
    return Boolean(linked);
  }

  advise(question) {
    this.show("Ask");
    this.screen.open(question);
  }

  show(label) {
    this.screen?.leave();
    this.screen?.root.remove();
    this.lastScreen.value = label;
    this.screen = this.screens[label];
    history.replaceState(null, "", "#");
    for (const each of this.buttons) set(each, { "aria-pressed": each.textContent === label });
    document.body.append(this.screen.root);
    this.screen.enter();
    this.redraw();
  }

  redraw() {
    const [words, isTrouble] = this.statusWords();
    say(this.status, words);
    this.status.classList.toggle("trouble", isTrouble);
    if (!this.screen) return;
    say(this.who, this.member?.name ?? "Who?");
    set(this.who, { "aria-label": this.member ? `${this.member.name}: change player` : "Who are you?" });
    this.screen.redraw();
  }

  statusWords() {
    const [{ isInTouch, stage }, { taps, refusal, hasSaved }] = [this.laptop, this.outbox];
    if (!isInTouch) return [taps ? `Out of touch: ${counted(taps, "tap")} kept on this phone` : "Out of touch with the laptop. Trying again…", true];
    if (refusal) return [`Not saved. ${refusal}`, true];
    return [taps ? "Saving…" : (STAGES[stage] ?? (hasSaved ? "Saved on the laptop" : "")), false];
  }
}

const app = new App();
app.start().catch((error) => say(app.status, error.message));
