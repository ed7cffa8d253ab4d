"""Dates that a system or a person puts where there is none."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

import numpy as np
import pyarrow.compute as pc

from reporter.data.arrow import Mask, pick, to_numpy
from reporter.data.check.tails import apart
from reporter.data.check.use import CORRECT, Use, quoted
from reporter.data.check.vocabulary import is_dash, means_unknown
from reporter.data.cohort import Floats, Ints
from reporter.data.dates import day_numbers
from reporter.doubts import Finding
from reporter.errors import DataError


def _day(year: int, month: int = 1, day: int = 1) -> int:
    return (date(year, month, day) - date(1970, 1, 1)).days


_BELIEVABLE = (_day(1800), _day(2090))
# Day 0 or 1 of Excel (in both its systems), of SQL Server, of SAS and Stata, and of Unix.
_ORIGINS = [*range(_day(1899, 12, 29), _day(1900, 1, 3)), _day(1901), _day(1904), _day(1960), -1, 0]
_YEAR_ENDS = [_day(year) - back for year in range(1800, 2091) for back in (0, 1)]
_NO_DATE = re.compile(r"(0+|9+)([-/. :]+(0+|9+))*|1900-01-00|0?[01]/0?[01]/1900")


def placeholder_dates(use: Use, order: str | None) -> Iterator[Finding]:
    cells = use.cells
    if not use.is_date or not use.held.any():
        return
    # Times of day would make every cell a value of its own.
    shorn = pc.replace_substring_regex(
        pick(cells.texts, use.held), r"[T ]\d\d?:\d\d.*", ""
    ).dictionary_encode()
    texts, day_of = shorn.dictionary.to_pylist(), to_numpy(shorn.indices)
    counts = np.bincount(day_of, use.counts[use.held]).astype(np.intp)
    marks = np.array(
        [bool(_NO_DATE.fullmatch(text)) or is_dash(text) or means_unknown(text) for text in texts]
    )
    size = len(texts)
    days_only = replace(
        cells,
        codes=np.arange(size),
        rows=np.arange(size),
        texts=shorn.dictionary,
        numbers=np.full(size, np.nan),
        missing=marks,
        undecided=np.zeros(size, dtype=bool),
        counts=counts,
    )
    try:
        days = day_numbers(days_only, order)
    except DataError:  # raised again, with its rows, when the column is read as dates
        days = np.full(size, np.nan)
    found = use.held.copy()
    found[use.held] = (marks | _placeholders(days, counts))[day_of]
    if (found := found & ~cells.not_available).any() and (found := found & ~use.settled).any():
        unreal = bool(marks[day_of][found[use.held]].all())
        # No analysis can use a day that does not exist, or one centuries away.
        unreal |= bool((days[day_of][found[use.held]] > _day(2100)).any())
        missing, real = use.missing_or_real(found)
        if use.role == "event_date":
            missing = replace(missing, meaning="If it means that there was no event")
        problem = f"holds {quoted(use.texts(found))} in {use.in_rows(found)}, which may stand for no date."
        yield use.finding("placeholder_date", found, problem, missing, *[real] * (not unreal), CORRECT)


def _placeholders(days: Floats, counts: Ints) -> Mask:
    found = (days < _BELIEVABLE[0]) | (days > _BELIEVABLE[1])
    doubtful = np.isin(days, [*_ORIGINS, *_YEAR_ENDS])
    rest = ~np.isnan(days) & ~found & ~np.isin(days, _ORIGINS)
    for index in np.flatnonzero(doubtful & ~found):
        day = days[index]
        others = rest & (days != day)
        if not others.any() or days[others].min() - 365 < day < days[others].max() + 365:
            continue
        side = 1 if day > days[others].max() else -1
        found[index] = apart(side * day, side * days[others], counts[others]) >= (2 if day in _ORIGINS else 6)
    return np.asarray(found)
