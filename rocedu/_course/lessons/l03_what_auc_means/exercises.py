"""Lesson 03: pairs, and what hard labels leave of them."""

from rocedu import areas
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

_REVERSED = "The direction is reversed: a pair is right when the positive has the higher score."

EXERCISES = {
    "pair_auc": Exercise(
        solution=lambda scores, labels: areas.roc_auc(scores, labels),
        small=[*SMALL_EXAMPLES, *like_real_examples(logits=True)],
        random=examples,
        mistakes=[
            (TIES_AS_0, lambda s, y: pair_credits(s, y, tie=0).mean()),
            (TIES_AS_1, lambda s, y: pair_credits(s, y, tie=1).mean()),
            (
                "A tie is counted as a win, and then as half a win too: a win is >, not >=.",
                lambda s, y: pair_credits(s, y, tie=1.5).mean(),
            ),
            (
                "You match each positive with one negative, but it must meet every negative.",
                lambda s, y: pair_credits(s, y).diagonal().mean(),
            ),
            (_REVERSED, lambda s, y: pair_credits(-s, y).mean()),
            (_REVERSED, lambda s, y: pair_credits(-s, y, tie=0).mean()),
            (_REVERSED, lambda s, y: pair_credits(-s, y, tie=1).mean()),
            (
                "That is the total credit: divide it by positives times negatives.",
                lambda s, y: pair_credits(s, y).sum(),
            ),
            (
                "You divide by the examples, but the pairs number positives times negatives.",
                lambda s, y: pair_credits(s, y).sum() / len(y),
            ),
            (
                "You divide by one class and multiply by the other: put their product in brackets.",
                lambda s, y: pair_credits(s, y).sum() / y.sum() * (1 - y).sum(),
            ),
        ],
    ),
    "hard_label_auc": Exercise(
        solution=lambda tpr, fpr: (1 + tpr - fpr) / 2,
        small=[(0.8, 0.3), (0.5, 0.5), (1.0, 0.0), (2 / 3, 1 / 7)],
        random=lambda random, _: (share(random), share(random)),
        mistakes=[
            (
                "That is only the pairs in the right order: the tied pairs earn one half each.",
                lambda tpr, fpr: tpr * (1 - fpr),
            ),
            (
                "That is only the triangle up to the point: the curve goes on to (1, 1).",
                lambda tpr, fpr: tpr * fpr / 2,
            ),
            (
                "That is the point's height above the diagonal, not the area under the curve.",
                lambda tpr, fpr: tpr - fpr,
            ),
            (
                "That is the mean of TPR and FPR, but a higher FPR must lower the area.",
                lambda tpr, fpr: (tpr + fpr) / 2,
            ),
            (
                "The second piece is not a rectangle: it rises from tpr to 1.",
                lambda tpr, fpr: fpr * tpr / 2 + (1 - fpr) * tpr,
            ),
        ],
    ),
}
