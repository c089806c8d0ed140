"""A variant's rules as arrays, which is how kernels receive them."""

from typing import NamedTuple

import numpy as np

from dwevo._games.burst.automaton import enough_wins
from dwevo._games.burst.rules import Burst, game_automaton


class Rules(NamedTuple):
    step: np.ndarray  # As in Automaton.
    can_bank: np.ndarray
    handful: int
    replace: bool
    enough_wins: bool


def rule_arrays(game: Burst) -> Rules:
    return Rules(
        step=np.array(game_automaton(game).step, np.int64),
        can_bank=np.array(game_automaton(game).can_bank),
        handful=game.handful,
        replace=game.replace,
        enough_wins=enough_wins(game.zeros, game.consecutive, game.forced),
    )
