"""Lesson 02: tracing the ROC curve, and adding up its area."""

from functools import cache

import torch
from matplotlib.axes import Axes

from rocedu import plots
from rocedu._core.checks import Values
from rocedu._course.lessons.thresholds import threshold_slider
from rocedu._course.player.data import axis_span, both_classes, thinned
from rocedu._course.player.explorer import Explorer, Handle
from rocedu._course.player.frames import Layer, Numbers
from rocedu._course.player.marks import grip, rate, threshold_line
from rocedu._course.player.sliders import slider
from rocedu.areas import roc_auc
from rocedu.counts import confusion_counts
from rocedu.plots import _style
from rocedu.plots._colours import INK, SILVER
from rocedu.plots._curves import NAME_MARGIN, corners, name_points, point, roc_frame

_GRIP_HEIGHTS = {"t1": 0.95, "t2": 0.855, "t3": 0.55, "t4": 0.455}  # clear of the examples
_SIZES = range(2, 17)


class RocTrace(Explorer):
    """A threshold over the examples, beside the ROC curve that it has traced from the top."""

    _description = (
        "Left: the examples and the threshold. Right: the threshold's point (FPR, TPR), at the "
        "end of the path that it traces as the threshold falls."
    )
    _handles = (Handle("threshold"),)

    def __init__(self, scores: Values, labels: Values) -> None:
        self._data = both_classes(scores, labels)
        self._curve = thinned(confusion_counts(*self._data))
        super().__init__(threshold=threshold_slider("threshold", 0.25, self._data[0]))

    def _setup(self, left: Axes, right: Axes) -> None:
        plots.examples(left, *self._data)
        roc_frame(right)
        right.plot(*corners(self._curve), color=SILVER, linewidth=2.2, label="still to come")

    def _draw(self, left: Axes, right: Axes, threshold: float) -> Numbers:
        counts, curve = confusion_counts(*self._data, threshold), self._curve
        passed = curve.tp + curve.fp <= counts.tp + counts.fp
        path = (
            torch.cat([counts.fpr, curve.fpr[passed]]),
            torch.cat([counts.tpr, curve.tpr[passed]]),
        )
        threshold_line(left, threshold)
        right.plot(*path, markersize=5 if len(passed) <= 50 else 0, **_style.series(0))
        point(right, counts.fpr, counts.tpr)
        return {
            "TPR": f"{int(counts.tp)}/{int(counts.tp + counts.fn)}",
            "FPR": f"{int(counts.fp)}/{int(counts.fp + counts.tn)}",
        }


class Trapezoids(Explorer):
    """Four movable thresholds, and the area that their points give."""

    _description = (
        "Left: the examples, cut by the thresholds T1 to T4. Right: their points on the ROC plot, "
        "joined to both corners, with each trapezoid shaded and its area written in it."
    )
    _handles = tuple(Handle(name, height=height) for name, height in _GRIP_HEIGHTS.items())

    def __init__(self, scores: Values, labels: Values) -> None:
        self._data = both_classes(scores, labels)
        self._auc = roc_auc(*self._data)
        self._flagged = cache(lambda threshold: int((self._data[0] > threshold).sum()))
        starts, scores = {"t1": 0.0, "t2": 0.15, "t3": 0.25, "t4": 0.95}, self._data[0]
        super().__init__(**{t: threshold_slider(t.upper(), at, scores) for t, at in starts.items()})

    def _setup(self, left: Axes, right: Axes) -> None:
        plots.examples(left, *self._data)
        roc_frame(right, margin=NAME_MARGIN)

    def _layers(self) -> list[Layer]:
        """The ROC plot depends only on what each threshold flags: six cases for seven points."""
        names = list(self.controls)
        return [
            *(Layer(self._draw_line, [name]) for name in names),
            *(Layer(self._draw_grip, [name]) for name in names),
            Layer(self._draw_area, names, self._flagged, in_any_order=True),
            Layer(self._draw_names, names, self._flagged),
        ]

    def _draw_line(self, left: Axes, right: Axes, **threshold: float) -> None:
        left.axvline(*threshold.values(), color=INK, linewidth=1.2)

    def _draw_grip(self, left: Axes, right: Axes, **threshold: float) -> None:
        for name, value in threshold.items():
            grip(left, value, name.upper(), _GRIP_HEIGHTS[name])

    def _draw_area(self, left: Axes, right: Axes, **thresholds: float) -> Numbers:
        counts = confusion_counts(*self._data, sorted(thresholds.values()))  # they may cross
        plots.trapezoids(right, counts)
        for x, y in zip(counts.fpr, counts.tpr, strict=True):
            point(right, x, y, "")
        return {"area": rate(counts.roc_auc()), "exact AUC": rate(self._auc)}

    def _draw_names(self, left: Axes, right: Axes, **thresholds: float) -> None:
        names = sorted(thresholds, key=lambda name: -self._flagged(thresholds[name]))
        counts = confusion_counts(*self._data, sorted(thresholds.values()))
        name_points(right, counts, [name.upper() for name in names])


class GridSize(Explorer):
    """The number of evenly spaced thresholds, and the area that they give."""

    _description = (
        "Left: the examples, cut by evenly spaced thresholds. Middle: the ROC curve that those "
        "give, over the exact one. Right: its area against the number of thresholds."
    )
    _widths = (1.1, 1, 1)
    _height = 3.2

    def __init__(self, scores: Values, labels: Values) -> None:
        data = self._data = both_classes(scores, labels)
        low, high = axis_span(data[0])
        grids = {n: [low + (high - low) * i / (n - 1) for i in range(n)] for n in _SIZES}
        self._tables = {n: confusion_counts(*data, grid) for n, grid in grids.items()}
        self._auc = roc_auc(*data)
        super().__init__(size=slider("thresholds", _SIZES, 3))

    def _setup(self, left: Axes, middle: Axes, right: Axes) -> None:
        plots.examples(left, *self._data)
        plots.roc(middle, thinned(confusion_counts(*self._data)), "exact", style=1)
        right.axhline(self._auc, **_style.series(1, marker=""))
        areas = [table.roc_auc() for table in self._tables.values()]
        right.plot(_SIZES, areas, ".-", color=INK, linewidth=1)
        _style.frame(right, "number of thresholds", "area")

    def _draw(self, left: Axes, middle: Axes, right: Axes, size: int) -> Numbers:
        counts = self._tables[size]
        left.vlines(counts.thresholds, -0.6, 1.6, color=INK, linewidth=0.7, alpha=0.5)
        plots.roc(middle, counts, "from the thresholds", points=True)
        point(right, size, counts.roc_auc(), "")
        return {"area": rate(counts.roc_auc()), "exact AUC": rate(self._auc)}
