"""The faces of any solid as a plain tuple: their rotations, mirror image and id."""

import re
import reprlib
from collections.abc import Callable, Iterable, Mapping, Set
from functools import cache
from itertools import islice
from operator import itemgetter
from typing import Any

from dwevo._pieces.cube import FACE_NAMES
from dwevo._solids import SIDES, solid
from dwevo._support.arguments import whole
from dwevo._support.errors import BadInput

Faces = tuple[int, ...]

MAX_FACE = 10_000

# An id has dots between its faces if any of them has two digits: 30x20x10, but 12.0x0.0x0.0.
_CUBE_ID = re.compile("x".join(["([0-9])([0-9])"] * 3))
_DOTTED_CUBE_ID = re.compile("x".join([r"([0-9]{1,9})\.([0-9]{1,9})"] * 3))
_OTHER_ID = re.compile(r"d(?P<sides>4|8|10|12|20)x(?P<faces>[0-9]+|[0-9]{1,9}(?:\.[0-9]{1,9})+)")


def checked_faces(faces: Any) -> Faces:
    """Return the faces of one of the solids as a tuple of plain ints."""
    is_plain = type(faces) in (tuple, list) and set(map(type, faces)) == {int}
    if is_plain and len(faces) in SIDES and min(faces) >= 0 and max(faces) <= MAX_FACE:
        return tuple(faces)  # A large catalogue has no time for a check on each face.

    is_ordered = isinstance(faces, Iterable) and not isinstance(faces, str | bytes | Set | Mapping)
    values = []
    if is_ordered and getattr(faces, "ndim", 1) == 1:
        values = list(islice(faces, max(SIDES) + 1))  # It may be endless.
    if len(values) not in SIDES:
        raise BadInput(
            f"a die is six faces in the order {', '.join(FACE_NAMES)}, or the 4, 8, 10, 12 or 20 "
            f"of another solid, not {reprlib.repr(faces)}"
        )
    return tuple(whole(face, "a face", 0, MAX_FACE) for face in values)


def turned(faces: Faces, move: tuple[int, ...]) -> Faces:
    return tuple([faces[source] for source in move])


def rotations(faces: Faces) -> list[Faces]:
    return [turned(faces, move) for move in solid(len(faces)).rotations]


def leading_rotations(faces: Faces) -> list[Faces]:
    """Return the rotations that start with the greatest number, which are few of them all."""
    greatest = max(faces)
    turns = _turns_by_first_face(len(faces))
    return [turn(faces) for at, face in enumerate(faces) if face == greatest for turn in turns[at]]


def greatest_rotation(faces: Faces) -> Faces:
    return max(leading_rotations(faces))


@cache
def _turns_by_first_face(sides: int) -> list[list[Callable[[Faces], Faces]]]:
    moves = solid(sides).rotations
    return [[itemgetter(*move) for move in moves if move[0] == at] for at in range(sides)]


def mirrored(faces: Faces) -> Faces:
    return _reflection(len(faces))(faces)


@cache
def _reflection(sides: int) -> Callable[[Faces], Faces]:
    return itemgetter(*solid(sides).reflections[0])


def spell_id(faces: Faces) -> str:
    """Write faces in the form of an id: a cube's as three opposite pairs, such as 30x20x10."""
    dot = "." if max(faces) > 9 else ""
    if len(faces) != 6:
        return f"d{len(faces)}x" + dot.join(map(str, faces))
    return "x".join(f"{faces[at]}{dot}{faces[at + 1]}" for at in (0, 2, 4))


def parse_id(text: str) -> Faces | None:
    """Return the faces that `text` spells if it has the form of an id, in whatever rotation."""
    cube = _CUBE_ID.fullmatch(text) or _DOTTED_CUBE_ID.fullmatch(text)
    if cube:
        return tuple(map(int, cube.groups()))
    other = _OTHER_ID.fullmatch(text)
    if not other:
        return None
    digits = other["faces"]
    faces = digits.split(".") if "." in digits else list(digits)
    if len(faces) != int(other["sides"]):
        return None
    return tuple(map(int, faces))
