// What both games have round them: the tools, the menu, and saving and opening a log.

import { goTo } from "../address.js";
import { data } from "../data.js";
import { announce, confirmed, element, enable, find, onPress } from "../dom.js";
import { endNotice, setNotice } from "../notices.js";
import { Refusal, insist } from "../rules/common.js";
import { newGame, stateOf, variantOf } from "../rules/game.js";
import { gameIn, logOf } from "../rules/log.js";
import { canSkip, moveOn, session, skipComputers, takeUp, turnTo } from "../session.js";
import { changeSettings, settings } from "../settings.js";
import { gamesInTheWay, shelve, shelvedLike, wouldBeMissed } from "../shelf.js";
import { playerName, words } from "../words.js";
import { auctionNews, showAuction } from "./auction.js";
import { burstNews, showBurst } from "./burst.js";
import { canUndo, undo, undoMark } from "./real-dice.js";

const DOWNLOAD_MS = 60000; // A browser may ask where to save before it reads the file.

export const gameName = (game) => words(game.kind === "burst" ? variantOf(game) : "auctionName");

/** Who plays, and how each stands: by points, by chips, or at the end by the sum of their dice. */
export function standingsText(game) {
  const { scores, sums, chips } = stateOf(game);
  const figures = scores ?? sums ?? chips;
  return figures.map((figure, seat) => `\u2068${playerName(game, seat)}\u2069 ${figure}`).join(" · ");
}

export function openShelved(/** @type {import("../shelf.js").Shelved} */ shelved) {
  turnTo(shelved);
  goTo("game");
}

/** If a game under way has to make room for this one, it asks first. Says whether this one began. */
export async function startGame(game) {
  const copy = shelvedLike(game);
  const dropped = copy ? [] : gamesInTheWay();
  const missed = dropped.filter(wouldBeMissed);
  const named = missed.map((shelved) => `${gameName(shelved.game)} (${standingsText(shelved.game)})`);
  if (missed.length && !(await confirmed("dropQuestion", "dropGame", named.join(", ")))) return false;
  openShelved(copy ?? shelve(game, dropped));
  return true;
}

export function showGame() {
  const game = session.shown;
  const { isOver } = stateOf(game);
  const isBurst = game.kind === "burst";
  const hadFocus = find("game-view").contains(document.activeElement);
  find("burst").hidden = !isBurst;
  find("auction").hidden = isBurst;
  find("hint").hidden = !isBurst;
  enable(find("hint"), !isOver);
  find("hint").setAttribute("aria-pressed", settings.hints);
  find("undo").hidden = !game.table;
  enable(find("undo"), canUndo(game));
  find("undo").dataset.move = undoMark(game);
  find("again").hidden = !isOver;
  find("skip").hidden = !canSkip();
  find("ledger-button").hidden = isBurst;
  find("here").hidden = !session.isShortened && (!session.isElsewhere || isOver);
  find("here").textContent = words(session.isShortened ? "goOn" : "here");
  find("rolls-on").checked = settings.rollsOn;
  find("rolls-on").parentElement.hidden = !isBurst || game.table;
  if (isBurst) showBurst();
  else showAuction();
  if (hadFocus && isOver && !document.activeElement.getClientRects().length) find("again").focus();
}

export const announceGame = () => announce(session.game.kind === "burst" ? burstNews() : auctionNews());

function saveLog() {
  const address = URL.createObjectURL(new Blob([logOf(session.game)], { type: "application/octet-stream" }));
  element("a", { href: address, download: `dwevo-${session.game.kind}.log` }).click();
  setTimeout(() => URL.revokeObjectURL(address), DOWNLOAD_MS);
}

async function startFromLog(game) {
  const needsRealDice = game.kind === "auction" && game.table;
  const hasStarted = await startGame(needsRealDice ? { ...game, table: false } : game);
  if (hasStarted && needsRealDice) setNotice("file", { key: "pageRolls" });
}

async function openLog() {
  const [file] = find("log-file").files;
  if (!file) return;
  endNotice("file");
  try {
    insist(file.size <= data.log.maxBytes, "notALog");
    await startFromLog(gameIn(await file.text()));
  } catch (error) {
    const { message, values, held } = error instanceof Refusal ? error : new Refusal("notALog");
    const offer = held && { key: "openWhatHolds", accept: () => startFromLog(held) };
    setNotice("file", { key: message, values, offer });
  }
  find("log-file").value = "";
}

onPress(find("hint"), () => changeSettings({ hints: !settings.hints }));
onPress(find("undo"), () => {
  undo();
  announceGame();
});
onPress(find("again"), () => startGame(newGame({ ...session.game, seed: undefined })));
onPress(find("skip"), () => {
  find("game-view").focus();
  skipComputers();
});
onPress(find("here"), () => {
  takeUp(session.game);
  find("game-view").focus();
});
onPress(find("menu-button"), () => find("menu").showModal());
onPress(find("save-log"), saveLog);
onPress(find("open-log"), () => find("log-file").click());
find("log-file").addEventListener("change", openLog);
find("rolls-on").addEventListener("change", () => changeSettings({ rollsOn: find("rolls-on").checked }));
for (const dialog of document.querySelectorAll("dialog")) dialog.addEventListener("close", moveOn);
