"""Drawing until, against a walk over every die and every face."""

import random
from collections import Counter
from fractions import Fraction

import pytest

import dwevo
from dwevo import Distribution

BAG = dwevo.bag()


def by_walking(rolls, stops, replace, most, throw=(), chance=Fraction(1)):
    ends = Counter()
    for at, roll in enumerate(rolls):
        rest = rolls if replace else rolls[:at] + rolls[at + 1 :]
        for face, share in roll.items():
            longer, reached = (
                tuple(sorted((*throw, face), reverse=True)),
                chance * share / len(rolls),
            )
            stop = 1 if not rest or len(longer) == most else stops(longer)
            ends[longer] += reached * stop
            if stop != 1:
                ends.update(by_walking(rest, stops, replace, most, longer, reached * (1 - stop)))
    return ends


@pytest.mark.parametrize("seed", range(30))
def test_any_condition_matches_the_walk(seed):
    rng = random.Random(seed)
    bag = dwevo.bag(rng.choices([*BAG, dwevo.Die((0, 1, 1, 7))], k=rng.randint(1, 4)))
    replace, most = seed % 3 == 0, 3 if seed % 3 == 0 else rng.choice([None, 2, 9])
    each = rng.choice([None, lambda die: die // 2, lambda die: die.name])

    def stops(throw):
        assert throw
        return random.Random(f"{seed} {tuple(throw)}").choice([0, 0, 1, Fraction(1, 3)])

    def stop(throw):
        return Distribution({True: stops(throw), False: 1 - stops(throw)})

    rolls = [dwevo.Bag([die]).throws(1, each=each).map(min) for die in bag]
    expected = Distribution(by_walking(rolls, stops, replace, most))
    assert list(bag.until(stop, replace, each=each, most=most).items()) == list(expected.items())


def test_known_values():
    ten = BAG.until(lambda throw: sum(throw) >= 10)
    assert (len(ten), round(float(ten.map(len).mean), 12)) == (5924, 10.735322101874)
    assert round(float(ten.map(sum)[10]), 12) == 0.545848502829
    assert BAG.until(lambda throw: len(set(throw)) < len(throw)).map(len)[3] == Fraction(
        5237, 13608
    )
    zero = BAG.until(lambda throw: 0 in throw)
    assert (len(zero), round(float(zero.map(len).mean), 12)) == (80_550, 2.190455687329)


def test_drawing_that_may_never_end_needs_a_most(monkeypatch):
    with pytest.raises(dwevo.BadInput, match="past 100 dice; say with most="):
        dwevo.bag("Z").until(any, replace=True)
    assert dwevo.bag("Z").until(any, True, most=2).weights == {(0, 0): 25, (6,): 6, (6, 0): 5}
    monkeypatch.setattr("dwevo._odds.until.MAX_THROWS", 5000)
    with pytest.raises(dwevo.BadInput, match="past the limit of 5,000 throws"):
        BAG.until(lambda throw: 0 in throw)


def states_by_walking(rolls, step, stops, replace, left, state, chance=Fraction(1)):
    ends = Counter()
    for at, roll in enumerate(rolls):
        rest = rolls if replace else rolls[:at] + rolls[at + 1 :]
        for face, share in roll.items():
            after = step(state, face)
            reached = chance * share / len(rolls)
            stop = 1 if not rest or left == 1 else stops(after)
            ends[after] += reached * stop
            if stop != 1:
                going = reached * (1 - stop)
                ends.update(states_by_walking(rest, step, stops, replace, left - 1, after, going))
    return ends


@pytest.mark.parametrize("seed", range(40))
def test_any_steps_match_the_walk(seed):
    rng = random.Random(seed)
    bag = dwevo.bag(rng.choices([*BAG, dwevo.Die((0, 1, 1, 7))], k=rng.randint(1, 4)))
    replace = seed % 3 == 0
    most = 3 if replace else rng.choice([2, 9])

    def step(state, face):
        # Early states treat many faces alike, so that groups are split as the walk goes on.
        seen = face if state in (2, "far") else face > 0
        return random.Random(f"{seed} {state} {seen}").choice([0, 1, 2, "far", (1, 2)])

    def stops(state):
        return random.Random(f"{seed} {state}").choice([0, 0, 1, Fraction(1, 3)])

    def stop(state):
        return Distribution({True: stops(state), False: 1 - stops(state)})

    rolls = [die.distribution for die in bag]
    expected = Distribution(states_by_walking(rolls, step, stops, replace, most, 0))
    found = bag.until(stop, replace, most=most, start=0, step=step)
    assert list(found.items()) == list(expected.items())


def test_two_zeros_in_a_row():
    def step(state, face):
        drawn, zeros = state
        return drawn + 1, zeros + 1 if face == 0 else 0

    ends = BAG.until(lambda state: state[1] == 2, start=(0, 0), step=step)
    assert ends[2, 2] == Fraction(107, 522)
    assert round(float(ends.map(lambda state: state[0]).mean), 2) == 6.93


@pytest.mark.parametrize(
    "stop",
    [lambda t: t[-2:] == (0, 0), lambda t: t[0], lambda t: t.index(0), lambda t: [*reversed(t)]],
)
def test_a_condition_cannot_take_a_throw_for_the_order_of_the_draws(stop):
    with pytest.raises(dwevo.BadInput, match=r"max.*min.*count.*step="):
        BAG.until(stop)


def test_outcomes_stay_plain_tuples():
    assert {type(throw) for throw in BAG.until(lambda throw: len(throw) == 2)} == {tuple}


@pytest.mark.parametrize("options", [{"start": 0}, {"step": max}])
def test_start_and_step_go_together(options):
    with pytest.raises(dwevo.BadInput, match="go together"):
        BAG.until(bool, **options)


def test_a_bag_whose_faces_all_differ(monkeypatch):
    wide = dwevo.bag(range(6 * die, 6 * die + 6) for die in range(200))
    assert wide.until(lambda throw: True).map(max) == wide.distribution
    monkeypatch.setattr("dwevo._odds.draws.MAX_BYTES", 2 * 10**7)
    with pytest.raises(dwevo.BadInput, match="past the limit of 20 MB"):
        wide.until(lambda throw: len(throw) == 2)
