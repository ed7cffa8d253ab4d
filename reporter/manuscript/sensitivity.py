"""The table and forest plot of the sensitivity analyses."""

from collections.abc import Iterator

from reporter.findings.contrasts import (
    Contrast,
    target,
)
from reporter.manuscript.draft import Draft
from reporter.manuscript.exhibits import Column, Figure, Row, Table
from reporter.manuscript.repeats import (
    contrast_heading,
    estimate_cell,
    largest_cell,
    offer_contrasts,
    repeats_forest,
    size_columns,
    sizes,
)
from reporter.manuscript.study_page import StudyPage
from reporter.manuscript.summary import Section, brief


def exhibits(page: StudyPage) -> Iterator[Table | Figure]:
    found = offer_contrasts(page)
    yield _sensitivity_table(page, found)
    yield from repeats_forest(page, "sensitivity", [(c, [c.primary, *c.variants]) for c in found])


def summary(draft: Draft) -> Iterator[Section]:
    return brief(draft, "sensitivity", lambda table: [0, *[-3] * table.columns[-3].left, -2, -1])


def _sensitivity_table(page: StudyPage, found: list[Contrast]) -> Table:
    say, rows = page.say, []
    one_scale = (
        len({page.results.scale(r.quantity) for c in found for r in (c.primary, *c.variants) if r.quantity})
        == 1
    )
    for contrast in found:
        rows += contrast_heading(page, contrast)
        targets = [target(page.results), *(target(variant.facts) for variant in contrast.variants)]
        for row, (whom, subset) in zip([contrast.primary, *contrast.variants], targets, strict=True):
            estimand = say("robustness.estimand", estimand=whom, subset=subset) if whom else ""
            measure = say("robustness.measure_heading", q=row.quantity) if row.quantity else ""
            p = page.numbers.p(row.effect.p) if row.effect and row.effect.p is not None else ""
            cells = [row.name, *sizes(page, contrast, row), estimand, largest_cell(page, row)]
            rows.append(
                Row([*cells, *[measure] * (not one_scale), estimate_cell(page, row), p], len(found) > 1)
            )
    estimate = [Column(say("robustness.axis", q=found[0].lead))]
    if not one_scale:
        estimate = [Column(say("robustness.header.measure"), left=True), Column(say("header.estimate"))]
    columns = [
        Column(say("robustness.header.analysis")),
        *size_columns(page),
        *(Column(say(f"header.{key}")) for key in ("estimand", "largest_smd")),
        *estimate,
        Column(say("header.p")),
    ]
    return Table(
        id="sensitivity", words="robustness.sensitivity", supplement=True, columns=columns, rows=rows
    )
