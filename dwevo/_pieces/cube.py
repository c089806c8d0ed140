"""Six faces as plain tuples: their order, rotations, mirror image, id and net."""

import re
import reprlib
from collections.abc import Iterable, Mapping, Set
from typing import Any

from dwevo._solids import solid
from dwevo._support.arguments import whole
from dwevo._support.errors import BadInput

Faces = tuple[int, ...]

FACE_NAMES = ("top", "bottom", "front", "back", "right", "left")
MAX_FACE = 10_000
# Where each face lies in the cross-shaped net, printed side up: (column, row from the top).
NET = {
    "top": (1, 0),
    "left": (0, 1),
    "front": (1, 1),
    "right": (2, 1),
    "back": (3, 1),
    "bottom": (1, 2),
}

_ID_FORMS = [
    re.compile("x".join([pair] * 3)) for pair in ("([0-9])([0-9])", r"([0-9]{1,9})\.([0-9]{1,9})")
]


def checked_faces(faces: Any) -> Faces:
    is_ordered = isinstance(faces, Iterable) and not isinstance(faces, str | bytes | Set | Mapping)
    values = [face for _, face in zip(range(7), faces, strict=False)] if is_ordered else []
    if len(values) != 6:
        raise BadInput(
            f"a die is six faces in the order {', '.join(FACE_NAMES)}, not {reprlib.repr(faces)}"
        )
    return tuple(whole(face, "a face", 0, MAX_FACE) for face in values)


def rotations(faces: Faces) -> list[Faces]:
    return [tuple([faces[source] for source in turn]) for turn in solid(6).rotations]


def mirrored(faces: Faces) -> Faces:
    top, bottom, front, back, right, left = faces
    return top, bottom, front, back, left, right


def id_of(faces: Faces) -> str:
    dot = "." if max(faces) > 9 else ""
    return "x".join(f"{faces[at]}{dot}{faces[at + 1]}" for at in (0, 2, 4))


def faces_in(text: str) -> Faces | None:
    """The faces that `text` spells if it has the form of an id, in whatever rotation."""
    for form in _ID_FORMS:
        if match := form.fullmatch(text):
            return tuple(map(int, match.groups()))
    return None


def net_text(faces: Faces) -> str:
    """The net in ASCII, which every console can show."""
    width = len(str(max(faces))) + 3
    canvas = [[" "] * (4 * width + 1) for _ in range(7)]
    for name, face in zip(FACE_NAMES, faces, strict=True):
        column, row = NET[name]
        edge = "+" + "-" * (width - 1) + "+"
        for down, line in enumerate([edge, f"| {face:>{width - 3}} |", edge]):
            canvas[2 * row + down][column * width : (column + 1) * width + 1] = line
    return "\n".join("".join(line).rstrip() for line in canvas)
