"""Lesson 07: the mean of the ranks' AUCs against the AUC of their summed counts."""

import zlib

import numpy as np
import torch
from matplotlib.axes import Axes
from torch import Tensor

from rocedu import plots
from rocedu._core.checks import Values
from rocedu._core.grid import EvenGrid
from rocedu._course.player.data import axis_span, both_classes
from rocedu._course.player.explorer import Explorer
from rocedu._course.player.frames import Numbers
from rocedu._course.player.marks import rate
from rocedu._course.player.sliders import slider
from rocedu.counts import confusion_counts
from rocedu.plots import _style
from rocedu.plots._curves import corners, roc_frame
from rocedu.plots._scores import class_areas, score_frame

_RANKS = 3


class Shards(Explorer):
    """One data set dealt to three ranks, from at random to in order of score."""

    _description = (
        "Left: a histogram of the scores that each of three ranks holds. Right: each rank's own "
        "ROC curve, and the curve of their summed counts."
    )

    def __init__(self, scores: Values, labels: Values) -> None:
        self._scores, self._labels = both_classes(scores, labels)
        if len(self._scores) < _RANKS:
            raise ValueError(f"Shards needs at least {_RANKS} examples, one for each rank.")
        # The seed comes from the data, so that the deal cannot repeat the draw that made it.
        seed = zlib.crc32(self._scores.double().numpy().round(6).tobytes())
        self._noise = torch.from_numpy(np.random.RandomState(seed).rand(len(self._scores)))
        self._span = low, high = axis_span(self._scores)
        self._grid = low + (high - low) * EvenGrid.make(200).values.double()
        steps = [step / 10 for step in range(11)]
        super().__init__(unevenness=slider("unevenness", steps, 0.6, "{:.1f}"))

    def _setup(self, left: Axes, right: Axes) -> None:
        score_frame(left, self._span, "score", "rank", ylim=(-0.5, _RANKS - 0.5))
        left.set_yticks(range(_RANKS))
        roc_frame(right)

    def _shards(self, unevenness: float) -> tuple[Tensor, ...]:
        """Each rank's rows."""
        low, high = self._span
        key = (
            unevenness * (self._scores.double() - low) / (high - low)
            + (1 - unevenness) * self._noise
        )
        return torch.tensor_split(key.argsort(stable=True), _RANKS)

    def _draw(self, left: Axes, right: Axes, unevenness: float) -> Numbers:
        shards = [
            (self._scores[rows].double(), self._labels[rows]) for rows in self._shards(unevenness)
        ]
        edges = np.linspace(*self._span, 31)
        heights = np.array(
            [[np.histogram(s[side], edges)[0] for side in (y, ~y)] for s, y in shards]
        )
        tables = [confusion_counts(*shard, self._grid) for shard in shards]
        aucs = []
        for rank, table in enumerate(tables):
            class_areas(left, edges, *0.8 * heights[rank] / heights.max(), floors=(rank - 0.4,) * 2)
            look = _style.series(rank + 1, marker="", linewidth=1.5, label=f"rank {rank}")
            right.plot(*corners(table), **look)
            if table.positives and table.negatives:
                aucs.append(table.roc_auc())
        summed = sum(tables[1:], tables[0])
        plots.roc(right, summed, "summed")
        whole = len(aucs) == _RANKS
        mean = rate(sum(aucs) / _RANKS) if whole else "undefined (a rank holds only one class)"
        return {"mean of the ranks' AUCs": mean, "AUC of the summed counts": rate(summed.roc_auc())}
