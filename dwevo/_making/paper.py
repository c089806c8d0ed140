"""What sheets and models share: the paper, which dice to make, and how large."""

from numbers import Real

from dwevo._catalogue import lookup
from dwevo._pieces.die import Dice, Die, require_layouts
from dwevo._support.errors import BadInput

# "both" is as narrow as A4 and as short as Letter, so that it prints at true size on either.
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4), "both": (210.0, 279.4)}
MARGIN = 10
DPI = 300
_LEAST_SIZE = 8


def paper_size(paper: str) -> tuple[float, float]:
    if not isinstance(paper, str) or paper.lower() not in PAPERS:
        raise BadInput(f"paper is a4, letter or both, not {paper!r}")
    return PAPERS[paper.lower()]


def checked_size(size: object, largest: int, where: str = "") -> float:
    """A cube's edge in millimetres."""
    if not isinstance(size, Real) or not _LEAST_SIZE <= float(size) <= largest:
        raise BadInput(f"size must be from {_LEAST_SIZE} to {largest} mm{where}, not {size!r}")
    return float(size)


def cubes_to_make(dice: Dice | None, what: str) -> tuple[Die, ...]:
    chosen = lookup.dice(zero=True) if dice is None else lookup.bag(dice).dice
    require_layouts(chosen, what)
    return chosen
