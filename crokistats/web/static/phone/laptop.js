// The connection to the laptop, which may drop at any moment.

import { addressOf } from "./address.js";
import { Refused } from "./back_end.js";
import { RETRY_INTERVAL } from "./outbox.js";
import { Stored } from "./stored.js";
import { counted, pause } from "./values.js";

/** @import { BackEnd, RequestOptions } from "./back_end.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { Answers } from "./views.js" */

const QUICK_TIMEOUT = 5000; // ms
// The ms between checks that the laptop is there, at each of its stages.
const HEARTBEAT = { starting: 400, compiling: 400, ready: 3000 };
const BUSY = {
  starting: "The laptop is starting up…",
  compiling: "Compiling the simulator: under a minute, once…",
};
const TOO_MANY_REQUESTS = 429;
const SERVER_ERROR = 500;

/** A refusal that does not last. */
class TooFast extends Refused {}

/** @implements {BackEnd} */
export class Laptop {
  isInTouch = true;
  /** @type {Answers["status"]["stage"]} */
  stage = "ready";
  onChange = () => {};

  /**
   * The records are on the laptop's disk, so the phone's copies need no more care than any value.
   * @template T
   * @param {string} name
   * @param {T} initial
   */
  record(name, initial) {
    return new Stored(name, initial);
  }

  /** @param {() => void} edit */
  async keep(edit) {
    edit();
  }

  /** @param {Outbox} outbox */
  status({ unsavedTaps, refusal, hasSaved, waiting }) {
    if (!this.isInTouch) {
      const taps = counted(unsavedTaps, "tap");
      let words = `Out of touch: ${taps} kept on this phone`;
      if (waiting.unstored) words = `Out of touch, with no storage: a reload would lose ${taps}`;
      if (!unsavedTaps) words = "Out of touch with the laptop. Trying again…";
      return { words, isTrouble: true };
    }
    if (refusal) return { words: `Not saved. ${refusal}`, isTrouble: true };
    if (unsavedTaps) return { words: "Saving…" };
    if (this.stage !== "ready") return { words: BUSY[this.stage] };
    return { words: hasSaved ? "Saved on the laptop" : "" };
  }

  get waitingWords() {
    if (!this.isInTouch) return "Waiting for the laptop…";
    return this.stage === "ready" ? "Thinking…" : BUSY[this.stage];
  }

  /**
   * @template {keyof Answers} Path
   * @param {Path} path
   * @param {RequestOptions} [options]
   * @returns {Promise<Answers[Path]>}
   */
  async request(path, options = {}) {
    let reply;
    try {
      reply = await fetchText(`/api/${path}`, options);
    } catch (error) {
      if (!options.signal?.aborted) this.setInTouch(false);
      throw error;
    }
    this.setInTouch(true);
    const { response, text } = reply;
    if (response.status === SERVER_ERROR) {
      throw new Refused("The laptop failed at that. Its terminal says why.");
    }
    if (response.status === TOO_MANY_REQUESTS) throw new TooFast(JSON.parse(text).error);
    if (!response.ok) throw new Refused(JSON.parse(text).error);
    return JSON.parse(text);
  }

  /**
   * @template {keyof Answers} Path
   * @param {Path} path
   * @param {object | null} [body]
   * @param {AbortSignal} [signal]
   * @returns {Promise<Answers[Path]>}
   */
  async ask(path, body, signal) {
    for (;;) {
      try {
        return await this.request(path, { body, signal });
      } catch (error) {
        const isFinal = error instanceof Refused && !(error instanceof TooFast);
        if (isFinal || signal?.aborted) throw error;
        await pause(RETRY_INTERVAL);
      }
    }
  }

  /** Checks for ever that the laptop is there, and what it is doing. */
  async keepInTouch() {
    for (;;) {
      const status = await this.request("status", { isQuick: true }).catch(() => null);
      if (status && status.stage !== this.stage) {
        this.stage = status.stage;
        this.onChange();
      }
      await pause(status ? HEARTBEAT[status.stage] : RETRY_INTERVAL);
    }
  }

  /** @param {boolean} isInTouch */
  setInTouch(isInTouch) {
    if (isInTouch === this.isInTouch) return;
    this.isInTouch = isInTouch;
    this.onChange();
  }
}

/**
 * Returns a response with all of its text, or throws if the whole of it does not arrive.
 * @param {string} path
 * @param {RequestOptions} options
 */
async function fetchText(path, { body, query, signal, isQuick }) {
  /** @type {RequestInit} */
  const request = { signal: isQuick ? timeLimit(QUICK_TIMEOUT) : signal };
  if (body) {
    request.method = "POST";
    request.body = body instanceof Blob ? body : JSON.stringify(body);
  }
  const response = await fetch(addressOf(path, query), request);
  return { response, text: await response.text() };
}

/**
 * Returns a signal that aborts after a time. Safari has `AbortSignal.timeout` only from version 16.
 * @param {number} ms
 */
function timeLimit(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}
