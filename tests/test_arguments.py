"""Arguments that could be misread."""

import inspect
from collections import Counter
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

import dwevo
from dwevo import Auction, Burst

BAG = dwevo.bag(list("ZMA"))
BURST, AUCTION = Burst(target=3, bag=BAG), Auction(3, bag=BAG)
PUZZLE = dwevo.Puzzle(BAG, (1, 1, 2))
JUNK = [
    None,
    pd.NA,
    "cat",
    -1,
    1.5,
    [[]],
    {1: 2},
    np.zeros((2, 2)),
    np.array(2.5),
    BAG.total(1),
    object(),
]
SOUND = {
    "value": "Z",
    "k": 1, "n": 1, "against": 1, "face": 0, "key": "A", "die": "Z", "first": "A", "second": "Z",
    "dice": [BAG[0]], "game": BURST, "strategy": dwevo.hold_at(1), "games": 2, "chips": 1,
    "strategies": [dwevo.hold_at(1)] * 2, "path": "page.html", "out": "out", "source": "A",
    "sides": 4, "points": 1, "share": 0.5, "change": abs, "condition": bool, "action": "roll",
    "faces": (1,) * 6, "weights": {0: 1}, "towards": "left", "state": BURST.start(),
    "bag": BAG, "shape": (1, 1, 1), "poses": {(0, 0, 0): BAG[0].poses[0]},
    "expression": "d2", "stop": bool, "faces_0": [], "faces_1": [],
    "data": BAG.to_dict(), "view": lambda state: state.turn_total,
}  # fmt: skip


def callables():
    functions = [getattr(dwevo, name) for name in dwevo.__all__]
    yield from (f for f in functions if inspect.isfunction(f))
    yield from (dwevo.Die, dwevo.Pose, dwevo.Bag, dwevo.Distribution, Burst, Auction)
    yield from (dwevo.Puzzle, dwevo.Arrangement)
    values = [BAG, BAG[0], BAG[0].poses[0], BAG.total(1), BURST, BURST.start(), AUCTION, PUZZLE]
    for value in [*values, AUCTION.start().draw("Z"), dwevo.solve(BURST), dwevo.solve(AUCTION)]:
        for name, member in inspect.getmembers(type(value), inspect.isfunction):
            if name[0] != "_" and "dwevo" in member.__module__ and "plot" not in name:
                yield getattr(value, name)


def marked(function):
    marks = pytest.mark.slow if function is dwevo.learn else ()
    return pytest.param(function, id=function.__qualname__, marks=marks)


@pytest.mark.parametrize("function", list(map(marked, callables())))
def test_junk_is_accepted_or_is_bad_input(function):
    parameters = inspect.signature(function).parameters.values()
    named = [p for p in parameters if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)]
    needed = {p.name: SOUND[p.name] for p in named if p.default is p.empty}
    crashes = []
    for parameter in named:
        for junk in JUNK:
            try:
                with suppress(dwevo.BadInput):
                    function(**needed | {parameter.name: junk})
            except Exception as error:
                crashes.append((parameter.name, junk, error))
    assert crashes == []


def test_a_mapping_counts_dice():
    ten = dwevo.bag(["Z"] * 9 + ["A"])
    assert dwevo.bag({"Z": 9, "A": 1}) == dwevo.Bag(Counter(ten)) == ten
    assert ten.without({"Z": 8}) == dwevo.bag({"Z", "A"})
    assert (ten.count("z"), ten.index("A"), ten.count("M")) == (9, 9, 0)
    duels = dwevo.bag().duels()
    assert duels["A", "Z"] == duels.get(("a", "60x00x00")) == dwevo.duel("A", "Z")
    assert ("A", "ß") not in duels


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: Burst().start(scores={0: 40, 1: 45}), "not a mapping"),
        (lambda: Burst().start(scores={40, 45}), "not a set"),
        (lambda: Auction().start(chips={3, 4}), "not a set"),
        (lambda: dwevo.bag({0, 1, 2, 3, 4, 5}), "six faces in the order"),
        (lambda: dwevo.bag(dwevo.to_pandas()), "not a table"),
        (lambda: dwevo.bag({"Z": 10**12}), "at most 500"),
        (lambda: dwevo.bag().next_face({0: 2}), "not a mapping"),
        (lambda: dwevo.showdown(BAG.total(1), "A"), "a Distribution has no faces"),
    ],
)
def test_what_has_no_order_or_no_faces_is_refused(ask, cause):
    with pytest.raises(ValueError, match=cause):
        ask()


def test_a_distribution_duels_as_itself():
    both = dwevo.die("M").distribution + dwevo.die("B").distribution
    assert (len(both), str(dwevo.duel(both, "A").win)) == (6, "5/9")


def test_a_game_shows_a_changed_bag():
    assert ["Bag(['Z', 'M', 'A'])" in repr(game) for game in (BURST, AUCTION)] == [True, True]
    assert "bag" not in repr(Burst())
