"""Drawing faces and nets in millimetres, with y running down the page."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from typing import Any

from dwevo._drawing.figures import INK, new_figure, plain_text
from dwevo._support.extras import optional

Point = tuple[float, float]

MM_PER_INCH = 25.4
# The places of the pips, in a grid of 3 by 3 that is numbered row by row.
PIPS = ("", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")
_POINTS_PER_MM = 72 / MM_PER_INCH


class Pen:
    """A sheet at true size. Each shape has a role, which becomes its id in SVG."""

    def __init__(self, width: float, height: float) -> None:
        self.figure = new_figure(
            width / MM_PER_INCH, height / MM_PER_INCH, facecolor="white", layout="none"
        )
        self._axes = self.figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
        self._axes.set_axis_off()
        self._patches, self._serial = optional("matplotlib.patches"), count(1)

    def shape(self, role: str, corners: Sequence[Point], fill: str = "none", **style: Any) -> None:
        style = {"edgecolor": "none", "linewidth": 0.6, "joinstyle": "round"} | style
        self._add(role, self._patches.Polygon(corners, facecolor=fill, **style))

    def line(self, role: str, points: Sequence[Point], colour: str = INK, **style: Any) -> None:
        self.shape(role, points, closed=False, edgecolor=colour, **style)

    def text(self, at: Point, words: str, size: float, room: float = 1000, **style: Any) -> None:
        """Write `words` `size` mm high, or smaller and shorter if they would pass `room` mm."""
        style = {"color": INK, "ha": "left", "va": "center"} | plain_text() | style
        label = self._axes.text(*at, words, fontsize=size * _POINTS_PER_MM, **style)
        if len(words) * size <= room:
            return
        width = label.get_window_extent().width / self.figure.dpi * MM_PER_INCH
        scale = min(room / width, 1)
        if scale < 0.5:
            label.set_text(words[: max(int(len(words) * 2 * scale) - 1, 1)] + "…")
        label.set_fontsize(size * _POINTS_PER_MM * max(scale, 0.5))

    def face(self, corner: Point, side: float, number: int, numerals: bool, **style: Any) -> None:
        x, y = corner
        self.shape("face", [(x, y), (x + side, y), (x + side, y + side), (x, y + side)], **style)
        if numerals or number >= len(PIPS):
            # The dot tells 6 from 9 on a die that lands upside down.
            digits = f"{number}." if set(str(number)) <= set("69") else str(number)
            middle = (x + side / 2, y + side / 2)
            self.text(
                middle,
                digits,
                side * 0.55,
                side * 0.8,
                ha="center",
                va="center_baseline",
                gid=self._id("numeral"),
            )
            return
        for place in PIPS[number]:
            row, column = divmod(int(place), 3)
            middle = (x + side * (0.27 + 0.23 * column), y + side * (0.27 + 0.23 * row))
            self._add("pip", self._patches.Circle(middle, side * 0.085, facecolor=INK, linewidth=0))

    def _add(self, role: str, patch: Any) -> None:
        patch.set(gid=self._id(role), snap=False, clip_on=False)
        self._axes.add_artist(patch)

    def _id(self, role: str) -> str:
        return f"{role}-{next(self._serial)}"
