"""One self-contained web page, put together from the files beside this one."""

import base64
import json
import re
from hashlib import sha256
from html import escape
from importlib.resources import files
from pathlib import Path
from posixpath import dirname, join, normpath
from string import Template
from typing import Any

from dwevo._catalogue.lookup import Catalogue, catalogue_or_shipped, files_of
from dwevo._page.facts import facts_of
from dwevo._pieces.cube import net_svg
from dwevo._support.arguments import flag
from dwevo._support.files import StrPath, require_output, would_lose, write_text
from dwevo._support.text import printable

_IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)
_HEAD_BYTES = 2000  # The title and the security policy stand within these.


def write_page(path: StrPath, catalogue: Catalogue | None = None, *, force: bool = False) -> None:
    """Write the page for playing both games with the dice of `catalogue`. It works offline.

    A file that is not such a page is replaced only with `force`.
    """
    catalogue = catalogue_or_shipped(catalogue)
    target = require_output(path, files_of(catalogue.path))
    if not flag(force, "force") and target.exists() and not _is_empty_or_our_page(target):
        raise would_lose(path, "is not a page that dwevo wrote")
    words = {language: json.loads(_source(f"{language}.json")) for language in ("en", "ja")}
    data = json.dumps(facts_of(catalogue) | {"words": words}, ensure_ascii=False)
    style = "".join(_source(f"{name}.css") for name in ("page", "dice", "games"))
    script = _bundled("js/main.js", set())
    page = Template(_source("page.html")).substitute(
        style=style,
        script=script,
        without_scripts=_without_scripts(catalogue, words),
        data=data.replace("<", "\\u003c"),  # With no "<" in it, no name can end its element.
        policy=f"default-src 'none'; img-src data:; "
        f"style-src {_hash(style)}; script-src {_hash(script)}",
    )
    write_text(path, page)


def _is_empty_or_our_page(file: Path) -> bool:
    with file.open("rb") as stream:
        start = stream.read(_HEAD_BYTES)
    return not start or (b"<title>Dwevo</title>" in start and b"default-src 'none'" in start)


def _without_scripts(catalogue: Catalogue, words: dict[str, dict[str, Any]]) -> str:
    """What shows where scripts are off: how to get to play, the rules, and the dice."""

    def tagged(tag: str, text: str) -> str:
        return f"<{tag}>{escape(printable(text))}</{tag}>"

    notices, rules = ["<h1>Dwevo</h1>"], []
    for language, say in words.items():
        notice = tagged("h2", say["noScriptTitle"]) + tagged("p", say["noScript"])
        notices.append(f'<div lang="{language}">{notice}</div>')
        games = "".join(
            f"{tagged('h2', say[f'{game}Heading'])}"
            f"<ol>{''.join(tagged('li', rule) for rule in say[f'{game}Rules'])}</ol>"
            for game in ("burst", "auction")
        )
        intro, credit = (tagged("p", say[key]) for key in ("intro", "credit"))
        rules.append(f'<div lang="{language}">{intro}{games}{credit}</div>')
    nets = [
        f"<figure>{net_svg(die.faces)}{tagged('figcaption', f'{die.name} {die.id}')}</figure>"
        for die in catalogue.dice(zero=True)
    ]
    return "\n".join([*notices, *nets, tagged("p", catalogue.letters), *rules])


def _bundled(module: str, included: set[str]) -> str:
    """A module after those that it imports. All share one scope, so their names must differ."""
    if module in included:
        return ""
    included.add(module)
    source = _source(module)
    imported = (normpath(join(dirname(module), name)) for name in _IMPORT.findall(source))
    before = "".join(_bundled(name, included) for name in imported)
    return before + re.sub("^export ", "", _IMPORT.sub("", source), flags=re.MULTILINE) + "\n"


def _source(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(sha256(source.encode()).digest()).decode()}'"
