"""Derivations in words, and the table of definitions."""

from collections.abc import Iterator
from datetime import date

from reporter.findings import definitions
from reporter.findings.statements import Statement
from reporter.manuscript.exhibits import Column, Row, Table
from reporter.manuscript.language import Guessed
from reporter.manuscript.page import Page
from reporter.record.base import Named
from reporter.record.definitions import Derivation


def offer_definitions(page: Page) -> None:
    page.templates.offer(
        {"names_date": page.grammar.names_date},
        {
            "date": lambda day: _date(page, date.fromisoformat(day)),
            "column": lambda column: _column(page, column),
            "as_criterion": page.changing(page.grammar.as_criterion),
            "lacking": page.changing(lambda criterion: page.grammar.lacking(criterion) or ""),
            "counted_thing": page.changing(lambda label: page.grammar.counted_thing(label) or label),
            "as_event": lambda label: _event(page, label),
        },
    )


def _date(page: Page, day: date) -> str:
    return page.say("date", day=str(day.day), month=page.say(f"months.{day.month}"), year=str(day.year))


def _column(page: Page, column: Named) -> str:
    """A spreadsheet's header is often a word with a capital."""
    if page.grammar.form(column.label, None) == "survival":
        # An outcome's status column records the event, which is the opposite of what its label names.
        return page.grammar.event_of(column.label) or Guessed(column.name)
    if column.in_text or column.label != column.name:
        return page.in_text(column)
    return page.flagged(page.in_text(column.label), "label", column.name)


def _event(page: Page, label: str) -> str:
    return page.grammar.event_of(page.in_text(label)) or page.say("unnamed_event")


def _plain(page: Page, term: Statement) -> str:
    return page.say(term.key, **term.slots)


def in_words(page: Page, derivation: Derivation) -> str:
    return _plain(page, definitions.derivation(page.grammar, derivation))


def definitions_table(page: Page) -> Iterator[Table]:
    facts = page.record.flow.definitions
    if definitions.all_in_methods(page.record):
        return

    def row(label: str, unit: str | None, cell: Statement) -> Row:
        name = page.say("definitions.variable", name=page.capitalized(label), unit=unit)
        return Row([name, page.capitalized(_plain(page, cell))])

    def name(v: Derivation) -> str:
        if v.name == facts.exposure:
            return page.record.treatment
        if v.name in facts.times and v.label == v.name:
            return page.say("definitions.time")
        # "Overall survival: yes" would say the opposite of what the column holds.
        return _column(page, v) if page.grammar.form(v.label, None) == "survival" else v.label

    rows = [row(name(v), v.unit, definitions.variable_cell(page.grammar, v)) for v in facts.derived]
    rows += [
        row(f.end_point or f.label, None, definitions.follow_up_cell(f)) for f in facts.follow_up if f.events
    ]
    columns = [Column(page.say(f"definitions.header.{key}"), left=True) for key in ("variable", "definition")]
    notes = list(definitions.notes(facts))
    yield Table(id="definitions", supplement=True, columns=columns, rows=rows, notes=notes)
