// What both games have round them: the tools, the menu, and saving and opening a log.

import { goTo } from "../address.js";
import { data } from "../data.js";
import { announce, element, enable, find, onPress } from "../dom.js";
import { endNotice, setNotice } from "../notices.js";
import { Refusal, insist } from "../rules/common.js";
import { newGame, stateOf, variantOf } from "../rules/game.js";
import { gameIn, logOf } from "../rules/log.js";
import { canSkip, moveOn, session, showShelved, skipComputers, takeUp } from "../session.js";
import { changeSettings, settings } from "../settings.js";
import { makeCurrent, shelve } from "../shelf.js";
import { words } from "../words.js";
import { auctionNews, showAuction } from "./auction.js";
import { burstNews, showBurst } from "./burst.js";
import { canUndo, undo, undoMark } from "./real-dice.js";

const DOWNLOAD_MS = 60000; // A browser may ask where to save before it reads the file.

export const gameName = (game) => words(game.kind === "burst" ? variantOf(game) : "auctionName");

export function openShelved(/** @type {import("../shelf.js").Shelved} */ shelved) {
  makeCurrent(shelved);
  showShelved();
  goTo("game");
}

export const startGame = (game) => openShelved(shelve(game));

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

function startFromLog(game) {
  const needsRealDice = game.kind === "auction" && game.table;
  startGame(needsRealDice ? { ...game, table: false } : game);
  if (needsRealDice) setNotice("file", { key: "pageRolls" });
}

async function openLog() {
  const [file] = find("log-file").files;
  if (!file) return;
  endNotice("file");
  try {
    insist(file.size <= data.log.maxBytes, "notALog");
    startFromLog(gameIn(await file.text()));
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
  find("roll").focus();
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
