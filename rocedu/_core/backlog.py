"""Small batches that wait to be counted together.

Counting a batch ends in a running sum over every threshold, and the default grid has thousands.
For a small batch that would be most of the work.
"""

import numpy as np
import torch

from rocedu._core.checks import Batch
from rocedu._core.sorting import Array, to_numpy

_ROWS, _BATCHES = 16_384, 64  # at most so many wait


class Backlog:
    def __init__(self) -> None:
        self._batches: list[list[Array]] = []
        self._rows = 0

    def __bool__(self) -> bool:
        return bool(self._batches)

    @property
    def is_full(self) -> bool:
        return self._rows >= _ROWS or len(self._batches) >= _BATCHES

    def takes(self, batch: Batch) -> bool:
        """Keep a copy of the batch if it is small, on the CPU and of the kind that waits."""
        scores, _, weights = batch
        columns = 2 if weights is None else 3
        is_alike = not self._batches or len(self._batches[0]) == columns
        if scores.numel() > _ROWS // 4 or not scores.is_cpu or not is_alike:
            return False
        self._batches.append([to_numpy(each).copy() for each in batch if each is not None])
        self._rows += scores.numel()
        return True

    def joined(self) -> Batch:
        columns = zip(*self._batches, strict=True)
        scores, positive, *weights = (torch.from_numpy(np.concatenate(x)) for x in columns)
        return scores, positive, weights[0] if weights else None
