"""Tell PyInstaller of the modules that load on first use, and of the files that they read."""

from pathlib import Path

import dwevo
from dwevo._support.data import data_file

_PACKAGE = Path(dwevo.__file__).parent
_NOT_NEEDED = {"__main__", "_pyinstaller"}

hiddenimports = []
datas = [(data_file(""), "dwevo/_data")]
for _file in sorted(_PACKAGE.rglob("*.*")):
    _parts = _file.relative_to(_PACKAGE.parent).with_suffix("").parts
    if _NOT_NEEDED.intersection(_parts) or "_data" in _parts:
        continue
    if _file.suffix == ".py":
        hiddenimports.append(".".join(_parts).removesuffix(".__init__"))
    elif _file.suffix in (".pyi", ".html", ".css", ".js", ".json"):
        datas.append((str(_file), "/".join(_parts[:-1])))
