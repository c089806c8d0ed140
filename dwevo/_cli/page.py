"""The command page."""

from pathlib import Path

import dwevo
from dwevo._cli.making import report_files
from dwevo._cli.options import (
    Commands,
    Options,
    add_out,
    check_output,
    chosen_catalogue,
    command,
)


def add_commands(commands: Commands) -> None:
    parser = command(commands, "page", page, "json", "catalogue")
    add_out(parser, "an .html file")


def page(options: Options) -> None:
    """Write the web page for playing both games offline. It is in English and Japanese."""
    check_output(options)
    dwevo.write_page(options.out, chosen_catalogue(options), force=options.force)
    report_files([Path(options.out)], options)
