"""Figures, fonts, colours and saving."""

import gc
import io
from collections.abc import Iterable
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath, checked_path
from dwevo._support.outputs import Output
from dwevo._support.text import printable

INK = "#1A1A1A"
DARK_GREY = "#555555"
GREY = "#777777"
# From Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE = "#0072B2"
ORANGE = "#E69F00"
COLOURS = (BLUE, ORANGE, "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", INK)

SCREEN_DPI = 130
JAPANESE_FONTS = ("Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", "Meiryo", "IPAexGothic")
_FORMATS = ("pdf", "svg", "png")
# In SVG, text becomes outlines, so that it looks the same whatever fonts the reader has.
_SETTINGS = {"svg.fonttype": "path", "svg.hashsalt": "dwevo"}


def own_settings() -> AbstractContextManager[None]:
    """Set a user's matplotlib settings aside, so that they cannot colour, crop or scale a file."""
    return matplotlib.style.context(["default", _SETTINGS])


def axes_or_new(ax: Axes | None) -> Axes:
    if ax is not None:
        return ax
    from matplotlib import pyplot  # Files are drawn without it, and so need no screen.

    _, ax = pyplot.subplots(layout="constrained")
    return ax


@cache
def _fonts() -> dict[str, set[int]]:
    """Return the fonts to try in turn, each with the characters that it has."""
    installed = {font.name for font in font_manager.fontManager.ttflist}
    japanese = [name for name in JAPANESE_FONTS if name in installed]
    fonts = {}
    for name in ["DejaVu Sans", *japanese[:1]]:
        font = font_manager.get_font(font_manager.findfont(name))
        fonts[name] = set(font.get_charmap())
    return fonts


def plain_text() -> dict[str, Any]:
    """Return the options under which a user's text is drawn as it is, and not as TeX."""
    return {"parse_math": False, "usetex": False, "fontfamily": [*_fonts(), "sans-serif"]}


def can_draw(text: str) -> bool:
    """Return whether the installed fonts have every character of the text."""
    fonts = _fonts().values()
    return all(any(ord(letter) in font for font in fonts) for letter in printable(text))


def drawable(name: str, instead: str) -> str:
    """Return the name, or `instead` if no font here has its characters."""
    return printable(name) if can_draw(name) else instead


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def text_outline(text: str) -> TextPath:
    """Return the text as a path with y upward, in a font whose size is 1."""
    font = font_manager.FontProperties(family=list(_fonts()), weight="bold", size=1)
    return TextPath((0, 0), text.replace("$", r"\$"), prop=font)


def polygons(outline: TextPath) -> list[np.ndarray]:
    """Return an outline as rings of points."""
    # matplotlib makes curves into lines to within a unit, so the outline is enlarged first.
    large = outline.transformed(Affine2D().scale(100))
    return [np.asarray(ring) / 100 for ring in large.to_polygons()]


def picture_format(path: StrPath) -> str:
    suffix = checked_path(path).suffix.lower().removeprefix(".")
    if suffix not in _FORMATS:
        raise BadInput(f"{path} must end in .pdf, .svg or .png")
    return suffix


def picture(path: StrPath, force: bool, pages: int | None = None) -> Output:
    """Claim the files for a picture, or for a set of pages. SVG and PNG hold one page each."""
    return Output(path, force, None if picture_format(path) == "pdf" else pages)


def save(pages: Iterable[Figure], output: Output, dpi: int = SCREEN_DPI) -> list[Path]:
    """Draw pages one at a time. They go through memory, so matplotlib never meets a full disk.

    Dates are left out, so that the same picture gives the same bytes.
    """
    kind = picture_format(output.files[0])
    if kind == "pdf":
        return output.write([_as_pdf(pages)])
    return output.write(_as_image(page, kind, dpi) for page in pages)


def _as_image(page: Figure, kind: str, dpi: int) -> bytes:
    document = io.BytesIO()
    page.savefig(document, format=kind, dpi=dpi, metadata={"Date": None} if kind == "svg" else None)
    _release(page)
    return document.getvalue()


def _as_pdf(pages: Iterable[Figure]) -> bytes:
    from matplotlib.backends.backend_pdf import PdfPages

    document = io.BytesIO()
    with PdfPages(document, metadata={"CreationDate": None}) as pdf:
        for page in pages:
            pdf.savefig(page)
            _release(page)
    return document.getvalue()


def _release(page: Figure) -> None:
    page.clear()
    gc.collect()  # A figure is full of cycles, and holds its whole bitmap.
