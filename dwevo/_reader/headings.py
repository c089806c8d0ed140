"""The words that we know in a header, and as the label of a row that sums up."""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from dwevo._pieces.cube import FACE_NAMES
from dwevo._solids import SIDES
from dwevo._support.text import folded

# Every word here is in the form that `plain_word` gives.
_JAPANESE_FACES = dict(zip("上下前後右左", FACE_NAMES, strict=True)) | {"後ろ": "back"}
_FACE_LISTS = "faces sides values pips 出目 目"
_QUANTITIES = """quantity qty count copies amount pieces pcs howmany numberofdice noofdice #ofdice
numdice dicecount numberofcopies anzahl menge stück stk quantité cantidad quantità aantal
個数 数量 数 個 ダイスの数 ダイス数"""
_ROLES = {
    **{role: role for role in (*FACE_NAMES, "id", "name")},
    **_JAPANESE_FACES,
    **dict.fromkeys(_FACE_LISTS.split(), "faces"),
    **dict.fromkeys(_QUANTITIES.split(), "quantity"),
    "名前": "name",
}
# These name the die only where no column is called "name". The first group has precedence.
_OTHER_NAMES = (
    "letter label 名称 記号",
    "diename dicename die dice dwevo würfel 文字 ダイス ダイス名 サイコロ",
)
# A row is never skipped for one of these words alone, so one that is lacking loses no die.
_TOTALS = """total totals grandtotal subtotal sum sums summe gesamt insgesamt zwischensumme somme
totaux totale somma suma soma totaal summa razem итого всего 合計 総計 小計 計 総合計 合计 总计
總計 합계 총계"""
_MEANS = "average mean avg mittelwert durchschnitt moyenne 平均"

_TOTAL_WORDS = frozenset(_TOTALS.split())
_MEAN_WORDS = frozenset(_MEANS.split())

_JAPANESE_TOTAL = re.compile("[合総小]計")  # Japanese puts no spaces round a word.

# What a heading says if its column repeats something that we can work out. "Number" may count dice.
_PANDAS_INDEX = re.compile("|unnamed[0-9]+|index|(index)?level[0-9]+")
ROW_NUMBER = re.compile(f"{_PANDAS_INDEX.pattern}|#|no|nr|row(no|number)?|(通し)?番号|連番")
SUM_OF_FACES = re.compile(
    f"({'|'.join(_TOTAL_WORDS)}|pips|points|目の?)(pips|points|faces|of|inall|total|sum|合計|和)*|facesum"
)
NUMBER_OF_SIDES = re.compile("(numberof|noof|num|n)?(sides|faces)|(side|face)count|面の?数")

_FACE_AFFIX = re.compile("^face(?!s)|face$|面$")  # As in face_top, "top face" and 上面.
_NUMBERED = re.compile(r"(?P<before>\D*?)#?(?P<number>[0-9]{1,2})(?P<after>面?目?)")
# What is left of a numbered face's heading without its number: Face 1, side1, f1, 第1面 or 出目1.
_FACE_STEM = re.compile("(face|side|value|pips?|seite|[fs]|第?面?|出?目)面?目?")
# Spaces and punctuation, and a closing remark in brackets, as in "Qty. (pcs)".
_DECORATION = re.compile(r"[\s_*:.?-]|(?<=\w)\s*\(.*\)$")
_LONGEST_WORD = 100


class _Run(NamedTuple):
    """Columns that are numbered in a series, such as Face 1 to Face 6."""

    stem: str  # The plain word without its number, which is empty for bare numbers.
    columns: list[int]  # In the order of their numbers.


class Strength(IntEnum):
    """How sure it is that some cells are a header. The surest of a sheet is taken."""

    NONE = 0
    LETTERS = 1  # Names with quantities, which must be looked up.
    WEAK = 2  # A list of faces, or bare numbers: these could also be a title, or a row of names.
    ID = 3
    FACES = 4


def plain_word(cell: object) -> str:
    """Return a cell's text without case, spaces, punctuation, or a closing remark in brackets."""
    if not isinstance(cell, str):
        return ""
    return _DECORATION.sub("", folded(cell[:_LONGEST_WORD]))


def column_roles(header: Sequence[object]) -> list[str | None]:
    """Return what each column holds: a face, "id", "name", "quantity", or None if unknown.

    Numbered faces are "face0" and so on, and a list of all the faces is "faces".
    """
    words = [plain_word(cell) for cell in header]
    roles = [_ROLES.get(_FACE_AFFIX.sub("", word)) for word in words]
    for synonyms in map(str.split, _OTHER_NAMES):
        if "name" in roles:
            break
        for at, word in enumerate(words):
            if word in synonyms:
                roles[at] = "name"
    if "numbers" in words and "faces" not in roles and "id" not in roles:
        roles[words.index("numbers")] = "faces"  # Our own heading for 3-2-1-0-0-0.

    runs = [run for run in _numbered_runs(header) if len(run.columns) in SIDES]
    face_runs = [run for run in runs if run.stem and _FACE_STEM.fullmatch(run.stem)]
    if not face_runs and ("name" in roles or "id" in roles):
        # Bare numbers could be a die's own faces, so they count only beside another heading.
        face_runs = [run for run in runs if not run.stem]
    if len(face_runs) == 1:
        for side, at in enumerate(face_runs[0].columns):
            roles[at] = f"face{side}"
    return roles


def _numbered_runs(header: Sequence[object]) -> list[_Run]:
    """Return each series of two or more headings that are numbered from 0 or 1, with no gap."""
    by_stem: dict[str, list[tuple[int, int]]] = {}
    for at, cell in enumerate(header):
        text = str(cell) if type(cell) is int else cell
        # A plain word has no points or dashes, so 1.5 and -1 would pass for whole numbers.
        if not isinstance(text, str) or re.fullmatch(r"-.*|[0-9]*\.[0-9]+", text):
            continue
        if match := _NUMBERED.fullmatch(plain_word(text)):
            stem = match["before"] + match["after"]
            by_stem.setdefault(stem, []).append((int(match["number"]), at))

    runs = []
    for stem, numbered in by_stem.items():
        numbers, columns = zip(*sorted(numbered), strict=True)
        first = numbers[0]
        is_series = first in (0, 1) and numbers == tuple(range(first, first + len(numbers)))
        if is_series and len(numbers) > 1:
            runs.append(_Run(stem, list(columns)))
    return runs


def is_our_numbering(first_heading: object, sides: int) -> bool:
    """Return whether the faces are headed as `dwevo enumerate` heads those of another solid."""
    return plain_word(first_heading) == "face0" and sides != len(FACE_NAMES)


def header_strength(cells: Sequence[object]) -> Strength:
    roles = column_roles(cells)
    if len(set(roles) & set(FACE_NAMES)) >= 3:  # Enough to be sure, and to name those that lack.
        return Strength.FACES
    if "face0" in roles:
        first_heading = cells[roles.index("face0")]
        if isinstance(first_heading, str) and not plain_word(first_heading).isdecimal():
            return Strength.FACES
    if "id" in roles:
        return Strength.ID
    if "faces" in roles or "face0" in roles:
        return Strength.WEAK
    return Strength.LETTERS if "name" in roles and "quantity" in roles else Strength.NONE


def may_head_an_index(heading: object) -> bool:
    """Return whether pandas may have put this heading, or none, over its index."""
    return bool(_PANDAS_INDEX.fullmatch(plain_word(heading)))


def says_total(cell: object) -> bool:
    return plain_word(cell) in _TOTAL_WORDS


def mentions_total(cell: object) -> bool:
    """Return whether a longer name has such a word whole, as "Total pips" does."""
    text = folded(str(cell)[:_LONGEST_WORD])
    words = re.findall(r"[^\W\d_]+", text)
    return not _TOTAL_WORDS.isdisjoint(words) or bool(_JAPANESE_TOTAL.search(text))


def says_mean(cell: object) -> bool:
    return plain_word(cell) in _MEAN_WORDS
