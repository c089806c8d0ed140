"""The exact odds of a parsed expression.

Parts with their own dice are independent, and are combined pair by pair. Terms that draw from the
bag are not, so all the parts that hold them are worked out together. Each step is priced from its
real operands just before it is done, against one budget.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod

from dwevo._notation import cost, terms
from dwevo._notation.arithmetic import added, combined
from dwevo._notation.cost import Budget
from dwevo._notation.tree import (
    COMPARISONS,
    Brackets,
    Chain,
    Dice,
    Expression,
    Negative,
    Node,
    Number,
    children,
    dice_terms,
    evaluate,
)
from dwevo._odds.distribution import Distribution, from_sorted
from dwevo._odds.weights import Weights
from dwevo._odds.work_limit import OBJECT_BYTES
from dwevo._pieces.bag import Bag
from dwevo._pieces.contests import Duel, duel_between, duel_from_lead

_FOR_A_NODE = 8 * OBJECT_BYTES  # To evaluate it once.


def expression_odds(expression: Expression, budget: Budget | None = None) -> Distribution:
    budget = budget or Budget()
    if expression.comparison is None:
        return _distribution(_Weigher(expression.bag, budget).weigh(expression.left))
    symbol, right = expression.comparison
    duel = duel_of_sides(expression.left, right, expression.bag, budget)
    chances: defaultdict[bool, Fraction] = defaultdict(Fraction)
    for lead, chance in {1: duel.win, 0: duel.tie, -1: duel.lose}.items():
        chances[COMPARISONS[symbol](lead, 0)] += chance
    return Distribution(chances)


def duel_of_sides(left: Node, right: Node, bag: Bag | None, budget: Budget) -> Duel:
    """Return the duel of two sides that draw from one bag."""
    weigher = _Weigher(bag, budget)
    if _bag_terms(left) and _bag_terms(right):
        return duel_from_lead(_distribution(weigher.weigh(Chain(left, (("-", right),)))))
    ours = weigher.weigh(left)
    theirs = weigher.weigh(right)
    multiplying = cost.product_work(cost.weight_bytes(ours), cost.weight_bytes(theirs))
    budget.spend((len(ours) + len(theirs)) * (cost.FOR_AN_OUTCOME + 2 * multiplying))
    return duel_between(_distribution(ours), _distribution(theirs))


def _distribution(weights: Weights) -> Distribution:
    return from_sorted({outcome: weights[outcome] for outcome in sorted(weights)})


def _bag_terms(node: Node) -> list[Dice]:
    return [term for term in dice_terms(node) if term.die is None]


def _summands(node: Node, sign: str = "+") -> Iterator[tuple[str, Node]]:
    """Yield the parts that are added or subtracted, with all brackets round sums taken away."""
    opposite = "-" if sign == "+" else "+"
    if isinstance(node, Brackets):
        yield from _summands(node.inner, sign)
    elif isinstance(node, Negative):
        yield from _summands(node.inner, opposite)
    elif isinstance(node, Chain) and node.is_sum:
        yield from _summands(node.first, sign)
        for symbol, operand in node.rest:
            yield from _summands(operand, sign if symbol == "+" else opposite)
    else:
        yield sign, node


def _independent_parts(node: Node) -> Iterator[Node]:
    """Yield the largest parts that draw nothing from the bag."""
    if not _bag_terms(node):
        yield node
        return
    for child in children(node):
        yield from _independent_parts(child)


def _node_count(node: Node) -> int:
    return 1 + sum(map(_node_count, children(node)))


class _Weigher:
    def __init__(self, bag: Bag | None, budget: Budget) -> None:
        self._bag = bag
        self._budget = budget

    def weigh(self, node: Node) -> Weights:
        """Weigh a part that holds either all the terms from the bag, or none."""
        summands = list(_summands(node))
        drawing = [(sign, part) for sign, part in summands if _bag_terms(part)]
        if len(drawing) > 1:
            total = self._shared_sum(drawing)
            summands = [(sign, part) for sign, part in summands if not _bag_terms(part)]
        else:
            total = self._summand(*summands.pop(0))
        for sign, part in summands:
            total = added(total, self._summand(sign, part), self._budget)
        return total

    def _summand(self, sign: str, node: Node) -> Weights:
        weights = self._factor(node)
        return weights if sign == "+" else combined({0: 1}, "-", weights, self._budget)

    def _factor(self, node: Node) -> Weights:
        """Weigh a number, a term or a product."""
        if isinstance(node, Number):
            return {node.value: 1}
        if isinstance(node, Dice):
            return terms.alone(node, self._dice(node), self._budget)

        assert isinstance(node, Chain)
        if sum(bool(_bag_terms(child)) for child in children(node)) > 1:
            return self._jointly(node)
        total = self.weigh(node.first)
        for symbol, operand in node.rest:
            total = combined(total, symbol, self.weigh(operand), self._budget)
        return total

    def _dice(self, term: Dice) -> Sequence[Weights]:
        return terms.dice_weights(term, self._bag, self._budget)

    def _shared_sum(self, summands: Sequence[tuple[str, Node]]) -> Weights:
        """Weigh a sum of several parts that all draw from the bag."""
        plain = [part for _, part in summands if isinstance(part, Dice)]
        if len(plain) < len(summands) or not terms.are_added_alike(plain):
            return self._jointly(Chain(Number(0), tuple(summands)))
        drawn = {"+": 0, "-": 0}
        for (sign, _), term in zip(summands, plain, strict=True):
            drawn[sign] += term.times
        return terms.lead(plain[0], self._dice(plain[0]), drawn["+"], drawn["-"], self._budget)

    def _jointly(self, node: Node) -> Weights:
        """Evaluate a node for each joint outcome of its bag terms, and each of its other parts."""
        drawing = _bag_terms(node)
        joint = terms.together(drawing, [self._dice(term) for term in drawing], self._budget)
        others = {part: self.weigh(part) for part in _independent_parts(node)}

        operands = [joint, *others.values()]
        size = sum(map(cost.weight_bytes, operands)) + sum(map(cost.number_bytes, others.values()))
        for_a_case = _node_count(node) * _FOR_A_NODE + cost.storing_work(1, size)
        self._budget.spend(prod(map(len, operands)) * for_a_case)

        variables = [*drawing, *others]
        results: defaultdict[int, int] = defaultdict(int)
        for (values, joint_weight), *rest in product(*(each.items() for each in operands)):
            known = dict(zip(variables, [*values, *(value for value, _ in rest)], strict=True))
            results[evaluate(node, known)] += joint_weight * prod(weight for _, weight in rest)
        return results
