// Every game. Each has a key of its own, so that starting one never writes over another.
//
// Every tab holds them all, and hears what the others store. Moves that the browser would not take
// stay here, are tried again, and never give way to another tab's: the game then forks in two.

import { endNotice, setNotice } from "./notices.js";
import { carriesOn, hasSameSetup, isPersonsMove } from "./rules/game.js";
import { gameIn, logOf } from "./rules/log.js";
import { forget, ifPossible, parseStored, setAside, store, storeText, storedText } from "./storage.js";

/** @typedef {import("./rules/game.js").Game} Game */

/**
 * @typedef {object} Shelved
 * @property {string} key
 * @property {Game} game
 * @property {number} time Of its last change.
 * @property {string | null} seen The text that this tab last read or wrote under its key.
 * @property {boolean} isKept False while it has moves that only this tab knows.
 * @property {any[] | null} damage Set while `game` is only the sound part of what is stored.
 * @property {{key: string, time: number}} [origin] An older page's key, and the time of its last copy.
 * @property {boolean} [isRemoved] It then stays in this tab alone, so that this can be undone.
 */

const GAME_KEY = /^dwevo\.kept-\d+$/;
// An older page that is still open may erase what it finds under these, so games move out of them.
const OLDER_KEY = /^dwevo\.(game|replaced|game-[\d-]+)$/;
const OWN_GAME = "dwevo.current"; // In the tab's own storage, so that a reload keeps to its game.

/** @type {Set<Shelved>} */
const shelf = new Set();
/** @type {Shelved | null} */
let current = null;

export const currentlyShelved = () => current;
export const latestFirst = () => [...shelf].sort((first, second) => second.time - first.time);

const inUse = () => latestFirst().filter((row) => !row.isRemoved);
const under = (/** @type {string} */ key) => [...shelf].find((shelved) => shelved.key === key);
const nextTime = () => Math.max(Date.now(), (latestFirst()[0]?.time ?? 0) + 1);
const isTouched = (/** @type {Shelved} */ { game }) => game.moves.some((_, at) => isPersonsMove(game, at));

function unusedKey(time = nextTime()) {
  const key = `dwevo.kept-${time}`;
  return storedText(key) === null && !under(key) ? key : unusedKey(time + 1);
}

export function makeCurrent(/** @type {Shelved | null} */ shelved) {
  current = shelved;
  ifPossible(() => sessionStorage.setItem(OWN_GAME, shelved?.key ?? ""));
}

/** Returns a game's own row, or else one that it only carries further, or else a new one. */
function rowFor(/** @type {Game} */ game, /** @type {number} */ time, /** @type {Shelved[]} */ rows) {
  const earlier = rows.filter((row) => carriesOn(game, row.game));
  const furthest = earlier.sort((first, second) => second.game.moves.length - first.game.moves.length)[0];
  if (furthest) return furthest;
  const row = { key: unusedKey(time), game, time, seen: null, isKept: false, damage: null };
  shelf.add(row);
  return row;
}

function update(/** @type {Shelved} */ row, /** @type {Game} */ game, /** @type {number} */ time) {
  Object.assign(row, { game, time, isKept: false, damage: null });
}

export function shelve(/** @type {Game} */ game) {
  const row = rowFor(game, nextTime(), inUse());
  if (game.moves.length > row.game.moves.length) update(row, game, nextTime());
  makeCurrent(row);
  storeWhatIsNotKept();
  return row;
}

export function setRemoved(/** @type {Shelved} */ row, /** @type {boolean} */ isRemoved) {
  if (isRemoved) forget(row.key);
  if (isRemoved && row.origin && !row.isKept) forget(row.origin.key);
  Object.assign(row, { isRemoved, isKept: isRemoved, seen: storedText(row.key) });
  if (!current || current.isRemoved) makeCurrent(inUse()[0] ?? null);
  storeWhatIsNotKept();
}

/** Stores a move of the current game. Returns false if another tab has moved first. */
export function keepMove(/** @type {Game} */ game) {
  const before = current.game;
  catchUp(current.key);
  if (current.game !== before) return false;
  update(current, game, nextTime());
  storeWhatIsNotKept();
  return true;
}

function storeWhatIsNotKept() {
  for (const shelved of shelf) {
    if (!shelved.isKept) catchUp(shelved.key);
    if (shelved.isKept) continue;
    const { key, game, time, origin } = shelved;
    const text = store(key, { value: logOf(game), time, origin });
    if (text !== null) Object.assign(shelved, { seen: text, isKept: true });
  }
  const isAtRisk = (/** @type {Shelved} */ shelved) =>
    !shelved.isKept && (shelved === current || isTouched(shelved));
  if ([...shelf].some(isAtRisk)) setNotice("storage", { key: "noStorage", until: "cause" });
  else endNotice("storage");
}

/** Takes in what is stored under a key, if that is news to this tab. */
function catchUp(/** @type {string} */ key) {
  const ours = under(key);
  const text = storedText(key);
  if (text === (ours?.seen ?? null)) return;
  const found = parseStored(text, gameIn);
  const isSetAside = found.condition === "damaged" && setAside(key, text);
  if (found.condition === "newer") setNotice("newer game", { key: "newerGame", until: "closed" });

  const { value: game, time = 0, origin, details: damage = null } = found;
  const theirs = { key, game, time, seen: text, isKept: true, damage, origin, isRemoved: false };
  if (ours) {
    reconcile(ours, theirs, found.condition);
  } else if (theirs.game) {
    shelf.add(theirs);
  } else if (found.condition === "damaged") {
    setNotice("game loss", { key: "gameDamaged", until: "closed" });
    if (isSetAside) forget(key);
  }
}

/** @type {(ours: Shelved, theirs: Shelved, condition: string) => void} */
function reconcile(ours, theirs, condition) {
  if (condition === "damaged") {
    Object.assign(ours, { seen: theirs.seen, isKept: ours.damage !== null }); // Ours will mend it.
  } else if (condition === "sound" && !theirs.game) {
    // Another tab has removed it. A game in hand stays, and its next move stores it again.
    ours.seen = theirs.seen;
    if (ours.isKept && ours !== current) shelf.delete(ours);
  } else if (condition === "sound" && ours.isKept) {
    Object.assign(ours, theirs);
  } else {
    Object.assign(ours, { key: unusedKey(), seen: null, isKept: false });
    if (ours === current) makeCurrent(ours);
    if (theirs.game) shelf.add(theirs);
  }
}

/** Moves an older page's game to a key of ours. Its own key goes only once the copy is stored. */
function takeOver(/** @type {string} */ olderKey) {
  const text = storedText(olderKey);
  // The earliest pages stored no time, and had a game and one before it.
  const { condition, value: game, time = olderKey === "dwevo.game" ? 1 : 0 } = parseStored(text, gameIn);
  let isCopied = false;
  if (condition === "sound" && game) {
    const row = rowForOlder(game, time, olderKey);
    storeWhatIsNotKept();
    isCopied = row.isKept;
  } else if (condition === "damaged") {
    const key = unusedKey(time);
    isCopied = storeText(key, text);
    if (isCopied) catchUp(key);
    else setNotice("game loss", { key: "gameDamaged", until: "closed" });
  } else if (condition === "newer") {
    setNotice("newer game", { key: "newerGame", until: "closed" });
  }
  if (isCopied && storedText(olderKey) === text) forget(olderKey);
}

/** A row in which this page has not moved follows the older page even back through an undo. */
function rowForOlder(/** @type {Game} */ game, /** @type {number} */ time, /** @type {string} */ olderKey) {
  // Before 3.0.0, a game went from the one key to the other when it was replaced.
  const key = olderKey === "dwevo.replaced" ? "dwevo.game" : olderKey;
  const rows = inUse().filter((row) => row.origin?.key === key && hasSameSetup(game, row.game));
  const copy = rows.find((row) => row.origin.time === row.time && row.time < time);
  const ahead = rows.find((row) => carriesOn(row.game, game));
  if (ahead && !copy) return ahead;
  const row = copy ?? rowFor(game, time, rows);
  update(row, game, Math.max(time, row.time));
  row.origin = { key, time: row.time };
  return row;
}

function catchUpWithAll() {
  const storedKeys = ifPossible(() => Object.keys(localStorage)) ?? [];
  const keys = new Set([...storedKeys, ...[...shelf].map(({ key }) => key)]);
  for (const key of keys) if (GAME_KEY.test(key)) catchUp(key);
  for (const key of keys) if (OLDER_KEY.test(key)) takeOver(key);
  storeWhatIsNotKept();
}

export function loadShelf() {
  catchUpWithAll();
  const ownKey = ifPossible(() => sessionStorage.getItem(OWN_GAME));
  const rows = latestFirst();
  makeCurrent(rows.find(({ key, origin }) => [key, origin?.key].includes(ownKey)) ?? rows[0] ?? null);
}

function hearOfOtherTabs() {
  catchUpWithAll();
  dispatchEvent(new Event("shelf"));
}

addEventListener("storage", hearOfOtherTabs);
addEventListener("pageshow", (event) => event.persisted && hearOfOtherTabs());
addEventListener("pagehide", storeWhatIsNotKept);
