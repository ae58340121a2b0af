// All that is beside the board: the buttons, the menus, the colour scale, and the shot in words.

const text = (name) => html("p", { class: name });

class Panel {
  menus = {};
  parts = Object.fromEntries(
    "title figure measure doubt plan words story standing"
      .split(" ")
      .map((name) => [name, text(`ck-${name}`)]),
  );
  message = html("p", { class: "ck-message", role: "alert" });
  scale = new ColourScale();

  constructor(board, page) {
    this.page = page;
    const { title, figure, measure, doubt, plan, words, story, standing } = this.parts;
    const add = (mine, label) => button([swatch(ownerClass(mine)), label], () => page.add(mine));
    this.addMine = add(true, "Add yours");
    this.remove = button(["Remove"], () => page.removeChosen(), { title: "Remove the marked disc" });
    this.undo = button("Undo", () => page.edit({ do: "undo" }));
    this.tools = html(
      "div",
      { class: "ck-tools" },
      this.addMine,
      add(false, "Add theirs"),
      set(this.select("position"), { "aria-label": "Set up a named position" }),
      button("Clear", () => page.edit({ do: "clear" })),
      this.undo,
      this.remove,
    );

    this.situation = html(
      "div",
      { class: "ck-fields" },
      this.field("my_twenties", "Your 20s this round"),
      this.field("their_twenties", "Their 20s this round"),
      this.field("discs_left", "Discs left, yours–theirs"),
      this.field("opponent", "Their open-20 rate"),
    );
    const asked = html("div", { class: "ck-fields" }, this.field("goal", "Goal"), this.field("player", "Your open-20 rate"));
    this.question = html("div", { class: "ck-question" }, asked, this.situation, standing);

    this.play = button(["▶\uFE0E Play"], () => page.play(), { "aria-label": "Play the shot" });
    this.best = button(["★ Best"], () => page.pick(null), { "aria-label": "Show the best place" });
    this.moves = html(
      "div",
      { class: "ck-tools" },
      this.play,
      button(["←"], () => page.step(-1), { "aria-label": "Next place to the left" }),
      button(["→"], () => page.step(1), { "aria-label": "Next place to the right" }),
      this.best,
    );
    this.cloudKey = text("ck-cloud-key");
    const headline = html("div", { class: "ck-headline" }, figure, html("div", {}, measure, doubt));
    this.card = html("div", { class: "ck-card" }, title, headline, plan, words, story, this.cloudKey, this.moves);
    this.answer = html("div", { class: "ck-answer" }, this.message, this.card);
    this.footnote = html(
      "p",
      { class: "ck-footnote" },
      "Drag a disc, or mark it and use the arrow keys; drag it into the ditch to remove it. ",
      `Click the coloured line to see the shot from there. ${board.assumed}`,
    );
  }

  select(name) {
    const change = (event) => this.page.edit({ do: "choose", menu: name, index: event.target.selectedIndex });
    return (this.menus[name] = html("select", { change }));
  }

  field(name, label) {
    return html("label", {}, html("span", {}, label), set(this.select(name), { "aria-label": label }));
  }

  say(words) {
    for (const [name, said] of Object.entries(words)) this.parts[name].textContent = said ?? "";
  }

  showQuestion({ menus, is_round, standing, can_undo }) {
    set(this.undo, { "aria-disabled": !can_undo });
    for (const [name, { labels, chosen }] of Object.entries(menus)) {
      const select = this.menus[name];
      if (!select.length) select.append(...labels.map((label) => html("option", {}, label)));
      if (select.selectedIndex !== chosen) select.selectedIndex = chosen;
    }
    this.situation.hidden = this.parts.standing.hidden = !is_round;
    this.say({ standing });
  }

  // Without a `shot`, the card says `waiting` instead, and without that it is not shown.
  showAnswer(shot, waiting, message) {
    if (this.message.textContent !== message) this.message.textContent = message;
    // While it waits the card keeps its height, so that the notebook does not move.
    this.card.style.minHeight = shot ? "" : this.card.style.minHeight || `${Math.max(this.card.offsetHeight, 240)}px`;
    this.card.hidden = !shot && !waiting;
    this.card.classList.toggle("ck-waiting", !shot);
    const { title = waiting, rate, measure, doubt, plan, words, story, cloud } = shot ?? {};
    this.say({ title, figure: rate, measure, doubt, plan, words, story });
    set(this.play, { "aria-disabled": !cloud });
    this.cloudKey.replaceChildren(...(cloud ? cloudKey(cloud) : []));
  }
}
