"""Sheets to print: nets to cut, fold and glue, or stickers for blank cubes.

Lengths are in millimetres, except within a net, where they are in sides of the cube.
"""

from collections.abc import Sequence
from math import ceil
from pathlib import Path
from typing import NamedTuple

from dwevo._drawing import cubes, figures
from dwevo._drawing.figures import DARK_GREY, GREY, INK, Figure, drawable
from dwevo._drawing.pen import Pen, Point, square
from dwevo._making.paper import DPI, MARGIN, checked_size
from dwevo._making.words import Words
from dwevo._pieces.cube import FACE_NAMES, NET
from dwevo._pieces.die import Die, require_layouts
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath
from dwevo._support.work import with_progress

_FOOTER = 18
_GAP = 4  # Between dice.
_RULER = 100
_MOST_AT_A_GLANCE = 60
_STICKER_INSET = 1  # A sticker stops short of each rounded edge.
_STICKER_GAP = 1
_STICKER_TITLE = 4
_STICKER_CAPTION = 3
_SHADES = ("#FFFFFF", "#E3F0F8", "#C2DFF1", "#FCE9BF", "#F8D688", "#F2BE4D", "#E69F00")

# Points of a net are complex numbers, column + row × j, so that an edge turns outward by one
# multiplication. These are the corners of the cross, clockwise from the top face's top left.
_OUTLINE = (
    1, 2, 2 + 1j, 3 + 1j, 4 + 1j, 4 + 2j, 3 + 2j, 2 + 2j, 2 + 3j, 1 + 3j, 1 + 2j, 2j, 1j, 1 + 1j,
)  # fmt: skip
# The edge that leaves each of these has a tab: one for each of the seven pairs of edges that meet.
_TABS_START_AT = (1, 2, 2 + 2j, 2 + 3j, 1 + 3j, 2j, 1 + 1j)
_TAB = 0.25
_INNER_FOLDS = (
    (1 + 1j, 2 + 1j),  # Between the top and the front.
    (1 + 2j, 2 + 2j),  # Between the front and the bottom.
    (1 + 1j, 1 + 2j),  # The rest are between the four faces of the long row.
    (2 + 1j, 2 + 2j),
    (3 + 1j, 3 + 2j),
)


class Style(NamedTuple):
    stickers: bool
    numerals: bool
    letters: bool
    words: Words


def write(
    path: StrPath,
    dice: Sequence[Die],
    paper: tuple[float, float],
    size: float,
    style: Style,
    force: bool,
) -> list[Path]:
    is_svg = figures.picture_format(path) == "svg"
    width, height = paper
    room_across = width - 2 * MARGIN
    room_down = height - 2 * MARGIN - _FOOTER
    largest = max(side for side in range(1, 100) if _space_taken(side, style)[0] <= room_across)
    side = checked_size(size, largest, " on this paper")

    die_width, die_height = _space_taken(side, style)
    columns = int((room_across + _GAP) // (die_width + _GAP))
    rows = int((room_down + _GAP) // (die_height + _GAP))
    left = (width + _GAP - columns * (die_width + _GAP)) / 2
    per_page = columns * rows
    pages = [dice[first : first + per_page] for first in range(0, len(dice), per_page)]

    output = figures.picture(path, force, len(pages))

    def draw_page(page: Sequence[Die]) -> Figure:
        pen = Pen(width, height, for_machines=is_svg)
        draw_die = _draw_stickers if style.stickers else _draw_net
        for place, die in enumerate(page):
            row, column = divmod(place, columns)
            corner = (left + column * (die_width + _GAP), MARGIN + row * (die_height + _GAP))
            draw_die(pen, corner, die, side, style)
        _draw_footer(pen, width - MARGIN, height - MARGIN, style)
        return pen.figure

    with figures.own_settings():
        return figures.save(map(draw_page, with_progress(pages, len(pages), "pages")), output, DPI)


def _space_taken(side: float, style: Style) -> tuple[float, float]:
    """Return the width and the height that one die takes on a sheet."""
    if not style.stickers:
        return (4 + _TAB) * side, (3 + 2 * _TAB) * side
    sticker = side - 2 * _STICKER_INSET
    return 6 * sticker + 5 * _STICKER_GAP, _STICKER_TITLE + sticker + _STICKER_CAPTION


def overview(dice: Sequence[Die]) -> Figure:
    """Draw every die's net at a glance, six to a row, shaded by number."""
    require_layouts(dice, "nets")
    if len(dice) > _MOST_AT_A_GLANCE:
        raise BadInput(
            f"{len(dice):,} dice would not be legible in one picture, which takes "
            f"{_MOST_AT_A_GLANCE}; `dwevo nets --out FILE.pdf` draws them page by page"
        )
    side = 7
    pitch_across = 5 * side
    pitch_down = 3.8 * side
    columns = min(len(dice), 6)
    rows = ceil(len(dice) / columns)

    pen = Pen(columns * pitch_across + side, rows * pitch_down + side)
    for place, die in enumerate(dice):
        row, column = divmod(place, columns)
        x = side + column * pitch_across
        y = 0.9 * side + row * pitch_down
        for corner, number in _net_faces(die, (x, y), side):
            shade = _SHADES[min(number, len(_SHADES) - 1)]
            pen.face(corner, side, number, numerals=False, fill=shade, edgecolor=GREY)
        _draw_label(pen, (x + 2.25 * side, y), die, side)
    return pen.figure


def _net_faces(die: Die, corner: Point, side: float) -> list[tuple[Point, int]]:
    """Return the top left corner and the number of each face of a net."""
    x, y = corner
    faces = []
    for name, number in zip(FACE_NAMES, die.faces, strict=True):
        column, row = NET[name]
        faces.append(((x + column * side, y + row * side), number))
    return faces


def _draw_net(pen: Pen, corner: Point, die: Die, side: float, style: Style) -> None:
    origin = complex(*corner) + _TAB * side * (1 + 1j)

    def on_page(point: complex) -> Point:
        placed = origin + side * point
        return placed.real, placed.imag

    for face_corner, number in _net_faces(die, on_page(0), side):
        pen.face(face_corner, side, number, style.numerals)

    cut: list[complex] = []
    folds: list[tuple[complex, complex]] = list(_INNER_FOLDS)
    for start, end in zip(_OUTLINE, [*_OUTLINE[1:], _OUTLINE[0]], strict=True):
        cut.append(start)
        if start in _TABS_START_AT:
            along = (end - start) * _TAB
            outward = along * -1j
            tab_corners = [start + along + outward, end - along + outward]
            pen.shape("tab", [on_page(at) for at in (start, *tab_corners, end)], fill="#DDDDDD")
            cut += tab_corners
            folds.append((start, end))
    for start, end in folds:
        pen.line("fold", [on_page(start), on_page(end)], GREY, linestyle=(0, (4, 3)))
    pen.shape("cut", [on_page(point) for point in cut], edgecolor=INK)

    beside_the_top_face = on_page(2.45 + 0.05j)
    _draw_label(pen, beside_the_top_face, die, side * 0.7)
    # The finished die keeps its name, in small print.
    foot_of_the_bottom_face = on_page(1.5 + 2.91j)
    pen.text(
        foot_of_the_bottom_face,
        _name_and_id(die, " "),
        size=side * 0.085,
        room=side * 0.9,
        ha="center",
        color=GREY,
    )


def _name_and_id(die: Die, gap: str) -> str:
    name = drawable(die.name, die.id)
    return name if name == die.id else name + gap + die.id


def _draw_label(pen: Pen, corner: Point, die: Die, scale: float) -> None:
    """Write a die's name over its id."""
    x, y = corner
    room = 2.1 * scale
    name = drawable(die.name, die.id)
    pen.text((x, y + 0.15 * scale), name, size=0.55 * scale, room=room, weight="bold")
    pen.text((x, y + 0.7 * scale), die.id, size=0.33 * scale, room=room, color=DARK_GREY)


def _draw_stickers(pen: Pen, corner: Point, die: Die, cube_side: float, style: Style) -> None:
    x, y = corner
    side = cube_side - 2 * _STICKER_INSET
    top = y + _STICKER_TITLE
    pen.text((x, y + 1.5), _name_and_id(die, "  "), size=3, room=6 * side, weight="bold")
    for place, (face_name, number) in enumerate(zip(FACE_NAMES, die.faces, strict=True)):
        left = x + place * (side + _STICKER_GAP)
        middle = left + side / 2
        pen.face((left, top), side, number, style.numerals)
        pen.shape("cut", square((left, top), side), edgecolor=INK)
        caption = style.words[face_name]
        pen.text((middle, top + side + 1.7), caption, size=2.2, room=side, ha="center", color=GREY)
        if style.letters and face_name == "bottom":
            name = drawable(die.name, die.id)
            foot = (middle, top + 0.9 * side)
            pen.text(foot, name, size=0.15 * side, room=0.9 * side, ha="center")


def _draw_footer(pen: Pen, right: float, foot: float, style: Style) -> None:
    """Write the instructions, and draw a ruler by which to check the printer's scale."""
    words = style.words
    pen.text((MARGIN, foot - 13), words["stickers" if style.stickers else "nets"], size=2.8)
    if style.stickers:
        seen = [words["top"], words["front"], words["right"]]
        cubes.cube(pen.axes, complex(right - 18, foot - 12), side=12, seen=seen)

    baseline = foot - 4
    pen.line("ruler", [(MARGIN, baseline), (MARGIN + _RULER, baseline)])
    for mm in range(_RULER + 1):
        x = MARGIN + mm
        pen.line("tick", [(x, baseline), (x, baseline - _tick_length(mm))], linewidth=0.3)
        if mm % 10 == 0:
            pen.text((x, baseline + 2.5), str(mm), size=2.4, ha="center")
    pen.text((MARGIN + _RULER + 5, baseline - 1), words["ruler"].format(_RULER), size=2.8)


def _tick_length(mm: int) -> float:
    if mm % 10 == 0:
        return 4
    return 2.8 if mm % 5 == 0 else 1.6
