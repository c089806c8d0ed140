"""Face-up play, solved exactly by trying every order of the dice that are left."""

from math import comb, prod

import numpy as np

from dwevo._games.auction.solver.sale import add_sale
from dwevo._games.auction.solver.showdowns import Showdowns

Position = tuple[int, int, int]  # Seat 0's hand, the bag, and the starter.
Sale = tuple[float, Position, Position]  # A draw's chance, and what follows each seat's purchase.

MAX_WORK = 5 * 10**8
_TABLE_OVERHEAD = 10_000
_MAX_CELLS = 3 * 10**7


def work(open_dice: list[int], chips: tuple[int, int]) -> int:
    """Each open die ends with one player, with the other, or is still in the bag."""
    positions = prod(comb(count + 2, 2) for count in open_dice)
    return positions * (chips[0] * chips[1] * max(chips) + _TABLE_OVERHEAD)


class Endgame:
    """Tables, as in `sale`, for stacks of up to `chips`. Hands go by their sub-bag numbers."""

    def __init__(self, showdowns: Showdowns, chips: tuple[int, int]) -> None:
        self.chips = chips
        self._sub_bags = showdowns.sub_bags
        self._chances = showdowns.chances.T.flat  # Transposed, it is indexed by those numbers.
        self._tables: dict[Position, np.ndarray] = {}

    def has_room_for(self, chips: tuple[int, int]) -> bool:
        """Whether to go on with these tables: they cover the stacks, and are not too many."""
        covers = chips[0] <= self.chips[0] and chips[1] <= self.chips[1]
        return covers and len(self._tables) * prod(self.chips) < _MAX_CELLS

    def table(self, held: int, unsold: int, starter: int) -> np.ndarray:
        """The table before a draw, when seat 0 has `held` and the bag has `unsold`."""
        # Depth first, on a stack of our own: a bag of like dice is deeper than Python's.
        pending = [(held, unsold, starter)]
        while pending:
            position = pending.pop()
            if position in self._tables:
                continue
            sales = self._sales(*position)
            unknown = [later for _, *ends in sales for later in ends if later not in self._tables]
            if unknown:
                pending += [position, *unknown]
            else:
                self._tables[position] = self._solve(*position, sales)
        return self._tables[held, unsold, starter]

    def _sales(self, held: int, unsold: int, starter: int) -> list[Sale]:
        counts = self._sub_bags.digits(unsold)
        return [
            (
                count / sum(counts),
                (held + die, unsold - die, 1 - starter),
                (held, unsold - die, 1 - starter),
            )
            for count, die in zip(counts, self._sub_bags.strides.values(), strict=True)
            if count
        ]

    def _solve(self, held: int, unsold: int, starter: int, sales: list[Sale]) -> np.ndarray:
        table = np.full(
            (self.chips[0] + 1, self.chips[1] + 1), 0.0 if sales else self._chances[held]
        )
        table[0], table[1:, 0] = self._chances[held], self._chances[held + unsold]
        for chance, if_0, if_1 in sales:
            add_sale(self._tables[if_0], self._tables[if_1], starter, chance, table)
        return table
