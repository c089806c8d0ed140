// The page: which view its address shows, and in which language.

import { currentAddress, keptPlace } from "./address.js";
import { adviceFor } from "./computer/advice.js";
import { computerAction } from "./computer/player.js";
import { data, diceById } from "./data.js";
import { element, find, onPress } from "./dom.js";
import { endNoticesOfTheView, showNotices } from "./notices.js";
import { guardPresses } from "./presses.js";
import { burstChance } from "./rules/burst.js";
import { actionsOf, chanceMove, moveFor, newGame, pickerFor, rewound, withMove } from "./rules/game.js";
import { gameIn, logOf } from "./rules/log.js";
import { isUnderWay, loadGame, pause, session } from "./session.js";
import { changeSettings, loadSettings } from "./settings.js";
import { loadBag, showBag } from "./views/bag.js";
import { linkedPair, showCatalogue, showMirrors } from "./views/catalogue.js";
import { showDuel } from "./views/duel.js";
import { announceGame, showGame } from "./views/game.js";
import { showAuctionSetup, showBurstSetup } from "./views/setup.js";
import { showHome } from "./views/start.js";
import { currentLanguage, dieName, filledIn, shownText, wordList, words } from "./words.js";

/**
 * By address: the part of the menu that it belongs to, and what draws it.
 * @type {Record<string, [string, () => void]>}
 */
const VIEWS = {
  play: ["play", showHome],
  "new-burst": ["play", showBurstSetup],
  "new-auction": ["play", showAuctionSetup],
  game: ["play", showGame],
  dice: ["dice", showCatalogue],
  mirrors: ["dice", showMirrors],
  duel: ["dice", showDuel],
  bag: ["dice", showBag],
  rules: ["rules", () => {}],
  puzzles: ["puzzles", () => {}],
};
const GIANT = "21x20x10"; // The die that a puzzle names.
let viewName = "play";
let wordsShownIn = null;

function showWords() {
  wordsShownIn = currentLanguage();
  for (const slot of document.querySelectorAll("[data-words]")) {
    slot.textContent = words(slot.getAttribute("data-words"));
  }
  for (const slot of document.querySelectorAll("[data-label]")) {
    slot.setAttribute("aria-label", words(slot.getAttribute("data-label")));
  }
  const giant = dieName(diceById.get(GIANT));
  for (const list of document.querySelectorAll("[data-list]")) {
    const items = wordList(list.getAttribute("data-list")).map((item) => filledIn(item, [giant]));
    list.replaceChildren(...items.map((item) => element("li", {}, item)));
  }
  const variants = Object.keys(data.variants).slice(1);
  find("variants").replaceChildren(
    ...variants.flatMap((name) => [element("dt", {}, words(name)), element("dd", {}, words(`${name}Help`))]),
  );
  find("language").lang = wordsShownIn === "en" ? "ja" : "en";
  find("letters").textContent =
    data.lettersBy === null ? words("provisional") : words("lettersBy", shownText(data.lettersBy));
  const links = Object.entries(data.authors).map(([name, address]) =>
    element("a", { href: `https://${address}`, rel: "noreferrer" }, words("article", name)),
  );
  find("authors").replaceChildren(...links);
  find("printable-set").href = wordsShownIn === "ja" ? "make/nets-ja.pdf" : "make/nets.pdf";
  // A clone has the manual's source beside the page, and the site has it as pages.
  const kind = location.protocol === "file:" ? "md" : "html";
  find("puzzles-manual").href = `puzzles.${kind}`;
  find("manual").href = `${wordsShownIn === "ja" ? "README.ja" : "page"}.${kind}`;
  showNotices();
}

function showView() {
  const [part, draw] = VIEWS[viewName];
  if (wordsShownIn !== currentLanguage()) showWords();
  document.body.dataset.view = viewName;
  document.title = viewName === "play" ? "Dwevo" : `${words(`${viewName}Title`)} · Dwevo`;
  for (const name of Object.keys(VIEWS)) find(`${name}-view`).hidden = name !== viewName;
  for (const link of document.querySelectorAll("nav a")) {
    const isCurrent = link.getAttribute("data-part") === part || link.getAttribute("href") === `#${viewName}`;
    link.setAttribute("aria-current", isCurrent ? "page" : "false");
  }
  find("dice-menu").hidden = part !== "dice";
  // From the dice or the rules, Play leads back to a game under way.
  find("play-link").hash = part !== "play" && isUnderWay(session.game) ? "game" : "play";
  draw();
}

function followAddress(event) {
  const wanted = currentAddress().view;
  viewName = Object.hasOwn(VIEWS, wanted) && (wanted !== "game" || session.game) ? wanted : "play";
  // A link to somebody else's game leads to the first screen.
  if (wanted === "game" && !session.game) history.replaceState(null, "", "#play");
  Object.assign(session, { isOnScreen: viewName === "game", isElsewhere: false });
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  endNoticesOfTheView();
  showView();
  scrollTo(0, keptPlace());
  if (viewName === "mirrors" && !keptPlace()) linkedPair()?.scrollIntoView({ block: "nearest" });
  if (event) find(`${viewName}-view`).focus({ preventScroll: true });
  if (!session.isOnScreen) return;
  pause();
  announceGame();
}

find("no-script").remove();
for (const part of document.querySelectorAll("header, footer")) part.removeAttribute("hidden");
guardPresses();
loadSettings();
loadGame();
loadBag();
followAddress();
addEventListener("hashchange", followAddress);
addEventListener("settings", showView);
addEventListener("game", () => {
  if (viewName === "game" || viewName === "play") showView();
});
addEventListener("moved", () => {
  if (session.isOnScreen) announceGame();
});
// After Back, a browser may restore the controls later than the page first draws.
addEventListener("pageshow", () => {
  setTimeout(() => {
    if (viewName !== "dice") showView();
  });
});
onPress(find("language"), () => changeSettings({ language: currentLanguage() === "en" ? "ja" : "en" }));

// The rules and the computer without the screen, which is how they are compared with the package.
globalThis.dwevo = {
  actionsOf,
  adviceFor,
  burstChance,
  chanceMove,
  computerAction,
  gameIn,
  logOf,
  moveFor,
  newGame,
  pickerFor,
  rewound,
  withMove,
};
