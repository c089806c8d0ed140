"""Reusing the memory of chunks that their reader has let go."""

import weakref
from collections import deque

import numpy as np

_MOST_SPARE = 8


class Buffers:
    """Byte arrays of one size. The allocator would give threads fresh pages, each a page fault."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._spare: deque[memoryview] = deque(maxlen=_MOST_SPARE)

    def take(self) -> np.ndarray:
        try:
            memory = self._spare.pop()
        except IndexError:
            memory = np.empty(self._size, np.uint8).data
        # Every view of this array keeps it alive, so it dies only when the last one does.
        array = np.frombuffer(memory, np.uint8)
        weakref.finalize(array, self._spare.append, memory)
        return array
