"""A build hook that takes the package from the clone above, or from the sdist that it lies in."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_PLACES_IN_A_WHEEL = {"dwevo": "dwevo", "catalogue": "dwevo/_data", "LICENSE": "dwevo/LICENSE"}


class LightHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        project = Path(self.root)
        is_in_an_sdist = (project / "PKG-INFO").exists()
        source = project if is_in_an_sdist else project.parent
        for name, place_in_a_wheel in _PLACES_IN_A_WHEEL.items():
            place = place_in_a_wheel if self.target_name == "wheel" else name
            build_data["force_include"][str(source / name)] = place
