// The chance to win after rolling and after banking, from the bag that is really left.
//
// From there on, a turn remembers only how many dice have scored, how many have shown 0, and its
// points. One pass over the dice gives the next face's chances for each such count.

import { sum, zeroShareOf } from "../data.js";
import { BURST, automatonOf, burstRules, diceInHand, needsOf } from "../rules/burst.js";
import { LONGEST_TURN, endingsOf, uncertain } from "./values.js";

/** Gives a function from those counts to a weight for each next face. Points stay below `cap`. */
function nextFaces(dice, cap) {
  const faces = Math.max(...dice.flatMap((die) => die.faces)) + 1;
  const perPoint = faces + 1,
    perZero = cap * perPoint,
    perScored = (dice.length + 1) * perZero;
  const ways = new Float64Array((dice.length + 1) * perScored);
  ways[faces] = 1; // After the next faces comes a place for "no next die yet".
  dice.forEach((die, seen) => {
    for (let scored = seen; scored >= 0; scored--) {
      for (let zeros = seen - scored; zeros >= 0; zeros--) {
        for (let points = scored; points < cap; points++) {
          const at = scored * perScored + zeros * perZero + points * perPoint;
          if (!ways[at + faces]) continue;
          for (const face of die.faces) {
            const later = at + (face ? perScored + face * perPoint : perZero);
            if (points + face < cap)
              for (let next = 0; next <= faces; next++) ways[later + next] += ways[at + next];
          }
          for (const face of die.faces) ways[at + face] += ways[at + faces];
        }
      }
    }
  });
  return (scored, zeros, points) => {
    const at = scored * perScored + zeros * perZero + points * perPoint;
    return ways.subarray(at, at + faces);
  };
}

function rollChance(game, state, endings) {
  const { step, canBank } = automatonOf(game),
    { handful, replace } = game.rules;
  const cap = Math.min(endings.length - 1 - state.points, LONGEST_TURN);
  if (cap <= 0 && step[state.phase][1][0] !== BURST) return 1;
  const banked = (points) => endings[Math.min(state.points + points, endings.length - 1)];
  const weightsAt = nextFaces(
    state.bag.map((place) => game.dice[place]),
    Math.max(cap, 1),
  );
  const inHand = diceInHand(game, state),
    known = new Map();

  const zeroShares = state.bag.map((place) => zeroShareOf(game.dice[place]));
  const meanOf = (values) => sum(values) / values.length;
  const meanShare = meanOf(zeroShares);
  const variance = meanOf(zeroShares.map((share) => (share - meanShare) ** 2));

  /**
   * The player will see which dice are out, and so gains a little wherever the choice is close.
   * `blur` is how much the risk of a burst, times its cost, varies with those dice.
   */
  function choice(roll, bank, phase, drawn) {
    const isAtRisk = step[phase][1][0] === BURST && !replace,
      dice = state.bag.length;
    const spread = Math.sqrt((variance * drawn) / (dice * (dice - drawn)));
    const blur = Number(isAtRisk) * (bank - endings[0]) * spread * handful * meanShare ** (handful - 1);
    return Math.max(roll, bank) + (blur > 0 ? blur * Math.log1p(Math.exp(-Math.abs(roll - bank) / blur)) : 0);
  }

  function rolling(scored, zeros, points, phase) {
    const drawn = scored + zeros;
    const key = ((replace ? drawn % handful : scored * 64 + zeros) * 128 + points) * 64 + phase;
    if (known.has(key)) return known.get(key);
    const weights = replace ? weightsAt(0, 0, 0) : weightsAt(scored, zeros, points);
    const empties = !replace && drawn + 1 === state.bag.length;
    const endsRoll = empties || (inHand + drawn + 1) % handful === 0;
    let value = 0;
    weights.forEach((weight, face) => {
      if (!weight) return;
      const after = step[phase][+endsRoll][+(face > 0)],
        total = points + face;
      if (after === BURST) value += weight * endings[0];
      else if (empties || (face && total >= cap)) value += weight * banked(total);
      else {
        const roll = rolling(scored + (face > 0), zeros + (face === 0), total, after);
        value += weight * (endsRoll && canBank[after] ? choice(roll, banked(total), after, drawn + 1) : roll);
      }
    });
    known.set(key, value / sum([...weights]));
    return known.get(key);
  }
  return uncertain(rolling(0, 0, 0, state.phase));
}

const adviceByState = new WeakMap();

/** `bank` is null where banking is not allowed. */
export async function adviceFor(game, state) {
  const { isRough, chances } = await endingsOf(game, needsOf(game, state));
  if (!adviceByState.has(state)) {
    const mayBank = burstRules.actions(game, state).includes("bank");
    const bank = mayBank ? chances[Math.min(state.points, chances.length - 1)] : null;
    adviceByState.set(state, { isRough, roll: rollChance(game, state, chances), bank });
  }
  return adviceByState.get(state);
}

const TIE = 1e-9;

/** A tie goes to the move that brings the end nearer: banking, unless there is nothing to bank. */
export const shouldBank = ({ roll, bank }, { points }) => bank !== null && points > 0 && bank + TIE >= roll;
