"""The player in real JupyterLab, on a laptop's small screen."""

import pytest
from playwright.sync_api import expect

from tests.course.browser import drag, drawn_ahead, grip_and_target, press
from tests.servers import until

CELLS = [
    "from rocedu import datasets, explorers\nseven = datasets.seven_points()",
    "trace = explorers.RocTrace(*seven)\ntrace",
    "four = explorers.Trapezoids(*seven)\nfour",
    "marker = explorers.Threshold([3, 120, 95, 400], [0, 0, 1, 1])\nmarker",
    "explorers.Prevalence()",
    "explorers.Binning()",
    "explorers.DecisionCurve({'a': seven[0]}, seven[1])",
]


@pytest.fixture(scope="module")
def lab(server):
    server.page.set_viewport_size({"width": 1024, "height": 768})
    server.create("player.ipynb", CELLS)
    return server


def type_in(cell, text, name="threshold"):
    box = cell.get_by_label(f"{name}, typed")
    box.click()
    box.page.keyboard.type(text)
    box.press("Enter")
    return box


def test_a_drag_on_the_picture_changes_the_numbers_and_python_follows(lab):
    cell = lab.cell("trace =")
    drag(lab.page, *grip_and_target(cell, "↔", "0.8"))
    expect(cell.get_by_role("status")).to_have_text("TPR = 1/3 FPR = 0/4")
    until(lambda: lab.python("trace.controls['threshold'].value") == "0.8")
    assert lab.python("trace.numbers") == "{'TPR': '1/3', 'FPR': '0/4'}"
    lab.page.keyboard.press("ArrowLeft")
    expect(cell.get_by_role("slider", name="threshold")).to_have_attribute("aria-valuetext", "0.79")


def test_the_player_follows_python_to_a_new_stop_too(lab):
    cell = lab.cell("marker =")
    for value, shown in ((100, "0.500"), (94.5, "1.000")):
        lab.python(f"setattr(marker.controls['threshold'], 'value', {value})")
        expect(cell.get_by_label("threshold, typed")).to_have_value(str(value))
        expect(cell.get_by_role("status")).to_contain_text(f"TPR = {shown}")
    press(cell)
    until(lambda: lab.python("marker.controls['threshold'].value") == "95.0")


def test_a_typed_value_is_applied_or_visibly_refused(lab):
    cell = lab.cell("trace =")
    for text, label, numbers in (("0.95", "0.95", "0/3"), (" ,6", "0.60", "1/3")):
        expect(type_in(cell, text)).to_have_value(label)
        expect(cell.get_by_role("status")).to_contain_text(f"TPR = {numbers}")
    for text in ("0.955", "7", "<b>add"):  # "a", "b" and "dd" are JupyterLab's shortcuts too
        expect(type_in(cell, text)).to_have_value("0.60")
        expect(cell.get_by_role("alert")).to_contain_text(f"“{text}” was not applied")
    assert lab.on_panel("panel.content.widgets.length") == len(CELLS)
    until(lambda: lab.python("trace.controls['threshold'].value") == "0.6")
    press(cell)
    assert lab.errors() == []


def test_a_stop_that_is_shown_in_percent_can_be_typed_as_it_is_shown(lab):
    for text, label in (("20", "20.0%"), ("0.1", "0.1%"), ("0.5", "0.5%"), ("1/2", "50.0%")):
        expect(type_in(lab.cell("Prevalence"), text, "prevalence")).to_have_value(label)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "name", "applied", "refused"),
    [
        ("trace =", "threshold", {"1%": "0.01", "50 %": "0.50", "1": "1.00"}, ["50", "1,000", "%"]),
        ("marker =", "threshold", {"100": "100"}, ["500%", "10000%"]),
        (
            "Prevalence",
            "prevalence",
            {"0,2": "0.2%", "1": "1.0%", "1/1000": "0.1%", "50 %": "50.0%", "0,5%": "0.5%"},
            ["3", "0.3", "0.02"],
        ),
        ("Binning", "thresholds", {"2,000": "2000", "1000": "1000"}, ["2.000", "5,000", "500%"]),
        ("DecisionCurve", "risk threshold", {"0.05": "0.05", "25%": "0.25"}, ["25"]),
    ],
)
def test_a_typed_value_means_what_the_lesson_means_by_it(lab, source, name, applied, refused):
    cell = lab.cell(source)
    for text, label in applied.items():
        expect(type_in(cell, text, name)).to_have_value(label)
    for text in refused:
        expect(type_in(cell, text, name)).to_have_value(label)
        expect(cell.get_by_role("alert")).to_contain_text(f"“{text}” was not applied")
    press(cell, "ArrowLeft")


def test_the_notebook_can_be_saved_from_a_value_box(lab):
    lab.on_panel("panel.model.setMetadata('note', 'saved from a box')")
    type_in(lab.cell("trace ="), "0.3").press("Control+s")
    until(lambda: "saved from a box" in (lab.folder / "player.ipynb").read_text(), 20)


def test_each_of_four_thresholds_has_a_grip_and_a_long_track(lab):
    cell = lab.cell("four =")
    for name in ("T1", "T2", "T3", "T4"):  # onto one another, and then apart again
        drag(lab.page, *grip_and_target(cell, name, "0.6"))
        expect(cell.get_by_label(f"{name}, typed")).to_have_value("0.60")
        expect(cell.locator("[aria-busy=false]")).to_be_attached()
        assert cell.get_by_role("slider", name=name).bounding_box()["width"] > 250
    drag(lab.page, *grip_and_target(cell, "T3", "0.2"))
    until(lambda: lab.python("[t.value for t in four.controls.values()]") == "[0.6, 0.6, 0.2, 0.6]")
    expect(cell.get_by_role("status")).to_contain_text("area = 0.750")


def test_arrow_keys_work_after_a_click_anywhere_on_a_slider(lab):
    cell = lab.cell("four =")
    slider = cell.get_by_role("slider", name="T2")
    for place in (slider, cell.locator(".slider span", has_text="T2")):
        cell.get_by_role("status").click()
        place.click(position={"x": 10, "y": 2})
        before = int(slider.input_value())
        for key in ("ArrowRight", "ArrowUp", "ArrowUp", "ArrowDown"):
            lab.page.keyboard.press(key)
        expect(slider).to_have_value(str(before + 2))


def test_it_still_moves_after_its_kernel_is_shut_down(lab):
    cell = lab.cell("trace =")
    drawn_ahead(cell)
    lab.on_panel("await panel.sessionContext.shutdown()")
    until(lambda: lab.kernels() == [])
    for text, numbers in (("0", "TPR = 3/3 FPR = 4/4"), ("0.15", "TPR = 3/3 FPR = 2/4")):
        type_in(cell, text)
        expect(cell.get_by_role("status")).to_have_text(numbers)
        press(cell)
