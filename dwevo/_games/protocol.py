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
    """What `simulate` needs of a position in a game of your own. No base class is needed.

    Examples
    --------
    >>> state: dwevo.State = dwevo.Burst().start()
    >>> state.player, state.is_over, state.actions()
    (0, False, ('roll',))
    """

    @property
    def player(self) -> int:
        """The seat to move, from 0."""

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""

    @property
    def winner(self) -> int | None:
        """Once it has ended: a seat, or None for a draw.

        A finished state may have `payoffs`, a number for each seat, and then needs no `winner`.
        """

    def actions(self) -> Sequence[Any]:
        """List the legal moves.

        Returns
        -------
        sequence
            If it is empty and the game goes on, chance is to move.
        """

    def play(self, action: Any, rng: np.random.Generator, /) -> State:
        """Make a move, and leave this position as it is.

        Parameters
        ----------
        action : object
            One of `actions()`, or None for a move of chance.
        rng : numpy.random.Generator
            The only source of chance, so that a seed repeats a game. Without NumPy, it is a
            `random.Random`. Our dice and bags take either.
        """


@public
class Game(Protocol):
    """What `simulate` needs of a game of your own. No base class is needed.

    Examples
    --------
    >>> game: dwevo.Game = dwevo.Burst(players=3)
    >>> game.players, game.start().player
    (3, 0)
    """

    @property
    def players(self) -> int:
        """How many seats there are."""

    def start(self) -> State:
        """Set the game up.

        Returns
        -------
        State
            The first position.
        """


def require_members(value: object, protocol: type, what: str) -> None:
    """Refuse what lacks a member of the protocol, or has a method for a value or the reverse."""
    members = {name: kind for name, kind in vars(protocol).items() if not name.startswith("_")}
    expected = f"expected {what}, with " + ", ".join(members)
    if isinstance(value, type):
        raise BadInput(f"{expected}, but {value!r:.80} is a class; call it")

    for name, kind in members.items():
        is_method = callable(kind)
        on_its_class = getattr(type(value), name, None)
        if isinstance(on_its_class, property):  # Reading it might raise, as a winner too early.
            continue
        if not hasattr(value, name):
            if name == "winner":  # It may have payoffs instead, once it is over.
                continue
            wanted = f"{name}()" if is_method else name
            raise BadInput(f"{expected}, but {value!r:.80} has no `{wanted}`")
        if callable(getattr(value, name)) != is_method:
            form = "a method" if is_method else "a value or a property, not a method"
            raise BadInput(f"`{name}` of {what} must be {form}")
