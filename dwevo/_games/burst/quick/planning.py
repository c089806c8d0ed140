"""The quick solver as a player in a simulation, which plans each turn once, as it begins."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dwevo._games.burst.quick.chain import Chain, choose
from dwevo._games.burst.quick.table import Table, endings
from dwevo._games.burst.rules import BurstState, current_phase
from dwevo._games.common.sub_bags import SubBags
from dwevo._support.jit import kernel


class Planner(NamedTuple):
    chain: Chain
    table: Table
    needs: np.ndarray  # Of the turn that was planned last, from its mover.
    pays: np.ndarray  # [points, 0]
    value: np.ndarray
    banks: np.ndarray  # [state]


def planner(chain: Chain, table: Table, seats: int) -> Planner:
    states = len(chain.points)
    return Planner(
        chain=chain,
        table=table,
        needs=np.zeros(seats, np.int64),
        pays=np.zeros((table.nodes[-1], 1)),
        value=np.zeros(states),
        banks=np.zeros(states, bool),
    )


@kernel
def plan(planner: Planner, needs: np.ndarray, mover: int) -> None:
    """Plan a turn. `needs` are by seat, and the table counts the seats from the mover."""
    seats = len(planner.needs)
    for seat in range(seats):
        planner.needs[seat] = needs[(mover + seat) % seats]
    endings(planner.table, planner.needs, planner.pays)
    payoff = planner.pays.reshape(-1)
    choose(planner.chain, payoff, payoff[0], planner.needs[0], planner.value, planner.banks)


@kernel
def banks(planner: Planner, sub_bag: int, phase: int, points: int) -> bool:
    if points >= planner.needs[0]:
        return True
    state_of = planner.chain.state_of
    row = min(sub_bag, len(state_of) - 1)  # A chain that forgets the dice has one row for all.
    return planner.banks[state_of[row, phase, points]]


def as_function(chain: Chain, table: Table, start: BurstState) -> Callable[[BurstState], str]:
    """Return the same player for the Python engine."""
    own = planner(chain, table, start.game.players)
    sub_bags = SubBags(start.game.bag) if len(chain.state_of) > 1 else None

    def quick(state: BurstState) -> str:
        if "bank" not in state.actions():
            return "roll"
        plan(own, np.array(state.needs, np.int64), state.player)
        out = sub_bags.number(die for die, _ in state.rolls) if sub_bags else 0
        return "bank" if banks(own, out, current_phase(state), state.turn_total) else "roll"

    return quick
