"""The table and forest plot of the subgroups."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import partial

from reporter.findings import statements, subgroup_curves
from reporter.findings.contrasts import Contrast, Repeated, Split, by_outcome
from reporter.findings.forests import (
    compared,
    counts_heading,
    event_compared,
    interval_notes,
    measure_heading,
    repeats_by_axis,
    sexes,
    show_events,
    subgroup_losses,
    subgroup_notes,
    weighs_repeats,
)
from reporter.findings.subgroups import variable_name
from reporter.manuscript.curve_figures import further_figures
from reporter.manuscript.draft import Draft
from reporter.manuscript.exhibits import Column, Figure, Row, Table
from reporter.manuscript.forest import ForestPanel, ForestRow
from reporter.manuscript.outcome_figures import forest_panel
from reporter.manuscript.quotes import Named, arm_names, p_value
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
from reporter.record.ranges import Count


def exhibits(page: StudyPage) -> Iterator[Table | Figure]:
    """Those of the first outcome have the plain names. The others carry its number in the study file."""
    numbers = {outcome.name: number for number, outcome in enumerate(page.results.outcomes, 1)}
    for index, results in enumerate(by_outcome(page.results)):
        own = copy(page)
        own.results, own.study = results, page.study.about(results)
        name = f"subgroups-outcome-{numbers[results.outcomes[0].name]}" if index else "subgroups"
        yield from _of_outcome(own, name)


def _of_outcome(page: StudyPage, name: str) -> Iterator[Table | Figure]:
    found = named_contrasts(page, "repeats.overall")
    events = show_events(page.results, _rows(found[0]))
    yield (table := replace(_table(page, found, events), id=name))
    stack = [panel for contrast in found for panel in _panels(page, contrast, events)]
    notes = [*subgroup_notes(page.results), *subgroup_losses(page.results), *_intervals(page, found)]
    yield from repeats_forest(page, "subgroups", stack, notes, table)
    for number, split in enumerate(found[0].splits, 1):
        yield from _curves(page, split, f"{name}-curves-{number}")


def _curves(page: StudyPage, split: Split, name: str) -> Iterator[Figure]:
    heading, panels = _heading(page, split)[0], []
    for level, facts in zip(split.levels, split.facts.levels, strict=True):
        title = page.say("subgroup_curves.title", variable=heading, level=_worded(page, split, level).name)
        panels += subgroup_curves.level_panel(page.study, facts, title, split.facts.p_values)
    if panels:
        slots = {"shown": panels[0].axis, "variable": variable_name(page.study, split.facts.variable)}
        notes = partial(subgroup_curves.notes, page.results, split.facts)
        yield from further_figures(
            page, panels, name, "subgroup_curves", slots | {"design": page.family}, notes
        )


def summary(draft: Draft) -> Iterator[Section]:
    tested = draft.page.say("repeats.p")
    return brief(draft, "subgroups", lambda table: [0, -2 - (table.columns[-2].title == tested), -1])


def quotes(page: StudyPage) -> Named:
    results = page.results
    for subgroups in results.subgroups:
        name = ".".join(filter(None, [subgroups.outcome, subgroups.variable]))
        for test in subgroups.interactions:
            group = f".{arm_names(results)[test.group]}" if len(results.groups) > 2 else ""
            yield f"interaction.{name}{group}.p", p_value(page, test.p)


def _rows(contrast: Contrast) -> list[Repeated]:
    return [contrast.primary, *(level for split in contrast.splits for level in split.levels)]


def _heading(page: StudyPage, split: Split) -> tuple[str, str]:
    """The variable, and its test."""
    variable = page.variables[split.facts.variable]
    absent = "masking.word" if split.test_masked else "cell.not_estimable"
    p = page.numbers.p(split.test.p) if split.test else page.say(absent)
    if sexes(page.study, variable):
        return page.say("repeats.sex.heading"), p
    return page.say("figure.variable", name=page.heading(variable), v=variable), p


def _intervals(page: StudyPage, found: list[Contrast]) -> statements.Items:
    rows = [(None, contrast.primary) for contrast in found] + [
        (_heading(page, split)[0], _worded(page, split, level))
        for contrast in found
        for split in contrast.splits
        for level in split.levels
    ]
    return interval_notes(
        [(statements.say("intervals.row", under=under, name=r.name), r.effect) for under, r in rows]
    )


def _panels(page: StudyPage, contrast: Contrast, events: bool) -> Iterator[ForestPanel]:
    for rows in repeats_by_axis(page.results, contrast, _rows(contrast)):
        drawn = [forest_row(page, contrast, row, events) for row in rows if row is contrast.primary]
        for split in contrast.splits:
            if levels := [level for level in split.levels if level in rows]:
                name, p = _heading(page, split)
                drawn.append(ForestRow(name, test=p))
                drawn += [
                    replace(forest_row(page, contrast, _worded(page, split, level), events), indent=True)
                    for level in levels
                ]
        shown = [(page.results.by_role[0], rows[0].effect or contrast.lead)]
        yield forest_panel(page, shown, drawn, "subgroup", events, weighs_repeats(page.results, True))


def _table(page: StudyPage, found: list[Contrast], events: bool) -> Table:
    say, results, outcome, rows = page.say, page.results, page.results.by_role[0], []
    losses, tested = list(subgroup_losses(results)), any(split.p_values for split in results.subgroups)
    balances = results.design.balances

    def cells(contrast: Contrast, row: Repeated, eligible: list[Count]) -> list[str]:
        before = page.numbers.count(eligible[contrast.group] + eligible[0]) if eligible else ""
        counts = [*[before] * bool(losses), *sizes(page, contrast, row, events)]
        p = page.numbers.p(row.effect.p) if row.effect and row.effect.p is not None else ""
        return [
            row.name,
            *counts,
            *[largest_cell(page, row)] * balances,
            estimate_cell(page, row),
            *[p] * tested,
        ]

    for contrast in found:
        overall = cells(contrast, contrast.primary, [group.before for group in results.groups])
        rows += [*contrast_heading(page, contrast), Row(overall)]
        for split in contrast.splits:
            name, p = _heading(page, split)
            rows.append(Row([name, *[""] * (len(overall) - 1), p]))
            rows += [
                Row(cells(contrast, _worded(page, split, level), level.facts.eligible), indent=True)
                for level in split.levels
            ]
    one_scale = len({results.scale(contrast.lead) for contrast in found}) == 1
    measures = {
        c.group: measure_heading(
            results, outcome, c.lead, one_scale, event_compared(page.study, outcome, c.lead)
        )
        for c in found
    }
    columns = [
        Column(say("forest.stub.subgroup")),
        *[Column(say("repeats.eligible"))] * bool(losses),
        *group_columns(page, counts_heading(events, weighs_repeats(results, True)).key),
        *[Column(say("repeats.smd"))] * balances,
        Column(page.said(measures[1]) if one_scale else say("repeats.estimate")),
        *[Column(say("repeats.p"))] * tested,
        Column(say("forest.interaction")),
    ]
    notes = [
        compared(results),
        *(
            statements.say("repeats.measure_of", arm=arm, measure=m)
            for arm, m in measures.items()
            if not one_scale
        ),
        *subgroup_notes(results),
        *[statements.say("own_p_values")] * tested,
        *losses,
        *_intervals(page, found),
    ]
    return with_notes(page, Table(id="subgroups", columns=columns, rows=rows), notes)


def _worded(page: StudyPage, split: Split, level: Repeated) -> Repeated:
    """The record's own yes and no, in the paper's language."""
    variable = page.variables[split.facts.variable]
    if not variable.yes_no:
        return level
    keys = [f"repeats.sex.{sex}" for sex in sexes(page.study, variable)] or ["cell.no", "cell.yes"]
    return replace(level, name=page.say(keys[variable.levels.index(level.name)]))
