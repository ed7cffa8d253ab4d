"""Estimates by Rubin's rules, and the description of each outcome that stands beside them."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cache
from statistics import fmean
from typing import Any

import numpy as np

from reporter import methods
from reporter.analysis.arms import at_risk, censoring_marks, drawn_steps
from reporter.analysis.bands import CERTAIN, Band, median_time, median_without_limits
from reporter.analysis.design import Designed
from reporter.analysis.effects import numbers_needed, observe
from reporter.analysis.imputation.averages import aligned, average
from reporter.analysis.observed import Observed
from reporter.errors import NotEstimable
from reporter.record.balance import Difference
from reporter.record.effects import ArmOutcome, Curve, Effect, MedianTime, OutcomeFacts, Quantity, Risk, Test
from reporter.record.ranges import exact
from reporter.record.results import Results
from reporter.stats.arrays import Bools, Floats
from reporter.stats.inference import Z95, Estimate, critical_value, wald, wald_ratio
from reporter.stats.pooling import Pooled, pool_signed_tests, pool_tests, rubin, rubin_margins

SIGNED_BY = {"logrank": "cox", "gray": "fine_gray"}


def identity(quantity: Quantity) -> Hashable:
    return tuple(getattr(quantity, name) for name in Quantity.model_fields)


def pool_effects(records: Sequence[Results]) -> tuple[list[Effect], dict[Hashable, float]]:
    """With each estimate's share of variance between data sets.

    What some data set could not estimate is not pooled: the others alone would be a biased selection.
    """
    effects, shares = [], {}
    for same in aligned((record.effects for record in records), identity):
        if len(same) == len(records):
            effects.append(pool_effect(same))
            shares[identity(same[0])] = _rubin(same).between_share
    return effects, shares


def pool_effect(same: list[Effect]) -> Effect:
    """Imputation cannot touch a crude comparison, which keeps its own degrees of freedom."""
    return same[0] if all(e == same[0] for e in same) else _effect(same, _rubin(same))


def _rubin(same: list[Effect]) -> Pooled:
    errors = [e.se for e in same if e.se is not None]
    values = [math.log(e.estimate) if e.is_ratio else e.estimate for e in same]
    return rubin(values, errors, average([exact(e.df) for e in same]))


def _side_by_side(same: list[Effect], pooled: Estimate) -> Estimate:
    """Score and exact intervals are lopsided, so each side is pooled with the standard error that it implies."""
    ratio = same[0].is_ratio
    values, *limits = (np.log if ratio else np.asarray)([[e.estimate, *e.ci] for e in same]).T
    critical, df = np.array([critical_value(exact(e.df)) for e in same]), average([exact(e.df) for e in same])
    # A difference of 100 points has no margin on one side.
    errors = np.maximum(np.abs(limits - values) / critical, 0.01 * (pooled.se or 0))
    sides = (rubin(values.tolist(), side.tolist(), df) for side in errors)
    low, high = ((wald_ratio if ratio else wald)(side.value, side.se, side.df) for side in sides)
    ci = (low.ci[0], high.ci[1]) if ratio else (max(low.ci[0], -1), min(high.ci[1], 1))
    return replace(pooled, ci=ci, p=(low if values.mean() > 0 else high).p)


def _effect(same: list[Effect], pooled: Pooled) -> Effect:
    first = same[0]
    result = (wald_ratio if first.is_ratio else wald)(pooled.value, pooled.se, pooled.df)
    if any(e.interval != "wald" for e in same):
        result = _side_by_side(same, result)
    p_values = [e.p for e in same if e.p is not None]
    p = result.p if len(p_values) == len(same) else None
    if methods.estimator(first.method).own_test:
        p = pool_signed_tests(p_values, [e.estimate - e.null for e in same])
    boundary = all(e.on_boundary for e in same)
    return average(
        same, estimate=result.value, se=result.se, ci=result.ci, p=p, df=result.df, on_boundary=boundary
    )


def pool_outcome(
    index: int, records: Sequence[Results], designs: Sequence[Designed], effects: list[Effect]
) -> OutcomeFacts:
    outcomes = [record.outcomes[index] for record in records]
    name, weighted = outcomes[0].name, any(o.weighted for o in outcomes)
    # The curves end where the first of them does, and so do the ticks.
    ticks = min((o.ticks for o in outcomes), key=lambda ticks: ticks[-1:])
    datasets = cache(lambda: [observe(designed, name) for designed in designs])
    before, after = [], []
    for arm in range(len(outcomes[0].after)):
        arms = [o.after[arm] for o in outcomes]
        if any(o.ticks != ticks for o in outcomes):
            arms = [_at_ticks(one, data, arm, ticks) for one, data in zip(arms, datasets(), strict=True)]
        median = _median(datasets(), arm) if all(one.median for one in arms) else None
        after.append(_arm(arms, outcomes[0], weighted).model_copy(update={"median": median}))
        # Imputation cannot touch the groups before the design.
        before.append(next(o.before[arm] for o in outcomes if o.ticks == ticks))
    losses: dict[str, Difference] = {}
    if any(o.balance_after_loss for o in outcomes):
        losses = average(
            [o.balance_after_loss or _balance(r) for o, r in zip(outcomes, records, strict=True)]
        )
    own = [effect for effect in effects if effect.outcome == name]
    return average(
        outcomes,
        before=before,
        after=after,
        ticks=ticks,
        balance_after_loss=losses,
        tests=[_test(same, name, records) for same in aligned((o.tests for o in outcomes), _which_test)],
        numbers_needed=numbers_needed(own, outcomes[0].methods),
        inestimable=[average(same) for same in aligned((o.inestimable for o in outcomes), identity)],
    )


def _balance(record: Results) -> dict[str, Difference]:
    return {
        v.name: Difference(smd=v.after.smd, disjoint=v.after.disjoint) for v in record.variables if v.after
    }


def _which_test(test: Test) -> Hashable:
    return test.name, test.group


def _test(same: list[Test], outcome: str, records: Sequence[Results]) -> Test:
    # Each data set splits follow-up at its own time, if at all.
    same = [test.model_copy(update={"periods": []}) for test in same]
    p_values = [test.p for test in same if test.p is not None]
    if len(p_values) == len(records):
        # The log-rank score has the sign of the log hazard ratio.
        ratios = [
            e
            for r in records
            for e in r.estimates(outcome)
            if (e.method, e.group) == (SIGNED_BY.get(same[0].name), same[0].group)
        ]
        if len(ratios) == len(records):
            return average(same, p=pool_signed_tests(p_values, [e.estimate - 1 for e in ratios]))
        return average(same, p=pool_tests(p_values, max(1, round(fmean(test.df or 1 for test in same)))))
    return average(
        same, p=None, slope=None, reason=average([test.reason for test in same if test.reason] or ["too_few"])
    )


def _at_ticks(found: ArmOutcome, data: Observed, arm: int, ticks: list[float]) -> ArmOutcome:
    curve = found.curve and found.curve.model_copy(update={"at_risk": at_risk(data, arm, ticks)})
    return found.model_copy(update={"curve": curve})


def _arm(arms: list[ArmOutcome], outcome: OutcomeFacts, weighted: bool) -> ArmOutcome:
    summary = outcome.traits.summary
    curves = [arm.curve for arm in arms if arm.curve]
    risks = aligned((arm.risks for arm in arms), lambda risk: risk.time)
    pooled = average(
        arms,
        mean=average([arm.mean for arm in arms if arm.n] or [None]),
        median=None,
        risks=[_risk(same) for same in risks if len(same) == len(arms)],
        curve=_curve(curves, outcome.times) if len(curves) == len(arms) else None,
    )
    if summary == "rate" or pooled.events is None:
        return pooled
    rounded: dict[str, Any] = {"events": min(exact(pooled.events), exact(pooled.n))}
    if summary == "risk" and not weighted and pooled.n:
        # The text and Table 2 both give this percentage beside the rounded counts.
        rounded["mean"] = rounded["events"] / pooled.n
    return pooled.model_copy(update=rounded)


def _risk(same: list[Risk]) -> Risk:
    """The mean, as in the pooled risk difference."""
    ci = None
    if all(r.ci for r in same):
        risks, lows, highs = np.array([[r.risk, *(r.ci or ())] for r in same]).T[:, :, None]
        if _on_log_scale(lows, highs)[0]:
            ci = [float(limit[0]) for limit in _limits(risks, lows, highs)]
    return average(same, risk=fmean(r.risk for r in same), ci=ci)


def _curve(curves: list[Curve], stated: list[float]) -> Curve:
    end = min(curve.end for curve in curves)
    times = np.unique([time for curve in curves for time in curve.times if time <= end])
    times = times[drawn_steps(times, end, stated)]
    risks = np.array([_at(times, c.times, c.risks) for c in curves])
    band: dict[str, Any] = {"low": [], "high": []}
    if all(len(c.low) == len(c.times) for c in curves):
        lows, highs = (np.array([_at(times, c.times, getattr(c, side)) for c in curves]) for side in band)
        band = {side: limit.tolist() for side, limit in zip(band, _limits(risks, lows, highs), strict=True)}
    marks = censoring_marks(np.array([time for c in curves for time in c.censored if time <= end]), end)
    return average(
        curves, times=times.tolist(), risks=risks.mean(axis=0).tolist(), end=end, censored=marks, **band
    )


def _at(times: Floats, steps: Floats | list[float], values: Floats | list[float]) -> Floats:
    return np.append(0, values)[np.searchsorted(steps, times, side="right")]


def _limits(risks: Floats, lows: Floats, highs: Floats) -> tuple[Floats, Floats]:
    """Around the mean risk, by Rubin's rules on the complementary log-log scale. Each row is a data set's.

    That scale has no place for 0 or 1, so there the limits are the widest of any data set.
    """
    low, high = lows.min(axis=0), highs.max(axis=0)
    inside = _on_log_scale(lows, highs)
    risks, lows, highs = (values[:, inside] for values in (risks, lows, highs))
    errors = (_log_hazard(highs) - _log_hazard(lows)) / (2 * Z95)
    centre, margin = _log_hazard(risks.mean(axis=0)), rubin_margins(_log_hazard(risks), errors)
    low[inside], high[inside] = (-np.expm1(-np.exp(np.minimum(centre + m, 50))) for m in (-margin, margin))
    return low, high


def _on_log_scale(lows: Floats, highs: Floats) -> Bools:
    return np.asarray(((lows > 0) & (lows < highs) & (highs < 1)).all(axis=0))


def _log_hazard(risks: Floats) -> Floats:
    return np.log(-np.log1p(-risks))


def _median(datasets: list[Observed], arm: int) -> MedianTime | None:
    """That of the mean curve, which has one even where some data set's own is not reached.

    The record's curves are thinned, so every step is found again.
    """
    bands = [Band(data, arm) for data in datasets]
    times = np.unique(np.concatenate([band.times for band in bands]))
    times = times[times <= min(_known_until(data, arm) for data in datasets)]
    risks = np.array([_at(times, band.times, band.risks) for band in bands])
    try:
        limits = [[_at(times, band.times, side) for side in band.settled_limits()] for band in bands]
    except NotEstimable:
        return median_without_limits(risks.mean(axis=0))
    return median_time(times, risks.mean(axis=0), *_limits(risks, *np.swapaxes(limits, 0, 1)))


def _known_until(data: Observed, arm: int) -> float:
    curve = data.curve(arm)
    return math.inf if curve.incidence[-1] >= CERTAIN else float(curve.times[-1])
