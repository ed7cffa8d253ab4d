"""What the analyst should know about the mixed model, each with a way forward."""

from collections.abc import Iterator

from reporter.record.base import Notice
from reporter.record.longitudinal import LongitudinalFacts
from reporter.record.ranges import exact
from reporter.study.longitudinal import LongitudinalStudy

# Below this many, a sandwich's intervals are too narrow.
FEW_PEOPLE = 50
FAILURES = {
    "too_few": "there are no more measurements than fixed effects. Remove some from fixed",
    "collinear": "some fixed effects are combinations of the others. Remove them",
    "no_variation": "the fixed effects give the outcome exactly. Check the outcome's column and fixed",
    "too_few_clusters": "everyone is in one cluster. Remove nested",
    "covariance_not_identified": "these visits cannot tell its variances and correlations apart. "
    "Use fewer random effects or a simpler correlation",
    "repeated_visit": "someone has two measurements nearest to one visit. List more visits, "
    "or use correlation: exponential",
    "too_many_visits": "there are too many visits for this correlation. Use ar1 or exponential",
    "not_converged": "the fit did not converge. Use fewer random effects or a simpler correlation",
}


def why_not(reason: str) -> str:
    return FAILURES.get(reason, FAILURES["not_converged"])


def notices(study: LongitudinalStudy, facts: LongitudinalFacts) -> Iterator[Notice]:
    if facts.dropped:
        terms = ", ".join(effect.term for effect in facts.dropped)
        yield Notice(code="collinear", message=f"Left out of the model as constant or collinear: {terms}.")
    if not study.design and (unused := [n for n in study.modeled if n not in study.models[0].columns]):
        message = (
            f"Shown in Table 1 but not adjusted for: {', '.join(unused)}. To adjust, list them under fixed."
        )
        yield Notice(code="not_in_model", message=message)
    if study.treatment is None and "treatment" in facts.predictors:
        message = (
            "For each group's mean and their difference at each visit, add treatment: {column:, treated:}."
        )
        yield Notice(code="no_groups", message=f"treatment was taken as an ordinary covariate. {message}")
    if facts.schedule == "none":
        message = "The times vary, so results are given at round times. If visits were scheduled, list them under visits."
        yield Notice(code="no_visits", message=message)
    if facts.boundary:
        parts = ", ".join(facts.boundary).replace("_", " ")
        yield Notice(
            code="boundary_fit",
            message=f"The fit ended on a boundary ({parts}), so that part of the model adds nothing.",
        )
    for number, model in enumerate(facts.models, 1):
        if model.failure:
            yield Notice(
                code="model_failed", message=f"Model {number} is left out: {why_not(model.failure)}."
            )
    own, check = facts.models[0], facts.serial_check
    aics = {number: model.aic for number, model in enumerate(facts.models, 1) if model.aic is not None}
    if own.aic is not None and min(aics.values()) < own.aic - 2:
        best = min(aics, key=lambda number: aics[number])
        yield Notice(code="better_model", message=f"Model {best} has a lower AIC than the study's own model.")
    serial = check and check.p is not None and check.p < 0.05 and check.observed > check.expected
    if serial and own.structure.correlation in ("none", "compound_symmetry"):
        message = "The residuals look serially correlated. Compare with correlation: exponential or ar1."
        yield Notice(code="serial_correlation", message=message)
    if (own.structure.random, own.structure.correlation) == ("none", "none") and facts.trusts_covariance:
        message = "The model takes a person's measurements as independent, so its intervals may be wrong."
        yield Notice(code="independent_measurements", message=f"{message} Use random: [intercept].")
    if study.design and facts.robust and exact(sum(facts.completeness.analysed)) < FEW_PEOPLE:
        message = (f"With under {FEW_PEOPLE} people, robust intervals tend to be too narrow. ") + (
            "Adjust in the model instead." if facts.gee else "Consider 1:1 matching."
        )
        yield Notice(code="few_people", message=message)
    if facts.completeness.unusable:
        message = f"Measurements left out for a missing time or covariate: {facts.completeness.unusable:,}."
        yield Notice(code="unusable_measurements", message=message)
