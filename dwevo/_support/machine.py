"""The memory and the cores that this process may use."""

from dwevo._support.errors import BadInput
from dwevo._support.extras import install_advice

_ALWAYS_FITS = 2**26  # Bytes. Any machine has this much, so psutil need not be loaded to ask.


def free_memory() -> int:
    """Return how many bytes can be allocated without swapping."""
    with install_advice():
        import psutil
    return psutil.virtual_memory().available


def cores() -> int:
    """Return how many cores this process may use, which in a container are not all the host's."""
    with install_advice():
        import loky
    return loky.cpu_count()


def require_memory(size: int, what: str, way_out: str) -> None:
    """Refuse an allocation of `size` bytes that the machine cannot hold."""
    if size < _ALWAYS_FITS:
        return
    free = free_memory()
    if size > free:
        raise BadInput(
            f"{what} would take {size // 10**6:,} MB of memory, "
            f"and {free // 10**6:,} MB are free; {way_out}"
        )
