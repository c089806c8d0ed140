"""Build the manual as a site, in site/. It needs the extra `docs`.

The site has the layout of a clone, so that the same links work in both.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ROOT / "build/manual"
FOLDERS = ("docs", "catalogue")
FILES = ("README.md", "CHANGELOG.md", "LICENSE", "dwevo/_enumeration/plain.py")
NAMES = re.compile(r"^Names: (.*)$", re.MULTILINE)


def gather() -> None:
    shutil.rmtree(SOURCES, ignore_errors=True)
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, SOURCES / folder)
    for file in FILES:
        (SOURCES / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / file, SOURCES / file)


def expand_reference() -> None:
    """Replace each list of names by the blocks from which mkdocstrings writes their entries."""

    def blocks(line: re.Match[str]) -> str:
        return "\n\n".join(f"::: dwevo.{name}" for name in re.findall(r"`(\w+)`", line[1]))

    page = SOURCES / "docs/api.md"
    page.write_text(NAMES.sub(blocks, page.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    gather()
    expand_reference()
    sys.exit(subprocess.call([sys.executable, "-m", "mkdocs", "build"], cwd=ROOT))
