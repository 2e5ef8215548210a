"""Quizzes in real JupyterLab."""

from playwright.sync_api import expect

from rocedu._course import progress
from rocedu.exercises import quiz
from tests.course.quiz.answering import give, take_lesson_02s
from tests.course.quiz.test_own_questions import HOSTILE
from tests.course.screen import Chromium
from tests.servers import until


def test_a_teachers_text_stays_text(lab):
    source = f"t = {HOSTILE!r}\nQuiz(Question(t, t, [(t + '!', t)], why=t))"
    lab.create("own.ipynb", ["from rocedu.exercises import Question, Quiz", source])
    form = lab.cell("Quiz(").locator("form")
    expect(form.locator("legend")).to_have_text(HOSTILE)
    expect(give(form, HOSTILE + "!")).to_have_text(f"✗ Not yet. {HOSTILE} Try again.")
    expect(form.get_by_role("button", name="Other numbers")).to_have_count(0)


def test_a_quiz_is_saved_with_its_marks_and_goes_on_in_a_new_kernel(lab):
    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    lab.create("mine.ipynb", ["from rocedu.exercises import quiz\nquiz('02')"])
    cell = lab.cell("quiz")
    expect(cell.locator("legend")).to_have_count(4)
    assert cell.inner_text().count(quiz("02").questions[3].text) == 1
    take_lesson_02s(cell.locator(".rocedu-quiz"))
    assert lab.on_panel("panel.content.widgets.length") == 1
    for part in ("legend", "button", "input[size]"):
        expect(cell.locator(f".rocedu-quiz {part}").first).to_have_css(
            "color", "rgb(255, 255, 255)"
        )
    until(lambda: lab.on_panel("JSON.stringify(panel.model.toJSON())").count('"first"') == 4)
    lab.close()
    assert "quiz 02: 2 of 4 at the first try" in progress.report(lab.folder)
    saved = (lab.folder / "mine.ipynb").read_text(encoding="utf-8")
    assert "widget-view" not in saved
    assert [each.why for each in quiz("02").questions if each.why in saved] == []

    until(lambda: lab.kernels() == [])
    lab.open("mine.ipynb")
    expect(lab.notebook).to_contain_text(quiz("02").questions[3].text)
    expect(lab.notebook.locator(".jp-OutputArea img")).to_be_visible()
    expect(lab.notebook.get_by_text("✓ Right at the first try.")).to_have_count(2)
    for _ in range(2):
        lab.run_all()
        expect(lab.notebook.locator(".result")).to_contain_text("2 of 4")
    lab.notebook.get_by_role("button", name="Start again").click()
    until(lambda: '"checked"' not in lab.on_panel("JSON.stringify(panel.model.toJSON())"))
    lab.run_all()
    expect(lab.notebook.locator("form [role=status]")).to_have_text([""] * 4)
    expect(lab.notebook.locator(".result")).to_contain_text("2 of 4")


def test_a_link_opens_another_lesson_at_its_section(server):
    lab, screen = server, Chromium(server.page)  # it ends with two notebooks open, so it comes last
    lab.create("review.ipynb", ["from rocedu.exercises import quiz\nquiz('review')"])
    screen.forget_troubles()
    for number, title in ((6, "Pool the folds or average them?"), (1, "A test that is 95% right")):
        lab.page.get_by_role("tab", name="review.ipynb").click()
        form = lab.page.locator(".rocedu-quiz form").nth(number - 1)
        form.get_by_label(quiz("review").questions[number - 1].wrong[0][0]).click()
        form.get_by_role("button", name="Check").click()
        form.get_by_role("link").hover()
        expect(form.get_by_role("link")).to_have_css("text-decoration-line", "underline")
        form.get_by_role("link").click()
        screen.has_in_view(f"h2|{title}")
    assert screen.troubles() == []
    assert len(lab.page.context.pages) == 1
