"""Each person's time to an event, from dates; and follow-up cut at a landmark or a limit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from reporter.data.arrow import Mask
from reporter.data.cells import Cells
from reporter.data.cohort import Floats
from reporter.data.derive import operations
from reporter.data.derive.evaluation import OR_LEAVE_OUT
from reporter.data.derive.reading import as_date
from reporter.data.derive.values import Forbearing, Value
from reporter.record.effects import DAYS
from reporter.study.derive.syntax import as_name
from reporter.study.outcomes import OLDEST, Dates, Outcome

# Above this share of those without an event, a blank last contact is a habit of the file and no accident.
MOST_UNSEEN = 0.1


@dataclass(frozen=True)
class Followed:
    status: Floats  # 0, 1, or 2 for a competing event; nan if it or the time is missing
    time: Floats  # in the data's unit


def from_dates(outcome: Outcome, dates: Dates, column: Callable[[str], Cells], order: str | None) -> Followed:
    """The first event counts, even after the last contact: a death is often learned of from a register."""
    names = [dates.start, *dates.events, *outcome.competing, *dates.last_seen]
    cells = {name: column(name).declaring_missing(outcome.missing) for name in names}
    read = {n: strict_dates(cells[n], [c for other, c in cells.items() if other != n], order) for n in cells}
    start = read[dates.start]
    days = {name: operations.elapsed(start, value).values for name, value in read.items()}
    for name in days:
        cells[name].refuse_rows(
            days[name] < 0, f"has dates before those in {dates.start}", f"Correct the dates{OR_LEAVE_OUT}"
        )
        cells[name].refuse_rows(
            days[name] > OLDEST * DAYS["years"],
            f"has dates more than {OLDEST} years after those in {dates.start}",
            "Correct the dates, or list those that stand for none under columns.NAME.missing.",
        )

    def among(pick: Callable[[Floats, Floats], Floats], names: Sequence[str]) -> Floats:
        return reduce(pick, (days[name] for name in names), np.full(len(start.values), np.nan))

    event, competing = among(np.fmin, dates.events), among(np.fmin, outcome.competing)
    first, last = np.fmin(event, competing), among(np.fmax, dates.last_seen)
    free = np.isnan(first) & ~start.missing
    unseen = free & np.isnan(last)
    if unseen.sum() > MOST_UNSEEN * free.sum():
        cells[dates.last_seen[0]].refuse_rows(
            unseen,
            f"is empty for {unseen.sum():,} of the {free.sum():,} people without an event, "
            "and leaving them out would inflate the risk",
            "Fill in their last contact. If they were all followed to one date, derive it, "
            f"as in seen: first({as_name(dates.last_seen[0])}, 2020-12-31), and give that as last_seen.",
        )
    time = np.where(np.isnan(first), last, first)
    return Followed(
        np.select([np.isnan(time), event == first, competing == first], [np.nan, 1.0, 2.0], 0.0), time
    )


def strict_dates(cells: Cells, others: Sequence[Cells], order: str | None) -> Value:
    forbearing = Forbearing.of(cells)
    value = as_date(forbearing, order, lambda: others)
    for faulty, refuse in forbearing.noted:
        refuse(forbearing.rows[faulty])
    return value


def in_paper_unit(time: Floats, outcome: Outcome) -> Floats:
    """Rounded, so that day 1,461 is exactly year 4 and falls on the right side of it."""
    if not outcome.report_in:
        return time
    return (time * DAYS[outcome.unit or "days"] / DAYS[outcome.report_in]).round(12)


def _in_data_unit(time: float, outcome: Outcome) -> float:
    return time * DAYS[outcome.report_in] / DAYS[outcome.unit or "days"] if outcome.report_in else time


def before_landmark(followed: Followed, outcome: Outcome) -> Mask:
    """Those with no time at risk after it."""
    return ~np.isnan(followed.status) & (in_paper_unit(followed.time, outcome) <= (outcome.landmark or -1))


def limited(followed: Followed, outcome: Outcome) -> tuple[Followed, Mask]:
    """As the analysis takes it; and those left with no outcome because their follow-up was too short."""
    status, time = followed.status, followed.time
    elapsed, known = in_paper_unit(time, outcome), ~np.isnan(status)
    if outcome.within:
        short = (status == 0) & (elapsed < outcome.within)
        had = (status == 1) & (elapsed <= outcome.within)
        return Followed(np.where(short | ~known, np.nan, had), time), short
    short = before_landmark(followed, outcome)
    if outcome.censor_at:
        late = known & (elapsed > outcome.censor_at)
        status, time = (
            np.where(late, 0.0, status),
            np.where(late, _in_data_unit(outcome.censor_at, outcome), time),
        )
    if outcome.landmark:
        since = (time - _in_data_unit(outcome.landmark, outcome)).round(12)
        status, time = np.where(short, np.nan, status), np.where(short, np.nan, since)
    return Followed(status, time), short
