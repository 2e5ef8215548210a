"""Lesson 07: merging the ranks' tables, and the rows that a sampler repeats."""

from random import Random

import torch
from torch import Tensor

from rocedu._course.checker.exercise import Case, Exercise
from rocedu._course.lessons.cases import NO_BRACKETS, examples
from rocedu.counts import confusion_counts


def _rates(tp: Tensor, fp: Tensor, tn: Tensor, fn: Tensor) -> Tensor:
    return torch.stack([fp / (fp + tn), tp / (tp + fn)])


def _unbracketed(tp: Tensor, fp: Tensor, tn: Tensor, fn: Tensor) -> Tensor:
    return torch.stack([fp / fp + tn, tp / tp + fn])


def _ranks(random: Random, size: int) -> Case:
    shards = [examples(random, random.randint(2, 9)) for _ in range(min(size, 5))]
    grid = [0.2, 0.5, 0.7] if size < 8 else [0, 0.2, 0.3, 0.5, 0.7, 0.8, 1]
    tables = [confusion_counts(*shard, grid) for shard in shards]
    return tuple(
        torch.stack([getattr(t, name) for t in tables]) for name in ("tp", "fp", "tn", "fn")
    )


EXERCISES = {
    "merge_ranks": Exercise(
        solution=lambda tp, fp, tn, fn: _rates(tp.sum(0), fp.sum(0), tn.sum(0), fn.sum(0)),
        small=[
            tuple(
                torch.tensor(
                    [[[1, 1], [3, 0]], [[3, 0], [1, 1]], [[0, 3], [0, 0]], [[0, 0], [0, 3]]]
                )
            )
        ],
        random=_ranks,
        returns="(fpr, tpr), each with one entry for every threshold",
        mistakes=[
            (
                "You average the ranks' rates, which ignores their sizes: add the counts first.",
                lambda *counts: _rates(*counts).mean(1),
            ),
            (
                "You add the ranks' rates, but only counts add: sum first, then divide.",
                lambda *counts: _rates(*counts).sum(1),
            ),
            (
                "Those are rank 0's rates alone: add the counts of all the ranks.",
                lambda *counts: _rates(*counts)[:, 0],
            ),
            (
                "The two are swapped: FPR comes first.",
                lambda *counts: _rates(*(count.sum(0) for count in counts)).flip(0),
            ),
            (
                "You add along the thresholds: the ranks are the rows, so use .sum(0).",
                lambda *counts: _rates(*(count.sum(1) for count in counts)),
            ),
            (
                "You add the thresholds together too: add only the ranks, with .sum(0).",
                lambda *counts: _rates(*(count.sum() for count in counts)),
            ),
            ("Those are each rank's own rates: add the ranks' counts first.", _rates),
            (
                NO_BRACKETS,
                lambda *counts: _unbracketed(*(count.sum(0) for count in counts)),
            ),
        ],
    ),
    "repeated_rows": Exercise(
        solution=lambda num_rows, world_size: -num_rows % world_size,
        small=[(5, 4), (4, 2), (5, 2)],
        random=lambda random, size: (random.randint(8, 9 * size), random.randint(2, 8)),
        mistakes=[
            (
                "Those are the rows left over, which drop_last would drop: count the empty places.",
                lambda rows, world_size: rows % world_size,
            ),
            (
                "When the rows divide evenly, nothing is repeated.",
                lambda rows, world_size: world_size - rows % world_size,
            ),
            (
                "That is the padded total: subtract the rows that were there already.",
                lambda rows, world_size: rows + -rows % world_size,
            ),
        ],
    ),
}
