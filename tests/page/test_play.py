"""Whole games on the screen, and what must not be lost."""

import json
from pathlib import Path

import pytest

import dwevo
from dwevo import Auction, Burst
from dwevo._games.log import GameLog, read_log

TURN = [["roll", "M", 3], ["roll", "Z", 0]]
OUT_OF_VIEW = """() => [...document.querySelectorAll(
    "#game-view :is(button, .seat, .token, .figure, .coach, .banner, #die, #lot)"
)].filter((part) => {
    const box = part.getBoundingClientRect(), holder = part.parentElement.getBoundingClientRect();
    const isSmall = part.matches("button") && Math.min(box.width, box.height) < 43.9;
    const tools = document.querySelector(".tools");
    const overlaps = !tools.contains(part) && box.bottom > tools.offsetTop;
    return box.height && (isSmall || overlaps || box.right > innerWidth
        || box.bottom > Math.min(innerHeight, holder.bottom + 1));
}).map((part) => part.outerHTML)"""
PRESS = """selectors => {
    const open = (selector) => document.querySelector(`${selector}[aria-disabled=false]`);
    selectors.map(open).find(Boolean)?.click();
    return !document.getElementById("again").hidden;
}"""


def wait(page, time=1600):
    page.clock.run_for(time)


def start(page, button):
    page.click(button)
    page.wait_for_selector("#game-view:visible")
    wait(page)


def kept(page):
    stored = json.loads(page.evaluate("localStorage['dwevo.game']"))
    assert stored["version"] == 1
    Path("kept.log").write_text(stored["value"], "utf-8")
    return read_log("kept.log")


def open_log(page, game, moves, table=False, head_start=None):
    log = GameLog(game, ["human"] * game.players, table, 1, head_start)
    for move in moves:
        log.add(move)
    log.save("game.log")
    page.set_input_files("#log-file", "game.log")
    page.wait_for_selector("#game-view:visible")
    wait(page)


def play_out(page, *selectors):
    for _ in range(999):
        assert page.evaluate(OUT_OF_VIEW) == []
        if page.evaluate(PRESS, selectors):
            wait(page)
            return kept(page).states[-1]
        wait(page, 1100)
    pytest.fail("the game did not end")


SCREENS = pytest.mark.parametrize(
    "screen",
    [
        {"size": (360, 640), "locale": "ja-JP", "reduced_motion": "reduce"},
        {"size": (1280, 800), "color_scheme": "dark"},
    ],
    ids=["phone", "desktop"],
)


@SCREENS
def test_a_newcomer_plays_burst_to_the_end(visit, screen):
    page = visit("game", **screen)  # As a friend's link has it.
    start(page, "#play-burst")
    end = play_out(page, "#bank", "#roll")
    assert list(map(int, page.locator("#seats b").all_text_contents())) == list(end.scores)
    assert page.locator(".seat[aria-current=true] bdi").inner_text() in page.inner_text("#banner")
    assert page.inner_text("#banner") in page.text_content("#announcer")


@SCREENS
def test_an_auction_is_played_to_the_showdown(visit, screen):
    page = visit(**screen)
    start(page, "#play-auction")
    end = play_out(page, "#bids [data-key='1']", "#bids [data-key='3']", "#bids button")
    assert page.locator(".bidder .rolled").count() == 29
    assert all(str(total) in page.inner_text("#auction-coach") for total in end.sums)


def test_a_tie_is_explained(visit):
    page = visit()
    sales = [["draw", "A"], ["bid", 0], ["draw", "B"], ["bid", 0], ["draw", "Z"], ["bid", 0]]
    open_log(page, Auction(bag=list("ABZ")), [*sales, ["showdown", [1], [1, 0]]])
    assert page.inner_text("#verdict") == "Player 2 wins!"
    assert "more dice win: 2 to 1" in page.inner_text("#auction-coach")


@pytest.mark.parametrize("table", [False, True])
@pytest.mark.parametrize("locale", ["en-GB", "ja-JP"])
def test_the_longest_turn_of_six_players_is_all_in_view(visit, table, locale):
    page = visit(locale=locale)
    moves = [["roll", die.name, die.faces[0]] for die in dwevo.dice()[:27]] + [["roll", "Ö", 0]]
    open_log(page, Burst(6, 200), moves, table)
    page.click("#hint")
    assert page.locator("#out .token").count() == 28
    assert page.evaluate(OUT_OF_VIEW) == []


def test_the_choices_for_a_new_game_by_keyboard(visit):
    page = visit("new-burst")
    page.select_option("[name=count]", "3")
    page.select_option("[name=variant]", "rescue1")
    page.locator("[name=kind]").nth(2).select_option("optimal")
    page.locator("[name=ahead]").nth(1).fill("4")
    page.locator("[name=player]").first.fill("<b>👩‍🔬")
    page.keyboard.press("Enter")
    page.wait_for_selector("#game-view:visible")
    wait(page)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    log = kept(page)
    assert (log.game, log.start) == (Burst.draft(3, handful=2), [0, 4, 0])
    assert (log.players, len(log.moves)) == (["human", "hold:2", "optimal"], 1)
    assert page.locator("#seats bdi").first.inner_text() == log.names[0] == "<b>👩‍🔬"


def test_a_double_tap_makes_one_move_and_the_cube_lands_on_its_face(visit):
    page = visit(reduced_motion="reduce")
    open_log(page, Burst(), TURN)
    page.click("#roll")
    wait(page, 300)
    page.click("#roll", force=True)
    (*_, face), moves = kept(page).moves[-1], kept(page).moves
    landed = page.locator("#die .landed")
    assert (len(moves), landed.locator(".pip").count()) == (3, face)
    assert landed.bounding_box()["width"] > 0.9 * page.locator("#die").bounding_box()["width"]
    assert page.evaluate("document.getAnimations().length") == 0


def test_real_dice_with_undo_and_a_file_that_the_terminal_resumes(visit, cli):
    page = visit()
    open_log(page, Burst(), [], table=True, head_start=[0, 2])
    for key in ("die 12", "face 3", "die 25", "face 6", None, "die 25", "face 0"):
        page.click(f"[data-key='{key}']" if key else "#undo")
        wait(page)
    page.click("#menu-button")
    with page.expect_download() as saving:
        page.click("#save-log")
    saving.value.save_as("saved.log")
    resumed = cli("play", "--resume", "saved.log", "--json", typed="b\n").json
    assert (resumed["moves"], resumed["scores"]) == ([*TURN, ["bank"]], [3, 2])


def test_a_game_survives_and_is_given_up_only_after_asking(visit):
    page = visit()
    open_log(page, Burst(), TURN)
    page.click("#language")
    page.click("nav [href='#rules']")
    page.go_back()
    page.reload()
    assert page.inner_text("#bank-label") == "3点を保存"
    later = visit(beside=page)
    page.close()
    later.click("#play-auction")
    later.click("#question .main")
    later.click("#resume")
    assert kept(later).moves == TURN


def test_two_tabs_do_not_overwrite_each_other(visit):
    deaf = "addEventListener('storage', (event) => event.stopImmediatePropagation());"
    first = visit(before=deaf)
    open_log(first, Burst(), TURN)
    second = visit("game", beside=first)
    wait(second)
    second.click("#bank")
    first.wait_for_function("localStorage['dwevo.game'].includes('bank')", polling=10)
    first.click("#roll")
    assert "another tab" in first.inner_text("#notice")
    assert kept(first).moves == [*TURN, ["bank"]]
    assert first.locator("#seats b").first.inner_text() == "3"


@pytest.mark.parametrize(
    ("before", "notice"),
    [
        ("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})", "not keeping"),
        ("Storage.prototype.setItem = () => { throw Error() }", "not keeping"),
        ("localStorage['dwevo.game'] = '{\"version\": 1, \"val'", "damaged"),
        ('localStorage[\'dwevo.bag\'] = \'{"version": 1, "value": {"tray": [7]}}\'', "damaged"),
        ("localStorage['dwevo.game'] = '{\"version\": 2}'", "newer version"),
    ],
)
def test_play_goes_on_without_storage_and_says_so(visit, before, notice):
    page = visit(before=before)
    start(page, "#play-burst")
    page.click("#roll")
    wait(page, 600)
    assert notice in page.inner_text("#notice")
    assert page.locator("#out .token").count() == 1


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "name,id", "not a dwevo game log"),
        (lambda text: text.replace('"format_version": 1', '"format_version": 9'), "newer"),
        (lambda text: text.replace('"zeros"', '"noughts"'), "first line"),
        (lambda text: text.replace('"zeros": 2', '"zeros": 9'), "cannot play"),
        (lambda text: text.replace('"Z", 0]\n', '"Z", 1]\n'), "move 2"),
    ],
)
def test_a_bad_log_is_refused_with_its_cause(visit, damage, cause):
    released = Path(__file__).parents[1] / "released/75efc5a/burst.log"
    Path("bad.log").write_text(damage(released.read_text()))
    page = visit()
    page.set_input_files("#log-file", "bad.log")
    assert cause in page.locator("#notice:visible").inner_text()
    page.set_input_files("#log-file", released)
    assert page.locator("#points:visible").inner_text() == "4"
