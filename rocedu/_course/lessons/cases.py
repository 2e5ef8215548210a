"""The inputs and sentences that several of the course's exercises share."""

from random import Random

import torch
from torch import Tensor

from rocedu.counts import confusion_counts


def floats(*values: float) -> Tensor:
    return torch.tensor(values, dtype=torch.float64)


def ints(*values: int) -> Tensor:
    return torch.tensor(values, dtype=torch.int64)


def share(random: Random) -> float:
    """0.1, 0.2, ... or 0.9, for a rate that is passed as a plain number."""
    return random.randint(1, 9) / 10


def eighth(random: Random) -> float:
    """0.125, 0.25, ... or 0.875, for a threshold or a tensor's entry. These are often tied.

    float32 holds them exactly, so an answer that converts them compares them just the same.
    """
    return random.randint(1, 7) / 8


def examples(random: Random, size: int) -> tuple[Tensor, Tensor]:
    """Unsorted scores with ties, and labels of both classes."""
    labels = [0, 1, *(int(random.random() < 0.4) for _ in range(size - 2))]
    random.shuffle(labels)
    return floats(*(eighth(random) for _ in labels)), ints(*labels)


def like_real_scores(random: Random, size: int, *, logits: bool = False) -> Tensor:
    """Some lie too close to be rounded, and logits lie beyond 0 and 1. float32 holds them all."""
    close = [0.5 + steps / 4096 for steps in (-1, 1, 2)]
    far = [-4, -2.5, -0.25, 1.5, 3] if logits else [0, 0.0625, 0.875]
    return floats(*random.choices(close + far, k=size))


def like_real_examples(*, logits: bool = False) -> list[tuple[Tensor, Tensor]]:
    """For an answer that is right only on round scores from 0 to 1. The short ones show why."""
    short = [(0.5 + floats(1, 2) / 4096, ints(0, 1))]
    if logits:
        short.append((floats(-4, -2.5, 1.5, 3), ints(0, 1, 0, 1)))
    labels = (torch.arange(45) % 3 == 0).long()
    return [*short, (like_real_scores(Random(0), 45, logits=logits), labels)]


def examples_and_grid(random: Random, size: int) -> tuple[Tensor, Tensor, Tensor]:
    grid = sorted(random.sample(range(9), random.randint(3, 4)))
    return *examples(random, size), floats(*grid) / 8


def pair_credits(scores: Tensor, labels: Tensor, tie: float = 0.5) -> Tensor:
    """A row for each positive and a column for each negative: 1, `tie` or 0."""
    gaps = scores[labels == 1][:, None] - scores[labels == 0]
    return (gaps > 0).double() + tie * (gaps == 0).double()


def flagged(scores: Tensor, thresholds: Tensor) -> Tensor:
    """How many of the scores each threshold flags."""
    return confusion_counts(scores, torch.ones_like(scores), thresholds).tp.double()


AT_THE_THRESHOLD = "A score equal to the threshold is not flagged: the rule is >, not >=."
NO_BRACKETS = "Python divides before it adds or subtracts: put the whole divisor in brackets."
TIES_AS_0 = "Ties are counted as 0, but a tied pair earns one half."
TIES_AS_1 = "Ties are counted as 1, but a tied pair earns only one half."
SMALL_EXAMPLES = (
    (floats(0.25, 0.75), ints(0, 1)),
    (floats(0.5, 0.5), ints(0, 1)),
    (floats(0.75, 0.25), ints(0, 1)),
    (floats(0.75, 0.5, 0.25), ints(1, 0, 1)),
    (floats(0.5, 0.5, 0.5), ints(1, 1, 0)),
)
FINE_GRID = floats(-0.25, 0.0625, 0.5 - 1 / 4096, 0.5, 0.5 + 1 / 4096, 0.75, 1, 1.25)
