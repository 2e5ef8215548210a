"""Lesson 08: placements, and the standard error of a difference."""

import math

from rocedu._course.checker.exercise import Exercise
from rocedu._course.lessons.cases import (
    SMALL_EXAMPLES,
    TIES_AS_0,
    TIES_AS_1,
    examples,
    like_real_examples,
    pair_credits,
    share,
)


def _se(se_a: float, se_b: float, correlation: float) -> float:
    return math.sqrt(se_a**2 + se_b**2 - 2 * correlation * se_a * se_b)


_REVERSED = "The direction is reversed: a negative does well when the positives lie above it."

EXERCISES = {
    "negative_placements": Exercise(
        solution=lambda scores, labels: pair_credits(scores, labels).mean(0),
        small=[*SMALL_EXAMPLES, *like_real_examples(logits=True)],
        random=examples,
        returns="one number for each negative, in the rows' order",
        mistakes=[
            (TIES_AS_0, lambda s, y: pair_credits(s, y, tie=0).mean(0)),
            (TIES_AS_1, lambda s, y: pair_credits(s, y, tie=1).mean(0)),
            (_REVERSED, lambda s, y: pair_credits(-s, y).mean(0)),
            (
                "Those are the positives' placements: average along the other side of the grid.",
                lambda s, y: pair_credits(s, y).mean(1),
            ),
            (
                "Those are each negative's total credit: divide by the number of positives.",
                lambda s, y: pair_credits(s, y).sum(0),
            ),
            (
                "You divide by the negatives, but each negative has one pair for each positive.",
                lambda s, y: pair_credits(s, y).sum(0) / (1 - y).sum(),
            ),
            (_REVERSED, lambda s, y: pair_credits(-s, y, tie=0).mean(0)),
        ],
    ),
    "paired_se": Exercise(
        solution=_se,
        small=[(0.03, 0.04, 0.5), (0.03, 0.04, 0.0), (0.024, 0.033, -0.625)],
        random=lambda random, _: (share(random) / 10, share(random) / 10, share(random)),
        mistakes=[
            (
                "You treat the two AUCs as independent, but the noise that they share cancels.",
                lambda a, b, r: math.hypot(a, b),
            ),
            (
                "That is the standard error of the sum: in a difference, subtract the covariance.",
                lambda a, b, r: _se(a, b, -r),
            ),
            ("That is the variance: take its square root.", lambda a, b, r: _se(a, b, r) ** 2),
            (
                "That is half of the variance. For its root, write ** 0.5, since ** 1/2 halves.",
                lambda a, b, r: _se(a, b, r) ** 2 / 2,
            ),
            (
                "You subtract the covariance once: subtract it twice.",
                lambda a, b, r: _se(a, b, r / 2),
            ),
            (
                "Standard errors do not add: square them into variances, and take the root at "
                "the end.",
                lambda a, b, r: a + b - 2 * r * a * b,
            ),
        ],
    ),
}
