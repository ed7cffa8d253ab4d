"""E-values, Rosenbaum bounds, and the comparison of independent estimates. No Python library has the first two."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from reporter.stats.arrays import Floats


def e_value(risk_ratio: float) -> float:
    """RR + sqrt(RR (RR - 1)), after inverting a ratio below 1 (VanderWeele and Ding 2017)."""
    ratio = max(risk_ratio, 1 / risk_ratio)
    return ratio + math.sqrt(ratio) * math.sqrt(ratio - 1)


def e_value_of_interval(low: float, high: float) -> float:
    """That of the limit nearer to 1. No confounding is needed if the interval holds 1 already."""
    return e_value(min(max(low, 1), high))


def risk_ratio_from_odds(odds_ratio: float) -> float:
    """For a common outcome."""
    return math.sqrt(odds_ratio)


def risk_ratio_from_hazards(hazard_ratio: float) -> float:
    """For a common outcome: (1 - 0.5^sqrt(HR)) / (1 - 0.5^sqrt(1 / HR))."""
    root = math.sqrt(hazard_ratio)
    return math.expm1(-math.log(2) * root) / math.expm1(-math.log(2) / root) if root else 0.0


def risk_ratio_from_standardized(difference: float) -> float:
    return math.exp(0.91 * difference)


@dataclass(frozen=True)
class SignTest:
    """The exact one-sided test on the pairs that differ, when hidden bias gives `odds` to a positive one."""

    positive: int
    negative: int

    @classmethod
    def of(cls, differences: Floats) -> "SignTest":
        return cls(int((differences > 0).sum()), int((differences < 0).sum()))

    def p(self, odds: float) -> float:
        if not self.positive:
            return 1.0
        return float(special.betainc(self.positive, self.negative + 1, odds / (1 + odds)))

    def odds_at(self, p: float) -> float:
        chance = float(special.betaincinv(self.positive, self.negative + 1, p))
        return chance / (1 - chance)


@dataclass(frozen=True)
class SignedRankTest:
    """The same for Wilcoxon's statistic, by the normal approximation (Rosenbaum 2002, chapter 4)."""

    positive: float  # the sum of the ranks of the positive differences
    total: float
    squares: float

    @classmethod
    def of(cls, differences: Floats) -> "SignedRankTest":
        from scipy.stats import rankdata

        d = differences[differences != 0]
        ranks = rankdata(np.abs(d))
        return cls(float(ranks[d > 0].sum()), float(ranks.sum()), float(ranks @ ranks))

    def p(self, odds: float) -> float:
        chance = odds / (1 + odds)
        z = (self.positive - chance * self.total) / math.sqrt(chance * (1 - chance) * self.squares)
        return float(special.ndtr(-z))

    def odds_at(self, p: float) -> float:
        """For p under one half. Squaring z = (T - cS) / sqrt(c (1 - c) Q) gives a quadratic in the chance c."""
        spread = float(special.ndtri(p)) ** 2 * self.squares
        root = math.sqrt(spread * (spread + 4 * self.positive * (self.total - self.positive)))
        chance = (2 * self.positive * self.total + spread - root) / (2 * (self.total**2 + spread))
        return chance / (1 - chance)


def heterogeneity(estimates: Floats, errors: Floats) -> tuple[float, float]:
    """The Wald statistic that independent estimates share one value (Cochran's Q), and its P value."""
    from statsmodels.stats.meta_analysis import combine_effects

    # Q is a difference of sums of squares, so the estimates are centred. The unused random effects may have no SE.
    with np.errstate(all="ignore"):
        test = combine_effects(estimates - estimates[0], errors**2, method_re="dl").test_homogeneity()
    return float(test.statistic), float(test.pvalue)
