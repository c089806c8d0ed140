// The first screen.

import { LEVELS } from "../computer/player.js";
import { data, diceById } from "../data.js";
import { button, element, find, onPress, refill } from "../dom.js";
import { goalOf } from "../rules/burst.js";
import { newGame, stateOf } from "../rules/game.js";
import { isUnderWay, session, showShelved } from "../session.js";
import { latestFirst, setRemoved } from "../shelf.js";
import { currentLanguage, playerName, shortName, words } from "../words.js";
import { gameName, openShelved, startGame } from "./game.js";
import { landedCube } from "./pieces.js";

const DICE_ON_SHOW = [
  { id: "32x10x00", face: 3 },
  { id: "60x00x00", face: 0 },
  { id: "21x11x10", face: 1 },
];

const LATEST_FEW = 5;
// The key of the words for each kind of computer. The page plays the last three alike.
const STRENGTHS = { [LEVELS.easy]: "easy", [LEVELS.strong]: "strong", quick: "strong", force: "strong" };
let showsAll = false;

const isolated = (/** @type {string} */ name) => `\u2068${name}\u2069`;

function titleOf(game) {
  if (game.kind === "burst") return words("goal", gameName(game), goalOf(game));
  return words("auctionFrom", gameName(game), [...new Set(game.states[0].chips)].join("/"));
}

/** Who plays, and how each stands: by points, by chips, or at the end by the sum of their dice. */
function standingsOf(game) {
  const { scores, sums, chips } = stateOf(game);
  const [kindOfFigure, figures] = Object.entries({ scores, sum: sums, chips }).find(([, found]) => found);
  const seats = figures.map((figure, seat) => {
    const kind = game.players[seat];
    const strength = kind in STRENGTHS ? words(STRENGTHS[kind]) : kind;
    return `${isolated(playerName(game, seat))}${kind === "human" ? "" : ` (${strength})`}: ${figure}`;
  });
  return `${words(kindOfFigure)} — ${seats.join(" · ")}`;
}

function statusOf(game) {
  const { isOver, winner, player } = stateOf(game);
  if (!isOver) return words("toMove", shortName(game, player));
  return winner === null ? words("tie") : words("won", shortName(game, winner));
}

function rowView(/** @type {import("../shelf.js").Shelved} */ shelved) {
  const { game, key, time, isKept, damage, isRemoved } = shelved;
  const hasDate = time > 1; // Earlier pages stored none.
  const date = new Date(time).toLocaleString(currentLanguage(), { dateStyle: "medium", timeStyle: "short" });
  const facts = [statusOf(game), game.table && words("withRealDice"), hasDate && date];
  const warnings = [damage && words("damaged"), !isKept && words("notKept")];
  const opening = button(
    { "data-key": key, class: "game", "aria-disabled": Boolean(isRemoved) },
    () => openShelved(shelved),
    element("b", {}, titleOf(game)),
    element("span", {}, standingsOf(game)),
    element("small", {}, facts.filter(Boolean).join(" · ")),
    element("small", { class: "danger" }, warnings.filter(Boolean).join(" · ")),
  );
  function toggle() {
    setRemoved(shelved, !isRemoved);
    showShelved();
    showHome();
  }
  const label = words(isRemoved ? "undoRemoval" : "remove");
  const removal = { "data-key": `remove ${key}`, "data-move": label, "data-slow": "" };
  return element("li", {}, opening, button(removal, toggle, label));
}

export function showHome() {
  const { game } = session;
  const rows = latestFirst();
  // After the last game is removed, the link keeps its room, so that Undo stays where it is.
  find("resume").hidden = rows.length === 0;
  find("resume").style.visibility = game ? "" : "hidden";
  find("resume").classList.toggle("resume", isUnderWay(game));
  if (game) find("resume").textContent = words(isUnderWay(game) ? "resume" : "seeEnd", gameName(game));
  find("recent-title").hidden = rows.length === 0;
  refill(find("recent"), (showsAll ? rows : rows.slice(0, LATEST_FEW)).map(rowView));
  find("all-games").hidden = showsAll || rows.length <= LATEST_FEW;
  find("all-games").textContent = words("allGames", rows.length);
}

onPress(find("all-games"), () => {
  showsAll = true;
  showHome();
  find("recent").querySelectorAll(".game")[LATEST_FEW].focus({ preventScroll: true });
});
for (const { id, face } of DICE_ON_SHOW) {
  find("hero").append(element("div", { class: "die" }, landedCube(diceById.get(id), face)));
}
onPress(find("play-burst"), () =>
  startGame(newGame({ kind: "burst", rules: data.variants.ddnb, players: ["human", LEVELS.easy] })),
);
onPress(find("play-auction"), () =>
  startGame(newGame({ kind: "auction", rules: data.auction, players: ["human", LEVELS.strong] })),
);
