"""python tests/released/record.py FOLDER records what the installed release promises.

It stores a sample of everything that users can store, lists the names and flags that the manual
shows, and notes what seeds give. The page's entries in the browser need Playwright and Chromium.
"""

import argparse
import dataclasses
import inspect
import json
import operator
import os
import pickle
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import dwevo
from dwevo._cli import parser
from dwevo._enumeration import dataset, listing, wanted

ROOT = Path(__file__).resolve().parents[2]
SMALL = list("ZMDEA")
COMMANDS = {
    "build --names names.csv --out catalogue --letters-by the-club": "",
    "build --sides 8 --total 3 --names family.csv --out family": "",
    "solve burst --bag Z,M,D,E,A --target 9 --out values.parquet": "",
    "enumerate --sides 8 --out listing": "",
    "play burst --table --seed 1 --save burst.log": "M 3\nZ 0\nb\nÄ 4\n",
    "play auction --table --seed 1 --save auction.log": "Z\n2\nd\nA\n1\n",
    "play burst --table --seed 1 --scores 0,2 --save head-start.log": "M 3\nZ 0\nb\n",
    "play auction --table --seed 1 --stacks 29,30 --save stacks.log": "Z\n2\nd\n",
}
SEEDED_COMMANDS = [
    "roll --seed 1 --json",
    "roll --draw 3 --times 2 --seed 1",
    "roll P Z 30x20x10 --times 3 --seed 1",
    "roll 1 2 3 4 5 6 --seed 1",
    "roll --d30 --times 9 --seed 1",
    "roll 4d6kh3 + 2bag - 3P --times 2 --seed 1",
    "puzzle cube --solution --seed 1",
    "play burst --target 9 --players hold:3,random --seed 1",
    "play auction --bag Z,M,D,E,A --chips 4 --players upto:2,random --seed 1",
]


EXPRESSIONS = [
    "d20",
    "4d6kh3 + P - 1",
    "3dZ kl2 - 2d{-1,0,1} >= 0",
    "4bag kh2 - 3bag",
    "2 30x20x01 + d4x2110 + 1d66",
]
MODIFIED = [
    "9d6!",
    "9d4!!kh3",
    "9d2!",
    "9Z!",
    "6d6r<3",
    "6d6ro1dl2",
    "(2d6 + 1) * d4",
    "9d10 count>7",
]
LEARNED_GAME = dwevo.Burst.draft(target=4, bag=SMALL)


def values():
    """One of each public value, used first so that it holds whatever it caches."""
    bag, burst, auction = dwevo.bag(SMALL), dwevo.Burst(target=9, bag=SMALL), dwevo.Auction(4)
    bag.duels()
    turn = burst.start((2, 5)).roll("M", 2).roll("Z", 0)
    holds, bidders = [dwevo.hold_at(2), dwevo.hold_at(5)], [dwevo.bid_up_to(2), dwevo.bid_share(1)]
    best = dwevo.solve(burst, threads=1)
    best.advise(turn)
    dwevo.build("d4", sides=4, total=7)
    return {
        "die": dwevo.die("P"),
        "bag": bag,
        "empty bag": bag[:0],
        "distribution": bag.total(3),
        "duel": dwevo.duel("A", "Z"),
        "solid": dwevo.solid(4),
        "catalogue": dwevo.load("catalogue"),
        "dice list": dwevo.read_dice("names.csv"),
        "burst": burst,
        "burst state": turn,
        "auction": auction,
        "auction state": auction.start().draw("Z").bid(2).drop().draw("A").bid(1),
        "strategies": [*holds, *bidders, dwevo.random_play()],
        "chance": dwevo.Chance(0.5, 0.4, 0.6, "bound"),
        "burst result": dwevo.simulate(burst, holds, 100, rng=1),
        "auction result": dwevo.simulate(auction, bidders, 100, rng=1),
        "round robin": dwevo.round_robin(burst, holds, 100, rng=1),
        "burst solution": best,
        "auction solution": dwevo.solve(auction, effort=0.5, threads=1),
        "illegal move": dwevo.IllegalMove("a rule"),
        "bad input": dwevo.BadInput("a cause"),
        "other solid": dwevo.Die((0, 1, 1, 2), "mine"),
        "pose": dwevo.die("P").poses[5].tip("left"),
        "duels": bag.duels(),
        "throws": bag.deal(2, 1),
        "mixed outcomes": dwevo.Distribution({"hit": 1, 0.1: 2, (1, 0.5): 3, True: 4}),
        "noted list": dwevo.DiceList(bag, "cp932", ["a note"]),
        "report": dwevo.check("names.csv"),
        "check": dwevo.Check("a claim", ("a fault",), (dwevo.die("Q"),)),
        "standings": dwevo.Standings(("a", "b"), 9, (4, 3), 1, 1),
        "quick solution": dwevo.solve(burst, threads=1, quick=True),
        "face-down state": dwevo.Auction(face_down=True).start((3, 4), (2, 1)).draw(),
        "rolled": dwevo.roll("4d6kh3 + 2bag >= 9", rng=1),
        "puzzles": dwevo.puzzles(),
        "arrangement": dwevo.puzzles()["tower"].find(1),
        "family": dwevo.load("d4"),
        "played": dwevo.play(burst, holds, rng=1),
    }


def as_data(values):
    """Those of the values that go through JSON."""
    return {name: value.to_dict() for name, value in values.items() if hasattr(value, "to_dict")}


def moves_against_a_holder(player):
    """What a learned player does in some seeded games."""
    games = [dwevo.play(LEARNED_GAME, [player, dwevo.hold_at(2)], rng=seed) for seed in range(9)]
    return {seed: [move.action for move in game.moves] for seed, game in enumerate(games)}


def seeded():
    """What whole numbers and `random.Random` give, from each function that takes a seed."""
    bag, die, burst = dwevo.bag(), dwevo.die("P"), dwevo.Burst(target=9, bag=SMALL, handful=2)
    auction, last_sale = dwevo.Auction(), dwevo.Auction(1).sale("A").bid(1)
    players = [dwevo.solve(burst, quick=True), dwevo.solve(burst)]
    asked = {
        "Die.roll": lambda seed: (die.roll(rng=seed), die.roll(4, seed)),
        "Die.toss": die.toss,
        "Bag.roll": lambda seed: (bag.roll(rng=seed), bag.roll(4, seed)),
        "Bag.sample": lambda seed: bag.sample(2, 3, rng=seed, return_dice=True, return_sides=True),
        "Bag.draw": lambda seed: bag.draw(3, seed),
        "Bag.choose_by_d30": bag[:9].choose_by_d30,
        "sample": lambda seed: (bag.total(9).sample(rng=seed), bag.total(9).sample(4, seed)),
        "BurstState.play": lambda seed: burst.start().play("roll", seed),
        "AuctionState.play": lambda seed: (
            auction.start().play(rng=seed),
            last_sale.play(rng=seed),
        ),
        "random_play": lambda seed: dwevo.random_play()(auction.sale("A"), seed),
        "roll": lambda seed: [dwevo.roll(expression, seed) for expression in EXPRESSIONS],
        "modified roll": lambda seed: [dwevo.roll(expression, seed) for expression in MODIFIED],
        "play": lambda seed: dwevo.play(burst, [dwevo.random_play()] * 2, seed).moves,
        "round_robin": lambda seed: dwevo.round_robin(burst, [*players, dwevo.hold_at(3)], 9, seed),
        "Puzzle.find": lambda seed: [dwevo.puzzles()[name].find(seed) for name in ("tower", "box")],
        "simulate": lambda seed: [
            dwevo.simulate(burst, [dwevo.hold_at(3), dwevo.random_play()], 50, seed),
            dwevo.simulate(burst, players, 50, seed),
            dwevo.simulate(dwevo.Burst(), [dwevo.solve(dwevo.Burst(), quick=True)] * 2, 50, seed),
            dwevo.simulate(auction, [dwevo.bid_up_to(2), dwevo.random_play()], 50, seed),
        ],
    }
    results = {}
    for name, ask in asked.items():
        results[name] = [repr(ask(seed)) for seed in (0, 1, 2)]
        results[f"{name} by random.Random"] = [repr(ask(random.Random(seed))) for seed in (0, 1)]
    return results


def part_starts():
    """The faces with which each part of a listing starts. A resumed run must cut it alike."""
    listings = {
        "d20 of 15": wanted.wanted_dice(20, 15, "rotation", 0, None, None),
        "d8 of 40": wanted.wanted_dice(8, 40, "mirror", 0, None, None),
        "d6 of 300": wanted.wanted_dice(6, 300, "numbers", 1, 250, None),
    }
    return {
        name: [list(spans[0].highs) for spans in dataset._spans_by_part(listing.Listing(dice))]
        for name, dice in listings.items()
    }


def browser_entries():
    """What the page keeps of a list of four games, a few draws, and a setting."""
    from playwright.sync_api import sync_playwright

    dwevo.write_page("page.html")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()

        def press(*controls):
            for control in controls:
                page.wait_for_timeout(1000)
                page.click(control)

        address = Path("page.html").resolve().as_uri()
        page.goto(address)
        press("#play-auction")

        page.goto(f"{address}#new-burst")
        page.locator("[name=player]").first.fill("丙")
        page.locator("[name=kind]").nth(1).select_option("human")
        page.locator("[name=target]").fill("3")
        press("[name=table]", "#burst-form .main", "[data-key='die 600000']", "[data-key='face 6']")
        press("[data-key='die 510000']", "[data-key='face 0']", "#bank")

        page.goto(f"{address}#new-burst")
        page.locator("[name=player]").first.fill("乙")
        page.locator("[name=kind]").nth(1).select_option("human")
        page.locator("[name=target]").fill("50")
        page.locator("[name=table]").check()
        press("#burst-form .main", "[data-key='die 600000']", "[data-key='face 6']")

        page.goto(f"{address}#new-burst")
        page.locator("[name=player]").first.fill("甲")
        page.locator("[name=kind]").nth(1).select_option("human")
        page.locator("[name=ahead]").nth(1).fill("2")
        page.locator("[name=table]").check()
        press("#burst-form .main", "[data-key='die 321000']", "[data-key='face 3']")
        press("#hint", "nav [href='#dice']", "[href='#bag']", "#bag-roll", "#bag-draw", "#replace")
        press("#bag-draw", "#language")
        page.locator("#tray select").first.select_option(index=2)
        Path("page.html").unlink()
        return page.evaluate("({...localStorage})")


def parameters(function):
    """Each parameter's name, kind and default."""
    try:
        found = inspect.signature(function).parameters.values()
    except (ValueError, TypeError):
        return []
    return [
        f"{p.name} {p.kind.name}" + ("" if p.default is p.empty else f" = {p.default!r}")
        for p in found
    ]


def members(kind):
    fields = (
        [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    )
    return sorted(name for name in {*dir(kind), *fields} if not name.startswith("_"))


def names():
    found = {}
    for name in dwevo.__all__:
        value = getattr(dwevo, name)
        # What a type alias seems to take differs between versions of Python.
        is_called = inspect.isfunction(value) or getattr(value, "__module__", "") == "dwevo"
        found[name] = parameters(value) if is_called else []
        for member in members(value) if inspect.isclass(value) else ():
            method = getattr(value, member, None)
            is_ours = getattr(method, "__module__", None) and method.__module__.startswith("dwevo")
            found[f"{name}.{member}"] = parameters(method) if is_ours else []
    return found


def flags(command, path="dwevo"):
    """For each command, its options and the words that they accept."""
    found = {path: []}
    for action in command._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, child in action.choices.items():
                found |= flags(child, f"{path} {name}")
            continue
        for name in action.option_strings or [action.dest]:
            takes = "" if action.nargs == 0 else " VALUE"
            found[path] += [f"{name} {choice}" for choice in action.choices or ()] or [name + takes]
    return found


def shown_in_the_manual(interface):
    """Only what the manual shows is promised: a name or a flag that stands in its code."""
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    manual = "\n".join(page.read_text("utf-8") for page in pages)
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", manual, re.DOTALL))
    words = set(re.findall(r"--[\w-]+|\w+", code))
    shown = {}
    for name, entries in interface.items():
        if name.startswith("dwevo"):
            shown[name] = [flag for flag in entries if flag[0] != "-" or flag.split()[0] in words]
        elif name.split(".")[-1] in words:
            shown[name] = entries
    return shown


def run(command, typed=""):
    arguments = [sys.executable, "-m", "dwevo", *command.split()]
    return subprocess.check_output(arguments, input=typed, encoding="utf-8")


def write_json(name, entries):
    lines = (f" {json.dumps(str(key))}: {json.dumps(value)}" for key, value in entries.items())
    Path(name).write_text("{\n" + ",\n".join(lines) + "\n}\n")


def record():
    rows = [f"甲{number},{die.id}" for number, die in enumerate(dwevo.dice())]
    Path("names.csv").write_text("\n".join(["name,id", *rows, ""]), "utf-8")
    Path("family.csv").write_text("name,id\nwild,d8x30000000\n")
    for command, typed in COMMANDS.items():
        run(command, typed)
    learned = dwevo.learn(LEARNED_GAME, operator.attrgetter("needs", "turn_total"), rng=1)
    Path("learned.pickle").write_bytes(pickle.dumps(learned))
    write_json("learned.json", moves_against_a_holder(learned))
    Path("values.pickle").write_bytes(pickle.dumps(values()))
    write_json("values.json", as_data(values()))
    write_json("interface.json", shown_in_the_manual(names() | flags(parser())))
    write_json("seeded.json", seeded() | {command: run(command) for command in SEEDED_COMMANDS})
    write_json("parts.json", part_starts())
    write_json("browser.json", browser_entries())


if __name__ == "__main__":
    os.chdir(sys.argv[1])
    record()
