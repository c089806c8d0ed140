"""The exact solver of one variant. Positions go by their needs, listed from the mover."""

from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cached_property, lru_cache
from itertools import product
from math import prod
from operator import le
from pathlib import Path

import numpy as np

from dwevo._games.burst import store
from dwevo._games.burst.exact import value_table
from dwevo._games.burst.exact.packed_policy import PackedPolicy
from dwevo._games.burst.positions import Needs, ValueTable
from dwevo._games.burst.rules import VARIANTS, Burst, BurstState, current_phase, game_automaton
from dwevo._games.burst.turn.model import Policy, Turn
from dwevo._games.burst.turn.questions import turn_model
from dwevo._games.burst.turn.solved_turn import SolvedTurn
from dwevo._games.common.chance import Chance
from dwevo._games.common.sub_bags import count_sub_bags
from dwevo._support.files import StrPath, require_folder, require_output
from dwevo._support.work import in_order, thread_count, with_progress

_MAX_TURN_CELLS = 4 * 10**11  # For three or more players, as `Solver.work` counts them.
_WORTH_SAVING = 10**9  # A second or so.
_POSITION_OVERHEAD = 500_000
_WORK_A_SECOND = 4 * 10**8  # On one thread.
_MOST_PACKED_BYTES = 500 * 10**6
_NEW_TURNS_A_GAME = 4  # Roughly, over the games that it takes to meet most positions.


class Solver:
    def __init__(self, game: Burst, effort: float, threads: int | None) -> None:
        self.game = game
        self.effort = effort
        self.threads = thread_count(threads)
        # The policy of one turn with a large bag takes megabytes.
        self._turns_are_small = game.replace or len(game.bag) < 12
        self.solved_turn = lru_cache(4096 if self._turns_are_small else 4)(self.solve_turn)
        self._packed: dict[Needs, PackedPolicy] = {}
        self._packed_bytes = 0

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
        return len(needs) == 2 or self.work(needs) <= self.effort * _MAX_TURN_CELLS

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

    def banks(self, needs: Needs, state: BurstState) -> bool:
        """Return whether banking is best, in a state that allows it."""
        policy: Policy | PackedPolicy
        if self._turns_are_small:
            policy = self.solved_turn(needs).policy
        elif needs in self._packed:
            policy = self._packed[needs]
        else:
            policy = self._pack(needs)
            self._keep(needs, policy)
        out = self.turn.number(die for die, _ in state.rolls)
        return policy.banks(out, current_phase(state), state.turn_total)

    def prepare(self, start: Needs, games: int, threads: int) -> None:
        """Solve every turn from `start` on all threads, if these games would meet most of them."""
        if self._turns_are_small or threads == 1 or games * _NEW_TURNS_A_GAME < prod(start):
            return
        if not self.is_exact(start):
            return
        self.values_at(start)
        value_table.require_room(self.turn, start, threads)
        everywhere = product(*(range(1, need + 1) for need in start))
        missing = [needs for needs in everywhere if needs not in self._packed]
        with closing(in_order(self._pack, missing, threads)) as policies:
            for needs in with_progress(missing, len(missing), "turns"):
                self._keep(needs, next(policies))
                if self._packed_bytes >= _MOST_PACKED_BYTES:
                    break

    def _pack(self, needs: Needs) -> PackedPolicy:
        return PackedPolicy(self.solve_turn(needs).policy, game_automaton(self.game).can_bank)

    def _keep(self, needs: Needs, policy: PackedPolicy) -> None:
        """Once the room is used up, the newest policy takes the place of the one before it."""
        if self._packed_bytes >= _MOST_PACKED_BYTES:
            _, newest = self._packed.popitem()
            self._packed_bytes -= newest.size
        self._packed[needs] = policy
        self._packed_bytes += policy.size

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
        with suppress(OSError):
            store.cache_path(game, "rebuild").unlink()
        yield path, Chance(table[start][0])
