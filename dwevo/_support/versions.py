"""Every stored file says which of our formats it holds, and in which version."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from dwevo._support.errors import BadInput

if TYPE_CHECKING:
    from dwevo._support.files import StrPath


class NewerFormat(BadInput):
    """A file from a later release of dwevo."""


class Format(NamedTuple):
    name: str
    version: int

    def require(self, notes: Mapping[str, object], path: StrPath) -> None:
        """Refuse a file of another kind, or one from a later release."""
        if notes.get("format") != self.name:
            raise BadInput(f"{path} is not a dwevo {self.name} file: its metadata says otherwise")
        version = _stated_version(notes)
        if not version.isdecimal() or int(version) < 1:
            raise BadInput(f"{path} is damaged: its format version is {version!r}")
        self.refuse_newer(notes, path)

    def refuse_newer(self, notes: Mapping[str, object], path: StrPath) -> None:
        """Refuse a file of this kind from a later release, and let any other pass."""
        version = _stated_version(notes)
        is_this_kind = notes.get("format") == self.name
        if is_this_kind and version.isdecimal() and int(version) > self.version:
            raise NewerFormat(
                f"{path} has format version {version}, and this dwevo reads up to "
                f"{self.version}; upgrade dwevo to open it"
            )


def _stated_version(notes: Mapping[str, object]) -> str:
    return str(notes.get("format_version", ""))  # It is text in Parquet, and a number in JSON.
