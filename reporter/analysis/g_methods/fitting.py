"""Regressions that are fitted hundreds of times, and only to predict.

`stats.glm` and `stats.cox` report coefficients, so they refuse a fit in which one is infinite or
undetermined. Resamples often leave a rare level without events, or without people, while every
prediction that is needed still has a limit. So their likelihoods are climbed here by another rule.
statsmodels takes 0.6 s for each Cox fit of 20,000 people, 40 times as long.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from reporter.errors import NotEstimable
from reporter.stats.arrays import Floats
from reporter.stats.columns import cross_product
from reporter.stats.cox import PartialLikelihood
from reporter.stats.glm import logistic_terms
from reporter.stats.newton import climb
from reporter.stats.risk_sets import RiskSets

# The squared length of a step, in standard errors, at which to stop.
CONVERGED = 1e-10
# Information per observation: below FLAT a direction is separated or undetermined; FLOOR is rounding error.
FLAT, FLOOR = 1e-7, 1e-12
PERFECT = -1e-6  # a log-likelihood this near its upper bound

# The log-likelihood less its upper bound, its gradient, and the information on demand.
Point = tuple[float, Floats, Callable[[], Floats]]
Likelihood = Callable[[Floats], Point]


@dataclass(frozen=True)
class Fit:
    coef: Floats
    # Columns are directions in which the rows fitted do not vary: a prediction that needs one is arbitrary.
    undetermined: Floats
    separated: bool  # some fitted risks are 0 or 1
    perfect: bool  # all are


def linear(z: Floats, y: Floats, counts: Floats) -> Likelihood:
    """`y` has about unit variance."""

    def at(coef: Floats) -> Point:
        residual = y - z @ coef
        weighted = counts * residual
        return -float(weighted @ residual) / 2, weighted @ z, lambda: cross_product(z, counts)

    return at


def logistic(z: Floats, y: Floats, counts: Floats) -> Likelihood:
    def at(coef: Floats) -> Point:
        value, slope, curvature = logistic_terms(z @ coef, y)
        return float(counts @ value), (counts * slope) @ z, lambda: cross_product(z, counts * curvature)

    return at


class Cox:
    """Breslow's partial likelihood, under which a count equals repeated rows."""

    def __init__(self, z: Floats, y: Floats, counts: Floats, time: Floats) -> None:
        sets = RiskSets(time, y == 1, counts, None, efron=False)
        self.at = partial(PartialLikelihood, sets, np.ascontiguousarray(z.take(sets.rows, axis=0).T))
        deaths = np.bincount(sets.tie, sets.event_weights)
        self.bound = -float(deaths @ np.log(deaths))

    def __call__(self, coef: Floats) -> Point:
        at = self.at(coef)
        return at.loglik - self.bound, at.score(), at.information


def maximize(likelihood: Likelihood, z: Floats, counts: Floats, start: Floats) -> Fit:
    """Newton's method on whitened columns. The information is kept for as long as steps shrink fast.

    The first column of `z` is the intercept, which a partial likelihood leaves where it starts.
    """
    total, free = float(counts.sum()), slice(isinstance(likelihood, Cox), None)
    values, root, previous = np.zeros(0), np.zeros((0, 0)), 0.0

    def propose(coef: Floats, point: Point, halved: bool) -> tuple[Floats, bool]:
        nonlocal values, root, previous
        loglik, gradient, information = point
        if not previous or np.square(gradient[free] @ root).sum() > previous / 50:
            matrix = information()[free, free]
            if not np.isfinite(matrix).all():
                raise NotEstimable("not_converged")
            values, vectors = np.linalg.eigh(matrix)
            root = vectors / np.sqrt(np.maximum(values, FLOOR * total))
        scaled, step = gradient[free] @ root, np.zeros(len(coef))
        step[free], previous = root @ scaled, float(scaled @ scaled)
        return step, previous < CONVERGED or loglik > PERFECT

    coef, (loglik, _, _) = climb(likelihood, start, propose, total)
    flat = int((values < FLAT * total).sum())
    undetermined = _null_space(z, counts) if flat else np.zeros((len(coef), 0))
    return Fit(coef, undetermined, flat > undetermined.shape[1], loglik > PERFECT)


def _null_space(z: Floats, counts: Floats) -> Floats:
    values, vectors = np.linalg.eigh(cross_product(z, counts))
    return np.asarray(vectors[:, values < FLOOR * counts.sum()])
