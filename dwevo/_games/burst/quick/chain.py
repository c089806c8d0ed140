"""A turn as a Markov chain, and the two passes over it: backward to choose, forward to follow.

A *state* is a point in a turn at which a die is about to be drawn. A *link* leads from one state to
another, with a chance. `building` makes chains.
"""

from typing import NamedTuple

import numpy as np

from dwevo._games.burst.turn.model import TIE
from dwevo._support.jit import inlined, kernel

# What the rules allow in a state.
MUST_ROLL = 0
MAY_BANK = 1
MUST_BANK = 2


class Chain(NamedTuple):
    """States rise by points, and links lead only to later ones. The turn starts in state 0."""

    points: np.ndarray
    options: np.ndarray  # MUST_ROLL, MAY_BANK or MUST_BANK
    bursts: np.ndarray  # The chance that rolling bursts at once.
    kept: np.ndarray  # The chance to bank, for one who banks as soon as the rules allow.
    first_link: np.ndarray  # [state], and one more
    targets: np.ndarray  # [link]
    chances: np.ndarray  # [link]
    first_state: np.ndarray  # [points], and one more
    longest_step: int  # In points.
    state_of: np.ndarray  # [sub-bag, phase, points] between rolls. One sub-bag may stand for all.


@inlined
def _states_short_of(chain: Chain, points: int) -> int:
    """Count the states that have fewer points."""
    return chain.first_state[min(points, len(chain.first_state) - 1)]


@kernel
def choose(
    chain: Chain,
    payoff: np.ndarray,
    burst: float,
    need: int,
    value: np.ndarray,
    banks: np.ndarray,
    spreads: np.ndarray | None = None,
) -> bool:
    """Write the best policy into `banks`, and say whether it has changed. From the last state back:

        roll = bursts × burst + Σ chance of a link × the value of its target
        value = payoff[points] where banking is allowed and no worse, and roll elsewhere

    A state with `need` points has won, provided that it gets to bank them, which `kept` says.

    A state has forgotten which dice are out, so it knows only its average chance to burst. A real
    player sees the dice, and rolls when they are kind and banks when they are not. That is worth a
    little more than making one choice for all of them. `spreads` has the standard deviation of each
    state's chance to burst, from which that extra is added. It is greatest where rolling and
    banking are worth the same, and fades as one of them pulls ahead.
    """
    first_won = _states_short_of(chain, need)
    for state in range(first_won, _states_short_of(chain, need + chain.longest_step)):
        value[state] = chain.kept[state] + (1 - chain.kept[state]) * burst

    changed = False
    for state in range(first_won - 1, -1, -1):
        roll = chain.bursts[state] * burst
        for link in range(chain.first_link[state], chain.first_link[state + 1]):
            roll += chain.chances[link] * value[chain.targets[link]]
        bank = payoff[chain.points[state]]

        options = chain.options[state]
        stops = options == MUST_BANK or (options == MAY_BANK and bank + TIE >= roll)
        changed |= stops != banks[state]
        banks[state] = stops
        value[state] = bank if stops else roll

        if spreads is not None and options == MAY_BANK:
            blur = spreads[state] * (bank - burst)
            if blur > 0:
                value[state] += blur * np.log1p(np.exp(-abs(roll - bank) / blur))
    return changed


@kernel
def follow(
    chain: Chain, banks: np.ndarray, need: int, there: np.ndarray, outcomes: np.ndarray
) -> float:
    """Write the chance of banking each total, with `need` for a win. Return that of a burst.

    there[state] is the chance of coming there. It banks, or flows on along the links.
    """
    first_won = _states_short_of(chain, need)
    end = _states_short_of(chain, need + chain.longest_step)
    for state in range(end):
        there[state] = 0
    there[0] = 1
    for total in range(need + 1):
        outcomes[total] = 0

    burst = 0.0
    for state in range(first_won):
        chance = there[state]
        if banks[state]:
            outcomes[chain.points[state]] += chance
        elif chance:
            burst += chance * chain.bursts[state]
            for link in range(chain.first_link[state], chain.first_link[state + 1]):
                there[chain.targets[link]] += chance * chain.chances[link]
    for state in range(first_won, end):
        outcomes[need] += there[state] * chain.kept[state]
        burst += there[state] * (1 - chain.kept[state])
    return burst
