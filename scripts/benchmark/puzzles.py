"""Puzzles, beside OR-Tools' CP-SAT with table constraints."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from ortools.sat.python import cp_model

import dwevo
from dwevo._puzzles.box import all_cells
from dwevo._puzzles.named import has_mean_one
from dwevo._support.machine import cores

from .measure import Row, alone, by_rate, by_time, seconds


def model_of(puzzle: dwevo.Puzzle) -> tuple[Any, dict[Any, list[Any]]]:
    """Each cell has a die and six faces, tied by a table of poses. Each demand is a table too."""
    model, numbers = cp_model.CpModel(), sorted({face for die in puzzle.bag for face in die.faces})
    poses = [(at, *pose.faces) for at, die in enumerate(puzzle.bag) for pose in die.poses]
    tops = [len(puzzle.bag) - 1, *[numbers[-1]] * 6]
    cells = {
        cell: [model.new_int_var(0, top, "") for top in tops] for cell in all_cells(puzzle.shape)
    }
    for variables in cells.values():
        model.add_allowed_assignments(variables, poses)
    model.add_all_different([die for die, *_ in cells.values()])
    for rule, faces in puzzle._demands:
        rows = filter(rule.holds, product(numbers, repeat=len(faces)))
        model.add_allowed_assignments([cells[cell][1 + side] for cell, side in faces], list(rows))
    return model, cells


def found_by_dwevo(puzzle: dwevo.Puzzle, seed: int) -> None:
    replace(puzzle).find(seed)  # A copy has yet to make its tables.


def found_by_cp_sat(puzzle: dwevo.Puzzle, seed: int) -> None:
    (model, cells), solver = model_of(puzzle), cp_model.CpSolver()
    solver.parameters.random_seed, solver.parameters.num_workers = seed, cores()
    solver.solve(model)
    box = {cell: dwevo.Pose(map(solver.value, faces)) for cell, (_, *faces) in cells.items()}
    assert not puzzle.faults(box)


class _Counter(cp_model.CpSolverSolutionCallback):
    solutions = 0

    def on_solution_callback(self) -> None:
        self.solutions += 1


def counting() -> Iterator[Row]:
    three, four = (dwevo.Puzzle(dwevo.bag(), (1, 1, n), lines=has_mean_one) for n in (3, 4))
    solver, counter, count = cp_model.CpSolver(), _Counter(), three.count()
    solver.parameters.enumerate_all_solutions = True
    (theirs,) = seconds(lambda: solver.solve(model_of(three)[0], counter), repeats=1)
    assert counter.solutions == count
    # A copy has yet to make its tables.
    ours, taller = seconds(lambda: replace(three).count(), lambda: replace(four).count())
    yield by_rate("Count the towers of 3", count / ours, "CP-SAT", count / theirs)
    yield alone("Count the 25,134,336 towers of 4", taller)


def finding() -> Iterator[Row]:
    for name, puzzle in dwevo.puzzles().items():
        puzzle.find(0)
        times = seconds(*(partial(found_by_dwevo, puzzle, seed) for seed in range(20)), repeats=1)
        task = f"Find `{name}`, the slowest of 20 seeds"
        if name in ("magic", "box"):
            theirs = seconds(
                *(partial(found_by_cp_sat, puzzle, seed) for seed in range(3)), repeats=1
            )
            yield by_time(task, max(times), "CP-SAT, the quickest of 3 seeds", min(theirs))
        else:
            yield alone(task, max(times))
