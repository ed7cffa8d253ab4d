"""Forest plots, and the tables of repeated analyses: what shares an axis, which side is good, and the notes."""

from collections.abc import Sequence

from reporter.findings.brief import Brief
from reporter.findings.contrasts import Contrast, Repeated, Varied
from reporter.findings.estimates import headlines, measure, measure_key, weighed, weighs
from reporter.findings.levels import counts_up, held, toward
from reporter.findings.statements import Items, Statement, say
from reporter.findings.table_notes import MOST_NAMED
from reporter.record.balance import VariableBalance
from reporter.record.effects import Effect, OutcomeFacts, Quantity
from reporter.record.ranges import Count, ends, masked
from reporter.record.results import Results

# Differences share an axis only if none needs one this many times as long as another's.
MOST_UNEQUAL = 4


def measure_heading(
    results: Results,
    outcome: OutcomeFacts,
    q: Quantity,
    interval: bool = True,
    event: Statement | None = None,
) -> Statement:
    """Its name, time and unit."""
    named = timed_measure(results, outcome, q)
    points = q.measure == "risk_difference" or outcome.unit == "%"
    return say(
        "forest.measure" if interval else "forest.bare_measure",
        measure=say("forest.for_event", measure=named, event=event) if event else named,
        unit=None if q.is_ratio else say("forest.points") if points else outcome.unit,
    )


def event_compared(brief: Brief[Results], outcome: OutcomeFacts, q: Quantity) -> Statement | None:
    """What a hazard or risk is of. Under the end point's name, "higher" would read as longer survival."""
    if outcome.traits.summary != "curve" or q.measure == "rmst_difference":
        return None
    return say("forest.event" if brief.lexicon.event_of(outcome.label) else "forest.unnamed_event", o=outcome)


def timed_measure(results: Results, outcome: OutcomeFacts, q: Quantity) -> Statement:
    named = measure(results, outcome, q)
    return named if q.time is None else say("forest.timed", measure=named, time=q.time, unit=outcome.unit)


def higher_is_better(brief: Brief[Results], outcome: OutcomeFacts, q: Quantity) -> bool | None:
    """None unless the study or the label tells: a guess could point the wrong way."""
    if outcome.role == "negative_control" or not outcome.traits.has_events:
        return None
    if outcome.favorable:
        return True
    if brief.is_death(outcome) or brief.form(outcome) == "survival" or brief.lexicon.is_harm(outcome.label):
        return q.measure == "rmst_difference"
    return None


def sides(brief: Brief[Results], shown: Sequence[tuple[OutcomeFacts, Quantity]]) -> list[Statement]:
    """What lies left and right of no difference, for estimates of one group on one axis."""
    group, better = shown[0][1].group, {higher_is_better(brief, outcome, q) for outcome, q in shown}
    if ordered := [outcome for outcome, _ in shown if outcome.levels and not counts_up(outcome.levels)]:
        if len(shown) == 1 and brief.lexicon.scale(ordered[0].label, ordered[0].levels):
            ways = (toward(brief.lexicon, ordered[0], later) for later in (False, True))
            return [say("levels.side.worded", arm=group, more=more) for more in ways]
        ends_ = (held(ordered[0])[end] if len(shown) == 1 else None for end in (0, -1))
        return [
            say(f"levels.side.{side}", arm=group, level=end)
            for side, end in zip(("first", "last"), ends_, strict=True)
        ]
    # Only a treatment can be favored: nobody chooses a condition or a race.
    name = brief.record.groups[group].name
    if better in ({True}, {False}) and (not name or brief.lexicon.names_treated(name)):
        return [say("forest.favors", arm=arm) for arm in ((0, group) if True in better else (group, 0))]
    # Under a title such as "overall survival", "higher" alone would read as longer.
    risk = better == {False}
    return [say(f"forest.{side}", arm=group, risk=risk) for side in ("lower", "higher")]


def outcomes_by_axis(results: Results) -> list[list[tuple[OutcomeFacts, Quantity]]]:
    """Each outcome's headline, for one group at a time. Differences share an axis only if alike in unit and size."""
    axes: dict[object, list[tuple[OutcomeFacts, Quantity]]] = {}
    sizes: dict[str | None, list[list[float]]] = {}
    for outcome in (outcome for outcome in results.by_role if outcome.traits.summary != "categories"):
        leads = [finding.lead for finding in headlines(results, outcome)]
        size = _size_class(sizes.setdefault(outcome.unit, []), leads)
        for q in leads:
            unitless = q.is_ratio or q.measure == "risk_difference"
            unit = None if unitless and q.time is None else outcome.unit or outcome.name
            competing = outcome.has_competing and q.measure == "hazard_ratio"
            axes.setdefault(
                (
                    q.group,
                    results.scale(q),
                    unit,
                    competing,
                    size,
                    bool(outcome.levels),
                    measure_key(outcome, q),
                ),
                [],
            ).append((outcome, q))
    return list(axes.values())


def _size_class(classes: list[list[float]], leads: Sequence[Quantity]) -> int:
    """Adds the length of axis that one outcome needs to the first class of its like, and says which that is."""
    differences = [q for q in leads if isinstance(q, Effect) and not q.is_ratio]
    limits = [0, *(limit for q in differences if q.measure != "risk_difference" for limit in q.ci)]
    if not (length := max(limits) - min(limits)):
        return 0
    for index, lengths in enumerate(classes):
        if max(length, *lengths) <= MOST_UNEQUAL * min(length, *lengths):
            lengths.append(length)
            return index
    classes.append([length])
    return len(classes) - 1


def repeats_by_axis(results: Results, contrast: Contrast, rows: Sequence[Repeated]) -> list[list[Repeated]]:
    """An analysis that failed stands with the primary one."""
    axes: dict[object, list[Repeated]] = {}
    for row in rows:
        competing = (row.outcome if isinstance(row, Varied) else results.by_role[0]).has_competing
        q = row.effect or contrast.lead
        axes.setdefault((results.scale(q), competing and q.measure == "hazard_ratio"), []).append(row)
    return list(axes.values())


def events(results: Results, row: Repeated) -> list[Count]:
    """By arm; none if the record lacks them."""
    if row.facts.analysis == "primary":
        return [arm.events for arm in results.by_role[0].after if arm.events is not None]
    return row.facts.events


def show_events(results: Results, rows: Sequence[Repeated]) -> bool:
    """For every row that has numbers, or for none."""
    return all(events(results, row) for row in rows if row.facts.analyzed)


def compared(results: Results) -> Statement:
    return say("forest.compared" if len(results.groups) == 2 else "forest.compared_each")


def forest_notes(results: Results) -> list[Statement]:
    return [compared(results), say("forest.marks")]


def counts_heading(with_events: bool, weighted: bool) -> Statement:
    """Beside a weighted estimate, plain events and totals would invite a sum that does not come out."""
    return say(
        "forest.analyzed" if not with_events else "forest.unweighted_events" if weighted else "forest.events"
    )


def counts_notes(
    results: Results, weighted: bool, cells: Sequence[str], absent: str, of_variants: bool = False
) -> Items:
    if weighted:
        matching = results.design.matching
        every = all(
            level.bias_corrected for one in results.subgroups for level in one.levels if not level.failure
        )
        yield say(
            "forest.unweighted",
            corrected=bool(matching and matching.bias_corrected and every and not of_variants),
        )
    if of_variants and any(v.missing_covariates or v.added or v.dropped for v in results.sensitivity):
        if results.imputation or any(v.imputed for v in results.sensitivity):
            yield say("ladder.imputed")
    elif results.imputation:
        yield say("forest.imputed")
    if absent in cells:
        yield say("forest.not_estimable")


def interval_notes(rows: Sequence[tuple[Statement, Effect | None]]) -> Items:
    """Which of the named rows have score or exact intervals, unless all have the same kind."""
    if len(kinds := {e.interval for _, e in rows if e}) > 1:
        for kind in sorted(kinds - {"wald"}):
            names = [name for name, e in rows if e and e.interval == kind]
            # With more groups, a name stands for several rows.
            named = len(names) <= MOST_NAMED and all(e.group == 1 for _, e in rows if e)
            yield say("intervals.of_rows", kind=say(f"intervals.{kind}"), rows=names * named, n=len(names))


def weighs_repeats(results: Results, subgroups: bool) -> bool:
    """Sets that were all full in the primary analysis need not be when matching is repeated."""
    outcome, matching = results.by_role[0], results.design.matching
    if weighed(results, outcome):
        return True
    if not subgroups:
        return any(v.design and weighs(v.design) for v in results.sensitivity)
    ratio = matching and matching.ratio
    return bool(outcome.weighted and ratio) and any(
        level.bias_corrected
        or masked(*level.analyzed)
        or level.analyzed[0] != ends(level.analyzed[1])[0] * (ratio or 1)
        for one in results.subgroups
        for level in one.levels
        if level.analyzed
    )


def sexes(brief: Brief[Results], variable: VariableBalance) -> list[str]:
    """What no and yes stand for, if the variable is one such as "male sex"."""
    sex = brief.lexicon.sex(variable.label) if variable.yes_no else None
    return ["female" if sex == "male" else "male", sex] if sex else []


def subgroup_notes(results: Results) -> Items:
    yield say(
        "repeats.rematched" if results.design.matching else "repeats.apart", uneven=not _add_up(results)
    )
    if lacking := [subgroups.variable for subgroups in results.subgroups if subgroups.missing]:
        yield say("repeats.no_level", variables=lacking)
    if small := [s.fewest for s in results.subgroups for level in s.levels if level.failure == "too_small"]:
        yield say("repeats.too_small_note", n=small[0])


def _add_up(results: Results) -> bool:
    """Whether the subgroups' numbers give the overall ones, for each variable that leaves nobody out."""
    whole = [s.levels for s in results.subgroups if not (s.missing or any(v.failure for v in s.levels))]
    return all(
        not masked(total) and sum(counts[arm] for counts in parts) == total
        for levels in whole
        for arm, overall in enumerate(results.by_role[0].after)
        for total, parts in (
            (overall.n, [v.analyzed for v in levels]),
            (overall.events, [v.events for v in levels]),
        )
        if all(parts)
    )


def subgroup_losses(results: Results) -> Items:
    """Why fewer were analyzed than were eligible, if they were."""
    design, outcome = results.design, results.by_role[0]
    levels = [level for subgroups in results.subgroups for level in subgroups.levels]
    fewer = any(
        ends(analyzed)[1] < ends(eligible)[0]
        for level in levels
        for analyzed, eligible in zip(level.analyzed, level.eligible, strict=False)
    )
    lacking = outcome.lost or any(
        a.n != g.before for a, g in zip(outcome.before, results.groups, strict=True)
    )
    possible = {
        "unmatched": design.matching,
        "trimmed": design.trimming,
        "stratum": design.family == "stratification",
        "unshared": any(level.left_out for level in levels),
        "subset": results.g_methods and results.g_methods.subset,
        "no_outcome": lacking,
        "partners": lacking and design.matching,
    }
    found = [why for why in possible if possible[why]]
    if fewer and (reasons := [say(f"repeats.lost.{why}", first=why == found[0]) for why in found]):
        yield say("repeats.fewer", reasons=reasons)
