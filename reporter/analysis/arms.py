"""An outcome within each group: means, events, risks and curves."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from reporter.analysis.bands import Band
from reporter.analysis.observed import Observed
from reporter.errors import NotEstimable
from reporter.record.effects import ArmOutcome, Curve, Risk, fewest_at_risk
from reporter.record.ranges import Count
from reporter.stats.arrays import Floats, Ints
from reporter.stats.balance import Weighted
from reporter.stats.curves import follow_up_quartiles
from reporter.stats.risks import Risk as Estimated
from reporter.stats.risks import log_log_limits

CURVE_STEPS = 400
CENSORING_MARKS = 100


def summarize(data: Observed, arm: int, ticks: list[float] | None = None) -> ArmOutcome:
    """With `ticks`, a survival outcome gets its curve, risks and median too."""
    weights = np.zeros(data.sample.cohort_size)
    people = data.sample.people[data.sample.arm == arm]
    weights[people] = data.sample.person_weights[people]
    people = np.flatnonzero(weights)
    if not len(people):
        return ArmOutcome(n=0)
    y = data.values[people]
    found: dict[str, Any] = {"n": len(people)}
    if data.levels:
        found["counts"], found["shares"] = (part.tolist() for part in data.in_levels(arm))
    elif not data.type.censored:
        found["mean"] = data.mean(arm)[0]
    if data.type.summary == "mean":
        values = Weighted(y, weights[people])
        found["sd"] = math.sqrt(values.variance) if len(y) > 1 else None
        found["quartiles"] = values.quantiles(np.array([0.25, 0.5, 0.75])).tolist()
    if data.type.has_events:
        found["events"] = int(data.events[people].sum())
    if data.follow_up is not None:
        found["person_time"] = float(data.follow_up[people].sum())
    if data.type.censored:
        found["competing"] = int((y == 2).sum())
        found["rate"] = data.rate(arm)
        if ticks is not None:
            found |= _over_time(data, arm, people, ticks)
    return ArmOutcome(**found)


def _over_time(data: Observed, arm: int, people: Ints, ticks: list[float]) -> dict[str, Any]:
    assert data.follow_up is not None
    band, end = Band(data, arm), float(data.curve(arm).times[-1])
    median = None if data.has_competing else band.median()
    risks = []
    for time in data.times:
        with suppress(NotEstimable):  # the risk difference at that time records why
            risks.append(_risk(data, arm, time))
    steps = drawn_steps(band.times, end, data.times)
    follow_up = data.follow_up[people]
    few = fewest_at_risk(len(people))
    curve = Curve(
        times=band.times[steps].tolist(),
        risks=band.risks[steps].tolist(),
        end=end,
        at_risk=at_risk(data, arm, ticks),
        thins_at=float(np.partition(follow_up, -few)[-few]),
        censored=censoring_marks(follow_up[data.values[people] == 0], end),
        **_limits(band, steps, risks),
    )
    found: dict[str, Any] = {"risks": risks, "curve": curve, "median": median}
    if data.horizon:
        with suppress(NotEstimable):
            found["restricted_mean"] = data.restricted_mean(arm)[0]
    return found


def with_follow_up(summary: ArmOutcome, data: Observed, arm: int) -> ArmOutcome:
    if summary.curve and data.follow_up is not None:
        people = data.sample.group_weights(arm) > 0
        median = follow_up_quartiles(data.follow_up[people], data.values[people] > 0)[1]
        return summary.model_copy(update={"median_follow_up": median})
    return summary


def at_risk(data: Observed, arm: int, ticks: list[float]) -> list[Count]:
    assert data.follow_up is not None
    follow_up = data.follow_up[data.sample.group_weights(arm) > 0]
    return [int(np.count_nonzero(follow_up >= tick)) for tick in ticks]


def drawn_steps(times: Floats, end: float, stated: Sequence[float]) -> Ints:
    """Of many, the last in each narrow slice of time and before each stated time: none moves by a visible amount."""
    if len(times) <= CURVE_STEPS:
        return np.arange(len(times))
    last = np.flatnonzero(np.diff(np.floor(times / end * CURVE_STEPS), append=np.inf) > 0)
    before = np.searchsorted(times, stated, side="right") - 1
    return np.union1d(last, before[before >= 0])


def censoring_marks(times: Floats, end: float) -> list[float]:
    """The first in each slice of time that is about as wide as a mark."""
    first = np.full(CENSORING_MARKS + 1, np.inf)
    np.minimum.at(first, (times / (end or 1) * CENSORING_MARKS).astype(np.intp), times)
    return list(map(float, first[np.isfinite(first)]))


def _limits(band: Band, steps: Ints, risks: list[Risk]) -> dict[str, Any]:
    try:
        low, high = band.limits(steps)
    except NotEstimable:
        return {}
    # Small-sample limits also widen with those censored between a step and a stated time.
    for risk in risks:
        if risk.ci and (step := np.searchsorted(band.times[steps], risk.time, side="right")):
            low[step - 1], high[step - 1] = risk.ci
    return {"low": low.tolist(), "high": high.tolist()}


def _risk(data: Observed, arm: int, time: float) -> Risk:
    """With the limits that its differences are made from; in large samples, on the complementary log-log scale."""
    risk, ci = data.curve(arm).value_at(time), None
    with suppress(NotEstimable):
        value, variance = data.risk_with_variance(time, arm)
        if data.sample.small_sample:
            found = Estimated(value, variance, data.effective_people(arm, time))
            ci = found.limits(data.sample.uncertainty.df(0, arm or 1))
        elif variance:
            low, high = log_log_limits(np.array(value), np.array(variance))
            ci = float(low), float(high)
    return Risk(time=time, risk=min(risk, 1), ci=ci, censored=data.censored(arm, time))
