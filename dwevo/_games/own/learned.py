"""A strategy that is a table."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from dwevo._games.common.strategies import UsesChance
from dwevo._games.protocol import State
from dwevo._support.errors import BadInput
from dwevo._support.extras import install_advice
from dwevo._support.public import public_record
from dwevo._support.randomness import Seed, random_stream

if TYPE_CHECKING:
    import pandas as pd

# A seat, its view, the visits, and each action that was tried with its worth, the best first.
Row = tuple[int, Any, int, tuple[tuple[Any, float], ...]]
Situation = tuple[int, Hashable]  # A seat and its view.
Mix = dict[Any, float]  # The probability of each action, the best first.


@public_record
@dataclass(frozen=True, repr=False)
class Learned(UsesChance):
    """The strategy that `learn` makes. It is an estimate of good play. Call it with a state.

    In each view it takes the legal action that did best, or mixes several, as a bluffer must. For
    that it takes an `rng` after the state, which `play` and `simulate` give it. In a view that it
    never saw, it takes the first legal action. It pickles when its view does.

    Attributes
    ----------
    view : function
        What it looks at.
    table : tuple
        A row for each seat and view: those two, the visits, and each action with its worth.
    moves : int
        How many moves it learned from.
    seldom : float
        The share of its decisions that fall in views which it seldom saw.
    exploitability : float or None
        What an opponent with the same view gained against it, averaged over the seats, as a share
        of the range of their games' payoffs. It is an estimate, and a better opponent may gain
        more. A player that was stored before players were judged has None.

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
    exploitability: float | None = field(default=None, kw_only=True)
    # For each row, the probability of each of its actions. With none, the first is certain.
    _mixes: tuple[tuple[float, ...], ...] = field(default=(), kw_only=True)
    _has_payoffs: bool = field(default=False, kw_only=True)

    def __call__(self, state: State, rng: Seed = None) -> Any:
        mix = self.chances(state)
        return next(iter(mix)) if len(mix) == 1 else drawn_from(mix, random_stream(rng).random())

    def chances(self, state: State) -> dict[Any, float]:
        """Return the probability of each action that it may take.

        Parameters
        ----------
        state : State
            A position in which a player is to move.

        Returns
        -------
        dict
            From each action to its probability. One that it never takes is left out.
        """
        legal = tuple(state.actions())
        if not legal:
            raise BadInput("nobody has a move to choose in this position")
        return among(legal, self._by_situation.get((state.player, looked_at(self.view, state)), {}))

    def to_pandas(self) -> pd.DataFrame:
        """Export to pandas.

        Returns
        -------
        pandas.DataFrame
            A row for each `player`, `view` and `action` that it may take there, with the player's
            estimated `chance` to win with that action, the view's `visits`, and the action's
            `probability`. A game with `payoffs` has `payoff` in place of `chance`.
        """
        with install_advice():
            import pandas as pd
        rows = []
        for seat, seen, visits, ranked in self.table:
            mix = self._by_situation[seat, seen]
            rows += [(seat, seen, a, worth, visits, mix[a]) for a, worth in ranked if mix[a]]
        worth = "payoff" if self._has_payoffs else "chance"
        return pd.DataFrame(
            rows, columns=["player", "view", "action", worth, "visits", "probability"]
        )

    def __repr__(self) -> str:
        text = (
            f"an estimate of good play, from {self.moves:,} moves in {len(self.table):,} views; "
            f"{self.seldom:.1%} of its decisions rest on views seldom seen"
        )
        if self.exploitability is not None:
            text += (
                f"; an opponent trained with the same view gains {100 * self.exploitability:.1f} "
                "points, and one that sees more may gain more"
            )
        return f"<{text}>"

    def __str__(self) -> str:
        return "learned"

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_by_situation"}

    @cached_property
    def _by_situation(self) -> dict[Situation, Mix]:
        return mixes_of(self.table, self._mixes)


def mixes_of(table: Sequence[Row], mixes: Sequence[Sequence[float]] = ()) -> dict[Situation, Mix]:
    by_situation = {}
    for (seat, seen, _, ranked), mix in zip(table, mixes or [(1.0,)] * len(table), strict=True):
        actions = [action for action, _ in ranked]
        by_situation[seat, seen] = dict(zip_longest(actions, mix, fillvalue=0.0))
    return by_situation


def among(legal: Sequence[Any], mix: Mix) -> Mix:
    """Share a mix out among the legal actions. If it has none, take the best that is legal."""
    allowed = {action: share for action, share in mix.items() if share and action in legal}
    if not allowed:
        return {next((action for action in mix if action in legal), legal[0]): 1.0}
    total = sum(allowed.values())
    return {action: share / total for action, share in allowed.items()}


def drawn_from(mix: Mix, uniform: float) -> Any:
    """Return the action on which a number from 0 to 1 falls."""
    for action, share in mix.items():
        uniform -= share
        if uniform < 0:
            return action
    return max(mix, key=mix.__getitem__)  # Rounding has left a little over.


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
