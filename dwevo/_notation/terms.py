"""The odds of the dice terms in an expression: of one alone, or of several that share the bag."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from math import comb, prod
from typing import NamedTuple

from dwevo._notation import cost
from dwevo._notation.cost import Budget
from dwevo._notation.tree import MAX_EXPLOSIONS, Dice, Throwing
from dwevo._odds import sums, throws
from dwevo._odds.weights import Weights, on_one_scale
from dwevo._odds.work_limit import OBJECT_BYTES
from dwevo._pieces.bag import Bag

Summary = tuple[int, ...]  # Of a hand so far: its best faces, or where all count, just its value.
State = tuple[tuple[int, Summary], ...]
_FOR_A_STEP = 12 * OBJECT_BYTES  # One die with one face, joining one hand in one state.


class Job(NamedTuple):
    """Weights that can be worked out, and what that will take."""

    work: int
    run: Callable[[], Weights]


def thrown_weights(faces: Sequence[int], throwing: Throwing) -> Weights:
    """Weigh what one die counts as, after its reroll and its explosions."""
    plain = Counter(faces)
    first: Weights = plain
    reroll = throwing.reroll
    if reroll and throwing.rerolls_once:
        rerolled = sum(weight for face, weight in plain.items() if reroll.holds(face))
        first = {
            face: weight * (rerolled if reroll.holds(face) else rerolled + len(faces))
            for face, weight in plain.items()
        }
    elif reroll:
        first = {face: weight for face, weight in plain.items() if not reroll.holds(face)}
    if not throwing.explodes:
        return first

    explosion = throwing.explosion(faces)
    finished: Counter[int] = Counter()
    live = {0: 1}  # The sums that are to be thrown on.
    throw = first
    for throws_left in range(MAX_EXPLOSIONS, -1, -1):
        # A die that stops here stands for every way in which the later throws could have gone.
        unthrown = len(faces) ** throws_left
        going_on: Counter[int] = Counter()
        for face, weight in throw.items():
            explodes = throws_left > 0 and explosion.holds(face)
            for so_far, ways in live.items():
                if explodes:
                    going_on[so_far + face] += ways * weight
                else:
                    finished[so_far + face] += ways * weight * unthrown
        live = going_on
        throw = plain
    return finished


def dice_weights(term: Dice, bag: Bag | None, budget: Budget) -> Sequence[Weights]:
    """Return the weights of a term's die, or of each die in the bag."""
    if term.die is not None:
        budget.spend(cost.throwing_work(term.die.faces, term.throwing))
        return [thrown_weights(term.die.faces, term.throwing)]

    in_bag = [die.numbers for die in bag or ()]
    by_numbers = {}
    for numbers in set(in_bag):
        budget.spend(cost.throwing_work(numbers, term.throwing))
        by_numbers[numbers] = thrown_weights(numbers, term.throwing)
    return on_one_scale([by_numbers[numbers] for numbers in in_bag])


def _counted(term: Dice, dice: Sequence[Weights]) -> Sequence[Weights]:
    """Where a term counts and keeps all its dice, make each a die that shows 1 or 0."""
    if term.count is None or term.keep < term.times:
        return dice
    counted = []
    for die in dice:
        weights: Counter[int] = Counter()
        for face, weight in die.items():
            weights[term.value([face])] += weight
        counted.append(weights)
    return counted


def _ranked(term: Dice, dice: Sequence[Weights]) -> Sequence[Weights]:
    """Return dice whose highest are the ones that the term keeps."""
    sign = -1 if term.keeps_lowest else 1
    return [{sign * face: weight for face, weight in die.items()} for die in dice]


def alone(term: Dice, dice: Sequence[Weights]) -> Job:
    """Plan the odds of a term that shares its dice with no other."""
    copies = term.die is not None
    if term.count is not None and 0 < term.keep < term.times:
        pool = list(dice) * term.times if copies else dice
        joint = die_by_die([term], [pool])
        return Job(joint.work, lambda: {value: w for (value,), w in joint.run().items()})

    ranked = _ranked(term, _counted(term, dice))
    pool = list(ranked) * term.times if copies else ranked
    sign = -1 if term.keeps_lowest else 1

    def run() -> Weights:
        kept = sums.highest(pool, term.times, term.keep, copies)
        return {sign * total: weight for total, weight in kept.items()}

    return Job(sums.highest_work(pool, term.times, term.keep, copies), run)


def are_added_alike(terms: Sequence[Dice]) -> bool:
    """Return whether every die of these terms counts in the same way, and none is dropped."""
    kinds = {(term.throwing, term.count) for term in terms}
    return len(kinds) == 1 and all(term.keep == term.times for term in terms)


def lead(term: Dice, dice: Sequence[Weights], added: int, subtracted: int) -> Job:
    """Plan the odds of some dice from the bag less some others, which all count as `term`'s do."""
    pool = _counted(term, dice)
    return Job(sums.lead_work(pool, added, subtracted), lambda: sums.lead(pool, added, subtracted))


def together(terms: Sequence[Dice], dice_by_term: Sequence[Sequence[Weights]]) -> Job:
    """Plan the joint odds of terms that share the bag. An outcome has a value for each term."""
    jobs = [die_by_die(terms, dice_by_term)]
    if len({term.throwing for term in terms}) == 1:
        jobs.append(_by_dealing(terms, dice_by_term[0]))
    return min(jobs, key=lambda job: job.work)


def _by_dealing(terms: Sequence[Dice], dice: Sequence[Weights]) -> Job:
    """List every deal of the hands, which needs all the dice to be thrown alike."""
    sizes = [term.times for term in terms]

    def run() -> Weights:
        joint: Counter[tuple[int, ...]] = Counter()
        for hands, weight in throws.deal(dice, sizes).items():
            values = [
                term.value([hand[at] for at in term.kept_places(hand)])
                for term, hand in zip(terms, hands, strict=True)
            ]
            joint[tuple(values)] += weight
        return joint

    return Job(throws.deal_work(dice, sizes), run)


def die_by_die(terms: Sequence[Dice], dice_by_term: Sequence[Sequence[Weights]]) -> Job:
    """Let each die in turn stay in the bag, or join one term's hand with one of its faces.

    A state has, for each term, how many dice it has and a summary of them. Different terms may
    weigh one die on different scales, but each term takes a fixed number, so the ratios hold.
    """
    pools = [_counted(term, dice) for term, dice in zip(terms, dice_by_term, strict=True)]
    states = prod(_summary_count(term, pool) for term, pool in zip(terms, pools, strict=True))
    faces = sum(len(die) for pool in pools for die in pool)
    weight_bytes = sum(
        cost.term_size(*pair).weight_bytes for pair in zip(terms, pools, strict=True)
    )

    @cache
    def extended(at: int, summary: Summary, face: int) -> Summary:
        term = terms[at]
        if term.keep == term.times:
            return (sum(summary) + face,)
        best = sorted((*summary, face), reverse=not term.keeps_lowest)
        return tuple(best[: term.keep])

    def run() -> Weights:
        ways_by_state: dict[State, int] = {((0, ()),) * len(terms): 1}
        for die_by_term in zip(*pools, strict=True):
            following = defaultdict(int, ways_by_state)
            for state, ways in ways_by_state.items():
                for at, (held, summary) in enumerate(state):
                    if held == terms[at].times:
                        continue
                    for face, weight in die_by_term[at].items():
                        hand = (held + 1, extended(at, summary, face))
                        following[(*state[:at], hand, *state[at + 1 :])] += ways * weight
            ways_by_state = following

        joint: Counter[tuple[int, ...]] = Counter()
        for state, ways in ways_by_state.items():
            hands = list(zip(terms, state, strict=True))
            if all(held == term.times for term, (held, _) in hands):
                joint[tuple(_value(term, summary) for term, (_, summary) in hands)] += ways
        return joint

    return Job(states * faces * (_FOR_A_STEP + 8 * len(terms) + weight_bytes), run)


def _value(term: Dice, summary: Summary) -> int:
    return sum(summary) if term.keep == term.times else term.value(summary)


def _summary_count(term: Dice, dice: Sequence[Weights]) -> int:
    """Bound how many states one term can be in."""
    numbers = {number for die in dice for number in die} or {0}
    states = 0
    for held in range(term.times + 1):
        remembered = min(held, term.keep)
        hands = comb(len(numbers) + remembered - 1, remembered)
        if term.keep == term.times:
            hands = min(hands, held * (max(numbers) - min(numbers)) + 1)
        states += hands
    return states
