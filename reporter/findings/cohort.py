"""From the data set to the sample that was compared."""

from collections.abc import Iterator, Sequence

from reporter.findings import imputation, matched_on, people, sampling
from reporter.findings.brief import Brief
from reporter.findings.differences import by_chance, undecided_in
from reporter.findings.estimates import weighs
from reporter.findings.statements import Items, Paragraph, Statement, detail, pointer, say
from reporter.findings.terms import arms, criterion, is_age, only_bound, only_values, other_treatments, values
from reporter.record.cohort import Criterion, Exclusion
from reporter.record.ranges import Count, exact, masked, middle, withheld
from reporter.record.results import Record, Results

MOST_NAMED = 5
# Among fewer people, differences beyond any usual threshold are mostly chance.
TOO_FEW_TO_COMPARE = 50
# Within sets, weights that cost less than this share of a group are a detail.
MUCH_LOST = 0.25
NEXT_TO_NONE = 0.01  # of a group


def by_group(results: Results, counts: Sequence[Count | None]) -> list[Statement]:
    """ "24 users" and "1 nonuser", from counts by arm."""
    return [say("who.group", n=counts[arm] or 0, arm=arm) for arm in arms(results)]


def divided(results: Results) -> list[Statement]:
    """ "24 took statins" and "30 did not"."""
    return [say("who.predicate", n=results.groups[arm].before, arm=arm) for arm in arms(results)]


def exclusions(brief: Brief[Record]) -> Items:
    """Each reason with its count. A missing value is never called ineligibility."""
    flow = brief.record.flow
    if reasons := [term for step in flow.exclusions if step.n for term in _reasons(brief, step)]:
        yield say(
            "who.excluded_masked" if masked(flow.read) and masked(flow.analysed) else "who.excluded",
            see=["flow"],
            read=flow.read,
            reasons=reasons,
            left=flow.analysed,
            others=brief.read_others,
        )


def _reasons(brief: Brief[Record], step: Exclusion) -> Iterator[Statement]:
    if step.criterion and masked(step.n, step.unknown) and step.unknown:
        yield say("who.reason.unmet_or_unknown", n=step.n, criterion=criterion(step.criterion))
    elif step.criterion:
        if unmet := step.n - step.unknown:
            yield _unmet(brief, unmet, step.criterion)
        if step.unknown:
            yield say("who.reason.unknown", n=step.unknown, label=step.criterion.variable)
    elif step.reason == "missing_covariates":
        lacking = sorted(
            ((n, label) for label, n in step.by_variable.items() if n), key=lambda one: -middle(one[0])
        )
        hidden = masked(*(n for n, _ in lacking))
        if len(lacking) == 1 or (lacking and not hidden and lacking[0][0] == step.n):
            yield say("who.reason.unknown", n=step.n, label=lacking[0][1])
        elif not lacking or hidden:
            yield say("who.reason.incomplete", n=step.n)
        else:
            yield say("who.reason.incomplete_most", n=step.n, label=lacking[0][1])
    elif step.name:
        yield say("who.reason.named", n=step.n, name=step.name)
    else:
        facts = brief.record.flow.definitions
        yield say(
            f"who.reason.{step.reason}",
            column=facts.column,
            n=step.n,
            f=facts.landmark,
            values=other_treatments(step),
        )


def _unmet(brief: Brief[Record], n: Count, required: Criterion) -> Statement:
    if bound := only_bound(required):
        key, limit = bound
        return say(
            f"who.reason.{'aged' if is_age(brief, required) else 'beyond'}.{key}",
            n=n,
            c=required,
            limit=limit,
        )
    if allowed := only_values(required):
        return say("who.reason.other_value", n=n, c=required, values=values(allowed))
    return say("who.reason.unmet", n=n, criterion=criterion(required))


def cohort(brief: Brief[Results]) -> Items:
    results = brief.record
    yield Paragraph("cohort")
    yield from (excluded := list(exclusions(brief)))
    groups = divided(results)
    if excluded:
        yield say("who.groups", groups=groups)
    else:
        yield say("who.cohort", see=["flow"], n=results.n.analysed, groups=groups)
    yield from people.described(brief)
    yield from people.doubt_of_adults(brief)
    yield from sampling.in_cohort(brief)
    yield from _incomplete(brief)
    if results.imputation:
        yield from imputation.in_cohort(brief)


def _lacking(results: Results) -> float:
    return middle(sum(step.n for step in results.flow.exclusions if step.reason == "missing_covariates"))


def describes_incomplete(results: Results) -> bool:
    """A table of very few would print single people's values."""
    return _lacking(results) >= people.FEWEST_UNMATCHED


def _incomplete(brief: Brief[Results]) -> Items:
    results = brief.record
    if not any(variable.incomplete for variable in results.variables):
        return
    imbalanced, see = results.imbalanced("incomplete"), ["incomplete"]
    differing = [v for v in imbalanced if (c := v.incomplete) and c.size >= by_chance(c.arms[0].n)]
    unclear = undecided_in(results, "incomplete") or (imbalanced and not differing)
    if unclear or _lacking(results) < TOO_FEW_TO_COMPARE:
        yield pointer("who.incomplete.pointer", *see)
    elif not differing:
        yield say("who.incomplete.alike", see=see)
    elif shown := list(people.set_apart(brief, differing, "incomplete", see=see)):
        yield from shown
    elif len(imbalanced) <= MOST_NAMED:
        yield say("who.incomplete.named", see=see, variables=imbalanced)
    else:
        yield say("who.incomplete.counted", see=see, n=len(imbalanced))


def sample(brief: Brief[Results]) -> Items:
    """Whom the design kept, and with what weight."""
    results = brief.record
    design, (control, treated, *_) = results.design, results.groups
    if design.trimming and any(design.trimming.excluded):
        yield say("who.trimmed", groups=by_group(results, design.trimming.excluded))
    if design.shape == "triplets":
        yield matched_on.triplets(results, "who.matched")
    elif matching := design.matching:
        whole = "all" if treated.after == treated.before else "some"
        slots = {
            "n": treated.after,
            "of": treated.before,
            "share": treated.after / treated.before,
            "used": control.after,
            "uses": matching.most_uses if matching.replace and not masked(matching.most_uses) else 1,
            "pool": None if control.after == control.before else control.before,
        }
        yield say(
            f"who.matched.{whole}.{'pairs' if design.shape == 'pairs' else 'sets'}",
            see=["unmatched"],
            **slots,
        )
        lost = treated.before - treated.after
        if middle(lost) >= NEXT_TO_NONE * middle(treated.before):
            n = None if masked(lost) else lost
            yield from people.set_apart(brief, people.unmatched_differences(results), "unmatched", n=n)
        if matching.short_sets and not masked(matching.short_sets):
            yield say("who.short_sets", n=matching.short_sets, ratio=matching.ratio)
    if design.matching:
        yield from matched_on.combinations(design.matching)
    if any(not stratum.used for stratum in design.strata):
        yield say("who.in_strata", groups=by_group(results, [group.after for group in results.groups]))
    if design.weighted and design.balances and not any(withheld(g.effective_size) for g in results.groups):
        yield from _weights(results)


def _weights(results: Results) -> Items:
    """What they cost each group."""
    design, groups = results.design, results.groups
    costly = [
        a
        for a in arms(results)
        if middle(groups[a].effective_size) < (1 - MUCH_LOST) * middle(groups[a].after)
    ]
    shown = costly if costly and design.matching else arms(results)
    terms = [say("who.effective", n=groups[arm].effective_size, arm=arm) for arm in shown]
    if design.weighting or weighs(design):
        tell = say if design.weighting or costly else detail
        yield tell("who.effective_sizes", see=["weights"], sizes=terms, reduced=shown == costly)
    if design.weighting and design.estimand.target != "ato" and not results.min_cell:
        heaviest = max(exact(arm.maximum) for arm in design.weighting.by_arm)
        lost = design.weighting.censoring and any(outcome.lost for outcome in results.outcomes)
        yield detail("who.treatment_weights" if lost else "who.weights", heaviest=heaviest)
