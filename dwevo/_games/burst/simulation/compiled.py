"""Many games of burst between built-in players or solutions, in numba."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from dwevo._games.burst.automaton import BURST
from dwevo._games.burst.quick.planning import Planner, banks, plan, planner
from dwevo._games.burst.rule_arrays import Rules, rule_arrays
from dwevo._games.burst.rules import BurstState
from dwevo._games.burst.solution import BurstSolution, quick_play
from dwevo._games.burst.strategies import HoldAt
from dwevo._games.burst.turn.model import bank_bit
from dwevo._games.common.strategies import Strategy
from dwevo._games.common.sub_bags import SubBags
from dwevo._support.jit import inlined, kernel
from dwevo._support.work import stop_if_abandoned

_DICE_BETWEEN_PAUSES = 5_000_000

# A seat holds at a number of points, or else:
RANDOM = -1
OPTIMAL = -2
QUICK = -3
# A game's row has each seat's need, and then:
MOVER = -2
DICE_ROLLED = -1
ENDED = -1  # In place of a mover.
# The rows of a table of counts, whose columns are the seats:
WINS, TURNS, BURSTS, POINTS, DICE = range(5)


class Setup(NamedTuple):
    faces: np.ndarray  # [die, side]
    strides: np.ndarray  # [die]: what drawing it adds to the number of the sub-bag
    seats: np.ndarray
    max_rolls: int


class Policies(NamedTuple):
    """Optimal turns for some positions. A game waits when it reaches one that is not here."""

    needs: np.ndarray  # [position, seat counted from the mover]
    reach: np.ndarray  # [position]: as in turn.Policy
    bits: np.ndarray  # each position's bits, one after the other


def empty_counts(seats: int) -> np.ndarray:
    return np.zeros((5, seats), np.int64)


class Simulator:
    def __init__(self, start: BurstState, strategies: Sequence[Strategy], max_rolls: int) -> None:
        """Games begin at `start`, which is the start of a turn."""
        self.start = start
        game = start.game
        seats = [_seat_code(strategy) for strategy in strategies]
        self._quick = None
        if QUICK in seats:
            quick = strategies[seats.index(QUICK)]
            assert isinstance(quick, BurstSolution)
            self._quick = quick_play(quick, start.needs)

        # A large bag has too many sub-bags to number, so that is done only if a player looks.
        sees_sub_bags = OPTIMAL in seats and not game.replace
        if self._quick is not None:
            chain, _ = self._quick
            sees_sub_bags |= len(chain.state_of) > 1
        strides = SubBags(game.bag).strides if sees_sub_bags else {}
        self.rules = rule_arrays(game)
        self.setup = Setup(
            faces=np.array([die.faces for die in game.bag], np.int64),
            strides=np.array([strides.get(die.numbers, 0) for die in game.bag], np.int64),
            seats=np.array(seats, np.int64),
            max_rolls=max_rolls,
        )
        self._no_policies = Policies(
            np.zeros((0, game.players), np.int64),
            np.zeros(0, np.int64),
            np.zeros((0, 0, 0), np.uint8),
        )

    def new_games(self, games: int) -> np.ndarray:
        row = np.array([*self.start.needs, self.start.player, 0], np.int64)
        return np.tile(row, (games, 1))

    def last_positions(self, games: np.ndarray) -> Iterator[tuple[BurstState, int]]:
        """Yield each position in which some of these games were won, and in how many."""
        game = self.start.game
        rows, repeats = np.unique(games[:, : game.players], axis=0, return_counts=True)
        for needs, count in zip(rows.tolist(), repeats.tolist(), strict=True):
            if min(needs) <= 0:
                winner = needs.index(min(needs))
                scores = tuple(game.goal - need for need in needs)
                yield BurstState(game, scores, winner, game.bag, winner=winner), count

    def advance(
        self, games: np.ndarray, rng: np.random.Generator, policies: Policies | None = None
    ) -> np.ndarray:
        """Play `games` on, in place, and return the counts."""
        counts = empty_counts(len(self.setup.seats))
        pile = np.arange(len(self.setup.faces))
        policies = policies or self._no_policies
        while len(games):
            stop_if_abandoned()
            quick = self._quick and planner(*self._quick, len(self.setup.seats))
            done = _advance(self.rules, self.setup, policies, quick, games, pile, rng, counts)
            games = games[done:]
        return counts


def _seat_code(strategy: Strategy) -> int:
    if isinstance(strategy, BurstSolution):
        return QUICK if strategy.quick else OPTIMAL
    return strategy.points if isinstance(strategy, HoldAt) else RANDOM


@kernel
def _advance(
    rules: Rules,
    setup: Setup,
    policies: Policies,
    quick: Planner | None,
    games: np.ndarray,
    pile: np.ndarray,
    rng: np.random.Generator,
    counts: np.ndarray,
) -> int:
    """Play each game on, turn by turn, until it ends or needs a policy that is not here.

    The bag is pile[:left]. A draw swaps its die to the end of that, so a new turn only has to reset
    `left`. It pauses now and then, for Ctrl-C's sake, and returns how many games it is done with.
    """
    faces, strides, seats, max_rolls = setup
    step, can_bank, handful, replace, _ = rules
    reach = policies.reach
    bits = policies.bits
    sub_bags = len(bits) // max(len(reach), 1)
    budget = _DICE_BETWEEN_PAUSES
    for done, game in enumerate(games):
        seat = game[MOVER]
        rolled = game[DICE_ROLLED]
        while seat != ENDED and budget > 0:
            # Get ready for the turn.
            hold = seats[seat]
            position = 0
            if hold == OPTIMAL:
                position = _find_position(policies.needs, game, seat)
                if position < 0:
                    break
            elif hold >= 0:
                hold = min(hold, game[seat])
            if quick is not None and hold == QUICK:
                plan(quick, game, seat)
                budget -= len(quick.banks)

            # Play it, die by die.
            left = len(pile)
            in_hand = 0
            phase = 0
            points = 0
            sub_bag = 0
            before = rolled
            ended = False
            while not ended and rolled < max_rolls:
                place, side = divmod(np.uint64(rng.random() * (6 * left)), np.uint64(6))
                left -= 1
                die = pile[place]
                pile[place] = pile[left]
                pile[left] = die
                face = faces[die, side]
                rolled += 1
                in_hand += 1
                points += face
                sub_bag += strides[die]
                ends_roll = in_hand == handful or left == 0
                phase = step[phase, int(ends_roll), int(face > 0)]
                if phase == BURST:
                    counts[BURSTS, seat] += 1
                    points = 0
                    ended = True
                elif ends_roll:
                    in_hand = 0
                    if replace:
                        left = len(pile)
                    if hold >= 0:
                        ended = can_bank[phase] & (points >= hold)
                    elif hold == RANDOM:
                        ended = can_bank[phase] and rng.random() < 0.5
                    elif quick is not None and hold == QUICK:
                        ended = can_bank[phase] and banks(quick, sub_bag, phase, points)
                    elif can_bank[phase]:
                        missing = max(reach[position] - points, 0)
                        ended = bank_bit(bits, position * sub_bags + sub_bag, phase, missing) > 0
                    ended |= left == 0

            # Count it, and pass the turn on.
            budget -= rolled - before
            counts[TURNS, seat] += 1
            counts[DICE, seat] += rolled - before
            if ended:
                counts[POINTS, seat] += points
                game[seat] -= points
            if game[seat] <= 0:
                counts[WINS, seat] += 1
            if game[seat] <= 0 or rolled >= max_rolls:
                seat = ENDED
            else:
                seat = seat + 1 if seat + 1 < len(seats) else 0
        game[MOVER] = seat
        game[DICE_ROLLED] = rolled
        if budget <= 0:
            return done
    return len(games)


@inlined
def _find_position(positions: np.ndarray, game: np.ndarray, mover: int) -> int:
    """Return the place of a game's needs among the positions, or -1."""
    found = -1
    seats = positions.shape[1]
    for position in range(len(positions)):
        matches = True
        for later in range(seats):
            matches &= positions[position, later] == game[(mover + later) % seats]
        if matches:
            found = position
    return found
