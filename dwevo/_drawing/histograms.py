"""Bars and lines for distributions.

The axes remember what we drew on them. A further series draws them all again, so that bars can make
room for each other. Whatever the caller has set or drawn there is left as it is.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate, combinations, cycle, pairwise
from math import gcd, lcm
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from dwevo._drawing.figures import COLOURS, axes_or_new, drawable, plain_text, shortened
from dwevo._support.errors import BadInput

MOST_LABELLED = 16  # Bars, or cells across, that may have room for their numbers.
_MOST_BARS = 200  # More would be thinner than a pixel.
_STRIPS = 20_000
_MOST_MARKERS = 60
_MOST_CATEGORIES = 30
_LONGEST_NAME = 32
_TAIL = 0.001
_BARS_SHARE = 0.8  # Of the step between outcomes.
_Y_LABELS = {
    "chance": "Probability (%)",
    "at_least": "Chance of at least this (%)",
    "at_most": "Chance of at most this (%)",
}


class _Series(NamedTuple):
    heights: dict[Any, float]
    is_on_a_line: bool
    shown_range: tuple[Any, Any]  # The least and the greatest outcome that must be in view.
    kind: str
    label: str | None
    style: dict[str, Any]
    number_format: str
    texts: dict[str, str]  # What it would call the axes: xlabel, ylabel and title.
    show: str = "chance"


@dataclass
class _Drawn:
    """What we have put on some axes."""

    series: list[_Series] = field(default_factory=list)
    artists: list[Any] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)
    x_limits: tuple[float, float] | None = None


def add_distribution(
    chances: Mapping[Any, float],
    is_on_a_line: bool,
    kind: str,
    show: str,
    label: str | None,
    style: dict[str, Any],
    ax: Axes | None,
) -> Axes:
    """Draw chances, whose outcomes are in rising order."""
    outcomes = list(chances)
    at_most = list(accumulate(chances.values()))
    at_least = list(accumulate(reversed(list(chances.values()))))[::-1]
    heights = {"chance": list(chances.values()), "at_least": at_least, "at_most": at_most}[show]

    outside_the_tails = [
        outcome
        for outcome, up_to, from_here in zip(outcomes, at_most, at_least, strict=True)
        if up_to >= _TAIL and from_here >= _TAIL
    ]
    percents = {outcome: 100 * height for outcome, height in zip(outcomes, heights, strict=True)}
    series = _Series(
        heights=percents,
        is_on_a_line=is_on_a_line,
        shown_range=(outside_the_tails[0], outside_the_tails[-1]),
        kind=kind,
        label=label,
        style=style,
        number_format="%.1f",
        texts={"xlabel": "Outcome", "ylabel": _Y_LABELS[show]},
        show=show,
    )
    return _add(series, axes_or_new(ax))


def add_face_counts(
    dice: Sequence[Sequence[int]], label: str | None, style: dict[str, Any], ax: Axes | None
) -> Axes:
    counts = Counter(sorted(face for faces in dice for face in faces))
    title = f"The {counts.total():,} faces of {len(dice):,} dice"
    series = _Series(
        heights=dict(counts),
        is_on_a_line=True,
        shown_range=(min(counts), max(counts)),
        kind="bars",
        label=label,
        style=style,
        number_format="%d",
        texts={"xlabel": "Number on the face", "ylabel": "Faces", "title": title},
    )
    return _add(series, axes_or_new(ax))


def _on_one_grid(all_series: Sequence[_Series]) -> list[_Series]:
    """Keep each line from sloping across a gap in the grid that all the outcomes lie on."""
    if all(series.kind != "line" for series in all_series):
        return list(all_series)
    exact = [{Fraction(str(+x)): y for x, y in series.heights.items()} for series in all_series]
    grid = sorted(set().union(*exact))
    scale = lcm(*(outcome.denominator for outcome in grid))
    step = Fraction(gcd(*(int((right - left) * scale) for left, right in pairwise(grid))), scale)

    on_the_grid = []
    for series, heights in zip(all_series, exact, strict=True):
        gaps = [(left, right) for left, right in pairwise(heights) if right - left > step]
        if series.kind == "line" and series.show == "chance":
            zeros = {place: 0 for left, right in gaps for place in (left + step, right - step)}
            series = series._replace(heights=dict(sorted((heights | zeros).items())))
        elif series.kind == "line" and (gaps or step != 1):  # Such a chance stays level.
            steps = "steps-pre" if series.show == "at_least" else "steps-post"
            series = series._replace(style={"drawstyle": steps} | series.style)
        on_the_grid.append(series)
    return on_the_grid


def _add(new: _Series, ax: Axes) -> Axes:
    _require_known_style(new)
    drawn = _take_back(ax)
    drawn.series.append(new)
    callers_range = ax.dataLim.intervalx.copy()
    callers_handles, callers_labels = ax.get_legend_handles_labels()

    texts = _shared_texts(drawn.series)
    share_a_line = all(series.is_on_a_line for series in drawn.series)
    to_draw = _on_one_grid(drawn.series) if share_a_line else drawn.series
    if share_a_line:
        heights = [{float(x): y for x, y in series.heights.items()} for series in to_draw]
    else:
        heights = _as_categories(ax, drawn.series, texts)
    step = _least_step(heights)
    handles = _draw(ax, to_draw, heights, step)
    drawn.artists = list(handles)

    if share_a_line:
        ax.xaxis.set_major_locator(MaxNLocator(integer=step == 1, min_n_ticks=1))
        _leave_off_tails(ax, drawn, step, callers_range)
    _set_texts(ax, drawn, texts)
    ax.spines[["top", "right"]].set_visible(False)
    if len(drawn.series) == 1 and new.kind == "bars":
        drawn.artists += _numbers_over_bars(ax, handles[0], new.number_format)

    if len(drawn.series) > 1 or new.label is not None:
        names = [_name(series.label or number) for number, series in enumerate(drawn.series, 1)]
        for handle, name in zip(handles, names, strict=True):
            handle.set_label(name)
        legend = ax.legend([*callers_handles, *handles], [*callers_labels, *names])
        for text in legend.get_texts()[len(callers_labels) :]:
            text.set(**plain_text())
    return ax


def _require_known_style(series: _Series) -> None:
    """Try the keywords out first, so that a wrong one leaves the axes as they were."""
    trial = Line2D([], []) if series.kind == "line" else Patch()
    for_bars_alone = ("width", "align", "bottom") if series.kind == "bars" else ()
    try:
        trial.set(
            **{key: value for key, value in series.style.items() if key not in for_bars_alone}
        )
    except (AttributeError, TypeError, ValueError) as error:
        raise BadInput(f"matplotlib does not take this style: {error}") from None


def _take_back(ax: Axes) -> _Drawn:
    """Remove our artists from the axes, and return our record of them."""
    drawn = vars(ax).get("_dwevo_drawn", _Drawn())
    present = {id(artist) for artist in [*ax.containers, *ax.get_children()]}
    ours = [artist for artist in drawn.artists if id(artist) in present]
    for artist in ours:
        artist.remove()
    if ours:
        ax.relim()
    else:  # They are new, or the caller has cleared them.
        drawn = _Drawn()
    vars(ax)["_dwevo_drawn"] = drawn
    return drawn


def _shared_texts(all_series: Sequence[_Series]) -> dict[str, str]:
    """Return the labels of the axes. One that fits only some of the series is left empty."""
    texts = dict(all_series[0].texts)
    for series in all_series[1:]:
        for key in texts:
            if series.texts.get(key) != texts[key]:
                texts[key] = ""
    return texts


def _set_texts(ax: Axes, drawn: _Drawn, texts: dict[str, str]) -> None:
    present = {"xlabel": ax.get_xlabel(), "ylabel": ax.get_ylabel(), "title": ax.get_title()}
    for key, text in texts.items():
        is_callers = present[key] not in ("", drawn.texts.get(key))
        if not is_callers:
            ax.set(**{key: text})
    drawn.texts = texts


def _as_categories(
    ax: Axes, all_series: Sequence[_Series], texts: dict[str, str]
) -> list[dict[float, float]]:
    """Give the likeliest outcomes a tick each, for those that have no place on a number line."""
    together: Counter[Any] = Counter()
    for series in all_series:
        together.update(series.heights)
    likeliest = dict(together.most_common(_MOST_CATEGORIES))
    shown = [outcome for outcome in together if outcome in likeliest]

    slanted: dict[str, Any] = {"rotation": 60, "ha": "right", "rotation_mode": "anchor", "size": 8}
    ax.set_xticks(range(len(shown)), map(_name, shown), **(slanted | plain_text()))
    if len(shown) < len(together):
        share = sum(likeliest.values()) / len(all_series)
        texts["xlabel"] = f"The {len(shown)} likeliest of {len(together):,} outcomes: {share:.1f}%"
    return [
        {place: series.heights.get(outcome, 0) for place, outcome in enumerate(shown)}
        for series in all_series
    ]


def _name(value: object) -> str:
    return shortened(drawable(str(value), ascii(value)), _LONGEST_NAME)


def _least_step(heights: Sequence[Mapping[float, float]]) -> float:
    places = sorted({place for series in heights for place in series})
    return min([1, *(right - left for left, right in pairwise(places))])


def _draw(
    ax: Axes, all_series: Sequence[_Series], heights: Sequence[Mapping[float, float]], step: float
) -> list[Any]:
    """Draw each series, and return its artist."""
    with_bars = [at for at, series in enumerate(all_series) if series.kind == "bars"]
    width = _BARS_SHARE * step / max(len(with_bars), 1)
    span = max(map(max, heights)) - min(map(min, heights))
    are_thin = span > _MOST_BARS * step

    artists: list[Any] = []
    for at, (series, colour) in enumerate(zip(all_series, cycle(COLOURS))):
        places = list(heights[at])
        tops = list(heights[at].values())
        if series.kind == "line":
            marker = "o" if len(places) <= _MOST_MARKERS else ""
            usual: dict[str, Any] = {"color": colour, "marker": marker, "markersize": 3.5}
            artists += ax.plot(places, tops, **(usual | normalize_kwargs(series.style, Line2D)))
            artists[-1].sticky_edges.y.append(0)
            ax.update_datalim([(places[0], 0)])
        elif are_thin:
            colour = series.style.get("color", colour)
            alpha = series.style.get("alpha", 1 if len(with_bars) == 1 else 0.5)
            places, tops = _tallest_in_each_strip(heights[at])
            artists.append(ax.vlines(places, 0, tops, color=colour, alpha=alpha))
        else:
            shift = width * (with_bars.index(at) - (len(with_bars) - 1) / 2)
            style: dict[str, Any] = {"color": colour, "width": width} | series.style
            artists.append(ax.bar([place + shift for place in places], tops, **style))
    return artists


def _tallest_in_each_strip(heights: Mapping[float, float]) -> tuple[list[float], list[float]]:
    """Leave out bars that a taller one in the same sliver of the picture would hide."""
    width = (max(heights) - min(heights)) / _STRIPS or 1
    tallest = {place // width: place for place in sorted(heights, key=heights.__getitem__)}
    places = sorted(tallest.values())
    return places, [heights[place] for place in places]


def _leave_off_tails(ax: Axes, drawn: _Drawn, step: float, callers_range: Sequence[float]) -> None:
    if not ax.get_autoscalex_on() and ax.get_xlim() != drawn.x_limits:
        return  # The caller has set them.
    # Axes that hold nothing have the range from infinity to minus infinity.
    low = min(callers_range[0], *(float(series.shown_range[0]) for series in drawn.series))
    high = max(callers_range[1], *(float(series.shown_range[1]) for series in drawn.series))
    margin = max(step / 2, (high - low) / 100)
    drawn.x_limits = ax.set_xlim(low - margin, high + margin)


def _numbers_over_bars(ax: Axes, bars: Any, number_format: str) -> list[Any]:
    """Write the height of each bar in view over it, unless any two numbers would touch."""
    if not hasattr(bars, "patches"):
        return []
    low, high = sorted(ax.get_xlim())
    is_in_view = [low <= bar.get_center()[0] <= high for bar in bars]
    if sum(is_in_view) > MOST_LABELLED:
        return []
    labels = [
        number_format % height if is_shown else ""
        for height, is_shown in zip(bars.datavalues, is_in_view, strict=True)
    ]
    numbers = ax.bar_label(bars, labels, padding=2)
    boxes = [number.get_window_extent().padded(1) for number in numbers if number.get_text()]
    if not any(first.overlaps(second) for first, second in combinations(boxes, 2)):
        return numbers
    for number in numbers:
        number.remove()
    return []
