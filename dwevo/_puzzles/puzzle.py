"""A puzzle: a bag, a box, and its rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING, Any

from dwevo._catalogue import lookup, shipped
from dwevo._pieces.bag import Bag
from dwevo._pieces.cube import FACE_NAMES
from dwevo._pieces.die import Dice, DieLike, Pose, require_layouts
from dwevo._pieces.faces import MAX_FACE
from dwevo._pieces.several import MAX_DICE
from dwevo._puzzles import box
from dwevo._puzzles.arrangement import Arrangement, checked_poses
from dwevo._puzzles.box import Cell
from dwevo._puzzles.rules import Demand, Rule, ask
from dwevo._support.arguments import flag, function, listed, one_of, real, whole
from dwevo._support.errors import BadInput
from dwevo._support.extras import install_advice
from dwevo._support.public import public
from dwevo._support.randomness import Seed, generator

if TYPE_CHECKING:
    from dwevo._puzzles.tables import Problem

MAX_TABLE = 1_000_000
MAX_PLACED = 3 * 10**8
_MAX_EFFORT = 10_000


@public
@dataclass(frozen=True, init=False)
class Puzzle:
    """A box to fill with dice from a bag, under rules about their faces.

    A rule gets its faces by rising x, y or z: rightward, towards you, or upward. Swapping two equal
    dice makes no new solution.

    Parameters
    ----------
    bag : Dice
        The dice to choose from. Some may be left over.
    shape : tuple of int
        How many dice the box is wide, deep and high.
    touching : function, optional
        `touching(a, b)` must hold for every two faces that touch.
    lines : function, optional
        `lines(faces)` must hold for every whole row of two or more faces on a side.
    shows : mapping, DieLike or Pose, optional
        From sides, such as "top", to the number on all their faces. A die or a pose gives all six.
    where : function, optional
        `where(cell, pose)` must hold for every die as it lies.
    sides : function, optional
        `sides(side, faces)` must hold for each of the six sides, such as "top". The faces are one
        tuple, in the order in which their cells sort.

    Examples
    --------
    >>> pair = dwevo.Puzzle(["A", "Z"], (2, 1, 1), touching=lambda a, b: a < b)
    >>> pair.count(), pair.count(distinct=True)
    (6, 3)
    """

    bag: Bag
    shape: tuple[int, ...]
    touching: Callable[[int, int], object] | None
    lines: Callable[[tuple[int, ...]], object] | None
    shows: tuple[tuple[str, int], ...]
    where: Callable[[Cell, Pose], object] | None = None
    sides: Callable[[str, tuple[int, ...]], object] | None = None

    def __init__(
        self,
        bag: Dice,
        shape: Sequence[int],
        touching: Callable[[int, int], object] | None = None,
        lines: Callable[[tuple[int, ...]], object] | None = None,
        shows: Mapping[str, int] | DieLike | Pose | None = None,
        *,
        where: Callable[[Cell, Pose], object] | None = None,
        sides: Callable[[str, tuple[int, ...]], object] | None = None,
    ) -> None:
        edges = tuple(whole(edge, "an edge", 1, MAX_DICE) for edge in listed(shape, "shape", 3))
        if len(edges) != 3:
            raise BadInput(
                f"shape is a width, a depth and a height, such as (2, 2, 2), not {edges}"
            )
        rules = {"touching": touching, "lines": lines, "where": where, "sides": sides}
        for name, rule in rules.items():
            object.__setattr__(self, name, None if rule is None else function(rule, name))
        object.__setattr__(self, "bag", lookup.bag(bag))
        object.__setattr__(self, "shape", edges)
        object.__setattr__(self, "shows", _sides_shown(shows))

        require_layouts(self.bag, "puzzles")
        if prod(edges) > len(self.bag):
            raise BadInput(f"the box takes {prod(edges):,} dice, and the bag has {len(self.bag)}")
        self._require_small_tables()

    def _require_small_tables(self) -> None:
        numbers = len({face for die in self.bag for face in die.faces})
        for rule, faces in self._demands:
            if numbers ** len(faces) > MAX_TABLE:
                raise BadInput(
                    f"the table for the rule {rule.name} is too large: {len(faces)} faces with "
                    f"{numbers} numbers give over {MAX_TABLE:,} rows; use fewer of either"
                )

    # The search is imported on use, so that setting a puzzle and checking a solution need no numba.

    def find(self, rng: Seed = None, *, effort: float = 1) -> Arrangement | None:
        """Find a solution at random.

        Parameters
        ----------
        rng : Seed, optional
            Where chance comes from.
        effort : float
            The search gives up with `BadInput` once it has placed 300 million dice, times this.

        Returns
        -------
        Arrangement or None
            None only once it is proven that there is no solution.
        """
        limit = _limit(effort)
        source = generator(rng)
        with install_advice():
            from dwevo._puzzles import search
        poses = search.find(self._problem, source, limit)
        return None if poses is None else Arrangement(poses)

    def count(
        self, distinct: bool = False, *, effort: float = 1, threads: int | None = None
    ) -> int:
        """Count the solutions, exactly.

        Parameters
        ----------
        distinct : bool
            Count solutions once if a turn of the whole box makes one into another.
        effort : float
            The search gives up with `BadInput` once it has placed 300 million dice, times this.
        threads : int, optional
            By default one for each core. The result is the same on any number.
        """
        with install_advice():
            from dwevo._puzzles import search
        return search.count(self._problem, flag(distinct, "distinct"), _limit(effort), threads)

    def solutions(self, distinct: bool = False, *, effort: float = 1) -> Iterator[Arrangement]:
        """List the solutions that `count` counts, one by one.

        Parameters
        ----------
        distinct : bool
            Count solutions once if a turn of the whole box makes one into another.
        effort : float
            As for `find`, but the limit is on the work between one solution and the next.
        """
        with install_advice():
            from dwevo._puzzles import search
        found = search.solutions(self._problem, flag(distinct, "distinct"), _limit(effort))
        return map(Arrangement, found)

    def faults(self, poses: Mapping[Cell, Pose]) -> tuple[str, ...]:
        """Check an attempt.

        Parameters
        ----------
        poses : mapping
            From cells (x, y, z) to the `Pose` in each, such as an `Arrangement`.

        Returns
        -------
        tuple of str
            A message for each thing that keeps the poses from being a solution.
        """
        poses = checked_poses(poses)
        cells = box.all_cells(self.shape)
        faults = [f"{cell} is empty" for cell in cells if cell not in poses]
        faults += [f"{cell} is outside the box" for cell in poses if cell not in cells]

        for die, used in Counter(pose.die for pose in poses.values()).items():
            held = self.bag.count(die)
            if used > held:
                faults.append(f"the box has {used} of {die}, and the bag has {held}")

        for cell in cells:
            if cell in poses and not self._may_lie(cell, poses[cell]):
                faults.append(f"where fails for {poses[cell]!r}, at {cell}")

        for rule, faces in self._demands:
            numbers = [poses[cell].faces[side] for cell, side in faces if cell in poses]
            if len(numbers) == len(faces) and not rule.holds(numbers):
                shown = ", ".join(map(str, numbers))
                faults.append(f"{rule.name} fails for {shown}, at {_describe(faces)}")
        return tuple(faults)

    def _may_lie(self, cell: Cell, pose: Pose) -> bool:
        return self.where is None or ask("where", self.where, cell, pose)

    def __getstate__(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def _demands(self) -> list[Demand]:
        demands = []
        if self.touching is not None:
            rule = Rule("touching", self.touching)
            demands += [Demand(rule, pair) for pair in box.touching_pairs(self.shape)]
        if self.lines is not None:
            rule = Rule("lines", self.lines)
            demands += [Demand(rule, row) for row in box.rows(self.shape)]
        for name, number in self.shows:
            rule = Rule("shows", number)
            side = FACE_NAMES.index(name)
            demands += [Demand(rule, [(cell, side)]) for cell in box.outside(self.shape, side)]
        if self.sides is not None:
            for side, name in enumerate(FACE_NAMES):
                faces = [(cell, side) for cell in box.outside(self.shape, side)]
                demands.append(Demand(Rule("sides", self.sides, name), faces))
        return demands

    @cached_property
    def _problem(self) -> Problem:
        from dwevo._puzzles.tables import Problem

        may_lie = None if self.where is None else self._may_lie
        return Problem(self.bag, self.shape, self._demands, may_lie)


def _limit(effort: float) -> int:
    """Return how many dice a search may place."""
    return max(int(real(effort, "effort", _MAX_EFFORT) * MAX_PLACED), 1)


def _describe(faces: Sequence[box.Face]) -> str:
    """Say where some faces lie, by the first and the last of them."""
    names = [f"the {FACE_NAMES[side]} of {cell}" for cell, side in faces]
    return names[0] if len(names) == 1 else f"{names[0]} to {names[-1]}"


def _sides_shown(shows: Any) -> tuple[tuple[str, int], ...]:
    """Return the number that each side must show, as pairs in the order of the sides."""
    if shows is None:
        return ()
    if isinstance(shows, tuple) and all(type(pair) is tuple for pair in shows):
        shows = dict(shows)  # A puzzle keeps it so, and `dataclasses.replace` passes that back.
    if isinstance(shows, str):
        shows = shipped.die(shows)
    if not isinstance(shows, Mapping):
        # Six numbers are the sides as they lie, and not a die that may be turned.
        lying = Pose(getattr(shows, "faces", shows))
        shows = dict(zip(FACE_NAMES, lying.faces, strict=True))

    for name in shows:
        one_of(name, "a side", FACE_NAMES)
    named = [name for name in FACE_NAMES if name in shows]
    return tuple((name, whole(shows[name], "a face", 0, MAX_FACE)) for name in named)
