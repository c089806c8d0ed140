// The computer's players, under the names that `dwevo play` has for them.

import { needsOf } from "../rules/burst.js";
import { actionsOf, stateOf } from "../rules/game.js";
import { adviceFor, shouldBank } from "./advice.js";
import { bestBid } from "./bidding.js";

export const LEVELS = { easy: "hold:2", strong: "optimal" };

export async function computerAction(game, pick) {
  const state = stateOf(game);
  const actions = actionsOf(game);
  const [kind, setting] = game.players[state.player].split(":");
  if (actions.length === 1) return actions[0];
  if (kind === "random") return pick(actions);
  if (kind === "hold") {
    const [need] = needsOf(game, state);
    return state.points >= Math.min(Number(setting), need) ? "bank" : "roll";
  }
  if (kind === "upto") return bidUpTo(Number(setting), state, actions);
  if (kind === "share") {
    const diceLeft = state.bag.length + 1;
    return bidUpTo((Number(setting) * 2 * state.chips[state.player]) / diceLeft, state, actions);
  }
  if (game.kind === "auction") return bestBid(game, state, actions);
  const advice = await adviceFor(game, state);
  return shouldBank(advice, state) ? "bank" : "roll";
}

function bidUpTo(limit, state, actions) {
  const [giveUp, leastBid] = actions;
  return state.price + 1 <= limit ? leastBid : giveUp;
}
