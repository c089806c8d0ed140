"""Opening a catalogue that `build` wrote."""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path

from dwevo._catalogue.families import DWEVO, Family
from dwevo._catalogue.file_names import CSV, JSON, PARQUET
from dwevo._catalogue.letters import custom_letters
from dwevo._catalogue.lookup import Catalogue
from dwevo._catalogue.reading import find_family, has_dice_columns, read_rows, read_table_file
from dwevo._catalogue.shipped import with_mirror_names
from dwevo._pieces.die import Die
from dwevo._reader.sheet import Sheet, cell_at
from dwevo._support.errors import BadInput
from dwevo._support.extras import install_advice
from dwevo._support.files import StrPath, checked_path, existing_file
from dwevo._support.text import printable, shell_word


def load(path: StrPath) -> Catalogue:
    """Open a catalogue that `build` wrote.

    Parameters
    ----------
    path : StrPath
        Its folder, or its Parquet, JSON or CSV file. Only Parquet needs the full install.

    Returns
    -------
    Catalogue

    Raises
    ------
    BadInput
        If the file does not hold each die of one family once.

    Examples
    --------
    >>> dwevo.load(dwevo.catalogue_path().with_suffix(".csv")).die("P").id
    '30x20x10'
    """
    file = checked_path(path)
    if file.is_dir():
        file = main_file(file)
    table = None
    if file.suffix.lower() not in (".csv", ".json"):
        existing_file(file)
        with install_advice():
            from dwevo._catalogue import schema
        table = schema.read_table(file)

    sheet = read_table_file(file)
    found_family = find_family(sheet)
    family = found_family or DWEVO
    dice = _whole_family(sheet, family)
    if dice is None:
        wanted = "the 30 dice" if family == DWEVO else family
        advice = f"`dwevo check {shell_word(file)}` says why"
        if found_family is None:
            advice += ". Another family needs all our columns, spelled as `dwevo build` writes them"
        raise BadInput(f"{file} does not hold {wanted}; {advice}")
    note = sheet.metadata.get("letters_note") or _letters_note(dice, family, file)
    return Catalogue(file, str(note), with_mirror_names(dice), table)


def main_file(folder: Path) -> Path:
    """Return the file that speaks for a folder's catalogue. CSV comes last: it has no metadata."""
    names = (PARQUET, JSON, CSV) if find_spec("pyarrow") else (JSON, CSV, PARQUET)
    for name in names:
        if (folder / name).exists():
            return folder / name
    raise BadInput(f"{folder} holds no catalogue: {folder / PARQUET} does not exist")


def _whole_family(sheet: Sheet, family: Family) -> list[Die] | None:
    """Return a table's dice in their order, or None unless they are the whole family.

    As many different dice as Burnside counts are all of them.
    """
    if has_dice_columns(sheet, family) and "id" in sheet.header:
        entries, unreadable = read_rows(sheet, family)
        dice = [entry.die for entry in entries]
        id_place = list(sheet.header).index("id")
        ids_agree = all(cell_at(entry.cells, id_place) == entry.die.id for entry in entries)
        are_distinct = len(set(dice)) == len({die.name for die in dice}) == len(dice)
        others = [die for die in dice if not family.holds(die)]
        is_complete = len(dice) == family.row_count and others == family.extra_dice
        if ids_agree and are_distinct and is_complete and not unreadable:
            return sorted(dice, key=family.row_order)
    return None


def _letters_note(dice: list[Die], family: Family, file: Path) -> str:
    """Say whose letters a file with no metadata has."""
    usual = family.usual_names()
    if all(die.name == usual.get(die.id, die.id) for die in dice):
        return family.usual_letters.note
    return custom_letters(printable(file.name)).note
