"""Making real dice, and telling them apart.

These functions check their arguments, and only then import the modules that need an extra.
"""

from __future__ import annotations

from pathlib import Path

from dwevo._catalogue import lookup
from dwevo._catalogue.lookup import Catalogue, dwevo_catalogue
from dwevo._making.paper import paper_size
from dwevo._pieces.die import Dice, Die, require_layouts
from dwevo._support.arguments import flag
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath, require_output
from dwevo._support.outputs import Output

_NET_SIZE = 20  # Millimetres. Smaller paper cubes are hard to glue.
_USUAL_DIE_SIZE = 16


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
    force: bool = False,
) -> list[Path]:
    """Write sheets to print: nets to cut, fold and glue, or stickers for blank cubes.

    This needs the extra `plot`.

    Parameters
    ----------
    path : StrPath
        A .pdf, .svg or .png file. The last two hold one page each, so later pages end in -2, -3...
        Further sheets of an earlier, longer set are removed.
    dice : Dice, optional
        By default all 30.
    paper : {"a4", "letter", "both"}
        "both" prints at true size on either.
    size : float, optional
        A cube's edge in millimetres. By default 20, or 16 for stickers.
    numerals : bool
        Show numerals, and not pips.
    stickers : bool
        Write stickers, and not nets.
    letters : bool
        Put each die's letter on one of its stickers. A net always has it.
    language : {"en", "ja"}
        Of the instructions.
    force : bool
        Replace a file even if dwevo did not write it, or it has been changed since.

    Returns
    -------
    list of Path
        The files that were written.

    Examples
    --------
    >>> [file.name for file in dwevo.write_nets("pair.pdf", ["P", "Q"])]
    ['pair.pdf']
    """
    require_output(path)
    stickers = flag(stickers, "stickers")
    chosen = _cubes_to_make(dice, "nets")
    if size is None:
        size = _USUAL_DIE_SIZE if stickers else _NET_SIZE
    from dwevo._making import nets
    from dwevo._making.words import sheet_words

    style = nets.Style(
        stickers, flag(numerals, "numerals"), flag(letters, "letters"), sheet_words(language)
    )
    return nets.write(path, chosen, paper_size(paper), size, style, force)


def write_key(
    path: StrPath,
    catalogue: Catalogue | None = None,
    *,
    paper: str = "a4",
    language: str = "en",
    force: bool = False,
) -> list[Path]:
    """Write the sheet that tells the 30 dice apart, and so checks a home-made set.

    This needs the extra `plot`.

    Parameters
    ----------
    path : StrPath
        A .pdf, .svg or .png file.
    catalogue : Catalogue, optional
        Whose letters to show. By default ours.
    paper : {"a4", "letter", "both"}
        "both" prints at true size on either.
    language : {"en", "ja"}
        Of the instructions.
    force : bool
        Replace a file even if dwevo did not write it, or it has been changed since.

    Returns
    -------
    list of Path
        The one file that was written.

    Examples
    --------
    >>> [file.name for file in dwevo.write_key("key.pdf")]
    ['key.pdf']
    """
    require_output(path)
    catalogue = dwevo_catalogue(catalogue, "the key")
    from dwevo._making import key
    from dwevo._making.words import sheet_words

    return key.write(path, catalogue, paper_size(paper), sheet_words(language), force)


def write_models(
    path: StrPath,
    dice: Dice | None = None,
    *,
    size: float = 16,
    letters: bool = False,
    force: bool = False,
) -> list[Path]:
    """Write models of dice for a 3D printer, side by side on one plate.

    This needs the extra `model`.

    Parameters
    ----------
    path : StrPath
        A .3mf or .stl file.
    dice : Dice, optional
        By default all 30.
    size : float
        A cube's edge in millimetres, from 8 to 100.
    letters : bool
        Sink each die's letter into one face.
    force : bool
        Replace a file even if dwevo did not write it, or it has been changed since.

    Returns
    -------
    list of Path
        The one file that was written.

    Examples
    --------
    >>> [file.name for file in dwevo.write_models("pair.3mf", ["P", "Q"])]
    ['pair.3mf']
    """
    output = Output(path, force)
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in ("3mf", "stl"):
        raise BadInput(f"{path} must end in .3mf or .stl")
    chosen = _cubes_to_make(dice, "models")
    from dwevo._making import models

    return output.write([models.as_bytes(kind, chosen, size, flag(letters, "letters"))])


def _cubes_to_make(dice: Dice | None, what: str) -> tuple[Die, ...]:
    chosen = lookup.dice(zero=True) if dice is None else lookup.bag(dice).dice
    if not chosen:
        raise BadInput(f"there are no dice to make {what} of")
    require_layouts(chosen, what)
    return chosen
