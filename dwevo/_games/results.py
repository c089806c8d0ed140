"""What simulations return."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import comb, inf, nan
from typing import TYPE_CHECKING, Any

from dwevo._games.common.chance import Chance, observed
from dwevo._games.common.means import Mean, Sample
from dwevo._odds.distribution import Distribution, percent
from dwevo._support.extras import install_advice
from dwevo._support.public import public_record
from dwevo._support.text import table

if TYPE_CHECKING:
    import pandas as pd

_PRICES_SHOWN = 6
_TALLIES_SHOWN = 12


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
        Games that ended with no winner. A player who is alone has lost them.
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
    # The `Sample` of each entrant, if the game states its payoffs.
    _payoffs: tuple[tuple[Any, ...], ...] = field(default=(), kw_only=True, repr=False)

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
            for wins, unfinished in zip(self.wins, self._each("unfinished"), strict=True)
        )

    @property
    def mean_payoffs(self) -> tuple[Mean, ...]:
        """Each mean payoff, with its 95% interval as `low` and `high`.

        Without `payoffs`, a win pays 1 and a draw an equal share. A game that is unfinished then
        widens the interval. With `payoffs`, nobody knows what it might pay, and it is left out.
        If every game paid a seat the same, its interval is from `-inf` to `inf`.
        """
        samples = self._samples
        if samples:
            return tuple(sample.estimate() for sample in samples)
        seats = self._seats
        shares = [draws / seats if seats > 1 else 0 for draws in self._each("draws")]
        means = []
        for wins, share, unfinished in zip(
            self.wins, shares, self._each("unfinished"), strict=True
        ):
            rate = observed(wins + share, self._games_each, unfinished)
            means.append(Mean(rate, rate.low, rate.high))
        return tuple(means)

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
        without_a_winner = f"{self.draws:,} {'drawn' if self._seats > 1 else 'lost'}"
        counts = (
            f"{self.games:,} simulated games, {without_a_winner}, {self.unfinished:,} unfinished"
        )
        tables = [self._table_of_wins()]
        if self._samples:
            # Somebody who plays alone for points always has the most.
            tables = [*tables[: self._seats > 1], self._table_of_payoffs()]
        lines = ["\n\n".join(tables), "", counts]
        if self.unfinished:
            lines.append(
                "Anybody might have won an unfinished game; to play on, raise max_rolls "
                "(--max-rolls)"
            )
        return "\n".join(lines + self._remarks() + self._tally_lines())

    def _table_of_wins(self) -> str:
        rows = []
        for name, wins, rate in zip(self.strategies, self.wins, self.win_rates, strict=True):
            if rate.low == 0 and rate.high == 1:
                rows.append((name, f"{wins:,}", "unknown", ""))
            else:
                interval = f"{percent(rate.low)} to {percent(rate.high)}"
                rows.append((name, f"{wins:,}", percent(rate), interval))
        return table(("strategy", "wins", "rate", "95% interval"), rows, "lrrr")

    def _table_of_payoffs(self) -> str:
        rows = []
        for name, mean in zip(self.strategies, self.mean_payoffs, strict=True):
            interval = f"{mean.low:.3f} to {mean.high:.3f}"
            rows.append(
                (name, f"{mean:.3f}", interval if mean.high < inf else "unknown: all alike")
            )
        return table(("strategy", "mean payoff", "95% interval"), rows, "lrr")

    def _tally_lines(self) -> list[str]:
        if self.tally is None:
            return []
        commonest = dict(Counter(self.tally.weights).most_common(_TALLIES_SHOWN))
        rows = [(key, percent(share)) for key, share in self.tally.items() if key in commonest]
        lines = ["", table(("tally", "of finished games"), rows, "lr")]
        if len(self.tally) > len(rows):
            lines.append(f"These are the commonest of {len(self.tally):,} answers.")
        return lines

    @property
    def _seats(self) -> int:
        return len(self.strategies)

    @property
    def _games_each(self) -> int:
        return self.games

    @property
    def _samples(self) -> list[Sample]:
        return [Sample(*sample) for sample in self._payoffs]

    def _each(self, count: str) -> list[int]:
        """Return how many of each entrant's games were "draws", or "unfinished"."""
        return [getattr(self, count)] * len(self.strategies)

    def _records(self) -> list[dict[str, Any]]:
        unfinished = self._each("unfinished")
        records = [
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
        for record, mean in zip(records, self.mean_payoffs if self._samples else (), strict=False):
            record |= {"mean_payoff": float(mean), "payoff_low": mean.low, "payoff_high": mean.high}
        return records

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
    def _seats(self) -> int:
        return len(self.matches[0].wins)

    @property
    def _games_each(self) -> int:
        return self.games * self._seats // len(self.strategies)

    @property
    def _samples(self) -> list[Sample]:
        if not any(match._samples for match in self.matches):
            return []
        samples = [Sample()] * len(self.strategies)
        for seating, match in self._seated_matches():
            for entrant, sample in zip(seating, match._samples, strict=False):
                samples[entrant] = samples[entrant].joined(sample)
        return samples

    def _each(self, count: str) -> list[int]:
        counts = [0] * len(self.strategies)
        for seating, match in self._seated_matches():
            for entrant in seating:
                counts[entrant] += getattr(match, count)
        return counts

    def _seated_matches(self) -> Iterator[tuple[tuple[int, ...], Standings]]:
        # A stored result may have had only the first circle.
        circles = len(self.matches) // comb(len(self.strategies), self._seats) // self._seats
        played = seatings(len(self.strategies), fair_circles(self._seats)[:circles])
        return zip(played, self.matches, strict=True)


def fair_circles(seats: int) -> list[tuple[int, ...]]:
    """Return orders round a table, over which each player follows each other equally often.

    This is Walecki's construction. One player stays, and the others stand on a ring, which is
    crossed in a zigzag from each of its places. A ring of odd size needs both directions.
    """
    if seats <= 2:
        return [tuple(range(seats))]
    ring = seats - 1
    zigzag = [(step + 1) // 2 if step % 2 else -step // 2 for step in range(ring)]
    player_at = {place % ring: player for player, place in enumerate(zigzag, 1)}
    circles = [
        (0, *(player_at[(first + place) % ring] for place in zigzag)) for first in range(ring)
    ]
    return circles + [circle[::-1] for circle in circles] if ring % 2 else circles


def seatings(entrants: int, circles: Sequence[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """Return who sits where in each match: every selection, in every circle, in every rotation."""
    seats = len(circles[0])
    return [
        tuple(chosen[place] for place in circle[turn:] + circle[:turn])
        for chosen in combinations(range(entrants), seats)
        for circle in circles
        for turn in range(seats)
    ]
