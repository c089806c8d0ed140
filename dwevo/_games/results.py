"""What simulations return."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations
from math import nan
from typing import TYPE_CHECKING, Any

from dwevo._games.common.chance import Chance, observed
from dwevo._odds.distribution import Distribution, percent
from dwevo._support.extras import install_advice
from dwevo._support.public import public_record
from dwevo._support.text import table

if TYPE_CHECKING:
    import pandas as pd

_PRICES_SHOWN = 6


@public_record
@dataclass(frozen=True)
class Standings:
    """Who won how often in a simulation. Printed, it is a table.

    Attributes
    ----------
    strategies : tuple of str
        The name of each entrant.
    games : int
        All the games, with the drawn and the unfinished.
    wins : tuple of int
        For each entrant.
    draws : int
        Games that ended with no winner.
    unfinished : int
        Games that were stopped by `max_rolls`.
    tally : Distribution or None
        What the function `tally` gave for the last position of each finished game. It is None
        if that was not asked for, or if no game finished.

    Examples
    --------
    >>> standings = dwevo.Standings(("bold", "shy"), 100, (60, 40), draws=0, unfinished=0)
    >>> standings.win_rates[0]
    Chance(0.600000, low=0.502002, high=0.690599, kind='estimate')
    """

    strategies: tuple[str, ...]
    games: int
    wins: tuple[int, ...]
    draws: int
    unfinished: int
    tally: Distribution | None = field(default=None, kw_only=True, repr=False)
    _moves: float = field(default=nan, kw_only=True, repr=False, compare=False)

    @property
    def mean_length(self) -> float:
        """Moves in a game, with those of chance. It is NaN for a result that did not count them."""
        return self._moves / self.games

    @property
    def win_rates(self) -> tuple[Chance, ...]:
        """Each share of the games played, with its 95% interval as `low` and `high`.

        Anybody might have won a game that is unfinished, and the intervals cover that.
        """
        return tuple(
            observed(wins, self._games_each, unfinished)
            for wins, unfinished in zip(self.wins, self._unfinished_each, strict=True)
        )

    def to_pandas(self) -> pd.DataFrame:
        """Export to pandas.

        Returns
        -------
        pandas.DataFrame
            A row for each entrant.
        """
        with install_advice():
            import pandas as pd
        return pd.DataFrame(self._records())

    def __str__(self) -> str:
        rows = []
        for name, wins, rate in zip(self.strategies, self.wins, self.win_rates, strict=True):
            if rate.low == 0 and rate.high == 1:
                rows.append((name, f"{wins:,}", "unknown", ""))
            else:
                interval = f"{percent(rate.low)} to {percent(rate.high)}"
                rows.append((name, f"{wins:,}", percent(rate), interval))
        counts = (
            f"{self.games:,} simulated games, {self.draws:,} drawn, {self.unfinished:,} unfinished"
        )
        lines = [table(("strategy", "wins", "rate", "95% interval"), rows, "lrrr"), "", counts]
        if self.unfinished:
            lines.append(
                "Anybody might have won an unfinished game; to play on, raise max_rolls "
                "(--max-rolls)"
            )
        return "\n".join(lines + self._remarks())

    @property
    def _games_each(self) -> int:
        return self.games

    @property
    def _unfinished_each(self) -> list[int]:
        return [self.unfinished] * len(self.strategies)

    def _records(self) -> list[dict[str, Any]]:
        unfinished = self._unfinished_each
        return [
            {
                "strategy": self.strategies[at],
                "games": self._games_each,
                "wins": self.wins[at],
                "win_rate": float(rate),
                "low": rate.low,
                "high": rate.high,
                "unfinished": unfinished[at],
            }
            for at, rate in enumerate(self.win_rates)
        ]

    def _remarks(self) -> list[str]:
        return []


@public_record
@dataclass(frozen=True)
class BurstResult(Standings):
    """The `Standings` of a simulation of burst, by seat, and how its turns went.

    Attributes
    ----------
    rolls : int
        The dice that were rolled in all.
    turns, bursts, points : tuple of int
        For each seat: its turns, those of them that burst, and the points that it banked.

    Examples
    --------
    >>> result = dwevo.simulate(dwevo.Burst(), [dwevo.hold_at(5)] * 2, 100, rng=1)
    >>> sum(result.wins), 0 < result.bust_rate < 1
    (100, True)
    """

    rolls: int
    turns: tuple[int, ...]
    bursts: tuple[int, ...]
    points: tuple[int, ...]

    @property
    def mean_length(self) -> float:
        """Turns in a game, all seats together."""
        return sum(self.turns) / self.games

    @property
    def bust_rate(self) -> float:
        """The share of turns that burst."""
        return sum(self.bursts) / sum(self.turns)

    @property
    def points_per_turn(self) -> float:
        """The mean points banked, with bursts as 0."""
        return sum(self.points) / sum(self.turns)

    def _records(self) -> list[dict[str, Any]]:
        return [
            {
                "seat": seat,
                **record,
                "turns": self.turns[seat],
                "bust_rate": self.bursts[seat] / max(self.turns[seat], 1),
                "points_per_turn": self.points[seat] / max(self.turns[seat], 1),
            }
            for seat, record in enumerate(super()._records())
        ]

    def _remarks(self) -> list[str]:
        return [
            f"{self.mean_length:.1f} turns and {self.rolls / self.games:.1f} dice a game; "
            f"{percent(self.bust_rate)} of turns burst; {self.points_per_turn:.2f} points a turn"
        ]


@public_record
@dataclass(frozen=True)
class AuctionResult(Standings):
    """The `Standings` of a simulation of the auction, by seat, and how its sales went.

    Attributes
    ----------
    rolls : int
        The dice that were rolled in all.
    prices : tuple of int
        How many dice were sold for each number of chips. Dice that go to a player because the
        other has no chips left are not sales.
    splits : tuple of int
        In how many games seat 0 ended with each number of dice.

    Examples
    --------
    >>> result = dwevo.simulate(dwevo.Auction(), [dwevo.bid_up_to(1)] * 2, 100, rng=1)
    >>> result.mean_price, result.mean_dice
    (1.0, (15.0, 14.0))
    """

    rolls: int
    prices: tuple[int, ...]
    splits: tuple[int, ...]

    @property
    def mean_length(self) -> float:
        """Sales in a game."""
        return sum(self.prices) / self.games

    @property
    def mean_price(self) -> float:
        """The mean chips paid in a sale."""
        paid = sum(price * sales for price, sales in enumerate(self.prices))
        return paid / max(sum(self.prices), 1)

    @property
    def mean_dice(self) -> tuple[float, float]:
        """The dice that each seat ends with."""
        first = sum(dice * games for dice, games in enumerate(self.splits)) / self.games
        dice_in_bag = len(self.splits) - 1
        return first, dice_in_bag - first

    def _records(self) -> list[dict[str, Any]]:
        return [
            {
                "seat": seat,
                **record,
                "mean_dice": self.mean_dice[seat],
                "mean_price": self.mean_price,
            }
            for seat, record in enumerate(super()._records())
        ]

    def _remarks(self) -> list[str]:
        sales = sum(self.prices)
        sales_by_price = Counter({price: n for price, n in enumerate(self.prices) if n})
        commonest = sorted(sales_by_price.most_common(_PRICES_SHOWN))
        shares = ", ".join(f"{price}: {percent(n / sales)}" for price, n in commonest)
        first, second = self.mean_dice
        return [
            f"{self.mean_length:.1f} sales a game; "
            f"the dice split {first:.2f} to {second:.2f} on average",
            f"mean price {self.mean_price:.2f}; commonest prices {shares}",
        ]


@public_record
@dataclass(frozen=True)
class RoundRobin(Standings):
    """The `Standings` of a round robin, by strategy.

    Attributes
    ----------
    matches : tuple of Standings
        The result of each seating.

    Examples
    --------
    >>> players = [dwevo.hold_at(4), dwevo.hold_at(8)]
    >>> table = dwevo.round_robin(dwevo.Burst(), players, 100, rng=1)
    >>> [match.strategies for match in table.matches]
    [('hold:4', 'hold:8'), ('hold:8', 'hold:4')]
    """

    matches: tuple[Standings, ...]

    @property
    def mean_length(self) -> float:
        """The length of a game over all the matches, in their own unit."""
        return sum(match.mean_length * match.games for match in self.matches) / self.games

    @property
    def _games_each(self) -> int:
        return self.games * len(self.matches[0].wins) // len(self.strategies)

    @property
    def _unfinished_each(self) -> list[int]:
        unfinished = [0] * len(self.strategies)
        played = seatings(len(self.strategies), seats=len(self.matches[0].wins))
        for seating, match in zip(played, self.matches, strict=True):
            for entrant in seating:
                unfinished[entrant] += match.unfinished
        return unfinished


def seatings(entrants: int, seats: int) -> list[tuple[int, ...]]:
    """Return who sits where in each match of a round robin: every selection, in every rotation."""
    selections = combinations(range(entrants), seats)
    return [chosen[turn:] + chosen[:turn] for chosen in selections for turn in range(seats)]
