"""What only a cube has: named faces, quarter turns and a net."""

from collections.abc import Sequence
from functools import cache

from dwevo._solids import Permutation, solid

FACE_NAMES = ("top", "bottom", "front", "back", "right", "left")
# Where each face lies in the cross-shaped net, printed side up: (column, row from the top).
NET = {
    "top": (1, 0),
    "left": (0, 1),
    "front": (1, 1),
    "right": (2, 1),
    "back": (3, 1),
    "bottom": (1, 2),
}


def opposite(side: int) -> int:
    """Return the side across from one. Sides are places in FACE_NAMES, which pairs them."""
    return side ^ 1


@cache
def quarter_turn(source: str, target: str) -> Permutation:
    """Return the rotation that brings one face to a neighbour's place, round the third axis."""
    start = FACE_NAMES.index(source)
    end = FACE_NAMES.index(target)
    (axis,) = {0, 1, 2} - {start // 2, end // 2}  # Opposite faces are listed in pairs.
    pivot = 2 * axis
    return next(turn for turn in solid(6).rotations if turn[end] == start and turn[pivot] == pivot)


def net_text(faces: Sequence[int]) -> str:
    """Draw the net in ASCII, which every console can show."""
    digits = len(str(max(faces)))
    edge = "+" + "-" * (digits + 2) + "+"
    pitch = len(edge) - 1  # Neighbours share an edge.
    canvas = [[" "] * (4 * pitch + 1) for _ in range(7)]
    for name, face in zip(FACE_NAMES, faces, strict=True):
        column, row = NET[name]
        left = column * pitch
        middle = "| " + str(face).rjust(digits) + " |"
        for down, line in enumerate([edge, middle, edge]):
            canvas[2 * row + down][left : left + len(line)] = line
    return "\n".join("".join(line).rstrip() for line in canvas)


def net_svg(faces: Sequence[int]) -> str:
    """Draw the net for a notebook, 24 pixels to a face, in the colour of the text around it."""
    shapes = []
    for name, face in zip(FACE_NAMES, faces, strict=True):
        column, row = NET[name]
        x = 24 * column + 1
        y = 24 * row + 1
        font_size = min(14, 34 // len(str(face)))  # A long number shrinks to fit.
        shapes.append(
            f'<rect x="{x}" y="{y}" width="24" height="24" fill="none" stroke="currentColor"/>'
            f'<text x="{x + 12}" y="{y + 13}" font-size="{font_size}">{face}</text>'
        )
    opening = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="98" height="74" fill="currentColor" '
        'text-anchor="middle" dominant-baseline="middle">'
    )
    return opening + "".join(shapes) + "</svg>"
