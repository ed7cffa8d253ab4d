"""Weighted summaries of one variable, and distances between two groups."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from reporter.stats.arrays import Floats, Ints


@dataclass(frozen=True)
class Weighted:
    """The values of one variable in one group, with positive weights."""

    values: Floats
    weights: Floats

    @cached_property
    def _unit_weights(self) -> Floats:
        return self.weights / float(self.weights.sum())

    @cached_property
    def mean(self) -> float:
        # Measured from a member, so that a constant has exactly its own mean and no variance.
        return float(self.values[0] + (self.values - self.values[0]) @ self._unit_weights)

    @cached_property
    def variance(self) -> float:
        """sum(w (x - m)^2) / (1 - sum(w^2)): the n - 1 form under equal weights, and 0 for one value."""
        w = self._unit_weights
        room = 1 - float(w @ w)
        return float(np.square(self.values - self.mean) @ w) / room if room > 1e-12 else 0.0

    @cached_property
    def _by_level(self) -> tuple[Ints, Floats]:
        codes = self.values.astype(np.intp)
        return np.bincount(codes), np.bincount(codes, self.weights).astype(float)

    def counts(self, levels: int) -> list[int]:
        counts = self._by_level[0]
        return [*map(int, counts), *[0] * (levels - len(counts))]

    def shares(self, levels: int) -> Floats:
        totals = np.zeros(levels)
        totals[: len(self._by_level[1])] = self._by_level[1]
        return np.asarray(totals / totals.sum(), dtype=float)

    @cached_property
    def _sorted(self) -> tuple[Floats, Floats]:
        weights = self._unit_weights[np.argsort(self.values)] if np.ptp(self.weights) else self._unit_weights
        return np.sort(self.values), np.concatenate([[0], np.cumsum(weights)])

    def quantiles(self, probabilities: Floats) -> Floats:
        """The value at which the weight reaches each share, or the midpoint of two; R's type 2 under equal weights."""
        values, cumulative = self._sorted
        below, above = (np.searchsorted(cumulative[1:-1], probabilities + slack) for slack in (-1e-10, 1e-10))
        return np.asarray((values[below] + values[above]) / 2)

    def cdf(self, at: Floats, side: Literal["left", "right"]) -> Floats:
        values, cumulative = self._sorted
        return cumulative[np.searchsorted(values, at, side)]


def ks_distance(a: Weighted, b: Weighted) -> float:
    """Between its own steps one curve is flat, so the gap peaks just before or at a step of the smaller group."""
    small, large = sorted((a, b), key=lambda group: len(group.values))
    values, cumulative = small._sorted
    firsts = np.flatnonzero(np.diff(values, prepend=-np.inf))
    steps, before, at = values[firsts], cumulative[firsts], cumulative[np.append(firsts[1:], len(values))]
    return float(max(np.max(large.cdf(steps, "left") - before), np.max(at - large.cdf(steps, "right")), 0))


def standardized(gap: float, variance: float) -> float:
    """Infinite if the groups differ and neither varies; nan if there is neither gap nor spread."""
    if variance > 0:
        return gap / math.sqrt(variance)
    return math.copysign(math.inf, gap) if gap else math.nan


def share_covariance(shares: Floats) -> Floats:
    return np.diag(shares) - np.outer(shares, shares)


def yang_dalton(gap: Floats, covariance: Floats) -> float:
    """sqrt(gap' S^-1 gap) over the shares of all levels (yang2012unified).

    A pseudo-inverse alone would hide a gap in a direction with no spread, as when the groups share no level.
    """
    spreads, directions = np.linalg.eigh(covariance)
    along, varies = directions.T @ gap, spreads > 1e-13
    if np.abs(along[~varies]).max(initial=0) > 1e-9:
        return math.inf
    return math.sqrt(float(np.sum(along[varies] ** 2 / spreads[varies]))) if varies.any() else math.nan
