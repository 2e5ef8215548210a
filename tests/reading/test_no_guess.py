"""Files that a guess would misread, each with its right value, and others of the same kinds."""

import json
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from rocedu import operating_point, read_predictions, roc_auc
from rocedu._reading.source import load_table
from tests.reading.test_choice import P, Q, Y, csv
from tests.reading.test_samples import FILES
from tests.reading.test_workbook import book, saved

REST = pytest.mark.filterwarnings("ignore:Took .* against the rest")


def auc(source, **given):
    read = read_predictions(source, **given)
    return float(roc_auc(read.scores, read.labels))


@pytest.mark.parametrize("given", [{}, {"score": "score", "label": "label"}])
def test_three_grades(given):
    assert len(read_predictions(FILES / "three_grades.csv", **given).scores) == 8
    assert auc(FILES / "three_grades.csv", **given) == 0.75


@pytest.mark.parametrize("names", [("score", "label"), ("grade", "sick")])
@pytest.mark.parametrize("classes", [(0, 1), (1, 2), ("well", "ill")])
def test_no_small_sorted_file_loses_a_row(names, classes):
    rng = np.random.default_rng(0)
    for size in rng.integers(5, 12, 40):
        grades = np.sort([1, 2, 3, *rng.integers(1, 4, size - 3)]).tolist()
        labels = [0, *rng.integers(0, 2, size - 2).tolist(), 1]
        data = csv(dict(zip(names, (grades, [classes[y] for y in labels]), strict=True)))
        read = read_predictions(data, score=0, label=1, positive=classes[1])
        assert (read.scores.tolist(), read.labels.tolist()) == (grades, labels)


@REST
@pytest.mark.parametrize(
    "rows", ["1,0 3,1 4,0 4,1 4,2", "3,1 3,2 1,3 1,3 2,4", "1,1 2,1 2,2 4,2 4,4"]
)
def test_a_last_grade_and_class_that_match_a_count_by_chance(rows):
    data = "\n".join(["score,label", *rows.split()]).encode()
    assert len(read_predictions(data, score="score", positive=1).scores) == 5


def test_a_class_that_only_the_last_rows_have():
    data = csv({"sick": ["well"] * 5 + ["ill"] * 2, "grade": [1, 1, 1, 2, 2, 3, 3]})
    assert auc(data, score="grade", positive="ill") == 1


@pytest.mark.parametrize("word", ["Total", "Mean", "sum", "Average"])
@pytest.mark.parametrize("label", ["label", "sick"])
def test_a_row_named_like_a_total_is_data_if_it_has_a_score_and_a_class(word, label):
    columns = {"firm": [*"abcdef", word], "score": P, label: Y}
    for source in csv(columns), pd.DataFrame(columns):
        with pytest.warns(UserWarning, match=f"Kept line [78], '{word}'"):
            assert auc(source, label=label) == 0.875


@REST
@pytest.mark.filterwarnings("ignore:Kept line")
@pytest.mark.parametrize(
    "labels",
    [["good", "poor"] * 3 + ["average"], ["good", "mean"] * 3 + ["mean"]],
)
def test_a_class_named_like_a_total(labels):
    read = read_predictions(csv({"quality": labels, "p": P}), label=0, positive="good")
    assert read.scores.tolist() == P


def test_a_feature_whose_value_is_average():
    rows = b"quality,outcome,score\npoor,0,0.1\npoor,0,0.3\naverage,1,0.2\naverage,1,0.9\n"
    assert auc(rows) == 0.75
    with pytest.warns(UserWarning, match="line [67], a total"):
        assert auc(rows + b"Sum,2,1.5\nAverage,0.5,0.375\n") == 0.75


def test_a_last_row_of_another_width_is_no_note():
    text = b"id,y,score,comment\na,no,0.1,x\nb,yes,0.6,x\nc,no,0.2,x\n"
    assert read_predictions(text + b"d,yes,0.4,x,\n").scores.tolist() == [0.1, 0.6, 0.2, 0.4]
    with pytest.raises(ValueError, match="Line 5 has 3 cells"):
        read_predictions(text + b"d,yes,0.4\n")


def test_the_elements_of_a_list_are_no_rivals_and_move_no_column():
    rows = zip(P, Q, Y, strict=True)
    records = [{"logits": [q, p], "x": [[1], {}], "score": p, "y": y} for p, q, y in rows]
    data = "\n".join(map(json.dumps, records)).encode()
    for source in data, pd.DataFrame(records):
        for score in None, 2, "logits.1":
            assert read_predictions(source, score=score).scores.tolist() == P


@pytest.mark.parametrize("roles", [["", "class", "meta"], ["", "class", ""], ["a", "b", "c"]])
def test_the_header_is_the_row_that_holds_the_names_given(roles):
    text = (FILES / "three_header_rows.tab").read_text()
    text = text.replace("\tclass\tmeta", "\t".join(roles))
    rows = [line.split("\t") for line in text.splitlines()]
    for source in text.encode(), saved(book(data=rows)):
        with pytest.warns(UserWarning, match="line [23], under the header"):
            assert auc(source, score="Model (1)", label="outcome") == pytest.approx(5 / 6)


def test_dotted_ids():
    assert len(load_table(FILES / "dotted_ids.csv").columns[0].distinct[1]) == 40


@pytest.mark.parametrize("footer", ["", "\nmade by a job\n", "Total,,201\n"])
@pytest.mark.parametrize(("form", "late"), [("1.{}", "1.1000"), ("{}", "007"), ("{}", "7.0")])
def test_ids_stay_text_far_below_the_sample(form, late, footer):
    ids = [*map(form.format, range(401)), late]
    text = "patient,p,y\n" + "".join(f"{each},{i / 500},{i % 2}\n" for i, each in enumerate(ids))
    codes, texts = load_table((text + footer).encode()).columns[0].distinct
    assert [texts[code] for code in codes] == ids


@pytest.mark.parametrize("kind", ["float32", "float16", "Float32"])
def test_a_narrow_float_is_not_above_itself(kind):
    column = pd.Series([0.1, 0.3, 0.3, 0.6, 0.3, 0.9]).astype(kind)
    labels = [0, 0, 1, 1, 1, 1]
    read = read_predictions(pd.DataFrame({"score": column, "label": labels}))
    own = operating_point(column.to_numpy(kind.lower()), labels, 0.3)
    assert operating_point(read.scores, read.labels, 0.3).tpr == own.tpr
    assert own.tpr.value == 0.5


@pytest.mark.parametrize("kind", [np.float32, np.float16])
def test_narrow_floats_keep_their_order_and_ties(kind):
    some = np.random.default_rng(0).normal(size=500).astype(kind)
    scores = np.concatenate([some, some, np.nextafter(some, kind(9))])
    read = read_predictions(pd.DataFrame({"score": scores, "label": [0, 1] * 750}))
    ranks = (np.unique(each, return_inverse=True)[1] for each in (scores, read.scores.numpy()))
    np.testing.assert_array_equal(*ranks)


def test_a_dataframe_of_decimals_beside_bytes():
    frame = pd.DataFrame({"image": b"\x89\xff", "score": [Decimal(str(p)) for p in P], "y": Y})
    assert read_predictions(frame).scores.tolist() == P


def test_a_polars_frame_gets_a_true_message():
    frame = pytest.importorskip("polars").DataFrame({"p": P, "y": Y})
    with pytest.raises(TypeError, match=r"a pandas DataFrame, not polars\..*DataFrame"):
        read_predictions(frame)
    assert auc(frame.write_csv().encode()) == 0.875
