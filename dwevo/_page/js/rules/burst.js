// Burst. What a die does to a turn is looked up in the package's own table.

import { data, zeroShareOf } from "../data.js";
import { insist, keyOf, placeOf } from "./common.js";

export const BURST = -1;

export const goalOf = ({ rules }) => rules.target + Number(rules.exceed);
export const diceInHand = (game, state) => (game.dice.length - state.bag.length) % game.rules.handful;
export const diceToRoll = (game, state) =>
  Math.min(game.rules.handful - diceInHand(game, state), state.bag.length);

/** The dice of the turn under way, or of the one that has just ended. */
export const turnOf = (state) => state.ended ?? state;

export function automatonOf({ rules }) {
  // All handfuls of two or more have the same table.
  const key = [rules.zeros, rules.consecutive, rules.forced, Math.min(rules.handful, 2)].map(Number);
  return data.automata[key.join()];
}

export const nextPhase = (automaton, phase, endsRoll, face) =>
  automaton.step[phase][Number(endsRoll)][Number(face > 0)];

export const zeroBursts = (automaton, phase) => nextPhase(automaton, phase, true, 0) === BURST;

/** Each seat's need, from the player to move. */
export function needsOf(game, { scores, player }) {
  return scores.map((_, later) => goalOf(game) - scores[(player + later) % scores.length]);
}

export function burstChance(game, state) {
  if (state.isOver || !zeroBursts(automatonOf(game), state.phase)) return 0;
  const count = diceToRoll(game, state);
  const allZero = [1, ...Array(count).fill(0)];
  state.bag.forEach((place, seen) => {
    const zero = zeroShareOf(game.dice[place]);
    // Of the dice seen so far, this one is among j taken with a chance of j in seen + 1.
    for (let j = Math.min(count, seen + 1); j > 0; j--) {
      allZero[j] += (j / (seen + 1)) * (zero * allZero[j - 1] - allZero[j]);
    }
  });
  return allZero[count];
}

function freshTurn(game, scores, player) {
  const bag = [...game.dice.keys()];
  return { scores, player, bag, rolls: [], points: 0, phase: 0, isOver: false, winner: null, ended: null };
}

/** `ended` keeps what happened, for the screen. */
function endTurn(game, state, how) {
  const { player, rolls, points } = state;
  const scores = state.scores.with(player, state.scores[player] + (how === "burst" ? 0 : points));
  const isOver = scores[player] >= goalOf(game);
  const next = freshTurn(game, scores, isOver ? player : (player + 1) % scores.length);
  return { ...next, isOver, winner: isOver ? player : null, ended: { how, player, rolls, points } };
}

function afterDie(game, state, place, face) {
  insist(game.dice[place].faces.includes(face));
  const endsRoll = diceToRoll(game, state) === 1;
  const phase = nextPhase(automatonOf(game), state.phase, endsRoll, face);
  const bag =
    endsRoll && game.rules.replace ? [...game.dice.keys()] : state.bag.filter((other) => other !== place);
  const next = {
    ...state,
    phase,
    bag,
    rolls: [...state.rolls, [place, face]],
    points: state.points + face,
    ended: null,
  };
  if (phase === BURST) return endTurn(game, next, "burst");
  return bag.length ? next : endTurn(game, next, "emptied");
}

export const burstRules = {
  start: (game) => freshTurn(game, game.start ?? game.players.map(() => 0), 0),

  actions(game, state) {
    if (state.isOver) return [];
    const mayBank = state.rolls.length && !diceInHand(game, state) && automatonOf(game).canBank[state.phase];
    return mayBank ? ["roll", "bank"] : ["roll"];
  },

  after(game, state, [verb, ...details]) {
    insist(this.actions(game, state).includes(verb) && details.length === (verb === "roll" ? 2 : 0));
    if (verb === "bank") return endTurn(game, state, "bank");
    return afterDie(game, state, placeOf(game, state.bag, details[0]), details[1]);
  },

  byChance(game, state, pick) {
    const place = pick(state.bag);
    return ["roll", keyOf(game, place), pick(game.dice[place].faces)];
  },
};
