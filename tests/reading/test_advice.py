"""Every message that says what to do. Each test does just that, and gets the right AUC.

In each file the tempting choice, such as the first candidate or leaving a row out, is wrong.
"""

import bz2
import gzip
import io
import json
import re

import numpy as np
import pandas as pd
import pytest

from rocedu import read_predictions
from rocedu._reading import source
from tests.reading.test_choice import AGE, CUT, FLAG, P, Q, Y, csv, spelled
from tests.reading.test_no_guess import REST, auc
from tests.reading.test_samples import FILES
from tests.reading.test_workbook import book, saved

RIGHT = 0.875  # of the seven points
SEVEN = csv({"p": P, "y": Y})
PERFECT = [0.1, 0.1, 0.2, 0.7, 0.3, 0.6, 0.9]
VERSIONS = [f"v{p}" for p in P]
THREE = ["tit", "wren", "tit", "owl", "wren", "owl", "owl"]


def said(kind, pattern, data, **given):
    """The message, which must hold up no value as an example that the user did not give."""
    if kind is UserWarning:
        with pytest.warns(kind, match=pattern) as caught:
            read_predictions(data, **given)
        message = " ".join(str(each.message) for each in caught)
    else:
        with pytest.raises(kind, match=pattern) as error:
            read_predictions(data, **given)
        message = str(error.value)
    for name, value in re.findall(r"\b(score|label|positive|decision|sheet)=(['\w]+)", message):
        assert repr(given.get(name)) == value
    return message


# The message, the file's columns, and the arguments that it asks for.
ARGUMENTS = {
    "'age' and 'xgb'. Say which with score=": ({"age": AGE, "xgb": P, "y": Y}, {"score": "xgb"}),
    "'a' and 'b'. They sum to 1.*score=": ({"a": Q, "b": P, "y": Y}, {"score": "b"}),
    "another column with score=": ({"score": VERSIONS, "xgb": P, "y": Y}, {"score": "xgb"}),
    "'smoker' and 'sick'.*label=": ({"p": P, "smoker": FLAG, "sick": Y}, {"label": "sick"}),
    "choose another with label=": ({"p": P, "class": THREE, "sick": Y}, {"label": "sick"}),
    "'a' and 'b'. Say which is positive": ({"p": P, "y": spelled("a", "b")}, {"positive": "b"}),
    "or set another label=": ({"p": P, "class": list("abbaaba"), "sick": Y}, {"label": "sick"}),
    "against the rest, set positive=": ({"p": P, "y": THREE}, {"positive": "owl"}),
    "set label= and positive=": ({"p": P, "bird": THREE}, {"label": "bird", "positive": "owl"}),
}


@REST
@pytest.mark.parametrize("pattern", ARGUMENTS)
def test_an_argument_settles_it(pattern):
    columns, advised = ARGUMENTS[pattern]
    said(ValueError, pattern, csv(columns))
    assert auc(csv(columns), **advised) == RIGHT


def test_pass_a_name_or_a_position():
    data = csv({"p ": Q, "p": P, "y": Y})
    said(ValueError, r"'q' is not in the file, .* 'p \(column 1\)'.*Pass one", data, score="q")
    said(ValueError, "positions 0 and 1.*a position from 0", data, score="p")
    assert auc(data, score="p (column 1)") == auc(data, score=1) == RIGHT


def test_ids_taken_for_scores():
    data = csv({"case": [9, 4, 70, 2, 33, 8, 5], "index": [1, 1, 2, 2, 3, 6, 9], "y": Y})
    said(UserWarning, "from 'case', .* as ids do. Set score=", data)
    assert auc(data, score="index") == RIGHT


@pytest.mark.parametrize("feature", ["age", "risk_age"])
@pytest.mark.parametrize(
    ("name", "low", "high"), [("score", 2, 5), ("model_a", 0, 1), ("model_a", "no", "yes")]
)
def test_a_feature_taken_for_scores_of_two_values(feature, name, low, high):
    data = csv({name: [(low, high)[each] for each in CUT], feature: AGE, "label": Y})
    said(UserWarning, f"from '{feature}', though they may be in '{name}'. Set score=", data)
    assert auc(data, score=name) == pytest.approx(5 / 6)


def test_a_decision_made_from_the_scores_casts_no_doubt_on_them():
    assert auc(csv({"marker": P, "model_a": CUT, "label": Y}), label="label") == RIGHT


@REST
def test_a_feature_taken_for_the_truth():
    path = FILES / "unrelated_yes_no.csv"
    said(UserWarning, "classes in 'diagnosis' too. Set label=", path)
    said(ValueError, "set positive=", path, label="diagnosis")
    assert auc(path, label="diagnosis", positive="cancer") == RIGHT


def test_name_the_scores():
    data = csv({"n": range(7, 0, -1), "rank": [1, 2, 3, 4, 5, 6, 7], "y": Y})
    said(ValueError, "no scores in 'n', 'rank' and 'y'. Name them with score=", data)
    assert auc(data, score="rank") == pytest.approx(11 / 12)


def test_a_perfect_model_beside_a_feature():
    data = csv({"p": PERFECT, "smoker": FLAG, "sick": Y})
    said(UserWarning, "passed over 'sick'.*Set label=", data)
    assert auc(data, label="sick") == 1


def test_the_models_decision_beside_a_truth_of_three_classes():
    data = csv({"score": P, "predicted": CUT, "grade": [0, 1, 0, 2, 1, 2, 2]})
    said(UserWarning, "from 'predicted', though it is only.*Set label=", data)
    with pytest.warns(UserWarning, match="against the rest"):
        assert auc(data, label="grade", positive=2) == RIGHT


@REST
def test_a_column_for_each_class():
    path = FILES / "column_for_each_class.csv"
    said(ValueError, "'prediction_0', 'prediction_1' and 'prediction_2'.*score=", path, positive=2)
    assert auc(path, positive=2, score="prediction_2") == 0.875


@pytest.mark.parametrize("score", [None, "logit_0", "logit_1", 1])
def test_two_logits(score):
    path = FILES / "two_logits.csv"
    pattern = "difference, the positive class's minus the other: add that column, and name it"
    said(ValueError if score is None else UserWarning, pattern, path, score=score)
    frame = pd.read_csv(path)
    for name in "difference", "logit_difference":
        mended = csv(frame.assign(**{name: frame.logit_1 - frame.logit_0}))
        assert auc(mended, score=name) == 1


@REST
def test_scores_in_a_list():
    path = FILES / "scores_in_a_list.jsonl"
    listed = "'predicted_scores.0', 'predicted_scores.1'.* 'predicted_scores.2'"
    said(ValueError, f"'predicted_label' holds classes.*{listed}", path, positive=0)
    said(
        ValueError,
        "a list.*name, a dot and the position from 0",
        path,
        positive=0,
        score="predicted_scores",
    )
    assert auc(path, positive=0, score="predicted_scores.0") == 57 / 64


def test_a_list_in_a_cell_of_text():
    lists = [[q, p] for q, p in zip(Q, P, strict=True)]
    said(ValueError, "a list.*a column of its own", csv({"probs": lists, "y": Y}))
    assert (
        auc(csv({"probs": lists, "one": [each[1] for each in lists], "y": Y}), score="one") == RIGHT
    )


@REST
def test_class_numbers_under_another_name():
    columns = {"guess": [0, 2, 1, 1, 0, 2, 0], "y": [0, 1, 0, 2, 1, 2, 2]}
    said(UserWarning, "holds the classes of 'y'. Set score=", csv(columns), positive=2)
    assert auc(csv(columns | {"p": P}), positive=2, score="p") == RIGHT


def test_name_the_decision():
    path = FILES / "decision_named_label.csv"
    said(UserWarning, "predictions with decision=, and the truth with label=", path)
    assert auc(path, decision="Label", label="Renewed") == RIGHT


@REST
def test_a_decision_among_three_classes():
    columns = {"y": THREE, "said": THREE[::-1], "confidence": [0.9, 0.9, 0.8, 0.8, 0.7, 0.6, 0.9]}
    said(ValueError, "Save the score of 'owl'", csv(columns), positive="owl", decision="said")
    assert auc(csv(columns | {"p_owl": P}), positive="owl", score="p_owl") == RIGHT


def test_add_the_labels():
    said(ValueError, "no label column.*Add the true labels", csv({"id": range(7), "p": P}))
    assert auc(csv({"id": range(7), "p": P, "sick": Y})) == RIGHT


def with_cells(*cells, separator=";"):
    rows = [f"{cell}{separator}{y}" for cell, y in zip(cells, Y, strict=True)]
    return "\n".join([f"score{separator}y", *rows]).encode()


# The message, the file, and the edit that it asks for.
EDITS = [
    ("below all the others", with_cells("<15", "<15", 20, 20, 30, 60, 90), b"<15", b"0"),
    ("one above all", with_cells(10, 10, 20, 20, 30, 60, ">80"), b">80", b"99"),
    (
        "infinite.*below all the others",
        with_cells("-inf", "-inf", -3, -3, -2, -1, 0),
        b"-inf",
        b"-9",
    ),
    ("infinite.*one above all", with_cells(*P[:6], "1e999"), b"1e999", b"2"),
    ("not a number. Mend the cell", with_cells(*P[:6], "O.9"), b"O.9", b"0.9"),
    (
        "as a percentage, or",
        with_cells("10%", "10%", "20%", "20%", "30%", "60%", 0.9),
        b"0.9",
        b"90%",
    ),
    ("Use one of them throughout", with_cells(*P[:6], "0,9"), b"0,9", b"0.9"),
    ("without thousands separators", with_cells(1, 1, 2, 2, 30, 600, "1.200"), b"1.200", b"1200"),
    ("another number of decimals", with_cells(1, 1, 2, 2, "2,125", 6, 9), b"2,125", b"2,1250"),
    ("Mend it", SEVEN.replace(b"0.9,1", b"0.9,l"), b",l", b",1"),
    ("Add the missing cells", SEVEN.replace(b"0.9,1", b"0.9"), b"0.9", b"0.9,1"),
    (
        "quotes around",
        b"n,p,y\n" + re.sub(rb"(?m)^0", b"a,0", SEVEN[4:]).replace(b"a,0.6", b"a,b,0.6"),
        b"a,b",
        b'"a,b"',
    ),
    ("Close or delete the quote", SEVEN.replace(b"0.3", b'"0.3'), b'"0.3', b"0.3"),
    ("Close or delete the quote", SEVEN.replace(b"0.3", b'"0.3'), b'"0.3', b'"0.3"'),
    ("Put a comma between", SEVEN.replace(b",", b"/"), b"/", b","),
]


@pytest.mark.parametrize(("pattern", "data", "old", "new"), EDITS, ids=[each[0] for each in EDITS])
def test_an_edit_mends_it(pattern, data, old, new):
    said(ValueError, pattern, data)
    assert auc(data.replace(old, new)) == RIGHT


def test_delete_a_total_that_looks_like_data():
    data = b"id,p,y\na,0.1,0\nb,0.5,0\nc,0.3,1\n"
    said(UserWarning, "Kept line 5, 'Total'. Delete it if", data + b"Total,0.9,1\n")
    assert auc(data) == 0.5


def test_save_the_formulas_results():
    rows = [["p", "y"], *zip([*P[:6], "=9/10"], Y, strict=True)]
    said(ValueError, "Open it in a spreadsheet program and save it", saved(book(data=rows)))
    assert auc(saved(book(data=rows), b"</f><v />", b"</f><v>0.9</v>")) == RIGHT


def test_say_which_sheet():
    sheets = {
        name: [["p", "y"], *zip(scores, Y, strict=True)]
        for name, scores in (("train", PERFECT), ("test", P))
    }
    data = saved(book(**sheets))
    said(ValueError, "'train' and 'test'. Say which with sheet=", data)
    said(ValueError, "Set sheet= to one of .'train', 'test'", data, sheet="valid")
    assert auc(data, sheet="test") == RIGHT
    said(ValueError, "Leave sheet= empty", SEVEN, sheet="test")
    assert auc(SEVEN) == RIGHT


def as_npy(frame):
    file = io.BytesIO()
    np.save(file, frame.to_numpy())
    return file.getvalue()


@pytest.mark.parametrize(
    ("save", "load"),
    [
        (lambda frame: frame.to_json(orient="records").encode(), json.loads),
        (
            lambda frame: bz2.compress(csv(frame)),
            lambda data: pd.read_csv(io.BytesIO(bz2.decompress(data))),
        ),
        (as_npy, lambda data: np.load(io.BytesIO(data))),
    ],
    ids=["json", "bzip2", "npy"],
)
def test_another_format(save, load):
    data = save(pd.DataFrame({"p": P, "y": Y}))
    said(ValueError, "Save the table as CSV, or pass a DataFrame", data)
    frame = pd.DataFrame(load(data)).add_prefix("column ")
    assert auc(frame) == auc(csv(frame)) == RIGHT


def test_name_the_encoding():
    data = SEVEN.decode().encode("utf-32-be")
    said(ValueError, "text that needs encoding=", data)
    assert auc(data, encoding="utf-32-be") == RIGHT


def test_save_only_two_columns(monkeypatch):
    monkeypatch.setattr(source, "MAX_BYTES", 1000)
    frame = pd.DataFrame({"text": "word " * 99, "p": P, "y": Y})
    said(ValueError, "Save only the score and label columns", gzip.compress(csv(frame)))
    assert auc(csv(frame[["p", "y"]])) == RIGHT
