"""What a strategy is: any function from a state to one of its actions."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from dwevo._support.errors import BadInput
from dwevo._support.public import public
from dwevo._support.randomness import Seed, pick

Action: TypeAlias = int | str
"""A move in one of our games: "roll", "bank", "drop", or a bid."""

Strategy: TypeAlias = Callable[[Any], Any]
"""A player: any function from a state to one of its actions."""


class UsesChance:
    """A strategy that takes an `rng` after the state, so that a seed repeats its moves."""


@public
@dataclass(frozen=True)
class RandomPlay(UsesChance):
    """The strategy that `random_play` makes. Call it with a state, and optionally a seed.

    Examples
    --------
    >>> dwevo.RandomPlay()(dwevo.Burst().start())
    'roll'
    """

    def __call__(self, state: Any, rng: Seed = None) -> Any:
        actions = state.actions()
        if not actions:
            raise BadInput("nobody has a move to choose in this position")
        return pick(actions, rng)

    def __str__(self) -> str:
        return "random"


def random_play() -> RandomPlay:
    """Make a strategy for any game, which takes each legal action with the same chance.

    `simulate` seeds it from its own `rng`.

    Examples
    --------
    >>> print(dwevo.random_play())
    random
    """
    return RandomPlay()


def choose(strategy: Strategy, state: Any, rng: Seed) -> Any:
    """Return a strategy's move, with any chance in it drawn from the caller's generator."""
    arguments = (state, rng) if isinstance(strategy, UsesChance) else (state,)
    return strategy(*arguments)


def strategy_name(strategy: Strategy) -> str:
    return getattr(strategy, "__name__", None) or str(strategy)


def wrong_game(game: str, strategy: Strategy, state: object, error: AttributeError) -> BadInput:
    """Return the error for a rule of thumb that was given a state without what it looks at."""
    return BadInput(
        f"{strategy} is a strategy for {game}, and a {type(state).__name__} has no "
        f"`{error.name}`; for a game of your own, write a function from its state to a move"
    )
