// The mover's chance to win at burst, after banking each number of points.
//
// Two players of the article's variants have exact tables. Any other game gets a rough one, made
// here as the quick solver makes it: as if the dice went back, and on a grid of needs.

import { data, letThePageDraw, numbersOf, range, sum, theSet } from "../data.js";
import { BURST, automatonOf, goalOf } from "../rules/burst.js";

export const LONGEST_TURN = 100; // Points. A turn with more is taken to bank them.
const GRID_POSITIONS = 30000;
const FEWEST_NODES = 6;
const SLICE_MS = 12;
const LEAST_CHANCE = 1e-6;

const bagKey = (dice) =>
  dice
    .map((die) => numbersOf(die).join(""))
    .sort()
    .join();

function exactTable(game) {
  const isAlike = (rules) =>
    ["players", "zeros", "consecutive", "forced", "handful", "replace"].every(
      (rule) => rules[rule] === game.rules[rule],
    );
  const variant = Object.keys(data.variants).find((name) => isAlike(data.variants[name]));
  if (!variant || bagKey(game.dice) !== bagKey(theSet)) return null;
  const { goal, chances } = data.values[variant];
  const bytes = atob(chances);
  const at = (place) => (bytes.charCodeAt(2 * place) + 256 * bytes.charCodeAt(2 * place + 1)) / 65535;
  return { goal, chance: (mover, other) => at((mover - 1) * goal + other - 1) };
}

/** Gives a function that plays a turn for `payoff`, and returns the chance of banking each total. */
function turnPlanner(game) {
  const { step, canBank, zeros } = automatonOf(game);
  const faces = game.dice.flatMap((die) => die.faces);
  let totals = [1];
  for (let die = 0; die < game.rules.handful; die++) {
    const before = totals;
    totals = range(0, before.length - 1 + Math.max(...faces)).map(
      (total) => sum(faces.map((face) => before[total - face] ?? 0)) / faces.length,
    );
  }
  // A zero adds no points, so the phases go in the order of their zeros.
  const order = [...zeros.keys()]
    .filter((phase) => zeros[phase] !== null)
    .sort((a, b) => zeros[a] - zeros[b]);
  const width = zeros.length;
  const [value, there, banks] = [0, 1, 2].map(() => new Float64Array((LONGEST_TURN + 1) * width));

  return (payoff, reach) => {
    value.fill(payoff[reach], reach * width, (reach + 1) * width);
    for (let points = reach - 1; points >= 0; points--) {
      for (let place = order.length - 1; place >= 0; place--) {
        const phase = order[place],
          afterZero = step[phase][1][0],
          afterScore = step[phase][1][1];
        let roll = totals[0] * (afterZero === BURST ? payoff[0] : value[points * width + afterZero]);
        for (let total = 1; total < totals.length; total++) {
          roll += totals[total] * value[Math.min(points + total, reach) * width + afterScore];
        }
        const stops = canBank[phase] && points > 0 && payoff[points] >= roll;
        banks[points * width + phase] = +stops;
        value[points * width + phase] = stops ? payoff[points] : roll;
      }
    }
    const outcomes = new Float64Array(reach + 1);
    there.fill(0, 0, (reach + 1) * width)[0] = 1;
    for (let points = 0; points <= reach; points++) {
      for (const phase of order) {
        const chance = there[points * width + phase],
          afterZero = step[phase][1][0],
          afterScore = step[phase][1][1];
        if (points === reach || banks[points * width + phase]) {
          outcomes[points] += chance;
        } else if (chance) {
          if (afterZero === BURST) outcomes[0] += chance * totals[0];
          else there[points * width + afterZero] += chance * totals[0];
          for (let total = 1; total < totals.length; total++) {
            there[Math.min(points + total, reach) * width + afterScore] += chance * totals[total];
          }
        }
      }
    }
    return outcomes;
  };
}

/** For each need: up to three nodes of the grid, and their weights in the parabola through them. */
function gridOf(top, size) {
  const nodes = range(0, size - 1).map((at) =>
    Math.floor(1 + at + (top - size) * (at / Math.max(size - 1, 1)) ** 1.5),
  );
  const stencils = range(0, top).map((need) => {
    const last = nodes.findIndex((node) => node >= need);
    const near = range(Math.max(last - 2, 0), last);
    const weight = (node) =>
      near.reduce(
        (w, other) => (other === node ? w : (w * (need - nodes[other])) / (nodes[node] - nodes[other])),
        1,
      );
    return near.map((node) => ({ node, weight: weight(node) })).filter((part) => part.weight);
  });
  return { nodes, stencils };
}

/** values[position × seats + seat] counts the seats, and the digits of a position, from the mover. */
async function roughTable(game) {
  const seats = game.players.length,
    top = goalOf(game),
    plan = turnPlanner(game);
  const size = Math.min(top, Math.max(Math.floor(GRID_POSITIONS ** (1 / seats)), FEWEST_NODES));
  const { nodes, stencils } = gridOf(top, size);
  const lastDigit = size ** (seats - 1);
  const values = new Float64Array(size ** seats * seats).fill(NaN);
  const payoff = new Float64Array(LONGEST_TURN + 1);

  /** The position that the next mover meets, if this one ends the turn on `node`. */
  const following = (position, node) => Math.floor(position / size) + node * lastDigit;

  /** A turn's chance to stay on its node, and what the rest of it gives each seat. */
  function turnAt(position, burst) {
    const own = position % size,
      need = nodes[own],
      reach = Math.min(need, LONGEST_TURN);
    for (let points = 0; points <= reach; points++) {
      payoff[points] = +(points === need);
      for (const { node, weight } of points < need ? stencils[need - points] : []) {
        payoff[points] +=
          weight * (node === own ? burst : values[following(position, node) * seats + seats - 1]);
      }
    }
    const outcomes = plan(payoff, reach),
      gain = new Float64Array(seats),
      onto = new Float64Array(own + 1);
    outcomes.forEach((chance, points) => {
      if (points === need) gain[0] += chance;
      else for (const { node, weight } of stencils[need - points]) onto[node] += chance * weight;
    });
    for (let node = 0; node < own; node++) {
      for (let seat = 0; seat < seats; seat++)
        gain[(seat + 1) % seats] += onto[node] * values[following(position, node) * seats + seat];
    }
    return { gain, passes: onto[own] };
  }

  function solveCycle(first) {
    const cycle = [first];
    while (cycle.length < seats) cycle.push(following(cycle.at(-1), cycle.at(-1) % size));
    let bursts = cycle.map((position) =>
      position % size ? 0.9 * values[following(position, (position % size) - 1) * seats + seats - 1] : 0.5,
    );
    for (let round = 0; round < 3; round++) {
      const turns = cycle.map((position, mover) => turnAt(position, bursts[mover]));
      cycle.forEach((position, mover) => {
        const chances = Array(seats).fill(0);
        for (let later = 0, reached = 1; later < seats; later++) {
          const { gain, passes } = turns[(mover + later) % seats];
          for (let seat = 0; seat < seats; seat++) chances[(seat + later) % seats] += reached * gain[seat];
          reached *= passes;
        }
        const total = sum(chances);
        values.set(
          chances.map((chance) => chance / total),
          position * seats,
        );
      });
      bursts = cycle.map((_, mover) => values[cycle[(mover + 1) % seats] * seats + seats - 1]);
    }
  }

  for (let position = 0, since = -Infinity; position < size ** seats; position++) {
    if (performance.now() - since > SLICE_MS) {
      await letThePageDraw();
      since = performance.now();
    }
    if (Number.isNaN(values[position * seats])) solveCycle(position);
  }

  const lastSeat = (needs, position) =>
    needs.length
      ? sum(
          stencils[needs.at(-1)].map(
            ({ node, weight }) => weight * lastSeat(needs.slice(0, -1), position * size + node),
          ),
        )
      : values[position * seats + seats - 1];
  return (needs) => lastSeat(needs, 0);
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

/** `needs` are from the mover. */
export async function endingsOf(game, [need, ...others]) {
  const exact = exactTable(game);
  if (exact && Math.max(need, ...others) <= exact.goal) {
    const [rival] = others;
    return { isRough: false, chances: endingsFrom(need, (left) => 1 - exact.chance(rival, left)) };
  }
  if (!roughTables.has(game.rules)) roughTables.set(game.rules, roughTable(game));
  const chance = await roughTables.get(game.rules);
  return { isRough: true, chances: endingsFrom(need, (left) => chance([...others, left])) };
}
