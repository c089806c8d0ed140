"""The user's cache folder, and the locks that are kept in it."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath


def cache_folder() -> Path:
    """Return where we cache. Raise OSError if there is nowhere, as for a service with no home."""
    chosen = os.environ.get("DWEVO_CACHE")
    return Path(chosen) if chosen else users_cache_folder()


def users_cache_folder() -> Path:
    with suppress(ImportError, RuntimeError):
        from platformdirs import user_cache_path

        folder = user_cache_path("dwevo")
        if folder.parts[0] != "~":  # An old platformdirs leaves that for a home that is unknown.
            return folder
    raise OSError("there is no cache folder")


def name_for(path: StrPath) -> str:
    """Return a short file name that stands for a path, however that is spelt."""
    place = os.path.normcase(os.path.realpath(path))
    return sha256(os.fsencode(place)).hexdigest()[:32]


@contextmanager
def locked(path: StrPath) -> Iterator[None]:
    """Be the only dwevo that writes this file or folder. The system unlocks if we are killed.

    A lock's file must outlive the lock, so it is kept in the cache, and not among a person's files.
    Where the cache is missing or cannot lock, the work goes on without one.
    """
    with ExitStack() as held:
        with suppress(ImportError, OSError, NotImplementedError):
            import filelock

            file = cache_folder() / "locks" / f".dwevo-{name_for(path)}.lock"
            file.parent.mkdir(parents=True, exist_ok=True)
            try:
                held.enter_context(filelock.FileLock(file, timeout=0))
            except filelock.Timeout:
                raise BadInput(f"{path} is in use by another dwevo; let that finish") from None
        yield
