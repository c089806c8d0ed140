"""Look-up, exact odds and sampling."""

import compileall
import random
import timeit
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import d20
import icepool
import numpy as np

import dwevo

from .measure import Row, by_memory, by_rate, by_time, peak_megabytes, run_python, seconds
from .questions import GROUPINGS, dealt

BAG = dwevo.bag()


def lookup() -> Iterator[Row]:
    ours, theirs = seconds(
        lambda: run_python("-c", "import dwevo; dwevo.die('A')"),
        lambda: run_python("-c", "import pyarrow.parquet"),
        repeats=15,
    )
    yield by_time("Start Python and look a die up", ours, "`import pyarrow.parquet`", theirs)


def first_roll() -> Iterator[Row]:
    compileall.compile_dir(Path(dwevo.__file__).parent, quiet=1)  # As pip leaves both packages.
    ours, theirs = seconds(
        lambda: run_python("-c", "import dwevo; dwevo.die('P').roll()"),
        lambda: run_python("-c", "import icepool; icepool.Die([3, 0, 2, 0, 1, 0]).sample()"),
        repeats=100,
    )
    yield by_time("Start Python and roll one die", ours, "icepool", theirs)
    names = {"die": dwevo.die("P"), "bag": BAG, "faces": (3, 0, 2, 0, 1, 0), "random": random}
    calls = ["random.choice(faces)", "die.roll()", "bag.roll()"]
    timers = [partial(timeit.Timer(call, globals=names).timeit, 10**5) for call in calls]
    choosing, *rolling = seconds(*timers, repeats=15)
    for call, time in zip(calls[1:], rolling, strict=True):
        yield by_time(f"100,000 times `{call}`", time, "`random.choice`", choosing)


def notation() -> Iterator[Row]:
    for text in ("1d20+5", "4d6kh3+2", "8d6"):
        possible = set(dwevo.odds(text))
        assert {d20.roll(text).total for _ in range(2000)} <= possible
        calls = [f"str({package}.roll({text!r}))" for package in ("dwevo", "d20")]
        timers = [partial(timeit.Timer(call, globals=globals()).timeit, 5000) for call in calls]
        ours, theirs = seconds(*timers)
        yield by_time(f"Roll and print `{text}` 5,000 times", ours, "d20", theirs)

    found: dict[str, Any] = {}
    ours, theirs = seconds(
        lambda: found.update(ours=dwevo.odds("10d10!!kh5")),
        lambda: found.update(theirs=icepool.d10.explode(depth=20).highest(10, 5)),
        repeats=1,  # icepool would remember its answer.
    )
    assert dwevo.Distribution(dict(found["theirs"])) == found["ours"]
    yield by_time("Odds of `10d10!!kh5`", ours, "icepool at the same depth", theirs)


def deal_and_expand(k: int) -> Any:
    rolls = [icepool.Die(kind[0].faces) for kind in BAG.kinds]
    deck = icepool.Deck({number: len(kind) for number, kind in enumerate(BAG.kinds)})
    return deck.deal(k).expand().map(lambda hand: sum(rolls[kind] for kind in hand), star=False)


def exact() -> Iterator[Row]:
    peers = [partial(dealt, groups, [15], [int]) for groups in GROUPINGS]
    ours, *theirs = seconds(lambda: BAG.total(15), *peers, repeats=20)
    assert all(dwevo.Distribution(dict(peer())) == BAG.total(15) for peer in peers)
    yield by_time("Total of 15", ours, "icepool, the better of two dynamic programs", min(theirs))

    found = []
    (expanding,) = seconds(lambda: found.append(deal_and_expand(10)), repeats=1)
    assert dwevo.Distribution(dict(found[0])) == BAG.total(10)
    (ours,) = seconds(lambda: BAG.total(10))
    yield by_time("Total of 10", ours, "icepool, deal and expand", expanding)


def sampling() -> Iterator[Row]:
    rng, n = np.random.default_rng(1), 10**7
    ours, theirs = seconds(
        lambda: BAG.sample(n, rng=rng), lambda: rng.integers(174, size=n), repeats=15
    )
    yield by_rate("Single draws", n / ours, "`Generator.integers`", n / theirs)

    faces, hands = np.array([die.faces for die in BAG]), 10**6

    def shuffle_and_roll() -> np.ndarray:
        dice = rng.permuted(np.tile(np.arange(len(BAG)), (hands, 1)), axis=1)[:, :15]
        return faces[dice, rng.integers(6, size=dice.shape)]

    ours, theirs = seconds(lambda: BAG.sample(hands, 15, rng=rng), shuffle_and_roll)
    yield by_rate("Hands of 15", hands / ours, "`Generator.permuted`, then rolling", hands / theirs)
    peak = peak_megabytes(
        "-c", f"import dwevo, time; x = dwevo.bag().sample({n}, 15); time.sleep(0.1)"
    )
    yield by_memory(
        "Ten million hands, whole process", peak, "the result alone", n * 15 * 8 / 10**6
    )
