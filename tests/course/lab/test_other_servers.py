"""The course under servers that `rocedu lab` did not start."""

import json
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from rocedu._course.lab import course
from tests.course.browser import PATIENCE_MS, press
from tests.course.quiz.answering import give
from tests.servers import serving

pytestmark = pytest.mark.slow

CELLS = [
    "from rocedu import datasets, exercises, explorers",
    "def draw(ax, n):\n    ax.set_title(n)\n    return {'share': 1 / n}\n"
    "explorers.explore(draw, 'Shares.', n=[1, 2, 0])",
    "explorers.RocTrace(*datasets.seven_points())",
    "exercises.quiz('01')",
    "explorers.YourPredictions('example_predictions.csv')",
]
ON_PANEL = """async (action) => {
    await jupyterapp.restored;
    const panel = jupyterapp.shell.currentWidget;
    await panel.sessionContext.ready;
    await panel.sessionContext.session.kernel.info;
    if (action === "run") return void await jupyterapp.commands.execute("notebook:run-all-cells");
    await panel.context.save();
    await panel.sessionContext.restartKernel();
}"""


@pytest.mark.parametrize(
    ("program", "address", "has_rocedu"),
    [("notebook", "notebooks", True), ("jupyterlab", "doc/tree", False)],
)
def test_it_works_and_its_saved_file_holds_the_copies(
    browser, tmp_path, program, address, has_rocedu
):
    course.copy_lessons(tmp_path)
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "a.ipynb")
    if not has_rocedu:  # as where the server has an environment of its own
        (tmp_path / "CONFIG").mkdir()
        settings = {"ServerApp": {"jpserver_extensions": {"rocedu_saving": False}}}
        (tmp_path / "CONFIG/jupyter_server_config.json").write_text(json.dumps(settings))
    command = [sys.executable, "-m", program, "--allow-root", "--expose-app-in-browser"]
    with (
        serving([*command, "--LabApp.extension_manager=readonly"], tmp_path) as (_, info),
        browser.new_page(viewport={"width": 1280, "height": 4500}) as page,
    ):
        page.set_default_timeout(PATIENCE_MS)
        page.goto(f"{info['url']}{address}/a.ipynb?token={info['token']}")
        page.locator(".jp-Cell").first.wait_for()
        page.evaluate(ON_PANEL, "run")
        own, ours, quiz, report = (page.locator(".jp-Cell").nth(n) for n in range(1, 5))
        for cell in (own, ours, report):
            press(cell)
        expect(own.get_by_role("status")).to_have_text("share = 0.5")
        press(own)
        expect(own.get_by_role("alert")).to_contain_text("At line 3, in draw: return")
        box = ours.get_by_label("threshold, typed")
        for typed in ("add", "0.15"):  # letters and digits are Jupyter's shortcuts too
            box.click()
            page.keyboard.type(f"{typed}\n")
        expect(ours.get_by_role("status")).to_have_text("TPR = 3/3 FPR = 2/4")
        quiz.get_by_role("radio").first.press("ArrowDown")
        expect(quiz.get_by_role("radio").nth(1)).to_be_checked()
        expect(page.locator(".jp-CodeCell")).to_have_count(len(CELLS))
        expect(give(quiz.locator("form").nth(1), "7")).to_contain_text("Not yet")
        assert report.bounding_box()["height"] > 1000  # Notebook 7 would put it in a small box

        page.evaluate(ON_PANEL, "save")
        page.reload()
        saved = (tmp_path / "a.ipynb").read_text(encoding="utf-8")
        assert all(words in saved for words in ("faulty parts", "AUC 0.860", "image/png"))
        if has_rocedu:
            expect(quiz).to_contain_text("faulty parts")
            expect(report).to_contain_text("AUC 0.860")
            expect(ours.locator(".jp-RenderedImage img")).to_be_visible()
            expect(page.get_by_text("model not found")).to_have_count(0)
