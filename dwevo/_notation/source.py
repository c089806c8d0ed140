"""The text of an expression, in a plain form that remembers what was typed."""

import re
import unicodedata
from functools import lru_cache
from typing import NoReturn

from dwevo._support.errors import BadInput
from dwevo._support.text import folded, printable

_SYMBOLS = {
    "−": "-",
    "–": "-",
    "ー": "-",  # Japanese keyboards give this for a minus.
    "、": ",",
    "÷": "/",
    "≥": ">=",
    "≧": ">=",
    "≤": "<=",
    "≦": "<=",
}
_CONTEXT = 40  # Characters on each side of a mistake that its message shows.


def _plain(text: str) -> list[tuple[str, int]]:
    """Return each character with no case or width, and where it stood.

    A space is kept only between two digits or two letters, where it keeps them apart.
    """
    found: list[tuple[str, int]] = []
    for at, typed in enumerate(text):
        is_odd_digit = unicodedata.category(typed) == "No"  # Or d6² would become d62.
        letters = typed if is_odd_digit else _SYMBOLS.get(folded(typed), folded(typed))
        for letter in letters:
            if found:
                before, place_before = found[-1]
                pair = before + letter
                if at > place_before + 1 and (pair.isdecimal() or pair.isalpha()):
                    found.append((" ", at - 1))
            found.append((letter, at))
    return found


@lru_cache(maxsize=2048)
def spelling(name: str) -> str:
    """Return a name as it appears in the plain text."""
    return "".join(letter for letter, _ in _plain(name))


class Source:
    """A place in the plain text, which moves on as pieces are taken."""

    def __init__(self, text: str) -> None:
        self._typed = unicodedata.normalize("NFC", text)
        letters = _plain(self._typed)
        self._places = [*(place for _, place in letters), len(self._typed)]
        self.text = "".join(letter for letter, _ in letters)
        self.at = 0

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self.text, self.at)

    def take(self, pattern: str) -> re.Match[str] | None:
        match = self.sees(pattern)
        if match:
            self.at = match.end()
        return match

    def follows_a_space(self) -> bool:
        return self._typed[: self._places[self.at]][-1:].isspace()

    def typed_after_here(self) -> str:
        return self._typed[self._places[self.at] + 1 :].strip()

    def fail(self, cause: str, advice: str, at: int | None = None) -> NoReturn:
        """Refuse the text. Any advice with a shell's own characters must have them in quotes."""
        place = self._places[self.at if at is None else at]
        marked = self._typed[:place][-_CONTEXT:] + "[here]" + self._typed[place:][:_CONTEXT]
        raise BadInput(printable(f'{cause}, at character {place + 1} of "{marked}"; try {advice}'))
