"""What the table of outcomes gives of each outcome: the values by group, and the estimates that compare them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from reporter.findings.brief import Brief
from reporter.findings.estimates import Finding, findings, headlines, of_survival, on_survival_scale, weighed
from reporter.record.effects import DAYS, ArmOutcome, Effect, OutcomeFacts, Quantity, Test, fewest_at_risk
from reporter.record.ranges import Value, ends, withheld
from reporter.record.results import Results

Basis = Literal["observed", "weighted", "standardized"]
# `events` is a count alone, `shift` an estimate with no values beside it, and `median_time` the time to an event.
# `levels` heads the lines that each give one `level`, and `further` is another estimator's line.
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
    "levels",
    "level",
    "further",
]
COUNTED = ("risk", "rate", "levels", "level")  # a count with its percentage or rate

LONG_FOLLOW_UP = 180  # days


@dataclass(frozen=True)
class Line:
    outcome: OutcomeFacts
    statistic: Statistic
    basis: Basis
    findings: Sequence[Finding] = ()  # one for each group that is compared
    time: float | None = None
    level: str | None = None
    part: Literal["count", "value"] | None = None  # where the two have a line each

    @property
    def quantities(self) -> list[Quantity]:
        return [
            q
            for finding in self.findings
            for q in (*finding.effects, *finding.failures)
            if q.term == self.level
        ]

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


def per_year(results: Results, outcome: OutcomeFacts) -> float | None:
    """How many of its units make a year, if follow-up was long enough for rates per person-year."""
    if outcome.traits.summary != "curve" or outcome.unit not in DAYS:
        return None
    curves = (arm.curve for o in results.outcomes if o.unit == outcome.unit for arm in o.before)
    longest = max((curve.end for curve in curves if curve), default=0)
    return DAYS["years"] / DAYS[outcome.unit] if longest * DAYS[outcome.unit] >= LONG_FOLLOW_UP else None


def late_median(outcome: OutcomeFacts, arm: ArmOutcome) -> bool:
    """Whether it lies in the tail that rests on too few people to be drawn."""
    if not (arm.median and arm.curve) or (time := arm.median.time) is None:
        return False
    if arm.curve.thins_at is not None:
        return time > arm.curve.thins_at
    # A masked record tells only the numbers at risk at the ticks.
    few = fewest_at_risk(ends(arm.n)[0])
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
            own = list(_of_numbers(first))
        case "curve":
            own = list(_over_time(brief, first))
        case "grades" | "categories":
            own = [replace(first, statistic="levels")]
            own += (replace(first, statistic="level", level=level) for level in outcome.levels)
        case summary:
            own = [replace(first, statistic=summary)]
    for method in (method for method in outcome.methods[1:] if results.estimators[method].in_main_table):
        line = replace(
            first, statistic="further", findings=[f for f in findings(results, outcome) if f.method == method]
        )
        if any(q.measure == "median_difference" for q in line.quantities) and _has_medians(first):
            own = [one for one in own if one.statistic != "median" or one.findings]
            own.append(replace(line, statistic="median"))
        else:
            own.insert(1 + (len(own) > 1 and not own[0].findings), line)
    return own


def main_lines(brief: Brief[Results], outcome: OutcomeFacts) -> list[Line]:
    """For Table 2. A count beside a weighted percentage or rate would look like wrong arithmetic, so they part."""
    own = sorted(filter(_tells, lines(brief, outcome)), key=lambda line: line.statistic == "competing")
    # So does a count beside a rate, which would pass for a percentage, where the outcome has room.
    rated = "rate" if outcome.traits.summary == "curve" and (own[1:] or outcome.role == "primary") else None
    split = [
        line
        for line in own
        if line.statistic in COUNTED and (line.basis != "observed" or line.statistic == rated)
    ]
    values = [replace(line, part="value") if line in split else line for line in own]
    counts = [replace(line, part="count", findings=()) for line in split]
    if rated and split and own[1:]:  # under the outcome's heading, the events lead
        return [replace(split[0], part="count"), replace(values[0], findings=()), *values[1:]]
    at = len(values) if outcome.levels else 1
    return [*values[:at], *counts, *values[at:]]


def _tells(line: Line) -> bool:
    """Medians that say nothing are left to the supplement."""
    if line.statistic == "median_time":
        reached = (arm for arm in line.arms if arm.median and arm.median.time is not None)
        return not all(late_median(line.outcome, arm) for arm in reached)
    return line.statistic != "median" or bool(line.findings) or not _flat(line)


def _flat(line: Line) -> bool:
    """Whether every median and quartile is the same number, as where most people have none."""
    return len({q for arm in line.arms for q in arm.quartiles or ()}) == 1


def _has_medians(line: Line) -> bool:
    return all(arm.quartiles and not any(map(withheld, arm.quartiles)) for arm in line.arms)


def _of_numbers(first: Line) -> Iterator[Line]:
    """An estimate stands beside the values that it compares."""
    shifted = any(q.measure in ("location_shift", "median_difference") for q in first.quantities)
    medians = _has_medians(first) and first.basis != "standardized" and (shifted or first.outcome.skewed)
    if shifted and medians and not _flat(first):
        yield replace(first, statistic="median")
        return
    if shifted:
        yield replace(first, statistic="mean", findings=())
        yield replace(
            first, statistic="shift" if first.quantities[0].measure == "location_shift" else "further"
        )
    else:
        yield replace(first, statistic="mean")
    if medians:
        yield replace(first, statistic="median", findings=())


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


def tested(finding: Finding) -> Effect | Test | None:
    """One test for each estimator: that of its first measure, or of all the levels together."""
    if finding.overall:
        return finding.overall
    return next((e for e in finding.effects[:1] if e.p is not None), None)
