"""One outcome under the g-methods: its estimates, their intervals, and what the record keeps."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from scipy import special

from reporter.analysis.design import Designed
from reporter.analysis.effects import Analysed, as_effect, describe_outcome, estimator_names, observe
from reporter.analysis.g_methods.bootstrap import interval, is_erratic, successes
from reporter.analysis.g_methods.estimators import Estimators, Resample
from reporter.analysis.g_methods.models import Columns, LossModel, Outcome, OutcomeModel, ScoreModel
from reporter.analysis.observed import Observed
from reporter.analysis.ticks import round_ticks
from reporter.errors import Incomplete, NotEstimable
from reporter.record.effects import ArmOutcome, Effect, Inestimable, Risk
from reporter.record.g_methods import COMPARED, ModeledOutcome, Standardized
from reporter.stats import risks
from reporter.stats.arrays import Bools, Floats, Ints
from reporter.stats.inference import Estimate, wald

CURVE_STEPS = 100
# Without `times`, risks are given while at least this share of each group is still followed.
STILL_FOLLOWED = 0.1
CERTAIN = 1e-8

# By estimator: arms x times, or replicates x arms x times.
Means = dict[str, Floats]


class OutcomeAnalysis:
    """Construction makes the estimates; `replicate` repeats them, and `finish` adds the intervals."""

    def __init__(
        self, designed: Designed, name: str, columns: Columns, score: ScoreModel, subset: Bools
    ) -> None:
        self.designed, self.name = designed, name
        design, arm = designed.study.design, designed.cohort.arm
        self.data = observe(designed, name, designed.sample)
        seen = ~np.isnan(self.data.values)
        rows = [np.flatnonzero(seen & (arm == a)) for a in (0, 1)]
        self.times: list[float | None] = [None]
        if self.data.follow_up is not None:
            self.data = replace(
                self.data, times=self.data.times or (_default_time(self.data.follow_up, rows),)
            )
            self.times = [*self.data.times]
        self.outcome = Outcome(
            self.data.type, self.data.values, self.data.follow_up, np.array(self.data.times), rows
        )
        self.model = OutcomeModel(columns, self.outcome, arm)
        among_treated = design.target == "att"
        self.own = complete = Estimators(
            self.model,
            score if seen.all() else ScoreModel(designed, columns, seen),
            None,
            subset,
            among_treated,
        )
        if design.weighs_for_loss and not seen.all():
            self.own = Estimators(self.model, score, LossModel(columns, arm, seen), subset, among_treated)

        self.names = estimator_names(designed, name)
        if lacking := [method for method in self.names if not hasattr(self.own, method)]:
            raise Incomplete(
                f"The estimator {lacking[0]}", "a function in reporter/analysis/g_methods/estimators.py"
            )
        self.estimators: dict[str, Callable[[Resample], Floats]] = {
            method: getattr(self.own, method) for method in (*self.names, *design.traits.compared_with)
        }
        if self.own.loss:
            self.estimators["ip_weighting_complete"] = complete.ip_weighting
        self.learner = design.outcome_model.learner
        self.cohort = Resample(designed.cohort.weights)
        self.points: Means = {}
        self.reasons: dict[str, str] = {}
        for method, estimator in self.estimators.items():
            try:
                if self.learner and method in self.names:
                    self.points[method], self.influence = self._cross_fitted()
                else:
                    self.points[method] = estimator(self.cohort)
            except NotEstimable as error:
                self.reasons[method] = error.reason
        self.resampled = [method for method in self.points if not (self.learner and method in self.names)]

    def _cross_fitted(self) -> tuple[Floats, Floats]:
        from reporter.stats.learners import cross_fitted

        assert self.learner
        study, outcome = self.designed.study, self.outcome
        self.own.target(self.cohort)
        settings: dict[str, Any] = {"seed": study.seed, "folds": study.design.outcome_model.folds}
        x, binary = self.model.columns.unscaled[:, 1:], outcome.type.summary == "risk"
        trained = (np.isin(np.arange(len(x)), rows) for rows in outcome.rows)
        predictions = [
            cross_fitted(self.learner, x, outcome.y, binary=binary, train=t, **settings)[None]
            for t in trained
        ]
        means, influence = self.own.influence(self.cohort, predictions)
        return means[:, None], influence

    def replicate(self, resample: Resample) -> Means:
        """An estimator that fails gives nan, and takes no other with it."""
        found = {}
        for method in self.resampled:
            try:
                found[method] = self.estimators[method](resample)
            except NotEstimable:
                found[method] = np.full_like(self.points[method], np.nan)
        return found

    def finish(self, replicates: list[Means]) -> tuple[Analysed, ModeledOutcome]:
        self.draws = {method: np.array([one[method] for one in replicates]) for method in self.resampled}
        found: list[Effect | Inestimable] = []
        standardized = []
        for method, index in product(self.estimators, range(len(self.times))):
            found += self._effects(method, index)
            standardized.append(self._described(method, index))
        weighted = self._weighted_data()
        analysed = describe_outcome(self.designed, self.name, weighted, found, self.names, weighted)
        after = [self._standardized(summary, arm) for arm, summary in enumerate(analysed.facts.after)]
        facts = ModeledOutcome(
            name=self.name,
            standardized=standardized,
            time_chosen=self.times != [None] and not self.designed.study.outcomes[self.name].times,
            information=min(self._information(rows) for rows in self.model.parts),
            separated=self.model.separated,
            largest_censoring_weight=self._largest_censoring_weight(),
        )
        return replace(analysed, facts=analysed.facts.model_copy(update={"after": after})), facts

    def _means(self, method: str, index: int) -> Floats:
        if method in self.reasons:
            raise NotEstimable(self.reasons[method])
        outcome, means = self.outcome, self.points[method][:, index]
        if not outcome.type.has_events:
            if not np.ptp(outcome.y[np.concatenate(outcome.rows)]):
                raise NotEstimable("no_variation")
            return means
        events, followed = outcome.y == 1, [rows[self.own.subset[rows]] for rows in outcome.rows]
        if outcome.follow_up is not None:
            if any(outcome.follow_up[rows].max() < outcome.times[index] for rows in followed):
                raise NotEstimable("beyond_follow_up")
            events &= outcome.follow_up <= outcome.times[index]
        if not any(events[rows].any() for rows in followed):
            raise NotEstimable("no_events")
        # A model approaches a risk of 0 or 1 without reaching it.
        means = np.where(np.abs(means - means.round()) < CERTAIN, np.abs(means.round()), means)
        if means.min() < 0 or means.max() > 1:
            raise NotEstimable("out_of_range")
        return means

    def _effects(self, method: str, index: int) -> Iterator[Effect | Inestimable]:
        kind = self.outcome.type
        for measure in ("risk_ratio", "risk_difference") if kind.censored else kind.measures:
            which: dict[str, Any] = {"outcome": self.name, "method": method, "time": self.times[index]}
            which |= {"measure": measure, "analysis": "primary" if method in self.names else COMPARED}
            try:
                yield as_effect(self._contrast(method, index, measure == "risk_ratio"), **which)
            except NotEstimable as error:
                yield Inestimable(**which, reason=error.reason)
            except OverflowError:
                yield Inestimable(**which, reason="not_converged")

    def _contrast(self, method: str, index: int, ratio: bool) -> Estimate:
        means = self._means(method, index)
        if self.outcome.type.has_events and self._by_score(means):
            both = self._two_risks(method, index, means)
            return both.ratio() if ratio else both.difference()
        scale: Callable[[Floats], Floats] = np.log if ratio else np.asarray
        value = float(np.diff(scale(means))[0])
        if method in self.draws:
            with np.errstate(all="ignore"):  # a risk of 0 or less has no ratio: that replicate has failed
                replicates = np.diff(scale(self.draws[method][:, :, index]))[:, 0]
            found = self._interval(value, replicates, self._df(method, len(replicates)))
        else:
            control, treated = self.influence / means[:, None] if ratio else self.influence
            se = float((treated - control).std(ddof=1)) * self.data.sample.uncertainty.influence_scale
            found = wald(value, se, self._df(method, len(treated)))
        if not ratio:
            return found
        return replace(found, value=math.exp(value), ci=(math.exp(found.ci[0]), math.exp(found.ci[1])))

    def _by_score(self, means: Floats) -> bool:
        """A risk of 0 or 1 is the same in every resample, so the bootstrap alone gives it no uncertainty."""
        design = self.designed.study.design
        return bool(np.isin(means, (0, 1)).any()) or (
            design.small_sample and design.bootstrap.interval == "normal"
        )

    def _two_risks(self, method: str, index: int, means: Floats) -> risks.TwoRisks:
        if method in self.draws:
            draws = successes(self.draws[method][:, :, index])
        else:
            draws = self.influence.T * self.data.sample.uncertainty.influence_scale
        varies = ~np.isin(means, (0, 1))
        cov = np.cov(draws.T) * np.outer(varies, varies)
        control, treated = (
            risks.Risk(
                float(means[arm]),
                float(cov[arm, arm]),
                self._compared(method).effective_people(arm, self.times[index]),
            )
            for arm in (0, 1)
        )
        sample, df = self._compared(method).sample, self._df(method, len(draws))
        people_df = sample.uncertainty.people_df(0, 1) if sample.sampling and df else None
        return risks.TwoRisks(treated, control, float(cov[0, 1]), df, people_df)

    def _compared(self, method: str) -> Observed:
        """Those of the target population, with the weights by which this estimator makes the groups alike."""
        return self._modeled if method == "g_formula" else self._weighted

    @cached_property
    def _weighted(self) -> Observed:
        sample = self.data.sample
        return replace(self.data, sample=sample.keeping(self.own.subset[sample.people]))

    @cached_property
    def _modeled(self) -> Observed:
        """Standardization does not use the score, so an extreme score must not widen its interval."""
        sample = self._weighted.sample
        weights = self.model.implied_weights(self.cohort.counts, self.own.target(self.cohort))
        return replace(self.data, sample=replace(sample, weights=weights[sample.people]))

    def _df(self, method: str, draws: int) -> float | None:
        """Few people make a standard error uncertain, and so do few replicates."""
        if not self.designed.study.design.small_sample:
            return None
        return 1 / (1 / self._compared(method).sample.uncertainty.df(0, 1) + 1 / (draws - 1))

    def _interval(self, value: float, replicates: Floats, df: float | None) -> Estimate:
        return interval(value, replicates, self.designed.study.design.bootstrap.interval == "percentile", df)

    def _described(self, method: str, index: int) -> Standardized:
        means, failed, erratic = None, None, False
        with suppress(NotEstimable):
            means = self._means(method, index).tolist()
        if means and method in self.draws:
            draws = self.draws[method][:, :, index]
            logged = self.outcome.type.has_events and not self._by_score(np.array(means))
            kept = (draws > (0 if logged else -np.inf)).all(axis=1)
            failed, erratic = int((~kept).sum()), is_erratic(np.diff(draws[kept])[:, 0])
        return Standardized(
            method=method, time=self.times[index], means=means, failed=failed, erratic=erratic
        )

    def _weighted_data(self) -> Observed:
        """The design's sample with this outcome's own weights, for its curves and its balance."""
        sample = self.designed.sample
        with suppress(NotEstimable):
            weights = np.where(self.designed.cohort.arm, *self.own.weights(self.cohort)[::-1])
            sample = replace(sample, weights=weights[sample.people], through_models=())
        return replace(observe(self.designed, self.name, sample), times=self.data.times)

    def _standardized(self, summary: ArmOutcome, arm: int) -> ArmOutcome:
        """The group's counts as they are, with the mean or the risks of the study's own estimator."""
        method, design = self.names[0], self.designed.study.design
        fields: dict[str, Any] = {"risks": [], **dict.fromkeys(("mean", "sd", "quartiles", "rate", "median"))}
        for index, time in enumerate(self.times):
            with suppress(NotEstimable):
                mean = float(self._means(method, index)[arm])
                if time is None:
                    fields["mean"] = mean
                else:
                    ci, censored = self._risk_limits(mean, arm, index), self._weighted.censored(arm, time)
                    fields["risks"].append(Risk(time=time, risk=mean, ci=ci, censored=censored))
        if summary.curve and not design.traits.balances and method in self.points:
            times = np.union1d(np.linspace(0, summary.curve.end, CURVE_STEPS), self.outcome.times)
            times = times[times <= summary.curve.end]
            curve = self.model.curve(arm, self.cohort.counts, self.own.target(self.cohort), times)
            predicted = {"times": times.tolist(), "risks": curve, "low": [], "high": [], "censored": []}
            fields["curve"] = summary.curve.model_copy(update=predicted)
        elif design.subset or not design.traits.balances:
            fields["curve"] = None  # the weighted curves would not be those of the estimates
        elif summary.curve:
            # The limits at the stated times are the estimator's, and a band around the weighted curve is not.
            fields["curve"] = summary.curve.model_copy(update={"low": [], "high": []})
        return summary.model_copy(update=fields)

    def _risk_limits(self, risk: float, arm: int, index: int) -> tuple[float, float] | None:
        """Those that the difference is made from, or else on the logit scale, so that they stay within 0 and 1."""
        with suppress(NotEstimable):
            if self._by_score(means := self._means(self.names[0], index)):
                both = self._two_risks(self.names[0], index, means)
                return (both.treated if arm else both.control).limits(both.df)
            draws = special.logit(self.draws[self.names[0]][:, arm, index])
            found = self._interval(special.logit(risk), draws, self._df(self.names[0], len(draws)))
            return float(special.expit(found.ci[0])), float(special.expit(found.ci[1]))
        return None

    def _information(self, rows: Ints) -> int:
        if not self.outcome.type.has_events:
            return len(rows)
        events = int(self.outcome.y[rows].sum())
        return events if self.outcome.type.censored else min(events, len(rows) - events)

    def _largest_censoring_weight(self) -> float | None:
        if self.own.loss:
            with suppress(NotEstimable):
                pairs = zip(self.own.loss.weights(self.cohort.counts), self.outcome.rows, strict=True)
                return max(float(weights[rows].max(initial=1)) for weights, rows in pairs)
        return None


def _default_time(follow_up: Floats, rows: list[Ints]) -> float:
    """The last round time at which each group still has a fair share under follow-up."""
    ends = [float(np.quantile(follow_up[r], 1 - STILL_FOLLOWED, method="lower")) for r in rows if len(r)]
    return round_ticks(min(ends, default=0))[-1]
