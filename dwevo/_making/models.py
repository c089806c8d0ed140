"""Models for a 3D printer: rounded cubes with sunk pips, in millimetres.

A pip is a cone whose walls lean at 45°, so that it needs no support on any side, or underneath.
"""

import io
from collections import Counter
from itertools import product
from math import isqrt
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from dwevo._drawing.figures import drawable, outline_of
from dwevo._drawing.pen import PIP_RADIUS, PIPS, pips_of
from dwevo._making.paper import checked_size, cubes_to_make
from dwevo._pieces.die import Dice, Die
from dwevo._solids import solid
from dwevo._support.arguments import flag
from dwevo._support.errors import BadInput, CheckFailed
from dwevo._support.extras import optional
from dwevo._support.files import StrPath, require_output, write_bytes
from dwevo._support.text import printable
from dwevo._support.work import with_progress

GREATEST_SIZE = 100
_GAP = 4  # Between dice on the plate.
_LEAST_LETTER = 1.5  # A usual nozzle draws nothing smaller.
_ROUNDING, _LETTER_DEPTH = 0.08, 0.03  # Of the size.
_SEGMENTS = 32


def write_models(
    path: StrPath, dice: Dice | None = None, *, size: float = 16, letters: bool = False
) -> list[Path]:
    """Write `dice` (default: all 30) side by side as 3MF or STL, and return the files.

    `size` is a cube's edge in millimetres. `letters` sinks each die's letter into one face.
    """
    require_output(path)
    if (kind := Path(path).suffix.lower()[1:]) not in ("3mf", "stl"):
        raise BadInput(f"{path} must end in .3mf or .stl")
    chosen, letters = cubes_to_make(dice, "models"), flag(letters, "letters")
    side = checked_size(size, GREATEST_SIZE)
    for die in chosen:
        if max(die.faces) >= len(PIPS):
            raise BadInput(f"{die} has a {max(die.faces)}, and a face holds {len(PIPS) - 1} pips")

    trimesh, across = optional("trimesh"), isqrt(len(chosen) - 1) + 1
    scene, copies = trimesh.Scene(), Counter[Die]()
    for place, die in enumerate(with_progress(chosen, len(chosen), "dice")):
        y, x = ((side + _GAP) * step + side / 2 for step in divmod(place, across))
        mesh = model_of(die, side, letters).translate((x, y, side / 2)).to_mesh()
        if len(mesh.tri_verts) == 0:
            raise CheckFailed(
                f"the model of {die.id} came out empty, as it does with an old manifold3d; "
                'upgrade it with: pip install "manifold3d>=3.4"'
            )
        copies[die] += 1
        name = printable(" ".join(dict.fromkeys([die.id, die.name])))
        name += f" ({copies[die]})" * (copies[die] > 1)
        shape = trimesh.Trimesh(mesh.vert_properties, mesh.tri_verts, process=False)
        scene.add_geometry(shape, node_name=name, geom_name=name)
    exported = scene.export(file_type=kind)
    write_bytes(path, _with_clean_namespaces(exported) if kind == "3mf" else exported)
    return [Path(path)]


def _with_clean_namespaces(package: bytes) -> bytes:
    """Return a 3MF file in which no namespace is declared twice.

    trimesh declares them all again on each item of the build, which lib3mf refuses.
    """
    etree = optional("lxml.etree")
    cleaned = io.BytesIO()
    with ZipFile(io.BytesIO(package)) as source, ZipFile(cleaned, "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            part = etree.fromstring(source.read(name), etree.XMLParser(ns_clean=True))
            target.writestr(name, etree.tostring(part, encoding="utf-8", xml_declaration=True))
    return cleaned.getvalue()


def model_of(die: Die, size: float, letters: bool = False) -> Any:
    """A Manifold round the origin. Its least face is down, where the plate blurs detail."""
    solids = optional("manifold3d").Manifold
    ball, reach = solids.sphere(_ROUNDING, _SEGMENTS), 0.5 - _ROUNDING
    body = solids.batch_hull([ball.translate(at) for at in product((-reach, reach), repeat=3)])
    # Each cutter is made for a face that is 1 across and lies at z = 0, with the die under it.
    pip = solids.cylinder(2 * PIP_RADIUS, 0, 2 * PIP_RADIUS, _SEGMENTS).translate(
        (0, 0, -PIP_RADIUS)
    )
    faces = min(die.poses, key=lambda pose: (pose.bottom, pose.top)).faces
    for at, (number, normal) in enumerate(zip(faces, solid(6).normals, strict=True)):
        cutters = [pip.translate((x - 0.5, 0.5 - y, 0)) for x, y in pips_of(number)]
        if letters and at == 0:
            cutters.append(_letter(die, number, size))
        out, up = np.array(normal), np.array((0, 1, 0) if normal[2] else (0, 0, 1))
        onto_the_face = np.column_stack([np.cross(up, out), up, out, out / 2])
        for cutter in cutters:
            body -= cutter.transform(onto_the_face)
    return body.scale((size,) * 3)


def _letter(die: Die, pips: int, size: float) -> Any:
    """In a corner that the pips leave free, or else along the foot of the face."""
    if not drawable(die.name, ""):
        raise BadInput(printable(f"no installed font has the name {die}; leave out the letters"))
    outline = outline_of(printable(die.name))
    ends = outline.get_extents()
    middle, room = ((-0.24, 0.24), (0.26, 0.26)) if pips < 4 else ((0, -0.37), (0.7, 0.1))
    if not pips and ends.width > 1.5:
        middle, room = (0, 0.24), (0.76, 0.26)
    scale = min(room[0] / ends.width, room[1] / ends.height, 0.3)
    if scale * size < _LEAST_LETTER:
        raise BadInput(
            printable(
                f"the name {die} would be too small to print; use a greater size, or no letters"
            )
        )
    manifold = optional("manifold3d")
    # matplotlib makes curves into lines to within a unit, so the outline is enlarged first.
    large = outline.transformed(optional("matplotlib.transforms").Affine2D().scale(100))
    rings = [
        (ring / 100 - ends.get_points().mean(axis=0)) * scale + middle
        for ring in large.to_polygons()
    ]
    # Only anticlockwise rings are filled, and fonts differ in which way theirs run.
    shape = manifold.CrossSection(rings) + manifold.CrossSection([ring[::-1] for ring in rings])
    return shape.extrude(2 * _LETTER_DEPTH).translate((0, 0, -_LETTER_DEPTH))
