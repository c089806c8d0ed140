"""The tables about the auction. Each function yields a header, and then the rows."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

import dwevo
from dwevo._odds.distribution import percent
from dwevo._odds.outcomes import outward
from dwevo._pieces.contests import duel_from_lead

from .burst import Table

FACE_DOWN, FACE_UP = dwevo.Auction(face_down=True), dwevo.Auction()


def runs(numbers: Sequence[int]) -> str:
    """1, 2, 3, 5 as "1–3, 5"."""
    groups = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else f"{run[0]}" for run in groups)


def line_of_play(chips: tuple[int, int], choice: int) -> tuple[list[int], int]:
    """The prices and the starter's dice when both take the first (0) or last (-1) best action."""
    best, state, paid = dwevo.solve(FACE_DOWN), FACE_DOWN.start(chips), []
    while state.stage == "draw":
        before, state = sum(state.chips), state.draw()
        while state.stage == "bid":
            state = state.play(best.best_actions(state)[choice])
        paid.append(before - sum(state.chips))
    return paid, len(state.hands[0])


def by_chips() -> Table:
    yield "Chips each", "The starter gets", "Wins face down (exact)"
    forced = {chips: line_of_play((chips, chips), 0)[1] for chips in range(1, 61)}
    for dice in sorted(set(forced.values())):
        stacks = [chips for chips in forced if forced[chips] == dice]
        chance = dwevo.solve(FACE_DOWN).value(FACE_DOWN.start([stacks[0]] * 2))[0]
        yield runs(stacks), f"{dice} dice", percent(chance)


def _bounds(chance: dwevo.Chance) -> str:
    return "{:.2%} to {:.2%}".format(*outward(chance.low, chance.high, 4))


def face_up() -> Table:
    yield "Chips each", "The starter wins face up (best guess)", "Bounds"
    best = dwevo.solve(FACE_UP)
    for chips in (1, 2, 3, 5, 10, 14, 15, 20, 25, 29, 30, 45, 60):
        chance = best.value(FACE_UP.start((chips, chips)))[0]
        yield chips, percent(chance), _bounds(chance)


def with_the_blank() -> Table:
    yield "Chips each", "The starter wins face down, with ß (exact)"
    game = dwevo.Auction(60, bag=dwevo.dice(zero=True), face_down=True)
    best = dwevo.solve(game)
    chances = {chips: percent(best.value(game.start((chips, chips)))[0]) for chips in range(1, 61)}
    for chance in dict.fromkeys(chances.values()):
        yield runs([chips for chips in chances if chances[chips] == chance]), chance


def openings() -> Table:
    advice = dwevo.solve(FACE_DOWN).advise(FACE_DOWN.start().draw())
    bids = (0, 1, 2, 3, 4, 5, 6, 8, 10)
    yield "Opening bid", *bids
    yield "The starter wins", *(f"{advice[bid]:.1%}" for bid in bids)


def prices() -> Table:
    yield "Chips each", "Best opening bids", "Prices if both bid least", "Prices if both bid most"
    for chips in (5, 10, 15, 20, 30, 45, 60):
        first = dwevo.solve(FACE_DOWN).best_actions(FACE_DOWN.start((chips, chips)).draw())
        counts = (sorted(Counter(line_of_play((chips, chips), c)[0]).items()) for c in (0, -1))
        lines = (", ".join(f"{sales} at {price}" for price, sales in line) for line in counts)
        yield chips, runs([int(bid) for bid in first]), *lines


def lead() -> Table:
    stacks = (15, 20, 25, 28, 29, 30, 35, 40, 45, 60)
    yield "The starter's chips, against 30", *stacks
    yield "Dice that the starter gets", *(line_of_play((chips, 30), 0)[1] for chips in stacks)


def worth() -> Table:
    yield "Dice", "Numbers", "Variance", "A hand of 15 with it wins", "A hand of 14 with it wins"
    bag = dwevo.bag()

    def with_die(die: dwevo.Die, size: int) -> Fraction:
        margin = bag.without(die).lead(size - 1, len(bag) - size)
        return duel_from_lead(margin + die.distribution).showdown(2 * size - len(bag))

    for kind in sorted(bag.kinds, key=lambda kind: -with_die(kind[0], 15)):
        die = kind[0]
        names, numbers = " ".join(map(str, kind)), " ".join(map(str, die.numbers))
        yield (
            names,
            numbers,
            die.distribution.variance,
            *(percent(with_die(die, n)) for n in (15, 14)),
        )
