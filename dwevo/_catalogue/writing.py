"""Working a catalogue's columns out with NumPy, and spelling its files.

The checks work the same columns out in plain Python, by way of `Die`. Nothing here may use that
code, or a fault in it would pass as right.
"""

import io
import json
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa

from dwevo._catalogue.families import DWEVO, Family, as_parquet_text
from dwevo._catalogue.letters import Letters
from dwevo._pieces.rows import Columns
from dwevo._pieces.schema import ALWAYS_COUNTED, face_columns
from dwevo._solids import solid
from dwevo._support.parquet import prefixed, table_from_arrays

_UMLAUTS = str.maketrans(
    {"Ä": "AE", "Ö": "OE", "Ü": "UE", "ä": "ae", "ö": "oe", "ü": "ue", "ß": "SS"}
)


def derived_columns(family: Family, faces: np.ndarray, name_of: Callable[[str], str]) -> Columns:
    """Return every column of the dice with these faces, in the catalogue's order of rows."""
    ids = _ids(faces)
    names = [name_of(id_) for id_ in ids]
    keys = list(map(family.row_order, map(tuple, faces.tolist()), names))
    order = sorted(range(len(keys)), key=keys.__getitem__)
    faces = faces[order]
    ids = [ids[row] for row in order]
    names = [names[row] for row in order]

    sides = family.sides
    sums = faces.sum(axis=1)
    squares = (faces**2).sum(axis=1)
    numbers = np.arange(max(family.total, ALWAYS_COUNTED) + 1)
    counts = (faces[:, :, np.newaxis] == numbers).sum(axis=1)
    falling = np.sort(faces)[:, ::-1]
    is_unchanged = [(faces[:, turn] == faces).all(axis=1) for turn in solid(sides).rotations]
    return {
        "id": ids,
        "name": names,
        "ascii_name": _ascii_names(names, ids),
        "is_dwevo": ((sums == 6) & (sides == 6)).tolist(),
        **dict(zip(face_columns(sides), faces.T.tolist(), strict=True)),
        **{f"count_{number}": counts[:, number].tolist() for number in numbers},
        "numbers": _filled(["-".join(["{}"] * sides)] * len(faces), falling),
        "mean": (sums / sides).tolist(),
        "variance": ((sides * squares - sums**2) / sides**2).tolist(),
        "symmetries": np.sum(is_unchanged, axis=0).tolist(),
        "mirror_id": _ids(_greatest_reflections(faces)),
        "faces": faces.tolist(),
        "counts": counts.tolist(),
    }


def _ids(faces: np.ndarray) -> list[str]:
    sides = faces.shape[1]
    plain = "{}{}x{}{}x{}{}" if sides == 6 else f"d{sides}x" + "{}" * sides
    dotted = plain.replace("}{", "}.{")
    has_two_digits = faces.max(axis=1) > 9
    return _filled([dotted if is_dotted else plain for is_dotted in has_two_digits], faces)


def _filled(patterns: list[str], rows: np.ndarray) -> list[str]:
    return [pattern.format(*row) for pattern, row in zip(patterns, rows.tolist(), strict=True)]


def _ascii_names(names: list[str], ids: list[str]) -> list[str]:
    """Spell the umlauts out. A die goes by its id if that gives no ASCII, or another die's name."""
    spelt = [name.translate(_UMLAUTS) for name in names]
    uses = Counter(alias.lower() for alias in spelt)
    aliases = []
    for name, alias, id_ in zip(names, spelt, ids, strict=True):
        is_free = alias == name or uses[alias.lower()] == 1
        aliases.append(alias if alias.isascii() and is_free else id_)
    return aliases


def _greatest_reflections(faces: np.ndarray) -> np.ndarray:
    """Reflect each die in every way, and keep the greatest image, comparing face by face."""
    rows = np.arange(len(faces))
    faces = faces.astype(np.int16)  # Narrow rows are quicker to move.
    greatest = np.zeros_like(faces)
    for reflection in solid(faces.shape[1]).reflections:
        image = faces[:, reflection]
        first_difference = (image != greatest).argmax(axis=1)
        is_greater = image[rows, first_difference] > greatest[rows, first_difference]
        greatest[is_greater] = image[is_greater]
    return greatest


def json_bytes(columns: Columns, family: Family, letters: Letters) -> bytes:
    """Spell dwevo.json. A family other than the 29 may be large, so each die takes one line."""
    metadata = family.metadata(family.versions[-1], letters)
    if family == DWEVO:
        rows = zip(*columns.values(), strict=True)
        return indented(metadata | {"dice": [dict(zip(columns, row, strict=True)) for row in rows]})

    # Python spells numbers, and lists of them, as JSON does. Only text and booleans differ.
    encode = json.JSONEncoder(ensure_ascii=False).encode
    spelt = [
        map(encode, cells) if isinstance(cells[0], str | bool) else cells
        for cells in columns.values()
    ]
    pattern = "\n  {" + ", ".join(f'"{column}": %s' for column in columns) + "}"
    opening, _ = indented(metadata | {"dice": []}).rsplit(b"[]", 1)
    file = io.BytesIO()
    file.write(opening)
    for at, row in enumerate(zip(*spelt, strict=True)):
        file.write(b"," if at else b"[")
        file.write((pattern % row).encode())
    file.write(b"\n ]\n}\n")
    return file.getvalue()


def indented(document: dict[str, Any]) -> bytes:
    return (json.dumps(document, ensure_ascii=False, indent=1) + "\n").encode()


def arrow_table(columns: Columns, family: Family, letters: Letters) -> pa.Table:
    metadata = family.metadata(family.versions[-1], letters)
    notes = {key: as_parquet_text(value) for key, value in metadata.items()}
    return table_from_arrays(columns, prefixed(notes))
