// The connection to the laptop. A request that gets no answer is sent again until it does.

const KEY = new URLSearchParams(location.search).get("key");
const RETRY = 1000; // ms
const HEARTBEAT = { ready: 3000, otherwise: 400 }; // ms between checks that the laptop is there
const QUICK = 5000; // ms within which it answers a tap or a check

const addressOf = (path, query = {}) => `${path}?${new URLSearchParams({ ...query, key: KEY })}`;

// The laptop answered, but not with what was asked for. Its message is for the player.
class Refused extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

class Laptop {
  isInTouch = true;
  stage = "ready";

  constructor(onChange) {
    this.onChange = onChange;
  }

  // Asks once. A `body` is a file, or is sent as JSON.
  async request(path, { body, query, signal, isQuick } = {}) {
    const attempt = new AbortController();
    const abort = () => attempt.abort();
    const timer = isQuick && setTimeout(abort, QUICK);
    const post = body ? { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) } : {};
    let response, answer;
    signal?.addEventListener("abort", abort);
    try {
      if (signal?.aborted) abort();
      response = await fetch(addressOf(`/api/${path}`, query), { ...post, signal: attempt.signal });
      answer = await response.text();
    } catch (error) {
      if (!signal?.aborted) this.note({ isInTouch: false });
      throw error;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
    this.note({ isInTouch: true });
    if (response.status === 500) throw new Refused(500, "The laptop failed at that. Its terminal says why.");
    if (!response.ok) throw new Refused(response.status, JSON.parse(answer).error);
    return JSON.parse(answer);
  }

  // Asks until there is an answer or a refusal, or until `signal` is aborted.
  async ask(path, body, signal) {
    for (;;) {
      try {
        return await this.request(path, { body, signal });
      } catch (error) {
        if (signal?.aborted || (error instanceof Refused && error.status !== 429)) throw error;
        await pause(RETRY);
      }
    }
  }

  // The result of a long job.
  async redeem(ticket, signal) {
    for (;;) {
      const result = await this.ask(`tickets/${ticket}`, null, signal);
      if (result) return result;
    }
  }

  async keepInTouch() {
    for (;;) {
      const status = await this.request("status", { isQuick: true }).catch(() => null);
      if (status) this.note({ stage: status.stage });
      await pause(status?.stage === "ready" ? HEARTBEAT.ready : status ? HEARTBEAT.otherwise : RETRY);
    }
  }

  note(news) {
    if (Object.entries(news).every(([name, value]) => this[name] === value)) return;
    Object.assign(this, news);
    this.onChange();
  }
}

// Work of which only the latest counts. Starting more hangs up on the last, so that the laptop stops it.
class Latest {
  controller = new AbortController();
  error = "";
  isBusy = false;

  constructor(onEnd) {
    this.onEnd = onEnd;
  }

  stop() {
    this.controller.abort();
    Object.assign(this, { controller: new AbortController(), error: "", isBusy: false });
  }

  async start(work) {
    this.stop();
    const { signal } = this.controller;
    this.isBusy = true;
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) this.error = error instanceof Refused ? error.message : "That did not get through. Try again.";
      if (!signal.aborted && !(error instanceof Refused)) console.error(error);
    }
    if (signal.aborted) return;
    this.isBusy = false;
    this.onEnd();
  }
}
