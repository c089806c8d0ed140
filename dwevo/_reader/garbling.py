"""Recognising a name that some program garbled before the file reached us.

Excel opens a plain UTF-8 file in an older encoding, shows Ä as Ã„, and saves it so.
"""

import re

# What the repaired name may hold. A sound name can be valid UTF-8 by chance, as 骰子 is in cp932,
# but it then turns into letters that nobody would have typed.
_LATIN_OR_KANA = "\x20-\x7e\xa0-\u017f\u2010-\u2026\u3000-\u30ff"
_KANJI_OR_FULL_WIDTH = "\u4e00-\u9fff\uff01-\uff5e"
_WESTERN_REPAIR = re.compile(f"[{_LATIN_OR_KANA}{_KANJI_OR_FULL_WIDTH}]+")
_PLAUSIBLE_REPAIRS = {
    "cp1252": _WESTERN_REPAIR,
    "mac-roman": _WESTERN_REPAIR,
    "cp932": re.compile(f"[{_LATIN_OR_KANA}]+"),
}
_UMLAUT_IN_CP932 = re.compile("ﾃ[・\ufffd]?")  # cp932 loses the second byte of each.


def describe_garbling(name: str) -> str | None:
    """Say how a name is garbled, as in "looks like Ä", or return None if it seems sound."""
    if name.isascii():
        return None
    if _UMLAUT_IN_CP932.fullmatch(name):
        return "looks like Ä, Ö, Ü or ß"
    if "\ufffd" in name:
        return "has lost a character"
    for encoding, plausible in _PLAUSIBLE_REPAIRS.items():
        try:
            repaired = _original_bytes(name, encoding).decode("utf-8")
        except UnicodeError:
            continue
        if plausible.fullmatch(repaired):
            return f"looks like {repaired}"
    return None


def _original_bytes(name: str, encoding: str) -> bytes:
    original = bytearray()
    for letter in name:
        if "\x80" <= letter < "\xa0":  # Windows passes on the bytes that an encoding leaves out.
            original.append(ord(letter))
        else:
            original += letter.encode(encoding)
    return bytes(original)
