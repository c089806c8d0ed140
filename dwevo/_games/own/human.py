"""A person as a strategy."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from dwevo._games.protocol import State, require_members
from dwevo._support.errors import BadInput
from dwevo._support.text import folded, printable

_QUIT_WORDS = ("quit", "q")
_ACTIONS_SHOWN = 6


class Quit(SystemExit):
    """The person has left. If nobody catches this, the program ends with no traceback."""


def human(state: State) -> Any:
    """Ask a person for a move, at the terminal or in a notebook. This is a strategy for any game.

    It prints the state and its actions, and asks until one is typed. Where there is only one,
    Enter takes it. "quit", Ctrl-C and the end of the input leave the game.

    Parameters
    ----------
    state : State
        It is shown as `str(state)`, so give it a `__str__` with only what the seat to move sees.

    Returns
    -------
    object
        One of the state's actions.

    Examples
    --------
    >>> played = dwevo.play(dwevo.Burst(), [dwevo.human, dwevo.hold_at(5)])  # doctest: +SKIP
    """
    require_members(state, State, "a state")
    actions = tuple(state.actions())
    if not actions:
        raise BadInput("nobody has a move to choose in this position")
    labels = _labels(actions)
    show(state)
    while True:
        typed = _ask(f"Seat {state.player}, your move ({_menu(labels)}), or quit: ")
        if not typed and len(actions) == 1:
            return actions[0]
        places = _matching(typed, labels)
        if len(places) == 1:
            return actions[places[0]]
        if _plain(typed) in _QUIT_WORDS:
            raise Quit
        if typed:
            print(f'"{printable(typed)}" is not one of the moves.')


def show(state: State) -> None:
    for line in str(state).splitlines():
        print(printable(line))


def _ask(question: str) -> str:
    try:
        return input(question).strip()
    except (EOFError, KeyboardInterrupt):
        print()
        raise Quit from None


def _labels(actions: Sequence[Any]) -> list[str]:
    """Return what to type for each action. Those that print alike are told apart by a number."""
    labels = [printable(str(action)).strip() for action in actions]
    if len(set(labels)) == len(labels):
        return labels
    return [f"{label} #{number}" for number, label in enumerate(labels, 1)]


def _menu(labels: Sequence[str]) -> str:
    """List the moves. Of a long run of numbers, such as bids, the middle goes without saying."""
    tail = labels[1:]
    if len(labels) > _ACTIONS_SHOWN and tail[0].isdecimal():
        first = int(tail[0])
        if tail == [str(first + step) for step in range(len(tail))]:
            return f"{labels[0]}, {tail[0]} to {tail[-1]}"
    return ", ".join(labels)


def _matching(typed: str, labels: Sequence[str]) -> list[int]:
    """Find the moves that were typed: exactly, or else word by word, or else without spaces."""
    for form in (str, _words, _plain):
        places = [place for place, label in enumerate(labels) if form(label) == form(typed)]
        if places and typed:
            return places
    return []


def _plain(text: str) -> str:
    return "".join(folded(text).split())


def _words(text: str) -> list[str]:
    """Leave out the brackets, commas and quotes with which Python prints a tuple."""
    return re.findall(r"""[^\s,、()\[\]{}'"]+""", folded(text))
