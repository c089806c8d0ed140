"""Playing many games, and comparing strategies."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from math import comb
from typing import Any, overload

from dwevo._games.any_game import seat_count
from dwevo._games.auction.rules import Auction, AuctionState
from dwevo._games.burst.rules import Burst, BurstState
from dwevo._games.common.legality import MAX_ROLLS, per_seat
from dwevo._games.common.strategies import Strategy, strategy_name
from dwevo._games.engines import CHUNK_WORK, Run, simulate_any, simulate_auction, simulate_burst
from dwevo._games.final_positions import FinalPositions, Question
from dwevo._games.protocol import Game, State
from dwevo._games.results import (
    AuctionResult,
    BurstResult,
    RoundRobin,
    Standings,
    fair_circles,
    seatings,
)
from dwevo._games.seating import require_fit, require_start
from dwevo._odds.distribution import Distribution
from dwevo._support.arguments import listed, whole
from dwevo._support.errors import BadInput
from dwevo._support.randomness import Seed, generator
from dwevo._support.work import thread_count, with_progress

MAX_GAMES = 10**12
MAX_MATCHES = 10_000


@overload
def simulate(
    game: Burst, strategies: Iterable[Strategy], games: int = ..., rng: Seed = ...,
    *, threads: int | None = ..., max_rolls: int = ..., start: BurstState | None = ...,
    tally: Question | None = ...,
) -> BurstResult: ...  # fmt: skip
@overload
def simulate(
    game: Auction, strategies: Iterable[Strategy], games: int = ..., rng: Seed = ...,
    *, threads: int | None = ..., max_rolls: int = ..., start: AuctionState | None = ...,
    tally: Question | None = ...,
) -> AuctionResult: ...  # fmt: skip
@overload
def simulate(
    game: Game, strategies: Iterable[Strategy], games: int = ..., rng: Seed = ...,
    *, threads: int | None = ..., max_rolls: int = ..., start: State | None = ...,
    tally: Question | None = ...,
) -> Standings: ...  # fmt: skip
def simulate(
    game: Game, strategies: Iterable[Strategy], games: int = 10_000, rng: Seed = None,
    *, threads: int | None = None, max_rolls: int = MAX_ROLLS, start: State | None = None,
    tally: Question | None = None,
) -> Standings:  # fmt: skip
    """Play many games, and count who wins.

    Parameters
    ----------
    game : Game
        `Burst`, `Auction`, or a game of your own.
    strategies : list of Strategy
        One for each seat.
    games : int
        How many to play.
    rng : Seed, optional
        Where chance comes from.
    threads : int, optional
        By default one for each core. The result is the same on any number.
    max_rolls : int
        A game counts as unfinished after so many dice of burst, or moves of a game of your own.
    start : State, optional
        The position from which each game starts.
    tally : function, optional
        From the last position of a game to a number, text or a tuple. The result's `tally` is
        then the distribution of that. It changes none of the games.

    Returns
    -------
    Standings
        For our games, a `BurstResult` or an `AuctionResult`.

    Examples
    --------
    >>> players = [dwevo.hold_at(5), dwevo.random_play()]
    >>> dwevo.simulate(dwevo.Burst(), players, 1000, rng=1).win_rates[0].low > 0.75
    True
    """
    seated = per_seat(strategies, "strategies", seat_count(game))
    for strategy in seated:
        require_fit(strategy, game)
    games = whole(games, "games", 1, MAX_GAMES)
    max_rolls = whole(max_rolls, "max_rolls", 1, CHUNK_WORK)
    run = Run(games, generator(rng), thread_count(threads), FinalPositions(tally))
    require_start(start, game)
    first: Any = start
    if isinstance(game, Burst):
        return simulate_burst(first or game.start(), seated, run, max_rolls)
    if isinstance(game, Auction):
        return simulate_auction(first or game.start(), seated, run)
    return simulate_any(game, start, seated, run, max_rolls)


def round_robin(
    game: Game,
    strategies: Iterable[Strategy],
    games: int = 10_000,
    rng: Seed = None,
    *,
    threads: int | None = None,
    max_rolls: int = MAX_ROLLS,
    start: State | None = None,
    tally: Question | None = None,
) -> RoundRobin:
    """Compare strategies fairly: seat every selection of them in several orders.

    Each has every seat equally often, and follows every other equally often.

    Parameters
    ----------
    game : Game
        `Burst`, `Auction`, or a game of your own.
    strategies : list of Strategy
        At least as many as there are seats.
    games : int
        How many to play in each seating.
    rng : Seed, optional
        Where chance comes from.
    threads : int, optional
        By default one for each core. The result is the same on any number.
    max_rolls : int
        A game counts as unfinished after so many dice of burst, or moves of a game of your own.
    start : State, optional
        The position from which each game starts.
    tally : function, optional
        From the last position of a game to a number, text or a tuple. The result's `tally` is
        then the distribution of that. It changes none of the games.

    Examples
    --------
    >>> players = [dwevo.hold_at(points) for points in (2, 5, 20)]
    >>> dwevo.round_robin(dwevo.Burst(), players, 100, rng=1).games
    600
    """
    seat_count(game)
    entrants = listed(strategies, "strategies", MAX_MATCHES, any_order=True)
    circles = fair_circles(game.players)
    seating_count = comb(len(entrants), game.players) * len(circles) * game.players
    if not 0 < seating_count <= MAX_MATCHES:
        raise BadInput(
            f"a round robin needs at least {game.players} strategies, "
            f"and few enough for at most {MAX_MATCHES:,} seatings"
        )
    for strategy in entrants:
        require_fit(strategy, game)
    source = generator(rng)
    wins = [0] * len(entrants)
    matches = []
    schedule = seatings(len(entrants), circles)
    for seating in with_progress(schedule, len(schedule), "seatings"):
        seated = [entrants[entrant] for entrant in seating]
        match = simulate(
            game,
            seated,
            games,
            source,
            threads=threads,
            max_rolls=max_rolls,
            start=start,
            tally=tally,
        )
        for entrant, won in zip(seating, match.wins, strict=True):
            wins[entrant] += won
        matches.append(match)
    return RoundRobin(
        strategies=tuple(map(strategy_name, entrants)),
        games=sum(match.games for match in matches),
        wins=tuple(wins),
        draws=sum(match.draws for match in matches),
        unfinished=sum(match.unfinished for match in matches),
        matches=tuple(matches),
        tally=_pooled_tally(matches),
    )


def _pooled_tally(matches: Sequence[Standings]) -> Distribution | None:
    games_by_answer: Counter[Any] = Counter()
    for match in matches:
        finished = match.games - match.unfinished
        for answer, share in (match.tally or {}).items():
            games_by_answer[answer] += int(share * finished)
    return Distribution(games_by_answer) if games_by_answer else None
