// Each seat's chance to win at burst, estimated for any rules and up to six players.
//
// There are too many sets of needs to solve them all, so only some needs are *nodes* of a grid. A need
// between nodes is read off the parabola through three of them. A *position* is a number with a digit
// for each seat's node, and the mover's digit is the lowest.

import { letThePageDraw, range, sum } from "../data.js";
import { goalOf } from "../rules/burst.js";
import { LONGEST_TURN, TurnPlanner } from "./turn.js";

const GRID_POSITIONS = 30000;
const FEWEST_NODES = 6;
const CROWDING = 1.5; // Nodes lie closer at low needs, where one point matters more.
const POLICY_ROUNDS = 3;
const BURST_AGAINST_A_NODE = 0.9; // A first guess: a burst is a little worse than banking down a node.
const SLICE_MS = 12;

/** Returns `size` different needs, from 1 to `top`. */
function chooseNodes(top, size) {
  const share = (at) => at / Math.max(size - 1, 1);
  return range(0, size - 1).map((at) => Math.floor(1 + at + (top - size) * share(at) ** CROWDING));
}

/** Returns up to three nodes near a need, each with its Lagrange weight. */
function stencil(nodes, need) {
  const last = nodes.findIndex((node) => node >= need);
  const near = range(Math.max(last - 2, 0), last);
  const parts = [];
  for (const node of near) {
    let weight = 1;
    for (const other of near) {
      if (other !== node) weight = (weight * (need - nodes[other])) / (nodes[node] - nodes[other]);
    }
    if (weight !== 0) parts.push({ node, weight });
  }
  return parts;
}

export class RoughTable {
  constructor(game) {
    const top = goalOf(game);
    this.seats = game.players.length;
    const affordable = Math.floor(GRID_POSITIONS ** (1 / this.seats));
    this.size = Math.min(top, Math.max(affordable, FEWEST_NODES));
    this.nodes = chooseNodes(top, this.size);
    this.stencils = range(0, top).map((need) => stencil(this.nodes, need));

    this.positions = this.size ** this.seats;
    // For each position, the chances of the seats in order of play from the mover.
    this.values = new Float64Array(this.positions * this.seats).fill(NaN);
    this.planner = new TurnPlanner(game);
    this.payoff = new Float64Array(LONGEST_TURN + 1);
  }

  /** Solves every position, from the lowest needs up, and lets the page draw now and then. */
  async fill() {
    let lastPause = -Infinity;
    for (let position = 0; position < this.positions; position++) {
      if (performance.now() - lastPause > SLICE_MS) {
        await letThePageDraw();
        lastPause = performance.now();
      }
      if (Number.isNaN(this.chance(position, 0))) this.solveCycle(position);
    }
    return this;
  }

  /** Returns the chance of the seat that has just moved, which is the last of `needs`. */
  chanceOfLastSeat(needs, higherDigits = 0) {
    if (needs.length === 0) return this.lastSeatsChance(higherDigits);
    const earlierNeeds = needs.slice(0, -1);
    let chance = 0;
    for (const { node, weight } of this.stencils[needs.at(-1)]) {
      chance += weight * this.chanceOfLastSeat(earlierNeeds, higherDigits * this.size + node);
    }
    return chance;
  }

  chance(position, seat) {
    return this.values[position * this.seats + seat];
  }

  lastSeatsChance(position) {
    return this.chance(position, this.seats - 1);
  }

  moversNode(position) {
    return position % this.size;
  }

  /** Returns the position that the next mover meets, if this one ends the turn on `node`. */
  following(position, node) {
    const otherSeats = Math.floor(position / this.size);
    return otherSeats + node * (this.positions / this.size);
  }

  /**
   * Solves a position together with those that follow if nobody banks, by policy iteration. Each mover
   * plays best for a guess of what a burst is worth, and the turns together give a better guess.
   */
  solveCycle(first) {
    const cycle = [first];
    while (cycle.length < this.seats) {
      const last = cycle.at(-1);
      cycle.push(this.following(last, this.moversNode(last)));
    }

    let bursts = cycle.map((position) => this.firstGuess(position));
    for (let round = 0; round < POLICY_ROUNDS; round++) {
      const turns = cycle.map((position, mover) => this.playTurn(position, bursts[mover]));
      cycle.forEach((position, mover) => this.values.set(joinTurns(turns, mover), position * this.seats));
      bursts = cycle.map((_, mover) => this.lastSeatsChance(cycle[(mover + 1) % this.seats]));
    }
  }

  firstGuess(position) {
    const node = this.moversNode(position);
    if (node === 0) return 0.5;
    return BURST_AGAINST_A_NODE * this.lastSeatsChance(this.following(position, node - 1));
  }

  /** Returns a turn's chance to *pass*, or stay on its node, and what each seat gains from the rest. */
  playTurn(position, burst) {
    const { payoff, seats, stencils } = this;
    const own = this.moversNode(position);
    const need = this.nodes[own];
    const reach = Math.min(need, LONGEST_TURN);

    for (let points = 0; points <= reach; points++) {
      payoff[points] = points === need ? 1 : 0;
      if (points === need) continue;
      for (const { node, weight } of stencils[need - points]) {
        const value = node === own ? burst : this.lastSeatsChance(this.following(position, node));
        payoff[points] += weight * value;
      }
    }

    const gain = new Float64Array(seats);
    const chancesByNode = new Float64Array(own + 1);
    this.planner.outcomes(payoff, reach).forEach((chance, points) => {
      if (points === need) {
        gain[0] += chance;
        return;
      }
      for (const { node, weight } of stencils[need - points]) chancesByNode[node] += chance * weight;
    });
    for (let node = 0; node < own; node++) {
      const next = this.following(position, node);
      for (let seat = 0; seat < seats; seat++) {
        gain[(seat + 1) % seats] += chancesByNode[node] * this.chance(next, seat);
      }
    }
    return { gain, passes: chancesByNode[own] };
  }
}

/** Returns each seat's chance when `first` moves. Later rounds repeat the first, so one round decides. */
function joinTurns(turns, first) {
  const seats = turns.length;
  const chances = Array(seats).fill(0);
  let allHavePassed = 1;
  for (let later = 0; later < seats; later++) {
    const { gain, passes } = turns[(first + later) % seats];
    for (let seat = 0; seat < seats; seat++) chances[(seat + later) % seats] += allHavePassed * gain[seat];
    allHavePassed *= passes;
  }
  const total = sum(chances);
  return chances.map((chance) => chance / total);
}
