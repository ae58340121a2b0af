// The engine as the page sees it: Python in a worker, which answers one request at a time.

/** @import { Progress } from "./python.js" */

/** @typedef {{ id: number, request: string, token: string }} Question */
/**
 * @typedef {{ kind: "progress", progress: Progress } | { kind: "ready" }
 *   | { kind: "failed", text: string, id?: number }
 *   | { kind: "answer" | "error", text: string, id: number }} Report
 */

export class Engine {
  /** @type {Map<number, { resolve: (answer: string) => void, reject: (why: any) => void }>} */
  waiting = new Map();
  lastId = 0;
  /**
   * Why the engine answers no more, once it has failed or been stopped.
   * @type {Error | null}
   */
  failure = null;

  /**
   * @param {string} address That of the worker's script.
   * @param {(progress: Progress) => void} onProgress
   */
  constructor(address, onProgress) {
    this.worker = new Worker(address, { type: "module" });
    /**
     * Resolves once the engine has started, and rejects if it cannot.
     * @type {Promise<void>}
     */
    this.ready = new Promise((resolve, reject) => {
      this.refuseToStart = reject;
      /** @param {MessageEvent<Report>} event */
      this.worker.onmessage = ({ data: report }) => {
        if (report.kind === "progress") onProgress(report.progress);
        else if (report.kind === "ready") resolve();
        else if (report.kind === "failed") this.stop(report.text);
        else if (report.kind === "answer") this.waiting.get(report.id)?.resolve(report.text);
        else this.waiting.get(report.id)?.reject(new Error(report.text));
      };
    });
    this.ready.catch(() => {}); // A caller that only asks hears of the failure there.
    this.worker.onerror = (event) => this.stop(event.message ?? "The worker could not be loaded.");
  }

  /**
   * Returns the answer of `crokistats.web.device.answer`. An abort rejects at once, and the work
   * is dropped, or stops at its next check.
   * @param {string} request
   * @param {AbortSignal} [signal]
   * @returns {Promise<string>}
   */
  async ask(request, signal) {
    if (this.failure) throw this.failure;
    signal?.throwIfAborted();
    const id = ++this.lastId;
    const token = URL.createObjectURL(new Blob(["wanted"]));
    const withdraw = () => this.waiting.get(id)?.reject(signal?.reason);
    signal?.addEventListener("abort", withdraw);
    try {
      return await new Promise((resolve, reject) => {
        this.waiting.set(id, { resolve, reject });
        this.worker.postMessage({ id, request, token });
      });
    } finally {
      URL.revokeObjectURL(token);
      signal?.removeEventListener("abort", withdraw);
      this.waiting.delete(id);
    }
  }

  /** Ends the worker. All that was asked, or is asked later, rejects with the `failure`. */
  stop(why = "The engine was stopped.") {
    this.failure ??= new Error(why);
    this.worker.terminate();
    this.refuseToStart?.(this.failure);
    for (const { reject } of this.waiting.values()) reject(this.failure);
  }
}
