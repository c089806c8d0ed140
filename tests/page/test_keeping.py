"""The page never loses a game unseen, and never moves for a person."""

import json
import re
from pathlib import Path

import pytest

from dwevo import Auction, Burst
from dwevo._games.log import GameLog, read_log
from tests.page.test_play import OWN_KEY, TURN, kept, open_log, start, wait

pytestmark = pytest.mark.slow

SALES = [["draw", "A"], ["bid", 1], ["bid", 2], ["drop"], ["draw", "Z"], ["bid", 1]]
PEOPLE = ("human", "human")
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
    """A script that fills the storage, once, before the page first opens."""
    keyed = json.dumps({f"dwevo.{name}": text for name, text in entries.items()})
    return f"if (!localStorage.isUsed) Object.assign(localStorage, {keyed}, {{isUsed: 1}});"


def stored(page, name):
    return page.evaluate(f"localStorage['dwevo.{name}']")


def own_entry(page):
    return page.evaluate(f"localStorage[{OWN_KEY}]")


def set_aside(page):
    return page.evaluate(f"localStorage[{OWN_KEY} + '.damaged']")


def stored_logs(page):
    logs = []
    for key, text in page.evaluate("Object.entries(localStorage)"):
        if re.fullmatch(r"dwevo\.kept-\d+", key) and text != damaged_auction():
            Path("stored.log").write_text(json.loads(text)["value"], "utf-8")
            logs.append(read_log("stored.log"))
    return logs


def stored_games(page):
    return [log.moves for log in stored_logs(page)]


def listed(page):
    return page.locator("#recent .game").all_text_contents()


def eventually(page, holds):
    """Another tab writes in its own time. The page's clock stands still, so Playwright's waits."""
    for _ in range(500):
        if holds():
            return
        page.wait_for_timeout(20)
    assert holds()


def press(page, *controls):
    for control in controls:
        page.click(control)
        wait(page, 700)


def damaged_auction():
    return entry(log_text(Auction(), SALES).replace('["bid", 2]', '["bid", 99]'))


@pytest.fixture
def used():
    """The storage of a browser in which 2.0.0 was left with a game under way."""
    return storing(game=entry(log_text(Burst(), TURN)))


def test_a_damaged_game_waits_for_a_person(visit):
    damaged = damaged_auction()
    page = visit("game", before=storing(game=damaged))
    wait(page, 9000)
    press(page, "nav [href='#rules']", "#play-link")
    wait(page, 9000)
    assert ("move 3" in page.inner_text("#notice"), own_entry(page)) == (True, damaged)
    assert "thinking" not in page.inner_text("#auction-coach")

    page.click("#here")
    wait(page)
    assert (page.is_hidden("#notice"), set_aside(page)) == (True, damaged)
    assert len(kept(page).moves) > 2


def test_a_forced_roll_waits_too(visit):
    damaged = entry(log_text(Burst(), TURN).replace('"Z", 0]\n', '"Z", 1]\n'))
    page = visit("game", before=storing(game=damaged))
    wait(page, 9000)
    assert own_entry(page) == damaged
    page.click("#roll")
    assert (page.is_hidden("#notice"), len(kept(page).moves)) == (True, 2)


@pytest.mark.parametrize("then", ["moves", "closes", "is overtaken"])
def test_a_tab_that_holds_the_sound_game_keeps_it(visit, then):
    sound = visit("game", before=storing(game=entry(log_text(Auction(), SALES, PEOPLE))))
    other = visit(beside=sound)
    other.evaluate(f"text => localStorage[{OWN_KEY}] = text", damaged_auction())
    eventually(sound, lambda: set_aside(sound))
    assert sound.locator("#bidders b").all_text_contents() == ["30", "0", "28", "1"]

    if then == "moves":
        sound.click("[data-key='2']")
    elif then == "closes":
        sound.close(run_before_unload=True)
    else:
        other.goto(other.url + "game")
        other.reload()
    eventually(other, lambda: SALES in [moves[: len(SALES)] for moves in stored_games(other)])


def test_a_warning_ends_as_soon_as_the_game_is_kept_again(visit, used):
    page = visit(before=used + STORAGE_IS_FULL + "window.hasRoom = true;")
    page.evaluate("window.hasRoom = false")
    start(page, "#play-auction")
    press(page, "#play-link")
    Path("wrong.log").write_text("name,id")
    page.set_input_files("#log-file", "wrong.log")
    page.wait_for_selector("#notice:has-text('not a dwevo game log')")
    assert "Only in this tab" in listed(page)[0]
    press(page, ".notice .close", "#resume", "[data-key='1']")
    assert ["not keeping" in text for text in page.locator(".notice").all_inner_texts()] == [True]
    assert stored_games(page) == [TURN]

    page.evaluate("window.hasRoom = true")
    wait(page, 3000)
    page.click("#bids [aria-disabled=false]")
    assert (page.is_hidden("#notice"), len(stored_games(page))) == (True, 2)


def test_a_newer_pages_game_is_left_alone(visit):
    page = visit(before=storing(game='{"version": 2}'))
    assert "newer version" in page.inner_text("#notice")
    start(page, "#play-burst")
    assert (stored(page, "game"), kept(page).moves) == ('{"version": 2}', [])


def test_a_wrong_file_and_a_mistaken_game_cost_nothing(visit, used):
    page = visit(before=used)
    open_log(page, Burst(target=9), [TURN[0]], table=True)
    open_log(page, Burst(target=7), [TURN[1]], table=True)
    press(page, "#play-link")
    start(page, "#play-auction")
    press(page, "[data-key='1']", "#play-link")
    page.reload()
    assert len(listed(page)) == 4
    press(page, "#recent .game >> nth=3")
    assert (kept(page).game, kept(page).moves) == (Burst(), TURN)


def test_play_again_leaves_the_score_sheet(visit, used):
    page = visit(before=used)
    open_log(page, Burst(target=2), [*TURN, ["bank"]], table=True)
    press(page, "#again", "#play-link")
    assert [" won" in game for game in listed(page)] == [False, True, False]
    press(page, "#recent .game >> nth=1", "#undo")
    assert kept(page).moves == TURN


def test_opening_the_same_file_twice_takes_one_place(visit, used):
    page = visit(before=used)
    for _ in range(2):
        open_log(page, Burst(target=9), TURN)
    assert len(stored_games(page)) == 2


def shelf_of(*games):
    """Games for two people, from the oldest."""
    entries = {
        f"game-{time}": json.dumps({"version": 1, "value": log_text(*game, PEOPLE), "time": time})
        for time, game in enumerate(games, 100)
    }
    return storing(**entries)


def targets(page):
    return sorted(log.game.target for log in stored_logs(page))


def test_every_game_is_kept_and_the_rest_are_shown_on_request(visit):
    page = visit(before=shelf_of(*[(Burst(target=target), []) for target in range(11, 41)]))
    start(page, "#play-burst")
    press(page, "#play-link")
    assert (targets(page), len(listed(page))) == ([*range(11, 41), 50], 5)
    press(page, "#all-games")
    assert len(listed(page)) == 31


def test_only_a_person_removes_a_game_and_can_undo_that(visit):
    page = visit(before=shelf_of((Burst(target=11), TURN), (Burst(target=12), TURN)))
    removal = "#recent li:nth-child({}) > button:last-child".format
    page.locator(removal(1)).scroll_into_view_if_needed()
    place = page.locator(removal(1)).bounding_box()
    press(page, removal(1))
    assert (targets(page), kept(page).game.target) == ([11], 11)
    press(page, removal(2))
    assert (targets(page), page.locator(removal(1)).bounding_box()) == ([], place)
    press(page, removal(1))
    page.reload()
    assert (targets(page), len(listed(page)), kept(page).moves) == ([12], 1, TURN)


def test_a_row_tells_its_game_from_the_others(visit):
    entries = {
        "game-1": entry(log_text(Burst(target=2), [*TURN, ["bank"]], ("human", "hold:2"))),
        "game-2": entry(log_text(Auction(20), SALES[:4], ("human", "force"))),
        "game-3": damaged_auction(),
    }
    rows = "\n".join(listed(visit(before=storing(**entries)))).translate({0x2068: "", 0x2069: ""})
    for words in [
        "bank 3 to winScores — You: 3 · Computer (Easy CPU): 0You won",
        "from 20 chipsChips — You: 20 · Computer (Strong CPU): 18Computer to move",
    ]:
        assert words in rows
    assert rows.count("Damaged") == 1


@pytest.mark.parametrize(
    ("moves", "games"),
    [
        ([*TURN, ["bank"]], [[*TURN, ["bank"]]]),
        (TURN[:1], [TURN[:1], TURN]),
        ([TURN[1]], [TURN, [TURN[1]]]),
    ],
    ids=["further", "earlier", "otherwise"],
)
def test_only_a_file_that_carries_a_game_further_takes_its_row(visit, moves, games):
    page = visit()
    open_log(page, Burst(), TURN, table=True)
    open_log(page, Burst(), moves, table=True)
    assert sorted(stored_games(page)) == games


def test_an_older_key_goes_only_once_its_copy_is_stored(visit, used):
    page = visit(before=used + STORAGE_IS_FULL)
    assert (len(listed(page)), stored_games(page), bool(stored(page, "game"))) == (1, [], True)
    assert "remove old games" in page.inner_text("#notice")
    page.context.add_init_script("window.hasRoom = true;")
    page.reload()
    assert (len(listed(page)), stored_games(page), stored(page, "game")) == (1, [TURN], None)


@pytest.mark.parametrize("key", ["game", "game-100"])
def test_an_older_tab_brings_its_row_up_to_date_and_overwrites_nothing(visit, key):
    page = visit("rules", before=shelf_of())
    older = visit("rules", beside=page)

    def store_in_the_older_tab(moves, time):
        text = json.dumps({"version": 1, "value": log_text(Burst(), moves, PEOPLE), "time": time})
        older.evaluate(f"text => localStorage['dwevo.{key}'] = text", text)
        eventually(page, lambda: stored(page, key) is None)

    for time, moves in enumerate([TURN, [*TURN, ["bank"]], TURN], 100):
        store_in_the_older_tab(moves, time)
        assert stored_games(page) == [moves]

    press(page, "#play-link", "#recent .game", "#bank")
    store_in_the_older_tab([*TURN, ["roll", "A", 1]], 103)
    assert sorted(moves[-1] for moves in stored_games(page)) == [["bank"], ["roll", "A", 1]]


def test_moves_that_could_not_be_stored_outlive_another_tabs(visit):
    first = visit(
        "game",
        before=storing(game=entry(log_text(Auction(), SALES, PEOPLE)))
        + STORAGE_IS_FULL
        + "window.hasRoom = true;",
    )
    first.evaluate("window.hasRoom = false")
    press(first, "[data-key='2']", "[data-key='3']", "[data-key='4']")
    second = visit("game", beside=first)
    press(second, "[data-key='9']")
    first.click("#play-link")
    eventually(first, lambda: len(listed(first)) == 2)
    press(first, "#resume")
    assert first.inner_text("#price") == "4"

    first.evaluate("window.hasRoom = true")
    press(first, "[data-key='5']")
    assert sorted(moves[-1] for moves in stored_games(first)) == [["bid", 5], ["bid", 9]]


def test_the_list_stays_current_in_every_tab(visit, used):
    first = visit(before=used)
    second = visit(beside=first)
    open_log(second, Burst(target=9), TURN)
    eventually(first, lambda: len(listed(first)) == 2)
    press(second, "#bank")
    eventually(first, lambda: ": 3 · " in listed(first)[0])


@pytest.mark.parametrize("name", ["settings", "bag", "game", "replaced", "game-7"])
def test_damage_is_told_once_and_the_text_is_kept(visit, name):
    page = visit(before=storing(**{"game-5": entry(log_text(Burst(), TURN)), name: "{"}))
    assert "damaged" in page.inner_text("#notice")
    page.reload()
    assert (page.is_hidden("#notice"), len(listed(page))) == (True, 1)
    assert "{" in page.evaluate("Object.values(localStorage)")
