"""Eligibility criteria, applied to a column."""

import numpy as np

from reporter.data.arrow import Mask
from reporter.data.cells import Cells
from reporter.data.levels import absent, find_levels, settle_not_available
from reporter.data.text import fold, listed
from reporter.data.variables import as_numbers, is_numeric
from reporter.errors import StudyError
from reporter.record.base import Notice
from reporter.record.cohort import Criterion, Exclusion
from reporter.study.population import Condition
from reporter.study.variables import Column, Covariate

_TESTS = {"min": np.greater_equal, "max": np.less_equal, "above": np.greater, "below": np.less}


def apply_condition(
    cells: Cells, condition: Condition, column: Column | None = None
) -> tuple[Mask, Exclusion, list[Notice]]:
    """Which rows pass. `column` is what the study says elsewhere of the same column."""
    levels = column.levels if isinstance(column, Covariate) else {}
    bounds = {key: getattr(condition, key) for key in _TESTS if getattr(condition, key) is not None}
    passes = np.ones(len(cells), dtype=bool)
    if bounds:
        numbers = as_numbers(cells)
        for key, bound in bounds.items():
            passes &= _TESTS[key](numbers, bound)
    way_out = "List it under data.missing if it means missing, or under one_of or none_of if it is a level."
    cells = settle_not_available(cells, [*condition.one_of, *condition.none_of, *levels], way_out)
    declared = list(zip(find_levels(cells, list(levels)), levels.items(), strict=True))
    notices, names = [], {}
    for key, typed in (("one_of", condition.one_of), ("none_of", condition.none_of)):
        found = find_levels(cells, typed)
        for index, text in enumerate(typed):
            if not found[index].any():  # it may be a level's label in the study
                labelled = [values for values, (_, label) in declared if fold(label) == fold(text)]
                found[index] = np.any([found[index], *labelled], axis=0)
        names[key] = [_name(cells, text, values, declared) for text, values in zip(typed, found, strict=True)]
        unseen = [text for text, values in zip(typed, found, strict=True) if not values.any()]
        if key == "one_of" and typed and unseen == typed:
            raise StudyError(f"eligibility: {absent(cells, typed[0])}")
        if unseen:
            message = f"eligibility: {cells.name} is never {listed(unseen)}. Check the spelling in {key}."
            notices.append(Notice(code="value_not_found", message=message))
        if typed:
            passes &= np.any(found, axis=0)[cells.codes] == (key == "one_of")
    if not (bounds or condition.one_of) and is_numeric(cells):
        stray = cells.words & cells.present & ~np.any([cells.missing, *cells.find(condition.none_of)], axis=0)
        if stray.any():
            message = (
                f"eligibility: {listed(sorted(cells.shown(stray)))} in {cells.name} counted as a recorded "
                "value. List any that mean missing under data.missing."
            )
            notices.append(Notice(code="text_counted_as_recorded", message=message))
    unknown = cells.missing[cells.codes]
    passes &= ~unknown
    criterion = Criterion(
        label=condition.label,
        variable=(column and column.label) or cells.label,
        unit=column.unit if column else None,
        one_of=list(dict.fromkeys(names["one_of"])),
        none_of=list(dict.fromkeys(names["none_of"])),
        **bounds,
    )
    excluded = int((~passes).sum())
    return (
        passes,
        Exclusion(reason="ineligible", n=excluded, criterion=criterion, unknown=int(unknown.sum())),
        notices,
    )


def _name(cells: Cells, typed: str, values: Mask, declared: list[tuple[Mask, tuple[str, str]]]) -> str:
    for level, (value, label) in declared:
        # A label shared with other values would overstate the criterion.
        alone = sum(label == other for _, (_, other) in declared) == 1
        if label != value and alone and (level & values).any():
            return label
    return cells.value_labels.get(int(values.argmax()), typed) if values.any() else typed
