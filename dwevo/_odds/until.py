"""Drawing dice until a condition holds. Rolls are as in `exact`.

Throws grow one die at a time, and those that stop are set aside. Every order of one throw is as
likely as any other, so a throw's chance is

    the number of its orders that do not stop early × the chance of one order

Take "until the sum is 2". The throw (1, 1, 0) has three orders, but 1, 1, 0 has already stopped at
its second die. So two of them count.

A condition that depends on the order keeps a *state*, such as the zeros in a row, and the orders
are counted for each throw and state. Outcomes that move every state alike are merged into one
*group*: for "two zeros in a row" there are just two, the zeros and the rest.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NoReturn

from dwevo._odds.draws import NO_DICE, Draws, Ending, too_long
from dwevo._odds.outcomes import merged, rising
from dwevo._odds.throws import MAX_FACES, MAX_THROWS, Throw
from dwevo._odds.weights import Weights, mixture
from dwevo._support.errors import BadInput

Share = int | Fraction
# The chance that drawing ends, given the throw or the state, and how many dice have been drawn.
Stops = Callable[[Any, int], Share]

_MAX_STEPS = 2 * 10**6  # Calls of a `step` function, whose results are all kept.
_SLOW = 150_000  # Throws, after which a progress bar is worth its import.
_NO_ORDER = (
    "a throw has no order, so it takes no index or slice; use max(throw), min(throw) or "
    "throw.count(face), or give start= and step= to follow the order in which the dice are drawn"
)


class UnorderedThrow(tuple[Any, ...]):
    """The throw that `stop` sees. It is sorted, so a place in it says nothing of the draws."""

    __slots__ = ()

    def __getitem__(self, place: Any) -> NoReturn:
        raise BadInput(_NO_ORDER)

    def index(self, *arguments: Any) -> NoReturn:
        raise BadInput(_NO_ORDER)


def until(rolls: Sequence[Weights], stops: Stops, replace: bool, most: int) -> dict[Throw, int]:
    """Return weights for the throws at which drawing ends."""
    outcomes = rising(mixture(rolls))
    packed = _longest_run(rolls, outcomes, stops, most)
    draws = Draws(rolls, [[outcome] for outcome in outcomes], packed, replace, most)
    limit = _Limit()

    endings: list[Ending] = []
    going: dict[int, Share] = {NO_DICE: 1}  # By a throw's code: its orders that have not stopped.
    for size in limit.watched_sizes(most):
        room = limit.room_for(size)
        reached: defaultdict[int, Share] = defaultdict(int)
        for code, orders in going.items():
            for longer in draws.one_more(code):
                reached[longer] += orders
            if len(reached) > room:
                raise _too_many_throws()

        going = {}
        for code, orders in reached.items():
            throw, weight = draws.weigh(code, size)
            if not weight:
                continue
            limit.throws += 1
            share = stops(UnorderedThrow(throw), size)
            if size == most:
                share = 1
            if share:
                endings.append((throw, size, orders * share * weight))
            if share != 1:
                going[code] = orders * (1 - share)
        if not going:
            break

    weights = dict(draws.on_one_scale(endings))
    return {throw: weights[throw] for throw in rising(weights)}


def until_in_order(
    rolls: Sequence[Weights],
    stops: Stops,
    replace: bool,
    most: int,
    start: Any,
    step: Callable[[Any, Any], Any],
) -> dict[Any, int]:
    """Return weights for the states at which drawing ends.

    At first all outcomes are one group. Whenever some state tells two of a group apart, the group
    is split, and the walk begins again.
    """
    groups = _Groups(rising(mixture(rolls)), step)
    limit = _Limit()
    while True:
        draws = Draws(rolls, groups.members, groups.likeliest(rolls), replace, most)
        endings = _walk_states(draws, groups, stops, start, most, limit)
        if endings is not None:
            return merged(draws.on_one_scale(endings))


def _walk_states(
    draws: Draws, groups: "_Groups", stops: Stops, start: Any, most: int, limit: "_Limit"
) -> list[Ending] | None:
    """Return every way in which drawing ends, or None if a group had to be split."""
    endings: list[Ending] = []
    going: dict[tuple[int, Any], Share] = {(NO_DICE, start): 1}  # By a throw's code, and the state.
    for size in limit.watched_sizes(most):
        states = list(dict.fromkeys(state for _, state in going))
        if groups.split_by(states):
            return None
        following = {state: groups.next_states(state) for state in states}

        room = limit.room_for(1 if draws.replace else size)
        reached: defaultdict[tuple[int, Any], Share] = defaultdict(int)
        for (code, state), orders in going.items():
            if draws.replace:  # Dice that go back leave no trace, so the throw is forgotten.
                for after, weight in zip(following[state], draws.totals, strict=True):
                    reached[NO_DICE, after] += orders * weight
            else:
                for after, longer in zip(following[state], draws.one_more(code), strict=True):
                    reached[longer, after] += orders
            if len(reached) > room:
                raise _too_many_throws()

        going = {}
        stops_at = cache(stops)
        remembered = 0 if draws.replace else size
        for (code, state), orders in reached.items():
            _, weight = draws.weigh(code, remembered)
            if not weight:
                continue
            limit.throws += 1
            share = stops_at(state, size)
            if size == most:
                share = 1
            if share:
                endings.append((state, size, orders * share * weight))
            if share != 1:
                going[code, state] = orders * (1 - share)
        if not going:
            break
    return endings


class _Groups:
    """The outcomes, in groups that have so far moved every state alike."""

    def __init__(self, outcomes: list[Any], step: Callable[[Any, Any], Any]) -> None:
        self.members = [outcomes]
        self._outcomes = outcomes
        self._step = step
        self._moves: dict[Any, dict[Any, Any]] = {}  # [state][outcome]: the next state

    def split_by(self, states: Sequence[Any]) -> bool:
        """Split each group that one of these states tells apart. Return whether any was."""
        new_states = [state for state in states if state not in self._moves]
        if (len(self._moves) + len(new_states)) * len(self._outcomes) > _MAX_STEPS:
            raise too_long(f"{_MAX_STEPS:,} steps")
        groups_before = len(self.members)
        for state in new_states:
            moves = {outcome: self._step(state, outcome) for outcome in self._outcomes}
            self._moves[state] = moves
            parts = defaultdict(list)
            for rank, group in enumerate(self.members):
                for outcome in group:
                    parts[rank, moves[outcome]].append(outcome)
            self.members = list(parts.values())
        return len(self.members) > groups_before

    def next_states(self, state: Any) -> list[Any]:
        """Return the state that each group leads to."""
        return [self._moves[state][group[0]] for group in self.members]

    def likeliest(self, rolls: Sequence[Weights]) -> int:
        """Return the rank of the group that comes up most."""
        mixed = mixture(rolls)
        weights = [sum(mixed[outcome] for outcome in group) for group in self.members]
        return weights.index(max(weights))


def _longest_run(rolls: Sequence[Weights], outcomes: Sequence[Any], stops: Stops, most: int) -> int:
    """Return the rank that can come most often in a row before drawing ends, which pays to pack."""
    dice_having = Counter(outcome for roll in rolls for outcome in roll)

    def run(outcome: Any) -> int:
        possible = min(dice_having[outcome], most)
        for times in range(1, possible):
            if stops(UnorderedThrow([outcome] * times), times) == 1:
                return times
        return possible

    runs = [run(outcome) for outcome in outcomes]
    return runs.index(max(runs))


class _Limit:
    """The count of the throws so far, which shows progress and refuses too many."""

    def __init__(self) -> None:
        self.throws = 0

    def room_for(self, faces_each: int) -> int:
        """Return how many more throws of this size there may be."""
        return min(MAX_THROWS, MAX_FACES // faces_each) - self.throws

    def watched_sizes(self, most: int) -> Iterator[int]:
        """Yield the sizes from 1, under a progress bar once there have been many throws."""
        for size in range(1, most + 1):
            if self.throws > _SLOW:
                from dwevo._support.work import with_progress

                rest = range(size, most + 1)
                yield from with_progress(rest, len(rest), "dice")
                return
            yield size


def _too_many_throws() -> BadInput:
    return too_long(f"{MAX_THROWS:,} throws, or {MAX_FACES:,} faces in all")
