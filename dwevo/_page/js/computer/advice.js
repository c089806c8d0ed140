// The chance to win after rolling and after banking, from the bag that is really left.

import { sum, zeroShareOf } from "../data.js";
import {
  BURST,
  automatonOf,
  burstRules,
  diceInHand,
  needsOf,
  nextPhase,
  zeroBursts,
} from "../rules/burst.js";
import { NextFaces } from "./next-face.js";
import { LONGEST_TURN } from "./turn.js";
import { endingsOf, uncertain } from "./values.js";

const mean = (values) => sum(values) / values.length;

/** The rest of a turn. Its counts of dice and points start from the position in which it is made. */
class RestOfTurn {
  /** `endings` has the mover's chance after banking each number of points. */
  constructor(game, state, endings) {
    this.rules = game.rules;
    this.automaton = automatonOf(game);
    this.state = state;
    this.endings = endings;
    this.inHand = diceInHand(game, state);
    this.cap = Math.min(endings.length - 1 - state.points, LONGEST_TURN);
    this.known = new Map();

    const dice = state.bag.map((place) => game.dice[place]);
    this.nextFaces = new NextFaces(dice, Math.max(this.cap, 1));
    const zeroShares = dice.map(zeroShareOf);
    this.meanZeroShare = mean(zeroShares);
    this.zeroShareVariance = mean(zeroShares.map((share) => (share - this.meanZeroShare) ** 2));
  }

  afterBanking(points) {
    return this.endings[Math.min(this.state.points + points, this.endings.length - 1)];
  }

  afterRolling(scored, zeros, points, phase) {
    const { handful, replace } = this.rules;
    // With replacement, the dice so far matter only for where a handful ends.
    const dice = replace ? (scored + zeros) % handful : `${scored},${zeros}`;
    const key = `${dice},${points},${phase}`;
    if (!this.known.has(key)) this.known.set(key, this.meanOverFaces(scored, zeros, points, phase));
    return this.known.get(key);
  }

  meanOverFaces(scored, zeros, points, phase) {
    const { handful, replace } = this.rules;
    const drawn = scored + zeros + 1;
    const empties = !replace && drawn === this.state.bag.length;
    const endsRoll = empties || (this.inHand + drawn) % handful === 0;

    const afterFace = (face) => {
      const after = nextPhase(this.automaton, phase, endsRoll, face);
      const total = points + face;
      if (after === BURST) return this.endings[0];
      if (empties || (face > 0 && total >= this.cap)) return this.afterBanking(total);
      const roll =
        face > 0
          ? this.afterRolling(scored + 1, zeros, total, after)
          : this.afterRolling(scored, zeros + 1, total, after);
      if (!endsRoll || !this.automaton.canBank[after]) return roll;
      return this.afterChoosing(roll, this.afterBanking(total), after, drawn);
    };

    const weights = replace ? this.nextFaces.weights(0, 0, 0) : this.nextFaces.weights(scored, zeros, points);
    let value = 0;
    let totalWeight = 0;
    weights.forEach((weight, face) => {
      if (weight > 0) value += weight * afterFace(face);
      totalWeight += weight;
    });
    return value / totalWeight;
  }

  /**
   * The player will see which dice are out, and so gains a little wherever the choice is close.
   * `blur` is how much the risk of a burst, times its cost, varies with those dice.
   */
  afterChoosing(roll, bank, phase, drawn) {
    const { handful, replace } = this.rules;
    const better = Math.max(roll, bank);
    if (replace || !zeroBursts(this.automaton, phase)) return better;

    const dice = this.state.bag.length;
    const spread = Math.sqrt((this.zeroShareVariance * drawn) / (dice * (dice - drawn)));
    const cost = bank - this.endings[0];
    const blur = cost * spread * handful * this.meanZeroShare ** (handful - 1);
    if (blur <= 0) return better;
    return better + blur * Math.log1p(Math.exp(-Math.abs(roll - bank) / blur));
  }
}

function rollChance(game, state, endings) {
  const hasEnough = state.points >= endings.length - 1;
  if (hasEnough && !zeroBursts(automatonOf(game), state.phase)) return 1;
  return uncertain(new RestOfTurn(game, state, endings).afterRolling(0, 0, 0, state.phase));
}

const adviceByState = new WeakMap();

/** Returns the chance after each move. `bank` is null where banking is not allowed. */
export async function adviceFor(game, state) {
  const { isRough, isTrusted, chances } = await endingsOf(game, needsOf(game, state));
  if (!adviceByState.has(state)) {
    const mayBank = burstRules.actions(game, state).includes("bank");
    const bank = mayBank ? chances[Math.min(state.points, chances.length - 1)] : null;
    adviceByState.set(state, { isRough, isTrusted, roll: rollChance(game, state, chances), bank });
  }
  return adviceByState.get(state);
}

const TIE = 1e-9;

/** A tie goes to the move that brings the end nearer: banking, unless there is nothing to bank. */
export const shouldBank = ({ roll, bank }, { points }) => bank !== null && points > 0 && bank + TIE >= roll;
