"""Playing many games, on whichever engine the strategies allow."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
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
from dwevo._games.burst.solution import BurstSolution, quick_solver_of, solver_of
from dwevo._games.burst.strategies import HoldAt
from dwevo._games.common.legality import per_seat
from dwevo._games.common.strategies import RandomPlay, Strategy, name_of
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
_CHUNK_GAMES = 4096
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
    """Play `games` games with one strategy in each seat, each from `start` if that is given.

    The game may be any `Game` of your own. A seed gives the same result on any number of threads.
    A game counts as unfinished after `max_rolls` dice of burst, or moves of your own game.

    >>> players = [dwevo.hold_at(5), dwevo.random_play()]
    >>> dwevo.simulate(dwevo.Burst(), players, 1000, rng=1).win_rates[0].low > 0.75
    True
    """
    seated = per_seat(strategies, "strategies", _seats_of(game))
    for strategy in seated:
        require_fit(strategy, game)
    games = whole(games, "games", 1, MAX_GAMES)
    max_rolls = whole(max_rolls, "max_rolls", 1, _CHUNK_WORK)
    run = _Run(games, generator(rng), thread_count(threads))
    if start is not None:
        require_members(start, State, "a state to start from")
        if start.is_over or (isinstance(game, OurGame) and getattr(start, "game", None) != game):
            raise BadInput("start must be an unfinished position of this game, as from game.start")
    if not isinstance(game, OurGame):
        return _simulate_any(game, start, seated, run, max_rolls)
    first: Any = game.start() if start is None else start
    if isinstance(game, Burst):
        return _simulate_burst(first, seated, run, max_rolls)
    return _simulate_auction(first, seated, run)


def _seats_of(game: Game) -> int:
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
    """Seat every selection of the strategies, in every rotation, for `games` games each."""
    _seats_of(game)
    entrants = listed(strategies, "strategies", MAX_MATCHES, any_order=True)
    if not 0 < comb(len(entrants), game.players) * game.players <= MAX_MATCHES:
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
        strategies=tuple(map(name_of, entrants)),
        games=sum(match.games for match in matches),
        wins=tuple(wins),
        draws=sum(match.draws for match in matches),
        unfinished=sum(match.unfinished for match in matches),
        matches=tuple(matches),
    )


class _Run:
    """A number of games to play, and the randomness and threads to play them with."""

    def __init__(self, games: int, rng: np.random.Generator, threads: int) -> None:
        self.games, self.rng, self.threads = games, rng, threads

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
    names = tuple(map(name_of, seated))
    return Standings(names, run.games, wins, ends[playouts.DRAWN], ends[playouts.UNFINISHED])


def _simulate_burst(
    start: BurstState, seated: Sequence[Strategy], run: _Run, max_rolls: int
) -> BurstResult:
    solutions = [strategy for strategy in seated if isinstance(strategy, BurstSolution)]
    if start.rolls or not all(isinstance(s, HoldAt | RandomPlay | BurstSolution) for s in seated):
        players = [
            as_function(*quick_solver_of(s).for_simulation(start.needs), start)
            if isinstance(s, BurstSolution) and s.quick
            else s
            for s in seated
        ]
        tallies = run.one_by_one(lambda rng: playouts.play_burst(start, players, max_rolls, rng))
    else:
        simulator = burst.Simulator(start, seated, max_rolls)
        if exact := [solver_of(solution) for solution in solutions if not solution.quick]:
            tallies = optimal.play(exact[0], simulator, run.games, run.seed(), run.threads)
        else:
            tallies = run.in_chunks(
                lambda games, rng: simulator.advance(simulator.new_games(games), rng), max_rolls
            )
    total = [tuple(row) for row in reduce(np.add, tallies).tolist()]
    return BurstResult(
        strategies=tuple(map(name_of, seated)),
        games=run.games,
        wins=total[burst.WINS],
        draws=0,
        unfinished=run.games - sum(total[burst.WINS]),
        rolls=sum(total[burst.DICE]),
        turns=total[burst.TURNS],
        bursts=total[burst.BURSTS],
        points=total[burst.POINTS],
    )


def _simulate_auction(start: AuctionState, seated: Sequence[Strategy], run: _Run) -> AuctionResult:
    game, is_fresh = start.game, start.stage == "draw" and not any(start.hands)
    if is_fresh and all(isinstance(strategy, Bidder | RandomPlay) for strategy in seated):
        tallies = run.in_chunks(
            lambda games, rng: auction.play(start, seated, games, rng),
            4 * max(start.chips) + len(game.bag),
        )
    else:
        quick = [for_many_games(s, start) if isinstance(s, AuctionSolution) else s for s in seated]
        tallies = run.one_by_one(lambda rng: playouts.play_auction(start, quick, rng))
    total = auction.empty_tally(start)
    for tally in tallies:
        for running, part in zip(total, tally, strict=True):
            running += part
    outcomes, prices, splits = (tuple(counts.tolist()) for counts in total)
    return AuctionResult(
        strategies=tuple(map(name_of, seated)),
        games=run.games,
        wins=outcomes[: auction.DRAWS],
        draws=outcomes[auction.DRAWS],
        unfinished=0,
        rolls=run.games * len(game.bag),
        prices=prices,
        splits=splits,
    )
