"""Rolling a parsed expression, and spelling the result."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from dwevo._notation.rolled import Rolled, RolledDie, dice_text
from dwevo._notation.tree import (
    COMPARISONS,
    PLAINLY,
    Brackets,
    Dice,
    DieType,
    Expression,
    Negative,
    Node,
    Number,
    Throwing,
    dice_terms,
    evaluate,
    leaves,
)
from dwevo._support.public import unchecked
from dwevo._support.randomness import Seed, pick, random_stream
from dwevo._support.text import printable

Piece = str | int  # Text, or the place of a term whose dice stand there.


class Roller:
    """An expression that is ready to be rolled many times."""

    def __init__(self, expression: Expression) -> None:
        self._expression = expression
        self._draws = sum(term.times for term in expression.terms if term.die is None)
        self._left = _pieces(expression.left, opens_the_line=True)
        self._to_roll = list(leaves(expression.left))
        self._right: list[Piece] = []
        self._right_has_dice = False
        if expression.comparison:
            _, right = expression.comparison
            self._right = _pieces(right)
            self._right_has_dice = any(dice_terms(right))
            self._to_roll += dice_terms(right)

    def __call__(self, rng: Seed) -> Rolled:
        expression = self._expression
        source = random_stream(rng)
        drawn = self._draw(source)

        all_dice: list[RolledDie] = []
        values: dict[Node, int] = {}
        shown: dict[int, str] = {}
        for term in self._to_roll:
            if isinstance(term, Number):
                # A number counts as a die with one face. What a seed gives rests on that.
                pick([term.value], source)
                continue
            hand = islice(drawn, term.times) if term.die is None else [term.die] * term.times
            dice = _roll_term(term, list(hand), source)
            all_dice += dice
            values[term] = term.value([die.face for die in dice if die.kept])
            shown[term.place] = dice_text(dice)

        total = evaluate(expression.left, values)
        pieces = [*self._left, f" = {total}"]
        success = None
        if expression.comparison:
            symbol, right = expression.comparison
            target = evaluate(right, values)
            success = COMPARISONS[symbol](total, target)
            working = [*self._right, " = "] if self._right_has_dice else []
            verdict = "success" if success else "failure"
            pieces += [f" ({symbol} ", *working, f"{target}: {verdict})"]
        if expression.comment:
            pieces.append(f" # {printable(expression.comment)}")

        text = "".join([shown[piece] if isinstance(piece, int) else piece for piece in pieces])
        return unchecked(
            Rolled,
            total=total,
            dice=tuple(all_dice),
            success=success,
            text=text,
            comment=expression.comment,
            _pieces=tuple(pieces),
        )

    def _draw(self, source: Seed) -> Iterator[DieType]:
        """Draw the dice of all the bag's terms at once, before any die is rolled."""
        if self._expression.bag is None or self._draws == 0:
            return iter(())
        hand, _ = self._expression.bag.draw(self._draws, source)
        return iter([DieType(die.name, die.faces, die.id) for die in hand])


def _roll_term(term: Dice, hand: Sequence[DieType], source: Seed) -> list[RolledDie]:
    throws = [_throw(die.faces, term.throwing, source) for die in hand]
    if term.keep == term.times:
        is_kept = [True] * term.times
    else:
        places = set(term.kept_places([face for face, _ in throws]))
        is_kept = [at in places for at in range(term.times)]
    return [
        RolledDie._make((die.name, face, kept, term.place, rolls, die.id))
        for die, (face, rolls), kept in zip(hand, throws, is_kept, strict=True)
    ]


def _throw(faces: Sequence[int], throwing: Throwing, source: Seed) -> tuple[int, tuple[int, ...]]:
    """Throw one die, and return what it counts as and every face that it showed."""
    face = pick(faces, source)
    if throwing == PLAINLY:
        return face, (face,)

    rolls = [face]
    while throwing.reroll and throwing.reroll.holds(face):
        face = pick(faces, source)
        rolls.append(face)
        if throwing.rerolls_once:
            break

    total = face
    explosion = throwing.explosion(faces) if throwing.explodes else None
    if explosion and explosion.holds(face):
        for _ in range(throwing.most_explosions(faces)):
            if not explosion.holds(face):
                break
            face = pick(faces, source)
            rolls.append(face)
            total += face
    return total, tuple(rolls)


def _pieces(node: Node, opens_the_line: bool = False) -> list[Piece]:
    if isinstance(node, Number):
        return [str(node.value)]
    if isinstance(node, Dice):
        return [f"{printable(node.text)} [", node.place, "]"]
    if isinstance(node, Brackets):
        return ["(", *_pieces(node.inner), ")"]
    if isinstance(node, Negative):
        return ["- " if opens_the_line else "-", *_pieces(node.inner)]
    pieces = _pieces(node.first, opens_the_line)
    for symbol, operand in node.rest:
        pieces += [f" {symbol} ", *_pieces(operand)]
    return pieces
