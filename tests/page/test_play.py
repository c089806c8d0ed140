"""Whole games on the screen, and what must not be lost."""

import json
from pathlib import Path

import pytest

import dwevo
from dwevo import Auction, Burst
from dwevo._games.log import GameLog, read_log

pytestmark = pytest.mark.slow

TURN = [["roll", "M", 3], ["roll", "Z", 0]]
OWN_KEY = "sessionStorage['dwevo.current']"
OUT_OF_VIEW = """() => [...document.querySelectorAll(
    "#game-view :is(button, .seat, .token, .figure, .coach, .banner, #die, #lot)"
)].filter((part) => {
    const box = part.getBoundingClientRect(), holder = part.parentElement.getBoundingClientRect();
    const isSmall = part.matches("button") && Math.min(box.width, box.height) < 43.9;
    const tools = document.querySelector(".tools");
    const overlaps = !tools.contains(part) && box.bottom > tools.offsetTop;
    const scrolls = part.matches(".real #out .token");
    return box.height && !scrolls && (isSmall || overlaps || box.right > innerWidth
        || box.bottom > Math.min(innerHeight, holder.bottom + 1));
}).map((part) => part.outerHTML)"""
# The letters of each name that are not cut off.
READABLE_NAMES = """() => [...document.querySelectorAll("#seats bdi span")].map((name) => {
    const isCut = name.scrollWidth > name.clientWidth;
    const ellipsis = isCut ? parseFloat(getComputedStyle(name).fontSize) : 0;
    const edge = name.getBoundingClientRect().right - ellipsis + 0.5;
    const letter = new Range();
    return [...name.textContent].filter((_, at) => {
        letter.setStart(name.firstChild, at);
        letter.setEnd(name.firstChild, at + 1);
        return letter.getBoundingClientRect().right <= edge;
    }).join("");
})"""
PRESS = """selectors => {
    const open = (selector) => document.querySelector(`${selector}[aria-disabled=false]`);
    const asked = document.querySelector("dialog[open] #question-yes");
    (asked ?? selectors.map(open).find(Boolean))?.click();
    return !document.getElementById("again").hidden;
}"""


def wait(page, time=1600):
    page.clock.run_for(time)


def start(page, button):
    page.click(button)
    page.wait_for_selector("#game-view:visible")
    wait(page)


def kept(page):
    """The stored log of the game that this tab has in hand."""
    stored = json.loads(page.evaluate(f"localStorage[{OWN_KEY}]"))
    assert stored["version"] == 1
    Path("kept.log").write_text(stored["value"], "utf-8")
    return read_log("kept.log")


def open_log(page, game, moves, table=False, head_start=None, then=1600):
    log = GameLog(game, ["human"] * game.players, table, 1, head_start)
    for move in moves:
        log.add(move)
    log.save("game.log")
    page.set_input_files("#log-file", "game.log")
    page.wait_for_selector("#game-view:visible")
    wait(page, then)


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
        {"size": (360, 560), "locale": "ja-JP", "reduced_motion": "reduce"},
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
    page = visit(locale=locale, size=(360, 560))
    moves = [["roll", die.name, die.faces[0]] for die in dwevo.dice()[:27]] + [["roll", "Ö", 0]]
    open_log(page, Burst(6, 200), moves, table)
    page.click("#hint")
    assert page.locator("#out .token").count() == 28
    assert page.evaluate(OUT_OF_VIEW) == []


OVERLAPS = """() => {
    const parts = [...document.querySelectorAll(
        "#game-view :is(.moves > *, .tools > *, .keys, .seat, #arena, #sale, #out, .coach)"
    )].filter((part) => part.checkVisibility({visibilityProperty: true}) && part.offsetHeight);
    const faults = parts.filter((part) => part.getBoundingClientRect().bottom > innerHeight);
    for (const first of parts) for (const second of parts) {
        const [a, b] = [first, second].map((part) => part.getBoundingClientRect());
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (first !== second && across > 1 && down > 1) faults.push(first);
    }
    return faults.map((part) => part.outerHTML.slice(0, 60));
}"""


@pytest.mark.parametrize("locale", ["en-GB", "ja-JP"])
@pytest.mark.parametrize(
    "size",
    [(360, 451), (568, 320), (320, 568), (844, 390), (800, 480), (390, 510)],
    ids=str,
)
def test_the_die_and_the_buttons_fit_a_small_phone_either_way_up(visit, size, locale):
    games = [(Burst(players, 5), TURN, table) for players in (2, 4, 6) for table in (False, True)]
    page = visit(size=size, locale=locale, reduced_motion="reduce")
    for game, moves, table in [*games, (Auction(), [["draw", "Z"]], False)]:
        page.evaluate(
            """() => { localStorage.clear(); history.replaceState(null, "", "#play");
            const value = {language: document.documentElement.lang, hints: true};
            localStorage["dwevo.settings"] = JSON.stringify({version: 1, value}) }"""
        )
        page.reload()
        open_log(page, game, moves, table)
        if isinstance(game, Burst):
            assert "%" in page.inner_text("#bank-hint")
        assert page.evaluate(OVERLAPS) == [], (game, table)


def test_a_hint_is_certain_only_of_a_win_and_never_says_to_pass(visit):
    page = visit()
    open_log(page, Burst(6, 200), [["roll", "Z", 0]], head_start=[162, 61, 32, 59, 0, 10])
    page.click("#hint")
    while "guess" not in page.inner_text("#hint-note"):
        wait(page, 1000)
    assert "%" not in page.inner_text("#burst-moves")  # This table is too coarse for a figure.
    assert page.get_attribute(".advised", "id") == "roll"
    strong_move = """async log => {
        const game = { ...dwevo.gameIn(log), players: Array(6).fill("optimal") };
        window.chosen = await dwevo.computerAction(game);
    }"""
    page.evaluate(f"log => void ({strong_move})(log)", Path("game.log").read_text())
    while not page.evaluate("window.chosen"):
        wait(page, 1000)
    assert page.evaluate("chosen") == "roll"

    page = visit()
    open_log(page, Burst(), [["roll", "Z", 0]], head_start=[50, 0])
    page.click("#hint")
    assert "100" not in page.inner_text("#burst-moves")
    page = visit()
    open_log(page, Burst(), TURN, head_start=[50, 0])
    page.click("#hint")
    assert page.inner_text("#bank-hint") == "100.0% to win"


def test_the_choices_for_a_new_game_by_keyboard(visit):
    page = visit("new-burst")
    page.select_option("[name=count]", "3")
    page.select_option("[name=variant]", "rescue1")
    page.locator("[name=kind]").nth(2).select_option("optimal")
    page.locator("[name=ahead]").nth(1).fill("4")
    page.locator("[name=player]").first.fill("<b>👩‍🔬")
    for _ in range(4):  # Through the three names, and then Start.
        assert page.is_visible("#burst-form")
        page.keyboard.press("Enter")
        wait(page, 400)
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
    wait(page, 150)
    page.click("#roll", force=True)
    (*_, face), moves = kept(page).moves[-1], kept(page).moves
    landed = page.locator("#die .landed")
    assert (len(moves), landed.locator(".pip").count()) == (3, face)
    assert landed.bounding_box()["width"] > 0.9 * page.locator("#die").bounding_box()["width"]
    assert page.evaluate("document.getAnimations().length") == 0


def test_real_dice_with_undo_and_a_file_that_the_terminal_resumes(visit, cli):
    page = visit()
    open_log(page, Burst(), [], table=True, head_start=[0, 2])
    for key in ("die 321000", "face 3", "die 600000", "face 6", None, "face 0"):
        page.click(f"[data-key='{key}']" if key else "#undo")
        wait(page)
    page.click("#menu-button")
    wait(page)
    with page.expect_download() as saving:
        page.click("#save-log")
    saving.value.save_as("saved.log")
    resumed = cli("play", "--resume", "saved.log", "--json", typed="b\n").json
    assert (resumed["moves"], resumed["scores"]) == ([*TURN, ["bank"]], [3, 2])


def test_a_game_survives_a_reload_and_its_tab(visit):
    page = visit()
    open_log(page, Burst(), TURN)
    page.click("#language")
    page.click("nav [href='#rules']")
    page.go_back()
    page.reload()
    assert page.inner_text("#bank-label") == "3点を保存"
    later = visit(beside=page)
    page.close()
    later.click("#resume")
    assert later.inner_text("#bank-label") == "3点を保存"


def test_two_tabs_do_not_overwrite_each_other(visit):
    deaf = "addEventListener('storage', (event) => event.stopImmediatePropagation());"
    first = visit(before=deaf)
    open_log(first, Burst(), TURN)
    second = visit("game", beside=first)
    wait(second)
    second.click("#bank")
    first.wait_for_function(f"() => localStorage[{OWN_KEY}].includes('bank')", polling=10)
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


def test_the_moves_that_hold_are_offered(visit):
    released = (Path(__file__).parents[1] / "released/75efc5a/burst.log").read_text()
    Path("bad.log").write_text(bad := released.replace('["bank"]', '["bank", 9]'))
    page = visit(size=(360, 400))
    page.mouse.wheel(0, 999)
    page.set_input_files("#log-file", "bad.log")
    assert 0 <= page.locator("#notice:visible").bounding_box()["y"] < 100
    page.click("#notice-offer")
    assert (kept(page).moves, page.is_hidden("#notice")) == (TURN, True)

    stored = json.dumps(json.dumps({"version": 1, "value": bad}))
    page = visit("game", before=f"localStorage['dwevo.game'] ??= {stored};")
    assert ("move 3" in page.inner_text("#notice"), page.inner_text("#points")) == (True, "3")
    page.click("#bank")
    assert page.is_hidden("#notice")


def test_undo_takes_back_the_last_tap_and_says_which(visit):
    page = visit()
    open_log(page, Burst(), [*TURN, ["bank"]], table=True)
    assert page.locator("#keys button").count() == 11
    assert page.inner_text("[data-key='die 221100'] small") == "6 left"
    page.click("[data-key='die 600000']")
    assert "6 0 0 0 0 0" in page.inner_text("#coach")
    for said, moves in (("the die 600000", 3), ("bank of 3 (Player 1)", 2), ("Took back the 0", 1)):
        wait(page, 600)
        page.click("#undo")
        assert (said in page.inner_text("#coach"), len(kept(page).moves)) == (True, moves)


def test_a_sale_is_told_and_the_last_chip_is_warned_of(visit):
    page = visit(size=(360, 560))
    sales = [["draw", "A"], ["bid", 0], ["draw", "B"], ["bid", 2], ["drop"], ["draw", "C"]]
    open_log(page, Auction(100), [*sales, ["bid", 98], ["draw", "Z"]], head_start=[99, 100])
    page.click("#ledger-button")
    told = page.locator("#ledger ol li").all_text_contents()
    causes = ["won C at once", "Player 1 dropped out", "Player 1 opened with 0"]
    assert [cause in line for cause, line in zip(causes, told, strict=True)] == [True] * 3
    assert page.locator("#ledger .token small").count() == 28
    page.keyboard.press("Escape")
    page.click("[data-key='98']")
    assert "rest of the bag" in page.inner_text("#question")
    wait(page)
    page.click("#question .main")
    assert len(kept(page).moves) == 8


def test_the_screen_says_what_is_going_on(visit):
    page = visit("new-burst", reduced_motion="reduce")
    page.locator("[name=player]").first.fill("とてもとてもながいなまえのプレイヤーさん")
    page.reload()
    page.select_option("[name=variant]", "rescue2")
    page.fill("[name=target]", "1")
    start(page, "#burst-form .main")
    assert page.inner_text("#goal") == "Rescue 2 · bank 2 to win"
    page.click("#hint")
    page.click("#language")
    assert "勝率" in page.inner_text("#roll-hint")
    assert page.locator("#seats bdi").first.inner_text().startswith("とても")

    log = GameLog(Burst(target=2), ["human", "hold:2"], False, 1, None, ["な" * 24, "CPU"])
    for moves, part, words in [
        ([["roll", "Z", 0]], "#bank-label", "Pass"),
        ([["roll", "Z", 0], ["bank"], ["roll", "Z", 0]], "#coach", "CPU is thinking…"),
        ([*TURN, ["bank"]], "#banner span", "wins!"),
    ]:
        log.rewind(0)
        for move in moves:
            log.add(move)
        log.save("game.log")
        page = visit()
        page.set_input_files("#log-file", "game.log")
        assert page.locator(f"{part}:visible").inner_text().strip() == words
    result = page.locator("#banner span").bounding_box()
    assert result["x"] + result["width"] < 348


@pytest.mark.parametrize("size", [(320, 568), (390, 844)], ids=str)
@pytest.mark.parametrize(
    "names",
    [
        ["Christopher Anderson", "Christopher Andrews"],
        ["Alexandria", "Alexandrina", "Alexander", "Alexandros", "Al", "Alexandra"],
        ["やまだたろうさんのチーム", "やまだたろうくんのチーム", "やまだはなこ"],
    ],
    ids=["two", "six", "Japanese"],
)
def test_players_with_long_names_can_be_told_apart(visit, size, names):
    GameLog(Burst(len(names)), ["human"] * len(names), False, 1, None, names).save("game.log")
    page = visit(size=size)
    page.set_input_files("#log-file", "game.log")
    page.wait_for_selector("#seats bdi")
    assert len(set(page.evaluate(READABLE_NAMES))) == len(names)


@pytest.mark.parametrize("players", [2, 3, 6])
def test_the_computers_own_name_is_whole(visit, players):
    GameLog(Burst(players), ["human"] * (players - 1) + ["optimal"], False, 1).save("game.log")
    page = visit(size=(320, 568), locale="ja-JP")
    page.set_input_files("#log-file", "game.log")
    page.wait_for_selector("#seats bdi")
    assert page.evaluate(READABLE_NAMES)[-1] == "コンピューター"


def test_skipping_the_computers_turns_changes_only_the_wait(visit):
    log = GameLog(Burst(6), ["human", *["hold:2"] * 4, "optimal"], False, 1)
    for move in [*TURN, ["bank"]]:
        log.add(move)
    log.save("game.log")
    patient, hasty = visit(), visit()
    for page in (patient, hasty):
        page.set_input_files("#log-file", "game.log")
        page.wait_for_selector("#skip:visible")
    hasty.click("#skip")
    for page, step, most_steps in ((hasty, 20, 50), (patient, 1000, 200)):
        for _ in range(most_steps):
            if kept(page).states[-1].player != 0:
                wait(page, step)
    assert kept(hasty).states[-1].player == 0
    assert kept(hasty).moves == kept(patient).moves
    assert hasty.evaluate("document.activeElement.id") == "roll"


def test_skipping_holds_while_a_computer_thinks_and_lets_the_page_draw(visit):
    GameLog(Burst(6, 200), [*["optimal"] * 5, "human"], False, 1).save("game.log")
    page = visit(is_frozen=False)
    page.set_input_files("#log-file", "game.log")
    page.wait_for_selector(".seat[aria-busy=true]")
    page.evaluate("""() => {
        window.seats = new Set();
        const isToMove = (seat) => seat.ariaCurrent === "true";
        addEventListener("game", () => seats.add(
            [...document.querySelectorAll("#seats li")].findIndex(isToMove)));
        document.getElementById("skip").click();
    }""")
    page.wait_for_selector("#roll[aria-disabled=false]", timeout=120_000)
    assert (kept(page).states[-1].player, page.evaluate("seats.size") >= 5) == (5, True)
    assert page.is_hidden("#skip")
