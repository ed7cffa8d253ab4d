"""Survival curves: which are drawn, on what scale and how far, the estimates in them, and their notes."""

from collections.abc import Sequence
from dataclasses import dataclass

from reporter.findings.brief import Brief
from reporter.findings.estimates import headlines, main_time, of_survival, on_survival_scale
from reporter.findings.forests import compared, timed_measure
from reporter.findings.statements import Items, Statement, say
from reporter.findings.terms import target
from reporter.record.effects import FEW_AT_RISK, Curve, Effect, OutcomeFacts
from reporter.record.ranges import ends
from reporter.record.results import Results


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

    @property
    def scale(self) -> Statement:
        return say("curves.survival" if self.survival else "curves.incidence")

    @property
    def last(self) -> float:
        """Where the axis ends: with the curves, or at a later time that the text speaks of."""
        return max(*self.ends, *(time for time in self.outcome.times if time in self.outcome.ticks))

    @property
    def needed_ticks(self) -> list[float]:
        """Those that the text speaks of, which are the last to give way."""
        return sorted(self.outcome.times, key=lambda time: time != main_time(self.outcome))


def curve_panels(brief: Brief[Results], crude: bool) -> list[Curves]:
    """The primary outcome first. Ids follow the study file's order, in which authors cite them."""
    results, found = brief.record, []
    standardized = results.design.family == "standardization" and not crude
    if not (crude or standardized or results.design.balances):
        return []
    for outcome in results.by_role:
        arms = outcome.before if crude else outcome.after
        curves = [arm.curve for arm in arms if arm.curve]
        if len(curves) < len(arms):
            continue
        survival = on_survival_scale(brief, outcome)
        landmark = any(f.outcome == outcome.name and f.landmark for f in results.flow.definitions.follow_up)
        panel = Curves(
            f"survival-{[o.name for o in results.outcomes].index(outcome.name) + 1}",
            outcome,
            curves,
            # A standardized curve is a prediction for everyone, not an estimate from those still at risk.
            [c.end if standardized else min(c.thins_at or c.end, c.end) for c in curves],
            survival,
            _axis(brief, outcome, survival),
            say("curves.from_landmark" if landmark else "curves.time", unit=outcome.unit),
            [_named(results, outcome, e, survival) for e in _estimates(results, outcome, crude)],
        )
        found.append(panel)
    return found


def _axis(brief: Brief[Results], outcome: OutcomeFacts, survival: bool) -> Statement:
    if not survival:
        named = brief.lexicon.event_of(outcome.label)
        return say("curves.incidence_of" if named else "curves.incidence_in", o=outcome)
    return say("curves.end_point" if brief.form(outcome) == "survival" else "curves.survival", o=outcome)


def _estimates(results: Results, outcome: OutcomeFacts, crude: bool) -> list[Effect]:
    if crude:
        return [e for e in results.estimates(outcome.name, "crude") if e.measure == "hazard_ratio"]
    return [finding.effects[0] for finding in headlines(results, outcome) if finding.effects]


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


def curve_notes(results: Results, panels: Sequence[Curves], crude: bool) -> Items:
    outcomes, curves = [panel.outcome for panel in panels], [c for panel in panels for c in panel.curves]
    standardized = results.design.family == "standardization" and not crude
    competing = [o for o in outcomes if o.has_competing]
    if standardized:
        subset = results.g_methods.subset if results.g_methods else None
        yield say("curves.standardized", whom=target(results.design, subset))
        yield say("curves.observed_at_risk")
    elif len(competing) < len(outcomes):
        yield say("curves.kaplan_meier_mostly" if competing else "curves.kaplan_meier")
    for o in competing:
        yield say("curves.competing", o=o, event=o.competing_label or say("curves.other_event"))
    if not (crude or standardized) and any(o.weighted for o in outcomes):
        yield say("curves.weighted")
    if results.imputation and not crude:
        yield say("curves.imputed")
    bands, marks = any(c.low for c in curves), any(c.censored for c in curves)
    if bands or marks:
        yield say(f"curves.marks.{'both' if bands and marks else 'bands' if bands else 'censoring'}")
    if not (standardized or results.min_cell) and any(c.thins_at for c in curves):
        sizes = [arm.n for o in outcomes for arm in (o.before if crude else o.after)]
        small = any(ends(n)[0] < 10 * FEW_AT_RISK for n in sizes)
        yield say("curves.cut_small" if small else "curves.cut", n=FEW_AT_RISK)
    if ratios := [e for panel in panels for _, e in panel.estimates if e.measure == "hazard_ratio"]:
        two = len(results.groups) == 2
        yield say("curves.ratio" if two else "curves.ratio_each", n=len(ratios), crude=crude)
    elif any(panel.estimates for panel in panels):
        yield compared(results)
    if results.min_cell:
        yield say("curves.masked", limit=results.min_cell)
