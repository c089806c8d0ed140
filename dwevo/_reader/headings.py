"""The words that we know in a header, and as the label of a row that sums up."""

import re
from collections.abc import Sequence

from dwevo._pieces.cube import FACE_NAMES
from dwevo._support.text import folded

_JAPANESE = dict(zip("上下前後右左", FACE_NAMES, strict=True)) | {"後ろ": "back", "名前": "name"}
_QUANTITIES = """quantity qty count copies amount pieces pcs howmany anzahl menge stück quantité
cantidad quantità aantal 個数 数量 数 個"""
_ROLES = (
    {role: role for role in (*FACE_NAMES, "id", "name")}
    | _JAPANESE
    | dict.fromkeys(_QUANTITIES.split(), "quantity")
)
# These name the die only where no column is called "name", and the first words come first.
_OTHER_NAMES = (
    ("letter", "label", "名称", "記号"),
    (
        "diename",
        "dicename",
        "die",
        "dice",
        "dwevo",
        "würfel",
        "文字",
        "ダイス",
        "ダイス名",
        "サイコロ",
    ),
)
_FIGURES = re.compile(r"count[0-9]+|numbers|mean|variance|symmetries|no\.?|#|番号|index\w*|")
_TOTALS = """total totals grandtotal subtotal sum sums summe gesamt insgesamt zwischensumme somme
totaux totale somma suma soma totaal summa razem итого всего 合計 総計 小計 計 総合計 合计 总计
總計 합계 총계"""
_MEANS = ("average", "mean", "avg", "mittelwert", "durchschnitt", "moyenne", "平均")


def _word(cell: object) -> str:
    """Without case, spaces, a closing remark in brackets, or a mark after it."""
    if not isinstance(cell, str):
        return ""
    return re.sub(r"[\s_*:-]|(?<=\w)\s*\(.*\)$", "", folded(cell[:100]))


def roles_in(cells: Sequence[object]) -> list[str | None]:
    """What each column holds: a face, "id", "name", "quantity", or None if we cannot tell.

    Another solid's faces are "face0" and so on.
    """
    words = list(map(_word, cells))
    roles = [_ROLES.get(re.sub("^face|face$|面$", "", word)) for word in words]
    for synonyms in _OTHER_NAMES:
        if "name" not in roles:
            roles = ["name" if w in synonyms else r for w, r in zip(words, roles, strict=True)]
    sides = [word for word in words if re.fullmatch("face[0-9]+", word)]
    if len(sides) in (4, 8, 10, 12, 20) and set(sides) == set(numbered_faces(len(sides))):
        roles = [word if word in sides else role for word, role in zip(words, roles, strict=True)]
    return roles


def numbered_faces(sides: int) -> list[str]:
    return [f"face{side}" for side in range(sides)]


def header_strength(cells: Sequence[object]) -> int:
    """2 if these head faces, 1 if only an id, and 0 if they are no header."""
    roles = set(roles_in(cells))
    return 2 if len(roles & set(FACE_NAMES)) >= 3 or "face0" in roles else int("id" in roles)


def is_known_figure(heading: object) -> bool:
    """Whether a column of numbers under this heading is sure to be no quantity."""
    return bool(_FIGURES.fullmatch(_word(heading))) or says_total(heading)


def says_total(cell: object) -> bool:
    return _word(cell) in _TOTALS.split()


def says_mean(cell: object) -> bool:
    return _word(cell) in _MEANS
