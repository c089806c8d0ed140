"""Finding dice in a bag: one that is named, or some that can show certain faces."""

from collections.abc import Sequence

from dwevo._pieces.die import Die
from dwevo._support.errors import BadInput


def place_in_bag(bag: Sequence[Die], die: Die) -> int:
    """Return where a die is. Among copies with different names, it is the one that was named."""
    copies = [place for place, held in enumerate(bag) if held == die]
    return next((place for place in copies if bag[place].name == die.name), copies[0])


def dice_showing(bag: Sequence[Die], shown: Sequence[int]) -> list[Die]:
    """Find different dice of the bag that can show these faces, in order, or refuse the faces.

    This is bipartite matching by augmenting paths: a face takes a free die if it can, and otherwise
    one whose own face can move on to another.
    """
    showing: dict[int, int] = {}  # From a die's place to that of its face in `shown`.

    def match(at: int, tried: set[int]) -> bool:
        able = [place for place, die in enumerate(bag) if shown[at] in die.faces]
        untried = [place for place in able if place not in tried]
        tried.update(untried)
        free_first = sorted(untried, key=lambda place: place in showing)
        for place in free_first:
            if place not in showing or match(showing[place], tried):
                showing[place] = at
                return True
        return False

    if not all(match(at, set()) for at in range(len(shown))):
        faces = ", ".join(map(str, shown))
        raise BadInput(f"the faces {faces} cannot all come from different dice of this bag")
    return [bag[place] for place in sorted(showing, key=showing.__getitem__)]
