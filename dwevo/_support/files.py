"""Checking paths, and writing files so that nothing is lost."""

import errno
import os
import reprlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

from dwevo._support.data import data_file
from dwevo._support.errors import BadInput

StrPath: TypeAlias = str | os.PathLike[str]
"""A path, as text or as a `pathlib.Path`."""

TEMPORARY_PREFIX = ".dwevo-temporary-"
_ANYONE_MAY_WRITE = 0o222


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


def remains_of(contents: bytes) -> bytes:
    """Undo what a crash and git may do to a text file: zeros for its end, and other line ends."""
    return contents.rstrip(b"\0").replace(b"\r\n", b"\n")


def read_small(path: StrPath, limit: int) -> bytes:
    """Return a file's contents, and refuse a file of more than `limit` bytes."""
    file = existing_file(path)
    if file.stat().st_size > limit:
        raise BadInput(f"{path} is larger than the limit of {limit // 10**6} MB")
    return file.read_bytes()


def holds(file: Path, contents: bytes) -> bool:
    is_as_long = file.is_file() and file.stat().st_size == len(contents)
    return is_as_long and file.read_bytes() == contents


def is_same_file(first: StrPath, second: StrPath) -> bool:
    try:
        return os.path.samefile(first, second)
    except (OSError, ValueError):
        return False


def require_folder(path: StrPath) -> Path:
    """Refuse a folder that can be neither written in nor made."""
    folder = checked_path(path)
    upwards = [folder, *folder.absolute().parents]
    nearest = next(place for place in upwards if place.exists())
    if not nearest.is_dir():
        raise BadInput(f"{nearest} is a file, and a folder is needed there")
    if _is_read_only(nearest):
        raise BadInput(f"the folder {nearest} is read-only")
    return folder


def require_output(path: StrPath, inputs: Iterable[StrPath] = ()) -> Path:
    """Return where a file will be written. Refuse it at once if it cannot or must not be."""
    file = checked_path(path)
    names_a_folder = os.path.basename(path) in ("", ".", "..")
    if names_a_folder or (file.exists() and not file.is_file()):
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
    if not os.access(path, os.W_OK):
        return True
    if os.name == "nt" and path.is_dir():  # Windows gives a folder's own mark no meaning.
        return False
    # An administrator could write all the same, but the mark says that the owner wants no change.
    return path.stat().st_mode & _ANYONE_MAY_WRITE == 0


@contextmanager
def blaming(path: StrPath) -> Iterator[None]:
    """Name the user's file in an error, and not a hidden one of ours."""
    try:
        yield
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else str(error)
        raise OSError(error.errno or errno.EIO, cause, os.fspath(path)) from None


def write_files(contents: Iterable[tuple[StrPath, bytes]]) -> None:
    """Write all the files or none. Each is drafted beside its place before any is renamed."""
    drafts: list[tuple[StrPath, Path, Path]] = []
    try:
        for path, data in contents:
            target = require_output(path)
            draft = target.with_name(TEMPORARY_PREFIX + os.urandom(8).hex())
            drafts.append((path, target, draft))
            with blaming(path):
                _write_draft(draft, target, data)
        for path, target, draft in drafts:
            with blaming(path):
                os.replace(draft, target)
    finally:
        for _, _, draft in drafts:
            draft.unlink(missing_ok=True)


def _write_draft(draft: Path, target: Path, data: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("xb") as stream:
        if target.exists():
            # Windows cannot replace a file that Excel has open, and this finds that out in time.
            target.open("r+b").close()
            _take_over_rights(draft, target.stat())
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())  # Or a power cut could leave an empty file in place.


def _take_over_rights(draft: Path, old: os.stat_result) -> None:
    # A member of the group may keep that, and only an administrator the owner. Windows has neither.
    with suppress(OSError, AttributeError):
        os.chown(draft, -1, old.st_gid)
        os.chown(draft, old.st_uid, -1)
    draft.chmod(old.st_mode)


def write_bytes(path: StrPath, contents: bytes) -> None:
    write_files([(path, contents)])


def write_text(path: StrPath, text: str) -> None:
    write_bytes(path, text.encode())


def append_text(path: StrPath, text: str) -> None:
    """Add to the end of a file: all of the text or, if the disk is full, none of it."""
    addition = text.encode()
    with blaming(path), open(path, "r+b", buffering=0) as file:
        end = file.seek(0, os.SEEK_END)
        if file.write(addition) != len(addition):
            file.truncate(end)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
