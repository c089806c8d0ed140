// The game in progress: who moves next, the pauses between moves, and keeping it.

import { computerAction } from "./computer/player.js";
import { endNotice, setNotice } from "./notices.js";
import { stageOf } from "./rules/auction.js";
import { diceInHand } from "./rules/burst.js";
import { LIMITS, actionsOf, chanceMove, moveFor, pickerFor, stateOf, withMove } from "./rules/game.js";
import { settings } from "./settings.js";
import { currentlyShelved, keepMove, loadShelf } from "./shelf.js";

/** @typedef {import("./rules/game.js").Game} Game */

// In milliseconds. The pauses come only before moves that the page makes, so that people can follow.
export const TUMBLE = 520;
const BEFORE_ROLL = 450;
const AFTER_TUMBLE = 200;
const TURN_OVER = 1000;
const BID = 700;
const HANDING_OVER = 500; // So that a slow double press cannot move for the next player.

export const session = {
  /** @type {Game | null} */
  game: null,
  /** @type {Game | null} The game as the screen has it, which lags while a die tumbles. */
  shown: null,
  isOnScreen: false,
  /** Another tab has moved, so this one waits to be asked. */
  isElsewhere: false,
  /** The stored game was damaged, and this is its sound part. Only a person may save over the rest. */
  isShortened: false,
  /** With real dice: the computer wants a die rolled for it. */
  computerRolls: false,
  /** The turn has only just changed hands. */
  isHandingOver: false,
  /** The pauses are off until a person is to move. */
  isSkipping: false,
};
let pauseTimer;
let handingOverTimer;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
export const tell = (/** @type {string} */ kind) => dispatchEvent(new Event(kind));
export const isHumansTurn = (/** @type {Game} */ game) => game.players[stateOf(game).player] === "human";
export const isUnderWay = (/** @type {Game | null} */ game) => game !== null && !stateOf(game).isOver;

export function takesMoves() {
  const isTumbling = session.shown !== session.game;
  return !isTumbling && !session.isElsewhere && isUnderWay(session.game);
}

export const takesPresses = () => takesMoves() && !session.isHandingOver;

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

/** A damaged game says so for as long as it waits for a person. */
export function showShelved(changes = {}) {
  const { game, damage } = currentlyShelved() ?? { game: null, damage: null };
  showGameAs(game, { isShortened: damage !== null, isSkipping: false, ...changes });
  if (damage) setNotice("damage", { key: "gamePartlyKept", values: damage, until: "cause" });
  else endNotice("damage");
}

export function loadGame() {
  loadShelf();
  showShelved();
}

function followOtherTab() {
  const shelved = currentlyShelved();
  if (shelved && shelved.game !== session.game) {
    if (session.isOnScreen) setNotice("other tab", { key: "otherTab" });
    showShelved({ isElsewhere: true });
  }
  tell("game");
}

/** Returns false if another tab has moved first. */
function saveGame(/** @type {Game} */ game) {
  if (!keepMove(game)) {
    followOtherTab();
    return false;
  }
  endNotice("other tab");
  endNotice("damage");
  return true;
}

function handOverIfNeeded(/** @type {Game} */ before, /** @type {Game} */ game) {
  if (stateOf(before).player === stateOf(game).player) return;
  session.isHandingOver = true;
  clearTimeout(handingOverTimer);
  handingOverTimer = setTimeout(() => {
    session.isHandingOver = false;
    tell("game");
  }, HANDING_OVER);
}

export function pause(time = BEFORE_ROLL) {
  clearTimeout(pauseTimer);
  session.shown = session.game;
  session.computerRolls ||= session.game.table && actionsOf(session.game).length === 1;
  session.isSkipping &&= hasComputerToMove(session.game);
  pauseTimer = setTimeout(moveOn, session.isSkipping ? 0 : time);
  tell("game");
}

/** Goes on from this position of the current game. */
export function takeUp(/** @type {Game} */ game) {
  if (!saveGame(game)) return;
  handOverIfNeeded(session.game, game);
  showGameAs(game);
  pause();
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

  const isStill = game.table || session.isSkipping || prefersStillness();
  const tumbles = ["roll", "showdown"].includes(move[0]) && !isStill;
  function land() {
    handOverIfNeeded(before, game);
    pause(pauseAfter(game, tumbles));
    if (!session.isSkipping) tell("moved");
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

const hasComputerToMove = (/** @type {Game} */ game) => isUnderWay(game) && !isHumansTurn(game);

/** Real dice must be rolled for a computer too, and a computer's bid is over at once. */
export function canSkip() {
  const { game, isElsewhere, isShortened, isSkipping } = session;
  const isOpen = !isElsewhere && !isShortened && !isSkipping;
  return game.kind === "burst" && !game.table && hasComputerToMove(game) && isOpen;
}

/** The computers' turns go on with no pauses, and so come out just as they would have. */
export function skipComputers() {
  session.isSkipping = true;
  pause();
}

addEventListener("shelf", followOtherTab);
