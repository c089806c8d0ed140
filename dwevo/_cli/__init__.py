"""The `dwevo` command. Each module adds a group of commands, and has no logic of its own."""

import argparse
import os
import sys
import warnings
from collections.abc import Sequence

from dwevo import __version__
from dwevo._cli import console
from dwevo._support.errors import BadInput, CheckFailed
from dwevo._support.extras import naming_what_is_missing


def main(arguments: Sequence[str] | None = None) -> int:
    """Exit 0 on success, 1 when a check finds a fault, 2 for bad input, 70 for our own fault."""
    console.prepare()
    try:
        try:
            options = parser().parse_args(arguments)
            with warnings.catch_warnings(), naming_what_is_missing():
                warnings.simplefilter("default", UserWarning)
                warnings.showwarning = lambda message, *_, **__: console.warn(str(message))
                return options.run(options) or 0
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # The reader has all that it wants. Keep the flush at exit from complaining.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        console.warn("interrupted")
        return 130
    except (BadInput, OSError, ImportError, MemoryError, CheckFailed) as error:
        console.warn(f"error: {str(error) or 'out of memory'}")
        return 1 if isinstance(error, CheckFailed) else 2
    except Exception:
        import traceback

        traceback.print_exc()
        console.warn("this is a fault in dwevo, and not in your input; please report it")
        return 70


def parser() -> argparse.ArgumentParser:
    from dwevo._cli import catalogue, enumeration, odds, pictures, play, simulate, solve

    top = argparse.ArgumentParser(
        prog="dwevo",
        description="The 29 six-sided dice with expected value one: catalogue, odds and games.",
        allow_abbrev=False,
    )
    top.add_argument("--version", action="version", version=f"dwevo {__version__}")
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for group in (catalogue, odds, play, simulate, solve, enumeration, pictures):
        group.add_commands(commands)
    return top
