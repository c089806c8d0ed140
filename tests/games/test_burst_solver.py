import itertools
import pickle
import random
from collections import Counter
from functools import cache

import numpy as np
import pytest
import scipy.sparse

import dwevo
from dwevo import Burst, Die, hold_at, solve
from dwevo._games.burst import store
from dwevo._games.burst.exact import solver, value_table
from dwevo._games.burst.rules import VARIANTS, current_phase
from dwevo._games.burst.turn import without_replacement
from dwevo._games.burst.turn.questions import turn_model

SMALL = list("ZMDEA")
PIG = Burst.draft(target=100, exceed=False, replace=True, bag=[Die((0, 2, 3, 4, 5, 6))])


def rolls_from(state):
    outcomes = Counter((die, face) for die in state.bag for face in die.faces)
    return [(state.roll(*roll), ways / outcomes.total()) for roll, ways in outcomes.items()]


def brute_force(game):
    """Value iteration over the engine's own states. Gives states, values and values of rolling."""

    def key(state):
        points = min(state.turn_total, state.needs[state.player])
        return (
            state.scores,
            state.player,
            state.bag,
            current_phase(state),
            points,
            bool(state.rolls),
        )

    states, places, moves = [game.start()], {key(game.start()): 0}, []

    def place(state):
        if key(state) not in places:
            places[key(state)] = len(states)
            states.append(state)
        return places[key(state)]

    for state in states:
        rolls = [] if state.is_over else [(place(s), p) for s, p in rolls_from(state)]
        moves.append((rolls, place(state.bank()) if "bank" in state.actions() else -1))
    rolling = scipy.sparse.dok_array((len(states), len(states)))
    for row, (rolls, _) in enumerate(moves):
        for column, chance in rolls or [(row, 1)]:
            rolling[row, column] += chance
    rolling, banks = rolling.tocsr(), np.array([bank for _, bank in moves])
    mover = np.arange(len(states)), [state.player for state in states]
    table = np.array(
        [
            [s.winner == seat if s.is_over else 1 / game.players for seat in range(game.players)]
            for s in states
        ],
        float,
    )
    for _ in range(20_000):
        rolled, banked = rolling @ table, table[banks]
        takes = (banks >= 0) & (banked[mover] >= rolled[mover] - 1e-13)
        table, earlier = np.where(takes[:, None], banked, rolled), table
        if abs(table - earlier).max() < 1e-15:
            break
    return states, table, rolling @ table


def variants():
    switches = itertools.product([False, True], repeat=3)
    for (consecutive, forced, replace), zeros, handful in itertools.product(
        switches, (1, 2, 3), (1, 2)
    ):
        if not (zeros == 1 and (consecutive or (forced and replace))):
            options = {"consecutive": consecutive, "forced": forced, "replace": replace}
            yield Burst(2, 3, bag=list("ZBB"), zeros=zeros, handful=handful, **options)
    yield Burst(2, 9, bag=[(0, 0, 0, 1, 1, 12), "B", "ß"])
    yield Burst(2, 8, bag=["B"])
    yield Burst(3, 2, bag=list("ZBD"))
    yield Burst.draft(3, 2, bag=list("MB"), replace=True)


@pytest.mark.parametrize("game", list(variants()), ids=str)
def test_every_variant_matches_brute_force(game):
    best = solve(game)
    states, table, rolled = brute_force(game)
    for at in [0, *random.Random(1).choices(range(len(states)), k=60)]:
        state = states[at]
        assert best.value(state) == pytest.approx(table[at], abs=1e-10)
        if not state.is_over:
            advice = best.advise(state)
            assert tuple(advice) == state.actions()
            assert advice["roll"] == pytest.approx(rolled[at, state.player], abs=1e-10)
            assert advice[best(state)] == pytest.approx(max(advice.values()), abs=1e-12)
            assert {chance.kind for chance in advice.values()} == {"exact"}


@pytest.mark.slow
def test_advice_is_the_same_however_few_values_a_pass_keeps(monkeypatch):
    game = Burst(target=20, bag=list("ZXVTRMJHDBA"))
    turn = [("M", 1), 2, ("Z", 0), 1, 1, 0, ("R", 3), 0]

    def through_the_turn():
        best = solve(game)
        return [best.advise(game.start(), turn[:rolls])["roll"] for rolls in (2, 3, 5, 8, 1, 0)]

    roomy = through_the_turn()
    monkeypatch.setattr(without_replacement, "_RECORD_BYTES", 0)
    assert through_the_turn() == pytest.approx(roomy, abs=1e-14)


@pytest.mark.slow
def test_sketching_the_outcomes_changes_no_value(monkeypatch):
    game = Burst(target=11, bag=list("ZXVTRMJHDBANEFOGKYW"))
    sketched = solve(game).value(game.start())
    assert turn_model(game).can_sketch
    monkeypatch.setattr(turn_model(game), "can_sketch", False)
    monkeypatch.setenv("DWEVO_CACHE", "another")
    assert solve(game).value(game.start()) == pytest.approx(sketched, abs=1e-10)


def test_known_values():
    game = Burst()
    firsts = [solve(game).value(game.start((51 - need,) * 2))[0] for need in (1, 2, 3)]
    assert firsts == pytest.approx([522 / 629, 0.775789589115, 0.730374442154], abs=1e-11)
    small = Burst(target=9, bag=SMALL)
    assert solve(small).value(small.start())[0] == pytest.approx(0.596842170794, abs=1e-11)
    assert solve(PIG).value(PIG.start())[0] == pytest.approx(0.5305927253, abs=1e-9)
    assert dwevo.best_turn(Burst.draft()) == pytest.approx(1.168430757431, abs=1e-11)
    assert dwevo.best_turn(game) == pytest.approx(3.914667675453, abs=1e-11)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_a_shipped_table_is_whole_and_optimal(variant):
    game = Burst(**VARIANTS[variant])
    shipped, turn = store.known_values(game), turn_model(game)
    assert set(shipped) == set(itertools.product(range(1, game.goal + 1), repeat=2))

    corner = {}
    list(value_table.fill(turn, corner, (6, 6), threads=2))
    for needs, cell in corner.items():
        assert shipped[needs] == pytest.approx(cell, abs=1e-10)

    # Far behind, a player scores only by paths that a sketch leaves out.
    hopeless = dict(shipped)
    del hopeless[game.goal, 1], hopeless[1, game.goal]
    list(value_table.fill(turn, hopeless, (game.goal, 1), threads=1))
    assert hopeless[game.goal, 1] == pytest.approx(shipped[game.goal, 1], abs=1e-10)

    for mine, theirs in [game.start().needs, *random.Random(1).sample(sorted(shipped), 12)]:
        payoff = [shipped[theirs, mine - points][1] for points in range(mine)] + [1]
        assert turn.best(np.array(payoff))[0] == pytest.approx(shipped[mine, theirs][0], abs=1e-10)


def test_lower_targets_use_the_shipped_table(monkeypatch):
    monkeypatch.setattr(value_table, "fill", None)
    lower = Burst(target=20, exceed=False)
    assert solve(lower).value(lower.start()) == solve(Burst()).value(Burst().start((31, 31)))


@pytest.mark.parametrize("faces", [[1, 2, 0], [0], [2, 2], [("M", 1), 0], [2, ("D", 0)]])
def test_advice_from_faces_alone_weights_every_way_to_roll_them(faces):
    game = Burst(target=9, bag=SMALL)
    best, paths = solve(game), [(game.start((2, 5)), 1.0)]
    for roll in faces:
        name, face = roll if isinstance(roll, tuple) else (None, roll)
        paths = [
            (state.roll(die, face), weight * die.faces.count(face))
            for state, weight in paths
            for die in state.bag
            if face in die.faces and name in (None, die.name)
        ]
    states, weights = zip(*paths, strict=True)
    for action, chance in best.advise(game.start((2, 5)), faces=faces).items():
        expected = np.average([best.advise(state)[action] for state in states], weights=weights)
        assert chance == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("faces", "cause"),
    [([6, 6], "cannot all"), ([0, 0], "burst"), ([-1], "a face"), ([6, ("Z", 0)], "cannot all")],
)
def test_impossible_faces_are_refused(faces, cause):
    with pytest.raises(ValueError, match=cause):
        solve(Burst()).advise(Burst().start(), faces=faces)


def test_past_the_limit_three_players_get_an_estimate():
    game = Burst(3, 9, bag=SMALL)
    true, rough = (solve(game, effort=effort).value(game.start()) for effort in (1, 0))
    assert ({p.kind for p in true}, {p.kind for p in rough}) == ({"exact"}, {"estimate"})
    assert rough == pytest.approx(true, abs=0.002)
    assert all(p.low < p < p.high for p in rough)
    with pytest.raises(ValueError, match="exact only for smaller"):
        dwevo.simulate(game, [solve(game, effort=0)] * 3, 10)


def test_an_iteration_that_does_not_settle_gives_an_estimate(monkeypatch):
    monkeypatch.setattr(value_table, "_MAX_ROUNDS", 1)
    game = Burst(3, 5, bag=SMALL)
    assert solve(game).value(game.start())[0].kind == "estimate"


@pytest.mark.parametrize(
    "game",
    [Burst(target=5), Burst(3, 6, bag=SMALL), Burst.draft(target=9, zeros=2, replace=True)],
    ids=str,
)
def test_simulated_optimal_play_wins_as_often_as_solved(game):
    best, games = solve(game), 200_000
    result = dwevo.simulate(game, [best] * game.players, games, rng=1, threads=1)
    assert result.win_rates == pytest.approx(best.value(game.start()), abs=4 * 0.5 / games**0.5)
    assert result == dwevo.simulate(game, [best] * game.players, games, rng=1, threads=3)


def test_optimal_play_does_no_worse_than_its_value_against_a_rule():
    game = Burst(target=12, bag=SMALL)
    best = solve(game)
    fast = dwevo.simulate(game, [hold_at(2), best], 100_000, rng=1).win_rates[1]
    slow = dwevo.simulate(game, [hold_at(2), lambda state: best(state)], 2000, rng=1).win_rates[1]
    assert fast.low > best.value(game.start())[1]
    assert slow == pytest.approx(fast, abs=4 * 0.5 / 2000**0.5)


def test_an_interrupted_solve_resumes(monkeypatch):
    game, solved, solve_cycle = Burst(target=9, bag=SMALL), [], value_table._solve_cycle

    def stopping_once(*arguments):
        solved.append(arguments[-1])
        if len(solved) == 30:
            raise KeyboardInterrupt
        return solve_cycle(*arguments)

    monkeypatch.setattr(value_table, "_solve_cycle", stopping_once)
    monkeypatch.setattr(solver, "_WORTH_SAVING", 0)
    with pytest.raises(KeyboardInterrupt):
        solve(game).value(game.start())
    assert solve(game).value(game.start())[0] == pytest.approx(0.596842170794, abs=1e-11)
    assert len(solved) == 10 * 11 // 2 + 1

    store.cache_path(game, "values").write_bytes(b"damaged")
    with pytest.warns(UserWarning, match="solving afresh"):
        assert solve(game).value(game.start())[0] == pytest.approx(0.596842170794, abs=1e-11)


def test_a_solution_is_a_value_and_refuses_other_games():
    best = solve(Burst())
    assert len({best, solve(Burst()), pickle.loads(pickle.dumps(best))}) == 1
    chance = pickle.loads(pickle.dumps(dwevo.Chance(0.5, 0.4, 0.6, "bound")))
    assert (chance, chance.low, chance.high, chance.kind) == (0.5, 0.4, 0.6, "bound")
    with pytest.raises(ValueError, match="game that was solved"):
        best.value(Burst.draft().start())
    with pytest.raises(ValueError, match="other rules"):
        dwevo.simulate(Burst.draft(), [best, best])
    with pytest.raises(ValueError, match="2,097,152 sub-bags"):
        solve(Burst(bag=[(n, 0, 0, 0, 0, 0) for n in range(21)]))
    with pytest.raises(ValueError, match="needs of up to 1,000"):
        solve(Burst(target=1000))


def test_hold_at_five_in_ddnb():
    outcomes = dwevo.turn_outcomes(Burst(), hold_at(5))
    assert sum(outcomes.values()) == pytest.approx(1, abs=1e-12)
    assert sum(x * p for x, p in outcomes.items()) == pytest.approx(3.912302029767, abs=1e-11)
    assert max(outcomes) > 51


@pytest.mark.parametrize("game", [game for game in variants() if game.players == 2], ids=str)
@pytest.mark.slow
def test_turn_outcomes_match_a_walk_on_the_engine(game):
    for strategy in (hold_at(0), hold_at(3), hold_at(99), solve(game)):
        fast = dwevo.turn_outcomes(game, strategy)
        walked = dwevo.turn_outcomes(game, lambda state, strategy=strategy: strategy(state))
        assert fast == pytest.approx(walked, abs=1e-12)
        assert max(fast) <= game.goal or not game.replace


@pytest.mark.parametrize("replace", [False, True])
def test_turn_outcomes_of_random_play(replace):
    outcomes = dwevo.turn_outcomes(
        Burst.draft(target=2, bag=["A"] * 4, replace=replace), dwevo.random_play()
    )
    expected = (
        {1: 1 / 2, 2: 1 / 4, 3: 1 / 4} if replace else {1: 1 / 2, 2: 1 / 4, 3: 1 / 8, 4: 1 / 8}
    )
    assert outcomes == pytest.approx(expected)


def test_best_turn_with_replacement_converges_or_refuses():
    @cache
    def holding_at_20(points):
        return points if points >= 20 else sum(holding_at_20(points + f) for f in range(2, 7)) / 6

    assert dwevo.best_turn(PIG) == pytest.approx(holding_at_20(0), abs=1e-10)
    with pytest.raises(ValueError, match="does not converge"):
        dwevo.best_turn(Burst.draft(bag=["A"], replace=True))
