"""The exact odds of a parsed expression.

They are found in two steps. Planning walks the tree, bounds the size of each part, and adds up the
work, so that too much is refused before any is done. Then the plan is run.

Parts with their own dice are independent, and are combined pair by pair. Terms that draw from the
bag are not, so all the parts that hold them are worked out together.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from dwevo._notation import cost, terms
from dwevo._notation.cost import Budget, Size
from dwevo._notation.tree import (
    COMPARISONS,
    OPERATIONS,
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

_FOR_A_NODE = 15 * OBJECT_BYTES  # To evaluate it once.


class _Plan(NamedTuple):
    size: Size
    run: Callable[[], Weights]


def expression_odds(expression: Expression) -> Distribution:
    if expression.comparison is None:
        return _distribution(_Planner(expression.bag).plan(expression.left).run())
    symbol, right = expression.comparison
    margin = difference(expression.left, right, expression.bag)
    return margin.map(lambda lead: COMPARISONS[symbol](lead, 0))


def difference(left: Node, right: Node, bag: Bag | None) -> Distribution:
    """Return the odds of one side less another, where both draw from one bag."""
    return _distribution(_Planner(bag).plan(Chain(left, (("-", right),))).run())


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


def _certain(value: int) -> _Plan:
    return _Plan(Size(value, value, 1, 0), lambda: {value: 1})


class _Planner:
    def __init__(self, bag: Bag | None) -> None:
        self._bag = bag
        self._budget = Budget()

    def plan(self, node: Node) -> _Plan:
        """Plan a part that holds either all the terms from the bag, or none."""
        summands = list(_summands(node))
        drawing = [(sign, part) for sign, part in summands if _bag_terms(part)]
        if len(drawing) < 2:
            signed = [(sign, self._plan_factor(part)) for sign, part in summands]
        else:
            others = [(sign, part) for sign, part in summands if not _bag_terms(part)]
            signed = [(sign, self._plan_factor(part)) for sign, part in others]
            signed.append(("+", self._plan_shared_sum(drawing)))

        (first_sign, first), *rest = signed
        total = first if first_sign == "+" else self._combined(_certain(0), "-", first)
        for sign, part in rest:
            total = self._combined(total, sign, part)
        return total

    def _plan_factor(self, node: Node) -> _Plan:
        """Plan a number, a term or a product."""
        if isinstance(node, Number):
            return _certain(node.value)
        if isinstance(node, Dice):
            dice = terms.dice_weights(node, self._bag, self._budget)
            return self._from_job(terms.alone(node, dice), cost.term_size(node, dice))

        assert isinstance(node, Chain)
        if sum(bool(_bag_terms(child)) for child in children(node)) > 1:
            return self._plan_jointly(node)
        total = self.plan(node.first)
        for symbol, operand in node.rest:
            total = self._combined(total, symbol, self.plan(operand))
        return total

    def _plan_shared_sum(self, summands: Sequence[tuple[str, Node]]) -> _Plan:
        """Plan a sum of several parts that all draw from the bag."""
        plain = [part for _, part in summands if isinstance(part, Dice)]
        if len(plain) < len(summands) or not terms.are_added_alike(plain):
            return self._plan_jointly(Chain(Number(0), tuple(summands)))

        dice = terms.dice_weights(plain[0], self._bag, self._budget)
        drawn = {"+": 0, "-": 0}
        size = Size(0, 0, 1, 0)
        for (sign, _), term in zip(summands, plain, strict=True):
            drawn[sign] += term.times
            size = cost.combined_size(size, sign, cost.term_size(term, dice))
        return self._from_job(terms.lead(plain[0], dice, drawn["+"], drawn["-"]), size)

    def _plan_jointly(self, node: Node) -> _Plan:
        """Evaluate a node for each joint outcome of its bag terms, and each of its other parts."""
        drawing = _bag_terms(node)
        dice_by_term = [terms.dice_weights(term, self._bag, self._budget) for term in drawing]
        joint = terms.together(drawing, dice_by_term)
        others = {part: self.plan(part) for part in _independent_parts(node)}

        sizes: dict[Node, Size] = {part: plan.size for part, plan in others.items()}
        for term, dice in zip(drawing, dice_by_term, strict=True):
            sizes[term] = cost.term_size(term, dice)
        size = _size_from_parts(node, sizes)
        cases = prod(part.outcomes for part in sizes.values())
        for_each_case = _node_count(node) * _FOR_A_NODE + size.weight_bytes

        def run() -> Weights:
            variables = [*drawing, *others]
            other_weights = [list(plan.run().items()) for plan in others.values()]
            results: defaultdict[int, int] = defaultdict(int)
            for values, joint_weight in joint.run().items():
                for rest in product(*other_weights):
                    all_values = [*values, *(value for value, _ in rest)]
                    known = dict(zip(variables, all_values, strict=True))
                    results[evaluate(node, known)] += joint_weight * prod(w for _, w in rest)
            return results

        return self._from_job(terms.Job(joint.work + cases * for_each_case, run), size)

    def _from_job(self, job: terms.Job, size: Size) -> _Plan:
        self._budget.spend(job.work + cost.storing_work(size))
        return _Plan(size, job.run)

    def _combined(self, first: _Plan, symbol: str, second: _Plan) -> _Plan:
        size = cost.combined_size(first.size, symbol, second.size)
        self._budget.spend(cost.combining_work(first.size, second.size, size))
        operation = OPERATIONS[symbol]

        def run() -> Weights:
            left = first.run()
            right = list(second.run().items())
            results: defaultdict[int, int] = defaultdict(int)
            for x, x_weight in left.items():
                for y, y_weight in right:
                    results[operation(x, y)] += x_weight * y_weight
            return results

        return _Plan(size, run)


def _size_from_parts(node: Node, sizes: dict[Node, Size]) -> Size:
    if node in sizes:
        return sizes[node]
    if isinstance(node, Brackets):
        return _size_from_parts(node.inner, sizes)
    if isinstance(node, Negative):
        return cost.combined_size(Size(0, 0, 1, 0), "-", _size_from_parts(node.inner, sizes))
    assert isinstance(node, Chain)
    size = _size_from_parts(node.first, sizes)
    for symbol, operand in node.rest:
        size = cost.combined_size(size, symbol, _size_from_parts(operand, sizes))
    return size
