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
    """The strategy that `hold_at` makes."""

    points: int

    def __post_init__(self) -> None:
        vars(self)["points"] = whole(self.points, "the points to hold at", 0, _MAX_POINTS)

    def __call__(self, state: BurstState) -> str:
        try:
            has_enough = state.turn_total >= min(self.points, state.needs[state.player])
        except AttributeError as error:
            raise wrong_game("burst", self, state, error) from None
        return "bank" if has_enough and "bank" in state.actions() else "roll"

    def __str__(self) -> str:
        return f"hold:{self.points}"


def hold_at(points: int) -> HoldAt:
    """Burst: bank at the first chance once the turn has `points`, or enough to win."""
    return HoldAt(points)
