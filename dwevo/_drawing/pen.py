"""Drawing on a sheet in millimetres, with y running down the page."""

from collections.abc import Sequence
from itertools import count
from math import inf
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import Circle, Patch, Polygon

from dwevo._drawing.figures import INK, plain_text, shortened
from dwevo._pips import PIP_RADIUS, PIPS, pip_centres

Point = tuple[float, float]

MM_PER_INCH = 25.4
_POINTS_PER_MM = 72 / MM_PER_INCH
_LEAST_SCALE = 0.5  # Text that would have to shrink further is cut short.
_LAYERS = {"cut": "cutting", "fold": "folding"}
_MACHINE_COLOURS = {"cut": "#FF0000", "fold": "#0000FF"}


def numeral(number: int) -> str:
    """Spell a face's number. A dot tells 6 from 9 on a die that lands upside down."""
    return f"{number}." if set(str(number)) <= set("69") else str(number)


def rectangle(corner: Point, width: float, height: float) -> list[Point]:
    x, y = corner
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def square(corner: Point, side: float) -> list[Point]:
    return rectangle(corner, side, side)


class Pen:
    """A sheet at true size. Each shape has a role, which starts its id in SVG.

    Cuts, folds and ink lie in a group each. `for_machines` gives the first two their own colours
    and leaves out the paper, since a laser cutter takes every outline for work.
    """

    def __init__(self, width: float, height: float, for_machines: bool = False) -> None:
        inches = (width / MM_PER_INCH, height / MM_PER_INCH)
        self.figure = Figure(inches, facecolor="white")
        self.figure.set_layout_engine("none")
        self.figure.patch.set_visible(not for_machines)
        self._layers = {}
        for name in ("ink", "folding", "cutting"):
            layer = self.figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0), gid=name)
            layer.set_axis_off()
            self._layers[name] = layer
        self.axes = self._layers["ink"]
        self._colours = _MACHINE_COLOURS if for_machines else {}
        self._serial = count(1)

    def shape(self, role: str, corners: Sequence[Point], fill: str = "none", **style: Any) -> None:
        polygon = Polygon(corners, facecolor=fill, edgecolor="none", linewidth=0.6)
        polygon.set(joinstyle="round", **style)
        if role in self._colours:
            polygon.set_edgecolor(self._colours[role])
        self._add(role, polygon)

    def line(self, role: str, points: Sequence[Point], colour: str = INK, **style: Any) -> None:
        self.shape(role, points, closed=False, edgecolor=colour, **style)

    def text(self, at: Point, words: str, size: float, room: float = inf, **style: Any) -> None:
        """Write `words` `size` mm high, or smaller and shorter if they would pass `room` mm."""
        style = {"color": INK, "ha": "left", "va": "center"} | plain_text() | style
        label = self.axes.text(*at, words, fontsize=size * _POINTS_PER_MM, **style)
        if len(words) * size <= room:  # No letter is wider than it is high, and measuring is slow.
            return
        width = label.get_window_extent().width / self.figure.dpi * MM_PER_INCH
        scale = min(room / width, 1)
        if scale < _LEAST_SCALE:
            letters_that_fit = int(len(words) * scale / _LEAST_SCALE)
            label.set_text(shortened(words, max(letters_that_fit, 2)))
            scale = _LEAST_SCALE
        label.set_fontsize(size * _POINTS_PER_MM * scale)

    def face(self, corner: Point, side: float, number: int, numerals: bool, **style: Any) -> None:
        x, y = corner
        self.shape("face", square(corner, side), **style)
        if numerals or number >= len(PIPS):
            self.text(
                (x + side / 2, y + side / 2),
                numeral(number),
                size=side * 0.55,
                room=side * 0.8,
                ha="center",
                va="center_baseline",
                gid=self._id("numeral"),
            )
            return
        for across, down in pip_centres(number):
            centre = (x + side * across, y + side * down)
            self._add("pip", Circle(centre, side * PIP_RADIUS, facecolor=INK, linewidth=0))

    def _add(self, role: str, patch: Patch) -> None:
        patch.set(gid=self._id(role), snap=False, clip_on=False)
        self._layers[_LAYERS.get(role, "ink")].add_artist(patch)

    def _id(self, role: str) -> str:
        return f"{role}-{next(self._serial)}"
