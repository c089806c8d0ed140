"""Learning games with default settings, each judged by something that shares no code with it."""

import doctest
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path
from time import perf_counter
from typing import Any

import pyspiel
from open_spiel.python import policy
from open_spiel.python.algorithms.exploitability import nash_conv

import dwevo

from . import small_games
from .games import pig_to
from .measure import Row, duration
from .small_games import KUHN, LIARS_DICE, ROCK_PAPER_SCISSORS, SOLITAIRE, Position, Rules, secrets


class _AsOpenSpiel(policy.Policy):
    """Our player in OpenSpiel's own Kuhn poker or Liar's Dice, which open with the deal."""

    def __init__(self, game: Any, rules: Rules, bot: dwevo.Learned, actions: Any) -> None:
        super().__init__(game, [0, 1])
        self._rules = rules
        self._bot = bot
        self._actions = actions

    def action_probabilities(self, state: Any, player_id: int | None = None) -> dict[int, float]:
        first, second, *moves = state.history()
        history = ((first, second), *(self._actions[move] for move in moves))
        position: Any = Position(self._rules, history)
        chances = self._bot.chances(position)
        return {move: chances.get(self._actions[move], 0.0) for move in state.legal_actions()}


def _timed(game: Any, view: Any) -> tuple[dwevo.Learned, str]:
    start = perf_counter()
    bot = dwevo.learn(game, view, rng=1)
    return bot, f"{duration(perf_counter() - start)}; {100 * (bot.exploitability or 0):.2f} points"


def hidden() -> Iterator[Row]:
    for name, game in {
        "The secret face": secrets(1, 1, 6),
        "Rock, paper, scissors": ROCK_PAPER_SCISSORS,
    }.items():
        bot, ours = _timed(game, game.view)
        truth = small_games.exploitability(game, bot.chances, payoff_range=2)
        yield name, ours, "an exact best reply", f"{100 * truth:.2f} points", ""

    in_open_spiel = [
        ("Kuhn's poker", KUHN, "kuhn_poker", "pb", 4),
        ("Liar's Dice", LIARS_DICE, "liars_dice(dice_sides=3)", range(7), 2),
    ]
    for name, game, their_name, actions, payoff_range in in_open_spiel:
        bot, ours = _timed(game, game.view)
        theirs = pyspiel.load_game(their_name)
        truth = nash_conv(theirs, _AsOpenSpiel(theirs, game, bot, actions)) / 2 / payoff_range
        assert abs(truth - small_games.exploitability(game, bot.chances, payoff_range)) < 1e-9
        yield name, ours, "OpenSpiel's best reply", f"{100 * truth:.2f} points", ""

    bot, ours = _timed(SOLITAIRE, SOLITAIRE.view)
    best = small_games.best_reply([(SOLITAIRE.start(), 1.0)], 0, bot.chances)
    mean = small_games.mean_payoff(SOLITAIRE.start(), 0, bot.chances)
    yield "A solitaire", ours, "the exact best mean", f"{best:.4f}", f"{mean / best:.2%} of it"

    long_game: Any = secrets(rounds=20, needed=10)
    bot, ours = _timed(long_game, long_game.view)
    rate = dwevo.simulate(long_game, [bot] * 2, 2000, rng=1).win_rates[0]
    yield "Twenty secrets", ours, "perfect play", "always wins", f"won {rate:.1%}"

    hopeless: Any = secrets(rounds=20, needed=20, faces=6)
    try:
        _, ours = _timed(hopeless, hopeless.view)
    except dwevo.BadInput:
        ours = "refused"
    yield "Twenty secrets, with no miss allowed", ours, "perfect play", "always wins", ""


def seven() -> Iterator[Row]:
    """The game of the manual, taken from there, beside a player that has learned far longer."""
    manual = (Path(__file__).parents[2] / "docs/own-game.md").read_text("utf-8")
    names: dict[str, Any] = {"__name__": __name__}
    for example in doctest.DocTestParser().get_examples(manual.split("```")[1]):
        exec(example.source, names)
    game = names["Seven"](0.5)
    view = attrgetter("total", "to_beat")
    bot, ours = _timed(game, view)
    patient = dwevo.learn(game, view, rng=2, moves=10**6)
    rate = dwevo.round_robin(game, [bot, patient], 20_000, rng=1).win_rates[0]
    won = f"won {rate:.1%} ({rate.low:.1%} to {rate.high:.1%})"
    yield "Seven", ours, "a player from a million moves", "", won


def against_optimal_play() -> Iterator[Row]:
    """Half the games are played from each seat."""

    def view(state: dwevo.BurstState) -> object:
        return state.needs, state.turn_total, state.zeros

    for name, game in [("Pig to 20", pig_to(20)), ("The draft to 8", dwevo.Burst.draft(target=8))]:
        bot, ours = _timed(game, view)
        rate = dwevo.round_robin(game, [bot, dwevo.solve(game)], 20_000, rng=1).win_rates[0]
        task = f"{name}: {len(bot.table):,} views, {bot.moves:,} moves"
        yield task, ours, "optimal play", "", f"won {rate:.1%} ({rate.low:.1%} to {rate.high:.1%})"
