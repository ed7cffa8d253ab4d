"""What the estimates show: by estimator and group, with a verdict, and on which scale to say it."""

from collections.abc import Iterator
from dataclasses import dataclass

from reporter.findings.brief import Brief
from reporter.findings.statements import Statement, say
from reporter.record.design import DesignFacts
from reporter.record.effects import ALPHA, Effect, Inestimable, OutcomeFacts, Quantity, Test
from reporter.record.ranges import exact, masked
from reporter.record.results import Results

SIGNIFICANT = ("higher", "lower", "different")  # the last is of a distribution over categories


def verdict(*effects: Effect) -> str:
    """higher, lower or inconclusive; or mixed, where the intervals and the first's test do not all agree."""
    lead = effects[0]
    found = {effect.excludes_null for effect in effects} | ({lead.p < ALPHA} if lead.p is not None else set())
    if len(found) > 1:
        return "mixed"
    return "inconclusive" if found == {False} else "higher" if lead.estimate > lead.null else "lower"


@dataclass(frozen=True)
class Finding:
    """What one estimator found for one group: its headline measure, and any that go with it."""

    method: str
    group: int
    time: float | None
    effects: list[Effect]
    failures: list[Inestimable]
    overall: Test | None = None  # of a categorical outcome, whose effects are those of its levels

    @property
    def lead(self) -> Quantity:
        return (self.effects or self.failures)[0]

    @property
    def measure(self) -> str:
        return self.lead.measure

    @property
    def verdict(self) -> str:
        if self.lead.term:
            p = self.overall.p if self.overall else None
            return "inestimable" if p is None else "different" if p < ALPHA else "inconclusive"
        return verdict(*self.effects) if self.effects else "inestimable"

    @property
    def masked(self) -> bool:
        """Whether it was estimated, but is withheld under `min_cell`."""
        return not self.effects and any(failure.reason == "masked" for failure in self.failures)


def findings(results: Results, outcome: OutcomeFacts, analysis: str = "primary") -> list[Finding]:
    """In the order of the outcome's estimators, so each group's headline comes first."""
    found: dict[tuple[str, int, float | None], Finding] = {}
    overall = {t.group: t for t in outcome.tests if t.name == "distribution" and analysis == "primary"}
    quantities: list[Quantity] = [*results.effects, *outcome.inestimable]
    for q in (q for q in quantities if (q.outcome, q.analysis) == (outcome.name, analysis)):
        finding = found.setdefault(
            (q.method, q.group, q.time), Finding(q.method, q.group, q.time, [], [], overall.get(q.group))
        )
        if isinstance(q, Effect):
            finding.effects.append(q)
        elif isinstance(q, Inestimable):
            finding.failures.append(q)
    rank = {method: index for index, method in enumerate(outcome.methods)}
    return sorted(found.values(), key=lambda f: (rank.get(f.method, len(rank)), f.group, f.time or 0))


def main_time(outcome: OutcomeFacts) -> float | None:
    """Older records do not name it, and their further analyses took the first."""
    return outcome.main_time or next(iter(outcome.times), None)


def headlines(results: Results, outcome: OutcomeFacts) -> list[Finding]:
    """One for each group: that of the outcome's first estimator, at the main time if it has several."""
    first: dict[int, Finding] = {}
    for finding in sorted(findings(results, outcome), key=lambda f: f.time != main_time(outcome)):
        if finding.method == outcome.methods[0]:
            first.setdefault(finding.group, finding)
    return [first[group] for group in sorted(first)]


def on_survival_scale(brief: Brief[Results], outcome: OutcomeFacts) -> bool:
    """Whether text, tables and curves give the share free of the event, and not the risk of it."""
    if outcome.traits.summary != "curve" or outcome.has_competing or brief.record.g_methods:
        return False
    form = brief.form(outcome)
    if form != "other" or not brief.is_death(outcome):
        return form == "survival"
    # "Death" follows the primary outcome, so that the worse group is on the same side in both.
    primary = brief.record.by_role[0]
    return (
        primary.name == outcome.name or primary.traits.summary != "curve" or on_survival_scale(brief, primary)
    )


def weighs(design: DesignFacts) -> bool:
    """Whether weights differ within a group. In sets that are all full they do not."""
    matching = design.matching
    if design.survey or not (matching and matching.ratio):
        return design.weighted
    return design.weighted and bool(matching.short_sets or matching.replace or matching.bias_corrected)


def weighed(results: Results, outcome: OutcomeFacts) -> bool:
    """Whether weights change any group's values of this outcome."""
    matching = results.design.matching
    if matching and matching.ratio and outcome.lost and not weighs(results.design) and _as_counted(outcome):
        return False
    if not (matching and matching.ratio) or outcome.lost:
        return outcome.weighted
    return outcome.weighted and weighs(results.design)


def _as_counted(outcome: OutcomeFacts) -> bool:
    """Whether its weighted risks print as the plain ones do."""
    arms = [(arm.mean, arm.events, arm.n) for arm in outcome.after]
    if outcome.traits.summary != "risk" or any(None in arm or masked(*arm) or not arm[2] for arm in arms):
        return False
    return all(
        round(exact(mean or 0), 3) == round(exact(events or 0) / exact(n), 3) for mean, events, n in arms
    )


def of_survival(difference: Effect) -> Effect:
    """A difference in risks as that in the shares free of the event."""
    low, high = difference.ci
    return difference.model_copy(update={"estimate": -difference.estimate, "ci": (-high, -low)})


def qualifiers(results: Results, outcome: OutcomeFacts, q: Quantity) -> list[Statement]:
    """Which kind of hazard or odds ratio it is, where a reader could mistake it."""
    given = any(results.estimators[method].conditions_on for method in outcome.methods)
    own = q.method in outcome.methods and (
        q.measure == "odds_ratio" or (q.measure == "hazard_ratio" and given)
    )
    conditional, within_sets = results.is_conditional(q), results.estimators[q.method].conditions_on == "sets"
    kinds = {
        "conditional": conditional and within_sets,
        "adjusted": results.estimators[q.method].conditions_on in ("score", "covariates"),
        "marginal": own and not conditional and not outcome.levels,
        "common": bool(outcome.levels) and q.measure == "odds_ratio" and not q.term,
        "cause_specific": q.measure == "hazard_ratio" and outcome.has_competing,
    }
    return [say(f"qualifier.{kind}") for kind in kinds if kinds[kind]]


def measure_key(outcome: OutcomeFacts, q: Quantity) -> str:
    """Counts with no time at risk have no rate."""
    return "mean_ratio" if q.measure == "rate_ratio" and outcome.traits.counted else q.measure


def measure(results: Results, outcome: OutcomeFacts, q: Quantity) -> Statement:
    """Its name in full: "conditional odds ratio"."""
    name = (
        "share_difference" if outcome.levels and q.measure == "risk_difference" else measure_key(outcome, q)
    )
    return say("measure.qualified", kinds=qualifiers(results, outcome, q), measure=say(f"measure.{name}"))


def numbers(
    results: Results, outcome: OutcomeFacts, *effects: Effect, tested: bool = True
) -> list[Statement]:
    """Each estimate with its name and interval. One test: that of the first."""

    def terms() -> Iterator[Statement]:
        for e in effects:
            yield say(f"estimate.{measure_key(outcome, e)}", e=e, kinds=qualifiers(results, outcome, e))
            # Beside a small adjusted P value, the plain one says nothing more.
            needless = e.p_adjusted is not None and e.p_adjusted < ALPHA
            if tested and e is effects[0] and e.p is not None and not needless:
                yield say("test.p", p=e.p)
            if tested and e.p_adjusted is not None:
                yield say("test.holm", p=e.p_adjusted)

    return list(terms())


def failures(results: Results, outcome: OutcomeFacts, finding: Finding) -> Iterator[Statement]:
    """What could not be estimated or shown, and why."""
    further = finding.method in outcome.methods[1:] and not results.estimators[finding.method].in_main_table
    for reason in dict.fromkeys(failure.reason for failure in finding.failures):
        yield say(
            "failed.masked" if reason == "masked" else "failed.estimate",
            measures=list(
                {
                    q.measure: measure(results, outcome, q) for q in finding.failures if q.reason == reason
                }.values()
            ),
            o=outcome,
            group=finding.group if len(results.groups) > 2 else None,
            time=finding.time,
            estimator=say(f"estimators.{finding.method}.name") if further else None,
        )
        if reason != "masked":
            in_some = results.imputation and results.imputation.failures.get(outcome.name)
            yield say("failed.in_some", why=why_not(reason)) if in_some else why_not(reason)


def why_not(reason: str) -> Statement:
    return say("failed.because", reason=reason)
