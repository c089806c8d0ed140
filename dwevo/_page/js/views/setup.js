// The choices for a new game. The settings hold whatever somebody has set, and the forms show that.

import { LEVELS } from "../computer/player.js";
import { data, range } from "../data.js";
import { element, find } from "../dom.js";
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
    labelled("name", element("input", { name: "player", maxlength: LONGEST_NAME })),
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
    // The computer must never play under somebody's name, or bank for them, unless it was asked to.
    const isPerson = seat === 0 || name.trim() !== "" || hasRealDice;
    showChoice(field, isPerson ? "human" : usualComputer);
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

function keepChoice({ target: field }) {
  if (field.name === "player") {
    const typed = fieldsCalled(field.form, "player").map(({ value }) => value);
    changeSettings({ names: [...typed, ...settings.names.slice(typed.length)] });
  } else {
    const choice = field.type === "checkbox" ? field.checked : field.value;
    changeSettings({ choices: { ...settings.choices, [choiceKey(field)]: choice } });
  }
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
