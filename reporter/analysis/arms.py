"""An outcome within each group: means, events, risks and curves."""

import math
from contextlib import suppress
from typing import Any

import numpy as np

from reporter.analysis.observed import Observed, as_risk
from reporter.errors import NotEstimable
from reporter.record.effects import FEW_AT_RISK, ArmOutcome, Curve, Risk
from reporter.stats.balance import Weighted
from reporter.stats.curves import median_follow_up
from reporter.stats.inference import critical_value

CURVE_STEPS = 400


def summarize(data: Observed, arm: int, ticks: list[float] | None = None) -> ArmOutcome:
    """With `ticks`, a survival outcome gets its curve and risks too."""
    weights = np.zeros(data.sample.cohort_size)
    people = data.sample.people[data.sample.arm == arm]
    weights[people] = data.sample.person_weights[people]
    people = np.flatnonzero(weights)
    if not len(people):
        return ArmOutcome(n=0)
    y = data.values[people]
    found: dict[str, Any] = {"n": len(people)}
    if not data.type.censored:
        found["mean"] = data.mean(arm)[0]
    if data.type.summary == "mean":
        found["sd"] = math.sqrt(Weighted(y, weights[people]).variance) if len(y) > 1 else None
    if data.type.has_events:
        found["events"] = int(data.events[people].sum())
    if data.follow_up is not None:
        found["person_time"] = float(data.follow_up[people].sum())
    if data.type.censored:
        found["competing"] = int((y == 2).sum())
        if ticks is not None:
            found |= _over_time(data, arm, people, ticks)
    return ArmOutcome(**found)


def _over_time(data: Observed, arm: int, people: Any, ticks: list[float]) -> dict[str, Any]:
    assert data.follow_up is not None
    curve = data.curve(arm)
    steps = np.flatnonzero(np.diff(curve.incidence, prepend=0))
    if len(steps) > CURVE_STEPS:
        # The last step in each narrow slice of time: no step moves by a visible amount.
        slices = np.floor(curve.times[steps] / curve.times[-1] * CURVE_STEPS)
        steps = steps[np.diff(slices, append=np.inf) > 0]
    follow_up = data.follow_up[people]
    at_risk = [int((follow_up >= tick).sum()) for tick in ticks]
    few = min(FEW_AT_RISK, math.ceil(len(people) / 10))
    risks = []
    for time in data.times:
        with suppress(NotEstimable):  # the risk difference at that time records why
            risks.append(_risk(data, arm, time))
    found: dict[str, Any] = {
        "risks": risks,
        "curve": Curve(
            times=curve.times[steps].tolist(),
            risks=curve.incidence[steps].tolist(),
            end=curve.times[-1],
            at_risk=list(at_risk),
            thins_at=float(np.partition(follow_up, -few)[-few]),
        ),
    }
    with suppress(NotEstimable):
        found["median_follow_up"] = median_follow_up(follow_up, data.values[people] > 0)
    if data.horizon:
        with suppress(NotEstimable):
            found["restricted_mean"] = data.restricted_mean(arm)[0]
    return found


def _risk(data: Observed, arm: int, time: float) -> Risk:
    """With the limits that its differences are made from; in large samples, on the complementary log-log scale."""
    risk, influence = data.risk(time, arm)
    ci = None
    if data.sample.small_sample:
        with suppress(NotEstimable):
            ci = as_risk(data, arm, time, (risk, influence)).limits(data.sample.uncertainty.df(0, arm or 1))
    elif 0 < risk < 1 - 1e-12:
        with suppress(NotEstimable):
            hazard = -math.log1p(-risk)
            se, df = data.sample.spread(influence)
            margin = critical_value(df) * se / ((1 - risk) * hazard)
            ci = (
                -math.expm1(-hazard * math.exp(-min(margin, 50))),
                -math.expm1(-hazard * math.exp(min(margin, 50))),
            )
    return Risk(time=time, risk=min(risk, 1), ci=ci, censored=data.censored(arm, time))


def round_ticks(end: float) -> list[float]:
    """From 0 to at most `end`, in up to 8 round steps."""
    if end <= 0:
        return [0.0]
    power = 10 ** math.floor(math.log10(end / 8))
    step = next(power * factor for factor in (1, 2, 5, 10) if end / (power * factor) <= 8)
    return [round(step * i, 12) for i in range(int(end / step) + 1)]
