"""One model fitted to the rows, with the variance that suits the design."""

from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import Any, ClassVar

import numpy as np

from reporter.analysis.effects import as_effect
from reporter.analysis.longitudinal.fixed import Fixed
from reporter.analysis.longitudinal.rows import Rows
from reporter.errors import NotEstimable
from reporter.record.effects import Effect, Measure
from reporter.record.longitudinal import Mean, Variances
from reporter.stats.arrays import Floats
from reporter.stats.inference import Estimate, wald, wald_ratio
from reporter.stats.mixed import MixedFit, Model, Observations, fit_mixed
from reporter.stats.mixed.model import RANDOM_POWERS
from reporter.study.longitudinal import RANDOM_TERMS, LongitudinalStudy, Specification

LARGEST_LOG = 700  # of a ratio that a float can hold


def engine_model(study: LongitudinalStudy, spec: Specification) -> Model:
    """Matched pairs are always the outer level."""
    paired = study.design is not None and study.design.plain_pairs
    powers = tuple(RANDOM_TERMS[term] for term in spec.random)
    random = next(name for name, own in RANDOM_POWERS.items() if own == powers)
    return Model(random, spec.correlation, spec.nugget, spec.powers, nested=paired or bool(spec.nested))


def fit_rows(rows: Rows, x: Floats, model: Model, reml: bool) -> MixedFit:
    """Raises NotEstimable, also for a fit that did not converge."""
    data = Observations(
        y=rows.y,
        x=x,
        subjects=rows.unit,
        time=rows.time - rows.center,
        visit=rows.number,
        clusters=None if rows.clusters is None else rows.clusters[rows.unit],
        weights=rows.weights if rows.robust else None,
    )
    fit = fit_mixed(data, model, reml)
    if not fit.converged:
        raise NotEstimable("not_converged")
    return fit


def contrast(rows: Rows, fit: MixedFit, c: Floats, further: Floats | None = None) -> Estimate:
    """`further` is each sample row's influence through anything else that was estimated to make `c`."""
    if rows.robust or rows.unlike_spread:
        influence = fit.influence @ c + (0 if further is None else further)
        return wald(float(c @ fit.coefficients), *rows.sample.spread(influence))
    found = fit.contrast(c)
    if further is None:
        return found
    # The likelihood is conditional on the dropout patterns, so their shares vary independently of it.
    if rows.clusters is not None:
        further = np.bincount(rows.clusters, further).astype(float)
    return wald(found.value, float(np.hypot(found.se or 0, np.linalg.norm(further))), found.df)


@dataclass(frozen=True)
class Estimates(ABC):
    """What is reported of any model of the rows."""

    fixed: Fixed
    fit: Any
    outcome: str
    analysis: str = "primary"
    method: ClassVar[str]

    @property
    @abstractmethod
    def ratio(self) -> Measure | None:
        """What a difference on the model's scale stands for, if that is a log scale."""

    @abstractmethod
    def contrast(self, c: Floats) -> Estimate: ...

    @abstractmethod
    def mean(self, arm: int, time: float) -> Mean | None: ...

    @abstractmethod
    def fitted(self, arm: int, time: float) -> float:
        """The mean without its interval. Raises NotEstimable."""

    def combination(self, weights: dict[int, int], time: float) -> Estimate:
        """A weighted sum of the groups' means at a time."""
        c = np.sum([weight * self.fixed.mean(arm, time) for arm, weight in weights.items()], axis=0)
        if not c.any():
            raise NotEstimable("no_variation")
        return self.contrast(self.fixed.estimable(c))

    def _reported(self, found: Estimate, measure: Measure, **which: Any) -> Effect:
        """A difference between logarithms becomes a ratio."""
        if self.ratio:
            if max(map(abs, found.ci)) > LARGEST_LOG:
                raise NotEstimable("too_large")
            found, measure = wald_ratio(found.value, found.se or 0, found.df), self.ratio
        return as_effect(found, outcome=self.outcome, method=self.method, measure=measure, **which)

    def difference(self, arm: int, time: float) -> Effect | None:
        with suppress(NotEstimable):
            found = self.combination({arm: 1, 0: -1}, time)
            return self._reported(found, "mean_difference", analysis=self.analysis, group=arm, time=time)
        return None

    def differences(self) -> list[Effect]:
        rows = self.fixed.rows
        arms = range(1, int(rows.arm.max()) + 1)
        return [
            e for arm in arms for time in rows.schedule.times.tolist() if (e := self.difference(arm, time))
        ]

    def changes(self) -> list[Effect]:
        """How far each group's change since the first visit differs from the comparison group's."""
        fixed, (first, *later), found = self.fixed, self.fixed.rows.schedule.times.tolist(), []
        for arm, time in product(range(1, int(fixed.rows.arm.max()) + 1), later):
            with suppress(NotEstimable):
                start, end = (fixed.mean(arm, t) - fixed.mean(0, t) for t in (first, time))
                if not np.allclose(start, end):
                    change = self.contrast(fixed.estimable(end - start))
                    found.append(self._reported(change, "mean_difference", group=arm, time=time))
        return found

    def own_changes(self) -> list[Effect]:
        """Each group's change since the first visit, where groups are compared by differences."""
        fixed, (first, *later), found = self.fixed, self.fixed.rows.schedule.times.tolist(), []
        arms = range(int(fixed.rows.arm.max()) + 1)
        for arm, time in product(arms, later) if arms[1:] and not self.ratio else ():
            with suppress(NotEstimable):
                if (c := fixed.mean(arm, time) - fixed.mean(arm, first)).any():
                    change = self.contrast(fixed.estimable(c))
                    found.append(self._reported(change, "mean_difference", group=arm, time=time))
        return found

    def slopes(self) -> list[Effect]:
        """Each group's change per unit of time, if groups are compared and follow straight lines."""
        fixed, rows = self.fixed, self.fixed.rows
        timed = [f for effect in fixed.estimated for f in effect.factors if f.variable == fixed.time]
        if not (fixed.treatment and timed) or any(f.shape != "linear" or f.level is not None for f in timed):
            return []
        with suppress(NotEstimable):
            steps = [fixed.mean(arm, 1) - fixed.mean(arm, 0) for arm in range(int(rows.arm.max()) + 1)]
            if all(step.any() for step in steps):
                found = [self.contrast(fixed.estimable(step)) for step in steps]
                return [self._reported(e, "coefficient", group=arm) for arm, e in enumerate(found)]
        return []

    def coefficients(self) -> list[Effect]:
        """On a log scale they are followed by the ratios that they stand for, the intercept's apart."""
        terms = [effect.term for effect in self.fixed.estimated]
        found = [(term, self.contrast(c)) for term, c in zip(terms, np.eye(len(terms)), strict=True)]
        effects = [
            as_effect(e, outcome=self.outcome, method=self.method, measure="coefficient", term=term)
            for term, e in found
        ]
        for term, e in found[1:] if self.ratio else ():
            with suppress(NotEstimable):
                effects.append(self._reported(e, "coefficient", term=term))
        return effects


@dataclass(frozen=True)
class Fitted(Estimates):
    fit: MixedFit
    method = "linear_mixed"

    @property
    def ratio(self) -> Measure | None:
        return None if self.fixed.rows.added is None else "geometric_mean_ratio"

    def contrast(self, c: Floats) -> Estimate:
        return contrast(self.fixed.rows, self.fit, c)

    def mean(self, arm: int, time: float) -> Mean | None:
        with suppress(NotEstimable):
            found = self.combination({arm: 1}, time)
            estimate, low, high = map(self.fixed.rows.unlogged, (found.value, *found.ci))
            return Mean(estimate=estimate, se=found.se or 0, ci=(low, high))
        return None

    def fitted(self, arm: int, time: float) -> float:
        mean = self.fixed.estimable(self.fixed.mean(arm, time)) @ self.fit.coefficients
        return float(self.fixed.rows.unlogged(mean))


def _listed(array: Floats | None) -> Any:
    return [] if array is None else array.tolist()


def variances(fit: MixedFit) -> Variances:
    pairs = product(fit.model.random_powers, repeat=2)
    g, own = dict(zip(pairs, fit.random_covariance.ravel().tolist(), strict=True)), fit.correlation
    return Variances(
        residual=fit.residual_variance,
        intercept=g.get((0, 0)),
        slope=g.get((1, 1)),
        covariance=g.get((0, 1)),
        square=g.get((2, 2)),
        intercept_square=g.get((0, 2)),
        slope_square=g.get((1, 2)),
        cluster=fit.cluster_variance,
        icc=fit.icc,
        cluster_icc=fit.cluster_icc,
        rho=own.rho,
        range=own.range,
        phi=_listed(own.phi),
        nugget=own.nugget,
        matrix=_listed(own.matrix),
        sd_ratios=_listed(own.sd_ratios),
    )
