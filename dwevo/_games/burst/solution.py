"""Optimal play in burst: values, advice, and a strategy."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from dwevo._games.burst import store
from dwevo._games.burst.exact.boundary import banking_points
from dwevo._games.burst.exact.solver import Solver
from dwevo._games.burst.positions import Needs, rotations
from dwevo._games.burst.quick.chain import Chain
from dwevo._games.burst.quick.planning import as_function
from dwevo._games.burst.quick.solver import QuickSolver
from dwevo._games.burst.quick.table import Table
from dwevo._games.burst.rules import (
    Burst,
    BurstState,
    require_open,
)
from dwevo._games.burst.turn.model import Policy, Roll, moment_after
from dwevo._games.burst.turn.solved_turn import SolvedTurn, better_action, with_margin
from dwevo._games.common.chance import Chance, require_informative
from dwevo._games.common.solved import Solution, require_own
from dwevo._games.common.strategies import Strategy
from dwevo._games.common.sub_bags import MAX_SUB_BAGS, SubBags, count_sub_bags
from dwevo._support.arguments import flag
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath
from dwevo._support.public import public

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_NEED = 1000
_AT_HAND = 3 * 10**9  # Work that takes a few seconds.


@public
class BurstSolution(Solution[Burst]):
    """The best play in burst. `dwevo.solve` makes one. Called with a state, it is a strategy.

    Each player sees which dice are out, plays for their own win, and banks on a tie. If it is
    quick, or past the limit for three or more players, its chances are estimates.

    Parameters
    ----------
    game : Burst
        The rules.
    effort, threads, quick
        As for `solve`.

    Examples
    --------
    >>> game = dwevo.Burst(target=5, bag=["A", "P", "Z"])
    >>> dwevo.solve(game)(game.start().roll("Z", 6).roll("P", 0))
    'bank'
    """

    _GAME = Burst

    def __init__(
        self, game: Burst, effort: float = 1, threads: int | None = None, quick: bool = False
    ) -> None:
        super().__init__(game, effort, threads, quick)
        if not (game.replace or quick):
            SubBags(game.bag)  # Refuses a bag that is too large.
        if game.goal > MAX_NEED:
            raise BadInput(f"the solver takes needs of up to {MAX_NEED:,}; use a lower target")
        self._exact = Solver(game, self.effort, threads)
        self._estimating = QuickSolver(game)

    def value(self, state: BurstState) -> tuple[Chance, ...]:
        """Return each seat's chance to win.

        Parameters
        ----------
        state : BurstState
            Any position of the game.
        """
        needs = self._needs(state)
        seats = range(len(needs))
        if state.is_over:
            return tuple(Chance(seat == state.winner) for seat in seats)
        if state.rolls:
            action = better_action(self._rate_actions(state))
            moment = moment_after(state)
            turn = self._solver(needs).solved_turn(needs)
            from_mover = [turn.after(action, moment, seat) for seat in seats]
        else:
            *chances, margin = self._solver(needs).values_at(needs)
            from_mover = [with_margin(chance, margin) for chance in chances]
        require_informative(from_mover)
        return tuple(from_mover[seat - state.player] for seat in seats)

    def advise(self, state: BurstState, faces: Iterable[Roll] | None = None) -> dict[str, Chance]:
        """Return the mover's chance to win after each legal action.

        Parameters
        ----------
        state : BurstState
            Any position of the game.
        faces : list of Roll, optional
            Further rolls of this turn, whose dice need not be known. Each bag that they allow
            counts by its probability, and the dice are taken to be in view from then on.

        Returns
        -------
        dict
            From each action to its `Chance`.
        """
        advice = self._rate_actions(state, faces)
        require_informative(advice.values())
        return advice

    def _rate_actions(
        self, state: BurstState, faces: Iterable[Roll] | None = None
    ) -> dict[str, Chance]:
        """Advise even where the chances are only good enough to choose a move by."""
        needs = self._needs(state)
        moment = moment_after(state, () if faces is None else faces)
        actions = ("roll", "bank") if moment.can_bank else ("roll",)
        turn = self._solver(needs).solved_turn(needs)
        return {action: turn.after(action, moment) for action in actions}

    def __call__(self, state: BurstState) -> str:
        needs = self._needs(state)
        require_open(state)
        if "bank" not in state.actions():
            return "roll"
        if self._solver(needs) is not self._exact:
            return better_action(self._rate_actions(state))
        return "bank" if self._exact.banks(needs, state) else "roll"

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the points at which to bank, by both players' scores.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Where to draw. By default there is a new figure.
        """
        from dwevo._drawing import plots  # A missing extra is reported before the work.

        solve_turn = partial(whole_turn, self)
        points, scores = banking_points(self.game, solve_turn, self._exact.threads)
        return plots.boundary(points, scores, ax)

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Write the chances at the start of a turn, for all scores up to the target.

        Parameters
        ----------
        path : StrPath
            A Parquet file.
        force : bool
            Replace a file even if it is not a table of this game, or goes to a higher target.
        """
        store.require_replaceable(path, self.game, flag(force, "force"))
        start = self.game.start().needs
        if self._solver(start) is not self._exact:
            raise BadInput("only exact values make a table; this game is solved by estimates")
        self._exact.values_at(start)
        solved = self._exact.table
        wanted = {needs: solved[needs] for needs in solved if max(needs) <= self.game.goal}
        store.write_values(path, self.game, wanted)

    def _solver(self, needs: Needs) -> Solver | QuickSolver:
        return self._estimating if self.quick or not self._exact.is_exact(needs) else self._exact

    def _needs(self, state: BurstState) -> Needs:
        """Return a position's needs, listed from the mover."""
        require_own(self, state)
        if max(state.needs) > MAX_NEED:
            raise BadInput(f"the solver takes needs of up to {MAX_NEED:,}")
        return rotations(state.needs)[state.player]

    def _has_same_rules(self, game: Burst) -> bool:
        return store.rules_key(game) == store.rules_key(self.game)


def for_many_games(
    best: BurstSolution, start: BurstState, seat: int, games: int, threads: int
) -> Strategy:
    """Return the solution as a function that is ready to play one seat of a simulation."""
    if best.quick:
        chain, table = quick_play(best, start.needs)
        return as_function(chain, table, start)
    best._exact.prepare(rotations(start.needs)[seat], games, threads)
    return best


def quick_play(best: BurstSolution, start: Needs) -> tuple[Chain, Table]:
    """Return the arrays by which a quick solution plays in a simulation."""
    return best._estimating.for_simulation(start)


def optimal_play(best: BurstSolution, start: Needs) -> Callable[[Needs], Policy]:
    """Solve the game from `start`, and return a function for the best policy of any turn in it."""
    if not best._exact.is_exact(start):
        raise BadInput(
            "optimal play is exact only for smaller games of three or more; "
            "simulate a lower target, or the quick solver"
        )
    best._exact.values_at(start)
    return lambda needs: best._exact.solve_turn(needs).policy


def whole_turn(best: BurstSolution, needs: Needs) -> SolvedTurn:
    """Return the turn with a policy for every sub-bag, from exact or estimated endings."""
    if best._solver(needs) is best._exact:
        return best._exact.solved_turn(needs)
    return SolvedTurn(best._exact.turn, best._estimating.payoffs(needs))


def seconds_to_wait(best: BurstSolution, state: BurstState) -> float:
    """Forecast roughly the wait for the first answer about `state`."""
    needs = best._needs(state)
    return best._exact.seconds_left(needs) if best._solver(needs) is best._exact else 0


def is_at_hand(start: BurstState) -> bool:
    """Return whether exact play from `start` keeps nobody waiting, whatever is cached."""
    game = start.game
    if not game.replace and count_sub_bags(game.bag) > MAX_SUB_BAGS:
        return False
    if start.needs in store.shipped_values(game):
        return True
    return Solver(game, effort=1, threads=1).work(start.needs) <= _AT_HAND
