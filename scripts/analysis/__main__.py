"""python -m scripts.analysis [PART ...] rewrites the tables and pictures of docs/analysis.md."""

import argparse
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from tabulate import tabulate

from dwevo._cli import main as command
from dwevo._support.files import write_text

from . import auction, burst

DOCS = Path(__file__).resolve().parents[2] / "docs"
TABLES = {
    "four-players": burst.four_players,
    "smaller-needs": burst.smaller_needs,
    "first-player": burst.first_player,
    "rules-of-thumb": burst.rules_of_thumb,
    "variants": burst.variants,
    "chips": auction.by_chips,
    "face-up": auction.face_up,
    "head-starts": burst.head_starts,
    "with-the-blank": auction.with_the_blank,
    "openings": auction.openings,
    "prices": auction.prices,
    "lead": auction.lead,
    "worth": auction.worth,
}
PICTURES = ("boundary", "auction")


def rewrite(name: str, cells: Iterable[Sequence[object]], file: str = "analysis.md") -> str:
    header, *rows = cells
    table = tabulate(rows, list(map(str, header)), "github", disable_numparse=True)
    page = DOCS / file
    between = re.compile(rf"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    text, found = between.subn(
        lambda marks: f"{marks[1]}{table}\n{marks[2]}", page.read_text("utf-8")
    )
    if found != 1:
        raise SystemExit(f"{page} should have one place for the table {name}, and has {found}")
    write_text(page, text)
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"default: {' '.join(TABLES)} pictures")
    for part in parser.parse_args().parts or [*TABLES, "pictures"]:
        if part in TABLES:
            print(rewrite(part, TABLES[part]()), end="\n\n", flush=True)
        elif part != "pictures":
            parser.error(f"there is no part called {part}")
        else:
            for plot in PICTURES:
                if command(["plot", plot, "--out", str(DOCS / f"pictures/{plot}.png"), "--force"]):
                    raise SystemExit(1)


if __name__ == "__main__":
    main()
