"""A turn's policy, compressed, so that those of a whole game fit in memory at once.

Neighbouring sub-bags mostly decide alike, so a policy shrinks some fiftyfold. It is compressed in
blocks, and a decision unpacks only the one that it needs.
"""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from dwevo._games.burst.turn.model import Policy

_BLOCK = 8192  # Sub-bags.
_CODEC = "zstd"


class PackedPolicy:
    def __init__(self, policy: Policy, can_bank: Sequence[bool]) -> None:
        """Only the phases that allow banking are kept."""
        self._reach = policy.reach
        self._sub_bags, _, self._width = policy.bits.shape
        self._blocks: dict[tuple[int, int], bytes] = {}
        for phase in np.flatnonzero(can_bank).tolist():
            for first in range(0, self._sub_bags, _BLOCK):
                # Runs of equal bytes lie along the sub-bags, and not along the points.
                by_points = policy.bits[first : first + _BLOCK, phase].T.tobytes()
                self._blocks[phase, first] = pa.compress(by_points, _CODEC, asbytes=True)
        self.size = sum(map(len, self._blocks.values()))

    def banks(self, sub_bag: int, phase: int, points: int) -> bool:
        row = sub_bag % _BLOCK
        first = sub_bag - row
        rows = min(_BLOCK, self._sub_bags - first)
        unpacked = pa.decompress(self._blocks[phase, first], rows * self._width, _CODEC)
        bits = np.frombuffer(unpacked, np.uint8).reshape(1, self._width, rows)
        return Policy(self._reach, bits.transpose(2, 0, 1)).banks(row, 0, points)
