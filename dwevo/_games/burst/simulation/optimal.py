"""Simulating optimal players, whose whole policy is too large to store.

Scores only rise. So games advance together, from the highest needs to the lowest, and each turn is
solved once for all the games that reach it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from dwevo._games.burst.positions import Needs, rotations
from dwevo._games.burst.simulation.compiled import (
    ENDED,
    MOVER,
    OPTIMAL,
    Policies,
    Simulator,
    empty_counts,
)
from dwevo._games.burst.solution import BurstSolution, optimal_play
from dwevo._games.burst.turn.model import Policy
from dwevo._support.work import in_order, progress_bar

_BATCH = 2**20  # Games held at once.


class _Job(NamedTuple):
    seed: list[int]
    cycle: set[Needs]  # The positions, which are rotations of each other.
    members: np.ndarray  # The places in the batch of the games that stand there.


def play(
    best: BurstSolution, simulator: Simulator, games: int, seed: int, threads: int
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Play `games` games. For each batch, yield its counts and its games as they ended."""
    start = simulator.start.needs
    policy_at = optimal_play(best, start)
    optimal_seats = np.flatnonzero(simulator.setup.seats == OPTIMAL)

    def advance(job: _Job) -> np.ndarray:
        positions = {rotations(needs)[seat] for needs in job.cycle for seat in optimal_seats}
        group = batch[job.members]
        rng = np.random.default_rng(job.seed)
        counts = simulator.advance(group, rng, _policies(policy_at, positions))
        batch[job.members] = group
        return counts

    firsts = range(0, games, _BATCH)
    totals = range(sum(start), len(start) - 1, -1)
    with progress_bar(len(firsts) * len(totals), "score levels") as bar:
        for first in firsts:
            batch = simulator.new_games(min(_BATCH, games - first))
            counts = empty_counts(len(start))
            for total in totals:
                jobs = _jobs(batch, start, total, [seed, first, total])
                for part in in_order(advance, jobs, threads):
                    counts += part
                bar.update()
            yield counts, batch


def _jobs(batch: np.ndarray, start: Needs, total: int, seed: list[int]) -> list[_Job]:
    """Group the games whose needs add up to `total`. Rotations of one position share turns."""
    needs = batch[:, : len(start)]
    waiting = np.flatnonzero((batch[:, MOVER] != ENDED) & (needs.sum(axis=1) == total))
    if not len(waiting):
        return []

    # Sorting by one number for each position brings equal positions together.
    codes = (needs[waiting] - 1) @ np.cumprod([1, *start[:-1]])
    order = np.argsort(codes, kind="stable")
    starts_of_runs = np.flatnonzero(np.diff(codes[order])) + 1
    cycles: defaultdict[Needs, dict[Needs, np.ndarray]] = defaultdict(dict)
    for members in np.split(waiting[order], starts_of_runs):
        position = tuple(needs[members[0]].tolist())
        cycles[min(rotations(position))][position] = members

    return [
        _Job([*seed, number], set(cycle), np.concatenate(list(cycle.values())))
        for number, cycle in enumerate(cycles.values())
    ]


def _policies(policy_at: Callable[[Needs], Policy], positions: set[Needs]) -> Policies:
    """Solve some turns, and lay their policies end to end at one width."""
    policies = [policy_at(needs) for needs in positions]
    sub_bags, phases, _ = policies[0].bits.shape
    widest = max(policy.bits.shape[2] for policy in policies)
    bits = np.zeros((len(policies), sub_bags, phases, widest), np.uint8)
    for padded, policy in zip(bits, policies, strict=True):
        padded[..., : policy.bits.shape[2]] = policy.bits
    reaches = np.array([policy.reach for policy in policies])
    return Policies(np.array(list(positions)), reaches, bits.reshape(-1, phases, widest))
