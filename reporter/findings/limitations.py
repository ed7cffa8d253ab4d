"""What threatens the result, each by how much."""

from collections.abc import Iterator

from reporter.findings.balance import named
from reporter.findings.brief import Brief
from reporter.findings.caveats import Caveat, Weight, graded
from reporter.findings.claims import curves_cross
from reporter.findings.differences import newly_imbalanced
from reporter.findings.imputation import sometimes_imbalanced
from reporter.findings.outcomes import some_outcomes
from reporter.findings.statements import Items, say
from reporter.findings.terms import arms, target
from reporter.record.analyses import OptionalAnalysis
from reporter.record.ranges import Value, ends, masked, withheld
from reporter.record.results import Record, Results

# Regression cannot be trusted to mend a difference this large (rubin2001design).
LARGE_DIFFERENCE = 0.25
# Shares that are a moderate and a serious threat.
MISSING, UNMATCHED, UNCOVERED = (0.1, 0.25), (0.1, 0.4), (0.1, 0.25)
# Events in the primary comparison, below which it is a moderate and a serious threat.
FEW_EVENTS = (20, 10)
# A group's effective size, as a share of its people, below which a few weights dominate.
CONCENTRATED = 0.25


def limitations(caveats: list[Caveat]) -> Items:
    yield say("caveats.opening")
    # What holds of every such study follows the serious threats, and comes before the lesser ones.
    yield from (
        c.full for c in sorted(caveats, key=lambda c: (c.weight < Weight.SERIOUS, c.kind != "unmeasured"))
    )


def caveats(brief: Brief[Results]) -> Iterator[Caveat]:
    """Of two that weigh the same, the earlier threatens the result more."""
    results = brief.record
    for entry, _ in reversed(results.optional):
        yield from (c for c in _of_analysis(brief, entry) if c.weight > Weight.MINOR)
    yield from of_design(brief)
    yield from _of_outcomes(brief)
    for entry, _ in results.optional:
        yield from (c for c in _of_analysis(brief, entry) if c.weight == Weight.MINOR)


def _of_analysis(brief: Brief[Results], entry: OptionalAnalysis) -> Iterator[Caveat]:
    yield from getattr(entry.part("findings"), "caveats", lambda _: ())(brief)


def _least(value: Value) -> float:
    """A masked share counts for the least that it can be."""
    return float(ends(value)[0])


def of_design(brief: Brief[Results]) -> Iterator[Caveat]:
    results, design = brief.record, brief.record.design
    yield Caveat("unmeasured", Weight.MINOR)
    if design.unreliable:
        yield Caveat("score_gap" if design.gap_wide else "unsupported", Weight.SERIOUS)
    elif design.gap_left:
        yield Caveat("small_score_gap", Weight.MINOR)
    if imbalanced := results.imbalanced("after"):
        large = any(v.after and v.after.size >= LARGE_DIFFERENCE for v in imbalanced)
        many = len(imbalanced) >= max(3, len(results.variables) / 2)
        weight = Weight.SERIOUS if large or many else Weight.MODERATE
        slots = {"what": named(imbalanced), "sometimes": sometimes_imbalanced(results)}
        yield Caveat("imbalance", weight, slots, told=True)
    yield from lost_to_missing(results)
    yield from _reach(results)
    for arm in arms(results) if design.weighted and design.balances else ():
        group = results.groups[arm]
        if not masked(group.effective_size, group.after) and _least(
            group.effective_size
        ) < CONCENTRATED * _least(group.after):
            yield Caveat("weights", Weight.MODERATE, {"arm": arm, "group": group})
    if design.adjusts_for:
        yield Caveat("regression", Weight.MINOR)
    elif design.strata and not design.gap_left:
        yield Caveat("strata", Weight.MINOR)
    if results.rationale.selection:
        yield Caveat("selection", Weight.MINOR)


def lost_to_missing(record: Record) -> Iterator[Caveat]:
    """A value needed to judge eligibility counts too."""
    reasons = ("missing_covariates", "missing_treatment", "landmark_unknown")
    if lost := sum(step.n if step.reason in reasons else step.unknown for step in record.flow.exclusions):
        if masked(lost, record.flow.analysed):
            share = _least(lost) / (_least(lost) + ends(record.flow.analysed)[1])
            yield Caveat("some_excluded", graded(share, *MISSING))
        else:
            share = _least(lost / (lost + record.flow.analysed))
            # Some of those who could not be judged by one criterion may have failed a later one.
            key = "excluded_unjudged" if any(step.unknown for step in record.flow.exclusions) else "excluded"
            yield Caveat(key, graded(share, *MISSING), {"n": lost, "share": share})


def _reach(results: Results) -> Iterator[Caveat]:
    """Whom the estimates leave out, and who had no counterpart."""
    design, treated = results.design, results.groups[1]
    subset = results.g_methods.subset if results.g_methods else []
    if design.matching and design.estimand.loss and design.estimand.target == "att":
        lost = treated.before - treated.after
        share = lost / treated.before
        key = "some_unmatched" if masked(share) else "unmatched"
        yield Caveat(key, graded(_least(share), *UNMATCHED), {"n": lost, "share": share}, told=True)
    elif subset or design.estimand.loss or design.estimand.target in ("att", "ato"):
        narrow = subset or design.estimand.loss or design.estimand.target == "ato"
        yield Caveat("target", Weight.MODERATE if narrow else Weight.MINOR, {"whom": target(design, subset)})
    if uncovered := [variable for variable in results.variables if variable.uncovered]:
        share = max(_least(gap.n / gap.of) for variable in uncovered for gap in variable.uncovered)
        yield Caveat("uncovered", graded(share, *UNCOVERED), {"what": named(uncovered)})
    elif results.overlap.poor and not (
        design.unsupported or design.estimand.loss or design.estimand.target == "ato"
    ):
        yield Caveat("overlap", Weight.MINOR)


def _of_outcomes(brief: Brief[Results]) -> Iterator[Caveat]:
    results = brief.record
    primary, *others = results.by_role
    if primary.non_proportional and any(e.measure == "hazard_ratio" for e in results.headlines(primary)):
        crossed = any(curves_cross(primary, group) for group in arms(results)[:-1])
        yield Caveat("crossing" if crossed else "not_proportional", Weight.SERIOUS, {"o": primary})
    events = sum(arm.events or 0 for arm in primary.after)
    if primary.traits.has_events and ends(events)[1] < FEW_EVENTS[0]:
        yield Caveat("few_events", Weight.SERIOUS if ends(events)[1] < FEW_EVENTS[1] else Weight.MODERATE)
    if primary.lost and not withheld(primary.lost):
        share = primary.lost / sum(group.after for group in results.groups)
        key = "some_missing" if masked(share) else "missing"
        yield Caveat(key, graded(_least(share), *MISSING), {"o": primary, "share": share})
    if unsettled := newly_imbalanced(results, primary):
        large = primary.balance_after_loss[unsettled[0].name].size >= LARGE_DIFFERENCE
        yield Caveat(
            "unsettled",
            Weight.SERIOUS if large else Weight.MODERATE,
            {"o": primary, "what": named(unsettled)},
            told=True,
        )
    if incomplete := [outcome for outcome in others if outcome.lost and not withheld(outcome.lost)]:
        yield Caveat("others_missing", Weight.MINOR, {"what": some_outcomes(incomplete)})
    if unbalanced := [outcome for outcome in others if newly_imbalanced(results, outcome)]:
        yield Caveat("others_unsettled", Weight.MINOR, {"what": some_outcomes(unbalanced)})
    short = {f.outcome for f in results.flow.definitions.follow_up if f.within and f.short}
    if windowed := [outcome for outcome in results.outcomes if outcome.name in short]:
        yield Caveat("lost_within", Weight.MINOR, {"what": some_outcomes(windowed)})
    if any(outcome.traits.summary == "curve" for outcome in results.outcomes):
        yield Caveat("censoring", Weight.MINOR)
