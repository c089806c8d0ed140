"""The auction played for a *score*: 1 for each die, plus a little for the worth of its group.

One more die never lowers a hand's chances. So where dice cannot be told apart they are one group,
and the best play is to force the most. Face up, the worths choose among the ways to do that.
A score is a sum, so a position needs only the dice that are left and the two stacks.
"""

from collections.abc import Sequence
from math import prod

import numpy as np

from dwevo._games.auction.solver.sale import add_sale
from dwevo._support.errors import BadInput
from dwevo._support.work import with_progress

_MAX_DICE_TIMES_CHIPS_CUBED = 10**10


def require_solvable(dice: int, chips: int) -> None:
    if dice * chips**3 > _MAX_DICE_TIMES_CHIPS_CUBED:
        most = int((_MAX_DICE_TIMES_CHIPS_CUBED / dice) ** (1 / 3))
        raise BadInput(f"with {dice} dice the solver takes up to {most} chips each, not {chips}")


class Forcing:
    """Tables, as in `sale`, of the score that seat 0 can force from the dice that are left."""

    def __init__(self, sizes: Sequence[int], scores: Sequence[float], chips: int) -> None:
        require_solvable(sum(sizes), chips)
        self.scores = np.array(scores)
        shape = tuple(size + 1 for size in sizes)
        self._as_starter = np.zeros((*shape, chips + 1, chips + 1))
        one_die_of = np.eye(len(sizes), dtype=int)

        for left in with_progress(np.ndindex(shape), prod(shape), "sub-bags"):
            table = self._as_starter[left]
            table[1:, 0] = self.scores @ left  # Seat 1 has no chips, so seat 0 gets all the rest.
            for group in np.flatnonzero(left):
                if_1 = self.table(left - one_die_of[group], starter=1)
                if_0 = if_1 + self.scores[group]
                add_sale(if_0, if_1, 0, left[group] / sum(left), table)

    def table(self, left: Sequence[int] | np.ndarray, starter: int) -> np.ndarray:
        """Return the table for the dice that are still to be drawn, counted by group."""
        table = self._as_starter[tuple(left)]
        if starter == 0:
            return table
        # Seat 0 gets whatever the starter, with the stacks swapped, cannot force.
        return np.ascontiguousarray(self.scores @ left - table.T)
