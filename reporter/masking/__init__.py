"""The copy of a record that may be shared: its small counts, and whatever would give them away, are ranges."""

from typing import Any, TypeVar

from reporter.masking import design
from reporter.masking.counts import Cells, Neighbors
from reporter.masking.covariates import Covariates, has_masked_counts
from reporter.masking.fields import require_classified
from reporter.masking.longitudinal import FollowUp
from reporter.masking.optional import MainAnalysis
from reporter.masking.outcomes import Outcome
from reporter.masking.sizes import Arm, arm_sizes, require_enough, shared_flow, with_shared_losses
from reporter.record.balance import balance_rows
from reporter.record.base import Fact, Notice
from reporter.record.design import TermFact
from reporter.record.effects import UNCORRECTED, ArmOutcome
from reporter.record.exposure import Exposures
from reporter.record.g_methods import COMPARED
from reporter.record.longitudinal import DesignedLongitudinalResults, Factor, LongitudinalResults
from reporter.record.ranges import WITHHELD, masked
from reporter.record.results import Counts, Record, Results

R = TypeVar("R", bound=Record)

# Other warnings may quote counts and values from the data, so the copy has one in their place.
WITHOUT_COUNTS = (
    "constant",
    "collinear",
    "not_estimable",
    "non_proportional_hazards",
    "bayesian_unconverged",
    "boundary_fit",
    "better_model",
    "serial_correlation",
    "independent_measurements",
)
MASKED = Notice(
    code="masked", message="Small counts are masked here. Read the full warnings in the private record."
)


def shareable(record: R, exposures: Exposures | None = None) -> R:
    """Without `exposures`, every numeric column is taken to have many values."""
    if record.min_cell is None or MASKED in record.warnings:
        return record
    require_classified(record)
    cells, exposed = Cells(record.min_cell), exposures or Exposures()
    if isinstance(record, LongitudinalResults):
        update = _without_design(cells, exposed, record)
    else:
        assert isinstance(record, Results)
        update = _shared(cells, exposed, record)
    if isinstance(record, DesignedLongitudinalResults):
        update |= _after_design(cells, exposed, record, update)
    shared: R = _without_knots(record.model_copy(update=update))
    return shared


def _without_design(cells: Cells, exposed: Exposures, record: LongitudinalResults) -> dict[str, Any]:
    counts = record.longitudinal.completeness
    require_enough(cells, counts.analysed, "with a usable measurement")
    entered = [n + cells.alone(whole - n) for whole, n in zip(counts.entered, counts.analysed, strict=True)]
    follow_up = FollowUp(cells, exposed, record, entered, counts.analysed)
    flow = shared_flow(cells, record.flow, sum(entered))
    covariates = Covariates(cells, exposed, record, [Arm(n, 0, 0) for n in counts.analysed])
    return {
        "n": record.n.model_copy(update={"read": flow.read}),
        "flow": flow,
        "groups": [g.model_copy(update={"before": n}) for g, n in zip(record.groups, entered, strict=False)],
        "variables": list(map(covariates.shared, record.variables)),
        "effects": list(map(follow_up.rounded, record.effects)),
        "warnings": _warnings(record),
        "longitudinal": follow_up.shared(),
    }


def _after_design(
    cells: Cells, exposed: Exposures, record: DesignedLongitudinalResults, shown: dict[str, Any]
) -> dict[str, Any]:
    outcome, groups = shown["outcomes"][0], shown["groups"]
    follow_up = FollowUp(cells, exposed, record, [g.after for g in groups], [arm.n for arm in outcome.after])
    return {
        "outcomes": [outcome.model_copy(update={"before": [ArmOutcome(n=g.before) for g in groups]})],
        "effects": list(map(follow_up.rounded, record.effects)),
        "longitudinal": follow_up.shared(),
    }


def _warnings(record: Record) -> list[Notice]:
    return [MASKED, *(notice for notice in record.warnings if notice.code in WITHOUT_COUNTS)]


def _shared(cells: Cells, exposed: Exposures, results: Results) -> dict[str, Any]:
    arms = arm_sizes(cells, results)
    flow = shared_flow(cells, results.flow, sum(arm.before for arm in arms))
    lacking = [step for step in flow.exclusions if step.reason == "missing_covariates"]
    excluded = next((s.n for s in lacking if not masked(s.n, *s.by_variable.values())), None)
    variables = list(map(Covariates(cells, exposed, results, arms, excluded).shared, results.variables))
    outcomes = {o.name: Outcome(cells, exposed, results, arms, o) for o in results.outcomes}
    main = MainAnalysis(cells, exposed, results, arms, variables, outcomes)
    modeled = [v for v in variables if v.modeled]
    covariate_masked = any(
        (v.levels and has_masked_counts(v.before)) or exposed.covariate(v.name).before for v in modeled
    )
    saturated = covariate_masked and all(v.levels or exposed.covariate(v.name).few for v in modeled)
    neighbors = main.neighbors()
    kept = Neighbors(
        cells,
        [
            (sum(g.after for g in results.groups), sum(arm.after for arm in arms)),
            (results.n.analysed, flow.analysed),
        ],
    )
    score = design.shared_score(results.score, kept, bool(main.masked_covariates))
    selection = results.rationale.selection
    shown = [outcome.shared(main.masked_covariates) for outcome in outcomes.values()]
    update = {
        "n": Counts(
            read=flow.read,
            analysed=flow.analysed,
            treated=results.n.treated,
            control=arms[0].after,
        ),
        "flow": with_shared_losses(cells, flow, results, shown),
        "groups": [
            design.shared_group(g, a.before, a.after) for g, a in zip(results.groups, arms, strict=True)
        ],
        "rationale": results.rationale.model_copy(
            update={
                "selection": selection and design.shared_selection(selection, results, main.masked_covariates)
            }
        ),
        "score": score.model_copy(
            update={"coefficients": [] if covariate_masked else results.score.coefficients}
        ),
        "overlap": design.shared_overlap(cells, results, arms, covariate_masked),
        "design": design.shared_design(cells, results.design, arms, saturated),
        "balance": balance_rows(variables),
        "variables": variables,
        "outcomes": shown,
        "candidates": [
            design.shared_candidate(c, neighbors, bool(main.masked_covariates)) for c in results.candidates
        ],
        "imputation": results.imputation and main.imputation(results.imputation),
        "g_methods": results.g_methods and main.g_methods(results.g_methods),
    }
    return update | _estimates(results, main)


def _estimates(results: Results, main: MainAnalysis) -> dict[str, Any]:
    """Optional analyses that rest on a withheld estimate are left out, and a warning says so."""
    outcomes, reviewer, bayesian = main.outcomes, results.reviewer, results.bayesian
    repeats = set()
    if reviewer:
        levels = [level for one in reviewer.subgroups for level in one.levels]
        repeats = {one.analysis for one in (*reviewer.sensitivity, *levels)}
    own = ("primary", "crude", COMPARED)
    drawn = [e for e in results.effects if e.analysis not in (*own, UNCORRECTED, *repeats)]
    warnings = _warnings(results)
    if reviewer and any(outcomes[e.outcome].withholds(e) for e in results.headlines(results.by_role[0])):
        reviewer = None
        warnings.append(_left_out("reviewer", "Sensitivity and subgroup analyses and E-values"))
    if bayesian and (
        any(outcomes[e.outcome].withholds(e) for e in drawn) or any(o.sparse for o in outcomes.values())
    ):
        bayesian = None
        warnings.append(_left_out("bayesian", "The Bayesian analyses"))
    effects = []
    for e in results.effects:
        outcome = outcomes[e.outcome]
        if e.analysis == UNCORRECTED:
            # Beside the weighted estimate, it is one more equation in whatever is masked.
            effects += [] if outcome.needs_rounding or outcome.exposed.after or outcome.withholds(e) else [e]
        elif e.analysis in repeats:
            if reviewer and not main.hides_repeat(e):
                effects.append(outcome.rounded(e, always=True))
        elif e.analysis in own and not outcome.withholds(e):
            effects.append(outcome.rounded(e))
        elif e.analysis not in own and bayesian:
            effects.append(e)
    return {
        "effects": effects,
        "reviewer": reviewer and main.reviewer(reviewer),
        "bayesian": bayesian and main.bayesian(bayesian),
        "warnings": warnings,
    }


def _left_out(part: str, name: str) -> Notice:
    return Notice(
        code=f"masked_{part}", message=f"{name} are left out, since they could give a masked count away."
    )


def _without_knots(value: Any) -> Any:
    """The outer knots of a spline are extreme percentiles. Terms stand in many places, and must stay equal."""
    if isinstance(value, TermFact | Factor):
        return value.model_copy(update={"knots": [WITHHELD] * len(value.knots)})
    if isinstance(value, Fact):
        return value.model_copy(update={key: _without_knots(field) for key, field in value})
    return [_without_knots(item) for item in value] if isinstance(value, list) else value
