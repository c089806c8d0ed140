"""The page as a reference: the catalogue, the mirror pairs, the duel and the free bag."""

import csv
import json
import re
from pathlib import Path

import pytest

import dwevo

pytestmark = pytest.mark.slow

ROOT = Path(__file__).resolve().parents[2]
# Reads a cube as the browser has placed it: the pips that face each way.
FACES_IN_SPACE = """stage => [...stage.querySelectorAll('.face')].map(face => {
    const place = new DOMMatrix(getComputedStyle(face).transform);
    const way = [place.m41, place.m42, place.m43].map(x => Math.sign(Math.round(x)) + 0);
    return [way, face.children.length];
})"""
# In CSS, y points down and z at the viewer.
DIRECTIONS = [(0, -1, 0), (0, 1, 0), (0, 0, 1), (0, 0, -1), (1, 0, 0), (-1, 0, 0)]


def shown(page):
    return page.locator("#cards .card:visible bdi").all_text_contents()


def test_the_committed_page_is_current_and_small(built):
    assert (ROOT / "docs/index.html").read_text("utf-8") == built.read_text("utf-8")
    assert built.stat().st_size < 500_000


def test_both_languages_have_every_sentence():
    folder = ROOT / "dwevo/_page"
    en, ja = (json.loads((folder / f"{name}.json").read_text("utf-8")) for name in ("en", "ja"))
    assert {key.partition(".")[0] for key in en} == ja.keys()
    for key, sentence in ja.items():
        assert set(re.findall(r"{\d}", str(sentence))) == set(re.findall(r"{\d}", str(en[key])))


@pytest.mark.parametrize(("view", "count"), [("dice", 30), ("mirrors", 4)])
def test_every_cube_is_its_die_and_not_its_mirror_image(visit, view, count):
    cards = visit(view).locator("[data-id]").all()
    assert len(cards) == count
    for card in cards:
        pips = {tuple(way): count for way, count in card.locator(".stage").evaluate(FACES_IN_SPACE)}
        assert dwevo.Die([pips[way] for way in DIRECTIONS]).id == card.get_attribute("data-id")


def test_cubes_turn_with_their_partners_and_go_back(visit):
    page = visit("mirrors")

    def poses():
        cubes = page.locator(".pair").first.locator(".cube")
        return cubes.evaluate_all("cubes => cubes.map(cube => cube.style.transform)")

    start, stage = poses(), page.locator(".pair .stage").first
    stage.press("ArrowRight")
    keyed = poses()
    stage.drag_to(stage, source_position={"x": 50, "y": 30}, target_position={"x": 60, "y": 80})
    assert len({*start, *keyed, *poses()}) >= 5
    page.locator(".reset:visible").last.click()
    assert poses() == start
    assert "pan-y" in stage.evaluate("stage => getComputedStyle(stage).touchAction")


def test_filters(visit):
    page = visit("dice")
    for query, names in (("x", ["X"]), ("ａｅ", ["Ä"]), ("30x20", ["P", "Q"]), ("zzz", [])):
        page.fill("#search", query)
        assert shown(page) == names
    page.fill("#search", "")
    page.check("#twins")
    assert shown(page) == list("PQÖÜ")
    page.select_option("#numbers", "2-2-1-1-0-0")
    assert shown(page) == list("ÖÜ")


SEARCH = """queries => queries.map((query) => {
    const search = document.getElementById("search");
    search.value = query;
    search.dispatchEvent(new Event("input"));
    const cards = [...document.querySelectorAll("#cards .card:not([hidden])")];
    const name = (card) => card?.querySelector("bdi").textContent;
    return [cards.map(name).join(""), name(cards.find((card) => card.matches(".held")))];
})"""


def test_anything_may_set_the_faces_apart(visit):
    queries = [separator.join("302010") for separator in ("/", "；", "|", "_", " and ", "と", "：")]
    assert visit("dice").evaluate(SEARCH, [*queries, "(3, 0, 2, 0, 1, 0)"]) == [["P", "P"]] * 8


def test_no_filter_hides_the_die_that_a_search_names(visit):
    page = visit("dice?twins=1&numbers=2-2-1-1-0-0")
    for query in ("Z", "60x00x00", "0 0 6 0 0 0"):
        page.fill("#search", query)
        assert shown(page) == ["Z"]
    page.fill("#search", "321")
    assert (shown(page), "filters hide 5" in page.inner_text("#shown")) == ([], True)


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("1 2 3 4 5 6", "add up to 21"),
        ("10 0 0 0 0 0", "add up to 10"),
        ("1111110", "7 faces"),
        ("3 2", "only 2 of the six"),
        ("3/2/0/0/0", "only 5 of"),
    ],
)
def test_faces_that_are_no_dwevo_get_a_reason(visit, query, reason):
    page = visit("dice")
    page.fill("#search", query)
    assert (shown(page), reason in page.inner_text("#shown")) == ([], True)


def test_a_die_is_found_any_way_up(visit):
    page = visit("dice", before="history.replaceState = () => {};")  # Browsers ration it.
    poses = [pose for die in dwevo.dice(zero=True) for pose in die.poses]
    found = page.evaluate(SEARCH, [" ".join(map(str, pose.faces)) for pose in poses])
    for pose, (names, held) in zip(poses, found, strict=True):
        assert held == pose.die.name
        assert names == held or pose.faces == pose.die.numbers
    found = page.evaluate(SEARCH, ["221100", "2-2-1-1-0-0", "２２１１", "21×20×10", "22x11x00"])
    assert [names for names, _ in found] == ["DEFGÖÜ"] * 3 + ["Ö", "D"]


def test_at_rest_no_two_cubes_with_the_same_numbers_look_alike(visit):
    corners = set()
    for card in visit("dice").locator("[data-id]").all():
        pips = {tuple(way): count for way, count in card.locator(".stage").evaluate(FACES_IN_SPACE)}
        seen = tuple(pips[way] for way in DIRECTIONS[::2])
        corners.add((dwevo.die(card.get_attribute("data-id")).numbers, seen))
    assert len(corners) == 30


def test_a_search_is_in_the_address_and_back_returns_to_the_place(visit):
    page = visit("dice")
    page.fill("#search", "321")
    page.reload()
    assert (shown(page), page.url.endswith("#dice?search=321")) == (list("MNOPQ"), True)
    link = page.locator("[data-id='30x20x01'] a")
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    link.click()
    page.wait_for_selector("#mirrors-view:visible")
    page.go_back()
    page.wait_for_selector("#dice-view:visible")
    assert page.evaluate("scrollY") == place > 0


def test_with_scripts_off_it_shows_the_dice_and_the_rules(visit):
    page = visit(java_script_enabled=False, is_frozen=False)
    assert (page.locator("svg:visible").count(), page.locator("li:visible").count()) == (30, 24)
    assert "Safari" in page.inner_text("body")


def test_a_duel_has_the_exact_odds_of_the_dice_shown_even_after_back(visit, built):
    page = visit("duel", is_frozen=False)
    page.select_option("#first", dwevo.die("M").id)
    assert "#duel?first=32x10x00" in page.url
    page.goto("about:blank")
    page.go_back()
    page.wait_for_function("() => document.querySelector('#duel-odds').textContent.startsWith('M')")
    odds = page.locator("#duel-odds span:nth-child(3n)").all_text_contents()
    duel = dwevo.duel(page.input_value("#first"), page.input_value("#second"))
    assert [text.split()[0] for text in odds] == [f"{36 * chance}/36" for chance in duel]


def draw(page, button, times=1):
    page.focus(button)
    for _ in range(times):
        page.keyboard.press("Enter")
        page.clock.run_for(400)
    return [text.split(": ") for text in page.locator("#tray b").all_text_contents()]


def test_the_bag_works_by_keyboard_and_keeps_its_tray(visit):
    page = visit("bag")
    rolls = draw(page, "#bag-roll", 31)
    assert sorted(name for name, _ in rolls) == [die.name for die in dwevo.dice()]
    assert all(int(face) in dwevo.die(name).faces for name, face in rolls)
    assert f"Total: {sum(int(face) for _, face in rolls)}." in page.inner_text("#bag-status")
    page.check("#blank")
    page.check("#replace")
    assert draw(page, "#bag-draw", 2) == [*rolls, ["ß"], ["ß"]]
    page.locator("#tray select").first.select_option(index=2)
    page.reload()
    assert draw(page, "#bag-roll-all") == [*rolls, ["ß", "0"], ["ß", "0"]]
    assert f"Player 2: dice 1. Total: {rolls[0][1]}." in page.inner_text("#bag-status")
    assert f"Total: {sum(int(face) for _, face in rolls)}." in page.inner_text("#bag-status")


def test_a_drawn_die_is_rolled_again_or_put_back_with_undo(visit):
    page = visit("bag", size=(360, 560))
    draw(page, "#bag-draw")
    assert "Total" not in page.inner_text("#bag-status")
    page.click("[data-key='roll 0']")
    assert "Total" in page.inner_text("#bag-status")
    page.click("[data-key='back 0']")
    assert (page.locator(".returned").count(), "bag: 29" in page.inner_text("#left")) == (1, True)
    assert len(draw(page, "#bag-undo", 2)[0]) == 1
    assert "bag: 28" in page.inner_text("#left")
    draw(page, "#bag-roll", 20)
    page.evaluate("scrollTo(0, 900)")
    assert all(
        0 < page.locator(p).bounding_box()["y"] < 560 for p in ("#newest", "#left", "#bag-roll")
    )


def assert_the_headline_is_of_card(page, at):
    name, face = page.locator("#tray b").nth(at).inner_text().split(": ")
    assert page.inner_text("#bag-status").startswith(f"{name} shows {face}")
    assert page.locator("#newest .pip").count() == int(face)


def test_the_large_face_is_the_newest_roll(visit):
    page = visit("bag")
    draw(page, "#bag-draw")
    draw(page, "#bag-roll", 2)
    draw(page, "[data-key='roll 1']")
    page.reload()
    assert_the_headline_is_of_card(page, 1)
    draw(page, "#bag-roll-all")
    assert_the_headline_is_of_card(page, 0)

    other = visit("bag", beside=page)
    draw(other, "#bag-roll")
    page.wait_for_selector("#tray li:nth-child(4)")
    assert_the_headline_is_of_card(page, 3)


@pytest.mark.parametrize("size", [(320, 568), (568, 320)])
def test_a_die_that_was_just_drawn_is_in_sight(visit, size):
    page = visit("bag", size=size, locale="ja-JP", reduced_motion="reduce")
    is_on_top = """part => {
        const { x, y, width, height } = part.getBoundingClientRect();
        return part.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }"""
    for scrolled in (0, 0, 900):
        page.evaluate(f"scrollTo(0, {scrolled})")
        draw(page, "#bag-roll", 9)
        assert page.locator("#tray bdi").last.inner_text() in page.inner_text("#bag-status")
        assert page.locator("#newest .face").evaluate(is_on_top)
        assert page.locator("#bag-status").evaluate(is_on_top)


def test_a_die_that_was_put_back_has_no_owner(visit):
    page = visit("bag")
    draw(page, "#bag-draw", 2)
    for at in (0, 1):
        page.select_option(f"[data-key='owner {at}']", index=1)
    draw(page, "#bag-roll-all")
    (_, face), _ = draw(page, "[data-key='back 1']")
    page.reload()
    assert f"Player 1: dice 1. Total: {face}." in page.inner_text("#bag-status")


def test_a_duel_takes_names_and_tells_of_one_that_is_no_die(visit):
    page = visit("duel?first=M&second=z")
    chosen = [page.input_value(side) for side in ("#first", "#second")]
    assert chosen == [dwevo.die("M").id, dwevo.die("Z").id]
    assert page.is_hidden("#notice")
    page = visit("duel?first=M&second=Luna")
    assert "no die called Luna" in page.inner_text("#notice")


def test_the_puzzles_are_in_the_page_itself(visit):
    page = visit()
    page.click("footer [href='#puzzles']")
    page.wait_for_selector("#puzzles-view:visible")
    tasks = page.locator("#puzzles-view li").all_inner_texts()
    assert [task.split(":")[0] for task in tasks] == ["Tower", "Giant", "Cube", "Magic", "Box"]


@pytest.mark.parametrize("locale", ["ja-JP", "en-GB"])
def test_the_owners_can_be_told_apart(visit, locale):
    page = visit("bag", size=(320, 568), locale=locale)
    draw(page, "#bag-draw")
    spare_room = """select => {
        const given = select.offsetWidth;
        select.style.cssText = "width: max-content; max-width: none";
        return given - select.offsetWidth;
    }"""
    assert page.locator("#tray select").evaluate(spare_room) >= 0


def test_the_rules_give_the_last_handful_and_the_limit_on_an_opening_bid(visit):
    rules = visit("rules").inner_text("#rules-view")
    assert "last die in the bag is rolled alone" in rules
    assert "opens the bidding, with no more than their own chips" in rules


SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, select, input, summary")]
    .map((control) => control.type === "checkbox" ? control.parentElement : control)
    .filter((part) => part.offsetHeight && Math.min(part.offsetWidth, part.offsetHeight) < 44)
    .map((control) => control.outerHTML)"""


@pytest.mark.parametrize("locale", ["ja-JP", "en-GB"])
def test_every_view_fits_a_small_phone(visit, locale):
    page = visit(size=(320, 640), locale=locale)
    forms = ("new-burst", "new-auction")
    for view in (*forms, "dice", "mirrors", "duel", "bag", "rules", "puzzles", "play"):
        page.evaluate(f"location.hash = '{view}'")
        page.wait_for_selector(f"#{view}-view:visible")
        assert page.evaluate("document.documentElement.scrollWidth") == 320, view
        assert page.evaluate(SMALL_TARGETS) == []


def test_names_stay_text_and_leave_the_layout_alone(visit, cli):
    odd = {"A": "<b>x</b>", "B": "</script><img src=x>", "C": "<!--<script>", "D": "$data {1}"}
    odd |= {"E": "👩‍🔬", "P": "とてもながいなまえのさいころ"}
    with open("mine.csv", "w", encoding="utf-8", newline="") as file:
        rows = ((odd.get(die.name, die.name), die.id) for die in dwevo.dice())
        csv.writer(file).writerows([("name", "id"), *rows])
    cli("build", "--names", "mine.csv", "--out", "mine", "--letters-by", "<i>us</i>")
    cli("page", "--catalogue", "mine", "--out", "mine.html")
    page = visit("dice", file="mine.html", locale="ja-JP")
    assert set(odd.values()) < set(shown(page))
    assert "割り当ては <i>us</i> による" in page.inner_text("footer")
    assert page.locator("img, i, b:visible").count() == 0
    page.click("[href='#duel']")
    page.select_option("#first", "30x20x10")
    assert page.locator("#duel-odds .bar").first.bounding_box()["width"] > 30
    page.click("[href='#mirrors']")
    page.wait_for_selector(".pair")
    tops = page.locator(".pair .stage").evaluate_all(
        "all => all.map(s => s.getBoundingClientRect().top)"
    )
    assert tops[0::2] == tops[1::2]
