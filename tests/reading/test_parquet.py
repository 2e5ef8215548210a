"""Parquet, as pandas, polars and Spark save it. It reads as the same table does in any form."""

import gzip
import io
import re
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from rocedu import explorers, read_predictions
from rocedu._reading import source
from tests.course.notebooks import ROOT
from tests.course.report.test_calibration import figures, made
from tests.reading.test_choice import SHUFFLED, P, Q, Y, csv, spelled
from tests.reading.test_no_guess import auc

pl, pa, pq = map(pytest.importorskip, ["polars", "pyarrow", "pyarrow.parquet"])

FRAME = pd.DataFrame({"p": P, "y": Y})


def from_arrow(columns, **options):
    """With no word from pandas on the types, as Spark and DuckDB write it."""
    pq.write_table(pa.table(columns), file := io.BytesIO(), **options)
    return file.getvalue()


def result(data, **given):
    read = read_predictions(data, **given)
    return read.scores.tolist(), read.labels.tolist(), repr(read)


@pytest.mark.parametrize("compression", [None, "snappy", "gzip", "zstd"])
def test_a_path_bytes_or_an_open_file(compression, tmp_path):
    FRAME.to_parquet(path := tmp_path / "any name", compression=compression)
    with path.open("rb") as file:
        for each in path, str(path), path.read_bytes(), gzip.compress(path.read_bytes()), file:
            assert result(each) == result(csv(FRAME))
    assert read_predictions(path).lines.tolist() == [1, 2, 3, 4, 5, 6, 7]
    assert "AUC 0.875" in explorers.YourPredictions(path).report


@pytest.mark.parametrize("score", ["float64", "float32", "Float32", "Float64", "str", "category"])
@pytest.mark.parametrize("label", ["int8", "uint8", "Int64", "bool", "boolean", "category"])
def test_the_types_of_pandas(score, label):
    frame = FRAME.astype({"p": score, "y": label})
    assert result(frame.to_parquet()) == result(frame) == result(csv(frame))
    assert result(frame.to_parquet())[:2] == (P, Y)


@pytest.mark.parametrize("score", [pl.Float32, pl.Float64, pl.Decimal(4, 2)])
@pytest.mark.parametrize("label", [pl.String, pl.Categorical, pl.Enum(["well", "ill", "unused"])])
def test_the_types_of_polars(score, label):
    frame = pl.DataFrame({"p": P, "y": spelled("well", "ill")}).cast({"p": score, "y": label})
    frame.write_parquet(file := io.BytesIO())
    found = result(file.getvalue(), positive="ill")
    assert found == result(frame.write_csv().encode(), positive="ill")
    assert found[:2] == (P, Y)


@pytest.mark.parametrize("labels", [Y, [bool(y) for y in Y], spelled("no", "yes")])
@pytest.mark.parametrize(
    "scores",
    [
        pa.array([None, 0.5, *P], pa.float32()),
        pa.array([None, Decimal("0.5"), *(Decimal(str(p)) for p in P)], pa.decimal128(38, 18)),
    ],
)
def test_nulls_beside_columns_of_other_kinds(scores, labels):
    columns = {"score": scores, "label": [labels[0], None, *labels], "image": [b"\x89\xff"] * 9}
    columns |= {"seen": np.arange(9).astype("datetime64[s]"), "nothing": pa.nulls(9)}
    with pytest.warns(UserWarning, match="Left out 2 rows .* lines 1 and 2"):
        assert result(from_arrow(columns, flavor="spark", row_group_size=4))[:2] == (P, Y)


def test_lists_and_structs():
    pairs = pa.array(zip(Q, P, strict=True), pa.list_(pa.float32()))
    vectors = [{"type": 1, "values": [q, p]} for q, p in zip(Q, P, strict=True)]  # Spark's
    data = from_arrow({"logits": pairs, "probability": vectors, "label": Y})
    with pytest.raises(ValueError, match=r"score='logits\.1'.* score='probability\.values\.1'"):
        read_predictions(data)
    for name in "logits.1", "probability.values.1":
        assert result(data, score=name)[:2] == (P, Y)


@pytest.mark.parametrize("index", [range(7), SHUFFLED, list("aabbccd")])
def test_an_index_with_no_name_is_no_column(index):
    assert result(FRAME.set_axis(index).to_parquet(), score=0) == result(FRAME)


@pytest.mark.parametrize(
    ("index", "drop"), [("patient", True), ("patient", False), (["patient", "visit"], True)]
)
def test_a_named_index_may_be_the_id(index, drop):
    columns = {"patient": list("aabcdee"), "visit": range(7), "score": P, "label": Y}
    data = pd.DataFrame(columns).set_index(index, drop=drop).to_parquet()
    with pytest.raises(ValueError, match="group='patient'"):
        made(data)
    found = figures(made(data, group=0))
    assert found == figures(made(csv(columns), group=0))
    assert (found["auc"], found["groups"]) == (0.875, 5)


def test_a_folder_of_parts_is_joined_as_advised(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    FRAME.assign(score=P).to_parquet("out.parquet", partition_cols=["y"])
    (tmp_path / "out.parquet/_SUCCESS").touch()
    with pytest.raises(ValueError, match=r"'out\.parquet' is a folder") as caught:
        read_predictions("out.parquet")
    exec(str(caught.value).split("in Python: ")[1], {"pandas": pd})
    assert auc("all.parquet") == 0.875


def test_a_damaged_file():
    data = FRAME.to_parquet()
    for damaged in data[:5], data[:-1], data[:5] + bytes(60) + data[65:], data[:50] + data[-8:]:
        with pytest.raises(ValueError, match=r"a damaged Parquet file\. Save the table as CSV"):
            read_predictions(damaged)


def test_a_table_with_no_rows():
    with pytest.raises(ValueError, match="needs rows"):
        read_predictions(FRAME[:0].to_parquet())


@pytest.mark.parametrize(
    "large",
    [pa.repeat("word " * 40, 7000), pa.repeat([True] * 20, 7000), pa.repeat([None] * 20, 7000)],
    ids=["one text", "bits", "nulls"],
)
def test_a_small_file_that_unpacks_past_the_limit(large, monkeypatch):
    monkeypatch.setattr(source, "MAX_UNPACKED_BYTES", 10**6)
    columns = {"p": P * 1000, "y": Y * 1000}
    assert auc(from_arrow(columns)) == 0.875
    data = from_arrow(columns | {"large": large})
    assert len(data) < 50_000
    monkeypatch.delattr(pd, "read_parquet")
    with pytest.raises(ValueError, match=r"over the limit of 1 MB\. Save only the score and label"):
        read_predictions(data)


def test_too_many_values_are_refused_from_the_metadata_alone(monkeypatch):
    data = from_arrow({name: pa.nulls(32_000_000) for name in "py"})
    monkeypatch.delattr(pq.ParquetFile, "iter_batches")
    monkeypatch.delattr(pd, "read_parquet")
    with pytest.raises(ValueError, match="over the limit of 500 MB"):
        read_predictions(data)


def test_without_pyarrow_the_rest_is_read_and_parquet_says_what_to_install(tmp_path):
    FRAME.to_parquet(path := tmp_path / "a.parquet")
    code = (
        "import sys; sys.modules['pyarrow'] = None; import rocedu\n"
        f"print(rocedu.read_predictions({csv(FRAME)}).scores.tolist())\n"
        f"rocedu.read_predictions({str(path)!r})"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT)
    assert done.stdout == f"{P}\n"
    assert re.search(r"ValueError: .*Parquet.* pip install pyarrow\n$", done.stderr)
