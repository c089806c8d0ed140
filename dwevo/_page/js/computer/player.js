// The computer's players, under the names that `dwevo play` has for them.

import { needsOf } from "../rules/burst.js";
import { actionsOf, stateOf } from "../rules/game.js";
import { adviceFor, shouldBank } from "./advice.js";
import { bestBid } from "./bidding.js";

export const LEVELS = { easy: "hold:2", strong: "optimal" };

export async function computerAction(game, pick) {
  const state = stateOf(game),
    actions = actionsOf(game);
  const [kind, setting] = game.players[state.player].split(":");
  if (actions.length === 1) return actions[0];
  if (kind === "random") return pick(actions);
  if (kind === "hold") return state.points >= Math.min(setting, needsOf(game, state)[0]) ? "bank" : "roll";
  if (game.kind === "burst") return shouldBank(await adviceFor(game, state), state) ? "bank" : "roll";
  if (setting === undefined) return bestBid(game, state, actions);
  const limit =
    kind === "upto" ? setting : (setting * 2 * state.chips[state.player]) / (state.bag.length + 1);
  return actions[Number(state.price + 1 <= limit)];
}
