"""Lesson 10: an AUC split by kind of negative, and by user."""

import math
from random import Random

import torch
from torch import Tensor

from rocedu import areas
from rocedu._course.checker.exercise import Case, Exercise
from rocedu._course.lessons.cases import (
    eighth,
    examples,
    floats,
    ints,
    like_real_scores,
    pair_credits,
)


def _parts(auc_a: Tensor, auc_b: Tensor, negatives: Tensor) -> Tensor:
    return (auc_a - auc_b) * negatives / negatives.sum()


def _kinds(random: Random, size: int) -> Case:
    kinds = range(min(size, 6))
    aucs = (floats(*(eighth(random) for _ in kinds)) for _ in "ab")
    return *aucs, ints(*(random.randint(1, 9) * 10 for _ in kinds))


def _users(random: Random, size: int) -> Case:
    """Users 3 and 7 have both classes. User 5 has one or more rows, all of either class."""
    alike = ints(*[random.randint(0, 1)] * random.randint(1, 3))
    users = {3: examples(random, 2), 7: examples(random, size + 1)}
    users[5] = floats(*(eighth(random) for _ in alike)), alike
    for user in (0, 1, 12) if size > 8 else ():
        users[user] = like_real_scores(random, 6, logits=True), examples(random, 6)[1]
    ids = ints(*(user for user, rows in users.items() for _ in rows[0]))
    order = random.sample(range(len(ids)), len(ids))
    scores, labels = (torch.cat(column)[order] for column in zip(*users.values(), strict=True))
    return scores, labels, ids[order]


def _mean_auc(
    scores: Tensor, labels: Tensor, users: Tensor, by_rows: bool, undefined: float
) -> Tensor:
    masks = [users == user for user in set(users.tolist())]
    aucs = torch.stack([pair_credits(scores[rows], labels[rows]).mean() for rows in masks])
    aucs = aucs.nan_to_num(undefined)
    weights = floats(*(float(rows.sum()) if by_rows else 1 for rows in masks)) * ~aucs.isnan()
    return (aucs * weights).nansum() / weights.sum()


def _plain_mean(scores: Tensor, labels: Tensor, users: Tensor) -> Tensor:
    """NaN as soon as one user has one class."""
    masks = [users == user for user in users]
    return torch.stack([pair_credits(scores[rows], labels[rows]).mean() for rows in masks]).mean()


_ONE_CLASS = "A user with one class has no AUC: leave their rows out of both sum and divisor."

EXERCISES = {
    "gain_by_kind": Exercise(
        solution=_parts,
        small=[
            (floats(1, 0.75), floats(0.5, 0.5), ints(10, 30)),
            (floats(15, 9, 13) / 16, floats(11, 14, 5) / 16, ints(17, 18, 23)),
        ],
        random=_kinds,
        returns="one number for each kind",
        mistakes=[
            (
                "Those are the gains within each kind: weight each by its share of the negatives.",
                lambda a, b, n: a - b,
            ),
            (
                "You weight all kinds equally, but a kind with more negatives has more pairs.",
                lambda a, b, n: (a - b) / len(n),
            ),
            ("The sign is reversed: the gain is a minus b.", lambda a, b, n: _parts(b, a, n)),
            (
                "That is the whole gain: return its parts, without adding them up.",
                lambda a, b, n: _parts(a, b, n).sum(),
            ),
            (
                "You weight by the numbers of negatives: divide those by their total.",
                lambda a, b, n: (a - b) * n,
            ),
            (
                "Those are shares that add up to 1, but the parts should add up to the gain.",
                lambda a, b, n: _parts(a, b, n) / _parts(a, b, n).sum(),
            ),
        ],
    ),
    "per_user_auc": Exercise(
        solution=lambda scores, labels, users: _mean_auc(scores, labels, users, True, math.nan),
        small=[(floats(0.125, 0.25, 0.75, 0.875), ints(0, 1, 0, 1), ints(3, 3, 7, 7))],
        random=_users,
        mistakes=[
            (
                "That is the pooled AUC, which also compares one user's rows with another's.",
                lambda s, y, users: areas.roc_auc(s, y),
            ),
            (
                "You give every user the same weight: weight each by their number of rows.",
                lambda s, y, users: _mean_auc(s, y, users, False, math.nan),
            ),
            (_ONE_CLASS, lambda s, y, users: _mean_auc(s, y, users, True, 0.5)),
            (_ONE_CLASS, lambda s, y, users: _mean_auc(s, y, users, True, 0)),
            (_ONE_CLASS, _plain_mean),
        ],
    ),
}
