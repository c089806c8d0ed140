"""Head starts, and games of the user's own."""

import math
import pickle
import statistics
from collections import Counter
from copy import copy
from dataclasses import dataclass, replace
from itertools import pairwise
from types import SimpleNamespace

import pytest
from scipy import stats

import dwevo
from dwevo import Auction, Burst, random_play, simulate
from dwevo._games import results
from dwevo._games.common.means import Sample
from scripts.benchmark.small_games import SOLITAIRE, Rules


@dataclass(frozen=True)
class Call:
    """Seat 0 calls a number, and chance rolls P: a hit wins, a 0 is a draw, and "wait" stalls."""

    called: object = None
    face: int | None = None
    player = 0

    @property
    def is_over(self):
        return self.face is not None

    @property
    def winner(self):
        return int(self.face != self.called) if self.face else None

    def actions(self):
        return ["wait", 1, 2] if self.called is None else []

    def play(self, action, rng):
        if action is None:
            return replace(self, face=dwevo.die("P").roll(rng=rng))
        return self if action == "wait" else Call(action)


GAME = SimpleNamespace(players=2, start=Call)


def test_a_game_needs_no_base_class():
    result = simulate(GAME, [random_play()] * 2, 6000, rng=1)
    assert (*result.wins, result.draws) == pytest.approx((1000, 2000, 3000), abs=150)
    assert result == simulate(GAME, [random_play()] * 2, 6000, rng=1, threads=1)
    assert simulate(GAME, [random_play()] * 2, 50, rng=1, start=Call(9)).wins[0] == 0
    table = dwevo.round_robin(GAME, [lambda state: 1, lambda state: "wait"], 20, max_rolls=9)
    assert (table.games, table.unfinished) == (40, 20)


@pytest.mark.parametrize(
    ("game", "move", "cause"),
    [
        (SimpleNamespace(players=2), 1, r"has no `start\(\)`"),
        (SimpleNamespace(players=2, start=object), 1, "has no `player`"),
        (SimpleNamespace(players=lambda: 2, start=Call), 1, "`players` of a game must be a value"),
        (GAME, 3, r"chose 3, which is not among \('wait', 1, 2\)"),
    ],
)
def test_what_breaks_the_protocol_is_named(game, move, cause):
    with pytest.raises(ValueError, match=cause):
        simulate(game, [lambda state: move] * 2, 1)


SMALL = Burst(target=9, bag=list("ZMDEA"))


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("start", [SMALL.start((2, 6), 1), SMALL.start((7, 1)).roll("M", 2)])
def test_burst_from_a_head_start(start, quick):
    best, games = dwevo.solve(SMALL, quick=quick), 2000 if start.rolls else 100_000
    result = simulate(SMALL, [best] * 2, games, rng=1, start=start)
    assert result.win_rates == pytest.approx(best.value(start), abs=4 * 0.5 / games**0.5)


def test_the_auction_from_a_head_start():
    game, seats = Auction(5), [dwevo.bid_up_to(9), dwevo.bid_share(1.3)]
    start = game.start((8, 40), starter=1)
    fast = simulate(game, seats, 3, start=start)
    slow = simulate(game, [lambda state: seats[0](state), seats[1]], 3, start=start)
    assert (fast.prices, fast.splits) == (slow.prices, slow.splits)
    assert fast.splits != simulate(game, seats, 3).splits
    assert simulate(game, seats, 3, start=game.start((0, 1))).splits[0] == 3
    with pytest.raises(ValueError, match="position of this game"):
        simulate(Auction(), seats, start=start)


class Stalemate:
    players, player, is_over, winner = 2, 0, False, None

    def start(self):
        return self

    def actions(self):
        return ("pass",)

    def play(self, action, rng):
        return self


@pytest.mark.parametrize("strategy", [dwevo.hold_at(5), dwevo.bid_up_to(2)], ids=str)
def test_our_strategies_and_solvers_say_that_they_know_only_our_games(strategy):
    with pytest.raises(dwevo.BadInput, match=f"{strategy} is a strategy for .* a Stalemate has no"):
        dwevo.simulate(Stalemate(), [strategy] * 2, 1)
    with pytest.raises(dwevo.BadInput, match="can be solved"):
        dwevo.solve(Stalemate())


def bidding(seats, payoffs):
    """Each seat names a number in turn."""
    return Rules(
        seats,
        lambda _: (),
        lambda bids: (len(bids), range(3)),
        lambda bids: payoffs(bids) if len(bids) == seats else None,
        lambda *_: None,
    )


def test_payoffs_have_means_with_intervals():
    result = simulate(SOLITAIRE, [random_play()], 400, rng=1, tally=lambda last: last.payoffs[0])
    scores = [score for score, share in result.tally.items() for _ in range(int(400 * share))]
    (mean,) = result.mean_payoffs
    interval = stats.t.interval(0.95, 399, statistics.mean(scores), stats.sem(scores))
    assert (mean.low, mean.high) == pytest.approx(interval, rel=1e-4)
    assert pickle.loads(pickle.dumps(result)).mean_payoffs[0].low == mean.low
    printed = str(result)
    assert (f"{mean:.3f}" in printed, "tally" in printed, "wins" in printed) == (True, True, False)
    assert result.to_pandas().mean_payoff.tolist() == [mean]


@pytest.mark.parametrize("size", [2, 3, 5, 30])
def test_a_few_games_get_students_interval(size):
    sample = Sample(size, 0.0, size * (size - 1))
    assert sample.estimate().high == pytest.approx(stats.t.ppf(0.975, size - 1), rel=0.06)


def test_without_payoffs_a_draw_is_shared():
    result = simulate(GAME, [random_play()] * 2, 500, rng=1)
    assert result.mean_payoffs == tuple((wins + result.draws / 2) / 500 for wins in result.wins)


def test_the_winner_is_the_seat_that_alone_has_the_most():
    game = bidding(3, lambda bids: bids)
    zero, two = (lambda state: 0), (lambda state: 2)
    assert simulate(game, [zero, two, zero], 5).wins == (0, 5, 0)
    assert simulate(game, [two, two, zero], 5).draws == 5
    assert str(dwevo.play(game, [zero, two, zero])).endswith("with payoffs of 0, 2, 0.")
    assert dwevo.round_robin(game, [two, zero, two, zero], 2).mean_payoffs == (2, 0, 2, 0)


@pytest.mark.parametrize("payoffs", [(1,), (1, "2"), (1, float("nan")), 3, {0: 1, 1: 2}])
def test_unsound_payoffs_are_refused(payoffs):
    for use in (simulate, dwevo.play):
        with pytest.raises(dwevo.BadInput, match="payoffs"):
            use(bidding(2, lambda _: payoffs), [random_play()] * 2)


@pytest.mark.parametrize("seats", range(2, 10))
def test_everybody_follows_everybody_equally_often(seats):
    schedule = results.seatings(seats + 1, results.fair_circles(seats))
    for seat in range(seats):
        neighbours = Counter((seating[seat - 1], seating[seat]) for seating in schedule)
        assert (len(neighbours), len(set(neighbours.values()))) == ((seats + 1) * seats, 1)


def test_equal_strategies_do_equally_well_beside_a_third():
    game = bidding(3, lambda bids: [before for before, _ in pairwise([bids[-1], *bids])])
    table = dwevo.round_robin(game, [lambda state: 0, lambda state: 0, lambda state: 2], 1)
    assert table.mean_payoffs == (1, 1, 0)


class InPlace:
    """Three coins are tossed. `play` changes the list, which a copy of the state shares."""

    players, player = 2, 0
    is_over = property(lambda self: len(self.tosses) >= 3)
    winner = property(lambda self: self.tosses[-1])

    def __init__(self, copies):
        self.copies = copies
        self.tosses = []

    def actions(self):
        return ("toss", "throw")

    def play(self, action, rng):
        following = copy(self) if self.copies else self
        following.tosses.append(int(rng.integers(2)))
        return following


@pytest.mark.parametrize("copies", [False, True])
def test_a_play_that_works_in_place_is_refused_wherever_it_would_mislead(copies):
    players = [random_play()] * 2
    fresh = SimpleNamespace(players=2, start=lambda: InPlace(copies))
    shared = InPlace(copies)
    for use in (
        lambda: simulate(SimpleNamespace(players=2, start=lambda: copy(shared)), players, 9),
        lambda: simulate(fresh, players, 1, start=InPlace(copies)),
        lambda: dwevo.play(fresh, players),
        lambda: dwevo.learn(fresh, lambda state: len(state.tosses)),
    ):
        with pytest.raises(dwevo.BadInput, match="must return a new state"):
            use()
    assert simulate(fresh, players, 400, rng=1).wins == pytest.approx((200, 200), abs=40)


def test_a_state_may_keep_what_it_works_out():
    class Lazy(Stalemate):
        def __init__(self):
            self._moves = None
            self.memo = {}

        def play(self, action, rng):
            self._moves = self.memo.setdefault(action, ("pass",))
            return self

    assert len(dwevo.play(Lazy(), [random_play()] * 2, max_rolls=3).moves) == 3


class OneGo:
    """A solitaire that is its own start, and changes in place."""

    players = 1
    player = 0
    is_over = False

    def __init__(self, **ending):
        vars(self).update(ending)

    def start(self):
        return self

    def actions(self):
        return ("go",)

    def play(self, action, rng):
        self.is_over = True
        return self


def afresh(**ending):
    last = SimpleNamespace(is_over=True, player=0, actions=tuple, play=print, **ending)
    first = SimpleNamespace(is_over=False, player=0, actions=tuple, play=lambda *_: last)
    return SimpleNamespace(players=1, start=lambda: first)


def test_a_start_that_is_already_over_is_refused():
    with pytest.raises(dwevo.BadInput, match="over at its start"):
        dwevo.simulate(OneGo(winner=0), [dwevo.random_play()], 100)
    with pytest.raises(dwevo.BadInput, match="over at its start"):
        dwevo.play(OneGo(winner=0, is_over=True), [dwevo.random_play()])


def test_games_that_all_paid_alike_leave_the_interval_unknown():
    for run in (dwevo.simulate, dwevo.round_robin):
        result = run(afresh(payoffs=[0.1]), [dwevo.random_play()], 30)
        (mean,) = result.mean_payoffs
        assert (mean, mean.low, mean.high) == (0.1, -math.inf, math.inf)
        assert "unknown: all alike" in str(result)


def test_a_solitaire_that_is_not_won_is_lost():
    game, players = afresh(winner=None), [dwevo.random_play()]
    assert "30 simulated games, 30 lost" in str(dwevo.simulate(game, players, 30))
    assert str(dwevo.play(game, players)) == "A loss, after 1 move."
