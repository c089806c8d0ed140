"""A build hook that keeps an editable install working beside a clone that is called dwevo.

Python takes such a folder for an empty namespace package before it asks hatchling's import hook.
A real package in site-packages comes first, so this adds one that stands in for the checkout's.
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

STAND_IN = """\
import sys
from importlib.util import module_from_spec, spec_from_file_location

spec = spec_from_file_location("dwevo", {source!a})
sys.modules["dwevo"] = module_from_spec(spec)
spec.loader.exec_module(sys.modules["dwevo"])
"""


class EditableHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            self._folder = TemporaryDirectory()  # Lasts as long as the build.
            stand_in = Path(self._folder.name, "__init__.py")
            stand_in.write_text(STAND_IN.format(source=str(Path(self.root, "dwevo/__init__.py"))))
            build_data["force_include_editable"] = {str(stand_in): "dwevo/__init__.py"}
