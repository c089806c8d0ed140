"""Plots. Each draws on the axes given, or on new ones, and returns them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from dwevo._drawing.figures import BLUE, INK, ORANGE, axes_or_new, drawable_name, plain_text
from dwevo._support.extras import optional

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from dwevo import AuctionSolution, Bag, BurstSolution, Distribution

_MOST_LABELLED = 16  # Bars, or cells across, that still have room for their numbers.
_MOST_BARS = 200
_GRID = 11


def distribution(chances: Distribution, ax: Axes | None) -> Axes:
    ax = axes_or_new(ax)
    _bars(ax, {outcome: 100 * float(chance) for outcome, chance in chances.items()}, "%.1f")
    ax.set(xlabel="Outcome", ylabel="Probability (%)")
    return ax


def face_counts(bag: Bag, ax: Axes | None) -> Axes:
    faces = 6 * len(bag)
    counts = {number: float(chance * faces) for number, chance in bag.distribution.items()}
    ax = axes_or_new(ax)
    _bars(ax, counts, "%d")
    ax.set(
        xlabel="Number on the face", ylabel="Faces", title=f"The {faces} faces of {len(bag)} dice"
    )
    return ax


def duels(bag: Bag, ax: Axes | None) -> Axes:
    bag._draws(1)
    table, heads = bag.duels(), [kind[0] for kind in bag.kinds]
    lead = np.array(
        [[100 * float(table[a, b].win - table[a, b].lose) for b in heads] for a in heads]
    )
    reach = max(lead.max(), 1)
    ax = axes_or_new(ax)
    _heat(ax, lead, "Row's wins less its losses (% of rolls)", "PuOr_r", -reach, reach)
    names = [" ".join(dict.fromkeys(map(drawable_name, kind))) for kind in bag.kinds]
    names = [name if len(name) <= 20 else name[:19] + "…" for name in names]
    ax.set_yticks(range(len(names)), names, **plain_text())
    ax.set_xticks(
        range(len(names)), names, rotation=60, ha="right", rotation_mode="anchor", **plain_text()
    )
    ax.set(xlabel="Opposing die", ylabel="Die", title="Who beats whom")
    return ax


def boundary(best: BurstSolution, ax: Axes | None) -> Axes:
    from dwevo._games.burst.solver.boundary import banking_points

    optional("matplotlib")  # Say that it is missing before the work, and not after it.
    goal = best.game.goal
    scores = range(0, goal, max(-(-(goal - 1) // (_GRID - 1)), 1))
    points = banking_points(best, scores).astype(float)
    points[points >= goal - np.array(scores)[:, None]] = np.nan
    ax = axes_or_new(ax)
    _heat(ax, points, "Bank with at least this many points", "cividis", None, None, blank="win")
    ax.invert_yaxis()
    ax.set_xticks(range(len(scores)), map(str, scores))
    ax.set_yticks(range(len(scores)), map(str, scores))
    ax.set(xlabel="Opponent's score", ylabel="Your score")
    ax.set_title(
        "Roll or bank, when the next zero bursts\n(nearly full bag; win: bank only to win)"
    )
    return ax


def auction_values(best: AuctionSolution, ax: Axes | None) -> Axes:
    ax = axes_or_new(ax)
    stacks = range(max(60, best.game.chips), 0, -1)  # The first table then serves all the rest.
    chances = [best.value(best.game.start((chips, chips)))[0] for chips in stacks]
    low, middle, high = 100 * np.array([(p.low, p, p.high) for p in chances]).T
    is_exact = all(chance.kind == "exact" for chance in chances)
    ax.plot(
        stacks,
        middle,
        ".-",
        drawstyle="steps-mid",
        color=BLUE,
        label="exact" if is_exact else "with random hands",
    )
    if not is_exact:
        ax.fill_between(
            stacks,
            low,
            high,
            step="mid",
            color=ORANGE,
            alpha=0.4,
            linewidth=0,
            label="proven bounds",
        )
    ax.axhline(50, color=INK, linewidth=0.8, linestyle=":")
    ax.legend()
    ax.set(xlabel="Chips each", ylabel="The starter wins (%)", title="The auction under best play")
    return ax


def _bars(ax: Axes, heights: dict[int, float], form: str) -> None:
    if max(heights) - min(heights) > _MOST_BARS:  # Bars would be thinner than a pixel.
        ax.vlines(list(heights), 0, list(heights.values()), color=BLUE)
    else:
        bars = ax.bar(list(heights), list(heights.values()), color=BLUE)
        if len(heights) <= _MOST_LABELLED:
            ax.bar_label(bars, fmt=form, padding=2)
    ax.xaxis.set_major_locator(
        optional("matplotlib.ticker").MaxNLocator(integer=True, min_n_ticks=1)
    )
    ax.spines[["top", "right"]].set_visible(False)


def _heat(
    ax: Axes, cells: np.ndarray, meaning: str, colours: str, low: Any, high: Any, blank: str = ""
) -> None:
    image = ax.imshow(cells, cmap=colours, vmin=low, vmax=high)
    whole_ticks = optional("matplotlib.ticker").MaxNLocator(integer=True)
    ax.figure.colorbar(image, ax=ax, label=meaning, ticks=whole_ticks)
    if len(cells) > _MOST_LABELLED:
        return
    for (row, column), value in np.ndenumerate(cells):
        is_dark = not np.isnan(value) and np.dot(image.to_rgba(value)[:3], (0.3, 0.6, 0.1)) < 0.5
        words = blank if np.isnan(value) else str(round(value))
        ax.text(
            column, row, words, ha="center", va="center", size=8, color="white" if is_dark else INK
        )
