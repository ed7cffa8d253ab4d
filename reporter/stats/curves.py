"""Kaplan-Meier and Aalen-Johansen curves with each row's influence, which lifelines does not give.

Influence is the infinitesimal jackknife, w_i * d estimate / d w_i. A time past the end of follow-up
raises NotEstimable("beyond_follow_up"), unless no one was left by then.
"""

import numpy as np

from reporter.errors import NotEstimable
from reporter.stats.arrays import Bools, Floats, Ints


class _LifeTable:
    """The weight at risk, and the hazard of any event, at each distinct time of an event or censoring."""

    def __init__(self, time: Floats, event: Bools, weights: Floats | None) -> None:
        self._weights = np.ones(len(time)) if weights is None else weights
        self._event = np.asarray(event, dtype=bool)
        if not self._weights.any():
            raise NotEstimable("too_few")
        # Rows of no weight must not stretch the follow-up.
        self.times, self._step = np.unique(
            np.where(self._weights > 0, time, time[self._weights > 0].max()), return_inverse=True
        )
        self._at_risk = np.cumsum(np.bincount(self._step, self._weights)[::-1])[::-1]
        self._hazard = self._hazard_of(self._event)
        self._event_free: Floats = np.cumprod(1 - self._hazard, dtype=np.float64)

    def _hazard_of(self, event: Bools) -> Floats:
        return np.bincount(self._step, self._weights * event) / self._at_risk

    def censored_before(self, times: Floats) -> Floats:
        """As a share of all the weight."""
        lost = np.cumsum(np.bincount(self._step, self._weights * ~self._event)) / self._at_risk[0]
        return np.append(0, lost)[np.searchsorted(self.times, times)]

    def _reached(self, t: float) -> Bools:
        if t > self.times[-1] and self._event_free[-1] > 0:
            raise NotEstimable("beyond_follow_up")
        reached: Bools = self.times <= t
        return reached

    def _through_hazard(self, event: Bools, slope: Floats) -> Floats:
        """Influence on an estimate that has this slope in the hazard of `event` at each time."""
        per_weight = slope / self._at_risk
        expected = np.cumsum(per_weight * self._hazard_of(event))
        return self._weights * (event * per_weight[self._step] - expected[self._step])

    def _through_survival(self, later: Floats) -> Floats:
        """Influence on an estimate of which the part `later` is proportional to surviving each time."""
        surviving = 1 - self._hazard
        slope = np.divide(-later, surviving, out=np.zeros(len(later)), where=surviving > 0)
        return self._through_hazard(self._event, slope)


class Curve(_LifeTable):
    """`survival[i]` holds from `times[i]`; before the first time it is 1."""

    @property
    def survival(self) -> Floats:
        return self._event_free

    def at(self, t: float) -> tuple[float, Floats]:
        reached = self._reached(t)
        value = float(self.survival[reached].min(initial=1))
        return value, self._through_survival(np.where(reached, value, 0.0))

    def restricted_mean(self, horizon: float) -> tuple[float, Floats]:
        self._reached(horizon)
        edges = np.minimum(np.append(self.times, horizon), horizon)
        later = np.cumsum((self.survival * np.diff(edges))[::-1])[::-1].astype(float)
        return float(edges[0] + later[0]), self._through_survival(later)


class IncidenceCurve(_LifeTable):
    """`incidence[i]` holds from `times[i]`; before the first time it is 0."""

    def __init__(self, time: Floats, cause: Ints, weights: Floats | None) -> None:
        super().__init__(time, cause > 0, weights)
        self._of_interest = cause == 1
        self._free_before = np.append(1, self._event_free[:-1])
        self.incidence: Floats = np.cumsum(self._free_before * self._hazard_of(self._of_interest))

    def value_at(self, t: float) -> float:
        return float(self.incidence[self._reached(t)].max(initial=0))

    def at(self, t: float) -> tuple[float, Floats]:
        reached, value = self._reached(t), self.value_at(t)
        direct = self._through_hazard(self._of_interest, self._free_before * reached)
        return value, direct + self._through_survival((value - self.incidence) * reached)

    def variances(self, squares: Floats) -> Floats:
        """At each time, the sum over rows of `squares` times the squared influence of a unit of weight.

        With the weights squared, it is the variance for independent rows; with no weights, Greenwood's.
        The influence of a row that has left is a + b * incidence, and those still at risk share one value.
        """
        risk, step = self.incidence, self._step
        surviving = self._at_risk * (1 - self._hazard)
        per_event = np.divide(1, surviving, out=np.zeros(len(risk)), where=surviving > 0)
        b_at_risk = np.cumsum(per_event * self._hazard)
        a_at_risk = -np.cumsum(per_event * self._hazard * risk + np.diff(risk, prepend=0) / self._at_risk)
        a_competing, b_event = a_at_risk + per_event * risk, b_at_risk - per_event
        # By time, for censoring, a competing event and the event of interest.
        a = np.array([a_at_risk, a_competing, a_competing + self._free_before / self._at_risk])
        b = np.array([b_at_risk, b_event, b_event])
        way = self._event.astype(np.intp) + self._of_interest
        leaving = np.bincount(way * len(risk) + step, squares, a.size).reshape(a.shape)
        aa, ab, bb = (np.cumsum((leaving * part).sum(axis=0)) for part in (a * a, a * b, b * b))
        later = np.append(np.cumsum(leaving.sum(axis=0)[:0:-1])[::-1], 0)
        return np.asarray(aa + risk * (2 * ab + risk * bb) + later * (a_at_risk + risk * b_at_risk) ** 2)


def time_reaching(times: Floats, risks: Floats, share: float) -> float | None:
    """The first time at or above the share; the midpoint of a step at exactly that height, as in R."""
    reached, passed = times[risks > share - 1e-9], times[risks > share + 1e-9]
    if not len(reached):
        return None
    return float((reached[0] + passed[0]) / 2 if len(passed) else reached[0])


def kaplan_meier(time: Floats, event: Bools, weights: Floats | None = None) -> Curve:
    return Curve(time, event, weights)


def cumulative_incidence(time: Floats, cause: Ints, weights: Floats | None = None) -> IncidenceCurve:
    """Aalen-Johansen. `cause` is 0 for censoring, 1 for the event of interest, 2 for a competing one."""
    return IncidenceCurve(time, cause, weights)


def follow_up_quartiles(time: Floats, event: Bools) -> list[float | None]:
    """All three, by reverse Kaplan-Meier (schemper1996followup). None is not reached."""
    curve = kaplan_meier(time, np.logical_not(event))
    return [time_reaching(curve.times, 1 - curve.survival, share) for share in (0.25, 0.5, 0.75)]
