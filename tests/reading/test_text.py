"""Delimited text as tools save it, and text that is broken."""

import base64
import bz2
import gzip
import io

import numpy as np
import pandas as pd
import pytest

from rocedu._reading import read_predictions, source
from rocedu._reading.source import load_table

SCORES, LABELS = [0.1, 0.6, 0.4, 0.9], [0, 0, 1, 1]
BODY = "0.1,0\n0.6,0\n0.4,1\n0.9,1\n"
CLEAN = "score,label\n" + BODY
WITH_IDS = "id,score,label\na,0.1,0\nb,0.6,0\nc,0.4,1\nd,0.9,1\n"

# Each form, and the lines that its four rows are on.
FORMS = {
    "semicolons": (CLEAN.replace(",", ";").replace(".", ","), [2, 3, 4, 5]),
    "semicolons, no header": (BODY.replace(",", ";").replace(".", ","), [1, 2, 3, 4]),
    "tabs": (CLEAN.replace(",", "\t"), [2, 3, 4, 5]),
    "bars": (CLEAN.replace(",", " | "), [2, 3, 4, 5]),
    "aligned": (CLEAN.replace(",", "    ").replace("\n", " \n  "), [2, 3, 4, 5]),
    "spaces, decimal commas": (BODY.replace(",", " ").replace(".", ","), [1, 2, 3, 4]),
    "sep line": ("sep=:\n" + CLEAN.replace(",", ":"), [3, 4, 5, 6]),
    "sep line, no header": ("sep=,\n" + BODY, [2, 3, 4, 5]),
    "windows line ends": (CLEAN.replace("\n", "\r\n"), [2, 3, 4, 5]),
    "old mac line ends": (CLEAN.replace("\n", "\r"), [2, 3, 4, 5]),
    "doubled line ends": (CLEAN.replace("\n", "\r\r\n"), [3, 5, 7, 9]),
    "trailing separators": (CLEAN.replace("\n", ",\n"), [2, 3, 4, 5]),
    "trailing separators in data": ("score,label\n" + BODY.replace("\n", ",\n"), [2, 3, 4, 5]),
    "trailing separator in header": ("score,label,\n" + BODY, [2, 3, 4, 5]),
    "empty rows": ("\nscore,label\n0.1,0\n,\n0.6,0\n  \n0.4,1\n0.9,1\n,\n\n", [3, 5, 7, 8]),
    "titles": ("Results, March\nRows,4\n\n" + CLEAN, [5, 6, 7, 8]),
    "title, no header": ("Results\n" + BODY, [2, 3, 4, 5]),
    "two-row header": ("Model,Truth\n" + CLEAN, [3, 4, 5, 6]),
    "comments": ("# a\nscore,label\n# b, c\n0.1,0\n0.6,0\n# d, e\n0.4,1\n0.9,1\n", [4, 5, 7, 8]),
    "ids with #": (WITH_IDS.replace("\n", "\n#")[:-1], [2, 3, 4, 5]),
    "joined files": (CLEAN.replace("0.4", "score,label\n0.4"), [2, 3, 5, 6]),
    "code fence": (f"```csv\n{CLEAN}```\n", [3, 4, 5, 6]),
    "quoted line break": (WITH_IDS.replace("b,", '"b\n\nb",'), [2, 3, 6, 7]),
    "line break in header": (CLEAN.replace("score", '"my\nscore"'), [3, 4, 5, 6]),
    "quoted separator": (WITH_IDS.replace("b,", '"b,""b""",'), [2, 3, 4, 5]),
    "stray quotes": (WITH_IDS.replace("b,", '"b" is 5",'), [2, 3, 4, 5]),
    "R row names": ('"s" "y"\n"1" 0.1 0\n"2" 0.6 0\n"3" 0.4 1\n"4" 0.9 1\n', [2, 3, 4, 5]),
    "a number as a name": ("2024,label\n" + BODY, [2, 3, 4, 5]),
    "a class as a name": ("score,true\n" + BODY, [2, 3, 4, 5]),
}


def assert_four_rows(read):
    assert (read.scores.tolist(), read.labels.tolist()) == (SCORES, LABELS)


@pytest.mark.parametrize(("text", "lines"), FORMS.values(), ids=FORMS)
def test_forms(text, lines):
    read = read_predictions(text.encode())
    assert_four_rows(read)
    assert read.lines.tolist() == lines


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (WITH_IDS + "Total,2.0,2\n", "line 6, a total"),
        (CLEAN + "Total,1\n", "line 6, a total"),
        (WITH_IDS + "Summary\nMean,0.5,0.5\n", "line [67], a total"),
        (CLEAN + "\nMade by the nightly job\n", "line 7, a total or a note"),
        ("score,label\n(share),(0/1)\n" + BODY, "line 2, under the header"),
        ("score,label\nNA,NA\n" + BODY, "1 row .* line 2"),
        (WITH_IDS + "#e,NA,NA\n", "1 row .* line 6"),
        (",1\n" + BODY, "1 row .* line 1"),
        ("0.5,\n" + BODY, "1 row .* line 1"),
        ("NA,1\n" + BODY, "1 row .* line 1"),
        (CLEAN + "#DIV/0!,1\n#N/A,\n", "2 rows .* lines 6 and 7"),
        (CLEAN + "0.5,\n" * 12, "12 rows .* 15 and 2 more"),
        (pd.DataFrame(np.c_[SCORES, LABELS]).to_csv(index=False), "line 1 .* for a header"),
    ],
)
def test_no_row_is_left_out_silently(text, warning):
    with pytest.warns(UserWarning, match=warning):
        assert_four_rows(read_predictions(text.encode()))


@pytest.mark.parametrize(
    ("footer", "quoted"), [("From the lab,,,", "From the lab"), ("Total,,,20", "Total 20")]
)
def test_a_footnote_is_quoted_without_its_empty_cells(footer, quoted):
    rows = "".join(f"c{i},{20 + i},{i / 41},{i % 2}\n" for i in range(40))
    data = f"id,age,score,label\n{rows}{footer}\n".encode()
    with pytest.warns(UserWarning, match=f"under the table: '{quoted}'"):
        assert len(read_predictions(data).scores) == 40


def test_a_misjudged_code_page_leaves_the_numbers_right():
    assert_four_rows(read_predictions(CLEAN.replace("label", "Třída").encode("cp1250")))


def test_average_as_a_class_is_no_summary():
    read = read_predictions(b"y,p\ngood,0.3\naverage,0.4\naverage,0.1\n", positive="good")
    assert read.labels.tolist() == [1, 0, 0]


@pytest.mark.parametrize("delimiter", [" ", ",", "\t"])
@pytest.mark.parametrize("names", [(), ("s", "t")])
def test_numpy_savetxt(delimiter, names):
    file = io.BytesIO()
    np.savetxt(file, np.c_[SCORES, LABELS], delimiter=delimiter, header=delimiter.join(names))
    read = read_predictions(file.getvalue())
    assert_four_rows(read)
    assert (read.score_column, read.label_column) == (names or (0, 1))


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *[(f"utf-{kind}", "Défaut") for kind in ("8", "8-sig", "16", "16-le", "16-be", "32")],
        ("cp1252", "Défaut"),
        ("cp1251", "Фактический результат проверки"),
        ("cp932", "スコアの正解ラベル"),
    ],
)
def test_encodings(encoding, name):
    read = read_predictions(CLEAN.replace("label", name).encode(encoding))
    assert_four_rows(read)
    assert read.label_column == name


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        ("score,label\n", "no rows of data"),
        ("Chance,Bought\n", "no rows of data"),
        ("score\n0.1\n0.2\n", "only one column"),
        (CLEAN + "0.5\n", "Line 6 has 1 cell where the header has 2"),
        (CLEAN + "0.5,1,7\n0.5\n", "Line 6 has 3 cells"),
        (WITH_IDS + '"e,e",0.5,1\nf,0.5\n', "Line 7 has 2 cells"),
        (CLEAN.replace("0.4", "oops\n0.4"), "Line 4 has 1 cell"),
        (CLEAN.replace(".", ","), "Line 2 has 3 cells .* decimal comma"),
        (WITH_IDS.replace("b,", '"b,'), "Line 3 opens a quote"),
        (WITH_IDS.replace("b,", '"b,').replace("d,", '"d,'), "Line 3 opens a quote"),
        (CLEAN + '0.5,"1\n', "Line 6 opens a quote"),
        (CLEAN.replace("0.6", "high"), "'score' has 'high' on line 3.*score="),
        (CLEAN.replace("0.6", "-inf"), "'score' has '-inf' on line 3"),
        (CLEAN.replace("0.6", "1e999"), "'score' is infinite on line 3"),
        (BODY.replace("0.1", "about 0.1"), "Column 0 has 'about 0.1' on line 1"),
        ("y,xgb\nno,high\nno,0.6\nyes,0.4\nno,0.2\nyes,0.9\n", "'high' on line 2"),
        ('[{"score": 0.1, "label": 0}]', "JSON"),
        ("<!DOCTYPE html>\n<p>1,0", "HTML"),
    ],
)
def test_broken_text(text, message):
    with pytest.raises(ValueError, match=message):
        read_predictions(text.encode())


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100), "old .xls"),
        (bz2.compress(CLEAN.encode()), "an archive"),
        (gzip.compress(CLEAN.encode())[:-9], "damaged gzip"),
        (b"PAR1\x15\x04", "Parquet"),
        (b"% iris\n\n@RELATION a\n@DATA\n" + BODY.encode(), "ARFF"),
        (b"\x93NUMPY\x01\x00", "NumPy"),
        (np.random.default_rng(0).bytes(5000), "binary"),
    ],
    ids=["xls", "bzip2", "gzip", "parquet", "arff", "npy", "noise"],
)
def test_other_formats(data, kind):
    if kind == "Parquet":
        pytest.importorskip("pyarrow")
    with pytest.raises(ValueError, match=f"{kind}.*Save the table as CSV.*DataFrame"):
        read_predictions(data)


def test_a_str_is_a_local_path(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text(CLEAN)
    with pytest.raises(OSError, match=r"a\.csv"):
        read_predictions(path.as_uri())
    with pytest.raises(TypeError, match="not list"):
        read_predictions([0.1, 0.2])


def test_a_file_cut_within_a_character():
    with pytest.raises(ValueError, match="truncated data"):
        read_predictions(CLEAN.encode("utf-16")[:-1])


def test_a_text_file_opened_in_the_wrong_encoding():
    with pytest.raises(ValueError, match="'utf-8' codec can't decode byte 0xe9"):
        read_predictions(io.TextIOWrapper(io.BytesIO(b"D\xe9faut,p\n"), encoding="utf-8"))


def test_the_size_limit(tmp_path, monkeypatch):
    path = tmp_path / "large.csv"
    with path.open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(ValueError, match="limit of 100 MB"):
        load_table(path)
    monkeypatch.setattr(source, "MAX_BYTES", len(CLEAN) - 1)
    for each in CLEAN.encode(), io.StringIO(CLEAN):
        with pytest.raises(ValueError, match="over the limit"):
            load_table(each)


def test_a_terminals_colour_codes_do_not_make_text_binary():
    red = "\x1b[1;31m{}\x1b[0m".format
    rows = f"{red('café')},0.2,0\n{red('tea')},{red(0.9)},1\nmilk,0.5,{red(0)}\n"
    read = read_predictions(f"answer,score,label\n{rows}".encode())
    assert (read.scores.tolist(), read.labels.tolist()) == ([0.2, 0.9, 0.5], [0, 1, 0])


@pytest.mark.parametrize("size", [6, 33, 96])
def test_a_column_of_base64_is_plain_text(size):
    rng = np.random.default_rng(0)
    keys = [base64.b64encode(rng.bytes(size)).decode() for _ in range(300)]
    rows = [f"{key},{n / 300},{n % 2}" for n, key in enumerate(keys)]
    read = read_predictions("\n".join(["key,score,label", *rows]).encode())
    assert read.scores.tolist() == [n / 300 for n in range(300)]
