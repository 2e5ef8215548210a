import inspect
import sys

import numpy as np
import pytest
import torch
from sklearn import metrics

import rocedu
from rocedu._course.checker.course import EXERCISES
from rocedu.exercises import check
from tests.course import notebooks
from tests.reference import pair_auc

IN_LESSONS = [exercise for path in notebooks.LESSONS for exercise in notebooks.exercises(path)]
MISTAKES = [(name, *mistake) for name, each in EXERCISES.items() for mistake in each.mistakes]


def defined(source, name):
    namespace = {"torch": torch, "rocedu": rocedu, "check": check}
    exec(source, namespace)
    return namespace[name]


def test_every_exercise_is_in_one_lesson_and_knows_two_mistakes():
    assert sorted(name for name, _, _ in IN_LESSONS) == sorted(EXERCISES)
    assert all(len(dict(each.mistakes)) >= 2 for each in EXERCISES.values())


@pytest.mark.parametrize(("name", "stub", "below"), IN_LESSONS, ids=[e[0] for e in IN_LESSONS])
def test_the_stub_is_not_attempted_and_the_printed_solution_passes(name, stub, below):
    assert "<summary>Hint</summary>" in below
    blank = check(name, defined(stub, name))
    assert (blank.passed, blank.message[:17]) == (False, "Not attempted yet")
    verdict = check(name, defined(notebooks.solution(below), name))
    assert verdict.passed, verdict.message


@pytest.mark.parametrize(("name", "sentence", "mistake"), MISTAKES, ids=[m[0] for m in MISTAKES])
def test_each_known_mistake_gets_its_own_diagnosis(name, sentence, mistake):
    verdict = check(name, mistake)
    assert not verdict.passed
    assert [text for text in dict(EXERCISES[name].mistakes) if text in verdict.message] == [
        sentence
    ]


@pytest.mark.parametrize("name", EXERCISES)
def test_a_right_answer_passes_on_tensors_that_it_makes_from_lists(name):
    """`torch.tensor` makes float32 of them. Each argument is so converted, alone and with all."""
    solution = EXERCISES[name].solution
    count = len(inspect.signature(solution).parameters)
    for places in [range(count), *([place] for place in range(count))]:

        def answer(*given, places=places):
            return solution(*(remade(x) if n in places else x for n, x in enumerate(given)))

        assert check(name, answer).passed


def remade(value):
    return torch.tensor(value.tolist()).to(value.dtype) if torch.is_tensor(value) else value


def test_thresholds_made_from_a_list_flag_the_same_scores():
    def roc_points(scores, labels, thresholds):
        flagged = (torch.tensor(scores.tolist())[:, None] > thresholds).double()
        return flagged[labels == 0].mean(0), flagged[labels == 1].mean(0)

    assert check("roc_points", roc_points).passed


def hits(s, y, t):
    return sum(
        score > t and label == 1 for score, label in zip(s.tolist(), y.tolist(), strict=True)
    )


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("true_positive_rate", lambda s, y, t: (s[y == 1] >= t).float().mean(), "not >="),
        ("true_positive_rate", lambda s, y, t: hits(s, y, t) / len(s), "all examples"),
        ("true_positive_rate", lambda s, y, t: hits(s, y, t) / int((s > t).sum()), "precision"),
        ("true_positive_rate", lambda s, y, t: (s[y] > t).float().mean(), "labels == 1"),
        ("true_positive_rate", lambda s, y, t: (s[y == 1] > t).mean(), ".double()"),
        ("trapezoid", lambda x, y: sum(np.diff(x.numpy()) * y.numpy()[:-1]), "rectangles"),
        ("trapezoid", lambda x, y: (x.diff().abs() * (y[1:] + y[:-1])).sum(), "half is missing"),
        ("trapezoid", lambda x, y: np.trapezoid(y.numpy(), x.numpy()), "negative when x falls"),
        ("pair_auc", lambda s, y: (s[y == 1, None] > s[y == 0]).float().mean(), "counted as 0"),
        ("pair_auc", lambda s, y: (s[y == 1, None] >= s[y == 0]).float().mean(), "counted as 1"),
        ("pair_auc", lambda s, y: s.sum / 2, "without being called"),
        ("pair_auc", lambda s, y: s.max(0) / 2, "max gives both values and indices"),
        ("pair_auc", lambda s, y: eval("np.mean", {}), "Run import numpy as np first"),
        ("pair_auc", lambda s, y: eval("math.pi", {}), "Run import math first"),
        ("pair_auc", lambda s, y: 1 - pair_auc(s, y), "reversed"),
    ],
)
def test_mistakes_as_learners_write_them(name, answer, words):
    assert words in check(name, answer).message


@pytest.mark.parametrize("name", EXERCISES)
def test_a_guess_fails_without_a_made_up_diagnosis(name):
    for guess in (0, 0.5, 1):
        verdict = check(name, lambda *_, guess=guess: guess)
        assert not verdict.passed
        assert not any(sentence in verdict.message for sentence, _ in EXERCISES[name].mistakes)


@pytest.mark.parametrize(
    "wrap",
    [
        float,
        np.float32,
        np.atleast_1d,
        torch.tensor,
        lambda x: torch.tensor([x], requires_grad=True),
    ],
)
def test_any_kind_of_number_passes(wrap):
    assert check("pair_auc", lambda s, y: wrap(metrics.roc_auc_score(y, s))).passed
    assert check("pair_auc", pair_auc).passed


def test_the_smallest_failure_is_shown_beside_the_right_result():
    def answer(scores, labels):
        print("rows:", len(scores))
        return pair_auc(scores, labels) if len(scores) < 3 else 9

    message = check("pair_auc", answer).message
    assert "scores = [0.75, 0.5, 0.25]\n  labels = [1, 0, 1]" in message
    assert "Your result:      9\nThe right result: 0.5" in message
    assert message.count("rows:") == 1


def test_an_exception_is_reported_with_the_learners_line_and_the_input():
    def answer(scores, labels):
        return metrics.roc_auc_score(labels, scores[1:])

    message = check("pair_auc", answer).message
    assert "ValueError" in message
    assert "in answer: return metrics.roc_auc_score(labels, scores[1:])" in message
    assert "scores = [0.25, 0.75]" in message


class Unprintable(Exception):
    def __repr__(self):
        raise ValueError

    __str__ = __repr__


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda s, y: ..., "Not attempted yet"),
        (None, "Not yet. Pass the function itself"),
        (0.875, "Pass the function itself"),
        (lambda s: 1, "It is called as f(scores, labels)"),
        (lambda s, y: s, "shape (2,)"),
        (lambda s, y: "0.5", "returned a string"),
        (lambda s, y: None if len(s) == 2 else 1, "returned nothing"),
        (lambda s, y: float("nan"), "NaN"),
        (lambda s, y: pair_auc(s.mul_(2), y), "changed its arguments"),
        (lambda s, y: y.resize_(0), "changed its arguments"),
        (lambda s, y: exit(), "SystemExit"),
        (lambda s, y: 10**400, "an integer too large"),
        (lambda s, y: 10**5000, "an integer too large"),
        (lambda s, y: [10**400], "returned a list"),
        (lambda s, y: float, "returned a class"),
        (lambda s, y: torch.Tensor, "returned a class"),
        (lambda s, y: np.ndarray, "returned a class"),
        (lambda s, y: s.to_sparse(), "returned a Tensor"),
        (lambda s, y: s.sum().to("meta"), "returned a Tensor"),
        (lambda s, y: (row := [], row.append(row))[0], "returned a list"),
        (lambda s, y: Unprintable(), "returned an Unprintable"),
        (lambda s, y: (x for x in s).throw(Unprintable()), "raised Unprintable."),
        (lambda s, y: (x for x in s).throw(GeneratorExit()), "raised GeneratorExit."),
        (Unprintable, "returned an Unprintable"),
        (max, "Not yet"),
    ],
)
def test_odd_answers_get_a_plain_message_and_spoil_nothing(answer, words, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)  # exit() closes it
    verdict = check("pair_auc", answer)
    assert not verdict.passed
    assert words in verdict.message
    assert check("pair_auc", pair_auc).passed


@pytest.mark.parametrize(
    ("body", "heading"),
    [
        ("pass", "Not attempted yet"),
        ("# YOUR CODE HERE\n    raise NotImplementedError()", "Not attempted yet"),
        ("raise NotImplementedError('to do')", "Not attempted yet"),
        ("print(1)", "Not yet"),
        ("area = 1", "Not yet"),
        ("(x * y).sum()", "Not yet"),
        ("(x + 1 - y) / 2", "Not yet"),
        ("[each * y for each in x]", "Not yet"),
        ("return 0", "Not yet"),
        ("x.sum()\n    raise NotImplementedError", "Not yet"),
    ],
)
def test_only_an_untouched_stub_is_not_attempted(body, heading):
    answer = defined(f"def answer(x, y):\n    'The task.'\n    {body}", "answer")
    assert check("trapezoid", answer).message.startswith(f"{heading}.")


def test_a_printed_result_is_shown_and_long_output_is_cut(capsys):
    message = check("pair_auc", lambda s, y: print(float(pair_auc(s, y)))).message
    assert message.startswith("Not yet. Your function returned nothing")
    assert message.endswith("It printed:\n  1.0")
    message = check("pair_auc", lambda s, y: print("a\n" * 10_000, file=sys.stderr)).message
    assert message.endswith("It printed:\n" + "  a\n" * 12 + "  ...")
    assert capsys.readouterr() == ("", "")


def test_an_unknown_name_lists_the_close_ones():
    with pytest.raises(ValueError, match="Close names: trapezoid"):
        check("Trapezoids", print)


def test_a_learners_text_stays_text():
    page = check("pair_auc", lambda s, y: "<img>$x$")._repr_html_()
    assert "&lt;img&gt;<span>$</span>x" in page
