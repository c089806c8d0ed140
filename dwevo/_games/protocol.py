"""All that `simulate` needs of a game, so that it can play one of your own."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol

from dwevo._support.errors import BadInput
from dwevo._support.public import public

if TYPE_CHECKING:
    import numpy as np


@public
class State(Protocol):
    """A position in a game. No base class is needed."""

    @property
    def player(self) -> int:
        """The seat to move, from 0."""

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""

    @property
    def winner(self) -> int | None:
        """Once it has ended: a seat, or None for a draw."""

    def actions(self) -> Sequence[Any]:
        """The legal moves. Where there are none and the game goes on, chance moves."""

    def play(self, action: Any, rng: np.random.Generator, /) -> State:
        """The position after `action`, which is None for chance. This one must stay as it is."""


@public
class Game(Protocol):
    """The rules of a game. No base class is needed."""

    @property
    def players(self) -> int:
        """How many seats there are."""

    def start(self) -> State:
        """The first position."""


def require_members(value: object, protocol: type, what: str) -> None:
    """Refuse what lacks a member of the protocol, or has a method for a value or the reverse."""
    members = {name: kind for name, kind in vars(protocol).items() if not name.startswith("_")}
    for name, kind in members.items():
        wanted = f"{name}()" if callable(kind) else name
        if isinstance(value, type) or not (hasattr(type(value), name) or hasattr(value, name)):
            lack = "is a class; call it" if isinstance(value, type) else f"has no `{wanted}`"
            raise BadInput(f"expected {what}, with {', '.join(members)}, but {value!r:.80} {lack}")
        is_property = isinstance(getattr(type(value), name, None), property)
        if not is_property and callable(getattr(value, name)) != callable(kind):
            form = "a method" if callable(kind) else "a value or a property, not a method"
            raise BadInput(f"`{name}` of {what} must be {form}")
