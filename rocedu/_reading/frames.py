"""From a DataFrame or from rows of text to a Table, with pandas doing the bulk of the work."""

import csv
import io
import re
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import chain, compress, filterfalse, islice
from typing import Any

import numpy as np

from rocedu._reading.layout import Layout, Names
from rocedu._reading.records import inner_columns
from rocedu._reading.rows import SAMPLE_ROWS, Row, is_missing, parse_number, read_rows
from rocedu._reading.table import FEW, Table


def from_frame(frame: Any, lines: Sequence[int]) -> Table:
    """What lies within lists and records gets columns too, such as `scores.0`, at the right."""
    import pandas as pd

    columns, inner = [], []
    for name, cells in frame.set_axis(np.array(lines)).items():
        header = str(name).strip()
        if not (isinstance(cells.dtype, np.dtype) and cells.dtype.kind in "ifb"):
            for path, values in inner_columns(header, cells.tolist()):
                inner.append(pd.Series(values, cells.index, dtype=object, name=path))
            texts = cells.astype(str if cells.dtype.kind == "f" else object).map(str)
            cells = texts.where(cells.notna(), "")
        columns.append(cells.rename(header))
    if not len(frame) or len(columns + inner) < 2:
        raise ValueError(f"The table needs rows, and two columns. Its shape is {frame.shape}.")
    table = Table(pd.concat(columns + inner, axis=1), [], point_may_group=False).without_totals()
    table.width = len(columns)
    return table


def from_rows(rows: Iterator[Row], names: Names, separator: str = ",", data: bytes = b"") -> Table:
    """The table among the rows. If they come from the text `data`, pandas may read it directly."""
    head = list(islice(rows, SAMPLE_ROWS))
    layout = Layout(head, names)
    frame = _read_regular(data, separator, layout)
    if frame is None:
        frame = _read_irregular(chain(head, rows), layout)
    frame.columns = layout.header.cells if layout.header else [""] * layout.width
    return Table(frame, layout.notes, point_may_group=separator in ";\t").without_totals()


def _read_regular(data: bytes, separator: str, layout: Layout) -> Any:
    """What `_read_irregular` gives, much faster, if each line is one whole row; else None."""
    *above, text = data.split(b"\n", layout.first_line - 1)
    text = text.rstrip(b"\n") if text.endswith(b"\n\n") else text
    body = np.frombuffer(text, np.uint8)
    length = 1 + int(np.count_nonzero(body[:-1] == ord("\n")))
    if np.count_nonzero(body == ord(separator)) != length * (layout.width - 1):
        return None
    header = above[layout.header.line - 1] if layout.header else b""
    header_again = header and header[-1:] in text and header in text  # one byte is found faster
    if header_again or (b"#" in text and re.search(rb'(?m)^[ \t"]*#', text)):
        return None
    with suppress(ValueError, KeyError):  # a ragged row, an open quote, or a line break in a cell
        frame = _read_csv(text, separator, layout).set_axis(np.arange(length) + layout.first_line)
        # pandas pads a blank or short line with empty cells, so look at the lines that end in one.
        last = frame[layout.width - 1].to_numpy()
        padded = (last != last) | (last == "")
        lines = b"".join(compress(io.BytesIO(text), padded)) if padded.any() else b""
        whole = sum(len(row.cells) == layout.width for row in read_rows(lines, separator))
        return frame if whole == padded.sum() and frame.shape[1] == layout.width else None
    return None


def _read_irregular(rows: Iterator[Row], layout: Layout) -> Any:
    """The frame of these rows, by way of a regular file made from them."""
    text, lines = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline=""), []
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for line, cells in layout.data_rows(rows):
        writer.writerow(cells)
        lines.append(line)
    if not lines:
        raise ValueError("The file has no rows of data.")
    return _read_csv(text.detach().getvalue(), "\t", layout).set_axis(np.array(lines))


def _read_csv(text: bytes, separator: str, layout: Layout) -> Any:
    """For each column its text, or else the very numbers that `parse_number` would make of it.

    The frame's `attrs["as_text"]` reads the column at a position again, as it was written.
    """
    import pandas as pd

    seen = [{*filterfalse(is_missing, cells)} for cells in zip(*layout.sample, strict=False)]
    mark = "," if separator != "," and any(_kind(cells, ",") == "f" for cells in seen) else "."
    kinds = {i: kind for i, cells in enumerate(seen) if (kind := _kind(cells, mark))}
    read: Any = partial(pd.read_csv, sep=separator, decimal=mark, header=None)
    read = partial(read, skipinitialspace=True, skip_blank_lines=False, keep_default_na=False)
    if tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1):  # later ones are always exact
        read = partial(read, float_precision="round_trip")
    texts = {i: object for i in range(len(seen)) if i not in kinds}
    as_sampled = partial(read, dtype=texts, na_values={i: ["", "NA", "NaN", "nan"] for i in kinds})
    # Two threads read a half each, unless the cut might fall within quotes.
    middle = 0 if b'"' in text else text.find(b"\n", len(text) // 2, -1) + 1
    halves = [io.BytesIO(half) for half in (text[:middle], text[middle:]) if half]
    with warnings.catch_warnings(action="ignore"), ThreadPoolExecutor() as pool:
        frame = pd.concat(pool.map(as_sampled, halves), ignore_index=True)
    if unlike := [i for i in kinds if frame[i].dtype.kind != kinds[i]]:
        frame[unlike] = read(io.BytesIO(text), usecols=unlike, dtype=object)
    frame.attrs["as_text"] = lambda at: read(io.BytesIO(text), usecols=[at], dtype=object)[at]
    return frame


def _kind(cells: set[str], mark: str) -> str | None:
    """Are these plain integers ("i"), or many numbers that only this mark explains ("f")?"""
    if cells and all(re.fullmatch("0|-?[1-9][0-9]*", cell) for cell in cells):
        return "i"
    plain = all(re.fullmatch(rf"[+-]?[0-9]*[{mark}]?[0-9]+([eE][+-]?[0-9]+)?", c) for c in cells)
    certain = any(parse_number(cell, ".,".replace(mark, "")) is None for cell in cells)
    return "f" if plain and certain and len(cells) > FEW else None
