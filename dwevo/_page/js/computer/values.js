// The mover's chance to win at burst, after banking each number of points.
//
// Two players of the article's variants have exact tables. Any other game gets a rough one.

import { data, numbersOf, theSet } from "../data.js";
import { variantOf } from "../rules/game.js";
import { RoughTable } from "./rough-table.js";

const LEAST_CHANCE = 1e-6;
// By players: up to which target a rough table was measured to be within five points. With more
// players, that holds only up to the variant's usual target.
const MEASURED_TARGETS = { 2: 200, 3: 200, 4: 100 };
const CERTAINTY = 65535; // A shipped chance is a share of this, in two bytes with the low one first.

function bagKey(dice) {
  const numbers = dice.map((die) => numbersOf(die).join(""));
  return numbers.sort().join();
}

const isOfTheArticle = (game) => variantOf(game) !== "ownRules" && bagKey(game.dice) === bagKey(theSet);

function isMeasured(game) {
  if (!isOfTheArticle(game)) return false;
  const usualTarget = data.variants[variantOf(game)].target;
  return game.rules.target <= (MEASURED_TARGETS[game.players.length] ?? usualTarget);
}

/** Returns the shipped table for a game, or null if there is none. */
function exactTable(game) {
  if (game.players.length !== 2 || !isOfTheArticle(game)) return null;
  const { goal, chances } = data.values[variantOf(game)];
  const bytes = atob(chances);
  function chance(moversNeed, othersNeed) {
    const at = 2 * ((moversNeed - 1) * goal + othersNeed - 1);
    return (bytes.charCodeAt(at) + 256 * bytes.charCodeAt(at + 1)) / CERTAINTY;
  }
  return { goal, chance };
}

let roughTable = { rules: null, filled: null }; // That of the last game that needed one.

/** A table is rounded, or is an estimate, so it can never say that a game is decided. */
export const uncertain = (/** @type {number} */ chance) =>
  Math.min(Math.max(chance, LEAST_CHANCE), 1 - LEAST_CHANCE);

/** Returns the mover's chance after banking each number of points. The last, for a win, is 1. */
function endingsFrom(/** @type {number} */ need, /** @type {(needLeft: number) => number} */ chanceWith) {
  const chances = [];
  let best = 0;
  for (let points = 0; points < need; points++) {
    // More points never hurt, though a parabola near 0 or 1 may say so.
    best = Math.max(best, uncertain(chanceWith(need - points)));
    chances.push(best);
  }
  return [...chances, 1];
}

/**
 * Returns those chances for the seats' needs, listed from the mover, whether they are rough, and whether
 * they are known to be within five points.
 */
export async function endingsOf(game, [need, ...others]) {
  const exact = exactTable(game);
  if (exact && Math.max(need, ...others) <= exact.goal) {
    const [rival] = others;
    return {
      isRough: false,
      isTrusted: true,
      chances: endingsFrom(need, (left) => 1 - exact.chance(rival, left)),
    };
  }
  const rules = JSON.stringify(game.rules);
  if (roughTable.rules !== rules) roughTable = { rules, filled: new RoughTable(game).fill() };
  const table = await roughTable.filled;
  return {
    isRough: true,
    isTrusted: isMeasured(game),
    chances: endingsFrom(need, (left) => table.chanceOfLastSeat([...others, left])),
  };
}
