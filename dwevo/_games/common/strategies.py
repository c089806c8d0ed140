"""The built-in strategies. Any function from a state to one of its actions is a strategy too."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from dwevo._games.auction.rules import MAX_CHIPS, Auction, AuctionState
from dwevo._games.burst.rules import Burst, BurstState
from dwevo._games.common.solved import Solution
from dwevo._support.arguments import Seed, generator, real, whole

Strategy = Callable[[Any], int | str]
Game = Burst | Auction
_MAX_FACTOR = 1000


@dataclass(frozen=True)
class HoldAt:
    points: int

    def __call__(self, state: BurstState) -> str:
        has_enough = state.turn_total >= min(self.points, state.needs[state.player])
        return "bank" if has_enough and "bank" in state.actions() else "roll"

    def __str__(self) -> str:
        return f"hold:{self.points}"


@dataclass(frozen=True)
class RandomPlay:
    def __call__(self, state: BurstState | AuctionState, rng: Seed = None) -> int | str:
        actions = state.actions()
        if not actions:
            raise ValueError("nobody has a move to choose in this position")
        return actions[generator(rng).integers(len(actions))]

    def __str__(self) -> str:
        return "random"


@dataclass(frozen=True)
class Bidder:
    """Bids one chip more, up to `chips` plus `factor` times its fair price, rounded down."""

    chips: int = 0
    factor: float = 0

    def __call__(self, state: AuctionState) -> int | str:
        stack, standing = state.chips[state.player], state.price or 0
        limit = self.chips + self.factor * 2 * stack / max(state.dice_left, 1)
        if standing + 1 <= min(limit, stack):
            return standing + 1
        return "drop" if standing else 0

    def __str__(self) -> str:
        return f"share:{self.factor:g}" if self.factor else f"upto:{self.chips}"


def hold_at(points: int) -> HoldAt:
    """Burst: bank at the first chance once the turn has `points`, or enough to win."""
    return HoldAt(whole(points, "the points to hold at", 0, 10**18))


def random_play() -> RandomPlay:
    """Either game: any legal action, each as likely. `simulate` seeds it from its own `rng`."""
    return RandomPlay()


def bid_up_to(chips: int) -> Bidder:
    """Auction: bid one chip more, up to a fixed price."""
    return Bidder(chips=whole(chips, "the highest bid", 0, MAX_CHIPS))


def bid_share(factor: float = 1) -> Bidder:
    """Auction: bid one chip more, up to `factor` times one's stack over half the dice left."""
    return Bidder(factor=real(factor, "factor", _MAX_FACTOR))


def choose(strategy: Strategy, state: BurstState | AuctionState, rng: Seed) -> int | str:
    """A strategy's move, with random play drawing on the caller's generator."""
    return strategy(state, rng) if isinstance(strategy, RandomPlay) else strategy(state)


def name_of(strategy: Strategy) -> str:
    return getattr(strategy, "__name__", None) or str(strategy)


def require_game(game: Game) -> None:
    if not isinstance(game, Burst | Auction):
        raise ValueError(f"expected a game, such as Burst() or Auction(), not {game!r}")


def require_fit(strategy: Strategy, game: Game) -> None:
    if not callable(strategy):
        raise ValueError(f"a strategy is a function from a state to a move, not {strategy!r}")
    if strategy in (hold_at, random_play, bid_up_to, bid_share):
        raise ValueError(f"{name_of(strategy)} makes a strategy; call it, as in hold_at(5)")
    if isinstance(strategy, Bidder if isinstance(game, Burst) else HoldAt):
        raise ValueError(f"{strategy} is a strategy for the other game")
    if isinstance(strategy, Solution) and not strategy._fits(game):
        raise ValueError(
            "this solution is for a game with other rules; solve the game to be played"
        )
