// A game as it is recorded. It needs no laptop: only the points are worked out there.
// A shot is what it leaves: `discs`, `twenties` and perhaps a `plan`. The `drafts` are the states of the one in hand.

const sideOf = (mine) => (mine ? 0 : 1);
const inPlay = ({ discs, twenties }, side) => discs.filter((disc) => sideOf(disc.mine) === side).length + twenties[side];
const withTwenty = (twenties, side, more) => twenties.map((count, index) => count + (index === side ? more : 0));

class Game {
  // `stored` has the `sheet`, the `drafts` and the laptop's last `score`. Every change is made to it.
  constructor(stored, club) {
    const { sheet } = stored;
    Object.assign(this, { stored, sheet, seats: club.seats[Number(sheet.doubles)], roundShots: 2 * sideDiscs(club, sheet) });
  }

  static start({ starter, ...choices }) {
    return { sheet: { ...newSheet(), ...choices, rounds: [{ starter, shots: [] }] }, drafts: [], score: null };
  }

  get round() {
    return this.sheet.rounds.at(-1);
  }

  get isRoundOver() {
    return this.round.shots.length === this.roundShots;
  }

  get hasShots() {
    return this.sheet.rounds[0].shots.length > 0;
  }

  // The laptop's score, if it is of the latest tap.
  get score() {
    return this.stored.score?.revision === this.sheet.revision ? this.stored.score : null;
  }

  // The index of the shooter's seat. Seats alternate between the sides, and mine is the first.
  get seat() {
    return (this.round.starter + this.round.shots.length) % this.seats.length;
  }

  get side() {
    return this.seat % 2;
  }

  get before() {
    const { discs = [], twenties = [0, 0] } = this.round.shots.at(-1) ?? {};
    return { discs, twenties };
  }

  get draft() {
    return this.stored.drafts.at(-1) ?? this.before;
  }

  get discsLeft() {
    const left = this.roundShots - this.round.shots.length;
    return [Math.ceil(left / 2), Math.floor(left / 2)];
  }

  get isPossible() {
    return [0, 1].every((side) => inPlay(this.draft, side) <= inPlay(this.before, side) + Number(side === this.side));
  }

  redraft(changes) {
    this.stored.drafts.push({ ...this.draft, ...changes });
  }

  // The draft, with the shooter's disc taken back from the board or the hole.
  get withoutShooter() {
    const { discs, twenties, shooter, hasDropped } = this.draft;
    return {
      discs: discs.filter((disc) => disc.id !== shooter),
      twenties: withTwenty(twenties, this.side, hasDropped ? -1 : 0),
      shooter: null,
      hasDropped: false,
    };
  }

  placeShooter(point) {
    const rest = this.withoutShooter;
    const shooter = nextId([...this.before.discs, ...rest.discs]);
    this.redraft({ ...rest, shooter, discs: [...rest.discs, newDisc(shooter, this.side === 0, point)] });
  }

  toggleTwenty() {
    const rest = this.withoutShooter;
    this.redraft(this.draft.hasDropped ? rest : { ...rest, hasDropped: true, twenties: withTwenty(rest.twenties, this.side, 1) });
  }

  sink(id) {
    if (id === this.draft.shooter) return this.toggleTwenty();
    const { discs, twenties } = this.draft;
    const side = sideOf(discs.find((disc) => disc.id === id).mine);
    this.redraft({ discs: discs.filter((disc) => disc.id !== id), twenties: withTwenty(twenties, side, 1) });
  }

  finishShot() {
    this.round.shots.push(this.draft);
    this.revise([]);
  }

  nextRound() {
    const starter = this.score?.next_starter ?? (this.round.starter + 1) % this.seats.length;
    this.sheet.rounds.push({ starter, shots: [] });
    this.revise([]);
  }

  // Takes back one tap. A shot that was finished comes back as the draft.
  undo() {
    if (this.stored.drafts.pop()) return;
    if (!this.round.shots.length) {
      this.sheet.rounds.pop();
      return this.revise([]);
    }
    const shot = this.round.shots.pop();
    this.revise(isSame(shot, this.before) ? [] : [shot]);
  }

  revise(drafts) {
    this.stored.drafts = drafts;
    this.sheet.revision += 1;
  }
}
