"""Cutting an expression into tokens.

A die's name can be any text, so what a letter means depends on its place: in "2Kkh" the first K is
a die, and the second keeps. So the tokenizer takes turns, at a value and then at an operator.
Of several names that fit, it takes the longest that something sensible follows.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from dwevo._catalogue.lookup import Catalogue, named_dice
from dwevo._notation import elsewhere
from dwevo._notation.source import Source, spelling
from dwevo._notation.tree import COMPARISONS, Condition, DieType
from dwevo._pieces.die import Die, resolve
from dwevo._support.errors import BadInput

MAX_SIDES = 1_000_000
MAX_NUMBER = 999_999_999

_COMPARISON = "|".join(COMPARISONS)
_CONDITION = rf"(?:{_COMPARISON})?-?[0-9]+"

# After a die come these four modifiers, each optional and in this order, and then the value stops.
_REROLL = rf" ?r[or]?{_CONDITION}"
_EXPLODE = rf"!!?(?:{_CONDITION})?"
_KEEP = r" ?(?:k(?: ?[hl])?|d ?[hl])[0-9]*"
_COUNT = rf" ?count{_CONDITION}"
_STOP = r"(?:[-+*×/<=>)#]|$)"
_AFTER_EXPLODING = rf"(?:{_KEEP})?(?:{_COUNT})?{_STOP}"

# These look past a name, to tell whether it can end there. A plain end has at most a kh or a kl.
_BEFORE_PLAIN_END = rf"(?=(?: ?k ?[hl][0-9]*)?{_STOP})"
_BEFORE_ANY_END = rf"(?=(?:{_REROLL})?(?:{_EXPLODE})?{_AFTER_EXPLODING})"
_BEFORE_NO_LETTER = r"(?![^\W\d])"

# With ×, only the very form of an id is one, since anything else is a product.
_TIMES_ID = "|".join("[x×]".join([pair] * 3) for pair in ("[0-9]{2}", r"[0-9]+\.[0-9]+"))
_ID = rf"d[0-9]+x[0-9.]+|[0-9.]+x[0-9.]+x[0-9.]+|{_TIMES_ID}"


class Token(NamedTuple):
    kind: str  # A symbol such as "+", or a word: number, dice, reroll, explode, keep, count, end.
    at: int
    text: str = ""  # As it is printed.
    value: Any = None


class DiceValue(NamedTuple):
    times: int
    die: DieType | None  # None for dice from the bag.


class Tokenizer:
    def __init__(self, source: Source, own: Sequence[Die], catalogue: Catalogue) -> None:
        """The names of the dice in `own` come before those of the catalogue."""
        self._source = source
        self._own = own
        self._catalogue = catalogue
        self._ordinary_dice = 0  # Those added so far, of which "-L" would drop one elsewhere.
        self._follows_minus = False

        self._names: dict[str, tuple[str, Sequence[Die]]] = {}
        for dice in (own, named_dice(catalogue)):
            for name in [*(die.name for die in dice), *(die.ascii_name for die in dice)]:
                self._names.setdefault(spelling(name), (name, dice))
        present = [name for name in self._names if name and name in source.text]
        present.sort(key=len, reverse=True)
        self._name = "|".join([*map(re.escape, present), _ID])

    def __iter__(self) -> Iterator[Token]:
        source = self._source
        while True:
            while source.sees(r"[-+(]") and not self._sees_name_in_brackets():
                yield self._symbol(r"[-+(]")
            yield from self._value()
            while source.sees(r"\)"):
                yield self._symbol(r"\)")

            if source.sees("#|$"):
                comment = source.typed_after_here() if source.sees("#") else ""
                yield Token("end", source.at, value=comment)
                return
            elsewhere.refuse_foreign_ending(source)
            if not source.sees(rf"{_COMPARISON}|[-+*×/]"):
                source.fail("+, -, *, / or a comparison is needed", '"P + 2d6kh1 >= 3"')
            yield self._symbol(rf"{_COMPARISON}|[-+*×/]")

    def _sees_name_in_brackets(self) -> bool:
        return bool(self._source.sees(rf"(?=\()(?:{self._name}){_BEFORE_PLAIN_END}"))

    def _symbol(self, pattern: str) -> Token:
        match = self._source.take(pattern)
        assert match
        self._follows_minus = match[0] == "-"
        return Token(match[0].replace("×", "*"), match.start())

    def _value(self) -> Iterator[Token]:
        source = self._source
        start = source.at
        starts_with_name = source.sees(f"(?:{self._name}){_BEFORE_ANY_END}")
        is_id = source.sees(f"(?:{_TIMES_ID}){_BEFORE_ANY_END}")
        if source.sees(f"[0-9]+{_STOP}") and not is_id:
            yield Token("number", start, value=self._number())
            return
        if not source.sees(f"[0-9]* ?d?(?:{self._name}){_BEFORE_ANY_END}"):
            elsewhere.refuse_foreign_value(source)

        count = self._number() if source.sees("[0-9]") and not starts_with_name else None
        source.take(" ")
        label, die = self._die(count)
        times = 1 if count is None else count
        if die is not None and die.id is None and not self._follows_minus:
            self._ordinary_dice += times
        if count is not None:
            label = f"{count} {label}" if label[0].isdigit() else f"{count}{label}"
        is_one_named_die = count is None and die is not None and die.id is not None
        if is_one_named_die and source.sees(rf" ?(?:k|d ?[hl]){_STOP}"):
            source.fail("these letters may be more dice, or may keep or drop", "P+K, or 2Pkh")
        yield Token("dice", start, label, DiceValue(times, die))
        yield from self._modifiers(start)
        elsewhere.refuse_foreign_modifier(source, times)

    def _die(self, count: int | None) -> tuple[str, DieType | None]:
        """Read one kind of die, and return how it is printed, and what it is."""
        source = self._source
        if source.sees(f"d ?f{_BEFORE_ANY_END}"):
            elsewhere.refuse_fate_dice(source)
        if source.sees(f"d66{_BEFORE_ANY_END}") and (count is None or count > 1):
            elsewhere.refuse_d66(source, count)
        if source.take(f"d?bag{_BEFORE_ANY_END}"):
            return "bag", None
        if source.take(r"d\{"):
            faces = self._listed_faces()
            label = "d{" + ",".join(map(str, faces)) + "}"
            return label, DieType(f"d{len(faces)}", faces)

        if not source.sees(f"d[0-9]+{_BEFORE_ANY_END}"):
            d = "d ?" if count is not None else "d"  # With no count, "D P" is two names.
            # "dK" is the die K, and not D with its highest kept. So plain readings come first.
            named = source.take(f"({d})??({self._name}){_BEFORE_PLAIN_END}")
            named = named or source.take(f"({d})?({self._name}){_BEFORE_ANY_END}")
            if named:
                return self._named_die(named, count)
        if source.sees("d[0-9%]"):
            return self._ordinary_die()

        # The die is known, and what follows it is not. The next step will say what is wrong.
        if source.take(f"bag{_BEFORE_NO_LETTER}"):
            return "bag", None
        named = source.take(f"(d)?({self._name}){_BEFORE_NO_LETTER}")
        if named:
            return self._named_die(named, count)
        word = source.sees(r"[^\W\d]+")
        cause = f"there is no die called {word[0]!r}" if word else "a die is needed"
        source.fail(cause, '3P, 2d6, 5bag or "2d{-1,0,1}"')

    def _ordinary_die(self) -> tuple[str, DieType]:
        source = self._source
        source.take("d")
        start = source.at
        sides = 100 if source.take("%") else self._number()
        if not 1 <= sides <= MAX_SIDES:
            source.fail(f"a die has from 1 to {MAX_SIDES:,} sides", "2d6", start)
        return f"d{sides}", DieType(f"d{sides}", range(1, sides + 1))

    def _named_die(self, match: re.Match[str], count: int | None) -> tuple[str, DieType]:
        has_d, typed = match.groups()
        try:
            die = self._look_up(typed)
        except BadInput as error:
            self._source.fail(str(error), "3 30x20x10", match.start())
        if not has_d and self._is_ambiguous(typed, count):
            elsewhere.refuse_bare_letter(self._source, typed, count, match.start())
        label = f"d{die.name}" if self._is_ambiguous(spelling(die.name), count) else die.name
        return label, DieType(die.name, die.faces, die.id)

    def _look_up(self, typed: str) -> Die:
        if typed in self._names:
            return resolve(*self._names[typed])
        die = self._catalogue.die(typed)
        return resolve(die, self._own)

    def _is_ambiguous(self, name: str, count: int | None) -> bool:
        """Return whether a name that stands here with no d before it has another meaning."""
        if count is not None:
            return name == "d"
        return name in ("l", "h") and self._follows_minus and self._ordinary_dice > 1

    def _listed_faces(self) -> list[int]:
        faces = []
        while True:
            if not self._source.sees("[-+]?[0-9]"):
                self._source.fail("a face is needed", '"2d{-1,0,1}"')
            faces.append(self._number())
            if self._source.take(r"\}"):
                return faces
            if not self._source.take(","):
                self._source.fail("a comma or } is needed", '"2d{-1,0,1}"')

    def _modifiers(self, term_start: int) -> Iterator[Token]:
        """Yield the modifiers of a term, in whatever order they come. The parser judges that."""
        source = self._source
        while True:
            start = source.at
            if source.sees("!!?p"):
                source.fail("!p makes a die penetrate elsewhere", '"3d6!", which takes off nothing')
            elsewhere.refuse_ambiguous_modifier(source, term_start)
            if source.sees("!="):
                return  # This is a comparison for unequal.

            if word := source.take(r" ?(ro|rr|r)(?![a-z])"):
                yield Token("reroll", start, word[1], self._condition(word[1]))
            elif word := source.take("!!?"):
                # In "3d6!-1" and "3d6! > 2d6", what follows is no condition.
                has_condition = source.sees(f"(?!-){_CONDITION}(?={_AFTER_EXPLODING}| ?r|!)")
                condition = self._condition(word[0]) if has_condition else None
                yield Token("explode", start, word[0], condition)
            elif source.take(" ?count"):
                yield Token("count", start, "count", self._condition("count"))
            elif word := source.take(r" ?(k ?[hl]|d ?[hl]|k)"):
                number = self._number() if source.sees("[0-9]") else 1
                which = word[1].replace(" ", "")
                yield Token("keep", start, "kh" if which == "k" else which, number)
            else:
                return

    def _condition(self, word: str) -> Condition:
        symbol = self._source.take(_COMPARISON)
        if not self._source.sees("-?[0-9]"):
            self._source.fail(f"{word} needs a condition", f'"4d6 {word}1" or "4d6 {word}<=2"')
        return Condition(symbol[0] if symbol else "=", self._number())

    def _number(self) -> int:
        digits = self._source.take("[-+]?[0-9]+")
        assert digits
        number = int(digits[0])
        if abs(number) > MAX_NUMBER:
            self._source.fail(f"a number is at most {MAX_NUMBER:,}", "2d6 + 100", digits.start())
        return number
