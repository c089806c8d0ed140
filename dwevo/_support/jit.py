"""Compiling kernels, the functions that numba turns into machine code, and caching them."""

import shutil
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache

from dwevo._support.cache import users_cache_folder
from dwevo._support.errors import BadInput

Function = TypeVar("Function", bound=Callable[..., object])

_PACKAGE = Path(__file__).parents[1]


class _CheckedCache(FunctionCache):
    """numba's cache, except that a kernel is compiled again unless its file is sound.

    A plain `cache=True` can give wrong results: two processes that compile at once may each file
    their code under the other's argument types, and numba would run it.
    """

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            loaded = super().load_overload(signature, context)
        except Exception:  # Unpickling half a file can raise almost anything.
            with suppress(OSError):
                self.flush()
            return None
        if loaded is None or loaded.signature.args != tuple(signature):
            return None
        return loaded

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):  # A full disk is no reason to stop the work.
            super().save_overload(signature, compiled)


def kernel(function: Function) -> Function:
    """Compile a function on its first call, release the GIL, and cache the machine code."""
    return _compiled(function)


def lean_kernel(function: Function) -> Function:
    """Compile a kernel that makes no arrays, and so need not count references to them.

    Those counts are the only cost of an inlined helper, but in a hot loop they can double the time.
    The option is numba's private one, so no other kernel passes it.
    """
    return _compiled(function, _nrt=False)


def _compiled(function: Function, **options: bool) -> Function:
    if numba.config.DISABLE_JIT:
        return cast(Function, _refuse_to_interpret)
    compiled = numba.njit(nogil=True, error_model="numpy", **options)(function)

    source_folder = Path(function.__code__.co_filename).parent
    if source_folder.is_relative_to(_PACKAGE):
        source_folder = _PACKAGE
    # Left to itself, numba caches inside the package. Those files outlive an uninstall, and then
    # pass for an empty package that hides the next editable install.
    users_choice = numba.config.CACHE_DIR
    try:
        cache_folder = _cache_folder(source_folder, users_choice)
        numba.config.CACHE_DIR = str(cache_folder)
        store = _CheckedCache(function)
        if Path(store.cache_path).is_relative_to(cache_folder):
            compiled._cache = store
    except (OSError, RuntimeError):  # A read-only install with no home has no place for a cache.
        pass
    finally:
        numba.config.CACHE_DIR = users_choice
    return compiled


def inlined(function: Function) -> Function:
    """Compile a helper into the kernels that call it."""
    return numba.njit(inline="always", error_model="numpy")(function)


class _Notice(event.Listener):
    """A line on standard error for as long as numba is compiling."""

    _WORDS = "dwevo: compiling for this machine, once; that takes up to half a minute"
    _depth = 0

    def on_start(self, _: object) -> None:
        self._depth += 1
        if self._depth == 1:
            print(f"\r{self._WORDS}", end="", file=sys.stderr, flush=True)

    def on_end(self, _: object) -> None:
        self._depth -= 1
        if self._depth == 0:
            blank = " " * len(self._WORDS)
            print(f"\r{blank}\r", end="", file=sys.stderr, flush=True)


def saying_when_compiling() -> AbstractContextManager[object]:
    return event.install_listener("numba:compile", _Notice())


def _refuse_to_interpret(*_: object) -> None:
    raise BadInput(
        "NUMBA_DISABLE_JIT is set, and dwevo's kernels work only when compiled; unset it"
    )


@cache
def _cache_folder(source_folder: Path, users_choice: str) -> Path:
    """Return a folder named by a hash of all our source, since numba watches only one file."""
    source = sha256(numba.__version__.encode())
    for file in sorted({*source_folder.glob("*.py"), *_PACKAGE.rglob("*.py")}):
        source.update(file.read_bytes())
    install = sha256(bytes(source_folder)).hexdigest()[:8]

    root = Path(users_choice or users_cache_folder() / "kernels").absolute()
    folder = root / f"dwevo-{install}-{source.hexdigest()[:8]}"
    if not folder.exists():
        for outdated in root.glob(f"dwevo-{install}-*"):
            if outdated != folder:  # Another process may have made it a moment ago.
                shutil.rmtree(outdated, ignore_errors=True)
        folder.mkdir(parents=True, exist_ok=True)
    return folder
