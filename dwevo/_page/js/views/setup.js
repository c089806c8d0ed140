// The choices for a new game. The settings hold whatever somebody has set, and the forms show that.

import { LEVELS } from "../computer/player.js";
import { data, range } from "../data.js";
import { element, find, onPress } from "../dom.js";
import { LIMITS, newGame } from "../rules/game.js";
import { changeSettings, settings } from "../settings.js";
import { playerName, words } from "../words.js";
import { startGame } from "./game.js";

const LONGEST_NAME = 24;
/** For each game: who can play a seat, by the key of their words. The second is the usual computer. */
const PLAYER_CHOICES = {
  burst: { human: "human", ...LEVELS },
  auction: { human: "human", computer: LEVELS.strong },
};

const formOf = (/** @type {string} */ kind) => find(`${kind}-form`);
/** @type {(form: HTMLFormElement, name: string) => any[]} */
const fieldsCalled = (form, name) => [...form.querySelectorAll(`[name=${name}]`)];

/** A field's key among the choices, such as "burst-form kind 1" for who plays the second seat. */
const choiceKey = (field) =>
  `${field.form.id} ${field.name} ${fieldsCalled(field.form, field.name).indexOf(field)}`;

/** Its labels are filled in with the rest of the page, so that they follow a change of language. */
function seatFields(/** @type {string} */ kind, /** @type {number} */ seat) {
  const labelled = (key, control) => element("label", {}, element("span", { "data-words": key }), control);
  const options = Object.entries(PLAYER_CHOICES[kind]).map(([key, value]) =>
    element("option", { value, "data-words": key }),
  );
  const fields = element(
    "fieldset",
    {},
    element("legend", {}, seat + 1),
    labelled("name", element("input", { name: "player", maxlength: LONGEST_NAME, enterkeyhint: "next" })),
    labelled("playedBy", element("select", { name: "kind" }, ...options)),
  );
  if (kind === "burst") {
    const ahead = element("input", { name: "ahead", type: "number", min: 0, required: "" });
    fields.append(labelled("headStart", ahead));
  }
  return fields;
}

function seatsIn(/** @type {HTMLFormElement} */ form) {
  const chosen = new FormData(form);
  const players = chosen.getAll("kind").map(String);
  const typed = chosen.getAll("player").map((name) => String(name).trim());
  if (!typed.some(Boolean)) return { players, names: null };
  // A log names every seat or none.
  return { players, names: typed.map((name, seat) => name || playerName({ players }, seat)) };
}

function setValue(field, /** @type {string} */ value) {
  if (field.value !== value) field.value = value; // Setting it again would move the caret.
}

/** Shows what somebody has set in a field, or else `usual`. */
function showChoice(field, usual) {
  setValue(field, String(settings.choices[choiceKey(field)] ?? usual));
  const isNoOption = field.selectedIndex === -1;
  if (isNoOption) setValue(field, String(usual));
}

function showSeats(/** @type {string} */ kind, /** @type {boolean} */ hasRealDice) {
  const form = formOf(kind);
  const nameFields = fieldsCalled(form, "player");
  const [, usualComputer] = Object.values(PLAYER_CHOICES[kind]);
  fieldsCalled(form, "kind").forEach((field, seat) => {
    const name = settings.names[seat] ?? "";
    setValue(nameFields[seat], name);
    // The computer never plays under somebody's name.
    if (name.trim()) setValue(field, "human");
    else showChoice(field, seat === 0 || hasRealDice ? "human" : usualComputer);
  });
  const { players } = seatsIn(form);
  nameFields.forEach((field, seat) => (field.placeholder = playerName({ players }, seat)));
}

export function showBurstSetup() {
  const { count, variant, target, table } = formOf("burst").elements;
  showChoice(count, data.variants.ddnb.players);
  showChoice(variant, "ddnb");
  showChoice(target, data.variants[variant.value].target);
  table.checked = settings.choices[choiceKey(table)] === true;
  [...find("burst-seats").children].forEach((fields, seat) => {
    const isEmpty = seat >= Number(count.value);
    fields.hidden = isEmpty;
    fields.disabled = isEmpty;
    fields.elements.ahead.max = target.value;
    showChoice(fields.elements.ahead, 0);
  });
  find("variant-help").textContent = words(`${variant.value}Help`);
  showSeats("burst", table.checked);
}

export function showAuctionSetup() {
  showChoice(formOf("auction").elements.chips, data.auction.chips);
  showSeats("auction", false);
}

/** Keeps what was set in a field, and what follows from that for the others. */
function keepChoice({ target: field }) {
  const { form } = field;
  const kinds = fieldsCalled(form, "kind");
  const seat = fieldsCalled(form, field.name).indexOf(field);
  const names = range(0, LIMITS.players - 1).map((at) => settings.names[at] ?? "");
  const choices = { ...settings.choices };
  if (field.name === "player") {
    names[seat] = field.value;
    if (field.value.trim()) choices[choiceKey(kinds[seat])] = "human";
  } else {
    choices[choiceKey(field)] = field.type === "checkbox" ? field.checked : field.value;
  }

  if (field.name === "kind" && field.value !== "human") names[seat] = "";
  if (field.name === "table" && field.checked) {
    for (const kind of kinds) choices[choiceKey(kind)] = "human";
  }
  changeSettings({ names, choices });
}

function useUsualSettings(/** @type {HTMLFormElement} */ form) {
  const ofTheOtherForm = Object.entries(settings.choices).filter(([key]) => !key.startsWith(form.id));
  changeSettings({ names: [], choices: Object.fromEntries(ofTheOtherForm) });
}

/** Enter would start the game, with the other players still unnamed. */
function goToNextName(/** @type {KeyboardEvent} */ event) {
  const field = /** @type {HTMLInputElement} */ (event.target);
  if (event.key !== "Enter" || field.name !== "player") return;
  // Enter also settles a Japanese word. Safari says so only by this key code.
  if (event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  const inUse = fieldsCalled(field.form, "player").filter((name) => !name.matches(":disabled"));
  (inUse[inUse.indexOf(field) + 1] ?? field.form.querySelector(".main")).focus();
}

function chosenBurst(/** @type {FormData} */ chosen) {
  const ahead = chosen.getAll("ahead").map(Number);
  const variant = data.variants[String(chosen.get("variant"))];
  return {
    rules: { ...variant, players: ahead.length, target: Number(chosen.get("target")) },
    start: ahead.some(Boolean) ? ahead : null,
    table: chosen.has("table"),
  };
}

const chosenAuction = (/** @type {FormData} */ chosen) => ({
  rules: { ...data.auction, chips: Number(chosen.get("chips")) },
});

function buildForm(/** @type {string} */ kind, /** @type {number} */ seats, chosenGame) {
  const form = formOf(kind);
  find(`${kind}-seats`).append(...range(0, seats - 1).map((seat) => seatFields(kind, seat)));
  form.addEventListener("input", keepChoice);
  form.addEventListener("keydown", goToNextName);
  onPress(form.querySelector(".usual"), () => useUsualSettings(form));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    startGame(newGame({ kind, ...seatsIn(form), ...chosenGame(new FormData(form)) }));
  });
}

function buildSetup() {
  const { count, variant, target } = formOf("burst").elements;
  for (const players of range(2, LIMITS.players)) count.append(new Option(String(players)));
  for (const value of Object.keys(data.variants)) {
    variant.append(element("option", { value, "data-words": value }));
  }
  target.max = LIMITS.target;
  formOf("auction").elements.chips.max = LIMITS.chips;
  buildForm("burst", LIMITS.players, chosenBurst);
  buildForm("auction", 2, chosenAuction);
}

buildSetup();
