"""A bag of dice, and every question about drawing from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Literal, overload

from dwevo._pieces import contests, exact
from dwevo._pieces.contests import Duel, Hand
from dwevo._pieces.cube import MAX_FACE, Faces
from dwevo._pieces.die import Die, DieLike, resolve
from dwevo._pieces.distribution import Distribution
from dwevo._support.arguments import Seed, flag, generator, listed, whole
from dwevo._support.errors import BadInput
from dwevo._support.public import public

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.axes import Axes

MAX_DICE = 500
MAX_DRAWS = 1000


@public
@dataclass(frozen=True, init=False, repr=False, eq=False)
class Bag(Sequence[Die]):
    """Dice to draw from, with repeats allowed. Bags with the same dice are equal in any order.

    `dwevo.bag` makes one from names. Only what is left of a bag can be empty.
    """

    dice: tuple[Die, ...]

    def __init__(self, dice: Iterable[Die]) -> None:
        members = tuple(listed(dice, "a bag", MAX_DICE))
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
        try:
            return resolve(die, self.dice) in self.dice  # type: ignore[arg-type]
        except BadInput:
            return False

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bag) and sorted(self._faces) == sorted(other._faces)

    def __hash__(self) -> int:
        return hash(tuple(sorted(self._faces)))

    def __repr__(self) -> str:
        return f"Bag({[die.name for die in self.dice]})"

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
    def distribution(self) -> Distribution:
        """The face of one die, drawn at random and rolled."""
        self._draws(1)
        return Distribution(Counter(face for faces in self._faces for face in faces))

    def total(self, k: int, replace: bool = False) -> Distribution:
        """The sum of `k` dice, each kept out once drawn unless `replace`.

        >>> dwevo.bag().total(2)[0]
        Fraction(107, 522)
        """
        return _total(self._faces, self._draws(k, replace), replace)

    def zeros(self, k: int, replace: bool = False) -> Distribution:
        """How many of `k` dice show 0.

        >>> dwevo.bag().zeros(1)[1]
        Fraction(79, 174)
        """
        marks = [tuple(int(face == 0) for face in faces) for faces in self._faces]
        return _total(marks, self._draws(k, replace), replace)

    def next_face(self, after: Iterable[int] = ()) -> Distribution:
        """The next draw's face, knowing only the faces that the dice now out have shown.

        Where the dice themselves are known, use `bag.without(...).next_face()`.
        """
        shown = [whole(face, "a face", 0, MAX_FACE) for face in listed(after, "after", MAX_DICE)]
        self._draws(len(shown) + 1)
        dice_showing(self, shown)
        return Distribution(exact.next_face(self._faces, shown))

    def which_die(self, face: int) -> dict[Die, Fraction]:
        """The chance that each die was the one drawn, given the face that it showed.

        >>> [die.name for die in dwevo.bag().which_die(5)]
        ['X', 'Y']
        """
        face = whole(face, "a face")
        ways = Counter(die for die in self.dice for shown in die.faces if shown == face)
        if not ways:
            raise BadInput(f"no die in the bag has a {face}")
        return {die: Fraction(count, ways.total()) for die, count in ways.most_common()}

    def showdown(self, k: int) -> Fraction:
        """The chance that `k` random dice beat the rest: by sum, then by number of dice.

        Equal sums of equal hands count as half a win.
        """
        k = self._draws(k)
        margin = Distribution(exact.total_of_hand(self._faces, k, against_rest=True))
        return contests.outcome_of(margin).showdown(2 * k - len(self))

    def duels(self) -> dict[tuple[Die, Die], Duel]:
        """Who beats whom: the duel of each ordered pair of dice."""
        rolls = [(kind, kind[0].distribution) for kind in self.kinds]
        by_kind = {
            (ours[0].numbers, theirs[0].numbers): contests.duel_of(first, second)
            for ours, first in rolls
            for theirs, second in rolls
        }
        return {(a, b): by_kind[a.numbers, b.numbers] for a in self.dice for b in self.dice}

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
        from dwevo._pieces.sampling import roll

        self._draws(1)
        return roll(self._faces, n, rng)

    @overload
    def sample(
        self, n: int, k: int = 1, replace: bool = False, rng: Seed = None,
        *, return_dice: Literal[False] = False,
    ) -> np.ndarray: ...  # fmt: skip
    @overload
    def sample(
        self, n: int, k: int = 1, replace: bool = False, rng: Seed = None,
        *, return_dice: Literal[True],
    ) -> tuple[np.ndarray, np.ndarray]: ...  # fmt: skip
    def sample(
        self, n: int, k: int = 1, replace: bool = False, rng: Seed = None,
        *, return_dice: bool = False,
    ) -> np.ndarray | tuple[np.ndarray, np.ndarray]:  # fmt: skip
        """The faces of `n` hands of `k` dice, shape (n, k). Each hand starts with a full bag.

        With `return_dice`, a second array has the place in the bag of each die drawn.
        """
        from dwevo._pieces.sampling import sample

        k = self._draws(k, replace)
        arrays = sample(self._faces, n, k, replace, rng, flag(return_dice, "return_dice"))
        return (arrays[0], arrays[1]) if return_dice else arrays[0]

    def draw(self, k: int = 1, rng: Seed = None) -> tuple[Hand, Bag]:
        """`k` dice at random, not yet rolled, and the bag without them."""
        k = self._draws(k)
        order = generator(rng).permutation(len(self)).tolist()
        return tuple(self[at] for at in order[:k]), _remainder(self[at] for at in sorted(order[k:]))

    def choose_by_d30(self, rng: Seed = None) -> tuple[Die, tuple[int, ...]]:
        """Choose a die with a d30, rolling again above the bag's size. Gives the rolls too."""
        from dwevo._pieces.sampling import d30_rolls

        self._draws(1)
        if len(self) > 30:
            raise BadInput(f"a d30 cannot choose among {len(self)} dice; use draw()")
        rolls = d30_rolls(len(self), rng)
        return self[rolls[-1] - 1], tuple(rolls)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw how many faces show each number."""
        from dwevo._drawing import plots

        faces = sum(map(len, self._faces))
        counts = {face: int(chance * faces) for face, chance in self.distribution.items()}
        return plots.face_counts(counts, len(self), ax)

    def plot_duels(self, ax: Axes | None = None) -> Axes:
        """Draw who beats whom, with dice of the same numbers together."""
        from dwevo._drawing import plots

        self._draws(1)
        table, heads = self.duels(), [kind[0] for kind in self.kinds]
        leads = [[float(table[a, b].win - table[a, b].lose) for b in heads] for a in heads]
        return plots.duels(leads, [[(die.name, die.id) for die in k] for k in self.kinds], ax)

    @property
    def _faces(self) -> list[Faces]:
        return [die.faces for die in self.dice]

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
    keys = listed(side, "dice", MAX_DICE)
    return [keys] if keys and not isinstance(keys[0], Die | Iterable) else keys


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


def _total(dice: Sequence[Faces], k: int, replace: bool) -> Distribution:
    if replace and k:
        return Distribution(exact.total_of_rolls(Counter(f for faces in dice for f in faces), k))
    return Distribution(exact.total_of_hand(dice, k))
