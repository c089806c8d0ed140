"""The manual as a site, served below the root of a host, as a project's site is."""

import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
SITE = "http://localhost/project/"
LAPTOP, PHONE = (1280, 720), (360, 640)
TOO_WIDE = """() => [...document.querySelectorAll("html, .md-typeset__scrollwrap")]
    .filter((part) => part.scrollWidth > part.clientWidth + 1)
    .map((part) => part.innerText.slice(0, 60))"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    pytest.importorskip("zensical", reason="the site needs the extra `docs`")
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "scripts.manual", folder]
    subprocess.run(command, cwd=ROOT, env=os.environ | {"SITE_URL": SITE}, check=True)
    return folder / "site"


@pytest.fixture
def read(browser, site):
    """Open a page of the site, which must ask for nothing that lies outside it."""
    context = browser.new_context()
    strays = []

    def serve(route):
        address = urlsplit(route.request.url)._replace(query="").geturl()
        file = site / address.removeprefix(SITE)
        if address.startswith(SITE) and file.is_file():
            route.fulfill(path=file)
        elif route.request.is_navigation_request():
            route.fulfill(path=site / "404.html", status=404)
        else:
            strays.append(address)
            route.abort()

    def open_page(path, size=LAPTOP):
        page = context.new_page()
        page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        page.goto(SITE + path)
        return page

    context.route("**/*", serve)
    yield open_page
    context.close()
    assert strays == []


@pytest.mark.parametrize(
    ("size", "button"), [(LAPTOP, ".md-search__button"), (PHONE, ".md-header [for=__search]")]
)
def test_search_is_always_at_hand_and_finds_names_dice_and_japanese(read, size, button):
    page = read("docs/odds.html#limits", size)
    expect(page.locator(button).first).to_be_in_viewport()
    page.locator(button).first.click()
    for query, place in [
        ("Bag.total", "#dwevo.Bag.total"),
        ("dwevo.duel", "#dwevo.duel"),
        ("d6", "docs/notation.html"),
        ("期待値", "docs/README.ja.html"),
        ("hold:2", "#the-computer"),
        ("Is it fair?", "#is-it-fair"),
        ("How do I play?", ".html"),
    ]:
        page.get_by_role("combobox").fill(query)
        results = page.locator("ol li:nth-child(-n + 5)")
        expect(results.locator(f"a[href*='h='][href*='{place}']").first).to_be_visible(
            timeout=60_000
        )


def test_no_table_is_cut_off_at_a_laptop(read, site):
    pages = [path for path in site.glob("docs/*.html") if path.name != "index.html"]
    assert len(pages) > 20
    page = read("index.html")
    for path in [site / "CHANGELOG.html", *pages]:
        page.goto(SITE + path.relative_to(site).as_posix())
        assert page.evaluate(TOO_WIDE) == [], path.name


# Words of code that lie on two lines, and a page that is wider than the screen.
BROKEN = """() => {
    const broken = [];
    for (const code of document.querySelectorAll("article :not(pre) > code")) {
        const texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
        while (texts.nextNode()) {
            for (const word of texts.currentNode.data.matchAll(/\\S+/g)) {
                const range = new Range();
                range.setStart(texts.currentNode, word.index);
                range.setEnd(texts.currentNode, word.index + word[0].length);
                if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1)
                    broken.push(word[0]);
            }
        }
    }
    const { scrollWidth, clientWidth } = document.documentElement;
    return scrollWidth > clientWidth ? [...broken, "the page is too wide"] : broken;
}"""


def test_no_word_of_code_breaks_on_a_phone(read, site):
    page = read("index.html", PHONE)
    found = {}
    for path in [site / "index.html", site / "CHANGELOG.html", *site.glob("docs/*.html")]:
        page.goto(SITE + path.relative_to(site).as_posix())
        found[path.name] = page.evaluate(BROKEN)
    assert {name: words for name, words in found.items() if words} == {}


def test_the_japanese_page_is_marked_so_and_the_game_leads_to_the_manual(read):
    assert read("docs/README.ja.html").get_attribute("html", "lang") == "ja"
    page = read("docs/index.html#puzzles")
    page.click("#puzzles-manual")
    expect(page.locator("article h1")).to_contain_text("Puzzles")


def test_the_reference_lists_the_methods_of_a_class(read):
    page = read("docs/api.html")
    expect(page.locator("article li a[href$='#dwevo.Bag.total']")).to_have_count(1)


def test_a_missing_page_leads_back_into_the_site(read):
    page = read("docs/no/such/page.html")
    page.get_by_role("link", name="Dice notation").click()
    expect(page).to_have_url(SITE + "docs/notation.html")
