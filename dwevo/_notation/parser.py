"""Parsing an expression by recursive descent. Nothing in the text is ever run.

expression   sum [comparison sum] [# comment]
sum          product, joined by + and -
product      value, joined by * and /
value        any number of signs, and then a number, a sum in brackets, or dice
dice         a die and its count; then at most one each of: reroll, explode, keep or drop, count
"""

import reprlib
from collections.abc import Sequence

from dwevo._catalogue.lookup import Catalogue
from dwevo._notation import elsewhere
from dwevo._notation.rolled import MAX_DICE
from dwevo._notation.source import Source
from dwevo._notation.tokens import Token, Tokenizer
from dwevo._notation.tree import (
    COMPARISONS,
    MOST_EXPLOSIONS,
    Brackets,
    Chain,
    Condition,
    Dice,
    DieType,
    Expression,
    Negative,
    Node,
    Number,
    Throwing,
    dice_terms,
    evaluate,
)
from dwevo._pieces.bag import Bag
from dwevo._support.errors import BadInput

MAX_LENGTH = 500
MAX_DEPTH = 50  # Of brackets.
MAX_THROWS_PER_DIE = 100  # On average, for a die that is rolled until it meets no condition.
_MODIFIERS = ("reroll", "explode", "keep", "count")


def parse(text: str, own_bag: Bag | None, catalogue: Catalogue) -> Expression:
    """Parse an expression that draws from `own_bag`, or else from all the catalogue's dice."""
    if not isinstance(text, str):
        raise BadInput(f'an expression is text such as "2d6 + 1", not {reprlib.repr(text)}')
    if len(text) > MAX_LENGTH:
        raise BadInput(f"an expression has at most {MAX_LENGTH} characters, not {len(text):,}")
    return _Parser(text, own_bag, catalogue).expression()


def require_enough_in_bag(terms: Sequence[Dice], bag: Bag | None) -> None:
    drawn = sum(term.times for term in terms if term.die is None)
    if bag is not None and drawn > len(bag):
        raise BadInput(f"cannot draw {drawn} dice from a bag of {len(bag)}; draw fewer")


class _Parser:
    def __init__(self, text: str, own_bag: Bag | None, catalogue: Catalogue) -> None:
        self._source = Source(text)
        self._own_bag = own_bag
        self._catalogue = catalogue
        self._tokens = list(Tokenizer(self._source, own_bag or (), catalogue))
        self._at = 0
        self._depth = 0
        self._values = 0  # The numbers and terms so far.
        self._terms: list[Dice] = []
        self._bag: Bag | None = None  # It is fetched only if something is drawn.

    def expression(self) -> Expression:
        left = self._sum()
        symbol = self._take(*COMPARISONS)
        comparison = (symbol.kind, self._sum()) if symbol else None
        end = self._take("end")
        if end is None:
            stray = self._tokens[self._at]
            if stray.kind == ")":
                self._source.fail("this bracket was never opened", '"(2d6 + 6) * 5"', stray.at)
            self._source.fail("an expression has only one comparison", '"2d6 >= d12"', stray.at)

        if sum(term.times for term in self._terms) > MAX_DICE:
            raise BadInput(f"an expression rolls at most {MAX_DICE:,} dice")
        require_enough_in_bag(self._terms, self._bag)
        return Expression(left, comparison, end.value, self._bag, self._terms)

    def _take(self, *kinds: str) -> Token | None:
        token = self._tokens[self._at]
        if token.kind not in kinds:
            return None
        self._at += 1
        return token

    def _sum(self) -> Node:
        first = self._product()
        rest = []
        while sign := self._take("+", "-"):
            rest.append((sign.kind, self._product()))
        return Chain(first, tuple(rest)) if rest else first

    def _product(self) -> Node:
        first = self._signed_value()
        rest = []
        while symbol := self._take("*", "/"):
            operand = self._signed_value()
            if symbol.kind == "/":
                self._require_divisor(operand, symbol)
            rest.append((symbol.kind, operand))
        return Chain(first, tuple(rest)) if rest else first

    def _require_divisor(self, divisor: Node, symbol: Token) -> None:
        if any(dice_terms(divisor)):
            elsewhere.refuse_rounding_letter(self._source, symbol.at)
            self._source.fail("a divisor has no dice", "8d6/2", symbol.at)
        if evaluate(divisor, {}) == 0:
            self._source.fail("this divides by 0", "8d6/2", symbol.at)

    def _signed_value(self) -> Node:
        is_negative = False
        while sign := self._take("+", "-"):
            if sign.kind == "-":
                is_negative = not is_negative
        value = self._value()
        return Negative(value) if is_negative else value

    def _value(self) -> Node:
        token = self._take("(", "number", "dice")
        assert token  # The tokenizer gives nothing else here.
        if token.kind == "(":
            return self._brackets(token)
        self._values += 1
        return Number(token.value) if token.kind == "number" else self._dice(token)

    def _brackets(self, opening: Token) -> Node:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            self._source.fail(f"brackets nest at most {MAX_DEPTH} deep", "fewer", opening.at)
        inner = self._sum()
        if self._tokens[self._at].kind in COMPARISONS:
            at = self._tokens[self._at].at
            self._source.fail("a comparison cannot stand in brackets", '"5d10 count>=8"', at)
        if not self._take(")"):
            self._source.fail("this bracket is never closed", '"(2d6 + 6) * 5"', opening.at)
        self._depth -= 1
        return Brackets(inner)

    def _dice(self, token: Token) -> Dice:
        times, die = token.value
        if times > MAX_DICE:
            self._source.fail(f"an expression rolls at most {MAX_DICE:,} dice", "100d6", token.at)
        if die is None:
            self._bag = self._catalogue.bag() if self._own_bag is None else self._own_bag

        reroll, explode, keep, count = (self._take(kind) for kind in _MODIFIERS)
        if misplaced := self._take(*_MODIFIERS):
            cause = "modifiers come once each, in the order reroll, explode, keep or drop, count"
            self._source.fail(cause, '"4d6 ro1 !! kh3"', misplaced.at)
        if explode and explode.text == "!" and (keep or count):
            cause = "beside keep, drop or count, ! makes each explosion a separate die elsewhere"
            self._source.fail(cause, '"10d10!!kh5", where each die keeps its own sum', explode.at)

        throwing = Throwing(
            reroll=reroll.value if reroll else None,
            rerolls_once=reroll is not None and reroll.text == "ro",
            explodes=explode is not None,
            explode_on=explode.value if explode else None,
        )
        if reroll:
            self._require_sound_reroll(reroll, die)
        if explode:
            self._require_sound_explosion(explode, throwing, die)

        term = Dice(
            text=_term_text(token, [reroll, explode, keep, count]),
            place=self._values - 1,
            times=times,
            die=die,
            throwing=throwing,
            keep=self._dice_kept(keep, times),
            keeps_lowest=keep is not None and keep.text in ("kl", "dh"),
            count=count.value if count else None,
        )
        self._terms.append(term)
        return term

    def _dice_kept(self, keep: Token | None, times: int) -> int:
        if keep is None:
            return times
        drops = keep.text.startswith("d")
        if keep.value > times:
            verb = "dropped" if drops else "kept"
            self._source.fail(f"of {times} dice, no more can be {verb}", "4d6kh3", keep.at)
        return times - keep.value if drops else keep.value

    def _possible_dice(self, die: DieType | None) -> list[tuple[str, Sequence[int]]]:
        """Return the name and the rising faces of each die that a term may roll."""
        if die is None:
            return [(each.name, sorted(each.faces)) for each in self._bag or ()]
        return [(die.name, die.faces if isinstance(die.faces, range) else sorted(die.faces))]

    def _require_sound_reroll(self, reroll: Token, die: DieType | None) -> None:
        condition: Condition = reroll.value
        dice = self._possible_dice(die)
        if not any(condition.among(faces) for _, faces in dice):
            self._source.fail("no face can meet this reroll", "2d6ro1", reroll.at)
        if reroll.text == "ro":
            return
        for name, faces in dice:
            standing = len(faces) - len(condition.among(faces))
            if standing == 0:
                cause = f"every face of {name} would be rolled again, for ever"
                self._source.fail(cause, "ro, which rolls again once", reroll.at)
            if len(faces) > standing * MAX_THROWS_PER_DIE:
                cause = f"{name} would take over {MAX_THROWS_PER_DIE} throws on average"
                self._source.fail(cause, "a die with only the faces that may stand", reroll.at)

    def _require_sound_explosion(
        self, explode: Token, throwing: Throwing, die: DieType | None
    ) -> None:
        exploding_faces = 0
        for name, faces in self._possible_dice(die):
            exploding = len(throwing.explosion(faces).among(faces))
            if exploding == len(faces):
                cause = f"every face of {name} would explode"
                self._source.fail(cause, 'a condition, as in "3bag!>=3"', explode.at)
            if throwing.most_explosions(faces) > MOST_EXPLOSIONS:
                cause = f"{name} would too often explode more than {MOST_EXPLOSIONS} times"
                self._source.fail(cause, "a condition that fewer faces meet", explode.at)
            exploding_faces += exploding
        if exploding_faces == 0:
            advice = '"(3d6!)>=10" to compare the total'
            self._source.fail("no face can meet this explosion", advice, explode.at)


def _term_text(dice: Token, modifiers: Sequence[Token | None]) -> str:
    """Spell a term, with a space wherever two words would otherwise run together."""
    text = dice.text
    for modifier in filter(None, modifiers):
        if modifier.kind == "count" or (text[-1].isalpha() and modifier.kind != "explode"):
            text += " "
        text += modifier.text
        if modifier.value is not None:
            text += str(modifier.value)
    return text
