// The last ten games. Each has a key of its own, so that starting one never writes over another.
//
// Every tab holds them all, and hears what the others store. Moves that the browser would not take
// stay here, are tried again, and never give way to another tab's: the game then forks in two.

import { endNotice, setNotice } from "./notices.js";
import { isPersonsMove, stateOf } from "./rules/game.js";
import { gameIn, logOf } from "./rules/log.js";
import { forget, ifPossible, keepDamaged, parseStored, store, storedText } from "./storage.js";

/**
 * @typedef {object} Shelved
 * @property {string} key
 * @property {import("./rules/game.js").Game} game
 * @property {number} time Of its last change.
 * @property {string | null} seen The text that this tab last read or wrote under its key.
 * @property {boolean} isKept False while it has moves that only this tab knows.
 * @property {any[] | null} damage Set while `game` is only the sound part of what is stored.
 */

const MOST_GAMES = 10;
// Earlier pages had just the first two keys, and stored no time.
const GAME_KEY = /^dwevo\.(game|replaced|game-[\d-]+)$/;
const OWN_GAME = "dwevo.current"; // In the tab's own storage, so that a reload keeps to its game.

/** @type {Set<Shelved>} */
const shelf = new Set();
/** @type {Shelved | null} */
let current = null;

export const currentlyShelved = () => current;
export const latestFirst = () => [...shelf].sort((first, second) => second.time - first.time);

const under = (/** @type {string} */ key) => [...shelf].find((shelved) => shelved.key === key);
const nextTime = () => Math.max(Date.now(), (latestFirst()[0]?.time ?? 0) + 1);
const isTouched = (/** @type {Shelved} */ { game }) => game.moves.some((_, at) => isPersonsMove(game, at));

/** Whether somebody would miss this game: it is unfinished, and a person has moved in it. */
export const wouldBeMissed = (/** @type {Shelved} */ shelved) =>
  isTouched(shelved) && !stateOf(shelved.game).isOver;

function unusedKey() {
  let time = nextTime();
  while (storedText(`dwevo.game-${time}`) !== null || under(`dwevo.game-${time}`)) time += 1;
  return `dwevo.game-${time}`;
}

export function makeCurrent(/** @type {Shelved} */ shelved) {
  current = shelved;
  ifPossible(() => sessionStorage.setItem(OWN_GAME, shelved.key));
}

/** Returns the games that must go to make room for one more: untouched, finished, and then the oldest. */
export function gamesInTheWay() {
  const rank = (/** @type {Shelved} */ shelved) =>
    Number(isTouched(shelved)) + Number(wouldBeMissed(shelved));
  const oldestFirst = latestFirst().reverse();
  oldestFirst.sort((first, second) => rank(first) - rank(second));
  return oldestFirst.slice(0, Math.max(shelf.size + 1 - MOST_GAMES, 0));
}

export function shelvedLike(/** @type {import("./rules/game.js").Game} */ game) {
  const log = logOf(game);
  return [...shelf].find((shelved) => logOf(shelved.game) === log);
}

/** Puts a new game on the shelf, as the current one. Those that are `dropped` go only if it could be stored. */
export function shelve(/** @type {import("./rules/game.js").Game} */ game, /** @type {Shelved[]} */ dropped) {
  const shelved = { key: unusedKey(), game, time: nextTime(), seen: null, isKept: false, damage: null };
  shelf.add(shelved);
  makeCurrent(shelved);
  storeWhatIsNotKept();
  for (const old of shelved.isKept ? dropped : []) {
    shelf.delete(old);
    forget(old.key);
  }
  return shelved;
}

/** Stores a move of the current game. Returns false if another tab has moved first. */
export function keepMove(/** @type {import("./rules/game.js").Game} */ game) {
  const before = current.game;
  catchUp(current.key);
  if (current.game !== before) return false;
  Object.assign(current, { game, time: nextTime(), isKept: false, damage: null });
  storeWhatIsNotKept();
  return true;
}

function storeWhatIsNotKept() {
  for (const shelved of shelf) {
    if (!shelved.isKept) catchUp(shelved.key);
    if (shelved.isKept) continue;
    const text = store(shelved.key, { value: logOf(shelved.game), time: shelved.time });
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
  if (found.condition === "damaged") keepDamaged("game", text);
  if (found.condition === "newer") setNotice("newer game", { key: "newerGame", until: "closed" });

  const untimed = key === "dwevo.game" ? 1 : 0;
  const time = Number.isSafeInteger(found.time) ? found.time : untimed;
  const theirs = { key, game: found.value, time, seen: text, isKept: true, damage: found.details ?? null };
  if (ours) {
    reconcile(ours, theirs, found.condition);
  } else if (theirs.game) {
    shelf.add(theirs);
  } else if (found.condition === "damaged") {
    setNotice("game loss", { key: "gameDamaged", until: "closed" });
    forget(key);
  }
}

/** @type {(ours: Shelved, theirs: Shelved, condition: string) => void} */
function reconcile(ours, theirs, condition) {
  if (condition === "damaged") {
    Object.assign(ours, { seen: theirs.seen, isKept: ours.damage !== null }); // Ours will mend it.
  } else if (condition === "sound" && !theirs.game) {
    // Another tab has dropped it. A game in hand stays, and its next move stores it again.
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

function catchUpWithAll() {
  const storedKeys = ifPossible(() => Object.keys(localStorage)) ?? [];
  const keys = new Set([...storedKeys, ...[...shelf].map(({ key }) => key)]);
  for (const key of keys) if (GAME_KEY.test(key)) catchUp(key);
  storeWhatIsNotKept();
}

export function loadShelf() {
  catchUpWithAll();
  const own = under(ifPossible(() => sessionStorage.getItem(OWN_GAME))) ?? latestFirst()[0];
  if (own) makeCurrent(own);
}

function hearOfOtherTabs() {
  catchUpWithAll();
  dispatchEvent(new Event("shelf"));
}

addEventListener("storage", hearOfOtherTabs);
addEventListener("pageshow", (event) => event.persisted && hearOfOtherTabs());
addEventListener("pagehide", storeWhatIsNotKept);
