"""Which columns are chosen, and what is said when more than one reading is possible."""

import numpy as np
import pandas as pd
import pytest

from rocedu._reading import read_predictions
from rocedu._reading.source import load_table
from rocedu._reading.table import Table

P = [0.1, 0.1, 0.2, 0.2, 0.3, 0.6, 0.9]
Q = [0.9, 0.9, 0.8, 0.8, 0.7, 0.4, 0.1]  # 1 - P
Y = [0, 0, 0, 1, 0, 1, 1]
CUT = [0, 0, 0, 0, 0, 1, 1]
FLAG = [1, 0, 1, 0, 0, 1, 0]
AGE = [31, 58, 44, 31, 70, 25, 63]
RATING = [1, 2, 2, 3, 4, 5, 5]
SHUFFLED = [3, 0, 6, 1, 5, 2, 4]


def csv(columns):
    return pd.DataFrame(columns).to_csv(index=False).encode()


def spelled(no, yes):
    return [yes if y else no for y in Y]


@pytest.mark.parametrize(
    ("columns", "score", "label"),
    [
        ({"n": SHUFFLED, "xgb": P, "sick": Y}, "xgb", "sick"),
        ({"PassengerId": AGE, "xgb": P, "sick": Y}, "xgb", "sick"),
        ({"": range(7), "stars": RATING, "sick": Y}, "stars", "sick"),
        ({"id": range(7), "score": range(1, 8), "sick": Y}, "score", "sick"),
        ({"age": AGE, "smoker": FLAG, "y_score": P, "yTrue": Y}, "y_score", "yTrue"),
        ({"xgb": P, "sick": Y, "epoch": 3, "note": "ok"}, "xgb", "sick"),
        ({"y_true": Y, "y_pred": FLAG}, "y_pred", "y_true"),
        ({"p": P, "label": Y, "predicted_label": FLAG}, "p", "label"),
        ({"score": P, "label": CUT}, "score", "label"),
        ({"age": AGE, "prob_pos": P, "prob_neg": Q, "y": Y}, "prob_pos", "y"),
        ({"y": spelled(-1, 1), "p_-1": Q, "p_1": P}, "p_1", "y"),
        ({"y": Y, "0": Q, "1": P}, "1", "y"),
        ({"a": 0.3, "b": Y}, "a", "b"),
        ({"<b>$x_1$": P, "a\\b": Y}, "<b>$x_1$", "a\\b"),
    ],
)
def test_one_reading(columns, score, label):
    read = read_predictions(csv(columns))
    assert (read.score_column, read.label_column) == (score, label)
    assert read.scores.tolist() == pd.DataFrame(columns)[score].tolist()


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"stars": RATING, "xgb": P, "y": Y}, "'stars' and 'xgb'.*score="),
        ({"score": Q[::-1], "new_score": P, "y": Y}, "'score' and 'new_score'.*score="),
        ({"credit_score": AGE, "xgb": P, "y": Y}, "'credit_score' and 'xgb'.*score="),
        ({"age": AGE, "prediction": FLAG, "y": Y}, "'age' and 'prediction'.*score="),
        ({"a": P, "b": Q, "y": Y}, "sum to 1.*score="),
        ({"n": range(7), "y": Y}, "no scores.*score="),
        ({"a": FLAG, "b": Y}, "no scores.*score="),
        ({"age": AGE, "score": [f"tensor({p})" for p in P], "y": Y}, r"'tensor\(0.1\)' on line 2"),
        ({"p": P, "smoker": FLAG, "sick": Y}, "'smoker' and 'sick'.*label="),
        ({"p": P, "smoker": FLAG, "sick": [*Y[:6], 11]}, "'smoker' and 'sick'.*label="),
        ({"p": P, "smoker": FLAG, "label": RATING}, "'label' has .*'3' .first on line 5"),
        ({"p": P, "sick": 0}, "'sick' has only '0'"),
        ({"p": P, "label": CUT, "observed": 0}, "'observed' has only '0'"),
        ({"p": P, "label": CUT, "observed": ""}, "'observed' has no values"),
        ({"p": P, "y": spelled(1, 2)}, "'1' and '2'.*positive="),
        ({"p": P, "y": spelled("N", "Y")}, "'N' and 'Y'.*positive="),
        ({"p": [0.1, 0.2, 0.3, "", 0.4, "", ""], "y": Y}, "no score for any row of class '1'"),
    ],
)
def test_no_single_reading(columns, message):
    with pytest.raises(ValueError, match=message):
        read_predictions(csv(columns))


@pytest.mark.parametrize(
    ("columns", "label", "message"),
    [
        ({"points": [3, 90, 14, 55, 60, 71, 8], "y": Y}, "y", "as ids do.*score="),
        ({"p": P, "predicted": CUT}, "predicted", "may be the model's decision.*label="),
        ({"p": P, "label": [0, 0, 0, 1, 1, 1, 1], "sick": FLAG}, "sick", "passed over 'label'"),
    ],
)
def test_a_doubtful_choice_warns(columns, label, message):
    with pytest.warns(UserWarning, match=message):
        assert read_predictions(csv(columns)).label_column == label
    read_predictions(csv(columns), score=0, label=label)


@pytest.mark.parametrize(
    ("no", "yes", "positive"),
    [
        ("0.0", "1.0", None),
        ("0.000", "1.000", None),
        ("0,000", "1,000", None),
        ("-1.000", "1.000", 1),
        ("-1", "+1", None),
        ("FALSE", "True", None),
        ("Negative", "POSITIVE", None),
        ("1", "2", 2),
        ("1", "2", "2.0"),
        ("2", "1", np.int64(1)),
        ("no", "yes", True),
        ("1", "0", False),
        ("False", "True", 1),
        ("-", "+", "+"),
        ("None", "Severe", "severe"),
        ("sain", "ble\u0301ssé", "BLÉSSÉ"),
    ],
)
def test_classes(no, yes, positive):
    read = read_predictions(csv({"p": P, "y": spelled(no, yes)}), positive=positive)
    assert (read.labels.tolist(), read.positive) == (Y, yes)


def test_the_positive_class_picks_its_probability():
    data = csv({"y": spelled("not spam", "spam"), "p_not_spam": Q, "p_spam": P})
    assert read_predictions(data, positive="spam").score_column == "p_spam"
    assert read_predictions(data, positive="not spam").score_column == "p_not_spam"
    # Here p_1 is the second class's column, not the column of the class "1".
    with pytest.raises(ValueError, match="sum to 1"):
        read_predictions(csv({"y": spelled(1, 2), "p_0": Q, "p_1": P}), positive=1)


@pytest.mark.parametrize("kind", [int, bool])
@pytest.mark.parametrize("given", [{"score": "a"}, {"score": 0, "label": "B"}])
def test_hard_labels_as_scores(kind, given):
    read = read_predictions(csv({"a": map(kind, FLAG), "b": map(kind, Y)}), **given)
    assert (read.scores.tolist(), read.labels.tolist()) == (FLAG, Y)


def test_a_wide_table():
    rng = np.random.default_rng(0)
    columns = {f"x{i}": np.where(rng.random(60) < 0.2, np.nan, rng.random(60)) for i in range(80)}
    columns |= {"Score": rng.random(60), "flag": rng.integers(0, 2, 60), "Label": [0, 1] * 30}
    read = read_predictions(csv(columns))
    assert (read.scores.tolist(), read.label_column) == (columns["Score"].tolist(), "Label")


def test_a_short_wide_table_is_not_rebuilt_for_each_column(monkeypatch):
    built, build = [], Table.__init__
    monkeypatch.setattr(Table, "__init__", lambda *a, **k: built.append(build(*a, **k)))
    columns = {f"x{i}": [0, 1, 0, 1, 0, 1, 7 + i] for i in range(50)}
    assert read_predictions(csv(columns | {"score": P, "label": Y})).labels.tolist() == Y
    assert len(built) <= 4


def test_repeated_names():
    data = b",p,p,y\n0,0.1,0.3,0\n1,0.2,0.1,1\n2,0.3,0.2,0\n"
    assert load_table(data).names == ["column 0", "p (column 1)", "p (column 2)", "y"]
    with pytest.raises(ValueError, match="positions 1 and 2"):
        read_predictions(data, score="p")
    for score in 2, "p (column 2)":
        assert read_predictions(data, score=score).scores.tolist() == [0.3, 0.1, 0.2]


@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        ({"score": "q"}, ValueError, "score='q' is not in the file, which has 'p' and 'y'"),
        ({"label": 2}, ValueError, "position from 0 to 1"),
        ({"label": -1}, ValueError, "position from 0 to 1"),
        ({"score": "y", "label": 1}, ValueError, "both name column 'y'"),
        ({"score": 1, "label": 0}, ValueError, "exactly two classes, but 'p' has"),
        ({"positive": "yes"}, ValueError, "'0' and '1', and positive='yes' is neither"),
        ({"score": True}, TypeError, "score must be"),
        ({"label": 1.0}, TypeError, "label must be"),
        ({"positive": [1]}, TypeError, "positive must be"),
    ],
)
def test_bad_arguments(given, error, message):
    with pytest.raises(error, match=message):
        read_predictions(csv({"p": P, "y": Y}), **given)
