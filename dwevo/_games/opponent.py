"""The computer player and the hints of `dwevo play`.

They use the exact solver where it answers within seconds, and the quick solver elsewhere.
"""

from contextlib import suppress
from functools import cached_property

from dwevo._games.auction.rules import AuctionState
from dwevo._games.auction.solution import AuctionSolution
from dwevo._games.burst.rules import BurstState
from dwevo._games.burst.solution import BurstSolution, is_at_hand
from dwevo._support.errors import BadInput


class Opponents:
    """The two solutions of one game. Each is warmed up as it is made, so no move has to wait."""

    def __init__(self, start: BurstState | AuctionState) -> None:
        self._start = start

    @cached_property
    def quick(self) -> BurstSolution | AuctionSolution:
        start = self._start
        if isinstance(start, BurstState):
            return _ready_for(start, quick=True)
        bidder = AuctionSolution(start.game, quick=True)
        with suppress(BadInput):  # It can play even where it has no chance to tell.
            bidder.value(start)
            if start.stage == "draw":
                bidder.advise(start.play(rng=0))
        return bidder

    @cached_property
    def best(self) -> BurstSolution | AuctionSolution:
        if isinstance(self._start, BurstState) and is_at_hand(self._start):
            return _ready_for(self._start, quick=False)
        return self.quick


def _ready_for(start: BurstState, quick: bool) -> BurstSolution:
    solution = BurstSolution(start.game, quick=quick)
    with suppress(BadInput):  # It can play even where it has no chance to tell.
        solution.advise(start)
    return solution
