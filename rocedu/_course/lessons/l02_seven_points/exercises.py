"""Lesson 02: the ROC curve's points, and the area under them."""

from random import Random

import torch
from torch import Tensor

from rocedu import areas
from rocedu._course.checker.exercise import Case, Exercise
from rocedu._course.lessons.cases import (
    AT_THE_THRESHOLD,
    FINE_GRID,
    eighth,
    examples_and_grid,
    flagged,
    floats,
    ints,
    like_real_examples,
)
from rocedu.counts import confusion_counts


def _points(scores: Tensor, labels: Tensor, thresholds: Tensor) -> tuple[Tensor, Tensor]:
    counts = confusion_counts(scores, labels, thresholds)
    return counts.fpr, counts.tpr


def _polyline(random: Random, size: int) -> Case:
    x = sorted((random.randint(0, 8) / 8 for _ in range(size)), reverse=random.random() < 0.5)
    return floats(*x), floats(*(eighth(random) for _ in x))


def _signed(x: Tensor, y: Tensor) -> Tensor:
    return torch.trapezoid(y, x)


_RECTANGLES = "You sum rectangles: a trapezoid's height is the mean of its two sides, not one side."
_NO_HALF = "The half is missing: the mean of two heights is their sum divided by 2."

EXERCISES = {
    "roc_points": Exercise(
        solution=_points,
        small=[
            (floats(0.25, 0.75), ints(0, 1), floats(0, 0.25, 1)),
            *((*case, FINE_GRID) for case in like_real_examples()),
        ],
        random=examples_and_grid,
        returns="(fpr, tpr), each with one entry for every threshold",
        mistakes=[
            (AT_THE_THRESHOLD, lambda s, y, t: _points(s, y, t.nextafter(t - 1))),
            ("The two are swapped: FPR is x, and comes first.", lambda *case: _points(*case)[::-1]),
            (
                "You divide by all examples, but each rate is a share of its own class.",
                lambda s, y, t: [flagged(s[y == label], t) / len(y) for label in (0, 1)],
            ),
            (
                "That is the share of negatives left alone, but FPR is the share that is flagged.",
                lambda *case: (1 - _points(*case)[0], _points(*case)[1]),
            ),
            (
                "You return a pair for each threshold: return all the FPRs, then all the TPRs.",
                lambda *case: torch.stack(_points(*case), dim=1),
            ),
            (
                "Those are counts: divide each by the size of its class.",
                lambda s, y, t: [flagged(s[y == label], t) for label in (0, 1)],
            ),
            (
                "The points are in reverse: keep the thresholds' order.",
                lambda *case: torch.stack(_points(*case)).flip(1),
            ),
            (
                "That is the last threshold's point alone: collect one for each threshold.",
                lambda s, y, t: _points(s, y, t[-1:]),
            ),
        ],
    ),
    "trapezoid": Exercise(
        solution=lambda x, y: areas.trapezoid(x, y),
        small=[
            (floats(0, 1), floats(0, 1)),
            (floats(1, 0), floats(1, 0)),
            (floats(0, 3, 3, 11, 16) / 16, floats(1, 5, 9, 13, 16) / 16),
        ],
        random=_polyline,
        mistakes=[
            (
                "The area is negative when x falls: a width is the size of the step, so take abs.",
                _signed,
            ),
            (
                "Sorting by x scrambles the points that share an x: keep them in the order given.",
                lambda x, y: _signed(x.sort().values, y[x.argsort(stable=True)]),
            ),
            (_NO_HALF, lambda x, y: 2 * _signed(x, y).abs()),
            (_NO_HALF, lambda x, y: 2 * _signed(x, y)),
            (_RECTANGLES, lambda x, y: x.diff().abs() @ y[1:]),
            (_RECTANGLES, lambda x, y: x.diff().abs() @ y[:-1]),
            (_RECTANGLES, lambda x, y: x.diff() @ y[1:]),
            (_RECTANGLES, lambda x, y: x.diff() @ y[:-1]),
            (_RECTANGLES, lambda x, y: x.diff().abs() @ y[1:].minimum(y[:-1])),
            (_RECTANGLES, lambda x, y: x.diff().abs() @ y[1:].maximum(y[:-1])),
            (
                "The area is negative when x rises: a width is the size of the step, so take abs.",
                lambda x, y: -_signed(x, y),
            ),
            (
                "Those are the separate trapezoids: add them up.",
                lambda x, y: x.diff().abs() * (y[1:] + y[:-1]) / 2,
            ),
            (
                "x and y are swapped: the widths come from x, and the heights from y.",
                lambda x, y: _signed(y, x).abs(),
            ),
            (
                "You halve one side only: add the two sides in brackets, then divide by 2.",
                lambda x, y: x.diff().abs() @ (y[1:] + y[:-1] / 2),
            ),
            (
                "You take the difference of the two sides, but a trapezoid's height is their mean.",
                lambda x, y: x.diff().abs() @ y.diff().abs() / 2,
            ),
        ],
    ),
}
