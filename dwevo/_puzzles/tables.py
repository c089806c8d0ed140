"""A puzzle as arrays for the search.

Cells are filled in a fixed order, which meets the faces of each demand one by one. A rule becomes
a table of *nodes*: a node stands for the faces so far, and says which numbers may come next and to
which node each leads. For "two faces are equal", the first node leads by a 2 to a node that allows
only a 2. A *slot* is one face of one demand, and holds the node after that face.

Sets of poses are bits, so a cell's choices are the AND of one set for each of its slots.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from dwevo._pieces.bag import Bag
from dwevo._pieces.die import Pose
from dwevo._pieces.faces import turned
from dwevo._puzzles import box
from dwevo._puzzles.box import Cell, Shape
from dwevo._puzzles.rules import Demand, Rule
from dwevo._support.work import with_progress

# The nodes at which every rule ends.
BROKEN = 0
KEPT = 1
VECTOR_WORDS = 8

Order = tuple[int, ...]  # The places of a demand's faces, as the search meets them.


class Tables(NamedTuple):
    ranks: np.ndarray  # [pose, side]: the place of its number among all the bag's
    die_of: np.ndarray  # [pose]
    copies: np.ndarray  # [die]
    without: np.ndarray  # [die]: the set of the other dice's poses
    openings: np.ndarray  # [cell]: the set of poses that may lie there, whatever the others do
    first_slot: np.ndarray  # [cell], and one more
    sides: np.ndarray  # [slot]
    earlier: np.ndarray  # [slot]: where in `nodes` the node before it is
    nodes: np.ndarray  # One for each slot, and then each rule's first.
    steps: np.ndarray  # [node, rank]: the next node
    choice_of: np.ndarray  # [node]: nodes that allow the same numbers share a choice
    allowed: np.ndarray  # [choice, side]: a set of poses


class Turns(NamedTuple):
    sources: np.ndarray  # [turn, cell]: the cell whose die comes there
    poses: np.ndarray  # [turn, pose]: what it becomes


class _Slot(NamedTuple):
    cell: int  # Its place in the order of filling.
    demand: int
    position: int  # Among the faces of that demand, in the order in which they are met.
    side: int


class _Nodes:
    """The nodes of all the rules, numbered in one table."""

    def __init__(
        self, demands: Sequence[Demand], orders: Sequence[Order], numbers: Sequence[int]
    ) -> None:
        ends = np.full((2, len(numbers)), BROKEN)  # Nothing comes after BROKEN or KEPT.
        blocks = [ends]
        self.first_nodes: list[int] = []
        # A rule has a table for each order. These say which one a demand uses, and what it holds.
        self.table_of_demand: list[int] = []
        self.levels: list[list[np.ndarray]] = []

        tables: dict[tuple[Rule, Order], int] = {}
        for (rule, _), order in zip(demands, orders, strict=True):
            key = (rule, order)
            if key not in tables:
                tables[key] = len(tables)
                levels = _compile(rule, order, numbers, first=sum(map(len, blocks)))
                self.levels.append(levels)
                blocks += reversed(levels)
                self.first_nodes.append(sum(map(len, blocks)) - 1)
            self.table_of_demand.append(tables[key])
        self.steps = np.vstack(blocks)

    def possible_ranks(self, slot: _Slot) -> np.ndarray:
        """Return whether each number can ever stand in a slot."""
        level = self.levels[self.table_of_demand[slot.demand]][slot.position]
        return (level != BROKEN).any(axis=0)


class Problem:
    """A puzzle's cells and poses, and the tables in which the search knows them by number."""

    def __init__(
        self,
        bag: Bag,
        shape: Shape,
        demands: Sequence[Demand],
        may_lie: Callable[[Cell, Pose], bool] | None,
    ) -> None:
        copies = Counter(bag)
        self.shape = shape
        self.cells = _filling_order(shape, demands)
        self.poses: list[Pose] = [pose for die in copies for pose in die.poses]

        numbers = sorted({face for die in copies for face in die.faces})
        ranks = np.searchsorted(numbers, [pose.faces for pose in self.poses])
        die_of = np.repeat(np.arange(len(copies)), [len(die.poses) for die in copies])
        orders = _meeting_orders(self.cells, demands)
        nodes = _Nodes(demands, orders, numbers)
        choices, choice_of = np.unique(nodes.steps != BROKEN, axis=0, return_inverse=True)
        slots = _slots(self.cells, demands, orders)
        first_slot = np.searchsorted([slot.cell for slot in slots], range(len(self.cells) + 1))

        self._openings = np.ones((len(self.cells), len(self.poses)), bool)
        for slot in slots:
            self._openings[slot.cell] &= nodes.possible_ranks(slot)[ranks[:, slot.side]]
        if may_lie is not None:
            for at, cell in enumerate(with_progress(self.cells, len(self.cells), "cells")):
                self._openings[at] &= [may_lie(cell, pose) for pose in self.poses]
            _reserve_pinned_dice(self._openings, die_of, list(copies.values()))

        self.tables = Tables(
            ranks=_unsigned(ranks),
            die_of=_unsigned(die_of),
            copies=np.array(list(copies.values())),
            without=as_sets(die_of != np.arange(len(copies))[:, None]),
            openings=as_sets(self._openings),
            first_slot=_unsigned(first_slot),
            sides=_unsigned([slot.side for slot in slots]),
            earlier=_unsigned(_earlier_nodes(slots, nodes)),
            nodes=_unsigned([BROKEN] * len(slots) + nodes.first_nodes),
            steps=_unsigned(nodes.steps),
            choice_of=_unsigned(choice_of.ravel()),
            allowed=np.array([as_sets(choice[ranks.T]) for choice in choices]),
        )

    def for_finding(self) -> Tables:
        """Return tables that try only one of a die's poses where no rule can tell them apart."""
        tables = self.tables
        openings = np.zeros_like(self._openings)
        for cell in range(len(self.cells)):
            sides = tables.sides[tables.first_slot[cell] : tables.first_slot[cell + 1]]
            looks = np.column_stack([tables.die_of, tables.ranks[:, np.unique(sides)]])
            allowed_poses = np.flatnonzero(self._openings[cell])
            _, first_of_each = np.unique(looks[allowed_poses], axis=0, return_index=True)
            openings[cell, allowed_poses[first_of_each]] = True
        return tables._replace(openings=as_sets(openings))

    def turns(self, distinct: bool) -> Turns:
        """Return every turn of the whole box but the identity, or none unless `distinct`."""
        place = {cell: at for at, cell in enumerate(self.cells)}
        pose_number = {pose.faces: at for at, pose in enumerate(self.poses)}
        turns = list(box.turns(self.shape))[1:] if distinct else []

        sources = np.empty((len(turns), len(self.cells)), np.int64)
        poses = np.empty((len(turns), len(self.poses)), np.int64)
        for at, (rotation, cell_before) in enumerate(turns):
            sources[at] = [place[cell_before[cell]] for cell in self.cells]
            poses[at] = [pose_number[turned(pose.faces, rotation)] for pose in self.poses]
        return Turns(sources, poses)

    def filling(self, chosen: np.ndarray) -> dict[Cell, Pose]:
        return {cell: self.poses[pose] for cell, pose in zip(self.cells, chosen, strict=True)}


def _filling_order(shape: Shape, demands: Sequence[Demand]) -> list[Cell]:
    """Order the cells so that each die soon has its neighbours, and free cells come last."""
    longest_first = sorted(range(3), key=lambda axis: -shape[axis])
    in_a_demand = {cell for demand in demands for cell, _ in demand.faces}

    def key(cell: Cell) -> tuple[bool, list[int]]:
        return cell not in in_a_demand, [cell[axis] for axis in longest_first]

    return sorted(box.all_cells(shape), key=key)


def _reserve_pinned_dice(openings: np.ndarray, die_of: np.ndarray, copies: Sequence[int]) -> None:
    """Keep a die for the cells that can take no other, or the search would find out only there."""
    for die, held in enumerate(copies):
        is_pinned = ~openings[:, die_of != die].any(axis=1)
        if is_pinned.sum() == held:
            openings[np.outer(~is_pinned, die_of == die)] = False
        elif is_pinned.sum() > held:
            openings[:] = False
    if not openings.any(axis=1).all():  # Some cell can take nothing at all.
        openings[:] = False


def _meeting_orders(cells: Sequence[Cell], demands: Sequence[Demand]) -> list[Order]:
    place = {cell: at for at, cell in enumerate(cells)}
    orders = []
    for demand in demands:
        filled_at = [place[cell] for cell, _ in demand.faces]
        orders.append(tuple(np.argsort(filled_at).tolist()))
    return orders


def _slots(
    cells: Sequence[Cell], demands: Sequence[Demand], orders: Sequence[Order]
) -> list[_Slot]:
    """Return all the slots, in the order in which they are filled."""
    place = {cell: at for at, cell in enumerate(cells)}
    slots = []
    for number, demand in enumerate(demands):
        for position, face in enumerate(orders[number]):
            cell, side = demand.faces[face]
            slots.append(_Slot(place[cell], number, position, side))
    return sorted(slots)


def _earlier_nodes(slots: Sequence[_Slot], nodes: _Nodes) -> list[int]:
    """Return where each slot finds the node before it: in the last slot, or after all the slots."""
    place = {(slot.demand, slot.position): at for at, slot in enumerate(slots)}
    earlier = []
    for slot in slots:
        if slot.position > 0:
            earlier.append(place[slot.demand, slot.position - 1])
        else:
            earlier.append(len(slots) + nodes.table_of_demand[slot.demand])
    return earlier


def _unsigned(places: ArrayLike) -> np.ndarray:
    """Return indices for which numba need not check whether they count from the end."""
    return np.array(places, np.uint32)


def as_sets(members: np.ndarray) -> np.ndarray:
    """Turn rows of booleans into rows of bits, in whole vectors."""
    padding = -members.shape[1] % (64 * VECTOR_WORDS)
    padded = np.pad(members, ((0, 0), (0, padding)))
    bits = np.packbits(padded, axis=1, bitorder="little")
    return np.ascontiguousarray(bits).view(np.int64)


def _compile(rule: Rule, order: Order, numbers: Sequence[int], first: int) -> list[np.ndarray]:
    """Return, for each of a rule's faces, the steps of the nodes before it.

    The rule is asked about every list of numbers. Then the last number is dropped, again and again,
    and beginnings that have the same good ends share a node. Nodes are numbered from `first`.
    """
    length = len(order)
    lists = with_progress(product(numbers, repeat=length), len(numbers) ** length, "rows")
    holds = np.fromiter(map(rule.holds, lists), bool)
    if len(numbers) > 1:  # With one number there is one list, and it may be too long for NumPy.
        holds = holds.reshape([len(numbers)] * length).transpose(order).ravel()
    nodes = np.where(holds, KEPT, BROKEN)
    levels = []
    for _ in range(length):
        steps_by_beginning = nodes.reshape(-1, len(numbers))
        steps, node_of = np.unique(steps_by_beginning, axis=0, return_inverse=True)
        node_of = node_of.ravel()
        can_go_on = (steps != BROKEN).any(axis=1)
        nodes = np.where(can_go_on[node_of], first + node_of, BROKEN)
        first += len(steps)
        levels.append(steps)
    return levels[::-1]
