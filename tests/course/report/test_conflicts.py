"""A choice that cannot be honoured is an error, and the form never makes one by itself."""

import errno
import random
import re
from pathlib import Path
from unittest.mock import Mock

import pytest

from rocedu import explorers
from rocedu._course import cli, folder
from rocedu._course.report import form as form_module
from tests.course.report.test_calibration import FILES, figures, made
from tests.course.report.test_form import EXAMPLE, FRAME, fill_the_disk, line, pick
from tests.reference import seeds


@pytest.mark.parametrize(
    "choices",
    [
        {"threshold": 0.1, "fn_cost": 5},
        {"threshold": 0, "fp_cost": 0},
        {"specificity": 0.9, "fp_cost": 2},
        {"threshold": 0.1, "specificity": 0.9},
        {"sensitivity": 0.9, "fn_cost": 5},
    ],
)
def test_two_rules_for_the_threshold(choices):
    with pytest.raises(ValueError, match="{}= and {}= each set .* only one".format(*choices)):
        made(EXAMPLE, **choices)
    assert "✗ Problem" in explorers.YourPredictions(EXAMPLE, **choices).report
    assert len({made(EXAMPLE, **{name: x}).threshold for name, x in choices.items()}) == 2


def test_a_threshold_that_is_no_number():
    with pytest.raises(ValueError, match=r"threshold= is NaN\. Give a number, or leave it out"):
        made(EXAMPLE, threshold=float("nan"))


@pytest.mark.parametrize("column", ["label", "baseline"])
def test_a_direction_for_a_column_that_is_no_score(column):
    with pytest.raises(SystemExit, match=f"names '{column}', which is neither"):
        cli.main(["report", str(EXAMPLE), "--lower-is-positive", column])


@pytest.mark.parametrize("menu", ["score", "second"])
def test_that_column_can_then_be_chosen(menu):
    form = explorers.YourPredictions(EXAMPLE, lower_is_positive="baseline")
    assert "choose that column with score= or second=" in form.report
    pick(form, **{menu: "baseline"})
    assert "The AUC of “baseline” is below 0.5" in form.report


def test_a_second_confidence_is_not_taken_for_a_score():
    said, labels = FRAME.score > 0.5, FRAME.label
    sure = {
        name: FRAME[name].where(FRAME[name] > 0.5, 1 - FRAME[name]) for name in FRAME.iloc[:, 1:3]
    }
    with pytest.raises(ValueError, match="Save both as scores of the positive class"):
        made(sure | {"said": said, "label": labels}, decision="said", second="baseline")
    found = figures(made(FRAME, decision=False, second="baseline"))
    assert found["comparison"]["second_auc"] > 0.5


MOVES = {
    "score": ["(automatic)", "p_0", "p_1", "other"],
    "second": ["(nothing)", "p_0", "p_1", "other"],
    "positive": ["(automatic)", "0", "1"],
    "group": ["(nothing)", "False: the rows are independent", "label"],  # the last is refused
    "lower_is_positive": [True, False],
    "second_lower_is_positive": [True, False],
    "fixed": [True, False],
    "threshold": [0.25],
    "inclusive": [True, False],
    "specificity": [0, 0.8],
    "sensitivity": [0, 0.9],
    "fp_cost": [0, 2],
    "fn_cost": [0, 5],
}


@pytest.mark.parametrize("seed", seeds(12, quick=2))
def test_no_use_of_the_controls_leads_to_a_conflict(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(form_module, "View", lambda _: Mock(curves=None))  # pictures take long
    rows = FRAME[:200].rename(columns={"score": "p_1", "baseline": "other"})
    rows.assign(p_0=1 - rows.p_1).to_csv(path := tmp_path / "pair.csv", index=False)
    start = [{}, {"score": "OTHER", "second": 1, "lower_is_positive": ["p_1", True]}][seed % 2]
    form, rng = explorers.YourPredictions(path, **start), random.Random(seed)
    for _ in range(100):
        name = rng.choice(list(MOVES))
        value = rng.choice(MOVES[name])
        if name == "threshold":
            if form._report:  # as the slider would
                form.controls[name] = Mock(value=value)
                form._changed(name)
        else:
            setattr(form.controls[name], "label" if isinstance(value, str) else "value", value)
        if not form._report:
            assert "in at least two groups" in form.report
            continue
        assert eval(line(form, "Call").removeprefix("Call: ")).report == form.report
        assert form.controls["lower_is_positive"].value == (form._report.model.sign < 0)
        if name == "lower_is_positive":
            assert form.controls[name].value == value


def test_the_sliders_last_stop_is_taken():
    form = explorers.YourPredictions(FILES / "just_over_one.csv")
    form.controls["threshold"].value = form.controls["threshold"].options[-1][1]
    assert "0 of 3 positives are flagged" in form.report


def refuse(path, *_):
    raise PermissionError(errno.EACCES, "Permission denied", str(path))


@pytest.mark.parametrize("step", ["write_bytes", "replace"])
def test_a_write_that_fails_names_the_users_file(step, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, step, refuse)
    with pytest.raises(
        SystemExit, match=re.escape(f"denied: {str(tmp_path / 'out.html')!r}") + "$"
    ):
        cli.main(["report", str(EXAMPLE), "--out", str(tmp_path / "out.html")])
    with pytest.raises(PermissionError) as caught:
        folder.fill(tmp_path, {"a.html": b""}, ".rocedu-site.json", {})
    assert caught.value.filename == str(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_nor_does_a_full_disk_or_a_file_in_the_way_name_a_draft(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    with pytest.raises(FileExistsError) as caught:
        folder.save(tmp_path / "file/out.html", b"")
    assert caught.value.filename == str(tmp_path / "file")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match="No space") as caught:
        folder.save(tmp_path / "out.html", b"")
    assert caught.value.filename == str(tmp_path)
