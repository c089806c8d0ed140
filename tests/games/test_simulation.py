import math
import pickle

import numpy as np
import pytest

import dwevo
from dwevo import Auction, Burst, bid_share, bid_up_to, hold_at, random_play, simulate
from dwevo._games.burst.rules import VARIANTS
from dwevo._games.common.chance import observed

SMALL = list("ZMDEA")
BURSTS = [
    *(Burst(**rules | {"target": 8}) for rules in VARIANTS.values()),
    Burst(3, 8, bag=SMALL),
    Burst(target=8, bag=SMALL, handful=2, exceed=False),
    Burst(target=8, bag=SMALL, handful=2, replace=True),
    Burst(target=8, bag=SMALL, zeros=3, consecutive=False),
    Burst(target=8, bag=SMALL[1:], zeros=1),
]


def in_python(strategy):
    return lambda state: strategy(state)


def agree(few, many, trials):
    """Two rates, the first from `trials` trials, lie within four standard errors."""
    return abs(few - many) <= 4 * math.sqrt(many * (1 - many) / trials) + 1e-9


@pytest.mark.parametrize("game", BURSTS)
def test_the_kernel_agrees_with_the_engine_at_burst(game):
    seats = [hold_at(4), random_play(), hold_at(2)][: game.players]
    fast = simulate(game, seats, 100_000, rng=1)
    slow = simulate(game, [in_python(seats[0]), *seats[1:]], 1000, rng=1)
    assert agree(slow.win_rates[0], fast.win_rates[0], slow.games)
    assert agree(slow.bust_rate, fast.bust_rate, sum(slow.turns))
    assert slow.rolls / slow.games == pytest.approx(fast.rolls / fast.games, rel=0.08)
    assert slow.points_per_turn == pytest.approx(fast.points_per_turn, rel=0.08)
    assert (sum(fast.wins), fast.unfinished, fast.draws) == (fast.games, 0, 0)


@pytest.mark.parametrize("face_down", [False, True])
@pytest.mark.parametrize("bag", [SMALL, SMALL[1:]])
def test_the_kernel_agrees_with_the_engine_at_auction(face_down, bag):
    game = Auction(7, bag=bag, face_down=face_down)
    fast = simulate(game, [bid_share(1), random_play()], 100_000, rng=1)
    slow = simulate(game, [in_python(bid_share(1)), random_play()], 2000, rng=1)
    for counts in (lambda r: (*r.wins, r.draws), lambda r: r.prices, lambda r: r.splits):
        few, many = np.array(counts(slow)), np.array(counts(fast))
        assert all(map(agree, few / few.sum(), many / many.sum(), [few.sum()] * len(few)))


@pytest.mark.parametrize("chips", [1, 7, 30, 60])
def test_fixed_bidders_pay_the_same_on_both_engines(chips):
    seats = [bid_up_to(3), bid_share(1.3)]
    fast = simulate(Auction(chips), seats, 3, rng=1)
    slow = simulate(Auction(chips), map(in_python, seats), 3, rng=1)
    assert (fast.prices, fast.splits) == (slow.prices, slow.splits)


def test_hold_at_banks_at_its_total_or_at_a_win():
    def choice(points, score):
        return hold_at(points)(Burst().start((score, 0)).roll("M", 3).roll("Z", 0))

    assert [choice(3, 0), choice(4, 0), choice(4, 47), choice(4, 48)] == [
        "bank",
        "roll",
        "roll",
        "bank",
    ]


@pytest.mark.parametrize("game", [Burst(), Auction()])
def test_a_seed_gives_one_result_on_any_number_of_threads(game):
    results = [simulate(game, [random_play()] * 2, 20_000, rng=7, threads=n) for n in (1, 3)]
    assert len({*results, pickle.loads(pickle.dumps(results[0]))}) == 1
    assert results[0] != simulate(game, [random_play()] * 2, 20_000, rng=8)
    assert results[0].to_pandas()["wins"].tolist() == list(results[0].wins)


def test_games_that_never_finish_hit_the_cap():
    endless = Burst.draft(bag=["A"], replace=True, target=1000)
    for strategy in (hold_at(999), lambda state: "roll"):
        result = simulate(endless, [strategy] * 2, 5, max_rolls=100)
        assert (result.unfinished, result.wins, result.rolls) == (5, (0, 0), 500)


def test_wilson_intervals():
    assert (observed(5, 10).low, observed(5, 10).high) == pytest.approx(
        (0.23659, 0.76341), abs=1e-5
    )
    assert (observed(0, 10).low, observed(0, 10).high) == pytest.approx((0, 0.27753), abs=1e-5)


def test_a_round_robin_rotates_the_seats():
    result = dwevo.round_robin(Burst(), [hold_at(5), hold_at(20), random_play()], 2000, rng=1)
    assert len({match.strategies for match in result.matches}) == 6
    assert sum(result.wins) == result.games == 12_000
    table = result.to_pandas()
    assert table["games"].tolist() == [8000] * 3
    assert table.loc[table["win_rate"].idxmax(), "strategy"] == "hold:5"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((Burst(), [hold_at(5)]), "each of 2 seats"),
        ((Burst(), [hold_at(5), 5]), "a function"),
        ((Burst(), [hold_at, hold_at]), "call it"),
        ((Burst(), [bid_up_to(2)] * 2), "other game"),
        ((Auction(), [hold_at(2)] * 2), "other game"),
        ((Burst(), [hold_at(5)] * 2, 0), "games"),
        ((Burst(), [lambda state: "bank"] * 2), "chose 'bank': banking is never"),
        ((Auction(), [lambda state: None] * 2), "chose None"),
        ((Burst, [hold_at(5)] * 2), "expected a game"),
    ],
)
def test_bad_input_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        simulate(*arguments)


def test_the_interval_covers_whoever_might_have_won_an_unfinished_game(cli):
    holds = [dwevo.hold_at(5)] * 2
    truth = dwevo.simulate(dwevo.Burst(), holds, 20_000, 1).win_rates
    cut = dwevo.simulate(dwevo.Burst(), holds, 2000, 1, max_rolls=110)
    assert 200 < cut.unfinished < 1800
    for rate, true_rate in zip(cut.win_rates, truth, strict=True):
        assert rate.low < rate < true_rate < rate.high
    assert cut.to_pandas().unfinished.tolist() == [cut.unfinished] * 2

    ran = cli("simulate", "burst", "--games", 200, "--max-rolls", 5)
    assert ("unknown" in ran.out, "0.00%" in ran.out) == (True, False)


def test_a_round_robin_counts_each_strategys_own_unfinished_games():
    holds = [dwevo.hold_at(5), dwevo.hold_at(4), dwevo.hold_at(0)]
    result = dwevo.round_robin(dwevo.Burst(), holds, 100, 1, max_rolls=120)
    own = [
        sum(match.unfinished for match in result.matches if name in match.strategies)
        for name in result.strategies
    ]
    assert result.to_pandas().unfinished.tolist() == own
    assert len(set(own)) == 3
