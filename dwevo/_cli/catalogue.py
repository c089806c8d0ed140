"""The commands build, check, list and show."""

from __future__ import annotations

import sys
import textwrap
from argparse import BooleanOptionalAction
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import dwevo
from dwevo._catalogue.lookup import Catalogue
from dwevo._cli import console
from dwevo._cli.options import Commands, Options, add_force, check_output, chosen_catalogue, command
from dwevo._notation.dice_lists import having_numbers, parse_dice, parse_dice_words
from dwevo._pieces.cube import net_text
from dwevo._pieces.die import Die
from dwevo._pieces.rows import as_csv, catalogue_columns, catalogue_rows, why_outside_family
from dwevo._support.errors import BadInput
from dwevo._support.files import holds, would_lose, write_bytes

if TYPE_CHECKING:
    from dwevo._catalogue.report import Check, Report

_MOST_DRAWN = 3  # Of the dice that are missing.
_MOST_FAULTS = 30  # Printed for one check. JSON has them all.


def add_commands(commands: Commands) -> None:
    parser = command(commands, "build", build, "json", "encoding")
    parser.add_argument("--out", metavar="DIR", default="catalogue", help="default: catalogue")
    parser.add_argument("--sides", type=int, metavar="N", help="4, 6, 8, 10, 12 or 20 (default: 6)")
    parser.add_argument("--total", type=int, metavar="T", help="the faces' sum (default: N)")
    parser.add_argument("--names", metavar="FILE", help="rename the dice that this list names")
    parser.add_argument("--letters-by", metavar="WHO", help="whose they are (default: the file's)")
    add_force(parser)

    parser = command(commands, "check", check, "json", "catalogue")
    parser.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="default: the one in --catalogue, or else the shipped one and ./catalogue",
    )
    parser.add_argument(
        "--strict",
        action="store_true",
        help="fail on letters that differ from --catalogue's, or from ours; "
        "with no FILE, this checks the installed catalogue too",
    )

    parser = command(commands, "list", list_dice, "catalogue")
    parser.add_argument(
        "--zero", action=BooleanOptionalAction, default=True, help="include the blank die"
    )
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print every column as JSON")
    formats.add_argument("--csv", action="store_true", help="print every column as CSV")
    parser.add_argument("--excel", action="store_true", help="CSV, marked as UTF-8 for Excel")
    parser.add_argument("--out", metavar="FILE", help="write that form for Excel to a file")
    add_force(parser)

    parser = command(commands, "show", show, "json", "catalogue")
    parser.add_argument(
        "die", nargs="+", metavar="DIE", help="a name, an id, six faces, or numbers"
    )


def build(options: Options) -> None:
    """Enumerate the dice, check them, and write the catalogue."""
    report = dwevo.build(
        options.out,
        options.names,
        sides=options.sides,
        total=options.total,
        encoding=options.encoding,
        letters_by=options.letters_by,
        force=options.force,
        ignore=options.ignore,
    )
    options.exit_code = 0 if report.passed else 1
    _report(report, options)


def check(options: Options) -> None:
    """Check a catalogue or a list of dice against a fresh enumeration."""
    from dwevo._reader.ignoring import ignoring

    # With no FILE, --catalogue is checked. If it is sound, --strict then compares ours with it.
    path = options.catalogue if options.file is None else options.file
    has_two = options.catalogue is not None and options.file is not None
    pins_ours = options.strict and options.catalogue is not None and options.file is None
    with ignoring(options.ignore) as options.ignore:
        reference = chosen_catalogue(options) if has_two else None
        strict = options.strict and not pins_ours
        report = dwevo.check(
            path, options.encoding, reference, strict=strict, ignore=options.ignore
        )
    if pins_ours and report.passed:
        ours = dwevo.check(None, None, chosen_catalogue(options), strict=True)
        copy = dwevo.Check(f"{path} passes every check", ())
        report = ours._replace(checks=(copy, *ours.checks))
        path = None
    options.exit_code = 0 if report.passed else 1

    checked = dwevo.catalogue_path().parent if path is None else path
    if not options.json:
        remark = " (the installed catalogue)" if path is None else ""
        console.say(f"Checked {checked}{remark}")
    _report(report, options, path=str(checked))


def list_dice(options: Options) -> None:
    """Print the catalogue."""
    catalogue = chosen_catalogue(options)
    dice = catalogue.dice(options.zero)
    if options.excel or options.out is not None:
        _list_for_excel(dice, options)
    elif options.json:
        console.show_json(catalogue_rows(dice))
    elif options.csv:
        columns = catalogue_columns(dice)
        spellings = zip(columns["name"], columns["ascii_name"], strict=True)
        columns["name"] = [name if console.can_show(name) else alias for name, alias in spellings]
        print(as_csv(columns), end="")
    else:
        header = ("name", "id", "numbers", "variance", "symmetries", "mirror image")
        console.show_table(header, map(_summary, dice), "lllrrl")
        console.say()
        console.say_wrapped(catalogue.letters)


def _summary(die: Die) -> tuple[object, ...]:
    mirror = "" if die.mirror == die else console.label(die.mirror)
    numbers = console.spaced(die.numbers)
    return console.label(die), die.id, numbers, die.variance, die.symmetries, mirror


def _list_for_excel(dice: Sequence[Die], options: Options) -> None:
    if options.json:
        raise BadInput("--excel and --out give CSV; leave out --json")
    check_output(options)
    contents = as_csv(catalogue_columns(dice)).replace("\n", "\r\n").encode("utf-8-sig")
    if options.out is None:
        sys.stdout.buffer.write(contents)
    else:
        _write_list(Path(options.out), contents, options.force)


def _write_list(path: Path, contents: bytes, force: bool) -> None:
    """Write the list for Excel, but not over one that somebody may have edited there."""
    is_free = not path.exists() or holds(path, b"") or holds(path, contents)
    if not is_free and not force:
        raise would_lose(path, "differs from this list")
    write_bytes(path, contents)
    console.say(f"wrote {path}")


def show(options: Options) -> None:
    """Print dice with their nets. Numbers such as 3-2-1-0-0-0 list the dice that have them."""
    catalogue = chosen_catalogue(options)
    dice = _dice_to_show(options.die, catalogue)
    if options.json:
        rows = catalogue_rows(dice, among=catalogue.dice(zero=True))
        is_a_list = len(dice) > 1 or _are_numbers(options.die[0], catalogue)
        console.show_json(rows if is_a_list else rows[0])
        return
    for at, die in enumerate(dice):
        if at > 0:
            print()
        _show_die(die)


def _dice_to_show(words: Sequence[str], catalogue: Catalogue) -> list[Die]:
    with suppress(BadInput):
        return parse_dice(" ".join(words), catalogue)  # One name may have spaces.
    dice = []
    for are_numbers, run in groupby(words, key=lambda word: _are_numbers(word, catalogue)):
        if are_numbers:
            for word in run:
                dice += having_numbers(word, catalogue.dice(zero=True))
        else:
            dice += parse_dice_words(list(run), catalogue)
    return dice


def _are_numbers(word: str, catalogue: Catalogue) -> bool:
    """Return whether a word is a set of numbers, and not faces in order, one face, or a name."""
    dice = catalogue.dice(zero=True)
    is_another = "," in word or len(word) == 1 or any(die.name == word for die in dice)
    return not is_another and bool(having_numbers(word, dice))


def _show_die(die: Die) -> None:
    console.say(die.id if die.name == die.id else f"{console.label(die)}  {die.id}")
    picture = net_text(die.faces) if die.sides == 6 else console.spaced(die.faces)
    print(f"\n{picture}\n")
    if not die.is_dwevo:
        console.say(f"not a Dwevo: {why_outside_family(die)}")
    symmetries = f"{die.symmetries} of {len(dwevo.solid(die.sides).rotations)}"
    console.say(f"mean {die.mean}, variance {die.variance}, symmetries {symmetries}")
    mirror = "itself" if die.mirror == die else console.label(die.mirror)
    console.say(f"mirror image: {mirror}")
    print(f"\n{die.distribution}")


def _report_as_json(report: Report) -> dict[str, object]:
    checks = [
        {"check": check.title, "passed": not check.faults, "faults": check.faults}
        for check in report.checks
    ]
    return {
        "passed": report.passed,
        "checks": checks,
        "missing": [die.id for check in report.checks for die in check.missing],
        "notes": report.notes,
        "files": [{"path": str(path), "written": written} for path, written in report.files],
    }


def _show_faults(faults: Sequence[str]) -> None:
    for fault in faults[:_MOST_FAULTS]:
        console.say(f"        {fault}")
    if len(faults) > _MOST_FAULTS:
        console.say(f"        and {len(faults) - _MOST_FAULTS:,} more, which --json lists")


def _show_missing(check: Check) -> None:
    """Draw the first few of the dice that are missing, and list the rest."""
    for fault, die in zip(check.faults, check.missing[:_MOST_DRAWN], strict=False):
        _show_faults([fault])
        if die.sides == 6:
            print(textwrap.indent(net_text(die.faces), " " * 10))
    rest = check.missing[_MOST_DRAWN:]
    if rest:
        names = [die.id if die.name == die.id else f"{die.id} ({die.name})" for die in rest]
        console.say_wrapped(f"{len(rest):,} more are missing: " + ", ".join(names), " " * 8)


def _report(report: Report, options: Options, **json_extras: object) -> None:
    if options.json:
        console.show_json(json_extras | _report_as_json(report))
        return
    for check in report.checks:
        console.say(f"FAIL  {check.title}" if check.faults else f"ok    {check.title}")
        if check.missing:
            _show_missing(check)
        else:
            _show_faults(check.faults)
    for note in report.notes:
        console.say_wrapped(note)
    for path, written in report.files:
        console.say(f"wrote {path}" if written else f"unchanged: {path}")
    failed = [check for check in report.checks if check.faults]
    if failed:
        console.say(f"{len(failed)} of {len(report.checks)} checks failed.")
    else:
        console.say("All checks passed.")
