"""python -m scripts.benchmark [PART ...] measures the figures of docs/performance.md."""

import argparse
import os
import tempfile

from tabulate import tabulate

from . import enumeration, expressions, games, learning, odds, puzzles, questions, waits

QUICK = {
    "lookup": odds.lookup,
    "first-roll": odds.first_roll,
    "notation": odds.notation,
    "expressions": expressions.random_expressions,
    "odds": odds.exact,
    "questions": questions.questions,
    "until": questions.until,
    "kept": questions.kept_with_replacement,
    "rolls": questions.single_rolls,
    "sampling": odds.sampling,
    "simulation": games.simulation,
    "function-quick": games.function_against_quick,
    "learning": learning.against_optimal_play,
    "seven": learning.seven,
    "hidden": learning.hidden,
    "advice": games.advice,
    "quick": waits.quick,
    "passes": waits.passes,
    "table": waits.table,
    "pig": games.pig,
    "puzzle-counts": puzzles.counting,
    "puzzles": puzzles.finding,
    "build": enumeration.cold_build,
    "catalogue": enumeration.large_catalogue,
    "widest": enumeration.widest_catalogues,
    "listing": enumeration.listing,
    "writing": enumeration.writing,
}
SLOW = {
    "function-optimal": games.function_against_optimal,
    "strength": waits.strength,
    "ddnb": games.ddnb,
    "d20": enumeration.whole_d20,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", help=f"default: {' '.join(QUICK)}; also {' '.join(SLOW)}"
    )
    parts = parser.parse_args().parts or list(QUICK)
    if unknown := set(parts) - {*QUICK, *SLOW}:
        parser.error(f"unknown parts: {' '.join(unknown)}")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["DWEVO_CACHE"] = cache  # Nothing may be remembered from an earlier solve.
        for part in parts:
            rows = list((QUICK | SLOW)[part]())
            header = ("Task", "dwevo", "Peer", "Peer's figure", "Ratio")
            print(tabulate(rows, header, "github", disable_numparse=True), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
