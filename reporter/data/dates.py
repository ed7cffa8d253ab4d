"""Dates as day numbers, counted from 1 January 1970.

Date libraries guess the order of day and month cell by cell. Here one order must fit every cell.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from reporter.data.arrow import to_numpy
from reporter.data.cells import Cells
from reporter.data.cohort import Floats
from reporter.data.date_text import MINGUO, ORDERS, day_number, shows_minguo, split_clock, year_last
from reporter.data.spreadsheet_dates import swapped_dates
from reporter.errors import DoubtfulData

_SHORT_YEAR_FIRST = r"^(\d\d[-/.](?:0?[1-9]|1[0-2])[-/.]\d\d?(?: |$))"
_MOST_DATES = 100_000  # more different texts than this are ids


def is_date(text: str) -> bool:
    day, _ = split_clock(text)
    return any(not np.isnan(day_number(day, order)) for order in ORDERS) or shows_minguo(day)


def typed_day(text: str, order: str | None = None) -> float:
    """The day number of a date typed in a study file; nan unless it can be read in exactly one way."""
    written, _ = split_clock(text)
    days = {day_number(written, each) for each in _orders({written}, order)}
    found = [day for day in days if not np.isnan(day)]
    return float(found[0]) if len(found) == 1 else np.nan


def day_numbers(
    cells: Cells, order: str | None, *, beside: Sequence[Cells] = (), clock: bool = False
) -> Floats:
    """Each row's day number, or nan where it is missing. Refuses other text, and dates with two readings.

    One order of day, month and year must fit the columns `beside` it too. With `clock`, the time of day is
    added as a fraction if all these columns have one.
    """
    return _seconds([cells, *beside], order, clock)[0] / 86_400


def days_between(start: Cells, end: Cells, order: str | None) -> Floats:
    """Times of day count only if both columns have them."""
    first, last = _seconds([start, end], order, clock=True)
    elapsed: Floats = (last - first) / 86_400
    end.refuse_rows(elapsed < 0, f"has dates before those in {start.name}", "Correct the dates.")
    return elapsed


def in_one_calendar(columns: dict[str, Cells], order: str | None) -> dict[str, Cells]:
    """Where a file has Minguo dates, a column of births such as 45/03/04 is in 1956, even if read alone."""
    short = [
        name
        for name, cells in columns.items()
        if order in (None, "ymd")
        and 0 < cells.words.sum() < _MOST_DATES
        and 2 * to_numpy(pc.match_substring_regex(cells.texts, _SHORT_YEAR_FIRST)).sum() > cells.words.sum()
    ]
    if not (short and any(map(_is_minguo, columns.values()))):
        return columns
    padded = {
        name: pc.replace_substring_regex(columns[name].texts, _SHORT_YEAR_FIRST, r"0\1") for name in short
    }
    return columns | {name: replace(columns[name], texts=texts) for name, texts in padded.items()}


def _is_minguo(cells: Cells) -> bool:
    known = ~cells.missing
    if known.sum() > _MOST_DATES:
        return False
    texts = {split_clock(text)[0] for text in cells.shown(known)}
    return MINGUO in _orders(texts, "ymd") and 2 * sum(
        day_number(text, MINGUO) > -np.inf for text in texts
    ) > len(texts)


def _orders(texts: set[str], order: str | None) -> Sequence[str]:
    """Beside 109/03/04, 99/03/04 is in the Minguo calendar too. A stray 112/03/20 is a slip of typing."""
    shown = sum(map(shows_minguo, texts)) if order in (None, "ymd") else 0
    minguo = shown and 10 * shown > sum(map(bool, map(year_last, texts)))
    orders = [order] if order else ORDERS
    return [MINGUO if minguo and each == "ymd" else each for each in orders]


def _seconds(given: Sequence[Cells], order: str | None, clock: bool) -> list[Floats]:
    columns = [cells.without(cells.not_available) for cells in given]
    parts = [[split_clock(text) for text in cells.shown(cells.present)] for cells in columns]
    texts = {day for column in parts for day, _ in column}
    readings = {o: {text: day_number(text, o) for text in texts} for o in _orders(texts, order)}
    unread = {o: sum(np.isnan(day) for day in days.values()) for o, days in readings.items()}
    best, *rivals = [o for o in readings if unread[o] == min(unread.values())]
    swapped = [swapped_dates(c, [day for day, _ in column]) for c, column in zip(columns, parts, strict=True)]
    if any(swapped):
        raise DoubtfulData(filter(None, swapped))
    with_clock = clock and all(any(time for _, time in column) for column in parts)
    moments = []
    for cells, column in zip(columns, parts, strict=True):
        days = {o: _spread(cells, [readings[o][day] for day, _ in column]) for o in (best, *rivals)}
        cells.refuse(
            cells.present & np.isnan(days[best]) & ~cells.words,
            "has numbers in place of dates",
            "Format the cells as dates, or give follow-up as one column of days.",
        )
        cells.refuse(
            cells.present & np.isnan(days[best]),
            "has cells that are not dates" + (f" in the order {order}" if order else " like the rest"),
            "Write them like 2020-03-04, or list the codes for missing under data.missing.",
        )
        for rival in [] if unread[best] else rivals:
            cells.refuse(
                cells.present & (days[rival] != days[best]),
                "has dates that can be read in more than one order",
                f"Set data.date_order to {' or '.join([best, *rivals])}.",
            )
        times = _spread(cells, [time * with_clock for _, time in column])
        moments.append((days[best] * 86_400 + times)[cells.codes])
    return moments


def _spread(cells: Cells, present: list[float]) -> Floats:
    values = np.full(len(cells.missing), np.nan)
    values[cells.present] = present
    return values
