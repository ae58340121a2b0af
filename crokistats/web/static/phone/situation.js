// What a question says besides the discs: the 20s, the discs left, the game, the opponent and the rules. And its link.

const OPENING = { twenties: [0, 0], discs_left: null, game: null, opponent: TYPICAL, rules: "tournament", doubles: false };
const PAIRS = ["twenties", "discs_left", "game"];

// The part of an address after the #, for a position in this situation.
function linkTo(position, situation) {
  const changed = Object.keys(OPENING).filter((name) => !isSame(situation[name], OPENING[name]));
  const parts = changed.map((name) => [name, PAIRS.includes(name) ? situation[name].join("-") : situation[name]]);
  return `#${new URLSearchParams([["position", position], ...parts])}`;
}

// The `position` and the `situation` of a link, or null if it has none. `faults` names any part that was not understood.
function fromLink(hash, club) {
  const parts = new URLSearchParams(hash.slice(1));
  if (!parts.has("position")) return null;
  const pair = (text) => text.match(/^(\d{1,3})-(\d{1,3})$/)?.slice(1).map(Number);
  const oneOf = (options) => (text) => options.find(([value]) => value === text)?.[0];
  const readers = {
    ...Object.fromEntries(PAIRS.map((name) => [name, pair])),
    opponent: oneOf(playerOptions(club)),
    rules: oneOf(rulesOptions(club)),
    doubles: (text) => ({ true: true, false: false })[text],
  };
  const [situation, faults] = [{ ...OPENING }, []];
  for (const [name, read] of Object.entries(readers).filter(([each]) => parts.has(each))) {
    const value = read(parts.get(name));
    if (value === undefined) faults.push(name);
    else situation[name] = value;
  }
  return { position: parts.get("position"), situation, faults };
}

function openLink() {
  const address = html("input", { type: "text", readonly: "", value: location.href });
  const copy = button("Copy", () => {
    address.select();
    say(copy, document.execCommand("copy") ? "Copied" : "Select it, and copy it"); // the newer way needs HTTPS
  });
  const warning = "It opens on any phone that can reach the laptop. It holds the club's key, so share it only in the club.";
  openDialog("A link to this position", field("The link", address), row(set(copy, { class: "main" })), paragraph("faint", warning));
}

const sideDiscs = (club, { rules, doubles }) => club.rules[rules].side_discs[Number(doubles)];

class SituationForm {
  standing = paragraph("faint two-lines");

  // `change` is given the fields that the player has changed.
  constructor(change) {
    const withSide = (pair, side, count) => pair.map((each, index) => (index === side ? count : each));
    this.twenties = ["Your 20s", "Their 20s"].map(
      (label, side) => new Stepper(label, (count) => change({ twenties: withSide(this.situation.twenties, side, count) })),
    );
    this.left = menu((value) => change({ discs_left: value ? value.split("-").map(Number) : null }));
    const changeGame = () => {
      const points = this.game.map((input) => input.value);
      change({ game: points.some(Boolean) ? points.map(Number) : null });
    };
    this.game = [0, 1].map(() => html("input", { type: "number", min: 0, inputmode: "numeric", placeholder: "Optional", change: changeGame }));
    this.opponent = menu((opponent) => change({ opponent }));
    this.rules = menu((rules) => change({ rules, discs_left: null, game: null }));
    this.format = menu((format) => change({ doubles: format === "doubles", discs_left: null }));
    this.nodes = [
      this.standing,
      ...this.twenties.map((stepper) => stepper.root),
      field("Discs left, with the one in your hand", this.left),
      row(field("Your game points", this.game[0]), field("Their game points", this.game[1])),
      field("Opponent", this.opponent),
      field("Rules", this.rules),
      field("Singles or doubles", this.format),
    ];
  }

  show(club, situation, standing) {
    const most = sideDiscs(club, situation);
    const pairs = Array.from({ length: most }, (_, shot) => most - shot).flatMap((mine) => [[mine, mine], [mine, mine - 1]]);
    const left = pairs.map(([mine, theirs]) => [`${mine}-${theirs}`, `You ${mine}, they ${theirs}${mine > theirs ? " (your hammer)" : ""}`]);
    this.situation = situation;
    say(this.standing, standing);
    this.twenties.forEach((stepper, side) => stepper.show(situation.twenties[side], most));
    setOptions(this.left, [["", "As many as there can be"], ...left], situation.discs_left?.join("-") ?? "");
    this.game.forEach((input, side) => input !== document.activeElement && (input.value = situation.game?.[side] ?? ""));
    setOptions(this.opponent, playerOptions(club), situation.opponent);
    setOptions(this.rules, rulesOptions(club), situation.rules);
    setOptions(this.format, FORMATS, situation.doubles ? "doubles" : "singles");
  }
}
