"""The mean outcome in the target population had everyone been in each arm, by each g-method.

A resample is the number of times that each person was drawn; the cohort itself is a count of 1 for all.
"""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np

from reporter.analysis.g_methods.models import LossModel, Outcome, OutcomeModel, Predictions, ScoreModel, odds
from reporter.errors import NotEstimable
from reporter.stats.arrays import Bools, Floats
from reporter.stats.curves import cumulative_incidence

T = TypeVar("T")
# A weight this large belongs to a probability that was fitted as 0.
INFINITE_WEIGHT = 1e7
# As a covariate, a weight is kept within this multiple of the largest that the model was fitted to.
WEIGHT_BOUND = 2


class Resample:
    """Remembers each fit, so that estimators and outcomes share it."""

    def __init__(self, counts: Floats) -> None:
        self.counts = counts
        self._known: dict[Hashable, Any] = {}

    def once(self, key: Hashable, compute: Callable[[], T]) -> T:
        if key not in self._known:
            self._known[key] = compute()
        known: T = self._known[key]
        return known


class Estimators:
    """For one outcome. Each estimator gives an array of arms x times."""

    def __init__(
        self,
        model: OutcomeModel,
        score: ScoreModel,
        loss: LossModel | None,
        subset: Bools,
        among_treated: bool,
    ) -> None:
        self.model, self.score, self.loss, self.among_treated = model, score, loss, among_treated
        self.outcome: Outcome = model.outcome
        # Without a model of loss, the population is those who have the outcome.
        self.subset = subset & score.among
        self.in_target = self.subset & (model.arm == 1) if among_treated else self.subset

    def target(self, resample: Resample) -> Floats:
        """Each person's share of the target population, given that each arm has something to compare."""

        def shares() -> Floats:
            counts, outcome = resample.counts, self.outcome
            if not all(counts.take(rows) @ self.subset.take(rows) for rows in outcome.rows):
                raise NotEstimable("too_few")
            if outcome.type.has_events:
                risks = [np.average(outcome.y.take(r), weights=counts.take(r)) for r in outcome.rows]
                if not any(risks):
                    raise NotEstimable("no_events")
                if outcome.type.summary == "risk" and min(risks) == 1:
                    raise NotEstimable("all_events")
            drawn = counts * self.in_target
            return drawn / float(drawn.sum())

        return resample.once((self, "target"), shares)

    def weights(self, resample: Resample) -> list[Floats]:
        """For each arm, the weight that everyone would have in it: for treatment, times that for loss."""

        def for_treatment() -> list[Floats]:
            logit = self.score.logit(resample.counts)
            if self.among_treated:
                return [odds(logit), np.ones(len(logit))]
            return [1 + odds(logit), 1 + odds(-logit)]

        def for_both() -> list[Floats]:
            weights = resample.once(self.score, for_treatment)
            if self.loss is None:
                return weights
            return [a * b for a, b in zip(weights, self.loss.weights(resample.counts), strict=True)]

        return resample.once((self, "weights"), for_both)

    def _arm_weights(self, resample: Resample) -> list[Floats]:
        """For each arm, the weights of its own rows, as shares of the target population."""

        def compute() -> list[Floats]:
            self.target(resample)
            drawn = resample.counts * self.subset / (resample.counts @ self.in_target)
            pairs = zip(self.weights(resample), self.outcome.rows, strict=True)
            return [weights.take(rows) * drawn.take(rows) for weights, rows in pairs]

        return resample.once((self, "arm_weights"), compute)

    def _predictions(self, resample: Resample) -> Predictions:
        return resample.once(
            self.model, lambda: self.model.predictions(resample.counts, self.target(resample))
        )

    def ip_weighting(self, resample: Resample) -> Floats:
        """The weighted mean in each arm or, with follow-up, 1 minus the weighted Kaplan-Meier estimate."""
        outcome = self.outcome

        def mean(arm: int, weights: Floats) -> Floats:
            rows = outcome.rows[arm]
            if outcome.follow_up is None:
                return np.array([weights @ outcome.y.take(rows) / weights.sum()])
            rows, weights = rows.compress(weights > 0)[::-1], weights.compress(weights > 0)[::-1]
            curve = cumulative_incidence(outcome.follow_up[rows], outcome.y[rows].astype(np.intp), weights)
            return np.append(0, curve.incidence)[np.searchsorted(curve.times, outcome.times, side="right")]

        return resample.once(
            (self, "ip_weighting"),
            lambda: np.array([mean(*pair) for pair in enumerate(self._arm_weights(resample))]),
        )

    def g_formula(self, resample: Resample) -> Floats:
        """The mean of the predictions over the target (robins1986gformula)."""
        return np.array([predicted @ self.target(resample) for predicted in self._predictions(resample)])

    def aipw(self, resample: Resample) -> Floats:
        """The g-formula plus the weighted residuals (robins1994estimation).

        Their sum is the weighted mean outcome, times the total weight, less the weighted predictions. So
        written it serves censored times too, with the Kaplan-Meier risk as the mean.
        """
        means, observed = self.g_formula(resample), self.ip_weighting(resample)
        for arm, weights in enumerate(self._arm_weights(resample)):
            predicted = self._predictions(resample)[arm].take(self.outcome.rows[arm], axis=1)
            means[arm] += weights.sum() * observed[arm] - predicted @ weights
        return means

    def bang_robins(self, resample: Resample) -> Floats:
        """The g-formula with +W (treated) or -W (controls) in the model, recomputed under each treatment.

        One such column in a model of both arms protects only the difference of the means (bang2005doubly).
        A risk ratio needs each mean protected, so there each arm gets a column of its own.
        Those who lack the outcome can have weights far beyond any that the fit saw. Unbounded, a line through
        the weights then predicts absurd outcomes for them, and one such resample swamps the standard error.
        """
        target, drawn = self.target(resample), self.subset & (resample.counts > 0)
        weights = [w * drawn for w in self.weights(resample)]
        if max(w[target > 0].max() for w in weights) > INFINITE_WEIGHT:
            raise NotEstimable("not_identified")
        fitted = max(w[rows].max() for w, rows in zip(weights, self.outcome.rows, strict=True))
        weights = [np.minimum(w, WEIGHT_BOUND * fitted) for w in weights]
        added = [-weights[0][:, None], weights[1][:, None]]
        if self.outcome.type.summary == "risk" and not self.model.columns.by_arm:
            added = [column * np.eye(2)[arm] for arm, column in enumerate(added)]
        return np.array([p @ target for p in self.model.predictions(resample.counts, target, added)])

    def influence(self, resample: Resample, predictions: Predictions) -> tuple[Floats, Floats]:
        """AIPW from any predictions: each arm's mean, and each person's influence on it (arms x people)."""
        target, means = self.target(resample), np.zeros(2)
        influence = np.zeros((2, len(target)))
        for arm, weights in enumerate(self._arm_weights(resample)):
            rows, predicted = self.outcome.rows[arm], predictions[arm][0]
            influence[arm, rows] = weights * (self.outcome.y[rows] - predicted[rows])
            means[arm] = target @ predicted + influence[arm].sum()
            influence[arm] += target * (predicted - means[arm])
        return means, influence
