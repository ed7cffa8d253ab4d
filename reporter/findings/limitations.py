"""What threatens the result, each by how much."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from reporter.findings import levels, sampling
from reporter.findings.balance import (
    after,
    made_worse,
    medians_apart,
    named,
    only_slightly,
    only_spare_controls,
    unlike_beyond_means,
    unlike_within_strata,
)
from reporter.findings.brief import Brief
from reporter.findings.caveats import Caveat, Weight, graded
from reporter.findings.claims import FEW_EVENTS, Claim, claims, crossing, curves_cross
from reporter.findings.cohort import NEXT_TO_NONE
from reporter.findings.differences import imbalanced_after_loss, largest
from reporter.findings.estimates import SIGNIFICANT, main_time, measure_key, verdict
from reporter.findings.imputation import sometimes_imbalanced
from reporter.findings.outcomes import (
    IN_A_SENTENCE,
    MOST_NAMED,
    correction_decides,
    imprecise,
    left_out,
    primary_event,
    risk_of,
    secondary,
    some_outcomes,
)
from reporter.findings.people import age_and_sex, older_or_younger, unmatched_differences, unmatched_risks
from reporter.findings.statements import Items, say
from reporter.findings.survival import (
    among,
    drift,
    drifted,
    few_at_risk,
    few_in_one_group,
    incidence_alike,
    unequal_follow_up,
)
from reporter.findings.terms import arms, compared_arms, exposure_source, target
from reporter.findings.ties import beyond_repeats, ties_decide, unstable
from reporter.record.analyses import OptionalAnalysis
from reporter.record.cohort import Exclusion
from reporter.record.effects import ALPHA, Effect, OutcomeFacts
from reporter.record.ranges import Value, ends, masked, middle, withheld
from reporter.record.results import Record, Results

# Regression cannot be trusted to mend a difference this large (rubin2001design).
LARGE_DIFFERENCE = 0.25
# Shares that are a moderate and a serious threat.
MISSING, UNMATCHED, UNCOVERED = (0.1, 0.25), (0.1, 0.4), (0.1, 0.25)
LITTLE_MISSING, HARDLY_ANY = 0.02, 0.05
# Unmatched people differ so much from the matched at this standardized difference that the Conclusions say so.
UNLIKE = 1
# Events in the primary comparison, below which it is a serious threat.
VERY_FEW_EVENTS, FEW_IN_A_GROUP = 10, 5
# An interval is wide on both sides if its nearer limit reaches this ratio, or a third of a difference's farther one.
EITHER_WAY = 1.25
# Ties matter if this share of other orders reach the other conclusion.
OFTEN = 0.25
# Hazards that do not cross reach the Conclusions only if their test gives less than this.
CLEARLY = 0.01
# A group's effective size, as a share of its people, below which a few weights dominate.
CONCENTRATED = 1 / 3
MANY_EFFECTIVE = 100
# Mean ages at which deaths are to be expected, even where the study records none.
OLD = 50, 100
# Groups that still differ by this much have not been made comparable at all.
UNLIKE_GROUPS = 0.5
FEW_COVARIATES = 3
MOST_COUNTED = 6  # topics


def limitations(caveats: list[Caveat]) -> Items:
    """By topic, that of the weightiest first. Confounding follows the serious threats and leads the lesser ones."""
    topics: dict[str, list[Caveat]] = {}
    for caveat in sorted(caveats, key=lambda c: (c.weight < Weight.SERIOUS, c.kind != "unmeasured")):
        if not caveat.assumed:
            topics.setdefault(caveat.topic, []).append(caveat)
    if counted := len(topics) > 1 and sum(map(len, topics.values())) > 2:
        yield say("caveats.opening")
    for place, (first, *rest) in enumerate(topics.values(), 1):
        link = (
            "last"
            if place == len(topics) > 2 and not rest
            else str(place)
            if place <= MOST_COUNTED
            else "further"
        )
        yield replace(first.full, connective=link if counted else "further" * (place > 1))
        yield from (caveat.full for caveat in rest)


def caveats(brief: Brief[Results]) -> Iterator[Caveat]:
    """Of two that weigh the same, the earlier threatens the result more."""
    results = brief.record
    yield from _incomparable(results)
    yield from _ties(results)
    if correction_decides(results):
        yield Caveat("correction", Weight.SERIOUS, told=True)
    yield from _inconclusive(brief)
    primary = results.by_role[0]
    if alike := [claim.finding.group for claim in claims(brief, primary) if incidence_alike(claim)]:
        time = None if "fine_gray" in primary.methods else main_time(primary)
        slots = {"o": primary, "time": time, "groups": [say("found.name", arm=arm) for arm in alike]}
        yield Caveat("incidence_alike", Weight.SERIOUS, slots, told=True)
    for entry, _ in reversed(results.optional):
        yield from (c for c in _of_analysis(brief, entry) if c.weight > Weight.MINOR)
    yield from of_design(brief)
    yield from _of_outcomes(brief)
    for entry, _ in results.optional:
        yield from (c for c in _of_analysis(brief, entry) if c.weight == Weight.MINOR)


def _of_analysis(brief: Brief[Results], entry: OptionalAnalysis) -> Iterator[Caveat]:
    yield from getattr(entry.part("findings"), "caveats", lambda _: ())(brief)


def _incomparable(results: Results) -> list[Caveat]:
    """A design that failed outweighs all else."""
    imbalanced = results.imbalanced("after")
    if not any(v.after and v.after.size >= UNLIKE_GROUPS for v in imbalanced):
        return []
    return [Caveat("unlike", Weight.SERIOUS, {"what": named(imbalanced), "after": after(results)}, told=True)]


def _least(value: Value) -> float:
    """A masked share counts for the least that it can be."""
    return float(ends(value)[0])


def of_design(brief: Brief[Results]) -> Iterator[Caveat]:
    results, design = brief.record, brief.record.design
    found = not results.outcomes or any(
        c.verdict != "inconclusive" for c in claims(brief, results.by_role[0])
    )
    modeled = [v for v in results.variables if v.modeled]
    yield Caveat("unmeasured", Weight.MINOR, {"few": modeled * (len(modeled) <= FEW_COVARIATES)})
    if brief.cross_sectional:
        innate = brief.lexicon.is_innate(results.treatment)
        yield Caveat(
            "cross_sectional", Weight.SERIOUS if found and not innate else Weight.MINOR, {"innate": innate}
        )
    elif brief.lexicon.names_trial(results.study_type or ""):
        yield Caveat("unrandomized", Weight.SERIOUS)
    if brief.lexicon.has_earlier_controls(results.study_type or ""):
        yield Caveat("earlier_controls", Weight.SERIOUS)
    if design.unreliable:
        yield Caveat("score_gap" if design.gap_wide else "unsupported", Weight.SERIOUS)
    elif design.gap_left or any(notice.code == "residual_confounding" for notice in results.warnings):
        yield Caveat("small_score_gap", Weight.MINOR)
    if (imbalanced := results.imbalanced("after")) and not _incomparable(results):
        large = any(v.after and v.after.size >= LARGE_DIFFERENCE for v in imbalanced)
        many = len(imbalanced) >= max(3, len(results.variables) / 2)
        weight = Weight.SERIOUS if large or many else Weight.MODERATE
        slots = {"what": named(imbalanced), "sometimes": sometimes_imbalanced(results)}
        if worse := made_worse(results):
            slots |= {"worse": None if worse == imbalanced else named(worse), "after": after(results)}
        yield Caveat("made_worse" if worse else "imbalance", weight, slots, told=True)
    spread, shape = unlike_beyond_means(results) if design.balances else ([], [])
    if unlike := spread + shape:
        yield Caveat(
            "spread",
            Weight.MINOR if not shape and only_slightly(spread) else Weight.MODERATE,
            {
                "what": named(unlike),
                "n": len(unlike),
                "after": after(results),
                "spread": not (shape or medians_apart(results, unlike)),
            },
            told=not imbalanced,
        )
    yield from sampling.caveats(results)
    yield from lost_to_missing(results)
    yield from _reach(brief)
    for arm in arms(results) if design.weighted and design.balances else ():
        group = results.groups[arm]
        if not masked(group.effective_size, group.after) and _least(
            group.effective_size
        ) < CONCENTRATED * _least(group.after):
            yield Caveat(
                "weights",
                Weight.MODERATE,
                {"arm": arm, "group": group, "few": _least(group.effective_size) < MANY_EFFECTIVE},
            )
    if design.adjusts_for:
        yield Caveat("regression", Weight.MINOR)
    elif design.strata and not design.gap_left:
        within = unlike_within_strata(results)
        if all(v in results.imbalanced("after") for v in within):
            within = []  # They have a caveat of their own.
        yield Caveat("strata" if within else "within_strata", Weight.MINOR, {"what": named(within)})
    if results.rationale.selection:
        yield Caveat("selection", Weight.MINOR)


def lost_to_missing(record: Record) -> Iterator[Caveat]:
    """A value needed to judge eligibility counts too."""
    reasons = ("missing_covariates", "missing_treatment", "landmark_unknown")
    if lost := sum(step.n if step.reason in reasons else step.unknown for step in record.flow.exclusions):
        if masked(lost, record.flow.analysed):
            share = _least(lost) / (_least(lost) + ends(record.flow.analysed)[1])
            if ends(lost)[0] > 1:  # or else it may be a single person
                yield Caveat("some_excluded", graded(share, *MISSING), {"n": lost})
        else:
            if (share := _least(lost / (lost + record.flow.analysed))) < LITTLE_MISSING:
                return
            # Some of those who could not be judged by one criterion may have failed a later one.
            key = "excluded_unjudged" if any(step.unknown for step in record.flow.exclusions) else "excluded"
            lacking = {term for step in record.flow.exclusions for term in _lacked(record, step)}
            lacked = sorted(filter(None, lacking)) if None not in lacking and len(lacking) <= 2 else []
            yield Caveat(
                key,
                graded(share, *MISSING),
                {
                    "n": lost,
                    "of": record.flow.read,
                    "eligible": lost + record.flow.analysed,
                    "share": share,
                    "what": lacked[0] if len(lacked) == 1 else None,
                    "lacked": lacked,
                },
            )


def _lacked(record: Record, step: Exclusion) -> list[str | None]:
    """The labels of what was missing at this step. None is for what has no label."""
    if step.criterion:
        return [step.criterion.variable] if step.unknown else []
    if step.reason == "missing_covariates":
        return [label for label, n in step.by_variable.items() if n]
    if step.reason == "missing_treatment":
        source = exposure_source(record)
        return [None if isinstance(source, str) else source.label] if step.n else []
    return [None] if step.n and step.reason == "landmark_unknown" else []


def _reach(brief: Brief[Results]) -> Iterator[Caveat]:
    """Whom the estimates leave out, and who had no counterpart."""
    results = brief.record
    design, treated = results.design, results.groups[1]
    subset = results.g_methods.subset if results.g_methods else []
    lost = treated.before - treated.after
    share = lost / treated.before
    unmatched = design.matching and design.estimand.loss and design.estimand.target == "att"
    most = unmatched_differences(results)[:1]
    if unmatched and not masked(share) and share < (NEXT_TO_NONE if most else HARDLY_ANY):
        pass  # The Methods have said to whom the estimates apply.
    elif unmatched:
        key = "some_unmatched" if masked(share) else "unmatched"
        weight = graded(_least(share), *UNMATCHED)
        if weight == Weight.MODERATE and any(v.unmatched and v.unmatched.size >= UNLIKE for v in most):
            weight = Weight.SERIOUS
        slots: dict[str, object] = {
            "n": lost,
            "of": treated.before,
            "share": share,
            "unlike": bool(most),
            "aged": older_or_younger(brief, most),
        }
        if risks := unmatched_risks(results):
            slots |= {
                "quantity": risk_of(brief),
                "more": say("more.higher" if risks[0] > risks[1] else "more.lower"),
            }
            key, weight = "unmatched_risk", max(weight, Weight.MODERATE)
        yield Caveat(key, weight, slots, told=not (most or risks))
    elif design.estimand.loss and not (subset or design.matching):
        n = sum(group.before - group.after for group in results.groups)
        yield Caveat("restricted", Weight.MODERATE, {"n": None if masked(n) else n}, told=True)
    elif subset or design.estimand.loss:
        yield Caveat("target", Weight.MODERATE, {"whom": target(design, subset)})
    elif design.estimand.target == "ato":
        yield Caveat("target_overlap", Weight.MINOR)
    if uncovered := [variable for variable in results.variables if variable.uncovered]:
        share = max(_least(gap.n / gap.of) for variable in uncovered for gap in variable.uncovered)
        (v, gap), *others = ((v, gap) for v in uncovered for gap in v.uncovered)
        end = None
        if not (others or results.min_cell or gap.side == "level"):
            age = brief.lexicon.role(v.label, results.people) == "age"
            end = say(f"caveats.uncovered.{gap.side}", v=v, gap=gap, age=age)
        yield Caveat("uncovered", graded(share, *UNCOVERED), {"what": named(uncovered), "end": end})
    elif results.overlap.poor and not (
        design.unsupported
        or design.estimand.loss
        or design.estimand.target == "ato"
        or only_spare_controls(results)
    ):
        yield Caveat("overlap", Weight.MINOR)


def _differed_at(brief: Brief[Results]) -> Iterator[Caveat]:
    """Groups whose hazards did not differ significantly, but whose risks did at one of the study's times."""
    results, primary = brief.record, brief.record.by_role[0]
    for claim in claims(brief, primary):
        clear = [
            e
            for e in results.estimates(primary.name, "primary")
            if (e.measure, e.group) == ("risk_difference", claim.finding.group)
            and e.time
            and verdict(e) in SIGNIFICANT
        ]
        if clear and claim.verdict == "inconclusive" and claim.finding.time is None:
            e = min(clear, key=lambda e: e.time != main_time(primary))
            times = sorted(one.time for one in clear if one.time and verdict(one) == verdict(e))
            others = sorted(set(primary.times) - {one.time for one in clear})
            slots = {
                "o": primary,
                "e": e,
                "times": times,
                "others": others,
            }
            # Under a steady hazard ratio, it is one of several looks at the same difference.
            varied = e.group in drifted(results, primary)
            yield Caveat(
                "differed_at",
                Weight.SERIOUS if varied else Weight.MODERATE,
                slots | {"more": say(f"more.{verdict(e)}"), "varied": varied},
                told=len(results.groups) == 2,
            )


def _inconclusive(brief: Brief[Results]) -> Iterator[Caveat]:
    """What a primary result that is not significant leaves open."""
    primary = brief.record.by_role[0]
    leads = claims(brief, primary)
    wide = [(claim, far) for claim in leads if (far := claim.not_excluded) is not None]
    overall = primary.overall.p if primary.overall else None
    if overall is not None and ends(overall)[1] < ALPHA and all(c.verdict == "inconclusive" for c in leads):
        yield Caveat("overall_differs", Weight.SERIOUS, {"p": overall, "n": len(leads) + 1})
    if overall is not None and ends(overall)[0] >= ALPHA and any(c.verdict in SIGNIFICANT for c in leads):
        groups = [say("found.name", arm=c.finding.group) for c in leads if c.verdict in SIGNIFICANT]
        yield Caveat("overall_unclear", Weight.SERIOUS, {"p": overall, "n": len(leads) + 1, "groups": groups})
    yield from (differed := list(_differed_at(brief)))
    if any(caveat.weight == Weight.SERIOUS for caveat in differed):
        return
    if wide and len(leads) > 1:
        if all(claim.verdict == "inconclusive" for claim in leads):
            yield Caveat("all_imprecise", Weight.SERIOUS)
        else:
            yield Caveat("some_imprecise", Weight.MODERATE, {"arm": wide[0][0].finding.group})
    elif wide:
        ((claim, far),) = wide
        e = claim.finding.effects[0]
        others = _also_imprecise(brief)
        said = {"o": primary, "outcomes": [primary, *others], "others": len(others)}
        said["every"] = len(others) + 1 == len(brief.record.outcomes)
        if _either_way(e, far):
            yield Caveat("imprecise_either_way", Weight.SERIOUS, said)
            return
        # Only the author knows what difference matters on a scale, so its interval is not called wide.
        yield (
            Caveat("imprecise", Weight.SERIOUS, said | _reaching(claim))
            if e.is_ratio
            else Caveat("not_excluded", Weight.SERIOUS, _reaching(claim))
        )
    elif not leads[1:] and leads[0].lost_precision:
        yield Caveat("not_excluded", Weight.SERIOUS, _reaching(leads[0]))
    elif (
        [claim.verdict for claim in leads] == ["inconclusive"]
        and leads[0].finding.effects
        and imprecise(brief, brief.record.by_role[1:])
    ):
        # Where only the others are called imprecise, this one would pass for precise.
        yield Caveat("not_excluded", Weight.MINOR, _reaching(leads[0]))


def _either_way(e: Effect, far: float) -> bool:
    """To name one limit alone would then suggest a direction."""
    near = e.ci[e.estimate < e.null]
    if e.is_ratio and near and far:
        return max(near, 1 / near) >= min(EITHER_WAY, max(far, 1 / far) ** (2 / 3))
    return 3 * abs(near) >= abs(far)


def _reaching(claim: Claim) -> dict[str, Any]:
    """The slots that say how far its interval goes."""
    e, far = claim.finding.effects[0], claim.far_limit
    return {
        "limit": e.model_copy(update={"estimate": far if e.is_ratio else abs(far)}),
        "other": [e.model_copy(update={"estimate": abs(end)}) for end in e.ci] * _either_way(e, far),
        "e": e,
        "of": claim.outcome if claim.brief.record.outcomes[1:] else None,
        "value": say("caveats.not_excluded.value", e=e),
        "side": "high" if far > e.null else "low",
        "more": say("more.higher" if far > e.null else "more.lower"),
        "measure": say(f"measure.{measure_key(claim.outcome, e)}"),
    }


def _also_imprecise(brief: Brief[Results]) -> list[OutcomeFacts]:
    """The secondary outcomes that are few enough to share the primary one's sentence."""
    wide = imprecise(brief, secondary(brief.record))
    return wide if len(wide) <= IN_A_SENTENCE else []


def _ties(results: Results) -> Iterator[Caveat]:
    """A primary estimate that the order of tied scores could move."""
    primary = results.by_role[0]
    if (spread := primary.seed_spread) and (leads := results.headlines(primary)):
        e = leads[0]
        measure = say(f"measure.{measure_key(primary, e)}")
        slots = {"e": e, "spread": spread, "measure": measure, "significant": e.excludes_null}
        if ties_decide(results, primary):
            others = spread.significant if not e.excludes_null else spread.seeds - (spread.significant or 0)
            often = spread.significant is not None and (others or 0) >= OFTEN * spread.seeds
            if often or spread.significant is None:
                counts = {"every": spread.significant == spread.seeds, "never": spread.significant == 0}
                yield Caveat("ties", Weight.SERIOUS if often else Weight.MODERATE, slots | counts)
            else:
                yield Caveat("ties_seldom", Weight.MINOR, slots)
        elif beyond_repeats(results, primary) == "further":
            yield Caveat("ties_overstate", Weight.MODERATE, slots)
        elif unstable(e, spread):
            yield Caveat("ties_move", Weight.MODERATE, slots)


def _few_events(brief: Brief[Results]) -> Iterator[Caveat]:
    primary = brief.record.by_role[0]
    if not primary.traits.has_events:
        return
    counts = [ends(arm.events or 0)[1] for arm in primary.after]
    if sum(counts) < FEW_EVENTS:
        weight = Weight.SERIOUS if sum(counts) < VERY_FEW_EVENTS else Weight.MODERATE
        n = None if masked(*(arm.events for arm in primary.after)) or not sum(counts) else sum(counts)
        yield Caveat("few_events", weight, {"n": n, **primary_event(brief)})
    elif min(counts) < FEW_IN_A_GROUP:
        yield Caveat("few_in_group", Weight.SERIOUS, {"arm": counts.index(min(counts))})


def deaths_note(brief: Brief[Results], shown: Sequence[OutcomeFacts]) -> Items:
    """Under a display of times to an event, where the deaths that the study records were not competing events."""
    censored = _ignoring_death(brief).get("competing_death", [])
    if outcomes := [o for o in censored if o.name in {one.name for one in shown}]:
        yield say("tables.notes.deaths", outcomes=outcomes)


def _events(outcome: OutcomeFacts) -> float:
    return middle(sum(arm.events or 0 for arm in outcome.after))


def _death_count(brief: Brief[Results]) -> float:
    return max((_events(o) for o in brief.record.outcomes if brief.is_death(o)), default=0)


def _ignoring_death(brief: Brief[Results]) -> dict[str, list[OutcomeFacts]]:
    """Outcomes that death can prevent or cut short, and whose analysis ignores it, by the caveat that they need."""
    outcomes, deaths = brief.record.by_role, _death_count(brief)
    mortal = any(brief.lexicon.involves_death(o.label) for o in outcomes)
    age = age_and_sex(brief).get("age")
    old = age and OLD[0] <= age["mean"] <= OLD[1]
    found: dict[str, list[OutcomeFacts]] = {}
    for o in (
        o for o in outcomes if o.role != "negative_control" and not brief.lexicon.involves_death(o.label)
    ):
        timed = o.traits.summary == "curve" and not o.has_competing and brief.form(o) == "other"
        if timed and deaths:
            found.setdefault("competing_death", []).append(o)
        elif timed and (mortal or (old and o is outcomes[0] and brief.lexicon.is_harm(o.label))):
            found.setdefault("no_competing", []).append(o)
        elif deaths and brief.form(o) == "duration":
            found.setdefault("cut_short", []).append(o)
    return found


def _deaths(brief: Brief[Results]) -> Iterator[Caveat]:
    primary = brief.record.by_role[0]
    for kind, these in _ignoring_death(brief).items():
        outnumber = (
            kind == "competing_death" and these[0] is primary and _death_count(brief) > _events(primary)
        )
        yield Caveat(kind, Weight.MODERATE if outnumber else Weight.MINOR, {"outcomes": these})


def _of_outcomes(brief: Brief[Results]) -> Iterator[Caveat]:
    results = brief.record
    primary = results.by_role[0]
    if primary.non_proportional and any(e.measure == "hazard_ratio" for e in results.headlines(primary)):
        crossed = [
            crossing(primary, group) for group in compared_arms(results) if curves_cross(primary, group)
        ]
        # A difference at one time has already told the reader so, unless it has another sign at others.
        weight = Weight.MINOR if not crossed and any(_differed_at(brief)) else Weight.SERIOUS
        if not crossed and not any(
            t.name == "proportional_hazards" and t.p is not None and t.p < CLEARLY for t in primary.tests
        ):
            weight = min(weight, Weight.MODERATE)
        groups = list(drifted(results, primary))
        how = drift(results, primary, groups[0]) if len(groups) == 1 else "changed"
        yield Caveat(
            "crossing" if crossed else "not_proportional",
            weight,
            crossed[0] if crossed else {"o": primary, "how": how, "groups": among(results, groups)},
            told=True,
        )
    if (left := few_at_risk(results, primary)) is not None:
        yield Caveat("few_at_risk", Weight.MODERATE, {"o": primary, "n": left, "time": main_time(primary)})
    elif thin := few_in_one_group(results, primary):
        slots = {"o": primary, "arm": thin[0], "n": thin[1], "time": main_time(primary)}
        yield Caveat("few_at_risk", Weight.MODERATE, slots)
    if primary.rejects("proportional_subdistribution") and any(
        e.measure == "subdistribution_hazard_ratio" for e in results.headlines(primary)
    ):
        yield Caveat("subdistribution", Weight.SERIOUS, {"o": primary})
    yield from levels.caveats(brief)
    yield from _few_events(brief)
    if unequal_follow_up(results, primary):
        yield Caveat("follow_up", Weight.MINOR)
    yield from (incomplete := list(_primary_missing(results)))
    yield from _of_others(brief, also_missing=bool(incomplete) or any(lost_to_missing(results)))
    yield from _deaths(brief)
    short = {f.outcome for f in results.flow.definitions.follow_up if f.within and f.short}
    if windowed := [outcome for outcome in results.outcomes if outcome.name in short]:
        yield Caveat("lost_within", Weight.MINOR, {"what": some_outcomes(windowed)})
    if any(outcome.traits.summary == "curve" for outcome in results.outcomes):
        yield Caveat("censoring", Weight.MINOR)


def _primary_missing(results: Results) -> Iterator[Caveat]:
    """A small loss and the imbalance that it left share a sentence."""
    primary, small = results.by_role[0], None
    unsettled = imbalanced_after_loss(results, primary)
    if primary.lost and not withheld(primary.lost):
        share = primary.lost / sum(group.after for group in results.groups)
        weight = graded(_least(share), *MISSING)
        if unsettled and weight == Weight.MINOR and not masked(share):
            small = share
        elif masked(share) or share >= LITTLE_MISSING:
            yield Caveat(
                "some_missing" if masked(share) else "missing", weight, {"o": primary, "share": share}
            )
    if unsettled:
        large = primary.balance_after_loss[unsettled[0].name].size >= LARGE_DIFFERENCE
        slots = {"o": primary, "what": named(unsettled), "share": small}
        yield Caveat("unsettled", Weight.SERIOUS if large else Weight.MODERATE, slots, told=True)


def _of_others(brief: Brief[Results], also_missing: bool) -> Iterator[Caveat]:
    results, others = brief.record, brief.record.by_role[1:]
    of_primary = list(_inconclusive(brief))
    told = any(c.slots.get("outcomes", [])[1:] for c in of_primary)
    wide = [] if told else imprecise(brief, secondary(results))
    if with_primary := [o for o in others if o.missing_with_primary]:
        said = {"what": some_outcomes(with_primary), "n": len(with_primary), **primary_event(brief)}
        lacking = {results.n.analysed - sum(arm.n for arm in o.before) for o in with_primary}
        yield Caveat(
            "others_with_primary", Weight.MODERATE, said | {"lacking": len(lacking) == 1 and lacking.pop()}
        )
    if incomplete := [
        o
        for o in others
        if o.lost
        and not o.missing_with_primary
        and not withheld(o.lost)
        and (results.min_cell or _least(left_out(results, o)) >= LITTLE_MISSING)
    ]:
        share = max(_least(left_out(results, outcome)) for outcome in incomplete)
        if share >= MISSING[1] and not results.min_cell:
            incomplete = [o for o in incomplete if _least(left_out(results, o)) >= share / 2]
            yield Caveat(
                "others_much_missing",
                Weight.MODERATE,
                {"what": some_outcomes(incomplete), "share": share, "n": len(incomplete)},
            )
        else:
            key, wide = ("others_doubtful", []) if wide == incomplete else ("others_missing", wide)
            most = sorted(incomplete, key=lambda o: -_least(left_out(results, o)))[:IN_A_SENTENCE]
            slots = {
                "what": some_outcomes(incomplete)
                if len(incomplete) <= MOST_NAMED
                else say("caveats.particularly", what=some_outcomes(most)),
                "n": len(incomplete),
                "also": also_missing,
            }
            yield Caveat(key, Weight.MINOR, slots)
    if unbalanced := [outcome for outcome in others if imbalanced_after_loss(results, outcome)]:
        found = [
            (v, o.balance_after_loss[v.name]) for o in unbalanced for v in imbalanced_after_loss(results, o)
        ]
        worst = largest(difference for _, difference in found)
        said = {
            "what": some_outcomes(unbalanced),
            "variables": named(differing := list({v.name: v for v, _ in found}.values())),
            "smd": None if not worst or worst.disjoint or masked(worst.smd) else worst,
            "several_smds": bool(differing[1:] or unbalanced[1:]),
            "n": len(unbalanced),
            "after": after(results),
        }
        yield Caveat("others_unsettled", Weight.MINOR, said)
    if wide:
        yield Caveat(
            "others_imprecise",
            Weight.MINOR,
            {
                "what": some_outcomes(wide) if len(wide) <= MOST_NAMED else None,
                "n": len(wide) * (len(results.groups) - 1),
                "also": any("imprecise" in caveat.kind for caveat in of_primary),
            },
        )
    if sparse := [o for o in others if any(claim.rests_on_few for claim in claims(brief, o))]:
        yield Caveat("others_few_events", Weight.MINOR, {"what": some_outcomes(sparse), "n": len(sparse)})
