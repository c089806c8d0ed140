"""The best play in the auction: exact where that is in reach, with proven bounds elsewhere."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from dwevo._games.auction.rules import Auction, AuctionState, require_stage
from dwevo._games.auction.solver import endgame
from dwevo._games.auction.solver.endgame import Endgame
from dwevo._games.auction.solver.forced_counts import ForcedCounts, require_solvable
from dwevo._games.auction.solver.sale import bid_values
from dwevo._games.auction.solver.showdowns import Showdowns
from dwevo._games.common.chance import Chance, complement
from dwevo._games.common.solved import Solution, require_own
from dwevo._games.common.strategies import Action
from dwevo._pieces.die import Die
from dwevo._support.extras import optional
from dwevo._support.public import public

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TIE = 1e-12
_SIMULATION_THRIFT = 100


@public
class AuctionSolution(Solution[Auction]):
    """Face down it is exact. Face up it is exact for small bags and endgames.

    Before that it forces the most dice, and values are bounds from the worst and the best way to
    complete the hands with that many.
    """

    def __init__(self, game: Auction, effort: float = 1, threads: int | None = None) -> None:
        super().__init__(game, effort, threads)
        require_solvable(len(game.bag), game.chips)
        self._showdowns = None if game.face_down else Showdowns(game.bag)
        self._by_size = cache(lambda dice: Chance(float(game.bag.showdown(dice))))
        self._counts: ForcedCounts | None = None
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
            counts = self._forced(state).table(state.dice_left, state.starter)
            first = self._completions(state)(int(counts[state.chips]))
        return first, complement(first)

    def advise(self, state: AuctionState) -> dict[Action, Chance]:
        """The mover's chance to win after each legal action."""
        worths, is_exact = self._worths(state)
        if is_exact:
            chances = {action: Chance(worth) for action, worth in worths.items()}
        else:
            chance = self._completions(state)
            chances = {action: chance(int(worth)) for action, worth in worths.items()}
        return {a: complement(c) for a, c in chances.items()} if state.player else chances

    def best_actions(self, state: AuctionState) -> tuple[Action, ...]:
        """The actions that tie for best, from dropping or the least bid up to the highest bid.

        Where values are bounds, these are the actions that force the most dice.
        """
        worths, _ = self._worths(state)
        if self.game.face_down:
            chance = self._completions(state)
            worths = {action: chance(int(worth)) for action, worth in worths.items()}
        best = (min if state.player else max)(worths.values())
        return tuple(action for action, worth in worths.items() if abs(worth - best) <= _TIE)

    def __call__(self, state: AuctionState) -> Action:
        """Drop or bid least among the best actions, except to stay in for a die worth having."""
        least, *higher = self.best_actions(state)
        if least in ("drop", 0) and higher and self._is_worth_having(state):
            return higher[0]
        return least

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the starter's chance by the number of chips."""
        from dwevo._drawing import plots

        optional("matplotlib")  # Say that it is missing before the work, and not after it.
        stacks = range(max(60, self.game.chips), 0, -1)  # The first table serves all the rest.
        chances = [self.value(self.game.start((chips, chips)))[0] for chips in stacks]
        return plots.auction_values(stacks, [(p.low, p, p.high) for p in chances], ax)

    def _is_worth_having(self, state: AuctionState) -> bool:
        if self._showdowns is None or self._solved(state):
            return False
        kinds, worth = (
            self._showdowns.sub_bags.kinds,
            self._showdowns.worth[:, len(self.game.bag) // 2 + 1],
        )
        lot, *others = (worth[kinds.index(die.numbers)] for die in self._open_dice(state))
        return bool(others) and lot > np.mean(others) + _TIE

    def _worths(self, state: AuctionState) -> tuple[dict[Action, float], bool]:
        """What each action is worth to seat 0: a chance if exact, or else open dice forced."""
        require_own(self, state)
        standing, left = require_stage(state, "bid"), state.dice_left
        if solved := self._solved(state):
            held, unsold = self._numbers(state)
            lot = self._number([state.lot])
            if_0, if_1 = (
                solved.table(held + won, unsold - lot, 1 - state.starter) for won in (lot, 0)
            )
        else:
            if_1 = self._forced(state).table(left - 1, 1 - state.starter)
            if_0 = if_1 + 1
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
        budget = self.effort * endgame.MAX_WORK
        if endgame.work(unsold, state.chips) > budget:
            return None
        if (
            self._endgame is None
            or not self._endgame.has_room_for(state.chips)
            or endgame.work(unsold, self._endgame.chips) > budget
        ):
            self._endgame = Endgame(self._showdowns, state.chips)
        return self._endgame

    def _forced(self, state: AuctionState) -> ForcedCounts:
        if self._counts is None or self._counts.chips < max(state.chips):
            self._counts = ForcedCounts(len(self.game.bag), max(self.game.chips, *state.chips))
        return self._counts

    def _completions(self, state: AuctionState) -> Callable[[int], Chance]:
        """Seat 0's chance if it gets some number of the open dice."""
        if self._showdowns is None:
            return lambda more: self._by_size(len(state.hands[0]) + more)
        held, unsold = map(self._showdowns.sub_bags.digits, self._numbers(state))
        table = self._showdowns.completions(held, unsold)
        return lambda more: Chance(table[more, 1], table[more, 0], table[more, 2], "bound")

    def _numbers(self, state: AuctionState) -> tuple[int, int]:
        """The sub-bag numbers of seat 0's hand and of the dice with no owner."""
        return self._number(state.hands[0]), self._number(self._open_dice(state))

    def _number(self, dice: Iterable[Die | None]) -> int:
        assert self._showdowns is not None
        return self._showdowns.sub_bags.number(filter(None, dice))

    @staticmethod
    def _open_dice(state: AuctionState) -> list[Die]:
        return [*filter(None, [state.lot]), *state.bag]

    def _has_rules_of(self, game: Auction) -> bool:
        return (game.bag, game.face_down) == (self.game.bag, self.game.face_down)


def for_many_games(best: AuctionSolution, game: Auction) -> AuctionSolution:
    """Each game has an endgame of its own, so a simulation starts solving those later."""
    if game.face_down or best._solved(game.start()):
        return best
    return AuctionSolution(best.game, best.effort / _SIMULATION_THRIFT)
