"""Slow, plain definitions to hold the package to, and the examples to try them on."""

import math
from fractions import Fraction
from statistics import variance

import numpy as np
import pytest
import torch
from hypothesis import strategies as st
from scipy import stats

S = torch.tensor([0.11, 0.32, 0.43, 0.54, 0.65, 0.76, 0.87, 0.98])
Y = torch.tensor([0, 0, 1, 0, 1, 0, 1, 1])  # the AUC is 13/16
# Their difference ranks these perfectly, and the second column alone gets every pair wrong.
TWO_LOGITS = torch.tensor([[3, 2], [2, 1.5], [-1, 0], [-2, 1]])
TWO_LABELS = torch.tensor([0, 0, 1, 1])


def credit(positive, negative):
    return Fraction(int(positive > negative) + int(positive >= negative), 2)


def classes(scores, labels):
    rows = list(zip(map(float, scores), map(int, labels), strict=True))
    return [s for s, y in rows if y], [s for s, y in rows if not y]


def pair_auc(scores, labels):
    positives, negatives = classes(scores, labels)
    total = sum(credit(p, n) for p in positives for n in negatives)
    return total / (len(positives) * len(negatives))


def credits(scores, labels):
    positives, negatives = classes(scores, labels)
    return np.array([[credit(p, n) for n in negatives] for p in positives])


def pairwise_se(grid):
    p, n = grid.shape
    return math.sqrt(variance(grid.sum(1) / n) / p + variance(grid.sum(0) / p) / n)


def looped_se(grid, labels, groups):
    """Obuchowski's standard error, from the grid of the pairs' credits."""
    (p, n), auc = grid.shape, grid.sum() / grid.size
    of_positives, of_negatives = classes(groups, labels)
    x, y = dict.fromkeys(groups, 0), dict.fromkeys(groups, 0)
    for group, row in zip(of_positives, grid, strict=True):
        x[group] += row.sum() / n - auc
    for group, column in zip(of_negatives, grid.T, strict=True):
        y[group] += column.sum() / p - auc
    g, g1, g0, total = len(x), len(set(of_positives)), len(set(of_negatives)), 0
    for group in x:
        total += x[group] ** 2 * g1 / (g1 - 1) / p**2 + y[group] ** 2 * g0 / (g0 - 1) / n**2
        total += 2 * x[group] * y[group] * g / (g - 1) / (p * n)
    return math.sqrt(total)


def with_a_third(mean, se, size, placement):
    """The mean and the standard error of `size` values, and a third of one at `placement`."""
    spread = se * math.sqrt(size)  # two halves, this far to each side, have that standard error
    values, weights = [mean - spread, mean + spread, placement], [size / 2, size / 2, 1 / 3]
    new_mean, total = np.average(values, weights=weights), sum(weights)
    squares = size * spread**2 + (placement - new_mean) ** 2 / 3
    return new_mean, math.sqrt(squares) / total


def default_interval(auc, se, p, n, level=0.95):
    """Each end: the furthest true AUC that would make the adjusted estimate no surprise."""
    reach, t = stats.t.interval(level, min(p, n) - 1)[1], np.linspace(0, 1, 200_001)
    ends = []
    for end in (0, 1):
        mean, error = with_a_third(auc, se, min(p, n), end)
        plausible = (mean - t) ** 2 * mean * (1 - mean) <= (reach * error) ** 2 * t * (1 - t)
        ends.append(t[plausible][-end])
    return ends


def cells(scores, labels, threshold):
    """tp, fp, tn, fn."""
    positives, negatives = classes(scores, labels)
    tp, fp = (sum(score > threshold for score in side) for side in (positives, negatives))
    return tp, fp, len(negatives) - fp, len(positives) - tp


def rows_of(counts):
    columns = (counts.tp, counts.fp, counts.tn, counts.fn)
    return list(zip(*(column.tolist() for column in columns), strict=True))


def error_of(call):
    """The message of the error that a call raises, which a rank can send back."""
    try:
        call()
    except (TypeError, ValueError) as error:
        return str(error)


SCORE = st.integers(0, 8).map(lambda eighths: eighths / 8) | st.floats(0, 1)


@st.composite
def examples(draw, each=1):
    """Scores with many ties, and labels with at least `each` of both classes."""
    extra = draw(st.lists(st.integers(0, 1), max_size=25))
    labels = list(draw(st.permutations([0, 1] * each + extra)))
    return draw(st.lists(SCORE, min_size=len(labels), max_size=len(labels))), labels


def seeds(count, *, quick):
    """The seeds of a random search. All but the first few are left to the slow tests."""
    return [pytest.param(n, marks=[pytest.mark.slow] * (n >= quick)) for n in range(count)]
