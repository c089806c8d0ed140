"""Listing and writing the d20."""

import multiprocessing
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import pyarrow.dataset
import pyarrow.parquet as pq

import dwevo
from dwevo._enumeration.dataset import write_dataset
from dwevo._enumeration.listing import Listing
from dwevo._enumeration.wanted import wanted_dice
from dwevo._support.work import in_order

from .measure import Row, by_rate, by_time, duration, peak_megabytes, run_python, seconds

_SMALL_LOOP = """
import numba, numpy, pyarrow.parquet

@numba.njit
def total(numbers):
    found = 0
    for number in numbers:
        found += number
    return found

total(numpy.arange(5))
"""

_FLOOR = """
import json, sys, numba, pyarrow.csv, pyarrow.parquet as pq

folder, out = sys.argv[1:]
table = pq.ParquetFile(f"{folder}/dwevo.parquet").read()
pq.write_table(table, f"{out}/floor.parquet", compression="zstd")
pyarrow.csv.write_csv(table, f"{out}/floor.csv")
with open(f"{out}/floor.json", "w") as file:
    file.write(json.dumps(table.to_pylist()))
"""


def cold_build() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:

        def build() -> None:
            empty = tempfile.mkdtemp(dir=scratch)
            run_python("-m", "dwevo", "build", "--out", empty, NUMBA_CACHE_DIR=empty)

        ours, theirs = seconds(build, lambda: run_python("-c", _SMALL_LOOP))
    peer = "Import numba and pyarrow, and compile a small loop"
    yield by_time("`dwevo build` with an empty kernel cache", ours, peer, theirs)


def our_rate(threads: int) -> float:
    start = time.perf_counter()
    return sum(map(len, dwevo.iter_dice(20, threads=threads))) / (time.perf_counter() - start)


def sage_rate() -> float:
    """Sage builds each sum from the one below, so it is timed on a sum that it can finish."""
    import sage.all__sagemath_combinat  # noqa: F401
    from sage.combinat.integer_vectors_mod_permgroup import IntegerVectorsModPermutationGroup
    from sage.groups.perm_gps.permgroup import PermutationGroup

    group = PermutationGroup([[face + 1 for face in turn] for turn in dwevo.solid(20).rotations])
    dice = IntegerVectorsModPermutationGroup(group, sum=9)
    start = time.perf_counter()
    listed = sum(1 for _ in dice)
    assert listed == dwevo.count_dice(20, 9)
    return listed / (time.perf_counter() - start)


def listing() -> Iterator[Row]:
    dwevo.find_dice(12)  # Compiles.
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        sage = pool.apply(sage_rate)
        rounds = [(our_rate(1), our_rate(2), sum(pool.map(our_rate, [1, 1], 1))) for _ in range(4)]
    one, two, processes = map(max, zip(*rounds, strict=True))
    yield by_rate("List the d20, one thread", one, "Sage", sage)
    yield by_rate("List the d20, two threads", two, "Sage", sage)
    yield by_rate("List the d20, two threads", two, "two processes together", processes)


def writing() -> Iterator[Row]:
    dice = Listing(wanted_dice(20, 16))
    with tempfile.TemporaryDirectory() as scratch:
        write_dataset(dice, Path(scratch, "sample"), 2)
        tables = [
            pq.read_table(part).combine_chunks()
            for part in sorted(Path(scratch, "sample").iterdir())
        ]

        def write(part: int) -> None:
            pq.write_table(tables[part], Path(scratch, f"{part}.parquet"), compression="zstd")

        ours, theirs = seconds(
            lambda: write_dataset(dice, tempfile.mkdtemp(dir=scratch), 2),
            lambda: list(in_order(write, range(len(tables)), 2)),
            repeats=3,
        )
    peer = "pyarrow alone, on two threads too"
    yield by_rate(
        "List and write the d20 with sum 16", dice.count / ours, peer, dice.count / theirs
    )


def whole_d20() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        peaks, command = [], ("-m", "dwevo", "enumerate", "--sides", "20", "--out", folder)
        (time,) = seconds(lambda: peaks.append(peak_megabytes(*command)), repeats=1)
        rows = pyarrow.dataset.dataset(folder).count_rows()
        size = sum(part.stat().st_size for part in Path(folder).iterdir())
    figures = f"{rows:,} dice, {duration(time)}, {peaks[0]:,.0f} MB of memory"
    yield "Write the whole d20", f"{figures}, {size / 10**6:,.0f} MB on disk", "", "", ""


def large_catalogue() -> Iterator[Row]:
    """Build, check and use the 22,677 d12, each in a process of its own."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = str(Path(scratch, "d12"))
        build = ("-m", "dwevo", "build", "--sides", "12", "--out")
        run_python(*build, folder)  # This also compiles the search.
        tasks = {
            "Build": lambda: run_python(*build, tempfile.mkdtemp(dir=scratch)),
            "Check": lambda: run_python("-m", "dwevo", "check", folder),
            "Show one of": lambda: run_python(
                "-m", "dwevo", "show", "d12x" + "1" * 12, "--catalogue", folder
            ),
        }
        floor, *ours = seconds(lambda: run_python("-c", _FLOOR, folder, scratch), *tasks.values())
    for task, took in zip(tasks, ours, strict=True):
        yield by_time(
            f"{task} the 22,677 d12", took, "Read their rows and write three files", floor
        )


def widest_catalogues() -> Iterator[Row]:
    """The families with the most cells that `build` allows: by columns, and by rows."""
    for sides, total in (("4", "142"), ("6", "46")):
        with tempfile.TemporaryDirectory() as folder:
            build = ["build", "--sides", sides, "--total", total, "--out"]
            for task, command in {"Build": build, "Check": ["check"]}.items():
                start = time.perf_counter()
                peak = peak_megabytes("-m", "dwevo", *command, folder)
                took = duration(time.perf_counter() - start)
                yield f"{task} the d{sides} with sum {total}", f"{took}, {peak:.0f} MB", "", "", ""
