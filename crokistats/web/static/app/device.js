// The back end that is on the phone: `web/device.py` in a worker, and its folder in the database.

import { Refused } from "../phone/back_end.js";
import { Stored } from "../phone/stored.js";
import { isSame } from "../phone/values.js";
import { Queue } from "./queue.js";

/** @import { BackEnd, RequestOptions } from "../phone/back_end.js" */
/** @import { Outbox } from "../phone/outbox.js" */
/** @import { Answers, Member } from "../phone/views.js" */
/** @import { Database } from "./database.js" */
/** @import { Engine } from "./engine.js" */

/** @typedef {{ status: number, body: any, files: Record<string, string | null> }} Reply */

// The requests that can wait, from the most pressing. Any other goes before them all.
const WAITING = [["club"], ["advice", "line", "drill", "progress", "game", "tally"], ["costliest"]];
// A sheet's taps are stored already, so it can wait. What writes a record is never stopped.
const SHEETS = ["game", "tally"];
const WRITING = [...SHEETS, "players", "import"];
const OK = 200;
const NOT_STORED = -1; // the serial of a file that only the engine has
const SHEET_PATH = /^(practice|rounds)\/.*\.csv$/;
const ENGINE_FAILED = "The engine could not start. Reload with a network, or update the browser.";
const REQUEST_FAILED = "The engine failed at that. Reload the page, and try again.";
const NOT_INSTALLED = "Not yet ready for use with no network. See Records";
const ONLY_HERE = "Saved on this phone only: see Records";

/** @implements {BackEnd} */
export class Device {
  isInTouch = true;
  /** @type {"downloading" | "starting" | "ready" | "failed"} */
  stage = "starting";
  onChange = () => {};
  queue = new Queue();
  /**
   * The serial of each file as the engine has it.
   * @type {Map<string, number>}
   */
  handedOver = new Map();
  /** Whether the app's own files could not be stored. */
  needsNetwork = false;

  /**
   * @param {Database} database
   * @param {() => Promise<Engine>} newEngine
   */
  constructor(database, newEngine) {
    this.database = database;
    this.newEngine = newEngine;
    /** @type {Stored<Member[]>} */
    this.members = this.record("members", []);
    /**
     * The serial of each sheet as it was shared or brought in, by its path.
     * @type {Stored<Record<string, number>>}
     */
    this.copied = this.record("copied", {});
    database.onChange = () => this.onChange();
    this.engine = this.startEngine();
  }

  /**
   * Returns a new engine once it is up, or null if it cannot start.
   * @returns {Promise<Engine | null>}
   */
  async startEngine(triesLeft = 1) {
    this.handedOver.clear();
    try {
      const engine = await this.newEngine();
      await engine.ready;
      this.reach("ready");
      return engine;
    } catch (error) {
      console.error(error);
      if (triesLeft) return this.startEngine(triesLeft - 1);
      this.reach("failed");
      return null;
    }
  }

  /** Returns the engine. One that has died, as for want of memory, is replaced. */
  async livingEngine() {
    if ((await this.engine)?.failure) {
      this.reach("starting");
      this.engine = this.startEngine();
    }
    const engine = await this.engine;
    if (!engine) throw new Refused(ENGINE_FAILED);
    return engine;
  }

  /** @param {Device["stage"]} stage */
  reach(stage) {
    if (stage === this.stage) return;
    this.stage = stage;
    this.onChange();
  }

  /** The members are stored apart from their files too, so that no tally waits for the engine. */
  get club() {
    return { members: this.members.value };
  }

  /** The practice sheets and the records of games. */
  get sheets() {
    const files = [...this.database.files.values()];
    return files.filter(({ path, text }) => text !== null && SHEET_PATH.test(path));
  }

  /** The sheets that exist nowhere else as they are now. */
  get uncopiedSheets() {
    const copied = this.copied.value;
    return this.sheets.filter(({ path, serial }) => copied[path] !== serial);
  }

  /**
   * @template T
   * @param {string} name
   * @param {T} initial
   */
  record(name, initial) {
    return new Stored(name, initial, this.database);
  }

  /** @param {() => void} edit */
  keep(edit) {
    return this.database.change(edit);
  }

  /** @param {Outbox} outbox */
  status({ unsavedTaps, refusal }) {
    const { fault } = this.database;
    if (fault) return { words: fault, isTrouble: true };
    if (this.stage === "failed") return { words: ENGINE_FAILED, isTrouble: true };
    if (refusal) return { words: `Kept, but not yet in its sheet. ${refusal}`, isTrouble: true };
    if (this.stage === "downloading") return { words: "Downloading the app, once…" };
    if (this.needsNetwork) return { words: NOT_INSTALLED, isTrouble: true };
    if (unsavedTaps || this.uncopiedSheets.length) return { words: ONLY_HERE };
    return { words: this.stage === "ready" ? "" : this.waitingWords };
  }

  get waitingWords() {
    return this.stage === "ready" ? "Thinking…" : "Getting ready…";
  }

  /**
   * @template {keyof Answers} Path
   * @param {Path} path
   * @param {object | null} [body]
   * @param {AbortSignal} [signal]
   */
  ask(path, body, signal) {
    return this.request(path, { body, signal });
  }

  /**
   * @template {keyof Answers} Path
   * @param {Path} path
   * @param {RequestOptions} [options]
   * @returns {Promise<Answers[Path]>}
   */
  async request(path, { body, signal } = {}) {
    const job = {
      work: (/** @type {AbortSignal} */ stop) => this.outliveEngine({ path, body }, stop),
      rank: 1 + WAITING.findIndex((paths) => paths.includes(path)),
      givesWay: !WRITING.includes(path),
      pushesIn: !SHEETS.includes(path),
      signal,
    };
    const reply = /** @type {Reply} */ (await this.queue.run(job));
    if (reply.status !== OK) throw new Refused(reply.body.error);
    if (path === "club") await this.noteMembers(reply.body.members);
    signal?.throwIfAborted();
    return reply.body;
  }

  /** @param {Member[]} members */
  async noteMembers(members) {
    if (!isSame(members, this.members.value)) await this.keep(() => (this.members.value = members));
  }

  /**
   * Returns the `exchange` of a request, from a new engine if this one dies of it. WebKit now and
   * then faults within the interpreter, and nothing is stored until an answer has come.
   * @param {{ path: string, body?: object | null }} request
   * @param {AbortSignal} signal
   */
  async outliveEngine(request, signal) {
    const engine = await this.livingEngine();
    return this.exchange(request, signal).catch((error) => {
      if (signal.aborted || !engine.failure) throw error;
      return this.exchange(request, signal);
    });
  }

  /**
   * Sends a request with the files that the engine lacks, and stores those that it writes. If
   * another tab has changed one of those meanwhile, the engine is given that and asked again.
   * @param {{ path: string, body?: object | null }} request
   * @param {AbortSignal} signal
   * @returns {Promise<Reply>}
   */
  async exchange(request, signal) {
    const { database } = this;
    const engine = await this.livingEngine();
    for (;;) {
      await database.refresh();
      const serials = new Map([...database.files.values()].map((file) => [file.path, file.serial]));
      const reply = await answerOf(engine, { ...request, files: this.news() }, signal);
      this.handedOver = new Map(serials);
      const paths = Object.keys(reply.files);
      if (!paths.length) return reply;
      for (const path of paths) this.handedOver.set(path, NOT_STORED);
      const written = await database.write(reply.files, serials).catch((error) => {
        // The others write only what can be worked out again, so they are answered all the same.
        if (WRITING.includes(request.path)) throw error;
        return [];
      });
      for (const { path, serial } of written ?? []) this.handedOver.set(path, serial);
      if (written || !WRITING.includes(request.path)) return reply;
    }
  }

  /** Returns the text of each file that the engine does not have as it is stored, oldest first. */
  news() {
    const { files } = this.database;
    const unstored = [...this.handedOver.keys()].filter((path) => !files.has(path));
    const changed = [...files.values()]
      .filter(({ path, serial }) => this.handedOver.get(path) !== serial)
      .sort((one, other) => one.serial - other.serial);
    return Object.fromEntries([
      ...unstored.map((path) => [path, null]),
      ...changed.map(({ path, text }) => [path, text]),
    ]);
  }
}

/**
 * @param {Engine} engine
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
async function answerOf(engine, request, signal) {
  try {
    return JSON.parse(await engine.ask(JSON.stringify(request), signal));
  } catch (error) {
    if (signal.aborted) throw error;
    console.error(error);
    throw new Refused(REQUEST_FAILED);
  }
}
