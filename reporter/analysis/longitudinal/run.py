"""A whole longitudinal analysis, from the data that were read to the record."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from reporter import methods
from reporter.analysis import balance
from reporter.analysis.design import Designed
from reporter.analysis.longitudinal import summaries
from reporter.analysis.longitudinal.comparison import compare_models
from reporter.analysis.longitudinal.covariance import with_covariance
from reporter.analysis.longitudinal.dropout import pattern_mixture
from reporter.analysis.longitudinal.fitting import Estimates, Fitted, variances
from reporter.analysis.longitudinal.fixed import Fixed, fixed_effects
from reporter.analysis.longitudinal.gee import by_gee
from reporter.analysis.longitudinal.notices import notices, why_not
from reporter.analysis.longitudinal.rows import Rows, completeness, model_rows
from reporter.analysis.notices import notices as design_notices
from reporter.analysis.primary import Progress, design_record, shared_fields
from reporter.analysis.refinement import make_design
from reporter.analysis.sample import Sample
from reporter.data.cohort import Cohort, Variable
from reporter.data.guessed import guesses
from reporter.data.longitudinal import Repeated, measure
from reporter.errors import NotEstimable, StudyError
from reporter.record.balance import Comparison, VariableBalance
from reporter.record.base import Named, Notice
from reporter.record.design import Group
from reporter.record.effects import ArmOutcome, Effect, OutcomeFacts
from reporter.record.longitudinal import (
    AnyLongitudinal,
    DesignedLongitudinalResults,
    LogScale,
    LongitudinalFacts,
    LongitudinalResults,
    Predictor,
)
from reporter.record.results import Guess, Provenance, Reasons
from reporter.stats.arrays import Floats
from reporter.study.longitudinal import LongitudinalStudy, Response

# A pattern of fewer people would test nothing, although the paper would seem to have tested dropout.
FEWEST_DROPOUTS = 5


@dataclass(frozen=True)
class Modeled:
    sample: Sample  # those with a usable measurement
    facts: LongitudinalFacts
    effects: list[Effect]
    warnings: list[Notice]
    guessed: list[Guess]


def run_longitudinal(data: Repeated, provenance: Provenance, progress: Progress) -> AnyLongitudinal:
    cohort = data.cohort()
    if data.study.design is None:
        return _record(
            data, cohort, _model(data, cohort, Sample.of_everyone(cohort.arm), progress), provenance
        )
    progress("Estimating the score and applying the design")
    designed = make_design(cohort, data.cross_section)
    data = replace(data, study=data.study.model_copy(update={"design": designed.study.design}))
    return _designed_record(designed, _model(data, cohort, designed.sample, progress), provenance)


def _model(data: Repeated, cohort: Cohort, entered: Sample, progress: Progress) -> Modeled:
    study, section = data.study, data.study.longitudinal
    measured, spec = measure(data, cohort), study.models[0]
    rows = model_rows(study, cohort, measured, entered)
    two_values = _two_values(section.outcome, measured.outcome.values[rows.source])
    treatment = study.treatment.column if study.treatment else None
    fixed = fixed_effects(rows, spec.fixed, section.time.column, treatment)
    progress("Fitting the model")
    own: Estimates
    try:
        if section.outcome.type == "continuous":
            own, particular, sensitivity = _by_likelihood(study, fixed, progress)
        else:
            (own, particular), sensitivity = by_gee(study, fixed), []
        coefficients, differences = own.coefficients(), own.differences()
    except NotEstimable as error:
        raise StudyError(f"longitudinal: the model cannot be fitted: {why_not(error.reason)}.") from None
    if len({effect.group for effect in differences}) < len(cohort.arm_values) - 1:
        raise StudyError(
            "longitudinal.fixed: the groups cannot be compared, because a covariate tells them apart exactly, "
            "or a level that interacts with treatment is lacking in one group. "
            "Remove that term or merge levels. "
            f"These terms are affected: {', '.join(effect.term for effect in fixed.dropped)}."
        )
    binary = section.outcome.type == "binary"
    arms = range(len(cohort.arm_values))
    facts = LongitudinalFacts(
        outcome=Named(**_names(measured.outcome)),
        sd=float(rows.y.std(ddof=1)),
        log=_log_scale(rows),
        time=Named(**_names(measured.time)),
        center=rows.center,
        categorical_time=section.time.type == "categorical",
        span=(rows.time.min(), rows.time.max()),
        schedule=rows.schedule.kind,
        numbered_in_turn=rows.numbered_in_turn,
        baseline_at=section.baseline_at,
        randomized=section.randomized,
        nested=study.nested and data.columns.cells[study.nested].label,
        clusters=None if rows.clusters is None else len(np.unique(rows.clusters)),
        robust=rows.robust,
        unlike_spread=rows.unlike_spread,
        predictors={predictor.name: predictor for predictor in _predictors(data, rows)},
        fixed=fixed.estimated,
        dropped=fixed.dropped,
        completeness=completeness(cohort, measured, entered, rows),
        visits=list(summaries.visits(own, arms, binary)),
        curves=[summaries.curve(own, arm) for arm in arms],
        trajectories=[list(summaries.trajectories(rows, arm, section.trajectories)) for arm in arms],
        courses=[]
        if section.trajectories or two_values or binary
        else [list(summaries.courses(rows, a)) for a in arms],
        slopes=own.slopes(),
        changes=own.changes(),
        own_changes=own.own_changes(),
        two_values=two_values,
        **particular,
    )
    warnings = [*cohort.notices, *measured.notices, *notices(study, facts)]
    guessed = guesses(study, data.columns, cohort, measured.varying.values())
    return Modeled(rows.sample, facts, [*coefficients, *differences, *sensitivity], warnings, guessed)


def _by_likelihood(
    study: LongitudinalStudy, fixed: Fixed, progress: Progress
) -> tuple[Fitted, dict[str, Any], list[Effect]]:
    """With the facts of the record that are its own, and the estimates of its sensitivity analysis."""
    rows, section = fixed.rows, study.longitudinal
    study, fit, tried = with_covariance(study, rows, fixed.x)
    own = Fitted(fixed, fit, section.outcome.column)
    compared = compare_models(study, own, progress)
    mixture, sensitivity = None, list[Effect]()
    if section.pattern_mixture and rows.schedule.kind != "none" and _dropouts(rows) >= FEWEST_DROPOUTS:
        progress("Fitting the pattern-mixture model")
        mixture, sensitivity = pattern_mixture(own)
    facts = {
        "reml": fit.reml,
        "compared_by_reml": compared.reml,
        "chosen_among": len(tried),
        "candidates": tried,
        "models": compared.models,
        "boundary": list(fit.boundary),
        "variances": variances(fit),
        "pattern_mixture": mixture,
        "serial_check": summaries.serial_check(own),
        "variograms": list(summaries.variograms(own, compared.same_mean)),
        "correlations": [] if tried else list(summaries.correlations(own, compared.same_mean)),
        "residuals": summaries.residuals(fit),
    }
    return own, facts, sensitivity


def _dropouts(rows: Rows) -> int:
    return len(np.unique(rows.sample.people[rows.dropped_out]))


def _two_values(outcome: Response, y: Floats) -> tuple[float, float] | None:
    if outcome.type != "continuous":
        return None
    low, high = float(y.min()), float(y.max())
    binary = low < high and bool(((y == low) | (y == high)).all())
    if binary and not outcome.linear:
        raise StudyError(
            f"longitudinal.outcome: {outcome.column} is always {low:g} or {high:g}. For a logistic model, write "
            f"outcome: {{column: {outcome.column}, type: binary}}. For a linear probability model, which the "
            f"paper will then name, write outcome: {{column: {outcome.column}, linear: true}}."
        )
    if outcome.linear and not binary:
        raise StudyError(
            f"longitudinal.outcome.linear is for an outcome with two values, which {outcome.column} is not. Remove it."
        )
    return (low, high) if binary else None


def _log_scale(rows: Rows) -> LogScale | None:
    if rows.added is None:
        return None
    return LogScale(added=rows.added, spread=rows.y.std(ddof=1) * np.exp(np.quantile(rows.y, 0.25)))


def _names(variable: Variable) -> dict[str, Any]:
    return {key: getattr(variable, key) for key in Named.model_fields}


def _predictors(data: Repeated, rows: Rows) -> Iterator[Predictor]:
    study = data.study
    roles: dict[str, Any] = dict.fromkeys(data.time_varying, "time_varying")
    roles[study.longitudinal.time.column] = "time"
    if study.treatment:
        roles[study.treatment.column] = "treatment"
    for name in study.fixed_columns:
        variable = rows.variables[name]
        leveled = variable.levels and not variable.yes_no
        reference = variable.levels[int(variable.values.min())] if leveled else None
        yield Predictor(**_names(variable), role=roles.get(name, "baseline"), reference=reference)


def _record(data: Repeated, cohort: Cohort, modeled: Modeled, provenance: Provenance) -> LongitudinalResults:
    study, counts, treatment = data.study, modeled.facts.completeness, data.study.treatment
    groups = []
    if treatment:
        names = treatment.names(cohort.arm_values)
        groups = [
            Group(value=value, name=name, before=before, after=after, effective_size=after)
            for value, name, before, after in zip(
                cohort.arm_values, names, counts.entered, counts.analysed, strict=True
            )
        ]
    reasons = study.rationale and study.rationale.model_dump(include=set(Reasons.model_fields))
    return LongitudinalResults(
        provenance=provenance,
        **shared_fields(study, cohort, groups, sum(counts.analysed)),
        effects=modeled.effects,
        warnings=modeled.warnings,
        guessed=modeled.guessed,
        rationale=Reasons(**reasons) if reasons else None,
        variables=list(_baseline(data, cohort, modeled.sample)),
        longitudinal=modeled.facts,
    )


def _baseline(data: Repeated, cohort: Cohort, sample: Sample) -> Iterator[VariableBalance]:
    groups = balance.Groups(cohort.arm, sample.person_weights)
    for name, variable in cohort.covariates.items():
        spec, parts, before = data.cross_section.covariates[name], groups.split(variable.values), None
        if parts:
            arms = [
                balance.summarize_group(variable, p, len(rows))
                for p, rows in zip(parts, groups.rows, strict=True)
            ]
            before = Comparison(smd=None, arms=arms)
        yield balance.describe(variable, spec, before=before, after=None)


def _designed_record(
    designed: Designed, modeled: Modeled, provenance: Provenance
) -> DesignedLongitudinalResults:
    results, counts = design_record(designed, provenance), modeled.facts.completeness
    lost = counts.analysed != counts.entered
    outcome = OutcomeFacts(
        **modeled.facts.outcome.model_dump(),
        type="continuous",
        traits=methods.OUTCOME_TYPES["continuous"].recorded,
        role="primary",
        methods=[modeled.effects[0].method],
        before=[ArmOutcome(n=group.before) for group in results.groups],
        after=[ArmOutcome(n=n) for n in counts.analysed],
        weighted=results.design.weighted,
        missing=[
            entered - analysed for entered, analysed in zip(counts.entered, counts.analysed, strict=True)
        ],
        sets_dropped=designed.sample.set_count - modeled.sample.set_count,
        balance_after_loss=balance.differences(designed, modeled.sample) if lost else {},
    )
    own: dict[str, Any] = {
        "kind": "longitudinal",
        "outcomes": [outcome],
        "effects": modeled.effects,
        "guessed": modeled.guessed,
        "warnings": [*design_notices(results), *modeled.warnings],
    }
    return methods.with_estimators(
        DesignedLongitudinalResults(**dict(results) | own, longitudinal=modeled.facts)
    )
