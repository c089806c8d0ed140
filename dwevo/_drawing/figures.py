"""matplotlib, loaded on use: figures, fonts, colours and saving."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dwevo._support.errors import BadInput
from dwevo._support.extras import optional
from dwevo._support.files import StrPath, replacing
from dwevo._support.text import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, ORANGE, INK, GREY = "#0072B2", "#E69F00", "#1A1A1A", "#777777"
_FORMATS = ("pdf", "svg", "png")
_JAPANESE_FONTS = ("Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", "Meiryo", "IPAexGothic")
# A user's own settings must not crop or scale a page, and text stays text in SVG.
_SAVING: dict[Any, Any] = {
    "savefig.bbox": "standard",
    "svg.fonttype": "none",
    "svg.hashsalt": "dwevo",
}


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
    names = ["DejaVu Sans", *[name for name in _JAPANESE_FONTS if name in installed][:1]]
    return {name: set(manager.get_font(manager.findfont(name)).get_charmap()) for name in names}


def plain_text() -> dict[str, Any]:
    """Options under which a user's text is drawn as it is, and not as TeX."""
    return {"parse_math": False, "usetex": False, "fontfamily": [*_fonts(), "sans-serif"]}


def drawable(name: str, instead: str) -> str:
    """The name, or `instead` if no font here has its characters."""
    name = printable(name)
    has_all = all(any(ord(letter) in font for font in _fonts().values()) for letter in name)
    return name if has_all else instead


def format_of(path: StrPath) -> str:
    suffix = Path(path).suffix.lower().removeprefix(".")
    if suffix not in _FORMATS:
        raise BadInput(f"{path} must end in .pdf, .svg or .png")
    return suffix


def save(pages: Sequence[Figure], path: StrPath, dpi: int) -> list[Path]:
    """Write one PDF. SVG and PNG hold one page each, so later ones get -2, -3... in their names."""
    first, kind = Path(path), format_of(path)
    with optional("matplotlib").rc_context(_SAVING):
        if kind == "pdf":
            pdf_pages = optional("matplotlib.backends.backend_pdf").PdfPages
            with (
                replacing(first) as draft,
                pdf_pages(draft, metadata={"CreationDate": None}) as pdf,
            ):
                for page in pages:
                    pdf.savefig(page)
            return [first]
        paths = [first, *(first.with_stem(f"{first.stem}-{n}") for n in range(2, len(pages) + 1))]
        for page, target in zip(pages, paths, strict=True):
            with replacing(target) as draft:
                page.savefig(
                    draft, format=kind, dpi=dpi, metadata={"Date": None} if kind == "svg" else None
                )
        return paths
