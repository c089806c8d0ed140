"""A bag of dice, and every question about drawing from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm, prod
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar, overload

from dwevo._odds import packed_sums, sums, throws
from dwevo._odds.distribution import (
    MAX_DRAWS,
    Distribution,
    as_distribution,
    chance_of_truth,
    exact_weights,
    from_sorted,
)
from dwevo._odds.outcomes import Outcome, checked_outcome, common_forms, exact_form
from dwevo._odds.throws import Throw
from dwevo._odds.until import until, until_in_order
from dwevo._pieces import contests
from dwevo._pieces.contests import Duels, Hand
from dwevo._pieces.die import Die, DieLike, card, resolve
from dwevo._pieces.faces import MAX_FACE, Faces, checked_faces
from dwevo._pieces.rows import COLUMNS, rows_of
from dwevo._support.arguments import flag, function, listed, whole
from dwevo._support.errors import BadInput
from dwevo._support.extras import optional
from dwevo._support.public import public
from dwevo._support.randomness import Seed, generator, pick, places, source_of

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from matplotlib.axes import Axes

MAX_DICE = 500
MAX_DEALT = 100
MAX_UNTIL = 100

Each: TypeAlias = Callable[[Die], Distribution | Die | Outcome]
State = TypeVar("State")


@public
@dataclass(frozen=True, init=False, repr=False, eq=False)
class Bag(Sequence[Die]):
    """Dice to draw from, with repeats allowed. Bags with the same dice are equal in any order.

    `dwevo.bag` makes one from names. Only what is left of a bag can be empty.

    In every question, drawn dice stay out unless `replace`. `each` says what a drawn die counts
    for in place of its face: a function from the die to a Distribution, or to one outcome.
    """

    dice: tuple[Die, ...]

    def __init__(self, dice: Iterable[Die] | Mapping[Die, int]) -> None:
        members = tuple(_counted_out(dice, "a bag"))
        if not members:
            raise BadInput("the bag is empty; give it at least one die")
        if not all(isinstance(die, Die) for die in members):
            raise BadInput("a Bag holds Die objects; dwevo.bag() takes names, ids and faces too")
        object.__setattr__(self, "dice", members)

    @overload
    def __getitem__(self, place: int) -> Die: ...
    @overload
    def __getitem__(self, place: slice) -> Bag: ...
    def __getitem__(self, place: int | slice) -> Die | Bag:
        return _remainder(self.dice[place]) if isinstance(place, slice) else self.dice[place]

    def __iter__(self) -> Iterator[Die]:
        return iter(self.dice)

    def __len__(self) -> int:
        return len(self.dice)

    def __contains__(self, die: object) -> bool:
        return self.count(die) > 0

    def count(self, value: object) -> int:
        """How many copies of this die, name, id or faces the bag holds."""
        try:
            return self.dice.count(resolve(value, self.dice))  # type: ignore[arg-type]
        except BadInput:
            return 0

    def index(self, value: DieLike, start: int = 0, stop: int | None = None) -> int:
        """The first place of this die, name, id or faces."""
        found = resolve(value, self.dice)
        ends = (
            whole(start, "start", -MAX_DICE),
            whole(len(self) if stop is None else stop, "stop", -MAX_DICE),
        )
        for place in range(len(self))[slice(*ends)]:
            if self.dice[place] == found:
                return place
        raise BadInput(f"{found} is not in the bag")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bag) and sorted(self._faces) == sorted(other._faces)

    def __hash__(self) -> int:
        return hash(tuple(sorted(self._faces)))

    def __repr__(self) -> str:
        return f"Bag({[die.name for die in self.dice]})"

    def _repr_html_(self) -> str:
        return f"<div>{''.join(map(card, self.dice))}</div>"

    def __getstate__(self) -> dict[str, object]:
        return {"dice": self.dice}

    @cached_property
    def kinds(self) -> tuple[Hand, ...]:
        """The dice grouped by their numbers, greatest first. Odds cannot tell a group apart."""
        numbers = sorted({die.numbers for die in self.dice}, reverse=True)
        return tuple(tuple(die for die in self.dice if die.numbers == kind) for kind in numbers)

    def without(self, *dice: DieLike | Iterable[DieLike]) -> Bag:
        """The bag less one copy of each die named: `without("Z", "M")` or `without(hand)`.

        >>> dwevo.bag(["A", "Z", "Z"]).without("Z")
        Bag(['A', 'Z'])
        """
        left = self
        for key in (key for side in dice for key in as_list(side)):
            die = resolve(key, self.dice)
            if die not in left.dice:
                raise BadInput(f"{die} is not in the bag, so it cannot be taken out")
            left = less(left, place_of(left, die))
        return left

    @property
    def distribution(self) -> Distribution[int]:
        """The face of one die, drawn at random and rolled."""
        self._draws(1)
        return Distribution(packed_sums.mixture(self._rolls()))

    @overload
    def total(self, k: int, replace: bool = False) -> Distribution[int]: ...
    @overload
    def total(self, k: int, replace: bool = False, *, each: Each | None) -> Distribution: ...
    def total(self, k: int, replace: bool = False, *, each: Each | None = None) -> Distribution:
        """The sum of `k` dice.

        >>> dwevo.bag().total(2)[0]
        Fraction(107, 522)
        >>> dwevo.bag().total(3, each=lambda die: max(die.faces)).mean
        Fraction(9, 1)
        """
        k = self._draws(k, replace)
        return from_sorted(sums.highest(self._pool(k, replace, each, True), k, k, replace))

    def zeros(
        self, k: int, replace: bool = False, *, each: Each | None = None
    ) -> Distribution[int]:
        """How many of `k` dice show 0."""
        k = self._draws(k, replace)
        marks = [
            {0: sum(roll.values()) - roll.get(0, 0), 1: roll.get(0, 0)}
            for roll in self._rolls(each)
        ]
        if replace and k:
            return from_sorted(packed_sums.total_of_rolls(+Counter(packed_sums.mixture(marks)), k))
        return from_sorted(packed_sums.lead(marks, k))

    def throws(
        self, k: int, replace: bool = False, *, each: Each | None = None
    ) -> Distribution[Throw]:
        """The faces of `k` dice, as a tuple in falling order. `map` makes any question of them.

        >>> dwevo.bag(["A", "Z"]).throws(2)
        Distribution({(1, 0): 5, (6, 1): 1})
        """
        k = self._draws(k, replace)
        return from_sorted(throws.throws(self._pool(k, replace, each), k))

    def deal(
        self, *sizes: int, replace: bool = False, each: Each | None = None
    ) -> Distribution[tuple[Throw, ...]]:
        """A throw for each of several hands of these sizes, all dealt from this bag.

        >>> dwevo.bag().deal(2, 2).chance(lambda hands: sum(hands[0]) == sum(hands[1]))
        Fraction(432661, 2367792)
        """
        if not 0 < len(sizes) <= MAX_DEALT:
            raise BadInput(f"deal takes the sizes of 1 to {MAX_DEALT} hands, as in deal(3, 2)")
        hands = [self._draws(size, replace) for size in sizes]
        return from_sorted(throws.deal(self._pool(sum(hands), replace, each), hands))

    @overload
    def highest(self, k: int, keep: int = 1, replace: bool = False) -> Distribution[int]: ...
    @overload
    def highest(
        self, k: int, keep: int = 1, replace: bool = False, *, each: Each | None
    ) -> Distribution: ...
    def highest(
        self, k: int, keep: int = 1, replace: bool = False, *, each: Each | None = None
    ) -> Distribution:
        """The sum of the highest `keep` of `k` dice.

        >>> dwevo.bag().highest(4, keep=2).mean
        Fraction(8868683, 2565108)
        """
        return self._kept(k, keep, replace, each, 1)

    @overload
    def lowest(self, k: int, keep: int = 1, replace: bool = False) -> Distribution[int]: ...
    @overload
    def lowest(
        self, k: int, keep: int = 1, replace: bool = False, *, each: Each | None
    ) -> Distribution: ...
    def lowest(
        self, k: int, keep: int = 1, replace: bool = False, *, each: Each | None = None
    ) -> Distribution:
        """The sum of the lowest `keep` of `k` dice."""
        return self._kept(k, keep, replace, each, -1)

    @overload
    def lead(self, k: int, against: int, replace: bool = False) -> Distribution[int]: ...
    @overload
    def lead(
        self, k: int, against: int, replace: bool = False, *, each: Each | None
    ) -> Distribution: ...
    def lead(
        self, k: int, against: int, replace: bool = False, *, each: Each | None = None
    ) -> Distribution:
        """The total of `k` dice less that of `against` others, both dealt from this bag.

        >>> dwevo.bag().lead(2, 2)[0]
        Fraction(432661, 2367792)
        """
        k, against = self._draws(k, replace), self._draws(against, replace)
        if replace:
            return self.total(k, True, each=each) - self.total(against, True, each=each)
        return from_sorted(sums.lead(self._pool(k + against, False, each, True), k, against))

    @overload
    def until(
        self, stop: Callable[[Throw], object], replace: bool = False,
        *, each: Each | None = None, most: int | None = None,
    ) -> Distribution[Throw]: ...  # fmt: skip
    @overload
    def until(
        self, stop: Callable[[State], object], replace: bool = False,
        *, each: Each | None = None, most: int | None = None,
        start: State, step: Callable[[State, Any], State],
    ) -> Distribution[State]: ...  # fmt: skip
    def until(
        self,
        stop: Callable[[Any], object],
        replace: bool = False,
        *,
        each: Each | None = None,
        most: int | None = None,
        start: Any = None,
        step: Callable[[Any, Any], Any] | None = None,
    ) -> Distribution:
        """Draw and roll dice until a condition holds, or the bag is empty.

        Parameters
        ----------
        stop : function
            Asked after each die, it says whether drawing ends. It sees the faces so far, in no
            order: they have `len`, `count`, `in` and iteration, but no index. With `step`, it sees
            the state instead.
        replace : bool
            Put each die back once it is rolled. Unless `most` is given, `stop` must then be sure
            to hold within 100 dice.
        each : function, optional
            From a drawn die to what it counts for in place of its face.
        most : int, optional
            The number of dice after which drawing ends anyway.
        start : number, tuple or text, optional
            The state before the first die, for a condition that depends on the order.
        step : function, optional
            From a state and a face to the next state. It is asked about every face of the bag.

        Returns
        -------
        Distribution
            Of the last throw, as a tuple in falling order. With `step`, of the last state.

        Examples
        --------
        >>> dwevo.bag(["A", "Z"]).until(lambda throw: sum(throw) > 0)
        Distribution({(1,): 6, (1, 0): 5, (6,): 1})
        >>> def zeros_in_a_row(zeros, face):
        ...     return zeros + 1 if face == 0 else 0
        >>> dwevo.bag(["A", "Z", "Z"]).until(lambda zeros: zeros == 2, start=0, step=zeros_in_a_row)
        Distribution({0: 23, 1: 35, 2: 50})
        """
        holds = function(stop, "stop")
        must_stop_by_itself = flag(replace, "replace") and most is None
        self._draws(1)
        if most is None:
            most = MAX_UNTIL if replace else len(self)
        last = whole(most, "most", 1, MAX_DRAWS)
        if not replace:
            last = min(last, len(self))

        def stops(seen: Any, drawn: int) -> int | Fraction:
            share = chance_of_truth(holds(seen))
            if must_stop_by_itself and drawn == last and share != 1:
                raise BadInput(
                    f"with replacement, drawing can go on past {last} dice; "
                    "say with most= after how many it ends anyway"
                )
            return share

        rolls = self._rolls(each)
        if start is None and step is None:
            return from_sorted(until(rolls, stops, replace, last))
        if start is None or step is None:
            raise BadInput("start= and step= go together: the first state, and how a face moves it")
        move = function(step, "step")

        def checked_step(state: Any, face: Any) -> Outcome:
            return checked_outcome(move(state, face))

        first = checked_outcome(start)
        return from_sorted(until_in_order(rolls, stops, replace, last, first, checked_step))

    def next_face(self, after: Iterable[int] = ()) -> Distribution[int]:
        """The next draw's face, knowing only the faces that the dice now out have shown.

        Where the dice themselves are known, use `bag.without(...).next_face()`.
        """
        faces = listed(after, "after", MAX_DICE, any_order=True)
        shown = [whole(face, "a face", 0, MAX_FACE) for face in faces]
        self._draws(len(shown) + 1)
        dice_showing(self, shown)
        return Distribution(packed_sums.next_face(self._rolls(), shown))

    def which_die(self, face: int, *more: int) -> dict[Die, Fraction]:
        """The chance that each die was the one drawn, given the faces that it has shown.

        >>> [die.name for die in dwevo.bag().which_die(5)]
        ['X', 'Y']
        """
        faces = [whole(shown, "a face") for shown in (face, *more)]
        ways: Counter[Die] = Counter()
        for die, roll in zip(self.dice, self._rolls(), strict=True):
            ways += Counter({die: prod(roll.get(shown, 0) for shown in faces)})
        if not ways:
            raise BadInput(f"no die in the bag has a {' and a '.join(map(str, sorted({*faces})))}")
        return {die: Fraction(count, ways.total()) for die, count in ways.most_common()}

    def showdown(self, k: int) -> Fraction:
        """The chance that `k` random dice beat the rest: by sum, then by number of dice.

        Equal sums of equal hands count as half a win.
        """
        k = self._draws(k)
        return contests.outcome_of(self.lead(k, len(self) - k)).showdown(2 * k - len(self))

    def duels(self) -> Duels:
        """Who beats whom: the duel of each ordered pair of dice, which names look up too."""
        rolls = [(kind, kind[0].distribution) for kind in self.kinds]
        by_kind = {
            (ours[0].numbers, theirs[0].numbers): contests.duel_of(first, second)
            for ours, first in rolls
            for theirs, second in rolls
        }
        numbered = [(die, die.numbers) for die in self.dice]
        return Duels({(a, b): by_kind[x, y] for a, x in numbered for b, y in numbered})

    def circles(self, size: int = 2, length: int = 3) -> list[tuple[Hand, ...]]:
        """Rings of `length` hands of `size` dice, each winning more than it loses to the next.

        A ring fits in the bag all at once. Dice are told apart by their numbers alone.
        """
        size, length = whole(size, "size", 1, MAX_DICE), whole(length, "length", 3, MAX_DICE)
        self._draws(size * length)
        return contests.circles(self.kinds, size, length)

    @overload
    def roll(self, n: None = None, rng: Seed = None) -> int: ...
    @overload
    def roll(self, n: int, rng: Seed = None) -> np.ndarray: ...
    def roll(self, n: int | None = None, rng: Seed = None) -> int | np.ndarray:
        """Draw a die, roll it and put it back: an array of `n` faces, or one face."""
        if n is None:
            return pick(self._every_face, rng)
        return self.sample(n, rng=rng).ravel()

    @overload
    def sample(
        self, n: int, k: int = 1, replace: bool = False, rng: Seed = None,
        *, return_dice: Literal[False] = False, return_sides: Literal[False] = False,
    ) -> np.ndarray: ...  # fmt: skip
    @overload
    def sample(
        self, n: int, k: int = 1, replace: bool = False, rng: Seed = None,
        *, return_dice: bool = False, return_sides: bool = False,
    ) -> tuple[np.ndarray, ...]: ...  # fmt: skip
    def sample(
        self, n: int, k: int = 1, replace: bool = False, rng: Seed = None,
        *, return_dice: bool = False, return_sides: bool = False,
    ) -> np.ndarray | tuple[np.ndarray, ...]:  # fmt: skip
        """The faces of `n` hands of `k` dice, shape (n, k). Each hand starts with a full bag.

        `return_dice` adds an array with each die's place in the bag. `return_sides` adds one with
        the side that came up, as a place in that die's `faces`.
        """
        k, source = self._draws(k, replace), generator(rng)
        from dwevo._pieces.sampling import sample

        extras = flag(return_dice, "return_dice"), flag(return_sides, "return_sides")
        arrays = sample(self._faces, n, k, replace, source, *extras)
        return tuple(arrays) if any(extras) else arrays[0]

    def draw(self, k: int = 1, rng: Seed = None) -> tuple[Hand, Bag]:
        """`k` dice at random, not yet rolled, and the bag without them."""
        drawn = places(len(self), self._draws(k), rng)
        rest = _remainder(die for at, die in enumerate(self.dice) if at not in drawn)
        return tuple(self.dice[at] for at in drawn), rest

    def choose_by_d30(self, rng: Seed = None) -> tuple[Die, tuple[int, ...]]:
        """Choose a die with a d30, rolling again above the bag's size. Gives the rolls too."""
        self._draws(1)
        if len(self) > 30:
            raise BadInput(f"a d30 cannot choose among {len(self)} dice; draw one without it")
        source, rolls = source_of(rng), list[int]()
        while not rolls or rolls[-1] > len(self):
            rolls.append(pick(range(1, 31), source))
        return self[rolls[-1] - 1], tuple(rolls)

    def to_pandas(self) -> pd.DataFrame:
        """A row for each die, in the bag's order and the catalogue's columns.

        Each number above 6 that occurs has a count column too.
        """
        rows = rows_of(self.dice)
        return optional("pandas").DataFrame(rows, columns=None if rows else list(COLUMNS))

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw how many faces show each number."""
        optional("matplotlib")
        from dwevo._drawing import plots

        self._draws(1)
        counts = Counter(sorted(face for faces in self._faces for face in faces))
        return plots.face_counts(counts, len(self), ax)

    def plot_duels(self, ax: Axes | None = None) -> Axes:
        """Draw who beats whom, with dice of the same numbers together."""
        optional("matplotlib")
        from dwevo._drawing import plots

        self._draws(1)
        table, heads = self.duels(), [kind[0] for kind in self.kinds]
        leads = [[float(table[a, b].win - table[a, b].lose) for b in heads] for a in heads]
        return plots.duels(leads, [[(die.name, die.id) for die in k] for k in self.kinds], ax)

    @property
    def _faces(self) -> list[Faces]:
        return [die.faces for die in self.dice]

    @cached_property
    def _every_face(self) -> list[int]:
        """Each die's faces, repeated up to a common number."""
        self._draws(1)
        sides = lcm(*map(len, self._faces))
        return [face for faces in self._faces for face in faces * (sides // len(faces))]

    def _rolls(
        self, each: Each | None = None, summed: bool = False
    ) -> Sequence[packed_sums.Weights]:
        if each is None:
            return packed_sums.on_one_scale([Counter(faces) for faces in self._faces])
        rolls = [as_distribution(result) for result in map(function(each, "each"), self.dice)]
        if summed:
            return packed_sums.on_one_scale([exact_weights(roll, "a sum") for roll in rolls])
        forms = common_forms(outcome for roll in rolls for outcome in roll)
        return packed_sums.on_one_scale(
            [{forms[exact_form(x)]: w for x, w in roll.weights.items()} for roll in rolls]
        )

    def _pool(
        self, k: int, replace: bool, each: Each | None, summed: bool = False
    ) -> Sequence[packed_sums.Weights]:
        """The rolls to take `k` of. With replacement they are `k` alike, which are all taken."""
        self._draws(k, replace)
        rolls = self._rolls(each, summed)
        return [packed_sums.mixture(rolls)] * k if replace else rolls

    def _kept(self, k: int, keep: int, replace: bool, each: Each | None, sign: int) -> Distribution:
        k = self._draws(k, replace)
        keep = whole(keep, "the number of dice to keep", 0, k)
        if keep in (0, k):
            return self.total(keep, replace, each=each)
        rolls = [{sign * x: w for x, w in roll.items()} for roll in self._rolls(each, True)]
        kept = from_sorted(
            sums.highest([packed_sums.mixture(rolls)] * k if replace else rolls, k, keep, replace)
        )
        return kept if sign > 0 else -kept

    def _draws(self, k: int, replace: bool = False) -> int:
        k = whole(k, "the number of dice to draw", 0, MAX_DRAWS)
        if k and not self.dice:
            raise BadInput("the bag is empty, so there is nothing to draw")
        if not flag(replace, "replace") and k > len(self):
            raise BadInput(
                f"cannot draw {k} dice from a bag of {len(self)}; draw fewer, or replace them"
            )
        return k


def _remainder(dice: Iterable[Die]) -> Bag:
    """Part of a bag, which needs no checks and may be empty."""
    rest = object.__new__(Bag)
    object.__setattr__(rest, "dice", tuple(dice))
    return rest


def places_drawn(bag: Bag, k: int, replace: bool, source: Seed) -> list[int]:
    k = bag._draws(k, replace)
    if replace:
        return [pick(range(len(bag)), source) for _ in range(k)]
    return places(len(bag), k, source)


def place_of(bag: Bag, die: Die) -> int:
    """Where a die is. Among copies with different names, it is the one that was named."""
    copies = [place for place, held in enumerate(bag.dice) if held == die]
    return next((place for place in copies if bag.dice[place].name == die.name), copies[0])


def less(bag: Bag, place: int) -> Bag:
    return _remainder(bag.dice[:place] + bag.dice[place + 1 :])


def as_list(side: DieLike | Iterable[DieLike]) -> list[DieLike]:
    """One die or several, as a list. Plain numbers are the faces of one die."""
    if isinstance(side, Die | str):
        return [side]
    keys = _counted_out(side, "dice")
    if keys and not isinstance(keys[0], Die | Iterable):
        return [checked_faces(side if isinstance(side, Set | Mapping) else keys)]
    return keys


def _counted_out(dice: Any, what: str) -> list[Any]:
    """The items of a collection. A mapping says how many there are of each."""
    if isinstance(dice, Distribution):
        raise BadInput(f"{what} must be dice, and a Distribution has no faces")
    if isinstance(dice, Mapping):
        counts = [(key, whole(times, f"the count of {key}")) for key, times in dice.items()]
        dice = (key for key, times in counts for _ in range(min(times, MAX_DICE + 1)))
    return listed(dice, what, MAX_DICE, any_order=True)


def dice_showing(bag: Bag, shown: Sequence[int]) -> list[Die]:
    """Different dice of the bag that can show these faces, in order. Refuses if there are none."""
    showing: dict[int, int] = {}  # From a die's place to that of its face in `shown`.

    def find_die(roll: int, tried: set[int]) -> bool:
        face = shown[roll]
        places = [at for at, die in enumerate(bag) if face in die.faces and at not in tried]
        tried.update(places)
        for place in sorted(places, key=showing.__contains__):
            if place not in showing or find_die(showing[place], tried):
                showing[place] = roll
                return True
        return False

    if not all(find_die(roll, set()) for roll in range(len(shown))):
        faces = ", ".join(map(str, shown))
        raise BadInput(f"the faces {faces} cannot all come from different dice of this bag")
    return [bag[place] for place in sorted(showing, key=showing.__getitem__)]
