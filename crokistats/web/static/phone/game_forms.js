// Around a game: the form that starts one, and the list of the club's earlier ones.

// What a seat is called. The laptop names them `me`, `them`, `left`, `partner` and `right`.
function seatName(club, { me, them }, seat) {
  const named = (player, otherwise) => (player in club.levels ? otherwise : player);
  return { me: named(me, "You"), them: named(them, "Opponent"), left: "Left opponent", partner: "Partner", right: "Right opponent" }[seat];
}

const seatOptions = (club, game) => club.seats[Number(game.doubles)].map((seat, index) => [String(index), seatName(club, game, seat)]);

class GameForm {
  kept = new Kept("new-game", { them: TYPICAL, rules: "tournament", doubles: false, starter: 0 });

  constructor(app, start) {
    const choose = (read) => (value) => {
      this.kept.value = { ...this.kept.value, ...read(value) };
      this.show();
    };
    this.app = app;
    this.them = menu(choose((them) => ({ them })));
    this.starter = menu(choose((seat) => ({ starter: Number(seat) })));
    this.rules = menu(choose((rules) => ({ rules })));
    this.format = menu(choose((format) => ({ doubles: format === "doubles", starter: 0 })));
    this.root = html(
      "div",
      {},
      row(button("Start a game", () => start(this.choices), { class: "main" })),
      field("Against", this.them),
      field("First to shoot", this.starter),
      field("Rules", this.rules),
      field("Singles or doubles", this.format),
      paragraph("faint", "Your seat is at the bottom of the picture. Your discs are white in it, whatever their real colour."),
    );
  }

  get choices() {
    return { ...this.kept.value, me: this.app.player };
  }

  show() {
    const [{ club }, { choices }] = [this.app, this];
    setOptions(this.them, playerOptions(club), choices.them);
    setOptions(this.starter, seatOptions(club, choices), String(choices.starter));
    setOptions(this.rules, rulesOptions(club), choices.rules);
    setOptions(this.format, FORMATS, choices.doubles ? "doubles" : "singles");
  }
}

class GameList {
  root = html("div", { class: "choices" });
  job = new Latest(() => this.job.error && this.root.replaceChildren(paragraph("error", this.job.error)));

  constructor(app) {
    this.app = app;
  }

  load() {
    this.job.start(async (signal) => {
      await this.app.outbox.emptied();
      const games = await this.app.laptop.ask("games", null, signal);
      this.root.replaceChildren(...(games.length ? games.map((game) => this.entry(game)) : [paragraph("faint", "No game has been recorded yet.")]));
    });
  }

  entry({ file, date, me, them, shots }) {
    const title = [me, them].map((player) => (player in this.app.club.levels ? "Guest" : player)).join(" v ");
    const open = () => {
      const review = new Writing(this.app, "review");
      set(openDialog(title, review.root), { close: () => review.clear() });
      review.ask({ file });
    };
    return button([html("b", {}, title), html("span", { class: "faint" }, `${date}, ${counted(shots, "shot")}. Tap for the review.`)], open);
  }
}
