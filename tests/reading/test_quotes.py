"""Valid CSV is read whole, whatever its cells hold, and stray quotes lose no rows in silence."""

import csv
import io
import random

import pandas as pd
import pytest

from rocedu import read_predictions
from rocedu._reading.rows import SEPARATORS
from rocedu._reading.source import load_table
from tests.reading.test_choice import P, Y
from tests.reading.test_no_guess import auc
from tests.reading.test_pitfalls import assert_seven_points
from tests.reading.test_samples import FILES

LINES = [
    *["", "", "42", "0.5", "yes", "Red, green, blue", "It is 3 or 4 of them", "1, 2, 3", "4, 5"],
    *['"', 'He said "no", twice', '"Quoted" at first', 'a screen of 24"', '{"a": 1, "b": [2, 3]}'],
    *["# Heading", "#", "// note", "```", "```python", "    x = f(1, 2);", "sep=;", "- one", "é ✓"],
    *["| a | 1 | 2 |", "x;1;2;y", "a\t0.5\t1", "7,b,0.5,1", ", and so on", "and so on,"],
]


def an_answer(rng, header, separator):
    lines = rng.choices([*LINES, separator.join(header)], k=rng.choice([1, 1, 2, 2, 3, 8]))
    if rng.random() < 0.15:  # a table of its own
        lines += [rng.choice(SEPARATORS).join(["a", "1", "0.5", "b"])] * 30
    return "\n".join(lines)


def a_table(seed):
    """The text of a table of a language model's answers, and its columns."""
    rng = random.Random(seed)
    separator, size = rng.choice(SEPARATORS), rng.choice([2, 4, 6, 12, 40])
    header = ["score", "label", "answer", *rng.sample(["id", "prompt"], rng.randrange(3))]
    rng.shuffle(header)
    classes = rng.choice([(0, 1), ("no", "yes")])
    columns = {
        "id": range(size),
        "score": [rng.randrange(1, 500) / 1001 for _ in range(size)],
        "label": [classes[at % 2] for at in range(size)],
    }
    for name in "answer", "prompt":  # between spaces, an empty cell cannot be seen
        empty = "-" if separator == " " else ""
        columns[name] = [an_answer(rng, header, separator) or empty for _ in range(size)]
    frame = pd.DataFrame(columns)[header]
    quoting = rng.choice([csv.QUOTE_MINIMAL] * 3 + [csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
    if rng.random() < 0.3:
        return frame.to_csv(sep=separator, quoting=quoting, index=False), frame
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, quoting=quoting)
    writer.writerows([header, *frame.itertuples(index=False)])
    return file.getvalue(), frame


@pytest.mark.parametrize("start", range(0, 300, 100))
def test_what_a_csv_writer_writes_is_read_back_whole(start):
    doubts = 0
    for text, frame in map(a_table, range(start, start + 100)):
        table = load_table(text.encode())
        assert table.names == list(frame), text
        for column, (_, cells) in zip(table.columns, frame.items(), strict=True):
            codes, texts = column.distinct
            assert [texts[code] for code in codes] == [str(c).strip() for c in cells], text
        assert all("look like rows" in note for note in table.notes), text
        doubts += len(table.notes)
    assert doubts <= 5


def test_a_cell_of_two_lines():
    assert auc(FILES / "two_line_cell.csv") == 0.75
    assert read_predictions(FILES / "two_line_cell.csv").lines.tolist() == [2, 4, 5, 6]


@pytest.mark.parametrize("piece", ["word ", "a line, of text\n", '"', "1"])
def test_a_very_long_cell(piece):
    limit = csv.field_size_limit()
    frame = pd.DataFrame({"answer": [piece * (limit + 1), *"abcdef"], "score": P, "label": Y})
    assert_seven_points(read_predictions(frame.to_csv(index=False).encode()))
    assert csv.field_size_limit() == limit


@pytest.mark.parametrize("inner", SEPARATORS)
@pytest.mark.parametrize("separator", "\t;|,")
def test_every_cell_of_a_column_holds_a_list_with_another_separator(separator, inner):
    frame = pd.DataFrame({"id": range(7), "codes": inner.join("3579"), "score": P, "label": Y})
    assert_seven_points(read_predictions(frame.to_csv(index=False, sep=separator).encode()))


def unquoted(texts, at, separator):
    """The seven points, with texts at this position, from a tool that quotes nothing."""
    rows = [["score", "label"], *([str(p), str(y)] for p, y in zip(P, Y, strict=True))]
    for row, text in zip(rows, ["text", *texts], strict=True):
        row.insert(at, text)
    return "".join(separator.join(row) + "\n" for row in rows).encode()


@pytest.mark.parametrize("at", range(3))
@pytest.mark.parametrize("separator", SEPARATORS)
class TestStrayQuotes:
    @pytest.mark.parametrize(
        "texts",
        ['a""bcde', 'a"bc"de', 'a"bcdef', ["a", '"b', "c", '"d"', *"efg"]],
        ids=["ditto marks", "tokens", "never closed", "closed within a cell"],
    )
    def test_are_refused(self, texts, at, separator):
        with pytest.raises(ValueError, match="Line 3 opens a quote"):
            read_predictions(unquoted(texts, at, separator))

    def test_that_make_valid_csv_get_a_warning(self, at, separator):
        data = unquoted(['"so', "fine", '24"', *"abcd"], at, separator)
        with pytest.warns(UserWarning, match="look like rows of the table, from line 2"):
            assert len(read_predictions(data).scores) == 5

    @pytest.mark.parametrize("text", ["\nb", "a\n", "\n", "\na\n", "a, b, c\nd; e\tf"])
    def test_are_not_seen_in_a_cell_that_starts_or_ends_a_line(self, text, at, separator):
        assert_seven_points(read_predictions(unquoted([f'"{text}"', *"abcdef"], at, separator)))
