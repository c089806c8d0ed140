"""Polynomials packed into integers, and the limit on exact work.

Weights outgrow int64, so they are Python's integers. A polynomial is one integer too, with `width`
bytes for the weight of each power: its value at x = 256^width. Multiplying by x is then a shift,
and CPython's own loops do the arithmetic. Only the weights that are read must fit their bytes.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from decimal import Decimal
from typing import Any, TypeVar

from dwevo._support.errors import BadInput

Item = TypeVar("Item")

# Work is counted in bytes of big-integer arithmetic. The limit is about a minute.
MAX_WORK = 10**11
OBJECT_BYTES = 100  # What one small operation in Python costs, in that unit.
_DENSE_BYTES = 128  # Up to this size, one multiplication beats a shift for each term.
_is_forecasting = ContextVar("is_forecasting", default=False)


def width_for(greatest_weight: int) -> int:
    return greatest_weight.bit_length() // 8 + 1


class _Sparse:
    def __init__(self, shifts: list[tuple[int, int]]) -> None:
        self._shifts = shifts

    def __rmul__(self, packed: int) -> int:
        return sum([packed * weight << shift for shift, weight in self._shifts])


def factor(terms: Mapping[int, int], width: int) -> Any:
    """The polynomial with these weights by power, as something to multiply a packed one by."""
    shifts = [(8 * width * power, weight) for power, weight in terms.items()]
    if width * max(terms, default=0) > _DENSE_BYTES:
        return _Sparse(shifts)
    return sum([weight << shift for shift, weight in shifts])


def unpacked(packed: int, width: int) -> list[int]:
    """The weight of each power, up to the highest that has any."""
    data, read = packed.to_bytes(packed.bit_length() // 8 + 1, "little"), int.from_bytes
    return [read(data[at : at + width], "little") for at in range(0, len(data), width)]


def require_work(work: int, cause: str = "") -> None:
    if _is_forecasting.get():
        raise _Forecast(work)
    if work > MAX_WORK:
        raise BadInput(
            f"this is {Decimal(work // MAX_WORK + 1):,.9g} times the limit on exact work, "
            f"which is about a minute; {cause}use fewer dice or smaller faces, or estimate it "
            "with dwevo roll --times N (Bag.sample in Python)"
        )


class _Forecast(Exception):
    pass


def work_of(question: Callable[[], object]) -> int:
    """What a question would cost, without answering it. Each states its work before it starts."""
    token = _is_forecasting.set(True)
    try:
        question()
    except _Forecast as forecast:
        return forecast.args[0]
    finally:
        _is_forecasting.reset(token)
    return 0


def watched(steps: Sequence[Item], work: int) -> Iterable[Item]:
    """The steps, with a progress bar if they will take seconds."""
    if work < MAX_WORK // 30:
        return steps
    from dwevo._support.work import with_progress

    return with_progress(steps, len(steps), "steps")
