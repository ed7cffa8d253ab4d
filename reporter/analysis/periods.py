"""Follow-up in two periods, whose hazard ratios say how one that was not constant changed."""

import math
from dataclasses import replace

import numpy as np

from reporter.analysis.observed import Observed

# Of each group in each period.
FEWEST_EVENTS = 5
ROUND_MONTHS = (3, 6, 12, 18, 24, 36, 48, 60, 120)


def split(data: Observed, unit: str | None) -> float:
    """The round time that comes closest to halving the events. It does not look at the groups."""
    events = data.time[data.y == 1]
    power = 10.0 ** math.floor(math.log10(np.median(events) or 1))
    times = [round(power * factor, 12) for factor in (1, 2, 3, 5, 10)]
    if unit == "months" and ROUND_MONTHS[0] <= np.median(events) <= ROUND_MONTHS[-1]:
        times = [*ROUND_MONTHS]
    return float(min(times, key=lambda time: abs(np.mean(events <= time) - 0.5)))


def early_and_late(data: Observed, group: int, time: float) -> list[Observed]:
    """Both or neither. Whoever left before the split is in no risk set of a later event."""
    assert data.follow_up is not None
    early = data.follow_up <= time
    parts = [
        replace(data, values=data.values * early, follow_up=np.minimum(data.follow_up, time)),
        replace(data, values=data.values * ~early),
    ]
    events = (part.sample.people[part.rows(arm) & (part.y == 1)] for part in parts for arm in (0, group))
    return parts if all(len(np.unique(people)) >= FEWEST_EVENTS for people in events) else []
