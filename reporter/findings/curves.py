"""Survival curves: which are drawn, on what scale and how far, the estimates in them, and their notes."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from reporter.findings.brief import Brief
from reporter.findings.claims import curves_cross
from reporter.findings.estimates import (
    findings,
    headlines,
    main_time,
    of_survival,
    on_survival_scale,
    weighed,
)
from reporter.findings.forests import compared, event_compared, timed_measure
from reporter.findings.statements import Items, Statement, say
from reporter.findings.terms import target
from reporter.record.effects import (
    FEW_AT_RISK,
    FEW_LEFT,
    ArmOutcome,
    Curve,
    Effect,
    OutcomeFacts,
    Risk,
    fewest_at_risk,
)
from reporter.record.ranges import ends, masked
from reporter.record.results import Results

# More censoring marks than this on one curve run together, and hide its line.
MOST_MARKS = 80
MOST_BANDS = 2  # more merge into one
MOST_UNMARKED = 1 / 4  # of the time axis, beyond its last tick
SPANS = (0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 20, 25, 30, 40, 50, 60, 80)
JUMP = 0.2  # of the risk, in one step
ONE_OF_FEW = 0.03  # a step so high is one event among very few
NEARLY_AS_LONG = 3 / 4  # as another panel, whose time axis a panel then takes
MOST_EVENTS = 0.75  # of the risk, by the end of an axis that leaves out the flat rest
MOST_SHORTENED = 40  # survival that falls further is legible on the whole axis


@dataclass(frozen=True)
class Curves:
    """One panel. Its lists are by arm."""

    id: str
    outcome: OutcomeFacts
    curves: list[Curve]
    ends: list[float]
    survival: bool  # or else cumulative incidence
    axis: Statement
    time_axis: Statement
    estimates: list[tuple[Statement, Effect]]  # each with the name of its measure
    last: float  # where the axis ends
    tail_from: float | None  # where the curves are cut short, if they are
    title: str | None = None  # in place of the outcome's name
    shared: float | None = None  # the `span` of an axis that it has in common with other panels

    @property
    def scale(self) -> Statement:
        return say("curves.survival" if self.survival else "curves.incidence")

    @property
    def span(self) -> float:
        """Of the vertical axis, in percent: up from no events, or down from full survival."""
        highest = max(
            (
                risk
                for curve, end in zip(self.curves, self.ends, strict=True)
                for risks in (curve.risks, curve.low, curve.high)
                for risk in risks[: bisect_right(curve.times, end)]
            ),
            default=0,
        )
        spans = (span for span in SPANS if span <= MOST_SHORTENED or not self.survival)
        return self.shared or next((span for span in spans if span >= 110 * highest), 100)

    @property
    def limits(self) -> tuple[float, float]:
        return (100 - self.span, 100) if self.survival else (0, self.span)

    @property
    def needed_ticks(self) -> list[float]:
        """Those that the text speaks of, which are the last to give way."""
        return sorted(self.outcome.times, key=lambda time: time != main_time(self.outcome))


def adjusts_curves(results: Results) -> bool:
    """A model that only conditions on covariates leaves the unadjusted curves as the paper's own."""
    return results.design.balances or results.design.family == "standardization"


def curve_panels(brief: Brief[Results], crude: bool) -> list[Curves]:
    """The primary outcome first. Ids follow the study file's order, in which authors cite them."""
    results, found = brief.record, []
    standardized = results.design.family == "standardization" and not crude
    if not (crude or adjusts_curves(results)):
        return []
    for outcome in results.by_role:
        arms = outcome.before if crude else outcome.after
        curves = [arm.curve for arm in arms if arm.curve]
        if len(curves) < len(arms):
            continue
        if results.min_cell:
            curves = [through_risks(curve, arm.risks) for curve, arm in zip(curves, arms, strict=True)]
        elif len(arms) > MOST_BANDS:
            curves = [curve.model_copy(update={"low": [], "high": []}) for curve in curves]
        survival = on_survival_scale(brief, outcome)
        tail = None
        if results.min_cell:
            stops = [c.times[-1] if c.times else c.end for c in curves]
            last = next((tick for tick in outcome.ticks if tick >= max(stops)), max(stops))
        else:
            # A standardized curve is a prediction for everyone, not an estimate from those still at risk.
            stops = [c.end if standardized else _stop(outcome, c) for c in curves]
            if not standardized:
                stops = _no_earlier_than_smaller(arms, stops)
            tail = None if standardized else thin_tail(outcome, arms, max(stops))
            tail = _marked_until(outcome, curves) or tail or _unmarked_jump(outcome, arms, stops)
            stops = [min(stop, tail or stop) for stop in stops]
            last = max(*stops, *(time for time in outcome.times if time in outcome.ticks))
            if _ends_unmarked(outcome, last):
                last = next((tick for tick in outcome.ticks if tick > last), last)
        panel = Curves(
            f"survival-{[o.name for o in results.outcomes].index(outcome.name) + 1}",
            outcome,
            curves,
            stops,
            survival,
            _axis(brief, outcome, survival),
            say("curves.from_landmark" if brief.from_landmark(outcome) else "curves.time", unit=outcome.unit),
            [_of_event(brief, outcome, *one) for one in _estimates(results, outcome, crude, survival)],
            last,
            tail,
        )
        found.append(panel)
    return [replace(panel, last=_shared_end(panel, found)) for panel in found]


def _shared_end(panel: Curves, panels: list[Curves]) -> float:
    longest = max(other.last for other in panels if other.outcome.unit == panel.outcome.unit)
    return longest if panel.last >= NEARLY_AS_LONG * longest else panel.last


def _stop(outcome: OutcomeFacts, curve: Curve) -> float:
    """When few remain at risk, but not before a time at which the paper gives its value."""
    stop = curve.thins_at or curve.end
    if stop in curve.times and stop < curve.end:  # A last step would fall out of its band, which ends there.
        stop = math.nextafter(stop, 0)
    return min(max([stop, *(t for t in outcome.times if t <= curve.end)]), curve.end)


def _no_earlier_than_smaller(arms: Sequence[ArmOutcome], stops: list[float]) -> list[float]:
    """A small group's curve rests on fewer people, so a larger group's does not end before it."""
    fewest = [fewest_at_risk(ends(arm.n)[0]) for arm in arms]
    found = []
    for arm, own, stop in zip(arms, fewest, stops, strict=True):
        assert arm.curve
        smaller = max((time for time, n in zip(stops, fewest, strict=True) if n < own), default=0)
        found.append(max(stop, min(smaller, arm.curve.end)))
    return found


def through_risks(curve: Curve, stated: Sequence[Risk]) -> Curve:
    """A masked curve with a point for each risk that the paper prints anyway."""
    points = dict(zip(curve.times, curve.risks, strict=True))
    for risk in stated:
        # Its neighbors are rounded, and the curve must not turn back.
        floor = max((value for time, value in points.items() if time < risk.time), default=0)
        ceiling = min((value for time, value in points.items() if time > risk.time), default=1)
        points.setdefault(risk.time, min(max(risk.risk, floor), ceiling))
    times = sorted(points)
    return curve.model_copy(update={"times": times, "risks": [points[time] for time in times]})


def _ends_unmarked(outcome: OutcomeFacts, end: float) -> bool:
    return end - max((tick for tick in outcome.ticks if tick <= end), default=0) > MOST_UNMARKED * end


def thin_tail(outcome: OutcomeFacts, arms: Sequence[ArmOutcome], end: float) -> float | None:
    """The last time with numbers at risk, if under a tenth remain then and the text speaks of nothing later."""
    ticks = [tick for tick in outcome.ticks if tick <= end] if _ends_unmarked(outcome, end) else outcome.ticks
    last = max(ticks, default=0)
    few = all(
        a.curve and a.curve.at_risk and 10 * ends(a.curve.at_risk[len(ticks) - 1])[1] < ends(a.n)[0]
        for a in arms
    )
    return last if few and 0 < last < end and not _spoken_after(outcome, arms, last) else None


def _marked_until(outcome: OutcomeFacts, curves: Sequence[Curve]) -> float | None:
    """The last time with numbers at risk, if those were given for the early part alone."""
    last = max(outcome.ticks, default=0)
    return last if 0 < last < max(curve.end for curve in curves) / 2 else None


def _flat_from(outcome: OutcomeFacts, curves: Sequence[Curve]) -> float | None:
    last = _marked_until(outcome, curves)
    flat = last and all(c.risk_at(last) >= MOST_EVENTS * c.risk_at(c.thins_at or c.end) for c in curves)
    return last if flat else None


def _unmarked_jump(outcome: OutcomeFacts, arms: Sequence[ArmOutcome], stops: list[float]) -> float | None:
    """The last time with numbers at risk, if just after it a few events would seem to change the picture."""
    last = max((tick for tick in outcome.ticks if tick <= max(stops)), default=0)
    curves = [(arm.curve, stop) for arm, stop in zip(arms, stops, strict=True) if arm.curve]
    left = sum(ends(c.at_risk[outcome.ticks.index(last)])[0] for c, _ in curves if c.at_risk and last)
    few = left < FEW_LEFT * sum(ends(arm.n)[0] for arm in arms)
    jumps = any(
        last < time <= stop and after - before > max(JUMP * before, 0 if few else ONE_OF_FEW)
        for c, stop in curves
        for time, (before, after) in zip(c.times[1:], pairwise(c.risks), strict=True)
    )
    return (
        last
        if jumps and not (_ends_unmarked(outcome, max(stops)) or _spoken_after(outcome, arms, last))
        else None
    )


def _spoken_after(outcome: OutcomeFacts, arms: Sequence[ArmOutcome], last: float) -> bool:
    spoken = [*outcome.times, outcome.horizon, *(arm.median.time for arm in arms if arm.median)]
    crossing = any(curves_cross(outcome, group) for group in range(1, len(arms)))
    return crossing or any(time and time > last for time in spoken)


def marks_censoring(panels: Sequence[Curves]) -> bool:
    """In all the panels of a figure, or in none."""
    return (
        0
        < max(len(c.censored) for panel in panels for c in panel.curves)
        <= MOST_MARKS / (2 if panels[1:] else 1)
    )


def withheld_curves(results: Results, outcomes: Sequence[OutcomeFacts]) -> Items:
    """Why these have no curves, where privacy is the reason."""
    if results.min_cell and adjusts_curves(results):
        timed = [o for o in outcomes if o.traits.summary == "curve" and all(arm.n for arm in o.after)]
        if lacking := [o for o in timed if not all(arm.curve for arm in o.after)]:
            timed_too = all(o.times and not any(arm.risks for arm in o.after) for o in lacking)
            yield say("curves.withheld", outcomes=lacking, timed=timed_too)


def belong_in_main_text(results: Results, panels: Sequence[Curves], crude: bool) -> bool:
    """Another outcome's curves would be taken for the primary one's, where those are missing."""
    primary = results.by_role[0]
    return (primary.traits.summary != "curve" and not crude) or panels[0].outcome.name == primary.name


def _axis(brief: Brief[Results], outcome: OutcomeFacts, survival: bool) -> Statement:
    if not survival:
        named = brief.lexicon.event_of(outcome.label)
        return say("curves.incidence_of" if named else "curves.incidence_in", o=outcome)
    return say("curves.end_point" if brief.form(outcome) == "survival" else "curves.survival", o=outcome)


def _estimates(
    results: Results, outcome: OutcomeFacts, crude: bool, survival: bool
) -> list[tuple[Statement, Effect]]:
    if crude:
        ratios = [e for e in results.estimates(outcome.name, "crude") if e.measure == "hazard_ratio"]
        found = [(say("curves.unadjusted", measure=timed_measure(results, outcome, e)), e) for e in ratios]
        # Where these are the only curves, the paper's own estimate stands in them too.
        adjusted = [] if adjusts_curves(results) else _estimates(results, outcome, False, survival)
        return [*found, *adjusted]
    # This is the ratio that compares curves of cumulative incidence.
    further = [f for f in findings(results, outcome) if f.method == "fine_gray" != outcome.methods[0]]
    shown = [*headlines(results, outcome), *(further if len(results.groups) == 2 else ())]
    return [_named(results, outcome, finding.effects[0], survival) for finding in shown if finding.effects]


def _of_event(
    brief: Brief[Results], outcome: OutcomeFacts, name: Statement, e: Effect
) -> tuple[Statement, Effect]:
    """Beside falling curves, a ratio above 1 could pass for better survival."""
    if e.is_ratio and on_survival_scale(brief, outcome) and brief.is_death(outcome):
        name = say("forest.for_event", measure=name, event=event_compared(brief, outcome, e))
    return name, e


def _named(results: Results, outcome: OutcomeFacts, e: Effect, survival: bool) -> tuple[Statement, Effect]:
    if survival and e.measure == "risk_difference":
        return say(
            "forest.timed", measure=say("curves.difference"), time=e.time, unit=outcome.unit
        ), of_survival(e)
    return timed_measure(results, outcome, e), e


def caption(results: Results, panels: Sequence[Curves], crude: bool) -> dict[str, object]:
    """Its slots."""
    scales = {panel.scale.key: panel.scale for panel in panels}
    shown = say("curves.by_end_point", scales=list(scales.values())) if panels[1:] else panels[0].axis
    family = results.design.family if results.design.balances or not crude else "other"
    return {"shown": shown, "design": family}


def _axis_note(panels: Sequence[Curves]) -> Items:
    if all(panel.span == 100 for panel in panels):
        return
    (low, high), *others = {panel.limits for panel in panels}
    key = "unlike" if others else "alike" if panels[1:] else "one"
    yield say(f"curves.axis.{key}", low=low, high=high, survival=panels[0].survival)


def curve_notes(results: Results, panels: Sequence[Curves], crude: bool) -> Items:
    outcomes, curves = [panel.outcome for panel in panels], [c for panel in panels for c in panel.curves]
    standardized = results.design.family == "standardization" and not crude
    competing = [o for o in outcomes if o.has_competing]
    if standardized:
        subset = results.g_methods.subset if results.g_methods else None
        yield say("curves.standardized", whom=target(results.design, subset))
        yield say("curves.observed_at_risk")
    elif len(competing) < len(outcomes):
        plain = [o for o in outcomes if not o.has_competing]
        yield say("curves.kaplan_meier_mostly" if competing else "curves.kaplan_meier", outcomes=plain)
    for o in competing:
        yield say(
            "curves.competing",
            o=o,
            named=bool(panels[1:]),
            event=o.competing_label or say("curves.other_event"),
        )
    if results.design.survey or (not (crude or standardized) and any(weighed(results, o) for o in outcomes)):
        yield say("curves.weighted")
    if results.imputation and not crude:
        yield say("curves.imputed")
    if crude and not adjusts_curves(results):
        yield say("curves.not_adjusted")
    yield from _axis_note(panels)
    bands, marks = any(c.low for c in curves), marks_censoring(panels)
    if bands or marks:
        yield say(f"curves.marks.{'both' if bands and marks else 'bands' if bands else 'censoring'}")
    unmarked = not marks and any(c.censored for c in curves)
    if len(results.groups) > MOST_BANDS and not results.min_cell:
        yield say("curves.marks.neither" if unmarked else "curves.marks.no_bands")
    elif unmarked:
        yield say("curves.marks.too_many")
    flat = [p for p in panels if p.tail_from and p.tail_from == _flat_from(p.outcome, p.curves)]
    for panel in flat:
        yield say("curves.flat", time=panel.tail_from, o=panel.outcome, named=bool(panels[1:]))
    tails = [panel for panel in panels if panel.tail_from and panel not in flat]
    thinned = any(
        c.thins_at and c.thins_at < c.end and c.thins_at <= (panel.tail_from or c.thins_at)
        for panel in panels
        for c in panel.curves
    )
    thinned = thinned and not (standardized or results.min_cell)
    extended = any(c.thins_at and c.thins_at < _stop(p.outcome, c) for p in panels for c in p.curves)
    one_tail = len(tails) == len(panels) and len({(p.tail_from, p.outcome.unit) for p in tails}) == 1
    for panel in tails[: 1 if one_tail else None]:
        yield say(
            "curves.tail",
            time=panel.tail_from,
            o=panel.outcome,
            named=not one_tail,
            sooner=thinned and one_tail,
        )
    if thinned and not one_tail:
        arms = [o.before if crude else o.after for o in outcomes]
        yield say("curves.cut_short") if tails or extended else _cut(results, arms)
    if ratios := [e for panel in panels for _, e in panel.estimates if e.measure.endswith("hazard_ratio")]:
        two = len(results.groups) == 2
        yield say(
            "curves.ratio" if two else "curves.ratio_each",
            n=len(ratios),
            crude=all(e.analysis == "crude" for e in ratios),
        )
        if any(
            e.measure == "hazard_ratio" for p in panels if p.outcome.has_competing for _, e in p.estimates
        ):
            yield say("curves.cause_specific")
    elif any(panel.estimates for panel in panels):
        yield compared(results)
    if results.min_cell:
        yield say("curves.masked")
        if masked(
            *(
                n
                for p in panels
                for c in p.curves
                for t, n in zip(p.outcome.ticks, c.at_risk, strict=False)
                if t <= p.last
            )
        ):
            yield say("curves.masked_at_risk", limit=results.min_cell)
        yield from withheld_curves(results, results.by_role)


def _cut(results: Results, panels: list[list[ArmOutcome]]) -> Statement:
    first, *others = {fewest_at_risk(ends(arm.n)[0]) for each in panels for arm in each}
    if others or (results.imputation and first < FEW_AT_RISK):
        return say("curves.cut_short")
    return say("curves.cut", n=first)
