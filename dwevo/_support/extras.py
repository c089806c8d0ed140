"""Libraries that an install may lack: the extras, and what a light install leaves out."""

from collections.abc import Iterator
from contextlib import contextmanager

# The extra of dwevo that brings each library.
_EXTRAS = {
    "matplotlib": "plot",
    "openpyxl": "xlsx",
    "lxml": "model",
    "manifold3d": "model",
    "trimesh": "model",
}
_IN_FULL_INSTALL = (
    "llvmlite",
    "loky",
    "numba",
    "numpy",
    "pandas",
    "psutil",
    "pyarrow",
)
_EXPORT_TARGETS = ("dyce", "icepool", "scipy")


@contextmanager
def install_advice() -> Iterator[None]:
    """Guard imports, so that a missing library is reported with the way to install it."""
    try:
        yield
    except ModuleNotFoundError as error:
        library = (error.name or "").partition(".")[0]
        if library not in (*_EXTRAS, *_IN_FULL_INSTALL, *_EXPORT_TARGETS):
            raise
        message = f"this needs {library}; install it with: {_how_to_install(library)}"
        raise ImportError(message, name=library) from error


def _how_to_install(library: str) -> str:
    command = f"pip install {library}"
    if library in _EXTRAS:
        return f'{command}  (or, in a clone of dwevo: pip install ".[{_EXTRAS[library]}]")'
    if library in _IN_FULL_INSTALL:
        return (
            f"{command}  (or take the full install: depend on dwevo without #subdirectory=light, "
            "or in a clone: pip install .)"
        )
    return command
