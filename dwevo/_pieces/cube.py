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


@cache
def quarter_turn(source: str, target: str) -> Permutation:
    """The rotation that brings one face to a neighbour's place, round the axis of neither."""
    start, end = FACE_NAMES.index(source), FACE_NAMES.index(target)
    pivot = 2 * (3 - start // 2 - end // 2)
    return next(turn for turn in solid(6).rotations if (turn[end], turn[pivot]) == (start, pivot))


def net_text(faces: Sequence[int]) -> str:
    """The net in ASCII, which every console can show."""
    width = len(str(max(faces))) + 3
    canvas = [[" "] * (4 * width + 1) for _ in range(7)]
    for name, face in zip(FACE_NAMES, faces, strict=True):
        column, row = NET[name]
        edge = "+" + "-" * (width - 1) + "+"
        for down, line in enumerate([edge, f"| {face:>{width - 3}} |", edge]):
            canvas[2 * row + down][column * width : (column + 1) * width + 1] = line
    return "\n".join("".join(line).rstrip() for line in canvas)


def net_svg(faces: Sequence[int]) -> str:
    """The net for a notebook, in the colour of the text around it."""
    shapes = []
    for name, face in zip(FACE_NAMES, faces, strict=True):
        x, y = (24 * place + 1 for place in NET[name])
        size = min(14, 34 // len(str(face)))
        shapes.append(
            f'<rect x="{x}" y="{y}" width="24" height="24" fill="none" stroke="currentColor"/>'
            f'<text x="{x + 12}" y="{y + 13}" font-size="{size}">{face}</text>'
        )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="98" height="74" fill="currentColor" '
        f'text-anchor="middle" dominant-baseline="middle">{"".join(shapes)}</svg>'
    )
