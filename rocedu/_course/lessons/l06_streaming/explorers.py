"""Lesson 06: what a grid of thresholds can and cannot see."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np
import torch
from matplotlib.axes import Axes
from torch import Tensor

from rocedu import plots
from rocedu._core.grid import DefaultGrid, EvenGrid
from rocedu._course.player.data import bell, joined, thinned
from rocedu._course.player.explorer import Explorer
from rocedu._course.player.frames import Numbers
from rocedu._course.player.marks import rate
from rocedu._course.player.sliders import slider
from rocedu.counts import Counts, confusion_counts
from rocedu.plots import _style
from rocedu.plots._colours import AMBER, INK
from rocedu.plots._curves import corners, roc_frame
from rocedu.plots._scores import class_areas

_GRIDS: dict[str, Callable[[int], Tensor]] = {
    "even": lambda size: EvenGrid.make(size).values,
    "logits ±5": lambda size: torch.linspace(-5, 5, size).sigmoid(),
    "logits ±12": lambda size: torch.linspace(-12, 12, size).sigmoid(),
    "default": lambda _: DefaultGrid.make().values,
}


class Binning(Explorer):
    """Click scores under a grid of thresholds, with the binned AUC and its bounds."""

    _description = (
        "Left: the scores of clicks and non-clicks on a logit axis, with a tick for each threshold "
        "above them. Right: the exact ROC curve, the grid's, and the boxes that the grid cannot "
        "see into."
    )

    def __init__(self) -> None:
        sizes = [5, 10, 20, 50, 100, 200, 500, 1000, 2000]
        rates = [0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3]
        super().__init__(
            size=slider("thresholds", sizes, 200),
            click_rate=slider("click rate", rates, 0.001, "{:.2%}"),
            spacing=slider("spacing", _GRIDS, "even", "{}"),
        )

    def _setup(self, left: Axes, right: Axes) -> None:
        _style.frame(left, "logit of the score", "density", xlim=(-13, 13), ylim=(0, 0.54))
        left.plot([], [], "|", color=INK, ms=13, mew=0.6, label="threshold")
        roc_frame(right)

    def _draw(self, left: Axes, right: Axes, size: int, click_rate: float, spacing: str) -> Numbers:
        scores, labels, weights, exact = _clicks(click_rate)
        grid = _GRIDS[spacing](size)
        counts = confusion_counts(scores, labels, grid, weights=weights)
        edges, logits = np.linspace(-13, 13, 66), scores.logit().numpy()
        shares = [(weights * side).numpy() for side in (labels, ~labels)]
        class_areas(
            left, edges, *(np.histogram(logits, edges, weights=w, density=True)[0] for w in shares)
        )
        inside = grid[(grid > 0) & (grid < 1)].logit().clamp(-14, 14)
        ticks = np.unique((inside * 20).round().numpy()) / 20  # closer ones share a pixel
        if spacing == "default":
            left.text(0, 0.44, f"always {len(grid):,} thresholds", ha="center", size=_style.TEXT)
        comb = ticks.repeat(3), np.tile([0.483, 0.517, np.nan], len(ticks))  # one line, with gaps
        left.plot(*comb, color=INK, linewidth=0.6)
        x, y = corners(thinned(counts))
        boxes = (
            x.repeat_interleave(2)[1:-1],
            y[:-1].repeat_interleave(2),
            y[1:].repeat_interleave(2),
        )
        right.fill_between(*boxes, color=AMBER, alpha=0.3, linewidth=0, label="unresolved")
        plots.roc(right, counts, "grid")
        plots.roc(right, exact, "exact", style=1)
        return {
            "exact AUC": rate(exact.roc_auc()),
            "grid's AUC": rate(counts.roc_auc()),
            "bounds": "{:.3f} to {:.3f}".format(*counts.auc_bounds()),
        }


@cache
def _clicks(click_rate: float) -> tuple[Tensor, Tensor, Tensor, Counts]:
    """Scores with normal logits. Each appears as a click and as none, weighted by its chance."""
    logits = bell(4000) + math.log(click_rate)
    for _ in range(20):  # shift the logits until the mean score is the click rate
        logits += math.log(click_rate / float(logits.sigmoid().mean()))
    chances = logits.sigmoid()
    scores, labels = joined(chances, chances)
    weights = torch.cat([chances, 1 - chances])
    return scores, labels, weights, confusion_counts(scores, labels, weights=weights)
