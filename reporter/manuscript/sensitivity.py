"""The table and forest plot of the sensitivity analyses."""

from collections.abc import Iterator

from reporter.findings import statements
from reporter.findings.contrasts import Contrast, target
from reporter.findings.forests import compared, interval_notes, measure_heading, repeats_by_axis, show_events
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


def exhibits(page: StudyPage) -> Iterator[Table | Figure]:
    found = named_contrasts(page, "repeats.primary")
    events = show_events(page.results, [found[0].primary, *found[0].variants])
    yield _table(page, found, events)
    stack = [panel for contrast in found for panel in _panels(page, contrast, events)]
    yield from repeats_forest(page, "sensitivity", stack, _intervals(found))


def summary(draft: Draft) -> Iterator[Section]:
    return brief(draft, "sensitivity", lambda table: [0, *[-3] * table.columns[-3].left, -2, -1])


def _intervals(found: list[Contrast]) -> list[Item]:
    rows = [row for contrast in found for row in (contrast.primary, *contrast.variants)]
    return list(
        interval_notes([(statements.say("intervals.row", under=None, name=r.name), r.effect) for r in rows])
    )


def _panels(page: StudyPage, contrast: Contrast, events: bool) -> Iterator[ForestPanel]:
    for rows in repeats_by_axis(page.results, contrast, [contrast.primary, *contrast.variants]):
        shown = [(page.results.by_role[0], rows[0].effect or contrast.lead)]
        drawn = [forest_row(page, contrast, row, events) for row in rows]
        yield forest_panel(page, shown, drawn, "analysis", events)


def _table(page: StudyPage, found: list[Contrast], events: bool) -> Table:
    say, results, outcome, rows = page.say, page.results, page.results.by_role[0], []
    scales = {results.scale(r.quantity) for c in found for r in (c.primary, *c.variants) if r.quantity}
    for contrast in found:
        rows += contrast_heading(page, contrast)
        targets = [target(results), *(target(variant.facts) for variant in contrast.variants)]
        for row, (whom, subset) in zip([contrast.primary, *contrast.variants], targets, strict=True):
            estimand = say("repeats.estimand_cell", estimand=whom, subset=subset) if whom else ""
            measure = (
                page.said(measure_heading(results, outcome, row.quantity, False)) if row.quantity else ""
            )
            p = page.numbers.p(row.effect.p) if row.effect and row.effect.p is not None else ""
            cells = [row.name, *sizes(page, contrast, row, events), estimand, largest_cell(page, row)]
            cells += [*[measure] * (len(scales) > 1), estimate_cell(page, row), p]
            rows.append(Row(cells, indent=len(found) > 1))
    estimate = [Column(page.said(measure_heading(results, outcome, found[0].lead)))]
    if len(scales) > 1:
        estimate = [Column(say("repeats.measure"), left=True), Column(say("repeats.estimate"))]
    columns = [
        Column(say("forest.stub.analysis")),
        *group_columns(page, "forest.events" if events else "forest.analyzed"),
        *(Column(say(f"repeats.{key}")) for key in ("estimand", "smd")),
        *estimate,
        Column(say("repeats.p")),
    ]
    return with_notes(
        page, Table(id="sensitivity", columns=columns, rows=rows), [compared(results), *_intervals(found)]
    )
