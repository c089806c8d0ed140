"""Random expressions with every modifier, against a plain twin that lists every outcome."""

import operator
import random
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import prod
from typing import NamedTuple

import pytest
from scipy.stats import binom

import dwevo

BAG = dwevo.bag(list("ZMD"))
FACES = {"d3": (1, 2, 3), "M": dwevo.die("M").faces, "d{-2,0,0}": (-2, 0, 0), "bag": None}
SHAPES = {
    "{0}": lambda a, b: a,
    "{0} + {1}": operator.add,
    "{0} - {1}": operator.sub,
    "{0} * {1}": operator.mul,
    "-({0} + 1) / 2 - -{1}": lambda a, b: -(a + 1) // 2 + b,
    "({0} - 2) * (3 + {1})": lambda a, b: (a - 2) * (3 + b),
    "({0}) > {1}": operator.gt,
    "({0}) + 1 = {1} * 2": lambda a, b: a + 1 == b * 2,
}


class Term(NamedTuple):
    times: int
    die: str
    reroll: str
    explodes: bool
    keep: str
    counts: bool

    @property
    def rerolled_face(self):
        return 1 if self.die == "d3" else 0

    def __str__(self):
        reroll = f"{self.reroll}{self.rerolled_face}" if self.reroll else ""
        explode = "!!" if self.explodes else ""
        count = "count>=2" if self.counts else ""
        return f"{self.times}{self.die} {reroll} {explode} {self.keep} {count}"

    def value(self, faces):
        rising = sorted(faces)
        kept = {
            "": rising,
            "kh": rising[-1:],
            "kl": rising[:1],
            "dl": rising[1:],
            "dh": rising[:-1],
        }
        if self.counts:
            return sum(face >= 2 for face in kept[self.keep])
        return sum(kept[self.keep])


def random_term(rng, most_dice):
    explodes = rng.random() < 0.25
    return Term(
        times=rng.randint(1, min(most_dice, 2) if explodes else most_dice),
        die=rng.choice([*FACES, "bag", "bag"]),
        reroll=rng.choice(["", "", "r", "ro"]),
        explodes=explodes,
        keep=rng.choice(["", "", "kh", "kl", "dl", "dh"]),
        counts=rng.random() < 0.3,
    )


def after_exploding(face, faces, throws_left):
    if face != max(faces) or throws_left == 0:
        return {face: Fraction(1)}
    chances = Counter()
    for following in set(faces):
        share = Fraction(faces.count(following), len(faces))
        for rest, chance in after_exploding(following, faces, throws_left - 1).items():
            chances[face + rest] += share * chance
    return chances


def one_die(term, faces):
    standing = list(faces)
    if term.reroll == "r":
        standing = [face for face in faces if face != term.rerolled_face]
    if term.reroll == "ro":
        pairs = product(faces, faces)
        standing = [second if first == term.rerolled_face else first for first, second in pairs]
    chances = Counter()
    for face in standing:
        for total, chance in after_exploding(face, faces, 20 if term.explodes else 0).items():
            chances[total] += chance / len(standing)
    return chances


def one_term(term, hand):
    chances = Counter()
    for throw in product(*(one_die(term, faces).items() for faces in hand)):
        chances[term.value([face for face, _ in throw])] += prod(chance for _, chance in throw)
    return chances


def by_listing(terms, combine):
    draws = sum(term.times for term in terms if term.die == "bag")
    deals = list(permutations(BAG, draws))
    chances = Counter()
    for drawn in map(iter, deals):
        first, second = (
            one_term(term, [FACES[term.die] or next(drawn).faces for _ in range(term.times)])
            for term in terms
        )
        for (a, a_chance), (b, b_chance) in product(first.items(), second.items()):
            chances[combine(a, b)] += a_chance * b_chance / len(deals)
    return dict(chances)


@pytest.mark.parametrize("seed", range(120))
def test_odds_are_those_of_the_listing_and_rolls_follow_them(seed):
    rng = random.Random(seed)
    first = random_term(rng, 2)
    terms = [first, random_term(rng, 3 - first.times)]
    shape = rng.choice(list(SHAPES))
    text = shape.format(*terms)
    chances = dwevo.odds(text, bag=BAG)
    assert dict(chances) == by_listing(terms, SHAPES[shape])

    rolls = [dwevo.roll(text, rng, bag=BAG) for _ in range(150)]
    seen = Counter(one.total if one.success is None else one.success for one in rolls)
    assert seen.keys() <= chances.keys()
    for outcome, times in seen.items():
        low, high = binom.interval(1 - 1e-7, len(rolls), float(chances[outcome]))
        assert low <= times <= max(high, 1)


def test_a_die_explodes_at_most_twenty_times_in_odds_and_rolls_alike():
    text = "d1000!>1"
    lengths = {len(dwevo.roll(text, seed).dice[0].rolls) for seed in range(20)}
    assert max(lengths) == 21
    assert max(dwevo.odds("d6!")) == 21 * 6
