// Burst on the screen.

import { adviceFor, shouldBank } from "../computer/advice.js";
import { numbersOf } from "../data.js";
import { announce, element, enable, find, nameFirst, onPress, refill } from "../dom.js";
import { burstChance, diceInHand, goalOf, turnOf } from "../rules/burst.js";
import { actionsOf, stateOf, variantOf } from "../rules/game.js";
import { TUMBLE, act, isHumansTurn, isThinking, rollsByItself, session, takesPresses } from "../session.js";
import { settings } from "../settings.js";
import {
  currentLanguage,
  dieName,
  percent,
  playerName,
  seatName,
  sentences,
  shortName,
  words,
} from "../words.js";
import { computerMark, landedCube, nameView, tokenView } from "./pieces.js";
import { awaitsFace, entryCoaching, keyViews } from "./real-dice.js";

const LONG_ROW = 10; // With more dice out than this, their tokens shrink.

let cubeShown = null; // The roll that the cube on the screen has made, or else the rules of its game.

function seatView(game, state, seat) {
  const score = state.scores[seat];
  const bar = element("span", { class: "progress" });
  const shareOfGoal = (points) => String(Math.min(points / goalOf(game), 1));
  bar.style.setProperty("--banked", shareOfGoal(score));
  bar.style.setProperty("--held", shareOfGoal(seat === state.player ? score + state.points : 0));
  return element(
    "li",
    {
      class: "seat",
      "aria-current": seat === state.player,
      "aria-busy": seat === state.player && isThinking(),
    },
    nameView(game, seat),
    element("span", { class: "score" }, element("b", {}, score)),
    bar,
    computerMark(game, seat),
  );
}

function showCube() {
  const { game } = session;
  const roll = turnOf(stateOf(game)).rolls.at(-1) ?? game.rules;
  const [place, face] = Array.isArray(roll) ? roll : [];
  const die = game.dice[place];
  find("die-name").replaceChildren(
    ...(die ? [element("bdi", {}, dieName(die)), " ", element("small", {}, numbersOf(die).join(" "))] : []),
  );
  if (roll === cubeShown) return;
  cubeShown = roll;
  find("die").replaceChildren(
    die
      ? landedCube(die, face, session.shown === game ? 0 : TUMBLE)
      : element("span", { class: "face unrolled" }, "?"),
  );
}

function banner(game, { ended, isOver, winner }) {
  if (isOver) return { mood: "won", headline: words("winner", seatName(game, winner)) };
  if (!ended) return { mood: "", headline: "" };
  const name = seatName(game, ended.player);
  if (ended.how === "burst") return { mood: "burst", headline: words("burstBanner", name) };
  return { mood: "banked", headline: words(ended.points ? "bankBanner" : "passBanner", name, ended.points) };
}

function howTheLastTurnEnded({ ended }) {
  if (ended?.how === "emptied") return words("emptied");
  if (ended?.how === "burst" && ended.points > 0) return words("lost", ended.points);
  return "";
}

/** Says what to do now and why, which is how a newcomer learns the rules. */
function coaching(game, state) {
  const name = shortName(game, state.player);
  const { points } = state;
  const whoseTurn = words(game.table ? "tapDie" : "turnOf", name);
  if (state.isOver) return words("finalScore", state.scores.join(" – "));
  if (isThinking()) return words("thinks", name);
  if (game.moves.length === 0 && !game.table) return words("firstTurn", name, goalOf(game));
  if (!state.rolls.length) return sentences(howTheLastTurnEnded(state), whoseTurn);
  if (!isHumansTurn(game)) return whoseTurn;
  if (rollsByItself(game)) return words(diceInHand(game, state) ? "rollingHandful" : "rollingOn");
  if (diceInHand(game, state)) return words("handful", game.rules.handful);
  if (!actionsOf(game).includes("bank")) return words("forced");
  if (state.scores[state.player] + points >= goalOf(game)) return words("bankToWin");
  if (!points) return words("nothingToLose");
  if (!burstChance(game, state)) return words("safeChoice", points);
  if (game.rules.forced) return words("afterZero", points);
  return words(game.rules.handful > 1 ? "handfulChoice" : "riskyChoice", points);
}

let hinted = null; // The position whose hint is on the screen, if any.
let hintedIn = null; // Its language.

async function showHint(game, state) {
  const isWanted = settings.hints && isHumansTurn(game) && !state.isOver;
  const wanted = isWanted ? state : null;
  if (hinted === wanted && hintedIn === currentLanguage()) return;
  hinted = wanted;
  hintedIn = currentLanguage();
  for (const id of ["roll-hint", "real-hint", "bank-hint", "hint-note"]) find(id).textContent = "";
  for (const id of ["roll", "real-roll", "bank"]) find(id).classList.remove("advised");
  if (!isWanted) return;

  find("hint-note").textContent = words("thinking");
  const advice = await adviceFor(game, state);
  if (hinted !== state) return; // The game has moved on meanwhile.
  // A certain win needs no table. Any other figure is shown only where it has been measured.
  const figure = (chance) => (advice.isTrusted || chance === 1 ? words("toWin", percent(chance)) : "");
  const accuracy = advice.isRough ? "roughHint" : "closeHint";
  find(game.table ? "real-hint" : "roll-hint").textContent = figure(advice.roll);
  find("hint-note").textContent = words(advice.isTrusted ? accuracy : "guessedHint");
  if (advice.bank === null) return;

  find("bank-hint").textContent = figure(advice.bank);
  const move = shouldBank(advice, state) ? "bank" : "roll";
  find(move === "roll" && game.table ? "real-roll" : move).classList.add("advised");
  const figures = words("hintSaid", percent(advice.roll), percent(advice.bank));
  announce(`${burstNews()} ${advice.isTrusted ? figures : words("guessSaid", words(move))}`);
}

export function showBurst() {
  const game = session.shown;
  const state = stateOf(game);
  const isTumbling = game !== session.game; // The screen is a move behind while the die is in the air.
  const turn = isTumbling ? state : turnOf(state);
  find("burst").classList.toggle("real", game.table);
  find("goal").textContent = words("goal", words(variantOf(game)), goalOf(game));
  find("seats").replaceChildren(...game.players.map((_, seat) => seatView(game, state, seat)));
  showArena(game, state, turn, isTumbling);
  find("coach").textContent = entryCoaching(game, coaching(game, state));
  showDiceOut(game, turn.rolls);
  refill(find("keys"), game.table && !state.isOver ? keyViews(game) : []);
  showMoves(game, state, isTumbling);
  showHint(game, state);
}

function showArena(game, state, turn, isTumbling) {
  const { mood, headline } = isTumbling ? { mood: "", headline: "" } : banner(game, state);
  find("arena").dataset.mood = mood;
  refill(find("banner"), nameFirst(headline, seatName(game, turnOf(state).player)));
  showCube();
  find("points").textContent = turn.points;
  const risk = burstChance(game, state);
  find("risk").textContent = risk ? percent(risk) : "0%";
  find("risk").classList.toggle("danger", risk > 0);
}

function showDiceOut(game, rolls) {
  const row = find("out");
  row.replaceChildren(...rolls.map(([place, face]) => tokenView(game.dice[place], face, game.table)));
  row.classList.toggle("long", rolls.length > LONG_ROW);
  row.scrollLeft = row.scrollWidth;
}

function showMoves(game, state, isTumbling) {
  const mayAct = takesPresses() && isHumansTurn(game) && !rollsByItself(game);
  const mayBank = actionsOf(game).includes("bank");
  const isRolling = isHumansTurn(game) && (isTumbling || rollsByItself(game));
  const bankingWords = state.points > 0 ? "bankPoints" : "pass";
  find("roll").hidden = game.table;
  find("real-roll").hidden = !game.table;
  find("roll-label").textContent = words(isRolling ? "rolling" : "roll");
  find("bank-label").textContent = words(mayBank ? bankingWords : "bank", state.points);
  enable(find("roll"), mayAct);
  enable(find("bank"), mayAct && mayBank && !awaitsFace(game));
  find("roll").dataset.move = game.moves.length;
  find("burst-moves").hidden = state.isOver;
}

function lastRollNews(game, state) {
  const [verb] = game.moves.at(-1) ?? [];
  if (verb !== "roll") return "";
  const { player, rolls } = turnOf(state);
  const [place, face] = rolls.at(-1);
  const die = game.table ? numbersOf(game.dice[place]).join(" ") : dieName(game.dice[place]);
  return words("rolledSaid", playerName(game, player), die, face);
}

/** Returns the last move in words, for a screen reader. */
export function burstNews() {
  const game = session.shown;
  const state = stateOf(game);
  const standing = state.ended
    ? words("scoresSaid", state.scores.join(", "))
    : words("pointsSaid", state.points, percent(burstChance(game, state)));
  const { headline } = banner(game, state);
  return sentences(lastRollNews(game, state), headline, standing, entryCoaching(game, coaching(game, state)));
}

onPress(find("roll"), () => act("roll"));
onPress(find("bank"), () => act("bank"));
