"""The `dwevo` command. Each module adds a group of commands, and has no logic of its own."""

import argparse
import atexit
import errno
import gc
import os
import re
import sys
import threading
import warnings
from collections.abc import Mapping, Sequence

from dwevo import __version__
from dwevo._cli import console
from dwevo._support.errors import BadInput, CheckFailed
from dwevo._support.extras import install_advice

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # Windows gives the second.
_UNWRITABLE = (errno.ENOSPC, errno.EFBIG, errno.EBADF)

_FAULT_FOUND = 1
_BAD_INPUT = 2
_OUR_FAULT = 70
_INTERRUPTED = 130

_TAKING_EXPRESSIONS = ("odds", "roll", "duel", "plot")
_SUBTRACTED = re.compile(r"-(?!-|h$|[kn]=?[0-9]*$).")  # -h, -k and -n are the only short options.

_COMMANDS_BY_PURPOSE = {
    "the catalogue": ("check", "build", "list", "show", "enumerate"),
    "odds": ("odds", "roll", "duel", "plot"),
    "playing": ("play", "page", "puzzle", "advise", "solve", "simulate"),
    "making dice": ("nets", "models", "key"),
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit code."""
    # A command sets the code before it prints, so that a closed pipe cannot hide a fault.
    options = argparse.Namespace(exit_code=0)
    if arguments is None:
        # The process is ours. Looking for cycles costs a large table a fifth of its time.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    try:
        console.prepare()
        _run(arguments, options)
    except KeyboardInterrupt:
        console.warn("interrupted")
        if arguments is None and threading.active_count() > 1:
            os._exit(_INTERRUPTED)  # Python would wait for threads that are deep in compiled code.
        return _INTERRUPTED
    except OSError as error:
        return _report_os_error(error, options.exit_code)
    except CheckFailed as error:
        console.warn(f"error: {error}")
        return _FAULT_FOUND
    except (BadInput, ImportError, MemoryError) as error:
        cause = str(error) or "out of memory"
        console.warn(f"error: {cause}")
        return _BAD_INPUT
    except Exception:
        import traceback

        traceback.print_exc()
        console.warn("this is a fault in dwevo, and not in your input; please report it")
        return _OUR_FAULT
    return options.exit_code


def _run(arguments: Sequence[str] | None, options: argparse.Namespace) -> None:
    from dwevo._cli.options import read_inputs

    try:
        words = sys.argv[1:] if arguments is None else arguments
        parser().parse_args(_shield_minus_signs(words), options)
        with warnings.catch_warnings(), install_advice():
            warnings.simplefilter("default", UserWarning)
            warnings.showwarning = lambda message, *_, **__: console.warn(str(message))
            read_inputs(options)
            options.run(options)
    finally:
        sys.stdout.flush()


def _shield_minus_signs(words: Sequence[str]) -> list[str]:
    """Put a space before a word such as -1d4, which argparse would take for an option."""
    if not words or words[0] not in _TAKING_EXPRESSIONS:
        return list(words)
    return [f" {word}" if _SUBTRACTED.match(word) else word for word in words]


def _report_os_error(error: OSError, code_so_far: int) -> int:
    is_about_output = error.filename is None and error.errno in (*_CLOSED_PIPE, *_UNWRITABLE)
    if is_about_output:
        console.discard_output()
        if error.errno in _CLOSED_PIPE:  # The reader has all that it wants.
            return code_so_far
        console.warn(f"error: standard output: {error.strerror}")
    elif error.filename:
        console.warn(f"error: {error.filename}: {error.strerror}")
    else:
        console.warn(f"error: {error}")
    return _BAD_INPUT


def parser() -> argparse.ArgumentParser:
    from dwevo._cli import (
        catalogue,
        duel,
        enumeration,
        making,
        odds,
        page,
        play,
        plot,
        puzzle,
        roll,
        simulate,
        solve,
    )

    top = argparse.ArgumentParser(
        prog="dwevo",
        usage="dwevo COMMAND ...    (dwevo COMMAND --help explains one)",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    top.add_argument("--version", action="version", version=f"dwevo {__version__}")
    # argparse would list the commands in one run, so the description lists them by purpose.
    commands = top.add_subparsers(
        prog="dwevo", metavar="COMMAND", required=True, help=argparse.SUPPRESS
    )
    modules = [catalogue, enumeration, odds, roll, duel, plot]
    modules += [play, page, puzzle, solve, simulate, making]
    for module in modules:
        module.add_commands(commands)
    top.description = _overview(commands.choices)
    return top


def _overview(commands: Mapping[str, argparse.ArgumentParser]) -> str:
    lines = ["The 29 six-sided dice with expected value one: catalogue, odds and games."]
    for purpose, names in _COMMANDS_BY_PURPOSE.items():
        lines += ["", f"{purpose}:"]
        for name in names:
            first_sentence, *_ = str(commands[name].description).split(". ")
            lines.append(f"  {name:<10} {first_sentence.removesuffix('.')}")
    return "\n".join(lines)
