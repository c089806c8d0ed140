"""Five puzzles for real dice, from easy to hard. Pickles name the rules here, so they must stay."""

from __future__ import annotations

import operator

from dwevo._catalogue.lookup import Catalogue, dwevo_catalogue
from dwevo._puzzles.puzzle import Puzzle

_GIANT = "21x20x10"
TASKS = {
    "tower": "Stack 4 of the 30 dice, so that each long side shows four different numbers.",
    "giant": "Build {giant} at twice its size from 8 of the other Dwevo. Each side shows four of "
    "that face's number, and faces that touch are equal.",
    "cube": "Build a 2 x 2 x 2 cube from 8 of the 29. Faces that touch are equal, and each row and "
    "column on each side adds up to 2.",
    "magic": "Build a 3 x 3 x 3 cube from 27 of the 29, so that each row and column on each side "
    "adds up to 3.",
    "box": "Pack all 30 dice into a 5 x 3 x 2 box, so that faces that touch are equal.",
}
UNCOUNTED = ("magic", "box")  # They have far more solutions than the search can visit.


def all_differ(faces: tuple[int, ...]) -> bool:
    return len(set(faces)) == len(faces)


def has_mean_one(faces: tuple[int, ...]) -> bool:
    return sum(faces) == len(faces)


def puzzles(catalogue: Catalogue | None = None) -> dict[str, Puzzle]:
    """Return this project's five puzzles for real dice, from easy to hard.

    Parameters
    ----------
    catalogue : Catalogue, optional
        Whose letters the dice carry. By default ours.

    Returns
    -------
    dict
        From each name to its `Puzzle`.

    Examples
    --------
    >>> list(dwevo.puzzles())
    ['tower', 'giant', 'cube', 'magic', 'box']
    """
    letters = dwevo_catalogue(catalogue, "each of these puzzles")
    dwevo = letters.bag()
    thirty = letters.dice(zero=True)
    giant = letters.die(_GIANT)
    return {
        "tower": Puzzle(thirty, (1, 1, 4), lines=all_differ),
        "giant": Puzzle(dwevo.without(giant), (2, 2, 2), touching=operator.eq, shows=giant),
        "cube": Puzzle(dwevo, (2, 2, 2), touching=operator.eq, lines=has_mean_one),
        "magic": Puzzle(dwevo, (3, 3, 3), lines=has_mean_one),
        "box": Puzzle(thirty, (5, 3, 2), touching=operator.eq),
    }


def task_text(name: str, catalogue: Catalogue) -> str:
    dwevo_catalogue(catalogue, "each of these puzzles")
    return TASKS[name].format(giant=f"{catalogue.die(_GIANT)} ({_GIANT})")
