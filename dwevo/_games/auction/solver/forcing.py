"""How many of the dice that are left each player can force.

One more die never lowers a hand's chances. So where dice cannot be told apart, the best play is
to force the most dice, whatever the bag.
"""

import numpy as np

from dwevo._games.auction.solver.sale import add_sale
from dwevo._support.errors import BadInput
from dwevo._support.work import with_progress

MAX_WORK = 10**10  # Dice × chips³.


def require_solvable(dice: int, chips: int) -> None:
    if dice * chips**3 > MAX_WORK:
        most = int((MAX_WORK / dice) ** (1 / 3))
        raise BadInput(f"with {dice} dice the solver takes up to {most} chips each, not {chips}")


class ForcedCounts:
    def __init__(self, dice: int, chips: int) -> None:
        require_solvable(dice, chips)
        self.chips = chips
        self._starters = [np.zeros((chips + 1, chips + 1))]
        for left in with_progress(range(1, dice + 1), dice, "dice"):
            table = np.zeros_like(self._starters[0])
            table[1:, 0] = left
            later = self.table(left - 1, starter=1)
            add_sale(later + 1, later, 0, 1.0, table)
            self._starters.append(table)

    def table(self, left: int, starter: int) -> np.ndarray:
        """The dice that seat 0 gets, of `left` still to be drawn."""
        return (
            np.ascontiguousarray(left - self._starters[left].T) if starter else self._starters[left]
        )
