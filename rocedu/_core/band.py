"""The TPR at an FPR, with an interval that allows for the threshold being an estimate.

Two kinds of luck move that TPR. The threshold which truly has the FPR flags a binomial number of
our negatives, so it lies between two of their sorted scores, as in the usual interval for a
quantile. And at any threshold, the TPR is a share of our positives, with Wilson's interval.

The two are independent, so their squares add. An end of the interval is the furthest TPR that can
be reached with a standard errors of the first luck and b of the second, where a² + b² = z².
"""

import math

import numpy as np

from rocedu._core.checks import Values, confidence, examples
from rocedu._core.groups import Rows, group_numbers
from rocedu._core.intervals import standard_errors, wilson
from rocedu._core.sorting import Array, sorted_classes, to_numpy
from rocedu._core.warnings import undefined


def band(
    scores: Values, labels: Values, max_fprs: list[float], level: float, groups: Values | None
) -> Array:
    """A row of the TPR, its low end and its high end, for each limit on the FPR."""
    level = confidence(level)
    values, positive = map(to_numpy, examples(scores, labels))
    group = None if groups is None else group_numbers(groups, scores=scores, labels=labels)
    positives, negatives = sorted_classes(values, positive)
    if not (len(positives) and len(negatives)):
        return np.full((len(max_fprs), 3), undefined("The TPR", len(positives), len(negatives)))
    classes = [(Rows(among, group, values), values[among]) for among in (positive, ~positive)]
    # Entry k is the lowest threshold that flags at most k negatives. Entry -1 flags nothing.
    n, cuts = len(negatives), np.concatenate([negatives[::-1], [-np.inf, np.inf]])

    def tpr(false_alarms: Array) -> Array:
        passed = positives.searchsorted(cuts[false_alarms.clip(-1, n).astype(int)], side="right")
        return np.asarray((len(positives) - passed) / len(positives))

    z, angles = standard_errors(level), np.linspace(0, math.pi / 2, 31)  # steps of 3 degrees
    a, b = z * np.cos(angles), z * np.sin(angles)
    found = []
    for fpr in max_fprs:
        allowed = np.floor(n * fpr * (1 + 1e-12))  # 100 * 0.29 is 28.999999999999996
        threshold = cuts[int(allowed)]
        of_positives, of_negatives = (rows.trials(x > threshold, level) for rows, x in classes)
        # The binomial's quantiles at a standard errors, by Cornish and Fisher's expansion: the
        # normal ones, moved for its skew. Within one standard error the move is left out, so that
        # the interval always holds the TPR itself.
        spread = n * math.sqrt(fpr * (1 - fpr) / of_negatives)
        middle = n * fpr + (a**2 - 1).clip(0) * (1 - 2 * fpr) / 6
        fewest, most = np.rint(middle - a * spread), np.rint(middle + a * spread)
        # A threshold that flags k negatives may lie anywhere from cuts[k] up to cuts[k - 1].
        lows, _ = wilson(tpr(fewest - 1), of_positives, b)
        _, highs = wilson(tpr(most), of_positives, b)
        found.append((tpr(allowed), lows.min(), highs.max()))
    return np.array(found)
