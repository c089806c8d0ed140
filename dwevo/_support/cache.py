"""The user's cache folder, and the locks that are kept in it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from dwevo._support.errors import BadInput
from dwevo._support.extras import install_advice
from dwevo._support.files import StrPath, blaming, require_folder


def cache_folder() -> Path:
    with install_advice():
        from platformdirs import user_cache_dir
    return Path(os.environ.get("DWEVO_CACHE") or user_cache_dir("dwevo"))


def name_for(path: StrPath) -> str:
    """Return a short file name that stands for a path, however that is spelt."""
    place = os.path.normcase(os.path.realpath(path))
    return sha256(os.fsencode(place)).hexdigest()[:32]


@contextmanager
def locked(path: StrPath) -> Iterator[None]:
    """Be the only dwevo that writes this file or folder. The system unlocks if we are killed.

    A lock's file must outlive the lock, so it is kept in the cache, and not among a person's files.
    """
    with install_advice():
        import filelock

    try:
        folder = require_folder(cache_folder() / "locks")
    except (BadInput, OSError):  # A service may have no home to write in.
        parent = Path(os.path.realpath(path)).parent
        folder = parent if os.access(parent, os.W_OK) else Path(path)
    with blaming(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock = filelock.FileLock(folder / f".dwevo-{name_for(path)}.lock").acquire(timeout=0)
        except filelock.Timeout:
            raise BadInput(f"{path} is in use by another dwevo; let that finish first") from None
    with lock:
        yield
