"""A parsed expression. Nodes compare by identity, since two equal terms are still two rolls."""

from __future__ import annotations

import operator
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from dwevo._pieces.bag import Bag

FEWEST_EXPLOSIONS = 20  # Every die may explode so often, however unlikely that is.
MOST_EXPLOSIONS = 300
_RARELY = Fraction(1, 10**6)
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Condition(NamedTuple):
    symbol: str
    number: int

    def __str__(self) -> str:
        is_bare = self.symbol in ("=", "==") and self.number >= 0
        return str(self.number) if is_bare else f"{self.symbol}{self.number}"

    def holds(self, face: int) -> bool:
        return COMPARISONS[self.symbol](face, self.number)

    def among(self, rising_faces: Sequence[int]) -> Sequence[int]:
        """Return the faces that meet it, without a look at each: a die may have a million."""
        bounds = [
            0,
            bisect_left(rising_faces, self.number),
            bisect_right(rising_faces, self.number),
            len(rising_faces),
        ]
        # The faces below the number, at it and above it each meet it or not, all alike.
        parts = [part for part in range(3) if self.holds(self.number - 1 + part)]
        return rising_faces[bounds[parts[0]] : bounds[parts[-1] + 1]]


class Throwing(NamedTuple):
    """How each die of a term is thrown: what is rolled again, and what explodes."""

    reroll: Condition | None = None
    rerolls_once: bool = False
    explodes: bool = False
    explode_on: Condition | None = None  # By default, each die's own highest face.

    def explosion(self, faces: Sequence[int]) -> Condition:
        highest = faces[-1] if isinstance(faces, range) else max(faces)
        return self.explode_on or Condition("=", highest)

    def most_explosions(self, faces: Sequence[int]) -> int:
        """Return how often a die may explode, so that it is cut short under once in a million.

        For a die that would need more than the limit, it is one more than the limit.
        """
        return _most_explosions(self, faces if isinstance(faces, range) else tuple(sorted(faces)))


@lru_cache(maxsize=1024)
def _most_explosions(throwing: Throwing, faces: Sequence[int]) -> int:
    explosion = throwing.explosion(faces)
    exploding = len(explosion.among(faces))
    again = Fraction(exploding, len(faces))
    rerolled = throwing.reroll.among(faces) if throwing.reroll else ()
    standing_and_exploding = exploding - len(explosion.among(rerolled))
    if throwing.rerolls_once:
        first = (standing_and_exploding + len(rerolled) * again) / len(faces)
    else:
        first = Fraction(standing_and_exploding, len(faces) - len(rerolled))

    explosions = FEWEST_EXPLOSIONS
    cut_short = first * again**explosions
    while cut_short >= _RARELY and explosions <= MOST_EXPLOSIONS:
        explosions += 1
        cut_short *= again
    return explosions


PLAINLY = Throwing()


class DieType(NamedTuple):
    name: str
    faces: Sequence[int]
    id: str | None = None  # Only a die of the catalogue or the bag has one.


@dataclass(frozen=True, eq=False)
class Dice:
    """A term such as 4d6ro1kh3."""

    text: str
    place: int  # Among the terms of the expression, plain numbers too.
    times: int
    die: DieType | None  # None for dice from the bag.
    throwing: Throwing
    keep: int
    keeps_lowest: bool
    count: Condition | None

    def kept_places(self, faces: Sequence[int]) -> list[int]:
        order = sorted(range(len(faces)), key=faces.__getitem__, reverse=not self.keeps_lowest)
        return order[: self.keep]

    def value(self, kept_faces: Sequence[int]) -> int:
        if self.count is None:
            return sum(kept_faces)
        return sum(map(self.count.holds, kept_faces))


@dataclass(frozen=True, eq=False)
class Number:
    value: int


@dataclass(frozen=True, eq=False)
class Negative:
    inner: Node


@dataclass(frozen=True, eq=False)
class Brackets:
    inner: Node


@dataclass(frozen=True, eq=False)
class Chain:
    """Operations of one precedence, from left to right: a sum, or a product."""

    first: Node
    rest: tuple[tuple[str, Node], ...]

    @property
    def is_sum(self) -> bool:
        symbol, _ = self.rest[0]
        return symbol in "+-"


Node = Dice | Number | Negative | Brackets | Chain


class Expression(NamedTuple):
    left: Node
    comparison: tuple[str, Node] | None
    comment: str
    bag: Bag | None  # None if nothing is drawn.
    terms: list[Dice]  # All of them, in the order of the text.


def children(node: Node) -> list[Node]:
    if isinstance(node, Negative | Brackets):
        return [node.inner]
    if isinstance(node, Chain):
        return [node.first, *(operand for _, operand in node.rest)]
    return []


def leaves(node: Node) -> Iterator[Dice | Number]:
    if isinstance(node, Dice | Number):
        yield node
    for child in children(node):
        yield from leaves(child)


def dice_terms(node: Node) -> Iterator[Dice]:
    return (leaf for leaf in leaves(node) if isinstance(leaf, Dice))


def evaluate(node: Node, known: Mapping[Node, int]) -> int:
    """Work a node out, given the values of its dice, or of parts that hold them."""
    if node in known:
        return known[node]
    if isinstance(node, Number):
        return node.value
    if isinstance(node, Negative):
        return -evaluate(node.inner, known)
    if isinstance(node, Brackets):
        return evaluate(node.inner, known)
    assert isinstance(node, Chain)
    total = evaluate(node.first, known)
    for symbol, operand in node.rest:
        total = OPERATIONS[symbol](total, evaluate(operand, known))
    return total
