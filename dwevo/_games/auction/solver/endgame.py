"""Face-up play, solved exactly by trying every order of the dice that are left."""

from math import comb, prod
from typing import NamedTuple

import numpy as np

from dwevo._games.auction.solver.sale import add_sale
from dwevo._games.auction.solver.showdowns import Showdowns

MAX_BID_CELLS = 5 * 10**8  # Positions × stacks × bids, as `work` counts them.
_TABLE_OVERHEAD = 10_000
_MAX_ENTRIES = 3 * 10**7  # In all the tables that are kept.


class _Position(NamedTuple):
    held: int  # Seat 0's hand.
    unsold: int
    starter: int


class _Sale(NamedTuple):
    chance: float  # Of drawing this kind of die.
    if_0: _Position  # What follows if seat 0 buys it.
    if_1: _Position


def work(open_dice: list[int], chips: tuple[int, int]) -> int:
    """Estimate the work. Each open die ends with either player, or is still in the bag."""
    positions = prod(comb(count + 2, 2) for count in open_dice)
    return positions * (chips[0] * chips[1] * max(chips) + _TABLE_OVERHEAD)


class Endgame:
    """Tables, as in `sale`, for stacks of up to `chips`. Hands go by their sub-bag numbers."""

    def __init__(self, showdowns: Showdowns, chips: tuple[int, int]) -> None:
        self.chips = chips
        self._sub_bags = showdowns.sub_bags
        self._chances = showdowns.chances.T.flat  # Transposed, it is indexed by those numbers.
        self._tables: dict[_Position, np.ndarray] = {}

    def has_room_for(self, chips: tuple[int, int]) -> bool:
        """Return whether these tables cover the stacks, and are few enough to go on with."""
        covers = chips[0] <= self.chips[0] and chips[1] <= self.chips[1]
        return covers and len(self._tables) * prod(self.chips) < _MAX_ENTRIES

    def table(self, held: int, unsold: int, starter: int) -> np.ndarray:
        """Return the table before a draw, when seat 0 has `held` and the bag has `unsold`."""
        # Depth first, on a stack of our own: a bag of like dice is deeper than Python's.
        wanted = _Position(held, unsold, starter)
        pending = [wanted]
        while pending:
            position = pending.pop()
            if position in self._tables:
                continue
            sales = self._sales(position)
            following = [later for sale in sales for later in (sale.if_0, sale.if_1)]
            unknown = [later for later in following if later not in self._tables]
            if unknown:
                pending += [position, *unknown]
            else:
                self._tables[position] = self._solve(position, sales)
        return self._tables[wanted]

    def _sales(self, position: _Position) -> list[_Sale]:
        held, unsold, starter = position
        counts = self._sub_bags.digits(unsold)
        sales = []
        for count, die in zip(counts, self._sub_bags.strides.values(), strict=True):
            if count:
                if_0 = _Position(held + die, unsold - die, 1 - starter)
                if_1 = _Position(held, unsold - die, 1 - starter)
                sales.append(_Sale(count / sum(counts), if_0, if_1))
        return sales

    def _solve(self, position: _Position, sales: list[_Sale]) -> np.ndarray:
        held, unsold, starter = position
        shape = (self.chips[0] + 1, self.chips[1] + 1)
        if not sales:
            return np.full(shape, self._chances[held])

        table = np.zeros(shape)
        table[0] = self._chances[held]  # A player without chips leaves all the rest to the other.
        table[1:, 0] = self._chances[held + unsold]
        for sale in sales:
            add_sale(self._tables[sale.if_0], self._tables[sale.if_1], starter, sale.chance, table)
        return table
