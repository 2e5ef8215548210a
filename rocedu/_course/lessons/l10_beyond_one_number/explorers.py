"""Lesson 10: the errors that a threshold makes, as images."""

from matplotlib.axes import Axes
from torch import Tensor

from rocedu import plots
from rocedu._core.checks import Values, as_array
from rocedu._course.lessons.thresholds import threshold_slider
from rocedu._course.player.data import both_classes
from rocedu._course.player.explorer import Explorer, Handle
from rocedu._course.player.frames import Numbers
from rocedu._course.player.marks import threshold_line
from rocedu.plots._grids import GALLERY_SIZE, gallery_frame


class Errors(Explorer):
    """A threshold over a gallery of the false alarms and the misses nearest to it."""

    _description = (
        "Top: both classes' scores, on a logarithmic count axis, and the threshold. Below: the "
        "false alarms and the misses nearest to it, each with its true kind and its score."
    )
    _handles = (Handle("threshold"),)
    _widths = (1,)
    _rows = 3
    _height = 4.7

    def __init__(self, scores: Values, labels: Values, images: Values, kinds: Values) -> None:
        self._scores, self._labels = both_classes(scores, labels)
        self._images, self._kinds = as_array(images, "images"), as_array(kinds, "kinds")
        if not self._images.shape[:1] == self._kinds.shape == self._scores.shape:
            raise ValueError("Pass one image and one kind for each score.")
        super().__init__(threshold=threshold_slider("threshold", 0.5, self._scores))

    def _setup(self, top: Axes, middle: Axes, bottom: Axes) -> None:
        plots.distributions(top, self._scores, self._labels)
        top.set(yscale="log", ylim=(0.6, 2 * len(self._scores)))
        top.yaxis.set(major_formatter="{x:,g}")
        top.set_ylabel("examples\n(log scale)")
        top.minorticks_off()
        top.set_box_aspect(0.26)  # narrow enough to be read on a phone
        for ax, name in ((middle, "False alarms"), (bottom, "Misses")):
            gallery_frame(ax)
            ax.set_title(name, loc="left", fontweight="bold")

    def _draw(self, top: Axes, middle: Axes, bottom: Axes, threshold: float) -> Numbers:
        threshold_line(top, threshold)
        distance = (self._scores.double() - threshold).abs()
        flagged, numbers = self._scores > threshold, {}
        errors = {"false alarms": flagged & ~self._labels, "misses": ~flagged & self._labels}
        for ax, (name, wrong) in zip((middle, bottom), errors.items(), strict=True):
            found = wrong.nonzero()[:, 0]
            rows = found[distance[found].argsort(stable=True)[:GALLERY_SIZE]].tolist()
            scores = [_beside(self._scores[row], threshold) for row in rows]
            joint = ": " if max(map(len, scores), default=0) <= 7 else ":\n"
            captions = [
                f"{self._kinds[row]}{joint}{s}" for row, s in zip(rows, scores, strict=True)
            ]
            plots.gallery(ax, self._images[rows], captions)
            numbers[name] = f"{int(wrong.sum()):,}"
        return numbers


def _beside(score: Tensor, threshold: float) -> str:
    """The score, with enough digits to show on which side of the threshold it lies."""
    if score == threshold:  # in the score's own precision
        return repr(threshold)
    texts = (f"{score:.{digits}g}" for digits in range(3, 18))
    above = bool(score > threshold)
    return next(t for t in texts if float(t) != threshold and (float(t) > threshold) == above)
