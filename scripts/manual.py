"""python -m scripts.manual [FOLDER] builds the manual as a site, in FOLDER/site.

The folder is the clone by default. This needs the extra `docs`.
The site has the layout of a clone, so that the same links work in both.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = ("docs", "catalogue")
FILES = ("README.md", "CHANGELOG.md", "LICENSE", "dwevo/_enumeration/plain.py")
INLINE_CODE = re.compile(r"(?<=<code>)[^<\n]+(?=</code>)")
NAMES = re.compile(r"^Names: (.*)$", re.MULTILINE)


def gather(sources: Path) -> None:
    shutil.rmtree(sources, ignore_errors=True)
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, sources / folder)
    for file in FILES:
        (sources / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / file, sources / file)


def expand_reference(page: Path) -> None:
    """Replace each list of names by the blocks from which mkdocstrings writes their entries."""

    def blocks(line: re.Match[str]) -> str:
        return "\n\n".join(f"::: dwevo.{name}" for name in re.findall(r"`(\w+)`", line[1]))

    page.write_text(NAMES.sub(blocks, page.read_text("utf-8")), "utf-8")


def finish(page: Path) -> None:
    """Do what neither Zensical nor a style can."""

    def in_words(code: re.Match[str]) -> str:
        # A browser breaks a line after any hyphen, unless the word is an element of its own.
        return re.sub(r"\S+", r'<span class="word">\g<0></span>', code[0])

    html = INLINE_CODE.sub(in_words, page.read_text("utf-8"))
    if page.name == "README.ja.html":  # A site has one language, by which fonts are chosen.
        html = html.replace('<html lang="en"', '<html lang="ja"')
    page.write_text(html, "utf-8")


def build(folder: Path) -> int:
    sources = folder / "build/manual"
    gather(sources)
    expand_reference(sources / "docs/api.md")
    if folder != ROOT:  # Zensical works in the folder of its settings.
        shutil.copy(ROOT / "mkdocs.yml", folder)
    command = [sys.executable, "-m", "zensical", "build", "--clean", "--strict"]
    exit_code = subprocess.call(command, cwd=folder, env=os.environ | {"DWEVO_SOURCE": str(ROOT)})
    for page in folder.glob("site/**/*.html"):
        finish(page)
    return exit_code


if __name__ == "__main__":
    sys.exit(build(Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT))
