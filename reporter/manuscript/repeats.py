"""What the tables and forest plots of sensitivity and subgroup analyses share."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from reporter.findings.contrasts import (
    Contrast,
    Repeated,
    Split,
    contrasts,
)
from reporter.manuscript.exhibits import Column, Figure, Row
from reporter.manuscript.plotting import ForestPanel, ForestRow, forest
from reporter.manuscript.study_page import StudyPage

MOST_FOREST_ROWS = 32


def offer_contrasts(page: StudyPage) -> list[Contrast]:
    name = page.say("robustness.primary")
    found = [replace(c, primary=replace(c.primary, name=name)) for c in contrasts(page.results)]
    page.templates.offer({"contrasts": found, "primary_outcome": page.results.by_role[0]}, {})
    return found


def sizes(page: StudyPage, contrast: Contrast, row: Repeated) -> list[str]:
    sizes = row.facts.analyzed
    return [page.numbers.count(sizes[arm]) if sizes else "" for arm in (contrast.group, 0)]


def size_columns(page: StudyPage) -> list[Column]:
    treated = page.group_heading(1) if len(page.arms) == 2 else page.say("header.group")
    return [Column(name, page.say("row.outcome.analyzed")) for name in (treated, page.group_heading(0))]


def largest_cell(page: StudyPage, row: Repeated) -> str:
    return "" if row.facts.failure else page.smd(row.facts.largest, signed=False)


def estimate_cell(page: StudyPage, row: Repeated) -> str:
    if row.effect:
        return page.cell(page.effect(row.effect))
    return page.say("robustness.too_small") if row.facts.failure == "too_small" else page.absent(row.quantity)


def contrast_heading(page: StudyPage, contrast: Contrast) -> list[Row]:
    return [Row([page.say("robustness.contrast", group=contrast.group)], bold=True)] * (len(page.arms) > 2)


def split_heading(page: StudyPage, split: Split) -> str:
    variable = page.variables[split.facts.variable]
    return page.say("robustness.variable", name=page.heading(variable), v=variable)


def repeats_forest(
    page: StudyPage, name: str, found: list[tuple[Contrast, list[Repeated]]]
) -> Iterator[Figure]:
    """One panel for each comparison and scale."""
    estimated = [(c, row, row.effect) for c, rows in found for row in rows if row.effect]
    panels: dict[object, list[ForestRow]] = {}
    for contrast, row, effect in estimated[:MOST_FOREST_ROWS]:
        drawn = panels.setdefault((contrast.group, page.results.scale(effect)), [])
        for split in contrast.splits:
            if row is next((level for level in split.levels if level.effect), None):
                test = page.say("robustness.interaction", p=split.test.p) if split.test else ""
                drawn.append(ForestRow(split_heading(page, split), None, test))
        drawn.append(ForestRow(row.name, effect, estimate_cell(page, row), effect.analysis != "primary"))
    stack = [
        ForestPanel(
            page.say("robustness.panel", group=lead.group),
            page.say("robustness.axis", q=lead),
            rows,
        )
        for rows in panels.values()
        if (lead := rows[-1].effect)
    ]
    if any(row.solid for panel in stack for row in panel.rows):
        slots = {
            "left_out": sum(len(rows) for _, rows in found) > len(estimated),
            "shown": min(len(estimated), MOST_FOREST_ROWS),
            "of": len(estimated),
        }
        yield Figure(
            id=f"{name}-forest",
            words=f"robustness.{name}_forest",
            draw=partial(forest, page, stack),
            slots=slots,
        )
