"""Tables of every way to fill the last faces, so that the search can judge 512 at once."""

from functools import cache
from typing import NamedTuple

import numpy as np

from dwevo._enumeration.counting import labellings
from dwevo._enumeration.family import Family
from dwevo._support.lanes import VECTOR_BYTES, aligned_zeros

SLICE = 8 * VECTOR_BYTES  # Tails that one vector holds, at a bit each.
_MAX_TAILS = 8192
_MAX_POINTS = 32


class Tails(NamedTuple):
    """A block of tails for each small number of open faces and of points left for them.

    A block's operands are its open faces, then the constants 0 to points + 1. Each slice of a
    block has, for each pair of operands, a vector that marks the tails in which the first is
    the greater.
    """

    sizes: np.ndarray  # [open faces, points]: how many tails, or 0 where there is no block
    first_row: np.ndarray  # [open faces, points]: where the block starts in `rows`, in bytes
    first_word: np.ndarray  # [open faces, points]: where it starts in `greater`
    rows: np.ndarray  # the tails as the bytes of output rows, with zeros on the other faces
    greater: np.ndarray


def tails_of(dice: Family, dtype: np.dtype) -> Tails:
    @cache
    def fillings(faces: int, points: int) -> np.ndarray:
        """In falling order, as the rows are."""
        if faces == 0:
            return np.zeros((int(points == 0), 0), np.int8)
        firsts = range(
            min(points, dice.headroom), max(0, points - (faces - 1) * dice.headroom) - 1, -1
        )
        return np.vstack([np.insert(fillings(faces - 1, points - x), 0, x, axis=1) for x in firsts])

    shape = (dice.sides, min(dice.spare, _MAX_POINTS) + 1)
    sizes, first_row, first_word = np.zeros((3, *shape), np.int64)
    rows, greater = [], []
    row_bytes = words = 0
    for faces, points in np.ndindex(shape):
        if not 0 < labellings(faces, points, dice.headroom) <= _MAX_TAILS:
            continue
        block = fillings(faces, points)
        sizes[faces, points] = len(block)
        first_row[faces, points], first_word[faces, points] = row_bytes, words
        padded = np.pad(block.astype(dtype) + dice.least, ((0, 0), (dice.sides - faces, 0)))
        rows.append(padded.astype(dtype, order="C").view(np.uint8).ravel())
        greater.append(_comparisons(block, points))
        row_bytes += rows[-1].size
        words += greater[-1].size
    rows.append(np.zeros(VECTOR_BYTES, np.uint8))
    marks = np.concatenate(greater, out=aligned_zeros(words, np.int64))
    return Tails(sizes, first_row, first_word, np.concatenate(rows), marks)


def _comparisons(block: np.ndarray, points: int) -> np.ndarray:
    size, faces = block.shape
    operands = np.zeros((faces + points + 2, size + -size % SLICE), np.int8)
    operands[:faces, :size] = block.T
    operands[faces:] = np.arange(points + 2)[:, None]
    slices = operands.reshape(len(operands), -1, SLICE).transpose(1, 0, 2)
    marks = np.packbits(slices[:, :, None] > slices[:, None, :], axis=-1, bitorder="little")
    return marks.ravel().view("<i8")
