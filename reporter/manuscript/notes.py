"""What stands under every table: its abbreviations, its own notes, and what masking has done to it."""

from collections.abc import Iterable
from dataclasses import replace

from reporter.findings.statements import Item, Paragraph, say
from reporter.manuscript.exhibits import Table
from reporter.manuscript.page import Page
from reporter.manuscript.study_page import StudyPage

# Keys under `short_forms`. These are looked for in every table.
COMMON = ("ess", "iqr", "ks", "na", "ne", "smd")


def noted(page: Page, table: Table, notes: Iterable[Item] = (), short_forms: Iterable[str] = ()) -> Table:
    """`short_forms` are further abbreviations that the table may hold."""
    shorts = {page.say(f"short_forms.{key}.short"): key for key in (*COMMON, *short_forms)}
    used = [
        say("tables.notes.short_form", short=short, long=say(f"short_forms.{shorts[short]}.long"))
        for short in sorted(shorts)
        if table.mentions(short)
    ]
    opening: list[Item] = [say("tables.notes.short_forms", used=used), Paragraph("notes")] if used else []
    return replace(table, notes=[*opening, *notes, *masking_note(page, table.texts)])


def threshold_note(page: StudyPage, table: Table) -> list[Item]:
    near = [cell for cell in page.within_threshold if cell in table.texts]
    return (
        [say("tables.notes.smd_within", cells=near)]
        if near and table.mentions(page.say("header.smd"))
        else []
    )


def masking_note(page: Page, texts: Iterable[str]) -> list[Item]:
    """It explains only what the display holds."""
    kinds = page.numbers.masks_in(texts) if page.record.min_cell else set()
    ways = [say(f"masking.ways.{kind}") for kind in sorted(kinds - {"small"})]
    return [say("masking.note", small="small" in kinds, ways=ways)] if kinds else []
