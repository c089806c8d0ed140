"""Learning small games whose right play is known."""

import pickle
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from types import SimpleNamespace

import pytest

import dwevo
from dwevo._games.own import judge, learning
from dwevo._games.own.arena import Lesson
from scripts.benchmark import small_games
from scripts.benchmark.small_games import (
    COSTLY_MOVE,
    KUHN,
    LIARS_DICE,
    RARE_JACKPOT,
    ROCK_PAPER_SCISSORS,
    SOLITAIRE,
    absent_minded_driver,
    secrets,
)


@pytest.fixture(autouse=True)
def little_effort(monkeypatch):
    monkeypatch.setattr(learning, "LEAST_MOVES", 20_000)
    monkeypatch.setattr(learning, "MOST_MOVES", 100_000)
    monkeypatch.setattr(learning, "_JUDGES_MOVES", (12_000, 30_000))
    monkeypatch.setattr(judge, "_MOST_MEASURING", 25_000)


@dataclass(frozen=True)
class Heap:
    """Take one or two stones in turn, or wait if that is allowed. The last stone wins."""

    stones: int
    seats: int = 2
    moves: tuple = (1, 2)
    player: int = 0
    is_over = property(lambda self: self.stones == 0)
    winner = property(lambda self: (self.player - 1) % self.seats)

    def actions(self):
        return [taken for taken in self.moves if taken <= self.stones]

    def play(self, action, rng):
        if action == 0:
            return self
        return replace(self, stones=self.stones - action, player=(self.player + 1) % self.seats)


@dataclass(frozen=True)
class Guess:
    """Chance rolls a hidden P. Seat 0 wins by calling its face, or settles for a draw."""

    face: int | None = None
    call: object = None
    player = 0
    is_over = property(lambda self: self.call is not None)
    winner = property(lambda self: None if self.call == "settle" else int(self.call != self.face))

    def actions(self):
        return () if self.face is None else (1, 2, 3, "settle")

    def play(self, action, rng):
        if action is None:
            return Guess(dwevo.die("P").roll(rng=rng))
        return replace(self, call=action)


def game_of(start, players=2):
    return SimpleNamespace(players=players, start=lambda: start)


def stones(state):
    return state.stones


@cache
def mover_wins(left):
    return any(not mover_wins(left - taken) for taken in (1, 2) if taken <= left)


def test_it_finds_what_minimax_finds():
    bot = dwevo.learn(game_of(Heap(10)), stones, rng=1)
    rows = list(bot.to_pandas().itertuples())
    assert len(rows) == 18
    for row in rows:
        assert row.chance == pytest.approx(int(mover_wins(row.view)), abs=0.01)
        assert bot(Heap(row.view, player=row.player)) == row.action
        assert not (mover_wins(row.view) and mover_wins(row.view - row.action))


def test_each_of_three_plays_for_their_own_win():
    bot = dwevo.learn(game_of(Heap(7, seats=3), players=3), stones, rng=1, moves=10_000)
    assert [bot(Heap(2, seats=3, player=seat)) for seat in range(3)] == [2, 2, 2]


def test_a_winner_does_not_wait():
    bot = dwevo.learn(game_of(Heap(1, moves=(0, 1))), stones, rng=1, moves=20_000)
    assert bot(Heap(1, moves=(0, 1))) == 1


def test_it_knows_only_its_view_and_counts_a_draw_as_half():
    blind = dwevo.learn(game_of(Guess()), lambda state: None, rng=1, moves=10_000)
    assert {blind(Guess(face)) for face in range(4)} == {"settle"}
    assert blind.to_pandas().chance.tolist() == [pytest.approx(0.5)]
    peeking = dwevo.learn(game_of(Guess()), lambda state: state.face, rng=1, moves=10_000)
    assert [peeking(Guess(face)) for face in range(4)] == ["settle", 1, 2, 3]


def test_a_seed_repeats_it_and_it_pickles():
    first, again, other = (
        dwevo.learn(game_of(Heap(10)), stones, rng=seed, moves=10_000) for seed in (1, 1, 2)
    )
    first(Heap(4))
    assert pickle.loads(pickle.dumps(first)) == again != other
    assert first.moves == 10_000


def test_it_is_legal_where_its_table_is_not():
    bot = dwevo.learn(game_of(Heap(10)), stones, rng=1, moves=10_000)
    assert bot(Heap(2)) == 2
    assert bot(Heap(2, moves=(1,))) == bot(Heap(99)) == 1


def test_too_fine_a_view_is_refused_unless_moves_are_given(monkeypatch):
    monkeypatch.setattr(learning, "MOST_MOVES", 6000)
    with pytest.raises(dwevo.BadInput, match=r"seldom saw.*coarser view.*moves="):
        dwevo.learn(game_of(Heap(900)), stones, rng=1)
    with pytest.warns(UserWarning, match="seldom saw"):
        assert dwevo.learn(game_of(Heap(900)), stones, rng=1, moves=6000).seldom > 0.9


def test_a_game_that_never_ends_gives_no_player(monkeypatch):
    monkeypatch.setattr(learning, "MOST_MOVES", 6000)
    with pytest.raises(dwevo.BadInput, match="no game has ended"):
        dwevo.learn(game_of(Heap(5, moves=(0,))), stones, rng=1)
    with pytest.raises(dwevo.BadInput, match="over at its start"):
        dwevo.learn(game_of(Heap(0)), stones, rng=1)


def test_a_view_must_be_hashable():
    with pytest.raises(dwevo.BadInput, match=r"hashable, and \[5\] is not"):
        dwevo.learn(game_of(Heap(5)), lambda state: [state.stones])


def test_a_secret_that_the_next_view_forgets():
    game = secrets(rounds=1, needed=1, faces=6)
    bot = dwevo.learn(game, game.view, rng=1)
    assert [bot(game.start().play(face)) for face in range(6)] == list(range(6))
    assert bot.exploitability == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "payoff_range"), [(ROCK_PAPER_SCISSORS, 2), (KUHN, 4), (LIARS_DICE, 2)], ids=range(3)
)
def test_it_bluffs_soundly_and_its_own_figure_is_near_the_truth(game, payoff_range):
    bot = dwevo.learn(game, game.view, rng=1, moves=160_000)
    truth = small_games.exploitability(game, bot.chances, payoff_range)
    assert (truth < 0.015, abs(bot.exploitability - truth) < 0.02) == (True, True)
    table = bot.to_pandas()
    assert table.groupby(
        ["player", table["view"].map(str)]
    ).probability.sum().tolist() == pytest.approx([1] * len(bot.table))
    assert ("payoff" in table, "chance" in table, len(table) > len(bot.table)) == (
        True,
        False,
        True,
    )


@pytest.mark.parametrize("game", [KUHN, LIARS_DICE], ids=range(2))
def test_the_judge_finds_what_a_player_that_never_bluffs_gives_away(game, monkeypatch):
    # With no moves to learn from, regret gives a player that is not kept.
    untaught = SimpleNamespace(suits_the_game=lambda: True, learn=lambda _: Lesson((), (), 0, 1))
    monkeypatch.setattr(learning, "RegretLearner", lambda _: untaught)
    monkeypatch.setattr(learning, "_doubt", lambda *_: None)
    bot = dwevo.learn(game, game.view, rng=1)
    truth = small_games.exploitability(game, bot.chances, 4 if game is KUHN else 2)
    assert truth > 0.025
    assert bot.exploitability == pytest.approx(truth, abs=0.02)


def test_a_mixing_player_takes_its_chance_from_the_rng():
    game = ROCK_PAPER_SCISSORS
    bot = dwevo.learn(game, game.view, rng=1, moves=20_000)
    assert list(bot.chances(game.start()).values()) == pytest.approx([1 / 3] * 3, abs=0.05)
    result = dwevo.simulate(game, [bot] * 2, 900, rng=1)
    assert result == dwevo.simulate(game, [bot] * 2, 900, rng=1)
    assert (*result.wins, result.draws) == pytest.approx((300, 300, 300), abs=60)
    assert {bot(game.start(), Random(seed)) for seed in range(20)} == {0, 1, 2}


def test_a_solitaire_whose_view_leaves_out_the_score():
    bot = dwevo.learn(SOLITAIRE, SOLITAIRE.view, rng=1)
    best = small_games.best_reply([(SOLITAIRE.start(), 1.0)], 0, bot.chances)
    assert small_games.mean_payoff(SOLITAIRE.start(), 0, bot.chances) > 0.99 * best


def test_a_long_game_of_secrets_is_played_well():
    game = secrets(rounds=12, needed=8)
    bot = dwevo.learn(game, game.view, rng=1)
    assert dwevo.simulate(game, [bot] * 2, 100, rng=1).wins == (100, 0)


@pytest.mark.slow
def test_a_long_game_that_needs_bluffs_is_refused():
    def payoffs(history):
        matches = sum(
            first == second for first, second in zip(history[::2], history[1::2], strict=False)
        )
        return (matches, 14 - matches) if len(history) == 28 else None

    pennies = replace(ROCK_PAPER_SCISSORS, turn=lambda past: (len(past) % 2, "ht"), payoffs=payoffs)
    with pytest.raises(dwevo.BadInput, match=r"gains \d+ points; .* shorter game"):
        dwevo.learn(pennies, pennies.view, rng=1)
    with pytest.warns(UserWarning, match="gains"):
        assert dwevo.learn(pennies, pennies.view, rng=1, moves=9000).exploitability > 0.05


@pytest.mark.parametrize("needed", [11, 20])
def test_a_long_game_that_is_hardly_ever_won_is_not_passed_as_sound(needed):
    game = secrets(rounds=20, needed=needed, faces=6)
    with pytest.raises(dwevo.BadInput, match="every game has ended alike"):
        dwevo.learn(game, game.view, rng=1)


@pytest.mark.parametrize("game", [COSTLY_MOVE, RARE_JACKPOT], ids=["a costly move", "a jackpot"])
def test_a_wide_range_of_payoffs_does_not_hide_a_bad_player(game):
    bot = dwevo.learn(game, game.view, rng=1)
    for state in (game.start(), game.start().play(0)):
        chances = bot.chances(state)
        assert [chances.get(hand, 0) for hand in range(3)] == pytest.approx([1 / 3] * 3, abs=0.12)


def test_the_range_is_that_of_the_games_that_were_measured(monkeypatch):
    untaught = SimpleNamespace(suits_the_game=lambda: True, learn=lambda _: Lesson((), (), 0, 1))
    monkeypatch.setattr(learning, "RegretLearner", lambda _: untaught)
    with pytest.raises(dwevo.BadInput, match="gains 50 points"):
        dwevo.learn(COSTLY_MOVE, COSTLY_MOVE.view, rng=1)


@pytest.mark.slow
@pytest.mark.parametrize("pays", [(0, 1, 0), (0, 4, 1)])
def test_a_player_that_random_play_beats_is_refused(pays):
    game = absent_minded_driver(pays)
    with pytest.raises(dwevo.BadInput, match=r"random play does better.* comes twice"):
        dwevo.learn(game, game.view, rng=1)
    counting = dwevo.learn(game, lambda state: len(state.history), rng=1)
    assert small_games.mean_payoff(game.start(), 0, counting.chances) == pays[1]
    assert "with the same view gains 0.0 points, and one that sees more" in repr(counting)
