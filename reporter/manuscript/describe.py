"""The further tables by group, laid out as Table 1 is."""

from collections.abc import Iterator
from dataclasses import replace

from reporter.findings import describe
from reporter.manuscript.balance_tables import before_and_after, characteristics, has_missing
from reporter.manuscript.exhibits import Table
from reporter.manuscript.study_page import StudyPage


def exhibits(page: StudyPage) -> Iterator[Table]:
    for index, table in enumerate(describe.facts(page.results).tables):
        blocks = before_and_after(page, table.variables)
        missing = any(has_missing(variable, blocks) for variable in table.variables)
        notes = describe.notes(page.results, table.variables, missing)
        made = characteristics(page, describe.table_id(index), blocks, notes, False, table.variables)
        yield replace(made, words="describe", slots={"title": table.title})
