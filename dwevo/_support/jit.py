"""The one way in which kernels are compiled, and a cache for them that can only save time."""

import shutil
import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache
from platformdirs import user_cache_path

from dwevo._support.errors import BadInput

Function = TypeVar("Function", bound=Callable[..., object])

_PACKAGE = Path(__file__).parents[1]
_UNUSED_FOR = 30 * 24 * 3600  # Seconds after which another install's kernels are cleared away.


class _ForgivingCache(FunctionCache):
    """A damaged or misfiled kernel is compiled again, and a full disk is done without."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            loaded = super().load_overload(signature, context)
        except Exception:  # Unpickling half a file can raise almost anything.
            with suppress(OSError):
                self.flush()
            return None
        # Two processes that compile at once can each file their code under the other's types.
        return loaded if loaded and loaded.signature.args == tuple(signature) else None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)


def kernel(function: Function) -> Function:
    """Compile on first call, release the GIL, and cache wherever something is writable."""
    if numba.config.DISABLE_JIT:
        return cast(Function, _refuse_to_interpret)
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    # Left to itself, numba caches inside the package. Those files outlive an uninstall, and then
    # pass for an empty package that hides the next editable install.
    users_choice, folder = numba.config.CACHE_DIR, Path(function.__code__.co_filename).parent
    try:
        edition = _edition(_PACKAGE if folder.is_relative_to(_PACKAGE) else folder, users_choice)
        numba.config.CACHE_DIR = str(edition)
        if Path((store := _ForgivingCache(function)).cache_path).is_relative_to(edition):
            compiled._cache = store
    except (OSError, RuntimeError):  # No folder for the cache: a read-only install with no home.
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
            print(f"\r{' ' * len(self._WORDS)}\r", end="", file=sys.stderr, flush=True)


def saying_when_compiling() -> AbstractContextManager[object]:
    return event.install_listener("numba:compile", _Notice())


def _refuse_to_interpret(*_: object) -> None:
    raise BadInput(
        "NUMBA_DISABLE_JIT is set, and dwevo's kernels work only when compiled; unset it"
    )


@cache
def _edition(source: Path, users_choice: str) -> Path:
    """A folder for the kernels of this very code, since numba watches only a kernel's own file."""
    root = Path(users_choice or user_cache_path("dwevo") / "kernels").absolute()
    files = sorted({*source.glob("*.py"), *_PACKAGE.rglob("*.py")})
    install = f"dwevo-{sha256(bytes(source)).hexdigest()[:8]}-"
    code = sha256(b"".join([numba.__version__.encode(), *map(Path.read_bytes, files)]))
    edition = root / f"{install}{code.hexdigest()[:8]}"
    edition.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):
        edition.touch()
        for other in set(root.glob("dwevo-????????-????????" if users_choice else "*")) - {edition}:
            is_replaced = other.name.startswith(install) or not other.name.startswith("dwevo-")
            if is_replaced or time.time() - other.stat().st_mtime > _UNUSED_FOR:
                shutil.rmtree(other, ignore_errors=True)
    return edition
