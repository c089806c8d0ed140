"""Optimal play in burst: values, advice, and a strategy."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from dwevo._games.burst.rules import (
    Burst,
    BurstState,
    phase_of,
    require_open,
)
from dwevo._games.burst.solver import store, value_table
from dwevo._games.burst.solver.boundary import banking_points
from dwevo._games.burst.solver.exact import Solver
from dwevo._games.burst.solver.solved_turn import best_of, doubtful
from dwevo._games.burst.solver.value_table import Needs
from dwevo._games.burst.turn.model import Roll, moment_of
from dwevo._games.common.chance import Chance
from dwevo._games.common.solved import Solution, require_own
from dwevo._games.common.sub_bags import SubBags
from dwevo._support.errors import BadInput
from dwevo._support.extras import optional
from dwevo._support.files import StrPath, require_output
from dwevo._support.public import public

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_NEED = 1000


@public
class BurstSolution(Solution[Burst]):
    """Optimal play for one variant. Positions are solved when they are first asked about.

    Each player sees which dice are out, plays for their own win, and banks on a tie.
    """

    def __init__(self, game: Burst, effort: float = 1, threads: int | None = None) -> None:
        super().__init__(game, effort, threads)
        if not game.replace:
            SubBags(game.bag)  # Refuses a bag that is too large.
        if game.goal > MAX_NEED:
            raise BadInput(f"the solver takes needs of up to {MAX_NEED:,}; use a lower target")
        self._solver = Solver(game, self.effort, threads)

    def value(self, state: BurstState) -> tuple[Chance, ...]:
        """Each seat's chance to win."""
        needs = self._needs(state)
        seats = range(len(needs))
        if state.is_over:
            return tuple(Chance(seat == state.winner) for seat in seats)
        if not state.rolls and self._solver.is_exact(needs):
            *chances, doubt = self._solver.cell(needs)
            ordered = [doubtful(chance, doubt) for chance in chances]
        else:
            action, moment = best_of(self.advise(state)), moment_of(state)
            ordered = [
                self._solver.solved_turn(needs).after(action, moment, seat) for seat in seats
            ]
        return tuple(ordered[seat - state.player] for seat in seats)

    def advise(self, state: BurstState, faces: Iterable[Roll] | None = None) -> dict[str, Chance]:
        """The mover's chance to win after each legal action.

        `faces` are further rolls of this turn, whose dice need not be known. Each bag that they
        allow counts by its probability, and the dice are taken to be in view from then on.
        """
        needs = self._needs(state)
        moment = moment_of(state, () if faces is None else faces)
        actions = ("roll", "bank") if moment.can_bank else ("roll",)
        return {action: self._solver.solved_turn(needs).after(action, moment) for action in actions}

    def __call__(self, state: BurstState) -> str:
        needs = self._needs(state)
        require_open(state)
        if "bank" not in state.actions():
            return "roll"
        out = self._solver.turn.number(die for die, _ in state.rolls)
        return (
            "bank"
            if self._solver.solved_turn(needs).policy.banks(out, phase_of(state), state.turn_total)
            else "roll"
        )

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the points at which to bank, by both scores."""
        from dwevo._drawing import plots

        optional("matplotlib")  # Say that it is missing before the work, and not after it.
        return plots.boundary(*banking_points(self._solver), ax)

    def save(self, path: StrPath) -> None:
        """Write the start-of-turn values of every position up to the target, as Parquet."""
        require_output(path)
        start = self.game.start().needs
        if not self._solver.is_exact(start):
            raise BadInput("this game is past the limit for exact values, so it has no table")
        self._solver.cell(start)
        wanted = {
            needs: cell for needs, cell in self._solver.cells.items() if max(needs) <= start[0]
        }
        store.write_cells(path, self.game, wanted)

    def _needs(self, state: BurstState) -> Needs:
        require_own(self, state)
        if max(state.needs) > MAX_NEED:
            raise BadInput(f"the solver takes needs of up to {MAX_NEED:,}")
        return value_table.rotations(state.needs)[state.player]

    def _has_rules_of(self, game: Burst) -> bool:
        return store.rules_key(game) == store.rules_key(self.game)


def solver_of(best: BurstSolution) -> Solver:
    return best._solver
