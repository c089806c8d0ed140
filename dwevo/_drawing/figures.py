"""matplotlib, loaded on use: figures, fonts, colours and saving."""

from __future__ import annotations

import gc
import io
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dwevo._support.errors import BadInput
from dwevo._support.extras import optional
from dwevo._support.files import StrPath, checked_path, write_bytes
from dwevo._support.text import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, ORANGE, INK, GREY = "#0072B2", "#E69F00", "#1A1A1A", "#777777"
COLOURS = (BLUE, ORANGE, "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", INK)
_FORMATS = ("pdf", "svg", "png")
JAPANESE_FONTS = ("Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", "Meiryo", "IPAexGothic")
# In SVG, text becomes outlines, so that it looks the same whatever fonts the reader has.
_SETTINGS = {"svg.fonttype": "path", "svg.hashsalt": "dwevo"}


def own_settings() -> AbstractContextManager[None]:
    """For drawing a file. A user's settings must not colour, crop or scale what is printed."""
    return optional("matplotlib.style").context(["default", _SETTINGS])


def new_figure(width: float, height: float, **options: Any) -> Figure:
    """A figure of this many inches that pyplot does not know of, so it needs no screen."""
    return optional("matplotlib.figure").Figure((width, height), **options)


def axes_or_new(ax: Axes | None) -> Axes:
    return optional("matplotlib.pyplot").subplots(layout="constrained")[1] if ax is None else ax


@cache
def _fonts() -> dict[str, set[int]]:
    """The fonts to try in turn, each with the characters that it has."""
    manager = optional("matplotlib.font_manager")
    installed = {font.name for font in manager.fontManager.ttflist}
    names = ["DejaVu Sans", *[name for name in JAPANESE_FONTS if name in installed][:1]]
    return {name: set(manager.get_font(manager.findfont(name)).get_charmap()) for name in names}


def plain_text() -> dict[str, Any]:
    """Options under which a user's text is drawn as it is, and not as TeX."""
    return {"parse_math": False, "usetex": False, "fontfamily": [*_fonts(), "sans-serif"]}


def drawable(name: str, instead: str) -> str:
    """The name, or `instead` if no font here has its characters."""
    name = printable(name)
    has_all = all(any(ord(letter) in font for font in _fonts().values()) for letter in name)
    return name if has_all else instead


def outline_of(text: str) -> Any:
    """The text as a matplotlib path with y upward, in a font whose size is 1."""
    font = optional("matplotlib.font_manager").FontProperties(
        family=[*_fonts()], weight="bold", size=1
    )
    return optional("matplotlib.textpath").TextPath((0, 0), text.replace("$", r"\$"), prop=font)


def format_of(path: StrPath) -> str:
    suffix = checked_path(path).suffix.lower().removeprefix(".")
    if suffix not in _FORMATS:
        raise BadInput(f"{path} must end in .pdf, .svg or .png")
    return suffix


def files_for(path: StrPath, pages: int) -> list[Path]:
    """SVG and PNG hold one page each, so later ones get -2, -3... in their names."""
    first, later = Path(path), range(2, 2 if format_of(path) == "pdf" else pages + 1)
    return [first, *(first.with_stem(f"{first.stem}-{number}") for number in later)]


def save(pages: Iterable[Figure], files: Sequence[Path], dpi: int) -> None:
    """Each page is let go before the next is drawn. matplotlib never meets a full disk."""
    kind = format_of(files[0])
    if kind == "pdf":
        document, pdf_pages = io.BytesIO(), optional("matplotlib.backends.backend_pdf").PdfPages
        with pdf_pages(document, metadata={"CreationDate": None}) as pdf:
            for page in pages:
                pdf.savefig(page)
                _release(page)
        write_bytes(files[0], document.getvalue())
        return
    for page, file in zip(pages, files, strict=True):
        document, notes = io.BytesIO(), {"Date": None} if kind == "svg" else None
        page.savefig(document, format=kind, dpi=dpi, metadata=notes)
        write_bytes(file, document.getvalue())
        _release(page)


def _release(page: Figure) -> None:
    page.clear()
    gc.collect()  # A figure is full of cycles, and holds its whole bitmap.
