// Duel Auctions, face up.

import { range, sum } from "../data.js";
import { insist, keyOf, placeOf } from "./common.js";

export function stageOf(state) {
  if (state.isOver) return "over";
  if (state.lot !== null) return "bid";
  return state.bag.length ? "draw" : "showdown";
}

/** Whoever has no chips left gets no more dice. */
function withHeir(state) {
  if (state.chips.every(Boolean) || !state.bag.length) return state;
  const heir = state.chips[0] ? 0 : 1;
  return { ...state, hands: state.hands.with(heir, [...state.hands[heir], ...state.bag]), bag: [], heir };
}

/** `how` says what ended the sale: "gave", "dropped" or "outright". */
function sold(state, buyer, price, how) {
  const starter = 1 - state.starter;
  return withHeir({
    ...state,
    chips: state.chips.with(buyer, state.chips[buyer] - price),
    hands: state.hands.with(buyer, [...state.hands[buyer], state.lot]),
    starter,
    player: starter,
    lot: null,
    price: null,
    sale: { buyer, price, how, lot: state.lot },
  });
}

function afterBid(state, chips) {
  const other = 1 - state.player;
  if (chips === 0) return sold(state, other, 0, "gave");
  return chips >= state.chips[other]
    ? sold(state, state.player, chips, "outright")
    : { ...state, price: chips, player: other };
}

function afterShowdown(game, state, faces) {
  const fits = (hand, seat) =>
    faces[seat]?.length === hand.length &&
    hand.every((place, at) => game.dice[place].faces.includes(faces[seat][at]));
  insist(faces.length === 2 && faces.every(Array.isArray) && state.hands.every(fits));
  const sums = faces.map(sum);
  const lead = sums[0] - sums[1] || state.hands[0].length - state.hands[1].length;
  const leader = lead > 0 ? 0 : 1;
  return { ...state, faces, sums, isOver: true, winner: lead === 0 ? null : leader };
}

export const auctionRules = {
  start(game) {
    const chips = game.start ?? [game.rules.chips, game.rules.chips];
    const nothingYet = {
      lot: null,
      price: null,
      sale: null,
      heir: null,
      sums: null,
      isOver: false,
      winner: null,
    };
    return withHeir({
      chips,
      hands: [[], []],
      starter: 0,
      player: 0,
      bag: [...game.dice.keys()],
      ...nothingYet,
    });
  },

  actions(game, state) {
    if (stageOf(state) !== "bid") return [];
    return [state.price ? "drop" : 0, ...range(state.price + 1, state.chips[state.player])];
  },

  after(game, state, [verb, ...details]) {
    if (verb === "bid") {
      const [chips] = details;
      insist(details.length === 1 && chips !== "drop" && this.actions(game, state).includes(chips));
      return afterBid(state, chips);
    }
    if (verb === "drop") {
      insist(details.length === 0 && this.actions(game, state).includes("drop"));
      return sold(state, 1 - state.player, state.price, "dropped");
    }
    insist(verb === stageOf(state) && !state.isOver);
    if (verb === "showdown") return afterShowdown(game, state, details);
    insist(details.length === 1);
    const lot = placeOf(game, state.bag, details[0]);
    return { ...state, lot, price: 0, bag: state.bag.filter((place) => place !== lot) };
  },

  byChance(game, state, pick) {
    if (stageOf(state) === "draw") return ["draw", keyOf(game, pick(state.bag))];
    return ["showdown", ...state.hands.map((hand) => hand.map((place) => pick(game.dice[place].faces)))];
  },
};
