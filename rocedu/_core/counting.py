"""Quick ways to each class's histogram of scores, with no N by T array."""

from typing import Any, cast

import numpy as np
import torch
from torch import Tensor

from rocedu._core.grid import Grid
from rocedu._core.sorting import Array, to_numpy

_CPU_CHUNK = 65_536  # rows at a time: they and their temporaries stay in the cache
_GPU_CHUNK = 4_194_304  # on a GPU each step costs kernel launches, so steps are large


def histograms(scores: Tensor, positive: Tensor, weights: Tensor | None, grid: Grid) -> Tensor:
    """The negatives' histogram above the positives', of shape (2, T + 1), on the scores' device.

    A score's bin is the number of thresholds below it. So the positives' row equals
    `torch.bucketize(scores[positive], thresholds).bincount(weights[positive])`.
    """
    way = _by_arithmetic if grid.is_even and scores.is_cpu else _by_search
    step = max(_CPU_CHUNK if scores.is_cpu else _GPU_CHUNK, 2 * grid.bins)
    if scores.numel() <= step:  # on a small batch, even a slice is dear
        return way(grid, scores, positive, weights)
    columns = [each.split(step) for each in (scores, positive, weights) if each is not None]
    return cast(Tensor, sum(way(grid, *chunk) for chunk in zip(*columns, strict=True)))


def _by_search(grid: Grid, scores: Tensor, positive: Tensor, weights: Any = None) -> Tensor:
    """Find each bin by binary search. One count fills both rows: a positive lands a row further."""
    thresholds = grid.facing(scores)
    cells = torch.bucketize(scores.to(thresholds.dtype).contiguous(), thresholds)
    cells.add_(positive, alpha=grid.bins)
    # This is `cells.bincount(weights)`, which on a GPU would wait to learn the largest cell.
    amounts = cells.new_ones(1).expand_as(cells) if weights is None else weights
    return amounts.new_zeros(2 * grid.bins).scatter_add_(0, cells, amounts).view(2, -1)


def _by_arithmetic(grid: Grid, scores: Tensor, positive: Tensor, weights: Any = None) -> Tensor:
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
    return _tally(bins, grid.bins, positive, weights)


def exact(scores: Tensor, positive: Tensor, weights: Tensor | None) -> tuple[Tensor, Tensor]:
    """The thresholds -inf, then each distinct score; and the `histograms` on those, by one sort."""
    distinct, places = np.unique(to_numpy(scores), return_inverse=True)
    thresholds = torch.from_numpy(np.insert(distinct, 0, -np.inf))
    weights = None if weights is None else weights.cpu()
    return thresholds, _tally(places + 1, len(thresholds) + 1, positive.cpu(), weights)


def _tally(bins: Array, size: int, positive: Tensor, weights: Tensor | None) -> Tensor:
    bins += bins  # so that one count has each bin's negatives, and next to them its positives
    bins += positive.numpy()
    if len(bins) > 4096:  # torch counts faster, but its call costs more
        return torch.from_numpy(bins).bincount(weights, 2 * size).view(-1, 2).T
    counted = np.bincount(bins, None if weights is None else weights.numpy(), 2 * size)
    return torch.from_numpy(counted.reshape(-1, 2).T)


def four_counts(histogram: Tensor) -> tuple[Tensor, ...]:
    """tp, fp, tn and fn, by the running sum that `confusion_counts` explains, in counts.py."""
    if on_cpu := histogram.is_cpu:  # the same sum in NumPy, whose calls cost less
        above: Any = histogram.numpy()[:, ::-1].cumsum(1)[:, ::-1].copy()
    else:
        above = histogram.flip(1).cumsum(1).flip(1)
    tp, fp = above[1, 1:], above[0, 1:]
    counts = tp, fp, above[0, 0] - fp, above[1, 0] - tp
    return tuple(map(torch.from_numpy, counts)) if on_cpu else counts
