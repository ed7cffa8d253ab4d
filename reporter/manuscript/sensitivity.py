"""The table and forest plot of the sensitivity analyses."""

from collections.abc import Iterator
from dataclasses import replace

from reporter.findings import ladder, statements
from reporter.findings.contrasts import Contrast, Repeated, Varied, target
from reporter.findings.forests import (
    compared,
    counts_heading,
    event_compared,
    interval_notes,
    measure_heading,
    repeats_by_axis,
    show_events,
    weighs_repeats,
)
from reporter.findings.statements import Item
from reporter.manuscript.draft import Draft
from reporter.manuscript.exhibits import Column, Figure, Row, Table
from reporter.manuscript.forest import ForestPanel
from reporter.manuscript.outcome_figures import forest_panel
from reporter.manuscript.repeats import (
    contrast_heading,
    estimate_cell,
    forest_row,
    group_columns,
    largest_cell,
    named_contrasts,
    repeats_forest,
    sizes,
    with_notes,
)
from reporter.manuscript.study_page import StudyPage
from reporter.manuscript.summary import Section, brief

# Each comparison of two groups, with its rows.
Listed = list[tuple[Contrast, list[Repeated]]]


def exhibits(page: StudyPage) -> Iterator[Table | Figure]:
    found = [(contrast, _rows(page, contrast)) for contrast in named_contrasts(page, "repeats.primary")]
    events = show_events(page.results, found[0][1])
    notes = [*ladder.notes(page.results), *_intervals(found)]
    yield (table := _table(page, found, events, notes))
    stack = [panel for contrast, rows in found for panel in _panels(page, contrast, rows, events)]
    yield from repeats_forest(page, "sensitivity", stack, notes, table)


def summary(draft: Draft) -> Iterator[Section]:
    return brief(draft, "sensitivity", lambda table: [0, *[-3] * table.columns[-3].left, -2, -1])


def _rows(page: StudyPage, contrast: Contrast) -> list[Repeated]:
    def named(row: Repeated) -> Repeated:
        if row is contrast.primary:
            return row
        return replace(
            row, name=page.capitalized(row.name if isinstance(row, Varied) else page.say(row.name))
        )

    return list(map(named, ladder.rows(page.results, contrast)))


def _intervals(found: Listed) -> list[Item]:
    rows = [row for _, own in found for row in own]
    return list(
        interval_notes([(statements.say("intervals.row", under=None, name=r.name), r.effect) for r in rows])
    )


def _panels(
    page: StudyPage, contrast: Contrast, every: list[Repeated], events: bool
) -> Iterator[ForestPanel]:
    for rows in repeats_by_axis(page.results, contrast, every):
        outcome = rows[0].outcome if isinstance(rows[0], Varied) else page.results.by_role[0]
        q = rows[0].effect or contrast.lead
        drawn = [
            replace(forest_row(page, contrast, r, events), solid=r.facts.analysis != "crude") for r in rows
        ]
        panel = forest_panel(
            page, [(outcome, q)], drawn, "analysis", events, weighs_repeats(page.results, False)
        )
        if any(isinstance(row, Varied) and row.redefined for row in rows):
            panel = replace(panel, axis=page.said(measure_heading(page.results, outcome, q)))
        yield panel


def _table(page: StudyPage, found: Listed, events: bool, notes: list[Item]) -> Table:
    say, results, outcome, rows = page.say, page.results, page.results.by_role[0], []

    def measure(row: Repeated) -> str:
        own = row.outcome if isinstance(row, Varied) else outcome
        return page.said(measure_heading(results, own, row.quantity, False)) if row.quantity else ""

    several = len({measure(row) for _, own in found for row in own} - {""}) > 1
    for contrast, own in found:
        rows += contrast_heading(page, contrast)
        for row in own:
            whom, subset = target(row.facts if isinstance(row, Varied) else results)
            aimed = whom and row.facts.analysis != "crude"
            estimand = say("repeats.estimand_cell", estimand=whom, subset=subset) if aimed else ""
            p = page.numbers.p(row.effect.p) if row.effect and row.effect.p is not None else ""
            cells = [row.name, *sizes(page, contrast, row, events), estimand, largest_cell(page, row)]
            cells += [*[measure(row)] * several, estimate_cell(page, row), p]
            rows.append(Row(cells, indent=len(found) > 1))
    lead = found[0][0].lead
    event = (
        None if any(v.redefined for v in found[0][0].variants) else event_compared(page.study, outcome, lead)
    )
    estimate = [Column(page.said(measure_heading(results, outcome, lead, event=event)))]
    if several:
        estimate = [Column(say("repeats.measure"), left=True), Column(say("repeats.estimate"))]
        if event and any(
            r.quantity and r.quantity.measure == "hazard_ratio" for _, own in found for r in own
        ):
            notes = [statements.say("ladder.event", event=event), *notes]
    columns = [
        Column(say("forest.stub.analysis")),
        *group_columns(page, counts_heading(events, weighs_repeats(results, False)).key),
        *(Column(say(f"repeats.{key}")) for key in ("estimand", "smd")),
        *estimate,
        Column(say("repeats.p")),
    ]
    words = "ladder" if ladder.starts_crude(results) else None
    table = Table(id="sensitivity", columns=columns, rows=rows, words=words)
    return with_notes(page, table, [compared(results), *notes])
