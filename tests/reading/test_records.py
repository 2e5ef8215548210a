"""JSON arrays, and records within lists."""

import json

import numpy as np
import pandas as pd
import pytest

from rocedu import read_predictions
from rocedu._reading.records import MAX_PLACES
from rocedu._reading.source import load_table
from tests.reading.test_choice import P, Y, csv
from tests.reading.test_no_guess import auc
from tests.reading.test_pitfalls import assert_seven_points
from tests.reading.test_samples import FILES

RECORDS = [{"score": p, "label": y} for p, y in zip(P, Y, strict=True)]
ARRAYS = {
    "one line": json.dumps(RECORDS),
    "indented": json.dumps(RECORDS, indent=2),
    "pandas": pd.DataFrame(RECORDS).to_json(orient="records"),
    "pandas, indented": pd.DataFrame(RECORDS).to_json(orient="records", indent=4),
    "pasted": f"```json\n// run 3\n{json.dumps(RECORDS, indent=1)}\n```\n",
}


def sources(records):
    lines = "\n".join(json.dumps(each) for each in records)
    return lines.encode(), json.dumps(records).encode(), pd.DataFrame(records)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ARRAYS.values(), ids=ARRAYS)
def test_an_array_of_records(text, encoding):
    read = read_predictions(text.encode(encoding))
    assert_seven_points(read)
    assert read.lines.tolist() == [1, 2, 3, 4, 5, 6, 7]


def test_the_sample_array():
    assert auc(FILES / "array.json") == 0.75


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[]", "fewer than two records"),
        (json.dumps({"data": RECORDS}), "fewer than two records"),
        (json.dumps({"data": RECORDS}, indent=1), "line 1 is not one whole record"),
        (json.dumps(P), "item 1 is not one whole record"),
        (json.dumps([P, Y], indent=1), "item 1 is not one whole record"),
        (json.dumps([*RECORDS, None]), "item 8 is not one whole record"),
        (ARRAYS["indented"][:-9], "not one whole array .*line 28"),
        (ARRAYS["one line"] + "\n" + ARRAYS["one line"], "not one whole array .*line 2"),
    ],
)
def test_other_json_is_refused(text, cause):
    with pytest.raises(ValueError, match=f"JSON, but .*{cause}"):
        read_predictions(text.encode())


@pytest.mark.parametrize("title", ["", "[Results]\n", "[2024]\n"])
def test_brackets_do_not_make_text_json(title):
    assert_seven_points(read_predictions(title.encode() + csv({"[p]": P, "[y]": Y})))


def test_records_in_a_list():
    with pytest.raises(ValueError, match=r"score='item' or score='votes\.0\.score'"):
        read_predictions(FILES / "records_in_a_list.jsonl")
    assert auc(FILES / "records_in_a_list.jsonl", score="votes.0.score") == 0.75


@pytest.mark.parametrize(
    ("nest", "name"),
    [
        (lambda p: [{"by": "a"}, {"by": "b", "p": p}], "out.1.p"),
        (lambda p: [[1 - p, p]], "out.0.1"),
        (lambda p: {"runs": [{"top": {"of": [{"p": p}]}}]}, "out.runs.0.top.of.0.p"),
    ],
)
def test_any_nesting(nest, name):
    for source in sources([{"out": nest(p), "y": y} for p, y in zip(P, Y, strict=True)]):
        with pytest.raises(ValueError, match=f"score='{name}'"):
            read_predictions(source)
        assert_seven_points(read_predictions(source, score=name))


def test_the_labels_may_be_in_the_list_too():
    for source in sources([{"votes": [each]} for each in RECORDS]):
        with pytest.raises(ValueError, match=r"label='votes\.0\.label'"):
            read_predictions(source)
        assert_seven_points(read_predictions(source, score="votes.0.score", label="votes.0.label"))


@pytest.mark.parametrize("gap", [[], None, [{}], [{"p": None}], [None], "failed"])
def test_a_row_that_lacks_the_place_is_left_out(gap):
    records = [{"votes": [{"p": p}], "y": y} for p, y in zip(P, Y, strict=True)]
    for source in sources([*records, {"votes": gap, "y": 1}]):
        with pytest.warns(UserWarning, match="1 row .* line 8"):
            assert_seven_points(read_predictions(source, score="votes.0.p"))


@pytest.mark.parametrize("kind", [tuple, np.array])
def test_a_dataframe_of_other_sequences(kind):
    frame = pd.DataFrame({"votes": [kind([{"p": p}]) for p in P], "y": Y})
    assert_seven_points(read_predictions(frame, score="votes.0.p"))


def test_places_that_few_rows_have_get_no_column():
    records = [{"y": n % 2, "votes": [{"p": n / 1000, f"id{n}": 1}]} for n in range(1000)]
    records[0]["votes"] *= 100
    for source in sources(records):
        assert load_table(source).names == ["y", "votes", "votes.0.p"]


def test_a_large_cell_gives_its_outermost_places():
    records = [{"y": y, "out": [np.eye(40).tolist(), {"p": y}]} for y in (0, 1)]
    names = load_table(pd.DataFrame(records)).names
    assert "out.1.p" in names
    assert len(names) <= MAX_PLACES
