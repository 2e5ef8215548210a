"""Lesson 12: the AUC of a pair of classes, and the micro average."""

from random import Random

import torch
from torch import Tensor

from rocedu._course.checker.exercise import Case, Exercise
from rocedu._course.lessons.cases import eighth, floats, ints, like_real_scores
from rocedu.areas import roc_auc
from rocedu.multiclass import multiclass_auc


def _problem(random: Random, size: int) -> tuple[Tensor, Tensor]:
    """Three to six columns of scores, and labels in which every class occurs."""
    classes = random.randint(3, 4 if size < 8 else 6)
    labels = [*range(classes), *(random.randrange(classes) for _ in range(size))]
    random.shuffle(labels)
    cells = len(labels) * classes
    round_scores = floats(*(eighth(random) for _ in range(cells)))
    scores = round_scores if size < 8 else like_real_scores(random, cells)
    return scores.view(-1, classes), ints(*labels)


def _two_classes(random: Random, size: int) -> Case:
    scores, labels = _problem(random, size)
    return scores, labels, *random.sample(range(scores.shape[1]), 2)


def _one_way(scores: Tensor, labels: Tensor, j: int, k: int, column: int | None = None) -> float:
    """On the rows of j and k, the AUC with j positive: of its own column, or of `column`."""
    rows = (labels == j) | (labels == k)
    return roc_auc(scores[rows, j if column is None else column], labels[rows] == j)


def _pair(scores: Tensor, labels: Tensor, j: int, k: int) -> float:
    return (_one_way(scores, labels, j, k) + _one_way(scores, labels, k, j)) / 2


def _table(scores: Tensor, labels: Tensor) -> Tensor:
    return labels[:, None] == torch.arange(scores.shape[1])


_SMALL = floats(4, 3, 1, 2, 2, 4, 5, 1, 2).view(3, 3) / 8, ints(0, 1, 2)

EXERCISES = {
    "class_pair_auc": Exercise(
        solution=_pair,
        small=[(*_SMALL, 0, 1), (*_SMALL, 1, 2)],
        random=_two_classes,
        mistakes=[
            (
                "That is column j's AUC alone. Column k has one too: return the mean of both.",
                lambda s, y, j, k: _one_way(s, y, j, k),
            ),
            (
                "That is column k's AUC alone. Column j has one too: return the mean of both.",
                lambda s, y, j, k: _one_way(s, y, k, j),
            ),
            (
                "You halve only the second AUC: put brackets around the sum.",
                lambda s, y, j, k: _one_way(s, y, j, k) + _one_way(s, y, k, j) / 2,
            ),
            (
                "The other classes are still among the negatives: keep only the rows of j and k.",
                lambda s, y, j, k: (roc_auc(s[:, j], y == j) + roc_auc(s[:, k], y == k)) / 2,
            ),
            (
                "Class j is the positive for both columns. For column k, the positive is class k.",
                lambda s, y, j, k: (_one_way(s, y, j, k) + _one_way(s, y, j, k, column=k)) / 2,
            ),
            (
                "You add the two AUCs: halve the sum to get their mean.",
                lambda s, y, j, k: 2 * _pair(s, y, j, k),
            ),
        ],
    ),
    "micro_auc": Exercise(
        solution=lambda scores, labels: roc_auc(scores.flatten(), _table(scores, labels).flatten()),
        small=[_SMALL],
        random=_problem,
        mistakes=[
            (
                "That is the macro average, a mean of the columns' AUCs. Pool all the cells, and "
                "take one AUC.",
                lambda s, y: multiclass_auc(s, y),
            ),
            (
                "That is the weighted mean of the columns' AUCs. Pool all the cells, and take one "
                "AUC.",
                lambda s, y: multiclass_auc(s, y, average="weighted"),
            ),
            (
                "The scores and the answers are flattened in different orders: give both tables a "
                "row for each example.",
                lambda s, y: roc_auc(s.flatten(), _table(s, y).T.flatten()),
            ),
            (
                "You keep only each row's highest score, but every cell is an example of its own.",
                lambda s, y: roc_auc(_table(s, s.argmax(1)).flatten(), _table(s, y).flatten()),
            ),
        ],
    ),
}
