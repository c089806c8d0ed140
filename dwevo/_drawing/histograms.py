"""Bars for distributions. The axes remember theirs, so that a further one can stand beside them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import cycle, pairwise
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from dwevo._drawing.figures import COLOURS, axes_or_new, drawable, plain_text

MOST_LABELLED = 16  # Bars, or cells across, that still have room for their numbers.
_MOST_BARS = 200
_MOST_CATEGORIES = 30


class _Series(NamedTuple):
    percents: dict[Any, float]
    is_on_a_line: bool
    label: str | None


def add(
    chances: Mapping[Any, float], is_on_a_line: bool, label: str | None, ax: Axes | None
) -> Axes:
    ax = axes_or_new(ax)
    earlier, drawn = vars(ax).get("_dwevo_histograms", ([], []))
    present = [*ax.containers, *ax.get_children()]
    drawn = [artist for artist in drawn if any(artist is other for other in present)]
    for artist in drawn:
        artist.remove()
    new = _Series({x: 100 * chance for x, chance in chances.items()}, is_on_a_line, label)
    series = [*(earlier if drawn else []), new]  # None are left on axes that were cleared.

    ax.set(xlabel="Outcome", ylabel="Probability (%)")
    share_a_line = all(one.is_on_a_line for one in series)
    if share_a_line:
        heights = [{float(x): height for x, height in one.percents.items()} for one in series]
    else:
        heights = _as_categories(ax, series)
    drawn = bars(ax, heights, "%.1f", are_named=not share_a_line)
    if len(series) > 1 or label is not None:
        names = [_name(at if one.label is None else one.label) for at, one in enumerate(series, 1)]
        for artist, name in zip(drawn, names, strict=False):
            artist.set_label(name)
        for text in ax.legend(drawn[: len(series)], names).get_texts():
            text.set(**plain_text())
    vars(ax)["_dwevo_histograms"] = series, drawn
    return ax


def _as_categories(ax: Axes, series: Sequence[_Series]) -> list[dict[Any, float]]:
    """For outcomes that have no place on a number line. The likeliest get a tick each."""
    together: Counter[Any] = Counter()
    for one in series:
        together.update(one.percents)
    likeliest = dict(together.most_common(_MOST_CATEGORIES))
    shown = [outcome for outcome in together if outcome in likeliest]
    ax.set_xticks(
        range(len(shown)), map(_name, shown), rotation=60, ha="right", rotation_mode="anchor",
        size=8, **plain_text(),
    )  # fmt: skip
    if len(shown) < len(together):
        share = sum(likeliest.values()) / len(series)
        ax.set_xlabel(f"The {len(shown)} likeliest of {len(together):,} outcomes: {share:.1f}%")
    return [{at: one.percents.get(x, 0) for at, x in enumerate(shown)} for one in series]


def _name(value: object) -> str:
    name = drawable(str(value), ascii(value))
    return name if len(name) <= 32 else name[:31] + "…"


def bars(
    ax: Axes, series: Sequence[Mapping[Any, float]], form: str, are_named: bool = False
) -> list[Any]:
    """Returns what was drawn: an artist for each series, and then any numbers over the bars."""
    places = sorted({place for heights in series for place in heights})
    step = min([1, *(right - left for left, right in pairwise(places))])
    width, drawn = 0.8 * step / len(series), list[Any]()
    are_thin = places[-1] - places[0] > _MOST_BARS * step  # Bars would be thinner than a pixel.
    for at, (heights, colour) in enumerate(zip(series, cycle(COLOURS))):
        shifted = [place + width * (at - (len(series) - 1) / 2) for place in heights]
        if are_thin:
            alpha = 1 if len(series) == 1 else 0.5
            drawn.append(ax.vlines(shifted, 0, list(heights.values()), color=colour, alpha=alpha))
        else:
            drawn.append(ax.bar(shifted, list(heights.values()), width, color=colour))
    if not are_thin and len(series) == 1 and len(places) <= MOST_LABELLED:
        drawn += ax.bar_label(drawn[0], fmt=form, padding=2)
    if not are_named:
        ticks = MaxNLocator(integer=step == 1, min_n_ticks=1)
        ax.xaxis.set_major_locator(ticks)
    ax.spines[["top", "right"]].set_visible(False)
    return drawn
