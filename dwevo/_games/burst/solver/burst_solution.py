"""Optimal play in burst: values, advice, and a strategy."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from math import prod
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from dwevo._games.burst.rules import VARIANTS, Burst, BurstState
from dwevo._games.burst.simulation.compiled import MAX_ROLLS, WINS, Simulator
from dwevo._games.burst.solver import store, value_table
from dwevo._games.burst.solver.solved_turn import SolvedTurn, best_of, doubtful
from dwevo._games.burst.solver.value_table import Cells, Needs
from dwevo._games.burst.turn.model import Turn, moment_of
from dwevo._games.burst.turn.questions import best_hold, turn_of
from dwevo._games.common.chance import Chance, observed
from dwevo._games.common.solved import Solution
from dwevo._games.common.sub_bags import SubBags
from dwevo._pieces.die import DieLike
from dwevo._support.files import StrPath
from dwevo._support.work import in_order, thread_count, with_progress

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_NEED = 1000
# For three or more players: positions × greatest need × the size of a turn. See _is_exact.
MAX_WORK = 4 * 10**11
_POSITION_OVERHEAD = 500_000
_ESTIMATE_GAMES = 20_000


class BurstSolution(Solution[Burst]):
    """Optimal play for one variant. Positions are solved when they are first asked about.

    Each player sees which dice are out, plays for their own win, and banks on a tie.
    """

    def __init__(self, game: Burst, effort: float = 1, threads: int | None = None) -> None:
        super().__init__(game, effort, threads)
        if not game.replace:
            SubBags(game.bag)  # Refuses a bag that is too large.
        if game.goal > MAX_NEED:
            raise ValueError(f"the solver takes needs of up to {MAX_NEED:,}; use a lower target")

    def value(self, state: BurstState) -> tuple[Chance, ...]:
        """Each seat's chance to win."""
        needs = self._needs(state)
        seats = range(len(needs))
        if state.is_over:
            return tuple(Chance(seat == state.winner) for seat in seats)
        if not state.rolls and self._is_exact(needs):
            *chances, doubt = self._cell(needs)
            ordered = [doubtful(chance, doubt) for chance in chances]
        else:
            action, moment = best_of(self.advise(state)), moment_of(state)
            ordered = [self._solved(needs).after(action, moment, seat) for seat in seats]
        return tuple(ordered[seat - state.player] for seat in seats)

    def advise(
        self, state: BurstState, faces: Iterable[int | tuple[DieLike, int]] | None = None
    ) -> dict[str, Chance]:
        """The mover's chance to win after each legal action.

        `faces` are further rolls of this turn, whose dice need not be known. Each bag that they
        allow counts by its probability, and the dice are taken to be in view from then on.
        """
        needs = self._needs(state)
        moment = moment_of(state, () if faces is None else faces)
        actions = ("roll", "bank") if moment.can_bank else ("roll",)
        return {action: self._solved(needs).after(action, moment) for action in actions}

    def __call__(self, state: BurstState) -> str:
        needs = self._needs(state)
        state._require_open()
        if "bank" not in state.actions():
            return "roll"
        out = self._turn.number(die for die, _ in state.rolls)
        return (
            "bank"
            if self._solved(needs).policy.banks(out, state._phase, state.turn_total)
            else "roll"
        )

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the points at which to bank, by both scores."""
        from dwevo._drawing import plots

        return plots.boundary(self, ax)

    def save(self, path: StrPath) -> None:
        """Write the start-of-turn values of every position up to the target, as Parquet."""
        start = self.game.start().needs
        if not self._is_exact(start):
            raise ValueError("this game is past the limit for exact values, so it has no table")
        self._cell(start)
        wanted = {needs: cell for needs, cell in self._cells.items() if max(needs) <= start[0]}
        store.write_cells(path, self.game, wanted)

    @cached_property
    def _turn(self) -> Turn:
        return turn_of(self.game)

    @cached_property
    def _cells(self) -> Cells:
        return store.known_cells(self.game)

    @cached_property
    def _solved(self) -> Callable[[Needs], SolvedTurn]:
        """`_solve_turn`, remembering the last turn of each seat."""
        return lru_cache(maxsize=4096 if self._turn.size < 10**4 else 4)(self._solve_turn)

    def _needs(self, state: BurstState) -> Needs:
        self._require_own(state)
        if max(state.needs) > MAX_NEED:
            raise ValueError(f"the solver takes needs of up to {MAX_NEED:,}")
        return value_table.rotations(state.needs)[state.player]

    def _has_rules_of(self, game: Burst) -> bool:
        return store.rules_key(game) == store.rules_key(self.game)

    def _is_exact(self, needs: Needs) -> bool:
        if len(needs) == 2 or needs in self._cells:
            return True
        each = max(needs) * self._turn.size + _POSITION_OVERHEAD
        return len(needs) * prod(needs) * each <= self.effort * MAX_WORK

    def _cell(self, needs: Needs) -> np.ndarray:
        if needs not in self._cells:
            steps = value_table.fill(self._turn, self._cells, needs, thread_count(self._threads))
            store.run_saving(steps, self.game, self._cells, "values")
        return self._cells[needs]

    def _solve_turn(self, needs: Needs) -> SolvedTurn:
        if self._is_exact(needs):
            self._cell(needs)
            pays = value_table.payoffs(self._turn, needs, self._cells.__getitem__)
        else:
            pays = self._estimated_payoffs(needs)
        return SolvedTurn(self._turn, pays)

    def _estimated_payoffs(self, needs: Needs) -> np.ndarray:
        """Play on from each end of the turn, with everybody holding at the best fixed total."""
        simulator = Simulator(self.game, [best_hold(self.game)] * len(needs), MAX_ROLLS)

        def estimate(later: Needs) -> np.ndarray:
            games = simulator.new_games(_ESTIMATE_GAMES, later)
            wins = simulator.advance(games, np.random.default_rng(0))[WINS]
            if wins.sum() < _ESTIMATE_GAMES:
                raise ValueError("games of this variant are too long to estimate by simulation")
            rates = [observed(won, _ESTIMATE_GAMES) for won in wins.tolist()]
            return np.array([*rates, max(max(p.high - p, p - p.low) for p in rates)])

        positions = value_table.positions_after(self._turn, needs)
        estimates = in_order(estimate, positions, thread_count(self._threads))
        watched = with_progress(estimates, len(positions), "positions")
        cells = dict(zip(positions, watched, strict=True))
        return value_table.payoffs(self._turn, needs, cells.__getitem__)


def rebuild_shipped(out: StrPath, threads: int | None = None) -> Iterator[tuple[Path, Chance]]:
    """Solve the shipped variants from nothing. Yields each file, and the first player's chance."""
    for name, variant in store.SHIPPED.items():
        game, path = Burst(**VARIANTS[variant]), Path(out) / name
        path.parent.mkdir(parents=True, exist_ok=True)  # Fail now, and not after the work.
        cells, start = store.cached_cells(game, "rebuild"), game.start().needs
        steps = value_table.fill(turn_of(game), cells, start, thread_count(threads))
        store.run_saving(steps, game, cells, "rebuild")
        store.write_cells(path, game, cells)
        store.cache_path(game, "rebuild").unlink(missing_ok=True)
        yield path, Chance(cells[start][0])
