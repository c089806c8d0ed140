"""A strategy that is a table."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from dwevo._games.protocol import State
from dwevo._support.errors import BadInput
from dwevo._support.extras import install_advice
from dwevo._support.public import public_record

if TYPE_CHECKING:
    import pandas as pd

# A seat, its view, the visits, and each action that was tried with its chance, the best first.
Row = tuple[int, Any, int, tuple[tuple[Any, float], ...]]


@public_record
@dataclass(frozen=True, repr=False)
class Learned:
    """The strategy that `learn` makes. It is an estimate of good play. Call it with a state.

    It takes the legal action that did best in that view. In a view that it never saw, it takes
    the first legal action. It pickles when its view does.

    Attributes
    ----------
    view : function
        What it looks at.
    table : tuple
        A row for each seat and view: those two, the visits, and each action with its chance.
    moves : int
        How many moves it learned from.
    seldom : float
        The share of its decisions that fall in views which it seldom saw.

    Examples
    --------
    >>> game = dwevo.Burst.draft(target=2, bag=["A", "Z"])
    >>> bot = dwevo.learn(game, lambda state: (state.needs, state.turn_total), rng=1)
    >>> one_point_short = game.start(scores=(2, 0))
    >>> bot(one_point_short.roll("A", 1)), bot.seldom < 0.05
    ('bank', True)
    """

    view: Callable[[Any], Hashable]
    table: tuple[Row, ...]
    moves: int
    seldom: float

    def __call__(self, state: State) -> Any:
        legal = tuple(state.actions())
        if not legal:
            raise BadInput("nobody has a move to choose in this position")
        for action, _ in self._ranked.get((state.player, looked_at(self.view, state)), ()):
            if action in legal:
                return action
        return legal[0]

    def to_pandas(self) -> pd.DataFrame:
        """Export to pandas.

        Returns
        -------
        pandas.DataFrame
            A row for each `player` and `view`, with the best `action`, the player's estimated
            `chance` to win with it, and the `visits`.
        """
        with install_advice():
            import pandas as pd
        rows = []
        for seat, seen, visits, ranked in self.table:
            action, chance = ranked[0]
            rows.append((seat, seen, action, chance, visits))
        return pd.DataFrame(rows, columns=["player", "view", "action", "chance", "visits"])

    def __repr__(self) -> str:
        return (
            f"<an estimate of good play, from {self.moves:,} moves in {len(self.table):,} views; "
            f"{self.seldom:.1%} of its decisions rest on views seldom seen>"
        )

    def __str__(self) -> str:
        return "learned"

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_ranked"}

    @cached_property
    def _ranked(self) -> dict[tuple[int, Hashable], tuple[tuple[Any, float], ...]]:
        return {(seat, seen): ranked for seat, seen, _, ranked in self.table}


def looked_at(view: Callable[[Any], Hashable], state: State) -> Hashable:
    seen = view(state)
    try:
        hash(seen)
    except TypeError:
        raise BadInput(
            f"a view must be hashable, and {seen!r:.80} is not; use a tuple in place of a list, "
            "and a frozenset in place of a set"
        ) from None
    return seen
