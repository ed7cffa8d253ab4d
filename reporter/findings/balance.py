"""How alike the groups were, before and after the design."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from reporter.findings import cohort, group_tests, imputation, people
from reporter.findings.brief import Brief
from reporter.findings.cohort import MOST_NAMED
from reporter.findings.differences import NEGLIGIBLE, largest, undecided_in
from reporter.findings.statements import Items, Paragraph, Statement, detail, pointer, say
from reporter.findings.terms import arms
from reporter.record.balance import Difference, VariableBalance
from reporter.record.ranges import masked, middle
from reporter.record.regression import Regressions
from reporter.record.results import Results

SHOWN = ("baseline", "love")
# Beyond this factor, variances differ too much for equal means to make two groups alike (rubin2001design).
VARIANCE_FACTOR, SLIGHT_FACTOR = 2, 1.25
SKEWED_GAP = 0.15  # enough for a skewed covariate, even where chance could explain it
TELLING_MEDIANS = 0.15  # of an SD
WIDER = 1.2  # the ratio of SDs that describes how two distributions differ
# Cumulative distributions differ if they lie this far apart, and further than chance would put them in 1 of 20 samples.
DISTRIBUTION_GAP, KOLMOGOROV = 0.1, 1.36
BEYOND_CHANCE = 3.5  # standard errors, among the many differences within strata
MOST_GAPS, MOST_SIZED = 2, 3


def after(results: Results) -> Statement:
    """Which sample a claim of balance is about."""
    design = results.design
    return say(
        "alike.after.corrected"
        if design.matching and design.matching.bias_corrected
        else f"alike.after.{design.family}"
    )


def with_size(variable: VariableBalance, difference: Difference | None) -> Statement:
    return say(
        "alike.disjoint" if difference and difference.disjoint else "alike.sized", v=variable, smd=difference
    )


def balance(brief: Brief[Results]) -> Items:
    results = brief.record
    yield Paragraph("balance")
    yield from _before(brief)
    yield from group_tests.c_statistic(results)
    yield from cohort.sample(brief)
    if results.design.balances:
        yield from _after(brief)
    if results.imputation:
        yield from imputation.in_balance(brief)
    asked = results.analyses.get("regression")
    if isinstance(asked, Regressions) and any(
        m.chosen == "imbalanced" and not (m.covariates or m.incomplete) for m in asked.models
    ):
        yield say("regress.results.balanced", averaged=bool(results.imputation))
    yield pointer("pairwise.pointer", "pairwise")
    yield from _overlap(brief)
    yield pointer(
        "alike.further" if results.design.balances else "alike.distributions",
        "diagnostics",
        "strata-balance",
        "overlap",
        "qq",
        "box",
    )


def _before(brief: Brief[Results]) -> Items:
    results = brief.record
    count, total = len(results.imbalanced("before")), len(results.variables)
    opening, see = say(f"who.before.{results.design.family}"), () if results.design.balances else SHOWN
    if undecided_in(results, "before"):
        key = "at_least" if count else "masked"
    else:
        key = "none" if not count else "every" if count == total else "counted"
    # A few are named, and need no count.
    if counted := key in ("none", "masked") or (key != "at_least" and count > people.MOST_DIFFERENCES):
        yield say(f"alike.before.{key}", see=see, opening=opening, n=count, of=total)
    yield from people.differed(brief, None if counted else opening, () if counted else see)
    if outside := [v for v in results.imbalanced("before") if not v.modeled and not results.design.balances]:
        yield say("alike.unadjusted", variables=outside)


def _after(brief: Brief[Results]) -> Items:
    results = brief.record
    imbalanced, hidden, opening = results.imbalanced("after"), undecided_in(results, "after"), after(results)
    worst = largest(variable.after for variable in results.variables)
    spread, shape = unlike_beyond_means(results)
    if len(imbalanced) > MOST_NAMED:
        terms = [with_size(v, v.after) for v in imbalanced[:MOST_SIZED]]
        yield say(
            "alike.many_left",
            see=SHOWN,
            opening=opening,
            n=len(imbalanced),
            of=len(results.variables),
            terms=terms,
        )
    elif len(imbalanced) == 1 and worst and not (worst.disjoint or hidden):
        key = "one_left" if results.variables[2:] and not (spread or shape) else "sole_left"
        yield say(
            f"alike.{key}",
            see=SHOWN,
            opening=opening,
            v=imbalanced[0],
            smd=imbalanced[0].after,
            still=_still(results),
        )
    elif imbalanced:
        terms = [with_size(v, v.after) for v in imbalanced]
        yield say("alike.left", see=SHOWN, opening=opening, variables=terms, n=len(terms))
    elif not hidden and worst and len(results.variables) == 1:
        yield say(
            "alike.sole",
            see=SHOWN,
            opening=opening,
            v=results.variables[0],
            smd=worst,
            mean=bool(spread or shape),
        )
    elif not hidden and worst and not masked(worst.smd) and worst.size < NEGLIGIBLE:
        by_design = results.design.family == "weighting" and results.design.estimand.target == "ato"
        yield say("alike.exact", see=SHOWN, opening=opening, by_design=by_design)
    elif (
        not hidden
        and worst
        and not masked(worst.smd)
        and round(worst.size, 2) >= results.balance_rule.threshold
    ):
        closest = next(v for v in results.variables if v.after is worst)
        yield say(
            "alike.narrowly", see=SHOWN, opening=opening, v=closest, threshold=results.balance_rule.threshold
        )
    elif not hidden:
        key, smd = "all_means" if spread or shape else "all", (worst and worst.smd) or 0.0
        yield say(
            f"alike.{key}",
            see=SHOWN,
            opening=opening,
            smd=smd,
            already=not (results.imbalanced("before") or undecided_in(results, "before")),
            threshold=results.balance_rule.threshold,
        )
    if hidden:
        yield _withheld(results, hidden, opening, () if imbalanced else SHOWN)
    # Only of a difference whose direction the text has given.
    told = results.imbalanced("before")[: people.MOST_DIFFERENCES]
    if turned := [v for v in imbalanced[:MOST_NAMED] if v in told and _reversed(results, v)]:
        traits, others = people.directed(brief, turned, "after", (1, 0))
        if not others:
            yield say(
                "alike.turned",
                contrast=people.between_groups(traits),
                n=len(turned),
                what=named(turned),
            )
        elif terms := people.terms(turned, "after", (1, 0)):
            yield say("alike.reversed", terms=terms)
    if results.groups[2:] and imbalanced:
        yield from people.mean_range(imbalanced[0])
    if worse := made_worse(results):
        before, every = (
            say(f"who.before.{results.design.family}"),
            worse == imbalanced and not (turned or hidden or results.groups[2:]),
        )
        yield say("alike.worse", what=named(worse), n=len(worse), every=every, before=before)
    yield from _uncorrected(results, ["uncorrected"])
    if unlike := unlike_within_strata(results):
        yield say("alike.within_strata", see=["strata-balance"], what=named(unlike))
    if results.design.gap_left:
        yield say(f"alike.score_gap.{results.design.family}", slightly=not results.design.gap_wide)
    if unlike := spread or shape:
        yield _beyond_means(results, unlike, bool(spread))


def _still(results: Results) -> bool:
    """Whether all that is imbalanced had been so before."""
    return all(v in results.imbalanced("before") for v in results.imbalanced("after")) and not worsened(
        results
    )


def _withheld(
    results: Results, hidden: list[VariableBalance], opening: Statement, see: Sequence[str]
) -> Statement:
    rest = len(hidden) < len(results.variables) and not results.imbalanced("after")
    key, threshold = "alike.all_shown" if rest else "alike.masked", results.balance_rule.threshold
    return say(key, see=see, opening=opening, what=named(hidden), n=len(hidden), threshold=threshold)


def medians_apart(results: Results, unlike: list[VariableBalance]) -> list[float]:
    """Of one skewed covariate in two groups, the treated first, if they differ although the means do not."""
    first, *others = unlike
    medians: list[Any] = people.centers(first, first.after) if first.summary == "median" else []
    if (
        others
        or not len(set(medians)) == len(results.groups) == 2
        or None in medians
        or masked(*medians, first.scale)
    ):
        return []
    return medians[::-1] if max(medians) - min(medians) >= TELLING_MEDIANS * first.scale else []


def _beyond_means(results: Results, unlike: list[VariableBalance], by_variance: bool) -> Statement:
    """Of one covariate and two groups, which group varied more, if that is how they differed."""
    (first, *others), what = unlike, named(unlike)
    if medians := medians_apart(results, unlike):
        return say("alike.medians", v=first, values=medians)
    also = bool(results.imbalanced("after"))
    sds: list[Any] = [arm.sd for arm in first.after.arms] if first.after else []
    if not others and len(sds) == 2 and None not in sds and not masked(*sds) and max(sds) >= WIDER * min(sds):
        wider, values = sds.index(max(sds)), sorted(sds, reverse=True)
        return say("alike.spread", what=what, v=first, wider=wider, values=values, also=also)
    if by_variance:
        return say(
            "alike.spreads", what=what, also=also, n=len(unlike), factor=max(map(_variance_factor, unlike))
        )
    return say("alike.shape", see=["diagnostics"], what=what, n=len(unlike))


def _reversed(results: Results, variable: VariableBalance) -> bool:
    """The text gives absolute differences, which a reader takes to point the way that they did before."""
    signed = [c.smd for c in (variable.before, variable.after) if c and c.smd and not masked(c.smd)]
    told = len(results.groups) == 2 and variable in results.imbalanced("before")
    return told and len(signed) == 2 and signed[0] * signed[1] < 0


def made_worse(results: Results) -> list[VariableBalance]:
    """Imbalanced covariates in which the groups had been clearly more alike before the design."""
    return [
        v
        for v in results.imbalanced("after")
        if v.before
        and v.after
        and not (v.before.disjoint or masked(v.before.smd))
        and v.after.size - v.before.size >= results.balance_rule.threshold / 2
    ]


def unlike_beyond_means(results: Results) -> tuple[list[VariableBalance], list[VariableBalance]]:
    """Balanced covariates whose variances differed, and those whose distributions did beyond chance."""
    spread, shape, imbalanced = [], [], results.imbalanced("after")
    sizes = [middle(group.effective_size) for group in results.groups]
    chance = KOLMOGOROV * math.sqrt(2 / max(1, min(sizes)))
    # In a large study, a smaller factor is no chance, and the tails of age can carry much of the risk.
    slight = min(
        max(SLIGHT_FACTOR, math.exp(BEYOND_CHANCE * 2 / math.sqrt(max(1, min(sizes))))), VARIANCE_FACTOR
    )
    for v in (v for v in results.variables if v not in imbalanced and v.kind == "continuous"):
        gap = v.after.ks if v.after else None
        if _variance_factor(v) > (slight if v.summary != "median" else VARIANCE_FACTOR):
            spread.append(v)
        elif gap and not masked(gap) and gap >= max(DISTRIBUTION_GAP, min(chance, _sure_gap(v))):
            shape.append(v)
    return spread, shape


def only_slightly(spread: list[VariableBalance]) -> bool:
    """Whether none of their variances differed twofold."""
    return all(_variance_factor(v) <= VARIANCE_FACTOR for v in spread)


def _sure_gap(v: VariableBalance) -> float:
    """A few extreme values can even out the means of a skewed covariate, while most people still differ."""
    return SKEWED_GAP if v.summary == "median" else 1


def _variance_factor(v: VariableBalance) -> float:
    """The larger variance over the smaller, or 1 if it is not known."""
    ratio = v.after.variance_ratio if v.after else None
    return max(ratio, 1 / ratio) if ratio and not masked(ratio) else 1


def unlike_within_strata(results: Results) -> list[VariableBalance]:
    """Covariates that differed in some stratum by more than chance would make them, although that may cancel out."""
    sizes = [[middle(n) for n in stratum.n] for stratum in results.design.strata if stratum.used]
    if len(results.groups) > 2 or results.imputation or results.min_cell:
        return []
    least = [max(results.balance_rule.threshold, BEYOND_CHANCE * math.sqrt(1 / a + 1 / b)) for a, b in sizes]
    beyond = [
        d.size
        for v in results.variables
        if v.kind != "categorical"
        for d, limit in zip(v.by_stratum, least, strict=False)
        if d.size >= limit and not d.disjoint
    ]
    worst = {
        v.name: max((d.size for d in v.by_stratum if not d.disjoint), default=0) for v in results.variables
    }
    # None is singled out while the table shows a larger difference in another.
    found = [v for v in results.variables if beyond and worst[v.name] >= min(beyond)]
    return sorted(found, key=lambda v: -worst[v.name])


def named(variables: list[VariableBalance]) -> Statement:
    """By name if they are few."""
    return (
        say("alike.names", variables=variables)
        if len(variables) <= MOST_NAMED
        else say("alike.count", n=len(variables))
    )


def worsened(results: Results) -> bool:
    """Whether the bias correction left more covariates imbalanced than it found."""
    known = any(v.uncorrected for v in results.variables) and not undecided_in(results, "uncorrected")
    return (
        known
        and not undecided_in(results, "after")
        and len(results.imbalanced("after")) > len(results.imbalanced("uncorrected"))
    )


def _uncorrected(results: Results, see: list[str]) -> Iterator[Statement]:
    """The balance of the matches themselves, where weights have corrected them."""
    if (worst := largest(variable.uncorrected for variable in results.variables)) is None:
        return
    count = len(results.imbalanced("uncorrected"))
    if worsened(results):
        yield say("alike.uncorrected.worsened", see=see, n=count)
    elif count and results.imbalanced("uncorrected") == results.imbalanced("after") and worst.smd:
        # To name them again would suggest that the correction had balanced them.
        yield say("alike.uncorrected.largest", see=see, smd=worst.smd)
    elif count:
        what = named(earlier := results.imbalanced("uncorrected"))
        yield say(
            "alike.uncorrected.left", see=see, n=count, what=what, smd=None if worst.disjoint else worst
        )
        new = [v for v in results.imbalanced("after") if v not in earlier]
        if new and see and not undecided_in(results, "uncorrected"):
            yield say("alike.uncorrected.introduced", what=named(new), n=len(new))
    else:
        yield detail("alike.uncorrected.largest", see=see, smd=worst.smd or 0.0)


def only_spare_controls(results: Results) -> bool:
    """Estimates for the treated need no counterpart for a control."""
    outside = results.overlap.outside
    return results.design.estimand.target == "att" and bool(outside[0]) and not any(outside[1:])


def _overlap(brief: Brief[Results]) -> Items:
    results = brief.record
    if (
        results.overlap.poor and results.groups[2:] and any(results.overlap.outside)
    ):  # The counts are of one score among several.
        yield say("alike.partial_overlap")
    elif results.overlap.poor and any(outside := results.overlap.outside):
        groups = [
            say("alike.outside", n=outside[arm], of=results.groups[arm].before, arm=arm)
            for arm in arms(results)
            if outside[arm]
        ]
        yield (detail if only_spare_controls(results) else say)("alike.poor_overlap", groups=groups)
    elif results.overlap.poor:
        yield say("alike.extreme_scores")
    gaps = [(v, gap) for v in results.variables for gap in v.uncovered]
    if results.min_cell or len(gaps) > MOST_GAPS:
        if gaps:
            yield say("alike.uncovered.some", what=named([v for v in results.variables if v.uncovered]))
        return
    for variable, gap in gaps:
        yield say(
            f"alike.uncovered.{gap.side}",
            v=variable,
            gap=gap,
            age=brief.lexicon.role(variable.label, results.people) == "age",
        )


def _although(results: Results) -> Statement | None:
    """Or small standardized differences would be read as groups that were alike."""
    spread, shape = unlike_beyond_means(results)
    if not shape and only_slightly(spread):
        return None
    if medians := medians_apart(results, spread + shape):
        return say("alike.although.medians", v=(spread + shape)[0], values=medians)
    return say("alike.although.distributions", what=named(spread + shape), n=len(spread + shape))


def in_abstract(brief: Brief[Results]) -> Iterator[Statement]:
    results = brief.record
    if not results.design.balances:
        return
    count, hidden, opening = len(results.imbalanced("after")), undecided_in(results, "after"), after(results)
    if results.g_methods:  # whose abstract has not yet mentioned weights
        opening = say("alike.after.inverse")
    worst, total = largest(variable.after for variable in results.variables), len(results.variables)
    if count and (hidden or not worst or worst.disjoint):
        yield say(f"alike.brief.{'at_least' if hidden else 'counted'}", opening=opening, n=count, of=total)
    elif count == 1 and total > 2 and not any(unlike_beyond_means(results)):
        yield say("alike.brief.one_left", opening=opening, v=results.imbalanced("after")[0], smd=worst)
    elif count:
        yield say(
            "alike.brief.left",
            opening=opening,
            n=count,
            of=total,
            smd=worst,
            what=named(results.imbalanced("after")) if count <= MOST_SIZED else None,
            still=_still(results),
        )
    elif hidden:
        yield _withheld(results, hidden, opening, ()).or_else(2)
    else:
        key = "all_averaged" if imputation.sometimes_imbalanced(results) else "all" if total > 1 else "sole"
        yield say(
            f"alike.brief.{key}",
            opening=opening,
            although=_although(results),
            v=results.variables[0],
            threshold=results.balance_rule.threshold,
        )
    earlier = {v.name for v in results.imbalanced("uncorrected")}
    # Beside an imbalance that remains, the reader would lose track of which is which.
    if (earlier and not count) or worsened(results):
        yield from (
            statement.or_else(3 if worsened(results) else 6) for statement in _uncorrected(results, [])
        )
