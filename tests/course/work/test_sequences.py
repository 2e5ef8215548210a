"""A learner does things in any order, in two kernels, and nothing that they have done is lost."""

import itertools
import shutil

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from rocedu._course import progress
from tests.course.work import desk as desks

QUESTIONS = 3
CODE = {"not tried": "...", "not yet": "tpr * (1 - fpr)", "passed": "(tpr + 1 - fpr) / 2"}
CHECK = 'check("hard_label_auc", lambda tpr, fpr: {})'
CELLS = (
    "from rocedu.exercises import *",
    CHECK.format("..."),
    f"Quiz(*(Question('Count.', n, why='So.') for n in range({QUESTIONS})))",
)


class Learner(RuleBasedStateMachine):
    """The model is `first`, `given` and `verdict`. `desk` is the tab that is in front."""

    def __init__(self, folder, tabs):
        super().__init__()
        self.folder, (self.desk, self.other), self.names = folder, tabs, itertools.count()
        self.first, self.given, self.verdict = {}, {}, "not tried"
        (folder / ".rocedu-versions.json").write_text("{}")
        for tab in tabs:
            tab.open(desks.write(self.new_name(), *CELLS)).run_all()

    def new_name(self):
        return self.folder / f"{next(self.names)}.ipynb"

    def shows_everything(self):
        answers = dict(enumerate(self.desk.answers()))
        assert {n: x["first"] for n, x in answers.items() if "first" in x} == self.first
        assert {n: x["given"] for n, x in answers.items() if x.get("given")} == self.given

    def tells_the_truth(self, path, verdict):
        said, right = progress.report(path), sum(self.first.values())
        assert f"passed: {int(verdict == 'passed')} of 1." in said
        assert ("hard_label_auc: not yet" in said) == (verdict == "not yet")
        assert (f": {right} of {QUESTIONS} at the first try" in said) == bool(self.first)
        assert f"finished: {int(len(self.first) == QUESTIONS)}." in said

    @precondition(lambda self: self.desk.quizzes)
    @rule(
        tries=st.lists(
            st.tuples(st.integers(0, QUESTIONS - 1), st.booleans()), min_size=1, max_size=4
        )
    )
    def answer(self, tries):
        for number, is_right in tries:
            self.desk.answer(number, is_right=is_right)
            self.first.setdefault(number, is_right)
            self.given[number] = str(is_right)
        self.shows_everything()

    @precondition(lambda self: self.desk.quizzes and self.first)
    @rule()
    def start_again(self):
        self.desk.start_again()
        self.given = {}
        self.shows_everything()

    @rule(verdict=st.sampled_from(list(CODE)), cells=st.integers(0, len(CELLS)))
    def edit_and_run_all_as_far_as_a_typo(self, verdict, cells):
        self.desk.notebook.cells[1].source = CHECK.format(CODE[verdict])
        self.desk.run_all(cells)
        if cells > 1:
            self.verdict = max(self.verdict, verdict, key=list(CODE).index)

    @rule(verdict=st.sampled_from(list(CODE)))
    def run_all_and_hand_the_notebook_in_alone(self, verdict):
        self.edit_and_run_all_as_far_as_a_typo(verdict, len(CELLS))
        self.shows_everything()
        self.desk.save(alone := self.folder.with_suffix(".ipynb"))
        self.tells_the_truth(alone, verdict)

    @rule()
    def save(self):
        self.desk.save()

    @rule()
    def clear_and_save(self):
        self.desk.clear()
        self.desk.save()

    @rule(is_named=st.booleans())
    def restart(self, is_named):
        self.desk.restart(is_named=is_named)

    @rule()
    def rename(self):
        self.desk.path = self.desk.path.rename(self.new_name())

    @rule()
    def copy_and_open_the_copy(self):
        self.other.open(shutil.copy(self.desk.path, self.new_name()))
        self.change_tabs()

    @rule()
    def change_tabs(self):
        self.desk, self.other = self.other, self.desk

    @invariant()
    def progress_tells_the_truth(self):
        self.tells_the_truth(self.folder, self.verdict)


@pytest.mark.parametrize("learners", [5, pytest.param(40, marks=pytest.mark.slow)])
def test_a_learner_loses_nothing_in_any_order(desk, tmp_path_factory, learners):
    with desks.desk() as other:
        run_state_machine_as_test(
            lambda: Learner(tmp_path_factory.mktemp("course"), (desk, other)),
            settings=settings(max_examples=learners, stateful_step_count=25),
        )
