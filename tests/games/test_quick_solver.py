"""The quick solver, against the exact one, which has its own brute-force twin."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

import dwevo
from dwevo import BadInput, Burst, hold_at, simulate, solve
from dwevo._games.burst import store
from dwevo._games.burst.quick import memories, planning, solver
from dwevo._games.burst.quick.memories import Counts
from dwevo._games.burst.quick.solver import QuickSolver
from dwevo._games.burst.rules import VARIANTS
from scripts import quick_errors
from tests.games.test_burst_solver import SMALL, variants


def positions(game, count, seed=1):
    rng = np.random.default_rng(seed)
    while count:
        state = game.start(rng.integers(game.goal, size=game.players), rng.integers(game.players))
        while rng.random() < 0.8 and (later := state.play("roll", rng)).rolls:
            state = later
        count -= 1
        yield state


def assert_covered(estimates, truths, within):
    for estimate, true in zip(estimates, truths, strict=True):
        assert estimate.low - 1e-9 <= true <= estimate.high + 1e-9
        assert estimate == pytest.approx(true, abs=within)


@pytest.mark.parametrize("game", list(variants()), ids=str)
def test_a_small_turn_is_followed_exactly(game):
    quick, exact = solve(game, quick=True), solve(game)
    for state in positions(game, 8):
        assert_covered(quick.value(state), exact.value(state), 1e-6)


def test_counting_gives_the_next_face_after_as_many_zeros_and_points():
    bag = dwevo.bag(list("ZMDEAB"))
    ways, counts = {}, Counts(Burst(zeros=4), bag, 5)
    for (shown, (face,)), chance in bag.deal(3, 1).items():
        ways.setdefault((shown.count(0), min(sum(shown), 5)), np.zeros(6))[min(face, 5)] += float(
            chance
        )
    for (zeros, points), expected in ways.items():
        faces, (chances,), _ = counts.next_die(3, np.array([zeros]), np.array([points]))
        assert chances == pytest.approx(expected[faces] / expected.sum())


@pytest.mark.parametrize("variant", VARIANTS)
def test_two_players_without_the_shipped_table(variant):
    game = Burst(**VARIANTS[variant])
    quick = QuickSolver(game, known={})
    for needs, cell in store.shipped_values(game).items():
        chance, _, margin = quick.values_at(needs)
        assert abs(chance - cell[0]) <= margin <= (0.0025 if variant == "ddnb" else 0.005)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_advice_starts_from_the_bag_that_is_left(variant):
    game = Burst(**VARIANTS[variant])
    quick, exact = solve(game, quick=True), solve(game)
    for state in positions(game, 4):
        advice = quick.advise(state)
        assert_covered(advice.values(), exact.advise(state).values(), 0.0025)
        assert quick(state) == max(advice, key=advice.get)
    start = game.start((10, 20))
    assert_covered(
        quick.advise(start, [1, 2, 1]).values(), exact.advise(start, [1, 2, 1]).values(), 0.0025
    )


def test_known_values():
    three = Burst(3)
    sevens = solve(three, quick=True).value(three.start([44] * 3))
    assert_covered(sevens, [0.5031, 0.3082, 0.1888], 0.0005)
    assert {chance.kind for chance in solve(three).value(three.start())} == {"estimate"}


@pytest.mark.parametrize(("players", "work"), [(3, 10**6), (4, 10**7), (5, 3 * 10**6)])
def test_a_wide_grid_stays_within_its_margin(players, work, monkeypatch):
    game = Burst(players, {3: 30, 4: 20, 5: 9}[players], replace=True)
    fine, states = solve(game, quick=True), list(positions(game, 30))
    truths = [fine.value(state) for state in states]
    monkeypatch.setattr(solver, "WHOLE_GAME_WORK", work)
    monkeypatch.setattr(solver, "ENDGAME_WORK", 0)
    wide = solve(game, quick=True)
    for state, true in zip(states, truths, strict=True):
        assert_covered(wide.value(state), true, 0.15)
        assert sum(wide.value(state)) == pytest.approx(1)
    assert wide.value(states[0]) != truths[0]


def test_no_answer_depends_on_an_earlier_one():
    game = Burst(4)
    states = [
        game.start((45, 47, 44, 49), 2),
        game.start((42, 44, 41, 45)),
        game.start((46,) * 4, 1),
    ]
    used = solve(game, quick=True)
    for state in [*states, *states]:
        assert used.value(state) == solve(game, quick=True).value(state)


def test_a_bag_past_the_exact_limit():
    game = Burst(target=20, bag=list(dwevo.bag()) * 10)
    returned = replace(game, replace=True)
    found = solve(game, quick=True).advise(game.start(), [1, 0])
    assert_covered(found.values(), solve(returned).advise(returned.start(), [1, 0]).values(), 0.001)


def test_a_large_bag_runs_out():
    game = Burst(bag=quick_errors.LOPSIDED_DWEVO[0])
    assert_covered(solve(game, quick=True).advise(game.start((0, 50))).values(), [0.116089], 1e-4)


@pytest.mark.parametrize("rules", [*quick_errors.RULES, {"handful": 3, "zeros": 1}], ids=str)
def test_counting_only_as_far_as_a_turn_gets_changes_nothing(rules, monkeypatch):
    game = Burst(**rules | {"target": 3, "bag": list(dwevo.bag()) * 2})
    cut = solve(game, quick=True).advise(game.start(), [1])
    shape = memories.counting_shape
    monkeypatch.setattr(memories, "counting_shape", lambda *given: (59, 59, *shape(*given)[2:]))
    assert solve(game, quick=True).advise(game.start(), [1]) == cut


def assert_plays_but_tells_no_chance(game, scores=None):
    quick, start = solve(game, quick=True), game.start(scores)
    choice = start.roll(game.bag[0], max(game.bag[0].faces)).roll(game.bag[-1], 0)
    for ask in (
        lambda: quick.value(start),
        lambda: quick.value(choice),
        lambda: quick.advise(choice),
    ):
        with pytest.raises(BadInput, match="simulate"):
            ask()
    assert quick(choice) in choice.actions()


def test_a_grid_gives_a_chance_only_for_bags_that_were_measured(monkeypatch):
    game = Burst(3, 20, bag={"A": 9, "Z": 1})
    exact = solve(game, quick=True).value(game.start())
    monkeypatch.setattr(solver, "ENDGAME_WORK", 0)
    monkeypatch.setattr(solver, "WHOLE_GAME_WORK", 10**6)
    on_a_grid = solve(game, quick=True).value(game.start())
    assert_covered(on_a_grid, exact, 0.05)
    assert 0.5 < on_a_grid[0].high < 1
    assert_plays_but_tells_no_chance(Burst(3, 20, bag={(9,) * 6: 9, "Z": 1}))


def test_a_turn_that_remembers_nothing_tells_no_chance(monkeypatch):
    monkeypatch.setattr(solver, "_MAX_COUNTING", 0)
    assert_plays_but_tells_no_chance(Burst(zeros=3))


def test_a_crowd_that_is_pieced_together_from_pairs_tells_no_chance(cli):
    assert_plays_but_tells_no_chance(Burst(9), [47] * 9)
    ran = cli("solve", "burst", "--players", 9)
    assert (ran.code, ran.out, "simulate" in ran.err) == (2, "", True)


@pytest.mark.slow
@pytest.mark.parametrize("keeps_counts", [True, False])
def test_a_sample_of_the_measured_errors_is_within_its_margins(keeps_counts):
    games = quick_errors.lopsided([*quick_errors.LOPSIDED_DWEVO[2:4], *quick_errors.LOPSIDED_CUBES])
    errors, margins = np.array(list(quick_errors.of_lopsided(games[2::25], keeps_counts))).T
    assert errors.max() > 0.001
    assert (errors <= margins).all()


def test_it_is_a_value_of_its_own():
    quick = solve(Burst(), quick=True)
    assert pickle.loads(pickle.dumps(quick)) == quick != solve(Burst())
    assert (str(quick), repr(quick).endswith("quick=True)")) == ("quick", True)
    with pytest.raises(ValueError, match="only exact values"):
        quick.save("values.parquet")


@pytest.mark.parametrize("game", [Burst(), Burst(3, 9, bag=SMALL), Burst(4, 8, handful=2)], ids=str)
@pytest.mark.slow
def test_simulated_quick_play_wins_as_often_as_solved(game):
    quick, games = solve(game, quick=True), 50_000
    seats = [quick] * game.players
    result = simulate(game, seats, games, rng=1, threads=1)
    assert result.win_rates == pytest.approx(quick.value(game.start()), abs=4 * 0.5 / games**0.5)
    assert result == simulate(game, seats, games, rng=1, threads=3)
    fast = simulate(game, [hold_at(1), *seats[1:]], games, rng=1)
    slow = simulate(game, [lambda state: hold_at(1)(state), *seats[1:]], 600, rng=1)
    assert slow.win_rates == pytest.approx(fast.win_rates, abs=4 * 0.5 / 600**0.5)


def test_it_holds_its_own_against_optimal_play():
    game = Burst(target=6)
    result = dwevo.round_robin(game, [solve(game, quick=True), solve(game)], 200_000, rng=1)
    assert result.win_rates[0] > 0.496


@pytest.mark.parametrize("mover", range(3))
def test_a_plan_takes_the_opponents_in_the_order_of_play(mover):
    game = Burst(3, 8, bag=SMALL)
    scores = np.roll([4, 2, 0], mover).tolist()  # The other order changes its chance by 0.00036.
    own = planning.planner(*QuickSolver(game).for_simulation((9, 9, 9)), seats=3)
    planning.plan(own, np.array(game.start(scores).needs), mover)
    after_a_burst = solve(game).value(game.start(scores, (mover + 1) % 3))
    assert own.pays[0, 0] == pytest.approx(after_a_burst[mover], abs=1e-5)
