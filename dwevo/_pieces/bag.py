"""A bag of dice, and every question about drawing from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import lcm, prod
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias, TypeVar, overload

from dwevo._odds import packed_sums, sums, throws
from dwevo._odds.distribution import (
    MAX_DRAWS,
    Distribution,
    as_distribution,
    chance_of_truth,
    exact_weights,
    from_sorted,
)
from dwevo._odds.next_face import next_face
from dwevo._odds.outcomes import Outcome, checked_outcome, common_forms, exact_form
from dwevo._odds.throws import Throw
from dwevo._odds.until import until, until_in_order
from dwevo._odds.weights import Weights, mixture, on_one_scale
from dwevo._pieces import contests
from dwevo._pieces.contests import Duels, Hand
from dwevo._pieces.die import Die, DieLike, card, resolve
from dwevo._pieces.faces import MAX_FACE, Faces
from dwevo._pieces.matching import dice_showing, place_in_bag
from dwevo._pieces.rows import catalogue_rows
from dwevo._pieces.schema import DWEVO_COLUMNS
from dwevo._pieces.several import MAX_DICE, as_list, counted_out
from dwevo._support.arguments import flag, function, listed, whole
from dwevo._support.errors import BadInput
from dwevo._support.extras import install_advice
from dwevo._support.public import public
from dwevo._support.randomness import Seed, array_generator, pick, places, random_stream
from dwevo._support.stored import Fields, Stored

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from matplotlib.axes import Axes

MAX_DEALT = 100
MAX_UNTIL = 100

Each: TypeAlias = Callable[[Die], Distribution | Die | Outcome]
"""What a drawn die counts for in place of its face: a Distribution to roll, or one outcome."""

State = TypeVar("State")


@public
@dataclass(frozen=True, init=False, repr=False, eq=False)
class Bag(Sequence[Die], Stored):
    """Dice to draw from, with repeats allowed. Its methods give the exact odds of any draw.

    It is a read-only sequence of dice, but bags with the same dice are equal in any order. It may
    be empty, and then only drawing from it is refused.

    Most questions share two options. Drawn dice stay out of the bag unless `replace` is true. And
    `each` says what a drawn die counts for in place of its face: it is a function from the die to a
    Distribution, or to one outcome.

    Parameters
    ----------
    dice : list of Die, or mapping
        Up to 500 dice, or how many there are of each. `dwevo.bag` takes names, ids and faces too.

    Examples
    --------
    >>> bag = dwevo.Bag({dwevo.die("A"): 1, dwevo.die("Z"): 2})
    >>> bag.total(2).at_least(6)
    Fraction(23, 108)
    """

    dice: tuple[Die, ...]

    def __init__(self, dice: Iterable[Die] | Mapping[Die, int]) -> None:
        members = tuple(counted_out(dice, "a bag"))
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
        """Count the copies of a die in the bag.

        Parameters
        ----------
        value : DieLike
            A die, or its name, id or faces.
        """
        try:
            return self.dice.count(resolve(value, self.dice))  # type: ignore[arg-type]
        except BadInput:
            return 0

    def index(self, value: DieLike, start: int = 0, stop: int | None = None) -> int:
        """Find the first place of a die in the bag.

        Parameters
        ----------
        value : DieLike
            A die, or its name, id or faces.
        start, stop : int, optional
            Where to look, as in a slice.
        """
        found = resolve(value, self.dice)
        start = whole(start, "start", -MAX_DICE)
        stop = len(self) if stop is None else whole(stop, "stop", -MAX_DICE)
        for place in range(len(self))[start:stop]:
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
        return "<div>" + "".join(map(card, self.dice)) + "</div>"

    def _fields(self) -> dict[str, Any]:
        return {"dice": [die.to_dict() for die in self.dice]}

    @classmethod
    def _from_fields(cls, fields: Fields) -> Self:
        return cls(fields.each("dice", lambda die: Fields(die).as_value(Die), MAX_DICE))

    def __getstate__(self) -> dict[str, object]:
        return {"dice": self.dice}

    @cached_property
    def kinds(self) -> tuple[Hand, ...]:
        """The dice grouped by their numbers, greatest first. Odds cannot tell a group apart."""
        return contests.by_numbers(self.dice)

    def without(self, *dice: DieLike | Iterable[DieLike]) -> Bag:
        """Take dice out, one copy for each time that a die is named.

        Parameters
        ----------
        *dice : DieLike, or list of them
            As in `without("Z", "M")` or `without(hand)`.

        Returns
        -------
        Bag
            What is left. This bag stays as it is.

        Examples
        --------
        >>> dwevo.bag(["A", "Z", "Z"]).without("Z")
        Bag(['A', 'Z'])
        """
        keys = [key for one_or_more in dice for key in as_list(one_or_more)]
        left = self
        for key in keys:
            die = resolve(key, self.dice)
            if die not in left.dice:
                raise BadInput(f"{die} is not in the bag, so it cannot be taken out")
            left = less(left, place_in_bag(left, die))
        return left

    @property
    def distribution(self) -> Distribution[int]:
        """The face of one die, drawn at random and rolled."""
        self._require_dice()
        return Distribution(mixture(self._weights()))

    @overload
    def total(self, k: int, replace: bool = False) -> Distribution[int]: ...
    @overload
    def total(self, k: int, replace: bool = False, *, each: Each | None) -> Distribution: ...
    def total(self, k: int, replace: bool = False, *, each: Each | None = None) -> Distribution:
        """Return the odds of the sum of `k` dice.

        Parameters
        ----------
        k : int
            How many dice to draw.
        replace : bool
            Put each die back once it is rolled.
        each : function, optional
            From a drawn die to what it counts for in place of its face.

        Examples
        --------
        >>> dwevo.bag().total(2)[0]
        Fraction(107, 522)
        >>> dwevo.bag().total(3, each=lambda die: max(die.faces)).mean
        Fraction(9, 1)
        """
        k = self._checked_count(k, replace)
        dice = self._pool(k, replace, each, summed=True)
        return from_sorted(sums.highest(dice, k, keep=k, copies=replace))

    def zeros(
        self, k: int, replace: bool = False, *, each: Each | None = None
    ) -> Distribution[int]:
        """Return the odds of how many of `k` dice show 0.

        Parameters
        ----------
        k : int
            How many dice to draw.
        replace : bool
            Put each die back once it is rolled.
        each : function, optional
            From a drawn die to what it counts for in place of its face.
        """
        k = self._checked_count(k, replace)
        # Each die becomes one that counts 1 for a zero, and 0 for anything else.
        counters = []
        for weights in self._weights(each):
            zeros = weights.get(0, 0)
            counters.append({0: sum(weights.values()) - zeros, 1: zeros})
        if replace and k:
            possible = {count: weight for count, weight in mixture(counters).items() if weight}
            return from_sorted(packed_sums.total_of_copies(possible, k))
        return from_sorted(packed_sums.lead(counters, k))

    def throws(
        self, k: int, replace: bool = False, *, each: Each | None = None
    ) -> Distribution[Throw]:
        """Return the odds of all the faces of `k` dice. `map` turns them into any other question.

        Parameters
        ----------
        k : int
            How many dice to draw.
        replace : bool
            Put each die back once it is rolled.
        each : function, optional
            From a drawn die to what it counts for in place of its face.

        Returns
        -------
        Distribution
            Of tuples of faces, each in falling order.

        Examples
        --------
        >>> dwevo.bag(["A", "Z"]).throws(2)
        Distribution({(1, 0): 5, (6, 1): 1})
        """
        k = self._checked_count(k, replace)
        return from_sorted(throws.throws(self._pool(k, replace, each), k))

    def deal(
        self, *sizes: int, replace: bool = False, each: Each | None = None
    ) -> Distribution[tuple[Throw, ...]]:
        """Return the odds of the faces of several hands, all dealt from this bag.

        Parameters
        ----------
        *sizes : int
            How many dice each hand gets.
        replace : bool
            Put each die back once it is rolled.
        each : function, optional
            From a drawn die to what it counts for in place of its face.

        Returns
        -------
        Distribution
            Of tuples with a throw for each hand.

        Examples
        --------
        >>> dwevo.bag().deal(2, 2).chance(lambda hands: sum(hands[0]) == sum(hands[1]))
        Fraction(432661, 2367792)
        """
        if not 0 < len(sizes) <= MAX_DEALT:
            raise BadInput(f"deal takes the sizes of 1 to {MAX_DEALT} hands, as in deal(3, 2)")
        hands = [self._checked_count(size, replace) for size in sizes]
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
        """Return the odds of the sum of the highest `keep` of `k` dice.

        Parameters
        ----------
        k : int
            How many dice to draw.
        keep : int
            How many of them count.
        replace : bool
            Put each die back once it is rolled.
        each : function, optional
            From a drawn die to what it counts for in place of its face.

        Examples
        --------
        >>> dwevo.bag().highest(4, keep=2).mean
        Fraction(8868683, 2565108)
        """
        return self._kept(k, keep, replace, each, sign=1)

    @overload
    def lowest(self, k: int, keep: int = 1, replace: bool = False) -> Distribution[int]: ...
    @overload
    def lowest(
        self, k: int, keep: int = 1, replace: bool = False, *, each: Each | None
    ) -> Distribution: ...
    def lowest(
        self, k: int, keep: int = 1, replace: bool = False, *, each: Each | None = None
    ) -> Distribution:
        """Return the odds of the sum of the lowest `keep` of `k` dice.

        Parameters
        ----------
        k : int
            How many dice to draw.
        keep : int
            How many of them count.
        replace : bool
            Put each die back once it is rolled.
        each : function, optional
            From a drawn die to what it counts for in place of its face.
        """
        return self._kept(k, keep, replace, each, sign=-1)

    @overload
    def lead(self, k: int, against: int, replace: bool = False) -> Distribution[int]: ...
    @overload
    def lead(
        self, k: int, against: int, replace: bool = False, *, each: Each | None
    ) -> Distribution: ...
    def lead(
        self, k: int, against: int, replace: bool = False, *, each: Each | None = None
    ) -> Distribution:
        """Return the odds of one hand's total less another's, both dealt from this bag.

        Parameters
        ----------
        k, against : int
            How many dice the first hand gets, and the second.
        replace : bool
            Put each die back once it is rolled.
        each : function, optional
            From a drawn die to what it counts for in place of its face.

        Examples
        --------
        >>> dwevo.bag().lead(2, 2)[0]
        Fraction(432661, 2367792)
        """
        k = self._checked_count(k, replace)
        against = self._checked_count(against, replace)
        if replace:
            return self.total(k, True, each=each) - self.total(against, True, each=each)
        dice = self._pool(k + against, replace, each, summed=True)
        return from_sorted(sums.lead(dice, k, against))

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
        self._require_dice()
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

        dice = self._weights(each)
        if start is None and step is None:
            return from_sorted(until(dice, stops, replace, last))
        if start is None or step is None:
            raise BadInput("start= and step= go together: the first state, and how a face moves it")
        move = function(step, "step")

        def checked_step(state: Any, face: Any) -> Outcome:
            return checked_outcome(move(state, face))

        first = checked_outcome(start)
        return from_sorted(until_in_order(dice, stops, replace, last, first, checked_step))

    def next_face(self, after: Iterable[int] = ()) -> Distribution[int]:
        """Return the odds of the next draw, knowing only the faces of the dice that are out.

        Where the dice themselves are known, use `bag.without(...).next_face()`.

        Parameters
        ----------
        after : list of int
            The faces that have been rolled, in any order.
        """
        faces = listed(after, "after", MAX_DICE, any_order=True)
        shown = [whole(face, "a face", 0, MAX_FACE) for face in faces]
        self._checked_count(len(shown) + 1)
        dice_showing(self, shown)
        return Distribution(next_face(self._weights(), shown))

    def which_die(self, face: int, *more: int) -> dict[Die, Fraction]:
        """Return the chance that each die was the one drawn, given what it has rolled.

        Parameters
        ----------
        face, *more : int
            The faces that the one die has shown.

        Returns
        -------
        dict
            From each die that can show them to its chance, likeliest first.

        Examples
        --------
        >>> [die.name for die in dwevo.bag().which_die(5)]
        ['X', 'Y']
        """
        faces = [whole(shown, "a face") for shown in (face, *more)]
        ways: Counter[Die] = Counter()
        for die, weights in zip(self.dice, self._weights(), strict=True):
            if all(shown in weights for shown in faces):
                ways[die] += prod(weights[shown] for shown in faces)
        if not ways:
            wanted = " and a ".join(map(str, sorted(set(faces))))
            raise BadInput(f"no die in the bag has a {wanted}")
        return {die: Fraction(count, ways.total()) for die, count in ways.most_common()}

    def showdown(self, k: int) -> Fraction:
        """Return the chance that `k` random dice beat the rest: by sum, then by number of dice.

        Parameters
        ----------
        k : int
            How many dice to draw.

        Returns
        -------
        Fraction
            Equal sums of equal hands count as half a win.
        """
        k = self._checked_count(k)
        rest = len(self) - k
        return contests.duel_from_lead(self.lead(k, rest)).showdown(extra_dice=k - rest)

    def duels(self) -> Duels:
        """Return who beats whom: the duel of each ordered pair of dice."""
        between = contests.duels_of_kinds(self.kinds)
        kind_of = {die: at for at, kind in enumerate(self.kinds) for die in kind}
        pairs = product(dict.fromkeys(self.dice), repeat=2)
        return Duels({(a, b): between[kind_of[a]][kind_of[b]] for a, b in pairs})

    def circles(self, size: int = 2, length: int = 3) -> list[tuple[Hand, ...]]:
        """Find non-transitive rings: hands that each win more than they lose against the next.

        A ring fits in the bag all at once. Dice are told apart by their numbers alone. A
        ring's strength is the least `win - lose` of its links, and the strongest comes first.

        Parameters
        ----------
        size : int
            How many dice a hand has.
        length : int
            How many hands a ring has.
        """
        self._require_dice()
        return list(contests.circles(self.kinds, size, length))

    @overload
    def roll(self, n: None = None, rng: Seed = None) -> int: ...
    @overload
    def roll(self, n: int, rng: Seed = None) -> np.ndarray: ...
    def roll(self, n: int | None = None, rng: Seed = None) -> int | np.ndarray:
        """Draw a die, roll it and put it back.

        Parameters
        ----------
        n : int, optional
            How many times. Leave it out for a single face.
        rng : Seed, optional
            Where chance comes from.
        """
        if n is None:
            return pick(self._every_face, rng)
        source = array_generator(rng, one_result="bag.roll(rng=rng)")
        return self.sample(n, rng=source).ravel()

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
        """Draw and roll many hands, each from a full bag.

        Parameters
        ----------
        n : int
            How many hands.
        k : int
            How many dice a hand has.
        replace : bool
            Put each die back once it is rolled.
        rng : Seed, optional
            Where chance comes from.
        return_dice : bool
            Add an array with each die's place in the bag.
        return_sides : bool
            Add an array with the side that came up, as a place in that die's `faces`.

        Returns
        -------
        numpy.ndarray, or a tuple of them
            The faces, and then any further arrays. Each has the shape (n, k).
        """
        k = self._checked_count(k, replace)
        with_dice = flag(return_dice, "return_dice")
        with_sides = flag(return_sides, "return_sides")
        source = array_generator(rng, one_result="bag.draw(k, rng)")
        from dwevo._pieces.sampling import sample

        arrays = sample(self._faces, n, k, replace, source, with_dice, with_sides)
        return tuple(arrays) if len(arrays) > 1 else arrays[0]

    def draw(self, k: int = 1, rng: Seed = None) -> tuple[Hand, Bag]:
        """Draw dice at random, without rolling them.

        Parameters
        ----------
        k : int
            How many dice to draw.
        rng : Seed, optional
            Where chance comes from.

        Returns
        -------
        hand : Hand
            The dice that were drawn.
        rest : Bag
            The bag without them.
        """
        drawn = places(len(self), self._checked_count(k), rng)
        rest = _remainder(die for at, die in enumerate(self.dice) if at not in drawn)
        return tuple(self.dice[at] for at in drawn), rest

    def choose_by_d30(self, rng: Seed = None) -> tuple[Die, tuple[int, ...]]:
        """Choose a die with a d30, which is rolled again if it shows more than the bag's size.

        Parameters
        ----------
        rng : Seed, optional
            Where chance comes from.

        Returns
        -------
        die : Die
            The chosen die.
        rolls : tuple of int
            What the d30 showed.
        """
        self._require_dice()
        if len(self) > 30:
            raise BadInput(f"a d30 cannot choose among {len(self)} dice; draw one without it")
        source = random_stream(rng)
        rolls: list[int] = []
        while not rolls or rolls[-1] > len(self):
            rolls.append(pick(range(1, 31), source))
        return self[rolls[-1] - 1], tuple(rolls)

    def to_pandas(self) -> pd.DataFrame:
        """Export to pandas.

        Returns
        -------
        pandas.DataFrame
            A row for each die, in the bag's order and with the catalogue's columns. Each number
            above 6 that occurs has a count column too.
        """
        with install_advice():
            import pandas as pd
        rows = catalogue_rows(self.dice)
        return pd.DataFrame(rows, columns=None if rows else list(DWEVO_COLUMNS))

    def plot(self, ax: Axes | None = None, *, label: str | None = None, **style: Any) -> Axes:
        """Draw how many faces show each number.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Where to draw. Bags on the same axes stand side by side.
        label : str, optional
            This bag's name in the legend.
        **style
            Passed on to matplotlib's `bar`.
        """
        from dwevo._drawing import histograms

        self._require_dice()
        return histograms.add_face_counts(self._faces, label, style, ax)

    def plot_duels(self, ax: Axes | None = None) -> Axes:
        """Draw who beats whom, with dice of the same numbers together.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Where to draw. By default there is a new figure.
        """
        self._require_dice()
        return contests.plot_duels(self.kinds, ax)

    @property
    def _faces(self) -> list[Faces]:
        return [die.faces for die in self.dice]

    @cached_property
    def _every_face(self) -> list[int]:
        """Each die's faces, repeated up to a common number."""
        self._require_dice()
        sides = lcm(*map(len, self._faces))
        return [face for faces in self._faces for face in faces * (sides // len(faces))]

    def _weights(self, each: Each | None = None, summed: bool = False) -> Sequence[Weights]:
        """Return each die's weights. `summed` says that the outcomes must be exact numbers."""
        if each is None:
            return on_one_scale([Counter(faces) for faces in self._faces])
        each = function(each, "each")
        dice = [as_distribution(each(die)) for die in self.dice]
        if summed:
            return on_one_scale([exact_weights(die, "a sum") for die in dice])

        # One die's 0.5 and another's 1/2 must be the same outcome.
        forms = common_forms(outcome for die in dice for outcome in die)
        in_common_forms = [
            {forms[exact_form(outcome)]: weight for outcome, weight in die.weights.items()}
            for die in dice
        ]
        return on_one_scale(in_common_forms)

    def _pool(
        self, k: int, replace: bool, each: Each | None, summed: bool = False
    ) -> Sequence[Weights]:
        """Return the dice to take `k` of. With replacement they are `k` copies of a random die."""
        self._checked_count(k, replace)
        dice = self._weights(each, summed)
        return [mixture(dice)] * k if replace else dice

    def _kept(self, k: int, keep: int, replace: bool, each: Each | None, sign: int) -> Distribution:
        """Keep the highest dice. With a sign of -1 all numbers are negated, to keep the lowest."""
        k = self._checked_count(k, replace)
        keep = whole(keep, "the number of dice to keep", 0, k)
        if keep in (0, k):
            return self.total(keep, replace, each=each)

        dice: list[Weights] = []
        for weights in self._weights(each, summed=True):
            dice.append({sign * number: weight for number, weight in weights.items()})
        if replace:
            dice = [mixture(dice)] * k
        kept = from_sorted(sums.highest(dice, k, keep, copies=replace))
        return kept if sign > 0 else -kept

    def _require_dice(self) -> None:
        if not self.dice:
            raise BadInput("the bag is empty, so there is nothing to draw")

    def _checked_count(self, k: int, replace: bool = False) -> int:
        """Return `k` as a plain int, once it is known that so many dice can be drawn."""
        k = whole(k, "the number of dice to draw", 0, MAX_DRAWS)
        if k:
            self._require_dice()
        if not flag(replace, "replace") and k > len(self):
            raise BadInput(
                f"cannot draw {k} dice from a bag of {len(self)}; draw fewer, or replace them"
            )
        return k


def _remainder(dice: Iterable[Die]) -> Bag:
    """Make a part of a bag, which needs no checks."""
    rest = object.__new__(Bag)
    object.__setattr__(rest, "dice", tuple(dice))
    return rest


def places_drawn(bag: Bag, k: int, replace: bool, source: Seed) -> list[int]:
    k = bag._checked_count(k, replace)
    if replace:
        return [pick(range(len(bag)), source) for _ in range(k)]
    return places(len(bag), k, source)


def less(bag: Bag, place: int) -> Bag:
    """Return the bag without the die at one place."""
    return _remainder(bag.dice[:place] + bag.dice[place + 1 :])
