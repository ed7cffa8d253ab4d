"""Dates that a spreadsheet made out of something else as it was typed or opened."""

import re
from collections.abc import Sequence

import numpy as np

from reporter.data.cells import Cells
from reporter.data.date_text import split_clock, year_first, year_last
from reporter.data.ordering import natural_order
from reporter.doubts import Answer, Finding, answer

# So many typed dates, all with a day past the 12th, come about by chance once in 150 columns.
TELLING = 10
MOST_LEVELS = 30
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_WITHOUT_YEAR = re.compile(rf"\d\d?[-. ]+{_MONTH}|{_MONTH}[- ]\d\d|\d\d?月\d\d?日")


def swapped_dates(cells: Cells, written: Sequence[str]) -> Finding | None:
    """A spreadsheet that expects the month first makes 3 April of 04/03/2020, and leaves 25/03/2020 as text.

    The sign is a column split at the 12th: no text that would have fitted, or no stored date that would not.
    `written` has the date of each value that is present, without its time of day.
    """
    texts = set(written)
    typed = {text: max(pair) for text in texts if (pair := year_last(text))}
    misfits = [text for text, larger in typed.items() if larger > 12]
    if not misfits:
        return None
    stored = {text: found for text in texts if (found := year_first(text))}
    swappable = {text for text, (_, month, day) in stored.items() if month != day <= 12}
    split = all(day <= 12 for _, _, day in stored.values()) or len(misfits) == len(typed) >= TELLING
    if not (swappable and split):
        return None
    doubtful = cells.present.copy()
    doubtful[cells.present] = [text in swappable for text in written]
    return Finding(
        "swapped_dates",
        cells.name,
        f"Column {cells.name} mixes dates left as text ({min(misfits)}) with dates that a spreadsheet "
        f"converted ({min(swappable)}), and the two divide at the 12th of the month. This happens when it "
        "takes days for months, so the converted dates probably have the two swapped.",
        cells.rows_with(doubtful),
        tuple(sorted(swappable)),
        (
            Answer("If they are swapped, import the original data again with this column as text"),
            Answer("If the records show that they are right, write the text dates like 2020-03-25"),
        ),
    )


def ranges_as_dates(cells: Cells, path: tuple[str, ...], *, workbook: bool) -> Finding | None:
    """1-3 becomes 3 January of the year in which it was typed. `path` leads to the column's settings."""
    if (~cells.missing).sum() > MOST_LEVELS:
        return None
    codes = np.flatnonzero(cells.present)
    texts = dict(zip(cells.shown(codes), codes.tolist(), strict=True))
    written = {text: split_clock(text)[0] for text in texts if not split_clock(text)[1]}
    stored = {text: found for text, day in written.items() if (found := year_first(day))}
    dates = sorted([*stored, *(text for text, day in written.items() if _WITHOUT_YEAR.fullmatch(day))])
    # Months and years, such as Jan-20 and Feb-20, may be real periods: only other levels tell.
    among_numbers = any(re.search(r"\d", text) for text in texts.keys() - dates)
    one_year = workbook and len({year for year, _, _ in stored.values()}) == 1
    if not dates or not (among_numbers or one_year):
        return None
    meant = {text: text for text in texts} | {text: _range(text, stored.get(text)) for text in dates}
    return Finding(
        "ranges_as_dates",
        cells.name,
        f"Column {cells.name} has dates among its levels ({', '.join(dates[:3])}). A spreadsheet turns a "
        "range such as 1-3 into a date.",
        tuple(cells.rows[np.isin(cells.codes, [texts[text] for text in dates])].tolist()),
        tuple(dates),
        (
            answer("If they are these ranges", *path, "levels", to=_in_order(meant)),
            answer("If they are dates", *path, "real", to=dates),
        ),
    )


def _range(text: str, stored: tuple[int, int, int] | None) -> str:
    """10-49 fits no day, and becomes 1 October 1949."""
    if stored:
        year, month, day = stored
        ends = [month, year % 100 if day == 1 and year < 2000 else day]
    else:
        named = re.search(_MONTH, text.lower())
        ends = [*map(int, re.findall(r"\d+", text)), *([_MONTH.index(named[0]) // 4 + 1] if named else [])]
    return f"{min(ends)}-{max(ends)}"


def _in_order(labels: dict[str, str]) -> dict[str, str]:
    values = list(labels)
    return {values[index]: labels[values[index]] for index in natural_order(list(labels.values()))}
