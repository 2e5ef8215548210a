"""Lesson 08: twenty test sets for one model."""

import math
from statistics import NormalDist

import numpy as np
import torch
from matplotlib.axes import Axes
from torch import Tensor

from rocedu import plots
from rocedu._course.player.data import thinned
from rocedu._course.player.explorer import Explorer
from rocedu._course.player.frames import Numbers
from rocedu._course.player.marks import rate
from rocedu._course.player.sliders import slider
from rocedu.counts import confusion_counts
from rocedu.plots._charts import intervals_frame
from rocedu.plots._colours import INK
from rocedu.plots._curves import corners, roc_frame
from rocedu.uncertainty import auc_interval

_SETS = 20
_TRUE_AUC = 0.75


class SampleSize(Explorer):
    """Twenty test sets of a chosen size and prevalence, for a model whose true AUC is 0.75."""

    _description = (
        "Twenty test sets for a model whose true AUC is 0.75. Left: each set's AUC with its 95% "
        "interval. Right: each set's ROC curve."
    )

    def __init__(self) -> None:
        super().__init__(
            rows=slider("sample size", [100, 200, 500, 1000, 2000, 5000, 10_000], 200, "{:,}"),
            prevalence=slider("prevalence", [0.02, 0.05, 0.1, 0.2, 0.5], 0.1, "{:.0%}"),
        )

    def _setup(self, left: Axes, right: Axes) -> None:
        intervals_frame(left, _SETS, _TRUE_AUC)
        roc_frame(right)

    @staticmethod
    def _samples(rows: int, positives: int) -> tuple[Tensor, Tensor]:
        """The scores of each test set, and the labels that they share."""
        shift = math.sqrt(2) * NormalDist().inv_cdf(_TRUE_AUC)
        labels = torch.arange(rows) < positives
        noise = torch.from_numpy(np.random.RandomState(2).standard_normal((_SETS, rows)))
        return noise + shift * labels.double(), labels

    def _draw(self, left: Axes, right: Axes, rows: int, prevalence: float) -> Numbers:
        positives = round(rows * prevalence)
        samples, labels = self._samples(rows, positives)
        results = [auc_interval(scores, labels) for scores in samples]
        plots.intervals(left, results, _TRUE_AUC)
        # One thin line with gaps, which a browser paints much sooner than twenty.
        curves = [corners(thinned(confusion_counts(s, labels), steps=100)) for s in samples]
        x, y = (np.concatenate([[*c[side].tolist(), np.nan] for c in curves]) for side in (0, 1))
        right.plot(x, y, color=INK, linewidth=0.7, alpha=0.45, clip_on=False)
        covering = sum(each.low <= _TRUE_AUC <= each.high for each in results)
        return {
            "positives": f"{positives:,}",
            "mean width": rate(sum(each.high - each.low for each in results) / _SETS),
            "intervals that cover": f"{covering} of {_SETS}",
        }
