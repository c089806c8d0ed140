// A game as text: dwevo's game log, which has a header line and then one move to a line.

import { data } from "../data.js";
import { automatonOf, goalOf } from "./burst.js";
import { Refusal, insist, isWhole } from "./common.js";
import { LIMITS, newGame, newSeed, rulesOf, stateOf } from "./game.js";

const PLAYER_KINDS = {
  burst: /^(human|optimal|quick|random|hold:\d+)$/,
  auction: /^(human|optimal|quick|random|force|upto:\d+|share:(\d+\.?\d*|\.\d+))$/,
};

/** @param {import("./game.js").Game} game */
export function logOf(game) {
  const { kind, rules, players, table, seed, start, names } = game;
  /** @type {Record<string, any>} */
  const header = {
    format: data.log.name,
    format_version: start ? 2 : 1,
    game: kind,
    rules,
    players,
    table,
    seed,
  };
  if (start) header.start = start;
  if (names) header.names = names;
  return [header, ...game.moves].map((line) => `${JSON.stringify(line)}\n`).join("");
}

function parsed(line) {
  try {
    return JSON.parse(line);
  } catch {
    return null;
  }
}

const isName = (name) => typeof name === "string" && isWhole([...name.trim()].length, 1, data.maxName);
const isListOf = (value, length, fits) =>
  Array.isArray(value) && value.length === length && value.every(fits);
const isFace = (face) => isWhole(face, 0, Infinity);
const isNamedDie = (die) => isName(die?.[0]) && isListOf(die[1], 6, isFace);
const seatCount = ({ game: kind, rules }) => (kind === "burst" ? rules?.players : 2);

/** Returns whether a header has all its parts, each of the right type. */
function isSound(header) {
  const { game: kind, rules, players, table, seed, names } = header;
  const seats = seatCount(header);
  const usualRules = kind === "burst" ? data.variants.ddnb : data.auction;
  return (
    Object.hasOwn(PLAYER_KINDS, kind) &&
    Object.entries(usualRules).every(([rule, value]) => typeof rules?.[rule] === typeof value) &&
    rules.bag?.length > 0 &&
    isListOf(rules.bag, rules.bag.length, isNamedDie) &&
    isListOf(players, seats, (player) => PLAYER_KINDS[kind].test(player)) &&
    (!names || isListOf(names, seats, isName)) &&
    typeof table === "boolean" &&
    isWhole(seed, 0, Infinity)
  );
}

/** Returns whether a sound header is within the page's limits. The package takes more. */
function isPlayable(header, start) {
  const { game: kind, rules } = header;
  const faces = rules.bag.flatMap(([, facesOfDie]) => facesOfDie);
  if (rules.bag.length > LIMITS.dice || Math.max(...faces) > LIMITS.face) return false;
  const startsWithin = (most) => isListOf(start, seatCount(header), (amount) => isWhole(amount, 0, most));

  if (kind === "auction") {
    const hasFitStart = !start || (startsWithin(LIMITS.chips) && start.some((chips) => chips > 0));
    return isWhole(rules.chips, 1, LIMITS.chips) && !rules.face_down && hasFitStart;
  }
  return (
    isWhole(rules.players, 2, LIMITS.players) &&
    isWhole(goalOf(header), 1, LIMITS.target + 1) &&
    isWhole(rules.handful, 1, LIMITS.handful) &&
    automatonOf(header) !== undefined &&
    faces.some((face) => face > 0) &&
    (!start || startsWithin(goalOf(header) - 1))
  );
}

/** Returns the game that a header describes, before its first move. */
function gameFromHeader(header) {
  insist(header?.format === data.log.name && isWhole(header.format_version, 1, Infinity), "notALog");
  insist(header.format_version <= data.log.version, "newerLog");
  const hasHeadStart = header.format_version > 1;
  insist(isSound(header) && (!hasHeadStart || header.start), "damagedLog");
  const start = hasHeadStart ? header.start : null;
  insist(isPlayable(header, start), "otherRules");
  const seed = Number.isSafeInteger(header.seed) ? header.seed : newSeed();
  return newGame({ ...header, kind: header.game, start, seed });
}

/** @type {(text: string) => import("./game.js").Game} Reads a log, and replays every move by the rules. */
export function gameIn(text) {
  const lines = text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  const [header, ...moves] = lines.filter((line) => line.trim()).map(parsed);
  const game = gameFromHeader(header);
  insist(moves.length <= LIMITS.moves, "otherRules");

  for (const move of moves) {
    try {
      insist(Array.isArray(move));
      game.states.push(rulesOf(game).after(game, stateOf(game), move));
      game.moves.push(move);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const refusal = new Refusal("wrongMove", game.moves.length + 1);
      refusal.held = game;
      throw refusal;
    }
  }
  return game;
}
