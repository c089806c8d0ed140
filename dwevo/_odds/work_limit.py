"""The limit on exact work. Each question estimates its work first, and is refused at once.

Work is counted in bytes of big-integer arithmetic. The estimates were fitted to measured times.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import TypeVar

from dwevo._support.errors import BadInput

Item = TypeVar("Item")

MAX_BYTE_STEPS = 10**11  # About a minute.
BRIEF_WORK = MAX_BYTE_STEPS // 30  # About two seconds.
OBJECT_BYTES = 100  # What one small operation in Python costs.
WORK_PER_BYTE_HELD = 100  # Counting memory as work too keeps it under a gigabyte.


def require_work(work: int, cause: str = "") -> None:
    """Refuse work that is past the limit."""
    if work > MAX_BYTE_STEPS:
        raise BadInput(
            f"this is {Decimal(work // MAX_BYTE_STEPS + 1):,.9g} times the limit on exact work, "
            f"which is about a minute; {cause}use fewer dice or smaller faces, or estimate it "
            "with dwevo roll --times N (Bag.sample in Python)"
        )


def watched(steps: Sequence[Item], work: int) -> Iterable[Item]:
    """Return the steps, with a progress bar if they will take seconds."""
    if work < BRIEF_WORK:
        return steps
    from dwevo._support.work import with_progress

    return with_progress(steps, len(steps), "steps")
