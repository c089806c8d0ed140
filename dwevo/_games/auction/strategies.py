"""Rules of thumb for the auction."""

from dataclasses import dataclass

from dwevo._games.auction.rules import MAX_CHIPS, AuctionState
from dwevo._games.common.strategies import wrong_game
from dwevo._support.arguments import real, whole
from dwevo._support.public import public

_MAX_FACTOR = 1000


@public
@dataclass(frozen=True)
class Bidder:
    """Bids one chip more, up to `chips` plus `factor` times its fair price, rounded down."""

    chips: int = 0
    factor: float = 0

    def __post_init__(self) -> None:
        vars(self)["chips"] = whole(self.chips, "the highest bid", 0, MAX_CHIPS)
        real(self.factor, "factor", _MAX_FACTOR)

    def __call__(self, state: AuctionState) -> int | str:
        try:
            stack, standing = state.chips[state.player], state.price or 0
            limit = self.chips + self.factor * 2 * stack / max(state.dice_left, 1)
        except AttributeError as error:
            raise wrong_game("the auction", self, state, error) from None
        if standing + 1 <= min(limit, stack):
            return standing + 1
        return "drop" if standing else 0

    def __str__(self) -> str:
        return f"share:{self.factor:g}" if self.factor else f"upto:{self.chips}"


def bid_up_to(chips: int) -> Bidder:
    """Auction: bid one chip more, up to a fixed price."""
    return Bidder(chips=chips)


def bid_share(factor: float = 1) -> Bidder:
    """Auction: bid one chip more, up to `factor` times one's stack over half the dice left."""
    return Bidder(factor=real(factor, "factor", _MAX_FACTOR))
