"""python -m scripts.quick_errors [WORD ...] measures the errors that docs/methods.md gives.

It runs the cases whose names have one of the words, and fails if an error lies outside the margin
that the answer gave. All of them take about two hours on two cores. Exact values are cached.
"""

import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from math import prod
from typing import Any
from unittest.mock import patch

import numpy as np
from tabulate import tabulate

import dwevo
from dwevo._games.burst.exact.solver import Solver
from dwevo._games.burst.positions import Needs
from dwevo._games.burst.quick import solver as quick
from dwevo._games.burst.quick.margins import UNKNOWN
from dwevo._games.burst.quick.solver import QuickSolver
from dwevo._games.burst.rules import VARIANTS, Burst
from dwevo._games.burst.turn.model import moment_after

Errors = Iterator[tuple[float, float]]  # Each error, and the margin that was given.
RNG = np.random.default_rng(1)
RULES: list[dict[str, Any]] = [
    *VARIANTS.values(),
    {"zeros": 3},
    {"handful": 2},
    {"consecutive": False},
]
RARE, STEADY = (1, 0, 0, 0, 0, 0), (1, 1, 1, 1, 1, 0)
LOPSIDED_DWEVO: list[dict[Any, int]] = [
    {"A": 40, "B": 1, "F": 1, "I": 1, "M": 1, "Y": 1, "Z": 1},
    {"Z": 30, "A": 8, "M": 3},
    {"A": 12, "X": 12},
    {"B": 20, "V": 5},
    {"H": 60, "A": 30},
]
LOPSIDED_CUBES: list[dict[Any, int]] = [
    {"A": 10, RARE: 10},
    {"A": 25, RARE: 8},
    {STEADY: 15, RARE: 15},
    {"A": 12, "ß": 12, "Z": 4},
    {(9,) * 6: 3, "ß": 6, RARE: 12},
    {(30, 0, 0, 0, 0, 0): 2, "B": 20},
]


def variant(name: str, players: int = 2) -> Burst:
    return replace(Burst(players, **VARIANTS[name]), target=50)


def of_values(game: Burst, box: Needs, most: int = 3000) -> Errors:
    """With no shipped table. Every other position is denied the finer table for low needs."""
    exact, rough = Solver(game, 100, None), QuickSolver(game, known={})
    exact.values_at(box)
    positions = list(product(*(range(need, 0, -1) for need in box)))
    for at, needs in enumerate(positions[:: -(-prod(box) // most)]):
        with patch.object(quick, "ENDGAME_WORK", quick.ENDGAME_WORK * (at % 2 or len(box) > 3)):
            *chances, margin = rough.values_at(needs)
        yield abs(exact.values_at(needs)[:-1] - chances).max(), margin


def of_advice(game: Burst, box: Needs, positions: int = 60) -> Errors:
    exact, rough = Solver(game, 100, None), QuickSolver(game, known={})
    while positions:
        needs = tuple(RNG.integers(1, np.array(box) + 1).tolist())
        if positions % 2:  # The longest turns are those of one who is far behind.
            needs = (needs[0], *(min(max(needs[0] * 2 // 5, 1), most) for most in box[1:]))
        state = game.start([game.goal - need for need in needs]).play("roll", RNG)
        while state.rolls and RNG.random() < 0.7:
            state = state.play("roll", RNG)
        if state.rolls:
            positions -= 1
            true, found = (
                s.solved_turn(needs).after("roll", moment_after(state)) for s in (exact, rough)
            )
            yield abs(true - found), max(found.high - found, found - found.low)


def against_exact(cases: list[tuple[Burst, Needs]], advice: int) -> Errors:
    for game, box in cases:
        yield from of_values(game, box)
        yield from of_advice(game, box, advice)


def other_games(players: int, need: int) -> list[tuple[Burst, Needs]]:
    """Bags of Dwevo and of random cubes, under the article's variants and some longer turns."""
    rng, sizes = np.random.default_rng(players), (3, 6, 9, 12, 15, 18, 22)[: 9 - players]
    bags = [dwevo.Bag(dwevo.bag().draw(dice, rng)[0]) for dice in sizes]
    bags += [dwevo.bag(rng.choice([0, 0, 0, 1, 2, 4, 9], (dice, 6))) for dice in (12, 14)]
    games = [replace(Burst(players, **r), target=need, bag=bag) for bag in bags for r in RULES]
    return [(game, (need,) * players) for game in games]


def of_lopsided(games: list[Burst], keeps_counts: bool) -> Errors:
    """These bags have few kinds, so that exact values can be had. That model is withheld."""
    models = QuickSolver._make_models

    def one_model(solver: QuickSolver, top: int) -> list[quick.Model]:
        return [models(solver, top)[0 if keeps_counts else 1]]

    with (
        patch.object(quick, "_SMALL_TURN", 0),
        patch.object(QuickSolver, "_make_models", one_model),
    ):
        yield from against_exact([(game, game.start().needs) for game in games], 5)


def lopsided(bags: list[dict[Any, int]]) -> list[Burst]:
    tables = ((2, 50), (3, 8))
    return [
        replace(Burst(players, **rules), target=target, bag=dwevo.bag(bag))
        for players, target in tables
        for bag in bags
        for rules in RULES
    ]


def against_finer(game: Burst, work: int, finer: int, count: int = 300) -> Errors:
    positions = [tuple(n) for n in RNG.integers(1, game.goal + 1, (count, game.players)).tolist()]
    with patch.object(quick, "ENDGAME_WORK", 0):
        with patch.object(quick, "WHOLE_GAME_WORK", work):
            found = list(map(QuickSolver(game).values_at, positions))
        with patch.object(quick, "WHOLE_GAME_WORK", finer):
            better = list(map(QuickSolver(game).values_at, positions))
    for (*chances, margin), (*finer_chances, _) in zip(found, better, strict=True):
        if margin < UNKNOWN:  # Otherwise no chance is given.
            yield abs(np.subtract(chances, finer_chances)).max(), margin


def of_other_grids() -> Errors:
    """Less work than usual makes a wide grid where a much finer one can still be had."""
    for rules in [*RULES, {"replace": True}]:
        for players, target, work in ((2, 300, 10**7), (3, 100, 10**7), (4, 50, 10**7)):
            yield from against_finer(replace(Burst(players, **rules), target=target), work, 10**9)


def of_grids_with_other_bags() -> Errors:
    """As `of_other_grids`, with bags of Dwevo that are small or lopsided."""
    rng = np.random.default_rng(7)
    bags = [dwevo.Bag(dwevo.bag().draw(dice, rng)[0]) for dice in (3, 9, 18)]
    bags += [dwevo.bag(counts) for counts in LOPSIDED_DWEVO]
    rule_sets: list[dict[str, Any]] = [{}, VARIANTS["draft"], {"handful": 2}, {"replace": True}]
    for bag, rules, (players, target) in product(bags, rule_sets, [(3, 100), (4, 50), (5, 50)]):
        game = replace(Burst(players, **rules), target=target, bag=bag)
        yield from against_finer(game, 10**7, 5 * 10**8, count=200)


def of_crowds(players: int) -> Errors:
    """No exact values can be had, so these are against a table with 15 times the work."""
    for name in ("ddnb", "draft", "rescue1"):
        yield from against_finer(
            variant(name, players), quick.WHOLE_GAME_WORK, 15 * quick.WHOLE_GAME_WORK
        )


CASES: dict[str, Callable[[], Errors]] = {
    **{
        f"Two players, {v}": partial(against_exact, [(variant(v), (51, 51))], 300) for v in VARIANTS
    },
    "Three players, each variant, needs to 12": lambda: against_exact(
        [(variant(v, 3), (12, 12, 12)) for v in VARIANTS], 20
    ),
    "Four players, ddnb, needs to 10, 5, 7, 12": lambda: against_exact(
        [(variant("ddnb", 4), (10, 5, 7, 12))], 20
    ),
    "Two players, other bags and rules": lambda: against_exact(other_games(2, 25), 5),
    "Three players, other bags and rules": lambda: against_exact(other_games(3, 10), 5),
    **{
        f"Lopsided bags of {dice}, {model}": partial(of_lopsided, lopsided(bags), keeps_counts)
        for dice, bags in (("Dwevo", LOPSIDED_DWEVO), ("other cubes", LOPSIDED_CUBES))
        for model, keeps_counts in (("counted", True), ("by points", False))
    },
    "Other rules and targets, against a finer grid": of_other_grids,
    "Other bags of Dwevo, against a finer grid": of_grids_with_other_bags,
    **{f"{n} players, against a finer grid": partial(of_crowds, n) for n in (4, 5, 6, 8)},
}


def main() -> None:
    rows, is_covered = [], True
    for name, measure in CASES.items():
        if not any(word in name for word in sys.argv[1:] or [""]):
            continue
        errors, margins = 100 * np.array(list(measure())).T
        is_covered &= bool((errors <= margins + 1e-7).all())
        figures = (
            np.median(errors),
            errors.max(),
            margins.max(),
            (errors / margins.clip(1e-9)).max(),
        )
        rows.append((name, len(errors), *(f"{figure:.2f}" for figure in figures)))
        print(rows[-1], flush=True)
    header = (
        "Case",
        "Answers",
        "Median error",
        "Greatest",
        "Widest margin",
        "Greatest share of it",
    )
    print(tabulate(rows, header, "github", disable_numparse=True))
    raise SystemExit(0 if is_covered else "an error lies outside its margin")


if __name__ == "__main__":
    main()
