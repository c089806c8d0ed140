// Two dice head to head.

import { currentAddress, keepInAddress } from "../address.js";
import { data, folded, numbersOf, spellingsOf } from "../data.js";
import { element, find } from "../dom.js";
import { endNotice, setNotice } from "../notices.js";
import { dieName, shownText, words } from "../words.js";
import { oddsView } from "./pieces.js";

const SIGNS = { win: ">", tie: "=", lose: "<" };

function resultOf(first, second) {
  if (first === second) return "tie";
  return first > second ? "win" : "lose";
}

/** Returns the die that the address names for one side, by id or by name, and shows it in its menu. */
function chosenDie(side, otherwise) {
  const wanted = currentAddress().settings.get(side);
  const isWanted = (die) => [die.id, ...spellingsOf(die)].includes(folded(wanted));
  const die = (wanted && data.dice.find(isWanted)) || otherwise;
  if (!wanted || isWanted(die)) endNotice(side);
  else setNotice(side, { key: "noSuchDie", values: [shownText(wanted.slice(0, 40)), dieName(die)] });
  find(side).value = die.id;
  return die;
}

export function showDuel() {
  const dice = [chosenDie("first", data.dice[0]), chosenDie("second", data.dice[data.dice.length / 2])];
  const [first, second] = dice.map(dieName);
  const [rows, columns] = dice.map((die) => numbersOf(die).reverse());

  const results = rows.flatMap((a) => columns.map((b) => resultOf(a, b)));
  const bar = (label, kind) => [label, results.filter((result) => result === kind).length, kind];
  const bars = [
    bar(words("wins", first), "win"),
    bar(words("tie"), "tie"),
    bar(words("wins", second), "lose"),
  ];
  find("duel-odds").replaceChildren(oddsView(bars, results.length));

  const cell = (a, b) => element("td", { class: resultOf(a, b) }, SIGNS[resultOf(a, b)]);
  find("duel-grid").replaceChildren(
    element("caption", {}, words("gridCaption", first, second)),
    element("tr", {}, element("td"), ...columns.map((b) => element("th", { scope: "col" }, b))),
    ...rows.map((a) =>
      element("tr", {}, element("th", { scope: "row" }, a), ...columns.map((b) => cell(a, b))),
    ),
  );
}

for (const id of ["first", "second"]) {
  find(id).append(...data.dice.map((die) => new Option(`${dieName(die)} (${die.numbers})`, die.id)));
  find(id).addEventListener("change", () => {
    keepInAddress({ first: find("first").value, second: find("second").value });
    showDuel();
  });
}
