"""python -m scripts.page_pictures takes the manual's pictures of the page. It needs Chromium."""

import io
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

import dwevo
from dwevo._games.log import GameLog, Move

DOCS = Path(__file__).resolve().parents[1] / "docs"
WIDTH, HEIGHT, GAP = 360, 640, 8
SETTLED = 800  # Milliseconds, after which no button is held.
TURNS: list[Move] = [
    ["roll", "30x20x10", 3],
    ["roll", "60x00x00", 6],
    ["roll", "22x11x00", 0],
    ["bank"],
    ["roll", "51x00x00", 5],
    ["roll", "33x00x00", 0],
    ["bank"],
    ["roll", "32x10x00", 2],
    ["roll", "11x11x11", 1],
    ["roll", "41x10x00", 4],
    ["roll", "20x20x20", 0],
]
SALES: list[Move] = [
    ["draw", "11x11x11"],
    ["bid", 2],
    ["drop"],
    ["draw", "60x00x00"],
    ["bid", 1],
    ["drop"],
    ["draw", "30x20x10"],
    ["bid", 1],
    ["bid", 2],
]


def open_game(page: Page, game: dwevo.Burst | dwevo.Auction, moves: list[Move]) -> None:
    log = GameLog(game, ["human", "optimal"], table=False, seed=1)
    for verb, *details in moves:
        if verb in ("roll", "draw"):  # The page knows a die by its name.
            details[0] = dwevo.die(details[0]).name
        log.add([verb, *details])
    with tempfile.TemporaryDirectory() as folder:
        log.save(Path(folder, "game.log"))
        page.set_input_files("#log-file", Path(folder, "game.log"))
        page.wait_for_timeout(SETTLED)


def screens(page: Page) -> Iterator[bytes]:
    page.goto((DOCS / "index.html").as_uri())
    yield page.screenshot()
    open_game(page, dwevo.Burst(), TURNS)
    page.click("#hint")
    page.wait_for_timeout(SETTLED)
    yield page.screenshot()
    open_game(page, dwevo.Auction(), SALES)
    yield page.screenshot()


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for locale, name in (("en-GB", "page.png"), ("ja-JP", "page-ja.png")):
            page = browser.new_page(
                viewport={"width": WIDTH, "height": HEIGHT}, locale=locale, reduced_motion="reduce"
            )
            strip = Image.new("RGB", (3 * WIDTH + 4 * GAP, HEIGHT + 2 * GAP), "#888888")
            for at, screen in enumerate(screens(page)):
                strip.paste(Image.open(io.BytesIO(screen)), (GAP + at * (WIDTH + GAP), GAP))
            strip.save(DOCS / "pictures" / name, optimize=True)
            print(f"wrote docs/pictures/{name}")


if __name__ == "__main__":
    main()
