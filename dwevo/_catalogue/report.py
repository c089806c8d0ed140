"""What checking or building a catalogue found."""

from pathlib import Path
from typing import NamedTuple

from dwevo._pieces.die import Die
from dwevo._support.public import public_record


@public_record
class Check(NamedTuple):
    """One claim about a list of dice, and what was found to be wrong with it.

    Attributes
    ----------
    title : str
        The claim.
    faults : tuple of str
        A message for each thing that contradicts it. It is empty if the claim holds.
    missing : tuple of Die
        The dice that the list lacks, if the claim is about those.

    Examples
    --------
    >>> dwevo.check().checks[0]
    Check(title='the metadata and the columns are ours', faults=(), missing=())
    """

    title: str
    faults: tuple[str, ...]
    missing: tuple[Die, ...] = ()


@public_record
class Report(NamedTuple):
    """What `build` or `check` found.

    Attributes
    ----------
    checks : tuple of Check
        Each claim that was checked.
    notes : tuple of str
        Remarks that are no faults, such as a row that was skipped.
    files : tuple of (Path, bool)
        For `build`: each file of the catalogue, and whether it had to be written.

    Examples
    --------
    >>> report = dwevo.check()
    >>> report.passed, report.faults
    (True, ())
    """

    checks: tuple[Check, ...]
    notes: tuple[str, ...] = ()
    files: tuple[tuple[Path, bool], ...] = ()

    @property
    def faults(self) -> tuple[str, ...]:
        """A message for everything that is wrong, each after the title of its check."""
        return tuple(f"{check.title}: {fault}" for check in self.checks for fault in check.faults)

    @property
    def passed(self) -> bool:
        """Whether there is no fault."""
        return not self.faults
