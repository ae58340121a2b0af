// Compiling the engine's libraries before Python asks for them.

import assert from "node:assert/strict";
import { test } from "node:test";

import { compileLibraries } from "../../../crokistats/web/static/app/libraries.js";

/** Returns a module that is empty but for a section "a", which holds one byte. */
const moduleWith = (byte) => Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 0, 3, 1, 97, byte);
const byteIn = (module) => new Uint8Array(WebAssembly.Module.customSections(module, "a")[0])[0];

test("a library is compiled once, and no other of its size is taken for it", async () => {
  await compileLibraries(
    new Map([
      ["numpy/core.so", moduleWith(200)],
      ["numpy/core.pyc", Uint8Array.of(1, 2, 3)],
    ]),
  );
  const signed = new Int8Array(moduleWith(200));
  const module = new WebAssembly.Module(signed);
  assert.equal(new WebAssembly.Module(signed), module);
  assert.ok(module instanceof WebAssembly.Module);
  assert.equal(byteIn(module), 200);
  assert.equal(byteIn(new WebAssembly.Module(moduleWith(201))), 201);
});
