"""Printing that is safe for any console and any name."""

from __future__ import annotations

import codecs
import io
import json
import os
import sys
import textwrap
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from dwevo._support import text
from dwevo._support.errors import BadInput
from dwevo._support.stored import for_json

if TYPE_CHECKING:
    from dwevo._pieces.die import Die

_WIDTH = 79


def prepare() -> None:
    """Spell out whatever the console cannot encode, rather than crash on it."""

    def spell_out(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        letter = error.object[error.start]
        spelling = text.in_ascii(letter) or ascii(letter).strip("'")
        return spelling, error.start + 1

    # Python gives None for a stream that is closed.
    sys.stdin = sys.stdin or io.StringIO()
    sys.stderr = sys.stderr or io.StringIO()
    if sys.stdout is None:
        raise BadInput("standard output is closed; send it to a file, or to the null device")
    codecs.register_error("dwevo", spell_out)
    for stream, errors in ((sys.stdout, "dwevo"), (sys.stderr, "dwevo"), (sys.stdin, "replace")):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != errors:
            stream.reconfigure(errors=errors)


def discard_output() -> None:
    """Keep the flush at exit from complaining of what could not be written."""
    with suppress(OSError, AttributeError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def can_show(words: str) -> bool:
    try:
        words.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def label(die: Die) -> str:
    return text.printable(die.name if can_show(die.name) else die.ascii_name)


def described(die: Die) -> str:
    return f"{label(die)} ({spaced(die.numbers)})"


def spaced(items: Iterable[object]) -> str:
    return " ".join(map(str, items))


def labels(dice: Iterable[Die]) -> str:
    return " ".join(map(label, dice))


def say(line: str = "") -> None:
    print(text.printable(line))


def say_wrapped(paragraphs: str, indent: str = "") -> None:
    for paragraph in paragraphs.split("\n"):
        for line in textwrap.wrap(text.printable(paragraph), _WIDTH - len(indent)):
            print(indent + line)


def warn(line: str) -> None:
    with suppress(OSError):
        print(f"dwevo: {text.printable(line)}", file=sys.stderr, flush=True)


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]], align: str) -> None:
    print(text.table(header, rows, align))


def show_json(result: object, on_one_line: bool = False) -> None:
    """Print JSON as ASCII with escapes, so that it reads the same through any console.

    Indenting takes five times as long, so a long result goes on one line.
    """
    print(json.dumps(for_json(result), indent=None if on_one_line else 2, allow_nan=False))
