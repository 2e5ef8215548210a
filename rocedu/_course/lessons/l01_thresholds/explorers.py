"""Lesson 01: one threshold, and the confusion matrix that it gives."""

from matplotlib.axes import Axes

from rocedu import plots
from rocedu._core.checks import Values
from rocedu._course.lessons.thresholds import threshold_slider
from rocedu._course.player.data import both_classes
from rocedu._course.player.explorer import Explorer, Handle
from rocedu._course.player.frames import Numbers
from rocedu._course.player.marks import rate, threshold_line
from rocedu.counts import confusion_counts
from rocedu.plots._grids import matrix_frame


class Threshold(Explorer):
    """A threshold over the examples, beside the live confusion matrix."""

    _description = (
        "Left: the examples by score, with the flagged side of the threshold shaded. "
        "Right: the confusion matrix, which counts the examples in the same four regions."
    )
    _handles = (Handle("threshold"),)

    def __init__(self, scores: Values, labels: Values) -> None:
        self._data = both_classes(scores, labels)
        super().__init__(threshold=threshold_slider("threshold", 0.5, self._data[0]))

    def _setup(self, left: Axes, right: Axes) -> None:
        plots.examples(left, *self._data)
        matrix_frame(right)

    def _draw(self, left: Axes, right: Axes, threshold: float) -> Numbers:
        counts = confusion_counts(*self._data, threshold)
        threshold_line(left, threshold)
        plots.confusion_matrix(right, counts)
        return {
            "TPR": rate(counts.tpr),
            "FPR": rate(counts.fpr),
            "precision": rate(counts.precision),
            "F1": rate(counts.f1),
        }
