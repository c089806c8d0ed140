"""Listing dice: the search, cut into spans that threads can take one by one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from dwevo._enumeration import sieve
from dwevo._enumeration.buffers import Buffers
from dwevo._enumeration.counting import count, labellings, partitions
from dwevo._enumeration.search import Problem, search
from dwevo._enumeration.tails import tabulate_tails
from dwevo._enumeration.wanted import Group, Wanted, wanted_dice
from dwevo._pieces.cube import FACE_NAMES
from dwevo._support.errors import BadInput, CheckFailed
from dwevo._support.lanes import VECTOR_BYTES
from dwevo._support.machine import require_memory
from dwevo._support.work import in_order, progress_bar, thread_count

MAX_LISTED_TOTAL = 1_000_000
SPAN_BYTES = 2**24


class Span(NamedTuple):
    """The rows that start with `highs`, except that the last of those runs down to `low`."""

    highs: tuple[int, ...]
    low: int
    room: int  # A bound on how many rows that is.


class Listing:
    """The dice of a family in falling order, each as the greatest labelling of its class."""

    def __init__(self, dice: Wanted) -> None:
        if dice.total > MAX_LISTED_TOTAL:
            raise BadInput(
                f"dice can be listed up to a total of {MAX_LISTED_TOTAL:,}; "
                "--count (count_dice in Python) goes beyond that"
            )
        self.wanted = dice
        self.count = count(dice)
        self.dtype = _narrowest_type(dice.greatest)
        self.row_bytes = dice.sides * self.dtype.itemsize
        labels = FACE_NAMES if dice.sides == 6 else range(dice.sides)
        self.column_names = [f"face_{label}" for label in labels]
        self._problem = _problem(dice, self.dtype)
        self._labellings = labellings(dice.sides, dice.spare, dice.spare)
        # The sieve takes a whole family at once, so that has to be a single span.
        is_small = self._labellings <= min(sieve.MAX_LABELLINGS, SPAN_BYTES // self.row_bytes)
        self._tails = None if is_small else tabulate_tails(dice, self.dtype)
        self._buffers = Buffers(SPAN_BYTES + VECTOR_BYTES)

    def spans(self) -> Iterator[Span]:
        """Cut the listing into spans that each fit a buffer.

        Neighbouring values of one face are gathered while they fit. A value that has too many rows
        by itself is split by the next face.
        """
        dice = self.wanted
        room = SPAN_BYTES // self.row_bytes
        ways = partitions if dice.group is None else labellings
        capped_by = self._problem.capped_by.tolist()
        caps_rest = self._problem.caps_rest.tolist()

        def split(stem: tuple[int, ...], points: int, cap: int) -> Iterator[Span]:
            depth = len(stem)
            after = dice.sides - depth - 1
            high = min(points, cap)
            if capped_by[depth] >= 0:
                high = min(high, stem[capped_by[depth]])
            gathered = None
            for face in range(high, -1, -1):
                next_cap = face if caps_rest[depth] else cap
                bound = ways(after, points - face, next_cap)
                if bound == 0:  # The later faces cannot hold the rest, nor any greater rest.
                    break
                if gathered and gathered.room + bound <= room:
                    gathered = Span(gathered.highs, face, gathered.room + bound)
                    continue
                if gathered:
                    yield gathered
                gathered = Span((*stem, face), face, bound)
                if bound > room:
                    gathered = None
                    yield from split((*stem, face), points - face, next_cap)
            if gathered:
                yield gathered

        return split((), dice.spare, dice.headroom)

    def rows(self, span: Span) -> np.ndarray:
        if self._tails is None:
            return self._sieved()
        out = self._buffers.take()
        found = search(self._problem, self._tails, np.array(span.highs, np.int64), span.low, out)
        return out[: found * self.row_bytes].view(self.dtype).reshape(found, self.wanted.sides)

    def _sieved(self) -> np.ndarray:
        dice = self.wanted
        rows = np.empty((self._labellings, dice.sides), np.int64)
        first = np.array([dice.spare] + [0] * (dice.sides - 1), np.int64)
        found = sieve.sieve(self._problem.moves, first, rows)
        rows = rows[:found]
        within_bounds = rows[rows.max(axis=1) <= dice.headroom]
        return (within_bounds + dice.least).astype(self.dtype)

    def chunks(self, threads: int) -> Iterator[np.ndarray]:
        listed = 0
        for rows in in_order(self.rows, self.spans(), threads):
            if len(rows):
                listed += len(rows)
                yield rows
        self.confirm(listed)

    def confirm(self, listed: int) -> None:
        if listed != self.count:
            raise CheckFailed(f"{listed:,} dice were listed, but Burnside counts {self.count:,}")


def iter_dice(
    sides: int | None = None,
    total: int | None = None,
    symmetry: str = "rotation",
    *,
    least: int = 0,
    greatest: int | None = None,
    group: Group | None = None,
    threads: int | None = None,
) -> Iterator[np.ndarray]:
    """List the rows of `find_dice` a chunk at a time, for families that memory cannot hold.

    Parameters
    ----------
    sides : int, optional
        4, 6, 8, 10, 12 or 20. By default 6.
    total : int, optional
        The sum of the faces. By default the number of sides, for a mean of 1.
    symmetry : {"rotation", "mirror", "numbers"}
        What counts as the same die: a rotation of it, its mirror image too, or any die with the
        same numbers.
    least, greatest : int, optional
        Bounds on each face.
    group : Group, optional
        Any group of permutations of the faces, in place of a solid and its symmetry.
    threads : int, optional
        By default one for each core. The result is the same on any number.

    Returns
    -------
    iterator of numpy.ndarray
        Arrays of at most 16 MiB, in the narrowest signed integers that hold the faces. Widen them
        with `astype(int)` before any arithmetic.

    Examples
    --------
    >>> sum(len(chunk) for chunk in dwevo.iter_dice(sides=4))
    5
    """
    listing = Listing(wanted_dice(sides, total, symmetry, least, greatest, group))
    return listing.chunks(thread_count(threads))


def find_dice(
    sides: int | None = None,
    total: int | None = None,
    symmetry: str = "rotation",
    *,
    least: int = 0,
    greatest: int | None = None,
    group: Group | None = None,
    threads: int | None = None,
) -> np.ndarray:
    """List every die of a family. With no arguments, that is the 29 Dwevo.

    Parameters
    ----------
    sides : int, optional
        4, 6, 8, 10, 12 or 20. By default 6.
    total : int, optional
        The sum of the faces. By default the number of sides, for a mean of 1.
    symmetry : {"rotation", "mirror", "numbers"}
        What counts as the same die: a rotation of it, its mirror image too, or any die with the
        same numbers.
    least, greatest : int, optional
        Bounds on each face.
    group : Group, optional
        Any group of permutations of the faces, in place of a solid and its symmetry.
    threads : int, optional
        By default one for each core. The result is the same on any number.

    Returns
    -------
    numpy.ndarray
        A row of int64 faces for each die, in its greatest rotation. The rows are in falling order.

    Examples
    --------
    >>> dwevo.find_dice(sides=4).tolist()
    [[4, 0, 0, 0], [3, 1, 0, 0], [2, 2, 0, 0], [2, 1, 1, 0], [1, 1, 1, 1]]
    """
    listing = Listing(wanted_dice(sides, total, symmetry, least, greatest, group))
    require_memory(
        listing.count * listing.wanted.sides * np.dtype(np.int64).itemsize,
        f"these {listing.count:,} dice",
        "iter_dice gives them a chunk at a time",
    )
    dice = np.empty((listing.count, listing.wanted.sides), np.int64)
    filled = 0
    # A short listing is slow only while it compiles, which a bar cannot show.
    is_long = listing.count * listing.row_bytes > SPAN_BYTES
    with progress_bar(listing.count, "dice", shown=is_long) as bar:
        for rows in listing.chunks(thread_count(threads)):
            dice[filled : filled + len(rows)] = rows
            filled += len(rows)
            bar.update(len(rows))
    return dice


def _narrowest_type(greatest: int) -> np.dtype:
    little_endian = map(np.dtype, ("i1", "<i2", "<i4"))
    return next(dtype for dtype in little_endian if greatest <= np.iinfo(dtype).max)


def _problem(dice: Wanted, dtype: np.dtype) -> Problem:
    faces = range(dice.sides)
    # A row that no swap of neighbours makes greater is in falling order: a partition.
    swaps = [(*faces[:at], at + 1, at, *faces[at + 2 :]) for at in faces[:-1]]
    moves = swaps if dice.group is None else dice.group[1:]
    capped_by = _caps(moves, dice.sides)

    def is_under(face: int, cap: int) -> bool:
        """Return whether a chain of caps leads from a face back to `cap`."""
        return face == cap or (face > cap and is_under(capped_by[face], cap))

    return Problem(
        moves=np.array(moves, np.uint8).reshape(-1, dice.sides),
        capped_by=np.array(capped_by, np.int64),
        caps_rest=np.array([all(is_under(later, cap) for later in faces[cap:]) for cap in faces]),
        spare=dice.spare,
        headroom=dice.headroom,
        least=dice.least,
        face_bytes=dtype.itemsize,
    )


def _caps(moves: Iterable[tuple[int, ...]], sides: int) -> list[int]:
    """Return, for each face, an earlier one that it may not exceed, or -1.

    A permutation is judged at the first face that it moves. Whatever it brings there must be no
    greater, or the labelling would not be the greatest of its class.
    """
    capped_by = [-1] * sides
    for move in moves:
        first = next(face for face, source in enumerate(move) if face != source)
        capped_by[move[first]] = max(capped_by[move[first]], first)
    return capped_by
