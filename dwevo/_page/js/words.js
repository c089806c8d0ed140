// The two languages.

import { data, sum } from "./data.js";

const LONGEST_SHORT_NAME = 10;
const ALWAYS_FITS = 7; // Ems. A seat makes its name smaller to fit so many.
const SURELY_SHOWN = 4; // Letters of a longer name.

let language = "en";

export const currentLanguage = () => language;

export function setLanguage(chosen) {
  language = chosen;
  document.documentElement.lang = chosen;
}

export const wordList = (key) => data.words[language][key];

export const filledIn = (sentence, values) => sentence.replace(/\{(\d)\}/g, (_, place) => values[place]);

/** The sentence called `key`, with each {0}, {1}... filled in. English has its own for "You". */
export function words(key, ...values) {
  const placeOfYou = values.indexOf(wordList("you"));
  const sentence = wordList(`${key}.you${placeOfYou}`) ?? wordList(key);
  return filledIn(sentence, values);
}

export const sentences = (...parts) => parts.filter(Boolean).join(language === "ja" ? "" : " ");

/** One decimal, except that only the impossible reads 0 and only the certain 100. */
export function percent(/** @type {number} */ share) {
  const text = `${(100 * share).toFixed(1)}%`;
  if (text === "0.0%" && share > 0) return "<0.1%";
  if (text === "100.0%" && share < 1) return ">99.9%";
  return text;
}

/** A user's text, with what would break or reorder a line spelt out. Joined emoji stay joined. */
export function shownText(text) {
  return text.replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export const dieName = (die) => shownText(die.name);

/** What a seat is called in one language if nobody names it. */
function usualName(
  /** @type {string[]} */ players,
  /** @type {number} */ seat,
  /** @type {string} */ spoken,
) {
  const { you, computer, player, numberedComputer } = data.words[spoken];
  const isHuman = players[seat] === "human";
  const isAlone = players.filter((kind) => (kind === "human") === isHuman).length === 1;
  if (isAlone) return isHuman ? you : computer;
  return (isHuman ? player : numberedComputer).replace("{0}", seat + 1);
}

/** A log that names one seat names them all, the others in the language of the moment. */
export function playerName(/** @type {{players: string[], names?: string[]}} */ { players, names }, seat) {
  const usualNames = Object.keys(data.words).map((spoken) => usualName(players, seat, spoken));
  const wasNamed = names && !usualNames.includes(names[seat]);
  return wasNamed ? shownText(names[seat]) : usualName(players, seat, language);
}

const lettersOf = (/** @type {string} */ text) =>
  [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment);

/** About how many ems a text takes. Most letters beyond the Latin ones are square. */
export const widthOf = (/** @type {string} */ text) =>
  sum(lettersOf(text).map((letter) => (letter < "\u1100" ? 0.6 : 1)));

/** A name that may be cut short, and begins like another player's, starts where the two differ. */
export function seatName(game, /** @type {number} */ seat) {
  const name = playerName(game, seat);
  const letters = lettersOf(name);
  const sharedWith = (/** @type {string} */ other) => {
    const theirs = lettersOf(other);
    const at = letters.findIndex((letter, place) => letter !== theirs[place]);
    return at === -1 ? 0 : at;
  };
  const shared = Math.max(...game.players.map((_, other) => sharedWith(playerName(game, other))));
  if (widthOf(name) <= ALWAYS_FITS || shared < SURELY_SHOWN) return name;
  const wordStart = letters.lastIndexOf(" ", shared - 1) + 1;
  const start = shared - wordStart < SURELY_SHOWN ? wordStart : shared - 2;
  return `…${letters.slice(start).join("")}`;
}

/** For sentences, in which a long name would push the rest out of view. */
export function shortName(game, seat) {
  const letters = lettersOf(seatName(game, seat));
  if (letters.length <= LONGEST_SHORT_NAME) return letters.join("");
  return `${letters.slice(0, LONGEST_SHORT_NAME - 1).join("")}…`;
}
