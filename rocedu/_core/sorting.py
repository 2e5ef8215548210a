"""Exact counts from sorting each class's scores once, in NumPy, whose sort is the quicker."""

from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt
import torch
from torch import Tensor

Array: TypeAlias = npt.NDArray[Any]


def to_numpy(values: Tensor) -> Array:
    """Bring a tensor to the CPU, with half precision widened to float32."""
    half = values.dtype in (torch.float16, torch.bfloat16)
    return (values.float() if half else values).cpu().numpy()


def sorted_classes(scores: Array, positive: Array) -> tuple[Array, Array]:
    """Return the positives' scores and the negatives' scores, each in rising order."""
    positives, negatives = scores.compress(positive), scores.compress(~positive)
    positives.sort()
    negatives.sort()
    return positives, negatives


def half_wins(ours: Array, theirs: Array) -> Array:
    """For each of `ours`: 2 for every lower score in sorted `theirs`, and 1 for every equal one.

    Equals `2 * (ours[:, None] > theirs).sum(1) + (ours[:, None] == theirs).sum(1)`. Counting in
    halves keeps ties in integers.
    """
    below = theirs.searchsorted(ours)
    if not len(theirs):
        return below  # all 0
    tied = np.flatnonzero(theirs.take(below, mode="clip") == ours)
    halves = 2 * below
    halves[tied] = below[tied] + theirs.searchsorted(ours[tied], side="right")
    return halves


def wins(positives: Array, negatives: Array) -> float:
    """Equals `(p > n).sum() + (p == n).sum() / 2` over all pairs, for two sorted classes."""
    if len(positives) <= len(negatives):  # look up the smaller class in the larger
        return int(half_wins(positives, negatives).sum()) / 2
    return (2 * len(positives) * len(negatives) - int(half_wins(negatives, positives).sum())) / 2
