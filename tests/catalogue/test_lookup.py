import pickle
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pytest

import dwevo


@pytest.mark.parametrize(
    ("key", "name"),
    [
        *[(key, "Ä") for key in ("Ä", "ä", "A\u0308", "ae", " AE ", "40x10x10", "10X40X10")],
        *[(key, "ß") for key in ("ß", "ẞ", "ss", (0,) * 6)],
        ("Ａ", "A"),
        ("s", "S"),
        ("３０ｘ２０ｘ１０", "P"),
        ("21×20×10", "Ö"),
        ([0, 3, 2, 0, 1, 0], "Q"),
        ((1, 6, 2, 5, 3, 4), "61x52x34"),
    ],
)
def test_look_up(key, name):
    assert dwevo.die(key).name == name


@pytest.mark.parametrize("key", ["", " ", "AA", "30x20", None, (1, 1, 1, 1, 2)])
def test_a_failed_look_up_says_what_is_accepted(key):
    with pytest.raises(ValueError, match="six faces"):
        dwevo.die(key)


def test_the_set():
    assert "".join(die.name for die in dwevo.dice(zero=True)) == "ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÜß"
    assert sorted(die.faces for die in dwevo.dice()) == sorted(map(tuple, dwevo.find_dice()))
    assert sum(24 // die.symmetries for die in dwevo.dice()) == 462


def test_the_parquet_file_and_its_twin_give_the_same_dice():
    catalogue = pickle.loads(pickle.dumps(dwevo.load(dwevo.catalogue_path())))
    assert [repr(die) for die in catalogue.dice(True)] == [repr(die) for die in dwevo.dice(True)]
    assert "provisional" in catalogue.letters
    twin = pd.read_csv(dwevo.catalogue_path().with_suffix(".csv"))
    pd.testing.assert_frame_equal(twin, dwevo.to_pandas())


def test_other_tools_read_the_file():
    path = str(dwevo.catalogue_path())
    rows = dwevo.to_arrow().to_pylist()
    assert pd.read_parquet(path).drop_duplicates().to_dict("records") == rows
    assert pl.read_parquet(path).to_dicts() == rows
    assert duckdb.read_parquet(path).fetchall() == [tuple(row.values()) for row in rows]
    notes = pq.read_metadata(path).metadata
    assert notes[b"dwevo.format_version"] == b"1"
    assert all(name in notes[b"dwevo.credit"].decode() for name in ("珍ぬ", "刺身夜行"))


def test_a_changed_frame_does_not_change_the_catalogue():
    frame = dwevo.to_pandas()
    frame.loc[0, "name"] = "changed"
    assert dwevo.to_pandas().loc[0, "name"] == "A"


def test_look_ups_and_odds_load_nothing_heavy(python):
    program = """
import sys, dwevo
def loaded(): return sorted({"numpy", "numba", "pandas", "pyarrow"} & sys.modules.keys())
bag = dwevo.bag()
str(bag.total(3)), bag.next_face([1]), dwevo.duel("A", "Z"), dwevo.count_dice(20)
bag.throws(3).map(max), bag.highest(4), bag.lead(2, 2).std, bag.deal(1, 1), bag[0].poses
bag._repr_html_()
print(loaded())
dwevo.load(dwevo.catalogue_path()).die("A"), dwevo.to_arrow()
print(loaded())
"""
    assert python("-c", program).communicate()[0].splitlines() == [b"[]", b"['numpy', 'pyarrow']"]


def test_the_blank_can_be_left_out(cli):
    assert (dwevo.to_pandas(zero=False).count_0.sum(), dwevo.to_pandas().count_0.sum()) == (79, 85)
    assert cli("list", "--no-zero", "--json").json == dwevo.to_arrow(zero=False).to_pylist()
    assert "ß" not in cli("list", "--no-zero").out


def test_a_light_install_works_or_names_what_is_missing(python):
    hidden = "numpy numba llvmlite pandas pyarrow psutil platformdirs filelock matplotlib wcwidth"
    program = f"""
import runpy, sys
sys.modules.update(dict.fromkeys({hidden.split()}))
runpy.run_module("tests.light_install")
"""
    assert python("-c", program).communicate() == (b"", b"")


def test_the_recipes_for_a_service_run_in_a_light_install(python):
    recipes = (Path(__file__).parents[2] / "docs/recipes.md").read_text("utf-8")
    examples = recipes[recipes.index("## A chat bot") : recipes.index("## Turning a die over")]
    Path("recipes.txt").write_text(examples.replace("```", ""), "utf-8")
    program = """
import doctest, sys
sys.modules["numpy"] = None
import dwevo
print(doctest.testfile("recipes.txt", module_relative=False, globs={"dwevo": dwevo}).failed)
"""
    assert python("-c", program).communicate()[0].split() == [b"0"]
