"""Libraries that an install may lack: the extras, and what a light install leaves out."""

import importlib
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

_EXTRAS = {"matplotlib": '".[plot]"', "openpyxl": '".[xlsx]"'}
_EXTRAS |= dict.fromkeys(("lxml", "manifold3d", "trimesh"), '".[model]"')
_FULL_INSTALL = (
    "filelock",
    "llvmlite",
    "numba",
    "numpy",
    "pandas",
    "platformdirs",
    "psutil",
    "pyarrow",
)


def optional(module: str) -> ModuleType:
    """Import `module`, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise _missing(module.partition(".")[0]) from error


@contextmanager
def naming_what_is_missing() -> Iterator[None]:
    """Around imports of our own modules, which load what a full install has."""
    try:
        yield
    except ModuleNotFoundError as error:
        library = (error.name or "").partition(".")[0]
        if library not in _FULL_INSTALL:
            raise
        raise _missing(library) from error


def _missing(library: str) -> ImportError:
    advice = f"pip install {library}"
    if library in _EXTRAS:
        advice += f"  (or, in a clone of dwevo: pip install {_EXTRAS[library]})"
    elif library in _FULL_INSTALL:
        advice += (
            "  (or take the full install: depend on dwevo without #subdirectory=light, "
            "or in a clone: pip install .)"
        )
    return ImportError(f"this needs {library}; install it with: {advice}", name=library)
