"""How the groups were made alike, and how that was checked."""

from reporter.findings import matched_on
from reporter.findings.methods.regression import regression
from reporter.findings.methods.shared import estimand, family, weighted
from reporter.findings.statements import Heading, Items, Statement, detail, say
from reporter.findings.ties import ties_matter
from reporter.record.design import DesignFacts, Matching
from reporter.record.results import Results

MOST_LISTED = 15
QUINTILES, NAMED_QUANTILES = 5, (4, 5, 10)


def making(results: Results) -> Items:
    design = results.design
    yield Heading(f"methods.headings.{design.family}")
    yield from _FAMILIES[design.family](results)
    yield from estimand(design)


def _matching(results: Results) -> Items:
    design, m = results.design, results.design.matching
    assert m
    if design.shape == "triplets":
        yield from matched_on.three_way(results, m)
        return
    on_score = m.distance != "mahalanobis"
    distance = say(f"methods.distance.{m.distance}")
    # A caliper on the logit names the distance already.
    implied = (
        design.method == "nearest"
        and m.distance == "score"
        and bool(m.caliper)
        and m.caliper_scale != "score"
    )
    yield say(
        f"methods.matching.algorithm.{design.method}",
        ratio=m.ratio,
        distance=None if implied else distance,
        replacement=say("methods.replacement", replace=m.replace),
        order=say(f"methods.order.{m.order}") if m.order else None,
        caliper=_caliper(m),
    )
    if design.method == "full":
        yield say("methods.matching.variable_ratio")
    if implied:
        yield detail("methods.matching.distance", distance=distance)
    if m.caliper and m.caliper_scale == "sd_logit":
        yield detail("methods.matching.caliper_width", width=design.caliper_width)
    if not on_score:
        n, every = len(m.mahalanobis_on), {v.name for v in results.variables if v.modeled}
        form = (
            "all" if n > 2 and set(m.mahalanobis_on) == every else "named" if n <= MOST_LISTED else "counted"
        )
        on = say("methods.matching.mahalanobis_on", form=form, variables=m.mahalanobis_on, n=n)
        yield (detail if form == "all" else say)("methods.matching.mahalanobis", on=on)
        if not (m.caliper or m.bias_corrected or design.trimming or m.order in ("largest", "smallest")):
            yield say("methods.matching.score_unused")
    yield from matched_on.methods(m)
    yield from _within_sets(results, m)
    yield from _ties(design, m)
    if m.bias_corrected:
        yield say(
            "sampling.corrected" if design.survey else "methods.matching.bias_correction",
            target=design.estimand.target,
            moments=say("methods.moments", n=m.moments),
        )
        if design.logit_gap:
            yield detail(
                "methods.matching.bias", size=abs(design.logit_gap), averaged=bool(results.imputation)
            )
    if spread := next((o.seed_spread for o in results.by_role if o.seed_spread), None):
        told = any(ties_matter(results, o) for o in results.outcomes)
        yield (say if told else detail)("methods.matching.repeated", n=spread.seeds)


def _caliper(m: Matching) -> Statement:
    """Three digits say all that matters of one that was copied from other software."""
    if m.caliper is None:
        return say("methods.caliper.none")
    return say(f"methods.caliper.{m.caliper_scale}", width=float(f"{m.caliper:.3g}"))


def _within_sets(results: Results, m: Matching) -> Items:
    design, several = results.design, (m.ratio or 0) > 1
    if design.method == "optimal":
        yield detail("methods.matching.optimum_of_sets" if several else "methods.matching.optimum_of_pairs")
    elif several and not m.replace:
        yield detail("methods.matching.rounds", ratio=m.ratio)
    if several and m.short_sets:
        yield say("methods.matching.short_sets", ratio=m.ratio)
    if m.ratio != 1:
        tell = say if weighted(results) else detail
        yield tell(
            "methods.matching.weights",
            target=design.estimand.target,
            varied=not m.ratio or bool(m.short_sets),
        )
    elif m.replace:
        yield say("methods.matching.reuse")


def _ties(design: DesignFacts, m: Matching) -> Items:
    if design.method != "nearest" and m.distance != "mahalanobis" and not m.calipers:
        yield detail("methods.matching.uncrossed")
    yield detail("methods.matching.least_used" if m.replace else "methods.matching.ties")


def _weighting(results: Results) -> Items:
    w, aim = results.design.weighting, results.design.estimand.target
    assert w
    generalized = aim == "ato" and len(results.groups) > 2
    yield say(f"methods.weighting.weights.{'generalized' if generalized else aim}")
    if w.stabilized:
        yield say("methods.weighting.stabilized")
    if w.truncate:
        percent = 100 * w.truncate
        yield say("methods.weighting.truncated", low=percent, high=100 - percent, n=w.truncated)
    else:
        yield (detail if aim == "ato" else say)("methods.weighting.untruncated")


def _cuts(results: Results) -> Items:
    design = results.design
    n, asked, treated_only = len(design.strata), design.strata_asked or 0, design.estimand.target == "att"
    if design.strata_exact:
        yield say("methods.stratification.exact", see=["strata"], n=n)
        return
    cuts = say("methods.quantiles", n=asked)
    slots = {"n": n, "cuts": cuts, "asked": asked, "treated_only": treated_only}
    yield say(f"methods.stratification.{'strata' if n == asked else 'tied'}", see=["strata"], **slots)
    if n != asked:
        yield detail("methods.stratification.fewer", **slots)
    if design.strata_chosen and asked > QUINTILES:
        used = cuts if asked in NAMED_QUANTILES else None
        yield (say if n == asked else detail)(
            "methods.stratification.chosen", cuts=used, imputed=bool(results.imputation)
        )


def _stratification(results: Results) -> Items:
    design = results.design
    yield from _cuts(results)
    if unused := sum(not stratum.used for stratum in design.strata):
        yield say("methods.stratification.unused", n=unused, imputed=bool(results.imputation))
    yield say(
        "methods.stratification.weights", target=design.estimand.target, fewer=bool(design.estimand.loss)
    )


def _adjustment(results: Results) -> Items:
    score = say(f"methods.distance.{results.design.adjusts_for}")
    yield say("methods.adjustment", score=score, several=len(results.outcomes) > 1)


_FAMILIES = {
    "matching": _matching,
    "weighting": _weighting,
    "stratification": _stratification,
    "adjustment": _adjustment,
    "regression": regression,
}


def balance(results: Results) -> Items:
    design, rule = results.design, results.balance_rule
    kinds = {variable.kind for variable in results.variables}
    key = "compared" if design.balances else "described"
    yield say(f"methods.balance.{key}", design=family(design), threshold=rule.threshold)
    if len(results.groups) > 2:
        yield say("methods.balance.largest")
    if design.gap_left and design.logit_gap:
        yield detail("methods.balance.gap", size=abs(design.logit_gap), averaged=bool(results.imputation))
    if rule.denominator != "pooled":
        yield detail(f"methods.balance.{rule.denominator}")
    yield from (detail(f"methods.balance.{kind}") for kind in ("categorical", "continuous") if kind in kinds)
