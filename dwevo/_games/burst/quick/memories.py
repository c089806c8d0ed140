"""What a model of a turn remembers about the dice that are out, and so expects of the next one."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from dwevo._games.common.sub_bags import SubBags
from dwevo._pieces.bag import Bag


class NextDie(NamedTuple):
    faces: np.ndarray  # [way]
    chances: np.ndarray  # [state, way]
    memories: np.ndarray  # [state, way]


class Memory(Protocol):
    """A memory is a number, and a turn starts with 0."""

    def next_die(self, drawn: int, memories: np.ndarray, points: np.ndarray) -> NextDie: ...


class EveryDie:
    """Remembers the sub-bag, which is exact."""

    def __init__(self, bag: Bag) -> None:
        sub_bags, self._dice = SubBags(bag), len(bag)
        ways = [
            (face, times / 6, sub_bags.strides[kind], size)
            for kind, size in zip(sub_bags.kinds, sub_bags.sizes, strict=True)
            for face, times in Counter(kind).items()
        ]
        self._faces, self._shares, self._strides, self._sizes = map(
            np.array, zip(*ways, strict=True)
        )

    def next_die(self, drawn: int, memories: np.ndarray, points: np.ndarray) -> NextDie:
        left = self._sizes - memories[:, None] // self._strides % (self._sizes + 1)
        chances = left * self._shares / (self._dice - drawn)
        return NextDie(self._faces, chances, memories[:, None] + self._strides)


class Counts:
    """Forgets which dice are out, and remembers how many have shown 0.

    One pass over the dice weighs every hand by [dice that scored, zeros, points]. Each die stays in
    the bag, joins the hand, or is set aside as the next one with each of its faces:

        ways[no next die] += ways[no next die], moved on by the die's faces
        ways[next face]   += ways[next face], moved on likewise, + ways[no next die] × that face

    `shown` are faces from dice of this bag that are already out. Points stop counting at `cap`.
    """

    def __init__(self, bag: Bag, cap: int, shown: Sequence[int] = ()) -> None:
        self._zeros, self._points = shown.count(0), sum(shown)
        self._scored = len(shown) - self._zeros
        cap += self._points
        dice = [Counter(min(face, cap) for face in die.faces) for die in bag]
        self._faces = np.array(sorted({face for die in dice for face in die}))
        ways = np.zeros((len(bag) + 1, len(bag) + 1, cap + 1, len(self._faces) + 1))
        ways[0, 0, 0, -1], most = 1, 0
        for seen, die in enumerate(sorted(dice, key=max), 1):
            before = ways[:seen, :seen, : most + 1].copy()
            for face, times in die.items():
                share = before * (times / 6)
                ways[:seen, :seen, : most + 1, self._faces.searchsorted(face)] += share[..., -1]
                if face == 0:
                    ways[:seen, 1 : seen + 1, : most + 1] += share
                    continue
                below = min(most + 1, cap - face)
                ways[1 : seen + 1, :seen, face : face + below] += share[:, :, :below]
                ways[1 : seen + 1, :seen, cap] += share[:, :, below:].sum(axis=2)
            most = min(most + max(die), cap)
        self._ways = ways[..., :-1]

    def next_die(self, drawn: int, memories: np.ndarray, points: np.ndarray) -> NextDie:
        ways = self._ways[
            self._scored + drawn - memories, self._zeros + memories, self._points + points
        ]
        chances = ways / ways.sum(axis=1, keepdims=True)
        return NextDie(self._faces, chances, memories[:, None] + (self._faces == 0))


def counting_work(bag: Bag, cap: int) -> int:
    """The size of the table that `Counts` needs."""
    return (len(bag) + 1) ** 2 * (cap + 1) * (len({min(f, cap) for d in bag for f in d.faces}) + 1)
