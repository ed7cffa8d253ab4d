"""Multiple imputation by chained equations (white2011chained).

statsmodels' MICEData takes 2.7 s for each data set of 20,000 people and has no model for categories;
scikit-learn's IterativeImputer treats every column as continuous.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import linalg

from reporter.stats.arrays import Bools, Floats, Ints
from reporter.stats.multinomial import information, log_probabilities
from reporter.stats.newton import climb

CYCLES = 10
DONORS = 5
# Of the normal prior on each slope: in log odds or residual SDs, for one level or 2 SDs of the predictor.
# It is worth less than one observation, and keeps collinear and separating predictors finite.
PRIOR_SD = 2.5


@dataclass(frozen=True)
class Column:
    """Numbers, or codes of categories; nan is missing."""

    values: Floats
    categorical: bool


class _Coded:
    """A column as predictors: scaled to an SD of one half, or indicators against its commonest level."""

    def __init__(self, column: Column) -> None:
        self.categorical = column.categorical
        self.missing: Bools = np.isnan(column.values)
        self.observed = column.values[~self.missing]
        if self.categorical:
            levels, codes, counts = np.unique(self.observed, return_inverse=True, return_counts=True)
            order = np.argsort(-counts, kind="stable")
            self.levels, self.codes = levels[order], np.argsort(order)[codes]
        self._centre, self._scale = self.observed.mean(), 2 * self.observed.std() or 1.0

    def predictors(self, values: Floats) -> Floats:
        if self.categorical:
            return np.asarray(values[:, None] == self.levels[1:], dtype=float)
        return np.asarray((values[:, None] - self._centre) / self._scale)


class ChainedEquations:
    """Each incomplete column is modeled on the main effects of all the others."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self._coded = [_Coded(column) for column in columns]
        blocks = [coded.predictors(c.values) for coded, c in zip(self._coded, columns, strict=True)]
        self._x = np.column_stack([np.ones(len(blocks[0])), *blocks])
        ends = np.cumsum([1, *(block.shape[1] for block in blocks)])
        self._own = [slice(ends[j], ends[j + 1]) for j in range(len(blocks))]
        self._incomplete = [j for j, coded in enumerate(self._coded) if coded.missing.any()]
        # A lone incomplete column has fixed predictors, so its first draw is already final.
        self.cycles = CYCLES if len(self._incomplete) > 1 else 1

    def coefficients(self, column: int) -> int:
        """The size of this column's model."""
        width = self._own[column].stop - self._own[column].start
        return int(width * (self._x.shape[1] - width))

    def draw(self, rng: np.random.Generator) -> dict[int, Floats]:
        """One chain from a random start: for each incomplete column, the values for its gaps in row order."""
        x, drawn = self._x.copy(), dict[int, Floats]()
        fits: dict[int, Floats] = {}

        def fill(j: int, values: Floats) -> None:
            drawn[j] = values
            x[self._coded[j].missing, self._own[j]] = self._coded[j].predictors(values)

        for j in self._incomplete:
            fill(j, rng.choice(self._coded[j].observed, int(self._coded[j].missing.sum())))
        for j in self._incomplete * self.cycles:
            coded = self._coded[j]
            others = np.delete(x, self._own[j], axis=1)
            known, wanted = others[~coded.missing], others[coded.missing]
            if not coded.categorical:
                fill(j, coded.observed[_matched_donors(known, coded.observed, wanted, rng)])
            elif len(coded.levels) > 1:
                # The Bayesian bootstrap draws the coefficients. A normal approximation to their posterior
                # would impute a rare level many times too often.
                fits[j] = _fit_levels(known, coded.codes, rng.exponential(size=len(known)), fits.get(j))
                below = np.exp(log_probabilities(fits[j] @ wanted.T)).cumsum(axis=0)[:-1]
                fill(j, coded.levels[(below < rng.random(len(wanted))).sum(axis=0)])
        return drawn


def _prior_precision(width: int) -> Floats:
    """The intercept is free."""
    return np.append(0, np.full(width - 1, PRIOR_SD**-2))


def _matched_donors(known: Floats, y: Floats, wanted: Floats, rng: np.random.Generator) -> Ints:
    """Predictive mean matching: recipients' means by drawn coefficients, donors' by the estimated ones."""
    n, p = known.shape
    y, prior = (y - y.mean()) / (y.std() or 1.0), _prior_precision(p)
    root = linalg.cholesky(known.T @ known + np.diag(prior))
    coef = linalg.cho_solve((root, False), y @ known)
    means = (known @ coef).round(9)  # so that like rows tie exactly
    sigma = np.sqrt((np.square(y - means).sum() + prior @ coef**2) / rng.chisquare(max(n - p, 1)))
    targets = wanted @ (coef + sigma * linalg.solve_triangular(root, rng.standard_normal(p)))

    order = np.argsort(means, kind="stable")
    means, window = means[order], min(2 * DONORS, n)
    near = (np.searchsorted(means, targets) - DONORS).clip(0, n - window)[:, None] + np.arange(window)
    ranked = np.argsort(np.abs(means[near] - targets[:, None]), axis=1, kind="stable")
    rows = np.arange(len(targets))
    chosen = means[near[rows, ranked[rows, rng.integers(min(DONORS, n), size=len(rows))]]]

    # Any donor who ties with the chosen one will do, or a few would serve a whole cell of categories.
    # Bootstrap weights carry the uncertainty about the distribution within that cell.
    first, last = np.searchsorted(means, chosen), np.searchsorted(means, chosen, side="right")
    cumulative = np.append(0, np.cumsum(rng.exponential(size=n)))
    picked = np.searchsorted(cumulative, rng.uniform(cumulative[first], cumulative[last])) - 1
    donors: Ints = order[picked.clip(first, last - 1)]
    return donors


def _fit_levels(x: Floats, codes: Ints, weights: Floats, start: Floats | None) -> Floats:
    """The posterior mode of a weighted multinomial model, to a small part of a standard error.

    `fit_multinomial` has no weights or prior, and spends most of its time on digits that a draw ignores.
    """
    totals = np.bincount(codes, weights)
    k, p = len(totals) - 1, x.shape[1]
    member, prior = codes == np.arange(k + 1)[:, None], _prior_precision(p)
    factor, previous = None, np.inf

    def evaluate(coef: Floats) -> tuple[float, Floats]:
        logs = log_probabilities(coef @ x.T)
        return float((logs * member).sum(axis=0) @ weights - (coef**2 @ prior).sum() / 2), np.exp(logs[1:])

    def propose(coef: Floats, point: tuple[float, Floats], halved: bool) -> tuple[Floats, bool]:
        nonlocal factor, previous
        shares = point[1]
        if halved or not factor:
            factor = linalg.cho_factor(information(x, shares, weights) + np.diag(np.tile(prior + 1e-9, k)))
        gradient = ((member[1:] - shares) * weights) @ x - coef * prior
        step = linalg.cho_solve(factor, gradient.ravel()).reshape(k, p)
        decrement = float((step * gradient).sum())  # the squared length of the step, in standard errors
        # The information is costly, so it is kept for as long as it gives quick progress.
        factor, previous = factor if decrement <= previous / 10 else None, decrement
        return step, decrement < 0.01

    first = np.outer(np.log(totals[1:] / totals[0]), np.arange(p) == 0) if start is None else start
    return climb(evaluate, first, propose, float(totals.sum()))[0]


def nelson_aalen(time: Floats, event: Bools) -> Floats:
    """The cumulative hazard at each row's own time."""
    from lifelines import NelsonAalenFitter

    if not len(time):
        return time
    fit = NelsonAalenFitter(nelson_aalen_smoothing=False).fit(time, event)
    return np.asarray(fit.cumulative_hazard_at_times(time))
