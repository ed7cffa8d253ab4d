"""The copy of a record that may be shared: its small counts, and whatever would give them away, are ranges."""

from typing import Any, TypeVar

from reporter.masking import design
from reporter.masking.counts import Cells, Neighbors
from reporter.masking.covariates import Covariates
from reporter.masking.longitudinal import FollowUp
from reporter.masking.main_analysis import MainAnalysis, Rule, Shown, left_out
from reporter.masking.passing import as_is, built, draft, passed
from reporter.masking.sizes import Arm, require_enough, shared_flow
from reporter.record.balance import balance_rows
from reporter.record.base import Named, Notice
from reporter.record.cohort import Source
from reporter.record.effects import CUT_POINTS, UNCORRECTED
from reporter.record.exposure import Exposures
from reporter.record.longitudinal import DesignedLongitudinalResults, LongitudinalResults
from reporter.record.results import Guess, Provenance, Reasons, Record, Results
from reporter.record.robustness import Robustness
from reporter.record.submission import Author, Rendering, SavedStyle, Submission

R = TypeVar("R", bound=Record)

as_is(Record, "format provenance title setting people person treatment min_cell submission rendering")
as_is(Record, "study_type population guessed")
as_is(Guess, "what name key")
as_is(Results, "kind balance_rule multiplicity estimators")
as_is(LongitudinalResults, "kind rationale")
as_is(Provenance, "data study study_sha256 seed versions machine")
as_is(Source, "file sha256 format encoding sheet")
as_is(Reasons, "basis strategy cite text")
as_is(Named, "name label in_text unit")
as_is(Notice, "code message")
as_is(Submission, "authors text_folder text references templates main supplement")
as_is(Author, "name degrees affiliations email")
as_is(Rendering, "document style formats engine exported versions")
as_is(SavedStyle, "settings files overridden")

# Other warnings may quote counts and values from the data, so the copy has one in their place.
WITHOUT_COUNTS = (
    "constant",
    "collinear",
    "not_estimable",
    "non_proportional_hazards",
    "non_proportional_odds",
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
    cells, exposed, record = Cells(record.min_cell), exposures or Exposures(), draft(record)
    if isinstance(record, LongitudinalResults):
        return built(passed(record, **_without_design(cells, exposed, record)))
    assert isinstance(record, Results)
    main = MainAnalysis(cells, exposed, record)
    shown = _main_facts(main)
    rules: dict[str, Rule] = {"primary": main.estimate, "crude": main.estimate, UNCORRECTED: main.uncorrected}
    rules[CUT_POINTS] = main.estimate
    if isinstance(record, DesignedLongitudinalResults):
        outcome, groups = shown["outcomes"][0], shown["groups"]
        follow_up = FollowUp(cells, exposed, record, [g.after for g in groups], [a.n for a in outcome.after])
        before = [passed(arm, n=g.before) for arm, g in zip(record.outcomes[0].before, groups, strict=True)]
        shown |= {"outcomes": [passed(outcome, before=before)], "longitudinal": follow_up.shared()}
        rules = follow_up.rules
    return built(passed(record, **shown, **_with_optional_analyses(main, rules)))


def _without_design(cells: Cells, exposed: Exposures, record: LongitudinalResults) -> dict[str, Any]:
    counts = record.longitudinal.completeness
    require_enough(cells, counts.analysed, "with a usable measurement")
    entered = [n + cells.alone(whole - n) for whole, n in zip(counts.entered, counts.analysed, strict=True)]
    follow_up = FollowUp(cells, exposed, record, entered, counts.analysed)
    flow = shared_flow(cells, record.flow, sum(entered), {})
    covariates = Covariates(cells, exposed, record, [Arm(n, 0, 0) for n in counts.analysed])
    groups = zip(record.groups, entered, strict=False)
    return _effects_and_warnings(record, follow_up.rules, []) | {
        "n": passed(record.n, "analysed treated control", read=flow.read),
        "flow": flow,
        "groups": [passed(group, "after effective_size", before=n) for group, n in groups],
        "variables": list(map(covariates.shared, record.variables)),
        "longitudinal": follow_up.shared(),
    }


def _main_facts(main: MainAnalysis) -> dict[str, Any]:
    cells, results, arms, flow = main.cells, main.results, main.arms, main.flow
    modeled = [v for v in main.variables.values() if v.modeled]
    in_model = any(main.masked_before(v) for v in modeled)
    saturated = in_model and all(v.levels or main.exposed.covariate(v.name).few for v in modeled)
    kept = (sum(g.after for g in results.groups), sum(arm.after for arm in arms))
    totals, by_arm = Neighbors(cells, [kept, (results.n.analysed, flow.analysed)]), main.neighbors()
    score = design.shared_score(results.score, totals, bool(main.masked_covariates))
    selection = results.rationale.selection
    selection = selection and design.shared_selection(selection, results, main.masked_covariates)
    variables = list(map(built, main.variables.values()))
    return {
        "n": passed(results.n, "treated", read=flow.read, analysed=flow.analysed, control=arms[0].after),
        "flow": flow,
        "groups": [
            design.shared_group(g, a.before, a.after) for g, a in zip(results.groups, arms, strict=True)
        ],
        "rationale": passed(results.rationale, selection=selection),
        "score": score if in_model else passed(score, "coefficients"),
        "overlap": design.shared_overlap(cells, results, arms, in_model),
        "design": design.shared_design(cells, results.design, arms, saturated),
        "balance": balance_rows(variables),
        "variables": variables,
        "measure": results.measure and main.described(results.measure),
        "outcomes": [outcome.shared(main.masked_covariates) for outcome in main.outcomes.values()],
        "candidates": [
            design.shared_candidate(c, by_arm, bool(main.masked_covariates)) for c in results.candidates
        ],
    }


def _with_optional_analyses(main: MainAnalysis, rules: dict[str, Rule]) -> dict[str, Any]:
    results, notices = main.results, []
    own_key: dict[str, Any] = {}
    analyses: dict[str, Any] = {}
    for entry, facts in results.optional:
        if part := entry.part("masking"):
            shown: Shown = part.shown(facts, main)
        else:
            shown = Shown(None)
            # A warning does not say which analysis raised it.
            results = passed(results, warnings=[])
        rules = shown.effects | rules
        if shown.facts is None:
            notices.append(shown.notice or left_out(entry.name))
        else:
            (analyses if entry.facts else own_key)[entry.name] = shown.facts
    # Format 1 keeps these three under one key.
    repeats = {name: own_key.pop(name) for name in ("sensitivity", "subgroups") if name in own_key}
    if repeats or "unmeasured" in own_key:
        own_key["reviewer"] = passed(own_key.pop("unmeasured", Robustness()), **repeats)
    return {**own_key, "analyses": analyses, **_effects_and_warnings(results, rules, notices)}


def _effects_and_warnings(record: Record, rules: dict[str, Rule], notices: list[Notice]) -> dict[str, Any]:
    effects = [rules[e.analysis](e) for e in record.effects if e.analysis in rules]
    unclaimed = [left_out(e.analysis) for e in record.effects if e.analysis not in rules]
    harmless = [notice for notice in record.warnings if notice.code in WITHOUT_COUNTS]
    return {
        "effects": [effect for effect in effects if effect],
        "warnings": [MASKED, *harmless, *dict.fromkeys([*notices, *unclaimed])],
    }
