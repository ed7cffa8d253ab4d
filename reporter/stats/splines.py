"""Restricted cubic splines in Harrell's basis, whose coefficients we report. patsy and SciPy have other bases."""

import numpy as np

from reporter.stats.arrays import Floats


def default_knots(x: Floats, count: int) -> Floats:
    """Knots at Harrell's quantiles. Tied values can leave fewer than `count`."""
    outer = 0.1 if count <= 3 else 0.05 if count <= 6 else 0.025
    return np.unique(np.quantile(x, np.linspace(outer, 1 - outer, count)))


def restricted_cubic(x: Floats, knots: Floats) -> Floats:
    """The nonlinear columns, in the units of `x`: two fewer than the knots, which must be increasing."""
    if len(knots) < 3:
        return np.empty((len(x), 0))
    past = np.maximum(x[:, None] - knots, 0)
    cubes = past * past * past
    share = (knots[-1] - knots[:-2]) / (knots[-1] - knots[-2])
    columns = cubes[:, :-2] - cubes[:, -2:-1] * share + cubes[:, -1:] * (share - 1)
    scaled: Floats = columns / (knots[-1] - knots[0]) ** 2
    return scaled
