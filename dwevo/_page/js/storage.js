// What survives a reload. Each key holds {version, value} as JSON, and play goes on without any.

import { endNotice, setNotice } from "./notices.js";

const STORED_VERSION = 1;

/**
 * What a key's text turned out to hold.
 * @template Value
 * @typedef {object} Found
 * @property {"sound" | "newer" | "damaged"} condition
 * @property {Value | null} value Of a damaged one, the part that is sound, if any is.
 * @property {number} [time] When it was stored, if it says.
 * @property {any} [origin] Where it was copied from, if it says.
 * @property {any[]} [details] Of the damage, for the words that tell of it.
 */

/** In a private window, or with storage full, any use of it may throw. Returns null if it does. */
export function ifPossible(/** @type {() => any} */ use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export const storedText = (/** @type {string} */ key) => ifPossible(() => localStorage.getItem(key));
export const forget = (/** @type {string} */ key) => ifPossible(() => localStorage.removeItem(key));

/** Returns whether the browser took it. */
export function storeText(/** @type {string} */ key, /** @type {string} */ text) {
  ifPossible(() => localStorage.setItem(key, text));
  return storedText(key) === text;
}

/** Returns the text that was stored, or null if the browser would not take it. */
export function store(/** @type {string} */ key, /** @type {Record<string, any>} */ contents) {
  const text = JSON.stringify({ version: STORED_VERSION, ...contents });
  return storeText(key, text) ? text : null;
}

/** Somebody may be able to mend it, so the last damaged text of each key is kept beside it. */
export const setAside = (/** @type {string} */ key, /** @type {string} */ text) =>
  storeText(`${key}.damaged`, text);

/**
 * @template Value
 * @param {string | null} text
 * @param {(stored: any) => Value} read Throws if it is damaged, with any part that is sound as `held`.
 * @returns {Found<Value>}
 */
export function parseStored(text, read) {
  if (text === null) return { condition: "sound", value: null };
  let stated = {};
  try {
    const { version, value, time, origin } = JSON.parse(text);
    if (version > STORED_VERSION) return { condition: "newer", value: null };
    if (version !== STORED_VERSION) throw new Error("no version");
    stated = { time: Number.isSafeInteger(time) ? time : undefined, origin };
    return { condition: "sound", value: value === null ? null : read(value), ...stated };
  } catch (error) {
    if (error.message === "newerLog") return { condition: "newer", value: null };
    return { condition: "damaged", value: error.held ?? null, details: error.values ?? [], ...stated };
  }
}

/**
 * One key, such as that of the settings, which other tabs may write too.
 * @template Value
 */
export class StoredSlot {
  #name;
  #key;
  #read;
  #adopt;
  /** The text that this tab last read or wrote. */
  #seen = null;
  #isNewer = false;

  /**
   * @param {string} name
   * @param {(stored: any) => Value} read Throws if it is damaged.
   * @param {(theirs: Value) => void} adopt Hears of another tab's value.
   */
  constructor(name, read, adopt) {
    this.#name = name;
    this.#key = `dwevo.${name}`;
    this.#read = read;
    this.#adopt = adopt;
    addEventListener("storage", (event) => event.key === this.#key && this.#catchUp());
    addEventListener("pageshow", (event) => event.persisted && this.#catchUp());
  }

  /** Returns the stored value, or null. A damaged one is set aside, and so is told of only once. */
  load() {
    this.#seen = storedText(this.#key);
    const { condition, value } = parseStored(this.#seen, this.#read);
    this.#isNewer = condition === "newer";
    if (condition === "damaged") {
      setNotice(`${this.#name} loss`, { key: `${this.#name}Damaged`, until: "closed" });
      setAside(this.#key, this.#seen);
      forget(this.#key);
      this.#seen = null;
    }
    return value;
  }

  /** Returns false if another tab came first. Its value then stands, and ours is not stored. */
  save(value) {
    if (this.#catchUp()) return false;
    const text = this.#isNewer ? null : store(this.#key, { value });
    if (text === null) {
      setNotice("change", { key: this.#isNewer ? "newerStorage" : "changeNotKept" });
    } else {
      this.#seen = text;
      endNotice("change");
    }
    return true;
  }

  /** Returns whether another tab has stored something sound since, which this tab then takes over. */
  #catchUp() {
    if (storedText(this.#key) === this.#seen) return false;
    const value = this.load();
    if (value !== null) this.#adopt(value);
    return value !== null;
  }
}
