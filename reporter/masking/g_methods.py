"""Standardized means, and what the outcome models and the bootstrap rest on."""

from reporter.masking.main_analysis import MainAnalysis, Shown
from reporter.masking.passing import as_is, passed
from reporter.masking.precision import band, to_places
from reporter.record.g_methods import COMPARED, SPARSE, GMethodFacts, Learning, ModeledOutcome, Standardized
from reporter.record.ranges import WITHHELD, at_least, between, exact, masked

as_is(GMethodFacts, "by_arm terms treatment_products coefficients learner replicates interval")
as_is(GMethodFacts, "score_refitted subset weight_bound")
as_is(Learning, "kind folds")
as_is(ModeledOutcome, "name time_chosen separated")
as_is(Standardized, "method time erratic")


def shown(facts: GMethodFacts, main: MainAnalysis) -> Shown:
    return Shown(shared_models(facts, main, own=True), {COMPARED: main.estimate})


def shared_models(facts: GMethodFacts, main: MainAnalysis, own: bool) -> GMethodFacts:
    """If they are not the study's `own` but those of a sensitivity analysis, no mean is shown."""
    enough = SPARSE * facts.coefficients
    outcomes = [
        passed(
            one,
            standardized=[_standardized(s, one.name, main, own) for s in one.standardized],
            information=between(0, enough - 1) if exact(one.information) < enough else at_least(enough),
            largest_censoring_weight=one.largest_censoring_weight and band(one.largest_censoring_weight),
        )
        for one in facts.outcomes
    ]
    target = main.cells.part(main.flow.analysed, main.results.n.analysed, facts.target)[0]
    hide = not own or not facts.subset or main.masked_covariates or masked(main.flow.analysed)
    return passed(facts, outcomes=outcomes, target=WITHHELD if hide else target)


def _standardized(s: Standardized, name: str, main: MainAnalysis, own: bool) -> Standardized:
    outcome = main.outcomes[name]
    effects = main.results.estimates(name) + main.results.estimates(name, COMPARED)
    hide = not own or outcome.sparse or not outcome.knows(s.method)
    hide |= any(e.time == s.time and outcome.withholds(e) for e in effects)
    digits = outcome.digits + 1 if outcome.summary == "mean" else 3
    means = s.means and [
        WITHHELD if hide else to_places(m, digits) if outcome.needs_rounding else m for m in s.means
    ]
    # A category or an event that k people have is absent from about exp(-k) of the replicates.
    failed = WITHHELD if s.failed and (main.masked_covariates or hide or outcome.needs_rounding) else s.failed
    return passed(s, means=means, failed=failed)
