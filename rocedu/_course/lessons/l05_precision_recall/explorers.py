"""Lesson 05: the precision-recall curve beside the ROC curve."""

import torch
from matplotlib.axes import Axes

from rocedu import datasets, plots
from rocedu._course.lessons.thresholds import threshold_slider
from rocedu._course.player.explorer import Explorer
from rocedu._course.player.frames import Numbers
from rocedu._course.player.marks import rate
from rocedu._course.player.sliders import slider
from rocedu.counts import Counts, confusion_counts
from rocedu.plots import _style
from rocedu.plots._curves import point, pr_frame, roc_frame


class RocAndPr(Explorer):
    """One threshold for both D1 and D2, on their ROC curves and their PR curves."""

    _description = (
        "The ROC curves (left) and precision-recall curves (right) of D1 and D2, with the "
        "points that one threshold gives on each."
    )
    _widths = (1, 1)
    _numbers_per_line = 3

    def __init__(self) -> None:
        self._data = {"D1": datasets.d1(), "D2": datasets.d2()}
        super().__init__(threshold=threshold_slider("threshold", 0.85))

    def _setup(self, left: Axes, right: Axes) -> None:
        for style, (name, data) in enumerate(self._data.items()):
            plots.roc(left, confusion_counts(*data), name, style=style)
            plots.precision_recall(right, confusion_counts(*data), style=style)

    def _draw(self, left: Axes, right: Axes, threshold: float) -> Numbers:
        numbers: Numbers = {}
        for style, (name, data) in enumerate(self._data.items()):
            counts = confusion_counts(*data, threshold)
            point(left, counts.fpr, counts.tpr, f"threshold on {name}", style)
            point(right, counts.recall, counts.precision, "", style)
            shown = {"recall": counts.recall, "FPR": counts.fpr, "precision": counts.precision}
            numbers |= {f"{name} {what}": rate(value) for what, value in shown.items()}
        return numbers


class Prevalence(Explorer):
    """Two normal classes, two standard deviations apart, at a chosen share of positives."""

    _description = (
        "The ROC curve (left) and the precision-recall curve (right) of one model. The dotted "
        "lines are chance: the diagonal on the left, the prevalence on the right."
    )
    _widths = (1, 1)

    def __init__(self) -> None:
        shares = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5]
        super().__init__(prevalence=slider("prevalence", shares, 0.1, "{:.1%}"))

    def _setup(self, left: Axes, right: Axes) -> None:
        roc_frame(left)
        pr_frame(right)

    def _draw(self, left: Axes, right: Axes, prevalence: float) -> Numbers:
        # Both classes' rates have a closed form, so the table is that of an endless test set.
        thresholds = torch.linspace(-5, 7, 4001, dtype=torch.float64)
        tp = prevalence * torch.special.ndtr(2 - thresholds)
        fp = (1 - prevalence) * torch.special.ndtr(-thresholds)
        counts = Counts(thresholds, tp, fp, 1 - prevalence - fp, prevalence - tp)
        plots.roc(left, counts, "the model")
        plots.precision_recall(right, counts)
        right.plot([0, 1], [prevalence] * 2, **_style.GUIDE)
        row = (counts.recall - 0.8).abs().argmin()
        point(left, counts.fpr[row], counts.tpr[row], "recall 0.8")
        point(right, counts.recall[row], counts.precision[row], "")
        return {
            "ROC AUC": rate(counts.roc_auc()),
            "AP": rate(counts.average_precision()),
            "precision at recall 0.8": rate(counts.precision[row]),
        }
