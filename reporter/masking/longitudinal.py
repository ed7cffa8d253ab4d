"""Visits and dropout. Individual trajectories, residuals and semivariograms are left out."""

from bisect import bisect_left
from typing import Any

from reporter.errors import ReporterError
from reporter.masking.counts import Cells
from reporter.masking.covariates import exposed_moments, shared_moments
from reporter.masking.precision import cut, to_digits, to_places
from reporter.record.effects import Effect
from reporter.record.exposure import Exposure, Exposures
from reporter.record.longitudinal import (
    AnyLongitudinal,
    Completeness,
    Line,
    LongitudinalFacts,
    Mean,
    Residuals,
    Visit,
)
from reporter.record.ranges import WITHHELD, Count, between, ends, masked
from reporter.style.numbers import Numbers, coefficient_digits, digits_for

CURVE_POINTS = 41


class FollowUp:
    """`entered` and `analysed` are by arm, as they are shown."""

    def __init__(
        self,
        cells: Cells,
        exposed: Exposures,
        record: AnyLongitudinal,
        entered: list[Count],
        analysed: list[Count],
    ):
        self.cells, self.record, self.facts = cells, record, record.longitudinal
        self.exposed, self.entered, self.analysed = exposed, entered, analysed
        self._require_no_small_term()
        self.seen = [self._seen(arm) for arm in range(len(analysed))]
        self.needs_rounding = masked(*analysed, *(n for arm in self.seen for n in arm))
        self.needs_rounding |= any(exposed.visits.values())
        self.digits = digits_for(self.facts.sd)

    def _require_no_small_term(self) -> None:
        """A coefficient that rests on a few people is close to their mean, and its SE tells their number."""
        facts, small = self.facts, self.cells.small
        apart = facts.categorical_time or facts.variances.matrix
        if apart and small(*(arm.n for visit in facts.visits for arm in visit.arms)):
            raise ReporterError(
                f"min_cell: a group has fewer than {self.cells.limit} measurements at some visit, and the model "
                "estimates each visit apart. Leave that visit out, or model time and the covariance more simply."
            )
        in_time = sum(all(f.variable == facts.time.name for f in effect.factors) for effect in facts.fixed)
        if (apart or in_time >= len(facts.visits)) and Exposure.SOLVED in self.exposed.visits.values():
            raise ReporterError(
                f"min_cell: fewer than {self.cells.limit} people of a group have some value of {facts.outcome.name} at "
                "some visit, and the model's mean for that visit would tell their number. Leave that visit out, "
                "or model time and the covariance more simply."
            )
        for v in self.record.variables:
            terms = [f.factors for f in facts.fixed if any(factor.variable == v.name for factor in f.factors)]
            if terms and (shown := v.after or v.before):
                by_level = list(zip(*(arm.counts for arm in shown.arms), strict=True))
                crossed = any(len(factors) > 1 for factors in terms)
                rare = any(small(*counts) if crossed else small(sum(counts)) for counts in by_level)
                exposed = self.exposed.covariate(v.name)
                if rare or exposed.lopsided or (crossed and exposed.after == Exposure.SOLVED):
                    raise ReporterError(
                        f"min_cell: a coefficient of {v.name} would rest on fewer than {self.cells.limit} people. "
                        "Merge its rare values, or take it out of longitudinal.fixed."
                    )

    def _seen(self, arm: int) -> list[Count]:
        """A visit's count is a range if it is near the number analyzed, or near the count of an earlier one."""
        people, limit = self.facts.completeness.analysed[arm], self.cells.limit
        shown: dict[int, Count] = {people: self.analysed[arm]}
        anchors = [self.analysed[arm]]
        for n in (visit.arms[arm].n for visit in self.facts.visits):
            near = [(low, high) for low, high in map(ends, anchors) if low - limit < n < high + limit]
            if n in shown:
                continue
            if n < limit:
                shown[n] = self.cells.alone(n)
            elif near:
                low, high = near[0]
                most = ends(self.analysed[arm])[1] if self._once_each() else high + limit
                shown[n] = between(max(low - limit + 1, 1), min(high + limit - 1, most))
            else:
                shown[n] = n
                anchors.append(n)
        return [shown[visit.arms[arm].n] for visit in self.facts.visits]

    def _once_each(self) -> bool:
        people = self.facts.completeness.analysed
        return self.facts.schedule == "exact" and all(
            arm.n <= n for visit in self.facts.visits for arm, n in zip(visit.arms, people, strict=True)
        )

    def _completeness(self) -> Completeness:
        true, dropouts = self.facts.completeness, []
        for arm, (people, gone) in enumerate(zip(true.analysed, true.dropouts, strict=True)):
            if gone and gone == people - self.facts.visits[-1].arms[arm].n:
                dropouts.append(self.analysed[arm] - self.seen[arm][-1])
            else:
                dropouts.append(self.cells.part(self.analysed[arm], people, gone)[0])
        lost = sum(whole - kept for whole, kept in zip(self.entered, self.analysed, strict=True))
        without = self.cells.part(lost, sum(true.entered) - sum(true.analysed), true.without_data)[0]
        counted = true.observations == sum(arm.n for visit in self.facts.visits for arm in visit.arms)
        same = true.fewest == true.most
        return Completeness(
            entered=self.entered,
            analysed=self.analysed,
            without_data=without,
            dropouts=dropouts,
            observations=sum(map(sum, self.seen)) if counted else WITHHELD,
            unusable=self.cells.alone(true.unusable),
            fewest=true.fewest if same else WITHHELD,
            most=true.most if same else WITHHELD,
            median=true.median,
        )

    def rounded(self, effect: Effect) -> Effect:
        """The degrees of freedom count people, and an unrounded interval and P value give them."""
        if not self.needs_rounding:
            return effect
        digits = coefficient_digits(effect.se) if effect.measure == "coefficient" else self.digits
        update = {"se": effect.se and to_places(effect.se, digits + (effect.measure != "coefficient"), 0)}
        return to_digits(effect, digits).model_copy(update=update | {"df": effect.df and WITHHELD})

    def _mean(self, mean: Mean | None) -> Mean | None:
        if mean is None or not self.needs_rounding:
            return mean
        digits = Numbers.digits_apart(mean.ci, self.digits)
        estimate, low, high = (to_places(x, digits, 0) for x in (mean.estimate, *mean.ci))
        return Mean(estimate=estimate, se=cut(mean.se, 1), ci=(low, high))

    def _visit(self, index: int, visit: Visit) -> Visit:
        arms = []
        for arm, counts in zip(visit.arms, self.seen, strict=True):
            update: dict[str, Any] = {"n": counts[index], "fitted": self._mean(arm.fitted)}
            if masked(counts[index]):
                update |= shared_moments(self.cells, counts[index], arm.mean, arm.sd, self.digits)
            shown = arm.model_copy(update=update)
            if arm.n and (exposure := self.exposed.visits.get(index)):
                shown = shown.model_copy(update=exposed_moments(exposure, shown.mean, shown.sd, self.digits))
            arms.append(shown)
        return Visit(time=visit.time, arms=arms)

    def _curve(self, line: Line, span: tuple[float, float]) -> Line:
        """From the first visit to the last: its own ends are the earliest and latest measurements."""
        if self.facts.categorical_time or len(line.times) < 2:
            values = (
                [to_places(value, self.digits) for value in line.values]
                if self.needs_rounding
                else line.values
            )
            return Line(times=line.times, values=values)
        times = [span[0] + (span[1] - span[0]) * i / (CURVE_POINTS - 1) for i in range(CURVE_POINTS)]
        times = [time for time in times if line.times[0] <= time <= line.times[-1]]
        values = []
        for time in times:
            i = max(bisect_left(line.times, time), 1)
            (a, b), (y, z) = line.times[i - 1 : i + 1], line.values[i - 1 : i + 1]
            values.append(to_places(y + (z - y) * (time - a) / (b - a), self.digits + 2))
        return Line(times=times, values=values)

    def shared(self) -> LongitudinalFacts:
        facts = self.facts
        span = facts.visits[0].time, facts.visits[-1].time
        mixture = facts.pattern_mixture
        models = [
            model.model_copy(
                update={
                    # BIC less AIC gives the number of measurements.
                    "bic": WITHHELD if self.needs_rounding and model.bic is not None else model.bic,
                    "last_difference": model.last_difference and self.rounded(model.last_difference),
                }
            )
            for model in facts.models
        ]
        update: dict[str, Any] = {
            "sd": cut(facts.sd),
            "span": span,
            "clusters": WITHHELD if facts.clusters and masked(*self.analysed) else facts.clusters,
            "models": models,
            "completeness": self._completeness(),
            "visits": [self._visit(index, visit) for index, visit in enumerate(facts.visits)],
            "curves": [self._curve(line, span) for line in facts.curves],
            "trajectories": [[] for _ in facts.trajectories],
            "courses": [],
            "pattern_mixture": mixture
            and mixture.model_copy(update={"means": [list(map(self._mean, row)) for row in mixture.means]}),
            "serial_check": facts.serial_check
            and facts.serial_check.model_copy(update={"expected": to_places(facts.serial_check.expected, 2)}),
            "variograms": [],
            "residuals": Residuals(normal=[], quantiles=[], fitted=[], spread=[]),
        }
        return facts.model_copy(update=update)
