"""Lesson 11's report on a learner's own file: on screen, saved, reopened and exported."""

import json
import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from rocedu import explorers
from tests.course.report.test_form import CLINIC
from tests.servers import until

LESSON = "11_your_own_predictions.ipynb"
NAME = r"<img src=x>$x_1$\(y\)"
ROWS = ["0.1,0", "0.1,0", "0.2,0", "0.2,1", "0.3,0", "0.6,1", "0.9,1"]
MINE = "\n".join([f"{NAME},truth", *ROWS])


def assert_mine(text):
    for words in ("mine.csv, 7 rows", "AUC 0.875", f"Scores from “{NAME}”", "above 0.123456."):
        assert words in text
    assert not re.search(r"0\.860|example_predictions\.csv, 1,000 rows", text)


def upload(cell, path):
    with cell.page.expect_file_chooser() as chooser:
        cell.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(path)


def type_threshold(cell, text):
    cell.get_by_label("threshold, typed").fill(text)
    cell.get_by_label("threshold, typed").press("Enter")


def new_form(lab, name):
    source = "from rocedu import explorers\nexplorers.YourPredictions('example_predictions.csv')"
    until(lambda: lab.kernels() == [])
    lab.create(name, [source, "1"])
    cell = lab.cell("explorers.YourPredictions")
    expect(cell.get_by_role("button", name="Upload a file")).to_be_visible()
    return cell


def shows(cell, text):
    expect(cell).to_contain_text(text, use_inner_text=True)


def test_an_upload_is_what_is_saved_reopened_and_exported(lab, tmp_path):
    (tmp_path / "mine.csv").write_text(MINE)
    lab.open(LESSON)
    lab.run_all()
    cell = lab.cell("explorers.YourPredictions")
    outputs = cell.locator(".jp-OutputArea")
    upload(cell, tmp_path / "mine.csv")
    expect(outputs).to_contain_text("AUC 0.875")
    expect(cell.get_by_label("threshold, typed")).to_have_value("0.3")
    type_threshold(cell, "0,123456")
    expect(outputs.get_by_text("Flag scores above 0.123456.")).to_have_count(1)
    assert_mine(outputs.inner_text())
    assert outputs.inner_text().count("What was read") == 1
    cell.get_by_role("button", name="Save the report").dblclick()
    expect(outputs).to_contain_text("Saved as mine-report.html")
    assert not (lab.folder / "mine-report-2.html").exists()
    assert_mine(BeautifulSoup((lab.folder / "mine-report.html").read_bytes(), "html.parser").text)

    lab.close()
    until(lambda: lab.kernels() == [])
    lab.open(LESSON)
    outputs = lab.cell("explorers.YourPredictions").locator(".jp-OutputArea")
    expect(outputs.locator("img:visible")).to_have_count(3)
    assert_mine(outputs.inner_text())
    expect(lab.notebook).not_to_contain_text("model not found")
    shows(outputs, "put its last line into this cell")

    address = f"{lab.info['url']}nbconvert/html/{LESSON}?token={lab.info['token']}"
    exported = BeautifulSoup(lab.page.request.get(address).body(), "html.parser")
    assert_mine(exported.body.text)
    pictures = [
        image["src"].split(",")[1].strip() for image in exported.select(".jp-OutputArea img")
    ]
    mine = explorers.YourPredictions(MINE.encode(), threshold=0.123456)
    assert pictures[0] == mine._view.curves.still()[0]["image/png"]


def test_typing_the_threshold_that_is_shown_keeps_it_until_a_cost_is_given(lab):
    cell = new_form(lab, "typed.ipynb")
    shown = cell.get_by_label("threshold, typed").input_value()
    type_threshold(cell, shown)
    expect(cell.get_by_label("keep this threshold")).to_be_checked()
    shows(cell, f"threshold={shown})")
    cell.get_by_label("miss costs").fill("2")
    cell.get_by_label("miss costs").press("Enter")
    shows(cell, "positive='1', fn_cost=2.0)")
    expect(cell.get_by_label("keep this threshold")).not_to_be_checked()


def test_enter_reads_the_path_again(lab):
    (lab.folder / "growing.csv").write_text(MINE)
    lab.create("path.ipynb", ["from rocedu import explorers\nexplorers.YourPredictions(b'')"])
    cell = lab.cell("explorers.YourPredictions")
    cell.get_by_label("or its path").fill("growing.csv")
    cell.get_by_label("or its path").press("Enter")
    expect(cell).to_contain_text("AUC 0.875")
    (lab.folder / "growing.csv").write_text(MINE + "\n0.05,1")
    cell.get_by_label("or its path").press("Enter")
    expect(cell).to_contain_text("AUC 0.656")
    assert lab.errors() == []


@pytest.mark.parametrize("width", [390, 1024])
def test_the_saved_report_opens_offline(browser, tmp_path, width):
    (tmp_path / "mine.csv").write_text(MINE)
    form = explorers.YourPredictions(tmp_path / "mine.csv", threshold=0.123456)
    address = form.save(tmp_path / "report.html").as_uri()
    with browser.new_context(offline=True, viewport={"width": width, "height": 800}) as context:
        page, asked = context.new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(address)
        assert_mine(page.inner_text("body"))
        assert [url for url in asked if not url.startswith("data:")] == [address]
        assert page.evaluate("[...document.images].filter((each) => each.naturalWidth).length") == 3
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.slow
def test_a_large_upload_is_read_a_larger_one_is_refused_and_the_next_one_works(lab, tmp_path):
    cell = new_form(lab, "large.ipynb")
    (tmp_path / "large.csv").write_text("\n".join(["score,truth", *(ROWS * 300_000)]))
    upload(cell, tmp_path / "large.csv")  # 12.6 MB, which no single message could carry
    shows(cell, "2,100,000 rows")
    shows(cell, "AUC 0.875")
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(143_000_000)
    upload(cell, tmp_path / "huge.csv")
    shows(cell, "over the limit of 100 MB")
    expect(cell).not_to_contain_text("AUC")
    (tmp_path / "mine.csv").write_text(MINE)
    upload(cell, tmp_path / "mine.csv")
    shows(cell, "mine.csv, 7 rows")


@pytest.mark.slow
def test_a_call_brings_the_choices_to_a_mended_upload_and_gives_the_same_report(lab, tmp_path):
    cell = new_form(lab, "mended.ipynb")
    lab.page.set_viewport_size({"width": 900, "height": 900})
    path = tmp_path / "visits.csv"
    CLINIC.to_csv(path, index=False)
    (lab.folder / "visits.csv").write_text(MINE)
    upload(cell, path)
    shows(cell, "✗ Problem")
    cell.get_by_label("lower is positive", exact=True).check()
    for menu, choice in (
        ("label column", "state"),
        ("score column", "ferritin"),
        ("unit id", "patient"),
    ):
        cell.get_by_label(menu).select_option(label=choice)
    cell.get_by_label("positive class").select_option(label="ill")
    shows(cell, "with lower meaning positive")
    for text in ("50%", "1,250"):
        type_threshold(cell, text)
        expect(cell.get_by_role("alert")).to_contain_text(f"“{text}” was not applied. Write it")
    type_threshold(cell, "44.5")
    shows(cell, "Flag scores below 44.5")
    cut_off = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).length"
    assert cell.locator(".widget-checkbox label").evaluate_all(cut_off) == 0

    CLINIC[:-1].to_csv(path, index=False)
    upload(cell, path)
    shows(cell, "kept as visits-3.csv. It starts afresh.")
    expect(cell.get_by_label("lower is positive", exact=True)).not_to_be_checked()
    expect(cell.get_by_label("score column").locator("option:checked")).to_have_text("(automatic)")
    offered = cell.locator("b", has_text="It starts afresh").inner_text().partition("run: ")[2]
    cell = lab.run_as("explorers.YourPredictions", offered)
    shows(cell, "visits-3.csv, 199 rows")
    shows(cell, "from 40 groups")
    shows(cell, "Flag scores below 44.5")
    assert (lab.folder / "visits.csv").read_text() == MINE
    call = cell.locator("p", has_text="explorers.YourPredictions('visits-3.csv'").inner_text()
    paragraph = cell.locator("p", has_text="We evaluated").inner_text()
    lab.on_panel(f"panel.content.widgets[1].model.sharedModel.setSource({json.dumps(call)})")
    shows(lab.run_as("'visits-3.csv'", call), paragraph)
    lab.page.set_viewport_size({"width": 1280, "height": 900})


def test_the_menus_can_be_read_in_a_narrow_window(lab):
    menus = new_form(lab, "narrow.ipynb").get_by_role("combobox")
    for width, columns in ((800, 1), (1920, 2), (1280, 2)):
        lab.page.set_viewport_size({"width": width, "height": 900})
        until(lambda: len({x.bounding_box()["x"] for x in menus.all()}) == columns, 20)  # noqa: B023
        assert min(menu.bounding_box()["width"] for menu in menus.all()) > 160
