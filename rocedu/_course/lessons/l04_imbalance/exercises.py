"""Lesson 04: what added negatives do to the AUC, and to precision."""

from rocedu._course.checker.exercise import Exercise
from rocedu._course.lessons.cases import NO_BRACKETS, share

EXERCISES = {
    "auc_with_easy_negatives": Exercise(
        solution=lambda auc, negatives, easy: (auc * negatives + easy) / (negatives + easy),
        small=[(0.75, 100, 300), (0.75, 100, 100), (0.6, 10, 0), (0.875, 600, 50)],
        random=lambda random, size: (share(random), random.randint(1, size), random.randint(1, 99)),
        mistakes=[
            (
                "The AUC does change: each easy negative adds pairs, all in the right order.",
                lambda auc, negatives, easy: auc,
            ),
            (
                "You give the new pairs no credit, but every positive beats an easy negative.",
                lambda auc, negatives, easy: auc * negatives / (negatives + easy),
            ),
            (
                "You weight old and new pairs equally: weight each by its number of negatives.",
                lambda auc, negatives, easy: (auc + 1) / 2,
            ),
            (
                "Only the easy negatives' credit is divided: put the whole sum in brackets.",
                lambda auc, negatives, easy: auc * negatives + easy / (negatives + easy),
            ),
            (
                "You divide by the old negatives alone, but the easy ones make pairs too.",
                lambda auc, negatives, easy: auc + easy / negatives,
            ),
            (
                "You divide by negatives, and then add easy: put their sum in brackets.",
                lambda auc, negatives, easy: auc + easy / negatives + easy,
            ),
            (
                "You count the new pairs as ties, but every positive beats an easy negative.",
                lambda auc, negatives, easy: (auc * negatives + easy / 2) / (negatives + easy),
            ),
        ],
    ),
    "precision_from_rates": Exercise(
        solution=lambda tpr, fpr, prevalence: 1 / (1 + fpr * (1 - prevalence) / (tpr * prevalence)),
        small=[(1.0, 0.5, 0.2), (0.9, 0.1, 0.01), (2 / 3, 0.125, 0.003), (0.5, 0.25, 0.75)],
        random=lambda random, _: (share(random), share(random), share(random) / 2),
        mistakes=[
            (
                "You treat the classes as equally large: weight each rate by its class's share.",
                lambda tpr, fpr, p: tpr / (tpr + fpr),
            ),
            (
                "FPR is a share of the negatives only: multiply it by 1 - prevalence.",
                lambda tpr, fpr, p: tpr * p / (tpr * p + fpr),
            ),
            (
                "The shares are swapped: prevalence is the positives' share, so it weights TPR.",
                lambda tpr, fpr, p: tpr * (1 - p) / (tpr * (1 - p) + fpr * p),
            ),
            (
                "That is the hits' share of all examples: divide it by the share that is flagged.",
                lambda tpr, fpr, p: tpr * p,
            ),
            (NO_BRACKETS, lambda tpr, fpr, p: 1 + fpr * (1 - p)),
        ],
    ),
}
