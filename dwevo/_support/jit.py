"""The one way in which kernels are compiled."""

from collections.abc import Callable
from typing import TypeVar

import numba

Function = TypeVar("Function", bound=Callable[..., object])


def kernel(function: Function) -> Function:
    """Compile on first call, release the GIL, and cache wherever something is writable.

    numba's cache watches only the kernel's own file, so rules reach kernels as data.
    """
    compile_ = numba.njit(nogil=True, error_model="numpy", cache=True)
    try:
        return compile_(function)
    except RuntimeError:  # No folder for the cache: a read-only install with no home.
        return numba.njit(nogil=True, error_model="numpy")(function)


def inlined(function: Function) -> Function:
    """Compile a helper into the kernels of its file that call it."""
    return numba.njit(inline="always", error_model="numpy")(function)
