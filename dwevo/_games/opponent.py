"""The best solution that keeps nobody waiting at a table."""

from dwevo._games.auction.rules import AuctionState
from dwevo._games.auction.solver.auction_solution import AuctionSolution
from dwevo._games.burst.rules import BurstState
from dwevo._games.burst.solution import BurstSolution, is_at_hand


def ready_for(start: BurstState | AuctionState, quick: bool) -> BurstSolution | AuctionSolution:
    """Its tables are made and its kernels loaded now, so that no move has to wait for them."""
    if isinstance(start, AuctionState):
        bidder = AuctionSolution(start.game, quick=True)
        bidder.value(start)
        if start.stage == "draw":
            bidder.advise(start.play(rng=0))
        return bidder
    best = BurstSolution(start.game, quick=quick or not is_at_hand(start))
    best.advise(start)
    return best
