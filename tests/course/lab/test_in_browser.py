import re

import pytest
from playwright.sync_api import expect

from tests.course import notebooks
from tests.course.browser import press
from tests.servers import until


def test_the_server_is_private_and_opens_the_first_lesson(server):
    assert server.first_tab == "00_start_here.ipynb"
    assert server.info["hostname"] == "localhost"
    assert server.info["token"]
    stranger = server.page.context.browser.new_context().request
    assert stranger.get(server.info["url"] + "api/contents").status == 403
    assert not list((server.scratch / "CONFIG").rglob("*config*"))


def test_the_threshold_traces_the_seven_points_and_a_saved_lesson_reopens(lab):
    lab.open("02_seven_points.ipynb")
    lab.run_all()
    cell = lab.cell("explorers.RocTrace")
    expect(cell.get_by_role("status")).to_have_text("TPR = 2/3 FPR = 1/4")
    before = cell.locator(".picture").screenshot()
    for _ in range(10):
        press(cell, "ArrowLeft")
    expect(cell.get_by_label("threshold, typed")).to_have_value("0.15")
    expect(cell.get_by_role("status")).to_have_text("TPR = 3/3 FPR = 2/4")
    assert cell.locator(".picture").screenshot() != before

    lab.close()
    until(lambda: lab.kernels() == [])
    assert "widget-view" not in (lab.folder / "02_seven_points.ipynb").read_text()
    lab.open("02_seven_points.ipynb")
    expect(lab.cell("explorers.RocTrace").locator(".jp-RenderedImage img")).to_be_visible()
    expect(lab.notebook).not_to_contain_text("model not found")


def test_a_wrong_answer_the_hint_and_a_right_answer(lab):
    path = notebooks.LESSONS[1]
    name, stub, below = list(notebooks.exercises(path))[1]
    lab.open(path.name)
    lab.run_all()
    call = f'check("{name}", {name})'
    expect(lab.cell(call)).to_contain_text("Not attempted yet")
    wrong = stub.replace("...", "return (scores[labels == 1] >= threshold).double().mean()")
    expect(lab.run_as(call, wrong)).to_contain_text("the rule is >, not >=")
    expect(lab.run_as(call, stub.replace("...", "return score"))).to_contain_text("At line 3")

    hint = lab.notebook.locator("details", has_text="The negatives do not matter here")
    expect(hint.locator("p")).to_be_hidden()
    hint.locator("summary").click()
    expect(hint.locator("p")).to_be_visible()
    expect(lab.run_as(call, notebooks.solution(below) + call)).to_contain_text("✓ Correct")


@pytest.mark.slow
def test_uploading_a_semicolon_file_and_picking_a_column(lab, tmp_path):
    rows = [
        "0,3;0,1;0",
        "0,5;0,1;0",
        "0,2;0,2;0",
        "0,1;0,2;1",
        "0,4;0,3;0",
        "0,45;0,6;1",
        "0,8;0,9;1",
    ]
    name = r"<b>$x_1$\(y\)"
    (tmp_path / "mine.csv").write_text("\n".join([f"old;{name};truth", *rows]))
    until(lambda: lab.kernels() == [])  # or the lesson could be given a kernel that is closing
    lab.open("11_your_own_predictions.ipynb")
    lab.run_all()
    cell = lab.cell("explorers.YourPredictions")
    with lab.page.expect_file_chooser() as chooser:
        cell.get_by_role("button", name=re.compile("Upload a file")).click()
    chooser.value.set_files(tmp_path / "mine.csv")
    expect(cell).to_contain_text("Say which column holds the scores")
    cell.get_by_label("score column").select_option(label=name)
    expect(cell).to_contain_text("AUC 0.875")
    expect(cell).to_contain_text(f"Scores from “{name}”")
    press(cell)
    assert lab.errors() == []
