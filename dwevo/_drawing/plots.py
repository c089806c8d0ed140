"""Plots. Each draws on the axes given, or on new ones, and returns them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from dwevo._drawing.figures import BLUE, INK, ORANGE, axes_or_new, plain_text, shortened
from dwevo._drawing.histograms import MOST_LABELLED

_LONGEST_LABEL = 20
_BRIGHTNESS = (0.3, 0.6, 0.1)  # How much red, green and blue count for the eye.


def duels(leads: Sequence[Sequence[float]], labels: Sequence[str], ax: Axes | None) -> Axes:
    """Draw each row's lead over each column."""
    ax = axes_or_new(ax)
    percents = 100 * np.array(leads)
    greatest = max(percents.max(), 1)
    meaning = "Row's wins less its losses (% of rolls)"
    _heat_map(ax, percents, meaning, cmap="PuOr_r", vmin=-greatest, vmax=greatest)

    names = [shortened(label, _LONGEST_LABEL) for label in labels]
    ax.set_yticks(range(len(names)), names, **plain_text())
    ax.set_xticks(
        range(len(names)), names, rotation=60, ha="right", rotation_mode="anchor", **plain_text()
    )
    ax.set(xlabel="Opposing die", ylabel="Die", title="Who beats whom")
    return ax


def boundary(points: np.ndarray, scores: Sequence[int], ax: Axes | None) -> Axes:
    """Draw the points to bank, by [own score, opponent's]. NaN means to bank only to win."""
    ax = axes_or_new(ax)
    _heat_map(ax, points, "Bank with at least this many points", blank="win", cmap="cividis")
    ax.invert_yaxis()
    ax.set_xticks(range(len(scores)), map(str, scores))
    ax.set_yticks(range(len(scores)), map(str, scores))
    ax.set(xlabel="Opponent's score", ylabel="Your score")
    ax.set_title(
        "Roll or bank, when the next zero bursts\n(nearly full bag; win: bank only to win)"
    )
    return ax


def auction_values(
    stacks: Sequence[int], chances: Sequence[tuple[float, float, float]], ax: Axes | None
) -> Axes:
    """Draw the starter's chances. Each stack has a lower bound, a value and an upper bound."""
    ax = axes_or_new(ax)
    low, middle, high = 100 * np.array(chances).T
    is_exact = bool((low == high).all())
    ax.plot(
        stacks,
        middle,
        ".-",
        drawstyle="steps-mid",
        color=BLUE,
        label="exact" if is_exact else "best guess",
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


def _heat_map(ax: Axes, values: np.ndarray, meaning: str, blank: str = "", **colours: Any) -> None:
    """Draw a grid of values, with their numbers if there is room. NaN is written as `blank`."""
    image = ax.imshow(values, **colours)
    ax.figure.colorbar(image, ax=ax, label=meaning, ticks=MaxNLocator(integer=True))
    if len(values) > MOST_LABELLED:
        return
    for (row, column), value in np.ndenumerate(values):
        if np.isnan(value):
            words = blank
            colour = INK
        else:
            words = str(round(value))
            background = image.to_rgba(value)[:3]
            colour = "white" if np.dot(background, _BRIGHTNESS) < 0.5 else INK
        ax.text(column, row, words, ha="center", va="center", size=8, color=colour)
