"""Quick ways to each class's histogram of scores, with no N by T array."""

from collections.abc import Callable
from functools import cache
from typing import Any, cast

import numpy as np
import torch
from torch import Tensor

from rocedu._core.checks import Batch
from rocedu._core.detail import Detail
from rocedu._core.grid import DIGITS, DefaultGrid, EvenGrid, Grid, default_thresholds
from rocedu._core.moments import add_moments
from rocedu._core.sorting import Array, to_numpy

_ON_CPU, _ON_GPU = 32_768, 1_048_576  # rows at a time: few for the cache, or many for each launch


def tallies(batch: Batch, grid: Grid) -> tuple[Tensor, Detail]:
    """The batch's `histograms`, and its detail."""
    detail = Detail.none(grid, batch[0].device)
    if not detail.values.numel():
        return histograms(batch, grid), detail
    histogram = histograms(batch, grid, detail.moments)
    detail.note(batch, histogram)
    return histogram, detail


def histograms(batch: Batch, grid: Grid, moments: Tensor | None = None) -> Tensor:
    """The negatives' histogram above the positives', of shape (2, T + 1), on the scores' device.

    A score's bin is the number of thresholds below it. So the positives' row equals
    `torch.bucketize(scores[positive], thresholds).bincount(weights[positive])`.
    On the default grid, the batch is also added to `moments`.
    """

    def of_part(scores: Tensor, positive: Tensor, weights: Tensor | None = None) -> Tensor:
        find = _SHORTCUTS.get(type(grid), _by_search) if scores.is_cpu else _by_search
        bins = find(grid, scores)
        if isinstance(grid, DefaultGrid) and moments is not None:
            add_moments(moments, (scores, positive, weights), bins, grid.edges(scores))
        return _tally(bins, grid.bins, positive, weights)

    step = max(_ON_CPU if batch[0].is_cpu else _ON_GPU, 2 * grid.bins)
    if batch[0].numel() <= step:  # on a small batch, even a slice is dear
        return of_part(*batch)
    columns = [each.split(step) for each in batch if each is not None]
    return cast(Tensor, sum(of_part(*part) for part in zip(*columns, strict=True)))


def _by_search(grid: Grid, scores: Tensor) -> Tensor:
    """Find each score's bin by binary search."""
    thresholds = grid.facing(scores)
    return torch.bucketize(scores.to(thresholds.dtype).contiguous(), thresholds)


def _by_arithmetic(grid: Grid, scores: Tensor) -> Tensor:
    """Equals `_by_search` for scores in [0, 1] on the even grid.

    The threshold nearest to a score is number round(score * (T - 1)). All before it are below
    the score and all after it are above, so one comparison with it settles the bin exactly.
    """
    values, steps = to_numpy(scores), np.float32(grid.bins - 2)  # T - 1 steps, between T points
    nearest = values * steps
    nearest = np.rint(nearest, out=nearest).astype(np.float32, copy=False)  # float32, like the grid
    bins: Array = nearest.astype(np.int16 if grid.bins < 2**14 else np.int32)  # narrow is fast
    nearest /= steps
    nearest -= 1e-30  # this moves only the first threshold, which lies below 0 and not at it
    bins += values > nearest  # True counts as 1
    return torch.from_numpy(bins)


def _by_digits(grid: Grid, scores: Tensor) -> Tensor:
    """Equals `_by_search` on the default grid.

    Its thresholds lie at distances from 0 or 1 that have few binary digits. So the sign, the
    exponent and the first digits of a score's own distance settle its bin, which a table holds.
    """
    values = to_numpy(scores)
    near_one = (values > 0.5) & (values <= 1)
    distances = values - near_one
    table, dropped = _bins_by_digits(values.dtype)
    keys = distances.view(f"u{values.itemsize}")  # the floats' bits, read as integers
    keys -= distances >= 0  # a score on a threshold then has the first digits of those below it
    keys >>= dropped
    keys += keys
    keys += near_one
    return table.index_select(0, torch.from_numpy(keys.view(f"i{values.itemsize}"))).int()


@cache
def _bins_by_digits(dtype: np.dtype[Any]) -> tuple[Tensor, int]:
    """For each key, the bin of the scores that have it; and how many bits a key drops."""
    dropped = np.finfo(dtype).nmant - DIGITS
    keys = np.arange(2 ** (8 * dtype.itemsize - dropped), dtype=f"u{dtype.itemsize}")
    distances = np.nan_to_num((keys << dropped | 1).view(dtype))  # a distance of 0 has a NaN's key
    bins = [default_thresholds().searchsorted(distances.astype(float) + end) for end in (0, 1)]
    return torch.from_numpy(np.stack(bins, 1).ravel().astype(np.int16)), dropped


_SHORTCUTS: dict[type, Callable[[Grid, Tensor], Tensor]] = {
    DefaultGrid: _by_digits,
    EvenGrid: _by_arithmetic,
}


def exact(scores: Tensor, positive: Tensor, weights: Tensor | None) -> tuple[Tensor, Tensor]:
    """The thresholds -inf, then each distinct score; and the `histograms` on those, by one sort."""
    distinct, places = np.unique(to_numpy(scores), return_inverse=True)
    thresholds = torch.from_numpy(np.insert(distinct, 0, -np.inf))
    weights = None if weights is None else weights.cpu()
    bins = torch.from_numpy(places + 1)
    return thresholds, _tally(bins, len(thresholds) + 1, positive.cpu(), weights)


def _tally(bins: Tensor, size: int, positive: Tensor, weights: Tensor | None) -> Tensor:
    """One count for both classes: each bin's negatives, and next to them its positives."""
    if not bins.is_cpu:  # `bincount` would wait there, to learn the largest cell
        cells = (2 * bins).add_(positive)
        amounts = cells.new_ones(1).expand_as(cells) if weights is None else weights
        return amounts.new_zeros(2 * size).scatter_add_(0, cells, amounts).view(-1, 2).T
    numbers = bins.numpy()
    numbers += numbers
    numbers += positive.numpy()
    if len(numbers) > 4096:  # torch counts faster, but its call costs more
        return torch.from_numpy(numbers).bincount(weights, 2 * size).view(-1, 2).T
    counted = np.bincount(numbers, None if weights is None else weights.numpy(), 2 * size)
    return torch.from_numpy(counted.reshape(-1, 2).T)


def four_counts(histogram: Tensor) -> tuple[Tensor, ...]:
    """tp, fp, tn and fn, by the running sum that `confusion_counts` explains, in counts.py."""
    if not histogram.is_cpu or histogram.is_floating_point():
        negatives, positives = histogram.flip(1).cumsum(1).flip(1)
        tp, fp = positives[1:], negatives[1:]
        return tp, fp, negatives[0] - fp, positives[0] - tp
    below = histogram.cumsum(1).numpy()  # integers cannot round, so the flips can be spared
    tn, fn = below[0, :-1], below[1, :-1]
    return tuple(map(torch.from_numpy, (below[1, -1] - fn, below[0, -1] - tn, tn, fn)))
