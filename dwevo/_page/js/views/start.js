// The first screen.

import { LEVELS } from "../computer/player.js";
import { data, diceById } from "../data.js";
import { element, find, onPress } from "../dom.js";
import { newGame, variantOf } from "../rules/game.js";
import { isUnderWay, session } from "../session.js";
import { words } from "../words.js";
import { startGame } from "./game.js";
import { landedCube } from "./pieces.js";

const DICE_ON_SHOW = [
  { id: "32x10x00", face: 3 },
  { id: "60x00x00", face: 0 },
  { id: "21x11x10", face: 1 },
];

const nameOf = (game) => words(game.kind === "burst" ? variantOf(game) : "auctionName");

export function showHome() {
  const { game, replaced } = session;
  find("resume").hidden = !game;
  find("resume").classList.toggle("resume", isUnderWay(game));
  if (game) find("resume").textContent = words(isUnderWay(game) ? "resume" : "seeEnd", nameOf(game));
  find("bring-back").hidden = !replaced;
  if (replaced) find("bring-back").textContent = words("bringBack", nameOf(replaced));
}

for (const { id, face } of DICE_ON_SHOW) {
  find("hero").append(element("div", { class: "die" }, landedCube(diceById.get(id), face)));
}
onPress(find("bring-back"), () => startGame(session.replaced));
onPress(find("play-burst"), () =>
  startGame(newGame({ kind: "burst", rules: data.variants.ddnb, players: ["human", LEVELS.easy] })),
);
onPress(find("play-auction"), () =>
  startGame(newGame({ kind: "auction", rules: data.auction, players: ["human", LEVELS.strong] })),
);
