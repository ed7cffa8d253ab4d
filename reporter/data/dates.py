"""Dates as day numbers, counted from 1 January 1970.

Date libraries guess the order of day and month cell by cell. Here one order must fit every cell.
"""

import re
from collections.abc import Sequence
from datetime import date

import numpy as np

from reporter.data.cells import Cells
from reporter.data.cohort import Floats
from reporter.data.text import fold

_EPOCH = date(1970, 1, 1).toordinal()
ORDERS = ("ymd", "dmy", "mdy")
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_ERAS = {"令和": 2018, "r": 2018, "平成": 1988, "h": 1988, "昭和": 1925, "s": 1925}
_CLOCK = re.compile(
    r"[t :,]+(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?(am|pm)? ?(?:z|utc|([-+])(\d\d):?(\d\d)?)?$"
)
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)[日.]?|(\d{4})(\d\d)(\d\d)")
_ERA = re.compile(rf"({'|'.join(_ERAS)}) ?(\d\d?|元)[-/.年](\d\d?)[-/.月](\d\d?)日?")
_DAY_MONTH = re.compile(r"(?P<d>\d\d?)(?:st|nd|rd|th)?[-/. ]*(?P<m>[a-z]{3,9})[-/., ]*(?P<y>\d{4}|\d\d)")
_MONTH_DAY = re.compile(r"(?P<m>[a-z]{3,9})[-/. ]*(?P<d>\d\d?)(?:st|nd|rd|th)?[-/, ]+(?P<y>\d{4}|\d\d)")
_NUMERIC = re.compile(r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d?)")


def is_date(text: str) -> bool:
    day, _ = _split(text)
    return any(not np.isnan(_day(day, order)) for order in ORDERS)


def typed_day(text: str, order: str | None = None) -> float:
    """The day number of a date typed in a study file; nan unless it can be read in exactly one way."""
    days = {_day(_split(text)[0], each) for each in ([order] if order else ORDERS)}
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


def _seconds(given: Sequence[Cells], order: str | None, clock: bool) -> list[Floats]:
    columns = [cells.without(cells.not_available) for cells in given]
    parts = [[_split(text) for text in cells.shown(cells.present)] for cells in columns]
    texts = {day for column in parts for day, _ in column}
    readings = {o: {text: _day(text, o) for text in texts} for o in ([order] if order else ORDERS)}
    unread = {o: sum(np.isnan(day) for day in days.values()) for o, days in readings.items()}
    best, *rivals = [o for o in readings if unread[o] == min(unread.values())]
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


def _split(text: str) -> tuple[str, float]:
    """The date, and the seconds since its midnight (in UTC, if a zone is given)."""
    text = fold(text)
    clock = _CLOCK.search(text)
    if not clock:
        return text, 0.0
    hour, minute, second, half, sign, zone_hours, zone_minutes = clock.groups()
    hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
    zone = int(f"{sign}1") * (int(zone_hours) * 60 + int(zone_minutes or 0)) if sign else 0
    return text[: clock.start()], (hours * 60 + int(minute) - zone) * 60 + float(second or 0)


def _day(text: str, order: str) -> float:
    if found := _YEAR_FIRST.fullmatch(text):
        year, month, day = filter(None, found.groups())
    elif found := _ERA.fullmatch(text):
        year, month, day = str(_ERAS[found[1]] + int(found[2].replace("元", "1"))), found[3], found[4]
    elif found := _DAY_MONTH.fullmatch(text) or _MONTH_DAY.fullmatch(text):
        number = next((n for n, name in enumerate(_MONTHS, 1) if name.startswith(found["m"])), 0)
        year, month, day = found["y"], str(number), found["d"]
    elif found := _NUMERIC.fullmatch(text):
        year, month, day = (found[order.index(part) + 1] for part in "ymd")
    else:
        return np.nan
    # Two-digit years run from 1969 to 2068, as in POSIX.
    century = 0 if len(year) == 4 else 1900 if int(year) > 68 else 2000
    try:
        number = date(century + int(year), int(month), int(day)).toordinal() - _EPOCH
    except ValueError:
        return np.nan
    return number if len(year) > 1 else np.nan
