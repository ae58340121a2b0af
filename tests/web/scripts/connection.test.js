// The phone's dealings with the laptop, over a network that fails.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { Refused } from "../../../crokistats/web/static/phone/back_end.js";
import { Laptop } from "../../../crokistats/web/static/phone/laptop.js";
import { LatestJob } from "../../../crokistats/web/static/phone/latest_job.js";
import { Outbox, RETRY_INTERVAL, newSheet } from "../../../crokistats/web/static/phone/outbox.js";
import { Stored } from "../../../crokistats/web/static/phone/stored.js";
import { holdRequests, openPage, settle, stopClock } from "./fakes.js";

const sheetAt = (revision) => ({ id: "one", revision });
const statusWords = (outbox) => outbox.backEnd.status(outbox).words;

function tap(outbox, path, revision) {
  outbox.put(path, sheetAt(revision));
  outbox.flush();
}

beforeEach(openPage);

test("a request has the club's key, and is sent again until it is answered", async (context) => {
  const requests = holdRequests(context);
  const wait = stopClock(context);
  const laptop = new Laptop();
  const asking = laptop.ask("lay", { discs: [] });
  requests[0].drop();
  await wait(RETRY_INTERVAL);
  assert.equal(laptop.isInTouch, false);
  requests[1].answer({ error: "Too fast." }, 429);
  await wait(RETRY_INTERVAL);
  requests[2].answer({ position: "open" });
  assert.deepEqual(await asking, { position: "open" });
  assert.equal(laptop.isInTouch, true);
  assert.equal(requests[2].address, "/api/lay?key=secret");
});

test("a refusal is final, and has the laptop's words", async (context) => {
  const requests = holdRequests(context);
  const asking = new Laptop().ask("lay", {});
  requests[0].answer({ error: "No such disc." }, 400);
  await assert.rejects(asking, new Refused("No such disc."));
});

test("a later job hangs up on the one before, which is no fault", async (context) => {
  const requests = holdRequests(context);
  const laptop = new Laptop();
  const endings = [];
  const job = new LatestJob((error) => endings.push(error));
  job.start((signal) => laptop.ask("advice", {}, signal));
  job.start((signal) => laptop.ask("advice", {}, signal));
  await settle();
  assert.equal(laptop.isInTouch, true);
  requests[1].answer({ error: "Impossible." }, 400);
  await settle();
  assert.deepEqual(endings, ["Impossible."]);
  assert.equal(requests.length, 2);
});

test("taps that are made out of touch outlive a reload, and are sent as one", async (context) => {
  const requests = holdRequests(context);
  stopClock(context);
  const outbox = new Outbox(new Laptop());
  tap(outbox, "tally", 1);
  tap(outbox, "tally", 2);
  requests[0].drop();
  await settle();
  assert.equal(statusWords(outbox), "Out of touch: 2 taps kept on this phone");

  const reloaded = new Outbox(new Laptop());
  reloaded.flush();
  assert.deepEqual(requests[1].body, sheetAt(2));
  requests[1].answer({});
  await settle();
  assert.equal(reloaded.unsavedTaps, 0);
  assert.equal(statusWords(reloaded), "Saved on the laptop");
});

test("a tap that is made while its sheet is on the way is sent after it", async (context) => {
  const requests = holdRequests(context);
  const outbox = new Outbox(new Laptop());
  const scored = [];
  outbox.onScore = (sheet, score) => scored.push([sheet.revision, score.points]);
  tap(outbox, "game", 1);
  tap(outbox, "game", 2);
  requests[0].answer({ points: [0, 0] });
  await settle();
  assert.equal(outbox.unsavedTaps, 1);
  assert.equal(statusWords(outbox), "Saving…");
  requests[1].answer({ points: [2, 0] });
  await settle();
  assert.deepEqual(scored, [
    [1, [0, 0]],
    [2, [2, 0]],
  ]);
});

test("a refused sheet is kept and tried again, and holds up nothing else", async (context) => {
  const requests = holdRequests(context);
  const wait = stopClock(context);
  const outbox = new Outbox(new Laptop());
  tap(outbox, "tally", 1);
  requests[0].answer({ error: "The disk is full." }, 507);
  await wait(RETRY_INTERVAL);
  assert.equal(statusWords(outbox), "Not saved. The disk is full.");
  await outbox.emptied();
  requests[1].answer({});
  await settle();
  assert.equal(statusWords(outbox), "Saved on the laptop");
});

test("a new sheet has the id and the date that the laptop names its file by", () => {
  const { date, id } = newSheet();
  assert.match(`${date}-${id}`, /^\d{4}-\d\d-\d\d-[0-9a-f]{16}$/);
});

test("a value is stored under the name that phones already have", () => {
  const items = openPage();
  new Stored("drill", "middle").value = "left";
  assert.deepEqual([...items], [["crokistats-1-secret-drill", '"left"']]);
});

test("a value is kept in memory while the browser's storage is full", () => {
  localStorage.setItem = () => {
    throw new Error("The storage is full.");
  };
  const stored = new Stored("taps", []);
  stored.change((taps) => taps.push("made"));
  assert.deepEqual(stored.value, ["made"]);
});

test("a damaged value is taken to be absent", () => {
  openPage().set("crokistats-1-secret-drill", "{");
  assert.equal(new Stored("drill", "middle").value, "middle");
});

test("taps that only memory holds are not said to be kept", async (context) => {
  const requests = holdRequests(context);
  stopClock(context);
  localStorage.setItem = () => {
    throw new Error("The storage is full.");
  };
  const outbox = new Outbox(new Laptop());
  tap(outbox, "tally", 1);
  requests[0].drop();
  await settle();
  assert.match(statusWords(outbox), /a reload would lose 1 tap/);
});
