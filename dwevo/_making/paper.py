"""What sheets and models share: the paper, and the size of a die. All is in millimetres."""

from numbers import Real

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
    """Return a cube's edge as a float. `where` says what limits it."""
    if not isinstance(size, Real) or not _LEAST_SIZE <= float(size) <= largest:
        raise BadInput(f"size must be from {_LEAST_SIZE} to {largest} mm{where}, not {size!r}")
    return float(size)
