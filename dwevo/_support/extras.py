"""Optional libraries, imported on use."""

import importlib
from types import ModuleType

_EXTRAS = {"matplotlib": "plot", "openpyxl": "xlsx"}


def optional(module: str) -> ModuleType:
    """Import `module`, or say how to install it."""
    library = module.partition(".")[0]
    try:
        return importlib.import_module(module)
    except ImportError as error:
        advice = f"pip install {library}"
        if library in _EXTRAS:
            advice += f'  (or, in a clone of dwevo: pip install ".[{_EXTRAS[library]}]")'
        raise ImportError(f"this needs {library}; install it with: {advice}") from error
