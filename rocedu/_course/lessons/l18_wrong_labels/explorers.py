"""Lesson 18: labels that are wrong at random, and labels that are wrong by a rule."""

import math
from statistics import NormalDist

import torch
from matplotlib.axes import Axes
from torch import Tensor

from rocedu import plots
from rocedu._course.player.data import bell, joined, thinned
from rocedu._course.player.explorer import Explorer
from rocedu._course.player.frames import Numbers
from rocedu._course.player.marks import percent, rate
from rocedu._course.player.sliders import slider
from rocedu.counts import Counts, confusion_counts
from rocedu.plots import _style
from rocedu.plots._colours import BLUE, RED
from rocedu.plots._curves import roc_frame

_SIZE = 1000


def _model(auc: float) -> tuple[Tensor, Tensor]:
    """Bell-shaped scores with this true AUC, and their true labels."""
    return joined(bell(_SIZE) + math.sqrt(2) * NormalDist().inv_cdf(auc), bell(_SIZE))


def _as_labelled(scores: Tensor, as_positive: Tensor, as_negative: Tensor) -> Counts:
    """Count each score under both labels, with the share of examples that gets each."""
    both, labels = joined(scores, scores)
    return confusion_counts(both, labels, weights=torch.cat([as_positive, as_negative]))


class LabelNoise(Explorer):
    """A model with a true AUC of 0.9, measured against labels that are flipped at random."""

    _description = (
        "Left: of the examples with each label, the share that is truly positive (red, hatched) "
        "and truly negative (blue). Right: the model's ROC curve on the true labels, and as it "
        "is measured on the flipped ones."
    )
    _widths = (1, 1.2)

    def __init__(self) -> None:
        super().__init__(
            flipped=slider("labels flipped", [0, 0.005, 0.01, 0.02, 0.05, 0.1], 0.01, "{:.1%}"),
            prevalence=slider("prevalence", [0.005, 0.02, 0.1, 0.5], 0.02, "{:.1%}"),
        )

    def _setup(self, left: Axes, right: Axes) -> None:
        _style.frame(left, "label", "share truly positive", xlim=(-0.6, 1.6), ylim=(0, 1))
        left.set_xticks([0, 1], ["negative", "positive"])
        plots.roc(right, thinned(confusion_counts(*_model(0.9))), "true")

    def _draw(self, left: Axes, right: Axes, flipped: float, prevalence: float) -> Numbers:
        scores, truth = _model(0.9)
        shares = torch.where(truth, prevalence, 1 - prevalence).double()
        as_positive = shares * torch.where(truth, 1 - flipped, flipped)
        as_negative = shares - as_positive
        measured = _as_labelled(scores, as_positive, as_negative)
        plots.roc(right, thinned(measured), "measured", style=1)

        truly = [float(each[truth].sum() / each.sum()) for each in (as_negative, as_positive)]
        left.bar([0, 1], truly, color=RED, hatch="//", edgecolor="white")
        left.bar([0, 1], [1 - each for each in truly], bottom=truly, color=BLUE, edgecolor="white")
        return {
            "positive labels that are wrong": percent(1 - truly[1]),
            "measured AUC": rate(measured.roc_auc(), 2),
        }


class BiasedJudge(Explorer):
    """A detector of wrong answers, and their mere length, under a judge who dislikes long ones."""

    _description = (
        "The ROC curves of a detector, and of the answers' length. Left: against the truth. "
        "Right: against a judge who finds every wrong answer, and also calls the longest wrong."
    )
    _widths = (1, 1)
    _numbers_per_line = 3
    _prevalence = 0.3

    def __init__(self) -> None:
        stops = [0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5]
        super().__init__(longest=slider("longest called wrong", stops, 0, "{:.0%}"))

    def _setup(self, left: Axes, right: Axes) -> None:
        for style, (name, auc) in enumerate({"detector": 0.8, "length": 0.5}.items()):
            plots.roc(left, thinned(confusion_counts(*_model(auc))), name, style=style)
        roc_frame(right)
        _style.title(left, "by the truth")
        _style.title(right, "by the judge")

    def _draw(self, left: Axes, right: Axes, longest: float) -> Numbers:
        detector, truth = _model(0.8)
        length = torch.arange(_SIZE).repeat(2).double()  # the same in both classes
        shares = torch.where(truth, self._prevalence, 1 - self._prevalence).double()
        # The detector knows nothing of length, so at each of its scores that share is long.
        cases = {
            "detector": (detector, torch.tensor(longest, dtype=torch.float64)),
            "length": (length, (length >= _SIZE - round(longest * _SIZE)).double()),
        }
        shown = {"judge agrees with truth": percent(1 - longest * (1 - self._prevalence))}
        for style, (name, (scores, is_long)) in enumerate(cases.items()):
            failed = shares * torch.where(truth, 1.0, is_long)
            counts = _as_labelled(scores, failed, shares - failed)
            plots.roc(right, thinned(counts), style=style)
            shown[f"AUC of {name}"] = rate(counts.roc_auc(), 2)
        return shown
