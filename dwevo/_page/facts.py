"""All that the page takes from the package: the dice, the rules as tables, and solved values."""

import base64
import struct
from collections.abc import Sequence
from dataclasses import fields
from itertools import product
from typing import Any

from dwevo._catalogue.letters import AUTHORS, letters_owner
from dwevo._catalogue.lookup import Catalogue
from dwevo._games import log
from dwevo._games.auction.rules import Auction
from dwevo._games.burst.automaton import automaton, enough_wins
from dwevo._games.burst.rules import VARIANTS, Burst
from dwevo._games.burst.store import shipped_values
from dwevo._pieces.cube import FACE_NAMES, NET
from dwevo._pieces.die import MAX_NAME, Die, Pose
from dwevo._pips import PIPS
from dwevo._solids import solid

_MOST_ZEROS = 4


def page_facts(catalogue: Catalogue) -> dict[str, Any]:
    variants = {name: Burst(**rules) for name, rules in VARIANTS.items()}
    at_rest = _resting_faces(catalogue.dice(zero=True))
    return {
        "faceNames": FACE_NAMES,
        "rotations": solid(6).rotations,
        "net": NET,
        "pips": PIPS,
        "authors": AUTHORS,
        "lettersBy": letters_owner(catalogue.letters),
        "maxName": MAX_NAME,
        "dice": [
            {
                "id": die.id,
                "name": die.name,
                "asciiName": die.ascii_name,
                "faces": die.faces,
                "atRest": at_rest[die],
                "numbers": "-".join(map(str, die.numbers)),
                "variance": str(die.variance),
                "mirrorId": die.mirror.id,
                "isDwevo": die.is_dwevo,
            }
            for die in catalogue.dice(zero=True)
        ],
        "log": log.FORMAT._asdict() | {"maxBytes": log.MAX_BYTES},
        "auction": _rules(Auction()),
        "variants": {name: _rules(game) for name, game in variants.items()},
        "values": {name: _values(game) for name, game in variants.items()},
        "automata": _automata(),
    }


def _resting_faces(dice: Sequence[Die]) -> dict[Die, tuple[int, ...]]:
    """Choose a pose for each die, such that no two with the same numbers show the same corner."""
    taken: set[object] = set()
    resting = {}
    fewest_corners_first = sorted(dice, key=lambda die: len(set(map(_corner, die.poses))))
    for die in fewest_corners_first:
        free = [pose for pose in die.poses if (die.numbers, _corner(pose)) not in taken]
        pose = max(free or die.poses, key=lambda pose: sum(_corner(pose)))
        taken.add((die.numbers, _corner(pose)))
        resting[die] = pose.faces
    return resting


def _corner(pose: Pose) -> tuple[int, ...]:
    """Return the three faces in view, in a form that turning about their corner does not change."""
    seen = (pose.top, pose.front, pose.right)
    return max(seen[first:] + seen[:first] for first in range(3))


def _rules(game: Burst | Auction) -> dict[str, Any]:
    return {rule.name: getattr(game, rule.name) for rule in fields(game) if rule.name != "bag"}


def _values(game: Burst) -> dict[str, Any]:
    """Pack the mover's chance by both needs, in 65,535ths."""
    table = shipped_values(game)
    chances = [round(65_535 * table[needs][0]) for needs in sorted(table)]
    packed = struct.pack(f"<{len(chances)}H", *chances)
    return {"goal": game.goal, "chances": base64.b64encode(packed).decode()}


def _automata() -> dict[str, Any]:
    """Tabulate each set of rules under which enough points always win. Its key lists the rules."""
    found = {}
    for rules in product(range(1, _MOST_ZEROS + 1), (0, 1), (0, 1), (1, 2)):
        zeros, consecutive, forced, handful = rules
        if enough_wins(zeros, bool(consecutive), bool(forced)):
            phases, step, can_bank = automaton(zeros, bool(consecutive), bool(forced), handful)
            counts = [None if phase.scored else phase.zeros for phase in phases]
            found[",".join(map(str, rules))] = {"zeros": counts, "step": step, "canBank": can_bank}
    return found
