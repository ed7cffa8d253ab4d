"""CSV, TSV and the like."""

import csv
import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv
from numpy.typing import NDArray

from reporter.data import header, limits
from reporter.data.arrow import Mask, pick
from reporter.data.formats.sheet import Sheet, Stored, holds_something
from reporter.data.text import listed
from reporter.decoding import ENCODINGS, decode
from reporter.doubts import Answer, Finding, answer
from reporter.errors import DataError, DoubtfulData, StudyError

DELIMITERS = ",\t;|"
_SPACED_NAMES = re.compile(r'"[^"\n]*"( "[^"\n]*")+\r?\n')  # R's write.table, left to its defaults
HEAD_CHARACTERS = 2_000_000
BLOCK_BYTES = 250_000  # twice as fast as Arrow's default, but a row must fit


@dataclass(frozen=True)
class _Layout:
    delimiter: str
    headers: list[str]
    header_row: int
    start: int  # the byte at which the data begin
    below: list[list[str]]
    names_found: int

    @property
    def fit(self) -> tuple[int, int, int]:
        regular = sum(len(row) == len(self.headers) > 1 for row in self.below)
        return self.names_found, regular, len(self.headers)


def _layout(head: str, delimiter: str, names: Sequence[str]) -> _Layout:
    stream = io.StringIO(head, newline="")
    rows, ends = [], []
    try:
        for row in islice(
            csv.reader(stream, delimiter=delimiter, skipinitialspace=True), header.ROWS_SEARCHED
        ):
            limits.check(len(row), limits.COLUMNS, "columns")
            rows.append(row)
            ends.append(stream.tell())
    except csv.Error:  # a cell that never ends: the rows before it will do
        pass
    if not rows:
        return _Layout(delimiter, [], 0, 0, [], 0)
    at, found = header.find(rows, names)
    start, first_line = len(head[: ends[at]].encode()), head[ends[at] : ends[min(at + 1, len(ends) - 1)]]
    layout = _Layout(delimiter, rows[at], at + 1, start, rows[at + 1 :], found)
    return replace(layout, headers=["", *layout.headers]) if _has_row_names(layout, first_line) else layout


def _has_row_names(layout: _Layout, first_line: str) -> bool:
    """R's write.table starts each row with its name, and leaves that column out of the header.

    Between commas, only R's quotes tell this from a decimal comma in every row.
    """
    rows = [row for row in layout.below if row]
    if not rows or any(len(row) != len(layout.headers) + 1 for row in rows):
        return False
    filled = sum(bool(row[-1].strip()) for row in rows)
    quoted = first_line.startswith('"') and first_line.count('"') < 2 * len(rows[0])
    plain = layout.delimiter != "," and 2 * filled > len(rows)
    return len({row[0] for row in rows} - {""}) == len(rows) and (plain or (quoted and filled > 0))


class Delimited(Sheet):
    format = "csv"

    def __init__(self, raw: bytes, file: str, encoding: str | None, names: Sequence[str]) -> None:
        self.file = file
        try:
            decoded = decode(raw, encoding, names)
        except LookupError:
            raise StudyError(
                f"data.encoding: {encoding} is unknown. Try utf-8, cp932, gb18030 or cp1252."
            ) from None
        except UnicodeError:
            raise DataError(
                f"{file} is not text in {encoding or 'a common encoding'}. If it is a text file, set "
                "data.encoding or save it as CSV UTF-8. If not, give it the extension of its format."
            ) from None
        text, self.encoding, self.decoded = decoded.text, decoded.encoding, replace(decoded, text="")
        if not text or text.isspace():
            raise DataError(f"{file} is empty. Export the data again.")
        delimiters = " " if _SPACED_NAMES.match(text) else DELIMITERS
        layouts = [_layout(text[:HEAD_CHARACTERS], delimiter, names) for delimiter in delimiters]
        layout = max(layouts, key=lambda layout: layout.fit)
        self.delimiter, self.first_row = layout.delimiter, layout.header_row + 1
        self.format = "tsv" if layout.delimiter == "\t" else "csv"
        self.headers = _headers(layout)
        closing = len(text[-1000:]) - len(text[-1000:].rstrip("\r\n"))
        body = pa.py_buffer(raw.removeprefix(BOM_UTF8) if self.encoding == "utf_8" else text.encode())
        self.body = body[layout.start : max(layout.start, len(body) - closing)]
        self.quoted = '"' in text
        self.block = max(
            BLOCK_BYTES, 200 * len(self.headers), *(20 * len("".join(row)) for row in layout.below)
        )
        self.skipped: set[int] = set()
        self.fault: str | None = None

    def read(self, columns: list[int]) -> Iterator[Stored]:
        chunks: list[list[Any]] = [[] for _ in columns]
        rows = 0
        for batch in self._batches(columns):
            rows += len(batch)
            limits.check_shape(rows, len(columns))
            for column, chunk in zip(chunks, batch.columns, strict=True):
                column.append(chunk)
        if self.quoted:
            self._check_quotes(rows + len(self.skipped))
        while chunks:
            yield Stored(pa.chunked_array(chunks.pop(0), pa.string()))

    def confirm(self, texts: Iterable[str]) -> None:
        readings = self.decoded.readings(list(texts)) if self.decoded.possible else {}
        if not readings:
            return
        # The texts on which the readings differ most.
        each = list(zip(*readings.values(), strict=True))
        shown = sorted(dict.fromkeys(each), key=lambda one: -len(set(one)))[:3]
        answers = [
            answer(
                f"If it reads {listed([one[at] for one in shown])} ({ENCODINGS[name]})",
                "data",
                "encoding",
                to=name,
            )
            for at, name in enumerate(readings)
        ]
        problem = (
            f"{self.file} does not say how its text is encoded, and the text does not show it. "
            "(To reporter init, give the encoding with --encoding.)"
        )
        other = Answer("If none is right, save the file as CSV UTF-8")
        raise DoubtfulData([Finding("encoding", None, problem, answers=(*answers, other))])

    def row_numbers(self, count: int) -> NDArray[Any]:
        return np.delete(super().row_numbers(count + len(self.skipped)), sorted(self.skipped))

    def filled(self, rows: NDArray[Any]) -> Mask:
        found, start = np.zeros(len(rows), dtype=bool), 0
        for batch in self._batches(list(range(len(self.headers)))):
            inside = (rows >= start) & (rows < start + len(batch))
            for column in batch.columns if inside.any() else []:
                found[inside] |= holds_something(pick(column, rows[inside] - start))
            start += len(batch)
        return found

    def _batches(self, columns: list[int]) -> Iterator[Any]:
        if not len(self.body):
            return
        names = [str(index) for index in range(len(self.headers))]
        wanted = [names[index] for index in columns]
        try:
            yield from arrow_csv.open_csv(
                pa.BufferReader(self.body),
                # On one thread the parser knows the number of a row that it rejects.
                arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=self.block),
                arrow_csv.ParseOptions(
                    delimiter=self.delimiter,
                    newlines_in_values=True,
                    ignore_empty_lines=False,
                    invalid_row_handler=self._irregular,
                ),
                arrow_csv.ConvertOptions(
                    include_columns=wanted, column_types=dict.fromkeys(wanted, pa.string()), check_utf8=False
                ),
            )
        except pa.ArrowInvalid:
            if not self.fault:
                self._check_quotes(0)
            fault = self.fault or "a row is far longer than the first ones. Shorten or remove its free text."
            raise DataError(f"{self.file}: {fault}") from None

    def _check_quotes(self, rows: int) -> None:
        """Arrow takes all that follows an unclosed quote for one cell, and so loses rows without a word."""
        data = np.frombuffer(self.body, np.uint8)
        if max(np.count_nonzero(data == ord(end)) for end in "\r\n") < rows:
            return
        lines = io.TextIOWrapper(pa.BufferReader(self.body), encoding="utf-8", newline="")
        row = self.first_row
        try:
            for _ in csv.reader(lines, delimiter=self.delimiter or ",", strict=True):
                row += 1
        except csv.Error:
            raise DataError(
                f"{self.file}: row {row} has a quotation mark that is not closed. Close or remove it."
            ) from None

    def _irregular(self, row: Any) -> str:
        if not row.text.replace(self.delimiter, "").strip(' \t\r\n"\x1a\u3000\xa0'):
            self.skipped.add(row.number - 1)
            return "skip"
        self.fault = (
            f"row {self.first_row + row.number - 1} has {row.actual_columns} cells where the others have "
            f"{row.expected_columns}: {row.text[:80]!r}. Mend or delete the row. A value that holds "
            f"{self.delimiter!r} must be in double quotes, and every quote must be closed."
        )
        return "error"


def _headers(layout: _Layout) -> list[str]:
    """The header, fitted to rows that end in more or fewer delimiters than it does."""
    width = header.usual_width(layout.below) or len(layout.headers)
    common = min(width, len(layout.headers))
    if any(cell.strip() for row in (layout.headers, *layout.below) for cell in row[common:]):
        return layout.headers
    return layout.headers[:width] + [""] * (width - common)
