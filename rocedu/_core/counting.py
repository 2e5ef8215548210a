"""Quick ways to each class's histogram of scores, with no N by T array."""

from collections.abc import Iterator
from functools import cache, reduce
from typing import Any

import numpy as np
import torch
from torch import Tensor

from rocedu._core.checks import Batch
from rocedu._core.detail import Detail
from rocedu._core.grid import DIGITS, DefaultGrid, EvenGrid, Grid, default_thresholds
from rocedu._core.sorting import Array, to_numpy

# Rows at a time. On the CPU they stay in the cache; on a GPU, each step costs kernel launches.
_ON_CPU, _ON_GPU = 131_072, 4_194_304


def histograms(batch: Batch, grid: Grid) -> Tensor:
    """The negatives' histogram above the positives', of shape (2, T + 1), on the scores' device.

    A score's bin is the number of thresholds below it. So the positives' row equals
    `torch.bucketize(scores[positive], thresholds).bincount(weights[positive])`.
    """
    find = _by_arithmetic if isinstance(grid, EvenGrid) and batch[0].is_cpu else _by_search
    parts = (
        _tally(_cells(find(grid, scores), positive), grid.bins, weights)
        for scores, positive, weights in _parts(batch, grid)
    )
    return reduce(torch.add, parts)


def tallies(batch: Batch, grid: Grid) -> tuple[Tensor, Detail]:
    """The batch's `histograms`, and its detail. On the default grid, one pass gives both."""
    detail = Detail.none(grid, batch[0].device)
    if not grid.keeps_detail:
        return histograms(batch, grid), detail

    def of_part(scores: Tensor, positive: Tensor, weights: Tensor | None) -> Tensor:
        if scores.is_cpu:
            bins, distances = _by_digits(scores)
        else:
            bins = _by_search(grid, scores)
            distances = scores - DefaultGrid.origins(scores).double()
        cells = _cells(bins, positive)
        _add_moments(detail.moments.view(2, -1), cells, distances, weights)
        return _tally(cells, grid.bins, weights)

    histogram = reduce(torch.add, (of_part(*part) for part in _parts(batch, grid)))
    detail.note(batch, histogram)
    return histogram, detail


def _parts(batch: Batch, grid: Grid) -> Iterator[Batch]:
    scores, positive, weights = batch
    step = max(_ON_CPU if scores.is_cpu else _ON_GPU, 2 * grid.bins)
    if scores.numel() <= step:  # on a small batch, even a slice is dear
        yield batch
        return
    for rows in (slice(start, start + step) for start in range(0, len(scores), step)):
        yield scores[rows], positive[rows], None if weights is None else weights[rows]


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


def _by_digits(scores: Tensor) -> tuple[Tensor, Tensor]:
    """Equals `_by_search` on the default grid. Also gives each score's distance from its origin.

    Its thresholds lie at distances from 0 or 1 that have few binary digits. So the sign, the
    exponent and the first digits of a score's own distance settle its bin, which a table holds.
    """
    values = to_numpy(scores)
    near_one = DefaultGrid.origins(values)
    distances = values - near_one
    kept = torch.from_numpy(distances.astype(float))
    table, dropped = _bins_by_digits(values.dtype)
    keys = distances.view(f"u{values.itemsize}")  # the floats' bits, read as integers
    keys -= distances >= 0  # a score on a threshold then has the first digits of those below it
    keys >>= dropped
    keys += keys
    keys += near_one
    return table.index_select(0, torch.from_numpy(keys.view(f"i{values.itemsize}"))), kept


@cache
def _bins_by_digits(dtype: np.dtype[Any]) -> tuple[Tensor, int]:
    """For each key, the bin of the scores that have it; and how many bits a key drops."""
    dropped = np.finfo(dtype).nmant - DIGITS
    keys = np.arange(2 ** (8 * dtype.itemsize - dropped), dtype=f"u{dtype.itemsize}")
    distances = np.nan_to_num((keys << dropped | 1).view(dtype))  # a distance of 0 has a NaN's key
    bins = [default_thresholds().searchsorted(distances.astype(float) + end) for end in (0, 1)]
    return torch.from_numpy(np.stack(bins, 1).ravel().astype(np.int16)), dropped


def exact(scores: Tensor, positive: Tensor, weights: Tensor | None) -> tuple[Tensor, Tensor]:
    """The thresholds -inf, then each distinct score; and the `histograms` on those, by one sort."""
    distinct, places = np.unique(to_numpy(scores), return_inverse=True)
    thresholds = torch.from_numpy(np.insert(distinct, 0, -np.inf))
    weights = None if weights is None else weights.cpu()
    cells = _cells(torch.from_numpy(places + 1), positive.cpu())
    return thresholds, _tally(cells, len(thresholds) + 1, weights)


def _cells(bins: Tensor, positive: Tensor) -> Tensor:
    """Overwrite `bins`, so that one count has each bin's negatives and, next, its positives."""
    cells = _quickest(bins)
    cells += cells
    cells += _quickest(positive)
    return bins


def _add_moments(sums: Tensor, cells: Tensor, distances: Tensor, weights: Tensor | None) -> None:
    """Add the distances, and then their squares, to their cells' sums. This overwrites them."""
    cells = torch.from_numpy(cells.numpy().astype(np.int64)) if cells.is_cpu else cells
    terms = distances if weights is None else distances * weights
    sums[0].scatter_add_(0, cells, terms)
    squares = _quickest(distances)
    with np.errstate(over="ignore"):  # `moments.places` allows for it
        squares *= _quickest(terms)
    sums[1].scatter_add_(0, cells, distances)


def _quickest(values: Tensor) -> Any:
    """The same memory. On the CPU it is NumPy's array, whose arithmetic needs no other threads."""
    return values.numpy() if values.is_cpu else values


def _tally(cells: Tensor, size: int, weights: Tensor | None) -> Tensor:
    if not cells.is_cpu:  # `bincount` would wait there, to learn the largest cell
        amounts = cells.new_ones(1).expand_as(cells) if weights is None else weights
        return amounts.new_zeros(2 * size).scatter_add_(0, cells, amounts).view(-1, 2).T
    if len(cells) > 4096:  # torch counts faster, but its call costs more
        return cells.bincount(weights, 2 * size).view(-1, 2).T
    counted = np.bincount(cells.numpy(), None if weights is None else weights.numpy(), 2 * size)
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
