"""Lesson 05: average precision, and the space between two PR points."""

from random import Random

import torch
from torch import Tensor

from rocedu import areas
from rocedu._course.checker.exercise import Case, Exercise
from rocedu._course.lessons.cases import (
    NO_BRACKETS,
    SMALL_EXAMPLES,
    examples,
    floats,
    ints,
    like_real_examples,
)
from rocedu.counts import confusion_counts


def _curve(scores: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    """Recall and precision as the threshold falls, from scikit-learn's (0, 1)."""
    counts = confusion_counts(scores, labels)
    return counts.recall.flip(0), counts.precision.nan_to_num(1).flip(0)


def _one_row_at_a_time(scores: Tensor, labels: Tensor, order: Tensor) -> Tensor:
    hits = labels[order].double()
    return (hits * hits.cumsum(0) / torch.arange(1, len(scores) + 1)).sum() / hits.sum()


def _two_points(random: Random, size: int) -> Case:
    tp, fp = random.randint(1, size), random.randint(0, size)
    return tp, fp, tp + random.randint(1, size), fp + random.randint(size, 9 * size)


_TOO_EARLY = "You use the precision just before a positive is flagged: use the one just after."
_SPLIT_TIES = "You step through tied scores one by one, but a threshold flags all of them at once."

EXERCISES = {
    "average_precision": Exercise(
        solution=lambda scores, labels: areas.average_precision(scores, labels),
        small=[*SMALL_EXAMPLES, (floats(0.5, 0.5), ints(1, 0)), *like_real_examples()],
        random=examples,
        mistakes=[
            (
                "You join the points with straight lines, but AP sums steps.",
                lambda s, y: areas.trapezoid(*_curve(s, y)),
            ),
            (
                "You weight all thresholds equally: weight each precision by the recall gained.",
                lambda s, y: _curve(s, y)[1][1:].mean(),
            ),
            (
                _TOO_EARLY,
                lambda s, y: _curve(s, y)[0].diff() @ _curve(s, y)[1][:-1],
            ),
            (
                _TOO_EARLY,
                lambda s, y: torch.stack([y[s > at].double().mean() for at in s[y == 1]]).mean(),
            ),
            (_SPLIT_TIES, lambda s, y: _one_row_at_a_time(s, y, (-s).argsort(stable=True))),
            (_SPLIT_TIES, lambda s, y: _one_row_at_a_time(s, y, s.argsort(stable=True).flip(0))),
            (
                "That is the sum of the positives' precisions: each gains only 1 / positives of "
                "recall.",
                lambda s, y: areas.average_precision(s, y) * y.sum(),
            ),
        ],
    ),
    "halfway_precision": Exercise(
        solution=lambda tp_a, fp_a, tp_b, fp_b: (tp_a + tp_b) / (tp_a + tp_b + fp_a + fp_b),
        small=[(1, 0, 3, 6), (4, 0, 9, 3)],
        random=_two_points,
        mistakes=[
            (
                "You average the two precisions, which is the straight line: average the counts.",
                lambda tp_a, fp_a, tp_b, fp_b: (tp_a / (tp_a + fp_a) + tp_b / (tp_b + fp_b)) / 2,
            ),
            (
                "That is the precision of the extra examples alone: a's are flagged as well.",
                lambda tp_a, fp_a, tp_b, fp_b: (tp_b - tp_a) / (tp_b - tp_a + fp_b - fp_a),
            ),
            (
                "You add half of all b's counts, but those include a's: add half of the "
                "difference.",
                lambda tp_a, fp_a, tp_b, fp_b: (
                    (2 * tp_a + tp_b) / (2 * (tp_a + fp_a) + tp_b + fp_b)
                ),
            ),
            (
                "You round the halfway counts down: keep the halves, which // and int drop.",
                lambda tp_a, fp_a, tp_b, fp_b: (
                    1 / (1 + ((fp_a + fp_b) // 2) / ((tp_a + tp_b) // 2))
                ),
            ),
            (
                "You divide by the false alarms alone, but precision divides by all that is "
                "flagged.",
                lambda tp_a, fp_a, tp_b, fp_b: (tp_a + tp_b) / (fp_a + fp_b),
            ),
            (NO_BRACKETS, lambda tp_a, fp_a, tp_b, fp_b: 1 + (fp_a + fp_b) / 2),
        ],
    ),
}
