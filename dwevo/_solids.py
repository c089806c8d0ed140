"""The gaming solids, and the symmetries that follow from their geometry."""

import itertools
import math
from dataclasses import dataclass, field
from functools import cache
from numbers import Integral

from dwevo._support.errors import BadInput
from dwevo._support.public import public_record

Vector = tuple[float, ...]
Permutation = tuple[int, ...]

_GOLDEN = (1 + math.sqrt(5)) / 2
_NAMES = {
    4: "tetrahedron",
    6: "cube",
    8: "octahedron",
    10: "pentagonal trapezohedron",
    12: "dodecahedron",
    20: "icosahedron",
}
SIDES = tuple(_NAMES)


@public_record
@dataclass(frozen=True)
class Solid:
    """A die's shape. A permutation `p` turns `faces` into `[faces[i] for i in p]`."""

    sides: int
    name: str
    normals: tuple[Vector, ...] = field(repr=False)
    rotations: tuple[Permutation, ...] = field(repr=False)
    reflections: tuple[Permutation, ...] = field(repr=False)


def solid(sides: int) -> Solid:
    """The d4, d6, d8, d10, d12 or d20, with its rotations as permutations of the faces."""
    if not isinstance(sides, Integral) or sides not in _NAMES:
        known = ", ".join(map(str, _NAMES))
        raise BadInput(f"there is no solid with {sides!r} sides; sides is one of {known}")
    return _solid(int(sides))


@cache
def _solid(sides: int) -> Solid:
    normals = tuple(_unit(normal) for normal in _normals(sides))
    return Solid(sides, _NAMES[sides], normals, *_symmetries(normals))


def _normals(sides: int) -> list[Vector]:
    """The direction of each face, in face order. z points up, and the viewer stands at -y."""
    if sides == 6:
        return [(0, 0, 1), (0, 0, -1), (0, -1, 0), (0, 1, 0), (1, 0, 0), (-1, 0, 0)]
    if sides == 10:
        steps = [*range(0, 10, 2), *range(1, 10, 2)]
        return [(math.cos(s * math.pi / 5), math.sin(s * math.pi / 5), (-1) ** s) for s in steps]
    # A solid's faces point at the corners of its dual.
    corners = _signed((1, 1, 1))
    return _from_the_top(
        {
            4: [corner for corner in corners if math.prod(corner) > 0],
            8: corners,
            12: _cycled(_signed((0, 1, _GOLDEN))),
            20: corners + _cycled(_signed((0, 1 / _GOLDEN, _GOLDEN))),
        }[sides]
    )


def _signed(point: Vector) -> list[Vector]:
    return list(itertools.product(*[(x, -x) if x else (0,) for x in point]))


def _cycled(points: list[Vector]) -> list[Vector]:
    return [point[shift:] + point[:shift] for shift in range(3) for point in points]


def _from_the_top(normals: list[Vector]) -> list[Vector]:
    """Turn the first face up, then number ring by ring, anticlockwise as seen from above.

    Neighbours come early, so the search learns soon which rotations can still tie.
    """
    up = _unit(normals[0])
    neighbour = max(normals[1:], key=lambda normal: round(_dot(normal, up), 9))
    across = _unit(_cross(up, neighbour))
    axes = (_cross(across, up), across, up)
    turned: list[Vector] = [tuple(_dot(normal, axis) for axis in axes) for normal in normals]
    return sorted(
        turned, key=lambda n: (-round(n[2], 9), round(math.degrees(math.atan2(n[1], n[0]))) % 360)
    )


def _symmetries(
    normals: tuple[Vector, ...],
) -> tuple[tuple[Permutation, ...], tuple[Permutation, ...]]:
    """The rotations and the reflections, each sorted, so that the identity comes first.

    Three independent faces fix a symmetry, and every face is known by its angles to them.
    """
    faces = range(len(normals))
    angle = [[round(_dot(a, b), 6) for b in normals] for a in normals]

    def volume(frame: tuple[int, ...]) -> float:
        a, b, c = (normals[face] for face in frame)
        return _dot(_cross(a, b), c)

    def places(frame: tuple[int, ...]) -> list[Vector]:
        return [tuple(angle[face][corner] for corner in frame) for face in faces]

    home = next(frame for frame in itertools.combinations(faces, 3) if abs(volume(frame)) > 1e-6)
    at_home = places(home)
    found: dict[bool, list[Permutation]] = {True: [], False: []}
    for frame in itertools.permutations(faces, 3):
        if [tuple(angle[a][b] for b in frame) for a in frame] != [at_home[a] for a in home]:
            continue
        face_at = {place: face for face, place in enumerate(places(frame))}
        if face_at.keys() == set(at_home):
            keeps_handedness = volume(frame) * volume(home) > 0
            found[keeps_handedness].append(tuple(face_at[place] for place in at_home))
    return tuple(sorted(found[True])), tuple(sorted(found[False]))


def _dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def _cross(a: Vector, b: Vector) -> Vector:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def _unit(vector: Vector) -> Vector:
    return tuple(x / math.hypot(*vector) for x in vector)
