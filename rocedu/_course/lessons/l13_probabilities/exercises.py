"""Lesson 13: undoing a weight on the positives, and the net benefit of flagging all."""

from rocedu._course.checker.exercise import Exercise
from rocedu._course.lessons.cases import NO_BRACKETS, share


def _undone(score: float, weight: float) -> float:
    odds = score / (1 - score) / weight
    return odds / (1 + odds)


def _flag_all(prevalence: float, threshold: float) -> float:
    return prevalence - (1 - prevalence) * threshold / (1 - threshold)


EXERCISES = {
    "undo_weight": Exercise(
        solution=_undone,
        small=[(0.5, 9.0), (0.8, 1.0), (0.75, 3.0), (0.125, 0.5)],
        random=lambda random, size: (share(random), float(random.randint(2, 2 + size))),
        mistakes=[
            (
                "You divide the score by the weight, but it is the odds that were multiplied.",
                lambda score, weight: score / weight,
            ),
            (
                "Those are the right odds. Turn them back into a probability: odds / (1 + odds).",
                lambda score, weight: score / (1 - score) / weight,
            ),
            (
                "You apply the weight a second time: to undo it, divide the odds by it.",
                lambda score, weight: _undone(score, 1 / weight),
            ),
            (
                "Your odds are upside down: they are score / (1 - score).",
                lambda score, weight: _undone(1 - score, weight),
            ),
            (NO_BRACKETS, lambda score, weight: 2 * score / (1 - score) / weight),
        ],
    ),
    "flag_all_benefit": Exercise(
        solution=_flag_all,
        small=[(0.1, 0.2), (0.4, 0.4), (0.097, 0.125)],
        random=lambda random, size: (share(random), share(random)),
        mistakes=[
            (
                "A false alarm costs the odds, threshold / (1 - threshold), and not the threshold.",
                lambda p, t: p - (1 - p) * t,
            ),
            (
                "The price is upside down: at a low threshold a false alarm is cheap.",
                lambda p, t: _flag_all(p, 1 - t),
            ),
            (
                "Only the negatives are false alarms: their share is 1 - prevalence.",
                lambda p, t: p - t / (1 - t),
            ),
            (
                "You use TPR and FPR, but net benefit counts shares of all the examples.",
                lambda p, t: 1 - t / (1 - t),
            ),
            (
                "The denominator needs brackets: threshold / (1 - threshold).",
                lambda p, t: p - (1 - p) * t - t,
            ),
            (
                "False alarms are a cost: subtract them.",
                lambda p, t: p + (1 - p) * t / (1 - t),
            ),
        ],
    ),
}
