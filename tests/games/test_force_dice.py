"""The plain-Python bidder, against the solver and against trying every line of play."""

import pickle
from functools import cache

import pytest

import dwevo
from dwevo._games.auction import forcing

FORCE = dwevo.force_dice()


def following(state):
    if state.stage == "draw":
        return [state.draw()]
    return [state.play(action) for action in state.actions()]


@cache
def dice_at_worst(state, seat, strategy=None):
    """What a seat gets against every reply, by its strategy or else at best."""
    if state.stage == "showdown":
        return len(state.hands[seat])
    is_ours = state.stage == "bid" and state.player == seat
    if is_ours and strategy:
        return dice_at_worst(state.play(strategy(state)), seat, strategy)
    best = max if is_ours else min
    return best(dice_at_worst(later, seat, strategy) for later in following(state))


@pytest.mark.parametrize("dice", [1, 2, 5, 6])
def test_it_gets_every_die_that_can_be_forced(dice):
    game = dwevo.Auction(bag=["A"] * dice, face_down=True)
    for chips in [(1, 1), (5, 5), (6, 3), (2, 7)]:
        start = game.start(chips)
        for seat in range(2):
            assert dice_at_worst(start, seat, FORCE) == dice_at_worst(start, seat)


@pytest.mark.parametrize("face_down", [False, True])
def test_it_holds_the_solver_to_its_share_from_both_seats(face_down):
    game = dwevo.Auction(face_down=face_down)
    best = dwevo.solve(game, quick=True)
    for players in ([FORCE, best], [best, FORCE]):
        assert dwevo.simulate(game, players, 5, rng=1).mean_dice == (15, 14)


def test_it_beats_the_rules_of_thumb():
    for other in (dwevo.bid_up_to(2), dwevo.bid_share(), dwevo.random_play()):
        result = dwevo.simulate(dwevo.Auction(), [FORCE, other], 20, rng=1)
        assert result.splits[:15] == (0,) * 15


def test_later_moves_need_no_new_table(monkeypatch):
    state = dwevo.Auction(9).start((12, 9)).draw("Z")
    state = state.play(FORCE(state))
    monkeypatch.setattr(forcing, "_as_starter", None)
    stored = dwevo.from_dict(state.to_dict())
    player = pickle.loads(pickle.dumps(FORCE))
    assert dwevo.play(stored.game, [player, FORCE], rng=1, start=stored).states[-1].is_over


def test_what_it_refuses(cli):
    with pytest.raises(dwevo.BadInput, match=r"over ten seconds.*`solve`"):
        FORCE(dwevo.Auction(81).sale("Z"))
    with pytest.raises(dwevo.BadInput, match="the other game"):
        dwevo.play(dwevo.Burst(), [FORCE] * 2)
    ran = cli("play", "auction", "--chips", 99, "--players", "human,force")
    assert (ran.code, ran.out, "`solve`" in ran.err) == (2, "", True)
