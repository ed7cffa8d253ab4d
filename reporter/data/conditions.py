"""Eligibility criteria, applied to a column."""

from collections.abc import Callable
from datetime import date

import numpy as np

from reporter.data.arrow import Mask
from reporter.data.cells import Cells
from reporter.data.check.private import tells_who
from reporter.data.cohort import Floats
from reporter.data.comparing import compare
from reporter.data.dates import typed_day
from reporter.data.levels import absent, find_levels, settle_not_available
from reporter.data.text import fold, listed
from reporter.data.variables import as_numbers, is_numeric
from reporter.errors import StudyError
from reporter.record.base import Notice
from reporter.record.cohort import Criterion, Exclusion
from reporter.study.population import Condition
from reporter.study.variables import Column, Covariate

_SIGNS = {"min": ">=", "max": "<=", "above": ">", "below": "<"}
BY_ID = "under eligibility, as in {column: ID, none_of: [17]}"  # how to leave single people out


def apply_condition(
    cells: Cells, condition: Condition, column: Column | None, days: Callable[[Cells], Floats], is_id: bool
) -> tuple[Mask, Exclusion, list[Notice]]:
    """Which rows pass. `column` is what the study says elsewhere of the same column, and `days` reads dates."""
    levels = column.levels if isinstance(column, Covariate) else {}
    bounds = condition.bounds
    passes = np.ones(len(cells), dtype=bool)
    if bounds:
        cells = cells.without(cells.not_available) if condition.on_dates else cells
        numbers = days(cells) if condition.on_dates else as_numbers(cells)
        for key, bound in bounds.items():
            passes &= compare(_SIGNS[key], numbers, typed_day(str(bound)) if condition.on_dates else bound)
    way_out = "List it under data.missing if it means missing, or under one_of or none_of if it is a level."
    cells = settle_not_available(cells, [*condition.one_of, *condition.none_of, *levels], way_out)
    notices, names = [], {}
    for key, typed in (("one_of", condition.one_of), ("none_of", condition.none_of)):
        found, names[key] = named_values(cells, typed, levels)
        private = bool(typed) and (is_id or tells_who(cells, column))
        if private:
            names[key] = [""] * len(names[key])
        unseen = [text for text, values in zip(typed, found, strict=True) if not values.any()]
        if key == "one_of" and typed and unseen == typed:
            raise StudyError(f"eligibility: {absent(cells, typed[0])}")
        if unseen:
            what = "one of the values listed" if private else listed(unseen)
            message = f"eligibility: {cells.name} is never {what}. Check the spelling in {key}."
            notices.append(Notice(code="value_not_found", message=message))
        if typed:
            passes &= np.any(found, axis=0)[cells.codes] == (key == "one_of")
    if not (bounds or condition.one_of) and is_numeric(cells):
        stray = cells.words & cells.present & ~cells.any_of(cells.find(condition.none_of))
        if stray.any():
            message = (
                f"eligibility: text among the numbers of {cells.name} counted as a recorded value, in "
                f"{stray[cells.codes].sum():,} of its rows. List any that means missing under columns.{cells.name}.missing."
            )
            notices.append(Notice(code="text_counted_as_recorded", message=message))
    unknown = cells.missing[cells.codes]
    passes &= ~unknown
    criterion = Criterion(
        label=condition.label,
        variable=(column and column.label) or cells.label,
        unit=column.unit if column else None,
        one_of=names["one_of"],
        none_of=names["none_of"],
        dates={key: str(bound) for key, bound in bounds.items() if isinstance(bound, date)},
        **{key: bound for key, bound in bounds.items() if not isinstance(bound, date)},
    )
    excluded = int((~passes).sum())
    return (
        passes,
        Exclusion(reason="ineligible", n=excluded, criterion=criterion, unknown=int(unknown.sum())),
        notices,
    )


def named_values(cells: Cells, typed: list[str], levels: dict[str, str]) -> tuple[list[Mask], list[str]]:
    """The values that each typed one names, as the file has it or by its label in `levels`; and their names in print."""
    declared = list(zip(find_levels(cells, list(levels)), levels.items(), strict=True))
    found = find_levels(cells, typed)
    for index, text in enumerate(typed):
        labelled = [values for values, (_, label) in declared if fold(label) == fold(text)]
        # A label takes in the other values that share it, unless it is also a value with another label.
        if not found[index].any() or any((found[index] & values).any() for values in labelled):
            found[index] = np.any([found[index], *labelled], axis=0)
    names = [_name(cells, text, values, declared) for text, values in zip(typed, found, strict=True)]
    return found, list(dict.fromkeys(names))


def _name(cells: Cells, typed: str, values: Mask, declared: list[tuple[Mask, tuple[str, str]]]) -> str:
    for level, (value, label) in declared:
        # A label shared with other values would overstate the criterion.
        alone = sum(label == other for _, (_, other) in declared) == 1
        if label != value and alone and (level & values).any():
            return label
    return cells.value_labels.get(int(values.argmax()), typed) if values.any() else typed
