"""A repeated analysis whose smaller cohort leaves a rare level in one group only."""

from contextlib import suppress
from typing import Any

import numpy as np

from reporter.analysis.repeats import Analyse, group_sizes
from reporter.analysis.score import Separated
from reporter.data.cohort import Cohort
from reporter.record.design import TermFact
from reporter.record.results import Results
from reporter.study.model import Study


def despite_separation(analyse: Analyse, cohort: Cohort, study: Study) -> tuple[Results, dict[str, Any]]:
    """The results, and the fields of a Repeat that say what it took.

    People at such a level have a score of 0 or 1 and no counterpart, so they are left out, which is the limit
    that the fit was heading for. If a value or a combination still separates the groups, Firth's penalty follows.
    """
    try:
        return analyse(cohort, study).results, {}
    except Separated:
        shared, unshared = _without_unshared(cohort, study)
        if min(group_sizes(shared)) < 2:
            raise
    facts = {"unshared": unshared, "left_out": len(cohort) - len(shared)}
    if not study.treatment.groups:
        with suppress(Separated):
            return analyse(shared, study).results, facts
        study = study.model_copy(update={"score": study.score.model_copy(update={"model": "firth"})})
        facts["firth"] = True
    return analyse(shared, study).results, facts


def _without_unshared(cohort: Cohort, study: Study) -> tuple[Cohort, list[TermFact]]:
    """Leaving out one level can empty another in a group, so it goes on until none is left."""
    kept, found = np.ones(len(cohort), dtype=bool), list[TermFact]()
    while True:
        before = len(found)
        for variable in (cohort.covariates[name] for name in study.modeled):
            for code, level in enumerate(variable.levels):
                here = kept & (variable.values == code)
                if here.any() and not all(cohort.sizes(here)):
                    found.append(TermFact(kind="linear", variables=[variable.name], levels=[level]))
                    kept &= ~here
        if len(found) == before:
            return cohort.take(np.flatnonzero(kept)), found
