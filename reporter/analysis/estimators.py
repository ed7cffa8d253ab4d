"""One function for each estimator in the table of methods."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from reporter.analysis.sample import Sample, effective_size
from reporter.errors import NotEstimable
from reporter.record.effects import Measure
from reporter.stats import paired
from reporter.stats.arrays import Bools, Floats
from reporter.stats.cox import CoxFit, fit_cox
from reporter.stats.curves import IncidenceCurve, cumulative_incidence, kaplan_meier
from reporter.stats.glm import fit_glm
from reporter.stats.inference import Estimate, wald, wald_ratio
from reporter.stats.risks import Risk, TwoRisks

# A value, and the influence on it of each row of the sample.
Linearized = tuple[float, Floats]
# Below this many discordant pairs, the test and the intervals are exact.
FEW_DISCORDANT = 25


@dataclass(frozen=True)
class Observed:
    """One outcome in the rows of a sample that have it."""

    type: str
    sample: Sample
    values: Floats  # for the whole cohort, as are `follow_up` and `score`
    follow_up: Floats | None = None
    score: Floats | None = None  # on the scale that the design used
    times: tuple[float, ...] = ()
    horizon: float | None = None

    @cached_property
    def y(self) -> Floats:
        return self.values[self.sample.people]

    @cached_property
    def time(self) -> Floats:
        return np.ones(len(self.y)) if self.follow_up is None else self.follow_up[self.sample.people]

    @property
    def treated(self) -> Bools:
        return np.asarray(self.sample.arm > 0)

    def rows(self, arm: int) -> Bools:
        rows: Bools = self.sample.arm == arm
        if not rows.any():
            raise NotEstimable("too_few")
        return rows

    def require_people(self, group: int) -> None:
        """One person gives a group a mean, but no variance."""
        for arm in (0, group):
            if not np.ptp(self.sample.people[self.rows(arm)]):
                raise NotEstimable("too_few")

    def lacks_events(self, group: int) -> bool:
        """Whether this group or the comparison group has none, while the other has some."""
        events = self.y == 1 if self.type == "survival" else self.y > 0
        return bool(events[self.sample.arm == group].any() != events[self.sample.arm == 0].any())

    def in_sample(self, rows: Bools, influence: Floats) -> Floats:
        everyone = np.zeros(len(rows))
        everyone[rows] = influence
        return everyone

    def mean(self, arm: int) -> Linearized:
        """The weighted mean, risk or rate."""
        weights = self.sample.weights * self.rows(arm)
        total = float(weights @ self.time)
        value = float(weights @ self.y) / total
        return value, weights * (self.y - value * self.time) / total

    @cached_property
    def _curves(self) -> dict[int, IncidenceCurve]:
        return {}

    def curve(self, arm: int) -> IncidenceCurve:
        """Aalen-Johansen, which without a competing event is 1 minus Kaplan-Meier."""
        if arm not in self._curves:
            rows = self.rows(arm)
            cause = self.y[rows].astype(np.intp)
            self._curves[arm] = cumulative_incidence(self.time[rows], cause, self.sample.weights[rows])
        return self._curves[arm]

    def risk(self, time: float, arm: int) -> Linearized:
        value, influence = self.curve(arm).at(time)
        return value, self.in_sample(self.rows(arm), influence)

    def effective_people(self, arm: int, time: float | None) -> float:
        """Kish's size of the group, less the share that censoring has taken by `time`."""
        weights = self.sample.group_weights(arm)
        if time is None:
            return effective_size(weights)
        return effective_size(weights) * float(weights @ ~self._censored(time) / weights.sum())

    def _censored(self, time: float) -> Bools:
        assert self.follow_up is not None
        return np.asarray((self.follow_up < time) & (self.values == 0))

    def censored(self, arm: int, time: float) -> int | None:
        """How many were before `time`, if that enters the interval of a risk."""
        people = self.sample.group_weights(arm) > 0
        return int(np.count_nonzero(people & self._censored(time))) if self.sample.small_sample else None

    def restricted_mean(self, arm: int) -> Linearized:
        assert self.horizon is not None
        rows = self.rows(arm)
        curve = kaplan_meier(self.time[rows], self.y[rows] == 1, self.sample.weights[rows])
        value, influence = curve.restricted_mean(self.horizon)
        return value, self.in_sample(rows, influence)

    @cached_property
    def _cox_fits(self) -> dict[int, tuple[CoxFit, Bools]]:
        return {}

    def cox(self, group: int) -> tuple[CoxFit, Bools]:
        """Treatment alone, in the rows of this group and the comparison group."""
        if group not in self._cox_fits:
            rows = self.rows(group) | self.rows(0)
            x, weights = self.treated[rows, None].astype(float), self.sample.weights[rows]
            self._cox_fits[group] = fit_cox(self.time[rows], self.y[rows] == 1, x, weights=weights), rows
        return self._cox_fits[group]

    def pairs(self) -> tuple[Floats, Floats]:
        """Rows stand set by set, so the treated and the controls line up."""
        return self.y[self.treated], self.y[~self.treated]


@dataclass(frozen=True)
class Job:
    """An estimate yet to be made, so that one that fails does not take the others with it."""

    measure: Measure
    run: Callable[[], Estimate | tuple[Estimate, bool]]  # the flag: a variance is on its boundary
    time: float | None = None


def _difference(data: Observed, of: Callable[[int], Linearized], group: int) -> Estimate:
    (treated, by_treated), (control, by_control) = of(group), of(0)
    return wald(treated - control, *data.sample.spread(by_treated - by_control))


def _ratio(data: Observed, group: int) -> Estimate:
    (treated, by_treated), (control, by_control) = data.mean(group), data.mean(0)
    _require_events(treated, control)
    return wald_ratio(
        math.log(treated / control), *data.sample.spread(by_treated / treated - by_control / control)
    )


def as_risk(data: Observed, arm: int, time: float | None, found: Linearized) -> Risk:
    value, influence = found
    value = round(value) if abs(value - round(value)) < 1e-12 else value
    variance = 0.0 if value in (0, 1) else _variance(data.sample, influence)
    return Risk(value, variance, data.effective_people(arm, time))


def _two_risks(data: Observed, group: int, time: float | None) -> TwoRisks:
    sample, arms = data.sample, (group, 0)
    found = [data.mean(arm) if time is None else data.risk(time, arm) for arm in arms]
    first, second = (as_risk(data, arm, time, one) for arm, one in zip(arms, found, strict=True))
    covariance = 0.0
    if first.variance and second.variance:
        covariance = (first.variance + second.variance - sample.spread(found[0][1] - found[1][1]).se ** 2) / 2
    return TwoRisks(
        first, second, covariance, sample.uncertainty.df(0, group) if sample.small_sample else None
    )


def _variance(sample: Sample, influence: Floats) -> float:
    """0 where sets or strata account for every event of a group."""
    try:
        return sample.spread(influence).se ** 2
    except NotEstimable as error:
        if error.reason != "no_variation":
            raise
        return 0.0


def _risk_difference(data: Observed, group: int, time: float | None = None) -> Estimate:
    of = data.mean if time is None else partial(data.risk, time)
    # With no events in a group its share of a Wald variance is zero, and the interval far too narrow.
    if data.sample.small_sample or not (of(group)[0] and of(0)[0]):
        return _two_risks(data, group, time).difference()
    return _difference(data, of, group)


def _risk_ratio(data: Observed, group: int) -> Estimate:
    return _two_risks(data, group, None).ratio() if data.sample.small_sample else _ratio(data, group)


def _require_events(*risks: float) -> None:
    if not all(risks):
        raise NotEstimable("no_events_in_arm" if any(risks) else "no_events")


def weighted(data: Observed, group: int) -> Iterator[Job]:
    if data.type == "continuous":
        yield Job("mean_difference", partial(_difference, data, data.mean, group))
    elif data.type == "count":
        yield Job("rate_ratio", partial(_ratio, data, group))
    else:
        yield Job("risk_ratio", partial(_risk_ratio, data, group))
        yield Job("risk_difference", partial(_risk_difference, data, group))


def overlap_weights(data: Observed, group: int) -> Iterator[Job]:
    yield Job("risk_difference", partial(_risk_difference, data, group))


def cox(data: Observed, group: int) -> Iterator[Job]:
    def hazard_ratio() -> Estimate:
        fit, rows = data.cox(group)
        return wald_ratio(fit.coef[0], *data.sample.spread(data.in_sample(rows, fit.influence[:, 0])))

    yield Job("hazard_ratio", hazard_ratio)


def kaplan_meier_risks(data: Observed, group: int) -> Iterator[Job]:
    for time in data.times:
        yield Job("risk_difference", partial(_risk_difference, data, group, time), time)


def rmst(data: Observed, group: int) -> Iterator[Job]:
    yield Job("rmst_difference", partial(_difference, data, data.restricted_mean, group), data.horizon)


def stratified_cox(data: Observed, group: int) -> Iterator[Job]:
    def hazard_ratio() -> Estimate:
        fit = fit_cox(data.time, data.y == 1, data.treated[:, None].astype(float), strata=data.sample.sets)
        return wald_ratio(fit.coef[0], math.sqrt(fit.cov[0, 0]))

    yield Job("hazard_ratio", hazard_ratio)


def paired_t(data: Observed, group: int) -> Iterator[Job]:
    yield Job("mean_difference", lambda: paired.paired_t(np.subtract(*data.pairs())))


def wilcoxon(data: Observed, group: int) -> Iterator[Job]:
    yield Job("location_shift", lambda: paired.wilcoxon(np.subtract(*data.pairs())))


def agresti_min(data: Observed, group: int, exact: bool = False) -> Iterator[Job]:
    a, b = (side == 1 for side in data.pairs())
    if data.sample.small_sample and (exact or np.count_nonzero(a != b) < FEW_DISCORDANT):
        yield Job("risk_ratio", partial(paired.exact_ratio, a, b))
        yield Job("risk_difference", partial(paired.exact_difference, a, b))
        return

    def with_mcnemar(estimator: Callable[[Bools, Bools], Estimate]) -> Estimate:
        estimate = estimator(a, b)
        return replace(estimate, p=paired.mcnemar_p(int((a & ~b).sum()), int((b & ~a).sum()), exact))

    yield Job("risk_ratio", partial(with_mcnemar, paired.agresti_min_ratio))
    yield Job("risk_difference", partial(with_mcnemar, paired.agresti_min_difference))


def _on_sets(data: Observed) -> tuple[Floats, Bools, Any]:
    return data.y, data.treated, data.sample.sets


def linear_mixed(data: Observed, group: int) -> Iterator[Job]:
    from reporter.stats.mixed import set_mixed_model

    yield Job("mean_difference", lambda: set_mixed_model(*_on_sets(data)))


def gee(data: Observed, group: int) -> Iterator[Job]:
    from reporter.stats import set_models

    if data.type == "binary":
        yield Job("odds_ratio", lambda: set_models.gee(*_on_sets(data), "logistic"))
    else:
        yield Job("mean_difference", lambda: set_models.gee(*_on_sets(data), "linear"))


def conditional_logistic(data: Observed, group: int) -> Iterator[Job]:
    from reporter.stats import set_models

    yield Job("odds_ratio", lambda: set_models.conditional_logistic(*_on_sets(data)))


def logistic_mixed(data: Observed, group: int) -> Iterator[Job]:
    from reporter.stats import set_models

    def odds_ratio() -> tuple[Estimate, bool]:
        fit = set_models.logistic_mixed(*_on_sets(data))
        return fit.estimate, fit.on_boundary

    yield Job("odds_ratio", odds_ratio)


def abadie_imbens(data: Observed, group: int) -> Iterator[Job]:
    from reporter.stats.abadie_imbens import abadie_imbens_on_sets

    sample = data.sample
    arrays: Any = (data.values, sample.cohort_arm == 1, data.score, sample.people, sample.sets)
    measure: Measure = "risk_difference" if data.type == "binary" else "mean_difference"
    yield Job(measure, lambda: abadie_imbens_on_sets(*arrays))


REGRESSION_MEASURES: dict[str, Measure] = {
    "continuous": "mean_difference",
    "binary": "odds_ratio",
    "survival": "hazard_ratio",
    "count": "rate_ratio",
}


def score_regression(data: Observed, group: int) -> Iterator[Job]:
    def coefficient() -> Estimate:
        assert data.score is not None
        x = np.column_stack([data.treated, data.score[data.sample.people]])
        if data.type != "continuous":
            events = data.y == 1 if data.type == "survival" else data.y
            _require_events(*(float(events[data.rows(arm)].sum()) for arm in (0, 1)))
        if data.type == "survival":
            cox_fit = fit_cox(data.time, data.y == 1, x)
            return wald_ratio(cox_fit.coef[0], *data.sample.spread(cox_fit.influence[:, 0]))
        x = np.column_stack([np.ones(len(x)), x])
        family: Any = {"continuous": "linear", "binary": "logistic", "count": "poisson"}[data.type]
        fit = fit_glm(x, data.y, family, offset=np.log(data.time))
        spread = data.sample.spread(fit.influence_on(x, np.array([0.0, 1, 0])))
        return (wald if family == "linear" else wald_ratio)(fit.coef[1], *spread)

    yield Job(REGRESSION_MEASURES[data.type], coefficient)


def unadjusted(data: Observed, group: int) -> Iterator[Job]:
    """The crude comparison: Welch's interval, Wald intervals, or a Cox model with its own variance."""

    def welch() -> Estimate:
        a, b = data.y[data.rows(group)], data.y[data.rows(0)]
        if min(len(a), len(b)) < 2:
            raise NotEstimable("too_few")
        if not (np.ptp(a) or np.ptp(b)):
            raise NotEstimable("no_variation")
        u, v = a.var(ddof=1) / len(a), b.var(ddof=1) / len(b)
        return wald(
            a.mean() - b.mean(), math.sqrt(u + v), (u + v) ** 2 / (u**2 / (len(a) - 1) + v**2 / (len(b) - 1))
        )

    def hazard_ratio() -> Estimate:
        fit = data.cox(group)[0]
        return wald_ratio(fit.coef[0], math.sqrt(fit.cov[0, 0]))

    if data.type == "continuous":
        yield Job("mean_difference", welch)
    elif data.type == "survival":
        yield Job("hazard_ratio", hazard_ratio)
    else:
        yield from weighted(data, group)


ESTIMATORS: dict[str, Callable[[Observed, int], Iterator[Job]]] = {
    "unadjusted": unadjusted,
    "paired_t": paired_t,
    "agresti_min": agresti_min,
    "exact_mcnemar": partial(agresti_min, exact=True),
    "weighted": weighted,
    "overlap_weights": overlap_weights,
    "cox": cox,
    "kaplan_meier": kaplan_meier_risks,
    "score_regression": score_regression,
    "wilcoxon": wilcoxon,
    "linear_mixed": linear_mixed,
    "gee": gee,
    "abadie_imbens": abadie_imbens,
    "conditional_logistic": conditional_logistic,
    "logistic_mixed": logistic_mixed,
    "stratified_cox": stratified_cox,
    "rmst": rmst,
}
