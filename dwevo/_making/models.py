"""Models for a 3D printer: rounded cubes with sunk pips, in millimetres.

A pip is a cone whose walls lean at 45°, so that it needs no support on any side, or underneath.
Each die is carved at size 1 and then scaled.
"""

import io
import re
from collections import Counter
from collections.abc import Sequence
from itertools import count, product
from math import ceil, sqrt
from typing import NamedTuple
from uuid import NAMESPACE_OID, uuid5
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from dwevo._making.paper import checked_size
from dwevo._pieces.die import Die
from dwevo._pips import PIP_RADIUS, PIPS, pip_centres
from dwevo._solids import Vector, solid
from dwevo._support.errors import BadInput, CheckFailed
from dwevo._support.extras import install_advice
from dwevo._support.text import printable
from dwevo._support.work import with_progress

with install_advice():
    import numpy as np
    import trimesh
    from lxml import etree
    from manifold3d import CrossSection, Manifold

GREATEST_SIZE = 100
_GAP = 4  # Between dice on the plate.
_LEAST_LETTER = 1.5  # A usual nozzle draws nothing smaller.
_SEGMENTS = 32  # In a circle.
_UUID = re.compile(rb'UUID="[^"]*"')

# These are fractions of a die's size.
_ROUNDING = 0.08
_LETTER_DEPTH = 0.03
_GREATEST_LETTER = 0.3


class _LetterRoom(NamedTuple):
    """A part of a face that is free for a name, measured from the face's middle with y upward."""

    middle: tuple[float, float]
    width: float
    height: float


_TOP_LEFT_CORNER = _LetterRoom((-0.24, 0.24), 0.26, 0.26)  # Up to three pips leave it free.
_ALONG_THE_TOP = _LetterRoom((0, 0.24), 0.76, 0.26)
_ALONG_THE_FOOT = _LetterRoom((0, -0.37), 0.7, 0.1)
_LONG_NAME = 1.5  # In the font's size.


def as_bytes(kind: str, dice: Sequence[Die], size: float, letters: bool) -> bytes:
    size = checked_size(size, GREATEST_SIZE)
    for die in dice:
        if max(die.faces) >= len(PIPS):
            raise BadInput(f"{die} has a {max(die.faces)}, and a face holds {len(PIPS) - 1} pips")

    scene = trimesh.Scene()
    copies: Counter[Die] = Counter()
    columns = ceil(sqrt(len(dice)))
    pitch = size + _GAP
    for place, die in enumerate(with_progress(dice, len(dice), "dice")):
        row, column = divmod(place, columns)
        centre = (pitch * column + size / 2, pitch * row + size / 2, size / 2)
        mesh = carve(die, size, letters).translate(centre).to_mesh()
        if len(mesh.tri_verts) == 0:
            raise CheckFailed(
                f"the model of {die.id} came out empty, as it does with an old manifold3d; "
                'upgrade it with: pip install "manifold3d>=3.4"'
            )
        copies[die] += 1
        name = _object_name(die, copies[die])
        shape = trimesh.Trimesh(mesh.vert_properties, mesh.tri_verts, process=False)
        scene.add_geometry(shape, node_name=name, geom_name=name)

    exported = scene.export(file_type=kind)
    return _tidied(exported) if kind == "3mf" else exported


def _object_name(die: Die, copy: int) -> str:
    name = die.id if die.name == die.id else f"{die.id} {printable(die.name)}"
    return name if copy == 1 else f"{name} ({copy})"


def _tidied(package: bytes) -> bytes:
    """Return a 3MF file that lib3mf reads, and that is the same for the same dice.

    trimesh declares the namespaces again on each item, draws random ids, and dates each part.
    """
    tidy = io.BytesIO()
    with ZipFile(io.BytesIO(package)) as source, ZipFile(tidy, "w") as target:
        for name in source.namelist():
            part = etree.fromstring(source.read(name), etree.XMLParser(ns_clean=True))
            text = etree.tostring(part, encoding="utf-8", xml_declaration=True)
            target.writestr(ZipInfo(name), _with_steady_ids(text), ZIP_DEFLATED)
    return tidy.getvalue()


def _with_steady_ids(part: bytes) -> bytes:
    """Derive each id from the model, and from the id's place in it."""
    model = uuid5(NAMESPACE_OID, _UUID.sub(b"", part).decode())
    places = count()
    return _UUID.sub(lambda _: f'UUID="{uuid5(model, str(next(places)))}"'.encode(), part)


def carve(die: Die, size: float, letters: bool = False) -> Manifold:
    """Return a die round the origin. Its least face is down, where the plate blurs detail."""
    ball = Manifold.sphere(_ROUNDING, _SEGMENTS)
    reach = 0.5 - _ROUNDING
    corners = product((-reach, reach), (-reach, reach), (-reach, reach))
    body = Manifold.batch_hull([ball.translate(corner) for corner in corners])

    # Each cutter is made for a face that lies at z = 0, with the die under it.
    cone = Manifold.cylinder(2 * PIP_RADIUS, 0, 2 * PIP_RADIUS, _SEGMENTS)
    pip = cone.translate((0, 0, -PIP_RADIUS))
    pose = min(die.poses, key=lambda pose: (pose.bottom, pose.top))
    for side, (number, normal) in enumerate(zip(pose.faces, solid(6).normals, strict=True)):
        cutters = [pip.translate((x - 0.5, 0.5 - y, 0)) for x, y in pip_centres(number)]
        if letters and side == 0:
            cutters.append(_letter_cutter(die, number, size))
        placement = _onto_the_face(normal)
        for cutter in cutters:
            body -= cutter.transform(placement)
    return body.scale((size, size, size))


def _onto_the_face(normal: Vector) -> np.ndarray:
    """Return the 3 by 4 matrix that takes the plane z = 0 to the face that looks along `normal`."""
    outward = np.array(normal)
    is_level = normal[2] != 0
    up = np.array((0, 1, 0) if is_level else (0, 0, 1))
    return np.column_stack([np.cross(up, outward), up, outward, outward / 2])


def _letter_cutter(die: Die, pips: int, size: float) -> Manifold:
    from dwevo._drawing import figures  # Only letters need matplotlib, which is slow to load.

    name = printable(die.name)
    if not figures.can_draw(name):
        raise BadInput(f"no installed font has the name {name}; leave out the letters")
    outline = figures.text_outline(name)
    extent = outline.get_extents()

    if pips == 0 and extent.width > _LONG_NAME:
        room = _ALONG_THE_TOP
    elif pips < 4:
        room = _TOP_LEFT_CORNER
    else:
        room = _ALONG_THE_FOOT
    scale = min(room.width / extent.width, room.height / extent.height, _GREATEST_LETTER)
    if scale * size < _LEAST_LETTER:
        raise BadInput(
            f"the name {name} would be too small to print; use a greater size, or no letters"
        )

    centre = extent.get_points().mean(axis=0)
    rings = [(ring - centre) * scale + room.middle for ring in figures.polygons(outline)]
    # Only anticlockwise rings are filled, and fonts differ in which way theirs run.
    shape = CrossSection(rings) + CrossSection([ring[::-1] for ring in rings])
    return shape.extrude(2 * _LETTER_DEPTH).translate((0, 0, -_LETTER_DEPTH))
