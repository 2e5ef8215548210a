"""Where the table lies among a file's rows: titles, the header's names, data and footers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from statistics import mode

from rocedu._reading.names import is_standard, loosely
from rocedu._reading.rows import Row, counted, is_missing, is_number, is_value

Names = Sequence[object]  # the columns that the user asked for, by name or otherwise
_SUMMARY = re.compile(
    r"(?i)((grand )?totals?|sum|mean|average|median|count|(min|max)(imum)?|sd|std?\.? ?dev|auc):?"
)
_SPOILT_NUMBER = re.compile(r"(?i)\d[.,]\d|^[<>]|^[+-]?inf(inity)?$")  # "about 0.1", "<15", "inf"


class Layout:
    """Found from a file's first rows. The header has words where the data have numbers."""

    def __init__(self, rows: list[Row], names: Names) -> None:
        if len(rows) < 2:
            found = "has one line, and no rows of data under it" if rows else "is empty"
            raise ValueError(f"The file {found}.")
        with_numbers = [row.cells for row in rows if any(map(is_number, row.cells))]
        body = with_numbers[len(with_numbers) // 2 :] or [row.cells for row in rows[1:]]
        self.width = mode(map(len, body))
        self.notes: list[str] = []  # warnings about rows left out
        self._columns = list(zip(*(row for row in body if len(row) == self.width), strict=True))
        shares = [sum(map(is_number, cells)) / len(cells) for cells in self._columns]
        self._numeric = [i for i, share in enumerate(shares) if share > 0.5]
        top = list(takewhile(lambda row: not self._is_data(row), rows))
        if not self._numeric:
            top = [row for row in rows if _filled(row) > 1][:1]
        headers = list(filter(self._could_be_header, top))
        self.header = header = (
            self._pick_header(headers) if headers else self._numbered_header(rows)
        )
        below = [row for row in rows if not self._is_comment(row)]
        if header:
            given = {loosely(name) for name in names if isinstance(name, str)}
            header = max([header, *headers], key=lambda r: len(given & {*map(loosely, r.cells)}))
            below = [row for row in below if row.line > header.line]
            wordy = [row for row in headers if not self._recurs(row)]  # as units and types are
            while below and (below[0] in wordy or self._is_title(below[0])):
                line = below.pop(0).line
                self.notes.append(f"Left out line {line}, under the header: it holds no numbers.")
            if not below:
                raise ValueError(f"The header, on line {header.line}, has no rows of data.")
            self.header = Row(header.line, self._names(header))
            self.width = len(self.header.cells)
        data = (row for row in below if header or not self._is_title(row))
        self.first_line = next(data, rows[0]).line
        self.sample = [c for line, c in rows if line >= self.first_line and len(c) >= self.width]
        if self.width < 2:
            raise ValueError("Found only one column. Put a comma between each score and its label.")

    def data_rows(self, rows: Iterable[Row]) -> Iterator[Row]:
        """The rows that are as wide as the table. Notes under it go into `notes`."""
        width, names = self.width, self.header.cells if self.header else None
        footers: list[Row] = []  # held back until more data show that they are not at the end
        for row in rows:
            if row.line < self.first_line or row.cells == names or self._is_comment(row):
                continue
            whole = len(row.cells) >= width and not any(row.cells[width:])
            if not whole and self._is_note(row):
                footers.append(row)
            elif whole and (not footers or says_total(row.cells)):
                yield Row(row.line, row.cells[:width])
            else:
                line, cells = [*footers, row][0]
                raise ValueError(
                    f"Line {line} has {counted(len(cells), 'cell')} where the "
                    f"{'header' if names else 'table'} has {width}. Add the missing cells, or put "
                    "quotes around any that holds the separator, such as a decimal comma."
                )
        if len(footers) > 5:
            raise ValueError(f"The lines from {footers[0].line} on are not rows of the table.")
        self.notes += [footer_note(*row) for row in footers if row.cells != ["```"]]

    def _is_note(self, row: Row) -> bool:
        """Does it say "Total", or start with words and lack the numbers of a row of data?"""
        prose = not is_missing(row.cells[0]) and not any(map(is_number, row.cells[:2]))
        return says_total(row.cells) or (prose and not self._is_data(row))

    def _names(self, header: Row) -> list[str]:
        """The header's cells, with blanks where it is known to leave a column out."""
        cells, columns, width = self._uncommented(header), self._columns, self.width
        one_name_short = len(cells) == width - 1 and any(columns[-1])
        if one_name_short and _are_row_names(columns[0]):
            return ["", *cells]  # R's write.table gives its row names no header cell
        spare_names, unnamed_columns = cells[width:], columns[len(cells) :]
        if not any(spare_names) and not any(map(any, unnamed_columns)):
            return (cells + [""] * width)[:width]  # a separator ends the header, or each row
        return cells

    def _is_data(self, row: Row) -> bool:
        """Numbers in most of the numeric columns, and no text in the rest."""
        cells = [row.cells[i] for i in self._numeric if i < len(row.cells)]
        return 2 * sum(map(is_number, cells)) > len(self._numeric) and not any(map(_is_text, cells))

    def _could_be_header(self, row: Row) -> bool:
        """Two names or more, with words where the data have numbers."""
        cells = self._uncommented(row)
        if _filled(row) < min(2, self.width):
            return False
        if len(cells) != self.width:
            return not self._is_comment(row) and not any(map(is_number, cells))
        if not self._numeric:
            return not self._recurs(row) or _usual_names(row) > 1
        for i in self._numeric:  # a whole number can name a column of fractions: "label,0,1"
            fractions = any(re.search(r"[.,]\d*[1-9]", cell) for cell in self._columns[i])
            if is_number(cells[i]) and not (cells[i].isdigit() and fractions):
                return False
        texts = [cells[i] for i in self._numeric if _is_text(cells[i])]
        flawed_data = all(map(_SPOILT_NUMBER.search, texts)) and self._recurs(row)
        return bool(texts) and not flawed_data

    def _pick_header(self, rows: list[Row]) -> Row:
        """The last row of names, unless it only gives the units of the row above it."""
        rows = [row for row in rows if not self._is_comment(row) or _usual_names(row)] or rows
        *others, lower = [row for row in rows if not self._recurs(row)] or rows
        if others and (upper := others[-1]).line + 1 == lower.line:
            units = all(re.fullmatch(r"[(\[].*[)\]]|\W*", cell) for cell in lower.cells)
            fuller = len(upper.cells) == len(lower.cells) and _filled(upper) >= _filled(lower)
            better_named = _usual_names(upper) and not _usual_names(lower)
            if fuller and (units or better_named):
                return upper
        if self._recurs(lower) and not _usual_names(lower):
            self.notes.append(f"Took line {lower.line} for a header, though a value in it recurs.")
        return lower

    def _numbered_header(self, rows: list[Row]) -> Row | None:
        """The header "0,1" that pandas writes over unnamed columns, which passes for data."""
        cells = [cell for cell in rows[0].cells if is_number(cell)]
        numbered = len(cells) > 1 and cells == [str(i) for i in range(len(cells))]
        for name, *column in zip(*(row.cells for row in rows), strict=False):
            fractions = all(is_number(c) and not c.lstrip("-").isdigit() for c in column if c)
            if numbered and name in cells and any(column) and fractions:
                self.notes.append(
                    f"Took line {rows[0].line} {tuple(cells)} for a header, not data."
                )
                return rows[0]
        return None

    def _recurs(self, row: Row) -> bool:
        """Does a word of this row occur again in its column, as a class does?"""
        pairs = zip(row.cells, self._columns, strict=False)
        return any(cell and cell in column and not is_number(cell) for cell, column in pairs)

    def _is_title(self, row: Row) -> bool:
        """One cell of text, as against a row of data whose other cells are empty."""
        text = "".join(row.cells)
        return _filled(row) == 1 and not (is_missing(text) or is_value(text) or self._recurs(row))

    def _is_comment(self, row: Row) -> bool:
        """A line that starts with #, unless it is data: "#12,0.3,1", "#N/A,yes", "#,SYM,0.3,1"."""
        first, *rest = row.cells
        if not first.startswith("#") or is_missing(first):
            return False
        numbers = [row.cells[i] for i in self._numeric if i and len(row.cells) == self.width]
        if any(numbers) and not any(map(_is_text, numbers)):
            return False
        rest = rest[:1] if first == "#" else rest  # spaces may have split a comment into cells
        return all(_is_text(cell) for cell in rest if cell)

    def _uncommented(self, row: Row) -> list[str]:
        """The header that numpy.savetxt writes as a comment, without its "# "."""
        first, *rest = row.cells
        alone = first == "#" and len(rest) >= self.width
        return rest if alone else [first.removeprefix("# "), *rest]


def footer_note(line: int, cells: list[str]) -> str:
    text = " ".join(cell for cell in cells if cell)
    return f"Left out line {line}, a total or a note under the table: {text!r}."


def says_total(cells: list[str]) -> bool:
    return bool(_SUMMARY.fullmatch(next(filter(None, cells), "")))


def _is_text(cell: str) -> bool:
    return not (is_number(cell) or is_missing(cell))


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _usual_names(row: Row) -> int:
    return sum(is_standard(cell, "score") or is_standard(cell, "label") for cell in row.cells)


def _are_row_names(cells: tuple[str, ...]) -> bool:
    """All different, and not the whole parts of numbers that were split at a decimal comma."""
    if all(cell.isdecimal() for cell in cells):
        return int(cells[0]) > 1 and all(int(c) == int(cells[0]) + i for i, c in enumerate(cells))
    return len(set(cells)) == len(cells) and not any(map(is_number, cells))
