import pickle
import re
import sys
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

import dwevo
from dwevo import Distribution

Z = dwevo.die("Z").distribution
TENTHS = Distribution(dict.fromkeys(range(10), 1))


def test_probabilities_and_moments():
    assert dict(Z) == {0: Fraction(5, 6), 6: Fraction(1, 6)}
    assert (Z[3], 3 in Z, Z.mean, Z.variance) == (0, False, 1, 5)
    assert (Z.at_least(6), Z.at_most(5), Z.at_least(7)) == (Fraction(1, 6), Fraction(5, 6), 0)


def test_quantiles_are_exact_at_the_edges():
    assert [TENTHS.quantile(share) for share in (0, 0.1, 0.11, 0.3, 1)] == [0, 0, 1, 2, 9]
    assert (Z.quantile(Fraction(5, 6)), TENTHS.median) == (0, 4)


def test_sums_and_differences():
    assert (Z + Z).weights == {0: 25, 6: 10, 12: 1}
    assert (Z - Z).weights == {-6: 5, 0: 26, 6: 5}
    assert ((Z - 1).weights, (1 - Z).weights) == ({-1: 5, 5: 1}, {-5: 1, 1: 5})
    assert sum([Z, Z]) == Z + Z


def test_it_is_a_value():
    same = Distribution({np.int64(6): Fraction(1, 6), 0: Fraction(5, 6), 2: 0})
    assert len({Z, same, pickle.loads(pickle.dumps(Z))}) == 1
    assert {type(number) for pair in same.weights.items() for number in pair} == {int}


def test_it_prints_as_a_table():
    assert str(Z).splitlines()[-1].split() == ["6", "1/6", "16.67%", "######"]
    assert Z._repr_html_().count("<tr>") == 3
    assert "<0.01%" in str(dwevo.bag().total(5))


@pytest.mark.parametrize("k", [3, 15])
def test_hand_overs(k):
    total = dwevo.bag().total(k)
    pooled, histogram = total.to_icepool(), total.to_dyce()
    assert {x: Fraction(pooled.quantity(x), pooled.denominator()) for x in pooled} == dict(total)
    assert {x: Fraction(n, histogram.total) for x, n in histogram.items()} == dict(total)
    assert total.to_scipy().pmf(k) == pytest.approx(float(total[k]))
    assert total.to_scipy().var() == pytest.approx(float(total.variance))
    assert total.to_pandas()[k] == float(total[k])
    assert total.to_pandas(exact=True).sum() == 1


def test_anydice_says_when_it_rounds():
    assert Z.to_anydice() == "output d{0:5, 6:1}"
    program = dwevo.bag().total(5).to_anydice()
    assert program.startswith("\\ Not exact")
    assert sum(map(int, re.findall(r"[0-9]:([0-9]+)", program))) == 100_000


def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "icepool", None)
    with pytest.raises(ImportError, match="pip install icepool"):
        Z.to_icepool()


@pytest.mark.parametrize("weights", [{}, {0: 0}, {0: -1}, {0: 0.5}, [1, 2]])
def test_bad_weights_are_refused(weights):
    with pytest.raises(ValueError, match="weight"):
        Distribution(weights)


@pytest.mark.parametrize("share", [-0.1, 50, "half", float("nan")])
def test_bad_quantiles_are_refused(share):
    with pytest.raises(ValueError, match="share must be"):
        Z.quantile(share)


P = dwevo.die("P").distribution


def test_a_condition_may_roll_again():
    def beats_z(face):
        return Z.map(lambda theirs: face > theirs)

    pairs = [(p, z) for p in dwevo.die("P").faces for z in dwevo.die("Z").faces if p > z]
    assert P.chance(beats_z) == Fraction(len(pairs), 36) == Fraction(5, 12)
    assert P.given(beats_z) == Distribution(Counter(p for p, _ in pairs))
    assert P.given(lambda face: Z if face else True).weights == {0: 18, 1: 1, 2: 1, 3: 1}
    assert P.chance(lambda _: dwevo.die("Z")) == Fraction(1, 6)


def test_a_decimal_goes_by_its_text():
    tenth, floats = Fraction(1, 10), P.map(lambda face: face / 10)
    assert (P * 0.1)[0.3] == floats[Fraction(3, 10)] == Fraction(1, 6)
    assert (0.3 in P * 0.1, floats == P * 0.1, hash(floats) == hash(P * 0.1)) == (True,) * 3
    assert {type(x) for x in (*floats, floats.sample(rng=1), *floats.to_icepool())} == {float}
    assert (floats[float("nan")], dwevo.duel(floats, P * 0.1)) == (0, dwevo.duel(P, P))
    for forms in ([0.1, tenth], [tenth, 0.1], [0.5, Fraction(1, 2)], [(1, 0.1), (1, tenth)]):
        both = Distribution({0: 1, 1: 1}).map(forms.__getitem__)
        assert (len(both), "Fraction" in repr(both), both[forms[0]]) == (1, True, 1)
    assert Distribution({0.1: 1, tenth: 2, 1: 3}).weights == {tenth: 1, 1: 1}
    mixed = dwevo.bag(["A", "Z"]).throws(1, each=lambda die: 0.1 if die.name == "A" else tenth)
    assert mixed.weights == {(tenth,): 1}


def test_a_fraction_of_any_length_prints(cli):
    rare = Distribution({0: 1, 1: 10**5000})
    assert f"1{'0' * 5000}" in repr(rare)
    assert all("about 1.00000e-5000" in text for text in (str(rare), rare._repr_html_()))
    command = "odds --draw 1000 --replace --highest --bag d4x2110,d10x9000000000,Z"
    command += ",A" * 400
    for options in (" --csv", " --json"):
        ran = cli(*(command + options).split())
        assert (ran.code, bool(re.search("[0-9]{4301}", ran.out))) == (0, True)
    with pytest.raises(dwevo.BadInput, match="whole number"):
        dwevo.bag().total(10**5000)


def test_arithmetic_with_dice_and_repeats():
    p, q = dwevo.die("P"), dwevo.die("Q")
    assert p + q + 1 == sum([p, q], 1) == 2 @ p + 1 != 2 * p + 1
    assert (0 @ p, p @ Z) == (Distribution({0: 1}), P.map(lambda n: sum([Z] * n)))
    wide = Distribution({face: face for face in range(1, 99)})
    assert 3 @ wide == wide + wide + wide
    assert (list(p / 3)[1], (p // 2).weights) == (Fraction(1, 3), {0: 2, 1: 1})
    assert ((6 / (p + 1)).mode, (p + Z).mode, TENTHS.mode) == (6, 0, 0)
    for wrong in (lambda: 1 / p, lambda: p // 0, lambda: -1 @ p, lambda: p @ 3):
        with pytest.raises(dwevo.BadInput):
            wrong()
