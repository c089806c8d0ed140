// Burst on the screen.

import { adviceFor, shouldBank } from "../computer/advice.js";
import { numbersOf } from "../data.js";
import { announce, element, enable, find, nameFirst, onPress, refill } from "../dom.js";
import { burstChance, diceInHand, goalOf, turnOf } from "../rules/burst.js";
import { actionsOf, stateOf, variantOf } from "../rules/game.js";
import { TUMBLE, act, isHumansTurn, isThinking, rollsByItself, session, takesMoves } from "../session.js";
import { settings } from "../settings.js";
import { currentLanguage, dieName, percent, playerName, sentences, shortName, words } from "../words.js";
import { computerMark, landedCube, tokenView } from "./pieces.js";
import { awaitsFace, entryCoaching, keyViews } from "./real-dice.js";

let cubeShown = null; // The roll that the cube on the screen has made.

function seatView(game, state, seat) {
  const score = state.scores[seat],
    bar = element("span", { class: "progress" });
  bar.style.setProperty("--banked", String(Math.min(score / goalOf(game), 1)));
  bar.style.setProperty(
    "--held",
    String(seat === state.player ? Math.min((score + state.points) / goalOf(game), 1) : 0),
  );
  return element(
    "li",
    {
      class: "seat",
      "aria-current": seat === state.player,
      "aria-busy": seat === state.player && isThinking(),
    },
    element("bdi", {}, playerName(game, seat)),
    element("span", { class: "score" }, element("b", {}, score)),
    bar,
    computerMark(game, seat),
  );
}

function showCube() {
  const { game } = session,
    roll = turnOf(stateOf(game)).rolls.at(-1) ?? game.rules;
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
  if (isOver) return ["won", words("winner", playerName(game, winner))];
  if (!ended) return ["", ""];
  const name = playerName(game, ended.player);
  return ended.how === "burst"
    ? ["burst", words("burstBanner", name)]
    : ["banked", words(ended.points ? "bankBanner" : "passBanner", name, ended.points)];
}

/** What to do now and why, which is how a newcomer learns the rules. */
function coaching(game, state) {
  const name = shortName(game, state.player),
    { points } = state;
  if (state.isOver) return words("finalScore", state.scores.join(" – "));
  if (isThinking()) return words("thinks", name);
  if (!state.rolls.length) {
    const { how, points: had } = state.ended ?? {};
    const why = how === "emptied" ? words("emptied") : how === "burst" && had ? words("lost", had) : "";
    const isFirst = game.moves.length === 0 && !game.table;
    return sentences(
      why,
      isFirst ? words("firstTurn", name, goalOf(game)) : words(game.table ? "tapDie" : "turnOf", name),
    );
  }
  if (!isHumansTurn(game)) return words(game.table ? "tapDie" : "turnOf", name);
  if (rollsByItself(game)) return words(diceInHand(game, state) ? "rollingHandful" : "rollingOn");
  if (diceInHand(game, state)) return words("handful", game.rules.handful);
  if (!actionsOf(game).includes("bank")) return words("forced");
  if (state.scores[state.player] + points >= goalOf(game)) return words("bankToWin");
  if (!points) return words("nothingToLose");
  if (!burstChance(game, state)) return words("safeChoice", points);
  return words(
    game.rules.forced ? "afterZero" : game.rules.handful > 1 ? "handfulChoice" : "riskyChoice",
    points,
  );
}

let hinted = null,
  hintedIn = null;

async function showHint(game, state) {
  const isWanted = settings.hints && isHumansTurn(game) && !state.isOver;
  if (hinted === (isWanted && state) && hintedIn === currentLanguage()) return;
  [hinted, hintedIn] = [isWanted && state, currentLanguage()];
  for (const id of ["roll-hint", "real-hint", "bank-hint", "hint-note"]) find(id).textContent = "";
  for (const id of ["roll", "real-roll", "bank"]) find(id).classList.remove("advised");
  if (!isWanted) return;
  find("hint-note").textContent = words("thinking");
  const advice = await adviceFor(game, state);
  if (hinted !== state) return;
  find(game.table ? "real-hint" : "roll-hint").textContent = words("toWin", percent(advice.roll));
  find("hint-note").textContent = words(advice.isRough ? "roughHint" : "closeHint");
  if (advice.bank === null) return;
  find("bank-hint").textContent = words("toWin", percent(advice.bank));
  find(shouldBank(advice, state) ? "bank" : game.table ? "real-roll" : "roll").classList.add("advised");
  announce(`${burstNews()} ${words("hintSaid", percent(advice.roll), percent(advice.bank))}`);
}

export function showBurst() {
  const game = session.shown,
    state = stateOf(game),
    [mood, headline] = banner(game, state);
  const isTumbling = game !== session.game,
    risk = burstChance(game, state),
    mayAct = takesMoves() && isHumansTurn(game) && !rollsByItself(game);
  find("burst").classList.toggle("real", game.table);
  find("arena").dataset.mood = isTumbling ? "" : mood;
  refill(find("banner"), nameFirst(isTumbling ? "" : headline, playerName(game, turnOf(state).player)));
  find("goal").textContent = words("goal", words(variantOf(game)), goalOf(game));
  find("seats").replaceChildren(...game.players.map((_, seat) => seatView(game, state, seat)));
  showCube();
  find("points").textContent = isTumbling ? state.points : turnOf(state).points;
  find("risk").textContent = risk ? percent(risk) : "0%";
  find("risk").classList.toggle("danger", risk > 0);
  find("coach").textContent = entryCoaching(game, coaching(game, state));
  find("out").replaceChildren(
    ...(isTumbling ? state : turnOf(state)).rolls.map(([place, face]) =>
      tokenView(game.dice[place], face, game.table),
    ),
  );
  find("out").classList.toggle("long", find("out").children.length > 10);
  find("out").scrollLeft = find("out").scrollWidth;
  refill(find("keys"), game.table && !state.isOver ? keyViews(game) : []);
  const mayBank = actionsOf(game).includes("bank"),
    isRolling = isHumansTurn(game) && (isTumbling || rollsByItself(game));
  find("roll").hidden = game.table;
  find("real-roll").hidden = !game.table;
  find("roll-label").textContent = words(isRolling ? "rolling" : "roll");
  find("bank-label").textContent = words(
    !mayBank ? "bank" : state.points ? "bankPoints" : "pass",
    state.points,
  );
  enable(find("roll"), mayAct);
  enable(find("bank"), mayAct && mayBank && !awaitsFace(game));
  find("roll").dataset.move = game.moves.length;
  find("burst-moves").hidden = state.isOver;
  showHint(game, state);
}

/** The last move in words, for a screen reader. */
export function burstNews() {
  const game = session.shown,
    state = stateOf(game),
    [place, face] = turnOf(state).rolls.at(-1) ?? [];
  const mover = playerName(game, turnOf(state).player),
    risk = burstChance(game, state);
  const rolled =
    game.moves.at(-1)?.[0] === "roll"
      ? words(
          "rolledSaid",
          mover,
          game.table ? numbersOf(game.dice[place]).join(" ") : dieName(game.dice[place]),
          face,
        )
      : "";
  const standing = state.ended
    ? words("scoresSaid", state.scores.join(", "))
    : words("pointsSaid", state.points, percent(risk));
  return sentences(rolled, banner(game, state)[1], standing, entryCoaching(game, coaching(game, state)));
}

onPress(find("roll"), () => act("roll"));
onPress(find("bank"), () => act("bank"));
