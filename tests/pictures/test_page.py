import csv
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import dwevo

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on the PATH")

# Reads a cube as the browser has placed it: the pips that face each way.
FACES_IN_SPACE = """stage => [...stage.querySelectorAll('.face')].map(face => {
    const place = new DOMMatrix(getComputedStyle(face).transform);
    const way = [place.m41, place.m42, place.m43].map(x => Math.sign(Math.round(x)) + 0);
    return [way, face.children.length];
})"""
# In CSS, y points down and z at the viewer.
DIRECTIONS = [(0, -1, 0), (0, 1, 0), (0, 0, 1), (0, 0, -1), (1, 0, 0), (-1, 0, 0)]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def visit(browser, cli):
    """Open the page. It must log nothing, and ask for nothing but itself."""
    events, pages = [], []

    def open_page(*options, width=1200, locale="en-GB"):
        assert cli("page", "--out", "page.html", *options).code == 0
        address = Path("page.html").resolve().as_uri()
        page = browser.new_page(viewport={"width": width, "height": 800}, locale=locale)
        pages.append(page)
        page.on("console", lambda message: events.append(message.text))
        page.on("pageerror", lambda error: events.append(error))
        page.on("request", lambda request: request.url == address or events.append(request.url))
        page.goto(address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert events == []


def shown(page):
    return page.locator("#cards .card:visible bdi").all_text_contents()


def test_every_cube_is_its_die_and_not_its_mirror_image(visit):
    cards = visit().locator(".card").all()
    assert len(cards) == 30 + 4
    for card in cards:
        pips = {tuple(way): count for way, count in card.locator(".stage").evaluate(FACES_IN_SPACE)}
        assert dwevo.Die([pips[way] for way in DIRECTIONS]).id == card.get_attribute("data-id")


def test_cubes_turn_by_key_and_by_drag_and_a_partner_follows(visit):
    page = visit()

    def poses():
        return (
            page.locator(".pair")
            .first.locator(".cube")
            .evaluate_all("cubes => cubes.map(c => c.style.transform)")
        )

    start, stage = poses(), page.locator(".pair .stage").first
    stage.press("ArrowRight")
    keyed = poses()
    stage.drag_to(stage, source_position={"x": 50, "y": 30}, target_position={"x": 60, "y": 80})
    assert len({*start, *keyed, *poses()}) >= 5


def test_filters(visit):
    page = visit()
    for query, names in (("x", ["X"]), ("ａｅ", ["Ä"]), ("30x20", ["P", "Q"]), ("zzz", [])):
        page.fill("#search", query)
        assert shown(page) == names
    page.fill("#search", "")
    page.check("#twins")
    assert shown(page) == list("PQÖÜ")
    page.select_option("#numbers", "2-2-1-1-0-0")
    assert shown(page) == list("ÖÜ")


def test_a_duel_has_the_exact_odds(visit):
    page = visit()
    page.select_option("#first", dwevo.die("M").id)
    page.select_option("#second", dwevo.die("B").id)
    odds = page.locator("#duel-odds span:nth-child(3n)").all_text_contents()
    assert [text.split()[0] for text in odds] == [f"{36 * p}/36" for p in dwevo.duel("M", "B")]


def test_the_bag_works_by_keyboard_with_and_without_replacement(visit):
    page = visit()

    def drawn(times):
        page.focus("#roll")
        for _ in range(times):
            page.keyboard.press("Enter")
        rolls = [text.split(": ") for text in page.locator("#tray b").all_text_contents()]
        assert all(int(face) in dwevo.die(name).faces for name, face in rolls)
        assert f"Total: {sum(int(face) for _, face in rolls)}." in page.inner_text("#bag-status")
        return [name for name, _ in rolls]

    assert sorted(drawn(31)) == [die.name for die in dwevo.dice()]
    assert page.inner_text("#left") == "The bag is empty."
    page.check("#replace")
    assert len(drawn(31)) == 31


def test_the_bag_keeps_hands_for_the_auction(visit):
    page = visit()
    page.click("#draw")
    page.select_option("#tray select", index=2)
    page.click("#roll-all")
    face = page.inner_text("#tray b").split(": ")[1]
    assert f"Player 2: dice 1, total {face}." in page.inner_text("#bag-status")


@pytest.mark.parametrize(
    ("locale", "title"), [("ja-JP", "ダブルナルバースト"), ("en-GB", "Double Null Burst")]
)
def test_both_languages_fit_a_small_phone(visit, locale, title):
    page = visit(width=320, locale=locale)
    assert title in page.inner_text("#rules")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.click("#language")
    assert title not in page.inner_text("#rules")
    assert page.evaluate("Object.keys(data.words.en).join() === Object.keys(data.words.ja).join()")


def test_names_stay_text(visit, cli):
    odd = {"A": "<b>x</b>", "B": "</script><img src=x>", "C": "<!--<script>", "D": "$data {1}"}
    with open("mine.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [("name", "id"), *((odd.get(d.name, d.name), d.id) for d in dwevo.dice())]
        )
    cli("build", "--names", "mine.csv", "--out", "mine", "--letters-by", "<i>us</i>")
    page = visit("--catalogue", "mine/dwevo.parquet")
    assert set(odd.values()) < set(shown(page))
    assert "<i>us</i>" in page.inner_text("footer")
    assert page.locator("img, i, b").count() == 0
