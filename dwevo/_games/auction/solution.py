"""The best play in the auction: exact where that is in reach, with proven bounds elsewhere."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from dwevo._games.auction.rules import Auction, AuctionState, require_stage
from dwevo._games.auction.solver import endgame
from dwevo._games.auction.solver.bounds import Completions
from dwevo._games.auction.solver.endgame import Endgame
from dwevo._games.auction.solver.forcing import Forcing, require_solvable
from dwevo._games.auction.solver.sale import bid_values
from dwevo._games.auction.solver.showdowns import Showdowns
from dwevo._games.auction.solver.worths import Worths, fit_worths
from dwevo._games.common.chance import Chance, complement, require_informative
from dwevo._games.common.solved import Solution, require_own
from dwevo._games.common.strategies import Action
from dwevo._pieces.die import Die
from dwevo._support.public import public

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TIE = 1e-12
# A simulation and the quick solver divide the limit on exact work by these.
_SIMULATION_THRIFT = 100
_QUICK_THRIFT = 10
# With the usual chips, dice are merged into groups until there are at most this many sub-bags.
# More chips make each sub-bag dearer, so more dice are merged, and the bounds get wider.
_USUAL_CHIPS = 30
_SUB_BAGS = 12_000
# The solver plays for a score: 1 for each die won, plus a little for how good that die is (its
# *worth*). All the worths together are scaled to this much. As that is under a half, rounding a
# score gives the number of dice, and what is left over gives their worth.
_SCORE_OF_ALL_WORTHS = 0.25


class _Plan(NamedTuple):
    """How to play for a score, where the game is too large to solve for its chances."""

    forcing: Forcing
    worths: Worths
    score_per_worth: float


@public
class AuctionSolution(Solution[Auction]):
    """The best play in an auction. `dwevo.solve` makes one. Called with a state, it is a strategy.

    Face down it is exact. Face up it is exact for small bags and endgames. Before those it forces
    the most dice, and among them the best, and its chances are proven bounds.

    Parameters
    ----------
    game : Auction
        The rules.
    effort, threads, quick
        As for `solve`.

    Examples
    --------
    >>> game = dwevo.Auction(chips=3, bag=["A", "P", "Z"])
    >>> best = dwevo.solve(game)
    >>> best.value(game.start())[0].kind, best(game.sale("A"))
    ('exact', 1)
    """

    _GAME = Auction

    def __init__(
        self, game: Auction, effort: float = 1, threads: int | None = None, quick: bool = False
    ) -> None:
        super().__init__(game, effort, threads, quick)
        require_solvable(len(game.bag), game.chips)
        self._showdowns = None if game.face_down else Showdowns(game.bag)
        self._by_size = cache(lambda dice: Chance(float(game.bag.showdown(dice))))
        self._plans = lru_cache(2)(self._make_plan)
        self._completions = lru_cache(2)(self._complete)
        self._endgame: Endgame | None = None

    def value(self, state: AuctionState) -> tuple[Chance, Chance]:
        """Return each seat's chance to win. A drawn game counts as half.

        Parameters
        ----------
        state : AuctionState
            Any position of the game.
        """
        require_own(self, state)
        first = self._chance_of_seat_0(state)
        require_informative([first])
        return first, complement(first)

    def _chance_of_seat_0(self, state: AuctionState) -> Chance:
        if state.is_over:
            return Chance(0.5 if state.winner is None else 1 - state.winner)
        if state.stage == "bid":
            movers_chance = self.advise(state)[self(state)]
            return movers_chance if state.player == 0 else complement(movers_chance)

        solved = self._exact_tables(state)
        if solved:
            held, unsold = self._numbers(state)
            return Chance(solved.table(held, unsold, state.starter)[state.chips])
        left = self._by_group(state, self._open_dice(state))
        score = self._plan(state).forcing.table(left, state.starter)[state.chips]
        return self._chance(state, score)

    def advise(self, state: AuctionState) -> dict[Action, Chance]:
        """Return the mover's chance to win after each legal action.

        Parameters
        ----------
        state : AuctionState
            A position in a sale.

        Returns
        -------
        dict
            From each action to its `Chance`.
        """
        ratings, is_exact = self._rate_actions(state)
        advice = {}
        for action, rating in ratings.items():
            chance = Chance(rating) if is_exact else self._chance(state, rating)
            advice[action] = chance if state.player == 0 else complement(chance)
        require_informative(advice.values())
        return advice

    def best_actions(self, state: AuctionState) -> tuple[Action, ...]:
        """Return the actions that tie for best.

        Where chances are bounds, these are the actions that force the most dice, and the best.

        Parameters
        ----------
        state : AuctionState
            A position in a sale.

        Returns
        -------
        tuple of Action
            From dropping or the least bid up to the highest bid.
        """
        ratings, _ = self._rate_actions(state)
        if self.game.face_down:  # Different scores may give the same chance.
            ratings = {action: self._chance(state, score) for action, score in ratings.items()}
        best = max(ratings.values()) if state.player == 0 else min(ratings.values())
        return tuple(action for action, rating in ratings.items() if abs(rating - best) <= _TIE)

    def __call__(self, state: AuctionState) -> Action:
        """Drop or bid least among the best actions."""
        return self.best_actions(state)[0]

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the starter's chance by the number of chips.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Where to draw. By default there is a new figure.
        """
        from dwevo._drawing import plots  # A missing extra is reported before the work.

        stacks = range(max(2 * _USUAL_CHIPS, self.game.chips), 0, -1)
        chances = [self.value(self.game.start((chips, chips)))[0] for chips in stacks]
        return plots.auction_values(stacks, [(p.low, p, p.high) for p in chances], ax)

    def _rate_actions(self, state: AuctionState) -> tuple[dict[Action, float], bool]:
        """Rate each action for seat 0, and say whether those are exact chances or else scores."""
        require_own(self, state)
        standing = require_stage(state, "bid")
        next_starter = 1 - state.starter

        # These are the tables that follow if seat 0 buys the die, and if seat 1 does.
        solved = self._exact_tables(state)
        if solved:
            held, unsold = self._numbers(state)
            lot = self._number([state.lot])
            if_0 = solved.table(held + lot, unsold - lot, next_starter)
            if_1 = solved.table(held, unsold - lot, next_starter)
        else:
            forcing = self._plan(state).forcing
            left = self._by_group(state, self._open_dice(state))
            sold_now = self._by_group(state, [state.lot])
            if_1 = forcing.table(left - sold_now, next_starter)
            if_0 = if_1 + forcing.scores @ sold_now

        chips_0, chips_1 = state.chips
        after_bid = bid_values(if_0, if_1, chips_0, chips_1)[state.player].tolist()
        if state.player == 0:
            after_drop = float(if_1[chips_0, chips_1 - standing])
        else:
            after_drop = float(if_0[chips_0 - standing, chips_1])
        ratings = {
            action: after_bid[action] if isinstance(action, int) else after_drop
            for action in state.actions()
        }
        return ratings, solved is not None

    def _exact_tables(self, state: AuctionState) -> Endgame | None:
        """Return exact tables that cover this position, unless they would take too long."""
        if self._showdowns is None:
            return None
        unsold = self._showdowns.sub_bags.digits(self._number(self._open_dice(state)))
        budget = self.effort * endgame.MAX_BID_CELLS
        if self.quick:
            budget /= _QUICK_THRIFT
        if endgame.work(unsold, state.chips) > budget:
            return None
        if (
            self._endgame is None
            or not self._endgame.has_room_for(state.chips)
            or endgame.work(unsold, self._endgame.chips) > budget
        ):
            self._endgame = Endgame(self._showdowns, state.chips)
        return self._endgame

    def _plan(self, state: AuctionState) -> _Plan:
        """Return a plan that covers these stacks. Larger ones than the game's share a few sizes."""
        stack = max(state.chips)
        require_solvable(len(self.game.bag), stack)
        if stack <= self.game.chips:
            return self._plans(self.game.chips)
        shared_sizes = (_USUAL_CHIPS, 2 * _USUAL_CHIPS, 4 * _USUAL_CHIPS)
        return self._plans(next((size for size in shared_sizes if size >= stack), stack))

    def _make_plan(self, chips: int) -> _Plan:
        if self._showdowns is None:
            sizes = (len(self.game.bag),)
            all_alike = Worths(group_of=np.zeros(1, int), sizes=sizes, worths=np.zeros(1))
            return _Plan(Forcing(sizes, [1.0], chips), all_alike, 1.0)

        most_sub_bags = int(_SUB_BAGS * min(_USUAL_CHIPS / chips, 1) ** 3)
        fit = fit_worths(self._showdowns, most_sub_bags)
        all_worths = float(abs(fit.worths) @ fit.sizes)
        score_per_worth = _SCORE_OF_ALL_WORTHS / max(all_worths, _SCORE_OF_ALL_WORTHS)
        scores = 1 + score_per_worth * fit.worths
        return _Plan(Forcing(fit.sizes, scores.tolist(), chips), fit, score_per_worth)

    def _by_group(self, state: AuctionState, dice: list[Die | None]) -> np.ndarray:
        """Count some dice by the groups of the plan."""
        if self._showdowns is None:
            return np.array([len(dice)])
        by_kind = self._showdowns.sub_bags.digits(self._number(dice))
        return self._plan(state).worths.by_group(by_kind)

    def _chance(self, state: AuctionState, score: float) -> Chance:
        """Return seat 0's chance if it can force this score from the open dice."""
        dice = round(score)
        if self._showdowns is None:
            return self._by_size(len(state.hands[0]) + dice)
        _, fit, score_per_worth = self._plan(state)
        worth_by_kind = tuple(fit.worths[fit.group_of])
        completions = self._completions(*self._numbers(state), worth_by_kind)
        return completions.chance(dice, (score - dice) / score_per_worth)

    def _complete(self, held: int, unsold: int, worths: tuple[float, ...]) -> Completions:
        assert self._showdowns is not None
        digits = self._showdowns.sub_bags.digits
        return self._showdowns.completions(digits(held), digits(unsold), np.array(worths))

    def _numbers(self, state: AuctionState) -> tuple[int, int]:
        """Return the sub-bag numbers of seat 0's hand and of the dice with no owner."""
        return self._number(state.hands[0]), self._number(self._open_dice(state))

    def _number(self, dice: Iterable[Die | None]) -> int:
        assert self._showdowns is not None
        return self._showdowns.sub_bags.number(filter(None, dice))

    @staticmethod
    def _open_dice(state: AuctionState) -> list[Die | None]:
        if state.game.face_down:
            return [None] * state.dice_left
        return list(state.bag) if state.lot is None else [state.lot, *state.bag]

    def _has_same_rules(self, game: Auction) -> bool:
        return (game.bag, game.face_down) == (self.game.bag, self.game.face_down)


def for_many_auctions(best: AuctionSolution, start: AuctionState) -> AuctionSolution:
    """Return a solution that starts solving endgames later, since each game has one of its own."""
    if start.game.face_down or best._exact_tables(start):
        return best
    thrifty = AuctionSolution(best.game, best.effort / _SIMULATION_THRIFT)
    thrifty._plans = best._plans
    return thrifty
