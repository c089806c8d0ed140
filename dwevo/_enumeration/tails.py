"""Tables of every way to fill the last faces, so that the search can judge 512 at once.

Say that two faces, x and y, are open, with 2 points left. That *block* has three tails. Each thing
that the search may compare is an *operand*: an open face, or a constant for a face that is filled.
For each pair of operands, `greater` has a bit for each tail:

    tail (x, y)     (2, 0)  (1, 1)  (0, 2)
    x > y              1       0       0
    y > x              0       0       1
    x > 1              1       0       0
    3 > y              1       1       1

Suppose that a rotation ties on the filled faces, and then swaps x and y. It wins where y > x, so
that one row of bits strikes out (0, 2). No tail has more than 2 on a face, so the constant 3 stands
for every greater number too.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from dwevo._enumeration.counting import labellings
from dwevo._enumeration.wanted import Wanted
from dwevo._support.lanes import VECTOR_BYTES, aligned_zeros

SLICE = 8 * VECTOR_BYTES  # Tails that one vector holds, at a bit each.
_MAX_TAILS = 8192
_MAX_POINTS = 32


class Tails(NamedTuple):
    """A block of tails for each small number of open faces and of points left for them.

    A block's operands are its open faces, then the constants 0 to points + 1. Its tails are cut
    into slices of one vector each.
    """

    sizes: np.ndarray  # [open faces, points]: how many tails, or 0 where there is no block
    first_row: np.ndarray  # [open faces, points]: where the block starts in `rows`, in bytes
    first_word: np.ndarray  # [open faces, points]: where it starts in `greater`
    rows: np.ndarray  # the tails as the bytes of output rows, with zeros on the other faces
    greater: np.ndarray


def tabulate_tails(dice: Wanted, dtype: np.dtype) -> Tails:
    @cache
    def fillings(faces: int, points: int) -> np.ndarray:
        """Return each way to put the points on the faces, in falling order as the rows are."""
        if faces == 0:
            ways = 1 if points == 0 else 0
            return np.zeros((ways, 0), np.int8)
        most = min(points, dice.headroom)
        least = max(0, points - (faces - 1) * dice.headroom)
        blocks = []
        for first in range(most, least - 1, -1):
            rest = fillings(faces - 1, points - first)
            blocks.append(np.insert(rest, 0, first, axis=1))
        return np.vstack(blocks)

    shape = (dice.sides, min(dice.spare, _MAX_POINTS) + 1)
    sizes = np.zeros(shape, np.int64)
    first_row = np.zeros(shape, np.int64)
    first_word = np.zeros(shape, np.int64)
    rows = []
    greater = []
    bytes_so_far = 0
    words_so_far = 0
    for faces, points in np.ndindex(shape):
        if not 0 < labellings(faces, points, dice.headroom) <= _MAX_TAILS:
            continue
        block = fillings(faces, points)
        sizes[faces, points] = len(block)
        first_row[faces, points] = bytes_so_far
        first_word[faces, points] = words_so_far

        padded = np.pad(block.astype(dtype) + dice.least, ((0, 0), (dice.sides - faces, 0)))
        rows.append(padded.astype(dtype, order="C").view(np.uint8).ravel())
        greater.append(_comparisons(block, points))
        bytes_so_far += rows[-1].size
        words_so_far += greater[-1].size

    rows.append(np.zeros(VECTOR_BYTES, np.uint8))  # The last row is loaded as a whole vector too.
    aligned_greater = np.concatenate(greater, out=aligned_zeros(words_so_far, np.int64))
    return Tails(sizes, first_row, first_word, np.concatenate(rows), aligned_greater)


def _comparisons(block: np.ndarray, points: int) -> np.ndarray:
    """Return a block's part of `Tails.greater`, as words in the order [slice, first, second]."""
    size, faces = block.shape
    constants = np.arange(points + 2)
    padded_size = size + -size % SLICE
    operands = np.zeros((faces + len(constants), padded_size), np.int8)  # [operand, tail]
    operands[:faces, :size] = block.T
    operands[faces:] = constants[:, None]

    slices = operands.reshape(len(operands), -1, SLICE).transpose(1, 0, 2)
    is_greater = slices[:, :, None] > slices[:, None, :]
    return np.packbits(is_greater, axis=-1, bitorder="little").ravel().view("<i8")
