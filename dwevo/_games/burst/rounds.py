"""Joining the turns that are played at one set of scores. Both solvers do it alike.

A turn that banks nothing *passes*: the next player moves, at the same scores. So

    value[mover] = gain[mover] + passes[mover] × value[the next mover]

where `gain` is what each seat gets from the mover's other turns. One round's gains add up to the
chance that somebody banks in that round. Later rounds repeat the first, so dividing by that chance
solves the circle.
"""

import numpy as np

from dwevo._support.jit import inlined, kernel


@inlined
def wrapped(seat: int, seats: int) -> int:
    """Return `seat % seats` for a seat less than two rounds on, without a slow division."""
    return seat - seats if seat >= seats else seat


def _link(gain: np.ndarray, passes: np.ndarray, rows: np.ndarray, values: np.ndarray) -> None:
    """Write each mover's values into its row. Seats count from the mover, as they do in `gain`."""
    seats = len(rows)
    for first in range(seats):
        row = rows[first]
        reached = 1.0  # The chance that all the movers so far have passed.
        total = 0.0
        values[row] = 0
        for later in range(seats):
            mover = wrapped(first + later, seats)
            for seat in range(seats):
                values[row, wrapped(later + seat, seats)] += reached * gain[mover, seat]
                total += reached * gain[mover, seat]
            reached *= passes[mover]
        for seat in range(seats):
            values[row, seat] /= total


link = kernel(_link)
link_in_kernel = inlined(_link)
