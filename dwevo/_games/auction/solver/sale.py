"""The sale of one die, solved for every pair of stacks.

A *table* holds what a position between sales is worth to seat 0, by [seat 0's chips, seat 1's].
Its row 0 and column 0 are the positions in which a player has just spent their last chip.
"""

import numpy as np

from dwevo._support.jit import inlined, kernel


@kernel
def bid_values(if_0: np.ndarray, if_1: np.ndarray, chips_0: int, chips_1: int) -> np.ndarray:
    """Return the worth after each [seat, bid], given the tables after each seat's purchase."""
    after = np.zeros((2, max(chips_0, chips_1) + 1))
    _solve_bids(if_0, if_1, chips_0, chips_1, after)
    return after


@kernel
def add_sale(
    if_0: np.ndarray, if_1: np.ndarray, starter: int, weight: float, table: np.ndarray
) -> None:
    """Add `weight` times the sale's worth to each place of `table` where both have chips."""
    after = np.zeros((2, max(table.shape)))
    for chips_0 in range(1, table.shape[0]):
        for chips_1 in range(1, table.shape[1]):
            best_0, best_1 = _solve_bids(if_0, if_1, chips_0, chips_1, after)
            opening = min(best_1, after[1, 0]) if starter else max(best_0, after[0, 0])
            table[chips_0, chips_1] += weight * opening


@inlined
def _solve_bids(
    if_0: np.ndarray, if_1: np.ndarray, chips_0: int, chips_1: int, after: np.ndarray
) -> tuple[float, float]:
    """Fill `after` from the highest bid down. Return what each seat's best bid above 0 is worth.

    after[0, bid] = min(seat 0 buys at that bid, the least after[1, a higher bid])
    after[1, bid] = max(seat 1 buys at that bid, the greatest after[0, a higher bid])
    """
    # Each is that seat's best higher bid. A seat that has none can only let the bid stand.
    raise_0 = -np.inf
    raise_1 = np.inf
    for bid in range(max(chips_0, chips_1), 0, -1):
        by_0 = min(if_0[chips_0 - bid, chips_1], raise_1) if bid <= chips_0 else -np.inf
        by_1 = max(if_1[chips_0, chips_1 - bid], raise_0) if bid <= chips_1 else np.inf
        after[0, bid] = by_0
        after[1, bid] = by_1
        raise_0 = max(raise_0, by_0)
        raise_1 = min(raise_1, by_1)

    # An opening of 0 gives the die to the other seat.
    after[0, 0] = if_1[chips_0, chips_1]
    after[1, 0] = if_0[chips_0, chips_1]
    return raise_0, raise_1
