"""What a model of a turn remembers about the dice that are out, and so expects of the next one."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from dwevo._games.burst.automaton import enough_wins
from dwevo._games.burst.rules import Burst
from dwevo._games.common.sub_bags import SubBags
from dwevo._pieces.bag import Bag
from dwevo._support.jit import kernel

_NO_NEXT_DIE = -1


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
        sub_bags = SubBags(bag)
        self._dice = len(bag)
        # There is one way for each different face of each kind of die.
        ways = [
            (face, times / 6, sub_bags.strides[kind], size)
            for kind, size in zip(sub_bags.kinds, sub_bags.sizes, strict=True)
            for face, times in Counter(kind).items()
        ]
        faces, shares, strides, sizes = zip(*ways, strict=True)
        self._faces = np.array(faces)
        self._shares = np.array(shares)
        self._strides = np.array(strides)
        self._sizes = np.array(sizes)

    def next_die(self, drawn: int, memories: np.ndarray, points: np.ndarray) -> NextDie:
        out = (memories[:, None] // self._strides) % (self._sizes + 1)
        left = self._sizes - out
        chances = left * self._shares / (self._dice - drawn)
        return NextDie(self._faces, chances, memories[:, None] + self._strides)


class Counts:
    """Forgets which dice are out, and remembers how many have shown 0.

    One pass over the dice weighs every hand by [dice that scored, zeros, points], as far as a turn
    of `game` can get. `shown` are faces from dice of this bag that are already out. Points stop
    counting at `cap`.
    """

    def __init__(self, game: Burst, bag: Bag, cap: int, shown: Sequence[int] = ()) -> None:
        self._zeros = shown.count(0)
        self._points = sum(shown)
        self._scored = len(shown) - self._zeros
        ways = np.zeros(counting_shape(game, bag, cap, shown))
        dice = np.minimum([die.faces for die in bag], cap + self._points)
        self._faces = np.unique(dice)
        ways[0, 0, 0, _NO_NEXT_DIE] = 1
        for die in dice:
            faces, times = np.unique(die, return_counts=True)
            _add_die(ways, faces, times / 6, self._faces.searchsorted(faces))
        self._ways = ways[..., :_NO_NEXT_DIE]

    def next_die(self, drawn: int, memories: np.ndarray, points: np.ndarray) -> NextDie:
        scored = self._scored + drawn - memories
        ways = self._ways[scored, self._zeros + memories, self._points + points]
        chances = ways / ways.sum(axis=1, keepdims=True)
        return NextDie(self._faces, chances, memories[:, None] + (self._faces == 0))


def counting_shape(game: Burst, bag: Bag, cap: int, shown: Sequence[int] = ()) -> tuple[int, ...]:
    """Return the shape of the table that `Counts` needs. A large bag is never drawn to its end.

    Each die that scores adds a point, so `cap` of them end a turn that is sure to bank a win. Zero
    rolls are limited by the rule that bursts, and any other roll has a die that scores.
    """
    scored = cap if enough_wins(game.zeros, game.consecutive, game.forced) else len(bag)
    zero_rolls = (game.zeros - 1) * (scored + 1 if game.consecutive else 1)
    zeros = (zero_rolls + 1) * game.handful + (scored + 1) * (game.handful - 1)
    points = cap + sum(shown)
    return (
        min(scored + len(shown), sum(any(die.faces) for die in bag)) + 1,
        min(zeros + len(shown), sum(0 in die.faces for die in bag)) + 1,
        points + 1,
        len({min(face, points) for die in bag for face in die.faces}) + 1,
    )


@kernel
def _add_die(ways: np.ndarray, faces: np.ndarray, shares: np.ndarray, places: np.ndarray) -> None:
    """Let a die stay in the bag, join a hand, or be set aside as the next die with each face.

    The last axis is the face of the next die, by its place, with one more for "no next die yet".
    Larger hands are done first, so that none gets this die twice.
    """
    most_scored = ways.shape[0] - 1
    most_zeros = ways.shape[1] - 1
    cap = ways.shape[2] - 1
    for scored in range(most_scored, -1, -1):
        for zeros in range(most_zeros, -1, -1):
            for points in range(cap + 1):
                hands = ways[scored, zeros, points, _NO_NEXT_DIE]
                if hands == 0:
                    continue
                for at, face in enumerate(faces):
                    new_scored = scored + 1 if face > 0 else scored
                    new_zeros = zeros if face > 0 else zeros + 1
                    new_points = min(points + face, cap)
                    if new_scored > most_scored or new_zeros > most_zeros:
                        continue
                    for following in range(ways.shape[3]):
                        before = ways[scored, zeros, points, following]
                        ways[new_scored, new_zeros, new_points, following] += shares[at] * before
                for at, place in enumerate(places):
                    ways[scored, zeros, points, place] += shares[at] * hands
