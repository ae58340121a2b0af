// The worker that runs the engine. engine.js is its other end.

import { startPython } from "./python.js";

/** @import { Question, Report } from "./engine.js" */

/** @param {Report} report */
const tell = (report) => postMessage(report);

// Imports make many objects and no garbage, so collecting at Python's usual pace slows the start.
const ALLOCATIONS_PER_COLLECTION = 100_000;

const starting = startPython((progress) => tell({ kind: "progress", progress })).then((python) => {
  python.pyimport("gc").set_threshold(ALLOCATIONS_PER_COLLECTION);
  // These two are in scripts/app.
  python.pyimport("precompiled").use();
  return python.pyimport("answering").answer;
});
starting.then(
  () => tell({ kind: "ready" }),
  (error) => tell({ kind: "failed", text: String(error) }),
);

/** @param {MessageEvent<Question>} event */
onmessage = async ({ data: { id, request, token } }) => {
  const answer = await starting.catch(() => null);
  try {
    const text = answer?.(request, () => isRevoked(token));
    if (text !== undefined) tell({ kind: "answer", id, text });
  } catch (/** @type {any} */ error) {
    // Python can go on after an exception of its own, but not after a fault in the interpreter.
    const kind = error.name === "PythonError" ? "error" : "failed";
    tell({ kind, id, text: String(error) });
  }
  inviteCollection();
};

/**
 * WebKit collects garbage only once as much has been allocated as is in use, which here is over
 * 100 MB. A buffer counts towards that even if it is freed at once, which `transfer` does.
 */
function inviteCollection() {
  if ("transfer" in ArrayBuffer.prototype) new ArrayBuffer(16e6).transfer(0);
}

// Every check uses this one. WebKit seldom frees those of a worker, which makes many a second.
const check = new XMLHttpRequest();

/**
 * Returns whether the page has revoked a blob's address. A busy worker receives no messages, and
 * shared memory needs headers that plain web hosts do not send, so this is how it hears.
 * @param {string} token
 */
function isRevoked(token) {
  check.open("GET", token, false);
  try {
    check.send();
  } catch {
    return true;
  }
  return check.status !== 200;
}
