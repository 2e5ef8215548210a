"""Lesson 15: patients on both sides of a split, and the figure to report for a winner."""

from random import Random

import torch
from torch import Tensor

from rocedu._course.checker.exercise import Exercise
from rocedu._course.lessons.cases import floats, ints


def _seen(rows: Tensor, among: Tensor) -> Tensor:
    return torch.isin(rows, among).double()


def _patients(random: Random, size: int) -> tuple[Tensor, ...]:
    return tuple(ints(*(random.randrange(size) for _ in range(size + n))) for n in (2, 0))


def _aucs(random: Random, size: int) -> tuple[Tensor, ...]:
    return tuple(floats(*random.sample(range(32, 64), size)) / 64 for _ in range(2))


EXERCISES = {
    "leaked_share": Exercise(
        solution=lambda train_patients, test_patients: _seen(test_patients, train_patients).mean(),
        small=[(ints(1, 2), ints(2, 2, 3)), (ints(1, 1), ints(2, 3))],
        random=_patients,
        mistakes=[
            (
                "You count each patient once. The AUC is made of rows, so count rows.",
                lambda train, test: _seen(test.unique(), train).mean(),
            ),
            (
                "That is the share of the training rows. Ask it of the test rows.",
                lambda train, test: _seen(train, test).mean(),
            ),
            (
                "That is the number of such rows. Divide it by the number of test rows.",
                lambda train, test: _seen(test, train).sum(),
            ),
            (
                "That is the share whose patient is new. The leak is in the other rows.",
                lambda train, test: 1 - _seen(test, train).mean(),
            ),
        ],
    ),
    "auc_to_report": Exercise(
        solution=lambda validation_aucs, test_aucs: test_aucs[validation_aucs.argmax()],
        small=[(floats(0.625, 1, 0.75), floats(0.875, 0.75, 0.5))],
        random=_aucs,
        mistakes=[
            (
                "That AUC won the contest, so it includes its luck. Take that model's test AUC.",
                lambda validation, test: validation.max(),
            ),
            (
                "You choose by the test set, which makes it a second validation set. Choose by "
                "validation_aucs.",
                lambda validation, test: test.max(),
            ),
            (
                "You ship one model, and not their mean. Find the winner on the validation set.",
                lambda validation, test: test.mean(),
            ),
            (
                "That is the winner's position. Look up its test AUC.",
                lambda validation, test: validation.argmax(),
            ),
        ],
    ),
}
