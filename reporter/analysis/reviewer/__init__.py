"""The analyses that reviewers ask for: other designs, subgroups, and unmeasured confounding."""

from collections.abc import Callable

from reporter.analysis.primary import Progress, Run
from reporter.analysis.reviewer.repeats import Additions, Analyse
from reporter.analysis.reviewer.sensitivity import try_variant
from reporter.analysis.reviewer.subgroups import for_subgroups, levels_of, within_levels
from reporter.analysis.reviewer.unmeasured import e_values, rosenbaum_bounds
from reporter.data.cohort import Cohort
from reporter.record.reviewer import ReviewerFacts
from reporter.study.model import Study


def add_reviewer_analyses(
    run: Run,
    study: Study,
    cohort: Cohort,
    eligible: Callable[[Study], Cohort],
    analyse: Analyse,
    progress: Progress,
) -> Run:
    results, added = run.results, Additions()
    if not results.outcomes:
        return run
    for name in study.subgroups:
        levels_of(cohort.covariates[name])  # refuses before the slow part
    as_run = study.model_copy(update={"design": run.designs[0].study.design})
    sensitivity, subgroups = [], []
    for variant in study.sensitivity:
        progress(f"Sensitivity analysis: {variant.label}")
        sensitivity.append(try_variant(variant, study, as_run, results, eligible, analyse, added))
    for name in study.subgroups:
        progress(f"Subgroups of {name}")
        subgroups.append(within_levels(name, for_subgroups(study, as_run), cohort, results, analyse, added))
    controls = [outcome for outcome in results.outcomes if outcome.role == "negative_control"]
    for outcome in controls:
        if any(effect.excludes_null for effect in results.headlines(outcome)):
            added.warn(
                "negative_control",
                f"{outcome.name} is a negative control, yet its interval excludes the null. "
                "Look for a confounder that the covariates miss.",
            )
    facts = ReviewerFacts(
        sensitivity=sensitivity,
        subgroups=subgroups,
        e_values=e_values(results) if study.unmeasured.e_value else [],
        rosenbaum=rosenbaum_bounds(run.designs[0], results) if study.unmeasured.rosenbaum else None,
    )
    return run.updated(
        reviewer=facts if controls or facts != ReviewerFacts() else None,
        effects=[*results.effects, *added.effects],
        warnings=[*results.warnings, *added.warnings],
    )
