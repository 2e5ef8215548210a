"""The worst sequences, in real JupyterLab."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from rocedu._course import progress
from rocedu._course.quiz.question import written
from rocedu.exercises import quiz
from tests.course import notebooks
from tests.course.quiz.answering import give
from tests.course.screen import Chromium
from tests.course.site.test_memory import take_lesson_01s
from tests.servers import until

LESSON = notebooks.LESSONS[1]
QUIZ = 'quiz("01")'


def kept(lab):
    """How many first tries the notebook's outputs hold."""
    return lab.on_panel("JSON.stringify(panel.model.toJSON())").count('"first"')


def test_lesson_01_outlives_a_typo_an_autosave_a_restart_and_a_rename(lab):
    lab.open(LESSON.name)
    lab.run_all()
    for name, _, below in notebooks.exercises(LESSON):
        call = f'check("{name}", {name})'
        expect(lab.run_as(call, notebooks.solution(below) + call)).to_contain_text("✓ Correct")
    typed, _ = take_lesson_01s(lab.cell(QUIZ))
    until(lambda: kept(lab) == 5)

    start = notebooks.cells(LESSON, "code")[0].source
    lab.run_as("import torch", f"{start}\nplots.tpyo")
    lab.restart()
    lab.command("notebook:run-all-cells")
    lab.on_panel("await panel.context.save()")
    assert '"first"' not in (lab.folder / LESSON.name).read_text(encoding="utf-8")
    done = "Exercises passed: 2 of 32.\nQuizzes finished: 1."
    assert done in progress.report(lab.folder)

    lab.on_panel("await panel.context.rename('mine.ipynb')")
    lab.restart()
    lab.run_as("import torch", start)
    lab.run_all()
    cell = lab.cell(QUIZ)
    expect(cell.locator(".result")).to_contain_text("4 of 5")
    expect(cell.locator("form").nth(1).get_by_role("textbox")).to_have_value(typed)

    lab.on_panel("await panel.context.rename('my lesson, 100%.ipynb')")  # with the quiz on screen
    link = cell.locator(".result a")
    link.hover()
    expect(cell.locator(".rocedu-twins a").first).to_have_attribute("href", re.compile("lesson"))
    link.click()
    Chromium(lab.page).has_in_view("h2|From counts to rates")
    lab.on_panel("await panel.context.save()")
    assert done in progress.report(lab.folder)
    alone = progress.report(lab.folder / "my lesson, 100%.ipynb")
    assert "passed: 2 of 2." in alone
    assert "quiz 01: 4 of 5 at the first try" in alone


def test_an_answer_between_a_restart_and_the_next_run_is_kept(lab):
    question = quiz("08").questions[0]
    lab.create("late.ipynb", ["from rocedu.exercises import quiz\nquiz('08')"])
    form = lab.cell("quiz").locator("form").first
    expect(form).to_be_visible()
    lab.restart()
    give(form, written(question, question.answer))
    notice = lab.notebook.get_by_role("alert")
    expect(notice).to_contain_text("run this cell again")
    expect(notice).to_be_in_viewport()
    lab.run_all()
    until(lambda: kept(lab) == 1)
    expect(form).to_contain_text("✓ Right.")
    expect(lab.notebook).not_to_contain_text("run this cell again")
    assert "quiz 08: 1 of 4" in progress.report(lab.folder)


@pytest.mark.slow
def test_a_released_notebook_shows_its_answers_again(lab):
    (lab.folder / ".rocedu-work.jsonl").unlink(missing_ok=True)
    shutil.copy(notebooks.ROOT / "tests/released/3f3a4ab/answers.ipynb", lab.folder)
    lab.open("answers.ipynb")
    lab.run_all()
    expect(lab.cell(QUIZ).locator(".result")).to_contain_text("4 of 5")
    expect(lab.cell("audit(seed").locator("form")).to_have_count(3)  # of another case than then
    assert "audit 1: 3 of 3" in progress.report(lab.folder)
