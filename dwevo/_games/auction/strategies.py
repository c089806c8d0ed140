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
    """The strategy for the auction that `bid_up_to` and `bid_share` make.

    It bids one chip more, up to `chips` plus `factor` times its fair price. The fair price is its
    stack divided by half the dice that are left.

    Attributes
    ----------
    chips : int
        The fixed part of its limit.
    factor : float
        The part that goes by the fair price.

    Examples
    --------
    >>> dwevo.Bidder(chips=3)(dwevo.Auction().sale("Z", bid=2))
    3
    """

    chips: int = 0
    factor: float = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "chips", whole(self.chips, "the highest bid", 0, MAX_CHIPS))
        real(self.factor, "factor", _MAX_FACTOR)

    def __call__(self, state: AuctionState) -> int | str:
        try:
            stack = state.chips[state.player]
            standing = state.price or 0
            limit = self.chips + self.factor * 2 * stack / max(state.dice_left, 1)
        except AttributeError as error:
            raise wrong_game("the auction", self, state, error) from None
        if standing + 1 <= min(limit, stack):
            return standing + 1
        return "drop" if standing else 0

    def __str__(self) -> str:
        return f"share:{self.factor:g}" if self.factor else f"upto:{self.chips}"


def bid_up_to(chips: int) -> Bidder:
    """Make a strategy for the auction, which bids one chip more, up to a fixed price.

    Parameters
    ----------
    chips : int
        Its highest bid.

    Examples
    --------
    >>> dwevo.bid_up_to(2)(dwevo.Auction().sale("Z", bid=2))
    'drop'
    """
    return Bidder(chips=chips)


def bid_share(factor: float = 1) -> Bidder:
    """Make a strategy for the auction, which spreads its chips over half of the dice left.

    Parameters
    ----------
    factor : float
        It bids one chip more, up to this many times its stack divided by those dice.

    Examples
    --------
    >>> dwevo.bid_share()(dwevo.Auction().sale("Z", bid=1))
    2
    """
    return Bidder(factor=real(factor, "factor", _MAX_FACTOR))
