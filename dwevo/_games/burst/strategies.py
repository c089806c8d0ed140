"""The rule of thumb for burst."""

from dataclasses import dataclass

from dwevo._games.burst.rules import BurstState
from dwevo._games.common.strategies import wrong_game
from dwevo._support.arguments import whole
from dwevo._support.public import public

_MAX_POINTS = 10**18  # The simulator holds them in int64.


@public
@dataclass(frozen=True)
class HoldAt:
    """The strategy for burst that `hold_at` makes.

    Attributes
    ----------
    points : int
        It banks once a turn has so many.

    Examples
    --------
    >>> dwevo.hold_at(5)
    HoldAt(points=5)
    """

    points: int

    def __post_init__(self) -> None:
        points = whole(self.points, "the points to hold at", 0, _MAX_POINTS)
        object.__setattr__(self, "points", points)

    def __call__(self, state: BurstState) -> str:
        try:
            has_enough = state.turn_total >= min(self.points, state.needs[state.player])
        except AttributeError as error:
            raise wrong_game("burst", self, state, error) from None
        return "bank" if has_enough and "bank" in state.actions() else "roll"

    def __str__(self) -> str:
        return f"hold:{self.points}"


def hold_at(points: int) -> HoldAt:
    """Make a strategy for burst, which banks as soon as it has enough points.

    Parameters
    ----------
    points : int
        How many are enough. Enough to win will always do.

    Examples
    --------
    >>> dwevo.hold_at(2)(dwevo.Burst.draft().start().roll("P", 3))
    'bank'
    """
    return HoldAt(points)
