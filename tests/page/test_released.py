"""What a released page kept in the browser opens in today's."""

import json
from pathlib import Path

import pytest

import dwevo

RELEASED = Path(__file__).parents[1] / "released"
STORED = sorted(RELEASED.glob("*/browser.json"))


@pytest.mark.parametrize("file", STORED, ids=lambda file: file.parent.name)
def test_the_game_the_bag_and_the_settings_open(visit, file):
    entries = json.loads(file.read_text())
    assert set(entries) > {"dwevo.bag", "dwevo.settings"}
    page = visit("game", before=f"Object.assign(localStorage, {json.dumps(entries)});")
    assert page.locator("#seats bdi").first.inner_text() == "甲"
    assert page.locator("#seats b").all_text_contents() == ["0", "2"]
    assert page.inner_text("#points") == "3"
    assert page.get_attribute("html", "lang") == "ja"
    assert page.get_attribute("#hint", "aria-pressed") == "true"

    page.goto(page.url.replace("#game", "#bag"))
    page.wait_for_selector("#tray li")
    tray = json.loads(entries["dwevo.bag"])["value"]["tray"]
    names = [dwevo.die(drawn["id"]).name for drawn in tray]
    assert page.locator("#tray bdi").all_text_contents() == names
    owners = page.locator("#tray select").evaluate_all("all => all.map((one) => one.selectedIndex)")
    assert (owners, 2 in owners) == ([drawn["owner"] or 0 for drawn in tray], True)
    assert page.is_checked("#replace")
    assert page.is_hidden("#notice")


@pytest.mark.parametrize("release", ["b27bb01", "0f34f9b"])
def test_the_replaced_game_is_listed(visit, release):
    entries = (RELEASED / release / "browser.json").read_text()
    page = visit("play", before=f"Object.assign(localStorage, {entries});")
    page.click("#recent .game >> nth=1")
    page.wait_for_selector("#seats bdi")
    assert page.locator("#seats bdi").first.inner_text() == "乙"
    assert page.inner_text("#points") == "6"


def test_the_list_of_games_opens(visit):
    entries = (RELEASED / "6da7a91" / "browser.json").read_text()
    page = visit("play", before=f"Object.assign(localStorage, {entries});")
    rows = page.locator("#recent .game").all_inner_texts()
    assert len(rows) == 4
    assert all(name in row for name, row in zip("甲乙丙", rows, strict=False))
