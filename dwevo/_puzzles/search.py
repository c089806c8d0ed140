"""Finding, counting and listing solutions. Work is counted in dice placed, never by the clock."""

from collections.abc import Iterator
from contextlib import closing
from math import ceil

import numpy as np

from dwevo._pieces.die import Pose
from dwevo._puzzles.box import Cell
from dwevo._puzzles.tables import Problem, as_sets
from dwevo._puzzles.walk import Walker, start_walk, walk
from dwevo._support.errors import BadInput
from dwevo._support.work import (
    in_order,
    progress_bar,
    stop_if_abandoned,
    thread_count,
    with_progress,
)

_STRETCH = 10**6  # Dice placed between chances for Ctrl-C.
_ATTEMPT = 10_000  # Dice placed before a fresh start.
_JOBS_PER_THREAD = 8  # Shares differ in size, and many small ones even out.
_NO_PRIORITIES = np.zeros((0, 0))


def find(problem: Problem, rng: np.random.Generator, limit: int) -> dict[Cell, Pose] | None:
    """Run many short searches in a random order, beside one that goes on and so can prove a no.

    An early mistake can keep a search busy for ever, which is why fresh starts do better.
    """
    tables = problem.for_finding()
    no_turns = problem.turns(distinct=False)

    def start() -> tuple[Walker, np.ndarray]:
        priorities = rng.random((len(problem.cells), len(problem.poses)))
        return start_walk(tables), priorities

    thorough = start()
    with progress_bar(limit, "dice") as bar:
        for _ in range(ceil(limit / (2 * _ATTEMPT))):
            for walker, priorities in (thorough, start()):
                found, placed = walk(tables, no_turns, walker, priorities, _ATTEMPT, True)
                if found:
                    return problem.filling(walker.chosen)
                if walker.is_finished():
                    return None
                bar.update(placed)
    raise _past(limit, "found no solution, and no proof that there is none")


def count(problem: Problem, distinct: bool, limit: int, threads: int | None) -> int:
    """Count solutions. The poses of the first die are shared out as jobs for the threads."""
    turns = problem.turns(distinct)
    workers = thread_count(threads)
    job_count = _JOBS_PER_THREAD * workers
    job_of_pose = np.arange(len(problem.poses)) % job_count
    shares = as_sets(job_of_pose == np.arange(job_count)[:, None])

    def count_share(first_choices: np.ndarray) -> tuple[int, int]:
        walker = start_walk(problem.tables, first_choices)
        found_here = 0
        placed_here = 0
        while not walker.is_finished() and placed_here <= limit:
            stop_if_abandoned()
            found, placed = walk(problem.tables, turns, walker, _NO_PRIORITIES, _STRETCH, False)
            found_here += found
            placed_here += placed
            bar.update(placed)
        return found_here, placed_here

    found_in_all = 0
    placed_in_all = 0
    with (
        progress_bar(limit, "dice") as bar,
        closing(in_order(count_share, shares, workers)) as jobs,
    ):
        for found, placed in jobs:
            found_in_all += found
            placed_in_all += placed
            if placed_in_all > limit:
                raise _past(limit, "had not finished counting")
    return found_in_all


def solutions(problem: Problem, distinct: bool, limit: int) -> Iterator[dict[Cell, Pose]]:
    """Yield each solution. The limit is on the work between one and the next."""
    turns = problem.turns(distinct)
    walker = start_walk(problem.tables)
    stretch = min(_STRETCH, limit)
    further_stretches = range(ceil(limit / _STRETCH) - 1)

    def advance() -> bool:
        """Walk one stretch, and return whether that reached a solution or the end."""
        found, _ = walk(problem.tables, turns, walker, _NO_PRIORITIES, stretch, True)
        return bool(found) or walker.is_finished()

    while True:
        if not advance():  # Most solutions come at once, and too quickly to set up a bar for.
            stretches = with_progress(further_stretches, len(further_stretches), "steps")
            if not any(advance() for _ in stretches):
                raise _past(limit, "found no further solution, and no proof that there is none")
        if walker.is_finished():
            return
        yield problem.filling(walker.chosen)


def _past(limit: int, result: str) -> BadInput:
    return BadInput(
        f"the search reached its limit of {limit:,} dice placed, and {result}; "
        "raise effort, or use a smaller box or bag"
    )
