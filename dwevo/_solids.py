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
    """The shape of a die, and its symmetries. `dwevo.solid` gives one.

    A symmetry is a permutation `p`, which turns `faces` into `[faces[i] for i in p]`.

    Attributes
    ----------
    sides : int
        How many faces it has.
    name : str
        Its name in geometry.
    normals : tuple
        The direction (x, y, z) of each face. z points up, and the viewer stands at -y.
    rotations, reflections : tuple
        Its symmetries. The first rotation is the identity.

    Examples
    --------
    >>> dwevo.solid(8)
    Solid(sides=8, name='octahedron')
    """

    sides: int
    name: str
    normals: tuple[Vector, ...] = field(repr=False)
    rotations: tuple[Permutation, ...] = field(repr=False)
    reflections: tuple[Permutation, ...] = field(repr=False)


def solid(sides: int) -> Solid:
    """Return one of the gaming solids.

    Parameters
    ----------
    sides : int
        4, 6, 8, 10, 12 or 20.

    Examples
    --------
    >>> len(dwevo.solid(6).rotations)
    24
    """
    if not isinstance(sides, Integral) or sides not in _NAMES:
        known = ", ".join(map(str, _NAMES))
        raise BadInput(f"there is no solid with {sides!r} sides; sides is one of {known}")
    return _solid(int(sides))


@cache
def _solid(sides: int) -> Solid:
    normals = tuple(_unit(normal) for normal in _normals(sides))
    return Solid(sides, _NAMES[sides], normals, *_symmetries(normals))


def _normals(sides: int) -> list[Vector]:
    """Return the direction of each face, in order. z points up, and the viewer stands at -y."""
    if sides == 6:
        return [(0, 0, 1), (0, 0, -1), (0, -1, 0), (0, 1, 0), (1, 0, 0), (-1, 0, 0)]
    if sides == 10:
        # Going round, the faces look up and down in turn. The five upper ones come first.
        tenths = [0, 2, 4, 6, 8, 1, 3, 5, 7, 9]
        return [(math.cos(n * math.pi / 5), math.sin(n * math.pi / 5), (-1) ** n) for n in tenths]

    # A solid's faces point at the corners of its dual.
    cube = _with_all_signs((1, 1, 1))
    if sides == 4:
        dual = [corner for corner in cube if math.prod(corner) > 0]
    elif sides == 8:
        dual = cube
    elif sides == 12:
        dual = _with_axes_cycled(_with_all_signs((0, 1, _GOLDEN)))
    else:
        dual = cube + _with_axes_cycled(_with_all_signs((0, 1 / _GOLDEN, _GOLDEN)))
    return _from_the_top(dual)


def _with_all_signs(point: Vector) -> list[Vector]:
    choices = [(x, -x) if x else (0,) for x in point]
    return list(itertools.product(*choices))


def _with_axes_cycled(points: list[Vector]) -> list[Vector]:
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
    return sorted(turned, key=_ring_and_bearing)


def _ring_and_bearing(normal: Vector) -> tuple[float, int]:
    x, y, z = normal
    bearing = round(math.degrees(math.atan2(y, x))) % 360
    return -round(z, 9), bearing  # Rounding lets the faces of one ring tie.


def _symmetries(
    normals: tuple[Vector, ...],
) -> tuple[tuple[Permutation, ...], tuple[Permutation, ...]]:
    """Return the rotations and the reflections, each sorted, so that the identity comes first.

    A *frame* is three independent faces, and every face is known by its angles to them. A symmetry
    takes one chosen frame to some other, so trying each frame finds them all.
    """
    faces = range(len(normals))
    cosine = [[round(_dot(a, b), 6) for b in normals] for a in normals]

    def signed_volume(frame: tuple[int, ...]) -> float:
        a, b, c = (normals[face] for face in frame)
        return _dot(_cross(a, b), c)

    def angles(face: int, frame: tuple[int, ...]) -> Vector:
        return tuple(cosine[face][corner] for corner in frame)

    triples = itertools.combinations(faces, 3)
    home = next(frame for frame in triples if abs(signed_volume(frame)) > 1e-6)
    at_home = [angles(face, home) for face in faces]
    home_shape = [at_home[corner] for corner in home]

    rotations = []
    reflections = []
    for frame in itertools.permutations(faces, 3):
        if [angles(corner, frame) for corner in frame] != home_shape:
            continue
        face_at = {angles(face, frame): face for face in faces}
        if face_at.keys() != set(at_home):
            continue
        symmetry = tuple(face_at[place] for place in at_home)
        if signed_volume(frame) * signed_volume(home) > 0:
            rotations.append(symmetry)
        else:
            reflections.append(symmetry)
    return tuple(sorted(rotations)), tuple(sorted(reflections))


def _dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def _cross(a: Vector, b: Vector) -> Vector:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def _unit(vector: Vector) -> Vector:
    return tuple(x / math.hypot(*vector) for x in vector)
