// Recording a game tap by tap.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Game, newGame } from "../../../crokistats/web/static/phone/game.js";
import { endingWords } from "../../../crokistats/web/static/phone/play_words.js";
import { CLUB } from "./fakes.js";

const SPOT = { x: 60, y: 40 };

function start(choices = {}) {
  const usual = { me: "Sample A", them: "55%", rules: "tournament", doubles: false, starter: 0 };
  return new Game(newGame({ ...usual, ...choices }), CLUB);
}

const place = (game, point) => game.redraft(game.draft.withShooterAt(point));
const toggleTwenty = (game) => game.redraft(game.draft.withTwentyToggled());
const disc = (id, mine, x, y) => ({ id, mine, x, y, words: "" });

function finishRound(game) {
  while (!game.isRoundOver) game.finishShot();
}

test("the shooter's disc is in one place at a time", () => {
  const game = start();
  place(game, { x: 0, y: 100 });
  place(game, SPOT);
  assert.deepEqual(game.draft.discs, [{ id: 0, mine: true, words: "Your disc", ...SPOT }]);
  toggleTwenty(game);
  assert.deepEqual([game.draft.discs, game.draft.tapped.twenties], [[], [1, 0]]);
  place(game, SPOT);
  assert.deepEqual(game.draft.tapped.twenties, [0, 0]);
});

test("a disc that is knocked in is a 20 for its owner", () => {
  const game = start();
  place(game, SPOT);
  game.finishShot();
  game.redraft(game.draft.withSunk(0));
  assert.deepEqual([game.draft.discs, game.draft.tapped.twenties], [[], [1, 0]]);
  assert.ok(game.draft.isPossible);
});

test("a shot cannot add two discs, or one of the other side's", () => {
  const game = start();
  game.redraft({ discs: [], twenties: [2, 0] });
  assert.ok(!game.draft.isPossible);
  game.redraft({ discs: [], twenties: [0, 1] });
  assert.ok(!game.draft.isPossible);
});

test("doubles go clockwise, and the sides alternate", () => {
  const game = start({ doubles: true, starter: 1 });
  const turns = [];
  for (let shot = 0; shot < 4; shot++) {
    turns.push([game.seatNames[game.seat], game.isMySidesShot, ...game.discsLeft]);
    game.finishShot();
  }
  assert.deepEqual(turns, [
    ["Left opponent", false, 12, 12],
    ["Partner", true, 12, 11],
    ["Right opponent", false, 11, 11],
    ["Sample A", true, 11, 10],
  ]);
});

test("undoing a finished shot brings it back as the draft, and raises the revision", () => {
  const game = start();
  toggleTwenty(game);
  game.finishShot();
  game.undo();
  assert.deepEqual([game.round.shots, game.draft.tapped.twenties], [[], [1, 0]]);
  assert.equal(game.sheet.revision, 2);
  game.undo();
  assert.deepEqual(game.draft.tapped.twenties, [0, 0]);
  assert.ok(!game.canUndo);
});

test("undoing at the start of a round goes back to the end of the last", () => {
  const game = start();
  finishRound(game);
  game.nextRound();
  game.undo();
  assert.equal(game.sheet.rounds.length, 1);
  assert.ok(game.isRoundOver);
});

test("the laptop says who starts a round, and without it the next seat does", () => {
  const game = start();
  finishRound(game);
  game.nextRound();
  assert.equal(game.round.starter, 1);
  finishRound(game);
  game.takeScore({ ...game.sheet }, { next_starter: 1, is_over: false });
  game.nextRound();
  assert.equal(game.round.starter, 1);
});

test("only a score of this game's latest tap counts", () => {
  const game = start();
  game.finishShot();
  const sent = { ...game.sheet };
  game.takeScore({ ...sent, id: "another game" }, { points: [2, 0] });
  assert.equal(game.savedScore, null);
  game.takeScore(sent, { points: [0, 0] });
  assert.deepEqual(game.savedScore.points, [0, 0]);
  game.finishShot();
  assert.equal(game.savedScore, null);
});

test("an empty round that was begun out of touch goes if the game had ended", () => {
  const game = start();
  finishRound(game);
  game.nextRound();
  game.takeScore({ ...game.sheet }, { is_over: true });
  assert.equal(game.sheet.rounds.length, 1);
});

test("the end of a round is said, and so is that of the game", () => {
  const score = { totals: [[10, 40]], points: [4, 4], is_over: false };
  assert.deepEqual(endingWords(4, score), {
    headline: "You lost round 4, 10–40",
    detail: "Game 4–4",
  });
  assert.equal(endingWords(4, { ...score, is_over: true }).headline, "You tied the game, 4–4");
});

test("undoing a foul brings back what was tapped, and then the question", () => {
  const game = start();
  place(game, { x: 0, y: -250 });
  assert.equal(game.draft.doubt, "outside");
  game.finishAsFoul();
  assert.deepEqual(game.before.discs, []);
  game.undo();
  assert.deepEqual([game.draft.discs.length, game.draft.tapped.isFoul], [1, true]);
  game.redraft(game.draft.withFoulToggled());
  assert.equal(game.draft.doubt, "outside");
});

test("a name that is given late keeps the shot in hand", () => {
  const game = start({ me: "55%" });
  toggleTwenty(game);
  game.rename({ me: "Sample A" });
  assert.deepEqual([game.sheet.revision, game.draft.tapped.twenties], [1, [1, 0]]);
});

test("in a photo, only a disc in a new place is lost to a foul, and none proves a touch", () => {
  const game = start();
  place(game, SPOT);
  game.finishShot();
  place(game, { x: -150, y: 0 });
  game.finishShot();
  const seen = [disc(0, true, 0, -200), disc(1, true, 70, 25), disc(2, false, -150, 60)];
  game.redraft(game.draft.withPhoto(seen));
  assert.equal(game.draft.doubt, "untouched");
  assert.equal(game.draft.shooter.y, -200);
  game.finishAsFoul();
  assert.deepEqual(
    game.before.discs.map(({ y }) => y),
    [25, 60],
  );
});

test("a 20 after a photo does not take off a disc that the shooter moved", () => {
  const game = start();
  place(game, SPOT);
  game.finishShot();
  game.finishShot();
  game.redraft(game.draft.withPhoto([disc(0, true, 0, -200)]));
  toggleTwenty(game);
  assert.deepEqual([game.draft.discs.length, game.draft.doubt], [1, null]);
});

test("the shooter lies where it was tapped once the disc that it struck has gone", () => {
  const game = start();
  place(game, SPOT);
  game.finishShot();
  place(game, { x: 82, y: 40 });
  assert.equal(game.draft.shooter.x, 92);
  game.redraft(game.draft.withEdit({ do: "remove", disc: 0 }));
  assert.equal(game.draft.shooter.x, 82);
});

test("a tap from a tab that has not seen the round end changes nothing", () => {
  const game = start();
  game.undo();
  game.nextRound();
  assert.deepEqual([game.sheet.rounds.length, game.sheet.revision], [1, 0]);
  finishRound(game);
  const ended = structuredClone(game.stored);
  toggleTwenty(game);
  game.finishShot();
  assert.deepEqual(game.stored, ended);
});

test("a late score from another tab does not replace a newer one", () => {
  const game = start();
  game.finishShot();
  const earlier = { ...game.sheet };
  game.finishShot();
  game.takeScore({ ...game.sheet }, { points: [0, 0] });
  game.takeScore(earlier, { points: [0, 0] });
  assert.notEqual(game.savedScore, null);
});
