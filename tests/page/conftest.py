"""The page in Chromium. Its clock stands still, and moves only when a test says so."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import dwevo

# The headless shell comes first, since the whole browser draws a toolbar for every test's window.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, PROGRAMS)), None)
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
SERVED = "http://localhost/index.html"  # The browser is handed the file, with no server.
SEEDED = "crypto.getRandomValues = (array) => array.fill(7);"


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    dwevo.write_page(path := tmp_path_factory.mktemp("page") / "index.html")
    return path


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def visit(browser, built):
    """Open the page. It must log nothing, and ask for nothing but itself."""
    events, contexts = [], []

    def open_page(
        view="", size=(360, 640), file=built, beside=None, before="", is_frozen=True, **options
    ):
        address = Path(file).resolve().as_uri()
        # In a file, Chromium now and then forgets what a script stored before the page began.
        if before or (beside and beside.url.startswith(SERVED)):
            address = SERVED
        if beside is None:
            viewport = dict(zip(("width", "height"), size, strict=True))
            contexts.append(browser.new_context(viewport=viewport, **{"locale": "en-GB"} | options))
            contexts[-1].add_init_script(SEEDED + before)
            contexts[-1].route(SERVED, lambda route: route.fulfill(path=file))
            if is_frozen:
                contexts[-1].clock.install(time=0)
                contexts[-1].clock.pause_at(10**6)
        page = (beside.context if beside else contexts[-1]).new_page()
        page.on("console", lambda message: events.append(message.text))
        page.on("pageerror", lambda error: events.append(error))
        page.on(
            "request",
            lambda asked: asked.url.startswith((address, "blob:")) or events.append(asked.url),
        )
        page.goto(f"{address}#{view}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert events == []
