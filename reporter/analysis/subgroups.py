"""The whole analysis within each level of a covariate, and the test of interaction."""

import math
from dataclasses import replace

import numpy as np

from reporter import methods
from reporter.analysis.inputs import Inputs
from reporter.analysis.primary import Run
from reporter.analysis.repeats import Additions, Analyse, analyzed, counterparts, group_sizes
from reporter.analysis.separation import despite_separation
from reporter.data.cohort import Cohort, Variable
from reporter.data.ordering import seeded_order
from reporter.errors import DataError, StudyError
from reporter.record.effects import Effect
from reporter.record.results import Results
from reporter.record.robustness import Interaction, Level, Subgroups
from reporter.stats.inference import Z95
from reporter.stats.unmeasured import heterogeneity
from reporter.study.design import Design
from reporter.study.model import Study
from reporter.study.robustness_checks import CUT_IT, repeated

# With fewer people in a group, a large-sample variance is too unsteady to weigh in a test of interaction.
FEWEST = 10
MOST_LEVELS = 30


def check(inputs: Inputs) -> None:
    for name in inputs.study.subgroups:
        levels_of(inputs.cohort.covariates[name])


def run(run: Run, inputs: Inputs) -> Run:
    study, added, found = for_subgroups(inputs.study, run.designs[0].study.design), Additions(), []
    for name in inputs.study.subgroups:
        inputs.progress(f"Subgroups of {name}")
        found.append(within_levels(name, study, inputs.cohort, run.results, inputs.analyse, added))
    return run.adding(added.effects, added.warnings).with_robustness(subgroups=found)


def levels_of(variable: Variable) -> list[int]:
    """Those that someone has."""
    if variable.kind == "continuous":
        raise StudyError(f"subgroups: {variable.name} {CUT_IT}")
    codes = list(map(int, np.unique(variable.values[~np.isnan(variable.values)])))
    if not 2 <= len(codes) <= MOST_LEVELS:
        raise StudyError(
            f"subgroups: the cohort has {len(codes):,} of the levels of {variable.name}, and a subgroup analysis "
            f"takes 2 to {MOST_LEVELS}. {'Merge levels' if len(codes) > 2 else 'Remove it here'}."
        )
    return codes


def for_subgroups(asked: Study, as_run: Design) -> Study:
    """Each level's own gap decides its strata or its bias correction, unless that would change the measure."""
    again, design = repeated(asked.model_copy(update={"design": as_run})), asked.design
    if any(
        not methods.ESTIMATORS[name].takes_weights for name in again.outcomes[asked.primary or ""].methods
    ):
        design = design.model_copy(update={"bias_correction": as_run.bias_correction})
    return again.model_copy(update={"design": design})


def within_levels(
    name: str, study: Study, cohort: Cohort, primary: Results, analyse: Analyse, added: Additions
) -> Subgroups:
    """`study` is the one that `for_subgroups` gives."""
    variable = cohort.covariates[name]
    # Undoing the seeded shuffle, and shuffling each level anew, breaks ties as a study of that level alone would.
    canonical = np.argsort(seeded_order(np.arange(len(cohort)), study.seed))
    levels = []
    for code in levels_of(variable):
        rows = seeded_order(canonical[variable.values[canonical] == code], study.seed)
        people = replace(cohort.take(rows), incomplete=None)
        levels.append(_level(name, variable.levels[code], people, study, primary, analyse, added))
    names = {level.analysis for level in levels}
    by_group = {
        group: [e for e in added.effects if e.analysis in names and e.group == group and e.ci[0] < e.ci[1]]
        for group in range(1, len(cohort.arm_values))
    }
    return Subgroups(
        variable=name,
        levels=levels,
        missing=int(np.isnan(variable.values).sum()),
        fewest=FEWEST,
        interactions=[_interaction(group, found) for group, found in by_group.items() if len(found) > 1],
    )


def _level(
    name: str, level: str, people: Cohort, study: Study, primary: Results, analyse: Analyse, added: Additions
) -> Level:
    sizes = group_sizes(people)
    facts = Level(analysis=f"subgroup:{name}={level}", level=level, eligible=list(sizes))

    def failed(failure: str, why: str) -> Level:
        added.warn("subgroup_failed", f"Subgroup {name} = {level} was not analyzed. {why}")
        return facts.model_copy(update={"failure": failure})

    too_small = f"A group has fewer than {FEWEST} {study.people.plural} to compare. Consider merging levels."
    if min(sizes) < FEWEST:
        return failed("too_small", too_small)
    try:
        results, remedies = despite_separation(analyse, people, study)
    except (StudyError, DataError) as error:
        return failed("design", str(error))
    if min(analyzed(results)) < FEWEST:
        return failed("too_small", too_small)
    return facts.model_copy(
        update=remedies | added.keep(facts.analysis, results, counterparts(results, primary))
    )


def _interaction(group: int, effects: list[Effect]) -> Interaction:
    """The levels share no one, so their estimates are independent."""
    values = [math.log(e.estimate) if e.is_ratio else e.estimate for e in effects]
    # Some estimators give an interval but no standard error.
    errors = [e.se or (e.ci[1] - e.ci[0]) / (2 * Z95) for e in effects]
    statistic, p = heterogeneity(np.array(values), np.array(errors))
    return Interaction(group=group, statistic=statistic, df=len(effects) - 1, p=p)
