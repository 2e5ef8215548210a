"""Lesson 09: the cost of an operating point, and the best one within a budget."""

from torch import Tensor

from rocedu._course.checker.exercise import Exercise
from rocedu._course.lessons.cases import examples, floats, ints, like_real_examples, share
from rocedu.counts import confusion_counts


def _cost(tpr: float, fpr: float, prevalence: float, fp_cost: float, fn_cost: float) -> float:
    return fp_cost * (1 - prevalence) * fpr + fn_cost * prevalence * (1 - tpr)


def _tpr_within(scores: Tensor, labels: Tensor, max_fpr: float) -> Tensor:
    counts = confusion_counts(scores, labels)
    return counts.tpr[counts.fpr <= max_fpr].max()


def _tpr_beyond(scores: Tensor, labels: Tensor, max_fpr: float) -> Tensor:
    counts = confusion_counts(scores, labels)
    return counts.tpr[counts.fpr >= max_fpr].min()


def _tpr_at_corners(scores: Tensor, labels: Tensor, max_fpr: float) -> Tensor:
    counts = confusion_counts(scores, labels)
    affordable = counts.fpr <= max_fpr
    affordable[1:-2] &= ((counts.tp.diff(n=2) != 0) | (counts.fp.diff(n=2) != 0))[:-1]
    return counts.tpr[affordable].max()


EXERCISES = {
    "expected_cost": Exercise(
        solution=_cost,
        small=[(0.8, 0.1, 0.1, 1.0, 5.0), (0.775, 0.125, 0.035, 2.5, 0.25)],
        random=lambda random, size: (
            *(share(random) for _ in range(3)),
            float(random.randint(1, 3)),
            float(random.randint(4, 4 + size)),
        ),
        mistakes=[
            (
                "You leave out the prevalence: each rate applies only to its class's share.",
                lambda tpr, fpr, p, fp_cost, fn_cost: 2 * _cost(tpr, fpr, 0.5, fp_cost, fn_cost),
            ),
            (
                "You charge for the hits, but it is the misses, 1 - TPR, that cost.",
                lambda tpr, fpr, p, fp_cost, fn_cost: _cost(1 - tpr, fpr, p, fp_cost, fn_cost),
            ),
            (
                "The costs are swapped: fp_cost is for a false alarm, and fn_cost for a miss.",
                lambda tpr, fpr, p, fp_cost, fn_cost: _cost(tpr, fpr, p, fn_cost, fp_cost),
            ),
            (
                "The shares are swapped: prevalence is the positives' share, so it weights the "
                "misses.",
                lambda tpr, fpr, p, fp_cost, fn_cost: _cost(tpr, fpr, 1 - p, fp_cost, fn_cost),
            ),
            (
                "FPR is a share of the negatives only: multiply it by 1 - prevalence.",
                lambda tpr, fpr, p, fp_cost, fn_cost: fp_cost * fpr + fn_cost * p * (1 - tpr),
            ),
        ],
    ),
    "tpr_within_budget": Exercise(
        solution=_tpr_within,
        small=[
            (floats(0.25, 0.75), ints(1, 0), 0.5),
            (floats(0.25, 0.75), ints(1, 0), 1.0),
            (floats(0.25, 0.5, 0.75), ints(0, 1, 0), 0.5),
            (0.5 + floats(1, 2) / 2**17, ints(0, 1), 0.5),
            (floats(1, 1, 2, 2, 3, 3, 4, 4) / 8, ints(1, 0, 1, 0, 1, 0, 1, 0), 0.5),
            *((*case, 0.4) for case in like_real_examples(logits=True)),
            *((floats(6, 4, 2, 1) / 8, ints(0, 1, 0, 0), budget) for budget in (0.333, 0.334)),
        ],
        random=lambda random, size: (*examples(random, size), random.choice([0.25, 0.5, 0.75])),
        mistakes=[
            (
                "An FPR equal to the budget is within it: the rule is <=, not <.",
                lambda s, y, budget: _tpr_within(s, y, budget - 1e-9),
            ),
            (
                "You take the first point that reaches the budget, which may overspend it: take "
                "the best of those within it.",
                _tpr_beyond,
            ),
            (
                "You skip points on the curve's straight stretches, as roc_curve does unless "
                "drop_intermediate=False.",
                _tpr_at_corners,
            ),
            (
                "A fixed grid cannot part close scores: try a threshold at each score, and one "
                "beyond each end.",
                lambda s, y, budget: _tpr_within((s.clamp(0, 1) * 100).floor(), y, budget),
            ),
            (
                "You try only the scores as thresholds: one below them all flags everything.",
                lambda s, y, budget: _tpr_within(s, y, budget).minimum(
                    confusion_counts(s, y).tpr[1]
                ),
            ),
            (
                "You use max_fpr as a threshold, but it is a limit on the FPR.",
                lambda s, y, budget: confusion_counts(s, y, budget).tpr,
            ),
        ],
    ),
}
