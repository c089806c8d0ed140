"""Modules that released pickles name, and that have since moved.

What a pickle wants from one is always a public class, so each stands in for `dwevo` itself.
"""

import sys
from types import ModuleType

_GONE = (
    "_catalogue.reader",
    "_games.chance",
    "_games.moves",
    "_games.strategies",
    "_pieces.distribution",
)


class _Moved(ModuleType):
    def __getattr__(self, name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(sys.modules["dwevo"], name)


sys.modules.update({f"dwevo.{name}": _Moved(f"dwevo.{name}") for name in _GONE})
