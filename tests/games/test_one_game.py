"""Playing one game, with a person or without, and what is said of many."""

import io
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

import dwevo
from dwevo import Auction, Burst, Distribution, hold_at, human, play, random_play, simulate
from dwevo._games.burst.exact import packed_policy, solver
from tests.games.test_own_games import GAME

SMALL = Burst(target=6, bag=list("APZM"))


@pytest.fixture
def typing(monkeypatch):
    return lambda text: monkeypatch.setattr("sys.stdin", io.StringIO(text))


@pytest.mark.parametrize("game", [SMALL, Auction(), GAME])
def test_the_moves_lead_from_state_to_state(game):
    played = play(game, [random_play()] * 2, rng=1)
    assert played == play(game, [random_play()] * 2, rng=1)
    assert played.states[-1].is_over
    assert played.winner == played.states[-1].winner
    for before, move in zip(played.states[:-1], played.moves, strict=True):
        assert move.action in (before.actions() or [None])
        assert move.player == (before.player if before.actions() else None)


def test_a_slip_is_asked_again(typing, capsys):
    typing("3\n\n\x1b[2J\n ＷＡＩＴ \n２\n")
    played = play(GAME, [human, human], rng=1)
    assert [move.action for move in played.moves] == ["wait", 2, None]
    out = capsys.readouterr().out
    assert (out.count("not one of the moves"), "\x1b" in out) == (2, False)
    assert out.endswith(f"{played}\n")


@pytest.mark.parametrize("typed", ["0 1", "0,1", "(0, 1)", "０、１", "[0 1]"])
def test_a_tuple_is_typed_in_any_way(typing, typed):
    typing(f"{typed}\n")
    moves = [(0, 1), (1, 0), "01"]
    state = SimpleNamespace(player=0, is_over=False, actions=lambda: moves, play=print)
    assert human(state) == (0, 1)


@pytest.mark.parametrize("last", ["quit\n", "Q\n", ""])
def test_quitting_returns_the_game_so_far(typing, last):
    typing("\n" + last)
    played = play(Burst(), [human, hold_at(5)], rng=1)
    assert (len(played.moves), played.winner, str(played)) == (1, None, "Unfinished, after 1 move.")


def test_quitting_a_simulation_leaves_no_traceback(typing):
    typing("quit\n")
    with pytest.raises(SystemExit):
        simulate(GAME, [human, human])


def test_a_person_can_bid(typing, capsys):
    typing("99\n4\n")
    assert play(Auction(), [human, dwevo.bid_up_to(1)], rng=1).moves[1] == dwevo.Move(0, 4)
    assert "(0, 1 to " in capsys.readouterr().out


def test_length_and_tally_are_those_of_the_games_one_by_one():
    rng = np.random.default_rng(1)
    games = [play(GAME, [random_play()] * 2, rng, max_rolls=3) for _ in range(300)]
    result = simulate(GAME, [random_play()] * 2, 300, 1, max_rolls=3, tally=lambda last: last.face)
    ends = [one.states[-1] for one in games]
    assert result.unfinished > 0
    assert result.mean_length == sum(len(one.moves) for one in games) / 300
    assert result.tally == Distribution(Counter(last.face for last in ends if last.is_over))


@pytest.mark.parametrize(
    ("game", "first"),
    [
        (SMALL, hold_at(3)),
        (SMALL, dwevo.solve(SMALL)),
        (SMALL, lambda state: state.actions()[-1]),
        (Auction(), dwevo.bid_up_to(2)),
        (Auction(face_down=True), dwevo.bid_up_to(2)),
        (Auction(), lambda state: state.actions()[0]),
    ],
)
def test_every_engine_gives_its_last_positions(game, first):
    players = [first, random_play()]
    plain = simulate(game, players, 200, rng=1)

    def mean(question):
        result = simulate(game, players, 200, rng=1, tally=question)
        assert result.wins == plain.wins
        return result.tally.mean

    assert plain.tally is None
    assert mean(lambda last: last.winner == 0) * 200 == plain.wins[0]
    if isinstance(game, Burst):
        assert mean(lambda last: last.scores[1]) * 200 == plain.points[1]
    else:
        paid = sum(price * sales for price, sales in enumerate(plain.prices))
        assert mean(lambda last: 2 * game.chips - sum(last.chips)) * 200 == paid
        assert float(mean(lambda last: len(last.hands[0]))) == pytest.approx(plain.mean_dice[0])


def test_a_round_robin_pools_its_matches():
    table = dwevo.round_robin(SMALL, [hold_at(1), hold_at(4)], 50, 1, tally=lambda s: s.winner)
    assert table.tally[0] * 100 == sum(match.wins[0] for match in table.matches)
    assert table.mean_length == pytest.approx(sum(sum(m.turns) for m in table.matches) / 100)


def test_a_tally_must_give_outcomes():
    with pytest.raises(dwevo.BadInput, match="in tally: an outcome is a number"):
        simulate(SMALL, [hold_at(1)] * 2, 5, tally=lambda last: [last.winner])


@pytest.mark.parametrize("rules", [{}, {"forced": False, "handful": 2}])
@pytest.mark.parametrize("room", [1, 10**9])
def test_packed_policies_decide_as_the_whole_ones(rules, room, monkeypatch):
    monkeypatch.setattr(packed_policy, "_BLOCK", 100)
    monkeypatch.setattr(solver, "_MOST_PACKED_BYTES", room)
    game = Burst(target=6, bag=list("ABCDHIJMPRYZ"), **rules)
    best = dwevo.solve(game)
    exact = best._exact
    exact.prepare((7, 4), games=100, threads=2)
    assert len(exact._packed) == (1 if room == 1 else 28)
    decisions = set()

    def checked(state):
        action = best(state)
        if "bank" in state.actions():
            needs = state.needs[state.player], state.needs[1 - state.player]
            out = exact.turn.number(die for die, _ in state.rolls)
            banks = exact.solve_turn(needs).policy.banks(out, state._phase, state.turn_total)
            assert (action == "bank") == banks
            decisions.add(action)
        return action

    simulate(game, [checked, checked], 100, rng=1)
    assert decisions == {"roll", "bank"}
