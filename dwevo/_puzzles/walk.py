"""The backtracking search, as a kernel that can pause and go on. `tables` explains its words."""

from typing import NamedTuple

import numpy as np

from dwevo._puzzles.tables import BROKEN, VECTOR_WORDS, Tables, Turns
from dwevo._support.jit import kernel
from dwevo._support.lanes import any_set, bits_set, load, lowest_bit, store

EMPTY = -1
_ALL_BITS = -1


class Walker(NamedTuple):
    """How far a search has come."""

    depth: np.ndarray  # One number: the cell being tried, or -1 once everything has been.
    chosen: np.ndarray  # [cell]: a pose, or EMPTY
    untried: np.ndarray  # [cell]: a set of poses
    free: np.ndarray  # [cell]: the poses of the dice that the earlier cells have left
    left: np.ndarray  # [die]
    nodes: np.ndarray  # As in `Tables`, for the dice that are placed.

    def is_finished(self) -> bool:
        return bool(self.depth[0] < 0)


def start_walk(tables: Tables, first_choices: np.ndarray | None = None) -> Walker:
    """Return a search that has placed nothing. `first_choices` limits the first cell's poses."""
    untried = tables.openings.copy()
    if first_choices is not None:
        untried[0] &= first_choices
    return Walker(
        depth=np.zeros(1, np.int64),
        chosen=np.full(len(untried), EMPTY),
        untried=untried,
        free=np.full_like(untried, _ALL_BITS),
        left=tables.copies.copy(),
        nodes=tables.nodes.copy(),
    )


@kernel
def walk(
    tables: Tables,
    turns: Turns,
    walker: Walker,
    priorities: np.ndarray,
    budget: int,
    stop_at_solution: bool,
) -> tuple[int, int]:
    """Place up to `budget` dice. Return how many solutions were met, and how many dice placed.

    A solution at which it stops is in `walker.chosen`. Poses are tried by falling
    `priorities[cell, pose]`, or in their own order if that array is empty.

    It is one function, because numba counts references to each array that a helper is handed.
    """
    chosen = walker.chosen
    untried = walker.untried
    free = walker.free
    left = walker.left
    nodes = walker.nodes
    last = len(chosen) - 1
    words = untried.shape[1]
    has_priorities = len(priorities) > 0
    has_turns = len(turns.sources) > 0
    only_counts = not stop_at_solution and not has_turns

    depth = walker.depth[0]
    found = 0
    placed = 0
    while depth >= 0 and placed < budget and not (stop_at_solution and found):
        # Take back the die that lay in this cell.
        if chosen[depth] != EMPTY:
            left[tables.die_of[chosen[depth]]] += 1

        # Choose the next pose to try here, or go back a cell if there is none.
        pose = EMPTY
        for word in range(words):
            bits = untried[depth, word]
            if bits and not has_priorities:
                pose = 64 * word + lowest_bit(bits)
                break
            while bits:
                other = 64 * word + lowest_bit(bits)
                if pose == EMPTY or priorities[depth, other] > priorities[depth, pose]:
                    pose = other
                bits &= bits - 1
        chosen[depth] = pose
        if pose == EMPTY:
            depth -= 1
            continue

        # Place it.
        untried[depth, pose >> 6] ^= 1 << (pose & 63)
        die = tables.die_of[pose]
        left[die] -= 1
        placed += 1
        if depth == last:
            if not has_turns or _is_first_of_its_turns(tables, turns, chosen):
                found += 1
            continue
        for slot in range(tables.first_slot[depth], tables.first_slot[depth + 1]):
            rank = tables.ranks[pose, tables.sides[slot]]
            nodes[slot] = tables.steps[nodes[tables.earlier[slot]], rank]

        # Work out the next cell's choices, a vector of poses at a time.
        has_choices = False
        for word in range(0, words, VECTOR_WORDS):
            next_cell = (depth + 1) * words + word
            choices = load(free, depth * words + word)
            if left[die] == 0:
                choices = choices & load(tables.without, die * words + word)
            store(free, next_cell, choices)
            choices = choices & load(tables.openings, next_cell)
            for slot in range(tables.first_slot[depth + 1], tables.first_slot[depth + 2]):
                choice = tables.choice_of[nodes[tables.earlier[slot]]]
                row = 6 * choice + tables.sides[slot]
                choices = choices & load(tables.allowed, row * words + word)
            if only_counts and depth + 1 == last:
                found += bits_set(choices)  # Every choice for the last cell is a solution.
            else:
                store(untried, next_cell, choices)
                has_choices |= any_set(choices)
        if has_choices:
            depth += 1

    walker.depth[0] = depth
    return found, placed


@kernel
def _is_first_of_its_turns(tables: Tables, turns: Turns, chosen: np.ndarray) -> bool:
    """Return whether no turn of the box gives an earlier solution. A turn may break a rule."""
    for turn in range(len(turns.sources)):
        for cell in range(len(chosen)):
            image = turns.poses[turn, chosen[turns.sources[turn, cell]]]
            if image != chosen[cell]:
                if image < chosen[cell] and _keeps_the_rules(tables, turns, turn, chosen):
                    return False
                break
    return True


@kernel
def _keeps_the_rules(tables: Tables, turns: Turns, turn: int, chosen: np.ndarray) -> bool:
    nodes = tables.nodes.copy()
    for cell in range(len(chosen)):
        pose = turns.poses[turn, chosen[turns.sources[turn, cell]]]
        if not (tables.openings[cell, pose >> 6] >> (pose & 63)) & 1:
            return False
        for slot in range(tables.first_slot[cell], tables.first_slot[cell + 1]):
            rank = tables.ranks[pose, tables.sides[slot]]
            nodes[slot] = tables.steps[nodes[tables.earlier[slot]], rank]
            if nodes[slot] == BROKEN:
                return False
    return True
