"""A puzzle: a bag, a box, and up to three rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from math import prod
from typing import Any

from dwevo._catalogue import lookup
from dwevo._pieces.bag import MAX_DICE, Bag
from dwevo._pieces.cube import FACE_NAMES
from dwevo._pieces.die import Dice, DieLike, Pose, require_layouts
from dwevo._pieces.faces import MAX_FACE
from dwevo._puzzles import box
from dwevo._puzzles.arrangement import Arrangement, checked_poses
from dwevo._puzzles.box import Cell
from dwevo._puzzles.rules import Demand, Rule
from dwevo._support.arguments import flag, function, listed, one_of, real, whole
from dwevo._support.errors import BadInput
from dwevo._support.extras import naming_what_is_missing
from dwevo._support.public import public
from dwevo._support.randomness import Seed, generator

MAX_TABLE = 1_000_000
MAX_PLACED = 3 * 10**8
_MAX_EFFORT = 10_000


@public
@dataclass(frozen=True, init=False)
class Puzzle:
    """Dice from `bag` fill a box of `shape`: so many wide, deep and high. Equal dice are alike.

    `touching(a, b)` holds for every two faces that touch, and `lines(faces)` for every whole row of
    two or more faces on a side. Both get their faces by rising x, y or z: rightward, towards you,
    or upward. `shows` maps sides to the number on all their faces; a die or pose gives all six.

    >>> pair = dwevo.Puzzle(["A", "Z"], (2, 1, 1), touching=lambda a, b: a < b)
    >>> pair.count(), pair.count(distinct=True)
    (6, 3)
    """

    bag: Bag
    shape: tuple[int, ...]
    touching: Callable[[int, int], object] | None
    lines: Callable[[tuple[int, ...]], object] | None
    shows: tuple[tuple[str, int], ...]

    def __init__(
        self,
        bag: Dice,
        shape: Sequence[int],
        touching: Callable[[int, int], object] | None = None,
        lines: Callable[[tuple[int, ...]], object] | None = None,
        shows: Mapping[str, int] | DieLike | Pose | None = None,
    ) -> None:
        edges = tuple(whole(edge, "an edge", 1, MAX_DICE) for edge in listed(shape, "shape", 3))
        if len(edges) != 3:
            raise BadInput(
                f"shape is a width, a depth and a height, such as (2, 2, 2), not {edges}"
            )
        vars(self).update(
            bag=lookup.bag(bag),
            shape=edges,
            touching=None if touching is None else function(touching, "touching"),
            lines=None if lines is None else function(lines, "lines"),
            shows=_sides_shown(shows),
        )
        require_layouts(self.bag, "puzzles")
        if prod(edges) > len(self.bag):
            raise BadInput(f"the box takes {prod(edges):,} dice, and the bag has {len(self.bag)}")
        numbers = len({face for die in self.bag for face in die.faces})
        for rule, faces in self._demands:
            if numbers ** len(faces) > MAX_TABLE:
                raise BadInput(
                    f"the table for the rule {rule.name} is too large: {len(faces)} faces with "
                    f"{numbers} numbers give over {MAX_TABLE:,} rows; use fewer of either"
                )

    def find(self, rng: Seed = None, *, effort: float = 1) -> Arrangement | None:
        """A solution, or None once it is proven that there is none.

        A search that has placed 300 million dice, times `effort`, ends with an error.
        """
        limit, source = _limit(effort), generator(rng)
        poses = _search().find(self._problem, source, limit)
        return None if poses is None else Arrangement(poses)

    def count(
        self, distinct: bool = False, *, effort: float = 1, threads: int | None = None
    ) -> int:
        """How many solutions there are. With `distinct`, turns of the whole box count once."""
        return _search().count(self._problem, flag(distinct, "distinct"), _limit(effort), threads)

    def solutions(self, distinct: bool = False, *, effort: float = 1) -> Iterator[Arrangement]:
        """Those that `count` counts, one by one."""
        found = _search().solutions(self._problem, flag(distinct, "distinct"), _limit(effort))
        return map(Arrangement, found)

    def faults(self, poses: Mapping[Cell, Pose]) -> tuple[str, ...]:
        """A message for each thing that keeps these poses from being a solution."""
        cells, poses = box.cells_of(self.shape), checked_poses(poses)
        faults = [f"{cell} is empty" for cell in cells if cell not in poses]
        faults += [f"{cell} is outside the box" for cell in poses if cell not in cells]
        for die, times in Counter(pose.die for pose in poses.values()).items():
            if times > (held := self.bag.count(die)):
                faults.append(f"the box has {times} of {die}, and the bag has {held}")
        for rule, faces in self._demands:
            numbers = [poses[cell].faces[side] for cell, side in faces if cell in poses]
            if len(numbers) == len(faces) and not rule.holds(numbers):
                places = [
                    f"the {FACE_NAMES[side]} of {cell}" for cell, side in (faces[0], faces[-1])
                ]
                shown = ", ".join(map(str, numbers))
                faults.append(
                    f"{rule.name} fails for {shown}, at {' to '.join(dict.fromkeys(places))}"
                )
        return tuple(faults)

    def __getstate__(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def _demands(self) -> list[Demand]:
        demands = []
        for name, places in (("touching", box.touching_pairs), ("lines", box.rows)):
            if (rule := Rule(name, getattr(self, name))).test is not None:
                demands += [Demand(rule, faces) for faces in places(self.shape)]
        for name, number in self.shows:
            rule, side = Rule("shows", number), FACE_NAMES.index(name)
            demands += [Demand(rule, [(cell, side)]) for cell in box.outside(self.shape, side)]
        return demands

    @cached_property
    def _problem(self) -> Any:
        return _search().Problem(self.bag, self.shape, self._demands)


def _search() -> Any:
    """Loaded on use, so that setting a puzzle and checking a solution need no numba."""
    with naming_what_is_missing():
        from dwevo._puzzles import search

    return search


def _limit(effort: float) -> int:
    return max(int(real(effort, "effort", _MAX_EFFORT) * MAX_PLACED), 1)


def _sides_shown(shows: Any) -> tuple[tuple[str, int], ...]:
    if shows is None or (isinstance(shows, tuple) and all(type(pair) is tuple for pair in shows)):
        shows = dict(shows or ())  # As a puzzle keeps it, for `dataclasses.replace`.
    if not isinstance(shows, Mapping):
        # Six numbers are the sides as they lie, and not a die that may be turned.
        lying: Any = lookup.die(shows) if isinstance(shows, str) else shows
        shows = dict(zip(FACE_NAMES, Pose(getattr(lying, "faces", lying)).faces, strict=True))
    for name in shows:
        one_of(name, "a side", FACE_NAMES)
    return tuple((n, whole(shows[n], "a face", 0, MAX_FACE)) for n in FACE_NAMES if n in shows)
