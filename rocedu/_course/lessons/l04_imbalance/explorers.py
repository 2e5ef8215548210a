"""Lesson 04: D1 and D2, and two ways to add negatives."""

from functools import partial

import torch
from matplotlib.axes import Axes

from rocedu import datasets, plots
from rocedu._course.lessons.thresholds import threshold_slider
from rocedu._course.player.data import joined
from rocedu._course.player.explorer import Explorer, Handle
from rocedu._course.player.frames import Layer, Numbers
from rocedu._course.player.marks import rate, threshold_line
from rocedu._course.player.sliders import slider
from rocedu.counts import confusion_counts
from rocedu.plots import _style
from rocedu.plots._curves import point


class TwoDatasets(Explorer):
    """D1 and D2, each with its own threshold, and both points on one ROC plot."""

    _description = (
        "Left and middle: the scores of D1 and D2, each with its own threshold. "
        "Right: both ROC curves, with the point that each threshold gives."
    )
    _handles = (Handle("d1", 0, 0.8), Handle("d2", 1, 0.8))
    _widths = (1, 1, 1.1)
    _height = 3.4
    _numbers_per_line = 4

    def __init__(self) -> None:
        self._data = {"D1": datasets.d1(), "D2": datasets.d2()}
        super().__init__(
            d1=threshold_slider("D1 threshold", 0.3), d2=threshold_slider("D2 threshold", 0.6)
        )

    def _setup(self, *axes: Axes) -> None:
        for style, (name, data) in enumerate(self._data.items()):
            plots.distributions(axes[style], *data, title=name)
            axes[style].set_ylim(0, 11)
            plots.roc(axes[2], confusion_counts(*data), name, style=style)

    def _layers(self) -> list[Layer]:
        return [Layer(partial(self._draw_one, name), [name.lower()]) for name in self._data]

    def _draw_one(self, name: str, *axes: Axes, **thresholds: float) -> Numbers:
        style, threshold = list(self._data).index(name), thresholds[name.lower()]
        counts = confusion_counts(*self._data[name], threshold)
        threshold_line(axes[style], threshold, 0.8)
        point(axes[2], counts.fpr, counts.tpr, "", style)
        shown = {"TPR": counts.tpr, "FPR": counts.fpr, "precision": counts.precision}
        return {
            f"{name} {what}": rate(value) for what, value in (shown | {"F1": counts.f1}).items()
        }


class AddedNegatives(Explorer):
    """D1 in the upper half of the scores, with easy negatives or copies of all its negatives."""

    _description = (
        "Left: D1 squeezed into the scores above 0.5, with the added negatives. "
        "Right: the ROC curve that results, over D1's own."
    )

    def __init__(self) -> None:
        super().__init__(
            easy=slider("easy negatives", range(0, 501, 50), 100),
            copies=slider("added copies", range(6), 0),
        )

    def _setup(self, left: Axes, right: Axes) -> None:
        _style.frame(left, "score", "examples per bin", xlim=(-0.03, 1.03), ylim=(0, 63))
        left.set_gid("distributions")
        plots.roc(right, confusion_counts(*datasets.d1()), "D1")

    def _draw(self, left: Axes, right: Axes, easy: int, copies: int) -> Numbers:
        scores, labels = datasets.d1()
        scores = (1 + scores) / 2
        below = (torch.arange(easy).double() + 0.5) / max(easy, 1) / 2
        negatives = torch.cat([below, scores[labels == 0].repeat(1 + copies)])
        data = joined(scores[labels == 1], negatives)
        counts = confusion_counts(*data)
        plots.distributions(left, *data)
        plots.roc(right, counts, "with the added negatives", style=1)
        return {
            "negatives": str(len(negatives)),
            "AUC": rate(counts.roc_auc()),
            "best F1": rate(counts.f1.max()),
            "precision at 0.75": rate(confusion_counts(*data, 0.75).precision),
        }
