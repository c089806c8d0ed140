// A bag to draw from freely, for any game at a table without the dice.

import { data, diceById, numbersOf, sum } from "../data.js";
import { button, confirmed, element, enable, find, onPress, refill } from "../dom.js";
import { endNotice, setNotice } from "../notices.js";
import { StoredSlot } from "../storage.js";
import { dieName, percent, sentences, words } from "../words.js";
import { faceView, tokenView } from "./pieces.js";

/**
 * A die that was drawn.
 * @typedef {object} Drawn
 * @property {string} id
 * @property {number | null} face It is null until the die is rolled.
 * @property {number} rolls How often it has been rolled.
 * @property {number} owner It is 0 for nobody.
 * @property {boolean} isOut
 * @property {boolean} wasPutBack By hand, and not at once. It then has no owner, and waits for no roll.
 */

/** @typedef {{tray: Drawn[], newest: number | null}} Tray `newest` was last drawn or rolled. */

const OWNERS = [1, 2];

/** @type {Tray & {replace: boolean, blank: boolean}} */
let freeBag = { replace: false, blank: false, tray: [], newest: null };
/** @type {Tray[]} How things stood before each change, for Undo. */
const earlierTrays = [];

/** @returns {Drawn} An older page did not count the rolls, or say how a die went back. */
function checkedDie({ id, face, owner, isOut, wasPutBack, rolls = face === null ? 0 : 1 }, replace) {
  const hasFace = face === null || diceById.get(id).faces.includes(face);
  const hasOwner = [null, 0, ...OWNERS].includes(owner);
  if (!diceById.has(id) || !hasFace || !hasOwner) throw new Error("not a die of the tray");
  return {
    id,
    face,
    owner: owner ?? 0,
    isOut,
    rolls: Number(rolls),
    wasPutBack: Boolean(wasPutBack ?? (!isOut && !replace)),
  };
}

/** An older page did not keep which die is the newest. */
function checkedBag({ replace, blank, tray, newest = tray.length - 1 }) {
  return {
    replace: Boolean(replace),
    blank: Boolean(blank),
    tray: tray.map((drawn) => checkedDie(drawn, replace)),
    newest: Number.isInteger(newest) && tray[newest] ? newest : null,
  };
}

const bagSlot = new StoredSlot("bag", checkedBag, (theirs) => {
  freeBag = theirs;
  earlierTrays.length = 0;
  if (!find("bag-view").hidden) setNotice("other tab's bag", { key: "otherTabBag" });
  showBag();
});

export function loadBag() {
  freeBag = bagSlot.load() ?? freeBag;
}

function changeBag(changes) {
  const changed = { ...freeBag, ...changes };
  if (bagSlot.save(changed)) {
    freeBag = changed;
    endNotice("other tab's bag");
  }
  showBag();
}

function changeTray(/** @type {Drawn[]} */ tray, newest = freeBag.newest) {
  earlierTrays.push({ tray: freeBag.tray, newest: freeBag.newest });
  changeBag({ tray, newest });
}

const anyOf = (items) => items[Math.floor(Math.random() * items.length)];
const isUnrolled = (/** @type {Drawn} */ drawn) => drawn.face === null;
const awaitsRoll = (/** @type {Drawn} */ drawn) => isUnrolled(drawn) && !drawn.wasPutBack;
const ownerOf = (/** @type {Drawn} */ drawn) => (drawn.wasPutBack ? 0 : drawn.owner);

function rolledAnew(/** @type {Drawn} */ drawn) {
  return { ...drawn, face: anyOf(diceById.get(drawn.id).faces), rolls: drawn.rolls + 1 };
}

function diceInBag() {
  const isOut = (die) => freeBag.tray.some((drawn) => drawn.isOut && drawn.id === die.id);
  return data.dice.filter((die) => (die.isDwevo || freeBag.blank) && !isOut(die));
}

function drawFreely(/** @type {boolean} */ rolls) {
  const { id } = anyOf(diceInBag());
  const drawn = {
    id,
    face: null,
    rolls: 0,
    owner: 0,
    isOut: !freeBag.replace,
    wasPutBack: false,
  };
  changeTray([...freeBag.tray, rolls ? rolledAnew(drawn) : drawn], freeBag.tray.length);
  find("tray").lastElementChild?.scrollIntoView({ block: "nearest" });
}

function rollOne(/** @type {number} */ at) {
  changeTray(freeBag.tray.with(at, rolledAnew(freeBag.tray[at])), at);
}

function rollTheUnrolled() {
  const rolled = freeBag.tray.map((drawn) => (awaitsRoll(drawn) ? rolledAnew(drawn) : drawn));
  changeTray(rolled, freeBag.tray.findLastIndex(awaitsRoll));
}

/** The die keeps its place in the tray, marked, so that no other moves. A face that it showed counts. */
function putBack(/** @type {number} */ at) {
  changeTray(freeBag.tray.with(at, { ...freeBag.tray[at], isOut: false, wasPutBack: true }));
}

async function putAllBack() {
  const hasOwners = freeBag.tray.some(ownerOf);
  if (hasOwners && !(await confirmed("refillQuestion", "refill"))) return;
  changeTray([], null);
}

function shownFace(/** @type {Drawn | undefined} */ drawn) {
  if (!drawn || isUnrolled(drawn)) return element("span", { class: "face unrolled" }, "?");
  const face = faceView(drawn.face, "", true);
  face.dataset.rolls = String(drawn.rolls); // So that it is drawn anew even if it shows the same.
  return face;
}

function ownerView(/** @type {Drawn} */ drawn, /** @type {number} */ at) {
  const texts = [words("nobody"), ...OWNERS.map((owner) => words("owner", owner))];
  const choices = texts.map((text, owner) => {
    const isChosen = owner === ownerOf(drawn);
    return new Option(text, text, isChosen, isChosen);
  });
  const label = words("ownerOf", dieName(diceById.get(drawn.id)));
  const select = element("select", { "aria-label": label, "data-key": `owner ${at}` }, ...choices);
  select.disabled = !drawn.isOut;
  select.addEventListener("change", () => {
    changeTray(freeBag.tray.with(at, { ...freeBag.tray[at], owner: select.selectedIndex }));
  });
  return select;
}

function labelsOf(/** @type {Drawn} */ drawn) {
  const die = diceById.get(drawn.id);
  const name = element("b", {}, element("bdi", {}, dieName(die)), isUnrolled(drawn) ? "" : `: ${drawn.face}`);
  return [name, element("small", {}, numbersOf(die).join(" "))];
}

/** A die that is back keeps its row and its dead buttons, so that no other row moves. */
function drawnView(/** @type {Drawn} */ drawn, /** @type {number} */ at) {
  const whileOut = (key) => ({ "data-key": `${key} ${at}`, "aria-disabled": !drawn.isOut });
  return element(
    "li",
    { class: drawn.isOut ? "" : "returned" },
    shownFace(drawn),
    element("span", { class: "rolls" }, drawn.rolls > 1 ? words("rollNumber", drawn.rolls) : ""),
    ...labelsOf(drawn),
    button(whileOut("roll"), () => rollOne(at), words(isUnrolled(drawn) ? "roll" : "rollAgain")),
    button(whileOut("back"), () => putBack(at), words(drawn.isOut ? "putBack" : "wentBack")),
    ownerView(drawn, at),
  );
}

function totalText(/** @type {Drawn[]} */ dice) {
  const faces = dice.filter((drawn) => !isUnrolled(drawn)).map(({ face }) => face);
  if (faces.length === 0) return "";
  const waiting = dice.filter(awaitsRoll).length;
  return words(waiting ? "totalSoFar" : "total", sum(faces), waiting);
}

function headlineFor(/** @type {Drawn | undefined} */ drawn) {
  if (!drawn) return "";
  const name = dieName(diceById.get(drawn.id));
  if (isUnrolled(drawn)) return words("drew", name);
  return drawn.rolls > 1
    ? words("showsAgain", name, drawn.face, drawn.rolls)
    : words("shows", name, drawn.face);
}

function statusLines() {
  const { tray, newest } = freeBag;
  const lines = [sentences(headlineFor(tray[newest]), totalText(tray))];
  if (!tray.some(ownerOf)) return lines;
  for (const owner of OWNERS) {
    const hand = tray.filter((drawn) => ownerOf(drawn) === owner);
    lines.push(sentences(words("hand", owner, hand.length), totalText(hand)));
  }
  return lines;
}

function leftText(/** @type {import("../data.js").Die[]} */ left) {
  if (left.length === 0) return words("empty");
  const faces = left.flatMap((die) => die.faces);
  const zeros = faces.filter((face) => face === 0);
  return words("left", left.length, percent(zeros.length / faces.length));
}

export function showBag() {
  const { tray, newest } = freeBag;
  const left = diceInBag();
  refill(find("tray"), tray.map(drawnView));
  find("newest").replaceChildren(shownFace(tray[newest]), ...(tray[newest] ? labelsOf(tray[newest]) : []));
  find("bag-status").replaceChildren(...statusLines().map((line) => element("span", {}, line, " ")));
  find("left").textContent = leftText(left);
  find("left-dice").replaceChildren(...left.map((die) => tokenView(die)));
  find("replace").checked = freeBag.replace;
  find("blank").checked = freeBag.blank;
  enable(find("bag-roll"), left.length > 0);
  enable(find("bag-draw"), left.length > 0);
  enable(find("bag-roll-all"), tray.some(awaitsRoll));
  enable(find("bag-refill"), tray.length > 0);
  enable(find("bag-undo"), earlierTrays.length > 0);
}

for (const id of ["replace", "blank"]) {
  find(id).addEventListener("change", () => changeBag({ [id]: find(id).checked }));
}
onPress(find("bag-roll"), () => drawFreely(true));
onPress(find("bag-draw"), () => drawFreely(false));
onPress(find("bag-roll-all"), rollTheUnrolled);
onPress(find("bag-refill"), putAllBack);
onPress(find("bag-undo"), () => changeBag(earlierTrays.pop()));
