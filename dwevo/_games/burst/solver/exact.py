"""The exact solver of one variant. Positions go by their needs, listed from the mover."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import prod
from pathlib import Path

import numpy as np

from dwevo._games.burst.rules import VARIANTS, Burst
from dwevo._games.burst.simulation.compiled import MAX_ROLLS, WINS, Simulator
from dwevo._games.burst.solver import store, value_table
from dwevo._games.burst.solver.solved_turn import SolvedTurn
from dwevo._games.burst.solver.value_table import Cells, Needs
from dwevo._games.burst.turn.model import Turn
from dwevo._games.burst.turn.questions import best_hold, turn_of
from dwevo._games.common.chance import Chance, observed
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath, require_folder, require_output
from dwevo._support.work import in_order, thread_count, with_progress

MAX_WORK = 4 * 10**11  # For three or more players. See Solver.work.
_WORTH_SAVING = 10**9  # A second or so.
_POSITION_OVERHEAD = 500_000
_ESTIMATE_GAMES = 20_000


class Solver:
    def __init__(self, game: Burst, effort: float, threads: int | None) -> None:
        self.game, self.effort, self.threads = game, effort, thread_count(threads)
        self.solved_turn = lru_cache(maxsize=4096 if game.replace or len(game.bag) < 12 else 4)(
            self.solve_turn
        )

    @cached_property
    def turn(self) -> Turn:
        return turn_of(self.game)

    @cached_property
    def cells(self) -> Cells:
        return store.known_cells(self.game)

    def work(self, needs: Needs) -> int:
        """The cost of solving from nothing: positions × greatest need × the size of a turn."""
        return len(needs) * prod(needs) * (max(needs) * self.turn.size + _POSITION_OVERHEAD)

    def is_exact(self, needs: Needs) -> bool:
        return len(needs) == 2 or self.work(needs) <= self.effort * MAX_WORK

    def cell(self, needs: Needs) -> np.ndarray:
        """Each seat's chance at the start of a turn, and then the doubt."""
        if needs not in self.cells:
            steps = value_table.fill(self.turn, self.cells, needs, self.threads)
            is_slow = self.work(needs) > _WORTH_SAVING
            store.run_saving(steps, self.game, self.cells, "values", is_slow)
        return self.cells[needs]

    def solve_turn(self, needs: Needs) -> SolvedTurn:
        if self.is_exact(needs):
            self.cell(needs)
            pays = value_table.payoffs(self.turn, needs, self.cells.__getitem__)
        else:
            pays = self._estimated_payoffs(needs)
        return SolvedTurn(self.turn, pays)

    def _estimated_payoffs(self, needs: Needs) -> np.ndarray:
        """Play on from each end of the turn, with everybody holding at the best fixed total."""
        simulator = Simulator(self.game, [best_hold(self.game)] * len(needs), MAX_ROLLS)

        def estimate(later: Needs) -> np.ndarray:
            games = simulator.new_games(_ESTIMATE_GAMES, later)
            wins = simulator.advance(games, np.random.default_rng(0))[WINS]
            if wins.sum() < _ESTIMATE_GAMES:
                raise BadInput("games of this variant are too long to estimate by simulation")
            rates = [observed(won, _ESTIMATE_GAMES) for won in wins.tolist()]
            return np.array([*rates, max(max(p.high - p, p - p.low) for p in rates)])

        positions = value_table.positions_after(self.turn, needs)
        estimates = in_order(estimate, positions, self.threads)
        watched = with_progress(estimates, len(positions), "positions")
        cells = dict(zip(positions, watched, strict=True))
        return value_table.payoffs(self.turn, needs, cells.__getitem__)


def rebuild_shipped(out: StrPath, threads: int | None = None) -> Iterator[tuple[Path, Chance]]:
    """Solve the shipped variants from nothing. Yields each file, and the first player's chance."""
    for name in store.SHIPPED:
        require_output(require_folder(out) / name)
    for name, variant in store.SHIPPED.items():
        game, path = Burst(**VARIANTS[variant]), Path(out) / name
        cells, start = store.cached_cells(game, "rebuild"), game.start().needs
        steps = value_table.fill(turn_of(game), cells, start, thread_count(threads))
        store.run_saving(steps, game, cells, "rebuild")
        store.write_cells(path, game, cells)
        store.cache_path(game, "rebuild").unlink(missing_ok=True)
        yield path, Chance(cells[start][0])
