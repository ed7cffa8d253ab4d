"""What kind of mixed model was fitted, and which of its estimates answer the question."""

from dataclasses import dataclass

from reporter.findings.repeats import linear
from reporter.findings.terms import in_order
from reporter.record.effects import ALPHA, Effect
from reporter.record.longitudinal import (
    AnyLongitudinal,
    DesignedLongitudinalResults,
    Factor,
    FittedModel,
    LongitudinalFacts,
    Predictor,
    Structure,
    Visit,
)
from reporter.record.ranges import Count, ends, masked

# A lower AIC counts as a better fit from this margin on.
AIC_MARGIN = 2
# The main result is at a time when at least this share of each group was measured.
SUPPORTED = 0.25
# An observed mean is mentioned if it lies outside the estimate's interval, and this many SDs from the estimate.
ASTRAY = 0.25
# The variance is not constant if one observed SD is this many times another, each from so many measurements.
UNEQUAL, FEWEST_FOR_SD = 2, 20
_DIVERGENCE = {"time", "treatment"}


@dataclass(frozen=True)
class Model:
    record: AnyLongitudinal

    @property
    def complete(self) -> bool:
        """Whether everyone was measured at every visit."""
        facts, counts = self.facts, self.facts.completeness
        if facts.schedule == "none" or counts.without_data or counts.unusable:
            return False
        everyone = [arm.n for visit in facts.visits for arm in visit.arms]
        return not masked(self.analyzed, *everyone) and sum(everyone) == self.analyzed * len(facts.visits)

    @property
    def facts(self) -> LongitudinalFacts:
        return self.record.longitudinal

    @property
    def designed(self) -> DesignedLongitudinalResults | None:
        return self.record if isinstance(self.record, DesignedLongitudinalResults) else None

    @property
    def structure(self) -> Structure:
        return self.facts.models[0].structure

    @property
    def binary(self) -> bool:
        return bool(self.facts.gee and self.facts.gee.kind == "binary")

    @property
    def arms(self) -> list[int]:
        return in_order(len(self.record.groups))

    @property
    def compared(self) -> list[int]:
        return [arm for arm in self.arms if arm]

    @property
    def times(self) -> list[float]:
        return [visit.time for visit in self.facts.visits]

    def measured(self, visit: Visit) -> list[Count] | None:
        """People by arm, if the record tells."""
        counts = [arm.people for arm in visit.arms if arm.people is not None and not masked(arm.people)]
        return list(counts) if len(counts) == len(visit.arms) else None

    def supported(self, visit: Visit) -> bool:
        """Measurements stand in for people who were not counted. A range counts for the most that it can be."""
        counts = self.measured(visit) or [arm.n for arm in visit.arms]
        sizes = self.facts.completeness.analysed
        return all(ends(n)[1] >= SUPPORTED * ends(of)[0] for n, of in zip(counts, sizes, strict=True))

    @property
    def main(self) -> Visit:
        """The last visit after the first that the data support or, failing that, the last."""
        visits = self.facts.visits
        return next(filter(self.supported, reversed(visits[1:])), visits[-1])

    @property
    def staggered(self) -> bool:
        """Whether most people were followed over a small part of the time scale, and not all from its start."""
        first, last = self.facts.span
        length, seen = self.facts.completeness.follow_up, self.measured(self.facts.visits[0])
        short = self.facts.schedule == "none" and bool(length) and ends(length or 0)[1] < (last - first) / 2
        return short and bool(seen) and ends(sum(seen or []))[1] < ends(self.analyzed)[0] / 2

    def apart(self, one: float, other: float) -> float:
        """How far two means lie apart on the scale of the model."""
        return abs(self.facts.modeled(one) - self.facts.modeled(other))

    @property
    def astray(self) -> dict[int, bool]:
        """The arms whose observed mean at the main time is far from the model's, and whether the model's is higher."""
        arms = self.main.arms
        if (self.compared and not self.diverging) or any(a.mean is None or masked(a.mean) for a in arms):
            return {}
        pairs = {
            i: (ends(a.mean)[0], a.fitted) for i, a in enumerate(arms) if a.fitted and a.mean is not None
        }
        return {
            arm: fitted.estimate > seen
            for arm, (seen, fitted) in pairs.items()
            if self.apart(seen, fitted.estimate) > ASTRAY * self.facts.sd
            and not fitted.ci[0] <= seen <= fitted.ci[1]
        }

    @property
    def misfits(self) -> list[float]:
        """When an observed mean lay outside the estimate's interval, if any is too far off for chance."""
        if self.adjusters:  # adjusted means need not follow the observed ones
            return []
        sd = self.facts.modeled_sd
        outside = [
            (
                visit.time,
                self.apart(seen, arm.fitted.estimate) * ends(arm.n)[0] ** 0.5 > 2 * sd(ends(arm.sd)[0]),
            )
            for visit in self.facts.visits
            for arm in visit.arms
            if arm.fitted and arm.mean is not None and arm.sd and not masked(arm.mean, arm.sd)
            if not arm.fitted.ci[0] <= (seen := ends(arm.mean)[0]) <= arm.fitted.ci[1]
        ]
        return sorted({time for time, _ in outside}) if any(far for _, far in outside) else []

    @property
    def unequal_sds(self) -> tuple[float, float] | None:
        """The least and greatest observed SD, if they belie a constant variance on which the intervals rest."""
        facts, structure = self.facts, self.structure
        if not facts.trusts_covariance or structure.degree or structure.correlation == "unstructured":
            return None
        arms = [arm for visit in facts.visits for arm in visit.arms if ends(arm.n)[0] >= FEWEST_FOR_SD]
        sds = [ends(arm.sd)[0] for arm in arms if arm.sd is not None and not masked(arm.sd)]
        unequal = sds and facts.modeled_sd(max(sds)) > UNEQUAL * facts.modeled_sd(min(sds))
        return (min(sds), max(sds)) if unequal else None

    @property
    def analyzed(self) -> Count:
        return sum(self.facts.completeness.analysed)

    @property
    def dropouts(self) -> Count:
        """Without a schedule there is no last visit to miss."""
        return 0 if self.facts.schedule == "none" else sum(self.facts.completeness.dropouts)

    @property
    def weighted(self) -> bool:
        return bool(self.designed and self.designed.design.weighted)

    @property
    def allows_for_correlation(self) -> bool:
        """A lone slope with no variance leaves the measurements independent, whatever the data say."""
        idle = self.structure.random == "slope_alone" and bool(self.facts.boundary)
        return self.structure.correlation != "none" or not (self.structure.random == "none" or idle)

    def warned(self, code: str) -> bool:
        return any(notice.code == code for notice in self.record.warnings)

    def roles(self, factors: list[Factor]) -> set[str]:
        return {self.facts.predictors[factor.variable].role for factor in factors}

    @property
    def adjusters(self) -> list[Predictor]:
        used = {factor.variable for effect in self.facts.fixed for factor in effect.factors}
        predictors = (predictor for name, predictor in self.facts.predictors.items() if name in used)
        return [predictor for predictor in predictors if predictor.role in ("baseline", "time_varying")]

    @property
    def time_varying(self) -> list[Predictor]:
        return [predictor for predictor in self.adjusters if predictor.role == "time_varying"]

    @property
    def over_time(self) -> bool:
        return any("time" in self.roles(effect.factors) for effect in self.facts.fixed)

    @property
    def diverging(self) -> bool:
        """Whether the difference between groups may change over time."""
        return any(self.roles(effect.factors) == _DIVERGENCE for effect in self.facts.fixed)

    @property
    def modified(self) -> bool:
        """Whether the difference between groups depends on a covariate."""
        each = (self.roles(effect.factors) for effect in self.facts.fixed)
        return any("treatment" in roles and roles - _DIVERGENCE for roles in each)

    @property
    def origin(self) -> float | None:
        """The time at which a group's own coefficient is its difference, if there is one."""
        if not self.diverging or self.modified:
            return None
        crossed = [f for e in self.facts.fixed if self.roles(e.factors) == _DIVERGENCE for f in e.factors]
        if self.facts.categorical_time:
            return float(str(self.facts.predictors[self.facts.time.name].reference))
        return self.facts.center if all(f.shape in ("linear", "square") for f in crossed) else None

    def differences(self, arm: int, analysis: str = "primary") -> list[Effect]:
        """In order of time."""
        return [e for e in self.record.effects if (e.analysis, e.group, e.term) == (analysis, arm, None)]

    def headlines(self, analysis: str = "primary") -> list[Effect]:
        return [e for arm in self.compared if (e := self.headline(arm, analysis))]

    def headline(self, arm: int, analysis: str = "primary") -> Effect | None:
        """The paper's main result: at the main time, or the nearest before it that has an estimate."""
        found, time = self.differences(arm, analysis), self.main.time
        return next((e for e in reversed(found) if (e.time or 0) <= time), found[0] if found else None)

    def change(self, arm: int) -> Effect | None:
        """From baseline to the main time, against the comparison group, if baseline is among the outcomes."""
        main = self.headline(arm)
        if not main or self.times[0] != 0 or self.facts.baseline_at is not None:
            return None
        return next((e for e in self.facts.changes if (e.group, e.time) == (arm, main.time)), None)

    def unconfirmed(self, arm: int) -> Effect | None:
        """That change, if it is not significant although the main difference is."""
        main, change = self.headline(arm), self.change(arm)
        return change if main and change and main.excludes_null and not change.excludes_null else None

    def head_start(self, arm: int) -> Effect | None:
        """That change, if the main difference is significant but was mostly there at baseline."""
        if not ((main := self.headline(arm)) and (change := self.unconfirmed(arm))):
            return None
        total, gained = (linear(e)[0] for e in (main, change))
        return change if gained / total <= 1 / 2 else None

    @property
    def compared_at(self) -> float:
        """When the models are compared. Older records have their differences at the last visit alone."""
        return self.main.time if any(model.differences for model in self.facts.models) else self.times[-1]

    def difference_in(self, fitted: FittedModel) -> Effect | None:
        found = [*fitted.differences, fitted.last_difference]
        return next((e for e in found if e and e.time == self.compared_at), None)

    @property
    def straight(self) -> bool:
        """Whether every mean changes at a constant rate."""
        timed = [f for effect in self.facts.fixed for f in effect.factors if "time" in self.roles([f])]
        return bool(timed) and all(f.shape == "linear" and f.level is None for f in timed)

    @property
    def coefficients(self) -> list[tuple[list[Factor], Effect]]:
        effects = [effect for effect in self.record.effects if effect.measure == "coefficient"]
        return [(fixed.factors, effect) for fixed, effect in zip(self.facts.fixed, effects, strict=True)]

    def reported(self, coefficient: Effect) -> Effect | None:
        """As the text gives it: on a log scale, the ratio that it stands for."""
        ratios = (e for e in self.record.effects if e.is_ratio and e.term == coefficient.term)
        return next(ratios, None) if self.facts.log or self.facts.gee else coefficient

    @property
    def trend(self) -> Effect | None:
        """The slope, if time enters the model as one straight line for everyone."""
        timed = [(factors, effect) for factors, effect in self.coefficients if "time" in self.roles(factors)]
        straight = [factors for factors, _ in timed] == [[Factor(variable=self.facts.time.name)]]
        return self.reported(timed[0][1]) if straight else None

    @property
    def divergence(self) -> Effect | None:
        """The rate at which two groups move apart, if one number gives it."""
        crossed = [pair for pair in self.coefficients if self.roles(pair[0]) == _DIVERGENCE]
        if len(crossed) != 1 or len(self.compared) != 1 or self.facts.categorical_time:
            return None
        factors, effect = crossed[0]
        return self.reported(effect) if all(factor.shape == "linear" for factor in factors) else None

    @property
    def others(self) -> dict[int, FittedModel]:
        """By their numbers in the paper, where the study's own is model 1."""
        return dict(enumerate(self.facts.models[1:], 2))

    @property
    def with_interaction(self) -> int | None:
        """The model that differs from the study's own only in letting the groups diverge over time."""
        for number, model in self.others.items():
            only = model.added and all(self.roles(term) == _DIVERGENCE for term in model.added)
            if only and model.structure == self.structure and not model.removed and self.difference_in(model):
                return number
        return None

    @property
    def rival(self) -> int | None:
        """The other model with the lowest AIC."""
        aics = {number: model.aic for number, model in self.others.items() if model.aic is not None}
        return min(aics, key=lambda number: aics[number], default=None)

    @property
    def better(self) -> list[int]:
        """The models that fit better than the study's own, by test or by AIC. The best comes first."""
        own = self.facts.models[0].aic
        aics = {
            number: model.aic
            for number, model in self.others.items()
            if own is not None and model.aic is not None
            if model.aic < own - AIC_MARGIN or (model.test and model.test.larger and model.test.p < ALPHA)
        }
        return sorted(aics, key=lambda number: aics[number])
