"""python tests/released/record.py FOLDER records what the installed release promises.

It stores a sample of everything that users can store, and lists the public names and flags.
It uses nothing private but the parser, so it runs with any release.
"""

import argparse
import dataclasses
import inspect
import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import dwevo
from dwevo._cli import parser

SMALL = list("ZMDEA")
COMMANDS = {
    "build --names names.csv --out catalogue --letters-by the-club": "",
    "solve burst --bag Z,M,D,E,A --target 9 --out values.parquet": "",
    "enumerate --sides 8 --out listing": "",
    "play burst --table --seed 1 --save burst.log": "M 3\nZ 0\nb\nÄ 4\n",
    "play auction --table --seed 1 --save auction.log": "Z\n2\nd\nA\n1\n",
}


def values():
    """One of each public value, used first so that it holds whatever it caches."""
    bag, burst, auction = dwevo.bag(SMALL), dwevo.Burst(target=9, bag=SMALL), dwevo.Auction(4)
    bag.duels()
    turn = burst.start((2, 5)).roll("M", 2).roll("Z", 0)
    holds, bidders = [dwevo.hold_at(2), dwevo.hold_at(5)], [dwevo.bid_up_to(2), dwevo.bid_share(1)]
    best = dwevo.solve(burst, threads=1)
    best.advise(turn)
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
    }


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
        found[name] = parameters(value := getattr(dwevo, name))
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


def record():
    rows = [f"甲{number},{die.id}" for number, die in enumerate(dwevo.dice())]
    Path("names.csv").write_text("\n".join(["name,id", *rows, ""]), "utf-8")
    for command, typed in COMMANDS.items():
        subprocess.run(
            [sys.executable, "-m", "dwevo", *command.split()], input=typed.encode(), check=True
        )
    Path("values.pickle").write_bytes(pickle.dumps(values()))
    functions = {name: getattr(dwevo, name) for name in dwevo.__all__}
    Path("names.pickle").write_bytes(pickle.dumps(functions))
    lines = (f" {json.dumps(k)}: {json.dumps(v)}" for k, v in (names() | flags(parser())).items())
    Path("interface.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    os.chdir(sys.argv[1])
    record()
