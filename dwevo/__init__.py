"""Dwevo: the 29 six-sided dice with expected value one, their exact odds, and two games.

A Dwevo is a cube whose faces are whole numbers from 0 that add up to 6. Look one up:

>>> import dwevo
>>> dwevo.die("P")
Die((3, 0, 2, 0, 1, 0), name='P')

Odds are exact fractions. This is the chance that two dice from the bag of all 29 both show 0:

>>> dwevo.odds("2bag")[0]
Fraction(107, 522)

Where to go on:

    The catalogue    check, build, load, dice, to_pandas
    Odds and rolls   odds, roll, duel, bag; then Bag and Distribution
    Other dice       find_dice, count_dice, Die, read_dice
    Games            Burst, Auction, solve, simulate, write_page
    Puzzles          puzzles, Puzzle
    Making dice      write_nets, write_models, write_key

Each has help of its own, as in help(dwevo.odds). Bad input raises BadInput, a ValueError.
"""

import lazy_loader as _lazy_loader

from dwevo import _moved  # noqa: F401 - old pickles need it.
from dwevo._support import extras as _extras

__version__ = "4.0.0"

# The public names are listed in __init__.pyi. Each loads on first use, so that only enumeration,
# simulation and solving pay for numba.
_load, _public_names, __all__ = _lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    with _extras.install_advice():
        globals()[name] = _load(name)
    return globals()[name]


def __dir__() -> list[str]:
    from importlib.util import find_spec

    if find_spec("numba"):
        return _public_names()
    # help() loads every name that is listed here, and a light install cannot load them all.
    return [name for name in _public_names() if _can_load(name)]


def _can_load(name: str) -> bool:
    try:
        __getattr__(name)
    except ImportError:
        return False
    return True
