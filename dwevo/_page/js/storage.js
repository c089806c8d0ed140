// What survives a reload. Each slot holds {version, value} as JSON, and play goes on without it.

import { endNotice, setNotice } from "./notices.js";

const STORED_VERSION = 1;

/**
 * What a slot's text turned out to hold.
 * @template Value
 * @typedef {object} Found
 * @property {"sound" | "newer" | "damaged"} condition
 * @property {Value | null} value Of a damaged one, the part that is sound, if any is.
 * @property {any[]} [details] Of the damage, for the words that tell of it.
 */

/**
 * One key of localStorage, which other tabs may write too.
 * @template Value
 */
export class StoredSlot {
  #name;
  #key;
  #read;
  #adopt;
  /** The text that this tab last read or wrote. */
  #seen = null;
  /** @type {Found<Value>["condition"]} Of that text. */
  #condition = "sound";
  /** What this tab holds, while it knows that the stored text has been damaged since. */
  #unsaved = null;
  #lastSound = null;

  /**
   * @param {string} name
   * @param {(stored: any) => Value} read Throws if it is damaged, with any part that is sound as `held`.
   * @param {(theirs: Value, followsDamage: boolean) => void} adopt Hears of another tab's value.
   */
  constructor(name, read, adopt) {
    this.#name = name;
    this.#key = `dwevo.${name}`;
    this.#read = read;
    this.#adopt = adopt;
    addEventListener("storage", (event) => event.key === this.#key && this.#catchUp());
    addEventListener("pageshow", (event) => event.persisted && this.#catchUp());
    // A sound value must not go with the only tab that has it.
    addEventListener("pagehide", () => this.#unsaved && this.save(this.#unsaved));
  }

  get isDamaged() {
    return this.#condition === "damaged";
  }

  /** Returns the stored value, or as much of it as is sound, or null. */
  load() {
    const { value, details } = this.#look();
    if (this.isDamaged) {
      const isPartlyKept = value !== null;
      const awaitsPerson = isPartlyKept && this.#name === "game";
      setNotice(`${this.#name} ${awaitsPerson ? "damage" : "loss"}`, {
        key: `${this.#name}${isPartlyKept ? "PartlyKept" : "Damaged"}`,
        values: details,
        until: awaitsPerson ? "cause" : "closed",
      });
    }
    return value;
  }

  /** Returns false if another tab came first. Its value then stands, and ours is not stored. */
  save(value) {
    if (this.#catchUp()) return false;
    this.rewrite(value);
    endNotice(`${this.#name} damage`);
    return true;
  }

  /** Stores a value whatever is there, unless a newer page put that there. */
  rewrite(value) {
    this.#lastSound = value;
    this.#unsaved = null;
    if (this.#condition === "newer") return;
    const text = JSON.stringify({ version: STORED_VERSION, value });
    try {
      localStorage.setItem(this.#key, text);
    } catch {
      this.#reportFailure();
      return;
    }
    this.#seen = text;
    this.#condition = "sound";
    endNotice(`${this.#name} failure`);
  }

  /** Returns whether another tab has stored something sound since, which this tab then takes over. */
  #catchUp() {
    if (this.#storedText() === this.#seen) return false;
    const followsDamage = this.#unsaved !== null;
    const ours = this.#lastSound;
    const { value } = this.#look();
    if (this.isDamaged) this.#unsaved = ours;
    if (this.#condition !== "sound" || value === null) return false;
    this.#unsaved = null;
    endNotice(`${this.#name} damage`);
    this.#adopt(value, followsDamage);
    return true;
  }

  /** @returns {Found<Value>} */
  #look() {
    this.#seen = this.#storedText();
    const found = this.#parse(this.#seen);
    this.#condition = found.condition;
    if (found.condition === "newer") {
      setNotice(`${this.#name} newer`, { key: "newerStorage", until: "cause" });
    } else endNotice(`${this.#name} newer`);
    if (found.condition === "damaged") this.#keepDamagedCopy();
    return found;
  }

  /** @returns {Found<Value>} */
  #parse(/** @type {string | null} */ text) {
    if (text === null) return { condition: "sound", value: null };
    try {
      const { version, value } = JSON.parse(text);
      if (version > STORED_VERSION) return { condition: "newer", value: null };
      if (version !== STORED_VERSION) throw new Error("no version");
      const read = value === null ? null : this.#read(value);
      this.#lastSound = value;
      return { condition: "sound", value: read };
    } catch (error) {
      return { condition: "damaged", value: error.held ?? null, details: error.values ?? [] };
    }
  }

  #storedText() {
    try {
      return localStorage.getItem(this.#key);
    } catch {
      this.#reportFailure();
      return this.#seen;
    }
  }

  #keepDamagedCopy() {
    try {
      localStorage.setItem(`${this.#key}.damaged`, this.#seen);
    } catch {
      this.#reportFailure();
    }
  }

  #reportFailure() {
    setNotice(`${this.#name} failure`, { key: "noStorage", until: "cause" });
  }
}
