"""The figures of the outcomes: their curves, and a forest plot with a row for each."""

from collections.abc import Iterator, Sequence

from reporter.findings.estimates import weighed
from reporter.findings.forests import (
    counts_heading,
    counts_notes,
    event_compared,
    forest_notes,
    measure_heading,
    outcomes_by_axis,
    sides,
)
from reporter.findings.statements import say
from reporter.manuscript.curve_figures import curve_figures
from reporter.manuscript.exhibits import Figure
from reporter.manuscript.forest import ForestPanel, ForestRow, forest_figures, on_common_axes
from reporter.manuscript.notes import masking_note
from reporter.manuscript.shift_plot import shift_plots
from reporter.manuscript.study_page import StudyPage
from reporter.record.effects import Effect, OutcomeFacts, Quantity
from reporter.record.ranges import Count, withheld


def outcome_figures(page: StudyPage) -> Iterator[Figure]:
    yield from curve_figures(page)
    yield from shift_plots(page)
    results = page.results
    axes = outcomes_by_axis(results)
    keys = [[(outcome.name, results.scale(q)) for outcome, q in shown] for shown in axes]
    stack = on_common_axes([_panel(page, shown) for shown in axes], keys)
    rows = [row for panel in stack for row in panel.rows]
    if sum(bool(row.effect) for row in rows) > 1:
        weighted, absent = any(weighed(results, o) for o in results.outcomes), page.say("cell.not_estimable")
        yield from forest_figures(
            page,
            stack,
            "forest",
            supplement=True,
            marks=forest_notes(results),
            diamond=say("forest.diamond.outcome"),
            notes=[
                *counts_notes(results, weighted, [row.text for row in rows], absent),
                *masking_note(page, (text for row in rows for text in (row.text, *row.counts))),
            ],
        )


def count_cell(page: StudyPage, n: Count, events: Count | None) -> str:
    if events is None or (withheld(events) and withheld(n)):
        return page.numbers.count(n)
    return page.say("forest.events_of", events=events, n=n)


def forest_panel(
    page: StudyPage,
    shown: Sequence[tuple[OutcomeFacts, Quantity]],
    rows: Sequence[ForestRow],
    stub: str,
    events: bool,
    weighted: bool,
) -> ForestPanel:
    """With the headings of estimates that compare one group on one scale."""
    outcome, q = shown[0]
    event = None if stub == "outcome" else event_compared(page.study, outcome, q)  # or else the rows name it
    return ForestPanel(
        page.say("forest.contrast", arm=q.group) if len(page.arms) > 2 else "",
        page.said(measure_heading(page.results, outcome, q, event=event)),
        rows,
        stub=page.say(f"forest.stub.{stub}"),
        groups=[page.group_heading(arm) for arm in (q.group, 0)],
        counted=page.said(counts_heading(events, weighted)),
        test=page.say("forest.interaction") if any(row.test for row in rows) else "",
        sides=[page.capitalized(page.said(side)) for side in sides(page.study, shown)],
    )


def _panel(page: StudyPage, shown: Sequence[tuple[OutcomeFacts, Quantity]]) -> ForestPanel:
    several, rows = len(page.results.outcomes) > 1, []
    # Events that can recur are no share of the people.
    once = all(outcome.traits.summary in ("risk", "curve") for outcome, _ in shown)
    events = once and all(arm.events is not None for outcome, _ in shown for arm in outcome.after)
    for outcome, q in shown:
        effect, arms = q if isinstance(q, Effect) else None, [outcome.after[q.group], outcome.after[0]]
        name = page.heading(page.study.end_point(outcome))
        if event := event_compared(page.study, outcome, q):
            name = page.capitalized(page.said(event))
        row = ForestRow(
            page.say("forest.role", role=outcome.role, name=name) if several else name,
            effect,
            page.cell(page.effect(effect)) if effect else page.absent(q),
            main=several and outcome.role == "primary",
            counts=[count_cell(page, arm.n, arm.events if events else None) for arm in arms],
        )
        rows.append(row)
    weighted = any(weighed(page.results, outcome) for outcome, _ in shown)
    return forest_panel(page, shown, rows, "outcome", events, weighted)
