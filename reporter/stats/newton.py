"""Newton's method for concave log-likelihoods, which tells a maximum from a climb to infinity."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np

from reporter.errors import NotEstimable
from reporter.stats.arrays import Floats

MAX_STEPS = 200
MAX_HALVINGS = 50
# Information per observation below which a direction may run to infinity.
FLAT = 1e-9

# A log-likelihood, and then whatever else is worked out with it.
Evaluated = TypeVar("Evaluated", bound=tuple[Any, ...])


class Separation(NotEstimable):
    """The likelihood rises for ever as the coefficients of `columns` grow. The intercept is never listed."""

    def __init__(self, columns: tuple[int, ...]) -> None:
        super().__init__("not_converged")
        self.columns = columns
        self.args = (columns,)  # so that it survives the trip back from a worker process


class Point(NamedTuple):
    loglik: float
    gradient: Floats
    information: Floats


def climb(
    evaluate: Callable[[Floats], Evaluated],
    start: Floats,
    propose: Callable[[Floats, Evaluated, bool], tuple[Floats, bool]],
    total_weight: float,
) -> tuple[Floats, Evaluated]:
    """Takes the steps of `propose(coef, point, halved)`, each halved until the likelihood does not fall.

    `propose` also says if its step is the last, which is taken on trust: the point returned is the one before.
    """
    with np.errstate(all="ignore"):  # a step that overflows is halved like any other bad step
        coef, point, halvings = start, evaluate(start), 0
        for _ in range(MAX_STEPS if np.isfinite(point[0]) else 0):
            step, last = propose(coef, point, halvings > 0)
            if last:
                return coef + step, point
            lowest, halvings = point[0] - 1e-12 * (abs(point[0]) + total_weight), 0
            while not lowest <= (point := evaluate(coef + step))[0] < np.inf:
                step, halvings = step / 2, halvings + 1
                if halvings == MAX_HALVINGS:
                    raise NotEstimable("not_converged")
            coef = coef + step
    raise NotEstimable("not_converged")


def maximise(
    evaluate: Callable[[Floats], Point],
    start: Floats,
    *,
    n: int,
    total_weight: float,
    on_flat: Callable[[Floats, Floats], None] | None = None,
) -> tuple[Floats, Point]:
    """The maximum, for coefficients of whitened columns, and the last point evaluated on the way.

    Where the likelihood has stopped rising and lost its curvature, `on_flat(coef, direction)` is
    called with the part of `coef` that the data no longer restrain. It raises if that is divergence.
    """

    def checked(coef: Floats) -> Point:
        point = evaluate(coef)
        return point if np.isfinite(point.information).all() else point._replace(loglik=np.nan)

    def propose(coef: Floats, point: Point, halved: bool) -> tuple[Floats, bool]:
        values, vectors = np.linalg.eigh(point.information / total_weight)
        scale = max(values[-1], 1.0)
        slope = point.gradient @ vectors / total_weight
        move = slope / np.maximum(values, 1e-16 * scale)
        # The squared length of the step, in standard errors.
        decrement = n * (slope @ move)
        if on_flat and decrement < 1e-6 and values[0] < FLAT * scale:
            flat = vectors[:, values < 1e4 * FLAT * scale]
            on_flat(coef, flat @ (coef @ flat))
        step = vectors @ move
        length, reach = np.linalg.norm(step), 1 + np.linalg.norm(coef)
        last = decrement < 1e-12 and length < 1e-7 * reach and values[0] > 0
        return step * min(1.0, float(10 * reach / length)), last

    return climb(checked, start, propose, total_weight)


def inverse_root(information: Floats) -> Floats:
    """A matrix whose product with its own transpose is the inverse of `information`."""
    values, vectors = np.linalg.eigh(information)
    if values[0] <= 0:
        raise NotEstimable("not_converged")
    root: Floats = vectors / np.sqrt(values)
    return root


def separation(x: Floats, direction: Floats, *, complete: bool = False) -> Separation:
    """Names the columns that carry a runaway `direction` (one row of it for each linear predictor).

    Complete separation drags every coefficient along, so columns that do little of the work are left out.
    """
    work = np.abs(np.atleast_2d(direction)).max(axis=0) * np.ptp(x, axis=0)
    return Separation(tuple(np.flatnonzero(work > (0.1 * work.max() if complete else 1)).tolist()))
