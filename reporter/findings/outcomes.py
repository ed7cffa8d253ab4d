"""The primary outcome in full, and the rest summed up."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from reporter.findings import group_tests, levels, people, survival
from reporter.findings.balance import named, worsened
from reporter.findings.brief import Brief
from reporter.findings.claims import Claim, can_merge, claims, merged, stated
from reporter.findings.cohort import by_group
from reporter.findings.curves import withheld_curves
from reporter.findings.differences import CROSSED, imbalanced_after_loss, largest
from reporter.findings.estimates import (
    SIGNIFICANT,
    Finding,
    failures,
    findings,
    headlines,
    measure,
    verdict,
    weighed,
)
from reporter.findings.repeats import similar
from reporter.findings.statements import Heading, Items, Paragraph, Statement, as_details, pointer, say
from reporter.findings.terms import arms
from reporter.findings.ties import in_turn, repeated_matchings, ties_matter
from reporter.record.effects import UNCORRECTED, Effect, OutcomeFacts
from reporter.record.ranges import Value, masked, middle, withheld
from reporter.record.results import Results

# Secondary outcomes: how many get their numbers in the text, how many share a sentence, and how many are named.
MOST_IN_FULL, IN_A_SENTENCE, MOST_NAMED = 6, 2, 4


def secondary(results: Results) -> list[OutcomeFacts]:
    return [outcome for outcome in results.outcomes if outcome.role == "secondary"]


def curves(results: Results, outcome: OutcomeFacts) -> str:
    return f"survival-{results.outcomes.index(outcome) + 1}"


def opening(claim: Claim, told: bool = False) -> Statement:
    """In whom, or by what, the comparison was made. `told` says that those left out have just been counted."""
    results = claim.brief.record
    if results.estimators[claim.finding.method].other_population:
        return say("found.opening.overlap")
    if told and results.design.shape == "pairs" and any(missing(results, claim.outcome)):
        return say("found.opening.these_pairs")
    return say(f"found.opening.{results.design.shape if results.g_methods else results.design.family}")


def outcomes(brief: Brief[Results]) -> Items:
    results, primary = brief.record, brief.record.by_role[0]
    yield Heading(
        "found.heading.primary" if secondary(results) else "found.heading.only",
        slots={"o": primary, "mortality": brief.is_death(primary) and brief.form(primary) == "other"},
    )
    yield from _primary(brief, primary)
    if secondary(results):
        yield Heading("found.heading.secondary", slots={"n": len(secondary(results))})
        yield from _secondary(brief)


def _primary(brief: Brief[Results], outcome: OutcomeFacts) -> Items:
    results, leads = brief.record, claims(brief, outcome)
    see, over_time = (
        ["outcomes", curves(results, outcome), levels.shift_plot(results, outcome)],
        outcome.traits.summary == "curve",
    )
    yield Paragraph("primary")
    yield from missing(results, outcome)
    # Two parentheses in one sentence have no room for the counts.
    with_counts = not can_merge(leads) and any(
        term.key == "values.events.plain"
        for claim in leads
        for term in claim.values()
        if claim.finding.effects
    )
    counted = outcome.traits.summary == "risk" and not with_counts and all(arm.n for arm in outcome.after)
    if over_time:
        yield from survival.events(brief, outcome)
    elif counted:
        yield events(brief, outcome)
    # Several groups have their overall test.
    logrank = not outcome.overall
    if can_merge(leads):
        each = [claim.numbers(every=False, logrank=logrank) for claim in leads]
        each = [[term for term in own if term.key != "values.events.plain"] for own in each]
        yield merged(leads, each, opening(leads[0]), see)
        see = []
    for claim in () if can_merge(leads) else leads:
        yield from failures(results, outcome, claim.finding)
        if found := claim.numbers(logrank=logrank):
            yield stated(
                claim,
                found,
                opening(claim, told=not over_time) if see else None,
                see,
                full=True,
                again=over_time or counted,
            )
            see = []
    yield from group_tests.overall(results, outcome)
    yield from _spread(results, outcome, leads)
    if over_time:
        yield from (medians := list(survival.medians(brief, outcome)))
        reordered = any(
            [t.slots["arm"] for t in m.slots["terms"] + m.slots["rest"] + m.slots["late"]] != arms(results)
            for m in medians
            if "terms" in m.slots
        )
        yield from survival.at_times(brief, outcome, named=reordered)
    yield pointer("found.pointer", *see)
    yield from withheld_curves(results, [outcome])
    yield from survival.tests(results, outcome) if over_time else levels.assumption(brief, outcome)
    yield from _further(brief, outcome, leads)
    yield from survival.subdistribution(results, outcome)
    yield from _needed(results, outcome)
    yield from _fragility(results, outcome)
    if risks := people.unmatched_risks(results):
        yield say("found.unmatched", quantity=risk_of(brief), values=risks)
    yield from _crude(results, outcome)


def risk_of(brief: Brief[Results]) -> Statement:
    """Of the primary outcome: "the risk of stroke", or "30-day mortality"."""
    primary = brief.record.by_role[0]
    plain = "prevalence" if brief.of_prevalence else "probability" if brief.is_no_risk(primary) else "risk"
    return say(f"quantity.{'value' if brief.form(primary) == 'measure' else plain}", o=primary)


def events(brief: Brief[Results], outcome: OutcomeFacts) -> Statement:
    """Counts are never weighted, so beside weights they have no percentage."""
    results = brief.record
    key = (
        "found.of"
        if weighed(results, outcome) or masked(*(arm.events for arm in outcome.after))
        else "found.of_with_share"
    )
    groups = [say(key, g=outcome.after[arm], arm=arm) for arm in arms(results)]
    kind = (
        "occurred" if brief.form(outcome) != "measure" else "died" if brief.is_death(outcome) else "unnamed"
    )
    if kind == "occurred" and (brief.of_prevalence or brief.is_no_risk(outcome)):
        kind = "observed"
    return say(f"found.events.{kind}", o=outcome, opening=None, groups=groups, numbers=[])


def missing(results: Results, outcome: OutcomeFacts) -> Iterator[Statement]:
    if not outcome.lost or withheld(outcome.lost):
        return
    short = next(
        (f for f in results.flow.definitions.follow_up if f.outcome == outcome.name and f.short), None
    )
    kind = "plain" if not short else "within" if short.within else "landmark"
    yield say(
        f"found.missing.{kind}",
        o=outcome,
        outcomes=[outcome],
        f=short,
        all_short=short
        and not masked(short.short)
        and short.short == results.n.analysed - sum(a.n for a in outcome.before),
        # Those who lost their match with them would otherwise go unaccounted for.
        left=outcome.role != "primary" and outcome.sets_dropped and sum(arm.n for arm in outcome.after),
        matched=bool(results.design.matching),
        vague=results.design.shape == "pairs" and all(map(masked, outcome.missing)),
        pairs=(pairs := kind == "plain" and results.design.shape == "pairs") and outcome.after[1].n,
        groups=[g for g in by_group(results, outcome.missing) if g.slots["n"]],
    )
    left = by_group(results, [arm.n for arm in outcome.after])
    if pairs:
        pass
    elif results.design.shape in ("pairs", "triplets"):
        yield say(f"found.left.{results.design.shape}", n=outcome.after[1].n)
    elif not outcome.sets_dropped and (
        outcome.traits.summary == "curve" or (outcome.traits.summary == "risk" and weighed(results, outcome))
    ):
        pass  # The events are given out of these totals.
    elif not (results.g_methods and results.design.weighting and results.design.weighting.censoring):
        yield say(f"found.left.{results.design.family if outcome.sets_dropped else 'people'}", groups=left)
    yield from unsettled(results, outcome)


def unsettled(results: Results, outcome: OutcomeFacts) -> Iterator[Statement]:
    if found := imbalanced_after_loss(results, outcome):
        worst = outcome.balance_after_loss[found[0].name]
        yield say("found.unsettled", what=named(found), smd=None if worst.disjoint else worst, n=len(found))
    elif results.imbalanced("after") and not results.min_cell:
        now, before = (
            largest(outcome.balance_after_loss.values()),
            largest(v.after for v in results.variables),
        )
        if now and before and not now.disjoint and now.size - before.size >= CROSSED:
            yield say("found.less_alike", smd=now)


def _spread(results: Results, outcome: OutcomeFacts, leads: list[Claim]) -> Items:
    """A skewed outcome gets its medians, unless the claim gave them."""
    groups = [outcome.after[arm] for arm in arms(results)]
    if not outcome.skewed or results.g_methods or not all(c.describes_groups for c in leads):
        return
    if all(
        claim.kind == "median" or (claim.by_medians and claim.finding.measure == "location_shift")
        for claim in leads
    ):
        return
    shown = all(arm.quartiles and not masked(*arm.quartiles) for arm in groups)
    if shown and len({value for arm in groups for value in arm.quartiles or ()}) > 1:
        yield say(
            "found.medians",
            weighted=weighed(results, outcome),
            terms=[
                say("found.median", o=outcome, q=outcome.after[a].quartiles, arm=a) for a in arms(results)
            ],
        )


def _further(brief: Brief[Results], outcome: OutcomeFacts, leads: list[Claim]) -> Items:
    """Other estimators and, under the g-methods, other times."""
    results = brief.record
    others = [
        Claim(brief, outcome, f) for f in findings(results, outcome) if all(f != c.finding for c in leads)
    ]
    verdicts = {lead.finding.group: lead.verdict for lead in leads}
    asked = [claim for claim in others if claim.finding.method in outcome.methods and claim.finding.effects]
    untimed = [claim for claim in asked if claim.finding.time is None]
    names = list(dict.fromkeys(claim.finding.method for claim in untimed))
    alike = len(names) > 1 and all(claim.verdict == verdicts.get(claim.finding.group) for claim in untimed)
    if alike:
        yield say(
            "found.further_alike",
            see=["all-estimates"],
            estimators=[say(f"estimators.{name}.name") for name in names],
        )
    for claim in asked:
        finding = claim.finding
        if finding.time is not None:
            yield stated(claim, claim.numbers(), full=True)
        elif not alike:
            # The measure of an estimator with a row of its own names it.
            key = "further_measure" if _has_own_row(results, outcome, finding) else "found.further"
            yield say(
                "found.further_uncorrected" if finding.method in outcome.uncorrected else key,
                estimator=say(f"estimators.{finding.method}.name"),
                measure=measure(results, outcome, finding.lead),
                e=finding.effects[0],
                group=finding.group if len(results.groups) > 2 else None,
            )
    for claim in others:
        if not results.min_cell or claim.finding.method in outcome.methods:
            yield from failures(results, outcome, claim.finding)


def beside_headline(results: Results, outcome: OutcomeFacts) -> Iterator[Statement]:
    """For the abstract: the other measures that the study asked to have in the table of outcomes."""
    for finding in findings(results, outcome):
        if _has_own_row(results, outcome, finding):
            group = finding.group if len(results.groups) > 2 else None
            for e in finding.effects:
                yield say("further_measure", measure=measure(results, outcome, e), e=e, group=group)


def _needed(results: Results, outcome: OutcomeFacts) -> Iterator[Statement]:
    for needed in outcome.numbers_needed:
        low, high = needed.limits
        slots = {"o": outcome, "x": needed, "group": needed.group if len(results.groups) > 2 else None}
        if needed.value is None or low is None or high is None or low * high < 0:
            yield say("found.needed.unbounded", **slots)
        else:
            limits = sorted(-(-abs(limit) // 1) for limit in (low, high))
            key = "found.needed.more" if needed.value > 0 else "found.needed.fewer"
            yield say(key, n=-(-abs(needed.value) // 1), ends=limits, **slots)


def uncorrected(results: Results, outcome: OutcomeFacts) -> Iterator[Statement]:
    for finding in findings(results, outcome, UNCORRECTED):
        if finding.effects and not finding.lead.term and finding.method not in outcome.uncorrected:
            key = "corrected_triplets.without" if len(results.groups) > 2 else "found.uncorrected"
            yield say(key, measure=measure(results, outcome, finding.lead), e=finding.effects[0])


def correction_decides(results: Results) -> bool:
    """Whether the primary result is significant only with the bias correction, or only without."""
    primary = results.by_role[0]
    significant = {f.group: f.verdict in SIGNIFICANT for f in headlines(results, primary) if f.effects}
    plain = [said.slots["e"] for said in uncorrected(results, primary)]
    return any(significant.get(e.group) is (verdict(e) not in SIGNIFICANT) for e in plain)


def _fragility(results: Results, outcome: OutcomeFacts) -> Items:
    """What ties broken otherwise give, and no bias correction. Where that is much the same, it is a detail."""
    yield from (iter if ties_matter(results, outcome) else as_details)(repeated_matchings(results, outcome))
    leads, plain = results.headlines(outcome), list(uncorrected(results, outcome))
    moved = any(
        not similar(said.slots["e"], e)
        for said in plain
        for e in leads
        if results.scale(e) == results.scale(said.slots["e"]) and e.group == said.slots["e"].group
    )
    yield from plain if moved or correction_decides(results) or worsened(results) else as_details(plain)


def crude_estimates(results: Results, outcome: OutcomeFacts) -> list[Effect]:
    """On the measure of the headline."""
    leads = results.headlines(outcome)
    return [e for e in results.estimates(outcome.name, "crude") if leads and e.measure == leads[0].measure]


def whole_cohort(results: Results, outcome: OutcomeFacts) -> Statement | None:
    """Whom a crude estimate describes, if the design left some out."""
    if all(g.after == g.before for g in results.groups):
        return None
    complete = all(arm.n == g.before for arm, g in zip(outcome.before, results.groups, strict=True))
    return say(f"found.whole.{'cohort' if complete else 'with_data'}")


def _crude(results: Results, outcome: OutcomeFacts) -> Items:
    leads, crude = results.headlines(outcome), crude_estimates(results, outcome)
    see = ["all-estimates", "crude-curves"]
    if crude and len(results.groups) == 2 and leads[0].time is None:
        name, whole = measure(results, outcome, crude[0]), whole_cohort(results, outcome)
        yield say("found.crude", see=see, measure=name, e=crude[0], whole=whole)
    elif crude and leads[0].time is None and any(e.excludes_null for e in crude):
        each = [say("found.crude_of", e=e) for e in crude]
        yield say("found.crude_each", see=see, measure=measure(results, outcome, crude[0]), each=each)
    elif results.estimates(outcome.name, "crude"):
        yield pointer("found.crude_pointer", *see)
    elif any(q.analysis == "crude" and q.reason == "masked" for q in outcome.inestimable):
        yield say("found.crude_masked")


def associations(found: list[Claim], every: bool = True, with_numbers: bool = True) -> Iterator[Statement]:
    """Significant claims: two to a sentence or, without their numbers, measurements and then events."""
    for group in sorted({claim.finding.group for claim in found}):
        own = [claim for claim in found if claim.finding.group == group]
        several = own[0].brief.names_groups
        if with_numbers:
            parts = [own[start : start + IN_A_SENTENCE] for start in range(0, len(own), IN_A_SENTENCE)]
        else:
            parts = [[c for c in own if c.outcome.traits.has_events == events] for events in (False, True)]
        for index, part in enumerate(filter(None, parts)):
            terms = [say("found.level", numbers=c.numbers(every) * with_numbers, **c.slots) for c in part]
            place = ("first", "also", "further")[min(index, 2)]
            key = f"found.list.{'groups' if several else 'treatment'}.{place}"
            yield say(key, terms=terms, group=group)


def _secondary(brief: Brief[Results]) -> Items:
    results = brief.record
    first, *rest = _of_secondary(brief)
    drawn = (figure(results, o) for figure in (curves, levels.shift_plot) for o in secondary(results))
    see = ("outcomes", "forest", *drawn)
    yield Paragraph("secondary")
    if first.key.startswith(
        (
            "found.list.treatment.",
            "found.list.groups.",
            "found.list.none.",
            "found.rest.none.",
            "found.rest.masked",
            "found.merged.",
            "found.events.",
        )
    ):
        yield from (replace(first, see=see), *rest)
    else:
        yield from (first, *rest, say("found.rest.pointer", see=see, n=len(secondary(results))))
    yield from as_details(in_turn(results, (o for o in secondary(results) if not ties_matter(results, o))))


def _of_secondary(brief: Brief[Results]) -> Iterator[Statement]:
    results = brief.record
    every = [claim for outcome in secondary(results) for claim in claims(brief, outcome)]
    clear = [claim for claim in every if claim.verdict in SIGNIFICANT]
    yield from associations(clear, every=False, with_numbers=len(clear) <= MOST_IN_FULL)
    alike = {
        c.outcome.name: said
        for c in clear
        if not results.groups[2:] and (said := survival.incidence_alike(c))
    }
    yield from alike.values()
    yield from _borderline(results, [claim for claim in every if claim.verdict in ("mixed", "nominal")])
    unclear = [
        o for o in secondary(results) if all(c.verdict == "inconclusive" for c in every if c.outcome is o)
    ]
    open_ = [claim for claim in every if claim.verdict == "inconclusive"]
    if len(unclear) == 1 and len(open_) == 2 and can_merge(open_):
        yield merged(open_, [claim.numbers(every=False) for claim in open_])
    elif len(open_) <= MOST_NAMED:
        for group in sorted({claim.finding.group for claim in open_}):
            yield with_estimates(
                [c for c in open_ if c.finding.group == group],
                every=len(open_) <= IN_A_SENTENCE,
                follows="again" if 0 < len(clear) == len(every) - len(open_) else "treatment",
            )
    elif unclear:
        yield no_difference(brief, unclear)
    yield from (
        one
        for one in _also_asked(brief)
        if not (one.key == "further_secondary" and one.slots["o"].name in alike)
    )
    for outcome in survival.followed_longer(results, results.by_role[0])[:1]:
        yield say("over_time.follow_up.other", o=outcome)
    untold = [claim for claim in every if not _tied(claim.finding)]
    for why in ("inestimable", "masked"):
        if lacking := [
            o for o in secondary(results) if any(c.verdict == why for c in untold if c.outcome is o)
        ]:
            if why == "masked" and len(lacking) <= IN_A_SENTENCE:
                yield from (events(brief, o) for o in lacking if _has_counts(o))
            yield say(f"found.rest.{why}", outcomes=lacking)
    short = {f.outcome for f in results.flow.definitions.follow_up if f.short}
    incomplete = [o for o in secondary(results) if o.lost and not withheld(o.lost)]
    told = incomplete if len(incomplete) <= IN_A_SENTENCE else [o for o in incomplete if o.name in short]
    yield from _missing_alike(results, told)
    if rest := [outcome for outcome in incomplete if outcome not in told]:
        worst = max(rest, key=lambda outcome: middle(outcome.lost))
        most = [outcome for outcome in rest if outcome.lost == worst.lost]
        yield say(
            "found.rest.incomplete",
            what=say("found.all_secondary", n=len(rest))
            if rest[2:] and rest == secondary(results)
            else some_outcomes(rest)
            if most == rest
            else say("found.counted", n=len(rest), secondary=True),
            most=some_outcomes(most) if most != rest else None,
            n=worst.lost,
            of=sum(group.after for group in results.groups),
            each=bool(most[1:]),
            pairs=results.design.shape == "pairs" and not most[1:] and worst.after[1].n,
            every=rest == secondary(results) and len(rest),
        )
    if with_primary := [o for o in secondary(results) if o.missing_with_primary]:
        yield say("found.missing.with_primary", what=some_outcomes(with_primary), **primary_event(brief))
    if changing := [
        o
        for o in secondary(results)
        if o.non_proportional
        or (
            o.rejects("proportional_subdistribution") and any(c.kind == "incidence" for c in claims(brief, o))
        )
    ]:
        yield say("found.rest.not_proportional", what=some_outcomes(changing), n=len(changing))
    yield from levels.assumption_of_others(secondary(results))
    yield from in_turn(results, (o for o in secondary(results) if ties_matter(results, o)))
    for outcome in secondary(results):
        yield from _needed(results, outcome)


def _has_counts(outcome: OutcomeFacts) -> bool:
    """Masking can take an estimate and leave its events, if only as ranges."""
    hidden = any(withheld(arm.events) or masked(arm.n) for arm in outcome.after)
    return outcome.traits.summary == "risk" and not hidden


def primary_event(brief: Brief[Results]) -> dict[str, object]:
    primary = brief.record.by_role[0]
    return {"o": primary, "died": brief.is_death(primary)}


def _missing_alike(results: Results, told: list[OutcomeFacts]) -> Iterator[Statement]:
    """Two outcomes with the same numbers share a sentence."""
    said = [one for outcome in told for one in islice(missing(results, outcome), 1)]
    if len(said) == 2 and said[0].key == "found.missing.plain":
        both = replace(said[0], slots={**said[0].slots, "outcomes": told})
        if replace(said[1], slots={**said[1].slots, "outcomes": told, "o": told[0]}) == both:
            return iter([both])
    return iter(said)


def _borderline(results: Results, found: list[Claim]) -> Iterator[Statement]:
    nominal = [claim for claim in found if claim.verdict == "nominal"]
    if nominal[1:] and len(results.groups) == 2:
        few = len(nominal) <= IN_A_SENTENCE
        terms = [say("found.level", numbers=c.numbers(every=False)[-3:] * few, **c.slots) for c in nominal]
        yield say("found.list.nominal", terms=terms)
        found = [claim for claim in found if claim.verdict == "mixed"]
    yield from (stated(claim, claim.numbers(every=False)) for claim in found)


def _tied(finding: Finding) -> bool:
    return any(failure.reason == "tied_medians" for failure in finding.failures)


def _also_asked(brief: Brief[Results]) -> Iterator[Statement]:
    """The secondary outcomes' further rows in the table. Of many, those that disagree with their headline."""
    results, further, tied = brief.record, [], list[Statement]()
    for outcome in secondary(results):
        verdicts = {lead.finding.group: lead.finding.verdict for lead in claims(brief, outcome)}
        for finding in findings(results, outcome):
            if _tied(finding):
                tied += failures(results, outcome, finding)
            elif finding.effects and _has_own_row(results, outcome, finding):
                further.append((outcome, finding, finding.verdict != verdicts.get(finding.group)))
    for outcome, finding, disagrees in further:
        if disagrees or len(further) <= MOST_IN_FULL:
            yield say(
                "further_secondary",
                o=outcome,
                measure=measure(results, outcome, finding.lead),
                e=finding.effects[0],
                group=finding.group if len(results.groups) > 2 else None,
            )
    # The reason, which they share, follows the last.
    yield from (one for index, one in enumerate(tied) if one not in tied[index + 1 :])


def _has_own_row(results: Results, outcome: OutcomeFacts, finding: Finding) -> bool:
    return finding.method in outcome.methods[1:] and results.estimators[finding.method].in_main_table


def some_outcomes(found: list[OutcomeFacts]) -> Statement:
    return (
        say("found.named", outcomes=found)
        if len(found) <= MOST_NAMED
        else say("found.counted", n=len(found), secondary=all(o.role == "secondary" for o in found))
    )


def imprecise(brief: Brief[Results], among: list[OutcomeFacts]) -> list[OutcomeFacts]:
    """Those with no significant association, and an interval that cannot rule out a sizable one."""
    return [
        o
        for o in among
        if any(c.not_excluded is not None for c in claims(brief, o))
        and not any(c.verdict in SIGNIFICANT for c in claims(brief, o))
    ]


def left_out(results: Results, outcome: OutcomeFacts) -> Value:
    """The share of the adjusted sample that this outcome's missing values cost, partners included."""
    return 1 - sum(arm.n for arm in outcome.after) / sum(group.after for group in results.groups)


def with_estimates(found: list[Claim], every: bool = True, follows: str = "treatment") -> Statement:
    """Inconclusive claims, which without their intervals would read as proof of no association.

    If the sentence before had the treatment as its subject, this `follows` it as a contrast (`again`) or alike (`also`).
    """
    brief = found[0].brief
    key = follows if not brief.names_groups else "groups" if brief.record.groups[2:] else "two"
    terms = [
        say(
            "found.quantity" if brief.names_groups else "found.topic",
            numbers=c.numbers(False, tested=every)[0 if every else -1 :],
            **c.slots,
        )
        for c in found
    ]
    return say(
        f"found.list.none.{key}",
        terms=terms,
        group=found[0].finding.group,
    )


def no_difference(brief: Brief[Results], unclear: list[OutcomeFacts], also: bool = False) -> Statement:
    results, wide = brief.record, imprecise(brief, unclear)
    total = len(secondary(results))
    what = "named" if len(unclear) <= MOST_NAMED else "all" if len(unclear) == total else "others"
    term = say(f"found.rest.which.{what}", outcomes=unclear, n=len(unclear))
    of_two = "two" if brief.names_groups else "also" if also else "treatment"
    return say(
        f"found.rest.none.{'groups' if results.groups[2:] else of_two}",
        what=term,
        wide=how_wide(wide, len(unclear), each=len(results.groups) - 1),
    )


def how_wide(wide: list[OutcomeFacts], of: int, each: int = 1) -> Statement | None:
    """An outcome has an estimate for `each` group but the reference."""
    key = "all" if len(wide) == of else "named" if len(wide) <= IN_A_SENTENCE else "some"
    return say(f"found.rest.wide.{key}", n=len(wide) * each, outcomes=wide) if wide else None
