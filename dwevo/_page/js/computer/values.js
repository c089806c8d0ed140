// The mover's chance to win at burst, after banking each number of points.
//
// Two players of the article's variants have exact tables. Any other game gets a rough one.

import { data, numbersOf, theSet } from "../data.js";
import { RoughTable } from "./rough-table.js";

const LEAST_CHANCE = 1e-6;
const CERTAINTY = 65535; // A shipped chance is a share of this, in two bytes with the low one first.
const RULES_THAT_MATTER = ["players", "zeros", "consecutive", "forced", "handful", "replace"];

function bagKey(dice) {
  const numbers = dice.map((die) => numbersOf(die).join(""));
  return numbers.sort().join();
}

/** Returns the shipped table for a game, or null if there is none. */
function exactTable(game) {
  const isAlike = (rules) => RULES_THAT_MATTER.every((rule) => rules[rule] === game.rules[rule]);
  const variant = Object.keys(data.variants).find((name) => isAlike(data.variants[name]));
  if (!variant || bagKey(game.dice) !== bagKey(theSet)) return null;

  const { goal, chances } = data.values[variant];
  const bytes = atob(chances);
  function chance(moversNeed, othersNeed) {
    const at = 2 * ((moversNeed - 1) * goal + othersNeed - 1);
    return (bytes.charCodeAt(at) + 256 * bytes.charCodeAt(at + 1)) / CERTAINTY;
  }
  return { goal, chance };
}

const roughTables = new WeakMap();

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

/** Returns those chances for the seats' needs, listed from the mover, and whether they are rough. */
export async function endingsOf(game, [need, ...others]) {
  const exact = exactTable(game);
  if (exact && Math.max(need, ...others) <= exact.goal) {
    const [rival] = others;
    return { isRough: false, chances: endingsFrom(need, (left) => 1 - exact.chance(rival, left)) };
  }
  if (!roughTables.has(game.rules)) roughTables.set(game.rules, new RoughTable(game).fill());
  const table = await roughTables.get(game.rules);
  return { isRough: true, chances: endingsFrom(need, (left) => table.chanceOfLastSeat([...others, left])) };
}
