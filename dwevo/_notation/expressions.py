"""The odds of an expression in dice notation, and rolling one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from math import comb
from os import PathLike
from typing import NamedTuple, NoReturn

from dwevo._catalogue.loading import load
from dwevo._catalogue.lookup import Catalogue, catalogue_or_shipped
from dwevo._notation.dice_lists import read_bag
from dwevo._notation.parser import COMPARISONS, Expression, Term, parse
from dwevo._odds import sums
from dwevo._odds.distribution import Distribution, as_distribution, from_sorted
from dwevo._odds.throws import Throw
from dwevo._odds.work_limit import MAX_WORK, OBJECT_BYTES, work_of
from dwevo._pieces.bag import Bag
from dwevo._pieces.die import Dice
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath
from dwevo._support.public import public_record
from dwevo._support.randomness import Seed, pick, random_stream
from dwevo._support.text import printable

_MAX_WORK = MAX_WORK // 20  # About three seconds, since the text may be a stranger's.
_FACE_WORK = 200 * OBJECT_BYTES  # For each face of a die, on its way to a distribution.


@public_record
class RolledDie(NamedTuple):
    """One die of a roll.

    Attributes
    ----------
    name, face, kept, term
        Its name, its number, whether it counts, and its term's place in the expression.

    Examples
    --------
    >>> dwevo.roll("A").dice[0].face
    1
    """

    name: str
    face: int
    kept: bool
    term: int


@public_record
@dataclass(frozen=True)
class Rolled:
    """What `roll` gives.

    Attributes
    ----------
    total, dice, success, text
        The sum, each die, whether the comparison held, and the printed line.

    Examples
    --------
    >>> dwevo.roll("2A + 1").total
    3
    """

    total: int
    dice: tuple[RolledDie, ...]
    success: bool | None
    text: str

    def __str__(self) -> str:
        return self.text


def odds(
    expression: str,
    *,
    bag: Dice | StrPath | None = None,
    catalogue: Catalogue | StrPath | None = None,
) -> Distribution:
    """Return the exact distribution of an expression in dice notation.

    Parameters
    ----------
    expression : str
        Such as "3P + 2d6 - 1" or "5bag >= 7".
    bag : Dice or StrPath, optional
        What "5bag" draws from. By default the 29. Its dice's names come before the catalogue's.
    catalogue : Catalogue or StrPath, optional
        Whose letters the names are. By default ours.

    Returns
    -------
    Distribution

    Examples
    --------
    >>> dwevo.odds("4d6kh3").mean, dwevo.odds("2bag = 0")[True]
    (Fraction(15869, 1296), Fraction(107, 522))
    """
    (terms, comparison), drawn_from = _read(expression, bag, catalogue)
    groups = [[term] for term in terms if term.faces is not None]
    groups += filter(None, [[term for term in terms if term.faces is None]])
    questions = [partial(_odds_of, group, drawn_from) for group in groups]
    _require_little_work(groups, questions, drawn_from)
    total = sum((question() for question in questions), as_distribution(0))
    if comparison is None:
        return total
    return total.map(lambda points: COMPARISONS[comparison[0]](points, comparison[1]))


def roll(
    expression: str,
    rng: Seed = None,
    *,
    bag: Dice | StrPath | None = None,
    catalogue: Catalogue | StrPath | None = None,
) -> Rolled:
    """Roll an expression in dice notation.

    Parameters
    ----------
    expression : str
        Such as "3P + 2d6 - 1" or "5bag >= 7".
    rng : Seed, optional
        Where chance comes from.
    bag : Dice or StrPath, optional
        What "5bag" draws from. By default the 29. Its dice's names come before the catalogue's.
    catalogue : Catalogue or StrPath, optional
        Whose letters the names are. By default ours.

    Returns
    -------
    Rolled

    Examples
    --------
    >>> import random
    >>> print(dwevo.roll("4d6kh3 + P - 1", rng=random.Random(1)))
    4d6kh3 [2, 5, 3; dropped 1] + P [P: 3] - 1 = 12
    """
    return roller(expression, bag, catalogue)(rng)


def roller(
    expression: str, bag: Dice | StrPath | None, catalogue: Catalogue | StrPath | None
) -> Callable[[Seed], Rolled]:
    """Read an expression once, to roll it many times."""
    return partial(_rolled, *_read(expression, bag, catalogue))


def _read(
    expression: str, bag: Dice | StrPath | None, catalogue: Catalogue | StrPath | None
) -> tuple[Expression, Bag]:
    letters = (
        load(catalogue)
        if isinstance(catalogue, str | PathLike)
        else catalogue_or_shipped(catalogue)
    )
    dice = read_bag(bag, letters) if isinstance(bag, str | PathLike) else letters.bag(bag)
    parsed = parse(expression, () if bag is None else dice.dice, letters.dice(zero=True))
    if (drawn := _draws(parsed.terms)) > len(dice):
        raise BadInput(f"cannot draw {drawn} dice from a bag of {len(dice)}; draw fewer")
    return parsed, dice


def _draws(terms: Sequence[Term]) -> int:
    return sum(term.times for term in terms if term.faces is None)


def _odds_of(terms: Sequence[Term], bag: Bag) -> Distribution:
    """Of one term with dice of its own, or of all those that draw from the bag."""
    first = terms[0]
    if first.faces is not None:
        flip = -1 if first.keeps_lowest else 1  # The lowest are the highest of the negatives.
        rolls = [Counter(flip * face for face in first.faces)] * first.times
        return from_sorted(sums.highest(rolls, first.times, first.keep, copies=True)) * (
            flip * first.sign
        )
    if all(term.keep == term.times for term in terms):
        added = _draws([term for term in terms if term.sign > 0])
        return bag.lead(added, _draws(terms) - added)
    if len(terms) == 1:
        kept = bag.lowest if first.keeps_lowest else bag.highest
        return kept(first.times, first.keep) * first.sign

    def total(hands: Sequence[Throw]) -> int:
        pairs = zip(terms, hands, strict=True)
        return sum(term.sign * hand[at] for term, hand in pairs for at in term.kept(hand))

    return bag.deal(*(term.times for term in terms)).map(total)


def _require_little_work(
    groups: Sequence[Sequence[Term]], questions: Sequence[Callable[[], object]], bag: Bag
) -> None:
    """Add up the work of every part, and of joining the parts, before any of it is done."""

    def refuse() -> NoReturn:
        raise BadInput(
            "the exact odds of this are past the limit for an expression, which is a few seconds; "
            "use fewer or smaller dice, or roll it"
        )

    bags_faces = [face for die in bag for face in die.faces]
    work = _FACE_WORK * sum(len(group[0].faces or ()) for group in groups)
    outcomes, spread, size = 1, 0, 0  # Bounds for the sum so far. `size` is of a weight, in bytes.
    for group, question in zip(groups, questions, strict=True):
        if work > _MAX_WORK:
            refuse()
        faces = group[0].faces or bags_faces
        dice, kept = sum(term.times for term in group), sum(term.keep for term in group)
        reach = kept * (max(faces) - min(faces))
        own = min(
            reach + 1, len(faces) if dice == 1 else comb(len(faces) + dice, dice) ** len(group)
        )
        own_size = dice * len(faces).bit_length() // 8
        pair = 5 * OBJECT_BYTES + size + own_size + size * own_size // 8
        work += work_of(question) + outcomes * own * pair + own * (own_size + 30 * OBJECT_BYTES)
        spread, size = spread + reach, size + own_size
        outcomes = min(outcomes * own, spread + 1)
        work += outcomes * 20 * OBJECT_BYTES
    if work > _MAX_WORK:
        refuse()


def _rolled(expression: Expression, bag: Bag, rng: Seed) -> Rolled:
    source = random_stream(rng)
    draws = _draws(expression.terms)
    drawn = iter(bag.draw(draws, source)[0] if draws else ())
    total, dice, parts = 0, list[RolledDie](), []
    for place, term in enumerate(expression.terms):
        if term.faces is None:
            hand = [(die.name, die.roll(rng=source)) for die in islice(drawn, term.times)]
        else:
            name = term.name or f"d{len(term.faces)}"
            hand = [(name, pick(term.faces, source)) for _ in range(term.times)]
        kept = set(term.kept([face for _, face in hand]))
        rolled = [RolledDie(*shown, at in kept, place) for at, shown in enumerate(hand)]
        total += term.sign * sum(die.face for die in rolled if die.kept)
        parts += ["-" if term.sign < 0 else "+", term.text]
        if not term.text.isdecimal():
            dice += rolled
            parts.append(_faces_text(rolled, are_named=term.faces is None or bool(term.name)))
    text, success = f"{' '.join(parts).removeprefix('+ ')} = {total}", None
    if expression.comparison:
        symbol, number = expression.comparison
        success = COMPARISONS[symbol](total, number)
        text += f" ({symbol} {number}: {'success' if success else 'failure'})"
    return Rolled(total, tuple(dice), success, printable(text))


def _faces_text(dice: Sequence[RolledDie], are_named: bool) -> str:
    kept, dropped = (
        ", ".join(f"{die.name}: " * are_named + str(die.face) for die in dice if die.kept == wanted)
        for wanted in (True, False)
    )
    return f"[{'; '.join(filter(None, [kept, dropped and f'dropped {dropped}']))}]"
