"""A pattern-mixture model of completers and dropouts (hedeker1997pattern).

In each group, dropouts get their own level and linear trend beside the study's fixed effects. The group's
mean at a time averages the two patterns by their shares, whose sampling error joins the variance.
"""

from dataclasses import dataclass

import numpy as np

from reporter.analysis.longitudinal.fitting import Fitted, contrast, fit_rows
from reporter.errors import NotEstimable
from reporter.record.effects import Effect
from reporter.record.longitudinal import PatternMixture
from reporter.stats.arrays import Bools
from reporter.stats.columns import independent_columns
from reporter.stats.inference import Estimate


@dataclass(frozen=True, kw_only=True)
class _Mixture(Fitted):
    further: Bools  # by arm: whether its dropouts have a level, and a trend

    def combination(self, weights: dict[int, int], time: float) -> Estimate:
        rows, sample = self.fixed.rows, self.fixed.rows.sample
        shared = np.sum([weight * self.fixed.mean(arm, time) for arm, weight in weights.items()], axis=0)
        shared = self.fixed.estimable(shared)
        own, gaps = np.zeros((2, *self.further.shape))
        gaps[self.further] = self.fit.coefficients[len(shared) :]
        at, through_shares = np.array([1, time - rows.schedule.times[0]]), np.zeros(len(sample.arm))
        for arm, weight in weights.items():
            members = sample.weights * (sample.arm == arm) / sample.weights[sample.arm == arm].sum()
            share = members @ rows.dropped_out
            own[arm] = weight * share * at
            through_shares += weight * (gaps[arm] @ at) * members * (rows.dropped_out - share)
        return contrast(rows, self.fit, np.r_[shared, own[self.further]], through_shares)


def pattern_mixture(own: Fitted) -> tuple[PatternMixture, list[Effect]]:
    rows, x = own.fixed.rows, own.fixed.x
    arms = range(int(rows.arm.max()) + 1)
    members = [rows.dropped_out[rows.unit] & (rows.arm == arm) for arm in arms]
    columns = [m * term for m in members for term in (1.0, rows.time - rows.schedule.times[0])]
    x = np.column_stack([x, *columns])
    kept = independent_columns(x)
    further, any_dropouts = kept[-len(columns) :].reshape(-1, 2), np.array([m.any() for m in members])
    try:
        if not (kept[: -len(columns)].all() and further[any_dropouts, 0].all()):
            raise NotEstimable("collinear")
        fit = fit_rows(rows, x[:, kept], own.fit.model, own.fit.reml)
    except NotEstimable as error:
        return PatternMixture(failure=error.reason), []
    mixture = _Mixture(own.fixed, fit, own.outcome, "pattern_mixture", further=further)
    means = [[mixture.mean(arm, time) for arm in arms] for time in rows.schedule.times.tolist()]
    return PatternMixture(slopes=bool(further[any_dropouts, 1].all()), means=means), mixture.differences()
