import itertools
import pickle
from fractions import Fraction

import numpy as np
import pytest

import dwevo
from dwevo import Burst, IllegalMove

START = Burst().start()


def after(state, rolls):
    """`rolls` is like "M2 Z0"."""
    for roll in rolls.split():
        state = state.roll(roll[0], int(roll[1:]))
    return state


def test_the_articles_turn():
    state = Burst(players=4).start(scores=(0, 0, 41, 46), player=2)
    offers = []
    for roll in ["A1", "I2", "Z0", "B1", "R0"]:
        state = after(state, roll)
        offers.append("bank" in state.actions())
    assert offers == [False, False, True, False, True]
    assert (state.turn_total, state.needs[2:], len(state.bag)) == (4, (10, 5), 24)
    assert state.burst_chance == Fraction(79 - (0 + 3 + 5 + 1 + 4), 24 * 6)
    assert (state.bank().scores, state.bank().player) == ((0, 0, 45, 46), 3)
    assert after(state, "Y0").scores == (0, 0, 41, 46)


def test_a_handful_is_a_zero_only_if_all_show_zero():
    start = Burst.draft(handful=2).start()
    assert start.roll(["Z", "M"], [0, 3]).turn_total == after(start, "M3 Z0").turn_total == 3
    assert (after(start, "Z0").player, after(start, "Z0 M0").player) == (0, 1)
    assert after(start, "M3").actions() == ("roll",)
    assert Burst.draft(handful=2, bag=["Z", "I"]).start().burst_chance == Fraction(5, 12)


def test_the_last_handful_is_whatever_is_left():
    state = after(Burst.draft(handful=2, bag=list("AMZ")).start(), "A1 M2")
    assert state.dice_to_roll == 1
    assert (after(state, "Z6").scores, after(state, "Z0").scores) == ((9, 0), (0, 0))


def test_zeros_count_in_a_row_or_over_the_turn_and_banked_points_are_safe():
    rolls = "Z0 A1 Y0"
    assert after(Burst.draft(zeros=2, consecutive=True).start(), rolls).zeros == 1
    burst = after(Burst.draft(zeros=2).start(scores=(7, 3)), rolls)
    assert (burst.scores, burst.player, burst.turn_total, burst.just_burst) == ((7, 3), 1, 0, True)
    assert burst.bag == dwevo.bag()


def test_when_banking_is_allowed():
    assert START.actions() == Burst.draft().start().actions() == ("roll",)
    assert after(Burst.draft().start(), "M2").bank().scores == (2, 0)
    assert after(Burst().start(scores=(50, 0)), "Z6").actions() == ("roll",)
    assert after(START, "Z0").bank() == Burst().start(player=1)


def test_an_empty_bag_banks_unless_the_last_roll_bursts():
    start = Burst(bag=list("AMZ")).start()
    assert after(start, "A1 M3 Z6").scores == (10, 0)
    assert after(start, "A1 M3 Z0").scores == (4, 0)
    assert after(start, "A1 M0 Z0").scores == (0, 0)


def test_the_winner_exceeds_the_target_with_banked_points():
    def banking(points, **options):
        return after(Burst(**options).start(scores=(48, 0)), f"M{points} Z0").bank()

    assert (banking(2).winner, banking(3).winner, banking(2, exceed=False).winner) == (None, 0, 0)
    assert (banking(3).is_over, banking(3).actions(), banking(3).needs) == (True, (), (0, 51))
    assert (START.needs, Burst(exceed=False).start().needs) == ((51, 51), (50, 50))


def test_replacement_returns_the_dice_after_each_roll():
    assert after(Burst(replace=True).start(), "Z6 Z6 Z6").turn_total == 18
    pairs = Burst.draft(handful=2, replace=True).start()
    assert after(pairs, "Z6 A1 Z6").turn_total == 13
    with pytest.raises(IllegalMove, match="until the roll ends"):
        after(pairs, "Z6 Z6")


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        (lambda: START.bank(), "before the first roll"),
        (lambda: after(START, "M2").bank(), "directly after a zero"),
        (lambda: after(Burst.draft(handful=2).start(), "M2").bank(), "a roll is 2 dice"),
        (lambda: after(START, "M2 M1"), "M is already out"),
        (lambda: after(START, "M4"), "M has no 4"),
        (lambda: START.roll("61x52x34", 1), "not in this game's bag"),
        (lambda: START.roll(["A", "B"], [1, 1]), "takes 1 dice"),
        (lambda: START.play("hold"), '"roll" or "bank"'),
        (lambda: after(Burst(target=0, bag="A").start(), "A1 A1"), "game is over"),
        (lambda: after(Burst(target=0, bag="A").start(), "A1").bank(), "game is over"),
    ],
)
def test_an_illegal_move_names_its_rule(move, rule):
    with pytest.raises(IllegalMove, match=rule):
        move()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"bag": ["ß"]}, "nobody can win"),
        ({"bag": ["A"], "replace": True}, "never end"),
        ({"bag": ["A", "Z"], "replace": True, "handful": 2}, "never end"),
        ({"zeros": 1, "replace": True}, "nobody can win"),
        ({"zeros": 1, "bag": ["A", "ß"]}, "nobody can win"),
        ({"players": 1}, "players"),
        ({"target": -1}, "target"),
        ({"zeros": 0}, "zeros"),
        ({"forced": "no"}, "forced"),
    ],
)
def test_a_game_that_cannot_work_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        Burst(**options)


@pytest.mark.parametrize("scores", [(51, 0), (-1, 0), (0,), (0.5, 0), 7])
def test_bad_scores_are_refused(scores):
    with pytest.raises(ValueError, match="score"):
        Burst().start(scores=scores)


def test_random_play_keeps_the_invariants_of_every_variant():
    rng = np.random.default_rng(1)
    switches = itertools.product([False, True], repeat=3)
    for (consecutive, forced, replace), zeros, handful in itertools.product(
        switches, (1, 2, 3), (1, 2, 3)
    ):
        if forced and replace and zeros == 1:
            continue
        game = Burst(
            3, 9, bag=list("ZMDEAM")[: 5 - forced], zeros=zeros, consecutive=consecutive,
            forced=forced, handful=handful, replace=replace,
        )  # fmt: skip
        state = game.start()
        while not state.is_over:
            before, state = state, state.play(dwevo.random_play()(state, rng), rng)
            gains = np.subtract(state.scores, before.scores)
            assert gains.sum() == gains[before.player] >= 0
            assert state.turn_total == sum(face for _, face in state.rolls)
            assert state.bag == game.bag.without([] if replace else [d for d, _ in state.rolls])
            assert state.player == (before.player + (not state.rolls and not state.is_over)) % 3
            assert state.zeros < zeros
            assert before.burst_chance > 0 or not state.just_burst
        assert [score > 9 for score in state.scores] == [seat == state.winner for seat in range(3)]
        assert len({state, pickle.loads(pickle.dumps(state))}) == 1
