"""Random expressions of ordinary dice, beside icepool."""

import multiprocessing
import random
import signal
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, NoReturn

import icepool

import dwevo
from dwevo._notation.tree import COMPARISONS, OPERATIONS, Condition, Throwing

from .measure import Row, times

_EXPRESSIONS = 500
_EXPLODING = 30
_PATIENCE = 1  # Seconds that icepool gets.
_WORTH_TIMING = 0.01
_SIDES = (2, 4, 6, 6, 6, 8, 10, 12, 20, 20, 100, 1000, 10_000)
_COUNTS = (1, 1, 1, 2, 2, 3, 4, 5, 8, 10, 20, 50, 100)


class _Question(NamedTuple):
    text: str
    in_icepool: Callable[[], Any]


def _term(rng: random.Random) -> _Question:
    count = rng.choice(_COUNTS)
    sides = rng.choice(_SIDES)
    reroll = rng.choice(["", "", "", "", "r1", "ro1"])
    explodes_from = rng.randint(sides // 2 + 1, sides) if rng.random() < 0.2 else None
    end = rng.choice(["", "", "kh", "kl"])
    keep = rng.choice([1, max(count - 1, 1), rng.randint(1, count)]) if end else count
    threshold = rng.randint(1, sides) if rng.random() < 0.15 else None
    text = f"{count}d{sides}{reroll}"
    text += f"!!>={explodes_from}" if explodes_from else ""
    text += f" {end}{keep}" if end else ""
    text += f" count>={threshold}" if threshold else ""

    def in_icepool() -> Any:
        plain = icepool.d(sides)
        die = plain.reroll([1], depth=1 if reroll == "ro1" else "inf") if reroll else plain
        if explodes_from:
            throwing = Throwing(
                Condition("=", 1) if reroll else None, reroll == "ro1", True,
                Condition(">=", explodes_from),
            )  # fmt: skip
            depth = throwing.most_explosions(range(1, sides + 1))
            rest = plain.explode(range(explodes_from, sides + 1), depth=depth - 1)
            die = die.map(lambda face: face + rest if face >= explodes_from else face)
        if threshold:
            die = die.map(lambda face: int(face >= threshold))  # This keeps the faces' order.
        if end == "kl":
            return die.lowest(count, keep)
        return die.highest(count, keep) if end else count @ die

    return _Question(text, in_icepool)


def _joined(left: _Question, symbol: str, right: _Question) -> _Question:
    operation = (OPERATIONS | COMPARISONS)[symbol]
    return _Question(
        f"({left.text}) {symbol} ({right.text})",
        lambda: operation(left.in_icepool(), right.in_icepool()),
    )


def _number(value: int) -> _Question:
    return _Question(str(value), lambda: value)


def question(seed: int) -> _Question:
    rng = random.Random(seed)
    found = _term(rng)
    for symbol in rng.choices("++--**/", k=rng.choice([0, 0, 1, 1, 2, 3, 5])):
        is_number = symbol == "/" or rng.random() < 0.3
        found = _joined(found, symbol, _number(rng.randint(1, 20)) if is_number else _term(rng))
    if rng.random() < 0.2:
        found = _joined(found, rng.choice(["<", ">="]), _term(rng))
    return found


def exploding_race(seed: int) -> tuple[float, bool]:
    """Return the time of `@` for many exploding dice, and whether notation answers too."""
    rng = random.Random(seed)
    sides = rng.choice((4, 6, 8, 10, 12, 20))
    count = rng.randint(20, 1500 // sides)
    start = time.perf_counter()
    in_python = count @ dwevo.odds(f"d{sides}!")
    python_time = time.perf_counter() - start
    try:
        assert dwevo.odds(f"{count}d{sides}!") == in_python
    except dwevo.BadInput:
        return python_time, False
    return python_time, True


def _give_up(*_: object) -> NoReturn:
    raise TimeoutError


def race(seed: int) -> tuple[float | None, float, bool]:
    """Return icepool's time, if it answers, our time, and whether we answered."""
    asked = question(seed)
    start = time.perf_counter()
    try:
        ours = dwevo.odds(asked.text)
    except dwevo.BadInput:
        ours = None
    our_time = time.perf_counter() - start

    signal.signal(signal.SIGALRM, _give_up)
    start = time.perf_counter()
    try:
        signal.alarm(_PATIENCE)
        theirs = dict(asked.in_icepool().items())
        signal.alarm(0)
    except (TimeoutError, RecursionError):
        signal.alarm(0)
        return None, our_time, ours is not None
    their_time = time.perf_counter() - start
    assert ours is None or ours == dwevo.Distribution(theirs), asked.text
    return their_time, our_time, ours is not None


def random_expressions() -> Iterator[Row]:
    dwevo.odds("d6")
    # Each gets a process of its own, since icepool remembers what it has worked out.
    with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
        races = pool.map(race, range(_EXPRESSIONS), chunksize=1)
        exploding = pool.map(exploding_race, range(_EXPLODING), chunksize=1)
    answered = [(theirs, ours, has_answer) for theirs, ours, has_answer in races if theirs]
    refused = sum(not has_answer for _, _, has_answer in answered)
    ratios = sorted(ours / theirs for theirs, ours, _ in answered if theirs >= _WORTH_TIMING)
    slowest = max(ours for _, ours, _ in races)

    task = f"{_EXPRESSIONS} random expressions"
    yield task, f"refuses {refused} of those", "icepool", f"answers {len(answered)} in 1 s", ""
    median = times(ratios[len(ratios) // 2])
    ratio = f"{median} as long at the median, {times(ratios[-1])} at worst"
    yield f"The {len(ratios)} that take icepool 10 ms or more", "", "icepool", "", ratio
    yield "The longest wait for an answer or a refusal", f"{slowest:.1f} s", "", "", ""

    refusals = [seconds for seconds, has_answer in exploding if not has_answer]
    quickest = f"takes {min(refusals):.1f} s or more for those" if refusals else ""
    task = f"{_EXPLODING} random sums of 20 to 375 exploding dice"
    yield task, f"refuses {len(refusals)}", "`n @ die` in Python", quickest, ""
