// Bidding so as to get every die that can be forced, since one more die outweighs any choice of dice.

import { letThePageDraw, range, sum } from "../data.js";

/**
 * Returns how many dice the bidder forces after each bid of their own, from the highest bid down.
 * `later(mine, theirs)` is how many they force after this sale, with those chips left.
 */
function diceAfterEachBid(mine, theirs, later) {
  const after = [later(mine, theirs)]; // A bid of 0 gives the die away.
  let myBestRaise = -Infinity;
  let theirBestRaise = Infinity;
  for (let bid = Math.max(mine, theirs); bid > 0; bid--) {
    const ifIBid = bid <= mine ? Math.min(1 + later(mine - bid, theirs), theirBestRaise) : -Infinity;
    const ifTheyBid = bid <= theirs ? Math.max(later(mine, theirs - bid), myBestRaise) : Infinity;
    after[bid] = ifIBid;
    myBestRaise = Math.max(myBestRaise, ifIBid);
    theirBestRaise = Math.min(theirBestRaise, ifTheyBid);
  }
  return after;
}

const STACK_SIZES = 128; // More than the page allows, so that the keys of positions differ.
const forcedCounts = new Map();
const countKey = (left, mine, theirs) => (left * STACK_SIZES + mine) * STACK_SIZES + theirs;

/** Returns how many of `left` dice the starter can force. */
function forcedAsStarter(left, mine, theirs) {
  if (left === 0 || mine === 0) return 0;
  if (theirs === 0) return left;
  const key = countKey(left, mine, theirs);
  if (!forcedCounts.has(key)) {
    const later = (myChips, theirChips) => forcedAsSecond(left - 1, myChips, theirChips);
    forcedCounts.set(key, Math.max(...diceAfterEachBid(mine, theirs, later)));
  }
  return forcedCounts.get(key);
}

const forcedAsSecond = (left, mine, theirs) => left - forcedAsStarter(left, theirs, mine);

/** Fills the table a die at a time, so that the page can draw in between. */
async function prepare(dice, mine, theirs) {
  for (const left of range(1, dice)) {
    if (!forcedCounts.has(countKey(left, mine, theirs))) await letThePageDraw();
    forcedAsStarter(left, mine, theirs);
    forcedAsStarter(left, theirs, mine);
  }
}

const SQUARES_PER_PIP = 10; // In a bag of other dice, one more pip outweighs this much spread.

/** Rates a die. Among dice with one mean, the steadier win more showdowns. */
function quality(die) {
  const squares = sum(die.faces.map((face) => face * face));
  return SQUARES_PER_PIP * sum(die.faces) - squares;
}

export async function bestBid(game, state, actions) {
  const { player, price, bag } = state;
  const mine = state.chips[player];
  const theirs = state.chips[1 - player];
  await prepare(bag.length, mine, theirs);

  const forced = player === state.starter ? forcedAsSecond : forcedAsStarter;
  const later = (myChips, theirChips) => forced(bag.length, myChips, theirChips);
  const afterBid = diceAfterEachBid(mine, theirs, later);
  const diceAfter = (action) => (action === "drop" ? later(mine, theirs - price) : afterBid[action]);
  const most = Math.max(...actions.map(diceAfter));
  const best = actions.filter((action) => diceAfter(action) === most);

  // Among those, it stays in for a die that is better than the mean of the rest.
  const qualityOfTheRest = sum(bag.map((place) => quality(game.dice[place])));
  const isGood = quality(game.dice[state.lot]) * bag.length > qualityOfTheRest;
  const leastBid = best.find((action) => action > 0);
  return isGood && leastBid !== undefined ? leastBid : best[0];
}
