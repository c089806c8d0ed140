"""The odds of the dice terms in an expression: of one alone, or of several that share the bag."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import compress, groupby
from math import comb, prod

from dwevo._notation import cost
from dwevo._notation.arithmetic import added
from dwevo._notation.cost import Budget
from dwevo._notation.tree import Dice, Throwing
from dwevo._odds import sums, throws
from dwevo._odds.weights import Weights, on_one_scale
from dwevo._odds.work_limit import OBJECT_BYTES
from dwevo._pieces.bag import Bag

Summary = tuple[int, ...]  # Of a hand so far: its best faces, or where all count, just its value.
State = tuple[tuple[int, Summary], ...]
_FOR_RANKING = 60 * OBJECT_BYTES  # One face, on its way into a polynomial.
_FOR_A_STEP = 18 * OBJECT_BYTES  # One die or hand, joining one state.


def thrown_weights(faces: Sequence[int], throwing: Throwing, budget: Budget) -> Weights:
    """Weigh what one die counts as, after its reroll and its explosions."""
    budget.spend(cost.storing_work(len(faces), 0))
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

    # Work back from the last throw, which cannot explode. `rest` is what the later throws add.
    explosion = throwing.explosion(faces)
    rest: Weights = plain
    depth = throwing.most_explosions(faces)
    for later_throws, throw in enumerate([*[plain] * (depth - 1), first], 1):
        budget.spend(len(throw) * cost.FOR_AN_OUTCOME)
        exploding = {face: weight for face, weight in throw.items() if explosion.holds(face)}
        rest = dict(added(rest, exploding, budget)) if exploding else {}
        # A die that stops here stands for every way in which the later throws could have gone.
        unthrown = len(faces) ** later_throws
        for face in throw.keys() - exploding.keys():
            rest[face] = rest.get(face, 0) + throw[face] * unthrown
    return rest


def dice_weights(term: Dice, bag: Bag | None, budget: Budget) -> Sequence[Weights]:
    """Return the weights of a term's die, or of each die in the bag."""
    if term.die is not None:
        return [thrown_weights(term.die.faces, term.throwing, budget)]
    in_bag = [die.numbers for die in bag or ()]
    by_numbers = {faces: thrown_weights(faces, term.throwing, budget) for faces in set(in_bag)}
    dice = [by_numbers[numbers] for numbers in in_bag]
    size = max(map(cost.weight_bytes, by_numbers.values()), default=0)
    budget.spend(cost.storing_work(sum(map(len, dice)), size))
    return on_one_scale(dice)


def _counted(term: Dice, dice: Sequence[Weights]) -> Sequence[Weights]:
    """Where a term counts and keeps all its dice, make each a die that shows 1 or 0."""
    if term.count is None or term.keep < term.times:
        return dice
    return _relabelled(dice, lambda face: term.value([face]))


def _relabelled(dice: Sequence[Weights], label: Callable[[int], int]) -> Sequence[Weights]:
    relabelled = []
    for die in dice:
        weights: Counter[int] = Counter()
        for face, weight in die.items():
            weights[label(face)] += weight
        relabelled.append(weights)
    return relabelled


def alone(term: Dice, dice: Sequence[Weights], budget: Budget) -> Weights:
    """Weigh a term that shares its dice with no other."""
    if term.count is None or term.keep == term.times:
        return _kept_sum(term, _counted(term, dice), budget)

    # In rising order, the faces fall into at most three runs, which do or do not meet the
    # condition. The runs get labels whose sum tells how many of the kept dice are in each.
    number = term.count.number
    runs = [meets for meets, _ in groupby(map(term.count.holds, (number - 1, number, number + 1)))]
    labels = [0, 1, term.keep + 1]

    def label(face: int) -> int:
        if face == number:
            return labels[runs.index(term.value([face]) == 1)]
        return labels[len(runs) - 1] if face > number else 0

    counts: Counter[int] = Counter()
    for total, weight in _kept_sum(term, _relabelled(dice, label), budget).items():
        top, middle = divmod(total, term.keep + 1)
        in_runs = [term.keep - middle - top, middle, top]
        counts[sum(compress(in_runs, runs))] += weight
    return counts


def _kept_sum(term: Dice, dice: Sequence[Weights], budget: Budget) -> Weights:
    copies = term.die is not None
    if copies and term.times == term.keep == 1:
        return dice[0]
    budget.spend(sum(map(len, dice)) * _FOR_RANKING)
    sign = -1 if term.keeps_lowest else 1
    ranked = [{sign * face: weight for face, weight in die.items()} for die in dice]
    pool = ranked * term.times if copies else ranked
    budget.spend(sums.highest_work(pool, term.times, term.keep, copies))
    kept = sums.highest(pool, term.times, term.keep, copies)
    return _stored({sign * total: weight for total, weight in kept.items()}, budget)


def _stored(weights: Weights, budget: Budget) -> Weights:
    budget.spend(cost.storing_work(len(weights), cost.weight_bytes(weights)))
    return weights


def are_added_alike(terms: Sequence[Dice]) -> bool:
    """Return whether every die of these terms counts in the same way, and none is dropped."""
    kinds = {(term.throwing, term.count) for term in terms}
    return len(kinds) == 1 and all(term.keep == term.times for term in terms)


def lead(term: Dice, dice: Sequence[Weights], plus: int, minus: int, budget: Budget) -> Weights:
    """Weigh some dice from the bag less some others, which all count as `term`'s do."""
    pool = _counted(term, dice)
    budget.spend(sums.lead_work(pool, plus, minus))
    return _stored(sums.lead(pool, plus, minus), budget)


def together(
    terms: Sequence[Dice], dice_by_term: Sequence[Sequence[Weights]], budget: Budget
) -> Weights:
    """Weigh terms that share the bag, in the quicker way. An outcome has a value for each."""
    pools = [_counted(term, dice) for term, dice in zip(terms, dice_by_term, strict=True)]
    if len({term.throwing for term in terms}) == 1:
        states = prod(map(_summary_count, terms, pools))
        steps = states * sum(len(die) for pool in pools for die in pool)
        sizes = [term.times for term in terms]
        if throws.deal_work(dice_by_term[0], sizes) < steps * _FOR_A_STEP:
            return _hand_by_hand(terms, dice_by_term[0], budget)
    return _die_by_die(terms, pools, budget)


def _hand_by_hand(terms: Sequence[Dice], dice: Sequence[Weights], budget: Budget) -> Weights:
    """List the throws of all the dice, and let each term in turn take its hand from what is left.

    This needs all the dice to be thrown alike.
    """
    drawn = sum(term.times for term in terms)
    budget.spend(throws.throws_work(dice, drawn))
    all_throws = throws.throws(dice, drawn)
    size = cost.weight_bytes(all_throws)
    # For each throw that is left over, the ways by the values of the terms so far.
    by_rest: dict[throws.Throw, Weights] = {left: {(): ways} for left, ways in all_throws.items()}
    for term in terms:
        following: defaultdict[throws.Throw, Counter[Summary]] = defaultdict(Counter)
        for left, so_far in by_rest.items():
            hands = throws.splits_of(left, term.times)
            for_a_hand = (len(so_far) + drawn) * (_FOR_A_STEP + 20 * size)
            budget.spend(len(hands) * for_a_hand)
            for hand, rest, choices in hands:
                value = term.value([hand[at] for at in term.kept_places(hand)])
                extended = following[rest]
                for values, ways in so_far.items():
                    extended[(*values, value)] += ways * choices
        by_rest = dict(following)
    return by_rest[()]


def _die_by_die(
    terms: Sequence[Dice], pools: Sequence[Sequence[Weights]], budget: Budget
) -> Weights:
    """Let each die in turn stay in the bag, or join one term's hand with one of its faces.

    A state has, for each term, how many dice it has and a summary of them. Different terms may
    weigh one die on different scales, but each term takes a fixed number, so the ratios hold.
    """

    @cache
    def extended(at: int, summary: Summary, face: int) -> Summary:
        term = terms[at]
        if term.keep == term.times:
            return (sum(summary) + face,)
        budget.spend(cost.storing_work(1, 8 * term.keep))
        best = sorted((*summary, face), reverse=not term.keeps_lowest)
        return tuple(best[: term.keep])

    ways_by_state: dict[State, int] = {((0, ()),) * len(terms): 1}
    for die_by_term in zip(*pools, strict=True):
        size = cost.weight_bytes(ways_by_state)
        multiplying = cost.product_work(size, max(map(cost.weight_bytes, die_by_term)))
        for_a_step = _FOR_A_STEP + 60 * len(terms) + multiplying
        following = defaultdict(int, ways_by_state)
        for state, ways in ways_by_state.items():
            known = len(following)
            steps = 1
            for at, (held, summary) in enumerate(state):
                if held == terms[at].times:
                    continue
                steps += len(die_by_term[at])
                for face, weight in die_by_term[at].items():
                    hand = (held + 1, extended(at, summary, face))
                    following[(*state[:at], hand, *state[at + 1 :])] += ways * weight
            storing = cost.storing_work(len(following) - known, size + 8 * len(terms) + 100)
            budget.spend(steps * for_a_step + storing)
        ways_by_state = following

    joint: Counter[tuple[int, ...]] = Counter()
    for state, ways in ways_by_state.items():
        hands = list(zip(terms, state, strict=True))
        if all(held == term.times for term, (held, _) in hands):
            joint[tuple(_value(term, summary) for term, (_, summary) in hands)] += ways
    return joint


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
