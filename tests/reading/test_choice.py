"""Which columns are chosen, and what is said when more than one reading is possible."""

import numpy as np
import pandas as pd
import pytest

from rocedu._reading import read_predictions
from rocedu._reading.names import STANDARD
from rocedu._reading.source import load_table
from rocedu._reading.table import Table
from tests.course.notebooks import ROOT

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
        ({"age": AGE, "smoker": FLAG, "Y score": P, "yTrue": Y}, "Y score", "yTrue"),
        ({"score": P, "new_score": Q, "label": Y, "said": CUT}, "score", "label"),
        ({"age": AGE, "prob_pos": P, "prob_neg": Q, "y": Y}, "prob_pos", "y"),
        ({"y": spelled(-1, 1), "p_-1": Q, "p_1": P}, "p_1", "y"),
        ({"y": Y, "0": Q, "1": P}, "1", "y"),
        ({"y_true": Y, "y_pred": FLAG}, "y_pred", "y_true"),
        ({"": SHUFFLED, "stars": RATING, "sick": Y}, "stars", "sick"),
        ({"a": 0.3, "b": Y}, "a", "b"),
        ({"<b>$x_1$": P, "a\\b": Y}, "<b>$x_1$", "a\\b"),
    ],
)
def test_a_standard_name_a_pair_or_two_columns(columns, score, label):
    read = read_predictions(csv(columns))
    assert (read.score_column, read.label_column) == (score, label)
    assert read.scores.tolist() == pd.DataFrame(columns)[score].tolist()


def test_the_docs_print_the_standard_names():
    page = (ROOT / "docs/prediction-files.md").read_text(encoding="utf-8")
    for names in STANDARD.values():
        assert ", ".join(f"`{name}`" for name in names.split()) in page


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"id": range(7), "xgb": P, "y": Y}, "score='id' or score='xgb'"),
        ({"score": Q, "probability": P, "y": Y}, "score='score' or score='probability'"),
        ({"age": AGE, "prediction": FLAG, "y": Y}, "score='age' or score='prediction'"),
        ({"a": P, "b": Q, "y": Y}, "score='a' or score='b'"),
        ({"p_0": P, "p_1": P, "y": Y}, "score='p_0' or score='p_1'"),
        ({"a": FLAG, "b": Y}, "label='a' or label='b'"),
        ({"score": P, "smoker": FLAG, "churn": Y}, "label='smoker' or label='churn'"),
        ({"score": P, "label": CUT, "observed": Y}, "label='label' or label='observed'"),
        ({"id": range(7), "score": P, "age": AGE}, "no column of true labels"),
        ({"age": AGE, "score": [f"tensor({p})" for p in P], "y": Y}, r"'tensor\(0.1\)' on line 2"),
        ({"p": P, "smoker": FLAG, "label": RATING}, "'label' has .*'3' .first on line 5"),
        ({"score": P, "sick": 0}, "'sick' has only '0'"),
        ({"p": P, "y": spelled(1, 2)}, "'1' and '2'.*positive="),
        ({"p": P, "y": spelled("N", "Y")}, "'N' and 'Y'.*positive="),
        ({"p": [0.1, 0.2, 0.3, "", 0.4, "", ""], "y": Y}, "no score for any row of class '1'"),
    ],
)
def test_all_else_is_asked(columns, message):
    with pytest.raises(ValueError, match=message):
        read_predictions(csv(columns))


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
    with pytest.raises(ValueError, match="score='p_0' or score='p_1'"):
        read_predictions(csv({"y": spelled(1, 2), "p_0": Q, "p_1": P}), positive=1)


@pytest.mark.parametrize("kind", [int, bool])
@pytest.mark.parametrize("given", [{"score": "a"}, {"score": 0, "label": "B"}])
def test_hard_labels_as_scores(kind, given):
    read = read_predictions(csv({"a": map(kind, FLAG), "b": map(kind, Y)}), **given)
    assert (read.scores.tolist(), read.labels.tolist()) == (FLAG, Y)


@pytest.mark.parametrize("given", [{}, {"label": 1}])
@pytest.mark.parametrize("label", ["label", "sold"])
@pytest.mark.parametrize("ids", [range(7), SHUFFLED, [*SHUFFLED[:6], None]])
def test_the_other_column_may_be_an_id(ids, label, given):
    frame = pd.DataFrame({"case": ids, label: Y})
    for source in frame, csv(frame), frame.to_csv().encode():
        with pytest.raises(ValueError, match=r"may be an id.*score='case'"):
            read_predictions(source, **dict.fromkeys(given, label))
    with pytest.raises(ValueError, match="score='column 0'"):
        read_predictions(frame.to_csv(index=False, header=False).encode(), **given)


@pytest.mark.parametrize(
    ("name", "scores", "given"),
    [
        ("score", SHUFFLED, {}),
        ("rank", SHUFFLED, {"score": "rank"}),
        ("rank", SHUFFLED, {"score": 0}),
        ("stars", RATING, {}),
        ("margin", [*SHUFFLED[:6], 0.5], {}),
    ],
)
def test_scores_that_are_named_tied_or_fractions_are_no_ids(name, scores, given):
    assert read_predictions(csv({name: scores, "sold": Y}), **given).scores.tolist() == scores


@pytest.mark.filterwarnings("ignore:Left out 1 row")
@pytest.mark.parametrize("truth", [Y, spelled("kept", "returned")])
@pytest.mark.parametrize("scores", [P, Q, CUT, [None, *P[1:]]])
@pytest.mark.parametrize("name", ["label", "Target"])
def test_a_label_that_is_the_score_cut_at_a_threshold(name, scores, truth):
    data = csv({"score": scores, name: CUT, "fate": truth})
    for given in {}, {"score": "score"}, {"decision": False}:
        with pytest.raises(ValueError, match=f"cut at a threshold.*label='fate' or label='{name}'"):
            read_predictions(data, **given)
    assert read_predictions(data, label=name).label_column == name


@pytest.mark.parametrize("others", [{}, {"age": AGE}, {"stars": RATING}, {"fold": 1}])
def test_a_perfect_score_with_no_other_two_classes(others):
    assert read_predictions(csv({"score": P, "label": CUT} | others)).labels.tolist() == CUT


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
