"""A time to an event, as oncologists and surgeons report it."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from reporter.findings.brief import NEARLY_ALL, Brief
from reporter.findings.claims import Claim, crossing, curves_cross, test_of
from reporter.findings.cohort import by_group
from reporter.findings.estimates import (
    SIGNIFICANT,
    findings,
    main_time,
    numbers,
    of_survival,
    on_survival_scale,
    qualifiers,
    weighed,
)
from reporter.findings.outcome_lines import late_median
from reporter.findings.statements import Statement, say
from reporter.findings.terms import arms, compared_arms
from reporter.record.effects import ALPHA, FEW_AT_RISK, FEW_LEFT, Effect, OutcomeFacts, Test
from reporter.record.ranges import ends, masked, middle
from reporter.record.results import Results

MOST_TIMES = 3
UNEQUAL = 1.25
MUCH_LONGER = 1.25
MANY_AT_RISK = 100


def firm_follow_up(outcome: OutcomeFacts) -> float | None:
    """The median, unless so few people were followed that long that it is only the time of the last of them."""
    median, curves = outcome.median_follow_up, [arm.curve for arm in outcome.after if arm.curve]
    if not (median and curves and outcome.ticks):
        return median
    tick = bisect_right(outcome.ticks, median) - 1
    return median if sum(ends(curve.at_risk[tick])[1] for curve in curves) >= FEW_AT_RISK else None


def followed_longer(results: Results, outcome: OutcomeFacts) -> list[OutcomeFacts]:
    """Other outcomes with a much longer follow-up, as death has where it ends that of a relapse."""
    own = outcome.median_follow_up or math.inf
    return [
        o for o in results.by_role if o.unit == outcome.unit and (firm_follow_up(o) or 0) >= MUCH_LONGER * own
    ]


def unequal_follow_up(results: Results, outcome: OutcomeFacts) -> list[float]:
    """Each group's median, if they differ enough to make counts of events mislead."""
    ended = sum(middle(arm.events or 0) + middle(arm.competing or 0) for arm in outcome.after)
    if ended > NEARLY_ALL * sum(middle(arm.n) for arm in outcome.after):
        return []  # The few who were censored tell nothing of how long the groups could be followed.
    if outcome.median_follow_up and not firm_follow_up(outcome):
        return []
    medians = [time for arm in arms(results) if (time := outcome.after[arm].median_follow_up)]
    return medians if len(medians) == len(results.groups) and max(medians) >= UNEQUAL * min(medians) else []


def events(brief: Brief[Results], outcome: OutcomeFacts, full: bool = True) -> Iterator[Statement]:
    """Counts and rates. Percentages of people would mislead, since follow-up varies."""
    results = brief.record
    quartiles = outcome.follow_up_quartiles if full else None
    follow_up = firm_follow_up(outcome) and say(
        "over_time.follow_up.with_range"
        if quartiles and None not in quartiles and quartiles[0] != quartiles[1]
        else "over_time.follow_up.alone",
        o=outcome,
        quartiles=quartiles,
    )
    medians = unequal_follow_up(results, outcome)
    # The reverse Kaplan-Meier median is far longer than most people were observed, if most had an event.
    ended = sum(middle(arm.events or 0) for arm in outcome.after)
    potential = outcome.has_competing or 2 * ended > sum(middle(arm.n) for arm in outcome.after)
    rates = [outcome.after[arm].rate for arm in arms(results)]
    shown = full and results.design.balances and None not in rates and not masked(*rates)
    counts, opening = [say("found.of", g=outcome.after[arm], arm=arm) for arm in arms(results)], None
    if follow_up and not medians:
        own = outcome if followed_longer(results, outcome) else None
        opening = say("over_time.follow_up.over", length=follow_up, potential=potential, o=own)
    elif outcome.median_follow_up and not (follow_up or results.min_cell or results.imputation):
        longest = max(arm.curve.end for arm in outcome.after if arm.curve)
        opening = say("over_time.follow_up.longest", o=outcome, time=longest)
    yield say(
        "found.events.died" if brief.is_death(outcome) else "found.events.occurred",
        o=outcome,
        opening=opening,
        groups=counts,
        numbers=[
            say(
                f"values.rate.{'weighted' if weighed(results, outcome) else 'plain'}", o=outcome, values=rates
            )
        ]
        if shown
        else [],
    )
    if medians:
        pairs = zip(medians, arms(results), strict=True)
        each = [say("over_time.follow_up.of", o=outcome, time=time, arm=arm) for time, arm in pairs]
        yield say(
            "over_time.follow_up.unequal",
            each=each,
            overall=full and follow_up,
            potential=potential,
        )
    if outcome.has_competing:
        groups = by_group(results, [arm.competing for arm in outcome.after])
        yield say("over_time.competing", o=outcome, groups=groups)


def has_medians(results: Results, outcome: OutcomeFacts) -> bool:
    return results.design.balances and not results.g_methods and all(arm.median for arm in outcome.after)


def _any_median(outcome: OutcomeFacts) -> bool:
    return any(
        arm.median and arm.median.time is not None and not late_median(outcome, arm) for arm in outcome.after
    )


def medians_in_brief(claim: Claim) -> list[Statement]:
    times = [None if late_median(claim.outcome, arm) else arm.median.time for arm in claim.arms if arm.median]
    if (
        claim.kind not in ("survival", "timing")
        or not has_medians(claim.brief.record, claim.outcome)
        or None in times
    ):
        return []
    # Beyond the median follow-up a median rests on few people, and needs the interval that the Results give.
    if max(filter(None, times)) > (claim.outcome.median_follow_up or math.inf):
        return []
    # Where curves cross, medians that point against the hazard ratio would look like a misprint.
    ratio = next((e.estimate for e in claim.finding.effects if e.measure == "hazard_ratio"), None)
    if ratio and times[0] and times[1] and (times[0] - times[1]) * (ratio - 1) > 0:
        return []
    return [
        say(
            "over_time.medians_in_brief",
            o=claim.outcome,
            values=times,
            weighted=weighed(claim.brief.record, claim.outcome),
        )
    ]


def medians(brief: Brief[Results], outcome: OutcomeFacts) -> Iterator[Statement]:
    results = brief.record
    if not has_medians(results, outcome):
        return
    each = [(arm, median) for arm in arms(results) if (median := outcome.after[arm].median)]
    kind = (
        "end_point"
        if brief.form(outcome) == "survival"
        else "survival"
        if brief.is_death(outcome)
        else "time_to"
    )
    what = say(f"over_time.median_of.{kind}", o=outcome, weighted=weighed(results, outcome))
    if _any_median(outcome):
        terms = []
        for arm, m in each:
            state = "unreached" if m.time is None else "reached"
            state = "late" if late_median(outcome, outcome.after[arm]) else state
            terms.append(say(f"over_time.median.{state}", o=outcome, m=m, arm=arm))
        terms, rest, late = (
            [term for term in terms if term.key.endswith(state)]
            for state in (".reached", ".unreached", ".late")
        )
        yield say(
            "over_time.medians",
            o=outcome,
            what=what,
            terms=terms,
            rest=rest,
            late=late,
        )
    elif kind != "time_to" and on_survival_scale(brief, outcome):
        unreached = all(median.time is None for _, median in each)
        yield say("over_time.no_median" if unreached else "over_time.no_reliable_median", what=what)


def at_times(
    brief: Brief[Results],
    outcome: OutcomeFacts,
    only: Sequence[float] = (),
    named: bool = True,
    full: bool = True,
) -> Iterator[Statement]:
    """Survival or risk at the study's times. Differences are given for two groups; Table 2 has them all.

    Unless the groups are `named`, the values follow their order in the sentence before.
    """
    results, free = brief.record, on_survival_scale(brief, outcome)
    if results.g_methods or not results.design.balances:
        return
    form = brief.form(outcome)
    kind = (
        ("end_point" if form == "survival" else "survival")
        if free
        else "value"
        if form == "measure"
        else "incidence"
    )
    what, terms = (
        say(
            f"over_time.share.{kind}",
            o=outcome,
            weighted=weighed(results, outcome),
        ),
        list[Statement](),
    )
    for time in only or outcome.times:
        risks = [r.risk for arm in arms(results) for r in outcome.after[arm].risks if r.time == time]
        if len(risks) < len(results.groups):
            continue
        values = [1 - r if free else r for r in risks]
        if len(results.groups) > 2:
            if time == main_time(outcome):
                gaps = {
                    e.group: of_survival(e) if free else e
                    for e in results.estimates(outcome.name, "primary")
                    if (e.measure, e.time) == ("risk_difference", time)
                }
                shown = full and any(e.excludes_null for e in gaps.values())
                each = [
                    say("over_time.in_group", value=v, arm=a, e=gaps.get(a) if shown else None)
                    for v, a in zip(values, arms(results), strict=True)
                ]
                yield say("over_time.at_time_by_group", o=outcome, time=time, what=what, terms=each)
            continue
        found: list[Effect] = [
            e
            for f in findings(results, outcome)
            for e in f.effects
            if (e.measure, e.time) == ("risk_difference", time)
        ]
        tested = found and (len(outcome.times) <= MOST_TIMES or time == outcome.main_time)
        difference = (of_survival(found[0]) if free else found[0]) if tested else None
        key = "named" if named and not terms else "later"
        terms.append(say(f"over_time.at.{key}", o=outcome, time=time, values=values, e=difference))
    if named and terms[1:]:
        # An opening "At 1 year" would govern the later times too.
        first = terms[0].slots["time"]
        yield say("over_time.at_each_time", what=what, terms=terms, o=outcome, time=first)
    elif terms:
        yield say(
            "over_time.at_times", what=what, terms=terms, o=outcome, time=named and terms[0].slots["time"]
        )


def drift(results: Results, outcome: OutcomeFacts, group: int) -> str:
    """How a hazard ratio that was not constant changed. Only an association that is clear can weaken."""
    if curves_cross(outcome, group):
        return "crossed"
    test = test_of(outcome, "proportional_hazards", group)
    if not (test and test.slope):
        return "changed"
    # The trend can rest on a few events at one end, and the halves of follow-up then say otherwise.
    if test.periods and (test.periods[1].estimate > test.periods[0].estimate) != (test.slope > 0):
        return "changed"
    lead = next((e for e in results.headlines(outcome) if e.group == group), None)
    if lead and lead.measure == "hazard_ratio" and lead.excludes_null:
        if (test.slope > 0) != (lead.estimate > 1):
            return "weaker"
        # With weak evidence, a few late events can pass for a steady rise.
        return "changed" if (test.p or 0) >= ALPHA / 2 else "stronger"
    return "rose" if test.slope > 0 else "fell"


def drifted(results: Results, outcome: OutcomeFacts) -> dict[int, Test]:
    """The groups whose hazards were not proportional to those of the reference, with the test that says so."""
    tests = {group: test_of(outcome, "proportional_hazards", group) for group in compared_arms(results)}
    return {group: test for group, test in tests.items() if test and (test.p or 0) < ALPHA}


def among(results: Results, groups: Iterable[int]) -> list[Statement]:
    """Their names, unless there is only one comparison."""
    return [say("found.name", arm=group) for group in groups if results.groups[2:]]


def few_at_risk(results: Results, outcome: OutcomeFacts) -> int | None:
    """How many were still followed at the main time, if they were few and most had been censored."""
    time, curves = main_time(outcome), [arm.curve for arm in outcome.after if arm.curve]
    if not time or time <= (outcome.median_follow_up or math.inf) or time not in outcome.ticks or not curves:
        return None
    left = sum(curve.at_risk[outcome.ticks.index(time)] for curve in curves)
    enough = min(MANY_AT_RISK, FEW_LEFT * sum(middle(arm.n) for arm in outcome.after))
    return None if masked(left) or results.imputation or left >= enough else int(left)


def few_in_one_group(results: Results, outcome: OutcomeFacts) -> tuple[int, int] | None:
    """A group whose curve had thinned out by the main time, and how many of it were left."""
    time = main_time(outcome)
    if not time or time not in outcome.ticks or results.imputation or results.min_cell:
        return None
    for arm, curve in ((arm, one.curve) for arm, one in enumerate(outcome.after)):
        if curve and curve.thins_at and curve.thins_at < time <= curve.end:
            return arm, int(middle(curve.at_risk[outcome.ticks.index(time)]))
    return None


def incidence_alike(claim: Claim) -> Statement | None:
    """Where the cause-specific hazards differ, readers take it that the shares with the event do too."""
    if claim.kind != "cause_hazard" or claim.verdict not in SIGNIFICANT:
        return None
    results, outcome, time = claim.brief.record, claim.outcome, main_time(claim.outcome)
    own = [f for f in findings(results, outcome) if f.group == claim.finding.group and f.effects]
    overall = [f for f in own if f.measure == "subdistribution_hazard_ratio"]
    compared = overall + [f for f in own if f.measure == "risk_difference" and f.time == time]
    if not compared or any(f.verdict != "inconclusive" for f in compared):
        return None
    risks = [r.risk for arm in claim.arms for r in arm.risks if r.time == time]
    # Without a test over all follow-up, the claim is for that time alone.
    shown = [say("over_time.risks_at" if overall else "values.shares", o=outcome, values=risks, time=time)]
    shown *= len(risks) == 2
    shown += [term for f in overall for term in numbers(results, outcome, f.effects[0], tested=False)]
    return say("over_time.incidence_alike", o=outcome, numbers=shown, time=None if overall else time)


def subdistribution(results: Results, outcome: OutcomeFacts) -> Iterator[Statement]:
    for group in compared_arms(results):
        among = group if len(results.groups) > 2 else None
        if test := test_of(outcome, "gray", group):
            yield say("fine_gray.test", p=test.p, group=among, differed=(test.p or 0) < ALPHA)
        if (test := test_of(outcome, "proportional_subdistribution", group)) and (test.p or 0) < ALPHA:
            also = group in drifted(results, outcome)
            yield say("fine_gray.not_proportional", p=test.p, group=among, also=also)


def tests(results: Results, outcome: OutcomeFacts) -> Iterator[Statement]:
    for group in compared_arms(results):
        if test := test_of(outcome, "stratified_logrank", group):
            yield say("over_time.stratified_logrank", p=test.p, uncorrected=test.name in outcome.uncorrected)
    yield from (varied := list(drifts(results, outcome, by_periods=True)))
    yield from by_period(results, outcome)
    checks = [t for group in compared_arms(results) if (t := test_of(outcome, "proportional_hazards", group))]
    if checks and not varied and any(e.measure == "hazard_ratio" for e in results.headlines(outcome)):
        several = len(results.groups) > 2
        close = [t for t in checks if (t.p or 0) < 2 * ALPHA]
        each = [
            say("levels.assumption.p", p=t.p, group=t.group if several else None) for t in close or checks
        ]
        yield say("over_time.nearly_varied" if close else "over_time.proportional", tests=each)


def by_period(results: Results, outcome: OutcomeFacts) -> Iterator[Statement]:
    for group, test in drifted(results, outcome).items():
        if test.periods:
            early, late = test.periods
            whose = group if results.groups[2:] else None
            yield say(
                "over_time.periods",
                o=outcome,
                early=early,
                late=late,
                group=whose,
                kinds=qualifiers(results, outcome, early),
                one=early.time == 1 and outcome.unit,
                months=6 if (early.time, outcome.unit) == (1 / 2, "years") else None,
            )


def drifts(results: Results, outcome: OutcomeFacts, by_periods: bool = False) -> Iterator[Statement]:
    """Groups whose ratios changed alike share a sentence. Where the ratios `by_periods` follow, they tell how."""
    failed = drifted(results, outcome)
    ways = [drift(results, outcome, group) for group in failed]
    if by_periods and len(ways) == 1 and ways != ["crossed"] and all(t.periods for t in failed.values()):
        ways = ["split"]
    each = [{"p": test.p, "group": group if results.groups[2:] else None} for group, test in failed.items()]
    if len(ways) > len(set(ways)) == 1 and ways[0] != "crossed":
        tests = [say("levels.assumption.p", **slots) for slots in each]
        yield say("over_time.not_proportional.together", how=say(f"over_time.how.{ways[0]}"), tests=tests)
        return
    for group, way, slots in zip(failed, ways, each, strict=True):
        course = say("over_time.crossing", **crossing(outcome, group)) if way == "crossed" else None
        yield say(f"over_time.not_proportional.{way}", course=course, **slots)
