"""Columns as an outcome and its follow-up time."""

from collections.abc import Callable

import numpy as np

from reporter.data.cells import Cells
from reporter.data.cohort import Floats, OutcomeColumn
from reporter.data.dates import days_between
from reporter.data.levels import (
    absent,
    find_levels,
    inventory,
    levels_of,
    settle_not_available,
    truth,
    truth_of,
)
from reporter.data.treatment import the_rest, true_and_false
from reporter.data.variables import as_numbers, labelled_numbers
from reporter.errors import StudyError
from reporter.record.base import Notice
from reporter.study.outcomes import Dates, Outcome


def columns_of(name: str, outcome: Outcome) -> list[str]:
    time = outcome.time
    return [
        outcome.column or name,
        *([time.start, time.end] if isinstance(time, Dates) else [time] if time else []),
    ]


def as_outcome(
    name: str, outcome: Outcome, column: Callable[[str], Cells], date_order: str | None
) -> tuple[OutcomeColumn, list[Notice]]:
    key = f"outcomes.{name}"
    cells = column(outcome.column or name).declaring_missing(outcome.missing)
    notices: list[Notice] = []
    if outcome.type in ("binary", "survival"):
        values, notices = _events(cells, outcome, key)
        if np.isnan(values).any() and (values == 1).any() and not (values == 0).any():
            message = (
                f"{cells.name} holds only events and blanks, and a blank counts as missing. "
                "If it means no event, fill it in."
            )
            notices.append(Notice(code="blank_events", message=message))
    else:
        values = as_numbers(cells, f"list the codes for missing under {key}.missing")
        notices += labelled_numbers(cells, f"{key}.missing")
    if outcome.type == "count":
        way_out = f"Correct the cells, or list the codes for missing under {key}.missing."
        cells.refuse_rows(
            (values < 0) | (values > np.floor(values)), "must hold counts (0, 1, 2, ...)", way_out
        )
    time = None
    if outcome.time is not None:
        if isinstance(outcome.time, Dates):
            end = column(outcome.time.end)
            time = days_between(column(outcome.time.start), end, date_order)
        else:
            end = column(outcome.time)
            time = as_numbers(end)
            way_out = "Correct the cells, or list the codes for missing under data.missing."
            end.refuse_rows(time < 0, "has negative follow-up times", way_out)
        values = np.where(np.isnan(time), np.nan, values)
        if outcome.type == "count":
            way_out = "A rate needs some time at risk. Correct the cells, or empty them."
            end.refuse_rows((time == 0) & ~np.isnan(values), "gives no follow-up time", way_out)
    label = outcome.label or (name if cells.label == cells.name else cells.label)
    return OutcomeColumn(name, label, values, time), notices


def _events(cells: Cells, outcome: Outcome, key: str) -> tuple[Floats, list[Notice]]:
    typed = [] if outcome.event is None else [outcome.event, *outcome.competing]
    cells = settle_not_available(cells, typed, f"List it under {key}.missing if it means missing.")
    found = find_levels(cells, typed)
    notices = []
    for index, (text, values) in enumerate(zip(typed, found, strict=True)):
        # In a 0/1 column it is no slip that nobody had the event.
        if values.any() or (truth(cells) and truth_of([text])):
            continue
        # Nor can a competing event be hiding under another spelling, if all that is left is 0 or no.
        left = levels_of(cells, cells.present & ~np.any(found, axis=0))
        if index == 0 or any(truth_of([level.value]) != [0] for level in left):
            raise StudyError(f"{key}: {absent(cells, text)}")
        message = f"{key}.competing: {cells.name} is never {text}, so nobody had that competing event."
        notices.append(Notice(code="value_not_found", message=message))
    if not found:
        answers = true_and_false(cells)
        if answers is None:
            raise StudyError(
                f"{key}.event: say which value of {cells.name} counts as the event. "
                f"It holds {inventory(cells)}."
            )
        found = [answers[1]]
    if any((found[0] & competing).any() for competing in found[1:]):
        raise StudyError(f"{key}.competing names the event of interest too. Remove it there.")
    named = np.any(found, axis=0)
    competing = f"{key}.competing to the values of competing events"
    rest = the_rest(cells, named, competing if outcome.type == "survival" else "the column to two values")
    return cells.by_row(np.select([found[0], named, rest], [1.0, 2.0, 0.0], np.nan)), notices
