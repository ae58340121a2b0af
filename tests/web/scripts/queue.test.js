// The order in which the engine on a phone does its jobs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { Queue } from "../../../crokistats/web/static/app/queue.js";

/** Resolves once the queue has paused between two jobs, and gone on. */
async function settle() {
  await setTimeout();
  await setTimeout();
}

/** Returns a queue's jobs as they are started. Each runs until it is finished or stopped. */
function watchedQueue() {
  const queue = new Queue();
  const started = [];
  const add = (name, rank, options) => {
    const work = (signal) =>
      new Promise((resolve, reject) => {
        signal.addEventListener("abort", () => reject(signal.reason));
        started.push({ name, finish: () => resolve(name) });
      });
    return queue.run({ work, rank, givesWay: true, pushesIn: true, ...options });
  };
  const names = () => started.map(({ name }) => name);
  const finish = () => {
    started.at(-1).finish();
    return settle();
  };
  return { add, names, finish };
}

test("a quick job stops a long one, which then starts again", async () => {
  const { add, names, finish } = watchedQueue();
  const answers = [add("review", 2), add("look", 0)];
  await settle();
  await finish();
  await finish();
  assert.deepEqual(names(), ["review", "look", "review"]);
  assert.deepEqual(await Promise.all(answers), ["review", "look"]);
});

test("a job that is not wanted is stopped, or never started", async () => {
  const { add, names } = watchedQueue();
  const controller = new AbortController();
  const unwanted = [1, 1].map((rank) => add("advice", rank, { signal: controller.signal }));
  add("line", 1);
  controller.abort();
  for (const answer of unwanted) await assert.rejects(answer, { name: "AbortError" });
  await settle();
  assert.deepEqual(names(), ["advice", "line"]);
});

test("a job that writes runs to its end, even if it is not wanted", async () => {
  const { add, names, finish } = watchedQueue();
  const controller = new AbortController();
  const writing = add("tally", 1, { givesWay: false, signal: controller.signal });
  add("look", 0);
  controller.abort();
  await assert.rejects(writing);
  await settle();
  assert.deepEqual(names(), ["tally"]);
  await finish();
  assert.deepEqual(names(), ["tally", "look"]);
});

test("a request that follows at once from an answer goes before less pressing jobs", async () => {
  const { add, names, finish } = watchedQueue();
  const ask = async () => add("lay", 0);
  ask().then(() => add("look", 0, { pushesIn: false }));
  add("club", 1);
  await finish();
  assert.deepEqual(names(), ["lay", "look"]);
});
