"""Estimates by Rubin's rules, and the description of each outcome that stands beside them."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

import numpy as np

from reporter import methods
from reporter.analysis.arms import CURVE_STEPS, summarize
from reporter.analysis.design import Designed
from reporter.analysis.effects import numbers_needed, observe
from reporter.analysis.imputation.averages import aligned, average
from reporter.record.balance import Difference
from reporter.record.effects import ArmOutcome, Curve, Effect, OutcomeFacts, Quantity, Risk, Test
from reporter.record.ranges import exact
from reporter.record.results import Results
from reporter.stats.inference import Z95, Estimate, critical_value, wald, wald_ratio
from reporter.stats.pooling import Pooled, pool_signed_tests, pool_tests, rubin


def identity(quantity: Quantity) -> Hashable:
    return tuple(getattr(quantity, name) for name in Quantity.model_fields)


def pool_effects(records: Sequence[Results]) -> tuple[list[Effect], dict[Hashable, float]]:
    """With each estimate's share of variance between data sets.

    What some data set could not estimate is not pooled: the others alone would be a biased selection.
    """
    effects, shares = [], {}
    for same in aligned((record.effects for record in records), identity):
        if len(same) == len(records):
            pooled = _rubin(same)
            # Imputation cannot touch a crude comparison, which keeps its own degrees of freedom.
            effects.append(same[0] if all(e == same[0] for e in same) else _effect(same, pooled))
            shares[identity(same[0])] = pooled.between_share
    return effects, shares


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
    after = []
    for arm in range(len(outcomes[0].after)):
        arms = [
            _at_ticks(o.after[arm], designed, name, arm, ticks) if o.ticks != ticks else o.after[arm]
            for o, designed in zip(outcomes, designs, strict=True)
        ]
        after.append(_arm(arms, outcomes[0].traits.summary, weighted))
    losses: dict[str, Difference] = {}
    if any(o.balance_after_loss for o in outcomes):
        losses = average(
            [o.balance_after_loss or _balance(r) for o, r in zip(outcomes, records, strict=True)]
        )
    own = [effect for effect in effects if effect.outcome == name]
    return average(
        outcomes,
        after=after,
        ticks=ticks,
        balance_after_loss=losses,
        tests=[_test(same, len(outcomes)) for same in aligned((o.tests for o in outcomes), _which_test)],
        numbers_needed=numbers_needed(own, outcomes[0].methods),
        inestimable=[average(same) for same in aligned((o.inestimable for o in outcomes), identity)],
    )


def _balance(record: Results) -> dict[str, Difference]:
    return {
        v.name: Difference(smd=v.after.smd, disjoint=v.after.disjoint) for v in record.variables if v.after
    }


def _which_test(test: Test) -> Hashable:
    return test.name, test.group


def _test(same: list[Test], imputations: int) -> Test:
    p_values = [test.p for test in same if test.p is not None]
    if len(p_values) == imputations:
        return average(same, p=pool_tests(p_values))
    return average(same, p=None, reason=average([test.reason for test in same if test.reason] or ["too_few"]))


def _at_ticks(found: ArmOutcome, designed: Designed, name: str, arm: int, ticks: list[float]) -> ArmOutcome:
    again = summarize(observe(designed, name), arm, ticks).curve
    if not (found.curve and again):
        return found
    return found.model_copy(update={"curve": found.curve.model_copy(update={"at_risk": again.at_risk})})


def _arm(arms: list[ArmOutcome], summary: str, weighted: bool) -> ArmOutcome:
    curves = [arm.curve for arm in arms if arm.curve]
    risks = aligned((arm.risks for arm in arms), lambda risk: risk.time)
    pooled = average(
        arms,
        mean=average([arm.mean for arm in arms if arm.n] or [None]),
        risks=[_risk(same) for same in risks if len(same) == len(arms)],
        curve=_curve(curves) if len(curves) == len(arms) else None,
    )
    if summary == "rate" or pooled.events is None:
        return pooled
    rounded: dict[str, Any] = {"events": min(exact(pooled.events), exact(pooled.n))}
    if summary == "risk" and not weighted and pooled.n:
        # The text and Table 2 both give this percentage beside the rounded counts.
        rounded["mean"] = rounded["events"] / pooled.n
    return pooled.model_copy(update=rounded)


def _risk(same: list[Risk]) -> Risk:
    """The mean, as in the pooled risk difference; its interval is pooled on the complementary log-log scale."""

    def log_hazard(risk: float) -> float:
        return math.log(-math.log1p(-risk))

    risk, limits = fmean(r.risk for r in same), [r.ci for r in same if r.ci and 0 < r.ci[0] < r.ci[1] < 1]
    if len(limits) < len(same):
        return average(same, risk=risk, ci=None)
    errors = [(log_hazard(high) - log_hazard(low)) / (2 * Z95) for low, high in limits]
    pooled = rubin([log_hazard(r.risk) for r in same], errors)
    low, high = (-math.expm1(-math.exp(min(x, 50))) for x in wald(log_hazard(risk), pooled.se, pooled.df).ci)
    return average(same, risk=risk, ci=(low, high))


def _curve(curves: list[Curve]) -> Curve:
    end = min(curve.end for curve in curves)
    times = np.unique([time for curve in curves for time in curve.times if time <= end])
    if len(times) > CURVE_STEPS:
        times = times[np.diff(np.floor(times / end * CURVE_STEPS), append=np.inf) > 0]
    risks = [np.append(0, c.risks)[np.searchsorted(c.times, times, side="right")] for c in curves]
    return average(curves, times=times.tolist(), risks=np.mean(risks, axis=0).tolist(), end=end)
