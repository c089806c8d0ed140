"""One command carries corrected letters into everything that is generated."""

import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
CLONE = Path("clone")
SHOWING_A_OR_Z = """
    catalogue/names.csv catalogue/dwevo.csv catalogue/dwevo.json catalogue/dwevo.parquet
    docs/index.html docs/catalogue.md docs/analysis.md docs/make/set.3mf
    docs/make/nets.pdf docs/make/stickers.pdf docs/make/key.pdf
    docs/make/nets-ja.pdf docs/make/stickers-ja.pdf docs/make/key-ja.pdf
    docs/pictures/set.png docs/pictures/duels.png docs/pictures/ten.png
    docs/pictures/box-solved.png docs/pictures/magic-solved.png
"""


@pytest.fixture
def regenerate(python):
    for folder in ("catalogue", "docs", "dwevo", "scripts"):
        shutil.copytree(ROOT / folder, CLONE / folder, ignore=shutil.ignore_patterns("__pycache__"))

    def run(*words):
        process = python("-m", "scripts.regenerate", *words, PYTHONPATH=str(CLONE.resolve()))
        out, err = process.communicate()
        return process.returncode, (out + err).decode()

    return run


def generated():
    files = [*CLONE.glob("catalogue/*"), *CLONE.glob("docs/**/*.*")]
    return {file.relative_to(CLONE).as_posix(): file.read_bytes() for file in files}


@pytest.mark.slow
def test_a_swap_reaches_every_file_and_a_second_run_changes_nothing(regenerate):
    before = generated()
    Path("swap.csv").write_text("id,名前\n11x11x11,Z\n60x00x00,A\n", "cp932")
    code, said = regenerate("swap.csv", "--encoding", "cp932")
    assert (code, "11x11x11 was A, and is now Z." in said, "provisional" in said) == (0, True, True)
    assert ("dwevo/_pieces/bag.py" in said, "dwevo/_support/jit.py" in said) == (True, False)
    after = generated()
    assert {name for name in after if after[name] != before[name]} >= set(SHOWING_A_OR_Z.split())
    assert b"| A        | `60x00x00` |" in after["docs/catalogue.md"]
    assert b'"id": "60x00x00", "name": "A"' in after["docs/index.html"]

    code, said = regenerate()
    assert (code, "No name changed." in said, generated() == after) == (0, True, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rows", "cause"),
    [("11x11x11,Z", "would be both"), ("30x20x10,Z\n60x00x00,P", "two mirror pairs, P/Q")],
)
def test_a_list_that_is_refused_changes_nothing(regenerate, rows, cause):
    before = generated()
    Path("bad.csv").write_text(f"id,name\n{rows}\n")
    code, said = regenerate("bad.csv")
    assert (code, cause in said, generated() == before) == (2, True, True)
