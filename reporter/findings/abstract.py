"""The Key Points and the abstract of a propensity-score study. The primary result and serious caveats always stay."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from reporter.findings import balance, imputation, matched_on, outcomes, people, sampling, survival
from reporter.findings.brief import Brief
from reporter.findings.caveats import Caveat, Weight
from reporter.findings.claims import Claim, can_merge, claims, merged, stated
from reporter.findings.cohort import MOST_NAMED, divided
from reporter.findings.estimates import SIGNIFICANT, failures, main_time, measure
from reporter.findings.front import abstract, has_own_heading, key_points
from reporter.findings.methods.variables import exposure_definition, outcome_definition
from reporter.findings.repeats import linear, measure_of
from reporter.findings.statements import Gap, Item, Items, Own, Statement, say
from reporter.findings.terms import criterion, design_name
from reporter.findings.ties import seldom_repeated
from reporter.record.ranges import masked
from reporter.record.results import Record, Results

IN_CONCLUSIONS = 2
MOST_SECONDARY = 3
HALF = 0.5
# Caveats that follow the sentence on balance, and those that follow the primary estimate.
_OF_BALANCE = ("spread", "uncovered", "weights")
_OF_PRIMARY = (
    "ties",
    "ties_move",
    "ties_overstate",
    "slight_bias",
    "differed_at",
    "few_at_risk",
    "some_imprecise",
    "few_events",
    "unequal_odds",
)
# Caveats that go against the conclusion just drawn.
_CONTRARY = (
    "sensitivity_",
    "longitudinal.head_start",
    "longitudinal.unconfirmed",
    "longitudinal.imprecise",
    "imprecise",
    "all_imprecise",
    "not_excluded",
    "overall_differs",
    "incidence_alike",
    "g_significance",
    "unlike",
    "ties",
)
MOST_LISTED = 8  # secondary associations


def front(brief: Brief[Results], caveats: list[Caveat]) -> Items:
    results = brief.record
    primary, whom = results.by_role[0], population(brief)
    leads, form = claims(brief, primary), "groups" if brief.names_groups else "treatment"
    form = "several" if len(results.groups) > 2 else form
    asked = {"o": primary, "what": leads[0].slots["quantity"]}
    # The groups' names may not name the exposure, as the question and the objective must.
    asking = "treatment" if form == "groups" and not brief.group_names_exposure else form
    points = {
        "question": [
            say(f"front.question.{asking}", whom=whom, **asked).or_else(
                2, say(f"front.question.{asking}", whom=None, **asked)
            )
        ],
        "findings": _key_findings(results, leads),
        "meaning": meaning(brief, [claim.verdict for claim in leads], caveats, _meant(leads)),
    }
    yield from key_points(brief, points)
    aim = f"front.{'objective' if has_own_heading(brief, 'objective') else 'aim'}.{asking}"
    parts: dict[str, Iterable[Item]] = {
        "importance": [Own("importance")],
        "objective": [say(aim, whom=whom, **asked).or_else(4, say(aim, whom=None, **asked))],
        "design": _design(results),
        "exposure": _exposure(brief, form),
        "outcomes": _outcomes(brief),
        "results": _results(brief, leads, caveats),
        "conclusions": [*_conclusion(results, leads), *(in_conclusions(caveats) or _no_cause(brief, leads))],
    }
    yield from abstract(brief, parts)


def population(brief: Brief[Record]) -> Statement | None:
    """As the author described it, or with the criteria, if they are few and the author has worded them."""
    if brief.record.population:
        return say("front.whom.described", whom=brief.record.population)
    required = [step.criterion for step in brief.record.flow.exclusions if step.criterion]
    if 0 < len(required) <= 2 and all(each.label for each in required):
        return say("front.whom.eligible", criteria=list(map(criterion, required)))
    return None


def study_type(record: Record) -> Statement:
    return say("front.study_type", named=record.study_type)


def in_conclusions(caveats: list[Caveat]) -> list[Statement]:
    serious = [caveat for caveat in caveats if caveat.weight == Weight.SERIOUS][:IN_CONCLUSIONS]
    return [
        replace(
            caveat.brief, connective="however" * (caveat is serious[0] and caveat.kind.startswith(_CONTRARY))
        )
        for caveat in serious
    ]


def in_results(
    caveats: list[Caveat], only: Collection[str] = (), but: Collection[str] = ()
) -> Iterator[Statement]:
    """Those that the Conclusions have no room for, and the moderate ones; `only` of some kinds, or of all `but` some."""
    untold = [c for c in caveats if not c.told and c.kind not in but and (not only or c.kind in only)]
    serious = [caveat for caveat in caveats if caveat.weight == Weight.SERIOUS][IN_CONCLUSIONS:]
    yield from (caveat.brief.or_else(1) for caveat in serious if caveat in untold)
    for caveat in (c for c in untold if c.weight == Weight.MODERATE):
        # Who is missing from the cohort matters more than the numbers that follow the primary one.
        yield caveat.brief.or_else(
            2 if caveat.kind.startswith(("excluded", "few_clusters", "few_units", "slight_bias")) else 4
        )


def _crude_differs(leads: list[Claim]) -> bool:
    """Whether adjustment removed a difference or revealed one, so that the finding alone would be untrue of the cohort."""
    first = leads[0]
    crude = first.brief.record.estimates(first.outcome.name, "crude")
    unclear = [claim for claim in leads if claim.verdict == "inconclusive"]
    moved = {claim.finding.group for claim in unclear if not claim.lost_precision}
    # Regression names no matching or weighting that would tell the reader of the adjustment.
    unnamed = bool(unclear) and not first.brief.record.design.has_score
    return unnamed or any(e.excludes_null and e.group in moved for e in crude) or any(map(_revealed, leads))


def _revealed(claim: Claim) -> bool:
    """Whether a significant estimate is at least twice the crude one, or points the other way."""
    crude = outcomes.crude_estimates(claim.brief.record, claim.outcome)
    if claim.verdict not in SIGNIFICANT or not claim.finding.effects or claim.finding.overall:
        return False
    e = claim.finding.effects[0]
    return any(linear(c)[0] / linear(e)[0] < HALF for c in crude if (c.group, c.time) == (e.group, e.time))


def _meant(leads: list[Claim]) -> Statement:
    """The finding by name."""
    clear = [claim for claim in leads if claim.verdict in SIGNIFICANT]
    if not clear:
        key = "none_clear" if leads[1:] else "no_clear"
        suggested = not leads[1:] and leads[0].finding.verdict in SIGNIFICANT
        return say(
            f"front.meaning.{key}", suggested=suggested, adjusted=_crude_differs(leads), **leads[0].slots
        )
    key = "several" if len(leads) > 1 else "groups" if leads[0].brief.names_groups else "treatment"
    if key == "groups" and clear[0].kind not in ("change", "distribution", "shift"):
        key = "compared"
    return say(f"front.meaning.named.{key}", **clear[0].slots)


def meaning(
    brief: Brief[Record], verdicts: list[str], caveats: list[Caveat], named: Statement | None = None
) -> Items:
    told = 0
    if brief.wrote("meaning"):
        yield Own("meaning")
    elif any(verdict in SIGNIFICANT for verdict in verdicts):
        bare = say("front.meaning.found")
        short = named and "level" in named.slots and not named.key.endswith(("several", "treatment"))
        linked = (
            replace(named, key="front.meaning.named.treatment").or_else(1, bare) if named and short else bare
        )
        yield named.or_else(2 if short else 1, linked) if named else bare
    elif named and "inconclusive" in verdicts:
        if caveats and caveats[0].kind in ("imprecise", "imprecise_either_way", "all_imprecise"):
            named, told = replace(named, slots={**named.slots, "wide": True}), 1
        yield named
    elif named and "mixed" in verdicts:
        yield say("front.meaning.borderline", **named.slots)
    else:
        yield say("front.meaning.unclear" if "inconclusive" in verdicts else "front.meaning.open")
    if any(verdict in SIGNIFICANT for verdict in verdicts) and not brief.wrote("meaning"):
        caveats = [caveat for caveat in caveats if caveat.kind not in ("cross_sectional", "unrandomized")]
    yield from [caveat.or_else(3 * index) for index, caveat in enumerate(in_conclusions(caveats))][told:]


def _conclusion(results: Results, leads: list[Claim]) -> Iterator[Statement]:
    adjusted = say("front.adjusted") if _crude_differs(leads) else None

    def concluded(whom: str | None) -> list[Statement]:
        # At the end of a sentence on several groups, it would seem to be of the last alone.
        apart = leads[1:] and any(claim.verdict != "inconclusive" for claim in leads)
        first, last = (adjusted, None) if apart else (None, adjusted)
        opening = say("front.in_this", kind=study_type(results), whom=whom, adjusted=first)
        return [replace(one, slots={**one.slots, "closing": last}) for one in _concluded(leads, opening)]

    plain, *rest = concluded(None)
    yield concluded(results.population)[0].or_else(3, plain) if results.population else plain
    yield from rest


def _concluded(leads: list[Claim], opening: Statement) -> Iterator[Statement]:
    """Groups with the same verdict share a sentence, and of more than two the differences come first."""
    alike: dict[tuple[str, str], list[Claim]] = {}
    for claim in sorted(leads, key=lambda claim: len(leads) > 2 and claim.verdict not in SIGNIFICANT):
        alike.setdefault((claim.verdict, claim.kind), []).append(claim)
    together = [
        same for same in alike.values() if same[1:] and same[0].verdict in (*SIGNIFICANT, "inconclusive")
    ]
    if leads not in together and can_merge(leads):
        yield merged(leads, [[], []], opening)
        return
    openings = iter([opening])
    for same in alike.values():
        if same in together:
            groups = [say("found.name", arm=claim.finding.group) for claim in same]
            key = "together" if same[0].verdict in SIGNIFICANT else "none_together"
            yield say(f"found.list.{key}", opening=next(openings, None), groups=groups, **same[0].slots)
            continue
        for claim in same:
            sizes = claim.values() if claim.kind == "change" and claim.verdict in SIGNIFICANT else []
            yield stated(claim, sizes, next(openings, None))


def _no_cause(brief: Brief[Results], leads: list[Claim]) -> list[Statement]:
    """Key Points say so where there are any."""
    found = any(claim.verdict in SIGNIFICANT for claim in leads)
    return [say("front.no_cause").or_else(3)] * (found and not brief.journal.key_points_words)


def _key_findings(results: Results, leads: list[Claim]) -> Iterator[Statement]:
    matched = results.design.matching
    n = sum(group.after for group in results.groups)
    # The numbers that follow are of those whose outcome is known, unless a model predicts it for the rest.
    if lost := bool(leads[0].outcome.lost and not results.g_methods):
        n = sum(arm.n for arm in leads[0].outcome.after)
    opening = say(
        "front.in_this_matched" if matched else "front.in_this_of",
        kind=study_type(results),
        n=n,
        lost=lost,
        fewer=any(group.after != group.before for group in results.groups),
        trial=leads[0].brief.lexicon.names_trial(results.study_type or ""),
    )
    if leads[2:] and all(claim.finding.effects and not claim.finding.overall for claim in leads):
        yield _against_reference(leads, opening, 1, None)
        return
    if leads[2:]:
        yield from _concluded(leads, opening)
        return
    if can_merge(leads):
        found = [claim.numbers(every=False, tested=False, counts=False) for claim in leads]
        yield merged(leads, found, opening).or_else(1, merged(leads, [[], []], opening))
        return
    for claim in leads:
        start = opening if claim is leads[0] else None
        numbers = claim.numbers(every=False, tested=claim.verdict == "mixed", counts=False)
        yield stated(claim, numbers, start).or_else(1, stated(claim, [], start))


def _against_reference(
    found: list[Claim], opening: Statement | None, spare: int, shortest: Statement | None
) -> Statement:
    """The estimates of several groups as one list, so that none is given without the others."""
    name = measure_of(found[0].brief.record, found[0].outcome, found[0].finding.lead)
    full, bare = (
        say(
            "front.against",
            opening=opening,
            measure=name,
            each=[say(key, e=c.finding.effects[0]) for c in found],
        )
        for key in ("found.crude_of", "front.of_group")
    )
    return full.or_else(spare, shortest or bare)


def _design(results: Results) -> Items:
    design, matching = results.design, results.design.matching
    yield say("front.included", kind=study_type(results), n=results.n.analysed, whom=results.population)
    primary = results.by_role[0]
    events = [arm.events for arm in primary.after] * (primary.traits.summary == "curve")
    if masked(results.n.analysed, *events, *(n for g in results.groups for n in (g.before, g.after))):
        yield say("front.ranges").or_else(2)
    yield Own("abstract_setting")
    if matching and matching.distance == "mahalanobis":
        key, covariates = "mahalanobis", matching.mahalanobis_on
    else:
        weights = design.family == "weighting" and not results.g_methods
        key = (
            design.shape
            if results.g_methods or design.shape == "triplets"
            else f"weighting.{design.estimand.target}"
            if weights
            else design.family
        )
        covariates = results.score.covariates or [v.name for v in results.variables if v.modeled]
    ratio = matching and say(
        "front.ratio.fixed" if matching.ratio else "front.ratio.full",
        n=matching.ratio,
        reused=matching.replace,
        short=bool(matching.short_sets),
    )
    slots = {"n": len(covariates), "ratio": ratio, "named": None, "name": design_name(results)}
    counted = say(f"front.design.{key}", **slots).or_else(3, say("front.design.short", **slots))
    few = [v for v in results.variables if v.name in covariates]
    if len(few) == len(covariates) <= MOST_NAMED:
        yield say(f"front.design.{key}", **slots | {"named": few}).or_else(2 if len(few) <= 3 else 4, counted)
    else:
        yield counted
    if matching and (matching.exact_others or matching.calipers):
        yield matched_on.in_abstract(matching).or_else(4)
    if matching and matching.bias_corrected:
        yield say("sampling.abstract.corrected" if design.survey else "front.corrected").or_else(2)
    yield from sampling.in_abstract(results)
    if results.imputation:
        share = results.imputation.incomplete / results.n.analysed
        yield say(
            "front.imputed",
            share=None if masked(share) else share,
            averaged=bool(matching) and results.imputation.sizes_vary,
        )
    if landmark := results.flow.definitions.landmark:
        yield say("front.landmark", f=landmark)


def _exposure(brief: Brief[Results], form: str) -> Iterator[Statement]:
    """ "Older age" means nothing without its threshold."""
    definition = exposure_definition(brief)
    if has_own_heading(brief, "exposure"):
        bare = say(f"front.exposure.{form}", definition=None)
        yield say(bare.key, definition=definition).or_else(3, bare) if definition else bare
    elif definition:
        yield say("front.exposure.defined", definition=definition).or_else(2)


def _outcomes(brief: Brief[Results]) -> Items:
    others, definition = outcomes.secondary(brief.record), outcome_definition(brief)
    primary = brief.record.by_role[0]
    named = partial(
        say, "front.primary" if others else "front.outcome", o=primary, count=primary.model == "rate"
    )
    yield (
        named(definition=definition).or_else(5, named(definition=None))
        if definition
        else named(definition=None)
    )
    timed = any(f.outcome == primary.name and f.within for f in brief.record.flow.definitions.follow_up)
    if primary.traits.summary == "risk" and brief.lexicon.lacks_period(primary.label) and not timed:
        yield Gap("period", {"o": primary})
    if others:
        # One of each type comes first, or the examples could all be one thing at several times.
        varied = [*{o.type: o for o in reversed(others)}.values()]
        chosen = [*varied, *(o for o in others if o not in varied)][:MOST_SECONDARY]
        shown = [o for o in others if len(others) <= MOST_NAMED or o in chosen]
        key = "front.secondary.all" if shown == others else "front.secondary.some"
        # It goes before their results do, so that none is announced and then left out.
        counted = say("front.secondary.counted", n=len(others)).or_else(6) if others[1:] else None
        yield say(key, outcomes=shown, total=len(others)).or_else(7 if counted else 6, counted)


def _results(brief: Brief[Results], leads: list[Claim], caveats: list[Caveat]) -> Items:
    results, primary = brief.record, brief.record.by_role[0]
    yield from sample(brief)
    yield from balance.in_abstract(brief)
    yield from imputation.in_abstract(brief)
    yield from in_results(caveats, _OF_BALANCE)
    over_time = primary.traits.summary == "curve"
    # Or the totals of the events would not be those just given.
    yield from (statement.or_else(3) for statement in islice(outcomes.missing(results, primary), over_time))
    yield from (statement.or_else(1) for statement in outcomes.unsettled(results, primary))
    if over_time:
        yield from (statement.or_else(2) for statement in survival.events(brief, primary, full=False))
    if can_merge(leads):
        brief_numbers = [claim.numbers(every=False) for claim in leads]
        yield merged(leads, brief_numbers, _among(leads[0]))
    for claim in () if can_merge(leads) else leads:
        start = _among(claim) if claim is leads[0] else None
        if numbers := claim.numbers():
            short = stated(claim, claim.numbers(every=False), start, again=over_time)
            numbers = [*survival.medians_in_brief(claim), *numbers]
            yield stated(claim, numbers, start, full=True, again=over_time).or_else(3, short)
        else:
            yield from failures(results, primary, claim.finding)
    yield from (statement.or_else(3) for statement in outcomes.beside_headline(results, primary))
    if over_time and (time := main_time(primary)):
        # Where a hazard ratio alone would mislead, the risks are among the last to go.
        differed = [at for caveat in caveats if caveat.kind == "differed_at" for at in caveat.slots["times"]]
        spare = 1 if differed or primary.non_proportional or primary.has_competing else 4
        times = sorted({time, *differed})
        for named, bare in zip(
            *(survival.at_times(brief, primary, times, one, False) for one in (True, False)), strict=True
        ):
            yield (
                named.or_else(spare)
                if spare == 1 or brief.names_groups
                else named.or_else(7, bare.or_else(spare))
            )
    if (decides := outcomes.correction_decides(results)) or balance.worsened(results):
        yield from (said.or_else(1 if decides else 3) for said in outcomes.uncorrected(results, primary))
    if any(caveat.kind in ("crossing", "not_proportional") for caveat in caveats):
        yield from (statement.or_else(1) for statement in survival.drifts(results, primary))
        yield from (statement.or_else(3) for statement in survival.by_period(results, primary))
    yield from in_results(caveats, _OF_PRIMARY)
    further = {
        e.name: list(getattr(e.part("findings"), "abstract", lambda _: ())(brief))
        for e, _ in results.optional
    }
    subgroups = further.pop("subgroups", [])
    yield from (checks := [statement for each in further.values() for statement in each])
    yield from subgroups
    between = checks or subgroups or over_time
    yield from _secondary(brief, also=leads[0].verdict == "inconclusive" and not between)
    # Last, or what followed it would seem to be unadjusted too.
    yield from _unadjusted(leads)
    yield from in_results(caveats, but=(*_OF_PRIMARY, *_OF_BALANCE))


def _unadjusted(leads: list[Claim]) -> Iterator[Statement]:
    """Where adjustment took away over half of a significant estimate, or made up over half of one."""
    claim, *others = leads
    results, effects = claim.brief.record, claim.finding.effects
    if others or not effects or claim.finding.time is not None or claim.finding.overall:
        return
    step = results.design.family if results.design.balances and not results.g_methods else "adjustment"
    for crude in outcomes.crude_estimates(results, claim.outcome)[:1]:
        if _revealed(claim) or (crude.excludes_null and linear(effects[0])[0] / linear(crude)[0] < HALF):
            yield say(
                "found.crude_for",
                o=claim.outcome,
                named=bool(results.outcomes[1:]),
                measure=measure(results, claim.outcome, crude),
                e=crude,
                before=say(f"who.before.{step}"),
            ).or_else(3)


def sample(brief: Brief[Results]) -> Iterator[Statement]:
    results, (control, treated, *_) = brief.record, brief.record.groups
    design = results.design
    plain_pairs = design.shape == "pairs" and not design.weighted
    if not plain_pairs:
        groups = divided(results)
        yield say("front.groups", n=results.n.analysed, who=people.in_brief(brief), groups=groups)
    if design.shape == "triplets":
        yield matched_on.triplets(results, "front.matched")
    elif design.matching:
        whole = "all" if treated.after == treated.before else "some"
        everyone = whole == "all" and control.after == control.before
        yield say(
            f"front.matched.pairs.{whole}"
            if plain_pairs
            else f"front.matched.sets.{'everyone' if everyone else whole}",
            n=treated.after,
            of=treated.before,
            share=treated.after / treated.before,
            used=control.after,
            total=treated.after + control.after,
            who=people.in_brief(brief, "after"),
        )
    elif any(group.after != group.before for group in results.groups):
        left = sum(group.after for group in results.groups)
        slots = {"n": results.n.analysed - left, "left": left, "trimmed": bool(design.trimming)}
        yield say("front.restricted", strata=not all(s.used for s in design.strata), **slots).or_else(1)


def _among(claim: Claim) -> Statement | None:
    """The balance sentence before it has named the design, if there is one."""
    results, outcome = claim.brief.record, claim.outcome
    weighting = results.design.weighting
    apart = results.estimators[claim.finding.method].other_population
    # Unweighted counts of events have come between.
    interrupted = weighting and outcome.traits.summary == "curve"
    if (
        apart
        or interrupted
        or outcome.label[:1].isdigit()
        or results.g_methods
        or not results.design.balances
    ):
        return outcomes.opening(claim)
    if results.design.shape == "pairs" and outcome.lost:
        return say("front.among.pairs", n=outcome.after[1].n)
    if outcome.lost and not (weighting and weighting.censoring):
        n = sum(arm.n for arm in outcome.after)
        return say("front.among.people", n=None if masked(n) else n)
    return None


def _one_way(clear: list[Claim]) -> Statement | None:
    """ "Higher" or "lower", if that is true of them all."""
    ways = {claim.slots["more"].key for claim in clear}
    plain = all(c.kind not in ("change", "distribution", "shift") and c.finding.group == 1 for c in clear)
    two = len(clear[0].brief.record.groups) == 2
    return clear[0].slots["more"] if two and plain and ways in ({"more.higher"}, {"more.lower"}) else None


def _secondary(brief: Brief[Results], also: bool) -> Iterator[Statement]:
    """All the significant ones or none, so that the abstract is no selection."""
    results, others = brief.record, outcomes.secondary(brief.record)
    every = [claim for outcome in others for claim in claims(brief, outcome)]
    clear = [claim for claim in every if claim.verdict in SIGNIFICANT]
    rest = [claim for claim in every if claim.verdict not in SIGNIFICANT]
    plain = all(claim.verdict == "inconclusive" for claim in rest)
    if not clear and others and all(claim.verdict == "masked" for claim in every):
        yield say("found.rest.masked", outcomes=others).or_else(5)
        return
    if not clear:
        if others and plain:
            bare = outcomes.no_difference(brief, others, also).or_else(5)
            few = len(every) <= outcomes.IN_A_SENTENCE and len(results.groups) == 2
            follows = "also" if also else "treatment"
            yield outcomes.with_estimates(every, False, follows).or_else(6, bare) if few else bare
        elif others and all(claim.verdict in ("inconclusive", "nominal") for claim in every):
            yield say("front.none_after_holm").or_else(5)
        elif len(borderline := [claim for claim in rest if claim.verdict == "mixed"]) <= MOST_SECONDARY:
            yield from (stated(claim, claim.numbers(every=False)).or_else(5) for claim in borderline)
        return
    if len(results.groups) == 2:
        # They are not known to be null, and the Results say why they have no estimate.
        rest = [claim for claim in rest if claim.verdict not in ("inestimable", "masked")]
    plain = all(claim.verdict in ("inconclusive", "nominal") for claim in rest)
    judged = len({claim.outcome.name for claim in every if claim.verdict not in ("inestimable", "masked")})
    differing = len({claim.outcome.name for claim in clear})
    tally = say(
        "front.tally",
        sole=clear[0].outcome if judged == 1 else None,
        n=differing,
        of=judged,
        every=differing == judged,
        lacking=judged < len(others),
        holm=results.multiplicity == "holm",
        more=_one_way(clear),
    ).or_else(5)
    if len(results.groups) == 2 and len(clear) > outcomes.IN_A_SENTENCE:
        # The first in the study file's order, and not the strongest.
        first = [say("found.level", numbers=[], **c.slots) for c in clear[: outcomes.IN_A_SENTENCE]]
        tally = say("front.tally_including", terms=first, **tally.slots).or_else(5)
    said = tally if others[1:] else None
    if plain and len(results.groups) > 2 and len(others) == 1 and can_merge(every):
        said = merged(every, [[], []]).or_else(5)
        said = merged(every, [c.numbers(every=False, tested=False)[-1:] for c in every]).or_else(7, said)
    elif plain and len(results.groups) == 2:
        # One statement, so that the rest are never spoken of without these.
        key = f"front.also.{'counted' if len(rest) > 2 else 'named' if rest else 'alone' if others[1:] else 'only'}"
        wide = outcomes.how_wide([c.outcome for c in rest if c.not_excluded is not None], len(rest))
        alike = list(filter(None, map(survival.incidence_alike, clear)))
        alike += filter(None, (seldom_repeated(claim.outcome) for claim in clear))
        # An outcome that the abstract has not named is not singled out.
        wide = None if rest[2:] and wide and wide.key.endswith("named") else wide
        slots = {
            "n": len(rest),
            "lacking": judged < len(others),
            "outcomes": [c.outcome for c in rest],
            "numbers": rest[0].numbers(every=False, tested=False)[-1:] if wide and not rest[1:] else [],
            "wide": wide,
            "however": alike,
            "holm": any(c.verdict == "nominal" for c in rest),
        }
        # One or two claims keep their estimates, or go.
        few = len(others) <= outcomes.IN_A_SENTENCE
        named = [(MOST_LISTED, 5, None)] * (len(clear) > outcomes.IN_A_SENTENCE)
        forms = [
            *named,
            (outcomes.IN_A_SENTENCE, 3 if few and others[1:] else 4, -1),
            (MOST_SECONDARY, 7, 0 if len(clear) == 1 else -1),
        ]
        for most, spare, start in forms:
            if len(clear) <= most:
                each = [
                    [] if start is None else c.numbers(every=False, tested=not start)[start:] for c in clear
                ]
                terms = [
                    say("found.level", numbers=own, **c.slots) for c, own in zip(clear, each, strict=True)
                ]
                said = say(key, terms=terms, **slots).or_else(spare, said)
    elif not said and all(claim.finding.effects and not claim.finding.overall for claim in every):
        said = (
            _against_reference(every, None, 6, tally)
            if every[1:]
            else stated(every[0], every[0].numbers(every=False)).or_else(5)
        )
    elif not said:
        said = tally
    if said:
        yield said
