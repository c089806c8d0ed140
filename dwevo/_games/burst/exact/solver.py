"""The exact solver of one variant. Positions go by their needs, listed from the mover."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import prod
from operator import le
from pathlib import Path

import numpy as np

from dwevo._games.burst.exact import store, value_table
from dwevo._games.burst.exact.solved_turn import SolvedTurn
from dwevo._games.burst.exact.value_table import Needs, ValueTable
from dwevo._games.burst.rules import VARIANTS, Burst, game_automaton
from dwevo._games.burst.turn.model import Turn
from dwevo._games.burst.turn.questions import turn_model
from dwevo._games.common.chance import Chance
from dwevo._games.common.sub_bags import count_sub_bags
from dwevo._support.files import StrPath, require_folder, require_output
from dwevo._support.work import thread_count

MAX_WORK = 4 * 10**11  # For three or more players. See Solver.work.
_WORTH_SAVING = 10**9  # A second or so.
_POSITION_OVERHEAD = 500_000
_WORK_A_SECOND = 4 * 10**8  # On one thread.


class Solver:
    def __init__(self, game: Burst, effort: float, threads: int | None) -> None:
        self.game = game
        self.effort = effort
        self.threads = thread_count(threads)
        # The policy of one turn with a large bag takes megabytes.
        turns_are_small = game.replace or len(game.bag) < 12
        self.solved_turn = lru_cache(4096 if turns_are_small else 4)(self.solve_turn)

    @cached_property
    def turn(self) -> Turn:
        return turn_model(self.game)

    @cached_property
    def table(self) -> ValueTable:
        return store.known_values(self.game)

    @cached_property
    def _turn_size(self) -> int:
        """As `turn.size`, without the cost of laying the turn out."""
        sub_bags = 1 if self.game.replace else count_sub_bags(self.game.bag)
        return sub_bags * len(game_automaton(self.game).phases)

    def work(self, needs: Needs) -> int:
        """Estimate a solve from nothing: positions × greatest need × the size of a turn."""
        return len(needs) * prod(needs) * (max(needs) * self._turn_size + _POSITION_OVERHEAD)

    def is_exact(self, needs: Needs) -> bool:
        return len(needs) == 2 or self.work(needs) <= self.effort * MAX_WORK

    def values_at(self, needs: Needs) -> np.ndarray:
        """Return each seat's chance at the start of a turn, and then the margin."""
        if needs not in self.table:
            steps = value_table.fill(self.turn, self.table, needs, self.threads)
            is_slow = self.work(needs) > _WORTH_SAVING
            store.run_saving(steps, self.game, self.table, "values", is_slow)
        return self.table[needs]

    def solve_turn(self, needs: Needs) -> SolvedTurn:
        self.values_at(needs)
        return SolvedTurn(self.turn, value_table.payoffs(self.turn, needs, self.table.__getitem__))

    def seconds_left(self, needs: Needs) -> float:
        """Forecast roughly the time to solve what is neither shipped nor cached."""
        if needs in self.table:
            return 0
        value_table.require_room(self.turn, needs, self.threads)
        known = sum(all(map(le, position, needs)) for position in self.table)
        done = (known / prod(needs)) ** (1 + 1 / len(needs))  # Low needs are the cheap ones.
        return self.work(needs) * (1 - done) / (_WORK_A_SECOND * self.threads)


def rebuild_shipped(out: StrPath, threads: int | None = None) -> Iterator[tuple[Path, Chance]]:
    """Solve the shipped variants from nothing. Yield each file, and the first player's chance."""
    for name in store.SHIPPED:
        require_output(require_folder(out) / name)
    for name, variant in store.SHIPPED.items():
        game = Burst(**VARIANTS[variant])
        path = Path(out) / name
        start = game.start().needs
        table = store.cached_values(game, "rebuild")  # What an interrupted rebuild has left.
        steps = value_table.fill(turn_model(game), table, start, thread_count(threads))
        store.run_saving(steps, game, table, "rebuild")
        store.write_values(path, game, table)
        store.cache_path(game, "rebuild").unlink(missing_ok=True)
        yield path, Chance(table[start][0])
