"""Dice and hands against each other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice, pairwise
from math import isqrt
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from dwevo._odds.distribution import Distribution, exact_weights, from_sorted, percent
from dwevo._odds.packed_sums import lead
from dwevo._odds.weights import on_one_scale
from dwevo._pieces.die import Die, DieLike, resolve
from dwevo._support.arguments import flag, whole
from dwevo._support.errors import BadInput
from dwevo._support.extras import install_advice
from dwevo._support.public import public, public_record
from dwevo._support.text import table

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

Hand: TypeAlias = tuple[Die, ...]
"""Dice that are held or rolled together."""

MAX_KINDS = 500
MAX_HANDS = 500
MAX_CHAINS = 10**8
_MOST_SHOWN = 30


def verdict(points: Any, extra_dice: Any) -> Any:
    """Return who wins a showdown: 1, -1, or 0 for a draw. The higher sum does, then more dice.

    Both arguments are the first side's less the second's. There is no branch, so that this one
    statement of the rule serves numbers, arrays and kernels alike.
    """
    margin = points + (points == 0) * extra_dice
    return 1 * (margin > 0) - 1 * (margin < 0)


@public_record
class Duel(NamedTuple):
    """The chances that the first of two sides rolls more, the same, or less.

    Attributes
    ----------
    win, tie, lose : Fraction
        They add up to 1.

    Examples
    --------
    >>> dwevo.duel("A", "Z")
    Duel(win=Fraction(5, 6), tie=Fraction(0, 1), lose=Fraction(1, 6))
    """

    win: Fraction
    tie: Fraction
    lose: Fraction

    def showdown(self, extra_dice: int) -> Fraction:
        """Return the first side's chance when a tie goes to the side with more dice.

        Parameters
        ----------
        extra_dice : int
            How many more dice the first side has. If that is 0, a tie counts as half a win.
        """
        share_of_ties = Fraction(1 + verdict(0, extra_dice), 2)
        return self.win + self.tie * share_of_ties


@public
class Duels(Mapping[tuple[Die, Die], Duel]):
    """A read-only mapping from each pair of dice to their duel. `Bag.duels` makes one.

    Names, ids or faces look a pair up too. Printed, it is a table of who beats whom.

    Parameters
    ----------
    duels : mapping
        From pairs of dice to a `Duel` for each.

    Examples
    --------
    >>> dwevo.bag().duels()["A", "Z"].win
    Fraction(5, 6)
    """

    __slots__ = ("_duels", "_unpickled")

    def __init__(self, duels: Mapping[tuple[Die, Die], Duel] | None = None) -> None:
        duels = {} if duels is None else duels
        if not isinstance(duels, Mapping) or not all(map(_is_a_duel, duels, duels.values())):
            raise BadInput("Duels takes a mapping from pairs of dice to a Duel for each")
        self._duels = dict(duels)

    def __getitem__(self, pair: tuple[DieLike, DieLike]) -> Duel:
        if not isinstance(pair, tuple) or len(pair) != 2:
            raise KeyError(pair)
        first, second = pair
        if not (isinstance(first, Die) and isinstance(second, Die)):
            dice = self._dice()
            try:
                first, second = resolve(first, dice), resolve(second, dice)
            except BadInput:
                raise KeyError(pair) from None
        return self._duels[first, second]

    def __iter__(self) -> Iterator[tuple[Die, Die]]:
        return iter(self._duels)

    def __len__(self) -> int:
        return len(self._duels)

    def __hash__(self) -> int:
        return hash(frozenset(self._duels.items()))

    def __reduce__(self) -> tuple[type, tuple[dict[tuple[Die, Die], Duel]]]:
        return Duels, (self._duels,)

    # A pickle from 1.0.0 or before holds a dict. It makes an object without __init__, and then
    # sets each item. The first use of that object takes the items over, and it accepts no more.

    def __setitem__(self, pair: tuple[Die, Die], duel: Duel) -> None:
        if _is_set(self, "_duels"):
            raise TypeError("Duels is immutable; dict(duels) gives a copy that can be changed")
        if not _is_set(self, "_unpickled"):
            self._unpickled: dict[tuple[Die, Die], Duel] = {}
        self._unpickled[pair] = duel

    def __getattr__(self, name: str) -> Any:
        if name != "_duels":
            raise AttributeError(name)
        self._duels = getattr(self, "_unpickled", {})
        return self._duels

    def _dice(self) -> list[Die]:
        """Return each die once. The pairs are listed row by row, so each row starts with one."""
        row = isqrt(len(self)) or 1
        return [die for die, _ in islice(self._duels, 0, None, row)]

    def to_pandas(self, exact: bool = False) -> pd.DataFrame:
        """Export to pandas.

        Parameters
        ----------
        exact : bool
            Keep the chances as Fractions, and not as floats.

        Returns
        -------
        pandas.DataFrame
            A row for each pair, with the columns first, second, win, tie and lose.
        """
        with install_advice():
            import pandas as pd
        number = Fraction if flag(exact, "exact") else float
        rows = [(a.name, b.name, *map(number, duel)) for (a, b), duel in self._duels.items()]
        return pd.DataFrame(rows, columns=["first", "second", "win", "tie", "lose"])

    def __repr__(self) -> str:
        return f"<Duels of {len({die for die, _ in self})} dice>"

    def __str__(self) -> str:
        return self._table("simple")

    def _repr_html_(self) -> str:
        return str(self._table("html"))

    def _table(self, style: str) -> str:
        """Lay out each row's chance to beat each column. Dice with the same numbers share one."""
        kinds = by_numbers(dict.fromkeys(die for die, _ in self))
        shown = kinds[:_MOST_SHOWN]
        opponents = [kind[0] for kind in shown]

        rows = []
        for kind in shown:
            wins = [percent(self[kind[0], opponent].win) for opponent in opponents]
            rows.append([kind_label(kind), *wins])
        title = "beats"
        if len(shown) < len(kinds):
            title += f" ({len(shown)} of {len(kinds)} kinds)"
        header = [title, *(kind_label(kind, most=1) for kind in shown)]
        return table(header, rows, "l" + "r" * len(shown), style)


def by_numbers(dice: Iterable[Die]) -> tuple[Hand, ...]:
    """Group dice into kinds, which have the same numbers. The greatest numbers come first."""
    kinds: dict[tuple[int, ...], list[Die]] = {}
    for die in dice:
        kinds.setdefault(die.numbers, []).append(die)
    return tuple(tuple(kinds[numbers]) for numbers in sorted(kinds, reverse=True))


def kind_label(
    kind: Hand, name_of: Callable[[Die], str] = attrgetter("name"), most: int | None = None
) -> str:
    """Call a kind by its first names. If any is only an id, give its numbers instead, as 521.

    Zeros are left off, down to two numbers.
    """
    if all(name_of(die) != die.id for die in kind):
        return " ".join(dict.fromkeys(map(name_of, kind[:most])))
    numbers = kind[0].numbers
    shown = [*numbers[:2], *filter(None, numbers[2:])]
    return ("-" if numbers[0] > 9 else "").join(map(str, shown))


def require_few_kinds(kinds: Sequence[Hand], most: int = MAX_KINDS) -> None:
    if len(kinds) > most:
        raise BadInput(
            f"these dice have {len(kinds):,} sets of numbers, and there is room for {most}; "
            "choose some, with --bag"
        )


def duels_of_kinds(kinds: Sequence[Hand]) -> list[list[Duel]]:
    """Return the duel of each kind, in rows, against each kind, in columns."""
    require_few_kinds(kinds)
    rolls = [kind[0].distribution for kind in kinds]
    return [[duel_between(ours, theirs) for theirs in rolls] for ours in rolls]


def plot_duels(kinds: Sequence[Hand], ax: Axes | None) -> Axes:
    from dwevo._drawing import figures, plots

    leads = [[float(duel.win - duel.lose) for duel in row] for row in duels_of_kinds(kinds)]
    labels = [kind_label(kind, lambda die: figures.drawable(die.name, die.id)) for kind in kinds]
    return plots.duels(leads, labels, ax)


def _is_a_duel(pair: object, duel: object) -> bool:
    is_pair = isinstance(pair, tuple) and [type(die) for die in pair] == [Die, Die]
    return is_pair and isinstance(duel, Duel)


def _is_set(duels: Duels, slot: str) -> bool:
    try:
        object.__getattribute__(duels, slot)
    except AttributeError:
        return False
    return True


def hand_total(hand: Sequence[Die]) -> Distribution:
    dice = on_one_scale([Counter(die.faces) for die in hand])
    return from_sorted(lead(dice, len(hand)))


def duel_from_lead(margin: Distribution) -> Duel:
    """Return the duel in which the first side leads by this whole number."""
    return Duel(margin.at_least(1), margin[0], margin.at_most(-1))


def duel_between(first: Distribution, second: Distribution) -> Duel:
    """Return the duel of two independent rolls, in one pass up their outcomes."""
    ours = exact_weights(first, "a duel")
    theirs = exact_weights(second, "a duel")
    wins = 0
    ties = 0
    theirs_below = 0
    for outcome in sorted(ours.keys() | theirs.keys()):
        wins += ours.get(outcome, 0) * theirs_below
        ties += ours.get(outcome, 0) * theirs.get(outcome, 0)
        theirs_below += theirs.get(outcome, 0)
    pairs = sum(ours.values()) * sum(theirs.values())
    return Duel(Fraction(wins, pairs), Fraction(ties, pairs), Fraction(pairs - wins - ties, pairs))


def circles(kinds: Sequence[Hand], size: int, length: int) -> dict[tuple[Hand, ...], list[Duel]]:
    """Find rings of hands in which each beats the next, with the duel of each link.

    They are made from the dice of `kinds`. The ring whose weakest link is strongest comes first.
    The search knows a hand by its place in the list of all hands, and extends chains of them.
    """
    size = whole(size, "size", 1, MAX_HANDS)
    length = whole(length, "length", 3, MAX_HANDS)
    dice = sum(map(len, kinds))
    if size * length > dice:
        raise BadInput(f"cannot draw {size * length} dice from a bag of {dice}, for a whole ring")
    hands = list(islice(_hands(kinds, size, 0), MAX_HANDS + 1))
    if len(hands) > MAX_HANDS or len(hands) ** length > MAX_CHAINS:
        raise BadInput(
            f"the search takes at most {MAX_HANDS} different hands, and {MAX_CHAINS:,} for "
            "hands to the power of length; use a smaller bag, size or length"
        )
    totals = [hand_total([kinds[kind][0] for kind in hand]) for hand in hands]

    @cache
    def victims(hand: int) -> dict[int, Duel]:
        duels = (duel_between(totals[hand], total) for total in totals)
        return {other: duel for other, duel in enumerate(duels) if duel.win > duel.lose}

    def rings(chain: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        # A ring is listed once, starting from its earliest hand.
        if len(chain) < length:
            for hand in victims(chain[-1]):
                if hand > chain[0] and hand not in chain:
                    yield from rings((*chain, hand))
        elif chain[0] in victims(chain[-1]):
            used = Counter(kind for hand in chain for kind in hands[hand])
            if all(times <= len(kinds[kind]) for kind, times in used.items()):
                yield chain

    def dealt(ring: tuple[int, ...]) -> tuple[Hand, ...]:
        piles = [iter(kind) for kind in kinds]
        return tuple(tuple(next(piles[kind]) for kind in hands[hand]) for hand in ring)

    def links(ring: tuple[int, ...]) -> list[Duel]:
        return [victims(hand)[beaten] for hand, beaten in pairwise((*ring, ring[0]))]

    found = [ring for first in range(len(hands)) for ring in rings((first,))]
    found.sort(key=lambda ring: min(duel.win - duel.lose for duel in links(ring)), reverse=True)
    return {dealt(ring): links(ring) for ring in found}


def _hands(kinds: Sequence[Hand], size: int, first: int) -> Iterator[tuple[int, ...]]:
    """Yield each way to take `size` dice from the kinds from `first` on, as a tuple of kinds."""
    if size == 0:
        yield ()
    elif size <= sum(map(len, kinds[first:])):
        for kind in range(first, len(kinds)):
            for times in range(min(size, len(kinds[kind])), 0, -1):
                for rest in _hands(kinds, size - times, kind + 1):
                    yield (kind,) * times + rest
