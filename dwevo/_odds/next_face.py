"""The next face from a bag, when only the faces of the dice that are out are known.

Each die in turn stays in the bag, accounts for one shown face, or is the next one drawn. A *part*
of the shown faces is those accounted for so far: of 1, 0, 0 the parts are none, 1, 0, 1 0, 0 0 and
all three. One packed integer holds the ways to reach every part, with a field for each. A part's
place has a digit for how often it holds each face, so adding a face to all parts is one shift.
"""

from collections import Counter
from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from dwevo._odds.polynomials import bytes_to_hold
from dwevo._odds.weights import Weights, mixture
from dwevo._odds.work_limit import OBJECT_BYTES, WORK_PER_BYTE_HELD, require_work, watched


class _AddFace(NamedTuple):
    has_room: int  # A mask of the parts that can take one more of this face.
    shift: int  # The bits from such a part to the one that has taken it.


def next_face(dice: Sequence[Weights], shown: Sequence[int]) -> dict[int, int]:
    """Weigh each face that the next die can show, after other dice have shown `shown`."""
    times_shown = Counter(shown)
    faces = sorted(mixture(dice))
    parts = prod(times + 1 for times in times_shown.values())
    products = max(6 * len(dice), WORK_PER_BYTE_HELD)
    work = parts * (len(faces) + 1) * products * OBJECT_BYTES
    require_work(work)

    width = bytes_to_hold(_most_ways(dice, len(shown)))
    additions = _additions(times_shown, parts, width)

    def with_die(ways: int, die: Weights) -> int:
        """Let one more die stay in the bag, or account for a shown face."""
        extended = ways
        for face, weight in die.items():
            if face in additions:
                has_room, shift = additions[face]
                extended += ((ways & has_room) * weight) << shift
        return extended

    without_next = 1
    by_next_face = dict.fromkeys(faces, 0)
    for die in watched(dice, work):
        for face, ways in by_next_face.items():
            by_next_face[face] = with_die(ways, die) + without_next * die.get(face, 0)
        without_next = with_die(without_next, die)

    last_field = 8 * width * (parts - 1)  # It is the part that has all the shown faces.
    return {face: ways >> last_field for face, ways in by_next_face.items()}


def _most_ways(dice: Sequence[Weights], shown: int) -> int:
    """Return a bound on the ways to reach any one part."""
    die_weight = sum(dice[0].values())
    bag_weight = len(dice) * die_weight
    by_each_die = (die_weight + 1) ** len(dice)
    by_each_face = bag_weight**shown
    return bag_weight * min(by_each_die, by_each_face)


def _additions(times_shown: Counter[int], parts: int, width: int) -> dict[int, _AddFace]:
    additions = {}
    stride = width  # The bytes from one value of this face's digit to the next.
    for face, times in times_shown.items():
        period = stride * (times + 1)
        all_but_the_last_value = b"\xff" * (stride * times) + b"\x00" * stride
        mask = all_but_the_last_value * (parts * width // period)
        additions[face] = _AddFace(int.from_bytes(mask, "little"), 8 * stride)
        stride = period
    return additions
