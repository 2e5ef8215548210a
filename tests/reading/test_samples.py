"""The sample files, most of which hold the seven points."""

import io
import re
import subprocess
import sys
from pathlib import Path

import pytest
import torch

from rocedu import roc_auc
from rocedu._reading import read_predictions
from rocedu._reading.choice import choose
from rocedu._reading.source import load_table

FILES = Path(__file__).parent / "files"
SCORES = [0.1, 0.1, 0.2, 0.2, 0.3, 0.6, 0.9]
LABELS = [0, 0, 0, 1, 0, 1, 1]


def assert_seven_points(read, *choices):
    assert (read.scores.tolist(), read.labels.tolist()) == (SCORES, LABELS)
    assert (read.score_column, read.label_column, read.positive) == choices


@pytest.mark.parametrize(
    ("name", "choices", "first_line"),
    [
        ("clean.csv", ("score", "label", "1"), 2),
        ("quoted_decimal_comma.csv", ("risk", "event", "1"), 2),
        ("percent_yes_no.csv", ("Chance", "Bought", "Yes"), 2),
    ],
)
def test_files_that_need_no_help(name, choices, first_line):
    read = read_predictions(FILES / name)
    assert_seven_points(read, *choices)
    assert read.lines.tolist() == list(range(first_line, first_line + 7))
    assert read.scores.dtype == torch.float64
    assert read.labels.dtype == read.lines.dtype == torch.int64


def test_margins_without_a_header():
    read = read_predictions(FILES / "margins_no_header.txt")
    assert read.scores.tolist() == [-1.5, -1.5, -0.5, -0.5, 0.5, 3.5, 6.5]
    assert read.labels.tolist() == LABELS
    assert read.lines.tolist() == [1, 2, 3, 4, 5, 6, 7]
    assert repr(read) == "Predictions(7 rows, score_column=1, label_column=0, positive='+1')"


def test_named_classes():
    with pytest.raises(ValueError, match=r"'Healthy' and 'Affected'.*positive="):
        read_predictions(FILES / "named_classes.csv")
    read = read_predictions(FILES / "named_classes.csv", positive=" affected")
    assert_seven_points(read, "pred", "diagnosis", "Affected")


def test_two_models():
    with pytest.raises(ValueError, match=r"score='old_model' or score='new_model'"):
        read_predictions(FILES / "two_models.csv")
    for score in "new_model", " NEW model ", 2:
        read = read_predictions(FILES / "two_models.csv", score=score)
        assert_seven_points(read, "new_model", "truth", "1")


def test_missing_cells():
    with pytest.warns(UserWarning, match=r"2 rows .* lines 5 and 6") as caught:
        read = read_predictions(FILES / "missing_cells.csv")
    assert_seven_points(read, "score", "label", "1")
    assert read.lines.tolist() == [2, 3, 4, 7, 8, 9, 10]
    assert caught[0].filename == __file__


def test_every_kind_of_source():
    path = FILES / "percent_yes_no.csv"
    data = path.read_bytes()
    streams = io.BytesIO(data), io.StringIO(data.decode())
    for source in str(path), data, bytearray(data), memoryview(data), *streams:
        assert_seven_points(read_predictions(source), "Chance", "Bought", "Yes")
    assert path.read_bytes() == data


def test_one_table_serves_many_choices():
    table = load_table(FILES / "two_models.csv")
    assert table.names == ["truth", "old_model", "new_model"]
    assert [column.known_pair for column in table.columns] == [("0", "1"), None, None]
    first = choose(table, score=2)
    assert (first.score.position, first.label.position) == (2, 0)
    first.read.scores.zero_(), first.read.lines.zero_()
    again = choose(table, score=2, positive="0").read
    assert (again.scores.tolist(), again.lines[0]) == (SCORES, 2)
    assert again.labels.tolist() == [1 - label for label in LABELS]


def test_importing_loads_no_file_library():
    heavy = "{'pandas', 'openpyxl', 'chardet'} & set(sys.modules)"
    code = f"import sys, rocedu._reading; sys.exit(bool({heavy}))"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=FILES.parents[2])


# Each file's answers to the reader's questions, in the order that it asks them, and its AUC.
ANSWERS = {
    "column_for_each_class.csv": ({"positive": 2, "score": "prediction_2"}, 0.875),
    "confidence.csv": ({"decision": "pred"}, 1),
    "decision_beside_the_truth.csv": ({"label": "returned"}, 0.75),
    "decision_for_truth.csv": ({"label": "Late"}, 1),
    "feature_named_status.csv": ({"label": "churn"}, 5 / 6),
    "features_and_probability.csv": ({"label": "class", "score": "fitted.probability"}, 0.875),
    "spreadsheet_export.csv": ({"label": "Défaut", "score": "Probabilité"}, 0.875),
    "hard_predictions.csv": ({"score": "model_a"}, 5 / 6),
    "id_and_label.csv": ({"score": "CaseId"}, 7 / 9),
    "index_and_two_probabilities.csv": ({}, 0.875),
    "label_is_the_decision.csv": ({"label": "observed"}, 0.875),
    "merged_visits.xlsx": ({}, 0.7),
    "no_labels.csv": ({"label": "sex"}, 5 / 6),
    "no_truth.csv": ({"label": "sex"}, 2 / 3),
    "perfect_model.csv": ({"label": "y_true"}, 1),
    "plus_minus.csv": ({"label": "result", "positive": "+"}, 5 / 6),
    "scores_in_a_list.jsonl": ({"positive": 0, "score": "predicted_scores.0"}, 57 / 64),
    "unrelated_yes_no.csv": (
        {"label": "diagnosis", "positive": "cancer", "score": "marker"},
        0.875,
    ),
}


@pytest.mark.filterwarnings("ignore:Took .* against the rest")
@pytest.mark.parametrize("name", ANSWERS)
def test_a_file_asks_until_it_has_its_right_value(name):
    (answers, right), given = ANSWERS[name], {}
    for argument, value in answers.items():
        with pytest.raises(ValueError, match=f"{argument}=") as asked:
            read_predictions(FILES / name, **given)
        assert re.search(rf"\b{argument}=(?!')|{argument}={value!r}", str(asked.value))
        given[argument] = value
    read = read_predictions(FILES / name, **given)
    assert roc_auc(read.scores, read.labels) == pytest.approx(right)
