// Work of which only the latest counts.

import { Refused } from "./back_end.js";

/** Starting a job hangs up on the one before, so that the back end stops working on it. */
export class LatestJob {
  controller = new AbortController();
  /** Why the latest job failed, for the player. It is empty unless it did. */
  error = "";

  /** @param {(error: string) => void} onEnd Called when a job ends without being stopped. */
  constructor(onEnd) {
    this.onEnd = onEnd;
  }

  stop() {
    this.controller.abort();
    this.controller = new AbortController();
    this.error = "";
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  async start(work) {
    this.stop();
    const { signal } = this.controller;
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) this.fail(error);
    }
    if (!signal.aborted) this.onEnd(this.error);
  }

  /** @param {unknown} error */
  fail(error) {
    if (error instanceof Refused) {
      this.error = error.message;
    } else {
      this.error = "That did not get through. Try again.";
      console.error(error);
    }
  }
}
