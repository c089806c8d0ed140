"""Long work: spreading it over threads, and showing how far it is."""

import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from typing import TypeVar

from tqdm import tqdm

from dwevo._support.arguments import whole
from dwevo._support.machine import cores

Job = TypeVar("Job")
Result = TypeVar("Result")
MAX_THREADS = 256
_GRACE = 0.4  # Seconds for which Ctrl-C waits for jobs to tidy up.
_worker = threading.local()


def thread_count(threads: int | None) -> int:
    """Return the threads asked for, or one for each core that this process may use."""
    return cores() if threads is None else whole(threads, "threads", 1, MAX_THREADS)


def stop_if_abandoned() -> None:
    """End a job of `in_order` if its caller has stopped. Ctrl-C reaches only the main thread."""
    abandoned = getattr(_worker, "abandoned", None)
    if abandoned is not None and abandoned.is_set():
        raise CancelledError


def in_order(
    work: Callable[[Job], Result], jobs: Iterable[Job], threads: int, ahead: int = 2
) -> Generator[Result, None, None]:
    """Map `work` over `jobs` on a pool, with at most `ahead` jobs for each thread under way.

    Compiled code ignores Ctrl-C, so each job should be short or call `stop_if_abandoned`. The pool
    lives no longer than the call, which keeps a forked child from inheriting dead threads.
    """
    if threads == 1:
        yield from map(work, jobs)
        return
    abandoned = threading.Event()

    def start_worker() -> None:
        _worker.abandoned = abandoned

    pool = ThreadPoolExecutor(threads, initializer=start_worker)
    under_way: deque[Future[Result]] = deque()
    patience = None
    try:
        for job in jobs:
            under_way.append(pool.submit(work, job))
            if len(under_way) >= ahead * threads:
                yield _first_result(under_way)
        while under_way:
            yield _first_result(under_way)
    except KeyboardInterrupt:
        patience = _GRACE
        raise
    finally:
        abandoned.set()
        for future in under_way:
            future.cancel()
        wait([future for future in under_way if not future.cancelled()], patience)
        pool.shutdown(wait=patience is None)


def _first_result(under_way: deque[Future[Result]]) -> Result:
    under_way[0].result()  # It stays in the queue while Ctrl-C may come.
    return under_way.popleft().result()


def progress_bar(total: int | None, unit: str, shown: bool = True, done: int = 0) -> tqdm:
    """Return a bar on standard error, which appears only once the work has proved slow."""
    on_screen = sys.stderr is not None and sys.stderr.isatty()
    return tqdm(
        total=total,
        initial=done,
        unit=f" {unit}",
        unit_scale=total is None or total > 10**4,
        disable=not shown or sys.stderr is None,
        delay=2,
        mininterval=0.2 if on_screen else 5,  # Seconds. A log file keeps every update.
        smoothing=0.05,
        leave=False,
    )


def with_progress(items: Iterable[Result], total: int, unit: str) -> Iterator[Result]:
    """Yield the items, under a bar that counts each one once the caller is done with it."""
    with progress_bar(total, unit) as bar:
        for item in items:
            yield item
            bar.update()
