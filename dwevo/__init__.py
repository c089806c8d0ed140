"""Dwevo: the 29 six-sided dice with expected value one, their exact odds, and two games.

The names in `__init__.pyi` are the public interface. Each loads on first use, so that only
enumeration, simulation and solving pay for numba.
"""

import lazy_loader as _lazy_loader

from dwevo import _moved  # noqa: F401 - old pickles need it.
from dwevo._support import extras as _extras

__version__ = "2.0.0"
_load, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    with _extras.naming_what_is_missing():
        globals()[name] = _load(name)
    return globals()[name]
