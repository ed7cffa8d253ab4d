"""How far a value lies beyond the others."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from reporter.data.cohort import Floats

TAIL = 10


def apart(value: float, others: Floats, counts: NDArray[Any]) -> float:
    """Its distance above the highest of `others`, in units of their own tail's length.

    That unit is the mean excess of the top ten rows over the next, so under an exponential tail a real value
    lies s units out with a probability near exp(-s). Where the top rows tie, it is half a step of the scale.
    """
    top = (
        np.argpartition(others, -TAIL - 1)[-TAIL - 1 :] if len(others) > TAIL + 1 else np.arange(len(others))
    )
    top = top[np.argsort(-others[top])]
    rows = np.repeat(others[top], np.minimum(counts[top], TAIL + 1))[: TAIL + 1]
    steps = -np.diff(others[top])
    if not steps.any():
        return 0.0
    unit = max(float(np.mean(rows[:-1] - rows[-1])), float(steps[steps > 0].min()) / 2)
    return float(value - rows[0]) / unit


def quantiles(values: Floats, counts: NDArray[Any], shares: list[float]) -> Floats:
    order = np.argsort(values)
    below = np.cumsum(counts[order])
    return np.asarray(values[order][np.searchsorted(below, np.multiply(shares, below[-1]))])
