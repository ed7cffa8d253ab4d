"""A status that may be the wrong way round, and dates given as lengths of follow-up."""

import re
from collections.abc import Iterator

import numpy as np

from reporter.data.check.tails import quantiles
from reporter.data.check.use import Use
from reporter.data.check.vocabulary import spaced
from reporter.data.levels import truth
from reporter.data.text import fold
from reporter.doubts import Answer, Finding

_NO_EVENT = re.compile(
    r"\b(cnsr|cens|censor(ed|ing)?|alive|living|survived|survivor|event ?free)\d*\b|打ち?切|删失|刪失|設限"
)
_PER_CENTURY = {"hours": 876_600, "days": 36_525, "weeks": 5_218, "months": 1_200, "years": 100}
# Excel's numbers for 1970 to 2064.
_SERIALS = (25_569, 60_000)


def reversed_status(use: Use) -> Iterator[Finding]:
    """CDISC's CNSR is 1 for the censored, yet in many files `cens` is 1 for the event."""
    cells, answers = use.cells, truth(use.cells, yes_no=False)
    if answers is None:
        return
    labels = [label for code, label in cells.value_labels.items() if answers[1][code]]
    # A label that speaks of both, as in "1 = dead, 0 = censored", is no evidence.
    labels = labels or [spaced(use.name), *[cells.label] * ("0" not in cells.label)]
    if any(_NO_EVENT.search(fold(text)) for text in labels):
        yield use.finding(
            "reversed_status",
            answers[1] & use.held,
            "has a name or label that suggests that 1 means censored, but 1 would be read as the event.",
            use.answer("If 1 means censored, and 0 the event", "event", "0"),
            use.answer("If 1 means the event", "event", "1"),
        )


def dates_as_times(use: Use, unit: str | None) -> Iterator[Finding]:
    """Follow-up that nobody lives through, or that starts nowhere near 0 and looks like a calendar."""
    if not use.numbers.any():
        return
    numbers, values = use.cells.numbers, use.cells.numbers[use.numbers]
    low, high = values.min(), values.max()
    if high <= _PER_CENTURY.get(unit or "", 1_900) and high < 10_000:
        return
    # SAS and Stata count days from 1960, and R from 1970.
    calendar = (low >= 10_000 and high < 2.5 * low) or (low >= 1_900 and high <= 2_100 and len(values) > 2)
    found = use.numbers if calendar else use.numbers & (numbers > _PER_CENTURY.get(unit or "", np.inf))
    if not calendar and unit != "hours":
        # A date less an empty cell is the date itself.
        serials = use.numbers & (numbers >= _SERIALS[0]) & (numbers <= _SERIALS[1])
        if serials.any() and numbers[use.numbers & ~serials].max(initial=0) < _SERIALS[0] / 2:
            found = found | serials
    if not (found := found & ~use.settled).any():
        return
    texts = use.texts(found)
    span = f"{numbers[found].min():.15g} to {numbers[found].max():.15g}"
    median = quantiles(numbers[found], use.counts[found], [0.5])[0]
    dates = (
        "If they are dates, format the cells as dates, and give time: {start: COLUMN, end: COLUMN} instead"
    )
    answers = [Answer(dates if calendar else "If a date is missing or the unit is another, correct that")]
    if not calendar and len(texts) <= 30:
        answers.append(use.answer("To treat them as missing", "missing", texts))
    yield use.finding(
        "date_as_time",
        found,
        f"is a length of follow-up, but holds {span if len(texts) > 1 else texts[0]} in "
        f"{use.in_rows(found)} (a median of {median:,.0f} {unit or 'units'}). "
        "A spreadsheet stores dates as such numbers.",
        *answers,
        use.answer("If follow-up really was so long", "real", [span]),
    )
