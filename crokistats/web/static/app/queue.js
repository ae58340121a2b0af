// The engine does one thing at a time. This is the order in which it does them.

/**
 * @typedef {object} Job
 * @property {(signal: AbortSignal) => Promise<unknown>} work
 * @property {number} rank A job of a lower rank goes first.
 * @property {boolean} givesWay Whether it may be stopped half done.
 * @property {boolean} pushesIn Whether it stops a job of a higher rank, which then starts again.
 * @property {AbortSignal} [signal] It is aborted once the job is not wanted.
 */
/** @typedef {Job & Record<"resolve" | "reject", (outcome: unknown) => void>} Queued */

export class Queue {
  /** @type {Queued[]} */
  jobs = [];
  /** @type {{ job: Queued, controller: AbortController } | null} */
  running = null;

  /**
   * Returns a job's result. It rejects at once when the job is no longer wanted.
   * @param {Job} wanted
   */
  run(wanted) {
    return new Promise((resolve, reject) => {
      const { signal } = wanted;
      signal?.throwIfAborted();
      const job = { ...wanted, resolve, reject };
      signal?.addEventListener("abort", () => this.drop(job, signal.reason));
      this.jobs.push(job);
      const { running } = this;
      if (!running) this.workThrough();
      else if (job.pushesIn && job.rank < running.job.rank) this.stop(running.job);
    });
  }

  /**
   * @param {Queued} job
   * @param {unknown} reason
   */
  drop(job, reason) {
    this.remove(job);
    this.stop(job);
    job.reject(reason);
  }

  /** @param {Queued} job */
  stop(job) {
    if (job.givesWay && this.running?.job === job) this.running.controller.abort();
  }

  /** @param {Queued} job */
  remove(job) {
    this.jobs = this.jobs.filter((other) => other !== job);
  }

  async workThrough() {
    while (this.jobs.length) {
      const job = this.jobs.reduce((first, other) => (other.rank < first.rank ? other : first));
      const controller = new AbortController();
      this.running = { job, controller };
      try {
        job.resolve(await job.work(controller.signal));
      } catch (error) {
        if (controller.signal.aborted) continue;
        job.reject(error);
      }
      this.remove(job);
      // Whoever was answered may have a next request that is more pressing than those in line.
      if (this.jobs.length) await new Promise((resolve) => setTimeout(resolve));
    }
    this.running = null;
  }
}
