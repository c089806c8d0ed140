"""Sheets to print: nets to cut, fold and glue, or stickers for blank cubes."""

from __future__ import annotations

import struct
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from dwevo._drawing import cubes, figures
from dwevo._drawing.figures import GREY, INK, drawable
from dwevo._drawing.pen import MM_PER_INCH, Pen, Point, square
from dwevo._making.paper import DPI, MARGIN, PAPERS, checked_size, cubes_to_make, paper_size
from dwevo._making.words import Words, words_in
from dwevo._pieces.cube import FACE_NAMES, NET
from dwevo._pieces.die import Dice, Die, require_layouts
from dwevo._support.arguments import flag
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath, require_output
from dwevo._support.work import with_progress

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FOOTER, _GAP, _RULER = 18, 4, 100
_TAB = 0.25  # Of a side.
# The net's outline in sides, clockwise. The edge that leaves a starred corner has a tab, which
# gives one to each of the seven pairs of edges that meet.
_OUTLINE = "10* 20* 21 31 41 42 32 22* 23* 13* 12 02* 01 11*"
_SHADES = ("#FFFFFF", "#E3F0F8", "#C2DFF1", "#FCE9BF", "#F8D688", "#F2BE4D", "#E69F00")


class _Style(NamedTuple):
    numerals: bool
    letters: bool
    words: Words


class _Layout(NamedTuple):
    width: float  # Of one die's cell.
    height: float
    draw: Callable[[Pen, Point, Die, float, _Style], None]


def write_nets(
    path: StrPath,
    dice: Dice | None = None,
    *,
    paper: str = "a4",
    size: float | None = None,
    numerals: bool = False,
    stickers: bool = False,
    letters: bool = False,
    language: str = "en",
) -> list[Path]:
    """Write sheets for `dice` (default: all 30) as PDF, SVG or PNG, and return the files.

    `size` is a cube's edge in millimetres: 20 by default, or 16 for stickers. `letters` puts each
    die's letter on one of its stickers; a net always has it. `language` is "en" or "ja".
    """
    require_output(path)
    kind = figures.format_of(path)
    stickers, chosen = flag(stickers, "stickers"), cubes_to_make(dice, "nets")
    style = _Style(flag(numerals, "numerals"), flag(letters, "letters"), words_in(language))
    width, height = paper_size(paper)
    room = (width - 2 * MARGIN, height - 2 * MARGIN - _FOOTER)
    layout_for = _sticker_layout if stickers else _net_layout
    size = (16 if stickers else 20) if size is None else size
    largest = max(side for side in range(1, 100) if layout_for(side).width <= room[0])
    side = checked_size(size, largest, " on this paper")
    layout = layout_for(side)
    across, down = (
        int((room[0] + _GAP) // (layout.width + _GAP)),
        int((room[1] + _GAP) // (layout.height + _GAP)),
    )
    left = (width + _GAP - across * (layout.width + _GAP)) / 2

    firsts = range(0, len(chosen), across * down)
    files = figures.files_for(path, len(firsts))
    for file in files[1:]:
        require_output(file)
        if file.exists() and not _is_a_sheet(file):
            raise BadInput(
                f"a further page would replace {file}, which is not a sheet of ours; "
                "move it, or choose another name"
            )

    def page(first: int) -> Figure:
        pen = Pen(width, height, for_machines=kind == "svg")
        for place, die in enumerate(chosen[first : first + across * down]):
            row, column = divmod(place, across)
            corner = (left + column * (layout.width + _GAP), MARGIN + row * (layout.height + _GAP))
            layout.draw(pen, corner, die, side, style)
        _draw_footer(pen, (width - MARGIN, height - MARGIN), stickers, style.words)
        return pen.figure

    with figures.own_settings():
        figures.save(map(page, with_progress(firsts, len(firsts), "pages")), files, DPI)
    return files


def _is_a_sheet(file: Path) -> bool:
    """Known by its ruler, or in a PNG by its maker and its size."""
    with file.open("rb") as stream:
        contents = stream.read(10**7)
    sizes = [
        struct.pack(">II", *(int(mm / MM_PER_INCH * DPI + 1e-6) for mm in paper))
        for paper in PAPERS.values()
    ]
    return b'<g id="ruler-' in contents or (contents[16:24] in sizes and b"Matplotlib" in contents)


def set_figure(dice: Sequence[Die]) -> Figure:
    """Every die's net at a glance, shaded by number."""
    require_layouts(dice, "nets")
    side, across = 7, min(len(dice), 6)
    pen = Pen(across * 5 * side + side, -(-len(dice) // across) * 3.8 * side + side)
    for place, die in enumerate(dice):
        x, y = side * (1 + place % across * 5), side * (0.9 + place // across * 3.8)
        for corner, number in _faces(die, (x, y), side):
            shade = _SHADES[min(number, len(_SHADES) - 1)]
            pen.face(corner, side, number, False, fill=shade, edgecolor=GREY)
        _draw_label(pen, (x + 2.25 * side, y), die, side)
    return pen.figure


def _net_layout(side: float) -> _Layout:
    return _Layout((4 + _TAB) * side, (3 + 2 * _TAB) * side, _draw_net)


def _sticker_layout(side: float) -> _Layout:
    return _Layout(6 * (side - 1) - 1, side + 5, _draw_stickers)


def _faces(die: Die, corner: Point, side: float) -> list[tuple[Point, int]]:
    cells = (NET[name] for name in FACE_NAMES)
    corners = ((corner[0] + column * side, corner[1] + row * side) for column, row in cells)
    return list(zip(corners, die.faces, strict=True))


def _draw_net(pen: Pen, cell: Point, die: Die, side: float, style: _Style) -> None:
    origin = complex(*cell) + _TAB * side * (1 + 1j)

    def on_page(*points: complex) -> list[Point]:
        return [((origin + side * point).real, (origin + side * point).imag) for point in points]

    for corner, number in _faces(die, on_page(0)[0], side):
        pen.face(corner, side, number, style.numerals)
    marks = _OUTLINE.split()
    corners = [complex(int(mark[0]), int(mark[1])) for mark in marks]
    cut, folds = [], [(1 + 1j, 2 + 1j), (1 + 2j, 2 + 2j), *((x + 1j, x + 2j) for x in (1, 2, 3))]
    for mark, start, end in zip(marks, corners, corners[1:] + corners[:1], strict=True):
        cut.append(start)
        if mark.endswith("*"):
            along, outward = (end - start) * _TAB, (end - start) * -1j * _TAB
            cut += [start + along + outward, end - along + outward]
            pen.shape("tab", on_page(*cut[-3:], end), fill="#DDDDDD")
            folds.append((start, end))
    for fold in folds:
        pen.line("fold", on_page(*fold), GREY, linestyle=(0, (4, 3)))
    pen.shape("cut", on_page(*cut), edgecolor=INK)
    _draw_label(pen, on_page(2.45 + 0.05j)[0], die, side * 0.7)
    # The finished die keeps its name, small, at the foot of its bottom face.
    name = " ".join(dict.fromkeys([drawable(die.name, die.id), die.id]))
    pen.text(on_page(1.5 + 2.91j)[0], name, side * 0.085, side * 0.9, ha="center", color=GREY)


def _draw_label(pen: Pen, at: Point, die: Die, scale: float) -> None:
    pen.text(
        (at[0], at[1] + 0.15 * scale),
        drawable(die.name, die.id),
        0.55 * scale,
        2.1 * scale,
        weight="bold",
    )
    pen.text((at[0], at[1] + 0.7 * scale), die.id, 0.33 * scale, 2.1 * scale, color="#555555")


def _draw_stickers(pen: Pen, cell: Point, die: Die, cube: float, style: _Style) -> None:
    x, y = cell
    side = cube - 2  # A millimetre short of each rounded edge.
    title = "  ".join(dict.fromkeys([drawable(die.name, die.id), die.id]))
    pen.text((x, y + 1.5), title, 3, 6 * side, weight="bold")
    for place, (name, number) in enumerate(zip(FACE_NAMES, die.faces, strict=True)):
        left = x + place * (side + 1)
        middle = left + side / 2
        pen.face((left, y + 4), side, number, style.numerals)
        pen.shape("cut", square((left, y + 4), side), edgecolor=INK)
        pen.text((middle, y + side + 5.7), style.words[name], 2.2, side, ha="center", color=GREY)
        if style.letters and name == "bottom":
            letter = drawable(die.name, die.id)
            pen.text((middle, y + 4 + 0.9 * side), letter, 0.15 * side, 0.9 * side, ha="center")


def _draw_footer(pen: Pen, corner: Point, stickers: bool, words: Words) -> None:
    right, foot = corner
    pen.text((MARGIN, foot - 13), words["stickers" if stickers else "nets"], 2.8)
    if stickers:
        cubes.cube(
            pen.axes, complex(right - 18, foot - 12), 12, [words[n] for n in FACE_NAMES[::2]]
        )
    pen.line("ruler", [(MARGIN, foot - 4), (MARGIN + _RULER, foot - 4)])
    for mm in range(_RULER + 1):
        length = 4 if mm % 10 == 0 else 2.8 if mm % 5 == 0 else 1.6
        pen.line("tick", [(MARGIN + mm, foot - 4), (MARGIN + mm, foot - 4 - length)], linewidth=0.3)
        if mm % 10 == 0:
            pen.text((MARGIN + mm, foot - 1.5), str(mm), 2.4, ha="center")
    pen.text((MARGIN + _RULER + 5, foot - 5), words["ruler"].format(_RULER), 2.8)
