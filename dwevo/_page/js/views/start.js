// The first screen.

import { LEVELS } from "../computer/player.js";
import { data, diceById } from "../data.js";
import { button, element, find, onPress, refill } from "../dom.js";
import { newGame } from "../rules/game.js";
import { isUnderWay, session } from "../session.js";
import { latestFirst } from "../shelf.js";
import { currentLanguage, words } from "../words.js";
import { gameName, openShelved, standingsText, startGame } from "./game.js";
import { landedCube } from "./pieces.js";

const DICE_ON_SHOW = [
  { id: "32x10x00", face: 3 },
  { id: "60x00x00", face: 0 },
  { id: "21x11x10", face: 1 },
];

function recentView(/** @type {import("../shelf.js").Shelved} */ shelved) {
  const { game, key, time, isKept } = shelved;
  const hasDate = time > 1; // Earlier pages stored none.
  const date = new Date(time).toLocaleString(currentLanguage(), { dateStyle: "medium", timeStyle: "short" });
  const facts = [
    words(isUnderWay(game) ? "underWay" : "finished"),
    hasDate && date,
    !isKept && words("notKept"),
  ];
  return button(
    { "data-key": key },
    () => openShelved(shelved),
    element("b", {}, gameName(game)),
    element("span", {}, standingsText(game)),
    element("small", {}, facts.filter(Boolean).join(" · ")),
  );
}

export function showHome() {
  const { game } = session;
  find("resume").hidden = !game;
  find("resume").classList.toggle("resume", isUnderWay(game));
  if (game) find("resume").textContent = words(isUnderWay(game) ? "resume" : "seeEnd", gameName(game));
  const recent = latestFirst();
  find("recent-title").hidden = recent.length === 0;
  refill(find("recent"), recent.map(recentView));
}

for (const { id, face } of DICE_ON_SHOW) {
  find("hero").append(element("div", { class: "die" }, landedCube(diceById.get(id), face)));
}
onPress(find("play-burst"), () =>
  startGame(newGame({ kind: "burst", rules: data.variants.ddnb, players: ["human", LEVELS.easy] })),
);
onPress(find("play-auction"), () =>
  startGame(newGame({ kind: "auction", rules: data.auction, players: ["human", LEVELS.strong] })),
);
