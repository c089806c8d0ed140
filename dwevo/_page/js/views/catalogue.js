// The 30 dice, and the mirror pairs.

import { currentAddress, keepInAddress } from "../address.js";
import { data, diceById, folded, spellingsOf, sum } from "../data.js";
import { element, find } from "../dom.js";
import { dieName, sentences, wordList, words } from "../words.js";
import { netOf, netView, oddsView, turnableCube } from "./pieces.js";

const NUMBER_SETS = [...new Set(data.dice.map((die) => die.numbers))].sort();
const hasTwin = (die) => die.mirrorId !== die.id;

/** The cube comes first, so that no name can push it out of line with its neighbour. */
function cardView(die, cube) {
  const numbers = [...new Set(die.faces)].sort((a, b) => a - b);
  const rows = numbers.map((number) => [number, die.faces.filter((face) => face === number).length]);
  return element(
    "article",
    { class: "card", "data-id": die.id },
    cube.view,
    netView(die),
    element("h3", {}, element("bdi", {}, dieName(die)), element("code", {}, die.id)),
    oddsView(rows, 6),
    element("p", {}, die.isDwevo ? words("variance", die.variance) : words("notDwevo")),
    hasTwin(die)
      ? element("a", { href: `#mirrors?die=${die.id}` }, words("twinOf", dieName(diceById.get(die.mirrorId))))
      : "",
  );
}

/** Two cubes that turn as a die and its reflection do. */
function pairView(die) {
  const [top, bottom, front, back, right, left] = die.faces;
  const twin = diceById.get(die.mirrorId);
  const cubes = [
    turnableCube(die, 1, () => cubes[1]),
    turnableCube({ ...twin, faces: [top, bottom, front, back, left, right] }, -1, () => cubes[0]),
  ];
  return element("div", { class: "pair" }, cardView(die, cubes[0]), cardView(twin, cubes[1]));
}

/**
 * What a search finds.
 * @typedef {object} Search
 * @property {import("../data.js").Listed[]} dice
 * @property {import("../data.js").Listed} [named] The one die that it means, which no filter may hide.
 * @property {boolean} [isHeld] Whether that die was read from six faces, as it lies in the hand.
 * @property {string} [whyNone] The reason why there can be no such die.
 */

const SIDES = 6;
const PIPS_IN_ALL = 6;
const inFallingOrder = (/** @type {number[]} */ faces) => faces.toSorted((a, b) => b - a);

/** The faces in a query: six numbers that anything sets apart, or else one for each digit. */
function facesIn(/** @type {string} */ query) {
  if (/^\p{L}/u.test(query)) return []; // That is the start of a name.
  const numbers = query.match(/\d+/g) ?? [];
  return (numbers.length === SIDES ? numbers : [...numbers.join("")]).map(Number);
}

/** The dice with these numbers, where zeros may be left out. */
function diceWithNumbers(/** @type {number[]} */ faces) {
  const zeros = Array(SIDES - faces.length).fill(0);
  const numbers = inFallingOrder([...faces, ...zeros]).join("-");
  return data.dice.filter((die) => die.numbers === numbers);
}

/** @returns {Search} */
function searchBySixFaces(/** @type {number[]} */ faces, /** @type {boolean} */ isAnId) {
  const alike = diceWithNumbers(faces);
  if (alike.length === 0) return { dice: [], whyNone: words("wrongSum", sum(faces)) };
  const poses = data.rotations.map((turn) => turn.map((side) => faces[side]).join());
  const held = alike.find((die) => poses.includes(die.faces.join()));
  // In falling order they may well be just the die's numbers.
  const isJustNumbers = !isAnId && inFallingOrder(faces).join() === faces.join();
  return { dice: isJustNumbers ? alike : [held], named: held, isHeld: true };
}

/** @returns {Search} */
function search(/** @type {string} */ typed) {
  // A whole name wins: "x" should find X, and not every id.
  const named = data.dice.find((die) => spellingsOf(die).includes(folded(typed)));
  if (named) return { dice: [named], named };

  const query = folded(typed).replace(/[×✕*]/g, "x");
  const faces = facesIn(query);
  const isAnId = query.includes("x");
  if (faces.length > SIDES) return { dice: [], whyNone: words("tooManyFaces", faces.length) };
  if (faces.length === SIDES) return searchBySixFaces(faces, isAnId);
  if (sum(faces) === PIPS_IN_ALL && !isAnId) return { dice: diceWithNumbers(faces) };
  const fits = (die) => [...spellingsOf(die), die.id].some((text) => text.includes(query));
  const dice = data.dice.filter(fits);
  return dice.length || !faces.length ? { dice } : { dice, whyNone: words("tooFewFaces", faces.length) };
}

function passesFilters(die) {
  const hasNumbers = ["", die.numbers].includes(find("numbers").value);
  return hasNumbers && (hasTwin(die) || !find("twins").checked);
}

function filterCards() {
  const typed = find("search").value;
  const { dice, named, isHeld, whyNone } = search(typed);
  const shown = dice.filter((die) => die === named || passesFilters(die));
  for (const card of find("cards").children) {
    const die = diceById.get(card.dataset.id);
    card.hidden = !shown.includes(die);
    card.classList.toggle("held", Boolean(isHeld) && die === named);
  }
  const filteredOut = typed.trim() ? dice.length - shown.length : 0;
  find("shown").textContent = sentences(
    words("shown", shown.length, data.dice.length),
    isHeld && words("heldAs", dieName(named)),
    whyNone,
    filteredOut > 0 && words("filteredOut", filteredOut),
  );
}

/** A net whose faces say in which order they are read. */
const readingView = () =>
  netOf({}, (_, at) =>
    element("span", { class: "face" }, element("b", {}, at + 1), wordList("faceNames")[at]),
  );

export function showCatalogue() {
  const { settings } = currentAddress();
  find("search").value = settings.get("search") ?? "";
  find("numbers").value = NUMBER_SETS.includes(settings.get("numbers")) ? settings.get("numbers") : "";
  find("twins").checked = settings.has("twins");
  find("numbers").options[0].text = words("anyNumbers");
  find("reading").replaceChildren(readingView());
  const cardOf = (die) => cardView(die, turnableCube({ ...die, faces: die.atRest }, 1));
  find("cards").replaceChildren(...data.dice.map(cardOf));
  filterCards();
}

export const showMirrors = () =>
  find("pairs").replaceChildren(...data.dice.filter((die) => die.id > die.mirrorId).map(pairView));

/** The pair that the address points to, if it does. */
export const linkedPair = () =>
  [...find("pairs").querySelectorAll("[data-id]")].find(
    (card) => card.dataset.id === currentAddress().settings.get("die"),
  );

find("numbers").append(new Option("", ""), ...NUMBER_SETS.map((numbers) => new Option(numbers)));
for (const id of ["search", "numbers", "twins"]) {
  find(id).addEventListener("input", () => {
    filterCards();
    keepInAddress({
      search: find("search").value,
      numbers: find("numbers").value,
      twins: find("twins").checked ? "1" : "",
    });
  });
}
