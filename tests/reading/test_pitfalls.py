"""Files that invite a plausible wrong AUC. Those in files/ hold the seven points."""

import gzip
import io

import pandas as pd
import pytest

from rocedu import read_predictions
from rocedu._reading import source
from tests.reading.test_choice import CUT, P, Y, csv, spelled
from tests.reading.test_samples import FILES

CONFIDENCE = [0.9, 0.9, 0.8, 0.8, 0.7, 0.6, 0.9]


def assert_seven_points(read):
    assert (read.scores.tolist(), read.labels.tolist()) == (P, Y)


@pytest.mark.parametrize(
    ("name", "given", "decision"),
    [
        ("confidence_in_the_decision.csv", {"score": "prediction_score"}, "prediction_label"),
        ("decision_named_label.csv", {"label": "Renewed"}, "Label"),
    ],
)
def test_confidence_in_the_decision(name, given, decision):
    with pytest.raises(ValueError, match=f"from 0.5 to 1.*decision='{decision}'"):
        read_predictions(FILES / name, **given)
    assert_seven_points(read_predictions(FILES / name, decision=decision, **given))


def test_decisions_in_other_words_and_in_percent():
    data = csv({"y": spelled("no", "yes"), "said": CUT, "score": [90, 90, 80, 80, 70, 60, 90]})
    assert read_predictions(data, decision="said").scores.tolist() == [10, 10, 20, 20, 30, 60, 90]
    turned = read_predictions(data, decision="said", positive="no")
    assert turned.scores.tolist() == [90, 90, 80, 80, 70, 40, 10]


def test_a_missing_decision_leaves_its_row_out():
    data = csv({"y": [*Y, 1], "said": [*CUT, ""], "score": [*CONFIDENCE, 0.8]})
    with pytest.warns(UserWarning, match="1 row .*'said': line 9"):
        assert_seven_points(read_predictions(data, decision="said"))


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"said": spelled("a", "b")}, "classes of 'y', but 'said' has 'a' and 'b'"),
        ({"score": [-1.5, *P[1:]]}, "confidences .* has -1.5"),
        ({"y": [2, *Y[1:]]}, "needs two classes"),
    ],
)
def test_decisions_that_cannot_be_used(columns, message):
    data = csv({"y": Y, "said": CUT, "score": CONFIDENCE} | columns)
    with pytest.raises(ValueError, match=message):
        read_predictions(data, decision="said", positive=1)


def test_one_class_against_the_rest():
    path = FILES / "three_classes.csv"
    with pytest.warns(UserWarning, match=r"negative: 'tit' \(2 rows\) and 'wren' \(2 rows\)"):
        assert_seven_points(read_predictions(path, score="p_owl", label="species", positive="owl"))
    with pytest.raises(ValueError, match="against the rest, set positive="):
        read_predictions(path, score="p_owl", label="species")
    with pytest.raises(ValueError, match="'hawk' is none of them"):
        read_predictions(path, score="p_owl", label="species", positive="hawk")


def test_a_typo_shows_among_a_hundred_classes():
    labels = [f"c{i % 100}" for i in range(300)] + ["c7x"]
    data = csv({"p": [i / 400 for i in range(301)], "label": labels})
    with pytest.warns(UserWarning, match=r"negative: 'c7x' \(1 row\)"):
        assert read_predictions(data, positive="c7").lines.numel() == 301


@pytest.mark.parametrize("separator", ", ")
@pytest.mark.parametrize("row", [0, 4, 5])
def test_a_hash_in_a_cell(separator, row):
    tokens = ["#" if at == row else "word" for at in range(7)]
    frame = pd.DataFrame({"token": tokens, "tag": "NN", "score": P, "label": Y})
    text = frame.to_csv(index=False, sep=separator) + "# made in 2024\n"
    assert_seven_points(read_predictions(text.encode()))


@pytest.mark.parametrize("footer", [",3", "2.4,3", "0.34,0.43", ",17", ",3\n0.343,0.429"])
def test_totals_with_no_word_beside_them(footer):
    with pytest.warns(UserWarning, match="line (9|10), a total"):
        assert_seven_points(read_predictions(csv({"score": P, "label": Y}) + footer.encode()))


@pytest.mark.parametrize("total", ["1.200", "1,200", "1200"])
def test_a_total_with_a_thousands_separator(total):
    text = "score;label\n" + "0,25;0\n0,75;1\n" * 1200 + f"0,5;{total}\n"
    with pytest.warns(UserWarning, match="line 2402, a total"):
        assert len(read_predictions(text.encode()).scores) == 2400


def test_a_third_class_on_the_last_line_is_no_total():
    with pytest.raises(ValueError, match=r"'3' \(first on line 9\)"):
        read_predictions(csv({"score": P, "label": Y}) + b"0.8,3")


@pytest.mark.parametrize("cell", ["<15", "< 0.5", "≤15", ">100", "<LOD", "n.d.", "BLQ"])
def test_a_detection_limit(cell):
    data = (FILES / "below_the_limit.csv").read_text().replace("<15", cell).encode()
    with pytest.raises(ValueError, match=r"line 2.*detection limit.*one number below all"):
        read_predictions(data)


@pytest.mark.filterwarnings("ignore:Left out line 9")
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "name",
    [
        "hash_in_a_cell.csv",
        "records.jsonl",
        "sum_under_the_labels.csv",
    ],
)
def test_files_that_need_no_argument(name, pack):
    assert_seven_points(read_predictions(pack((FILES / name).read_bytes())))


def test_the_size_limit_holds_once_unpacked(monkeypatch):
    monkeypatch.setattr(source, "MAX_BYTES", 10_000)
    with pytest.raises(ValueError, match="unpacked, is over the limit"):
        read_predictions(gzip.compress(b"0.1,0\n" * 10_000))


def test_json_lines_pasted_with_a_fence_and_a_comment():
    data = b"```json\n// run 3\n" + (FILES / "records.jsonl").read_bytes() + b"```\n"
    assert_seven_points(read_predictions(data))


def test_json_lines_with_gaps_and_nested_keys():
    text = '{"out": {"p": 0.1}, "y": false}\n\n{"y": true}\n{"y": true, "out": {"p": 0.7}}\n'
    with pytest.warns(UserWarning, match="1 row .* line 3"):
        read = read_predictions(text.encode(), score="out.p")
    assert (read.scores.tolist(), read.lines.tolist()) == ([0.1, 0.7], [1, 4])
    for broken in '{"y": tr', "[1]":
        with pytest.raises(ValueError, match="line 5 is not one whole record"):
            read_predictions((text + broken).encode())
    with pytest.raises(ValueError, match=r"JSON.*DataFrame"):
        read_predictions(b'{"score": [0.1, 0.9], "label": [0, 1]}')


@pytest.mark.parametrize("kind", ["float", "Int64", "boolean", "category", "string", "object"])
def test_a_dataframe(kind):
    frame = pd.DataFrame({"p": [*P, 0.5], "y": pd.Series([*Y, None], dtype="Int64").astype(kind)})
    frame.index = list("hgfedcba")
    before = frame.copy()
    with pytest.warns(UserWarning, match="1 row .* line 8"):
        read = read_predictions(frame)
    assert_seven_points(read)
    read.scores.zero_()
    assert frame.equals(before)
    with pytest.raises(ValueError, match="needs rows"):
        read_predictions(frame[:0])


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["Défaut", "año", "Rückfall", "não", "Größe", "décès", "label"])
def test_one_accent_in_a_long_file(name, encoding):
    rows = "".join(f"{i / 9001},{i % 2}\n" for i in range(9000))
    read = read_predictions(f"score,{name}\n{rows}".encode(encoding))
    assert read.scores.tolist() == [i / 9001 for i in range(9000)]
    assert read.label_column == name or encoding == "cp1252"  # one letter cannot tell a code page


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("header", ["", "p,y\n", "p,класс\n"])
@pytest.mark.parametrize("separator", ",|\t")
def test_a_short_utf16_file_of_little_but_numbers(separator, header, encoding):
    text = header + "".join(f"{p},{y}\r\n" for p, y in zip(P, Y, strict=True))
    assert_seven_points(read_predictions(text.replace(",", separator).encode(encoding)))


@pytest.mark.parametrize("end", ["", "\x1a", "\0"])
def test_the_only_accent_is_on_the_last_of_many_lines(end):
    text = "p,y\n" + "".join(f"{i / 20_001},sain\n" for i in range(20_000)) + "0.9,décédé\n" + end
    assert read_predictions(text.encode(), positive="décédé").labels.sum() == 1


def test_encoding_settles_the_code_page():
    text = csv({"p": P, "Třída": Y}).decode()
    assert read_predictions(text.encode("cp1250"), encoding="cp1250").label_column == "Třída"
    assert read_predictions(io.StringIO(text), encoding="cp1250").label_column == "Třída"
    for wrong in "utf-8", "no-such":
        with pytest.raises(ValueError, match=f"cannot be read with encoding='{wrong}'"):
            read_predictions(text.encode("cp1250"), encoding=wrong)


def test_nested_keys_that_vary_by_row_are_refused_before_they_fill_the_memory():
    rows = (f'{{"score": 0.{n}, "label": {n % 2}, "by": {{"{n}": 1}}}}\n' for n in range(1000))
    with pytest.raises(ValueError, match="not records with the same keys"):
        read_predictions("".join(rows).encode())
