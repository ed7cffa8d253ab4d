"""An estimate with its interval and P value."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from scipy import special

Z95 = 1.959963984540054


@dataclass(frozen=True)
class Estimate:
    """A ratio is held as a ratio, with `se` on the log scale. `df` is None for a normal interval."""

    value: float
    se: float | None
    ci: tuple[float, float]
    p: float
    df: float | None = None
    interval: Literal["wald", "score", "exact"] = "wald"


def critical_value(df: float | None) -> float:
    return Z95 if df is None else float(special.stdtrit(df, 0.975))


def two_sided_p(z: float, df: float | None) -> float:
    return math.erfc(z / math.sqrt(2)) if df is None else float(2 * special.stdtr(df, -z))


def root(rising: Callable[[float], float], low: float, high: float) -> float:
    """By false position (Illinois); the nearer end, if there is none between. scipy.optimize is slow to import."""
    below, above, side = rising(low), rising(high), 0
    if below >= 0 or above <= 0:
        return low if below >= 0 else high
    for _ in range(200):
        middle = (low * above - high * below) / (above - below)
        value = rising(middle)
        if abs(value) < 1e-13 or high - low < 1e-10:
            break
        if value < 0:
            low, below, above, side = middle, value, above / 2 if side < 0 else above, -1
        else:
            high, above, below, side = middle, value, below / 2 if side > 0 else below, 1
    return middle


def wald(value: float, se: float, df: float | None = None) -> Estimate:
    """The 95% interval and two-sided P value: normal, or t where `df` is given."""
    value, se = float(value), float(se)
    margin = critical_value(df) * se
    return Estimate(value, se, (value - margin, value + margin), two_sided_p(abs(value) / se, df), df)


def wald_ratio(log_value: float, se: float, df: float | None = None) -> Estimate:
    log = wald(log_value, se, df)
    return Estimate(math.exp(log.value), log.se, (math.exp(log.ci[0]), math.exp(log.ci[1])), log.p, df)
