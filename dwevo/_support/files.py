"""Checking paths, and writing files so that nothing is lost."""

import errno
import os
import re
import reprlib
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dwevo._support.data import data_file
from dwevo._support.errors import BadInput
from dwevo._support.extras import optional

StrPath = str | os.PathLike[str]
DRAFT_SUFFIX = ".tmp"
FOLDER_LOCK = ".dwevo.lock"
_RENAME_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6, 1)  # Seconds.


def data_path(name: str) -> Path:
    return Path(data_file(name))


def checked_path(path: StrPath) -> Path:
    text = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    if not isinstance(text, str) or not text or "\0" in text:
        raise BadInput(f"expected a path, not {reprlib.repr(path)}")
    return Path(text)


def existing_file(path: StrPath) -> Path:
    file = checked_path(path)
    if not file.is_file():
        cause = "is not a regular file" if file.exists() else "does not exist"
        raise BadInput(f"{file} {cause}")
    return file


def read_small(path: StrPath, limit: int) -> bytes:
    with existing_file(path).open("rb") as stream:
        contents = stream.read(limit + 1)
    if len(contents) > limit:
        raise BadInput(f"{path} is larger than the limit of {limit // 10**6} MB")
    return contents


def is_same_file(first: StrPath, second: StrPath) -> bool:
    try:
        return os.path.samefile(first, second)
    except (OSError, ValueError):
        return False


def require_folder(path: StrPath) -> Path:
    """Refuse a folder that can be neither written in nor made."""
    folder = checked_path(path)
    nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    if not nearest.is_dir():
        raise BadInput(f"{nearest} is a file, and a folder is needed there")
    if _is_read_only(nearest):
        raise BadInput(f"the folder {nearest} is read-only")
    return folder


def require_output(path: StrPath, inputs: Iterable[StrPath] = ()) -> Path:
    """Refuse a file that cannot or must not be written, before any work is done for it."""
    file = checked_path(path)
    if os.path.basename(path) in ("", ".", "..") or (file.exists() and not file.is_file()):
        raise BadInput(f"{path} is not a regular file; give the name of a file to write")
    if any(is_same_file(file, source) for source in inputs):
        raise BadInput(f"{path} is also an input, and would be lost; write to another place")
    if file.exists() and _is_read_only(file):
        raise BadInput(f"{path} is read-only; write to another file, or allow writing to it")
    target = Path(os.path.realpath(file))  # Write through a link rather than over it.
    require_folder(target.parent)
    return target


def would_lose(path: StrPath, cause: str) -> BadInput:
    """Return the refusal to replace a file that holds something of a person's own."""
    return BadInput(
        f"{path} {cause}, and would be lost; write to another place, "
        "or replace it with --force (force=True in Python)"
    )


def _is_read_only(path: Path) -> bool:
    # The mode counts even for an administrator. On Windows a folder's own means nothing.
    is_marked = not path.stat().st_mode & 0o222 and not (os.name == "nt" and path.is_dir())
    return is_marked or not os.access(path, os.W_OK)


@contextmanager
def _blaming(path: StrPath) -> Iterator[None]:
    """Name the user's file in an error, and not a hidden one of ours."""
    try:
        yield
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else str(error)
        raise OSError(error.errno or errno.EIO, cause, os.fspath(path)) from None


def _hidden_beside(target: Path, suffix: str) -> Path:
    name = os.fsencode(target.name)
    short = target.name if len(name) < 200 else f"{zlib.crc32(name):08x}"  # Names have a limit.
    return target.with_name(f".{short}{suffix}")


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Yield a hidden draft beside `path`, and rename it into place if the block succeeds."""
    target = require_output(path)
    draft = _hidden_beside(target, f".{os.getpid()}-{os.urandom(4).hex()}{DRAFT_SUFFIX}")
    clear_drafts(target)
    with _blaming(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            _rename(draft, target)
        finally:
            draft.unlink(missing_ok=True)


def clear_drafts(path: StrPath) -> None:
    """Remove the drafts of this file that killed processes left. A draft has its writer's id."""
    stem = _hidden_beside(Path(os.path.realpath(path)), ".")
    form = re.compile(rf"{re.escape(stem.name)}(?:([0-9]{{1,9}})-)?[0-9a-f]{{8}}\{DRAFT_SUFFIX}")
    with suppress(OSError, ImportError):  # Litter is no reason to stop the work.
        for draft in filter(None, map(form.fullmatch, os.listdir(stem.parent))):
            if not (draft[1] and optional("psutil").pid_exists(int(draft[1]))):
                stem.with_name(draft[0]).unlink()


def _rename(draft: Path, target: Path) -> None:
    """On Windows a virus scanner may hold either file for a moment."""
    for pause in _RENAME_PAUSES:
        with suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(pause)
    return os.replace(draft, target)


def write_bytes(path: StrPath, contents: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(contents)


def write_text(path: StrPath, text: str) -> None:
    write_bytes(path, text.encode())


def append_text(path: StrPath, text: str) -> None:
    """Add to the end of a file: all of the text or, if the disk is full, none of it."""
    addition = text.encode()
    with _blaming(path), open(path, "r+b", buffering=0) as file:
        end = file.seek(0, os.SEEK_END)
        if file.write(addition) != len(addition):
            file.truncate(end)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@contextmanager
def locked(path: StrPath) -> Iterator[None]:
    """Be the only dwevo that writes this file or folder. The system unlocks if we are killed."""
    filelock, target = optional("filelock"), Path(os.path.realpath(path))
    file = target / FOLDER_LOCK if target.is_dir() else _hidden_beside(target, ".lock")
    lock = filelock.FileLock(file, timeout=0)
    with _blaming(path):
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise BadInput(f"{path} is in use by another dwevo; let that finish first") from None
    try:
        yield
    finally:
        with suppress(OSError):  # From 3.32.7, filelock notices if its file has been removed.
            file.unlink()
        lock.release()
