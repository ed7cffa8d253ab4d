"""What the table of outcomes gives of each outcome: the values by group, and the estimates that compare them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from reporter.findings.brief import Brief
from reporter.findings.estimates import Finding, findings, headlines, of_survival, on_survival_scale, weighed
from reporter.record.effects import FEW_AT_RISK, ArmOutcome, Effect, OutcomeFacts, Quantity
from reporter.record.ranges import Value, ends, withheld
from reporter.record.results import Results

Basis = Literal["observed", "weighted", "standardized"]
# `events` is a count alone, `shift` an estimate with no values beside it, and `median_time` the time to an event.
Statistic = Literal[
    "risk",
    "rate",
    "events",
    "competing",
    "mean",
    "median",
    "shift",
    "median_time",
    "survival_at",
    "risk_at",
    "restricted_mean",
]


@dataclass(frozen=True)
class Line:
    outcome: OutcomeFacts
    statistic: Statistic
    basis: Basis
    findings: Sequence[Finding] = ()  # one for each group that is compared
    time: float | None = None

    @property
    def quantities(self) -> list[Quantity]:
        return [q for finding in self.findings for q in (*finding.effects, *finding.failures)]

    @property
    def arms(self) -> list[ArmOutcome]:
        """A g-method predicts for its whole target, so the people and events are those observed."""
        o = self.outcome
        if self.basis != "standardized":
            return o.after
        counted = ({"n": a.n, "events": a.events, "competing": a.competing} for a in o.before)
        return [arm.model_copy(update=counts) for arm, counts in zip(o.after, counted, strict=True)]


def basis_of(results: Results, outcome: OutcomeFacts) -> Basis:
    return "standardized" if results.g_methods else "weighted" if weighed(results, outcome) else "observed"


def rate_of(outcome: OutcomeFacts, arm: ArmOutcome) -> Value | None:
    return arm.mean if outcome.traits.summary == "rate" else arm.rate


def late_median(outcome: OutcomeFacts, arm: ArmOutcome) -> bool:
    """Whether it lies in the tail that rests on too few people to be drawn."""
    if not (arm.median and arm.curve) or (time := arm.median.time) is None:
        return False
    if arm.curve.thins_at is not None:
        return time > arm.curve.thins_at
    # A masked record tells only the numbers at risk at the ticks.
    few = min(FEW_AT_RISK, ends(arm.n)[0] / 10)
    return any(t <= time and ends(n)[1] < few for t, n in zip(outcome.ticks, arm.curve.at_risk, strict=False))


def on_text_scale(brief: Brief[Results], outcome: OutcomeFacts, finding: Finding) -> Finding:
    if finding.time is None or not on_survival_scale(brief, outcome):
        return finding
    effects = [of_survival(e) if e.measure == "risk_difference" else e for e in finding.effects]
    return replace(finding, effects=effects)


def lines(brief: Brief[Results], outcome: OutcomeFacts) -> list[Line]:
    """The first names the outcome; the rest stand under it."""
    results = brief.record
    first = Line(outcome, "events", basis_of(results, outcome), headlines(results, outcome))
    match outcome.traits.summary:
        case "mean":
            return list(_of_numbers(first))
        case "curve":
            return list(_over_time(brief, first))
        case summary:
            return [replace(first, statistic=summary)]


def _of_numbers(first: Line) -> Iterator[Line]:
    """An estimate stands beside the values that it compares."""
    shifted = any(q.measure == "location_shift" for q in first.quantities)
    known = all(arm.quartiles and not any(map(withheld, arm.quartiles)) for arm in first.arms)
    medians = known and first.basis != "standardized" and (shifted or first.outcome.skewed)
    if shifted and medians:
        yield replace(first, statistic="median")
    elif shifted:
        yield replace(first, statistic="mean", findings=())
        yield replace(first, statistic="shift")
    else:
        if medians:
            yield replace(first, statistic="median", findings=())
        yield replace(first, statistic="mean")


def _over_time(brief: Brief[Results], first: Line) -> Iterator[Line]:
    outcome, plain = first.outcome, replace(first, findings=())
    modeled = first.basis == "standardized"
    rated = not modeled and all(arm.rate is not None and not withheld(arm.rate) for arm in first.arms)
    overall = [finding for finding in first.findings if finding.time is None]
    yield replace(first, statistic="rate" if rated else "events", findings=overall)
    if outcome.has_competing:
        yield replace(plain, statistic="competing")
    if any(arm.median and arm.median.time is not None for arm in first.arms):
        yield replace(plain, statistic="median_time")
    timed: dict[tuple[bool, float], dict[int, Finding]] = {}
    for finding in findings(brief.record, outcome):
        if finding.time is not None and not brief.record.estimators[finding.method].other_population:
            by_group = timed.setdefault((finding.measure == "rmst_difference", finding.time), {})
            by_group.setdefault(finding.group, on_text_scale(brief, outcome, finding))
    share: Statistic = "survival_at" if on_survival_scale(brief, outcome) else "risk_at"
    for restricted, time in sorted(timed):
        compared = list(timed[restricted, time].values())
        yield replace(
            plain, statistic="restricted_mean" if restricted else share, findings=compared, time=time
        )


def tested(finding: Finding) -> Effect | None:
    """One test for each estimator: that of its first measure."""
    return next((e for e in finding.effects[:1] if e.p is not None), None)
