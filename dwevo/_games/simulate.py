"""Playing many games, on whichever engine the strategies allow."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from math import comb
from typing import Any, TypeVar, overload

import numpy as np

from dwevo._games import playouts
from dwevo._games.auction import simulation as auction
from dwevo._games.auction.rules import Auction, AuctionState
from dwevo._games.auction.solution import AuctionSolution, for_many_games
from dwevo._games.auction.strategies import Bidder
from dwevo._games.burst.quick.planning import as_function
from dwevo._games.burst.rules import Burst, BurstState
from dwevo._games.burst.simulation import compiled as burst
from dwevo._games.burst.simulation import optimal
from dwevo._games.burst.simulation.compiled import MAX_ROLLS
from dwevo._games.burst.solution import BurstSolution, exact_solver, quick_solver
from dwevo._games.burst.strategies import HoldAt
from dwevo._games.common.legality import per_seat
from dwevo._games.common.strategies import RandomPlay, Strategy, strategy_name
from dwevo._games.protocol import Game, State, require_members
from dwevo._games.results import AuctionResult, BurstResult, RoundRobin, Standings, seatings
from dwevo._games.seating import OurGame, require_fit
from dwevo._support.arguments import listed, whole
from dwevo._support.errors import BadInput
from dwevo._support.randomness import Seed, generator
from dwevo._support.work import in_order, progress_bar, thread_count, with_progress

Tally = TypeVar("Tally")

MAX_GAMES = 10**12
MAX_MATCHES = 1000
_CHUNK_GAMES = 4096  # It decides what a seed gives, so it must stay as it is.
_CHUNK_WORK = 2 * 10**8  # Dice or bids in a chunk at worst.


@overload
def simulate(
    game: Burst, strategies: Iterable[Strategy], games: int = ..., rng: Seed = ...,
    *, threads: int | None = ..., max_rolls: int = ..., start: BurstState | None = ...,
) -> BurstResult: ...  # fmt: skip
@overload
def simulate(
    game: Auction, strategies: Iterable[Strategy], games: int = ..., rng: Seed = ...,
    *, threads: int | None = ..., max_rolls: int = ..., start: AuctionState | None = ...,
) -> AuctionResult: ...  # fmt: skip
@overload
def simulate(
    game: Game, strategies: Iterable[Strategy], games: int = ..., rng: Seed = ...,
    *, threads: int | None = ..., max_rolls: int = ..., start: State | None = ...,
) -> Standings: ...  # fmt: skip
def simulate(
    game: Game, strategies: Iterable[Strategy], games: int = 10_000, rng: Seed = None,
    *, threads: int | None = None, max_rolls: int = MAX_ROLLS, start: State | None = None,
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
    seated = per_seat(strategies, "strategies", _seat_count(game))
    for strategy in seated:
        require_fit(strategy, game)
    games = whole(games, "games", 1, MAX_GAMES)
    max_rolls = whole(max_rolls, "max_rolls", 1, _CHUNK_WORK)
    run = _Run(games, generator(rng), thread_count(threads))
    if start is not None:
        require_members(start, State, "a state to start from")
        is_of_another_game = isinstance(game, OurGame) and getattr(start, "game", None) != game
        if start.is_over or is_of_another_game:
            raise BadInput("start must be an unfinished position of this game, as from game.start")
    if not isinstance(game, OurGame):
        return _simulate_any(game, start, seated, run, max_rolls)
    first: Any = game.start() if start is None else start
    if isinstance(game, Burst):
        return _simulate_burst(first, seated, run, max_rolls)
    return _simulate_auction(first, seated, run)


def _seat_count(game: Game) -> int:
    require_members(game, Game, "a game")
    return whole(game.players, "the game's players", 1, MAX_MATCHES)


def round_robin(
    game: Game,
    strategies: Iterable[Strategy],
    games: int = 10_000,
    rng: Seed = None,
    *,
    threads: int | None = None,
    max_rolls: int = MAX_ROLLS,
    start: State | None = None,
) -> RoundRobin:
    """Compare strategies fairly: seat every selection of them, in every rotation.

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

    Returns
    -------
    RoundRobin

    Examples
    --------
    >>> players = [dwevo.hold_at(points) for points in (2, 5, 20)]
    >>> dwevo.round_robin(dwevo.Burst(), players, 100, rng=1).games
    600
    """
    _seat_count(game)
    entrants = listed(strategies, "strategies", MAX_MATCHES, any_order=True)
    seating_count = comb(len(entrants), game.players) * game.players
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
    schedule = seatings(len(entrants), game.players)
    for seating in with_progress(schedule, len(schedule), "seatings"):
        seated = [entrants[entrant] for entrant in seating]
        match = simulate(
            game, seated, games, source, threads=threads, max_rolls=max_rolls, start=start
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
    )


class _Run:
    """A number of games to play, and the randomness and threads to play them with."""

    def __init__(self, games: int, rng: np.random.Generator, threads: int) -> None:
        self.games = games
        self.rng = rng
        self.threads = threads

    def seed(self) -> int:
        return int(self.rng.integers(2**63))

    def in_chunks(
        self, play: Callable[[int, np.random.Generator], Tally], work_per_game: int
    ) -> Iterator[Tally]:
        """Each chunk has a seed of its own, so it does not matter which thread takes it."""
        size = max(1, min(_CHUNK_GAMES, _CHUNK_WORK // work_per_game))
        seed = self.seed()

        def chunk(first: int) -> Tally:
            return play(min(size, self.games - first), np.random.default_rng([seed, first]))

        with progress_bar(self.games, "games") as bar:
            for tally in in_order(chunk, range(0, self.games, size), self.threads):
                yield tally
                bar.update(min(size, self.games - bar.n))

    def one_by_one(self, play: Callable[[np.random.Generator], Tally]) -> Iterator[Tally]:
        return with_progress((play(self.rng) for _ in range(self.games)), self.games, "games")


def _simulate_any(
    game: Game, start: State | None, seated: Sequence[Strategy], run: _Run, max_moves: int
) -> Standings:
    def play(rng: np.random.Generator) -> int:
        return playouts.play_any(game.start() if start is None else start, seated, max_moves, rng)

    ends = Counter(run.one_by_one(play))
    wins = tuple(ends[seat] for seat in range(len(seated)))
    names = tuple(map(strategy_name, seated))
    return Standings(names, run.games, wins, ends[playouts.DRAWN], ends[playouts.UNFINISHED])


def _simulate_burst(
    start: BurstState, seated: Sequence[Strategy], run: _Run, max_rolls: int
) -> BurstResult:
    are_built_in = all(isinstance(s, HoldAt | RandomPlay | BurstSolution) for s in seated)
    if are_built_in and not start.rolls:
        tallies = _compiled_burst(start, seated, run, max_rolls)
    else:
        players = [_for_many_turns(strategy, start) for strategy in seated]
        tallies = run.one_by_one(lambda rng: playouts.play_burst(start, players, max_rolls, rng))
    total = [tuple(row) for row in reduce(np.add, tallies).tolist()]
    return BurstResult(
        strategies=tuple(map(strategy_name, seated)),
        games=run.games,
        wins=total[burst.WINS],
        draws=0,
        unfinished=run.games - sum(total[burst.WINS]),
        rolls=sum(total[burst.DICE]),
        turns=total[burst.TURNS],
        bursts=total[burst.BURSTS],
        points=total[burst.POINTS],
    )


def _compiled_burst(
    start: BurstState, seated: Sequence[Strategy], run: _Run, max_rolls: int
) -> Iterator[np.ndarray]:
    simulator = burst.Simulator(start, seated, max_rolls)
    for strategy in seated:
        if isinstance(strategy, BurstSolution) and not strategy.quick:
            return optimal.play(
                exact_solver(strategy), simulator, run.games, run.seed(), run.threads
            )

    def play(games: int, rng: np.random.Generator) -> np.ndarray:
        return simulator.advance(simulator.new_games(games), rng)

    return run.in_chunks(play, work_per_game=max_rolls)


def _for_many_turns(strategy: Strategy, start: BurstState) -> Strategy:
    """Give a quick solution the form in which it plays in the compiled engine too."""
    if isinstance(strategy, BurstSolution) and strategy.quick:
        chain, table = quick_solver(strategy).for_simulation(start.needs)
        return as_function(chain, table, start)
    return strategy


def _simulate_auction(start: AuctionState, seated: Sequence[Strategy], run: _Run) -> AuctionResult:
    game = start.game
    is_fresh = start.stage == "draw" and not any(start.hands)
    if is_fresh and all(isinstance(strategy, Bidder | RandomPlay) for strategy in seated):
        most_bids = 4 * max(start.chips) + len(game.bag)
        tallies = run.in_chunks(partial(auction.play, start, seated), work_per_game=most_bids)
    else:
        players = [
            for_many_games(strategy, start) if isinstance(strategy, AuctionSolution) else strategy
            for strategy in seated
        ]
        tallies = run.one_by_one(partial(playouts.play_auction, start, players))
    total = auction.empty_tally(start)
    for tally in tallies:
        for running, part in zip(total, tally, strict=True):
            running += part
    outcomes, prices, splits = (tuple(counts.tolist()) for counts in total)
    return AuctionResult(
        strategies=tuple(map(strategy_name, seated)),
        games=run.games,
        wins=outcomes[: auction.DRAWS],
        draws=outcomes[auction.DRAWS],
        unfinished=0,
        rolls=run.games * len(game.bag),
        prices=prices,
        splits=splits,
    )
