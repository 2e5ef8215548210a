"""Lesson 18: undoing random noise, and a TPR from labels that only some examples have."""

from random import Random

from rocedu._course.checker.exercise import Exercise
from rocedu._course.lessons.cases import NO_BRACKETS


def _noise(random: Random, size: int) -> tuple[float, ...]:
    return random.randint(55, 75) / 100, random.randint(10, 35) / 100, random.randint(1, 9) / 100


def _checked(random: Random, size: int) -> tuple[int, ...]:
    return random.randint(2, 9 * size), random.randint(1, size), random.randint(2, 20)


EXERCISES = {
    "auc_without_noise": Exercise(
        solution=lambda measured, a, b: 0.5 + (measured - 0.5) / (1 - a - b),
        small=[
            (0.7, 0.4, 0.1),
            (0.8, 0.2, 0.05),
            (0.623, 0.0125, 0.331),
            (0.595, 0.8, 0.0),
            (0.45, 0.1, 0.2),
            (1.0, 0.0, 0.0),
        ],
        random=_noise,
        mistakes=[
            (
                "You add the noise a second time. To undo it, divide by 1 - a - b.",
                lambda measured, a, b: 0.5 + (measured - 0.5) * (1 - a - b),
            ),
            (
                "Noise shrinks only the distance from 0.5. Subtract 0.5, divide, and add it back.",
                lambda measured, a, b: measured / (1 - a - b),
            ),
            (
                "That is the true AUC's distance from chance. Add 0.5 to it.",
                lambda measured, a, b: (measured - 0.5) / (1 - a - b),
            ),
            (
                "Both labels can be wrong, so subtract b as well as a.",
                lambda measured, a, b: 0.5 + (measured - 0.5) / (1 - a),
            ),
            (NO_BRACKETS, lambda measured, a, b: measured - a - b),
        ],
    ),
    "tpr_from_a_sample": Exercise(
        solution=lambda hits, misses, one_in: hits / (hits + misses * one_in),
        small=[(30, 1, 10), (80, 2, 20), (7, 0, 5), (3, 9, 1)],
        random=_checked,
        mistakes=[
            (
                "That is the TPR of the checked examples. Multiply the misses by one_in.",
                lambda hits, misses, one_in: hits / (hits + misses),
            ),
            (
                "The misses count for too little beside the hits. Each miss that was found stands "
                "for one_in of them, and each hit for itself: multiply only the misses.",
                lambda hits, misses, one_in: hits * one_in / (hits * one_in + misses),
            ),
            (
                "That is the share that is missed. Put the hits on top.",
                lambda hits, misses, one_in: misses * one_in / (hits + misses * one_in),
            ),
            (NO_BRACKETS, lambda hits, misses, one_in: 1 + misses * one_in),
        ],
    ),
}
