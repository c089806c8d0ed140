"""One die or several, in any of the forms in which a caller may give them."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from dwevo._odds.distribution import Distribution
from dwevo._pieces.die import Die, DieLike
from dwevo._pieces.faces import checked_faces
from dwevo._support.arguments import listed, whole
from dwevo._support.errors import BadInput

MAX_DICE = 500


def as_list(side: DieLike | Iterable[DieLike]) -> list[DieLike]:
    """Return one die or several as a list. Plain numbers are the faces of one die."""
    if isinstance(side, Die | str):
        return [side]
    keys = counted_out(side, "dice")
    if not keys or isinstance(keys[0], Die | Iterable):
        return keys
    is_unordered = isinstance(side, Set | Mapping)  # checked_faces refuses these, and says why.
    return [checked_faces(side if is_unordered else keys)]


def counted_out(dice: Any, what: str) -> list[Any]:
    """Return the items of a collection. A mapping says how many there are of each."""
    if isinstance(dice, Distribution):
        raise BadInput(f"{what} must be dice, and a Distribution has no faces")
    if isinstance(dice, Mapping):
        counts = [(key, whole(times, f"the count of {key}")) for key, times in dice.items()]
        dice = (key for key, times in counts for _ in range(min(times, MAX_DICE + 1)))
    return listed(dice, what, MAX_DICE, any_order=True)
