"""What the tables and forest plots of sensitivity and subgroup analyses share."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reporter.findings.contrasts import Contrast, Repeated, contrasts
from reporter.findings.forests import counts_notes, events, forest_notes, weighs_repeats
from reporter.findings.statements import Item, Items, Paragraph, pointer, say
from reporter.manuscript.exhibits import Column, Figure, Row, Table
from reporter.manuscript.forest import ForestPanel, ForestRow, forest_figures, on_common_axes
from reporter.manuscript.notes import masking_note
from reporter.manuscript.outcome_figures import count_cell
from reporter.manuscript.study_page import StudyPage

ABBREVIATIONS = ("ate", "ato", "att", "na", "ne", "smd")


def named_contrasts(page: StudyPage, key: str) -> list[Contrast]:
    return [replace(c, primary=replace(c.primary, name=page.say(key))) for c in contrasts(page.results)]


def sizes(page: StudyPage, contrast: Contrast, row: Repeated, with_events: bool) -> list[str]:
    analyzed, counted = row.facts.analyzed, events(page.results, row)
    return [
        count_cell(page, analyzed[arm], counted[arm] if with_events else None) if analyzed else ""
        for arm in (contrast.group, 0)
    ]


def group_columns(page: StudyPage, heading: str) -> list[Column]:
    treated = page.group_heading(1) if len(page.arms) == 2 else page.say("repeats.group")
    return [Column(name, page.say(heading)) for name in (treated, page.group_heading(0))]


def largest_cell(page: StudyPage, row: Repeated) -> str:
    return "" if row.facts.failure else page.smd(row.facts.largest, signed=False)


def estimate_cell(page: StudyPage, row: Repeated) -> str:
    if row.effect:
        return page.cell(page.effect(row.effect))
    return page.say("repeats.too_small") if row.facts.failure == "too_small" else page.absent(row.quantity)


def contrast_heading(page: StudyPage, contrast: Contrast) -> list[Row]:
    return [Row([page.say("forest.contrast", arm=contrast.group)], bold=True)] * (len(page.arms) > 2)


def forest_row(page: StudyPage, contrast: Contrast, row: Repeated, with_events: bool) -> ForestRow:
    counts, main = sizes(page, contrast, row, with_events), row is contrast.primary
    return ForestRow(row.name, row.effect, estimate_cell(page, row), main=main, counts=counts)


def repeats_forest(
    page: StudyPage, name: str, stack: Sequence[ForestPanel], notes: Sequence[Item], table: Table
) -> Iterator[Figure]:
    """It has the caption of its `table`, and is named after it."""
    results, rows = page.results, [row for panel in stack for row in panel.rows]
    if any(row.effect and not row.main for row in rows):
        absent = page.say("cell.not_estimable")
        counts = counts_notes(
            results,
            weighs_repeats(results, name == "subgroups"),
            [c for r in rows for c in (r.text, r.test)],
            absent,
            name == "sensitivity",
        )
        yield from forest_figures(
            page,
            on_common_axes(stack, [_holds_ratios(panel) or panel.axis for panel in stack]),
            f"{table.id}-forest",
            words=table.words,
            supplement=table.id != name,
            slots={"o": results.by_role[0]},
            marks=forest_notes(results),
            diamond=say(f"forest.diamond.{name}"),
            notes=[
                *notes,
                *counts,
                *masking_note(page, (text for r in rows for text in (r.text, *r.counts))),
                *[pointer("repeats.balance_in", table.id)] * results.design.balances,
            ],
        )


def _holds_ratios(panel: ForestPanel) -> bool:
    return any(row.effect.is_ratio for row in panel.rows if row.effect)


def with_notes(page: StudyPage, table: Table, own: Sequence[Item]) -> Table:
    results = page.results

    def notes() -> Items:
        used = [key for key in ABBREVIATIONS if table.mentions(page.say(f"repeats.short.{key}"))]
        if used:
            yield say("repeats.abbreviations", entries=[say("repeats.abbreviation", key=key) for key in used])
        yield Paragraph("note")
        yield from own
        if table.id != "subgroups" or results.design.balances:
            yield say("repeats.largest", threshold=page.results.balance_rule.threshold)
        if table.id == "subgroups" and page.results.design.balances:
            yield say("repeats.by_chance")
        if "na" in used and table.id != "subgroups":
            yield say("repeats.no_sample")
        yield from counts_notes(
            results, weighs_repeats(results, table.id == "subgroups"), [], "", table.id == "sensitivity"
        )
        yield from masking_note(page, table.texts)

    slots = {"o": page.results.by_role[0], "continued": False}
    return replace(
        table, words=table.words or f"repeats.{table.id}", slots=slots, supplement=True, notes=list(notes())
    )
