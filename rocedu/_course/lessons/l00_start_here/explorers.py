"""Lesson 00: what accuracy hides."""

from matplotlib.axes import Axes

from rocedu import plots
from rocedu._core.checks import Values
from rocedu._course.lessons.thresholds import threshold_slider
from rocedu._course.player.data import both_classes
from rocedu._course.player.explorer import Explorer, Handle
from rocedu._course.player.frames import Numbers
from rocedu._course.player.marks import percent, threshold_line
from rocedu.counts import confusion_counts
from rocedu.plots import _style
from rocedu.plots._colours import GREY, RED


class Accuracy(Explorer):
    """A threshold over the examples, beside the accuracy and the share of positives found."""

    _description = (
        "Left: the examples by score, with the flagged side of the threshold shaded. "
        "Right: two bars, the accuracy and the share of the positives that are found."
    )
    _handles = (Handle("threshold"),)
    _widths = (2.2, 1)

    def __init__(self, scores: Values, labels: Values) -> None:
        self._data = both_classes(scores, labels)
        super().__init__(threshold=threshold_slider("threshold", 0.5, self._data[0]))

    def _setup(self, left: Axes, right: Axes) -> None:
        plots.examples(left, *self._data)
        _style.frame(right, "", "share", xlim=(-0.6, 1.6), ylim=(0, 1.1))
        right.set_xticks([0, 1], ["accuracy", "positives\nfound"])

    def _draw(self, left: Axes, right: Axes, threshold: float) -> Numbers:
        counts = confusion_counts(*self._data, threshold)
        shares = [int(counts.tp + counts.tn) / len(self._data[0]), float(counts.tpr)]
        threshold_line(left, threshold)
        for place, share in enumerate(shares):
            right.fill_between([place - 0.35, place + 0.35], share, color=(GREY, RED)[place])
            right.text(place, share + 0.02, percent(share), ha="center", fontsize=13)
        return {
            "accuracy": percent(shares[0]),
            "positives found": f"{int(counts.tp)} of {int(counts.tp + counts.fn)}",
            "false alarms": str(int(counts.fp)),
        }
