import datetime
import errno
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn import metrics

from rocedu import auc_interval, compare_aucs, explorers, operating_point
from tests.course.looking import drawing, still
from tests.course.notebooks import ROOT, has_clear_edges
from tests.reference import cells

EXAMPLE = ROOT / "notebooks/example_predictions.csv"
FRAME = pd.read_csv(EXAMPLE)


@pytest.fixture
def form(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # where uploads are kept
    return explorers.YourPredictions(EXAMPLE)


def csv(**columns):
    return pd.DataFrame(columns).to_csv(index=False).encode()


def upload(form, content, name="mine.csv"):
    file = {"name": name, "type": "", "size": len(content), "content": memoryview(content)}
    form.controls["upload"].value = [file | {"last_modified": datetime.datetime.now()}]


def pick(form, **labels):
    for menu, label in labels.items():
        form.controls[menu].label = label


def test_the_form_uses_only_styles_that_colab_can_show(form):
    def styles(widget):
        own = {widget.style._model_name} if hasattr(widget, "style") else set()
        return own.union(*map(styles, getattr(widget, "children", ())))

    assert styles(form._view._widget) == {"DescriptionStyleModel", "ButtonStyleModel"}


def test_the_report_on_the_example(form):
    assert "1,000 rows" in form.report
    assert f"AUC {metrics.roc_auc_score(FRAME.label, FRAME.score):.3f}" in form.report
    ap = metrics.average_precision_score(FRAME.label, FRAME.score)
    assert re.search(rf"AP {ap:.3f} \(\S+ to \S+\), baseline 0.06", form.report)
    assert f"negatives: line {FRAME.score[FRAME.label == 0].idxmax() + 2} (" in form.report
    assert f"positives: line {FRAME.score[FRAME.label == 1].idxmin() + 2} (" in form.report


def test_the_slider_runs_from_flagging_all_to_flagging_none(form):
    slider, pictures, seen = form.controls["threshold"], set(), []
    last = len(slider.options) - 1
    for index in [*range(0, last, 12), last]:
        slider.index = index
        tp, fp, _, fn = cells(FRAME.score, FRAME.label, slider.value)
        numbers = form._view.curves.numbers
        assert (numbers["misses"], numbers["false alarms"]) == (str(fn), str(fp))
        assert has_clear_edges(still(form._view.curves))
        pictures.add(drawing(form._view.curves))
        seen.append(tp + fp)
    assert (seen[0], seen[-1], len(pictures)) == (1000, 0, len(seen))


def test_the_pictures_of_risks_follow_the_scores_and_not_the_threshold(form):
    def pictures(form):
        return re.findall(r'src="(.*?)"', form._view._below.value)

    before = pictures(form)
    form.controls["threshold"].value = 0.3
    assert len(before) == 2
    assert pictures(form) == before
    pick(form, score="baseline")
    assert pictures(form) == pictures(explorers.YourPredictions(EXAMPLE, score="baseline"))
    assert set(pictures(form)).isdisjoint(before)


def test_each_menu(form):
    auc = metrics.roc_auc_score(FRAME.label, FRAME.baseline)
    before = still(form._view.curves).tobytes()
    pick(form, score="baseline")
    assert f"AUC {auc:.3f}" in form.report
    assert still(form._view.curves).tobytes() != before
    pick(form, positive="0")
    assert f"AUC {1 - auc:.3f}" in form.report
    pick(form, label="id")
    assert "990 more, and positive='0' is none of them" in form.report
    assert "AUC" not in form.report
    pick(form, label="label")
    assert f"AUC {1 - auc:.3f}" in form.report
    pick(form, positive="(automatic)")
    assert f"AUC {auc:.3f}" in form.report


def test_the_comparison_uses_the_lines_that_both_columns_fill(form):
    a, b = FRAME.score.mask(FRAME.index % 7 == 0), FRAME.baseline.mask(FRAME.index % 5 == 0)
    upload(form, csv(a=a, b=b, truth=FRAME.label))
    pick(form, score="a", second="b")
    both = a.notna() & b.notna()
    result = compare_aucs(a[both], b[both], FRAME.label[both])
    assert f"On the {both.sum()} rows with both scores" in form.report
    assert f"a difference of {result.difference:+.3f}" in form.report
    assert "Left out 143 rows" in form.report
    lacking = (a.notna() & b.isna()).sum()
    assert f"leaves out {lacking} rows with no score in “b”: lines 7, 12," in line(form, "Summary")


def test_errors_show_and_the_form_stays_usable(form, tmp_path):
    upload(form, b"")
    assert "Problem" in form.report
    assert "AUC" not in form.report
    assert form._view.curves is None
    form.controls["path"].value = str(tmp_path / "absent.csv")
    assert "absent.csv" in form.report.split("Problem")[1]
    path = tmp_path / "named.csv"
    path.write_bytes(csv(risk=[0.1, 0.6, 0.4, 0.9], state=["well", "well", "ill", "ill"]))
    form.controls["path"].value = f'"{path}"'
    assert "'well' and 'ill'. Say which is positive with positive=" in form.report
    pick(form, positive="ill")
    assert "AUC 0.750" in form.report


@pytest.mark.parametrize(
    ("scores", "labels", "warning"),
    [
        ([0, 0, 1, 0, 1, 1] * 20, [0, 0, 0, 1, 1, 1] * 20, "hard labels.*lesson 03"),
        ([0.9, 0.4, 0.6, 0.1] * 30, [0, 0, 1, 1] * 30, "below 0.5.*lesson 03"),
        ([0.1, 0.2, 0.6, 0.9] * 30, [0, 0, 1, 1] * 30, "exactly 1.*lesson 03"),
        ([0.1, 0.6, 0.4], [0, 0, 1], None),
        (FRAME.score, FRAME.label, "poor precision.*lessons 04 and 05"),
        ([0.1, 0.6, 0.4, 0.9] * 30, [0, 0, 1, 1] * 30, None),
    ],
)
def test_each_warning_comes_alone(scores, labels, warning):
    report = explorers.YourPredictions(csv(score=scores, label=labels)).report
    found = pd.Series([line for line in report.splitlines() if "Warning" in line], dtype=str)
    assert found.str.contains(warning or "").tolist() == ([True] if warning else [])


@pytest.mark.parametrize("name", ["<b>", "$x_1$", r"a\b $\nosuch$", "得点", "long name " * 9 + "!"])
def test_names_stay_text(form, name):
    upload(form, csv(**{name: [0.1, 0.6, 0.4, 0.9], "y": ["<i>", "<i>", "$", "$"]}), "<u>.csv")
    pick(form, positive="$")
    assert f"“{name}”" in form.report
    assert "AUC 0.750" in form.report
    page = form._view._above.value + form._view._below.value
    assert ("<u>" not in page, page.count("<b>")) == (True, page.count("</b>"))
    assert has_clear_edges(still(form._view.curves))


@pytest.mark.parametrize("scale", [0, 1e-12, -1e9])
def test_scores_of_any_size_are_drawn(form, scale):
    upload(form, csv(score=np.array([1, 6, 4, 9]) * scale, label=[0, 0, 1, 1]))
    pick(form, score="score")
    assert "Problem" not in form.report
    assert has_clear_edges(still(form._view.curves))


def test_a_replaced_picture_is_let_go(form):
    old = form._view.curves.player
    assert old.comm is not None
    pick(form, score="baseline")
    assert old.comm is None


def clinic():
    """Forty patients with five visits each. A low `ferritin` means ill, as a high `risk` does."""
    rng = np.random.default_rng(0)
    ill = np.repeat(np.arange(40) % 2, 5)
    signal = ill + np.repeat(rng.normal(size=40), 5)
    return pd.DataFrame(
        {
            "patient": np.repeat([10**18 + n for n in range(40)], 5),
            "ferritin": (50 - 9 * signal + rng.normal(size=200)).round(),
            "risk": signal + 2 * rng.normal(size=200),
            "state": np.where(ill, "ill", "well"),
            "confirmed": np.where(ill, "ill", "clear"),
        }
    )


CLINIC = clinic()
ILL = (CLINIC.state == "ill").to_numpy()
CHOSEN = {"score": "ferritin", "label": "state", "positive": "ill", "group": False}


def line(form, head):
    return next(text for text in form.report.splitlines() if text.startswith(head))


def test_a_dataframe_with_groups_and_a_marker_where_low_means_ill():
    form = explorers.YourPredictions(
        CLINIC, **CHOSEN | {"group": "patient"}, second="risk", lower_is_positive=True, threshold=45
    )
    found = auc_interval(-CLINIC.ferritin, ILL, groups=CLINIC.patient)
    interval = f"{found.auc:.3f} (95% interval {found.low:.3f} to {found.high:.3f}, from 40 groups"
    assert f"AUC {interval}" in form.report
    tpr = operating_point(-CLINIC.ferritin, ILL, -45, groups=CLINIC.patient).tpr
    rate = f"{tpr.value:.3f} ({tpr.low:.3f} to {tpr.high:.3f})"
    assert f"{rate}. {(CLINIC.ferritin[ILL] < 45).sum()} of 100" in line(form, "Sensitivity")
    assert f"line {CLINIC.ferritin[ILL].idxmax() + 1} (" in line(form, "Highest positives")
    gain = compare_aucs(-CLINIC.ferritin, CLINIC.risk, ILL, groups=CLINIC.patient)
    other = metrics.roc_auc_score(ILL, CLINIC.risk)
    for words in (
        "“state” was “ill”",
        interval,
        f"scores below 45 gave sensitivity {rate}",
        f"{found.auc:.3f} for “ferritin” (lower is positive) and {other:.3f} for “risk”",
        f"{gain.difference:+.3f} (95% interval {gain.low:+.3f} to {gain.high:+.3f}",
    ):
        assert words in line(form, "Summary")
    assert "Brier" not in form.report


def test_the_summary_counts_the_rows_left_out(form):
    assert "left out" not in line(form, "Summary")
    upload(form, csv(p=[0.1, None, 0.4, 0.3, 0.9, 0.5], y=[0, 0, 0, 1, 1, None]))
    assert "on 4 rows of mine.csv" in line(form, "Summary")
    assert "We left out 2 rows with no score in 'p' or no label in 'y': lines 3 and 7." in line(
        form, "Summary"
    )


def test_each_column_is_turned_by_itself():
    form = explorers.YourPredictions(CLINIC, **CHOSEN | {"score": "risk"}, second="ferritin")
    assert "The AUC of “ferritin” is below 0.5" in form.report
    form.controls["second_lower_is_positive"].value = True
    gain = compare_aucs(CLINIC.risk, -CLINIC.ferritin, ILL).difference
    assert f"a difference of {gain:+.3f}" in form.report
    pick(form, score="ferritin", second="risk")
    assert f"a difference of {-gain:+.3f}" in form.report
    assert "below 0.5" not in form.report
    assert form.controls["lower_is_positive"].value
    assert not form.controls["second_lower_is_positive"].value


@pytest.mark.parametrize(
    ("choices", "problem"),
    [
        ({"second": "nope"}, "second='nope' is not in the file"),
        ({"positive": "sick"}, "positive='sick' is neither"),
        ({"group": "state"}, "each class in at least two groups"),
        ({"group": "gaps"}, "has no id on line 4"),
    ],
)
def test_a_choice_that_cannot_be_met_gives_no_auc(choices, problem):
    frame = CLINIC.assign(gaps=CLINIC.risk.mask(CLINIC.index == 3))
    report = explorers.YourPredictions(frame, **CHOSEN | choices).report
    assert problem in report
    assert "AUC" not in report


def test_a_label_column_keeps_a_positive_class_that_fits():
    form = explorers.YourPredictions(CLINIC, **CHOSEN)
    pick(form, label="confirmed")
    assert "labels from “confirmed”. The positive class is “ill”" in form.report
    pick(form, positive="clear", label="state")
    assert "positive='clear' is neither" in form.report
    assert form.controls["positive"].label == "clear"
    pick(form, positive="well")
    assert "labels from “state”. The positive class is “well”" in form.report


def test_one_outlier_leaves_the_histograms_their_width():
    frame = CLINIC.assign(ferritin=CLINIC.ferritin.mask(CLINIC.index == 2, 99_999))
    form = explorers.YourPredictions(frame, **CHOSEN)
    axes = form._view.curves._axes[0]
    assert CLINIC.ferritin.max() <= axes.get_xlim()[1] < 1.1 * CLINIC.ferritin.max()
    assert "outliers" in axes.get_xlabel()
    assert "line 3 (99999)" in form.report


def fill_the_disk(path, content):
    path.write_text("half")
    raise OSError(errno.ENOSPC, "No space left")


def test_saving(form, tmp_path, monkeypatch):
    upload(form, csv(p=[0.1, 0.6, 0.4, 0.9], y=[0, 0, 1, 1]), "../my file.csv")
    (tmp_path / "my_file-report.html").write_text("mine")
    form.controls["save"].click()
    assert (tmp_path / "my_file-report.html").read_text() == "mine"
    saved = (tmp_path / "my_file-report-2.html").read_bytes()
    assert form.save("other.html").read_bytes() == saved
    text = BeautifulSoup(saved, "html.parser").get_text()
    assert all(each.partition(": ")[2] in text for each in form.report.splitlines())
    with monkeypatch.context() as full:
        full.setattr(Path, "write_bytes", fill_the_disk)
        with pytest.raises(OSError, match="No space"):
            form.save("third.html")
    with pytest.raises(ValueError, match="rocedu did not write that"):
        form.save("my_file-report.html")
    with pytest.raises(ValueError, match=r"must end in \.html"):
        form.save("mine.csv")
    upload(form, b"")
    with pytest.raises(ValueError, match="no report to save"):
        form.save("other.html")
    assert (tmp_path / "other.html").read_bytes() == saved


def test_the_call_reproduces_the_report(form, tmp_path):
    path = tmp_path / "it's mine.xlsx"
    with pd.ExcelWriter(path) as book:
        FRAME[:50].to_excel(book, sheet_name="old", index=False)
        CLINIC.assign(patient=CLINIC.index // 5).to_excel(book, sheet_name="new", index=False)
    form.controls["path"].value = str(path)
    form.controls["sheet"].value = "new"
    pick(form, score="ferritin", label="state", positive="ill", second="risk", group="patient")
    pick(form, by="confirmed")
    for name, value in {"lower_is_positive": True, "fn_cost": 2, "threshold": 44.25}.items():
        form.controls[name].value = value
    assert "Flag scores below 44.25." in form.report
    assert eval(line(form, "Call").removeprefix("Call: ")).report == form.report


def test_a_confidence_in_the_decision():
    form = explorers.YourPredictions(ROOT / "tests/reading/files/confidence.csv")
    for answer, auc in (("pred", "1.000"), ("False", "0.111")):
        assert f"decision={answer}" in explorers.YourPredictions(form._source).report.replace(
            "'", ""
        )
        pick(form, decision=answer)
        assert f"AUC {auc}" in form.report


def test_the_threshold_is_youdens_then_follows_the_costs_until_it_is_typed(form):
    fpr, tpr, _ = metrics.roc_curve(FRAME.label, FRAME.score)
    assert f"(TPR): {tpr[(tpr - fpr).argmax()]:.3f}" in form.report
    assert "highest Youden's index" in line(form, "Summary")
    form.controls["fn_cost"].value = -1
    assert "fn_cost must be finite and not negative" in form.report
    form.controls["fn_cost"].value = 5
    assert f"at {(940 * fpr + 5 * 60 * (1 - tpr)).min():.0f} in all" in line(form, "Summary")
    slider = form.controls["threshold"]
    slider.value = cheapest = slider.value
    assert "The threshold was given" in line(form, "Summary")
    assert (form.controls["fixed"].value, form.controls["fn_cost"].value) == (True, 0)
    form.controls["fn_cost"].value = 50
    assert slider.value < cheapest
    assert not form.controls["fixed"].value
    form.controls["specificity"].value = 90
    assert "For 90%, write 0.9" in form.report
    form.controls["specificity"].value = 0.9
    assert f"(TPR): {tpr[fpr <= 0.1].max():.3f}" in form.report
