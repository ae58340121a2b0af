// The phone's own records, in IndexedDB. A change counts only once it is on the disk.
//
// There are two stores. "values" has what the page keeps at each tap, as JSON. "files" has the
// engine's folder, of which each tab's engine holds a copy. The browser runs the transactions of
// all tabs one after another, and each reads before it writes, so no tab undoes another's work.

import { appFolder } from "../phone/address.js";
import { Refused } from "../phone/back_end.js";

/**
 * @typedef {object} StoredFile
 * @property {string} path
 * @property {string | null} text It is null once the file has been deleted.
 * @property {number} serial It is higher than that of any file that was written before.
 */

const LAYOUT = 1;
const FULL = "This phone's storage is full. Free some space.";
const FORBIDDEN =
  "This browser refuses to store records. Allow this site to keep data, and reload.";

export class Database {
  name = `crokistats ${appFolder()}`;
  otherTabs = new BroadcastChannel(this.name);
  /** @type {IDBDatabase | null} */
  connection = null;
  /** Why nothing can be stored, if nothing can. */
  fault = "";
  /**
   * The values as they are on the disk. Within `change`, they are as they will be.
   * @type {Map<string, string>}
   */
  values = new Map();
  /**
   * The files as they are on the disk, by their paths.
   * @type {Map<string, StoredFile>}
   */
  files = new Map();
  latestSerial = 0;
  hasAskedToPersist = false;
  /** Called when another tab may have changed something. */
  onChange = () => {};

  async open() {
    try {
      this.connection = await connect(this.name);
      // The browser closes it when the site's data is cleared, and a later app when it needs to.
      this.connection.onclose = () => location.reload();
      this.connection.onversionchange = () => location.reload();
      await this.refresh();
    } catch (error) {
      this.connection = null;
      this.fault = refusalOf(error).message;
    }
    const catchUp = () => this.refresh().then(() => this.onChange());
    this.otherTabs.onmessage = catchUp;
    // A tab that the phone had frozen may have missed messages.
    document.addEventListener("visibilitychange", catchUp);
  }

  /** @param {string} name */
  getItem(name) {
    return this.values.get(name) ?? null;
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  setItem(name, text) {
    this.values.set(name, text);
  }

  /** Reads what other tabs have stored. */
  async refresh() {
    if (this.connection) await this.transact("readonly", () => {});
  }

  /** @param {() => void} edit Reads and sets values. */
  change(edit) {
    return this.transact("readwrite", (transaction) => {
      const stored = this.values;
      const edited = new Map(stored);
      this.values = edited;
      try {
        edit();
      } finally {
        this.values = stored;
      }
      const changed = [...edited].filter(([name, text]) => text !== stored.get(name));
      for (const [name, text] of changed) transaction.objectStore("values").put({ name, text });
      if (changed.length) this.afterWriting(transaction, () => (this.values = edited));
    });
  }

  /**
   * Stores files together, unless another tab has changed one of them since it was read.
   * @param {Record<string, string | null>} texts By their paths.
   * @param {Map<string, number>} serials Those of the files as they were read.
   * @returns {Promise<StoredFile[] | null>} Null if they were not stored.
   */
  async write(texts, serials) {
    /** @type {StoredFile[] | null} */
    let written = null;
    await this.transact("readwrite", (transaction) => {
      const paths = Object.keys(texts);
      if (paths.some((path) => this.files.get(path)?.serial !== serials.get(path))) return;
      const serial = this.latestSerial + 1;
      const files = paths.map((path) => ({ path, text: texts[path], serial }));
      for (const file of files) transaction.objectStore("files").put(file);
      this.afterWriting(transaction, () => this.takeFiles(files));
      written = files;
    });
    return written;
  }

  /**
   * @param {IDBTransaction} transaction
   * @param {() => void} takeIn
   */
  afterWriting(transaction, takeIn) {
    transaction.addEventListener("complete", () => {
      takeIn();
      this.otherTabs.postMessage("changed");
      // Some browsers put this to the player, so it waits until there is something to lose.
      if (!this.hasAskedToPersist) navigator.storage?.persist?.();
      this.hasAskedToPersist = true;
    });
  }

  /** @param {StoredFile[]} files */
  takeFiles(files) {
    for (const file of files) {
      this.files.set(file.path, file);
      this.latestSerial = Math.max(this.latestSerial, file.serial);
    }
  }

  /**
   * Brings `values` and `files` up to date, and then does some work in the same transaction.
   * @param {IDBTransactionMode} mode
   * @param {(transaction: IDBTransaction) => void} work
   */
  async transact(mode, work) {
    if (!this.connection) throw new Refused(this.fault);
    try {
      const stores = ["values", "files"];
      const transaction = this.connection.transaction(stores, mode, { durability: "strict" });
      const later = IDBKeyRange.lowerBound(this.latestSerial, true);
      const [values, files] = await Promise.all([
        resultOf(transaction.objectStore("values").getAll()),
        resultOf(transaction.objectStore("files").index("serial").getAll(later)),
      ]);
      this.values = new Map(values.map(({ name, text }) => [name, text]));
      this.takeFiles(files);
      try {
        work(transaction);
      } catch (error) {
        transaction.abort();
        throw error;
      }
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error ?? new DOMException());
      });
    } catch (error) {
      throw error instanceof DOMException ? refusalOf(error) : error;
    }
  }
}

/** @param {string} name */
function connect(name) {
  const request = indexedDB.open(name, LAYOUT);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("values", { keyPath: "name" });
    request.result.createObjectStore("files", { keyPath: "path" }).createIndex("serial", "serial");
  };
  return resultOf(request);
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {unknown} error The browser's. */
function refusalOf(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return new Refused(isFull ? FULL : FORBIDDEN);
}
