"""Standardization and doubly robust estimation, each beside the other and beside weighting."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from reporter.analysis.design import Designed
from reporter.analysis.effects import Analysed
from reporter.analysis.g_methods import bootstrap
from reporter.analysis.g_methods.effects import Means, OutcomeAnalysis
from reporter.analysis.g_methods.estimators import WEIGHT_BOUND, Resample
from reporter.analysis.g_methods.models import Columns, ScoreModel, score_is_refitted
from reporter.analysis.g_methods.subset import choose_subset
from reporter.record.base import Notice
from reporter.record.g_methods import MANY_FAILED, SPARSE, GMethodFacts, Learning
from reporter.record.ranges import exact
from reporter.stats.arrays import Floats


def analyse_g_methods(
    designed: Designed, progress: Callable[[str], None]
) -> tuple[list[Analysed], dict[str, Any]]:
    """Each outcome, and the further fields of the record."""
    cohort, study = designed.cohort, designed.study
    design, spec = study.design, study.design.outcome_model
    subset, criteria = choose_subset(cohort, study)
    columns = Columns(designed)
    score = ScoreModel(designed, columns, np.ones(len(cohort), dtype=bool))
    analyses = [OutcomeAnalysis(designed, name, columns, score, subset) for name in study.outcomes]

    def replicate(counts: Floats) -> list[Means]:
        resample = Resample(counts)
        return [analysis.replicate(resample) for analysis in analyses]

    count = bootstrap.replicate_count(study, len(cohort))
    replicates = (
        bootstrap.resampled(replicate, designed.sample, count, study.seed, progress) if analyses else []
    )
    finished = [analysis.finish([one[i] for one in replicates]) for i, analysis in enumerate(analyses)]
    facts = GMethodFacts(
        by_arm=columns.by_arm,
        terms=columns.terms,
        treatment_products=columns.treatment_products,
        coefficients=columns.observed.shape[1] - 1,
        learner=Learning(kind=spec.learner, folds=spec.folds) if spec.learner else None,
        replicates=count,
        interval=design.bootstrap.interval,
        score_refitted=score_is_refitted(study.score.model),
        subset=criteria,
        target=int((subset & (cohort.arm == 1) if design.target == "att" else subset).sum()),
        outcomes=[modeled for _, modeled in finished],
        weight_bound=WEIGHT_BOUND,
    )
    analysed = [one for one, _ in finished]
    return analysed, {"g_methods": facts, "warnings": list(_notices(facts, analysed))}


def _notices(facts: GMethodFacts, analysed: list[Analysed]) -> Iterator[Notice]:
    advice = "Merge rare levels, remove covariates or terms"
    advice += ", or set design.outcome_model: {by_arm: false}." if facts.by_arm else "."
    for outcome, one in zip(facts.outcomes, analysed, strict=True):
        if {failure.reason for failure in one.facts.inestimable} & {"not_identified", "overfitted"}:
            yield Notice(
                code="outcome_model", message=f"{outcome.name}: the outcome model has no fit. {advice}"
            )
        elif exact(outcome.information) < SPARSE * facts.coefficients:
            unit = "events" if one.facts.traits.has_events else "people"
            yield Notice(
                code="sparse_outcome_model",
                message=f"{outcome.name}: an outcome model has {facts.coefficients} coefficients for "
                f"{outcome.information:,} {unit}. {advice}",
            )
        if (failed := exact(outcome.failed)) > MANY_FAILED * facts.replicates:
            yield Notice(
                code="failed_replicates",
                message=f"{outcome.name}: {failed:,} of {facts.replicates:,} bootstrap replicates failed, so "
                f"the intervals may be too narrow. {advice}",
            )
        if erratic := dict.fromkeys(s.method for s in outcome.standardized if s.erratic):
            yield Notice(
                code="erratic_replicates",
                message=f"{outcome.name}: a few extreme replicates dominate the standard error of "
                f"{', '.join(erratic)}. Consider design.bootstrap: {{interval: percentile}}.",
            )
        if outcome.time_chosen:
            yield Notice(
                code="default_time",
                message=f"{outcome.name}: risks are given at time {one.facts.times[0]:g}, chosen from the "
                "follow-up. Set times to the times that matter clinically.",
            )
