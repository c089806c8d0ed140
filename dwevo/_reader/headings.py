"""Recognising a header row."""

import re
from collections.abc import Sequence

from dwevo._pieces.cube import FACE_NAMES
from dwevo._support.text import folded

_JAPANESE = dict(zip("上下前後右左", FACE_NAMES, strict=True)) | {"後ろ": "back", "名前": "name"}
_ROLES = {role: role for role in (*FACE_NAMES, "id", "name")} | _JAPANESE
# These name the die only where no column is called "name".
_OTHER_NAMES = ("letter", "label", "名称", "記号")


def roles_in(cells: Sequence[object]) -> list[str | None]:
    """What each column holds: a face, "id", "name", or None if it is none of our business."""
    words = [
        re.sub(r"^face|face$|面$", "", re.sub(r"[\s_-]", "", folded(cell[:100])))
        if isinstance(cell, str)
        else ""
        for cell in cells
    ]
    roles = [_ROLES.get(word) for word in words]
    if "name" not in roles:
        return [
            "name" if word in _OTHER_NAMES else role
            for word, role in zip(words, roles, strict=True)
        ]
    return roles


def is_header(cells: Sequence[object]) -> bool:
    roles = set(roles_in(cells))
    return "id" in roles or len(roles & set(FACE_NAMES)) >= 3
