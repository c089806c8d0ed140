"""What simulations return."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING, Any

from dwevo._games.common.chance import Chance, observed
from dwevo._odds.distribution import percent
from dwevo._support.extras import optional
from dwevo._support.public import public_record
from dwevo._support.text import table

if TYPE_CHECKING:
    import pandas as pd


@public_record
@dataclass(frozen=True)
class Standings:
    """Wins for each entry of `strategies`. `games` includes the drawn and the unfinished."""

    strategies: tuple[str, ...]
    games: int
    wins: tuple[int, ...]
    draws: int
    unfinished: int  # Stopped by the cap on dice or moves.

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
        """One row for each strategy."""
        return optional("pandas").DataFrame(self._records())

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
    """`wins`, `turns`, `bursts` and `points` go by seat."""

    rolls: int  # Dice rolled in all.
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
            {"seat": seat, **record}
            | {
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
    """`wins` go by seat. `prices` and `splits` count sales by price, and games by seat 0's dice."""

    rolls: int  # Dice rolled in all.
    prices: tuple[int, ...]  # [p]: dice sold for p chips. Those left to an heir are not sales.
    splits: tuple[int, ...]  # [k]: games in which seat 0 ended with k dice.

    @property
    def mean_length(self) -> float:
        """Sales in a game."""
        return sum(self.prices) / self.games

    @property
    def mean_price(self) -> float:
        """The mean chips paid in a sale."""
        return sum(price * sales for price, sales in enumerate(self.prices)) / max(
            sum(self.prices), 1
        )

    @property
    def mean_dice(self) -> tuple[float, float]:
        """The dice that each seat ends with."""
        first = sum(dice * games for dice, games in enumerate(self.splits)) / self.games
        return first, len(self.splits) - 1 - first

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
        commonest = sorted(range(len(self.prices)), key=lambda price: -self.prices[price])[:6]
        shares = (
            f"{p}: {percent(self.prices[p] / sales)}" for p in sorted(commonest) if self.prices[p]
        )
        return [
            f"{self.mean_length:.1f} sales a game; the dice split "
            f"{self.mean_dice[0]:.2f} to {self.mean_dice[1]:.2f} on average",
            f"mean price {self.mean_price:.2f}; commonest prices {', '.join(shares)}",
        ]


@public_record
@dataclass(frozen=True)
class RoundRobin(Standings):
    """`wins` go by strategy. `matches` has each seating's own result."""

    matches: tuple[Standings, ...]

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
