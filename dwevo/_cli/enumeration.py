"""The command enumerate."""

from __future__ import annotations

import json
import sys
from typing import TYPE_CHECKING, Any

from dwevo._cli import console
from dwevo._cli.options import Commands, Options, command
from dwevo._enumeration.counting import count
from dwevo._enumeration.wanted import SYMMETRIES, wanted_dice
from dwevo._support.errors import BadInput
from dwevo._support.files import read_small

if TYPE_CHECKING:
    from dwevo._enumeration.listing import Listing

_PRINTED_AT_ONCE = 10_000
_MAX_GROUP_BYTES = 20 * 10**6


def add_commands(commands: Commands) -> None:
    parser = command(commands, "enumerate", enumerate_dice, "json", "threads")
    parser.add_argument("--sides", type=int, metavar="N", help="4, 6, 8, 10, 12 or 20 (default: 6)")
    parser.add_argument("--total", type=int, metavar="T", help="the faces' sum (default: N)")
    parser.add_argument(
        "--symmetry", choices=SYMMETRIES, default="rotation", help="default: rotation"
    )
    parser.add_argument("--least", type=int, default=0, metavar="N", help="the least face")
    parser.add_argument("--greatest", type=int, metavar="N", help="the greatest face")
    parser.add_argument("--group", metavar="FILE", help="a JSON list of permutations, for a solid")
    result = parser.add_mutually_exclusive_group()
    result.add_argument("--count", action="store_true", help="count the dice, and list none")
    result.add_argument("--out", metavar="DIR", help="write a Parquet dataset, or resume one")


def enumerate_dice(options: Options) -> None:
    """List or count the dice of any solid and sum. Rows are printed as CSV."""
    group = None if options.group is None else _read_group(options.group)
    dice = wanted_dice(
        options.sides, options.total, options.symmetry, options.least, options.greatest, group
    )
    if options.count:
        if options.json:
            console.show_json({"count": count(dice)}, on_one_line=True)
        else:
            print(count(dice))
        return
    from dwevo._enumeration.dataset import write_dataset
    from dwevo._enumeration.listing import Listing
    from dwevo._support.work import thread_count

    listing = Listing(dice)
    threads = thread_count(options.threads)
    if options.out is None:
        _print_rows(listing, threads, options.json)
        return
    written = write_dataset(listing, options.out, threads)
    if options.json:
        console.show_json({"count": listing.count, "path": options.out, **written._asdict()})
    else:
        console.say(
            f"{options.out} holds {listing.count:,} dice, as Burnside's lemma counts: "
            f"{written.bytes / 10**6:,.1f} MB in {written.parts:,} parts "
            f"({written.new_parts:,} new)"
        )


def _read_group(path: str) -> Any:
    contents = read_small(path, _MAX_GROUP_BYTES)
    try:
        return json.loads(contents) or []
    except (ValueError, RecursionError):
        raise BadInput(f"{path} is not JSON such as [[0, 1, 2], [1, 2, 0], [2, 0, 1]]") from None


def _print_rows(listing: Listing, threads: int, as_json: bool) -> None:
    from dwevo._support.work import progress_bar

    form = ",".join(["%d"] * listing.wanted.sides)
    if as_json:
        form = f"[{form}]"
        print("[", end="")
    else:
        print(",".join(listing.column_names), end="")
    between = ",\n" if as_json else "\n"
    before = "\n"

    with progress_bar(listing.count, "dice", shown=not sys.stdout.isatty()) as bar:
        for chunk in listing.chunks(threads):
            for first in range(0, len(chunk), _PRINTED_AT_ONCE):
                rows = chunk[first : first + _PRINTED_AT_ONCE].tolist()
                print(before + between.join(form % tuple(row) for row in rows), end="")
                before = between
                bar.update(len(rows))
    print("\n]" if as_json else "")
