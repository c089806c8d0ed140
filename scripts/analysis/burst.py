"""The tables about burst. Each function yields a header, and then the rows."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement

import numpy as np

import dwevo
from dwevo._games.burst.rules import VARIANTS
from dwevo._odds.distribution import percent
from dwevo._odds.outcomes import outward

from .matchups import Matchups, Rule

Table = Iterator[Sequence[object]]
ARTICLE_TURN = [1, 2, 0, 1, 0]
FOUR = dwevo.Burst(players=4)


@cache
def four_solved() -> dwevo.BurstSolution:
    return dwevo.solve(FOUR)


def roll_and_bank(needs: Sequence[int]) -> tuple[float, float]:
    start = FOUR.start([FOUR.goal - need for need in needs])
    advice = four_solved().advise(start, faces=ARTICLE_TURN)
    assert {chance.kind for chance in advice.values()} == {"exact"}
    return advice["roll"], advice["bank"]


def four_players() -> Table:
    yield "You need", "The leader", "Then", "Win after rolling", "Win after banking", "Answer"
    for needs in [(10, 5, 7, 12), (10, 5, 12, 7), (11, 6, 7, 12), (11, 6, 12, 7)]:
        roll, bank = roll_and_bank(needs)
        answer = "roll" if roll > bank else "bank"
        yield *needs[:2], f"{needs[2]} and {needs[3]}", percent(roll), percent(bank), answer


def smaller_needs() -> Table:
    yield "You need", "The leader", "Cases", "Rolling is better in", "By at least", "By at most"
    for mine, leader in [(10, 5), (11, 6)]:
        others = {(a, b) for a in range(1, 13) for b in range(1, 13) if min(a, b) <= 7}
        gains = [100 * np.subtract(*roll_and_bank((mine, leader, *pair))) for pair in others]
        better = sum(gain > 0 for gain in gains)
        yield (
            mine,
            leader,
            len(gains),
            better,
            f"{min(gains):.2f} points",
            f"{max(gains):.2f} points",
        )


def first_player() -> Table:
    starts = range(5)
    yield "Second player starts with", *starts
    for name, game in [("The draft", dwevo.Burst.draft()), ("DDNB", dwevo.Burst())]:
        best = dwevo.solve(game)
        yield name, *(percent(best.value(game.start((0, start)))[0]) for start in starts)


def head_starts() -> Table:
    """The fairest are those with the least gap between the best seat and the worst."""
    yield "Players", "Head starts", "Each seat wins (estimate)"
    for players in (3, 4):
        game = dwevo.Burst(players)
        best = dwevo.solve(game, quick=True)
        starts = [(0, *rest) for rest in combinations_with_replacement(range(8), players - 1)]
        chances = {scores: best.value(game.start(scores)) for scores in starts}
        for scores in (starts[0], min(starts, key=lambda scores: np.ptp(chances[scores]))):
            yield (
                players,
                ", ".join(map(str, scores)),
                ", ".join(f"{p:.1%}" for p in chances[scores]),
            )


def between(bounds: tuple[float, float]) -> str:
    low, high = (100 * end for end in outward(float(bounds[0]), float(bounds[1]), 3))
    return f"{low:.1f}–{high:.1f}%"


def fixed(hold: int | None) -> Rule:
    return lambda mine, theirs: hold


def chasing(mine: int, theirs: int) -> int:
    return 5 + max(mine - theirs, 0) // 5


def rules_of_thumb() -> Table:
    rules: dict[str, Rule] = {
        "Toss a coin": fixed(None),
        "Bank at the first zero, if you have any points": fixed(1),
        **{f"Bank at {hold}": fixed(hold) for hold in (4, 5, 6)},
        "Bank at 5, plus 1 for every 5 points behind": chasing,
        "The same, but only to win once anybody needs 8 or fewer": lambda mine, theirs: (
            mine if min(mine, theirs) <= 8 else chasing(mine, theirs)
        ),
    }
    matchups = Matchups(dwevo.Burst())
    yield "Rule", "Wins against optimal play"
    for name, rule in rules.items():
        yield name, between(matchups.against_optimal(rule))


def variants() -> Table:
    yield (
        "Variant", "Best fixed total", "Turns that burst", "Points a turn", "Turns a game",
        "That rule wins", "Banking at once wins", "A coin wins",
    )  # fmt: skip
    for name, rules in VARIANTS.items():
        matchups = Matchups(dwevo.Burst(**rules))
        turns = {hold: matchups.whole_turn(hold) for hold in range(1, 13)}
        means = {hold: chances @ np.arange(len(chances)) for hold, chances in turns.items()}
        hold = max(means, key=means.__getitem__)
        yield (
            f"`{name}`",
            hold,
            f"{turns[hold][0]:.1%}",
            f"{means[hold]:.2f}",
            f"{matchups.mean_turns(hold):.1f}",
            *(between(matchups.against_optimal(fixed(points))) for points in (hold, 1, None)),
        )
