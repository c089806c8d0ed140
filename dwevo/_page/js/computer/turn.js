// One turn of burst, as if the dice went back after each roll. The rough table is built from these.

import { range, sum } from "../data.js";
import { BURST, automatonOf, nextPhase } from "../rules/burst.js";

export const LONGEST_TURN = 100; // Points. A turn with more is taken to bank them.

/** Returns the chance of each total in one roll, when every die comes from the full bag. */
function rollTotals(game) {
  const faces = game.dice.flatMap((die) => die.faces);
  let chances = [1];
  for (let die = 0; die < game.rules.handful; die++) {
    const before = chances;
    const greatest = before.length - 1 + Math.max(...faces);
    const waysTo = (total) => sum(faces.map((face) => before[total - face] ?? 0));
    chances = range(0, greatest).map((total) => waysTo(total) / faces.length);
  }
  return chances;
}

/** Its tables have a place for each number of points in each phase, and serve one turn after another. */
export class TurnPlanner {
  constructor(game) {
    const automaton = automatonOf(game);
    const { zeros } = automaton;
    this.totals = rollTotals(game);
    this.width = zeros.length;

    // A zero adds no points, so the phases between rolls go in the order of their zeros.
    const betweenRolls = [...zeros.keys()].filter((phase) => zeros[phase] !== null);
    betweenRolls.sort((a, b) => zeros[a] - zeros[b]);
    this.phases = betweenRolls.map((phase) => ({
      phase,
      canBank: automaton.canBank[phase],
      afterZero: nextPhase(automaton, phase, true, 0),
      afterScore: nextPhase(automaton, phase, true, 1),
    }));
    this.phasesBackward = this.phases.toReversed();

    const places = (LONGEST_TURN + 1) * this.width;
    this.values = new Float64Array(places);
    this.chancesToBeAt = new Float64Array(places);
    this.banks = new Uint8Array(places);
  }

  /** Plays the best turn for `payoff`, and returns the chance of banking each total up to `reach`. */
  outcomes(payoff, reach) {
    this.choose(payoff, reach);
    return this.follow(reach);
  }

  /** Decides where to bank, from the most points back to none. */
  choose(payoff, reach) {
    const { totals, width, values, banks } = this;
    values.fill(payoff[reach], reach * width, (reach + 1) * width);
    for (let points = reach - 1; points >= 0; points--) {
      for (const { phase, canBank, afterZero, afterScore } of this.phasesBackward) {
        const valueOfAZero = afterZero === BURST ? payoff[0] : values[points * width + afterZero];
        let roll = totals[0] * valueOfAZero;
        for (let total = 1; total < totals.length; total++) {
          roll += totals[total] * values[Math.min(points + total, reach) * width + afterScore];
        }
        const stops = canBank && points > 0 && payoff[points] >= roll;
        banks[points * width + phase] = Number(stops);
        values[points * width + phase] = stops ? payoff[points] : roll;
      }
    }
  }

  /** Lets the chances flow forward from the start, along the choices that were made. */
  follow(reach) {
    const { totals, width, chancesToBeAt, banks } = this;
    const outcomes = new Float64Array(reach + 1);
    chancesToBeAt.fill(0, 0, (reach + 1) * width);
    chancesToBeAt[0] = 1;
    for (let points = 0; points <= reach; points++) {
      for (const { phase, afterZero, afterScore } of this.phases) {
        const chance = chancesToBeAt[points * width + phase];
        if (chance === 0) continue;
        if (points === reach || banks[points * width + phase]) {
          outcomes[points] += chance;
          continue;
        }
        if (afterZero === BURST) outcomes[0] += chance * totals[0];
        else chancesToBeAt[points * width + afterZero] += chance * totals[0];
        for (let total = 1; total < totals.length; total++) {
          chancesToBeAt[Math.min(points + total, reach) * width + afterScore] += chance * totals[total];
        }
      }
    }
    return outcomes;
  }
}
