"""One self-contained web page, put together from the files beside this one."""

import base64
import json
from hashlib import sha256
from importlib.resources import files
from string import Template

from dwevo._catalogue.letters import OUR_LETTERS
from dwevo._catalogue.lookup import Catalogue, catalogue_or_shipped
from dwevo._drawing.pen import PIPS
from dwevo._pieces.cube import FACE_NAMES, NET
from dwevo._support.files import StrPath, write_text
from dwevo._support.text import printable


def write_page(path: StrPath, catalogue: Catalogue | None = None) -> None:
    """Write an HTML page about the dice of `catalogue`, which works offline."""
    catalogue = catalogue_or_shipped(catalogue)
    data = {
        "faceNames": FACE_NAMES,
        "net": NET,
        "pips": PIPS,
        "customLetters": None if catalogue.letters == OUR_LETTERS.note else catalogue.letters,
        "words": {language: json.loads(_source(f"{language}.json")) for language in ("en", "ja")},
        "dice": [
            {
                "id": die.id,
                "name": printable(die.name),
                "asciiName": printable(die.ascii_name),
                "faces": die.faces,
                "numbers": "-".join(map(str, die.numbers)),
                "variance": str(die.distribution.variance),
                "mirrorId": die.mirror.id,
                "isDwevo": die.is_dwevo,
            }
            for die in catalogue.dice(zero=True)
        ],
    }
    style, script = _source("page.css"), _source("page.js")
    page = Template(_source("page.html")).substitute(
        style=style,
        script=script,
        # With no "<" in the data, no name can end its element.
        data=json.dumps(data, ensure_ascii=False).replace("<", "\\u003c"),
        policy=f"default-src 'none'; img-src data:; "
        f"style-src {_hash(style)}; script-src {_hash(script)}",
    )
    write_text(path, page)


def _source(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(sha256(source.encode()).digest()).decode()}'"
