"""Outcomes by group, and the estimates that can be shown with them."""

from itertools import pairwise
from typing import Any

from reporter.masking.counts import Cells
from reporter.masking.covariates import exposed_moments, shared_moments
from reporter.masking.precision import cut, to_digits, to_places
from reporter.masking.sizes import Arm, require_enough
from reporter.masking.survival import Course
from reporter.record.balance import Difference
from reporter.record.effects import ArmOutcome, Effect, Inestimable, OutcomeFacts, Quantity
from reporter.record.exposure import Exposure, Exposures, Samples
from reporter.record.ranges import WITHHELD, Count, at_least, between, ends, masked
from reporter.record.results import Results
from reporter.style.numbers import digits_for, effect_digits

# The reason of an estimate that was made but is not shown.
MASKED = "masked"
WITHOUT_SIZES = ("conditional_logistic", "score_regression")


class Outcome:
    def __init__(
        self, cells: Cells, exposed: Exposures, results: Results, arms: list[Arm], true: OutcomeFacts
    ) -> None:
        self.cells, self.results, self.true = cells, results, true
        self.exposed = exposed.outcomes.get(true.name, Samples())
        require_enough(cells, [arm.n for arm in true.after], f"with data on {true.name}")
        self.digits = self._digits()
        self.missing: list[Count] = []
        self.before: list[ArmOutcome] = []
        self.after: list[ArmOutcome] = []
        for index, (arm, sizes) in enumerate(zip(arms, self._losses(arms), strict=True)):
            self._count(index, arm, *sizes)
        self.sparse = any(masked(arm.events) for arm in self.after)
        # Some group's adjusted value is its events over its masked size.
        self.plain = any(
            masked(a.n) and self._unweighted(t) for a, t in zip(self.after, true.after, strict=True)
        )
        self.needs_rounding = any(masked(a.n, a.events, a.competing) for a in (*self.before, *self.after))
        self.needs_rounding |= bool(self.exposed.before)
        self.courses = [
            Course(cells, arm.curve, true.ticks, arm.n, shown.n, true.weighted)
            for arm, shown in zip(true.after, self.after, strict=True)
            if arm.curve
        ]
        times = [-1, *true.times]
        self.revealing_times = {
            time
            for time in (*true.times, true.horizon)
            if time and any(c.reveals(time) for c in self.courses)
        } | {b for a, b in pairwise(times) if any(c.few_events(a, b) for c in self.courses)}
        # The interval of a plain risk can be solved for the number of people who had not been censored.
        self.revealing_times |= {
            risk.time
            for arm, shown in zip(true.after, self.after, strict=True)
            for risk in arm.risks
            if risk.censored is not None and not true.weighted
            if cells.small(risk.censored) or (masked(shown.n) and not risk.censored)
        }

    def _unweighted(self, arm: ArmOutcome) -> bool:
        if arm.mean is None or arm.events is None:
            return False
        return abs(arm.mean * (arm.person_time or arm.n) - arm.events) < 1e-6

    def _digits(self) -> int:
        """As many as the paper prints."""
        shown = self.true.model_copy(update={"before": []} if self.exposed.before == Exposure.SOLVED else {})
        return digits_for(shown.scale, self.results.smallest_difference(shown))

    def _losses(self, arms: list[Arm]) -> list[tuple[Count, Count, Count]]:
        """By arm: those analyzed, those without the outcome, and those left out with their set."""
        losses, gone = [], []
        for arm, group, seen, missing in zip(
            arms, self.results.groups, self.true.after, self.true.missing, strict=True
        ):
            gone.append(max(group.after - seen.n, missing))
            lost, n = self.cells.part(arm.after, group.after, gone[-1])
            losses.append((n, *self.cells.part(lost, gone[-1], missing)))
        in_sets = self.true.sets_dropped and self.results.design.shape != "pairs"
        if in_sets and masked(*(count for loss in losses for count in loss[1:])):
            # The loss in one group is a multiple of that in the other.
            most = 2 * self.cells.limit * (max(gone) // self.cells.limit + 1)
            losses = [(arm.after - between(0, most), between(0, most), between(0, most)) for arm in arms]
        return losses

    def _count(self, index: int, arm: Arm, n: Count, missing: Count, partners: Count) -> None:
        cells, group = self.cells, self.results.groups[index]
        whole, kept = self.true.before[index], self.true.after[index]
        left_out = group.before - group.after
        seen = cells.part(arm.rest, left_out, whole.n - group.after + self.true.missing[index])[0]
        after = self._events(n, kept, ArmOutcome(n=0))
        further = self._events(partners + seen, whole, kept)
        before = {key: after[key] + further[key] for key in after}
        self.missing.append(missing)
        self.after.append(self._with(kept, {"n": n, **after}))
        everyone = arm.after - missing + seen if partners else n + seen
        self.before.append(self._with(whole, {"n": everyone, **before}))

    def _with(self, true: ArmOutcome, counts: dict[str, Count]) -> ArmOutcome:
        """Sums of rounded averages over imputed data sets can be out by one."""
        for key, count in counts.items() if self.results.imputation else ():
            low, high = ends(count)
            if count != getattr(true, key) and low > 1:
                counts[key] = between(low - 1, high + 1)
        return true.model_copy(update=counts)

    def _events(self, total: Count, whole: ArmOutcome, less: ArmOutcome) -> dict[str, Count]:
        if whole.events is None:
            return {}
        n, events = whole.n - less.n, whole.events - (less.events or 0)
        if self.true.type == "count":
            return {"events": self.cells.alone(events)}
        if not self.true.has_competing:
            return {"events": self.cells.split(total, [n - events, events])[1]}
        competing = (whole.competing or 0) - (less.competing or 0)
        parts = self.cells.split(total, [n - events - competing, competing, events])
        return {"events": parts[2], "competing": parts[1]}

    def withholds(self, q: Quantity) -> bool:
        """Whether the estimate and its interval could be solved for a masked count."""
        true, crude = self.true, q.analysis == "crude"
        if (self.exposed.before if crude else self.exposed.after) == Exposure.SOLVED:
            return True
        if true.type == "continuous":
            return False
        compared = [(self.before if crude else self.after)[arm] for arm in (0, q.group)]
        if any(masked(arm.events) for arm in compared):
            few = any(ends(arm.events)[0] < self.cells.limit for arm in compared)
            # A Cox model is no sum of counts, but its variance tells of very few events.
            return few or q.measure != "hazard_ratio"
        if q.time in self.revealing_times:
            return True
        if true.type == "survival" or not masked(*(arm.n for arm in compared)):
            return False
        if crude or not (self.plain or q.method in true.uncorrected):
            return crude
        # The number of pairs cancels from these, and where one group is weighted, its own value is not shown.
        return q.measure not in ("risk_ratio", "rate_ratio") and q.method not in WITHOUT_SIZES

    def rounded(self, effect: Effect, always: bool = False) -> Effect:
        """To the digits on the page."""
        if not (self.needs_rounding or always):
            return effect
        digits = effect_digits(effect.measure, self.digits)
        digits += bool(self.results.g_methods and effect.measure == "mean_difference")
        return to_digits(effect, digits)

    def shared(self, masked_covariates: set[str]) -> OutcomeFacts:
        true, threshold = self.true, self.results.balance_rule.threshold
        estimated = [e for e in self.results.effects if e.outcome == true.name]
        hidden = [
            e for e in estimated if e.analysis in ("primary", "crude", "g_methods") and self.withholds(e)
        ]
        adjusted = [e for e in hidden if e.analysis == "primary"]
        before = self._summaries(self.before, true.before, self.exposed.before)
        after = self._summaries(self.after, true.after, self.exposed.after)
        if self.courses and not self.sparse:
            curves = [course.shared(true.times) for course in self.courses]
            if all(curves):
                after = [a.model_copy(update={"curve": c}) for a, c in zip(after, curves, strict=True)]
        update: dict[str, Any] = {
            "before": before,
            "after": after,
            "plain": [],
            "missing": self.missing,
            "sets_dropped": true.sets_dropped and WITHHELD,
            "balance_after_loss": {
                name: Difference(smd=WITHHELD if name in masked_covariates else at_least(threshold))
                for name, difference in true.balance_after_loss.items()
                if difference.size >= threshold or name in masked_covariates
            },
            "median_follow_up": true.median_follow_up and cut(true.median_follow_up, 5),
            "inestimable": [*true.inestimable, *map(not_shown, hidden)],
        }
        if self.needs_rounding:
            update["tests"] = [t.model_copy(update={"p": t.p and cut(t.p)}) for t in true.tests]
        if self.sparse:
            update["tests"] = []
        if adjusted or self.exposed.before or masked(*(arm.n for arm in self.after)):
            update |= {"numbers_needed": [], "seed_spread": None}
        return true.model_copy(update=update)

    def _summaries(
        self, arms: list[ArmOutcome], true: list[ArmOutcome], exposure: Exposure
    ) -> list[ArmOutcome]:
        shown = list(map(self._described, arms, true))
        if not exposure or self.true.type != "continuous":
            return shown
        return [a.model_copy(update=exposed_moments(exposure, a.mean, a.sd, self.digits)) for a in shown]

    def _described(self, arm: ArmOutcome, true: ArmOutcome) -> ArmOutcome:
        update: dict[str, Any] = {"curve": None, "person_time": None}
        median = None if self.sparse else arm.median_follow_up
        update["median_follow_up"] = median and cut(median, 5)
        risks = [r for r in arm.risks if not self.sparse and r.time not in self.revealing_times]
        update["risks"] = [risk.model_copy(update={"censored": None}) for risk in risks]
        if arm.restricted_mean is not None:
            hide = self.sparse or self.true.horizon in self.revealing_times
            update["restricted_mean"] = WITHHELD if hide else to_places(arm.restricted_mean, self.digits)
        weighted = self.true.type != "continuous" and not self._unweighted(true)
        if arm.mean is None or not (masked(arm.n, arm.events) or (weighted and (self.plain or self.sparse))):
            return arm.model_copy(update=update)
        if self.true.type == "continuous":
            update |= shared_moments(self.cells, arm.n, arm.mean, arm.sd, self.digits)
        elif self.true.type == "binary" and not weighted:
            update["mean"] = (arm.events or 0) / arm.n
        elif weighted and not (self.plain or self.sparse):
            update["mean"] = cut(arm.mean, 4)
        else:
            update["mean"] = WITHHELD
        return arm.model_copy(update=update)


def not_shown(effect: Effect) -> Inestimable:
    return Inestimable(**effect.model_dump(include={*Quantity.model_fields, "interval"}), reason=MASKED)
