"""The choices for a new game, in a browser that has played before."""

import pytest

from dwevo import Burst
from tests.page.test_keeping import entry, press, storing
from tests.page.test_play import kept, start

CHOICES = {"burst-form kind 1": "optimal", "burst-form target 0": "12"}
STRONG_COMPUTER = storing(settings=entry({"language": "en", "choices": CHOICES}))


def kinds(page, form="#burst-form"):
    return page.locator(f"{form} [name=kind]:visible").evaluate_all("all => all.map(s => s.value)")


def names(page):
    return page.locator("#burst-form [name=player]:visible").evaluate_all(
        "all => all.map(s => s.value)"
    )


def test_a_named_seat_is_a_person_whatever_it_was(visit):
    page = visit("new-burst", before=STRONG_COMPUTER)
    page.select_option("[name=count]", "3")
    assert kinds(page) == ["human", "optimal", "hold:2"]
    page.focus("[name=player] >> nth=0")
    for name in ("Ann", "Bob", "Cy"):
        page.keyboard.type(name)
        page.keyboard.press("Enter")
    assert (names(page), kinds(page)) == (["Ann", "Bob", "Cy"], ["human"] * 3)

    page.locator("[name=kind]").nth(2).select_option("optimal")
    assert names(page) == ["Ann", "Bob", ""]
    start(page, "#burst-form .main")
    assert kept(page).players == ["human", "human", "optimal"]
    assert ["CPU" in seat for seat in page.locator("#seats li").all_inner_texts()] == [0, 0, 1]

    press(page, "#play-link", "[href='#new-auction']")
    assert kinds(page, "#auction-form") == ["human", "human"]
    page.locator("#auction-form [name=kind]").nth(1).select_option("optimal")
    start(page, "#auction-form .main")
    assert page.locator(".bidder bdi").all_inner_texts() == ["Ann", "Computer"]


def test_a_name_that_an_earlier_page_kept_beside_a_computer_is_a_person(visit):
    settings = {"language": "en", "names": ["Ann", "Bob"], "choices": CHOICES}
    page = visit("new-burst", before=storing(settings=entry(settings)))
    assert (names(page), kinds(page)) == (["Ann", "Bob"], ["human", "human"])


def test_real_dice_make_every_seat_a_person_until_a_computer_is_chosen(visit):
    page = visit("new-burst", before=STRONG_COMPUTER)
    page.check("[name=table]")
    page.select_option("[name=count]", "4")
    assert kinds(page) == ["human"] * 4
    page.locator("[name=kind]").nth(3).select_option("optimal")
    start(page, "#burst-form .main")
    assert kept(page).players == ["human", "human", "human", "optimal"]


@pytest.mark.parametrize(("before", "target"), [("", "30"), (STRONG_COMPUTER, "12")])
def test_a_variant_sets_its_target_unless_one_was_typed(visit, before, target):
    page = visit("new-burst", before=before)
    page.select_option("[name=variant]", "draft")
    assert page.input_value("[name=target]") == target


def test_the_usual_settings_come_back(visit):
    page = visit("new-burst", before=STRONG_COMPUTER)
    page.select_option("[name=count]", "3")
    page.locator("[name=player]").first.fill("Ann")
    page.locator("[name=ahead]").nth(1).fill("4")
    page.check("[name=table]")
    press(page, "#burst-form .usual")
    page.reload()
    start(page, "#burst-form .main")
    log = kept(page)
    assert (log.game, log.players, log.table) == (Burst(), ["human", "hold:2"], False)
    assert (log.start, log.names) == (None, None)


def test_a_reload_keeps_the_whole_form(visit):
    page = visit("new-burst")
    page.select_option("[name=count]", "3")
    page.select_option("[name=variant]", "rescue2")
    assert page.input_value("[name=target]") == "30"
    page.fill("[name=target]", "12")
    page.locator("[name=player]").first.fill("Ann")
    page.locator("[name=ahead]").nth(1).fill("4")
    page.check("[name=table]")
    page.locator("[name=kind]").nth(2).select_option("optimal")
    everything = "[...new FormData(document.getElementById('burst-form'))]"
    before = page.evaluate(everything)
    page.reload()
    assert page.evaluate(everything) == before
    assert [before[at] for at in (2, 8, 12)] == [["target", "12"], ["ahead", "4"], ["table", "on"]]


def test_a_seat_that_nobody_named_follows_the_language(visit):
    page = visit("new-burst")
    page.select_option("[name=count]", "3")
    page.locator("[name=kind]").nth(1).select_option("human")
    page.locator("[name=player]").first.fill("Ann")
    start(page, "#burst-form .main")
    assert page.locator("#seats bdi").all_inner_texts() == ["Ann", "Player 2", "Computer"]
    page.click("#language")
    page.reload()
    assert page.locator("#seats bdi").all_inner_texts() == ["Ann", "プレイヤー2", "コンピューター"]
