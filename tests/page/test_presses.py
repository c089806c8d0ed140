"""The one rule for presses, under a finger."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dwevo import Auction, Burst
from dwevo._games.log import GameLog
from tests.page.test_play import TURN, kept, open_log, wait

pytestmark = pytest.mark.slow

# Notes each click that gets through, and whether its control was live there before the first tap.
WATCH = """at => {
    const scope = document.querySelector("dialog[open]") ?? document;
    const isLive = (part) => part.checkVisibility() && part.ariaDisabled !== "true";
    const kinds = "button, a[href^='#'], label.tick, summary";
    const all = [...scope.querySelectorAll(kinds)].filter(isLive);
    // Of a row of like controls, the first, the middle and the last stand for all.
    const chosen = all.filter((part) => {
        const row = part.closest(".keys, #cards, #tray");
        const like = row ? all.filter((other) => row.contains(other)) : [part];
        return [0, like.length >> 1, like.length - 1].includes(like.indexOf(part));
    }).filter((part) => !["open-log", "save-log"].includes(part.id) && !part.closest("nav"));
    if (at >= chosen.length) return null;
    chosen[at].scrollIntoView({ block: "center" });
    const identity = (part) => part.dataset.key ?? part;
    const before = new Map(all.map((part) => [identity(part), part.dataset.move ?? ""]));
    window.landed = [];
    document.addEventListener("click", ({ target }) => {
        const part = target.closest("button, a, label, summary, select, input[name]");
        if (part && part.ariaDisabled !== "true" && !(target.type === "checkbox" && landed.length))
            landed.push([part.outerHTML, before.get(identity(part)) === (part.dataset.move ?? "")]);
    }, true);
    const { x, y, width, height } = chosen[at].getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""
LOOKS_ALIVE = """selector => {
    const control = document.querySelector(selector);
    control.getAnimations().forEach((change) => change.finish());
    return getComputedStyle(control).opacity === "1";
}"""
SALE = [["draw", "Z"], ["bid", 1]]
TRAY = [{"id": "60x00x00", "face": None, "owner": 1, "isOut": True}]
SCENES = [
    ("play", Burst(), TURN, False, None),
    ("new-burst", Burst(), TURN, False, None),
    ("new-auction", Burst(), TURN, False, None),
    ("game", Burst(), TURN, False, None),
    ("game", Burst(target=2), [*TURN, ["bank"]], False, None),
    ("game", Burst(), TURN, True, None),
    ("game", Burst(), TURN, True, "[data-key='die 321000']"),
    ("game", Auction(), SALE, False, None),
    ("game", Auction(), SALE, False, "#menu-button"),
    ("game", Auction(), SALE, False, "#ledger-button"),
    ("bag", Burst(), [], False, None),
    ("dice", Burst(), [], False, None),
]


def entries_for(game, moves, table):
    log = GameLog(game, ["human"] * 2, table, 1)
    for move in moves:
        log.add(move)
    log.save("game.log")
    values = {"game": Path("game.log").read_text(), "bag": {"tray": TRAY}}
    return {f"dwevo.{k}": json.dumps({"version": 1, "value": v}) for k, v in values.items()}


@pytest.mark.parametrize(
    ("size", "locale"), [((390, 844), "en-GB"), ((360, 560), "ja-JP"), ((320, 640), "en-GB")]
)
def test_a_double_tap_on_any_control_presses_nothing_new(visit, size, locale):
    page, tried = visit(size=size, locale=locale, has_touch=True, reduced_motion="reduce"), 0
    for view, *game, opener in SCENES:
        for at in range(99):
            page.evaluate(
                "([entries, view]) => { localStorage.clear(); Object.assign(localStorage, entries);"
                "history.replaceState(null, '', '#' + view) }",
                [entries_for(*game), view],
            )
            page.reload()
            if opener:
                page.dispatch_event(opener, "click")
            if (spot := page.evaluate(WATCH, at)) is None:
                break
            for _ in range(2):
                page.touchscreen.tap(*spot)
                wait(page, 120)
            landed, tried = page.evaluate("landed"), tried + 1
            assert landed, (view, at)
            assert [control for control, was_there in landed if not was_there] == []
    assert tried > 40


def tap(page, control, then):
    box = page.locator(control).bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    wait(page, then)


@pytest.mark.parametrize("interval", [200, 450])
@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_tap_lands_exactly_when_its_button_looks_alive(visit, interval, motion):
    page = visit(has_touch=True, reduced_motion=motion)
    open_log(page, Burst(forced=False), [])
    landed = 0
    for _ in range(6000 // interval):
        looks_alive = page.evaluate(LOOKS_ALIVE, "#roll")
        before = len(kept(page).moves)
        tap(page, "#roll", 0)
        assert len(kept(page).moves) - before == looks_alive
        landed += looks_alive
        wait(page, interval)
    assert landed >= 4


@pytest.mark.parametrize("gap", [120, 430, 490])
def test_a_slow_double_press_never_moves_for_the_next_player(visit, gap):
    page = visit(has_touch=True)
    open_log(page, Auction(), SALE[:1])
    tap(page, "[data-key='1']", gap)
    for key in ("2", "drop"):
        assert not page.evaluate(LOOKS_ALIVE, f"[data-key='{key}']")
        tap(page, f"[data-key='{key}']", 0)
    assert kept(page).moves == SALE
    wait(page, 520 - gap)
    tap(page, "[data-key='2']", 0)
    assert kept(page).moves == [*SALE, ["bid", 2]]


def test_a_slow_double_press_does_not_go_through_a_dialog(visit):
    page = visit(has_touch=True, size=(360, 560))
    open_log(page, Auction(100), SALE)
    tap(page, "#menu-button", 600)
    box = page.locator("#menu .main").bounding_box()
    spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for gap, moves in ((430, 2), (100, 2), (0, 3)):
        page.touchscreen.tap(*spot)
        assert len(kept(page).moves) == moves
        wait(page, gap)


@pytest.mark.parametrize("gap", [120, 430])
def test_a_double_tap_on_undo_takes_back_one_move(visit, gap):
    page = visit(has_touch=True)
    open_log(page, Burst(), [["roll", "A", 1], *TURN], table=True)
    for _ in range(2):
        tap(page, "#undo", gap)
    assert len(kept(page).moves) == 2


def test_a_press_on_what_was_there_is_never_dropped(visit):
    page = visit(has_touch=True)
    open_log(page, Burst(), [], table=True)
    for control, then in [
        ("die 111111", 420),
        ("face 1", 420),
        ("die 600000", 420),
        ("face 0", 100),
    ]:
        tap(page, f"[data-key='{control}']", then)
    tap(page, "#bank", 0)
    assert kept(page).moves == [["roll", "A", 1], ["roll", "Z", 0], ["bank"]]

    page = visit("bag", has_touch=True)
    for _ in range(6):
        tap(page, "#bag-roll", 250)
    assert page.locator("#tray li").count() == 6


def test_every_tap_on_roll_again_lands_and_shows(visit):
    page = visit("bag", has_touch=True, before="Math.random = () => 0;")  # It is always a 1.
    tap(page, "#bag-roll", 400)
    screens = set()
    for _ in range(10):
        tap(page, "[data-key='roll 0']", 250)
        screens.add((page.inner_text("#tray li"), page.inner_text("#bag-status")))
    assert len(screens) == 10
    assert "roll 11" in page.inner_text("#bag-status")


def test_a_double_tap_puts_back_one_die(visit):
    page = visit("bag", has_touch=True)
    for _ in range(3):
        tap(page, "#bag-draw", 400)
    page.locator("[data-key='back 2']").scroll_into_view_if_needed()
    box = page.locator("[data-key='back 2']").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        wait(page, 120)
    assert page.locator("#tray .returned").count() == 1


@pytest.mark.parametrize("key", ["Enter", "Space"])
@pytest.mark.parametrize(
    ("game", "moves", "table", "control", "after_two", "after_three"),
    [
        (Auction(), SALE[:1], False, "[data-key='1']", SALE, SALE),
        (Burst(), [], True, "[data-key='die 321000']", [], [["roll", "M", 0]]),
        (Burst(target=2), TURN, False, "#bank", [*TURN, ["bank"]], []),
    ],
    ids=["sale", "real dice", "win"],
)
def test_a_double_press_of_a_key_makes_one_move(
    visit, key, game, moves, table, control, after_two, after_three
):
    page = visit()
    open_log(page, game, moves, table)
    page.focus(control)
    for _ in range(2):
        page.keyboard.press(key)
        wait(page, 120)
    assert kept(page).moves == after_two
    wait(page, 700)
    page.keyboard.press(key)
    assert kept(page).moves == after_three


def test_a_key_lands_at_once_where_the_person_has_moved_the_focus(visit):
    page = visit()
    open_log(page, Burst(), [], table=True)
    page.focus("[data-key='die 321000']")
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    assert kept(page).moves == [["roll", "M", 1]]


# Where each button is on the screen, but for the scrolling of a long keypad or of the tray.
PLACES = """() => Object.fromEntries(
    [...document.querySelectorAll("main :is(button, select, input)")]
    .filter((part) => part.checkVisibility({visibilityProperty: true}))
    .map((part) => {
        const { x, y } = part.getBoundingClientRect();
        const scrolled = part.closest(".keys, #table-top")?.scrollTop ?? 0;
        return [part.id || part.dataset.key, [x, y + scrolled].map(Math.round)];
    }))"""
FREE_PLAY = [
    *["#bag-roll", "#bag-draw", "#bag-draw", "[data-key='roll 0']", "[data-key='owner 1']"],
    *["[data-key='roll 1']", "[data-key='owner 2']", "#bag-roll-all", "[data-key='roll 1']"],
    *["[data-key='back 1']", "#replace", "#bag-roll", "#blank", "#bag-undo", "#bag-undo"],
    *["#bag-draw"] * 9,
    *["#bag-refill", "#bag-roll"],
]
REAL_PLAY = [
    *["[data-key='die 321000']", "[data-key='face 3']", "#hint", "[data-key='die 600000']"],
    *["[data-key='face 0']", "#bank", "#undo", "#hint", "#undo"],
]
BIDDING = ["[data-key='1']", "[data-key='5']", "[data-key='drop']", "[data-key='0']"]


@pytest.mark.parametrize("locale", ["en-GB", "ja-JP"])
@pytest.mark.parametrize(
    "size",
    [
        (360, 640),
        (320, 568),
        (390, 844),
        (430, 932),
        (600, 900),
        (844, 390),
        (568, 320),
        (1280, 800),
    ],
    ids=str,
)
def test_no_button_moves_because_of_a_press_on_another(visit, size, locale):
    page = visit(size=size, locale=locale, reduced_motion="reduce")
    for game, moves, table, controls in [
        (Burst(target=3), TURN, False, ["#hint", "#roll", "#hint"]),
        (Burst(), [], True, REAL_PLAY),
        (Burst(target=2), TURN, True, ["#bank", "#undo"]),
        (Auction(), SALE[:1], False, BIDDING),
        (None, None, None, FREE_PLAY),
    ]:
        if game:
            open_log(page, game, moves, table)
        else:
            page.goto(page.url.replace("#game", "#bag"))
        for control in controls:
            page.locator(control).evaluate("part => part.scrollIntoView({block: 'end'})")
            places = page.evaluate(PLACES)
            if "owner" in control:
                page.select_option(control, index=int(control[-3]))
            else:
                page.click(control)
            if page.is_visible("#question-yes"):
                wait(page, 600)
                page.click("#question-yes")
            for pause in (0, 2000):
                wait(page, pause)
                for name, place in page.evaluate(PLACES).items():
                    assert places.setdefault(name, place) == place, (control, name)


@pytest.mark.parametrize("gap", [120, 380, 490])
def test_the_second_half_of_a_slow_double_click_presses_nothing_new(visit, gap):
    page = visit(size=(1280, 800))
    open_log(page, Burst(), [], table=True)
    box = page.locator("[data-key='die 321000']").bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + 20, box["y"] + 20)
        wait(page, gap)
    assert (kept(page).moves, page.is_visible("[data-key='face 3']")) == ([], True)


# Text that its box hides, or that lies off the screen or under a control.
CUT_OFF = """() => {
    const boxOf = (part) => part.getBoundingClientRect();
    const shown = (selector) => [...document.querySelectorAll(selector)].filter(
        (part) => part.checkVisibility({visibilityProperty: true}) && part.textContent.trim());
    const controls = shown("main button:not(.keys *, #tray *)").map(boxOf);
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return shown("#bench p, .coach, #hint-note, .notice").filter((part) => {
        const text = new Range();
        text.selectNodeContents(part);
        const box = boxOf(text);
        return part.scrollHeight > part.clientHeight + 2
            || box.bottom + scrollY > document.documentElement.scrollHeight
            || controls.some((control) => meet(box, control));
    }).map((part) => part.textContent);
}"""


@pytest.mark.parametrize("locale", ["en-GB", "ja-JP"])
@pytest.mark.parametrize("size", [(360, 640), (320, 568), (568, 320), (844, 390)], ids=str)
def test_no_sentence_is_cut_off_and_none_covers_a_button(visit, size, locale):
    page = visit(size=size, locale=locale, reduced_motion="reduce")
    for game, moves in [
        (Auction(), [["draw", "Z"], ["bid", 30]]),
        (
            Auction(),
            [*SALE, ["bid", 29], ["drop"], ["draw", "A"], ["bid", 0], ["draw", "B"], ["bid", 1]],
        ),
        (Burst(6, 200), TURN),
    ]:
        open_log(page, game, moves)
        assert page.evaluate(CUT_OFF) == []
    page.click("#hint")
    wait(page)
    assert page.evaluate(CUT_OFF) == []

    page.goto(page.url.replace("#game", "#bag"))
    for at in range(12):
        page.dispatch_event("#bag-draw" if at < 4 else "#bag-roll", "click")
        wait(page, 600)
        page.select_option(f"[data-key='owner {at}']", index=1 + at % 2)
    assert page.evaluate(CUT_OFF) == []

    page.goto(page.url.replace("#bag", "#play"))
    Path("wrong.log").write_text("name,id")
    page.set_input_files("#log-file", "wrong.log")
    expect(page.locator(".notice")).to_be_in_viewport()
    page.evaluate("scrollTo(0, 200)")
    assert page.evaluate(CUT_OFF) == []


def test_the_newest_die_is_in_sight_and_one_that_is_back_is_dead(visit):
    page = visit("bag")
    for _ in range(9):
        page.click("#bag-draw")
    newest = page.locator("#tray li").last
    expect(newest).to_be_in_viewport()
    assert page.inner_text("#newest small") == newest.locator("small").inner_text()
    page.click("#bag-roll")
    wait(page)
    page.select_option("[data-key='owner 9']", index=2)
    assert "Player 2: dice 1" in page.inner_text("#bag-status")
    page.click("[data-key='back 9']")
    wait(page)
    assert newest.locator("[aria-disabled=false], select:enabled").count() == 0


@pytest.mark.parametrize("size", [(360, 640), (320, 568), (568, 320)], ids=str)
@pytest.mark.parametrize("price", [3, 55, 98])
def test_the_keypad_shows_the_least_bid(visit, size, price):
    page = visit(size=size)
    open_log(page, Auction(100), [SALE[0], ["bid", price]])
    box = page.locator(f"[data-key='{price + 1}']").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert kept(page).moves[-1] == ["bid", price + 1]
