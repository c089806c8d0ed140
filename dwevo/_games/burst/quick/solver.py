"""The quick solver of one variant. It takes the finest model and table that a fixed budget allows.

That choice follows from the game and the position alone, so no answer depends on an earlier one.
A *model* is a chain for one turn, and its *level* is 0 for the finest. A table covers a whole game
on a grid of needs, or else just the positions that can follow one. `top` is the greatest need that
either must cover. Needs and chances are listed from the player to move.
"""

from functools import cache, cached_property, lru_cache
from math import prod
from typing import NamedTuple

import numpy as np

from dwevo._games.burst import store
from dwevo._games.burst.automaton import BURST
from dwevo._games.burst.positions import Needs, ValueTable, require_scoring
from dwevo._games.burst.quick import building, margins
from dwevo._games.burst.quick.building import States
from dwevo._games.burst.quick.chain import Chain, choose, follow
from dwevo._games.burst.quick.memories import Counts, EveryDie, counting_shape
from dwevo._games.burst.quick.table import Table, endings, rotated, solve_from, solve_grid
from dwevo._games.burst.rule_arrays import rule_arrays
from dwevo._games.burst.rules import Burst, game_automaton
from dwevo._games.burst.turn.model import Moment
from dwevo._games.burst.turn.questions import turn_model
from dwevo._games.burst.turn.solved_turn import SolvedTurn
from dwevo._games.burst.turn.with_replacement import Returned
from dwevo._games.common.sub_bags import count_sub_bags

# Budgets are in positions × links of the chain: about three seconds, and half of one.
WHOLE_GAME_WORK = 10**9
ENDGAME_WORK = 15 * 10**7
_POSITION_OVERHEAD = 40  # For each seat.
_FEWEST_NODES = 5
_SMALL_TURN = 4000  # Sub-bags × phases, up to which a turn is followed exactly.
_MAX_COUNTING = 4 * 10**6  # Places in the table of `Counts`.
_SIMULATED_LINKS = 5000


class Model(NamedTuple):
    chain: Chain
    margin: float


class QuickSolver:
    def __init__(self, game: Burst, known: ValueTable | None = None) -> None:
        """`known` are exact values to build on: by default, those that are shipped."""
        self.game = game
        self._given = known
        self._most_points = sum(max(die.faces) for die in game.bag)
        self._sub_bags = count_sub_bags(game.bag)
        self._is_small = self._sub_bags * len(game_automaton(game).phases) <= _SMALL_TURN
        self._endgames: dict[tuple[int, int], Table] = {}
        self._models = cache(self._make_models)
        self._grid = lru_cache(2)(self._make_grid)
        self.solved_turn = lru_cache(8)(self._solve_turn)

    @cached_property
    def _known(self) -> ValueTable:
        return store.shipped_values(self.game) if self._given is None else self._given

    def values_at(self, needs: Needs) -> np.ndarray:
        """Return each seat's chance at the start of a turn, and then the margin."""
        if needs in self._known:
            return self._known[needs]
        table, margin = self._table(needs)
        # A table tells how the endings of a turn pay. So we ask about the turn before this one,
        # with the seats counted from its mover, and take the ending in which they bank nothing.
        *others, previous = needs
        endings_before = _endings(rotated(table, -1), (previous, *others))
        previous_chance, *other_chances = endings_before[0]
        return np.array([*other_chances, previous_chance, margin])

    def payoffs(self, needs: Needs) -> np.ndarray:
        """Return what each ending of a turn pays, as value_table.payoffs does."""
        table, margin = self._table(needs)
        mover_wins = np.eye(1, len(needs))
        pays = np.vstack([_endings(table, needs), mover_wins])
        return np.column_stack([pays, np.full(len(pays), margin)])

    def for_simulation(self, needs: Needs) -> tuple[Chain, Table]:
        """Return a chain small enough to solve at every turn, and a table for the whole game."""
        top = max(self.game.goal, *needs)
        models = self._models(top)
        finest_is_cheap = self._is_small and len(models[0].chain.targets) <= _SIMULATED_LINKS
        model = models[0] if finest_is_cheap else models[-1]
        table, _ = self._table((top,) * len(needs), whole_game=True)
        return model.chain, table

    def _solve_turn(self, needs: Needs) -> SolvedTurn:
        pays = self.payoffs(needs)
        if self.game.replace or self._is_small:
            return SolvedTurn(turn_model(self.game), pays[: self._cap(needs[0]) + 1])
        if self._can_count(max(self.game.goal, *needs)):
            return _CountedTurn(self.game, pays)
        return SolvedTurn(Returned(self.game), pays)

    def _cap(self, top: int) -> int:
        return top if self.game.replace else min(top, self._most_points + 1)

    def _can_count(self, top: int) -> bool:
        return prod(counting_shape(self.game, self.game.bag, self._cap(top))) <= _MAX_COUNTING

    def _make_models(self, top: int) -> list[Model]:
        """Return the models of a turn, the finer first."""
        game = self.game
        if game.replace:
            models = [Model(building.with_dice_returned(game, top), margins.of_exact(game))]
        elif self._is_small or self._can_count(top):
            models = self._models_without_replacement(top)
        else:
            models = [Model(building.with_dice_returned(game, top), margins.UNKNOWN)]
        require_scoring(_chance_to_score(models[0].chain))
        return models

    def _models_without_replacement(self, top: int) -> list[Model]:
        game = self.game
        cap = self._cap(top)
        if self._is_small:
            graph = building.explore(game, EveryDie(game.bag), cap, len(game.bag))
            fine = Model(building.in_full(graph, self._sub_bags), margins.of_exact(game))
        else:
            graph = building.explore(game, Counts(game, game.bag, cap), cap, len(game.bag))
            margin = margins.of_forgetting(game, top, keeps_counts=True)
            fine = Model(building.in_full(graph), margin)
        margin = margins.of_forgetting(game, top, keeps_counts=False)
        return [fine, Model(building.by_points(game, graph), margin)]

    def _table(self, needs: Needs, whole_game: bool = False) -> tuple[Table, float]:
        """Return the finest table in the budget that covers `needs`, and its margin."""
        top = max(self.game.goal, *needs)
        players = len(needs)
        models = self._models(top)
        for level, model in enumerate(models):
            if top**players * _cost(model.chain, top, players) <= WHOLE_GAME_WORK:
                return self._grid(top, level, players, top), model.margin
            endgame_work = players * prod(needs) * _cost(model.chain, max(needs), players)
            if not whole_game and endgame_work <= ENDGAME_WORK:
                return self._endgame(top, level, needs), model.margin

        # No model fits with every need, so the coarsest gets fewer nodes, or else two seats.
        coarsest = models[-1]
        seats = players
        if _affordable_nodes(coarsest.chain, top, players) < _FEWEST_NODES:
            seats = 2
        nodes = _affordable_nodes(coarsest.chain, top, seats)
        margin = coarsest.margin + margins.of_table(self.game, top, nodes, in_pairs=seats < players)
        return self._grid(top, len(models) - 1, seats, nodes), margin

    def _make_grid(self, top: int, level: int, seats: int, nodes: int) -> Table:
        known = self._known if seats == self.game.players else {}
        return solve_grid(self._models(top)[level].chain, seats, top, nodes, known)

    def _endgame(self, top: int, level: int, needs: Needs) -> Table:
        """Return a table from `needs` on. Needs only fall, so the last one often serves again."""
        last = self._endgames.get((top, level))
        if last is not None:
            for mover in range(len(needs)):
                from_the_mover = rotated(last, mover)
                if (from_the_mover.sizes >= needs).all():
                    return from_the_mover
        table = solve_from(self._models(top)[level].chain, needs)
        self._endgames[top, level] = table
        return table


def _chance_to_score(chain: Chain) -> float:
    """Return the chance to bank anything, for a player who needs one point."""
    values = np.zeros(len(chain.points))
    choose(chain, np.zeros(1), 0.0, 1, values, np.zeros(len(values), bool))
    return values[0]


def _cost(chain: Chain, need: int, seats: int) -> int:
    """Estimate the work for one position: the links that a turn can follow before it wins."""
    states = chain.first_state[min(need, len(chain.first_state) - 1)]
    return int(chain.first_link[states]) + _POSITION_OVERHEAD * seats


def _affordable_nodes(chain: Chain, top: int, seats: int) -> int:
    positions = WHOLE_GAME_WORK / _cost(chain, top, seats)
    return min(int(positions ** (1 / seats)), top)


def _endings(table: Table, needs: Needs) -> np.ndarray:
    """Return each seat's chance by the points that the mover banks, short of a win."""
    pays = np.zeros((needs[0], len(needs)))
    endings(table, np.array(needs, np.int64), pays)
    pays = pays.clip(0)  # A parabola may dip below 0.
    return pays / pays.sum(axis=1, keepdims=True)


class _CountedTurn(SolvedTurn):
    """A turn that values a roll by a chain which starts from the bag that is really left."""

    def __init__(self, game: Burst, pays: np.ndarray) -> None:
        super().__init__(Returned(game), pays)
        self._game = game
        self._endings = pays[:, :-1]  # [points banked, seat]
        self._chances = lru_cache(4)(self._roll_chances)

    def rolling(self, moment: Moment, seat: int) -> float:
        return self._chances(moment)[seat]

    def _roll_chances(self, moment: Moment) -> np.ndarray:
        """Return each seat's chance if the mover rolls now."""
        # The chain counts only the further points, from this moment on.
        winning_points = len(self._endings) - 1
        most_in_bag = sum(max(die.faces) for die in moment.bag)
        need = min(max(winning_points - moment.points, 1), most_in_bag + 1)
        totals = np.minimum(moment.points + np.arange(need + 1), winning_points)
        after_banking = self._endings[totals]
        after_burst = self._endings[0]

        dice = len(moment.bag) - len(moment.unknown)
        memory = Counts(self._game, moment.bag, need, moment.unknown)
        graph = building.explore(self._game, memory, need, dice, moment.phase, moment.dice_to_roll)
        chain = building.in_full(graph)

        values = np.zeros(len(chain.points))
        banks = np.zeros(len(chain.points), bool)
        spreads = self._burst_spreads(moment, dice, graph.states)
        choose(chain, after_banking[:, 0].copy(), after_burst[0], need, values, banks, spreads)
        own = min(values[0], 1)

        # The mover's own chance includes what seeing the dice is worth. The others share the rest.
        outcomes = np.zeros(need + 1)
        bursts = follow(chain, banks, need, values, outcomes)
        others = (bursts * after_burst + outcomes @ after_banking)[1:]
        return np.append(own, others * (1 - own) / (others.sum() or 1))

    def _burst_spreads(self, moment: Moment, dice: int, states: States) -> np.ndarray:
        """Return the standard deviation of each state's chance to burst, in the chain's order.

        The dice that are out are a sample without replacement, and so are those that are left.
        """
        in_chain_order = np.argsort(states.points, kind="stable")
        drawn = states.drawn[in_chain_order]
        left = np.maximum(dice - drawn, 1)
        chances_of_zero = np.array([die.faces.count(0) / 6 for die in moment.bag])
        # The standard error of the mean of `left` dice, corrected for a finite population.
        spread_of_one_die = chances_of_zero.std() * np.sqrt(drawn / (dice * left))
        # A whole roll is a zero with that chance to the power of its dice, which has this slope.
        handful = self._game.handful
        spread_of_a_roll = spread_of_one_die * handful * chances_of_zero.mean() ** (handful - 1)

        phases = states.phase[in_chain_order]
        ends_the_roll, shows_zero = 1, 0
        a_zero_bursts = rule_arrays(self._game).step[phases, ends_the_roll, shows_zero] == BURST
        return np.where(a_zero_bursts, spread_of_a_roll, 0)
