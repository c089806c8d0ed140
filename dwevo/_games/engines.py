"""Running a simulation, on the fastest engine that its strategies allow."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from typing import TypeVar

import numpy as np

from dwevo._games import playouts
from dwevo._games.any_game import payoffs_by_winner, stated_payoffs, winner_of
from dwevo._games.auction import simulation as auction
from dwevo._games.auction.rules import AuctionState
from dwevo._games.auction.solution import AuctionSolution, for_many_auctions
from dwevo._games.auction.strategies import Bidder
from dwevo._games.burst.rules import BurstState
from dwevo._games.burst.simulation import compiled as burst
from dwevo._games.burst.simulation import optimal
from dwevo._games.burst.solution import BurstSolution, for_many_games
from dwevo._games.burst.strategies import HoldAt
from dwevo._games.common.means import Sample
from dwevo._games.common.strategies import RandomPlay, Strategy, strategy_name
from dwevo._games.final_positions import FinalPositions
from dwevo._games.protocol import Game, State
from dwevo._games.results import AuctionResult, BurstResult, Standings
from dwevo._games.snapshot import Snapshot
from dwevo._support.work import in_order, progress_bar, with_progress

Counts = TypeVar("Counts")

_CHUNK_GAMES = 4096  # It decides what a seed gives, so it must stay as it is.
_WATCHED_GAMES = 100
CHUNK_WORK = 2 * 10**8  # Dice or bids in a chunk at worst.


class Run:
    """A number of games to play, and the randomness and threads to play them with."""

    def __init__(
        self, games: int, rng: np.random.Generator, threads: int, finals: FinalPositions
    ) -> None:
        self.games = games
        self.rng = rng
        self.threads = threads
        self.finals = finals

    def seed(self) -> int:
        return int(self.rng.integers(2**63))

    def in_chunks(
        self, play: Callable[[int, np.random.Generator], Counts], work_per_game: int
    ) -> Iterator[Counts]:
        """Each chunk has a seed of its own, so it does not matter which thread takes it."""
        size = max(1, min(_CHUNK_GAMES, CHUNK_WORK // work_per_game))
        seed = self.seed()

        def chunk(first: int) -> Counts:
            return play(min(size, self.games - first), np.random.default_rng([seed, first]))

        with progress_bar(self.games, "games") as bar:
            for counts in in_order(chunk, range(0, self.games, size), self.threads):
                yield counts
                bar.update(min(size, self.games - bar.n))

    def one_by_one(
        self, play: Callable[[np.random.Generator], tuple[Counts, State]]
    ) -> Iterator[Counts]:
        """`play` plays one game, and returns its counts and its last position."""
        for _ in with_progress(range(self.games), self.games, "games"):
            counts, last = play(self.rng)
            self.finals.add(last)
            yield counts


def simulate_any(
    game: Game, start: State | None, seated: Sequence[Strategy], run: Run, max_moves: int
) -> Standings:
    wins = [0] * len(seated)
    draws = 0
    moves = 0
    samples = [Sample()] * len(seated)
    has_payoffs = False
    earlier_start = None
    for number in with_progress(range(run.games), run.games, "games"):
        first = game.start() if start is None else start
        # A `play` that works in place does no harm, unless the games share some of their start.
        if earlier_start:
            earlier_start.require_unchanged(within=first)
        earlier_start = Snapshot(first) if number < _WATCHED_GAMES else None
        length, last = playouts.play_any(first, seated, max_moves, run.rng)
        if earlier_start and start is not None:
            earlier_start.require_unchanged()
        run.finals.add(last)
        moves += length
        winner = winner_of(last, len(seated))
        if winner is not None:
            wins[winner] += 1
        elif last.is_over:
            draws += 1
        if last.is_over:
            stated = stated_payoffs(last, len(seated))
            has_payoffs |= stated is not None
            payoffs = stated or payoffs_by_winner(winner, len(seated))
            samples = [
                so_far.joined(Sample(1, x)) for so_far, x in zip(samples, payoffs, strict=True)
            ]
    return Standings(
        strategies=tuple(map(strategy_name, seated)),
        games=run.games,
        wins=tuple(wins),
        draws=draws,
        unfinished=run.games - sum(wins) - draws,
        tally=run.finals.distribution(),
        _moves=moves,
        _payoffs=tuple(map(tuple, samples)) if has_payoffs else (),
    )


def simulate_burst(
    start: BurstState, seated: Sequence[Strategy], run: Run, max_rolls: int
) -> BurstResult:
    are_built_in = all(isinstance(s, HoldAt | RandomPlay | BurstSolution) for s in seated)
    if are_built_in and not start.rolls:
        parts = _compiled_burst(start, seated, run, max_rolls)
    else:
        players = list(seated)
        for seat, strategy in enumerate(seated):
            if isinstance(strategy, BurstSolution):
                players[seat] = for_many_games(strategy, start, seat, run.games, run.threads)
        parts = run.one_by_one(lambda rng: playouts.play_burst(start, players, max_rolls, rng))
    total = [tuple(row) for row in reduce(np.add, parts).tolist()]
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
        tally=run.finals.distribution(),
    )


def _compiled_burst(
    start: BurstState, seated: Sequence[Strategy], run: Run, max_rolls: int
) -> Iterator[np.ndarray]:
    simulator = burst.Simulator(start, seated, max_rolls)

    def play(count: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        games = simulator.new_games(count)
        return simulator.advance(games, rng), games

    exact = [one for one in seated if isinstance(one, BurstSolution) and not one.quick]
    if exact:
        batches = optimal.play(exact[0], simulator, run.games, run.seed(), run.threads)
    else:
        batches = run.in_chunks(play, work_per_game=max_rolls)
    for counts, games in batches:
        if run.finals.are_wanted:
            for last, count in simulator.last_positions(games):
                run.finals.add(last, count)
        yield counts


def simulate_auction(start: AuctionState, seated: Sequence[Strategy], run: Run) -> AuctionResult:
    game = start.game
    is_fresh = start.stage == "draw" and not any(start.hands)
    if is_fresh and all(isinstance(strategy, Bidder | RandomPlay) for strategy in seated):
        parts = _compiled_auction(start, seated, run)
    else:
        players = [
            for_many_auctions(strategy, start)
            if isinstance(strategy, AuctionSolution)
            else strategy
            for strategy in seated
        ]
        parts = run.one_by_one(partial(playouts.play_auction, start, players))
    total = auction.empty_counts(start)
    for counts in parts:
        for running, more in zip(total, counts, strict=True):
            running += more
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
        tally=run.finals.distribution(),
    )


def _compiled_auction(
    start: AuctionState, seated: Sequence[Strategy], run: Run
) -> Iterator[auction.Counts]:
    most_bids = 4 * max(start.chips) + len(start.game.bag)
    play = partial(auction.play, start, seated, run.finals.are_wanted)
    for counts, log in run.in_chunks(play, work_per_game=most_bids):
        for last in auction.last_positions(start, log):
            run.finals.add(last)
        yield counts
