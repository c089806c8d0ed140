import pickle

import numpy as np
import pytest

import dwevo
from dwevo import Auction, IllegalMove

START = Auction().start()
SALE = START.draw("Z")
Z = dwevo.die("Z")


def test_the_starter_shows_a_die_and_opens_within_their_stack():
    assert (SALE.lot, SALE.player, SALE.actions()) == (Z, 0, tuple(range(31)))


def test_opening_with_zero_gives_the_die_away():
    assert (SALE.bid(0).hands, SALE.bid(0).chips, SALE.bid(0).stage) == (
        ((), (Z,)),
        (30, 30),
        "draw",
    )


def test_bids_rise_in_turn_and_only_the_winner_pays():
    assert SALE.bid(28).actions() == ("drop", 29, 30)
    sold = SALE.bid(2).bid(3).bid(5).drop()
    assert (sold.chips, sold.hands) == ((25, 30), ((Z,), ()))


def test_a_bid_that_matches_the_other_stack_wins_at_once():
    sale = Auction().start(chips=(10, 4)).draw("Z")
    assert (sale.bid(4).chips, sale.bid(3).stage) == ((6, 4), "bid")
    assert sale.bid(3).bid(4).actions() == ("drop", 5, 6, 7, 8, 9, 10)


def test_the_starter_alternates_whoever_won():
    assert SALE.bid(1).drop().player == SALE.bid(1).bid(2).drop().player == 1
    assert SALE.bid(1).drop().draw("A").bid(0).player == 0


def test_the_last_chip_keeps_its_die_and_gives_the_rest_away():
    spent = SALE.bid(30)
    assert (spent.hands[0], len(spent.hands[1]), spent.stage) == ((Z,), 28, "showdown")
    assert not spent.is_over
    assert len(Auction().start(chips=(3, 0)).hands[0]) == 29


@pytest.mark.parametrize(
    ("hands", "faces", "winner"),
    [
        ((["Z"], ["A", "B"]), ([6], [1, 2]), 0),
        ((["I"], ["A", "B"]), ([2], [1, 1]), 1),
        ((["B"], ["A"]), ([1], [1]), None),
    ],
)
def test_the_showdown_goes_by_sum_and_then_by_dice(hands, faces, winner):
    end = Auction(bag=hands[0] + hands[1]).start(hands=hands).showdown(*faces)
    assert (end.is_over, end.winner, end.actions()) == (True, winner, ())


def test_face_down_nobody_sees_a_die():
    game = Auction(bag=["Z", "A"], face_down=True)
    sold = game.start().draw().bid(1).drop().draw().bid(1).drop()
    assert sold.hands == game.start(hands=(1, 1)).hands == ((None,), (None,))
    assert sold.showdown([1], [6]).winner == 1
    with pytest.raises(ValueError, match="6, 6 cannot"):
        sold.showdown([6], [6])


DEALT = Auction(bag=["Z", "A"]).start(hands=(["Z"], ["A"]))


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        (lambda: SALE.bid(2).bid(2), "strictly higher"),
        (lambda: SALE.bid(2).bid(0), "strictly higher"),
        (lambda: SALE.bid(31), "own stack of 30"),
        (lambda: SALE.drop(), "must open"),
        (lambda: SALE.draw("A"), "sold first"),
        (lambda: SALE.bid(0).draw("Z"), "Z is already out"),
        (lambda: START.bid(1), "draws one first"),
        (lambda: START.draw(), "needs its name"),
        (lambda: START.showdown([], []), "every die has an owner"),
        (lambda: Auction(face_down=True).start().draw("Z"), "takes none"),
        (lambda: Auction().start(hands=(["Z"], ["Z"])), "one owner"),
        (lambda: DEALT.showdown([1], [1]), "Z has no 1"),
        (lambda: DEALT.showdown([6, 0], [1]), "2 faces were given"),
        (lambda: DEALT.showdown([6], [1]).showdown([0], [1]), "game is over"),
    ],
)
def test_an_illegal_move_names_its_rule(move, rule):
    with pytest.raises(IllegalMove, match=rule):
        move()


@pytest.mark.parametrize(
    "set_up",
    [
        lambda: Auction(chips=0),
        lambda: Auction().start(chips=(0, 0)),
        lambda: Auction().start(starter=2),
        lambda: Auction(face_down=True).start(hands=(20, 20)),
    ],
)
def test_a_bad_set_up_is_refused(set_up):
    with pytest.raises(ValueError, match=r"chips|starter|hands"):
        set_up()


@pytest.mark.parametrize("face_down", [False, True])
def test_random_play_keeps_the_invariants(face_down):
    rng = np.random.default_rng(1)
    for chips in range(1, 40):
        game = Auction(chips, bag=list("ZMDEAM"), face_down=face_down)
        state = game.start()
        while not state.is_over:
            before = state
            state = state.play(dwevo.random_play()(state, rng) if state.actions() else None, rng)
            paid = np.subtract(before.chips, state.chips)
            assert paid.min() == 0 <= min(state.chips)
            assert all(len(state.hands[s]) > len(before.hands[s]) for s in np.flatnonzero(paid))
            assert all(state.chips) or not state.dice_left
        owned = state.hands[0] + state.hands[1]
        assert owned == (None,) * 6 if face_down else dwevo.bag(owned) == game.bag
        assert len({state, pickle.loads(pickle.dumps(state))}) == 1
