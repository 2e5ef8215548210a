"""The data that explorers are given, or make for themselves."""

import math

import torch
from torch import Tensor

from rocedu._core import checks
from rocedu._core.checks import Values
from rocedu._core.sorting import to_numpy
from rocedu.counts import Counts
from rocedu.plots._scores import span


def both_classes(scores: Values, labels: Values) -> tuple[Tensor, Tensor]:
    """A checked copy on the CPU, so that later cells cannot change what an explorer shows."""
    scores, positive = checks.examples(scores, labels)
    if positive.all() or not positive.any():
        raise ValueError("labels hold only one class. An explorer needs positives and negatives.")
    return scores.cpu().clone(), positive.cpu().clone()


def axis_span(scores: Tensor) -> tuple[float, float]:
    """The ends of the axis on which `plots` draws these scores."""
    return span(to_numpy(scores))


def rows_of(counts: Counts, rows: Tensor | list[int]) -> Counts:
    columns = (counts.thresholds, counts.tp, counts.fp, counts.tn, counts.fn)
    return Counts(*(column[rows] for column in columns))


def thinned(counts: Counts, steps: int = 400) -> Counts:
    """The rows that make a visible difference to a curve. For drawing, and never for numbers.

    400 steps are about one for each point of a panel's width and height.
    """
    if len(counts.thresholds) <= steps:
        return counts
    step = ((counts.tpr + counts.fpr) * steps / 2).floor()
    rise, ends = step.diff() != 0, torch.tensor([True])
    jump = step.diff().abs() > 1  # both ends of a long stretch are kept, so a tie stays straight
    return rows_of(counts, torch.cat([ends, rise]) | torch.cat([jump, ends]))


def bell(size: int) -> Tensor:
    """A standard normal sample with no sampling noise: its evenly spaced quantiles."""
    return ((2 * torch.arange(size).double() + 1) / size - 1).erfinv() * math.sqrt(2)


def joined(positives: Tensor, negatives: Tensor) -> tuple[Tensor, Tensor]:
    """Scores and labels, from each class's scores."""
    scores = torch.cat([positives, negatives])
    return scores, torch.arange(len(scores)) < len(positives)
