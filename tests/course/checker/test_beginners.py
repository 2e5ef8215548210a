"""Answers of the kinds that beginners write, and what each must be told.

The answers in beginners.toml are model-written. Each is put into its lesson's stub, and runs among
variables that the lessons define, as it would in a notebook. So are those in advice.toml, which are
then mended as the checker says.
"""

import linecache
import math
import re
import textwrap
import tomllib
from pathlib import Path

import numpy as np
import pytest
import torch

import rocedu
from rocedu._course.checker import errors
from rocedu._course.checker.course import EXERCISES
from rocedu.exercises import check
from tests.course import notebooks

STUBS = {name: stub for path in notebooks.LESSONS for name, stub, _ in notebooks.exercises(path)}
ANSWERS = tomllib.loads(Path(__file__).with_name("beginners.toml").read_text(encoding="utf-8"))
ADVICE = tomllib.loads(Path(__file__).with_name("advice.toml").read_text(encoding="utf-8"))
TIPS = [
    pytest.param(name, words, f"{tips.get('start', '')}\n{code}\n", id=f"{name}-{words}-{number}")
    for name, tips in ADVICE.items()
    for words, codes in tips.items()
    for number, code in enumerate(codes if isinstance(codes, list) else [codes], start=1)
    if words != "start"
]
EDIT = re.compile(r"«(.*?)→(.*?)»", re.S)


def verdict_on(name, code, without=()):
    scores, labels = rocedu.datasets.seven_points()
    around = {"math": math, "np": np, "torch": torch, "rocedu": rocedu}
    around |= {"tp": 3, "fp": 2, "tn": 6, "fn": 1, "flagged": scores > 0.25}
    around |= {"positives": scores[labels == 1], "negatives": scores[labels == 0]}
    around |= {"counts": rocedu.confusion_counts(scores, labels)}
    cell = STUBS[name].replace("    ...\n", textwrap.indent(code, "    "))
    cell = cell.replace("\ncheck(", "\nverdict = check(")
    linecache.cache["<cell>"] = (len(cell), None, cell.splitlines(True), "<cell>")  # as in IPython
    around = {key: around[key] for key in around if key not in without} | {"check": check}
    exec(compile(cell, "<cell>", "exec"), around)
    return around["verdict"]


def test_every_exercise_has_answers():
    assert ANSWERS.keys() == STUBS.keys()


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        pytest.param(name, answer, id=f"{name}-{number}")
        for name, answers in ANSWERS.items()
        for number, answer in enumerate(answers, start=1)
    ],
)
def test_what_the_learner_is_told(name, answer):
    """In `says`, [...] stands for the wording of an error, which belongs to Python or torch."""
    said = verdict_on(name, answer["code"]).message.splitlines()[0]
    start, gap, end = answer["says"].partition("[...]")
    assert said.startswith(start)
    assert said.endswith(end) if gap else said == start


@pytest.mark.parametrize(("name", "words", "code"), TIPS)
def test_doing_just_what_a_tip_says_mends_the_answer(name, words, code):
    not_imported = re.findall(r"«→import (?:numpy as )?(\w+)", code)
    wrong = verdict_on(name, EDIT.sub(r"\1", code), not_imported)
    assert not wrong.passed
    assert words in wrong.message.splitlines()[0]
    mended = verdict_on(name, EDIT.sub(r"\2", code), not_imported)
    assert mended.passed, mended.message


def test_every_known_mistake_and_every_tip_on_an_error_is_followed():
    for name, exercise in EXERCISES.items():
        for sentence, _ in exercise.mistakes:
            assert any(words in sentence for words in ADVICE[name]), (name, sentence)
    for advice in errors._ADVICE.values():
        assert any(words in advice for tips in ADVICE.values() for words in tips), advice
