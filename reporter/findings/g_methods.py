"""Weighting, standardization and the doubly robust estimate side by side, and whether they agree."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from reporter.findings.brief import Brief
from reporter.findings.caveats import Caveat, Weight
from reporter.findings.claims import Claim
from reporter.findings.estimates import Finding, findings, headlines, verdict, why_not
from reporter.findings.outcome_names import MOST_NAMED, by_name
from reporter.findings.statements import Heading, Items, Statement, as_details, say
from reporter.findings.terms import target
from reporter.record.effects import Effect, OutcomeFacts, Quantity
from reporter.record.g_methods import COMPARED, MANY_FAILED, SPARSE, GMethodFacts
from reporter.record.ranges import ends, exact, masked, withheld
from reporter.record.results import Results

# Estimates that span fewer standard errors than this differ only somewhat.
FAR_APART = 2
SAME = 1e-6


@dataclass(frozen=True)
class Agreement:
    """The estimators' differences in means or risks, at one time."""

    time: float | None
    effects: list[Effect]
    among: int  # times at which they could be compared

    @property
    def spread(self) -> float:
        """Their range, in the smallest of their standard errors."""
        estimates = [effect.estimate for effect in self.effects]
        return (max(estimates) - min(estimates)) / min(effect.se or 0 for effect in self.effects)

    @property
    def close(self) -> bool:
        return self.spread < 1

    @property
    def identical(self) -> bool:
        """As they are by algebra where the models have a term for each pattern of covariates."""
        return self.spread < SAME

    @property
    def grade(self) -> str:
        if self.identical:
            return "identical"
        return "agreed" if self.close else "varied" if self.spread < FAR_APART else "differed"


def side_by_side(record: Results, outcome: OutcomeFacts) -> list[Finding]:
    """At each time, the study's own estimators first."""
    both = [*findings(record, outcome), *findings(record, outcome, COMPARED)]
    return sorted(both, key=lambda finding: finding.time or 0)


def agreement(record: Results, outcome: OutcomeFacts) -> Agreement | None:
    """Where the estimators agree least; None if there are never two to compare."""
    by_time: dict[float | None, list[Effect]] = {}
    for finding in side_by_side(record, outcome):
        if not record.estimators[finding.method].other_population:
            by_time.setdefault(finding.time, []).extend(e for e in finding.effects if not e.is_ratio)
    times = [time for time, effects in by_time.items() if len(effects) > 1]
    compared = [Agreement(time, by_time[time], len(times)) for time in times]
    return max(compared, key=lambda one: one.spread, default=None)


def _rivals(record: Results, outcome: OutcomeFacts) -> list[Effect]:
    """The headline's measure at its time, by each of the other estimators."""
    leads = [finding.effects[0] for finding in headlines(record, outcome) if finding.effects]
    return [
        e
        for lead in leads
        for finding in side_by_side(record, outcome)
        if finding.method != lead.method and not record.estimators[finding.method].other_population
        for e in finding.effects
        if (e.measure, e.time) == (lead.measure, lead.time)
    ]


def _overturned(brief: Brief[Results]) -> Iterator[Caveat]:
    """Where another estimator would change the main conclusion. A borderline one claims nothing."""
    record, primary = brief.record, brief.record.by_role[0]
    rivals = _rivals(record, primary)
    if not rivals or (own := headlines(record, primary)[0].verdict) == "mixed":
        return
    if others := [e for e in rivals if verdict(e) not in (own, "mixed")]:
        clear = [e for e in others if e.excludes_null]
        change = "gained" if own == "inconclusive" else "reversed" if clear else "lost"
        estimators = _estimators(e.method for e in clear or others)
        rival = next(f for f in side_by_side(record, primary) if (clear or others)[0] in f.effects)
        slots = Claim(brief, primary, rival).slots | {"estimators": estimators}
        yield Caveat(f"g_significance.{change}", Weight.SERIOUS, slots)


def _facts(record: Results) -> GMethodFacts:
    assert record.g_methods
    return record.g_methods


def subset(record: Results) -> Statement:
    return target(record.design, _facts(record).subset)


def population(record: Results) -> Statement:
    """Those over whom the predictions were averaged."""
    g = _facts(record)
    if g.subset:
        return say("g.population.subset", n=None if withheld(g.target) else g.target, whom=subset(record))
    return say(f"g.population.{record.design.estimand.target}")


def weighs_losses(record: Results) -> bool:
    weighting = record.design.weighting
    return bool(weighting and weighting.censoring) and any(o.lost for o in record.outcomes)


def _estimators(methods: Iterable[str]) -> list[Statement]:
    return [say(f"estimators.{method}.name") for method in dict.fromkeys(methods)]


def _some(outcomes: list[OutcomeFacts]) -> Statement:
    return by_name(outcomes) if len(outcomes) <= MOST_NAMED else say("outcome_names.counted", n=len(outcomes))


def abstract(brief: Brief[Results]) -> Iterator[Statement]:
    primary = brief.record.by_role[0]
    found, rivals = agreement(brief.record, primary), _rivals(brief.record, primary)
    overturned = any(_overturned(brief))
    if rivals and (overturned or (found and not found.close and found.time == rivals[0].time)):
        yield say(
            "g.abstract.estimates",
            o=primary,
            time=rivals[0].time,
            measure=say(f"measure.{rivals[0].measure}"),
            estimates=[say("g.abstract.estimate", e=e, estimator=_estimators([e.method])[0]) for e in rivals],
        ).or_else(1, say("g.abstract.varied", o=primary))
    elif found and not found.identical and not (found.close and brief.record.sensitivity):
        # Where they agree, it is the others that agree with the estimate just given.
        kinds = dict.fromkeys(
            e.method for e in found.effects if not (found.close and e.method == primary.methods[0])
        )
        estimators = [say(f"g.family.{method}") for method in kinds]
        said = say(
            "g.abstract.agreed" if found.close else "g.abstract.differed", estimators=estimators, o=primary
        )
        yield said.or_else(6 if found.close else 2)


def results(brief: Brief[Results]) -> Items:
    record = brief.record
    primary, *others = record.by_role
    yield Heading("g.heading")
    yield from _in_full(record, primary)
    yield from _failures(record, primary)
    found = [(o, agreement(record, o)) for o in others]
    sorts = {
        "agreed": [o for o, one in found if one and one.close],
        "differed": [o for o, one in found if one and not one.close],
        "uncompared": [o for o, one in found if not one],
    }
    lead = (first := agreement(record, primary)) and ("agreed" if first.close else "differed")
    for key, outcomes in sorts.items():
        if outcomes:
            counted = key == "agreed" and len(outcomes) > MOST_NAMED
            yield say(
                f"g.others.{key}",
                x=say("g.others.counted", n=len(outcomes)) if counted else by_name(outcomes),
                also=key == lead,
            )
    if split := [o for o in sorts["agreed"] if _split(record, o)]:
        yield say("g.others.split", x=_some(split))
    yield from as_details(_bootstrap(record))


def _split(record: Results, outcome: OutcomeFacts) -> bool:
    """Whether the estimators fall on both sides of significance."""
    own = [finding.effects[0] for finding in headlines(record, outcome) if finding.effects]
    return len({e.excludes_null for e in (*own, *_rivals(record, outcome))}) > 1


def _in_full(record: Results, outcome: OutcomeFacts) -> Items:
    found = agreement(record, outcome)
    if not found:
        yield say("g.comparison.uncompared", see=["estimators"], o=outcome)
        return
    effects = found.effects
    yield say(
        f"g.comparison.{found.grade}",
        see=["estimators"],
        o=outcome,
        n=len(effects),
    )
    yield say(
        "g.comparison.estimates",
        measure=say(f"measure.{effects[0].measure}"),
        time=found.time,
        unit=outcome.unit,
        poorest=found.among > 1 and not found.close,
        estimates=[say("g.comparison.estimate", e=e, estimator=_estimators([e.method])[0]) for e in effects],
    )


def _failures(record: Results, outcome: OutcomeFacts) -> Items:
    """Of the estimators for comparison. Where the study's own failed too, the reason has been given."""
    estimated = {finding.time for finding in findings(record, outcome) if finding.effects}
    failed = [q for f in findings(record, outcome, COMPARED) if f.time in estimated for q in f.failures]
    for reason in dict.fromkeys(q.reason for q in failed):
        same: list[Quantity] = [q for q in failed if q.reason == reason]
        yield say(
            "g.lacking.masked" if reason == "masked" else "g.lacking.failed",
            estimators=_estimators(q.method for q in same),
            measures=[say(f"measure.{measure}") for measure in dict.fromkeys(q.measure for q in same)],
            o=outcome,
            times=sorted({q.time for q in same if q.time is not None}),
        )
        if reason != "masked":
            yield why_not(reason)


def _estimated(record: Results) -> list[OutcomeFacts]:
    return [outcome for outcome in record.by_role if record.estimates(outcome.name)]


def _bootstrap(record: Results) -> Items:
    g = _facts(record)
    failing = [o for o in _estimated(record) if g.outcome(o.name).failed]
    counts = [g.outcome(o.name).failed for o in failing]
    if masked(*counts):
        yield say("g.replicates.masked")
    elif failing:
        most = max(ends(n)[1] for n in counts)
        yield say(
            "g.replicates.failed",
            most=most,
            varied=len(set(counts)) > 1,
            n=g.replicates,
            x=_some(failing),
            averaged=bool(record.imputation),
        )


def caveats(brief: Brief[Results]) -> Iterator[Caveat]:
    record, g = brief.record, _facts(brief.record)
    outcomes, losses = record.by_role, weighs_losses(record)

    def about(
        kind: str, affected: list[OutcomeFacts], told: bool = False, **slots: object
    ) -> Iterator[Caveat]:
        if affected:
            weight = Weight.MODERATE if affected[0] is outcomes[0] else Weight.MINOR
            yield Caveat(kind, weight, {"x": _some(affected), "o": affected[0], **slots}, told)

    yield from (overturned := list(_overturned(brief)))
    yield Caveat("g_conditions", Weight.MINOR, {"losses": losses and any(o.lost for o in outcomes)})
    yield from _positivity(record)
    compared = [(o, found.close) for o in outcomes if (found := agreement(record, o))]
    differing = [o for o, close in compared if not close]
    agreed = bool(compared and not differing and not overturned)
    if not agreed and outcomes[0] not in differing:  # or else one of the next two doubts the models
        yield Caveat(f"g_{record.design.method}", Weight.MINOR, {"losses": losses})
    yield from about("g_disagreement", differing, told=True)
    if agreed:
        yield Caveat("g_shared_errors", Weight.MINOR)
    modeled = [(o, g.outcome(o.name)) for o in _estimated(record)]
    sparse = [o for o, m in modeled if ends(m.information)[1] < SPARSE * g.coefficients]
    yield from about(
        "g_sparse", sparse, coefficients=g.coefficients, fewest=sparse and _fewest_events(sparse[0])
    )
    if separated := [o for o, m in modeled if m.separated]:
        yield Caveat("g_separated", Weight.MINOR, {"x": _some(separated)})
    failing = [o for o, m in modeled if ends(m.failed)[0] > MANY_FAILED * g.replicates]
    counts = [g.outcome(o.name).failed for o in failing]
    yield from about(
        "g_failed",
        failing,
        failed=g.outcome(outcomes[0].name).failed,
        most=None if masked(*counts) else max(map(exact, counts), default=None),
        outcomes=len(set(counts)),
        n=g.replicates,
        averaged=bool(record.imputation),
    )
    erratic = [(o, one.method) for o, m in modeled for one in m.standardized if one.erratic]
    if erratic:
        own = any(o is outcomes[0] and method == o.methods[0] for o, method in erratic)
        affected = [o for o in outcomes if any(o is one for one, _ in erratic)]
        slots = {"x": _some(affected), "estimators": _estimators(method for _, method in erratic)}
        yield Caveat("g_erratic", Weight.MODERATE if own else Weight.MINOR, slots)
    if g.subset:
        yield Caveat("g_subset", Weight.MINOR, {"whom": subset(record)})
    if any(o.traits.summary == "curve" for o in outcomes):
        yield Caveat("g_hazards", Weight.MINOR, {"exposure": not g.by_arm})


def _fewest_events(outcome: OutcomeFacts) -> Statement | None:
    """In the group that had fewest, if it is events that were few."""
    events: list[Any] = [arm.events for arm in outcome.before if arm.events is not None]
    if (
        not events
        or masked(*events)
        or any(2 * ends(a.events or 0)[0] > ends(a.n)[0] for a in outcome.before)
    ):
        return None
    return say("caveats.g_sparse.fewest", n=min(events), arm=events.index(min(events)))


def _positivity(record: Results) -> Iterator[Caveat]:
    outside = sum(record.overlap.outside)
    if ends(outside)[0] and not withheld(share := outside / record.n.analysed):
        yield Caveat("g_extrapolation", Weight.MINOR, {"n": outside, "share": share})


def notes(record: Results) -> Items:
    """Of the table of estimators."""
    yield say("g.notes.values", target=population(record))
    yield say("g.notes.compared", risks=any(o.traits.has_events for o in record.outcomes))
    if weighs_losses(record):
        yield say("g.notes.complete_cases")
    elif any(o.lost for o in record.outcomes):
        yield say("g.notes.recorded")
    assert record.design.weighting
    weights = [arm.maximum for arm in record.design.weighting.by_arm]
    if not any(map(withheld, weights)):
        yield say("g.notes.weight", weight=max(weights, key=lambda weight: ends(weight)[1]))
    for o in record.by_role:
        if (weight := _facts(record).outcome(o.name).largest_censoring_weight) and not withheld(weight):
            yield say("g.notes.censoring_weight", o=o, weight=weight)
    for o in record.by_role[1:]:
        yield from _failures(record, o)
