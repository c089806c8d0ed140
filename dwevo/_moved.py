"""Modules that released pickles name, and that have since moved.

What a pickle wants from one is always a public name, so each stands in for `dwevo` itself.
"""

import sys
from types import ModuleType

_GONE = (
    "_catalogue.reader",
    "_catalogue.typed",
    "_games.burst.one_turn",
    "_games.chance",
    "_games.moves",
    "_games.simulation",
    "_games.solving",
    "_games.strategies",
    "_pictures",
    "_pieces.distribution",
    "_pictures.nets",
    "_pictures.page",
)


class _Moved(ModuleType):
    def __getattr__(self, name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(sys.modules["dwevo"], name)


sys.modules.update({f"dwevo.{name}": _Moved(f"dwevo.{name}") for name in _GONE})
