"""The table and forest plot of the subgroups."""

from collections.abc import Iterator
from dataclasses import replace

from reporter.findings.contrasts import (
    Contrast,
    Repeated,
)
from reporter.manuscript.draft import Draft
from reporter.manuscript.exhibits import Column, Figure, Row, Table
from reporter.manuscript.quotes import Named, arm_names, p_value
from reporter.manuscript.repeats import (
    contrast_heading,
    estimate_cell,
    largest_cell,
    offer_contrasts,
    repeats_forest,
    size_columns,
    sizes,
    split_heading,
)
from reporter.manuscript.study_page import StudyPage
from reporter.manuscript.summary import Section, brief


def exhibits(page: StudyPage) -> Iterator[Table | Figure]:
    found = offer_contrasts(page)
    yield _subgroup_table(page, found)
    yield from repeats_forest(page, "subgroups", [(c, _levels(page, c)) for c in found])


def summary(draft: Draft) -> Iterator[Section]:
    return brief(draft, "subgroups", lambda _: [0, -2, -1])


def quotes(page: StudyPage) -> Named:
    results = page.results
    for subgroups in results.subgroups:
        for test in subgroups.interactions:
            group = f".{arm_names(results)[test.group]}" if len(results.groups) > 2 else ""
            yield f"interaction.{subgroups.variable}{group}.p", p_value(page, test.p)


def _subgroup_table(page: StudyPage, found: list[Contrast]) -> Table:
    say, rows = page.say, []

    def cells(contrast: Contrast, row: Repeated) -> list[str]:
        return [row.name, *sizes(page, contrast, row), largest_cell(page, row), estimate_cell(page, row)]

    for contrast in found:
        rows += contrast_heading(page, contrast)
        rows.append(Row(cells(contrast, replace(contrast.primary, name=say("robustness.overall")))))
        for split in contrast.splits:
            p = page.numbers.p(split.test.p) if split.test else say("cell.not_estimable")
            rows.append(Row([split_heading(page, split), "", "", "", "", p]))
            rows += [Row(cells(contrast, level), indent=True) for level in split.levels]
    one_scale = len({page.results.scale(contrast.lead) for contrast in found}) == 1
    columns = [
        Column(say("robustness.header.subgroup")),
        *size_columns(page),
        Column(say("header.largest_smd")),
        Column(say("robustness.axis", q=found[0].lead) if one_scale else say("header.estimate")),
        Column(say("robustness.header.interaction")),
    ]
    slots = {"one_scale": one_scale}
    return Table(
        id="subgroups", words="robustness.subgroups", supplement=True, columns=columns, rows=rows, slots=slots
    )


def _levels(page: StudyPage, contrast: Contrast) -> list[Repeated]:
    overall = replace(contrast.primary, name=page.say("robustness.overall"))
    return [overall, *(level for split in contrast.splits for level in split.levels)]
