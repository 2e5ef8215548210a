"""From a path, bytes, an open file or a DataFrame to a Table, whatever the format."""

import gzip
import io
import os
import re
import warnings
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise
from numbers import Integral
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Union

from rocedu._reading.formats import refuse_other_formats, wrong_format
from rocedu._reading.frames import from_frame, from_rows
from rocedu._reading.layout import Names
from rocedu._reading.questions import Questions
from rocedu._reading.records import is_json, read_records
from rocedu._reading.rows import Row, cells_up_to, counted, find_separator, fold, read_rows
from rocedu._reading.table import Table, listing

if TYPE_CHECKING:
    from pandas import DataFrame

Source = Union[str, os.PathLike[str], bytes, bytearray, memoryview, IO[Any], "DataFrame"]

MAX_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 500_000_000  # of a workbook or a Parquet file
_GAP = 50  # so many empty columns end a sheet's table


def load_table(
    source: Source, sheet: str | int | None = None, encoding: str | None = None, names: Names = ()
) -> Table:
    """Parse a file once, for `choose` to pick from. The header is the row that holds `names`."""
    import pandas as pd

    if isinstance(sheet, bool) or not isinstance(sheet, str | Integral | None):
        raise TypeError(f"sheet must be a name or a position from 0, not {type(sheet).__name__}.")
    data, known = (b"", None) if isinstance(source, pd.DataFrame) else _read(source)
    if data.startswith(b"\x1f\x8b"):
        try:
            data, _ = _read(gzip.GzipFile(fileobj=io.BytesIO(data)))
        except (OSError, EOFError, zlib.error):
            raise wrong_format("a damaged gzip file") from None
    if data.startswith(b"PK\x03\x04"):
        return _from_workbook(data, sheet, names)
    if sheet is not None:
        raise ValueError("Only an xlsx workbook has sheets. Leave sheet= out.")
    if isinstance(source, pd.DataFrame):
        return from_frame(source, range(1, len(source) + 1))
    if data.startswith(b"PAR1\x15"):
        frame = _read_parquet(data)
        return from_frame(frame, range(1, len(frame) + 1))
    refuse_other_formats(data)
    data = _to_utf8(data, known or encoding)
    if is_json(data):
        records = read_records(data)
        return from_frame(pd.DataFrame(records.values()), list(records))
    return _from_text(data, names)


def _from_text(data: bytes, names: Names) -> Table:
    doubtful: list[int] = []
    with cells_up_to(MAX_BYTES):
        separator = find_separator(data)
        table = from_rows(read_rows(data, separator, doubtful), names, separator, data)
    if doubtful:
        table.notes.append(
            f"Read {counted(len(doubtful), 'quoted cell')} whose lines look like rows of the "
            f'table, from line {listing(doubtful)}. If they are rows, delete the quotes (").'
        )
    return table


def check_size(size: int, limit: int) -> None:
    if size > limit:
        advice = "Save only the score and label columns, or a random sample of the rows."
        raise ValueError(f"The file, unpacked, is over the limit of {limit // 10**6} MB. {advice}")


def _read(source: Any) -> tuple[bytes, str | None]:
    """The content, and its encoding if it came as text."""
    if isinstance(source, str | os.PathLike):
        if (path := Path(source).expanduser()).is_dir():
            raise ValueError(
                f"{str(path)!r} is a folder. Name one file. To join the parts of a Parquet table, "
                f"run in Python: pandas.read_parquet({str(path)!r}).to_parquet('all.parquet')"
            )
        with path.open("rb") as file:
            return _read(file)
    if isinstance(source, bytes | bytearray | memoryview):
        source = io.BytesIO(source)
    if not hasattr(source, "read"):
        kind = f"{type(source).__module__}.{type(source).__name__}".removeprefix("builtins.")
        raise TypeError(f"source must be a path, bytes, a file or a pandas DataFrame, not {kind}.")
    chunks: list[bytes] = []
    while chunk := source.read(1 << 25):
        chunks.append(chunk.encode(errors="replace") if isinstance(chunk, str) else chunk)
        check_size(sum(map(len, chunks)), MAX_BYTES)
    return b"".join(chunks), "utf-8" if isinstance(chunk, str) else None


def _to_utf8(data: bytes, encoding: str | None) -> bytes:
    """The same text in UTF-8, with no byte-order mark and with Unix line ends."""
    import chardet

    if b"\x1b" in data:  # a terminal's colour codes, in saved output, are no part of any cell
        data = re.sub(rb"\x1b\[[\d;]*m", b"", data)
    # After a line break, a header such as "BMI" cannot pass for the signature of a bitmap.
    sample = b"\n" + data if data[:2].isalpha() else data
    # No tool saves a table in UTF-7, and a column of base64 looks like it.
    detect = partial(chardet.detect, max_bytes=MAX_BYTES, exclude_encodings=["utf-7"])
    if not (name := encoding or detect(sample)["encoding"]):
        raise wrong_format("binary, as NumPy's files are, or text that needs encoding=")
    try:
        data = data.decode(name).encode()
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"The file cannot be read with encoding={name!r}: {error}.") from None
    # NUL pads fixed-width exports, and DOS tools end a file with Ctrl-Z.
    data = data.replace(b"\0", b"").removeprefix("\ufeff".encode()).removesuffix(b"\x1a")
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data


def _read_parquet(data: bytes) -> "DataFrame":
    """The table. A named index may be the id, so it comes first, as it does in a CSV."""
    import pandas as pd

    try:
        size = _unpacked_size(data)
        frame = pd.read_parquet(io.BytesIO(data)) if size <= MAX_UNPACKED_BYTES else pd.DataFrame()
    except ImportError as error:
        raise wrong_format("Parquet", "To read it, run: pip install pyarrow") from error
    except Exception as error:  # pyarrow raises errors of many classes for a damaged file
        raise wrong_format("a damaged Parquet file") from error
    check_size(size, MAX_UNPACKED_BYTES)
    return frame.reset_index([x for x in frame.index.names if x is not None and x not in frame])


def _unpacked_size(data: bytes) -> int:
    """A Parquet file's size in memory, as far as the limit. A number takes 8 bytes there."""
    from pyarrow.parquet import ParquetFile  # type: ignore[import-untyped]

    file = ParquetFile(io.BytesIO(data))
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    parts = [group.column(at) for group in groups for at in range(group.num_columns)]
    stated = sum(max(part.total_uncompressed_size, 8 * part.num_values) for part in parts)
    if stated > MAX_UNPACKED_BYTES:
        return int(stated)
    seen = 0  # a text that repeats is stored once, so the metadata may say far too little
    for batch in file.iter_batches(1000):
        seen += batch.nbytes
        if seen > MAX_UNPACKED_BYTES:
            break
    return seen


def _from_workbook(data: bytes, wanted: str | int | None, names: Names) -> Table:
    """The wanted sheet, or else the one visible sheet that holds predictions."""
    tables, errors = [], []
    for title, rows in _read_sheets(data, wanted).items():
        try:
            tables.append(from_rows(rows, names))
            tables[-1].sheet = title
        except ValueError as error:
            errors.append(f"Sheet {title!r}: {error}")
    if not tables:
        raise ValueError(" ".join(errors))
    tables = [table for table in tables if table.could_be_predictions] or tables
    if len(tables) > 1:
        titles = listing([repr(table.sheet) for table in tables], 30)
        asked = Questions()
        asked.add(
            "sheet", f"There is a table on each of the sheets {titles}. Say which with sheet=."
        )
        raise asked
    return tables[0]


def _read_sheets(data: bytes, wanted: str | int | None) -> dict[str, Iterator[Row]]:
    from openpyxl import load_workbook

    with suppress(zipfile.BadZipFile, NotImplementedError, UnicodeError):  # openpyxl meets it too
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        check_size(sum(part.file_size for part in parts), MAX_UNPACKED_BYTES)
    sheets = {}
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and other unused parts
            formulas = load_workbook(io.BytesIO(data), read_only=True)
            results = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for at, sheet in enumerate(formulas.worksheets):
                named = isinstance(wanted, str) and fold(wanted) == fold(sheet.title)
                if named or wanted == at or (wanted is None and sheet.sheet_state == "visible"):
                    sheets[sheet.title] = _sheet_rows(sheet, results[sheet.title])
    except Exception as error:  # openpyxl has no error class of its own for a damaged file
        raise wrong_format("a damaged workbook, or a zip other than an xlsx workbook") from error
    if not sheets:
        raise ValueError(f"Found no such sheet. Set sheet= to one of {formulas.sheetnames}.")
    return sheets


def _sheet_rows(formulas: Any, results: Any) -> Iterator[Row]:
    """Rows of equal width. A formula gives its saved result, or its text if none was saved."""
    from openpyxl.worksheet.cell_range import CellRange

    formulas.reset_dimensions()  # some tools record a wrong size, which would cut rows off
    results.reset_dimensions()
    saved_rows = enumerate(results.iter_rows(), 1)  # read only as far as there are formulas
    rows = {}
    for line, row in enumerate(formulas.iter_rows(values_only=True), 1):
        # An array formula keeps its text in an attribute.
        texts = {at: str(getattr(v, "text", v)) for at, v in enumerate(row) if v is not None}
        if any(text.startswith("=") for text in texts.values()):
            saved = next(cells for at, cells in saved_rows if at == line)
            for at in texts:
                never_saved = saved[at].value is None and saved[at].data_type == "n"
                if not never_saved:
                    texts[at] = "" if saved[at].value is None else str(saved[at].value)
        if texts:
            rows[line] = {at: " ".join(text.split()) for at, text in texts.items()}
    with formulas._get_source() as file:  # noqa: SLF001 (a read-only sheet omits its merged cells)
        merged = re.findall(rb'mergeCell\s+ref="([A-Z]+\d+:[A-Z]+\d+)"', file.read())
    for cells in (CellRange(each.decode()) for each in merged):  # each holds for all its rows
        if text := rows.get(cells.min_row, {}).get(cells.min_col - 1):
            for line in rows.keys() & range(cells.min_row, cells.max_row + 1):
                rows[line][cells.min_col - 1] = text
    filled = Counter(at for texts in rows.values() for at in texts)
    used = [-1, *sorted(filled)]
    last = next((a for a, b in pairwise(used) if b - a > _GAP), used[-1])
    kept = [*range(last + 1), *(i for i in used if i > last and filled[i] > 1)]  # and no strays
    dense = (Row(line, [texts.get(at, "") for at in kept]) for line, texts in rows.items())
    return (row for row in dense if any(row.cells))
