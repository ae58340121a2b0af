// A question as a link, and back.

import assert from "node:assert/strict";
import { test } from "node:test";

import { OPENING, fromLink, linkTo, pairIn } from "../../../crokistats/web/static/phone/link.js";
import { discsLeftOptions } from "../../../crokistats/web/static/phone/situation_form.js";
import { CLUB } from "./fakes.js";

test("a link gives back its question", () => {
  const position = "opp 20,-60; me 10 @ 7:00";
  const situation = {
    twenties: [1, 2],
    discs_left: [3, 2],
    game: [0, 4],
    opponent: "Sample A",
    rules: "classic",
    doubles: true,
  };
  assert.deepEqual(fromLink(linkTo(position, "65%", situation), CLUB), {
    position,
    player: "65%",
    situation,
    unread: [],
  });
});

test("a link has the player, and what differs from the start of a round", () => {
  assert.equal(linkTo("open", "55%", OPENING), "#position=open&player=55%25");
  const situation = { ...OPENING, twenties: [1, 0] };
  assert.equal(linkTo("open", "A", situation), "#position=open&player=A&twenties=1-0");
});

test("a link with no player, or with one who is not in the club, is for nobody", () => {
  const expected = { position: "open", player: null, situation: OPENING, unread: [] };
  assert.deepEqual(fromLink("#position=open", CLUB), expected);
  const unknown = fromLink("#position=open&player=Nobody", CLUB);
  assert.deepEqual(unknown, { ...expected, unread: ["player"] });
});

test("the parts of a link that are not understood are named, and are as usual", () => {
  const link = fromLink("#position=open&twenties=1&opponent=Nobody&doubles=constructor", CLUB);
  assert.deepEqual(link.unread, ["twenties", "opponent", "doubles"]);
  assert.deepEqual(link.situation, OPENING);
});

test("an address with no position is no link", () => {
  assert.equal(fromLink("#twenties=1-0", CLUB), null);
});

test("the discs left are offered for each of my turns", () => {
  const pairs = discsLeftOptions(2).map(([value]) => pairIn(value));
  assert.deepEqual(pairs, [undefined, [2, 2], [2, 1], [1, 1], [1, 0]]);
});

test("a link may carry players and a board that this phone does not know", () => {
  const situation = { ...OPENING, opponent: "Sample C~b" };
  const link = fromLink(linkTo("open", "Sample B~a", situation, "c"), CLUB);
  const question = { position: "open", player: "Sample B~a", situation, unread: [] };
  assert.deepEqual(link, { ...question, board: "c" });
});
