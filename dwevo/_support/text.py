"""Comparing names, and keeping users' text inert wherever it is shown."""

import csv
import io
import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

ASCII_SPELLINGS = {"Ä": "AE", "Ö": "OE", "Ü": "UE", "ä": "ae", "ö": "oe", "ü": "ue", "ß": "SS"}
_TOO_LONG = 10**12  # For a denominator.
_LEAST_FLOAT = 1e-300
_MANY_ROWS = 1000
_ALIGNMENTS = {"l": "left", "c": "center", "r": "right"}

# A spreadsheet may split a line at semicolons, whatever the quotes say, so a formula can start
# after one as well as at the start of a cell. An apostrophe there keeps it text.
_FORMULA = r"""(?=[\s"']*[=+\-@＝＋－＠])"""
_UNGUARDED_FORMULA = re.compile(f"(^|;){_FORMULA}")
_GUARDED_FORMULA = re.compile(f"(^|;)'{_FORMULA}")


def folded(text: str) -> str:
    """Return the form in which names are compared: no case, outer spaces or Unicode spelling."""
    caseless = unicodedata.normalize("NFKC", text).casefold()
    return unicodedata.normalize("NFKC", caseless).strip()  # Folding can undo the normal form.


def in_ascii(text: str) -> str | None:
    """Return `text` with its umlauts spelt out, or None if it has other letters beyond ASCII."""
    spelt = text.translate(str.maketrans(ASCII_SPELLINGS))
    return spelt if spelt.isascii() else None


def printable(text: str) -> str:
    """Return `text` with control characters spelt as escapes, so that no terminal obeys them."""
    if text.isprintable():
        return text
    return "".join(map(_printable_letter, text))


def _printable_letter(letter: str) -> str:
    if letter.isprintable() or letter == "\N{IDEOGRAPHIC SPACE}":
        return letter
    return ascii(letter).strip("'")


def shell_word(path: object) -> str:
    """Return a path as it must be typed in this system's shell, for advice that has a command."""
    import shlex

    word = str(path)
    if os.name != "nt":
        return shlex.quote(word)
    if re.fullmatch(r"[\w./\\:-]+", word):
        return word
    # A backslash is itself everywhere but before a quote.
    escaped = re.sub(r'(\\*)("|$)', lambda end: 2 * end[1] + (end[2] and '\\"'), word)
    return f'"{escaped}"'


def spelt(value: object) -> str:
    """Return `str(value)`, even for a number of over 4,300 digits, which exact odds can have."""
    if type(value) is int and value.bit_length() > 2000:
        return str(Decimal(value))
    if type(value) is not Fraction:
        return str(value)
    if value.denominator == 1:
        return spelt(value.numerator)
    return f"{spelt(value.numerator)}/{spelt(value.denominator)}"


def readable(number: Fraction) -> str:
    """Spell a fraction, or give a decimal where it is too long to read."""
    if number.denominator < _TOO_LONG:
        return spelt(number)
    if _LEAST_FLOAT < abs(number) < _TOO_LONG:
        return f"about {float(number):.6g}"
    return f"about {Decimal(number.numerator) / Decimal(number.denominator):.5e}"


def csv_text(header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    """Return a CSV document in which no cell is a formula."""
    document = io.StringIO()
    writer = csv.writer(document, lineterminator="\n")
    writer.writerow(header)
    for row in rows:
        writer.writerow([_guarded(cell) if isinstance(cell, str) else cell for cell in row])
    return document.getvalue()


def _guarded(cell: str) -> str:
    if cell[:1].isalnum() and ";" not in cell:  # Most are so, and a large table has many.
        return printable(cell)
    return _UNGUARDED_FORMULA.sub(r"\1'", printable(cell))


def unguarded(cell: str) -> str:
    """Return a CSV cell without the apostrophes that `csv_text` puts before would-be formulas."""
    return _GUARDED_FORMULA.sub(r"\1", cell)


def table(
    header: Sequence[str], rows: Iterable[Sequence[object]], align: str, style: str = "simple"
) -> str:
    """Lay out rows as text. `align` has an l, a c or an r for each column."""
    from tabulate import tabulate

    cells = [[printable(spelt(cell)) for cell in row] for row in rows]
    if (
        style == "simple"
        and len(cells) > _MANY_ROWS
        and all("".join(row).isascii() for row in cells)
    ):
        return _long_table(header, cells, align)
    sides = [_ALIGNMENTS[side] for side in align]
    return tabulate(
        cells,
        [printable(title) for title in header],
        tablefmt=style,
        colalign=sides if cells else None,
        disable_numparse=True,
    )


def _long_table(header: Sequence[str], cells: list[list[str]], align: str) -> str:
    """Lay out the heading and the widest cells as usual, and the rows to match, which is quick."""
    widest = [max(column, key=len) for column in zip(*cells, strict=True)]
    heading, rule, _ = table(header, [widest], align).split("\n")
    sides = align.translate(str.maketrans("lcr", "<^>"))
    widths = map(len, rule.split())
    pattern = "  ".join(f"{{:{side}{width}}}" for side, width in zip(sides, widths, strict=True))
    return "\n".join([heading, rule, *(pattern.format(*row).rstrip() for row in cells)])
