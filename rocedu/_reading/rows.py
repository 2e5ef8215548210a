"""Delimited text as rows of cells, and what a cell means: nothing, a number or a class."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from itertools import islice
from statistics import mode
from typing import NamedTuple

SAMPLE_ROWS = 300  # how many rows decide the separator and the header
SEPARATORS = "\t;|, "  # on a tie the earlier wins, since a comma may be a decimal mark
MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "nan", "-nan", "<na>", "null", "none", "\\n", "-", "–", "—", ".", "?"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)

# (negative, positive), as `class_key` spells them.
KNOWN_PAIRS = (("0", "1"), ("-1", "1"), ("false", "true"), ("no", "yes"), ("negative", "positive"))
KNOWN_CLASSES = frozenset(key for pair in KNOWN_PAIRS for key in pair)

# A quoted cell, whichever the separator is, and a row whose quoted cells may span lines.
_QUOTED = re.compile(rf'(?<![^{SEPARATORS}\n])"(?:[^"]++|"")*+"(?![^{SEPARATORS}\n])'.encode())
_ROW = re.compile(rb'(?:[^"\n]++|%b|")++' % _QUOTED.pattern)

_LOOKALIKES = str.maketrans("−–．，％＋－\u00a0\u202f\u2009’", "--.,%+-   '")
_NUMBER = {
    mark: re.compile(
        rf"""(?P<sign>[+-]?) (?=[{mark}]?\d)
        (?P<whole>\d* | [1-9]\d{{0,2}} (?P<group>[{thousands}' ]) \d{{3}} (?:(?P=group)\d{{3}})*)
        (?:[{mark}] (?P<fraction>\d*))? (?:[eE] (?P<exponent>[+-]?\d{{1,4}}))? [ ]* (?P<percent>%?)
        """,
        re.VERBOSE,
    )
    for mark, thousands in (".,", ",.")
}


class Row(NamedTuple):
    line: int
    cells: list[str]


@contextmanager
def cells_up_to(size: int) -> Iterator[None]:
    """Lift the csv module's limit on a cell's size, which is one for the whole process."""
    before = csv.field_size_limit(size)
    try:
        yield
    finally:
        csv.field_size_limit(before)


def read_rows(data: bytes, separator: str, doubtful: list[int] | None = None) -> Iterator[Row]:
    """The rows that are not blank, their cells stripped of spaces.

    `doubtful` gets the line of each row whose quoted cell may have swallowed other rows.
    """
    file = io.BytesIO(data)
    parse = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    reader, line, start = parse(map(bytes.decode, file)), 1, 0
    try:
        for cells in reader:
            if reader.line_num > line or (cells and cells[-1].endswith("\n")):
                # A stray quote is harmless within a line, but across lines it swallows rows.
                taken = [raw.decode() for raw in io.BytesIO(data[start : file.tell()])]
                next(parse(taken, strict=True))
                alone = [_split(text, separator) for text in taken if text.strip()]
                if _are_whole_rows(alone, cells):
                    if '"' in alone[0] and '"' in alone[-1]:  # lone quotes, as ditto marks are
                        raise csv.Error
                    if doubtful is not None:
                        doubtful.append(line)
            cells = [cell.strip() for cell in cells]
            if any(cells):
                yield Row(line, cells)
            line, start = reader.line_num + 1, file.tell()
    except csv.Error:
        raise ValueError(
            f'Line {line} opens a quote (") that is not closed at the end of its cell. '
            "Close or delete the quote."
        ) from None


def _split(line: str, separator: str) -> list[str]:
    """The cells that a line would have if quotes meant nothing."""
    return line.split() if separator == " " else [part.strip() for part in line.split(separator)]


def _are_whole_rows(lines: list[list[str]], cells: list[str]) -> bool:
    """Are the first, the last and most of a row's lines as wide as it, with values where it has?"""
    places = [at for at, cell in enumerate(cells) if is_value(cell)]
    whole = [
        len(line) == len(cells) and all(is_value(line[at]) or is_missing(line[at]) for at in places)
        for line in lines
    ]
    return bool(places) and whole[0] and whole[-1] and 2 * sum(whole) > len(whole)


def find_separator(data: bytes) -> str:
    """The separator that a `sep=` line declares, or else the one that gives the best table."""
    if declared := re.match(rb'(?i)"?sep=([\t ,;:|^~])"?\n', data):
        return declared[1].decode()
    rows = islice(_ROW.finditer(data), SAMPLE_ROWS)
    sample = b"\n".join(_QUOTED.sub(_without_prose, row[0]) for row in rows)
    return max(SEPARATORS, key=lambda separator: _fit(sample, separator))


def _without_prose(quoted: re.Match[bytes]) -> bytes:
    """Quoted text may hold a table of its own, which says nothing of the file's separator."""
    return quoted[0] if is_value(quoted[0][1:-1].decode()) else b"text"


def _fit(sample: bytes, separator: str) -> tuple[int, int]:
    """Among rows of the usual width: how many values come out (two a row at most), and rows."""
    rows = []
    with suppress(ValueError):  # a bad quote is reported once the separator is known
        for row in read_rows(sample, separator):
            rows.append(row.cells)
    if separator == " ":  # spaces also occur in the text of files with another separator
        rows = [r for r in rows if all(is_number(c) or not re.search("[\t;|,]", c) for c in r)]
    rows = [cells for cells in rows if len(cells) > 1]
    if not rows:
        return 0, 0
    width = mode(map(len, rows))
    rows = [cells for cells in rows if len(cells) == width]
    values = 0
    for cells in rows:
        first_two = islice(filter(is_value, cells), 2)
        values += len(list(first_two))
    return values, len(rows)


def fold(text: str) -> str:
    """`text` without the differences of case, spacing and Unicode form that a reader ignores."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def is_missing(text: str) -> bool:
    return text.strip().lower() in MISSING


def parse_number(text: str, mark: str) -> float | None:
    """The float nearest to `text`, whose decimal mark is `mark`; None if it is no number.

    >>> parse_number("1.234,5", ","), parse_number("0.7%", "."), parse_number("0,5", ".")
    (1234.5, 0.007, None)
    """
    match = _NUMBER[mark].fullmatch(
        (text if text.isascii() else text.translate(_LOOKALIKES)).strip()
    )
    if not match:
        return None
    sign, whole, group, fraction, exponent, percent = match.groups("")
    # Moving the exponent rounds once. Dividing by 100 would round twice.
    power = int(exponent or 0) - (2 if percent else 0)
    return float(f"{sign}{whole.replace(group, '')}.{fraction}e{power}")


@lru_cache(maxsize=4096)  # finding the layout asks about the same cells many times
def is_number(text: str) -> bool:
    return parse_number(text, ".") is not None or parse_number(text, ",") is not None


def is_value(text: str) -> bool:
    """A number, or a word such as "yes" that is known as a class."""
    return is_number(text) or text.lower() in KNOWN_CLASSES


def class_key(text: str) -> str:
    """One spelling for all the ways to write a class.

    >>> class_key(" YES"), class_key("+1"), class_key("1,000"), class_key("1.000")
    ('yes', '1', '1', '1')
    """
    for mark in ",." if "," in text else ".,":  # a lone mark is a decimal mark
        if (number := parse_number(text, mark)) is not None:
            return repr(number + 0.0).removesuffix(".0")  # adding zero turns -0.0 into 0.0
    return fold(text)
