"""A logistic additive model. statsmodels' GLMGam has no REML, and takes 2.8 s on 20,000 people at one penalty."""

from typing import NamedTuple

import numpy as np
from scipy import linalg

from reporter.errors import NotEstimable
from reporter.stats.arrays import Bools, Floats, Ints
from reporter.stats.columns import independent_columns, triangle
from reporter.stats.glm import fit_glm
from reporter.stats.newton import Separation

KNOTS = 10
# Penalties run from next to none to a straight line.
LOG_PENALTY_RANGE = (-15.0, 25.0)


class AdditiveFit(NamedTuple):
    """`effective_df` has one value for each smooth: 1 is a straight line."""

    logit: Floats
    effective_df: Floats


def additive_logit(x_linear: Floats, smooth_columns: Floats, treated: Bools) -> AdditiveFit:
    """Adds a penalised natural cubic spline (mgcv's "cr") for each column of `smooth_columns` (n x m).

    `x_linear` includes the intercept, and may include the smoothed columns. Smoothness is chosen by REML
    on the working linear model, refitted until it settles (Wood, Goude and Shaw 2015). The columns of a
    Separation count through `x_linear` and then `smooth_columns`.
    """
    straight = np.column_stack([x_linear, smooth_columns])
    kept = np.flatnonzero(independent_columns(straight))
    curves = [_curved_columns(column) for column in smooth_columns.T]
    smooth = np.arange(len(curves)).repeat([curve.shape[1] for curve in curves])
    x = np.column_stack([straight[:, kept], *curves])
    membership = smooth == np.arange(len(curves))[:, None]
    del straight, curves

    log_penalty: Floats = np.zeros(smooth_columns.shape[1])
    previous: Floats = np.zeros_like(log_penalty)
    coef = None
    for _ in range(50):
        ridge = np.append(np.zeros(len(kept)), np.exp(log_penalty)[smooth])
        try:
            fit = fit_glm(x, treated.astype(float), start=coef, penalty=np.diag(ridge))
        except Separation as error:
            source = np.append(kept, x_linear.shape[1] + smooth)
            raise Separation(tuple(np.unique(source[list(error.columns)]).tolist())) from None
        coef = fit.coef
        df = 1 + membership @ (1 - ridge * np.diag(fit.cov))[len(kept) :]
        if not len(smooth) or np.abs(df - previous).max() < 1e-3:
            return AdditiveFit(fit.linear_predictor, df)
        previous = df
        log_penalty = _reml(triangle(x, fit.fitted * (1 - fit.fitted)), coef, log_penalty, smooth)
    raise NotEstimable("not_converged")


def _curved_columns(x: Floats) -> Floats:
    """The spline less its straight line, such that its roughness is the coefficients' sum of squares."""
    from scipy.interpolate import CubicSpline

    distinct = np.unique(x)
    if len(distinct) < 3:
        return np.empty((len(x), 0))
    knots = np.quantile(distinct, np.linspace(0, 1, min(KNOTS, len(distinct))))
    heights = np.eye(len(knots))[:, 1:-1]
    # The second derivative is linear between knots, so two Gauss points integrate its square exactly.
    half = np.diff(knots) / 2
    points = np.concatenate([knots[:-1] + half * (1 + side / np.sqrt(3)) for side in (-1, 1)])
    bends = CubicSpline(knots, heights, bc_type="natural")(points, 2) * np.sqrt(np.tile(half, 2))[:, None]
    columns: Floats = CubicSpline(knots, heights @ np.linalg.inv(triangle(bends)), bc_type="natural")(x)
    columns /= columns.std()
    return columns


def _reml(r: Floats, coef: Floats, fitted_at: Floats, smooth: Ints) -> Floats:
    """The best log penalties for the quadratic approximation, with information r'r, around `coef`."""
    from scipy import optimize

    curved = slice(len(coef) - len(smooth), None)
    unit = np.eye(len(coef))[curved]

    def criterion(log_penalty: Floats) -> tuple[float, Floats]:
        ridge = np.exp(log_penalty)[smooth]
        factor = triangle(np.vstack([r, unit * np.sqrt(ridge)[:, None]]))
        # The unpenalised columns come first, so this corner is what is left once they are fitted.
        corner = factor[curved, curved]
        root = linalg.solve_triangular(corner, np.eye(len(smooth)))
        pull = (np.exp(fitted_at)[smooth] - ridge) * coef[curved] @ root
        value = ridge @ coef[curved] ** 2 - pull @ pull + np.log(np.diag(corner) ** 2 / ridge).sum()
        slopes = ridge * ((coef[curved] + root @ pull) ** 2 + (root**2).sum(axis=1)) - 1
        return float(value), np.bincount(smooth, slopes, len(log_penalty)).astype(float)

    bounds = [LOG_PENALTY_RANGE] * len(fitted_at)
    best: Floats = optimize.minimize(criterion, fitted_at, jac=True, bounds=bounds, tol=1e-10).x
    return best
