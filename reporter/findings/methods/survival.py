"""Curves, medians, rates and tests of times to an event: each once, for all the outcomes that have it."""

from reporter.findings.brief import Brief
from reporter.findings.estimates import on_survival_scale
from reporter.findings.methods.shared import family, sets, variance, weighted
from reporter.findings.outcome_names import named, times
from reporter.findings.statements import Items, detail, say
from reporter.findings.survival import firm_follow_up
from reporter.record.effects import OutcomeFacts
from reporter.record.results import Results

# With more lists of times than this, the supplement gives them.
MOST_SCHEDULES = 2


def timed(results: Results) -> list[OutcomeFacts]:
    return [o for o in results.by_role if o.traits.summary == "curve"]


def curves(brief: Brief[Results]) -> Items:
    results, design, outcomes = brief.record, brief.record.design, timed(brief.record)
    if design.balances:
        for competing in (False, True):
            if alike := [o for o in outcomes if o.has_competing == competing]:
                at = times(results, alike, lambda o: o.times)
                yield say(
                    f"methods.survival.curves.{'incidence' if competing else 'kaplan_meier'}",
                    x=named(results, alike) if len(alike) < len(outcomes) else None,
                    weighted=weighted(results),
                    times=at if len(at) <= MOST_SCHEDULES else [],
                )
                if len(at) > MOST_SCHEDULES:
                    yield detail("methods.survival.times", times=at)
        if any(o.times for o in outcomes):
            yield detail("methods.survival.risk_variance", variance=variance(design))
        if reached := [o for o in outcomes if any(arm.median and arm.median.time for arm in o.after)]:
            survival = all(on_survival_scale(brief, o) for o in reached)
            yield detail(f"methods.survival.{'median_survival' if survival else 'median_time'}")
            yield detail("methods.survival.median_interval")
    if any(arm.rate is not None for o in outcomes for arm in o.after):
        yield detail(
            "methods.survival.rates", weighted=weighted(results) and bool(design.balances or design.survey)
        )


def tests(results: Results) -> Items:
    design = results.design
    made = {test.name for o in results.outcomes for test in o.tests if test.p is not None}
    if "logrank" in made:
        tell = detail if results.by_role[0].overall else say
        yield tell("methods.survival.logrank", design=family(design))
        yield detail("methods.survival.logrank_variance", weighted=design.weighted, variance=variance(design))
    if lacking := [o for o in results.by_role if any(test.name == "exact_logrank" for test in o.tests)]:
        plain = design.matching and not (design.matching.replace or design.matching.bias_corrected)
        key = "stratified" if plain or design.strata else "overlap" if design.adjusts_for else "weighted"
        yield say(f"methods.survival.exact_logrank.{key}", x=named(results, lacking), sets=sets(design))
    if "gray" in made:
        yield say("fine_gray.methods.test", design=family(design))
        yield detail("fine_gray.methods.which")
    if "proportional_subdistribution" in made:
        yield detail("fine_gray.methods.assumption")
    if "proportional_hazards" in made:
        yield say("methods.survival.proportional_hazards")
        primary = results.by_role[0]
        if periods := [period for test in primary.tests for period in test.periods]:
            yield say("methods.survival.periods")
            yield detail("methods.survival.split", time=periods[0].time, o=primary)
        yield detail("methods.survival.proportional_hazards_test")


def follow_up(results: Results) -> Items:
    if any(o.median_follow_up for o in results.outcomes):
        # The main text gives the follow-up of the primary outcome alone.
        tell = say if firm_follow_up(results.by_role[0]) else detail
        yield tell("methods.survival.follow_up")
