"""Lesson 06: counts from a histogram, and the pairs that a grid cannot order."""

import math
from random import Random

import torch
from torch import Tensor

from rocedu._course.checker.exercise import Case, Exercise
from rocedu._course.lessons.cases import (
    FINE_GRID,
    examples_and_grid,
    flagged,
    floats,
    ints,
    like_real_examples,
)
from rocedu.counts import confusion_counts


def _not_flagged(scores: Tensor, labels: Tensor, thresholds: Tensor) -> Tensor:
    counts = confusion_counts(scores, labels, thresholds)
    return torch.stack([counts.tn, counts.fn])


def _histograms(random: Random, size: int) -> Case:
    return tuple(ints(1, *(random.randint(0, 5) for _ in range(size - 1))) for _ in range(2))


EXERCISES = {
    "histogram_counts": Exercise(
        solution=_not_flagged,
        small=[
            (floats(0.25, 0.5), ints(0, 1), floats(0, 0.5, 1)),
            *((*case, FINE_GRID) for case in like_real_examples()),
        ],
        random=examples_and_grid,
        returns="(tn, fn), each with one entry for every threshold",
        mistakes=[
            (
                "A score equal to a threshold is not flagged, so it belongs in the bin below it.",
                lambda s, y, t: _not_flagged(s, y, t.nextafter(t - 1)),
            ),
            (
                "Those are the bins themselves: a count is the running sum of the bins so far.",
                lambda *case: _not_flagged(*case).diff(prepend=ints(0, 0)[:, None]),
            ),
            (
                "Those are the flagged examples, but tn and fn count the ones that are not.",
                lambda s, y, t: [flagged(s[y == label], t) for label in (0, 1)],
            ),
            (
                "The counts are one place off: drop the running sum's last entry, not its first.",
                lambda s, y, t: _not_flagged(s, y, torch.cat([t[1:], floats(math.inf)])),
            ),
            (
                "The two are swapped: tn counts the negatives, and fn the positives.",
                lambda *case: _not_flagged(*case).flip(0),
            ),
            (
                "The last bin lies above every threshold: drop the running sum's last entry.",
                lambda s, y, t: _not_flagged(s, y, torch.cat([t, floats(math.inf)])),
            ),
        ],
    ),
    "unresolved_share": Exercise(
        solution=lambda positives, negatives: (
            (positives * negatives).sum() / (positives.sum() * negatives.sum())
        ),
        small=[(ints(1, 2), ints(3, 1)), (ints(0, 2), ints(3, 0))],
        random=_histograms,
        mistakes=[
            (
                "That is the number of such pairs: divide it by positives times negatives.",
                lambda p, n: (p * n).sum(),
            ),
            (
                "That is half of the share, the most that the estimate can be off to either side.",
                lambda p, n: (p * n).sum() / (2 * p.sum() * n.sum()),
            ),
            (
                "You divide by the examples, but this is a share of the positive-negative pairs.",
                lambda p, n: (p * n).sum() / (p + n).sum(),
            ),
            (
                "len gives the number of bins. For the size of a class, sum its histogram.",
                lambda p, n: (p * n).sum() / len(p) ** 2,
            ),
            (
                "Those are the bins' separate shares: add them up.",
                lambda p, n: p * n / (p.sum() * n.sum()),
            ),
            (
                "You divide by one class and multiply by the other: put their product in brackets.",
                lambda p, n: (p * n).sum() / p.sum() * n.sum(),
            ),
            (
                "That is a share of the bins, but a bin holds positives times negatives pairs.",
                lambda p, n: (p * n > 0).double().mean(),
            ),
        ],
    ),
}
