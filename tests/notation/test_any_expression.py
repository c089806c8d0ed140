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
from dwevo._notation.tree import COMPARISONS, OPERATIONS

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
    depth = 20 if term.explodes else 0
    first = Fraction(standing.count(max(faces)), len(standing))
    while depth and first * Fraction(faces.count(max(faces)), len(faces)) ** depth >= 1e-6:
        depth += 1
    chances = Counter()
    for face in standing:
        for total, chance in after_exploding(face, faces, depth).items():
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


class AlwaysHighest(random.Random):
    def choice(self, faces):
        return max(faces)


@pytest.mark.parametrize(
    ("text", "explosions", "first", "again"),
    [
        ("d6!", 20, "1/6", "1/6"),
        ("d2!", 20, "1/2", "1/2"),
        ("d2r1!", 20, "1", "1/2"),
        ("d6!>=3", 34, "2/3", "2/3"),
        ("d6r1!>=3", 34, "4/5", "2/3"),
        ("d6ro<3!>=3", 34, "8/9", "2/3"),
        ("d6r<3!>=3", 35, "1", "2/3"),
        ("d20!>=2", 269, "19/20", "19/20"),
    ],
)
def test_a_die_is_cut_short_under_once_in_a_million(text, explosions, first, again):
    cut_short = Fraction(first) * Fraction(again) ** explosions
    assert cut_short < Fraction(1, 10**6)
    assert explosions == 20 or cut_short / Fraction(again) >= Fraction(1, 10**6)
    (die,) = dwevo.roll(text, AlwaysHighest()).dice
    assert len(die.rolls) == explosions + 1
    assert max(dwevo.odds(text)) == die.face


def test_a_deep_explosion_has_nearly_its_true_mean():
    assert 0 < 210 - dwevo.odds("d20!>=2").mean < 0.001


@pytest.mark.parametrize("symbol", ["<", "<=", "=", ">=", ">"])
@pytest.mark.parametrize("keep", ["kh2", "kl3"])
def test_counting_the_kept_dice(symbol, keep):
    holds = COMPARISONS[symbol]
    for number in range(6):
        counts = Counter()
        for throw in product(range(1, 5), repeat=4):
            kept = sorted(throw, reverse=keep == "kh2")[: int(keep[-1])]
            counts[sum(holds(face, number) for face in kept)] += 1
        assert dwevo.odds(f"4d4 {keep} count{symbol}{number}") == dwevo.Distribution(counts)


def test_adding_an_ordinary_die_is_adding_each_pair():
    parts = ["d20", "d7*2", "d{1,1,2,2,3,3,4,4,5,5,6,6}", "3d6", "d30/4"]
    for first, symbol, second in product(parts, "+-", parts):
        expected = OPERATIONS[symbol](dwevo.odds(first), dwevo.odds(second))
        assert dwevo.odds(f"{first} {symbol} {second}") == expected


def test_small_questions_are_answered():
    d6 = dwevo.odds("d6")
    assert dwevo.odds("*".join(["d6"] * 8)) == prod([d6] * 8)
    assert dwevo.odds("2d10000kh")[10_000] == Fraction(19_999, 10**8)
    assert dwevo.odds("3bag*3bag*3bag").at_least(1) < dwevo.odds("3bag*3bag").at_least(1)
    few = dwevo.bag(list("ABDMZR"))
    by_hands = few.deal(2, 2, 2).map(lambda hands: prod(map(sum, hands)))
    assert dwevo.odds("2bag*2bag*2bag", bag=few) == by_hands


@pytest.mark.parametrize("deal_work", [0, 10**30])
def test_both_ways_of_sharing_the_bag_agree(deal_work, monkeypatch):
    bag = dwevo.bag(list("ABDMZR"))
    expected = bag.deal(3, 2).map(lambda hands: sum(hands[0][:2]) * min(hands[1]))
    monkeypatch.setattr("dwevo._odds.throws.deal_work", lambda *_: deal_work)
    assert dwevo.odds("3bag kh2 * 2bag kl", bag=bag) == expected
