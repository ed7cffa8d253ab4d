"""Excel workbooks."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum

from reporter.data import header, limits
from reporter.data.arrow import Mask
from reporter.data.formats.cell_formats import CellFormats, cell_formats, column_number
from reporter.data.formats.frames import from_objects
from reporter.data.formats.sheet import Sheet, Stored, Unusable, choose
from reporter.data.measures import PERCENT
from reporter.doubts import in_rows

_ROW = re.compile(rb'row [^>]*?\br="(\d+)"[^>]*(?<!/)>')
_FAR_CELL = re.compile(rb' r="([A-Z]{2,3})\d+"[^>]*(?<!/)>')
_TIMES = {datetime.time, datetime.timedelta}
_DATES = {datetime.date, datetime.datetime}


class Worksheet(Sheet):
    def __init__(self, raw: bytes, file: str, sheet: str | None, names: Sequence[str]) -> None:
        self.format, formulas = "xls", False
        if zipfile.is_zipfile(io.BytesIO(raw)):
            self.format = "xlsx"
            formulas = _survey(raw)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        titles = [entry.name for entry in book.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]

        def look(title: str) -> tuple[int, tuple[Any, list[list[str]], int]] | None:
            cells = book.get_sheet_by_name(title, load_merged_cells=True)
            if cells.start is None:
                return None
            head = [[_text(cell) for cell in row] for row in islice(_rows(cells), header.ROWS_SEARCHED)]
            at, found = header.find(head, names)
            return found, (cells, head, at)

        self.name, (self.cells, head, at) = choose(file, "sheet", titles, sheet, look)
        merged = [end[0] for start, end in self.cells.merged_cell_ranges if start[0] <= at <= end[0]]
        self.headers, self.first_row = head[at], max([at, *merged]) + 2
        self.first_column = self.cells.start[1] + 1
        self.formats = (
            cell_formats(raw, self.name, formulas=formulas) if self.format == "xlsx" else CellFormats()
        )

    def read(self, columns: list[int]) -> Iterator[Stored]:
        for index in columns:
            if rows := [
                n for n in self.formats.unsaved.get(index + self.first_column, []) if n >= self.first_row
            ]:
                raise Unusable(
                    self.headers[index],
                    f"formulas whose results were never saved, in {in_rows(tuple(sorted(rows)))}",
                    "Open the workbook in Excel, let it calculate, and save it.",
                )
        kept: list[list[Any]] = [[] for _ in columns]
        for row in self._body():
            for cells, index in zip(kept, columns, strict=True):
                cell = row[index]
                cells.append(cell.value if type(cell) is CellError else cell)
        for index in columns:
            cells = kept.pop(0)
            yield _as_hours(cells) or _as_percent(cells, self._percent_rows(index)) or from_objects(cells)

    def _percent_rows(self, index: int) -> list[int]:
        """Counted from the first row of data. A cell merged downward has the format of its top."""
        rows = set(self.formats.percent.get(index + self.first_column, []))
        for (top, left), (bottom, _) in self.cells.merged_cell_ranges if rows else ():
            if left + 1 == index + self.first_column and top + 1 in rows:
                rows.update(range(top + 1, bottom + 2))
        return [row - self.first_row for row in rows if row >= self.first_row]

    def filled(self, rows: NDArray[Any]) -> Mask:
        return np.take(np.array([any(map(_text, row)) for row in self._body()]), rows)

    def _body(self) -> Iterator[list[Any]]:
        return islice(_rows(self.cells), self.first_row - 1, None)


def _as_percent(cells: list[Any], rows: list[int]) -> Stored | None:
    """The cell that shows 55% holds 0.55."""
    held = [row for row in rows if row < len(cells) and type(cells[row]) in (float, int)]
    return _apart(cells, {row: float(f"{100 * cells[row]:.15g}") for row in held}, PERCENT)


def _as_hours(cells: list[Any]) -> Stored | None:
    """Under h:mm, calamine gives a length of 24 hours or more as a date in the calendar's first year."""
    kinds = set(map(type, cells))
    if not kinds & _TIMES or (kinds & _DATES and any(type(c) in _DATES and c.year > 1904 for c in cells)):
        return None
    hours = {row: _seconds(cell) / 3600 for row, cell in enumerate(cells) if type(cell) in _TIMES | _DATES}
    return _apart(cells, hours, "hours")


def _seconds(cell: Any) -> float:
    if type(cell) is datetime.timedelta:
        return cell.total_seconds()
    if type(cell) is datetime.time:
        return cell.hour * 3600 + cell.minute * 60 + cell.second + cell.microsecond / 1e6
    # Excel counts a 29 February 1900, and its other calendar starts in 1904.
    zero = (1904, 1, 1) if cell.year == 1904 else (1899, 12, 30 + (cell.timetuple()[:2] < (1900, 3)))
    days: int = cell.toordinal() - datetime.date(*zero).toordinal()
    return days * 86_400 + (_seconds(cell.time()) if type(cell) is datetime.datetime else 0)


def _apart(cells: list[Any], numbers: dict[int, float], unit: str) -> Stored | None:
    if not numbers:
        return None
    values = np.full(len(cells), np.nan)
    for row, number in numbers.items():
        values[row], cells[row] = number, None
    return replace(from_objects(cells), measured=pa.array(values, from_pandas=True), unit=unit)


def _rows(cells: Any) -> Iterator[list[Any]]:
    """From the top of the sheet and the first column used. A cell merged downward counts in each row."""
    merges: dict[int, dict[int, int]] = {}
    for (top, left), (bottom, _) in cells.merged_cell_ranges:
        if 0 <= left - cells.start[1] < cells.width:
            merges.setdefault(top, {})[left - cells.start[1]] = bottom
    carried: list[tuple[int, int, Any]] = []
    # By default #DIV/0! would pass for an empty cell.
    for number, row in enumerate(cells.iter_rows(preserve_errors=True)):
        carried = [merge for merge in carried if number <= merge[1]]
        carried += [(column, bottom, row[column]) for column, bottom in merges.get(number, {}).items()]
        for column, _, value in carried:
            row[column] = value
        yield row


def _text(cell: Any) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


def _survey(raw: bytes) -> bool:
    """Refuses a workbook that is too large, and says whether it may hold formulas.

    Calamine sets memory aside for every cell up to the furthest, and ends the process if it cannot.
    """
    formulas = False
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        size = sum(part.file_size for part in archive.infolist())
        limits.check(size, limits.UNPACKED_BYTES, "bytes in the unpacked workbook", "Save the sheet as CSV.")
        for name in archive.namelist():
            rows, columns, tail = 1, 26, b""
            with archive.open(name) as part:
                while block := part.read(1 << 22):
                    block, tail = tail + block, block[-500:]
                    formulas |= "sheet" in name.lower() and (b"</f>" in block or b":f>" in block)
                    rows = max([rows, *map(int, _ROW.findall(block))])
                    columns = max([columns, *map(column_number, set(_FAR_CELL.findall(block)))])
                    way_out = "Delete stray cells far from the table, or save the sheet as CSV."
                    limits.check(rows * columns, limits.SHEET_CELLS, "cells in a worksheet", way_out)
    return formulas
