"""A position at the start of a turn, as both solvers see it: the needs, listed from the mover."""

import numpy as np

from dwevo._support.errors import BadInput

Needs = tuple[int, ...]
# A chance for each seat, and then a margin. That is 0, unless some iteration did not settle.
ValueTable = dict[Needs, np.ndarray]

_LEAST_CHANCE = 1e-290  # Floats lose their digits not far below this.


def rotations(needs: Needs) -> list[Needs]:
    """Return the same scores as each seat sees them, when it is to move."""
    return [needs[seat:] + needs[:seat] for seat in range(len(needs))]


def require_scoring(chance: float) -> None:
    if chance < _LEAST_CHANCE:
        raise BadInput(
            f"a turn of this game scores with a chance below {_LEAST_CHANCE:g}, which is too "
            "rare to solve; use fewer dice, or rules that let a turn bank sooner"
        )
