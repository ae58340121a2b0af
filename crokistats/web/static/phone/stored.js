// What a phone remembers.

import { appFolder, clubKey } from "./address.js";

/** @typedef {Pick<Storage, "getItem" | "setItem">} Shelf */

/**
 * A value that outlives a reload. It is read afresh each time, as another tab may have changed it.
 * @template T
 */
export class Stored {
  /**
   * The value as JSON, while the browser's storage is full or forbidden.
   * @type {string | null}
   */
  unstored = null;

  /**
   * @param {string} name
   * @param {T} initial
   * @param {Shelf} [shelf] Where it is stored, if not in the storage that a whole host shares.
   */
  constructor(name, initial, shelf) {
    this.key = shelf ? name : `crokistats-1-${clubKey() || appFolder()}-${name}`;
    this.shelf = shelf;
    this.initial = JSON.stringify(initial);
  }

  get storage() {
    return this.shelf ?? localStorage;
  }

  /** @returns {T} */
  get value() {
    try {
      return JSON.parse(this.unstored ?? this.storage.getItem(this.key) ?? this.initial);
    } catch {
      return JSON.parse(this.initial);
    }
  }

  set value(value) {
    const text = JSON.stringify(value);
    try {
      this.storage.setItem(this.key, text);
      this.unstored = null;
    } catch {
      this.unstored = text;
    }
  }

  /** @param {(value: T) => void} edit Changes the value in place. */
  change(edit) {
    const { value } = this;
    edit(value);
    this.value = value;
  }
}
