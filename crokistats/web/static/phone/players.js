// Who holds the phone, and the menus of players.

const TYPICAL = "55%"; // of open 20s, for a player who has not been named

// The club's members, and then typical players of each level.
function playerOptions(club) {
  const levels = Object.entries(club.levels).map(([rate, level]) => [rate, `${level[0].toUpperCase()}${level.slice(1)} (${rate} of 20s)`]);
  return [...club.members.map(({ name }) => [name, name]), ...levels];
}

const rulesOptions = (club) => Object.entries(club.rules).map(([name, { label }]) => [name, label]);
const FORMATS = [["singles", "Singles"], ["doubles", "Doubles"]];

async function openPlayers(app) {
  const message = html("p", { class: "error", role: "alert" });
  const name = html("input", { type: "text", maxlength: 40, autocomplete: "off", autocapitalize: "words" });
  const tenths = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((count) => [String(count / 10), `About ${count}`]);
  const rate = setOptions(menu(), tenths, "0.5");
  const choose = (chosen) => {
    app.become(chosen);
    dialog.close();
  };
  const adding = new Latest(() => say(message, adding.error));
  const add = (event) => {
    event.preventDefault();
    say(message, "");
    adding.start(async (signal) => {
      const member = await app.laptop.ask("players", { name: name.value, rate: Number(rate.value) }, signal);
      await app.loadClub();
      choose(member.name);
    });
  };
  const known = menu(choose);
  const showMembers = () => {
    const names = app.club.members.map((member) => [member.name, member.name]);
    setOptions(known, [["", "A guest"], ...names], app.member?.name ?? "");
  };
  const { invitation, notes } = app.club;
  const dialog = openDialog(
    "Who are you?",
    field("I am", known),
    paragraph("faint", app.member ? `Your advice assumes ${app.member.words}.` : `A guest's advice assumes ${TYPICAL} of open 20s.`),
    html(
      "form",
      { submit: add },
      html("h3", {}, "New here?"),
      field("Your name", name),
      field("Of 10 shots at an empty board, how many drop?", rate),
      html("button", { class: "main" }, "Add me"),
      message,
    ),
    ...notes.map((note) => paragraph("error", note)),
    html("h3", {}, "Another phone"),
    invitation
      ? html("img", { class: "code", src: invitation, alt: "A QR code of this page's address" })
      : paragraph("faint", "Only the laptop can open this page. To let phones in, start it with ", html("code", {}, "crokistats serve --lan")),
  );
  showMembers();
  await app.loadClub();
  showMembers();
}
