"""The general operations, against a walk over every way that the dice can come."""

import random
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import prod

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import dwevo
from dwevo import Die, Distribution

BAG = dwevo.bag()
EACH = [
    None,
    lambda die: die.distribution.map(lambda face: face or die.distribution),
    lambda die: die.distribution.map(lambda face: face + die.distribution if face > 2 else face),
    lambda die: (die.distribution - 2) * Fraction(3, 2),
    lambda die: die.distribution.map(lambda face: face >= 2),
    lambda die: max(die.faces),
]


def mixed_bag(rng):
    sides = rng.choices([4, 6, 6, 8, 10], k=3)
    pool = [Die(rng.choices([0, 0, 1, 3, rng.choice([2, 40])], k=n)) for n in sides]
    return dwevo.bag(rng.choices(pool, k=4))


def in_order_drawn(bag, k, replace=False, each=None):
    rolls = [each(die) if each else die.distribution for die in bag]
    rolls = [roll.items() if isinstance(roll, Distribution) else [(roll, 1)] for roll in rolls]
    chances = Counter()
    for hand in product(rolls, repeat=k) if replace else permutations(rolls, k):
        for faces in product(*hand):
            chances[tuple(face for face, _ in faces)] += prod(chance for _, chance in faces)
    return chances


def answer(draws, question):
    chances = Counter()
    for faces, chance in draws.items():
        chances[question(faces)] += chance
    return Distribution(chances)


def falling(faces):
    return tuple(sorted(faces, reverse=True))


@pytest.mark.parametrize("seed", range(24))
def test_every_question_matches_brute_force(seed):
    bag, how = mixed_bag(random.Random(seed)), {"replace": seed % 4 == 0, "each": EACH[seed // 4]}
    for k in range(4):
        draws = in_order_drawn(bag, k, **how)
        cases = [
            (bag.throws(k, **how), falling),
            (bag.total(k, **how), sum),
            (bag.zeros(k, **how), lambda faces: faces.count(0)),
        ]
        for n in range(k + 1):
            cases += [
                (bag.highest(k, n, **how), lambda f, n=n: sum(falling(f)[:n])),
                (bag.lowest(k, n, **how), lambda f, n=n: sum(sorted(f)[:n])),
                (bag.lead(n, k - n, **how), lambda f, n=n: sum(f[:n]) - sum(f[n:])),
                (bag.deal(n, k - n, **how), lambda f, n=n: (falling(f[:n]), falling(f[n:]))),
            ]
        for found, question in cases:
            assert list(found.weights.items()) == list(answer(draws, question).weights.items())
    assert bag.deal(1, 1, 1, **how) == answer(draws, lambda faces: tuple(zip(faces)))


@pytest.mark.parametrize("seed", range(5))
def test_a_mixed_bag_draws_each_die_as_often(seed):
    bag = mixed_bag(random.Random(seed))
    draws = in_order_drawn(bag, 3)
    *after, _ = max(draws)
    rest = {faces[2]: chance for faces, chance in draws.items() if list(faces[:2]) == after}
    assert bag.next_face(after) == Distribution(rest)
    shares = Counter()
    for die in bag:
        shares[die] += die.distribution[after[0]]
    assert bag.which_die(after[0]) == {d: p / shares.total() for d, p in shares.items() if p}

    faces, places, sides = bag.sample(40_000, 2, rng=1, return_dice=True, return_sides=True)
    assert [bag[p].faces[s] for p, s in zip(places.flat, sides.flat, strict=True)] == [*faces.flat]
    assert np.bincount(places.ravel()) / places.size == pytest.approx([0.25] * 4, abs=0.01)
    rng = np.random.default_rng(1)
    for zeros in (np.mean(faces == 0), np.mean([bag.roll(rng=rng) == 0 for _ in range(40_000)])):
        assert zeros == pytest.approx(float(bag.distribution[0]), abs=0.01)


def test_known_figures():
    assert [len(BAG.throws(k)) for k in (5, 10, 15, 29)] == [351, 3576, 13826, 74178]
    assert BAG.highest(5, 3).mean == Fraction(1657111, 353808)
    assert BAG.throws(3).given(lambda t: 0 not in t).map(sum).mean == Fraction(351540, 63481)
    assert BAG.total(3, each=EACH[1])[0] == Fraction(366833, 28413504)
    assert dwevo.bag(dwevo.find_dice(sides=8)).total(2)[0] == Fraction(589681, 2719104)
    assert sum(len(die.poses) for die in dwevo.dice(zero=True)) == 463


def test_a_bag_of_290_needs_no_throws():
    bag = dwevo.bag(dict.fromkeys(BAG, 10))
    assert bag.highest(20, 5).mean + bag.lowest(20, 15).mean == 20
    assert bag.lead(12, 10).mean == 2
    with pytest.raises(ValueError, match=r"limit is .*Bag\.sample"):
        bag.throws(100)


def test_arithmetic():
    z = dwevo.die("Z").distribution
    assert np.int64(2) + z == z + 2
    assert (np.float64(0.1) * z).weights == {0: 5, Fraction(3, 5): 1}
    assert ((z * z).weights, z.std) == ({0: 35, 36: 1}, pytest.approx(5**0.5))
    assert z.map(lambda face: face / 60).at_least(0.1) == Fraction(1, 6)


def test_samples_are_seeded_and_fit():
    total = BAG.total(3)
    assert np.array_equal(total.sample(10, rng=1), total.sample(10, rng=1))
    assert np.mean(total.sample(100_000, rng=1) == 2) == pytest.approx(float(total[2]), abs=0.006)
    throws = BAG.throws(2)
    assert all(throw in throws for throw in [*throws.sample(20, rng=1), throws.sample(rng=1)])


def test_other_outcomes_print_plot_and_hand_over():
    words = dwevo.die("Z").distribution.map(lambda face: "<b>$x$\x1b" if face else (face, "no"))
    assert "\\x1b" in str(words)
    assert "<b>" not in words._repr_html_()
    assert (words["other"], words.to_pandas(exact=True).tolist()) == (0, list(words.values()))
    assert len(words.plot(Figure().add_subplot()).patches) == 2
    throws = BAG.throws(5)
    assert "30 likeliest of 351" in throws.plot(Figure().add_subplot()).get_xlabel()
    assert dict(throws.to_icepool()) == throws.weights
    assert (BAG.total(2) * 0.5).to_scipy().mean() == pytest.approx(1)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: BAG.throws(2).mean, "a mean needs outcomes that are numbers"),
        (lambda: BAG.throws(2).median, "numbers"),
        (lambda: BAG.throws(2) + 1, "numbers"),
        (lambda: BAG.throws(2).to_anydice(), "numbers"),
        (lambda: (BAG.total(1) * 0.5).to_anydice(), "whole numbers"),
        (lambda: BAG.throws(2).map(sorted), "a number, a tuple or text"),
        (lambda: BAG.throws(2).map(lambda throw: None), "not None"),
        (lambda: BAG.throws(2).given(lambda throw: False), "no outcome"),
        (lambda: BAG.throws(2).chance(3), "takes a function"),
        (lambda: BAG.total(2, each=lambda die: die.name), "a sum needs"),
        (lambda: BAG.highest(2, keep=3), "to keep"),
        (lambda: BAG.lead(15, 15), "cannot draw 30"),
        (lambda: BAG.deal(10, 10), "the limit is 1,000,000"),
        (lambda: BAG.throws(1000, replace=True), "the limit is"),
        (lambda: BAG.total(2, pd.NA), "True or False"),
    ],
)
def test_bad_questions_are_refused(ask, cause):
    with pytest.raises(ValueError, match=cause):
        ask()


@pytest.mark.parametrize("replace", [False, True])
def test_outcomes_with_no_common_step(replace):
    bag, spread = dwevo.bag(), lambda die: die.distribution.std
    hands = list((product(bag, repeat=2)) if replace else permutations(bag, 2))
    values = [[Fraction(str(spread(die))) for die in hand] for hand in hands]
    assert len(bag.total(1, replace, each=spread)) == 9
    for found, rule in [
        (bag.total(2, replace, each=spread), sum),
        (bag.highest(2, 1, replace, each=spread), max),
        (bag.lowest(2, 1, replace, each=spread), min),
        (bag.lead(1, 1, replace, each=spread), lambda pair: pair[0] - pair[1]),
    ]:
        assert found == dwevo.Distribution(Counter(map(rule, values)))
    with pytest.raises(ValueError, match="round the outcomes"):
        bag.total(100, True, each=spread)


def test_hundreds_of_different_numbers():
    bag = dwevo.bag([(number,) * 6 for number in range(500)])
    assert list(bag.throws(500)) == [tuple(range(499, -1, -1))]
    assert len(bag.deal(0, 500)) == 1


def test_which_die_after_several_faces():
    chances = dwevo.bag().which_die(0, 0, 1)
    assert [223 * chances[dwevo.die(name)] for name in "TX"] == [18, 16]


def test_bags_and_duels_as_tables():
    bag = dwevo.bag()
    assert bag.to_pandas().equals(dwevo.to_pandas(zero=False))
    duels = bag.duels()
    frame = duels.to_pandas(exact=True).set_index(["first", "second"])
    assert (len(frame), tuple(frame.loc["A", "Z"])) == (841, dwevo.duel("A", "Z"))
    assert (duels._repr_html_().count("<tr>"), repr(duels)) == (12, "<Duels of 29 dice>")
    assert "<b>" not in dwevo.Bag([dwevo.Die((1,) * 6, "<b>")]).duels()._repr_html_()
