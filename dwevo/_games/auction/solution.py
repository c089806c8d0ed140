"""The best play in the auction: exact where that is in reach, with proven bounds elsewhere."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING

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
from dwevo._support.extras import optional
from dwevo._support.public import public

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TIE = 1e-12
# A simulation and the quick solver divide the limit on exact work by these.
_SIMULATION_THRIFT, _QUICK_THRIFT = 100, 10
# With the usual chips, dice are merged into groups until there are at most this many sub-bags.
# More chips make each sub-bag dearer, so more dice are merged, and the bounds get wider.
_USUAL_CHIPS, _SUB_BAGS = 30, 12_000
# The solver plays for a score: 1 for each die won, plus a little for how good that die is (its
# *worth*). All the worths together are scaled to this much. As that is under a half, rounding a
# score gives the number of dice, and what is left over gives their worth.
_SCORE_OF_ALL_WORTHS = 0.25

Plan = tuple[Forcing, Worths, float]  # The last is how much score one unit of worth gives.


@public
class AuctionSolution(Solution[Auction]):
    """Face down it is exact. Face up it is exact for small bags and endgames.

    Before that it forces the most dice, and among those the best. Values are then proven bounds.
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
        """Each seat's chance to win. A drawn game counts as half."""
        require_own(self, state)
        if state.is_over:
            first = Chance(0.5 if state.winner is None else 1 - state.winner)
        elif state.stage == "bid":
            first = self.advise(state)[self(state)]
            first = complement(first) if state.player else first
        elif solved := self._solved(state):
            first = Chance(solved.table(*self._numbers(state), state.starter)[state.chips])
        else:
            forcing, left = self._plan(state)[0], self._by_group(state, self._open_dice(state))
            first = self._chance(state, forcing.table(left, state.starter)[state.chips])
        require_informative([first])
        return first, complement(first)

    def advise(self, state: AuctionState) -> dict[Action, Chance]:
        """The mover's chance to win after each legal action."""
        worths, is_exact = self._worths(state)
        chances = {a: Chance(w) if is_exact else self._chance(state, w) for a, w in worths.items()}
        require_informative(chances.values())
        return {a: complement(c) for a, c in chances.items()} if state.player else chances

    def best_actions(self, state: AuctionState) -> tuple[Action, ...]:
        """The actions that tie for best, from dropping or the least bid up to the highest bid.

        Where values are bounds, these are the actions that force the most dice, and the best.
        """
        worths, _ = self._worths(state)
        if self.game.face_down:
            worths = {action: self._chance(state, worth) for action, worth in worths.items()}
        best = (min if state.player else max)(worths.values())
        return tuple(action for action, worth in worths.items() if abs(worth - best) <= _TIE)

    def __call__(self, state: AuctionState) -> Action:
        """Drop or bid least among the best actions."""
        return self.best_actions(state)[0]

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the starter's chance by the number of chips."""
        optional("matplotlib")  # Say that it is missing before the work, and not after it.
        from dwevo._drawing import plots

        stacks = range(max(60, self.game.chips), 0, -1)
        chances = [self.value(self.game.start((chips, chips)))[0] for chips in stacks]
        return plots.auction_values(stacks, [(p.low, p, p.high) for p in chances], ax)

    def _worths(self, state: AuctionState) -> tuple[dict[Action, float], bool]:
        """What each action is worth to seat 0: a chance if exact, or else the score forced."""
        require_own(self, state)
        standing = require_stage(state, "bid")
        if solved := self._solved(state):
            held, unsold = self._numbers(state)
            lot = self._number([state.lot])
            if_0, if_1 = (
                solved.table(held + won, unsold - lot, 1 - state.starter) for won in (lot, 0)
            )
        else:
            forcing = self._plan(state)[0]
            left, sold_now = (
                self._by_group(state, d) for d in (self._open_dice(state), [state.lot])
            )
            if_1 = forcing.table(left - sold_now, 1 - state.starter)
            if_0 = if_1 + forcing.scores @ sold_now
        chips_0, chips_1 = state.chips
        after = bid_values(if_0, if_1, chips_0, chips_1)[state.player].tolist()
        sold = (
            if_0[chips_0 - standing, chips_1] if state.player else if_1[chips_0, chips_1 - standing]
        )
        worths = {a: after[a] if isinstance(a, int) else float(sold) for a in state.actions()}
        return worths, solved is not None

    def _solved(self, state: AuctionState) -> Endgame | None:
        """Exact tables that cover this position, unless they would take too long."""
        if self._showdowns is None:
            return None
        unsold = self._showdowns.sub_bags.digits(self._number(self._open_dice(state)))
        budget = self.effort * endgame.MAX_WORK / (_QUICK_THRIFT if self.quick else 1)
        if endgame.work(unsold, state.chips) > budget:
            return None
        if (
            self._endgame is None
            or not self._endgame.has_room_for(state.chips)
            or endgame.work(unsold, self._endgame.chips) > budget
        ):
            self._endgame = Endgame(self._showdowns, state.chips)
        return self._endgame

    def _plan(self, state: AuctionState) -> Plan:
        """Stacks past the game's own get tables in doubling sizes."""
        chips, most = self.game.chips, max(state.chips)
        require_solvable(len(self.game.bag), most)
        if most > chips:
            doubled = _USUAL_CHIPS << ((most - 1) // _USUAL_CHIPS).bit_length()
            chips = doubled if doubled <= 4 * _USUAL_CHIPS else most
        return self._plans(chips)

    def _make_plan(self, chips: int) -> Plan:
        if self._showdowns is None:
            sizes = (len(self.game.bag),)
            return Forcing(sizes, [1.0], chips), Worths(np.zeros(1, int), sizes, np.zeros(1)), 1.0
        most = int(_SUB_BAGS * min(_USUAL_CHIPS / chips, 1) ** 3)
        fit = fit_worths(self._showdowns, most)
        scale = _SCORE_OF_ALL_WORTHS / max(float(abs(fit.worths) @ fit.sizes), _SCORE_OF_ALL_WORTHS)
        return Forcing(fit.sizes, (1 + scale * fit.worths).tolist(), chips), fit, scale

    def _by_group(self, state: AuctionState, dice: list[Die | None]) -> np.ndarray:
        if self._showdowns is None:
            return np.array([len(dice)])
        return self._plan(state)[1].by_group(self._showdowns.sub_bags.digits(self._number(dice)))

    def _chance(self, state: AuctionState, score: float) -> Chance:
        """Seat 0's chance if it can force this score from the open dice."""
        dice = round(score)
        if self._showdowns is None:
            return self._by_size(len(state.hands[0]) + dice)
        _, fit, scale = self._plan(state)
        completions = self._completions(*self._numbers(state), tuple(fit.worths[fit.group_of]))
        return completions.chance(dice, (score - dice) / scale)

    def _complete(self, held: int, unsold: int, worths: tuple[float, ...]) -> Completions:
        assert self._showdowns is not None
        digits = self._showdowns.sub_bags.digits
        return self._showdowns.completions(digits(held), digits(unsold), np.array(worths))

    def _numbers(self, state: AuctionState) -> tuple[int, int]:
        """The sub-bag numbers of seat 0's hand and of the dice with no owner."""
        return self._number(state.hands[0]), self._number(self._open_dice(state))

    def _number(self, dice: Iterable[Die | None]) -> int:
        assert self._showdowns is not None
        return self._showdowns.sub_bags.number(filter(None, dice))

    @staticmethod
    def _open_dice(state: AuctionState) -> list[Die | None]:
        if state.game.face_down:
            return [None] * state.dice_left
        return [*filter(None, [state.lot]), *state.bag]

    def _has_rules_of(self, game: Auction) -> bool:
        return (game.bag, game.face_down) == (self.game.bag, self.game.face_down)


def for_many_games(best: AuctionSolution, start: AuctionState) -> AuctionSolution:
    """Each game has an endgame of its own, so a simulation starts solving those later."""
    if start.game.face_down or best._solved(start):
        return best
    thrifty = AuctionSolution(best.game, best.effort / _SIMULATION_THRIFT)
    thrifty._plans = best._plans
    return thrifty
