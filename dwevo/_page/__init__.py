"""One self-contained web page, put together from the files beside this one."""

from __future__ import annotations

import base64
import json
import re
from hashlib import sha256
from html import escape
from importlib.resources import files
from posixpath import dirname, join, normpath
from string import Template
from typing import Any

from dwevo._catalogue.lookup import Catalogue, catalogue_files, dwevo_catalogue
from dwevo._page.facts import page_facts
from dwevo._pieces.cube import net_svg
from dwevo._support.files import StrPath, require_output
from dwevo._support.outputs import Output
from dwevo._support.text import printable

_IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)


def write_page(path: StrPath, catalogue: Catalogue | None = None, *, force: bool = False) -> None:
    """Write the web page for playing both games. It is one file, and works offline.

    Parameters
    ----------
    path : StrPath
        An .html file.
    catalogue : Catalogue, optional
        Whose letters the dice carry. By default ours.
    force : bool
        Replace a file even if dwevo did not write it, or it has been changed since.

    Examples
    --------
    >>> dwevo.write_page("dwevo.html")
    """
    catalogue = dwevo_catalogue(catalogue, "the page")
    require_output(path, catalogue_files(catalogue.path))
    output = Output(path, force)
    words = {language: json.loads(_source(f"{language}.json")) for language in ("en", "ja")}
    data = json.dumps(page_facts(catalogue) | {"words": words}, ensure_ascii=False)
    style = "".join(_source(f"{name}.css") for name in ("page", "dice", "games"))
    script = _bundled("js/main.js", set())
    policy = (
        f"default-src 'none'; img-src data:; style-src {_hash(style)}; script-src {_hash(script)}"
    )
    page = Template(_source("page.html")).substitute(
        style=style,
        script=script,
        without_scripts=_without_scripts(catalogue, words),
        data=data.replace("<", "\\u003c"),  # With no "<" in it, no name can end its element.
        policy=policy,
    )
    output.write([page.encode()])


def _without_scripts(catalogue: Catalogue, words: dict[str, dict[str, Any]]) -> str:
    """Return what shows where scripts are off: how to get to play, the dice, and the rules."""
    parts = ["<h1>Dwevo</h1>"]
    for language, say in words.items():
        notice = _element("h2", say["noScriptTitle"]) + _element("p", say["noScript"])
        parts.append(f'<div lang="{language}">{notice}</div>')
    for die in catalogue.dice(zero=True):
        caption = _element("figcaption", f"{die.name} {die.id}")
        parts.append(f"<figure>{net_svg(die.faces)}{caption}</figure>")
    parts.append(_element("p", catalogue.letters))
    for language, say in words.items():
        parts.append(f'<div lang="{language}">{_rules(say)}</div>')
    return "\n".join(parts)


def _rules(say: dict[str, Any]) -> str:
    html = _element("p", say["intro"])
    for game in ("burst", "auction"):
        items = "".join(_element("li", rule) for rule in say[f"{game}Rules"])
        html += _element("h2", say[f"{game}Heading"]) + f"<ol>{items}</ol>"
    return html + _element("p", say["credit"])


def _element(tag: str, text: str) -> str:
    return f"<{tag}>{escape(printable(text))}</{tag}>"


def _bundled(module: str, included: set[str]) -> str:
    """Return a module after its imports. All share one scope, so their names must differ."""
    if module in included:
        return ""
    included.add(module)
    source = _source(module)
    imported = (normpath(join(dirname(module), name)) for name in _IMPORT.findall(source))
    before = "".join(_bundled(name, included) for name in imported)
    without_imports = _IMPORT.sub("", source)
    return before + re.sub("^export ", "", without_imports, flags=re.MULTILINE) + "\n"


def _source(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")


def _hash(source: str) -> str:
    digest = sha256(source.encode()).digest()
    return f"'sha256-{base64.b64encode(digest).decode()}'"
