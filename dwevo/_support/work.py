"""Long work: spreading it over threads, and showing how far it is."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from tqdm import tqdm

from dwevo._support.arguments import whole

Job = TypeVar("Job")
Result = TypeVar("Result")
MAX_THREADS = 256


def thread_count(threads: int | None) -> int:
    """The threads asked for, or one for each core that this process may use."""
    if threads is not None:
        return whole(threads, "threads", 1, MAX_THREADS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_order(
    work: Callable[[Job], Result], jobs: Iterable[Job], threads: int, ahead: int = 2
) -> Iterator[Result]:
    """Map `work` over `jobs` on a pool, with at most `ahead` jobs for each thread under way.

    Compiled code ignores Ctrl-C, so each job should be short. The pool lives no longer than the
    call, which keeps a forked child from inheriting dead threads.
    """
    if threads == 1:
        yield from map(work, jobs)
        return
    pool = ThreadPoolExecutor(threads)
    under_way: deque[Future[Result]] = deque()
    try:
        for job in jobs:
            under_way.append(pool.submit(work, job))
            if len(under_way) >= ahead * threads:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def progress_bar(total: int, unit: str, shown: bool = True, done: int = 0) -> tqdm:
    """A bar on standard error, which appears only once the work has proved slow."""
    on_screen = sys.stderr is not None and sys.stderr.isatty()
    return tqdm(
        total=total,
        initial=done,
        unit=f" {unit}",
        unit_scale=total > 10**4,
        disable=not shown or sys.stderr is None,
        delay=2,
        mininterval=0.2 if on_screen else 5,
        smoothing=0.05,
        leave=False,
    )


def with_progress(items: Iterable[Result], total: int, unit: str) -> Iterator[Result]:
    """The items, under a bar that counts each one once the caller is done with it."""
    with progress_bar(total, unit) as bar:
        for item in items:
            yield item
            bar.update()
