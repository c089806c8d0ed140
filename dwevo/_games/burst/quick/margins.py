"""How far a quick answer may be off. Each margin covers what scripts/quick_errors.py measured.

Where nothing was measured, or the errors were too large to be of use, the margin is UNKNOWN. Such
values still guide the strategy, but no chance is given from them.
"""

from dwevo._games.burst.rules import Burst
from dwevo._games.burst.store import article_variant

UNKNOWN = 1.0
_ARTICLE_NEED = 51  # The article's variants were measured up to here.


def of_exact(game: Burst) -> float:
    """Return the margin of a turn that is followed exactly. Three players may not settle."""
    return 1e-6 if game.players == 2 else 0.002


def of_forgetting(game: Burst, top: int, keeps_counts: bool) -> float:
    """Return the margin of a turn that keeps only its points, and perhaps its counts of dice.

    That costs most where the dice differ most, so bags of Dwevo have narrower margins than others.
    """
    variant = _variant_measured(game, top)
    if variant and keeps_counts and game.players == 2:
        return 0.0025 if variant == "ddnb" else 0.005
    if variant:
        return 0.01
    if all(die.is_dwevo for die in game.bag):
        return 0.04 if keeps_counts else 0.1
    return 0.15 if keeps_counts else 0.25


def of_table(game: Burst, top: int, nodes: int, in_pairs: bool) -> float:
    """Return what is added for a grid with fewer nodes than needs, or a crowd taken in pairs.

    The curves are fitted to lie above the measured errors: a floor, and terms that fall with the
    gap between nodes and with its square. With cubes other than Dwevo, errors
    reached 58 points.
    """
    if in_pairs:
        return UNKNOWN
    if nodes == top:
        return 0
    if game.bag == Burst().bag:
        return 0.003 + 0.15 / nodes + 2.7 / nodes**2
    if all(die.is_dwevo for die in game.bag):
        return 0.05 + 2.2 / nodes
    return UNKNOWN


def _variant_measured(game: Burst, top: int) -> str | None:
    return article_variant(game) if top <= _ARTICLE_NEED else None
