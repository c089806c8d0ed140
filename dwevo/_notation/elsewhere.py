"""Notation that other dice rollers take and we do not. It is refused by name, and never guessed."""

import re

from dwevo._notation.source import Source

# Each has a pattern, what it means elsewhere, and our nearest spelling.
_FOR_A_VALUE = (
    (r"\{", "braces group several rolls elsewhere", 'round brackets, as in "(2d6 + d8) * 2"'),
    (r"[0-9]+b[0-9]", "5B10 is BCDice's roll of separate dice", '5d10, or "5d10 count>=8"'),
    (r"(min|max)\(", "min and max are functions elsewhere", "2d20kh, or 2d20kl"),
    (r"[0-9]*\.[0-9]+(?![0-9.]*[x×])", "numbers here are whole", '"d6 * 3 / 2"'),
)
_AFTER_ANY_VALUE = (
    (r"\[[^\]]*\]", "square brackets hold a label elsewhere", 'a comment at the end: "2d6 # fire"'),
    (r"\*\*|\^", "powers are not taken", '"d6 * d6", which rolls two dice'),
    (r"//", "// divides and rounds down elsewhere", "8d6/2, which does that here"),
    (r"!=|<>", "a comparison for unequal is not taken", '"d6 = 3", and the opposite answer'),
)
# These are modifiers, so they mean nothing after a number or a bracket.
_AFTER_DICE = (
    (r" ?c[sf][<>=0-9]", "cs and cf mark or count successes elsewhere", '"5d10 count>=8"'),
    (
        r" ?(min?|max?)[0-9]",
        "min and max bound each die elsewhere",
        '"4d{3,3,3,4,5,6}" for 4d6min3',
    ),
    (r" ?p[hl][0-9]", "p drops a die elsewhere", "4d6dl1 for the lowest, or 4d6dh1"),
)
# After a space, these are likelier to be further dice, with a sign left out.
_JOINED_TO_DICE = (
    (r"s[ad]?(?![a-z])", "s sorts the dice elsewhere", "leaving it out, as it changes no total"),
    (r"e[<>=0-9]", "e explodes a die elsewhere", '"3d6!" or "3d6!>=5"'),
)


def refuse_foreign_value(source: Source) -> None:
    _refuse_any(source, _FOR_A_VALUE)


def refuse_foreign_ending(source: Source) -> None:
    _refuse_any(source, _AFTER_ANY_VALUE)


def refuse_foreign_modifier(source: Source, times: int) -> None:
    _refuse_any(source, _AFTER_DICE)
    if source.follows_a_space():
        return
    _refuse_any(source, _JOINED_TO_DICE)
    dropping = source.sees("d([0-9]+)")
    if dropping and int(dropping[1]) < times:
        source.fail("4d6d1 drops a die elsewhere", "4d6dl1 for the lowest, or 4d6dh1")


def refuse_ambiguous_modifier(source: Source, start: int) -> None:
    """Refuse what we could read, but others read differently. The term begins at `start`."""
    term = source.text[start : source.at]
    if unequal := source.sees("!=+(-?[0-9]+)"):
        number = unequal[1]
        advice = f'"{term}!{number}" to explode, or "{term} = {number}" and the opposite answer'
        source.fail("!= means unequal elsewhere, and would explode here", advice)
    if keeping := source.sees(" ?k([<>]=?)(-?[0-9]+)"):
        symbol, number = keeping.groups()
        advice = f'"{term}kh {symbol} {number}" to compare the highest die'
        source.fail(f"k{symbol} keeps the dice that meet a condition elsewhere", advice)


def refuse_rounding_letter(source: Source, at: int) -> None:
    """Refuse a division such as 3/2U, whose sign is at `at`."""
    if rounding := re.match("/[0-9]+([urcf])(?![a-z0-9])", source.text[at:]):
        cause = f"{rounding[1].upper()} after a divisor says how to round in BCDice"
        source.fail(cause, 'd6/2, which rounds down, or "(d6+1)/2" to round up', at)


def _refuse_any(source: Source, known: tuple[tuple[str, str, str], ...]) -> None:
    for pattern, meaning, advice in known:
        if source.sees(pattern):
            source.fail(meaning, advice)


def refuse_fate_dice(source: Source) -> None:
    source.fail("dF means Fate dice elsewhere", '4F for the die F, or "4d{-1,0,1}" for Fate dice')


def refuse_d66(source: Source, times: int | None) -> None:
    pairs = times or 1
    as_digits = f'"{pairs}d{{10,20,30,40,50,60}} + {pairs}d6"'
    sided = "1d66 for a die" if times is None else "1d66+1d66 and so on for dice"
    source.fail(
        "d66 means two d6 read as digits elsewhere",
        f"{as_digits} for that, or {sided} with 66 sides",
    )


def refuse_bare_letter(source: Source, letter: str, times: int | None, at: int) -> None:
    """Refuse our die D, L or H where that letter has another meaning."""
    if letter == "d":
        advice = f"{times}d6 for ordinary dice, or {times}dD for the die D"
        source.fail(f"{times}D means {times}d6 elsewhere", advice, at)
    name = letter.upper()
    dropped = "lowest" if name == "L" else "highest"
    keeping = "4d6kh3" if name == "L" else "4d6kl3"
    advice = f"{keeping} to drop the {dropped} of four, or 4d6-1{name} to subtract the die {name}"
    source.fail(f"-{name} drops the {dropped} die elsewhere", advice, at)
