"""JSON as records, and the values within a column's lists and records as columns of their own."""

import io
import json
import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

MAX_ELEMENTS = 100  # of one list
MAX_PLACES = 1000  # within one column's cells, the outermost first
SPARSEST = 50  # a column that under one row in so many fills would take memory out of proportion

_COMMENT = rb"(?:#|//|```).*"  # or a code fence
_RECORD = rb'\{\s*"'
_ARRAY = rb'\[\s*([{"]|\[\s*[-"\d]|[-\d\s.,e]*+\]\s*\Z)'  # and not a header such as "[id],[y]"
_START = re.compile(rb"\s*(%b\s*)*+(%b|%b)" % (_COMMENT, _RECORD, _ARRAY))

Record = dict[str, Any]


def is_json(data: bytes) -> bool:
    return bool(_START.match(data))


def read_records(data: bytes) -> dict[int, Record]:
    """Each record under its line or, in an array, its number from 1. Nested keys are joined."""
    data = re.sub(rb"(?m)^[ \t]*" + _COMMENT, b"", data)
    is_array = data.lstrip().startswith(b"[")
    records = {}
    for number, value in enumerate(_array(data), 1) if is_array else _lines(data):
        if not isinstance(value, dict):
            raise _refusal(f"{'item' if is_array else 'line'} {number} is not one whole record")
        records[number] = dict(_flat(value))
    if len(records) < 2:
        raise _refusal("it has fewer than two records")
    keys = set().union(*records.values())
    filled = sum(len(record) for record in records.values())
    if len(keys) * len(records) > SPARSEST * filled:  # as when ids are the keys
        raise _refusal("these are not records with the same keys")
    return records


def _refusal(cause: str) -> ValueError:
    return ValueError(
        f"The file seems to be JSON, but {cause}. Save a record for each example, in one array or "
        "one to a line, or pass a DataFrame."
    )


def _array(data: bytes) -> Any:
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise _refusal(f"it is not one whole array ({error})") from None


def _lines(data: bytes) -> Iterator[tuple[int, Any]]:
    for line, text in enumerate(io.BytesIO(data), 1):
        try:
            if text.strip():
                yield line, json.loads(text)
        except (ValueError, RecursionError):
            raise _refusal(f"line {line} is not one whole record") from None


def _flat(record: Record, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def inner_columns(name: str, cells: list[Any]) -> Iterator[tuple[str, list[str]]]:
    """The name and the texts of each place within the cells. A row that lacks it is empty there.

    >>> list(inner_columns("votes", [[{"score": 0.9}], []]))
    [('votes.0.score', ['0.9', ''])]
    """
    places = deque(_within(name, enumerate(cells), len(cells)))
    for _ in range(MAX_PLACES):
        if not places:
            break
        path, values = places.popleft()
        places.extend(_within(path, values.items(), len(cells)))
        plain = {row: value for row, value in values.items() if not _is_nested(value)}
        if plain:
            yield path, [str(plain.get(row, "")) for row in range(len(cells))]


def _within(
    path: str, values: Iterable[tuple[int, Any]], rows: int
) -> list[tuple[str, dict[int, Any]]]:
    """The places one level down, each with its values by row."""
    places: dict[object, dict[int, Any]] = defaultdict(dict)
    for row, value in values:
        if _is_nested(value):
            parts = value.items() if isinstance(value, dict) else enumerate(value[:MAX_ELEMENTS])
            for key, part in parts:
                if part is not None:
                    places[key][row] = part
    return [(f"{path}.{key}", held) for key, held in places.items() if SPARSEST * len(held) >= rows]


def _is_nested(value: object) -> bool:
    """pandas reads a Parquet file's lists as arrays."""
    return isinstance(value, (dict, list, tuple)) or (type(value) is np.ndarray and value.ndim > 0)
