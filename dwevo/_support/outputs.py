"""Pictures, models and pages: we replace only a file that we wrote, and that nobody has changed.

The cache has a record for each path that we wrote: the digest of what we put there, and which
output it was part of. Without a record that fits, a file is somebody else's, unless it has the
very bytes that we would write.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from dwevo._support.arguments import flag
from dwevo._support.cache import cache_folder, name_for
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath, holds, require_output, would_lose, write_files, write_text

_RECORDS = "written-v1"


class _Record(NamedTuple):
    digest: str
    output: str  # Stands for the path of the output's first file.


class Output:
    """One file, or a set of sheets in which later ones end in -2, -3 and so on.

    Making one refuses a place that cannot be written, so it comes before any work.
    """

    def __init__(self, path: StrPath, force: bool, sheets: int | None = None) -> None:
        require_output(path)
        first = Path(path)
        self._force = flag(force, "force")
        self._is_a_set = sheets is not None
        self.files = [first, *(_sheet(first, number) for number in range(2, (sheets or 1) + 1))]
        for file in self.files:
            require_output(file)
        self._left_over()

    def write(self, contents: Iterable[bytes]) -> list[Path]:
        """Write all the files or none, and return them."""
        finished = dict(zip(self.files, contents, strict=True))
        changed = {file: data for file, data in finished.items() if not holds(file, data)}
        for file in changed:
            is_ours = not file.exists() or holds(file, b"") or _is_as_written(file)
            if not is_ours and not self._force:
                raise would_lose(file, "is not a file that dwevo wrote, or has been changed since")
        left_over = self._left_over()  # Somebody may have been at work meanwhile.
        write_files(changed.items())
        for file in left_over:
            file.unlink()
        # With no record, other contents will be refused, which loses nothing.
        with suppress(BadInput, OSError):
            for file, data in finished.items():
                write_text(_record_path(file), f"{sha256(data).hexdigest()} {self._name}\n")
        return self.files

    @property
    def _name(self) -> str:
        return name_for(self.files[0])

    def _left_over(self) -> list[Path]:
        """Return the sheets of a longer set, which will go. Refuse any that are not as written."""
        left_over = self._later_sheets() if self._is_a_set else []
        changed = [str(file) for file in left_over if not _is_as_written(file)]
        if changed:
            raise BadInput(
                f"{', '.join(changed)} would pass for part of this set, and dwevo removes only "
                "sheets that are as it wrote them; move them away, or choose another name"
            )
        for file in left_over:
            require_output(file)
        return left_over

    def _later_sheets(self) -> list[Path]:
        """Find the sheets that this set once had, and unknown files that go on from its last."""
        first = self.files[0]
        pattern = re.compile(f"{re.escape(first.stem)}-([1-9][0-9]*){re.escape(first.suffix)}")
        names = (file.name for file in first.parent.glob("*-*"))
        numbers = sorted(int(match[1]) for match in map(pattern.fullmatch, names) if match)
        last = len(self.files)
        sheets = []
        for number in numbers:
            record = _record(_sheet(first, number))
            belongs = number == last + 1 if record is None else record.output == self._name
            if belongs and number > len(self.files):
                sheets.append(_sheet(first, number))
                last = number
        return sheets


def _sheet(first: Path, number: int) -> Path:
    return first.with_stem(f"{first.stem}-{number}")


def _record_path(file: Path) -> Path:
    return cache_folder() / _RECORDS / name_for(file)


def _record(file: Path) -> _Record | None:
    try:
        digest, output = _record_path(file).read_text("ascii").split()
    except (OSError, ValueError):
        return None
    return _Record(digest, output)


def _is_as_written(file: Path) -> bool:
    record = _record(file)
    if record is None or not file.is_file():
        return False
    return sha256(file.read_bytes()).hexdigest() == record.digest
