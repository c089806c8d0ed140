"""The quick solver, the face-up auction, and the waits at a table."""

import time
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

import dwevo
from dwevo._games.burst.exact import value_table
from dwevo._games.burst.quick import building
from dwevo._games.burst.quick.chain import choose
from dwevo._games.burst.quick.solver import QuickSolver
from dwevo._games.burst.rules import VARIANTS
from dwevo._games.burst.turn.questions import turn_model
from dwevo._games.opponent import Opponents

from .measure import Row, alone, by_time, seconds

ARTICLE_TURN = [1, 2, 0, 1, 0]


def quick() -> Iterator[Row]:
    games = {name: dwevo.Burst(**{**rules, "target": 50}) for name, rules in VARIANTS.items()}

    def afresh(game: dwevo.Burst) -> object:
        return QuickSolver(game, known={}).values_at(game.start().needs)

    times = dict(zip(games, seconds(*(partial(afresh, g) for g in games.values())), strict=True))
    yield alone("Two players to 50 with no table, the slowest variant", max(times.values()))
    draft = games["draft"]
    exactly = value_table.fill(turn_model(draft), {}, draft.start().needs, threads=2)
    (exact,) = seconds(lambda: list(exactly), repeats=1)
    yield by_time("The draft to 50", times["draft"], "Exact", exact)

    def first_advice(players: int, scores: list[int] | None) -> object:
        game = dwevo.Burst(players)
        return dwevo.solve(game, quick=True).advise(game.start(scores), ARTICLE_TURN)

    for task, players, scores in [
        ("Advice for two, at 0 to 0", 2, None),
        ("The article's four-player question", 4, [41, 46, 44, 39]),
        *((f"First advice for {n}, at the start", n, None) for n in (3, 4, 6)),
    ]:
        yield alone(task, seconds(partial(first_advice, players, scores), repeats=2)[0])
    ddnb = games["ddnb"]
    run = partial(dwevo.simulate, ddnb, [dwevo.solve(ddnb, quick=True)] * 2, 10**5, rng=1)
    yield alone("100,000 games between quick players", seconds(run, repeats=2)[0])
    auction = dwevo.Auction()
    (first,) = seconds(lambda: dwevo.solve(auction).value(auction.start()), repeats=2)
    yield alone("The face-up auction's first answer", first)


def passes() -> Iterator[Row]:
    """Why a turn with replacement has passes of its own, beside the quick solver's chain."""
    game, reach = dwevo.Burst(replace=True, handful=5), 200_000
    payoff = np.linspace(0, 1, reach + 1)

    def by_chain() -> float:
        chain = building.with_dice_returned(game, reach)
        value = np.zeros(len(chain.points))
        choose(chain, payoff, 0.0, reach, value, np.zeros(len(value), bool))
        return float(value[0])

    assert np.isclose(by_chain(), turn_model(game).best(payoff)[0], rtol=1e-6, atol=0)
    ours, theirs = seconds(lambda: turn_model(game).best(payoff), by_chain, repeats=2)
    yield by_time("A turn with replacement, to 200,000 points", ours, "Our quick chain", theirs)


def table() -> Iterator[Row]:
    """The longest waits in whole games, with a hint before every move."""
    rng, starts, moves = np.random.default_rng(1), [], []
    games = [dwevo.Burst(n, **rules) for n in (2, 3, 4, 6) for rules in VARIANTS.values()]
    firsts: list[Any] = [dwevo.Auction().start(), *(game.start() for game in games)]
    for first in firsts:
        began = time.perf_counter()
        best, state = Opponents(first).best, first
        starts.append(time.perf_counter() - began)
        while not state.is_over:
            action = None
            if state.actions():
                began = time.perf_counter()
                action = (best.advise(state), best(state))[1]
                moves.append(time.perf_counter() - began)
            state = state.play(action, rng)
    yield alone("`play`: the longest start, of 21 games", max(starts))
    yield alone("`play`: the longest hint and move together", max(moves))


def strength() -> Iterator[Row]:
    game = dwevo.Burst()
    seats = [dwevo.solve(game, quick=True), dwevo.solve(game)]
    rate = dwevo.round_robin(game, seats, 10**6, rng=1).win_rates[0]
    yield (
        "Quick against optimal DDNB",
        f"{rate:.2%} ({rate.low:.2%} to {rate.high:.2%})",
        "",
        "",
        "",
    )
