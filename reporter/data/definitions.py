"""The record of how a cohort's variables and follow-up were made."""

from reporter.data.arrow import Mask
from reporter.data.cohort import Cohort
from reporter.data.conditions import named_values
from reporter.data.outcomes import label_of
from reporter.data.sources import StudyColumns
from reporter.record.base import Named
from reporter.record.definitions import Definitions, FollowUpFacts, ScaleFacts
from reporter.study.derive.syntax import same
from reporter.study.model import Study
from reporter.study.outcomes import Dates, Outcome


def definitions(columns: StudyColumns, study: Study, cohort: Cohort, kept: Mask) -> Definitions:
    """`kept` marks those of the cohort who are analyzed."""
    derived, treatment = columns.derivations, study.treatment
    exposure = derived.get(same(treatment.column))
    source = columns.named[same(treatment.column)]
    groups = [treatment.control_values, treatment.treated_values]
    if max(map(len, groups)) > 1:
        cells = columns.cells[treatment.column]
        groups = [
            named_values(cells, typed, {})[1] or [v]
            for typed, v in zip(groups, cohort.arm_values, strict=True)
        ]
    else:
        groups = []
    follow_up, outcomes = [], {}
    for name, column in cohort.outcomes.items():
        outcome = study.outcomes[name]
        if own := [derived[same(each)].name for each in outcome.columns(name) if same(each) in derived]:
            outcomes[name] = own
        limits = outcome.censor_at or outcome.landmark or outcome.event_label or outcome.within
        if isinstance(outcome.time, Dates) or limits or max(len(outcome.event), len(outcome.censored)) > 1:
            short = 0 if column.short is None else int(column.short[kept].sum())
            follow_up.append(_follow_up(columns, name, outcome, short))
    return Definitions(
        derived=list(derived.values()),
        exposure=exposure.name if exposure else None,
        column=source if not exposure and source.label not in (source.name, cohort.treatment_label) else None,
        known_at_start=treatment.known_at_start,
        outcomes=outcomes,
        times=[
            derived[same(o.time)].name
            for name, o in study.outcomes.items()
            if name in outcomes and isinstance(o.time, str) and same(o.time) in derived
        ],
        groups=groups,
        follow_up=follow_up,
        scales={n: _scale(columns, study.outcomes[n]) for n in cohort.outcomes if study.outcomes[n].items},
        landmark=_follow_up(columns, *columns.landmark, 0) if columns.landmark else None,
    )


def _scale(columns: StudyColumns, outcome: Outcome) -> ScaleFacts:
    items, reverse = ([columns.named[same(n)] for n in names] for names in (outcome.items, outcome.reverse))
    (low, high), needed = outcome.range, outcome.needed_items
    return ScaleFacts(
        items=items, reverse=reverse, low=low, high=high, scoring=outcome.scoring, needed=needed
    )


def _follow_up(columns: StudyColumns, name: str, outcome: Outcome, short: int) -> FollowUpFacts:
    def named(*names: str) -> list[Named]:
        return [columns.named[same(each)] for each in names]

    status, dates = outcome.status(name), outcome.time if isinstance(outcome.time, Dates) else None
    cells = columns.cells[status] if status else None
    lists = (outcome.event, outcome.competing, outcome.censored)
    event, competing, censored = (named_values(cells, typed, {})[1] if cells else [] for typed in lists)
    return FollowUpFacts(
        outcome=name,
        label=outcome.in_text or label_of(name, outcome, cells),
        end_point=outcome.label if outcome.event_label else None,
        unit=outcome.time_unit,
        start=named(dates.start)[0] if dates else None,
        end=named(dates.end)[0] if dates and dates.end else None,
        events=named(*dates.events) if dates else [],
        competing=[] if status else named(*outcome.competing),
        last_seen=named(*dates.last_seen) if dates else [],
        competing_values=competing,
        competing_label=outcome.competing_label,
        event_values=event,
        censored_values=censored,
        censor_at=outcome.censor_at,
        landmark=outcome.landmark or None,
        within=outcome.within,
        short=short,
    )
