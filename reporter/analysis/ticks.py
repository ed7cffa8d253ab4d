"""The times at which a curve's axis is marked and its numbers at risk are given."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from reporter.record.effects import FEW_AT_RISK
from reporter.stats.arrays import Floats

FEWEST_STEPS, USUAL_STEPS, MOST_STEPS = 4, 8, 18
FEWEST_DRAWN = 3
NEAREST = 12  # a round tick within this part of the axis makes way for a stated time
MONTHS = (3, 6, 12, 24, 36, 48, 60, 120, 240)
# The axis is shortened if this share of the hazard falls in a third of follow-up, and then runs on a little.
NEARLY_ALL, MOSTLY_FLAT, ROOM = 0.9, 3, 1.25


def round_ticks(end: float) -> list[float]:
    """From 0 to at most `end`, in up to 8 round steps."""
    if end <= 0:
        return [0.0]
    return _series(next(step for step in _round_steps(end) if end / step <= USUAL_STEPS), end)


def ticks_with(times: Sequence[float], end: float, unit: str | None) -> list[float]:
    """Evenly spaced if such a series holds the `times` up to `end`; otherwise round ticks make way for them."""
    if end <= 0:
        return [0.0]
    steps = _round_steps(end)
    if unit == "months" and USUAL_STEPS < end <= USUAL_STEPS * MONTHS[-1]:
        steps = [*MONTHS]
    usual = _series(next(step for step in steps if end / step <= USUAL_STEPS + 1), end)
    stated = {time for time in times if time <= end}
    if stated <= set(usual):
        return usual
    exact = [Fraction(str(time)) for time in stated]
    unit_fraction = math.lcm(*(time.denominator for time in exact))
    divisor = math.gcd(*(int(time * unit_fraction) for time in exact)) / unit_fraction
    # Thirds of 270 days are marks that a reader expects, as halves of 5 years are not.
    parts = [divisor / n for n in range(2, USUAL_STEPS) if divisor % n == 0]
    series = [_series(step, end) for step in (*steps[::-1], divisor, *parts) if end / step < MOST_STEPS + 1]
    for ticks in series:
        if stated <= set(ticks) and len(ticks) > FEWEST_STEPS:
            return ticks
    apart = (tick for tick in usual if all(abs(tick - time) >= end / NEAREST for time in stated))
    return sorted({0.0, *stated, *apart})


def until_settled(times: Sequence[float], follow_up: Floats, events: Floats) -> float:
    """Where the axis ends. If nearly all of the risk comes early, as the study's times do, the flat rest is left out."""
    end = float(follow_up.max())
    events = np.sort(events)
    at_risk = len(follow_up) - np.searchsorted(np.sort(follow_up), events)
    # A late event is one of few, and moves the curve more than an early one.
    hazard = np.cumsum((at_risk >= FEW_AT_RISK) / at_risk)
    if not times or not hazard.any():
        return end
    settled = max(*times, float(events[np.searchsorted(hazard, NEARLY_ALL * hazard[-1])]))
    return ROOM * settled if settled <= end / MOSTLY_FLAT else end


def finer(ticks: list[float], thins_at: float, end: float) -> list[float]:
    """A few long follow-ups must not leave the part of the curve that is drawn with under three steps."""
    if len(ticks) < 2 or ticks != _series(ticks[1], end) or thins_at >= FEWEST_DRAWN * ticks[1]:
        return ticks
    return _series(ticks[1] / (2 if ticks[1] % 3 else 3), end)


def _round_steps(end: float) -> list[float]:
    power = 10 ** math.floor(math.log10(end / USUAL_STEPS))
    return [power * factor for factor in (1, 2, 5, 10)]


def _series(step: float, end: float) -> list[float]:
    ticks = (round(step * i, 12) for i in range(int(end / step) + 2))
    return [tick for tick in ticks if tick <= end]
