"""Reading dice notation such as "3P + 2d6kh - 1 >= 7". Nothing in it is ever run."""

import operator
import re
import reprlib
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, NoReturn

from dwevo._pieces.die import Die, resolve
from dwevo._support.errors import BadInput
from dwevo._support.text import folded, printable

MAX_LENGTH = 500
MAX_DICE = 1000  # In all the terms together.
MAX_SIDES = 1_000_000
MAX_NUMBER = 999_999_999
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le, ">=": operator.ge, "==": operator.eq,
    "<": operator.lt, ">": operator.gt, "=": operator.eq,
}  # fmt: skip

# Japanese keyboards give ー for a minus.
_SIGNS = {"−": "-", "–": "-", "ー": "-", "、": ",", "≥": ">=", "≧": ">=", "≤": "<=", "≦": "<="}
_ID = r"d[0-9]+x[0-9.]+|[0-9.]+x[0-9.]+x[0-9.]+"
_KEEP = r" ?k ?([hl])([0-9]*)"
_END = rf"(?=(?:{_KEEP})?(?:[-+<=>]|$))"  # What must follow a name, so that 2Kkh is two of K.


class Term(NamedTuple):
    """`faces` is None for dice from the bag. A plain number is one die with one face."""

    text: str
    sign: int
    times: int
    faces: Sequence[int] | None
    name: str | None  # Of the die, where it has one.
    keep: int
    keeps_lowest: bool = False

    def kept(self, faces: Sequence[int]) -> list[int]:
        """The places of the faces that count."""
        order = sorted(range(len(faces)), key=faces.__getitem__, reverse=not self.keeps_lowest)
        return order[: self.keep]


class Expression(NamedTuple):
    terms: list[Term]
    comparison: tuple[str, int] | None


def parse(text: str, own: Sequence[Die], others: Sequence[Die]) -> Expression:
    """The names of the dice in `own` come before those of the `others`."""
    if not isinstance(text, str):
        raise BadInput(f'an expression is text such as "2d6 + 1", not {reprlib.repr(text)}')
    if len(text) > MAX_LENGTH:
        raise BadInput(f"an expression has at most {MAX_LENGTH} characters, not {len(text):,}")
    return _Parser(text, own, others).expression()


def _plain(text: str) -> list[tuple[str, int]]:
    """Each character with no case or width, and where it stood. ² stays, or d6² would be d62.

    A space is kept only between two digits or two letters, where it keeps them apart.
    """
    found: list[tuple[str, int]] = []
    for at, typed in enumerate(text):
        is_odd_digit = unicodedata.category(typed) == "No"
        for letter in typed if is_odd_digit else _SIGNS.get(folded(typed), folded(typed)):
            before = found[-1][0] if found and text[found[-1][1] + 1 : at] else ""
            if before and ((before + letter).isdecimal() or (before + letter).isalpha()):
                found.append((" ", at - 1))
            found.append((letter, at))
    return found


class _Parser:
    def __init__(self, text: str, own: Sequence[Die], others: Sequence[Die]) -> None:
        self._typed = unicodedata.normalize("NFC", text)
        letters = _plain(self._typed)
        self._text = "".join(letter for letter, _ in letters)
        self._places = [*(place for _, place in letters), len(self._typed)]
        self._at, self._dice = 0, (*own, *others)
        self._ordinary_dice = 0  # In the terms so far.
        self._names: dict[str, tuple[str, Sequence[Die]]] = {}
        for dice in (own, others):
            for name in [*(die.name for die in dice), *(die.ascii_name for die in dice)]:
                self._names.setdefault(_spelling(name), (name, dice))
        present = sorted((n for n in self._names if n and n in self._text), key=len, reverse=True)
        self._name = "|".join([*map(re.escape, present), _ID])

    def expression(self) -> Expression:
        terms = [self._term(-1 if (sign := self._take("[-+]")) and sign[0] == "-" else 1)]
        while sign := self._take("[-+]"):
            terms.append(self._term(-1 if sign[0] == "-" else 1))
        comparison = None
        if symbol := self._take("|".join(COMPARISONS)):
            comparison = symbol[0], self._number("a whole number is needed", '"2d6 >= 7"')
            if self._at < len(self._text):
                self._fail("a comparison ends in one whole number", '"2d6 - d4 >= 7"')
        if self._at < len(self._text):
            self._fail("+, - or a comparison is needed", '"P + 2d6kh1 >= 3"')
        if sum(term.times for term in terms if not term.text.isdecimal()) > MAX_DICE:
            raise BadInput(f"an expression rolls at most {MAX_DICE:,} dice")
        return Expression(terms, comparison)

    def _term(self, sign: int) -> Term:
        start = self._at
        if self._sees(r"[0-9]+(?:[-+<=>]|$)"):
            number = self._number("", "")
            return Term(str(number), sign, 1, (number,), None, 1)
        is_counted = bool(self._sees(f"(?!(?:{self._name}){_END})[0-9]"))
        times = self._number("", "") if is_counted else 1
        if times > MAX_DICE:
            self._fail(f"an expression rolls at most {MAX_DICE:,} dice", "100d6", start)
        self._take(" ")
        self._refuse_ambiguous_die(sign, times if is_counted else None)
        label, faces, name = self._die(is_counted)
        if name is not None and self._would_be_ambiguous(_spelling(name), sign, is_counted):
            label = f"d{label}"
        if faces is not None and name is None and sign > 0:
            self._ordinary_dice += times
        text, keep = f"{times}{' ' * label[0].isdigit()}" * is_counted + label, times
        if kept := self._take(_KEEP):
            keep = int(kept[2] or 1)
            if keep > times:
                self._fail(f"of {times} dice, no more can be kept", "4d6kh3", kept.start())
            text += f"{' ' * label[-1].isalpha()}k{kept[1]}{keep}"
        return Term(text, sign, times, faces, name, keep, bool(kept and kept[1] == "l"))

    def _refuse_ambiguous_die(self, sign: int, count: int | None) -> None:
        """Refuse a die that other dice rollers read otherwise, and offer both meanings."""
        if self._sees(f"d ?f{_END}"):
            self._fail(
                "dF means Fate dice elsewhere", '4F for the die F, or "4d{-1,0,1}" for Fate dice'
            )
        if self._sees(f"d66{_END}") and (count is None or count > 1):
            tens = f"{count or 1}d{{10,20,30,40,50,60}} + {count or 1}d6"
            sided = "1d66 for a die" if count is None else "1d66+1d66 and so on for dice"
            self._fail(
                "d66 means two d6 read as digits elsewhere",
                f'"{tens}" for that, or {sided} with 66 sides',
            )
        letter = self._sees(f"([dlh]){_END}")
        if letter is None or not self._would_be_ambiguous(letter[1], sign, count is not None):
            return
        if letter[1] == "d":
            self._fail(
                f"{count}D means {count}d6 elsewhere",
                f"{count}d6 for ordinary dice, or {count}dD for the die D",
            )
        dropped, keep = ("lowest", "kh") if letter[1] == "l" else ("highest", "kl")
        name = letter[1].upper()
        self._fail(
            f"-{name} drops the {dropped} die elsewhere",
            f"4d6{keep}3 to drop the {dropped} of four, or 4d6-1{name} to subtract the die {name}",
        )

    def _would_be_ambiguous(self, name: str, sign: int, is_counted: bool) -> bool:
        """Return whether a name that stands here with no d before it has another meaning."""
        if is_counted:
            return name == "d"
        return name in ("l", "h") and sign < 0 and self._ordinary_dice > 1

    def _die(self, is_counted: bool) -> tuple[str, Sequence[int] | None, str | None]:
        """How it is written, its faces, and its name."""
        start = self._at
        if self._take(f"d?bag{_END}"):
            return "bag", None, None
        if self._take(r"d\{"):
            faces = [self._number("a face is needed", '"2d{-1,0,1}"')]
            while not self._take(r"\}"):
                if not self._take(","):
                    self._fail("a comma or } is needed", '"2d{-1,0,1}"')
                faces.append(self._number("a face is needed", '"2d{-1,0,1}"'))
            return f"d{{{','.join(map(str, faces))}}}", faces, None
        is_ordinary = self._sees(f"d[0-9]+{_END}")
        d = "(?:d ?)??" if is_counted else "d??"  # With no count, "D P" is two names.
        if named := not is_ordinary and self._take(f"{d}({self._name}){_END}"):
            try:
                die = resolve(*self._names.get(named[1], (named[1], self._dice)))
            except BadInput as error:
                self._fail(str(error), "3 30x20x10", start)
            return die.name, die.faces, die.name
        if sides := self._take("d([0-9]+)"):
            if not 1 <= int(sides[1]) <= MAX_SIDES:
                self._fail(f"a die has from 1 to {MAX_SIDES:,} sides", "2d6", start + 1)
            return f"d{int(sides[1])}", range(1, int(sides[1]) + 1), None
        if self._take(rf"(?:bag|{self._name})(?![^\W\d])"):
            self._fail("+, - or a comparison is needed", '"P + 2d6kh1 >= 3"')
        word = re.match(r"[^\W\d]*", self._text[start:])
        cause = f"there is no die called {word[0]!r}" if word and word[0] else "a die is needed"
        self._fail(cause, '3P, 2d6, 5bag or "2d{-1,0,1}"')

    def _number(self, cause: str, example: str) -> int:
        start, digits = self._at, self._take("[-+]?[0-9]+") or self._fail(cause, example)
        if abs(int(digits[0])) > MAX_NUMBER:
            self._fail(f"a number is at most {MAX_NUMBER:,}", "2d6 + 100", start)
        return int(digits[0])

    def _sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self._text, self._at)

    def _take(self, pattern: str) -> re.Match[str] | None:
        if match := self._sees(pattern):
            self._at = match.end()
        return match

    def _fail(self, cause: str, example: str, at: int | None = None) -> NoReturn:
        place = self._places[self._at if at is None else at]
        marked = f"{self._typed[:place][-40:]}[here]{self._typed[place:][:40]}"
        raise BadInput(printable(f'{cause}, at character {place + 1} of "{marked}"; try {example}'))


@lru_cache(maxsize=2048)
def _spelling(name: str) -> str:
    return "".join(letter for letter, _ in _plain(name))
