// A game is its header, its moves, and the position before each.

import { data, theSet } from "../data.js";
import { auctionRules } from "./auction.js";
import { burstRules } from "./burst.js";

/**
 * @typedef {object} Game
 * @property {"burst" | "auction"} kind
 * @property {any} rules As in the log's first line.
 * @property {import("../data.js").Die[]} dice
 * @property {string[]} players
 * @property {string[] | null} names
 * @property {number[] | null} start
 * @property {boolean} table Whether the dice are real.
 * @property {number} seed
 * @property {any[][]} moves
 * @property {any[]} states The position before each move, and after the last.
 */

export const LIMITS = { players: 6, target: 999, chips: 100, dice: 40, face: 9, handful: 5, moves: 20000 };

/** @type {(game: Game) => any} */
export const rulesOf = (game) => (game.kind === "burst" ? burstRules : auctionRules);
/** @param {Game} game */
export const stateOf = (game) => game.states.at(-1);
/** @type {(game: Game) => (string | number)[]} */
export const actionsOf = (game) => rulesOf(game).actions(game, stateOf(game));

/** Whether a person made or entered the move with this number. The page draws each lot itself. */
export function isPersonsMove(/** @type {Game} */ game, /** @type {number} */ at) {
  const [verb] = game.moves[at];
  if (verb === "roll" && game.table) return true;
  return verb !== "draw" && game.players[game.states[at].player] === "human";
}

/** The package writes a log's rules in another order than the page does. */
function setupOf(/** @type {Game} */ { kind, rules, players, names, start, table, seed }) {
  return JSON.stringify([kind, Object.entries(rules).sort(), players, names, start, table, seed]);
}

export const hasSameSetup = (/** @type {Game} */ first, /** @type {Game} */ second) =>
  first.seed === second.seed && setupOf(first) === setupOf(second);

/** Whether a game is an earlier one, with perhaps some more moves. */
export const carriesOn = (/** @type {Game} */ game, /** @type {Game} */ earlier) =>
  hasSameSetup(game, earlier) &&
  JSON.stringify(game.moves.slice(0, earlier.moves.length)) === JSON.stringify(earlier.moves);

/** Which of the article's variants these rules are, whatever the target, or else "ownRules". */
export const variantOf = (/** @type {Game} */ { rules }) =>
  Object.keys(data.variants).find((name) =>
    ["zeros", "consecutive", "forced", "handful", "replace"].every(
      (rule) => data.variants[name][rule] === rules[rule],
    ),
  ) ?? "ownRules";

export const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/** @returns {Game} */
export function newGame({
  kind,
  rules,
  players,
  names = null,
  start = null,
  table = false,
  seed = newSeed(),
}) {
  const bag = rules.bag ?? theSet.map((die) => [die.name, die.faces]);
  const dice = bag.map(([name, faces]) => ({ name, faces, id: faces.join("").match(/../g).join("x") }));
  const game = {
    kind,
    rules: { ...rules, bag },
    dice,
    players,
    names,
    start,
    table,
    seed,
    moves: [],
    states: [],
  };
  return { ...game, states: [rulesOf(game).start(game)] };
}

/** @type {(game: Game, move: any[]) => Game} */
export function withMove(game, move) {
  const after = rulesOf(game).after(game, stateOf(game), move);
  return { ...game, moves: [...game.moves, move], states: [...game.states, after] };
}

/** @type {(game: Game, moves: number) => Game} */
export const rewound = (game, moves) => ({
  ...game,
  moves: game.moves.slice(0, moves),
  states: game.states.slice(0, moves + 1),
});

/** Chance follows from the seed and the move's number, so a reload cannot roll again. */
export function pickerFor(game) {
  let counter = scramble(scramble(game.seed) + game.moves.length);
  return (items) => {
    counter += 1;
    const uniform = scramble(counter) / 2 ** 32;
    return items[Math.floor(uniform * items.length)];
  };
}

/** Hashes 32 bits, with the constants of Chris Wellons's lowbias32. */
function scramble(value) {
  const first = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  const second = Math.imul(first ^ (first >>> 15), 0x846ca68b);
  return (second ^ (second >>> 16)) >>> 0;
}

export const chanceMove = (game, pick = pickerFor(game)) => rulesOf(game).byChance(game, stateOf(game), pick);

export function moveFor(game, action, pick = pickerFor(game)) {
  if (action === "roll") return chanceMove(game, pick);
  return typeof action === "number" ? ["bid", action] : [action];
}
