"""Bidding for every die that can be forced, since one more die outweighs any choice of dice.

This is the solver's backward induction with all dice alike, in plain Python for the light install.
A *table* holds how many of the dice left a player can force, by [their chips][the other's chips].
"""

from collections import deque
from dataclasses import dataclass
from math import inf

from dwevo._games.auction.rules import AuctionState
from dwevo._games.common.strategies import wrong_game
from dwevo._support.errors import BadInput
from dwevo._support.public import public

Table = list[list[float]]

_MAX_DICE_TIMES_CHIPS_CUBED = 29 * 80**3  # That takes under ten seconds.
_worked_out: deque[list[tuple[Table, Table]]] = deque(maxlen=4)


@public
@dataclass(frozen=True)
class ForceDice:
    """The strategy for the auction that `force_dice` makes.

    Examples
    --------
    >>> print(dwevo.ForceDice())
    force
    """

    def __call__(self, state: AuctionState) -> int | str:
        try:
            mine = state.chips[state.player]
            theirs = state.chips[1 - state.player]
        except AttributeError as error:
            raise wrong_game("the auction", self, state, error) from None
        if state.price is None:
            raise BadInput("nobody has a move to choose in this position")
        as_starter, as_second = tables_for(state)[state.dice_left - 1]
        later = as_second if state.player == state.starter else as_starter
        dice: dict[int | str, float] = dict(enumerate(_after_each_bid(later, mine, theirs)))
        dice["drop"] = later[mine][theirs - state.price]
        return max(state.actions(), key=dice.__getitem__)  # The cheapest of the best comes first.

    def __str__(self) -> str:
        return "force"


def force_dice() -> ForceDice:
    """Make a strong strategy for the auction, which gets every die that can be forced.

    It needs no NumPy. Its first move with 30 chips takes under a second, and later ones no time. It
    refuses stacks of over 80 chips for the 29 dice, which `solve` takes.

    Examples
    --------
    >>> dwevo.force_dice()(dwevo.Auction().sale("Z", bid=1))
    2
    """
    return ForceDice()


def tables_for(state: AuctionState) -> list[tuple[Table, Table]]:
    """Return the starter's table and the other's, for each number of dice that may be left."""
    dice = state.dice_left
    chips = max(state.chips)
    for tables in list(_worked_out):
        if len(tables) >= dice and len(tables[0][0]) > chips:
            return tables
    if dice * chips**3 > _MAX_DICE_TIMES_CHIPS_CUBED:
        raise BadInput(
            f"forcing {dice} dice with {chips} chips would take over ten seconds; use fewer chips, "
            "or `solve` (optimal in the shell), which needs the full install"
        )
    stacks = range(chips + 1)
    nothing: Table = [[0] * len(stacks)] * len(stacks)
    tables = [(nothing, nothing)]
    for left in range(1, dice):
        _, later = tables[-1]
        starter = [[_as_starter(later, left, mine, theirs) for theirs in stacks] for mine in stacks]
        second = [[left - starter[theirs][mine] for theirs in stacks] for mine in stacks]
        tables.append((starter, second))
    _worked_out.append(tables)
    return tables


def _as_starter(later: Table, left: int, mine: int, theirs: int) -> float:
    if mine == 0 or theirs == 0:  # Whoever has spent their last chip gets no more.
        return left if mine else 0
    return max(_after_each_bid(later, mine, theirs))


def _after_each_bid(later: Table, mine: int, theirs: int) -> list[float]:
    """Return the dice that I force after each bid of mine, working down from the highest."""
    after = [later[mine][theirs]] * (mine + 1)  # A bid of 0 gives the die away.
    my_best_raise = -inf
    their_best_raise = inf
    for bid in range(max(mine, theirs), 0, -1):
        if_they_bid = max(later[mine][theirs - bid], my_best_raise) if bid <= theirs else inf
        if bid <= mine:
            after[bid] = min(1 + later[mine - bid][theirs], their_best_raise)
            my_best_raise = max(my_best_raise, after[bid])
        their_best_raise = min(their_best_raise, if_they_bid)
    return after
