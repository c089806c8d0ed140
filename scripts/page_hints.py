"""python -m scripts.page_hints measures the page's rough hints against simulation.

For each game it takes random scores, plays a turn up to its first choice, and compares the page's
chance after banking with how often the quick solver wins from there. It needs Chromium.
"""

import random
import shutil
import tempfile
from pathlib import Path
from typing import cast

from playwright.sync_api import Page, sync_playwright
from tabulate import tabulate
from tqdm import tqdm

import dwevo
from dwevo._games.burst.rules import VARIANTS
from dwevo._games.log import GameLog

# Players and target. None is the variant's usual one. The last game is past what the page trusts.
_TABLES = [(2, 200), (3, 200), (4, 100), (5, None), (6, None), (6, 100)]
_POSITIONS = 20
_GAMES = 2500  # For a standard error of at most one point.
_ADVICE = """text => {
    const game = dwevo.gameIn(text);
    return dwevo.adviceFor(game, game.states.at(-1));
}"""


def _banked(log: GameLog) -> dwevo.BurstState:
    return cast(dwevo.BurstState, log.states[-1]).bank()


def _position(game: dwevo.Burst, rng: random.Random) -> GameLog:
    """The scores lie near each other, as in a real game, but some far more than others."""
    middle = rng.uniform(0, game.target)
    spread = rng.choice([1, 2, 4]) * (middle + 10) ** 0.5
    scores = [
        min(max(round(rng.gauss(middle, spread)), 0), game.target - 6) for _ in range(game.players)
    ]
    while True:
        log = GameLog(game, ["human"] * game.players, False, 1, scores)
        while log.states[-1].player == 0 and log.states[-1].actions() == ("roll",):
            die = rng.choice(log.states[-1].bag)
            log.add(["roll", die.name, rng.choice(die.faces)])
        if log.states[-1].player == 0 and not _banked(log).is_over:
            return log


def _worst_error(page: Page, game: dwevo.Burst, file: Path) -> tuple[float, bool]:
    rng = random.Random(1)
    players = [dwevo.solve(game, quick=True)] * game.players
    errors = []
    for _ in range(_POSITIONS):
        log = _position(game, rng)
        log.save(file)
        advice = page.evaluate(_ADVICE, file.read_text("utf-8"))
        result = dwevo.simulate(game, players, _GAMES, rng=1, start=_banked(log))
        errors.append(abs(advice["bank"] - result.win_rates[0]))
    return max(errors), advice["isTrusted"]


def _row(page: Page, players: int, target: int | None, file: Path) -> list[object]:
    row: list[object] = [players, target or "usual"]
    for rules in VARIANTS.values():
        game = dwevo.Burst(players, **(dict(rules, target=target) if target else rules))
        error, is_shown = _worst_error(page, game, file)
        row.append(f"{100 * error:.1f}{'' if is_shown else ' (hidden)'}")
    return row


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        dwevo.write_page(address := Path(scratch, "page.html"))
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(address.as_uri())
        rows = [_row(page, *game, Path(scratch, "game.log")) for game in tqdm(_TABLES)]
    print(tabulate(rows, ["Players", "Target", *VARIANTS], "github"))


if __name__ == "__main__":
    main()
