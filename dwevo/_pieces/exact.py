"""Exact counting for dice given as tuples of faces. Weights are Python ints: they outgrow int64."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import comb, prod
from typing import TypeVar

from dwevo._pieces.cube import Faces
from dwevo._support.errors import BadInput

Item = TypeVar("Item")

# Work is counted in bytes of big-integer arithmetic. The limit is about a minute.
MAX_WORK = 10**11
_OBJECT_BYTES = 100  # What one small operation in Python costs, in that unit.


def total_of_hand(dice: Sequence[Faces], k: int, against_rest: bool = False) -> dict[int, int]:
    """Weights for the sum of `k` of the dice, less that of the others if `against_rest`.

    Each die in turn is taken or left. With x^s standing for a sum of s:

        by_taken[j] = by_taken[j] × (the die left) + by_taken[j - 1] × (the die's faces)

    A polynomial is packed into one integer, `width` bytes for the weight of each power. No weight
    outgrows its bytes, so multiplying by x is a shift, and CPython's own loops do the arithmetic.
    A die that is left counts as `top` less its face, which keeps the powers from going negative.
    """
    top = max(map(max, dice), default=0)
    rolled = len(dice) if against_rest else k
    width = (comb(len(dice), k) * 6**rolled).bit_length() // 8 + 1
    slots = rolled * top + 1
    work = (k + 1) * (len(dice) - k + 1) * slots * width * (6 if against_rest else 3)
    _require_work(max(work, 100 * (min(k, len(dice) - k) + 1) * slots * width))

    def times(packed: int, terms: Mapping[int, int]) -> int:
        return sum(packed * count << 8 * width * power for power, count in terms.items())

    by_taken = [1] + [0] * k
    for seen, faces in enumerate(_watched(dice, work), 1):
        taken = Counter(faces)
        left = Counter(top - face for face in faces) if against_rest else Counter([0])
        fewest = max(0, k - (len(dice) - seen))
        for j in range(min(k, seen), fewest - 1, -1):
            by_taken[j] = times(by_taken[j], left) + (times(by_taken[j - 1], taken) if j else 0)
        by_taken[:fewest] = [0] * fewest  # These can no longer reach k.

    packed = by_taken[k].to_bytes(slots * width, "little")
    lowest = -(rolled - k) * top
    weights = (
        int.from_bytes(packed[at : at + width], "little") for at in range(0, len(packed), width)
    )
    return {lowest + slot: weight for slot, weight in enumerate(weights) if weight}


def total_of_rolls(weights: Mapping[int, int], k: int) -> dict[int, int]:
    """Weights for the sum of `k` independent rolls: the polynomial Q = P^k, from P·Q' = k·P'·Q."""
    (least, first), *others = sorted(weights.items())
    slots = k * (max(weights) - least) + 1
    size = k * sum(weights.values()).bit_length() // 8 + 2 * _OBJECT_BYTES
    _require_work(work := slots * size * max(5 * len(weights), 100))
    sums = [first**k]
    for n in _watched(range(1, slots), work):
        earlier = ((face - least, weight) for face, weight in others if face - least <= n)
        sums.append(sum((j * (k + 1) - n) * w * sums[n - j] for j, w in earlier) // (n * first))
    return {k * least + n: weight for n, weight in enumerate(sums) if weight}


def next_face(dice: Sequence[Faces], shown: Sequence[int]) -> dict[int, int]:
    """Weights for the next face, after other dice from the same bag have shown `shown`.

    Each die stays in the bag, accounts for one shown face, or is the next one drawn. The ways are
    counted for every part of `shown`, with no next die yet (place 0) or with each next face.
    """
    import numpy as np

    wanted = Counter(shown)
    numbers = sorted({face for faces in dice for face in faces})
    shape = (*(times + 1 for times in wanted.values()), len(numbers) + 1)
    _require_work(work := prod(shape) * max(len(dice) * 6, 100) * _OBJECT_BYTES)
    ways = np.zeros(shape, object)
    ways.flat[0] = 1
    for faces in _watched(dice, work):
        before = ways.copy()
        for axis, face in enumerate(wanted):
            if face in faces:
                ways.swapaxes(0, axis)[1:] += faces.count(face) * before.swapaxes(0, axis)[:-1]
        for face in faces:
            ways[..., numbers.index(face) + 1] += before[..., 0]
    return dict(zip(numbers, ways[tuple(wanted.values())][1:].tolist(), strict=True))


def _require_work(work: int) -> None:
    if work > MAX_WORK:
        raise BadInput(
            f"this is {work // MAX_WORK + 1:,} times the limit on exact work; "
            "use fewer dice or smaller faces, or estimate it with Bag.sample"
        )


def _watched(steps: Sequence[Item], work: int) -> Iterable[Item]:
    """The steps, with a progress bar if they will take seconds."""
    if work < MAX_WORK // 30:
        return steps
    from dwevo._support.work import with_progress

    return with_progress(steps, len(steps), "steps")
