"""Lesson 16: the pooled AUC from its blocks, and the price of equal precision."""

from random import Random

import torch
from torch import Tensor

from rocedu._course.checker.exercise import Exercise
from rocedu._course.lessons.cases import NO_BRACKETS, eighth, floats, ints, share


def _weighted(aucs: Tensor, weights: Tensor) -> Tensor:
    return (aucs * weights).sum() / weights.expand_as(aucs).sum()


def _blocks(random: Random, size: int) -> tuple[Tensor, ...]:
    groups = 2 if size < 8 else 3
    aucs = floats(*(eighth(random) for _ in range(groups**2))).view(groups, groups)
    return aucs, *(ints(*(random.randint(1, size) for _ in range(groups))) for _ in range(2))


def _odds(share: float) -> float:
    return share / (1 - share)


def _rates(random: Random, size: int) -> tuple[float, ...]:
    precision = random.randint(5, 9) / 10
    return share(random), precision, random.randint(1, 4) / 10


EXERCISES = {
    "pooled_auc": Exercise(
        solution=lambda aucs, positives, negatives: _weighted(aucs, positives.outer(negatives)),
        small=[
            (torch.stack([floats(0.5, 1), floats(0, 0.5)]), ints(3, 1), ints(1, 4)),
            (floats(13, 9, 15, 10).view(2, 2) / 16, ints(7, 20), ints(31, 9)),
        ],
        random=_blocks,
        mistakes=[
            (
                "You give every block the same say. Weight each by its number of pairs.",
                lambda aucs, p, n: aucs.mean(),
            ),
            (
                "You use only the pairs within groups. Most pairs may lie in the other blocks.",
                lambda aucs, p, n: _weighted(aucs.diagonal(), p * n),
            ),
            (
                "Rows and columns are swapped: block (j, k) has positives[j] * negatives[k] pairs.",
                lambda aucs, p, n: _weighted(aucs, n.outer(p)),
            ),
            (
                "positives * negatives is one row, but each block needs its own count: make "
                "positives a column with [:, None].",
                lambda aucs, p, n: (aucs * p * n).sum() / (p.sum() * n.sum()),
            ),
            (
                "That is the number of pairs won. Divide it by the number of all pairs.",
                lambda aucs, p, n: (aucs * p.outer(n)).sum(),
            ),
            (
                "You add the two counts, but the number of pairs is their product.",
                lambda aucs, p, n: _weighted(aucs, p[:, None] + n),
            ),
        ],
    ),
    "fpr_for_precision": Exercise(
        solution=lambda tpr, precision, prevalence: tpr * _odds(prevalence) / _odds(precision),
        small=[
            (0.8, 0.5, 0.2),
            (0.6, 0.75, 0.5),
            (0.815, 0.444, 0.012),
            (0.9, 0.875, 0.625),
            (0.9, 0.3, 0.3),
        ],
        random=_rates,
        mistakes=[
            (
                "1 - precision is a share of the flagged. The FPR is a share of the negatives.",
                lambda tpr, precision, prevalence: 1 - precision,
            ),
            (
                "That is the false alarms' share of everybody. Divide by 1 - prevalence.",
                lambda tpr, precision, prevalence: tpr * prevalence / _odds(precision),
            ),
            (
                "That is for classes of equal size. The prevalence must come into it.",
                lambda tpr, precision, prevalence: tpr / _odds(precision),
            ),
            (
                "For each hit there are (1 - precision) / precision false alarms, not the reverse.",
                lambda tpr, precision, prevalence: tpr * _odds(prevalence) * _odds(precision),
            ),
            (NO_BRACKETS, lambda tpr, precision, p: tpr * p / _odds(precision) - p),
        ],
    ),
}
