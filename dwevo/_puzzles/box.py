"""The shape of a box: its cells, the faces that each rule looks at, and its turns.

A cell is (x, y, z): rightward, towards you, and upward. A side is a place in FACE_NAMES.
"""

from collections.abc import Iterator
from itertools import product

from dwevo._pieces.cube import FACE_NAMES, opposite
from dwevo._solids import Permutation, solid

Cell = tuple[int, ...]
Shape = tuple[int, ...]
Face = tuple[Cell, int]  # One side of the die in one cell.

# For x, y and z: the side that looks along it.
_RISING_SIDES = tuple(FACE_NAMES.index(name) for name in ("right", "front", "top"))


def all_cells(shape: Shape) -> list[Cell]:
    return list(product(*map(range, shape)))


def _axis(side: int) -> int:
    """Return the axis along which a side looks, forwards or backwards."""
    return _RISING_SIDES.index(side if side in _RISING_SIDES else opposite(side))


def outside(shape: Shape, side: int) -> list[Cell]:
    """Return the cells that show on one side of the box."""
    axis = _axis(side)
    level = shape[axis] - 1 if side in _RISING_SIDES else 0
    return [cell for cell in all_cells(shape) if cell[axis] == level]


def touching_pairs(shape: Shape) -> Iterator[list[Face]]:
    for cell in all_cells(shape):
        for axis, side in enumerate(_RISING_SIDES):
            if cell[axis] + 1 < shape[axis]:
                neighbour = _moved(cell, axis, cell[axis] + 1)
                yield [(cell, side), (neighbour, opposite(side))]


def rows(shape: Shape) -> Iterator[list[Face]]:
    """Yield each whole row of two or more faces on a side."""
    for side, axis in product(range(6), range(3)):
        if shape[axis] == 1 or axis == _axis(side):
            continue
        for cell in outside(shape, side):
            if cell[axis] == 0:
                yield [(_moved(cell, axis, at), side) for at in range(shape[axis])]


def turns(shape: Shape) -> Iterator[tuple[Permutation, dict[Cell, Cell]]]:
    """Yield each turn that keeps the box in place: of a die's faces, and where each cell was."""
    for turn in solid(6).rotations:
        # The side that now looks along an axis says which axis that was, and if it is reversed.
        sides_before = [turn[side] for side in _RISING_SIDES]
        if tuple(shape[_axis(side)] for side in sides_before) == shape:
            yield turn, {cell: _cell_before(cell, sides_before, shape) for cell in all_cells(shape)}


def _cell_before(cell: Cell, sides_before: list[int], shape: Shape) -> Cell:
    before = [0, 0, 0]
    for at, side in zip(cell, sides_before, strict=True):
        axis = _axis(side)
        before[axis] = at if side in _RISING_SIDES else shape[axis] - 1 - at
    return tuple(before)


def _moved(cell: Cell, axis: int, to: int) -> Cell:
    return (*cell[:axis], to, *cell[axis + 1 :])
