"""The people over whom a g-method averages."""

from typing import Any

import numpy as np

from reporter.data.cohort import Cohort, Variable
from reporter.data.text import YES_NO, fold, listed
from reporter.errors import StudyError
from reporter.record.cohort import Criterion
from reporter.stats.arrays import Bools
from reporter.study.model import Study

BOUNDS = {"min": np.greater_equal, "max": np.less_equal, "above": np.greater, "below": np.less}


def choose_subset(cohort: Cohort, study: Study) -> tuple[Bools, list[Criterion]]:
    """Tests the covariates as analyzed, not the file's cells, so that imputed values count."""
    chosen, criteria = np.ones(len(cohort), dtype=bool), []
    for condition in study.design.subset:
        variable = cohort.covariates[condition.column]
        bounds: dict[str, Any] = condition.bounds
        named = {key: typed for key in ("one_of", "none_of") if (typed := getattr(condition, key))}
        if named if variable.kind == "continuous" else bounds:
            tests = "min, max, above or below" if variable.kind == "continuous" else "one_of or none_of"
            raise StudyError(f"design.subset: {variable.name} is {variable.kind}. Use {tests}.")
        for key, bound in bounds.items():
            chosen &= BOUNDS[key](variable.values, bound)
        levels: dict[str, Any] = {}
        for key, typed in named.items():
            codes = sorted({_code(variable, study.covariates[variable.name].levels, text) for text in typed})
            chosen &= np.isin(variable.values, codes) == (key == "one_of")
            levels[key] = [variable.levels[code] for code in codes]
        criteria.append(
            Criterion(label=condition.label, variable=variable.label, unit=variable.unit, **bounds, **levels)
        )
    sizes = cohort.sizes(chosen)
    if criteria and min(sizes) < 2:
        raise StudyError(
            f"design.subset: it holds {sizes[1]:,} treated and {sizes[0]:,} control {study.people.plural}, "
            "too few to compare. Widen it."
        )
    return chosen, criteria


def _code(variable: Variable, declared: dict[str, str], typed: str) -> int:
    """A level may be named by its value in the data or by its label."""
    labels = [fold(level) for level in variable.levels]
    label = fold({fold(value): label for value, label in declared.items()}.get(fold(typed), typed))
    if label in labels:
        return labels.index(label)
    if variable.yes_no and label in YES_NO:
        return YES_NO[label]
    raise StudyError(
        f"design.subset: {variable.name} is never {typed}. Its levels are {listed(variable.levels)}."
    )
