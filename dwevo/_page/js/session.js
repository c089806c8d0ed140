// The game in progress: who moves next, the pauses between moves, and keeping it.

import { computerAction } from "./computer/player.js";
import { endNotice, setNotice } from "./notices.js";
import { stageOf } from "./rules/auction.js";
import { diceInHand } from "./rules/burst.js";
import { LIMITS, actionsOf, chanceMove, moveFor, pickerFor, stateOf, withMove } from "./rules/game.js";
import { gameIn, logOf } from "./rules/log.js";
import { settings } from "./settings.js";
import { StoredSlot } from "./storage.js";

/** @typedef {import("./rules/game.js").Game} Game */

// In milliseconds. The pauses come only before moves that the page makes, so that people can follow.
export const TUMBLE = 520;
const BEFORE_ROLL = 450;
const AFTER_TUMBLE = 200;
const TURN_OVER = 1000;
const BID = 700;

export const session = {
  /** @type {Game | null} */
  game: null,
  /** @type {Game | null} The game as the screen has it, which lags while a die tumbles. */
  shown: null,
  /** @type {Game | null} The game that this one took the place of. */
  replaced: null,
  isOnScreen: false,
  /** Another tab has moved, so this one waits to be asked. */
  isElsewhere: false,
  /** The stored game was damaged, and this is its sound part. Only a person may save over the rest. */
  isShortened: false,
  /** With real dice: the computer wants a die rolled for it. */
  computerRolls: false,
};
let pauseTimer;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
export const tell = (/** @type {string} */ kind) => dispatchEvent(new Event(kind));
export const isHumansTurn = (/** @type {Game} */ game) => game.players[stateOf(game).player] === "human";
export const isUnderWay = (/** @type {Game | null} */ game) => game !== null && !stateOf(game).isOver;

export function takesMoves() {
  const isTumbling = session.shown !== session.game;
  return !isTumbling && !session.isElsewhere && isUnderWay(session.game);
}

/** Whether a person made or entered the move with this number. The page draws each lot itself. */
export function isPersonsMove(/** @type {Game} */ game, /** @type {number} */ at) {
  const [verb] = game.moves[at];
  if (verb === "roll" && game.table) return true;
  return verb !== "draw" && game.players[game.states[at].player] === "human";
}

/** Whether somebody would miss this game: it is unfinished, and a person has moved in it. */
export const isWorthKeeping = (/** @type {Game | null} */ game) =>
  isUnderWay(game) && game.moves.some((_, at) => isPersonsMove(game, at));

/** Whether the page makes a person's next roll for them, since they have no choice. */
export function rollsByItself(/** @type {Game} */ game) {
  if (game.kind !== "burst" || game.table || session.isShortened) return false;
  const state = stateOf(game);
  const isForced = state.rolls.length > 0 && actionsOf(game).length === 1;
  return isForced && (settings.rollsOn || diceInHand(game, state) > 0);
}

/** Whether the computer has a choice to make, and has yet to make it. */
export function isThinking() {
  if (!takesMoves() || session.isShortened || session.computerRolls) return false;
  return !isHumansTurn(session.game) && actionsOf(session.game).length > 1;
}

function showGameAs(/** @type {Game} */ game, changes = {}) {
  clearTimeout(pauseTimer);
  const usual = { game, shown: game, isElsewhere: false, isShortened: false, computerRolls: false };
  Object.assign(session, usual, changes);
}

function adoptGame(/** @type {Game} */ game, /** @type {boolean} */ followsDamage) {
  // The other tab went on from a damaged copy, so this may be the only whole one.
  if (followsDamage && isWorthKeeping(session.game)) keepAsReplaced(session.game);
  if (session.game && session.isOnScreen) setNotice("other tab", { key: "otherTab" });
  showGameAs(game, { isElsewhere: true });
  tell("game");
}

const gameSlot = new StoredSlot("game", gameIn, adoptGame);
const replacedSlot = new StoredSlot("replaced", gameIn, (game) => (session.replaced = game));

function keepAsReplaced(/** @type {Game | null} */ game) {
  replacedSlot.rewrite(game && logOf(game));
  session.replaced = game;
}

export function loadGame() {
  session.replaced = replacedSlot.load();
  // Nothing else may write this slot for weeks, and its damage should be told only once.
  if (replacedSlot.isDamaged) keepAsReplaced(session.replaced);
  const game = gameSlot.load();
  showGameAs(game, { isShortened: game !== null && gameSlot.isDamaged });
}

/** Returns false if another tab has moved first. */
function saveGame(/** @type {Game} */ game) {
  const isSaved = gameSlot.save(logOf(game));
  if (isSaved) endNotice("other tab");
  else setNotice("other tab", { key: "otherTab" });
  return isSaved;
}

export function pause(time = BEFORE_ROLL) {
  clearTimeout(pauseTimer);
  session.shown = session.game;
  session.computerRolls ||= session.game.table && actionsOf(session.game).length === 1;
  pauseTimer = setTimeout(moveOn, time);
  tell("game");
}

export function takeUp(/** @type {Game} */ game) {
  if (!saveGame(game)) return;
  showGameAs(game);
  pause();
}

/** Takes up another game, and keeps the one before if somebody may want it back. */
export function replaceGame(/** @type {Game} */ game) {
  const before = session.game;
  takeUp(game);
  if (session.game !== game) return;
  if (isWorthKeeping(before)) keepAsReplaced(before);
  else if (session.replaced === game) keepAsReplaced(null);
}

function pauseAfter(/** @type {Game} */ game, /** @type {boolean} */ tumbled) {
  const state = stateOf(game);
  const isSaleOver = game.kind === "auction" && stageOf(state) !== "bid";
  if (state.ended || isSaleOver) return TURN_OVER;
  if (tumbled) return AFTER_TUMBLE;
  return isHumansTurn(game) ? BEFORE_ROLL : BID;
}

export function makeMove(/** @type {any[]} */ move) {
  const before = session.game;
  const game = withMove(before, move);
  if (!saveGame(game)) return;
  showGameAs(game, { shown: before });

  const tumbles = ["roll", "showdown"].includes(move[0]) && !game.table && !prefersStillness();
  function land() {
    pause(pauseAfter(game, tumbles));
    tell("moved");
  }
  if (tumbles) {
    tell("game");
    pauseTimer = setTimeout(land, TUMBLE);
  } else {
    land();
  }
}

export const act = (/** @type {string | number} */ action) => makeMove(moveFor(session.game, action));

function pageMayMove(/** @type {Game | null} */ game) {
  if (!game || session.game !== game || game.moves.length >= LIMITS.moves) return false;
  const isAsking = document.querySelector("dialog[open]") !== null;
  return session.isOnScreen && takesMoves() && !session.isShortened && !isAsking;
}

/** Makes the move that nobody has to be asked about, if there is one. */
export async function moveOn() {
  const { game } = session;
  if (!pageMayMove(game)) return;
  if (actionsOf(game).length === 0) {
    // The showdown waits for a press, if there is a person to press it.
    const isDraw = stageOf(stateOf(game)) === "draw";
    if (isDraw || !game.players.includes("human")) makeMove(chanceMove(game));
  } else if (isHumansTurn(game)) {
    if (rollsByItself(game)) act("roll");
  } else {
    await moveForComputer(game);
  }
}

async function moveForComputer(/** @type {Game} */ game) {
  const pick = pickerFor(game);
  const action = await computerAction(game, pick);
  if (!pageMayMove(game)) return;
  if (game.table && action === "roll") {
    session.computerRolls = true;
    tell("game");
  } else {
    makeMove(moveFor(game, action, pick));
  }
}
