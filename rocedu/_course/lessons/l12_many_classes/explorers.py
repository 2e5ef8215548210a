"""Lesson 12: what "the rest" is made of."""

import math
from typing import Any

import torch
from matplotlib.axes import Axes

from rocedu._core.checks import Values
from rocedu._core.classes import class_columns
from rocedu._course.player.explorer import Explorer
from rocedu._course.player.frames import Numbers
from rocedu._course.player.marks import rate
from rocedu._course.player.sliders import slider
from rocedu.areas import roc_auc
from rocedu.counts import confusion_counts
from rocedu.plots import _style
from rocedu.plots._colours import BLUE, GREY, MIST
from rocedu.plots._curves import point

_MOST_CLASSES = 20


class TheRest(Explorer):
    """One class against its hardest rival, then with easier and easier classes added."""

    _description = (
        "Left: the positive class's AUC against each other class alone, hardest first. Right: its "
        "AUC and its average precision, as those classes join the rest in that order."
    )
    _widths = (1, 1)
    _height = 3.4

    def __init__(self, scores: Values, labels: Values) -> None:
        scores, members = class_columns(scores, labels, multilabel=False)
        classes = len(members)
        if not (3 <= classes <= _MOST_CLASSES and members.any(1).all()):
            raise ValueError(
                f"TheRest needs 3 to {_MOST_CLASSES} classes, with examples of each; got "
                f"{classes} columns, and examples of {int(members.any(1).sum())} classes."
            )
        self._rivals, self._areas = [], []
        for k, (column, positive) in enumerate(zip(scores.T, members, strict=True)):
            pairs = {j: positive | members[j] for j in range(classes) if j != k}
            alone = {j: roc_auc(column[rows], positive[rows]) for j, rows in pairs.items()}
            self._rivals.append(dict(sorted(alone.items(), key=lambda item: item[1])))
            growing = members[[*self._rivals[k]]].cumsum(0).bool() | positive
            tables = [confusion_counts(column[rows], positive[rows]) for rows in growing]
            self._areas.append([(each.roc_auc(), each.average_precision()) for each in tables])
        super().__init__(
            positive=slider("positive class", range(classes), 1),
            rest=slider("classes in the rest", range(1, classes), 1),
        )

    def _setup(self, left: Axes, right: Axes) -> None:
        lowest = min(math.floor(20 * float(torch.tensor(self._areas).min())) / 20, 0.95)
        margin, places = (1 - lowest) / 8, range(1, len(self._areas))
        limits = {"xlim": (0.4, len(self._areas) - 0.4), "ylim": (lowest, 1 + margin)}
        _style.frame(left, "other classes, hardest first", "AUC against it", xticks=[], **limits)
        _style.frame(right, "classes in the rest", "area", xticks=places, **limits)
        for ax in (left, right):
            ax.set_yticks([tick for tick in ax.get_yticks() if lowest - 1e-9 <= tick <= 1 + 1e-9])
            ax.grid(axis="y", color=MIST, linewidth=0.8)
        left.plot([], [], "o", color=BLUE, label="in the rest")
        left.plot([], [], "o", color=GREY, markerfacecolor="white", label="left out")

    def _draw(self, left: Axes, right: Axes, positive: int, rest: int) -> Numbers:
        rivals, areas = self._rivals[positive], self._areas[positive]
        x, y = range(1, len(rivals) + 1), list(rivals.values())
        left.plot(x[:rest], y[:rest], "o", color=BLUE, markersize=9)
        left.plot(x[rest:], y[rest:], "o", color=GREY, markerfacecolor="white", markersize=9)
        for place, (rival, auc) in enumerate(rivals.items(), start=1):
            look: dict[str, Any] = {
                "textcoords": "offset points",
                "ha": "center",
                "size": _style.TEXT,
            }
            left.annotate(str(rival), (place, auc), (0, 8), **look)
        for style, name in enumerate(("AUC", "AP")):
            heights = [pair[style] for pair in areas]
            right.plot(x, heights, label=name, **_style.series(style, marker=""))
            point(right, rest, heights[rest - 1], "", style)
        auc, ap = areas[rest - 1]
        return {"AUC against the rest": rate(auc), "AP": rate(ap)}
