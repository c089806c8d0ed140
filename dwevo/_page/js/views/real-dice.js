// Keeping score for real dice: tap a die's numbers, then its face, and undo either.
//
// A die in the hand has no letter, and the game sees only its numbers. The log names the first die
// in the bag that has them.

import { numbersOf } from "../data.js";
import { button, element } from "../dom.js";
import { turnOf } from "../rules/burst.js";
import { keyOf } from "../rules/common.js";
import { isPersonsMove, rewound, stateOf } from "../rules/game.js";
import { isHumansTurn, makeMove, session, takeUp, takesPresses, tell } from "../session.js";
import { sentences, shortName, words } from "../words.js";

/** @typedef {import("../rules/game.js").Game} Game */

/** What holds for one position: the die whose face is awaited, and what was last taken back. */
let entry = { state: null, place: null, takenBack: null };

const entryIn = (/** @type {Game} */ game) => (entry.state === stateOf(game) ? entry : null);
const numbersText = (/** @type {Game} */ game, place) => numbersOf(game.dice[place]).join("");

function setEntry(place, takenBack = null) {
  entry = { state: stateOf(session.game), place, takenBack };
  tell("game");
}

export const awaitsFace = (/** @type {Game} */ game) => (entryIn(game)?.place ?? null) !== null;

/** What was taken back, and then the question about the face or else `otherwise`. */
export function entryCoaching(/** @type {Game} */ game, /** @type {string} */ otherwise) {
  const { place, takenBack } = entryIn(game) ?? {};
  return sentences(
    takenBack && words(takenBack.key, ...takenBack.values()),
    awaitsFace(game) ? words("tapFace", numbersOf(game.dice[place]).join(" ")) : otherwise,
  );
}

export function keyViews(/** @type {Game} */ game) {
  const isOpen = takesPresses() && (isHumansTurn(game) || session.computerRolls);
  const { bag } = stateOf(game);
  const key = (id, className, mayPress, action, ...children) =>
    button(
      {
        "data-key": id,
        "data-move": game.moves.length,
        class: className,
        "aria-disabled": !(isOpen && mayPress),
      },
      action,
      ...children,
    );
  if (awaitsFace(game)) {
    const enter = (face) => () => makeMove(["roll", keyOf(game, entry.place), face]);
    const faces = [...new Set(numbersOf(game.dice[entry.place]).reverse())];
    return [
      ...faces.map((face) => key(`face ${face}`, "big", true, enter(face), face)),
      key("back", "wide", true, () => setEntry(null), words("otherDie")),
    ];
  }
  const sets = [...new Set(game.dice.map((_, place) => numbersText(game, place)))].sort();
  return sets.map((numbers) => {
    const fits = (place) => numbersText(session.game, place) === numbers;
    const left = bag.filter(fits).length;
    const choose = () => setEntry(stateOf(session.game).bag.find(fits));
    return key(
      `die ${numbers}`,
      "",
      left > 0,
      choose,
      numbers,
      " ",
      element("small", {}, words("diceLeft", left)),
    );
  });
}

/** The number of moves before the last one that a person entered, or -1. */
const lastEntry = (/** @type {Game} */ game) => game.moves.findLastIndex((_, at) => isPersonsMove(game, at));

export const canUndo = (/** @type {Game} */ game) => awaitsFace(game) || lastEntry(game) >= 0;

/** Changes with every tap that Undo would take back. */
export const undoMark = (/** @type {Game} */ game) => `${game.moves.length} ${awaitsFace(game)}`;

export function undo() {
  const { game } = session;
  const { place: tapped } = entry;
  if (awaitsFace(game)) return setEntry(null, { key: "undidDie", values: () => [numbersText(game, tapped)] });
  const at = lastEntry(game);
  const [before, after] = game.states.slice(at);
  takeUp(rewound(game, at));
  if (stateOf(session.game) !== before) return; // Another tab came first.
  if (game.moves[at][0] === "bank") {
    return setEntry(null, {
      key: "undidBank",
      values: () => [shortName(game, before.player), before.points],
    });
  }
  const [place, face] = turnOf(after).rolls.at(-1);
  session.computerRolls = true;
  setEntry(place, { key: "undidFace", values: () => [face] });
}
