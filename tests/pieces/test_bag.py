import pickle
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product

import pytest

import dwevo
from dwevo import Die, Distribution

BAG = dwevo.bag()


def small_bag(seed):
    rng = random.Random(seed)
    pool = [Die(rng.choices([0, 0, 1, 2, 3, 11], k=6)) for _ in range(3)]
    return dwevo.bag(rng.choices(pool, k=4))


def every_draw(bag, k, replace=False):
    for dice in product(bag, repeat=k) if replace else permutations(bag, k):
        yield from product(*(die.faces for die in dice))


def test_known_figures():
    assert list(BAG.distribution.weights.values()) == [79, 48, 27, 12, 5, 2, 1]
    assert BAG.total(2)[0] == Fraction(107, 522)
    assert BAG.total(5)[0] == BAG.zeros(5)[5] == Fraction(16816537, 923438880)
    assert BAG.next_face(after=[1, 2, 0, 1, 0])[0] == Fraction(768055075, 1667790144)
    assert float(BAG.showdown(15)) == pytest.approx(0.590552071638, abs=1e-12)
    assert BAG.showdown(15) + BAG.showdown(14) == 1
    assert (len(BAG.circles(2)), BAG.circles(1), BAG.circles(1, 4)) == (118, [], [])


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("replace", [False, True])
def test_totals_and_zeros_match_brute_force(seed, replace):
    bag = small_bag(seed)
    for k in range(4):
        draws = list(every_draw(bag, k, replace))
        assert bag.total(k, replace) == Distribution(Counter(map(sum, draws)))
        assert bag.zeros(k, replace) == Distribution(Counter(d.count(0) for d in draws))


@pytest.mark.parametrize("seed", range(6))
def test_next_face_matches_brute_force(seed):
    bag = small_bag(seed)
    draws = Counter(every_draw(bag, 4))
    for after in random.Random(seed).sample(sorted({draw[:3] for draw in draws}), 5):
        weights = {draw[3]: ways for draw, ways in draws.items() if draw[:3] == after}
        assert bag.next_face(after) == Distribution(weights)
    assert bag.next_face() == bag.distribution


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("k", range(5))
def test_showdown_matches_brute_force(seed, k):
    bag = small_bag(seed)
    halves = []
    for draw in every_draw(bag, 4):
        ours, theirs = (sum(draw[:k]), k), (sum(draw[k:]), 4 - k)
        halves.append(1 + (ours > theirs) - (ours < theirs))
    assert bag.showdown(k) == Fraction(sum(halves), 2 * len(halves))
    hands = list(combinations(bag, k))
    assert sum(dwevo.showdown(h, bag.without(h)) for h in hands) / len(hands) == bag.showdown(k)


def test_duels_match_brute_force():
    for (first, second), duel in BAG.duels().items():
        signs = Counter((a > b) - (a < b) for a in first.faces for b in second.faces)
        assert duel == tuple(Fraction(signs[sign], 36) for sign in (1, 0, -1))
    assert dwevo.duel("A", "Z") == (Fraction(5, 6), 0, Fraction(1, 6))
    assert dwevo.duel(["A", "A"], (0, 0, 2, 2, 3, 3)) == (Fraction(1, 3),) * 3


def test_circles_match_brute_force():
    bag = dwevo.bag(list("RSJKBAD"))
    hands = list(combinations(bag, 2))
    duels = {(a, b): dwevo.duel(a, b) for a in hands for b in hands}

    def by_numbers(ring):
        kinds = [tuple(sorted(die.numbers for die in hand)) for hand in ring]
        return min(tuple(kinds[at:] + kinds[:at]) for at in range(3))

    expected = {
        by_numbers(ring)
        for ring in permutations(hands, 3)
        if len(set(sum(ring, ()))) == 6
        and all(
            duels[ring[at - 1], ring[at]].win > duels[ring[at - 1], ring[at]].lose
            for at in range(3)
        )
    }
    assert expected
    assert sorted(map(by_numbers, bag.circles(2))) == sorted(expected)


def test_efrons_dice_form_a_circle_of_four():
    faces = [(4, 4, 4, 4, 0, 0), (3,) * 6, (6, 6, 2, 2, 2, 2), (5, 5, 5, 1, 1, 1)]
    (ring,) = dwevo.bag(faces).circles(size=1, length=4)
    assert {dwevo.duel(ring[at - 1], ring[at]).win for at in range(4)} == {Fraction(2, 3)}


def test_which_die():
    assert BAG.which_die(6) == {dwevo.die("Z"): 1}
    assert dwevo.bag(["Z", "Z", "I"]).which_die(0)[dwevo.die("Z")] == Fraction(10, 13)


def test_a_bag_is_a_value_with_repeats():
    bag = dwevo.bag(["Z", "z", Die((1, 6, 2, 5, 3, 4), "d6")])
    assert bag.without("Z", "d6") == dwevo.bag("Z") != bag
    assert len({bag, bag[::-1], pickle.loads(pickle.dumps(bag))}) == 1
    assert ("D6" in bag, "A" in bag, 7 in bag) == (True, False, False)


def test_a_bag_of_300_works():
    bag = dwevo.bag(list(BAG) * 10 + ["ß"] * 10)
    assert bag.total(40).mean == Fraction(40 * 290, 300)
    assert bag.total(1000, replace=True).variance == 1000 * bag.distribution.variance


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: BAG.total(30), "cannot draw 30 dice from a bag of 29"),
        (lambda: BAG.total(-1), "whole number"),
        (lambda: BAG.zeros(1.5), "whole number"),
        (lambda: BAG.total(1001, replace=True), "to 1,000"),
        (lambda: BAG.total(2, replace="no"), "True or False"),
        (lambda: dwevo.bag([]).total(1), "empty"),
        (lambda: BAG.without(BAG).distribution, "empty"),
        (lambda: dwevo.bag(["A"] * 501), "at most 500"),
        (lambda: BAG.without("Z", "Z"), "Z is not in the bag"),
        (lambda: BAG.without("ß"), "no die called 'ß'"),
        (lambda: BAG.next_face([6, 6]), "6, 6 cannot"),
        (lambda: BAG.next_face([7]), "7 cannot"),
        (lambda: BAG.which_die(7), "has a 7"),
        (lambda: BAG.circles(6, 4), "at most 500 different hands"),
        (lambda: dwevo.bag([(10_000, 0, 1, 2, 3, 4)] * 500).total(250), "limit on exact work"),
        (lambda: dwevo.bag((10_000, 0, 1, 2, 3, 4)).total(1000, True), "limit on exact work"),
    ],
)
def test_bad_input_is_refused(ask, cause):
    with pytest.raises(ValueError, match=cause):
        ask()


def test_one_die_against_a_bag_is_refused_as_ambiguous():
    bag = dwevo.bag()
    for sides in (("Z", bag), (bag, dwevo.die("Z")), (["Z"], bag), ((6, 0, 0, 0, 0, 0), bag)):
        with pytest.raises(dwevo.BadInput, match=r"bag\.distribution.*bag\.dice"):
            dwevo.duel(*sides)
    assert dwevo.duel("Z", bag.distribution).win == Fraction(173, 1044)
    assert dwevo.duel("Z", bag.dice) == dwevo.duel(dwevo.bag("Z"), bag)
    assert dwevo.duel("A", dwevo.bag("Z")) == dwevo.duel("A", "Z")


def test_the_counts_of_any_bag_add_up_to_its_sides():
    counts = dwevo.bag(dwevo.find_dice(total=12)).to_pandas().filter(like="count_")
    assert list(counts) == [f"count_{number}" for number in range(13)]
    assert counts.sum(axis=1).tolist() == [6] * 291
    sparse = dwevo.bag([(100, 0, 0, 0, 0, 0)]).to_pandas().filter(like="count_")
    assert list(sparse)[6:] == ["count_6", "count_100"]
