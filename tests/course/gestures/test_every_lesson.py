"""Each lesson by mouse alone, from the file list: every slider moves, and every link leads back."""

from urllib.parse import unquote

import pytest

from rocedu.exercises import quiz
from tests.course import notebooks
from tests.course.browser import layers
from tests.course.gestures.hands import Pointer
from tests.course.screen import Chromium
from tests.servers import until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def mouse(server):
    return Pointer(Chromium(server.page), "mouse")


def place_of(cell):
    return f'.jp-Cell[data-windowed-list-index="{cell.get_attribute("data-windowed-list-index")}"]'


def drag_each_track(mouse, cell):
    """To one end and then to the other. The box and the picture must differ between the two."""
    screen, host = mouse.screen, f"{place_of(cell)} .rocedu-explorer"
    screen.box(f"{host} >>> .picture")
    for number in range(1, cell.get_by_role("slider").count() + 1):
        row, seen = f"{host} >>> .slider:nth-child({number})", []
        for start, end in ((0.9, 0), (0.1, 1)):
            screen.scroll_to(f"{row} .rail")
            mouse.drag(screen.point(f"{row} .rail", start), screen.point(f"{row} .rail", end))
            screen.box(f"{host} >>> [aria-busy=false]")
            seen.append((screen.of(f"{row} [type=text]", "it.value"), layers(cell)))
        assert seen[0][0] != seen[1][0], row
        assert seen[0][1] != seen[1][1], row


def follow_each_link(lab, mouse, number):
    questions, call = quiz(number).questions, f'quiz("{number}")'
    host = f"{place_of(lab.cell(call))} .rocedu-quiz"
    for at in range(1, len(questions) + 1):
        mouse.push(f"{host} li:nth-child({at}) button|Show the answer")
    for section in {unquote(question.link).split("#")[1] for question in questions}:
        lab.cell(call)
        mouse.push(f"{host} .result a|{section.replace('-', ' ')}")
        mouse.screen.has_in_view(f'[data-jupyter-id="{section}"]')


@pytest.mark.parametrize("path", notebooks.LESSONS, ids=lambda path: path.stem)
def test_a_lesson_by_mouse(lab, mouse, path):
    until(lambda: lab.kernels() == [])
    mouse.screen.forget_troubles()
    lab.page.locator(".jp-DirListing-item", has_text=path.name).dblclick()
    lab.notebook.wait_for()
    lab.on_panel("null")
    mouse.push(".lm-MenuBar-itemLabel|Run")
    mouse.push(".lm-Menu-itemLabel|Run All Cells")
    code_cells = len(notebooks.cells(path, "code"))
    until(lambda: int(lab.python("get_ipython().execution_count")) > code_cells)
    for source in notebooks.explorer_cells(path):
        drag_each_track(mouse, lab.cell(source))
    if path.name[:2] not in ("00", "11", "17"):
        follow_each_link(lab, mouse, path.name[:2])
    assert lab.errors() + mouse.screen.troubles() == []
