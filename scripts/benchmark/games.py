"""Simulation and solving."""

import sys
from collections.abc import Iterator
from functools import partial

import numpy as np
import pyspiel

import dwevo
from dwevo._games.burst import store

from .measure import (
    Row,
    alone,
    by_memory,
    by_rate,
    by_time,
    duration,
    peak_megabytes,
    run_python,
    seconds,
)
from .plain_solver import turn_value


def pig_to(target: int) -> dwevo.Burst:
    return dwevo.Burst.draft(target=target, exceed=False, replace=True, bag=[(0, 2, 3, 4, 5, 6)])


def simulation() -> Iterator[Row]:
    game = pyspiel.load_game("pig", {"winscore": 100})
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(2)]
    states = [game.new_initial_state() for _ in range(30_000)]
    (time,) = seconds(
        lambda: [pyspiel.evaluate_bots(s, bots, n) for n, s in enumerate(states)], repeats=1
    )
    theirs = sum(move.player < 0 for state in states for move in state.full_history()) / time

    for name, ours, strategy in [
        ("Pig, random play", pig_to(100), dwevo.random_play()),
        ("DDNB, `hold_at(5)`", dwevo.Burst(), dwevo.hold_at(5)),
    ]:
        run = partial(dwevo.simulate, ours, [strategy] * 2, 10**6, rng=1)
        rate = run().rolls / seconds(run, repeats=3)[0]
        yield by_rate(f"Dice rolled: {name}", rate, "OpenSpiel's playouts of Pig", theirs)

    many, few = (
        peak_megabytes("-m", "dwevo", "simulate", "burst", "--games", str(n))
        for n in (10**7, 10**5)
    )
    yield by_memory("Ten million games", many, "a hundred thousand", few)


def _against_a_function(quick: bool) -> Iterator[Row]:
    program = f"""
import dwevo
def own(state):
    return "bank" if "bank" in state.actions() and state.turn_total >= 5 else "roll"
game = dwevo.Burst()
dwevo.simulate(game, [own, dwevo.solve(game, quick={quick})], 10_000, rng=1)
"""
    peaks = []
    (time,) = seconds(lambda: peaks.append(peak_megabytes("-c", program)), repeats=1)
    opponent = "the quick solver" if quick else "optimal play"
    task = f"10,000 games of DDNB between a Python function and {opponent}"
    yield task, f"{duration(time)}, {peaks[0]:,.0f} MB", "", "", ""


def function_against_quick() -> Iterator[Row]:
    return _against_a_function(quick=True)


def function_against_optimal() -> Iterator[Row]:
    return _against_a_function(quick=False)


def advice() -> Iterator[Row]:
    command = partial(run_python, "-m", "dwevo", "advise", "burst", "--rolls", "1,2,0,1,0")
    game = dwevo.Burst()
    best = dwevo.solve(game)
    best.advise(game.start(), [1, 2, 0])
    again = partial(best.advise, game.start(), [1, 2, 0, 1, 0])
    first, further, importing = seconds(
        command, again, partial(run_python, "-c", "import numba"), repeats=3
    )
    yield alone("`dwevo advise burst` at 0 to 0", first)
    yield alone("Of that, `import numba`", importing)
    yield alone("Further advice in that turn", further)


def pig() -> Iterator[Row]:
    from open_spiel.python.algorithms.value_iteration import value_iteration

    game, theirs = pig_to(50), pyspiel.load_game("pig", {"winscore": 50})
    dwevo.solve(game).value(game.start((45, 45)))  # Compiles.

    def afresh() -> None:
        store.cache_path(game, "values").unlink(missing_ok=True)
        dwevo.solve(game).value(game.start())

    (ours,) = seconds(afresh, repeats=3)
    sys.setrecursionlimit(100_000)
    values = {}
    (time,) = seconds(
        lambda: values.update(value_iteration(theirs, -1, 1e-9, cyclic_game=True)), repeats=1
    )
    first = (values[str(theirs.new_initial_state())] + 1) / 2
    assert abs(first - dwevo.solve(game).value(game.start())[0]) < 1e-6
    yield by_time("Solve Pig to 50", ours, "OpenSpiel's `value_iteration`", time)


def ddnb() -> Iterator[Row]:
    game = dwevo.Burst()
    shipped = store.known_values(game)
    sizes = np.array([len(kind) for kind in game.bag.kinds])
    chances = np.array([kind[0].counts for kind in game.bag.kinds]) / 6
    passes = []
    for need in range(6, game.goal, 10):  # Their mean is the mean need.
        payoff = np.array([*(shipped[30, need - points][1] for points in range(need)), 1])
        run = partial(
            turn_value, sizes, chances, payoff, np.zeros((np.prod(sizes + 1), 2, need + 1))
        )
        assert abs(run() - shipped[need, 30][0]) < 1e-9
        passes += seconds(run, repeats=1)
    plain = 3 * len(shipped) * float(np.mean(passes))

    program = f"""
from dwevo import Burst
from dwevo._games.burst.turn import questions
from dwevo._games.burst import store
from dwevo._games.burst.exact import value_table
cells = {{}}
list(value_table.fill(questions.turn_model(Burst()), cells, ({game.goal}, {game.goal}), threads=2))
assert all(abs(cells[at] - cell).max() < 1e-9 for at, cell in store.known_values(Burst()).items())
"""
    peaks = []
    (ours,) = seconds(lambda: peaks.append(peak_megabytes("-c", program)), repeats=1)
    peer = "plain numba, three passes for each pair of scores (scaled up from five passes)"
    task, _, *rest = by_time("Solve DDNB to 50", ours, peer, plain)
    yield task, f"{duration(ours)}, {peaks[0]:,.0f} MB", rest[0], rest[1], rest[2]
