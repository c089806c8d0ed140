// The language, how the player likes a game to run, and the choices for a new game.

import { StoredSlot } from "./storage.js";
import { setLanguage } from "./words.js";

export const settings = {
  language: navigator.language.startsWith("ja") ? "ja" : "en",
  rollsOn: true,
  hints: false,
  /** @type {string[]} As last typed, by seat. Both games' forms share them. */
  names: [],
  /** @type {Record<string, string | boolean>} Each other field of those forms that somebody has set. */
  choices: {},
};

function checkedSettings({ language, rollsOn, hints, names = [], choices = {} }) {
  if (!["en", "ja"].includes(language)) throw new Error("no such language");
  return {
    language,
    rollsOn: Boolean(rollsOn),
    hints: Boolean(hints),
    names: names.map(String),
    choices: { ...choices },
  };
}

function applySettings(changes) {
  Object.assign(settings, changes);
  setLanguage(settings.language);
  dispatchEvent(new Event("settings"));
}

const settingsSlot = new StoredSlot("settings", checkedSettings, applySettings);

export const loadSettings = () => applySettings(settingsSlot.load());

export function changeSettings(changes) {
  // A save that fails has taken over another tab's settings, and the change then goes on top of those.
  let isSaved = false;
  while (!isSaved) isSaved = settingsSlot.save({ ...settings, ...changes });
  applySettings(changes);
}
