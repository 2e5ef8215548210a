"""Lesson 16: the AUC of two hospitals together, and thresholds for groups."""

import math
from collections.abc import Mapping
from itertools import product
from statistics import NormalDist

import numpy as np
import torch
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from rocedu import plots
from rocedu._core.checks import Values
from rocedu._course.player.data import bell, both_classes, joined, thinned
from rocedu._course.player.explorer import Explorer
from rocedu._course.player.frames import Numbers
from rocedu._course.player.marks import percent, rate
from rocedu._course.player.sliders import slider, threshold_label
from rocedu.areas import roc_auc
from rocedu.counts import confusion_counts
from rocedu.plots import _style
from rocedu.plots._colours import INK, PALE_AMBER, PALE_TEAL
from rocedu.plots._curves import point, roc_frame

_PREVALENCE_IN_B = 0.02
_RULES = {"one threshold": None, "equal TPR": "tpr", "equal FPR": "fpr"}
_RATES = ["TPR", "FPR", "precision"]


class TwoHospitals(Explorer):
    """A calibrated model that is equally good in two hospitals of one size, and knows which."""

    _description = (
        "Two hospitals of equal size. In B, 2% are ill. Left: the grid of pairs, in blocks by the "
        "positive's hospital and the negative's. A block with room for it shows its AUC. Right: "
        "the ROC curve within either hospital, and that of both together."
    )
    _widths = (1, 1)

    def __init__(self) -> None:
        super().__init__(
            prevalence=slider("ill in A", [0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5], 0.02, "{:.0%}"),
            within=slider("AUC within", [0.5, 0.6, 0.7, 0.8, 0.9], 0.7),
        )

    def _setup(self, left: Axes, right: Axes) -> None:
        limits = {"xlim": (0, 1), "ylim": (0, 1), "xticks": [], "yticks": [], "aspect": 1}
        _style.frame(left, "negatives: from A, then from B", "positives: B, then A", **limits)
        roc_frame(right)

    def _draw(self, left: Axes, right: Axes, prevalence: float, within: float) -> Numbers:
        shift = math.sqrt(2) * NormalDist().inv_cdf(within)
        evidence, labels = joined(shift * (bell(1000) + shift), shift * bell(1000))
        ill = torch.tensor([prevalence, _PREVALENCE_IN_B], dtype=torch.float64)
        scores = evidence + ill.logit()[:, None]  # a row for each hospital
        weights = torch.where(labels, ill[:, None], 1 - ill[:, None])
        pooled = confusion_counts(scores.flatten(), labels.repeat(2), weights=weights.flatten())
        plots.roc(right, thinned(pooled), "both together")
        plots.roc(right, thinned(confusion_counts(evidence, labels)), "within", style=1)

        heights, widths = (ill / ill.sum()).tolist(), ((1 - ill) / (1 - ill).sum()).tolist()
        for row, column in product(range(2), repeat=2):
            x, y = (widths[0] if column else 0), (0 if row else heights[1])
            colour, name = (PALE_TEAL, "same") if row == column else (PALE_AMBER, "other")
            look = {"facecolor": colour, "edgecolor": INK, "label": f"{name} hospital"}
            left.add_patch(Rectangle((x, y), widths[column], heights[row], **look))  # type: ignore[arg-type]
            auc = roc_auc(*joined(scores[row, labels], scores[column, ~labels]))
            middle = x + widths[column] / 2, y + heights[row] / 2
            if heights[row] > 0.07:  # a thinner block has no room for its AUC
                left.text(*middle, f"{auc:.2f}", ha="center", va="center_baseline", size=12)
        across = heights[0] * widths[1] + heights[1] * widths[0]
        return {"pooled AUC": rate(pooled.roc_auc()), "pairs across hospitals": percent(across)}


class GroupThresholds(Explorer):
    """One threshold for all of `{group: (risks, labels)}`, or one for each to even out a rate."""

    _description = (
        "Left: each group's ROC curve, with its operating point. Right: each group's rates there. "
        "Under an equal rate, each group's own threshold comes as near as it can to the rate that "
        "the slider's threshold gives all the groups together."
    )
    _widths = (1, 1.4)
    _numbers_per_line = 2

    def __init__(self, groups: Mapping[str, tuple[Values, Values]]) -> None:
        if not (isinstance(groups, Mapping) and 2 <= len(groups) <= 4):
            raise TypeError("Pass a dict from the names of two to four groups to (risks, labels).")
        self._groups = {str(name): both_classes(*each) for name, each in groups.items()}
        self._exact = [confusion_counts(*each) for each in self._groups.values()]
        super().__init__(
            threshold=slider("threshold", [step / 20 for step in range(1, 17)], 0.3, "{:.2f}"),
            rule=slider("rule", _RULES, "one threshold", "{}"),
        )

    def _setup(self, left: Axes, right: Axes) -> None:
        for style, (name, counts) in enumerate(zip(self._groups, self._exact, strict=True)):
            plots.roc(left, thinned(counts), name, style=style)
        _style.frame(right, "", "", xlim=(-0.55, 2.55), ylim=(-0.04, 1.05))
        right.set_xticks(range(3), _RATES)

    def _thresholds(self, threshold: float, equal: str | None) -> list[str]:
        """Each group's threshold, as it is written under the picture."""
        if equal is None:
            return [f"{threshold:.2f}"] * len(self._groups)
        first, *others = (confusion_counts(*each, threshold) for each in self._groups.values())
        pooled = sum(others, first)
        found = []
        for exact, (risks, _) in zip(self._exact, self._groups.values(), strict=True):
            miss = (getattr(exact, equal) - getattr(pooled, equal)).abs()
            nearest = (miss == miss.min()).nonzero()[:, 0]
            best = nearest[-1] if equal == "tpr" else nearest[0]  # by the other rate
            found.append(threshold_label(exact, int(best), risks.dtype))
        return found

    def _draw(self, left: Axes, right: Axes, threshold: float, rule: str) -> Numbers:
        shown = {"thresholds": self._thresholds(threshold, _RULES[rule])}
        width = 0.8 / len(self._groups)
        for style, examples in enumerate(self._groups.values()):
            counts = confusion_counts(*examples, float(shown["thresholds"][style]))
            point(left, counts.fpr, counts.tpr, "", style)
            rates = [float(each) for each in (counts.tpr, counts.fpr, counts.precision)]
            places = np.arange(3) - 0.4 + (style + 0.5) * width
            look = _style.series(style, linestyle="", markersize=8)
            right.vlines(places, 0, np.nan_to_num(rates), color=look["color"], linewidth=3)
            right.plot(places, rates, **look)
            for name, value in zip(_RATES, rates, strict=True):
                shown.setdefault(name, []).append(rate(value, 2))
        return {name: " / ".join(values) for name, values in shown.items()}
