"""Lesson 09: a threshold from costs, and from a budget of false alarms."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from torch import Tensor

from rocedu import plots
from rocedu._core import curve
from rocedu._core.checks import Values
from rocedu._course.player.data import axis_span, both_classes, thinned
from rocedu._course.player.explorer import Explorer, Handle
from rocedu._course.player.frames import Numbers
from rocedu._course.player.marks import grip, rate
from rocedu._course.player.sliders import slider, threshold_label
from rocedu.areas import trapezoid
from rocedu.counts import Counts, confusion_counts
from rocedu.plots import _style
from rocedu.plots._colours import AMBER, INK, PURPLE, TEAL
from rocedu.plots._curves import corners, point
from rocedu.plots._scores import score_frame


class Costs(Explorer):
    """What a miss costs in false alarms, and the cheapest threshold that follows."""

    _description = (
        "Left: the cost at each threshold, as a share of the cost of getting every example wrong. "
        "Right: the ROC curve, its convex hull, and the line of equal cost that touches them."
    )

    def __init__(self, scores: Values, labels: Values) -> None:
        scores, labels = both_classes(scores, labels)
        self._counts = confusion_counts(scores, labels)
        self._span, self._dtype = axis_span(scores), scores.dtype
        ratios = [0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 20, 50, 100]
        super().__init__(ratio=slider("cost of a miss", ratios, 5))

    def _setup(self, left: Axes, right: Axes) -> None:
        score_frame(left, self._span, "threshold", "relative cost", ylim=(-0.04, 1.04))
        plots.roc(right, thinned(self._counts))
        hull = _upper_hull(*corners(thinned(self._counts)))
        right.plot(*zip(*hull, strict=True), "--", color=TEAL, linewidth=1.5, label="hull")

    def _draw(self, left: Axes, right: Axes, ratio: float) -> Numbers:
        counts = self._counts
        row = curve.cheapest_row(counts.fp, counts.fn, 1, ratio)
        costs = counts.fp + ratio * counts.fn.double()
        relative = costs / (counts.negatives + ratio * counts.positives)
        low, high = self._span
        x = np.append(counts.thresholds.clamp(min=low).numpy(), high)
        left.step(x, np.append(relative.numpy(), float(relative[-1])), where="post", color=INK)
        point(left, x[row], relative[row], "cheapest")
        slope = counts.negatives / (ratio * counts.positives)
        touch = float(counts.fpr[row]), float(counts.tpr[row])
        right.axline(touch, slope=slope, color=PURPLE, linewidth=1.8, label="equal cost")
        point(right, *touch, "")
        return {
            "slope": f"{slope:.2f}" if slope >= 0.1 else f"{slope:.2g}",
            "threshold": threshold_label(counts, row, self._dtype),
            "misses": str(int(counts.fn[row])),
            "false alarms": str(int(counts.fp[row])),
            "cost": f"{float(costs[row]):.10g}",
        }


def _upper_hull(x: Tensor, y: Tensor) -> list[tuple[float, float]]:
    """The corners that a string, pulled tight over the curve, would rest on."""
    hull: list[tuple[float, float]] = []
    for x2, y2 in zip(x.tolist(), y.tolist(), strict=True):
        while len(hull) >= 2:
            (x0, y0), (x1, y1) = hull[-2:]
            if (y1 - y0) * (x2 - x0) > (y2 - y0) * (x1 - x0):
                break
            hull.pop()
        hull.append((x2, y2))
    return hull


class Budget(Explorer):
    """The highest FPR that can be afforded, and what each of two models achieves within it."""

    _description = (
        "Left: the ROC curves of models A and B, with the affordable region shaded and each "
        "model's best point in it. Right: each model's standardized partial AUC for every budget."
    )
    _handles = (Handle("budget", 0, 0.08), Handle("budget", 1))
    _widths = (1, 1.4)
    _numbers_per_line = 2

    def __init__(self, scores_a: Values, scores_b: Values, labels: Values) -> None:
        budgets = [0.01, 0.02, 0.05, *(step / 20 for step in range(2, 21))]
        models = {"A": both_classes(scores_a, labels), "B": both_classes(scores_b, labels)}
        self._counts = {name: confusion_counts(*data) for name, data in models.items()}
        self._partial = {name: _partial_aucs(each, budgets) for name, each in self._counts.items()}
        super().__init__(budget=slider("FPR budget", budgets, 0.05, "{:.0%}"))

    def _setup(self, left: Axes, right: Axes) -> None:
        for style, (name, areas) in enumerate(self._partial.items()):
            plots.roc(left, thinned(self._counts[name]), f"model {name}", style=style)
            right.plot(list(areas), list(areas.values()), **_style.series(style, marker=""))
        _style.frame(right, "FPR budget", "standardized partial AUC")
        right.margins(y=0.1)

    def _draw(self, left: Axes, right: Axes, budget: float) -> Numbers:
        shade: dict[str, Any] = {"color": AMBER, "alpha": 0.2, "linewidth": 0}
        left.fill_between([0, budget], 1, label="within budget", **shade)
        grip(left, budget, "↔", 0.08)
        recalls, areas = {}, {}
        for style, (name, counts) in enumerate(self._counts.items()):
            row = int((counts.fpr > budget).sum())  # the lowest threshold within the budget
            point(left, counts.fpr[row], counts.tpr[row], "", style)
            point(right, budget, self._partial[name][budget], "", style)
            recalls[f"TPR of {name}"] = rate(counts.tpr[row])
            areas[f"standardized partial AUC of {name}"] = rate(self._partial[name][budget])
        return recalls | areas


def _partial_aucs(exact: Counts, budgets: list[float]) -> dict[float, float]:
    """Equals the standardized `partial_auc` at each budget, without sorting again for each."""
    rates = exact.fpr, exact.tpr
    return {b: curve.standardized(trapezoid(*curve.up_to(*rates, b)), b) for b in budgets}
