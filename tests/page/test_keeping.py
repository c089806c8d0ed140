"""The page never loses a game unseen, and never moves for a person."""

import json
from pathlib import Path

import pytest

from dwevo import Auction, Burst
from dwevo._games.log import GameLog
from tests.page.test_play import TURN, kept, open_log, start, wait

SALES = [["draw", "A"], ["bid", 1], ["bid", 2], ["drop"], ["draw", "Z"], ["bid", 1]]
STORAGE_IS_FULL = """
const setItem = Storage.prototype.setItem;
Storage.prototype.setItem = function (key, text) {
    if (window.hasRoom || text.length < 300) return setItem.call(this, key, text);
    throw Error();
};"""


def entry(value):
    return json.dumps({"version": 1, "value": value})


def log_text(game, moves, players=("human", "optimal")):
    log = GameLog(game, list(players), False, 1)
    for move in moves:
        log.add(move)
    log.save("made.log")
    return Path("made.log").read_text()


def storing(**entries):
    return "".join(
        f"localStorage['dwevo.{name}'] ??= {json.dumps(text)};" for name, text in entries.items()
    )


def stored(page, name):
    return page.evaluate(f"localStorage['dwevo.{name}']")


def await_entry(page, name):
    """Another tab writes in its own time. The page's clock stands still, so Playwright's waits."""
    for _ in range(1000):
        if stored(page, name):
            return
        page.wait_for_timeout(20)
    pytest.fail(f"dwevo.{name} was never stored")


def press(page, *controls):
    for control in controls:
        page.click(control)
        wait(page, 700)


def damaged_auction():
    return entry(log_text(Auction(), SALES).replace('["bid", 2]', '["bid", 99]'))


def test_a_damaged_game_waits_for_a_person(visit):
    damaged = damaged_auction()
    page = visit("game", before=storing(game=damaged))
    wait(page, 9000)
    press(page, "nav [href='#rules']", "#play-link")
    wait(page, 9000)
    assert ("move 3" in page.inner_text("#notice"), stored(page, "game")) == (True, damaged)
    assert "thinking" not in page.inner_text("#auction-coach")

    page.click("#here")
    wait(page)
    assert (page.is_hidden("#notice"), stored(page, "game.damaged")) == (True, damaged)
    assert len(kept(page).moves) > 2


def test_a_forced_roll_waits_too(visit):
    damaged = entry(log_text(Burst(), TURN).replace('"Z", 0]\n', '"Z", 1]\n'))
    page = visit("game", before=storing(game=damaged))
    wait(page, 9000)
    assert stored(page, "game") == damaged
    page.click("#roll")
    assert (page.is_hidden("#notice"), len(kept(page).moves)) == (True, 2)


@pytest.mark.parametrize("then", ["moves", "closes", "is overtaken"])
def test_a_tab_that_holds_the_sound_game_keeps_it(visit, then):
    sound = visit()
    open_log(sound, Auction(), SALES)
    other = visit(beside=sound)
    other.evaluate("text => localStorage['dwevo.game'] = text", damaged_auction())
    await_entry(sound, "game.damaged")
    other.goto(other.url + "game")
    other.reload()
    assert sound.locator("#bidders b").all_text_contents() == ["30", "0", "28", "1"]

    if then == "moves":
        sound.click("[data-key='2']")
    elif then == "closes":
        sound.goto("about:blank")
        other.wait_for_selector("#notice:has-text('another tab')")
    else:
        other.click("#here")
        await_entry(other, "replaced")
        other.close()
        press(sound, "#play-link", "#bring-back", "#question-yes")
        sound.wait_for_selector("#game-view:visible")
    assert kept(other if then == "closes" else sound).moves[: len(SALES)] == SALES


@pytest.mark.parametrize(
    ("before", "notice"),
    [(STORAGE_IS_FULL, "not keeping"), (storing(game='{"version": 2}'), "newer version")],
    ids=["full", "newer"],
)
def test_a_notice_stays_as_long_as_its_cause(visit, before, notice):
    page = visit(before=before)
    start(page, "#play-burst")
    press(page, "#hint", "#play-link")  # The settings are small enough to be stored.
    Path("wrong.log").write_text("name,id")
    page.set_input_files("#log-file", "wrong.log")
    page.wait_for_selector("#notice:has-text('not a dwevo game log')")
    assert notice in page.inner_text("#notice")
    press(page, ".notice .close", "#resume", "#roll")
    assert [notice in text for text in page.locator(".notice").all_inner_texts()] == [True]

    page.evaluate("window.hasRoom = true; localStorage.removeItem('dwevo.game')")
    press(page, "#play-link", "#play-auction", "#question-yes")
    page.wait_for_selector("#game-view:visible")
    assert page.is_hidden("#notice")


def test_only_a_game_in_which_a_person_has_moved_displaces_one(visit):
    page = visit()
    open_log(page, Burst(), TURN)
    press(page, "#play-link", "#play-auction")
    start(page, "#question-yes")
    assert [move[0] for move in kept(page).moves] == ["draw"]
    press(page, "#play-link", "#play-burst", "#play-link")

    open_log(page, Burst(target=2), [*TURN, ["bank"]])
    press(page, "#again", "#play-link", "#bring-back")
    assert (kept(page).game, kept(page).moves) == (Burst(), TURN)


@pytest.mark.parametrize(
    ("damage", "can_come_back"), [(('"Z", 0]\n', '"Z", 1]\n'), True), (("rules", "?"), False)]
)
def test_damage_to_the_replaced_game_is_told_as_that_and_once(visit, damage, can_come_back):
    text = log_text(Burst(), TURN)
    page = visit(before=storing(game=entry(text), replaced=entry(text.replace(*damage))))
    assert "game that you last replaced" in page.inner_text("#notice")
    left = {name: stored(page, name) for name in ("game", "replaced")}
    page = visit(before=storing(**{name: text for name, text in left.items() if text}))
    assert (page.is_hidden("#notice"), page.is_visible("#bring-back")) == (True, can_come_back)
    assert kept(page).moves == TURN


def kinds(page, form="#burst-form"):
    return page.locator(f"{form} [name=kind]:visible").evaluate_all("all => all.map(s => s.value)")


def test_a_seat_that_nobody_has_set_becomes_a_person(visit):
    page = visit("new-burst")
    page.select_option("[name=count]", "4")
    page.locator("[name=kind]").nth(3).select_option("optimal")
    assert kinds(page) == ["human", "hold:2", "hold:2", "optimal"]
    for seat, name in ((1, "Bob"), (3, "Robo")):
        page.locator("[name=player]").nth(seat).fill(name)
    assert kinds(page) == ["human", "human", "hold:2", "optimal"]
    page.check("[name=table]")
    start(page, "#burst-form .main")
    assert kept(page).players == ["human", "human", "human", "optimal"]
    assert ["CPU" in seat for seat in page.locator("#seats li").all_inner_texts()] == [0, 0, 0, 1]

    press(page, "#play-link", "[href='#new-auction']")
    assert kinds(page, "#auction-form") == ["human", "human"]
    page.locator("#auction-form [name=kind]").nth(1).select_option("optimal")
    start(page, "#auction-form .main")
    assert ["CPU" in seat for seat in page.locator(".bidder").all_inner_texts()] == [False, True]


def test_a_reload_keeps_the_whole_form(visit):
    page = visit("new-burst")
    page.select_option("[name=count]", "3")
    page.select_option("[name=variant]", "rescue2")
    assert page.input_value("[name=target]") == "30"
    page.fill("[name=target]", "12")
    page.locator("[name=player]").first.fill("Ann")
    page.locator("[name=kind]").nth(2).select_option("optimal")
    page.locator("[name=ahead]").nth(1).fill("4")
    page.check("[name=table]")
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
