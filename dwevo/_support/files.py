"""Finding the shipped data, and writing files so that nothing is lost."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dwevo._support.errors import BadInput

StrPath = str | os.PathLike[str]
DRAFT_SUFFIX = ".tmp"


def data_path(name: str) -> Path:
    """A shipped data file: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "_data"
    return (installed if installed.is_dir() else package.parent / "catalogue") / name


def existing_file(path: StrPath) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise BadInput(f"expected the path of a file, not {path!r}")
    file = Path(path)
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


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Yield a hidden draft beside `path`, and rename it into place if the block succeeds."""
    target = Path(path).resolve()  # Write through a link rather than over it.
    if target.exists() and not target.is_file():
        raise BadInput(f"{path} is not a regular file; give the name of a file to write")
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}{DRAFT_SUFFIX}")
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: StrPath, text: str) -> None:
    with replacing(path) as draft:
        draft.write_bytes(text.encode())
