"""A build at a glance, in the manuscript's own names and number formats."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from reporter.manuscript.draft import Draft
from reporter.manuscript.exhibits import Column, Row, Table
from reporter.manuscript.longitudinal.course import Course
from reporter.manuscript.longitudinal.summary import longitudinal_summary
from reporter.manuscript.study_page import StudyPage
from reporter.record.effects import UNCORRECTED
from reporter.record.longitudinal import AnyLongitudinal

Section = tuple[str, list[str] | Table]


def summary_sections(draft: Draft) -> Iterator[Section]:
    if isinstance(draft.page, StudyPage):
        yield from _design(draft, draft.page)
    if isinstance(draft.page.record, AnyLongitudinal):
        yield from longitudinal_summary(Course(draft.page))
    elif isinstance(draft.page, StudyPage) and draft.page.results.outcomes:
        yield draft.page.say("summary.estimates"), _estimates(draft.page)
        for entry, _ in draft.page.results.optional:
            yield from getattr(entry.part("manuscript"), "summary", lambda _: ())(draft)


def _design(draft: Draft, page: StudyPage) -> Iterator[Section]:
    say, results = page.say, page.results
    yield say("summary.groups"), [say("summary.read"), *(say("summary.group", arm=arm) for arm in page.arms)]
    kinds = {
        kind: [v.name for v in results.variables if v.kind == kind]
        for kind in ("continuous", "binary", "categorical")
    }
    types = [say("summary.kind", kind=kind, columns=columns) for kind, columns in kinds.items() if columns]
    yield say("summary.covariates"), [*types, say("summary.balance")]
    if isinstance(candidates := draft.exhibits.get("candidates"), Table):
        yield say("summary.candidates"), candidates
        yield say("cell.refused"), [f"{c.label}: {c.refused}" for c in results.candidates if c.refused]


def _estimates(page: StudyPage) -> Table:
    say, rows = page.say, []
    for outcome in page.results.by_role:
        plain = [f for f in page.findings(outcome, UNCORRECTED) if f.method not in outcome.uncorrected]
        for finding in [*page.findings(outcome), *plain]:
            for index, effect in enumerate(finding.effects):
                p = page.numbers.p(effect.p) if effect.p is not None and index == 0 else ""
                measure = say("summary.measure", q=effect, o=outcome)
                rows.append(Row([page.heading(outcome), measure, page.cell(page.effect(effect)), p]))
            for failure in finding.failures:
                measure = say("summary.measure", q=failure, o=outcome)
                rows.append(Row([page.heading(outcome), measure, page.absent(failure)]))
    columns = [
        Column(say(key)) for key in ("header.outcome", "summary.measures", "header.estimate", "header.p")
    ]
    return Table(id="summary", columns=columns, rows=rows)


def brief(draft: Draft, name: str, columns: Callable[[Table], list[int]]) -> Iterator[Section]:
    """Some columns of a table, since a terminal has no room for all."""
    if isinstance(table := draft.exhibits.get(name), Table):
        kept = [index % len(table.columns) for index in columns(table)]
        rows = [replace(row, cells=[row.cells[i] for i in kept if i < len(row.cells)]) for row in table.rows]
        shown = Table(id=f"summary-{name}", columns=[table.columns[i] for i in kept], rows=rows)
        yield draft.page.say(f"summary.analyses.{name}"), shown
