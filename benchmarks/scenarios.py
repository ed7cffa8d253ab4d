"""Simulated cohorts for the calibration, from easy to hard.

Six covariates drive treatment and outcomes in different proportions, and the score model is right. The effect
varies with the first covariate, so that the estimands differ.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import optimize, special, stats

COVARIATES = ["x1", "x2", "x3", "x4", "b1", "b2"]
TO_TREATMENT = np.array([0.4, -0.3, 0.25, 0.1, 0.4, -0.3])
TO_OUTCOME = np.array([0.4, -0.25, 0.3, 0.0, 0.3, -0.3])
HORIZON = 4


def covariates(rng, rows):
    return np.column_stack([rng.normal(size=(rows, 4)), rng.random((rows, 2)) < 0.4])


def standardized(x, coefficients):
    spread = np.sqrt(coefficients**2 @ [1, 1, 1, 1, 0.24, 0.24])
    return (x - [0, 0, 0, 0, 0.4, 0.4]) @ coefficients / spread


def intercept(linear, share):
    return optimize.brentq(lambda a: special.expit(a + linear).mean() - share, -15, 15)


@dataclass(frozen=True)
class Scenario:
    rows: int
    treated: float  # the share of people
    c: float  # the c statistic of the true score
    r2: float  # the share of the continuous outcome's variance that the covariates explain
    risk: float  # of the binary outcome without treatment, and about that of death by the horizon
    effect: float = 1.0

    @property
    def truth_rows(self):
        """Enough that a true value errs by under a tenth of an estimate's standard error."""
        return max(500_000, 150 * self.rows)

    @property
    def _population(self):
        return covariates(np.random.default_rng(0), 200_000)

    @cached_property
    def _score_model(self):
        index = standardized(self._population, TO_TREATMENT)
        ranks = stats.rankdata(index) / len(index)

        def c_statistic(slope):
            p = special.expit(intercept(slope * index, self.treated) + slope * index)
            return 0.5 + np.average(ranks, weights=p) - np.average(ranks, weights=1 - p)

        slope = optimize.brentq(lambda slope: c_statistic(slope) - self.c, 0.1, 4, xtol=1e-4)
        return intercept(slope * index, self.treated), slope

    @cached_property
    def _base(self):
        return intercept(self._prognosis(self._population), self.risk)

    def _prognosis(self, x):
        return np.sqrt(self.r2 / (1 - self.r2)) * standardized(x, TO_OUTCOME)

    def score(self, x):
        constant, slope = self._score_model
        return special.expit(constant + slope * standardized(x, TO_TREATMENT))

    def outcomes(self, rng, x, treated):
        prognosis, effect = self._prognosis(x), self.effect * treated * (1 + 0.3 * x[:, 0])
        hazard = -np.log1p(-self.risk) / HORIZON * np.exp(0.5 * prognosis - 0.3 * effect)
        death, censored = rng.exponential(1 / hazard), rng.uniform(2, 10, len(x))
        time = np.minimum(death, censored)
        rate = 0.4 * np.exp(0.2 * effect + 0.25 * prognosis) * rng.gamma(3, 1 / 3, len(x))
        return {
            "cost": 0.5 * effect + prognosis + rng.normal(size=len(x)),
            "event": (rng.random(len(x)) < special.expit(self._base - 0.4 * effect + prognosis)).astype(int),
            "time": time,
            "died": (death <= censored).astype(int),
            "visits": rng.poisson(rate * time),
            "dead_by_horizon": death <= HORIZON,
        }

    def cohort(self, seed, rows=None):
        rng = np.random.default_rng([seed, self.rows, round(100 * self.treated), round(100 * self.c)])
        x = covariates(rng, rows or self.rows)
        treated = (rng.random(len(x)) < self.score(x)).astype(int)
        return x, treated, self.outcomes(rng, x, treated)


SCENARIOS = {
    "A": Scenario(100, 0.10, 0.65, 0.25, 0.40),
    "B": Scenario(100, 0.30, 0.70, 0.50, 0.30),
    "C": Scenario(100, 0.45, 0.80, 0.75, 0.20, effect=0),
    "D": Scenario(500, 0.10, 0.75, 0.50, 0.20),
    "E": Scenario(500, 0.30, 0.65, 0.25, 0.03),
    "F": Scenario(500, 0.45, 0.85, 0.75, 0.30, effect=0),
    "G": Scenario(2_500, 0.10, 0.70, 0.25, 0.02, effect=0),
    "H": Scenario(2_500, 0.30, 0.85, 0.50, 0.15),
    "I": Scenario(2_500, 0.45, 0.75, 0.75, 0.30, effect=0),
    "J": Scenario(20_000, 0.30, 0.75, 0.75, 0.20),
}
