"""One sheet that names any die in the hand, and so checks a home-made set.

Dice with the same numbers form a section, under a band that shows those numbers. Each die has a
row: what is true of it alone, a picture, its name and a box to tick. Lengths are in millimetres.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from dwevo._catalogue.letters import letters_owner
from dwevo._catalogue.lookup import Catalogue
from dwevo._drawing import cubes, figures
from dwevo._drawing.figures import DARK_GREY, GREY, INK, drawable
from dwevo._drawing.pen import Pen, rectangle, square
from dwevo._making.paper import DPI, MARGIN
from dwevo._making.questions import Clue, Clues, Hold, find_clues
from dwevo._making.words import Words
from dwevo._pieces.bag import Bag
from dwevo._pieces.cube import FACE_NAMES, NET
from dwevo._pieces.die import Die
from dwevo._support.files import StrPath

_HEADER = 19
_FOOTER = 4
_GUTTER = 6
_PADDING = 2
_TICK_BOX = 5

# How far from a row's right edge each of its parts starts.
_NET_INSET = 42
_CUBE_INSET = 39
_NAME_INSET = 21
_TICK_BOX_INSET = 5.5

# These are fractions of a row's height.
_BAND = 0.42
_NET_SQUARE = 0.3
_CUBE_SIDE = 0.62
_CUBE_FRONT_RISE = 0.19  # Its front starts this far above the middle, which centres the whole.

_PAIR_COLOURS = ("#FCE9BF", "#C2DFF1", "#FFFFFF")  # Opposite faces share one.


class _Strip(NamedTuple):
    """A band or a row on the sheet."""

    left: float
    top: float
    width: float
    height: float


def write(
    path: StrPath, catalogue: Catalogue, paper: tuple[float, float], words: Words, force: bool
) -> list[Path]:
    output = figures.picture(path, force)
    width, height = paper
    sections = [find_clues(kind) or {} for kind in Bag(catalogue.dice(zero=True)).kinds]
    columns = _two_even_columns(sections)
    row_height = (height - 2 * MARGIN - _HEADER - _FOOTER) / max(map(_rows_taken, columns))
    column_width = (width - 2 * MARGIN - _GUTTER) / 2

    with figures.own_settings():
        pen = Pen(width, height)
        _draw_header_and_footer(pen, paper, letters_owner(catalogue.letters), words)
        for number, column in enumerate(columns):
            left = MARGIN + number * (column_width + _GUTTER)
            top = float(MARGIN + _HEADER)
            for section in column:
                band = _Strip(left, top, column_width, _BAND * row_height)
                _draw_band(pen, band, next(iter(section)).numbers)
                top += band.height
                for die, clues in section.items():
                    _draw_row(pen, _Strip(left, top, column_width, row_height), die, clues, words)
                    top += row_height
        return figures.save([pen.figure], output, DPI)


def _rows_taken(sections: Sequence[Clues]) -> float:
    return sum(_BAND + len(section) for section in sections)


def _two_even_columns(sections: list[Clues]) -> list[list[Clues]]:
    splits = [[sections[:n], sections[n:]] for n in range(len(sections))]
    return min(splits, key=lambda columns: max(map(_rows_taken, columns)))


def _draw_header_and_footer(
    pen: Pen, paper: tuple[float, float], owner: str | None, words: Words
) -> None:
    width, height = paper
    pen.text((MARGIN, MARGIN + 3), words["key"], size=6, weight="bold")
    pen.text((MARGIN, MARGIN + 12), words["key help"], size=3)
    whose = words["letters by"].format(drawable(owner, "?")) if owner else words["provisional"]
    pen.text((MARGIN, height - MARGIN - 1), whose, size=2.5, room=width - 2 * MARGIN, color=GREY)


def _draw_band(pen: Pen, band: _Strip, numbers: Sequence[int]) -> None:
    pen.shape("band", rectangle((band.left, band.top), band.width, band.height), "#E4E4E4")
    start = (band.left + _PADDING, band.top + 0.55 * band.height)
    pen.text(start, "  ".join(map(str, numbers)), size=3.8, weight="bold")


def _draw_row(pen: Pen, row: _Strip, die: Die, clues: list[Clue], words: Words) -> None:
    right = row.left + row.width
    middle = row.top + row.height / 2
    bottom = row.top + row.height

    sentences = [_sentence(clue, die, words) for clue in clues] or [words["only"]]
    pen.text((row.left + _PADDING, middle), "\n".join(sentences), size=2.7)

    last_question = clues[-1].question if clues else None
    if isinstance(last_question, Hold):
        held = last_question.poses(die)[0]
        corner = complex(right - _CUBE_INSET, middle - _CUBE_FRONT_RISE * row.height)
        cubes.cube(pen.axes, corner, _CUBE_SIDE * row.height, (held.top, held.front, held.right))
    else:
        side = _NET_SQUARE * row.height
        squares = [
            (NET[name], die.faces[at], _PAIR_COLOURS[at // 2]) for at, name in enumerate(FACE_NAMES)
        ]
        cubes.net(pen.axes, complex(right - _NET_INSET, middle - 1.5 * side), side, squares)

    name = drawable(die.name, die.id)
    pen.text((right - _NAME_INSET, middle - 1.6), name, size=5, room=14, weight="bold")
    pen.text((right - _NAME_INSET, middle + 3.2), die.id, size=2.5, color=DARK_GREY)
    tick_box = square((right - _TICK_BOX_INSET, middle - _TICK_BOX / 2), _TICK_BOX)
    pen.shape("box", tick_box, edgecolor=INK)
    pen.line("rule", [(row.left, bottom), (right, bottom)], "#CCCCCC")


def _sentence(clue: Clue, die: Die, words: Words) -> str:
    question, answer = clue
    if isinstance(question, Hold):
        # If only one face has the top's number, what is underneath goes without saying.
        hold = words["hold" if die.faces.count(question.top) == 1 else "hold in full"]
        where = words[f"at {answer}"]
        return hold.format(**question._asdict()) + "\n" + where.format(question.number)

    *others, last = map(str, answer)
    if not others:
        return words["opposite"].format(question.number, last)
    listed = words["comma"].join(others) + words["and"] + last
    return words["opposite several"].format(question.number, listed)
