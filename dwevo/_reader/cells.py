"""Reading one cell."""

import re
import reprlib
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from dwevo._pieces.cube import FACE_NAMES
from dwevo._pieces.die import Die, checked_name
from dwevo._pieces.faces import MAX_FACE, Faces, checked_faces, parse_id
from dwevo._solids import SIDES
from dwevo._support.arguments import whole
from dwevo._support.errors import BadInput
from dwevo._support.text import folded

MAX_CELL = 1000

# From full-width characters to ASCII. Unlike NFKC, this does not turn 1² into 12.
_NARROWED = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
# 1.000 and 1,000 are a thousand in some countries, so two zeros are the most.
_WHOLE_NUMBER = re.compile(r"\+?([0-9]+)(?:[.,]0{0,2})?")
_SCIENTIFIC = re.compile(r"[0-9](?:\.[0-9]+)?[eE]\+?[0-9]{1,2}")
_DECIMAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,2})?")
_FRACTION = re.compile(r"[0-9]+/[1-9][0-9]*")
_FORMULA_NUMBER_OR_ID = re.compile(r"=.*|[-+d]?[0-9][0-9.,xe×+/ -]*")
_LIST_SEPARATOR = re.compile(r"\s*[,;/|、]\s*|\s+")
_DASHED_LIST = re.compile(r"\d+( ?[-–－] ?\d+){3,}")  # A date has fewer parts.
_COUNT = re.compile(
    r"""[(~約+']? \s* [x×*]? \s* [0-9]+ (,[0-9]{3})* ([.,]0*)?  # A whole number, and then perhaps
    ( \s+ [a-zà-ӿ]+ \.? | \s* (x|×|pcs?\.?)                  # one word,
    | \s* ([個箇つこケヶ].{,3} | [ァ-ー]+ | (?![年月日時])[一-鿿])  # or a counter, but no date.
    )? [+?)]?
    | [〇一二三四五六七八九十百]+ ([個箇つこコケヶ本枚組点粒] | セット)?""",
    re.VERBOSE,
)


class Uncomputed(str):
    """A formula whose result the workbook does not hold."""


class Rounded(NamedTuple):
    """A number as a file shows it, which may have been rounded."""

    value: Fraction
    last_place: Fraction  # What a 1 in its last digit is worth. A fraction is exact, and has 0.

    def agrees_with(self, true_value: Fraction) -> bool:
        """Return whether rounding `true_value` to the digits shown can give this number."""
        is_within_rounding = abs(self.value - true_value) <= self.last_place / 2
        # Excel keeps 15 digits, so whatever a file shows beyond them means nothing.
        return is_within_rounding or abs(self.value - true_value) <= true_value / 10**14


def is_empty(cell: object) -> bool:
    if isinstance(cell, str):
        return not cell.strip()
    is_nan = cell != cell
    return cell is None or is_nan


def is_words(cell: object) -> bool:
    """Return whether this is text, and not an attempt at a number or an id."""
    if not isinstance(cell, str) or cell.isdecimal() or is_empty(cell):
        return False
    return not _FORMULA_NUMBER_OR_ID.fullmatch(folded(cell[:100]))


def could_count(cell: object) -> bool:
    """Return whether a cell could say how many dice there are, as 9, "×9" and "9個" do."""
    return _COUNT.fullmatch(folded(_plain(cell)[:MAX_CELL])) is not None


def is_number(cell: object) -> bool:
    """Return whether a cell is a number of any kind, such as 0.5, 1/6 or 12%."""
    return read_rounded(cell.rstrip("%％ ") if isinstance(cell, str) else cell) is not None


def _is_short_digits(cell: object) -> bool:
    """Find the commonest cell quickly. A large sheet has millions, which need no pattern."""
    return type(cell) is str and len(cell) <= 4 and cell.isascii() and cell.isdigit()


def is_count(cell: object) -> bool:
    """Return whether this is a whole number that could be a face or a quantity."""
    if _is_short_digits(cell):
        return True
    try:
        read_count(cell)
    except BadInput:
        return False
    return True


def read_count(cell: object, what: str = "a face") -> int:
    if type(cell) is int and 0 <= cell <= MAX_FACE:
        return cell
    if _is_short_digits(cell):
        return int(str(cell))
    if is_empty(cell):
        raise BadInput("the cell is empty; write 0 for a blank face")
    if isinstance(cell, Uncomputed):
        raise BadInput(f"the formula {cell} has no stored result; save the file in a spreadsheet")
    text = _number_text(cell)
    if _SCIENTIFIC.fullmatch(text):
        text = _plain(Decimal(text))
    match = _WHOLE_NUMBER.fullmatch(text)
    number = int(match[1]) if match else cell
    return whole(number, what, 0, MAX_FACE)


def read_rounded(cell: object) -> Rounded | None:
    """Return a cell's number with its precision, or None if it holds no number."""
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)  # Nobody typed the zero that Python prints in 1.0.
    text = _number_text(cell).replace(",", ".")[:100]
    if _FRACTION.fullmatch(text):
        return Rounded(Fraction(text), Fraction(0))
    if not _DECIMAL.fullmatch(text):
        return None
    exponent = int(Decimal(text).as_tuple().exponent)
    return Rounded(Fraction(Decimal(text)), Fraction(10) ** exponent)


def faces_of_id(cell: object) -> Faces | None:
    """Return the faces that an id spells, or None if the cell holds a file's own key instead."""
    if not isinstance(cell, str):
        return None
    faces = parse_id(folded(cell[:MAX_CELL]))
    return None if faces is None else checked_faces(faces)


def read_id(cell: object) -> Faces:
    """Return the faces of an id, in a list that gives them in no other way."""
    faces = faces_of_id(cell)
    if faces is None:
        found = "the cell is empty" if is_empty(cell) else f"{reprlib.repr(cell)} is not an id"
        raise BadInput(
            f"{found}, and no column has faces; give an id such as 30x20x10, or head six columns "
            f"{', '.join(FACE_NAMES)}, or face 1 to face 6"
        )
    return faces


def split_list(cell: object) -> list[object]:
    """Return the items of a list, or of text such as "2, 2, 6", "[2 2 6]" or "3-2-1-0"."""
    if isinstance(cell, str):
        text = cell.strip(" [](){}")
        is_dashed = _DASHED_LIST.fullmatch(text)
        return re.findall(r"\d+", text) if is_dashed else _LIST_SEPARATOR.split(text)
    if isinstance(cell, list) and cell:
        return cell
    return [cell]


def lists_numbers(cell: object, die: Die) -> bool:
    """Return whether a cell lists the die's numbers, in any order and however they are joined."""
    items = split_list(cell)
    if len(items) == 1:
        items = list(str(cell).zfill(die.sides))  # As in 321000, which a spreadsheet may shorten.
    shown = [read_rounded(item) for item in items]
    return sorted(number.value if number else -1 for number in shown) == sorted(die.faces)


def lists_faces(cell: object) -> bool:
    items = split_list(cell)
    return len(items) in SIDES and is_count(items[0])


def read_face_list(cell: object) -> Faces:
    items = split_list(cell)
    if len(items) not in SIDES:
        found = "the cell is empty" if is_empty(cell) else f"it has {reprlib.repr(cell)}"
        if len(items) > 1:
            found += f", which is {len(items):,} faces"
        raise BadInput(f"{found}; list the 6 faces of a cube, or the 4, 8, 10, 12 or 20 of another")
    return tuple(read_count(item) for item in items)


def read_name(cell: object) -> str | None:
    if is_empty(cell):
        return None
    if isinstance(cell, str):
        return checked_name(str(cell).replace("\xa0", " "))
    if isinstance(cell, int | float | Decimal) and not isinstance(cell, bool):
        return checked_name(_plain(cell).removesuffix(".0"))
    raise BadInput(f"the name is stored as a {type(cell).__name__} ({cell}); store it as text")


def _number_text(cell: object) -> str:
    return _plain(cell)[:MAX_CELL].translate(_NARROWED).strip()


def _plain(cell: object) -> str:
    """Return a cell as text, with a Decimal written out in full."""
    return f"{cell.normalize():f}" if isinstance(cell, Decimal) else str(cell)
