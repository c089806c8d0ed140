"""python -m scripts.puzzle_pictures draws the goals and the solutions of docs/puzzles.md again."""

from pathlib import Path

import dwevo
from dwevo._cli import main

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "pictures"

if __name__ == "__main__":
    for name in dwevo.puzzles():
        for suffix, options in (("goal", []), ("solved", ["--solution"])):
            file = FOLDER / f"{name}-{suffix}.png"
            if main(["puzzle", name, *options, "--out", str(file), "--force"]):
                raise SystemExit(1)
