"""Lesson 14: the probability from two logits, and a loss on pairs."""

import math

from torch import Tensor
from torch.nn.functional import softplus

from rocedu._course.checker.exercise import Exercise
from rocedu._course.lessons.cases import (
    NO_BRACKETS,
    SMALL_EXAMPLES,
    examples,
    like_real_examples,
    pair_credits,
)


def _sigmoid(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))


def _gaps(scores: Tensor, labels: Tensor) -> Tensor:
    return scores[labels == 1][:, None] - scores[labels == 0]


EXERCISES = {
    "positive_probability": Exercise(
        solution=lambda logit_0, logit_1: _sigmoid(logit_1 - logit_0),
        small=[(3.0, 3.0), (1.0, 3.0), (-0.123, 4.567)],
        random=lambda random, size: (random.randint(-6, 6) / 2, random.randint(-6, 6) / 2),
        mistakes=[
            (
                "You use class 1's logit alone. Only its lead over class 0's counts.",
                lambda a, b: _sigmoid(b),
            ),
            (
                "That is the probability of class 0: subtract the other way round.",
                lambda a, b: _sigmoid(a - b),
            ),
            (
                "That difference is the right score. Its sigmoid is the probability.",
                lambda a, b: b - a,
            ),
            (
                "Logits are not shares, and may be negative. Take exp of each before you divide.",
                lambda a, b: b / (a + b),
            ),
            (NO_BRACKETS, lambda a, b: 1 + math.exp(a - b)),
        ],
    ),
    "pair_loss": Exercise(
        solution=lambda scores, labels: softplus(-_gaps(scores, labels)).mean(),
        small=[*SMALL_EXAMPLES, *like_real_examples(logits=True)],
        random=examples,
        mistakes=[
            (
                "Your gaps are the wrong way round: take the positive's score less the negative's.",
                lambda s, y: softplus(_gaps(s, y)).mean(),
            ),
            (
                "You add the pairs' losses up. Take their mean.",
                lambda s, y: softplus(-_gaps(s, y)).sum(),
            ),
            (
                "That is the smoothed AUC. Take minus the logarithm of each pair's credit first.",
                lambda s, y: _gaps(s, y).sigmoid().mean(),
            ),
            (
                "You take the logarithm of the mean. Take it of each pair, and average last.",
                lambda s, y: -_gaps(s, y).sigmoid().mean().log(),
            ),
            (
                "That is the share of wrong pairs, which has no slope. Use the gaps' sigmoid.",
                lambda s, y: 1 - pair_credits(s, y).mean(),
            ),
        ],
    ),
}
