// The page's side of the service worker: the first download, and updates.

import { html } from "../elements.js";
import { mainButton } from "../phone/controls.js";

export class Installation {
  bar = html("progress", { "aria-label": "Downloading the app", hidden: "" });
  updateButton = mainButton("A new version is ready. Use it now", () => this.update());
  /** @type {ServiceWorkerRegistration | null} */
  registration = null;
  /** Whether a download is under way, or has yet to be tried. */
  isBusy = true;
  /** Called when any of that has changed. */
  onChange = () => {};

  constructor() {
    this.updateButton.classList.add("update");
    this.updateButton.hidden = true;
  }

  /** Whether the app would open with no network. */
  get isWhole() {
    return Boolean(this.registration?.active);
  }

  /** @param {{ loaded: number, total: number }} progress In bytes. */
  showProgress({ loaded, total }) {
    this.bar.max = total;
    this.bar.value = loaded;
  }

  /**
   * Resolves once the app's files come from the phone, or cannot be kept there. The engine waits
   * for that, so that a first visit fetches each file once.
   * @param {() => void} onDownload Called if that takes a download.
   */
  async start(onDownload) {
    const workers = navigator.serviceWorker;
    // There are none on a page that is not sent over HTTPS.
    if (workers) {
      const known = await workers.getRegistration().catch(() => undefined);
      const scope = new URL(".", location.href).href;
      if (known?.scope === scope && known.active) this.watch(known);
      else await this.download(scope, onDownload);
      this.reloadOnUpdate();
      document.addEventListener("visibilitychange", () => this.check());
      addEventListener("online", () => this.check());
    }
    // Without a copy on the phone, it is the engine that downloads.
    this.bar.hidden = this.isWhole;
    this.isBusy = false;
    this.onChange();
  }

  /**
   * @param {string} scope
   * @param {() => void} onDownload
   */
  async download(scope, onDownload) {
    onDownload();
    this.bar.hidden = false;
    const progress = new BroadcastChannel(`crokistats ${scope} `);
    progress.onmessage = ({ data }) => this.showProgress(data);
    await this.register();
    const { installing, waiting, active } = this.registration ?? {};
    await settled(installing ?? waiting ?? active);
    progress.close();
  }

  /** Where that fails, the app still runs while there is a network, and Records says so. */
  async register() {
    const registration = await navigator.serviceWorker.register("sw.js").catch(() => null);
    if (registration) this.watch(registration);
  }

  /** Looks for a new version, or tries again to keep this one. With no network, it finds none. */
  async check() {
    if (document.hidden) return;
    if (this.isWhole) await this.registration?.update().catch(() => {});
    else await this.register();
  }

  /** @param {ServiceWorkerRegistration} registration */
  watch(registration) {
    this.registration = registration;
    const show = () => {
      this.updateButton.hidden = !(registration.waiting && registration.active);
      this.onChange();
    };
    const follow = () => registration.installing?.addEventListener("statechange", show);
    registration.onupdatefound = follow;
    follow();
    show();
  }

  /** Has every tab start afresh when a new version takes over, whichever tab asked for it. */
  reloadOnUpdate() {
    const workers = navigator.serviceWorker;
    let current = this.registration?.active;
    workers.addEventListener("controllerchange", async () => {
      const isUpdate = current && current !== workers.controller;
      current = workers.controller;
      await settled(current);
      if (isUpdate) location.reload();
    });
  }

  update() {
    this.registration?.waiting?.postMessage("take over");
  }
}

/**
 * Resolves once a service worker answers requests, or never will.
 * @param {ServiceWorker | null | undefined} worker
 */
async function settled(worker) {
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve));
  }
}
