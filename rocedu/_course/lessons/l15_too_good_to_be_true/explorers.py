"""Lesson 15: a leak that grows with the number of features, and the best of many models."""

import math
from collections.abc import Mapping
from functools import cache
from statistics import NormalDist

import numpy as np
from matplotlib.axes import Axes

from rocedu._core.checks import Values, as_floats, whole_number
from rocedu._core.sorting import Array
from rocedu._course.player.explorer import Explorer, Handle
from rocedu._course.player.frames import Numbers
from rocedu._course.player.marks import grip
from rocedu._course.player.sliders import slider
from rocedu.areas import roc_auc
from rocedu.plots import _style
from rocedu.plots._colours import AMBER, GREY, INK, TEAL

_WAYS = ("chosen before the split", "chosen inside each fold")
_TRUE_AUC, _CONTESTS = 0.75, 100


class Leak(Explorer):
    """Cross-validated AUCs: `{number of features: (leaky folds' AUCs, honest folds' AUCs)}`."""

    _description = (
        "Features of pure noise, chosen before the split or inside each fold. Left: the mean AUC "
        "against the number to choose from. Right: each fold's AUC, at the chosen number."
    )
    _handles = (Handle("features", 0, 0.08),)
    _numbers_per_line = 2

    def __init__(self, aucs_by_features: Mapping[int, tuple[Values, Values]]) -> None:
        if not (isinstance(aucs_by_features, Mapping) and aucs_by_features):
            raise TypeError("Pass a dict from numbers of features to (leaky AUCs, honest AUCs).")
        self._aucs = {
            whole_number(size, "A number of features", 1): [
                as_floats(each, "AUCs").flatten().numpy() for each in (leaky, honest)
            ]
            for size, (leaky, honest) in sorted(aucs_by_features.items())
        }
        super().__init__(features=slider("features", self._aucs, min(self._aucs), "{:,}"))

    def _setup(self, left: Axes, right: Axes) -> None:
        for ax in (left, right):
            ax.axhline(0.5, label="the truth", **_style.GUIDE)
        _style.frame(left, "features to choose from", "mean AUC", xscale="log", ylim=(0, 1.03))
        left.set_xlim(min(self._aucs) / 1.4, 1.4 * max(self._aucs))
        left.xaxis.set_major_formatter("{x:,g}")
        _style.frame(right, "", "a fold's AUC", xlim=(-0.5, 1.5), ylim=(0, 1.03))
        right.set_xticks([0, 1], ["before", "inside"])

    def _draw(self, left: Axes, right: Axes, features: int) -> Numbers:
        left.plot([features] * 2, left.get_ylim(), color=INK, linewidth=1)
        grip(left, features, "↔", 0.08)
        sizes = [size for size in self._aucs if size <= features]  # the rest would answer the guess
        for style, aucs in enumerate(self._aucs[features]):
            so_far = [self._aucs[size][style].mean() for size in sizes]
            left.plot(sizes, so_far, **_style.series(style, label=_WAYS[style]))
            spread = style + np.linspace(-0.3, 0.3, len(aucs))
            right.plot(spread, aucs, **_style.series(style, linestyle="", markersize=4))
        means = (f"{aucs.mean():.2f}" for aucs in self._aucs[features])
        return dict(zip(_WAYS, means, strict=True))


class BestOf(Explorer):
    """Contests among models whose true AUC is 0.75, each decided on one validation set."""

    _description = (
        "Every model's true AUC is 0.75, and one row in ten is positive. Left: one contest, with "
        "each model's validation AUC. Right: the winner's validation AUC, over 100 contests."
    )

    def __init__(self) -> None:
        super().__init__(
            models=slider("models tried", [1, 2, 5, 10, 20, 50, 100], 10),
            rows=slider("validation rows", [200, 2000], 200, "{:,}"),
            correlation=slider("correlation", [0, 0.8], 0),
        )

    def _setup(self, left: Axes, right: Axes) -> None:
        left.axhline(_TRUE_AUC, label="true AUC", **_style.GUIDE)
        _style.frame(left, "model", "validation AUC", xlim=(-2, 103), ylim=(0.5, 1))
        right.axvline(_TRUE_AUC, **_style.GUIDE)
        _style.frame(right, "the winner's AUC", "contests", xlim=(0.5, 1), ylim=(0, _CONTESTS))

    def _draw(self, left: Axes, right: Axes, models: int, rows: int, correlation: float) -> Numbers:
        aucs = np.array([validation_aucs(model, rows, correlation) for model in range(models)])
        first, winners = aucs[:, 0], aucs.max(0)
        left.plot(np.arange(1, models + 1), first, "o", color=GREY, markersize=4, label="a model")
        look = {"markersize": 15, "markeredgecolor": INK, "label": "the winner"}
        left.plot(first.argmax() + 1, first.max(), "*", color=AMBER, **look)  # type: ignore[arg-type]
        right.stairs(*np.histogram(winners, np.linspace(0.5, 1, 26)), fill=True, color=TEAL)
        return {"true AUC": f"{_TRUE_AUC}", "the winners' mean AUC": f"{winners.mean():.2f}"}


@cache
def validation_aucs(model: int, rows: int, correlation: float, seed: int = 0) -> Array:
    """One model's AUC in each contest. Part of each row's noise is shared by all the models."""
    labels = np.arange(rows) < rows // 10
    shift = math.sqrt(2) * NormalDist().inv_cdf(_TRUE_AUC)
    own = np.random.RandomState([seed, model + 1]).standard_normal((_CONTESTS, rows))
    noise = math.sqrt(correlation) * _shared(rows, seed) + math.sqrt(1 - correlation) * own
    return np.array([roc_auc(scores, labels) for scores in noise + shift * labels])


@cache
def _shared(rows: int, seed: int) -> Array:
    return np.random.RandomState([seed, 0]).standard_normal((_CONTESTS, rows))
