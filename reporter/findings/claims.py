"""What one comparison lets the paper claim, in which terms, and with which numbers."""

import math
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from reporter.findings import levels
from reporter.findings.brief import Brief
from reporter.findings.estimates import SIGNIFICANT, Finding, headlines, numbers, on_survival_scale, weighed
from reporter.findings.repeats import linear
from reporter.findings.statements import Statement, say
from reporter.record.effects import ALPHA, ArmOutcome, Curve, OutcomeFacts, Test
from reporter.record.ranges import masked, middle, withheld
from reporter.record.results import Results

# Curves cross if each lies above the other somewhere: clear of its band, by the first risk and beyond chance,
# or by the second.
CROSSING, PLAIN_CROSSING = 0.03, 0.08
# An interval that includes no association is imprecise if it also reaches this ratio, or as many SDs as match it.
WIDE_RATIO, WIDE_DIFFERENCE = 1.5, 0.45
FEW_EVENTS = 20
# An adjusted estimate that keeps this share of the crude one gives no sign of confounding.
KEPT = 0.75
_AGAIN = ("compared", "differed", "inconclusive", "mixed")


def test_of(outcome: OutcomeFacts, name: str, group: int) -> Test | None:
    return next((t for t in outcome.tests if (t.name, t.group) == (name, group) and t.p is not None), None)


def curves_cross(outcome: OutcomeFacts, group: int) -> bool:
    return len({above for _, above in _apart(outcome, group)}) == 2


def crossing(outcome: OutcomeFacts, group: int) -> dict[str, Any]:
    """The slots that say which way the group's risk differed at first and later, and about when that turned."""
    sides = _apart(outcome, group)
    turns = [(a, b) for a, b in pairwise(sides) if a[1] != b[1]]
    own, other = outcome.after[group].curve, outcome.after[0].curve
    if len(turns) != 1 or not (own and other):
        return {"o": outcome, "arm": group, "turn": None}
    (start, above), (end, _) = turns[0]
    between = [time for time in sorted({*own.times, *other.times}) if start < time <= end]
    turned = [t for t in between if (own.risk_at(t) < other.risk_at(t)) == above] or [end]
    first, later = (say("more.higher" if way else "more.lower") for way in (above, not above))
    return {
        "o": outcome,
        "arm": group,
        "turn": float(f"{turned[0]:.1g}" if turned[0] < 10 else f"{turned[0]:.2g}"),
        "first": first,
        "later": later,
    }


def _apart(outcome: OutcomeFacts, group: int) -> list[tuple[float, bool]]:
    """When the curves lay clearly apart, and whether the group's was above, if the hazards were not proportional.

    Only while enough people remain for the curves to be drawn.
    """
    own, other = outcome.after[group].curve, outcome.after[0].curve
    test = test_of(outcome, "proportional_hazards", group)
    if not (own and other and test and test.p is not None and test.p < ALPHA):
        return []
    end = min(curve.thins_at or curve.end for curve in (own, other))
    times = sorted({time for curve in (own, other) for time in curve.times if time <= end})
    return [(t, a is own) for t in times for a, b in ((own, other), (other, own)) if _above(a, b, t)]


def _above(curve: Curve, other: Curve, time: float) -> bool:
    """The record thins the steps, so the other curve may already have reached its next value."""
    own, its = bisect_right(curve.times, time) - 1, min(bisect_left(other.times, time), len(other.times) - 1)
    if own < 0 or its < 0:
        return own >= 0 and curve.risks[own] >= PLAIN_CROSSING
    if curve.low and other.high and 0 < other.high[its] < curve.low[own]:
        return True
    margins = [(c.high[i] - c.low[i]) / 2 for c, i in ((curve, own), (other, its)) if c.low]
    return curve.risks[own] - other.risks[its] >= max(CROSSING, min(math.hypot(*margins), PLAIN_CROSSING))


@dataclass(frozen=True)
class Claim:
    brief: Brief[Results]
    outcome: OutcomeFacts
    finding: Finding

    @property
    def arms(self) -> tuple[ArmOutcome, ArmOutcome]:
        return self.outcome.after[self.finding.group], self.outcome.after[0]

    @cached_property
    def verdict(self) -> str:
        """As the estimate's, or `masked`; or `nominal`, if significant only before Holm's adjustment."""
        finding = self.finding
        if finding.masked:
            return "masked"
        if self.kind_of_levels == "distribution":
            adjusted = finding.overall and finding.overall.p_adjusted
            return (
                "nominal" if finding.verdict in SIGNIFICANT and (adjusted or 0) >= ALPHA else finding.verdict
            )
        if not finding.effects:
            # Where a group has no events, the exact test alone says whether the hazards differ.
            if not (test := test_of(self.outcome, "exact_logrank", finding.group)):
                return "inestimable"
            return "inconclusive" if (test.p or 0) >= ALPHA else "higher" if self.arms[0].events else "lower"
        significant, test = finding.verdict in SIGNIFICANT, self.logrank
        if test and ((test.p or 0) < ALPHA) != significant:
            return "mixed"
        lead = finding.effects[0]
        return "nominal" if (lead.p or 0) < ALPHA <= (lead.p_adjusted or 0) else finding.verdict

    @property
    def not_excluded(self) -> float | None:
        """The far limit of an inconclusive estimate, if that would be a sizable association."""
        if self.verdict != "inconclusive" or not self.finding.effects or self.finding.overall:
            return None
        e, far = self.finding.effects[0], self.far_limit
        if e.is_ratio:
            return None if 1 / WIDE_RATIO < far < WIDE_RATIO else far
        if e.measure == "risk_difference" and e.time is None and (risk := self.arms[1].mean) is not None:
            return far if abs(far) >= (WIDE_RATIO - 1) * middle(risk) else None
        spread = not self.outcome.traits.has_events and self.outcome.scale
        return far if spread and abs(far) >= WIDE_DIFFERENCE * spread else None

    @property
    def far_limit(self) -> float:
        e = self.finding.effects[0]
        return e.ci[e.estimate >= e.null]

    @property
    def lost_precision(self) -> bool:
        """Whether the crude estimate was significant and adjustment widened its interval, but hardly moved it."""
        if self.verdict != "inconclusive" or not self.finding.effects:
            return False
        e = self.finding.effects[0]
        return any(
            crude.excludes_null and linear(e)[0] / linear(crude)[0] >= KEPT
            for crude in self.brief.record.estimates(self.outcome.name, "crude")
            if (crude.measure, crude.time, crude.group) == (e.measure, e.time, e.group)
        )

    @property
    def rests_on_few(self) -> bool:
        """Of a significant secondary result, whose percentages alone would hide that."""
        events = [arm.events for arm in self.arms if arm.events is not None]
        if (
            self.outcome.role == "primary"
            or len(events) < 2
            or masked(*events)
            or self.brief.record.g_methods
        ):
            return False
        return (
            self.outcome.traits.has_events
            and self.verdict in SIGNIFICANT
            and middle(sum(events)) < FEW_EVENTS
        )

    @property
    def logrank(self) -> Test | None:
        marginal = self.finding.measure == "hazard_ratio" and not self.brief.record.is_conditional(
            self.finding.lead
        )
        return test_of(self.outcome, "logrank", self.finding.group) if marginal else None

    @property
    def kind_of_levels(self) -> str | None:
        if self.outcome.traits.summary == "grades":
            label, own = self.outcome.label, self.outcome.levels
            return "value" if levels.counts_up(own) or self.brief.lexicon.scale(label, own) else "shift"
        return "distribution" if self.outcome.levels else None

    @cached_property
    def kind(self) -> str:
        """What is higher or lower: the key of its words under `quantity` and `level`."""
        outcome, form, measure = self.outcome, self.brief.form(self.outcome), self.finding.measure
        if self.kind_of_levels:
            return self.kind_of_levels
        if measure == "median_difference":
            return "median"
        if measure == "subdistribution_hazard_ratio":
            return "incidence"
        if not outcome.traits.has_events:
            # Like means are no evidence that the medians beside them are alike.
            by_medians = self.by_medians and self.verdict in SIGNIFICANT
            plain = measure == "location_shift" or by_medians or self.brief.lexicon.is_average(outcome.label)
            return self._of_change() if form == "change" else "value" if plain else "mean"
        if measure == "rmst_difference":
            return "survival_time" if form == "survival" or self.brief.is_death(outcome) else "free_time"
        if measure == "hazard_ratio" and outcome.has_competing:
            return "cause_hazard"
        if self.finding.time is not None:
            return "risk_at"
        if form == "measure":
            return "value"
        if measure == "hazard_ratio":
            # Survival is neither longer nor shorter if the curves cross.
            crossed = self.verdict != "inconclusive" and curves_cross(outcome, self.finding.group)
            lasting = on_survival_scale(self.brief, outcome) and not crossed
            if not lasting and self._comes_sooner:
                return "timing"
            return "survival" if lasting else "hazard"
        kind = measure.partition("_")[0]
        if kind == "risk" and self.brief.of_prevalence:
            return "prevalence"
        return "probability" if kind == "risk" and self.brief.is_no_risk(outcome) else kind

    @property
    def _comes_sooner(self) -> bool:
        """An event that is no harm, and that most people reach, differs in when it comes."""
        label, lexicon = self.outcome.label, self.brief.lexicon
        own, other = (arm.median and arm.median.time for arm in self.arms)
        if (
            lexicon.is_harm(lexicon.event_of(label) or label)
            or lexicon.involves_death(label)
            or not (own and other)
        ):
            return False
        steady = self.verdict in SIGNIFICANT and not curves_cross(self.outcome, self.finding.group)
        return steady and own != other and (own < other) == (self.verdict == "higher")

    def _of_change(self) -> str:
        """Only changes in the same direction are larger or smaller, whichever way they were measured."""
        own, other = (arm.mean for arm in self.arms)
        if not (self.describes_groups and own and other) or masked(own) or masked(other) or own * other < 0:
            return "change"
        return "sized_change" if (own > other) == (self.verdict == "higher") else "change"

    @cached_property
    def by_medians(self) -> bool:
        """A skewed outcome is shown by its medians, unless they tell another story than the estimate."""
        medians = [arm.quartiles[1] for arm in self.arms if arm.quartiles]
        if not (self.outcome.skewed and self.describes_groups and len(medians) == 2 and self.finding.effects):
            return False
        own, other = medians
        if masked(own) or masked(other) or self.brief.record.g_methods:
            return False
        lead = self.finding.effects[0]
        return self.finding.verdict not in SIGNIFICANT or (own - other) * (lead.estimate - lead.null) > 0

    @property
    def describes_groups(self) -> bool:
        """Whether the groups' values in the adjusted sample are those that the estimate compares."""
        results, method = self.brief.record, self.finding.method
        if results.g_methods:
            return method == self.outcome.methods[0]
        return results.design.balances and method not in self.outcome.uncorrected

    @property
    def slots(self) -> dict[str, Any]:
        """`level` is "a lower risk of stroke"; `quantity` and `more` are "the risk of stroke" and "lower"."""
        leaning = (
            self.verdict in ("mixed", "nominal")
            and self.finding.effects
            and self.finding.effects[0].estimate > self.finding.effects[0].null
        )
        higher = self.verdict == "higher" or bool(leaning)
        if self.kind == "survival":
            more = "shorter" if higher else "longer"
        elif self.kind == "timing":
            more = "earlier" if higher else "later"
        elif self.kind == "sized_change":
            more = "larger" if higher == (middle(self.arms[0].mean or 0) > 0) else "smaller"
        elif self.finding.measure == "rmst_difference" or self.brief.form(self.outcome) == "duration":
            more = "longer" if higher else "shorter"
        else:
            more = "higher" if higher else "lower"
        own: dict[str, Any] = {"o": self.outcome, "time": self.finding.time, "more": say(f"more.{more}")}
        if self.outcome.traits.summary == "grades" and not levels.counts_up(self.outcome.levels):
            own["more"] = levels.toward(self.brief.lexicon, self.outcome, higher)
            own["end"] = levels.held(self.outcome)[-higher]
        terms = {name: say(f"{name}.{self.kind}", **own) for name in ("quantity", "level")}
        # Like medians are no evidence that the outcome as a whole is alike.
        topic = terms["quantity"] if self.kind == "median" else say("quantity.topic", **own)
        return own | terms | {"group": self.finding.group, "topic": topic}

    @property
    def _names_end_point(self) -> bool:
        """Whether the sentence speaks of survival, while its hazard ratio is of the event."""
        by_topic = self.kind == "hazard" and self.verdict not in SIGNIFICANT and not self.brief.names_groups
        return self.kind == "survival" or (by_topic and self.brief.form(self.outcome) == "survival")

    def values(self, counts: bool = True) -> list[Statement]:
        """Each group's own value, where the estimate compares those."""
        results, outcome, finding, (a, b) = self.brief.record, self.outcome, self.finding, self.arms
        basis = "standardized" if results.g_methods else "weighted" if weighed(results, outcome) else "plain"
        if not self.describes_groups:
            return []
        if outcome.levels:
            return levels.values(self.brief, outcome, finding) if finding.effects and counts else []
        medians = [arm.quartiles[1] for arm in (a, b) if arm.quartiles]
        if self.kind == "median" or (self.by_medians and finding.measure == "location_shift"):
            named = self.kind == "median" and basis == "plain" and self.verdict in SIGNIFICANT
            return [say(f"values.median.{'named' if named else basis}", o=outcome, values=medians)] * (
                len(medians) == 2
            )
        summary: str = outcome.traits.summary
        values = [a.mean, b.mean]
        if finding.measure == "rmst_difference":
            summary, values = "mean", [a.restricted_mean, b.restricted_mean]
        elif finding.time is not None:
            summary = "risk"
            values = [next((r.risk for r in arm.risks if r.time == finding.time), None) for arm in (a, b)]
        elif summary == "risk" and basis == "plain":
            summary = "events" if counts else summary
        elif not (results.estimators[finding.method].compares_means or finding.method == "odds_ratio"):
            return []
        if None in values or any(map(withheld, values)):
            return []
        if (
            (summary, basis) == ("mean", "plain")
            and self.kind not in ("value", "change")
            and self.verdict in SIGNIFICANT
        ):
            basis = "named"  # the claim says "mean"
        own = say(f"values.{summary}.{basis}", o=outcome, values=values, arms=[a, b])
        if self.by_medians and outcome.role != "primary" and counts and len(set(medians)) > 1:
            middles = say(f"values.median.{basis}", o=outcome, values=medians)
            # A claim about the mean opens with the means.
            return [own, middles] if self.kind == "mean" else [middles, own]
        return [own]

    def numbers(
        self, every: bool = True, tested: bool = True, counts: bool = True, logrank: bool = False
    ) -> list[Statement]:
        """Its parenthesis. Without `every`, of the first measure alone."""
        results, outcome, effects = self.brief.record, self.outcome, self.finding.effects
        if self.kind == "distribution":
            overall = self.finding.overall
            if not overall or overall.p is None:
                return []
            holm = [say("test.holm", p=overall.p_adjusted)] * (overall.p_adjusted is not None)
            return [*self.values(counts and outcome.role == "primary"), say("test.p", p=overall.p), *holm]
        if not effects:
            test = test_of(outcome, "exact_logrank", self.finding.group)
            events = [say("values.event_counts", values=[arm.events for arm in self.arms])]
            return [*events, say("found.exact_logrank", p=test.p)] if test else []
        found = numbers(results, outcome, *effects[: None if every else 1], tested=tested)
        if self.by_medians and effects[0].measure == "mean_difference" and outcome.role != "primary":
            found[0] = say("found.mean_difference", e=effects[0])
        elif self._names_end_point and self.brief.lexicon.event_of(outcome.label):
            found[0] = say("found.hazard_ratio_for", o=outcome, **found[0].slots)
        if (logrank or self.verdict == "mixed") and self.logrank and tested:
            found.append(say("found.logrank_p", p=self.logrank.p))
        values = self.values(counts)
        if (
            self.kind == "shift"
            and self.verdict not in SIGNIFICANT
            and outcome.role == "primary"
            and not values
        ):
            # Nothing else in the sentence says which way the ratio points.
            found.append(say("levels.direction", level=levels.held(outcome)[-1]))
        if self.rests_on_few and not any(term.key == "values.events.plain" for term in values):
            values.insert(0, say("values.event_counts", values=[arm.events for arm in self.arms]))
        return [*values, *found]


def claims(brief: Brief[Results], outcome: OutcomeFacts) -> list[Claim]:
    """Its headline, for each group."""
    return [Claim(brief, outcome, finding) for finding in headlines(brief.record, outcome)]


def stated(
    claim: Claim,
    numbers: list[Statement],
    opening: Statement | None = None,
    see: list[str] | None = None,
    full: bool = False,
    again: bool = False,
) -> Statement:
    """In `full`, both groups are named. Against an active comparator they always are, but not `again` so soon."""
    several = claim.brief.names_groups
    shown = "significant" if claim.verdict in SIGNIFICANT else claim.verdict
    if shown == "significant":
        between = full and not claim.finding.measure.endswith("hazard_ratio")
        shown = (
            "differed"
            if claim.kind in ("change", "distribution") and (several or full)
            else "compared"
            if several or between
            else "associated"
        )
    key = f"found.{'groups' if several or shown in ('compared', 'differed') else 'treatment'}.{shown}"
    if shown == "mixed" and claim.kind not in ("change", "sized_change", "distribution", "shift"):
        clear = claim.finding.verdict in SIGNIFICANT and (claim.finding.effects[0].p or 0) < ALPHA / 2
        key = "found.groups.logrank_apart" if clear else "found.groups.leaning"
    elif (shown, claim.kind) == ("compared", "shift"):
        key = "found.groups.shifted"
    elif again and not claim.brief.record.groups[2:] and key.startswith("found.groups.") and shown in _AGAIN:
        key = f"found.again.{shown}"
    return say(key, see=see or (), opening=opening, numbers=numbers, **claim.slots)


def can_merge(leads: list[Claim]) -> bool:
    """Whether two groups' claims fit one sentence."""
    plain = all(c.finding.effects and c.verdict in (*SIGNIFICANT, "inconclusive") for c in leads)
    return len(leads) == 2 and plain and leads[0].kind == leads[1].kind not in ("change", "distribution")


def _leans(claim: Claim, towards: Claim) -> bool:
    """Whether its estimate is at least half of the other's, so that "but not" would suggest a contrast."""
    own, other = (linear(c.finding.effects[0])[0] for c in (claim, towards))
    return own * other > 0 and abs(own) >= abs(other) / 2


def merged(
    leads: list[Claim],
    numbers: list[list[Statement]],
    opening: Statement | None = None,
    see: list[str] | None = None,
) -> Statement:
    """The significant one first."""
    (first, own), (second, other) = sorted(
        zip(leads, numbers, strict=True), key=lambda pair: pair[0].verdict not in SIGNIFICANT
    )
    if second.verdict in SIGNIFICANT:
        key = "alike" if first.verdict == second.verdict else "opposite"
    else:
        key = "neither" if first.verdict not in SIGNIFICANT else "leaning" if _leans(second, first) else "one"
    return say(
        f"found.merged.{key}",
        see=see or (),
        opening=opening,
        first=own,
        second=second.finding.group,
        numbers=other,
        other=second.slots["more"],
        **first.slots,
    )
