"""Unweighted models of an outcome on treatment within matched sets.

With treatment as the only covariate, a set is described by its size and outcome total in each arm. On 10,000
pairs that takes 2 ms, where statsmodels' GEE and ConditionalLogit take 1.1 to 1.7 s. The latter overflows the
stack on a large set, and statsmodels has no maximum-likelihood logistic mixed model.
"""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from scipy import special

from reporter.errors import NotEstimable
from reporter.stats.arrays import Bools, Floats, Ints
from reporter.stats.inference import Estimate, wald, wald_ratio
from reporter.stats.newton import Point, inverse_root, maximise

QUADRATURE_POINTS = 25
# How far a finer quadrature may move the maximum, in standard errors.
MAX_SHIFT = 0.1


def _by_set(y: Floats, treated: Bools, sets: Ints) -> tuple[Floats, Floats]:
    """Sizes and outcome totals, each with a row for controls and one for the treated."""
    if treated.all() or not treated.any():
        raise NotEstimable("too_few")
    labels, number = np.unique(sets, return_inverse=True)
    cell, cells = number + len(labels) * treated, 2 * len(labels)
    size, total = (np.bincount(cell, values, cells).reshape(2, -1).astype(float) for values in (None, y))
    return size, total


def _require_odds_ratio(size: Floats, events: Floats) -> None:
    risk = events.sum(axis=1) / size.sum(axis=1)
    if (risk == 0).any():
        raise NotEstimable("no_events_in_arm" if risk.any() else "no_events")
    if (risk == 1).any():
        raise NotEstimable("all_events" if risk.min() == 1 else "not_converged")


def _patterns(y: Floats, treated: Bools, sets: Ints) -> tuple[Floats, Floats, Ints]:
    """The distinct sets as sizes, events and how many are alike, if their odds ratio is finite."""
    size, events = _by_set(y, treated, sets)
    _require_odds_ratio(size, events)
    for_controls, for_treated = (events * (size - events)[::-1]).sum(axis=1)
    if not (for_treated and for_controls):
        raise NotEstimable("not_converged" if for_treated or for_controls else "no_discordant")
    table = np.vstack([size, events])
    table = table[:, np.lexsort(table)]
    first = np.flatnonzero(np.diff(table, prepend=-1).any(axis=0))
    return table[:2, first], table[2:, first], np.diff(first, append=table.shape[1])


def conditional_logistic(y: Floats, treated: Bools, sets: Ints) -> Estimate:
    """The odds ratio by the exact conditional likelihood: noncentral hypergeometric in each set."""
    size, events, count = _patterns(y, treated, sets)
    total = events.sum(axis=0)
    fewest = np.maximum(total - size[0], 0)
    width = (np.minimum(total, size[1]) - fewest + 1).astype(np.intp)
    start = np.cumsum(width) - width
    # One entry for each way to divide a pattern's events between the arms.
    pattern = np.arange(len(width)).repeat(width)
    among_treated = np.arange(len(pattern)) + (fewest - start)[pattern]
    split = np.array([total[pattern] - among_treated, among_treated])
    log_ways = -(special.gammaln(split + 1) + special.gammaln(size[:, pattern] - split + 1)).sum(axis=0)
    excess = among_treated - events[1, pattern]
    log_ways -= log_ways[excess == 0][pattern]

    def evaluate(coef: Floats) -> Point:
        logs = log_ways + coef[0] * excess
        log_total = np.logaddexp.reduceat(logs, start)
        chance = np.exp(logs - log_total[pattern])
        mean = np.add.reduceat(chance * excess, start)
        variance = np.add.reduceat(chance * (excess - mean[pattern]) ** 2, start)
        return Point(float(-count @ log_total), np.array([-count @ mean]), np.array([[count @ variance]]))

    coef, point = maximise(evaluate, np.zeros(1), n=len(y), total_weight=len(y))
    return wald_ratio(coef[0], point.information[0, 0] ** -0.5)


def gee(y: Floats, treated: Bools, sets: Ints, family: Literal["linear", "logistic"]) -> Estimate:
    """The mean difference or odds ratio under an exchangeable correlation, with the sandwich SE.

    The correlation is the moment estimate without a correction for degrees of freedom, as in geepack.
    """
    size, totals = _by_set(y, treated, sets)
    members = size.sum(axis=0)
    pairs = members @ (members - 1)
    if len(members) < 2 or not pairs:
        raise NotEstimable("too_few")
    if family == "logistic":
        _require_odds_ratio(size, totals)
    arm = treated.astype(np.intp)
    mean = totals.sum(axis=1) / size.sum(axis=1)
    spread = math.sqrt(np.mean((y - mean[arm]) ** 2))
    if spread <= 1e-12 * np.abs(y).max():
        raise NotEstimable("no_variation")

    for _ in range(200):
        sd = np.sqrt(mean * (1 - mean)) if family == "logistic" else np.full(2, spread)
        residuals = (totals - size * mean[:, None]) / sd[:, None]
        in_set, squares = residuals.sum(axis=0), np.sum(((y - mean[arm]) / sd[arm]) ** 2)
        correlation = (in_set @ in_set - squares) / pairs / (squares / len(y))
        if abs(correlation - 1) < 1e-10:
            raise NotEstimable("no_discordant" if family == "logistic" else "no_variation")
        inflation = 1 + (members - 1) * correlation
        if correlation > 1 or inflation.min() < 1e-10:
            break  # no correlation matrix has this value
        shared = size * correlation / inflation
        information = np.diag(size.sum(axis=1)) - shared @ size.T
        influence = sd[:, None] * np.linalg.solve(information, residuals - shared * in_set)
        step = influence.sum(axis=1)
        mean = mean + step
        if family == "logistic" and not 0 < mean.min() <= mean.max() < 1:
            break
        if (np.abs(step) <= 1e-10 * sd + 1e-14 * np.abs(mean)).all():
            return _contrast(mean, influence, sd, logistic=family == "logistic")
    raise NotEstimable("not_converged")


def _contrast(mean: Floats, influence: Floats, sd: Floats, *, logistic: bool) -> Estimate:
    """The two arms compared, from each set's influence on their means."""
    slope = sd**-2 if logistic else np.ones(2)
    se = float(np.linalg.norm(slope[1] * influence[1] - slope[0] * influence[0]))
    if se < 1e-8 * slope @ sd:
        raise NotEstimable("no_variation")
    return wald_ratio(np.diff(special.logit(mean))[0], se) if logistic else wald(mean[1] - mean[0], se)


class MixedOddsRatio(NamedTuple):
    estimate: Estimate
    on_boundary: bool


def logistic_mixed(y: Floats, treated: Bools, sets: Ints) -> MixedOddsRatio:
    """The odds ratio given a normal intercept for each set, by adaptive Gauss-Hermite quadrature.

    Where the set variance is estimated as zero (`on_boundary`) this is ordinary logistic regression.
    """
    from scipy import optimize

    size, events, count = _patterns(y, treated, sets)
    cells = np.array([events @ count, (size - events) @ count])

    def loss(theta: Floats, points: int = QUADRATURE_POINTS) -> float:
        return float(-count @ _marginal_logliks(theta[:2], theta[2], size, events, points) / cells.min())

    crude = np.log(cells[0] / cells[1])
    fit = optimize.minimize(loss, np.append(crude, 1), method="BFGS", jac="3-point", options={"gtol": 1e-8})
    if (loss(np.append(crude, 0)) - fit.fun) * cells.min() < 1e-6:
        return MixedOddsRatio(wald_ratio(crude[1] - crude[0], math.sqrt((1 / cells).sum())), True)
    root = inverse_root(_hessian(loss, fit.x) * cells.min())
    # A huge set variance defeats the quadrature. With far more points, the maximum must stay put.
    slope = optimize.approx_fprime(fit.x, loss, 1e-7, 8 * QUADRATURE_POINTS) * cells.min()
    if np.linalg.norm(slope @ root) > MAX_SHIFT:
        raise NotEstimable("not_converged")
    return MixedOddsRatio(wald_ratio(fit.x[1] - fit.x[0], float(np.linalg.norm(root[1] - root[0]))), False)


def _marginal_logliks(log_odds: Floats, sd: float, size: Floats, events: Floats, points: int) -> Floats:
    """Each pattern's log-likelihood, up to a constant, with its standardised intercept integrated out."""
    mode = np.zeros(size.shape[1])
    for _ in range(200):
        risk = special.expit(log_odds[:, None] + sd * mode)
        curvature = 1 + sd**2 * (size * risk * (1 - risk)).sum(axis=0)
        step = (sd * (events - size * risk).sum(axis=0) - mode) / curvature
        mode += step / (1 + np.abs(sd * step))
        if np.abs(step).max() < 1e-12:
            break
    nodes, weights = special.roots_hermitenorm(points)
    u = mode + nodes[:, None] / np.sqrt(curvature)
    eta = log_odds[:, None] + sd * u[:, None]
    logs = (events * eta - size * np.logaddexp(0, eta)).sum(axis=1) - u**2 / 2
    logs += (np.log(weights) + nodes**2 / 2)[:, None]
    logliks: Floats = np.logaddexp.reduce(logs) - np.log(curvature) / 2
    return logliks


def _hessian(f: Callable[[Floats], float], at: Floats, step: float = 1e-3) -> Floats:
    moves = np.eye(len(at)) * step
    rows = [[f(at + a + b) - f(at + a - b) - f(at - a + b) + f(at - a - b) for a in moves] for b in moves]
    return np.array(rows, dtype=np.float64) / (4 * step**2)
