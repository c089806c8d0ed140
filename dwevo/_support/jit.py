"""The one way in which kernels are compiled."""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

import numba
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., object])


def kernel(function: Function) -> Function:
    """Compile on first call, release the GIL, and cache wherever something is writable."""
    # numba's cache watches only the kernel's own file, and trips over an old index whose types
    # have gone. Its files go by the kernel's name, so this gives each edition a cache of its own.
    function.__qualname__ += f"_{_digest(Path(function.__code__.co_filename).parent)}"
    # Left to itself, numba caches inside the package. Those files outlive an uninstall, and then
    # pass for an empty package that hides the next editable install.
    users_choice = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = users_choice or str(user_cache_path("dwevo") / "kernels")
    try:
        return numba.njit(nogil=True, error_model="numpy", cache=True)(function)
    except RuntimeError:  # No folder for the cache: a read-only install with no home.
        return numba.njit(nogil=True, error_model="numpy")(function)
    finally:
        numba.config.CACHE_DIR = users_choice


def inlined(function: Function) -> Function:
    """Compile a helper into the kernels of its file that call it."""
    return numba.njit(inline="always", error_model="numpy")(function)


@cache
def _digest(folder: Path) -> str:
    """Of all that a kernel may use: its own folder, and the whole package."""
    sources = sorted({*folder.glob("*.py"), *Path(__file__).parents[1].rglob("*.py")})
    return sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:8]
