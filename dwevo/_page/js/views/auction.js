// The auction on the screen.

import { numbersOf, range } from "../data.js";
import { button, confirmed, element, find, nameFirst, onPress, refill } from "../dom.js";
import { stageOf } from "../rules/auction.js";
import { actionsOf, chanceMove, stateOf } from "../rules/game.js";
import { act, isHumansTurn, isThinking, makeMove, session, takesPresses } from "../session.js";
import { dieName, seatName, sentences, shortName, widthOf, words } from "../words.js";
import { computerMark, nameView, netView, numberedView, tokenView } from "./pieces.js";

const KEY_GAP = 2; // Pixels.

function bidderView(game, state, seat) {
  const hand = state.hands[seat];
  const isToMove = state.isOver ? state.winner === seat : stageOf(state) === "bid" && state.player === seat;
  const figure = (key, number) =>
    element("span", { class: "score" }, element("small", {}, words(key)), " ", element("b", {}, number));
  return element(
    "li",
    { class: "seat bidder", "aria-current": isToMove, "aria-busy": isToMove && isThinking() },
    nameView(game, seat),
    state.isOver ? figure("sum", state.sums[seat]) : figure("chips", state.chips[seat]),
    figure("diceOwned", hand.length),
    element(
      "ul",
      { class: "tokens" },
      ...hand.map((place, at) => tokenView(game.dice[place], state.faces?.[seat][at] ?? null)),
    ),
    computerMark(game, seat),
  );
}

/** `how` is also the key of the words for it. */
function saleText(game, { buyer, price, how, lot }) {
  const names = [buyer, 1 - buyer].map((seat) => shortName(game, seat));
  return words(how, ...names, dieName(game.dice[lot]), price);
}

const saleNews = (game, { sale, heir }) =>
  sentences(
    sale && saleText(game, sale),
    heir !== null && words("lastChip", shortName(game, 1 - heir), shortName(game, heir)),
  );

function verdictOf({ sums, hands, winner }) {
  if (winner === null) return words("drawnBecause", sums[0]);
  if (sums[0] !== sums[1]) return words("bySum", sums[winner], sums[1 - winner]);
  return words("byDice", sums[0], hands[winner].length, hands[1 - winner].length);
}

function auctionCoaching(game, state) {
  const [name, other] = [state.player, 1 - state.player].map((seat) => shortName(game, seat));
  if (state.isOver) return verdictOf(state);
  if (stageOf(state) === "showdown") return sentences(saleNews(game, state), words("toShowdown"));
  if (stageOf(state) === "draw") return saleNews(game, state);
  if (state.price && isThinking()) {
    return sentences(words("hasBid", other, state.price), words("thinks", name));
  }
  if (state.price) return words("standingBid", other, state.price, name);
  return sentences(saleNews(game, state) || words("auctionAim"), words("opens", name));
}

function auctionBanner(game, { isOver, winner }) {
  if (!isOver) return "";
  return winner === null ? words("tie") : words("winner", seatName(game, winner));
}

async function bid(action) {
  const { game } = session;
  const { chips, player, bag } = stateOf(game);
  const givesTheRest = action === chips[player] && bag.length > 0;
  if (givesTheRest && !(await confirmed("lastChipQuestion", "bid", action, bag.length))) return;
  if (session.game === game) act(action);
}

function bidButton(game, state, action, isOpen) {
  const label = { drop: words("drop"), 0: words("giveAway") }[action];
  const winsOutright = action >= state.chips[1 - state.player];
  const attributes = {
    "data-key": action,
    "data-move": game.moves.length,
    class: label ? "wide" : "",
    "aria-disabled": !isOpen,
    "aria-label": label ?? words(winsOutright ? "bidOutright" : "bid", action),
  };
  return button(attributes, () => bid(action), label ?? action);
}

function bidViews(game, state) {
  if (stageOf(state) === "showdown") {
    const attributes = { class: "main whole", "aria-disabled": !takesPresses() };
    return [button(attributes, () => makeMove(chanceMove(session.game)), words("showdown"))];
  }
  if (state.isOver) return [];
  // Every bid keeps its key, whether or not it can be made, so that none moves under a finger.
  const bids = range(1, Math.max(...game.states[0].chips));
  const keys = [state.price ? "drop" : 0, ...bids];
  const open = takesPresses() && isHumansTurn(game) ? actionsOf(game) : [];
  return keys.map((action) => bidButton(game, state, action, open.includes(action)));
}

function lotViews(lot) {
  if (!lot) return [];
  const name = element("bdi", {}, dieName(lot));
  const numbers = element("small", {}, numbersOf(lot).join(" "));
  return [netView(lot), element("p", {}, name, numbers)];
}

/** Returns the standing bid, or between sales the last price. */
function priceText({ lot, price, sale }) {
  if (lot === null) return sale ? sale.price : "–";
  return price > 0 ? price : "–";
}

export function showAuction() {
  const game = session.shown;
  const state = stateOf(game);
  const lot = game.dice[state.lot ?? state.sale?.lot];
  const isSelling = ["bid", "draw"].includes(stageOf(state));
  find("auction").classList.toggle("rolling", game !== session.game);
  find("auction").classList.toggle("closing", !isSelling);
  find("bidders").replaceChildren(...[0, 1].map((seat) => bidderView(game, state, seat)));
  find("sale").hidden = !isSelling;
  find("lot").classList.toggle("sold", state.lot === null);
  find("lot").replaceChildren(...lotViews(lot));
  find("price").textContent = priceText(state);
  find("unsold").textContent = state.bag.length;
  refill(find("verdict"), nameFirst(auctionBanner(game, state), seatName(game, state.winner ?? 0)));
  find("auction-coach").replaceChildren(element("span", {}, auctionCoaching(game, state)));
  find("auction-coach").dataset.longest = isSelling ? longestCoaching(game) : "";
  const move = find("bids").firstElementChild?.dataset.move;
  refill(find("bids"), bidViews(game, state));
  if (move !== String(game.moves.length)) showLeastBid(state);
}

/** Scrolls a long keypad, if need be, so that the least bid lies just under the key for giving up. */
function showLeastBid(state) {
  const keypad = find("bids");
  const least = keypad.children[(state.price ?? 0) + 1];
  if (!least) return;
  const { top, bottom, height } = least.getBoundingClientRect();
  const visible = keypad.getBoundingClientRect();
  const isInSight = top >= visible.top + height && bottom + height <= visible.bottom;
  if (!isInSight) keypad.scrollTop += top - visible.top - height - KEY_GAP;
}

/** The longest that the coaching gets during the sales. It is laid out unseen, to keep room for it. */
function longestCoaching(game) {
  const [name] = [0, 1].map((seat) => shortName(game, seat)).sort((a, b) => widthOf(b) - widthOf(a));
  const news = [words("auctionAim"), words("outright", name, name, "W", 100)];
  const [longest] = news.sort((a, b) => widthOf(b) - widthOf(a));
  return sentences(longest, words("opens", name));
}

export function auctionNews() {
  const game = session.shown;
  const state = stateOf(game);
  const lot = game.dice[state.lot];
  const offered = lot && !state.price ? words("lotSaid", dieName(lot), numbersOf(lot).join(", ")) : "";
  return sentences(offered, auctionBanner(game, state), auctionCoaching(game, state));
}

/** The sales so far, latest first, and the numbers on every die. */
function showLedger() {
  const { game } = session;
  const state = stateOf(game);
  const sales = [...new Set(game.states.map(({ sale }) => sale).filter(Boolean))].reverse();
  const group = (title, places) => [
    element("h3", {}, title),
    element("ul", { class: "tokens" }, ...places.map((place) => numberedView(game.dice[place]))),
  ];
  find("ledger-body").replaceChildren(
    ...state.hands.flatMap((hand, seat) => group(`${shortName(game, seat)} (${hand.length})`, hand)),
    ...group(`${words("unsold")} (${state.bag.length})`, state.bag),
    element("h3", {}, `${words("salesSoFar")} (${sales.length})`),
    element("ol", { reversed: "" }, ...sales.map((sale) => element("li", {}, saleText(game, sale)))),
  );
  find("ledger").showModal();
}

onPress(find("ledger-button"), showLedger);
