"""The Key Points and the abstract of a propensity-score study. The primary result and serious caveats always stay."""

from collections.abc import Iterable, Iterator

from reporter.findings import balance, imputation, outcomes, people, survival
from reporter.findings.brief import Brief
from reporter.findings.caveats import Caveat, Weight
from reporter.findings.claims import Claim, claims, stated
from reporter.findings.cohort import by_group
from reporter.findings.estimates import SIGNIFICANT, failures, main_time
from reporter.findings.front import abstract, has_own_heading, key_points
from reporter.findings.statements import Item, Items, Own, Statement, say
from reporter.findings.terms import criterion, design_name
from reporter.record.ranges import masked
from reporter.record.results import Record, Results

IN_CONCLUSIONS = 2
MOST_SECONDARY = 3


def front(brief: Brief[Results], caveats: list[Caveat]) -> Items:
    results = brief.record
    primary, whom = results.by_role[0], population(brief)
    leads = claims(brief, primary)
    points = {
        "question": [
            say("front.question", o=primary, whom=whom).or_else(
                2, say("front.question", o=primary, whom=None)
            )
        ],
        "findings": _key_findings(results, leads),
        "meaning": meaning(brief, [claim.verdict for claim in leads], caveats),
    }
    yield from key_points(brief, points)
    aim = "front.objective" if has_own_heading(brief, "objective") else "front.aim"
    parts: dict[str, Iterable[Item]] = {
        "importance": [Own("importance")],
        "objective": [say(aim, o=primary, whom=whom).or_else(4, say(aim, o=primary, whom=None))],
        "design": _design(results),
        "exposure": [say("front.exposure")] if has_own_heading(brief, "exposure") else [],
        "outcomes": _outcomes(results),
        "results": _results(brief, leads, caveats),
        "conclusions": [*_conclusion(results, leads), *in_conclusions(caveats)],
    }
    yield from abstract(brief, parts)


def population(brief: Brief[Record]) -> Statement | None:
    """With the criteria, if they are few and the author has worded them."""
    required = [step.criterion for step in brief.record.flow.exclusions if step.criterion]
    if 0 < len(required) <= 2 and all(each.label for each in required):
        return say("front.whom.eligible", criteria=list(map(criterion, required)))
    return None if brief.lexicon.explains_itself(brief.record.people) else say("front.whom.all")


def study_type(record: Record) -> Statement:
    return say("front.study_type", named=record.study_type)


def in_conclusions(caveats: list[Caveat]) -> list[Statement]:
    return [caveat.brief for caveat in caveats if caveat.weight == Weight.SERIOUS][:IN_CONCLUSIONS]


def in_results(caveats: list[Caveat]) -> Iterator[Statement]:
    """Those that the Conclusions have no room for, and the moderate ones."""
    serious = [caveat for caveat in caveats if caveat.weight == Weight.SERIOUS][IN_CONCLUSIONS:]
    yield from (caveat.brief.or_else(1) for caveat in serious if not caveat.told)
    yield from (c.brief.or_else(4) for c in caveats if c.weight == Weight.MODERATE and not c.told)


def meaning(brief: Brief[Record], verdicts: list[str], caveats: list[Caveat]) -> Items:
    if brief.wrote("meaning"):
        yield Own("meaning")
    elif any(verdict in SIGNIFICANT for verdict in verdicts):
        yield say("front.meaning.found")
    else:
        yield say("front.meaning.unclear" if "inconclusive" in verdicts else "front.meaning.open")
    yield from (caveat.or_else(index) for index, caveat in enumerate(in_conclusions(caveats)))


def _conclusion(results: Results, leads: list[Claim]) -> Iterator[Statement]:
    opening = say("front.in_this", kind=study_type(results))
    shared = {(claim.verdict, claim.kind) for claim in leads}
    if len(leads) > 1 and len(shared) == 1 and leads[0].verdict in (*SIGNIFICANT, "inconclusive"):
        groups = [say("found.name", arm=claim.finding.group) for claim in leads]
        key = "together" if leads[0].verdict in SIGNIFICANT else "none_together"
        yield say(f"found.list.{key}", opening=opening, groups=groups, **leads[0].slots)
        return
    for claim in leads:
        sizes = claim.values() if claim.kind == "change" and claim.verdict in SIGNIFICANT else []
        yield stated(claim, sizes, opening if claim is leads[0] else None)


def _key_findings(results: Results, leads: list[Claim]) -> Iterator[Statement]:
    matched = results.design.matching
    n = sum(group.after if matched else group.before for group in results.groups)
    opening = say("front.in_this_matched" if matched else "front.in_this_of", kind=study_type(results), n=n)
    for claim in leads:
        start = opening if claim is leads[0] else None
        numbers = claim.numbers(every=False, tested=claim.verdict == "mixed", counts=False)
        yield stated(claim, numbers, start).or_else(1, stated(claim, [], start))


def _design(results: Results) -> Items:
    design, matching = results.design, results.design.matching
    yield say("front.included", kind=study_type(results), n=results.n.analysed)
    yield Own("abstract_setting")
    if matching and matching.distance == "mahalanobis":
        key, covariates = "mahalanobis", matching.mahalanobis_on
    else:
        weights = design.family == "weighting" and not results.g_methods
        key = (
            design.shape
            if results.g_methods
            else f"weighting.{design.estimand.target}"
            if weights
            else design.family
        )
        covariates = results.score.covariates or [v.name for v in results.variables if v.modeled]
    ratio = matching and say("front.ratio.fixed" if matching.ratio else "front.ratio.full", n=matching.ratio)
    full = say(f"front.design.{key}", n=len(covariates), ratio=ratio)
    yield full.or_else(3, say("front.design.short", name=design_name(results), n=len(covariates)))
    if results.imputation:
        share = results.imputation.incomplete / results.n.analysed
        yield say("front.imputed", share=None if masked(share) else share)
    if landmark := results.flow.definitions.landmark:
        yield say("front.landmark", f=landmark)


def _outcomes(results: Results) -> Items:
    others = outcomes.secondary(results)
    yield say("front.primary" if others else "front.outcome", o=results.by_role[0])
    if others:
        shown = others if len(others) <= outcomes.MOST_NAMED else others[:MOST_SECONDARY]
        key = "front.secondary.all" if shown == others else "front.secondary.some"
        counted = say("front.secondary.counted", n=len(others)).or_else(3)
        yield say(key, outcomes=shown, n=len(others) - len(shown)).or_else(7, counted)


def _results(brief: Brief[Results], leads: list[Claim], caveats: list[Caveat]) -> Items:
    results, primary = brief.record, brief.record.by_role[0]
    yield sample(brief)
    yield from balance.in_abstract(brief)
    yield from imputation.in_abstract(brief)
    yield from (statement.or_else(3) for statement in outcomes.unsettled(results, primary))
    over_time = primary.traits.summary == "curve"
    if over_time:
        yield from (statement.or_else(2) for statement in survival.events(brief, primary, full=False))
    for claim in leads:
        start = _among(claim) if claim is leads[0] else None
        if numbers := claim.numbers():
            short = stated(claim, claim.numbers(every=False), start)
            yield stated(claim, [*survival.medians_in_brief(claim), *numbers], start, full=True).or_else(
                3, short
            )
        else:
            yield from failures(results, primary, claim.finding)
    if over_time and (time := main_time(primary)):
        yield from (statement.or_else(4) for statement in survival.at_times(brief, primary, time))
    yield from _secondary(brief, also=leads[0].verdict == "inconclusive")
    for entry, _ in results.optional:
        yield from getattr(entry.part("findings"), "abstract", lambda _: ())(brief)
    yield from in_results(caveats)


def sample(brief: Brief[Results]) -> Statement:
    results, (control, treated, *_) = brief.record, brief.record.groups
    design = results.design
    if design.matching:
        plain = design.shape == "pairs" and not design.weighted
        whole = "all" if treated.after == treated.before else "some"
        key = f"front.matched.{'pairs' if design.shape == 'pairs' else 'sets'}.{whole}"
        slots = {
            "n": treated.after,
            "of": treated.before,
            "share": treated.after / treated.before,
            "used": control.after,
        }
        if plain:
            return say(key, who=people.in_brief(brief, "after"), **slots)
        return say(f"{key}_of_cohort", who=people.in_brief(brief), total=results.n.analysed, **slots)
    groups = by_group(results, [group.before for group in results.groups])
    return say("front.groups", n=results.n.analysed, who=people.in_brief(brief), groups=groups)


def _among(claim: Claim) -> Statement | None:
    """The balance sentence before it has named the design, if there is one."""
    results, outcome = claim.brief.record, claim.outcome
    weighting = results.design.weighting
    apart = results.estimators[claim.finding.method].other_population
    # Unweighted counts of events have come between.
    interrupted = weighting and outcome.traits.summary == "curve"
    if apart or interrupted or results.g_methods or not results.design.balances:
        return outcomes.opening(claim)
    if results.design.shape == "pairs" and outcome.lost:
        return say("front.among.pairs", n=outcome.after[1].n)
    if outcome.lost and not (weighting and weighting.censoring):
        return say("front.among.people", n=sum(arm.n for arm in outcome.after))
    return None


def _secondary(brief: Brief[Results], also: bool) -> Iterator[Statement]:
    """All the significant ones or none, so that the abstract is no selection."""
    results, others = brief.record, outcomes.secondary(brief.record)
    every = [claim for outcome in others for claim in claims(brief, outcome)]
    clear = [claim for claim in every if claim.verdict in SIGNIFICANT]
    rest = [claim for claim in every if claim.verdict not in SIGNIFICANT]
    plain = all(claim.verdict == "inconclusive" for claim in rest)
    if not clear:
        yield from [outcomes.no_difference(results, others, also).or_else(5)] if others and plain else ()
        return
    said = say("front.tally", n=len({claim.outcome.name for claim in clear}), of=len(others)).or_else(5)
    if plain and len(results.groups) == 2:
        # One statement, so that the rest are never spoken of without these.
        key = f"front.also.{'counted' if len(rest) > 2 else 'named' if rest else 'alone' if len(clear) > 1 else 'only'}"
        for most, spare, shown in ((outcomes.MOST_IN_FULL, 5, False), (MOST_SECONDARY, 7, True)):
            if len(clear) <= most:
                terms = [say("found.level", numbers=c.numbers(every=False) * shown, **c.slots) for c in clear]
                said = say(key, terms=terms, n=len(rest), outcomes=[c.outcome for c in rest]).or_else(
                    spare, said
                )
    yield said
