"""Sums that tell how the scores inside a bin are ordered, and that add up as counts do.

A score's *place* in its bin runs from 0 to 1. If either class is spread evenly over a bin, the mean
credit of the bin's pairs is one half, plus the positives' mean place, minus the negatives'. True
ties have one place, and so keep their half. The places' variance shows how even the spread is.
"""

from typing import NamedTuple

import torch
from torch import Tensor

from rocedu._core.grid import DefaultGrid

_ROUNDING = 1e-6  # a smaller gap or variance of places may be the rounding of long sums


class Inside(NamedTuple):
    """What is known of each bin's pairs."""

    lead: Tensor  # how far their mean credit lies above one half
    doubt: Tensor  # no bound on that, but about its worst likely error; see the accuracy benchmark
    alike: Tensor  # the share of the sample's pairs of rows in it that are equal,
    unlike: Tensor  # and that differ. Both are 0 where it has no such pairs


def places(moments: Tensor, counts: Tensor) -> tuple[Tensor, Tensor]:
    """The mean and the variance of the places, with the bins along the last dimension."""
    (mean, square), (start, width) = moments / counts, DefaultGrid.bins_as_distances()
    variance = ((square - mean**2) / width**2).nan_to_num(0, 0, 0)  # it overflows beyond 1e154
    return (mean - start) / width, variance.clamp(min=0)


def inside(moments: Tensor, histogram: Tensor, sample: Tensor) -> Inside:
    """`sample` has some of the scores themselves, which tell a true tie from close scores."""
    mean, variance = places(moments.mT, histogram)
    gap = (mean[1] - mean[0]).nan_to_num(0, 0, 0).clamp(-1, 1)
    square = gap**2 + variance.sum(0)  # of a pair's difference: 1/6 if both classes are even

    distinct, times = sample.unique(return_counts=True)
    bins = torch.bucketize(distinct, DefaultGrid.make().values)
    rows, equal = (bins.bincount(x.double(), len(gap)) for x in (times, times * (times - 1)))
    pairs = rows * (rows - 1)
    alike, unlike = equal / pairs.clamp(min=1), (pairs - equal) / pairs.clamp(min=1)
    is_tie = (square < _ROUNDING) & (gap.abs() < _ROUNDING) & (unlike == 0)

    # By Cantelli's inequality, at least this share of the pairs go the gap's way.
    settled = gap**2 / (square + _ROUNDING)
    lead = gap.sign() * torch.maximum(gap.abs(), settled - 0.5).clamp(max=0.5)

    # Three signs of the share of pairs that are not tied. The sample's is never quite 0.
    signs = [settled, 6 * square, 1 - equal / rows.clamp(min=1) ** 2]
    untied = torch.stack(signs).amax(0).clamp(max=1)

    # An untied pair's credit is at most one half off. It is that much in doubt if the classes crowd
    # into a part of the bin, and half as much if there are only a few different scores. Classes
    # that lean opposite ways vary less without being crowded, so a part of the gap counts too.
    uneven = (1 - 12 * (variance + (gap / 4) ** 2) / untied).square().clamp(max=1).mean(0)
    doubt = torch.minimum(untied / 2 * (uneven + alike / 2), 1 - settled)
    return Inside(lead * ~is_tie, doubt * ~is_tie, alike, unlike)
