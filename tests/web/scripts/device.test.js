// What the phone's own back end does when its engine dies.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Device } from "../../../crokistats/web/static/app/device.js";

const database = { files: new Map(), refresh: async () => {} };

/** Returns a device whose first few engines die of their first request, and a list of them all. */
function deviceWithFaults(context, faults) {
  context.mock.method(console, "error", () => {});
  context.mock.method(Device.prototype, "record", () => ({}));
  const engines = [];
  const newEngine = async () => {
    const isFaulty = engines.length < faults;
    const engine = {
      ready: Promise.resolve(),
      async ask() {
        if (!isFaulty) return JSON.stringify({ status: 200, body: "answered", files: {} });
        this.failure = new Error("Out of bounds memory access");
        throw this.failure;
      },
    };
    engines.push(engine);
    return engine;
  };
  return { device: new Device(database, newEngine), engines };
}

test("a request that the engine dies of is answered by a new engine", async (context) => {
  const { device, engines } = deviceWithFaults(context, 1);
  assert.equal(await device.ask("look"), "answered");
  assert.equal(engines.length, 2);
});

test("a request that kills two engines is given up", async (context) => {
  const { device, engines } = deviceWithFaults(context, Infinity);
  await assert.rejects(device.ask("look"), /The engine failed at that/);
  assert.equal(engines.length, 2);
});
