"""Write all that is generated and shows a letter, after correcting the letters from a list."""

import argparse
import io
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, redirect_stdout
from pathlib import Path

import matplotlib_fontja  # noqa: F401 - it brings a Japanese font, for a machine that has none.

import dwevo
from dwevo._catalogue.families import DWEVO
from dwevo._catalogue.letters import SOURCE
from dwevo._catalogue.naming import held_names
from dwevo._cli import console
from dwevo._cli import main as command
from dwevo._support.files import write_bytes
from dwevo._support.text import csv_text

ROOT = Path(__file__).resolve().parents[1]
CATALOGUE = ROOT / "catalogue"
TEN_OF_EACH = "BPZ"  # The dice of the picture in docs/pictures.md.
ENGLISH_WORD = r"[AI]\s[a-z*`]"  # Two of our letters also open sentences.
GENERATED_TABLE = re.compile(r"<!-- [\w-]+ -->.*?<!-- end -->", re.DOTALL)


def require_passed(report: dwevo.Report) -> None:
    if not report.passed:
        raise dwevo.BadInput("; ".join([*report.faults, *report.notes]))


def corrected_source(names: str, encoding: str | None) -> bytes:
    """Return names.csv as a list would leave it. A trial build applies the rules of --names."""
    with tempfile.TemporaryDirectory() as folder:
        report = dwevo.build(folder, names, encoding=encoding)
        require_passed(report)
        dice = dwevo.load(folder).dice(zero=True)
    for note in report.notes:
        if note.startswith(names):  # The others are about the trial.
            console.warn(note)
    return csv_text(["name", "id"], [(die.name, die.id) for die in dice]).encode()


def build_catalogue(names: str | None, encoding: str | None) -> None:
    """Write names.csv and the catalogue, or neither."""
    source = CATALOGUE / SOURCE
    original = source.read_bytes()
    try:
        if names is not None:
            write_bytes(source, corrected_source(names, encoding))
        require_passed(dwevo.build(CATALOGUE))
    except BaseException:
        if source.read_bytes() != original:
            write_bytes(source, original)
        raise


def write_tables() -> None:
    # Importing these looks dice up, so it must wait for the build.
    from . import catalogue_tables
    from .analysis import auction
    from .analysis.__main__ import rewrite

    for name, table in catalogue_tables.TABLES.items():
        rewrite(name, table(), "catalogue.md")
    rewrite("worth", auction.worth())


def commands() -> Iterator[str]:
    yield "page --out docs/index.html"
    yield "models --out docs/make/set.3mf"
    for language, ending in (("en", ".pdf"), ("ja", "-ja.pdf")):
        sheet = f"--paper both --language {language}"
        yield f"nets {sheet} --out docs/make/nets{ending}"
        yield f"nets --stickers {sheet} --out docs/make/stickers{ending}"
        yield f"key {sheet} --out docs/make/key{ending}"
    for plot in ("set", "faces", "duels"):
        yield f"plot {plot} --out docs/pictures/{plot}.png"
    if set(TEN_OF_EACH) <= {die.name for die in dwevo.dice()}:
        others = " ".join(f"--versus 10{name}" for name in TEN_OF_EACH)
        yield f"plot odds 10bag {others} --out docs/pictures/ten.png"
    for name in dwevo.puzzles():
        yield f"puzzle {name} --out docs/pictures/{name}-goal.png"
        yield f"puzzle {name} --solution --out docs/pictures/{name}-solved.png"


def files_that_say(pattern: str) -> str:
    """List the files written by hand that have a pattern."""
    found = []
    for place in ("README.md", "docs/*.md", "dwevo/**/*.py", "dwevo/_page/*.json"):
        for file in sorted(ROOT.glob(place)):
            if re.search(pattern, GENERATED_TABLE.sub("", file.read_text("utf-8"))):
                found.append(file.relative_to(ROOT).as_posix())
    return ", ".join(found)


def say_what_is_left(before: dict[str, str]) -> None:
    changed = [die for die in dwevo.dice(zero=True) if die.name != before[die.id]]
    for die in changed:
        console.say(f"{die.id} was {before[die.id]}, and is now {die.name}.")
    if not changed:
        console.say("No name changed.")

    console.say("Left to do by hand:")
    if changed:
        old_names = "|".join(re.escape(before[die.id]) for die in changed)
        naming_one = f"(?<![A-Za-z])(?!{ENGLISH_WORD})({old_names})(?![A-Za-z])"
        console.say("- Correct the examples that name those dice. The tests run them. Look in:")
        console.say_wrapped(files_that_say(naming_one), "    ")
        console.say("- Take the pictures of the page again:")
        console.say("    .venv/bin/python -m scripts.page_pictures")
        console.say("- Say in CHANGELOG.md which names have changed.")
    console.say('- Once the letters are the authors\' own, take the word "provisional" out of:')
    console.say_wrapped(files_that_say("provisional|仮のもの"), "    ")


def main() -> int:
    parser = argparse.ArgumentParser("python3 scripts/run.py regenerate", description=__doc__)
    parser.add_argument("names", nargs="?", metavar="FILE", help="as for `dwevo build --names`")
    parser.add_argument("--encoding", metavar="NAME", help="of a CSV file (default: UTF-8)")
    options = parser.parse_args()
    if options.names is None and options.encoding is not None:
        parser.error("--encoding describes a FILE of names")
    console.prepare()

    # The package reads its dice once, so nothing may look one up before the build.
    try:
        before = dict(held_names(CATALOGUE, DWEVO).by_id)
        build_catalogue(options.names, options.encoding)
    except (dwevo.BadInput, OSError) as error:
        console.warn(f"error: {error}")
        return 2
    write_tables()
    console.say("wrote catalogue/, and the tables of docs/catalogue.md and docs/analysis.md")

    with chdir(ROOT):
        for line in commands():
            with redirect_stdout(io.StringIO()):
                exit_code = command([*line.split(), "--force"])
            if exit_code:
                return exit_code
            console.say(f"wrote {line.split()[-1]}")
    say_what_is_left(before)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
