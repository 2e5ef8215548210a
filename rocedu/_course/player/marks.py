"""What several explorers draw or write alike."""

import math
from typing import Any

from matplotlib.axes import Axes

from rocedu import plots
from rocedu.plots._colours import AMBER, INK
from rocedu.plots._style import TEXT


def threshold_line(ax: Axes, value: float, height: float = 0.5) -> None:
    """A threshold with its flagged side, and a grip to drag it by."""
    plots.threshold(ax, value)
    grip(ax, value, "↔", height)


def grip(ax: Axes, value: float, text: str, height: float = 0.5) -> None:
    left, right = ax.get_xlim()
    box = {"boxstyle": "round,pad=0.22", "facecolor": AMBER, "edgecolor": INK, "linewidth": 0.8}
    look: dict[str, Any] = {"ha": "center", "va": "center", "bbox": box, "zorder": 6}
    place = min(max(value, left), right)
    ax.text(place, height, text, size=TEXT, transform=ax.get_xaxis_transform(), **look)


def rate(value: Any, decimals: int = 3) -> str:
    """Three decimals, and more where those would pass a rate off as 0 or 1."""
    return "undefined" if math.isnan(value) else _short_of_the_ends(float(value), decimals, 1)


def percent(share: float) -> str:
    return _short_of_the_ends(100 * share, 0, 100) + "%"


def _short_of_the_ends(value: float, decimals: int, whole: float) -> str:
    fitting = (n for n in range(decimals, decimals + 6) if round(value, n) not in (0, whole))
    return f"{value:.{next(fitting, decimals)}f}"
