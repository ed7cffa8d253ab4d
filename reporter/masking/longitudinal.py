"""Visits and dropout. Individual trajectories, residuals, semivariograms and correlation curves are left out."""

from bisect import bisect_left

from reporter.errors import ReporterError
from reporter.masking.counts import Cells
from reporter.masking.covariates import shared_moments
from reporter.masking.main_analysis import Rule
from reporter.masking.passing import as_is, passed
from reporter.masking.precision import cut, to_digits, to_places, unrounded
from reporter.record import longitudinal as kinds
from reporter.record.effects import Effect
from reporter.record.exposure import Exposure, Exposures
from reporter.record.longitudinal import AnyLongitudinal, Completeness, Line, LongitudinalFacts, Mean, Visit
from reporter.record.ranges import WITHHELD, Count, between, ends, exact, masked
from reporter.style.numbers import Numbers, coefficient_digits, digits_for

CURVE_POINTS = 41
MEASURES = ("mean_difference", "geometric_mean_ratio", "coefficient")

as_is(LongitudinalFacts, "outcome time center categorical_time schedule numbered_in_turn baseline_at")
as_is(LongitudinalFacts, "randomized nested reml compared_by_reml robust predictors fixed dropped")
as_is(LongitudinalFacts, "boundary variances two_values unlike_spread chosen_among candidates")
as_is(kinds.Factor, "variable shape level number period")
as_is(kinds.FixedEffect, "term factors")
as_is(kinds.Predictor, "role reference")
as_is(kinds.Structure, "random nested correlation nugget powers")
as_is(kinds.Variances, "residual intercept slope covariance cluster icc cluster_icc")
as_is(kinds.Variances, "rho range phi nugget matrix sd_ratios square intercept_square slope_square")
as_is(kinds.FittedModel, "label structure added removed failure boundary n_parameters loglik aic test")
as_is(kinds.RatioTest, "statistic df p p_chi_square mixture approximate larger")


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
        # An unrounded geometric mean gives the product of the values.
        self.needs_rounding |= bool(self.facts.log)
        self.digits = digits_for(self.facts.spread)
        self.rules: dict[str, Rule] = dict.fromkeys(("primary", "pattern_mixture"), self._estimate)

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
        people, limit = exact(self.facts.completeness.analysed[arm]), self.cells.limit
        shown: dict[int, Count] = {people: self.analysed[arm]}
        anchors = [self.analysed[arm]]
        counts = [exact(visit.arms[arm].n) for visit in self.facts.visits]
        for n in counts:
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
        return [shown[n] for n in counts]

    def _once_each(self) -> bool:
        people = self.facts.completeness.analysed
        return self.facts.schedule == "exact" and all(
            exact(arm.n) <= exact(n)
            for visit in self.facts.visits
            for arm, n in zip(visit.arms, people, strict=True)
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
        return passed(
            true,
            "median",
            entered=self.entered,
            analysed=self.analysed,
            without_data=without,
            dropouts=dropouts,
            observations=sum(map(sum, self.seen)) if counted else WITHHELD,
            unusable=self.cells.alone(true.unusable),
            fewest=true.fewest if same else WITHHELD,
            most=true.most if same else WITHHELD,
        )

    def _estimate(self, effect: Effect) -> Effect | None:
        """The degrees of freedom count people, and an unrounded interval and P value give them."""
        if effect.method != "linear_mixed" or effect.measure not in MEASURES:
            return None
        if not self.needs_rounding:
            return unrounded(effect)
        if effect.is_ratio:
            shown = to_digits(effect, max(2, coefficient_digits(effect.se) if effect.time is None else 0))
            return passed(shown, df=effect.df and WITHHELD)
        digits = coefficient_digits(effect.se) if effect.measure == "coefficient" else self.digits
        se = effect.se and to_places(effect.se, digits + (effect.measure != "coefficient"), 0)
        return passed(to_digits(effect, digits), se=se, df=effect.df and WITHHELD)

    def _mean(self, mean: Mean | None) -> Mean | None:
        if mean is None or not self.needs_rounding:
            return mean and passed(mean, "estimate se ci")
        digits = Numbers.digits_apart(mean.ci, self.digits)
        estimate, low, high = (to_places(x, digits, 0) for x in (mean.estimate, *mean.ci))
        return passed(mean, estimate=estimate, se=cut(mean.se, 1), ci=(low, high))

    def _visit(self, index: int, visit: Visit) -> Visit:
        arms = []
        for arm, counts in zip(visit.arms, self.seen, strict=True):
            shown = passed(arm, n=counts[index], fitted=self._mean(arm.fitted))
            exposure = self.exposed.visits.get(index, Exposure.NONE) if arm.n else Exposure.NONE
            moments = shared_moments(self.cells, shown, self.digits, exposure)
            if self.facts.log and arm.mean is not None and not masked(moments["mean"]):
                moments = {"mean": to_places(arm.mean, self.digits), "sd": arm.sd and to_places(arm.sd, 2)}
            arms.append(passed(shown, **moments))
        return passed(visit, "time", arms=arms)

    def _curve(self, line: Line, span: tuple[float, float]) -> Line:
        """From the first visit to the last: its own ends are the earliest and latest measurements."""
        if self.facts.categorical_time or len(line.times) < 2:
            values = (
                [to_places(value, self.digits) for value in line.values]
                if self.needs_rounding
                else line.values
            )
            return passed(line, "times", values=values)
        times = [span[0] + (span[1] - span[0]) * i / (CURVE_POINTS - 1) for i in range(CURVE_POINTS)]
        times = [time for time in times if line.times[0] <= time <= line.times[-1]]
        values = []
        for time in times:
            i = max(bisect_left(line.times, time), 1)
            (a, b), (y, z) = line.times[i - 1 : i + 1], line.values[i - 1 : i + 1]
            values.append(to_places(y + (z - y) * (time - a) / (b - a), self.digits + 2))
        return passed(line, times=times, values=values)

    def shared(self) -> LongitudinalFacts:
        facts = self.facts
        span = facts.visits[0].time, facts.visits[-1].time
        if mixture := facts.pattern_mixture:
            mixture = passed(
                mixture, "failure slopes", means=[list(map(self._mean, row)) for row in mixture.means]
            )
        if check := facts.serial_check:
            check = passed(check, "observed p", expected=to_places(check.expected, 2))
        models = [
            passed(
                model,
                # BIC less AIC gives the number of measurements.
                bic=WITHHELD if self.needs_rounding and model.bic is not None else model.bic,
                last_difference=model.last_difference and self._estimate(model.last_difference),
                differences=list(map(self._estimate, model.differences)),
            )
            for model in facts.models
        ]
        return passed(
            facts,
            sd=cut(facts.sd),
            log=facts.log and passed(facts.log, "added", spread=cut(facts.log.spread, 1)),
            span=span,
            clusters=WITHHELD if facts.clusters and masked(*self.analysed) else facts.clusters,
            models=models,
            slopes=list(map(self._estimate, facts.slopes)),
            changes=list(map(self._estimate, facts.changes)),
            completeness=self._completeness(),
            visits=[self._visit(index, visit) for index, visit in enumerate(facts.visits)],
            curves=[self._curve(line, span) for line in facts.curves],
            trajectories=[[] for _ in facts.trajectories],
            pattern_mixture=mixture,
            serial_check=check,
            variograms=[],
            residuals=passed(facts.residuals, normal=[], quantiles=[], fitted=[], spread=[]),
        )
