"""Cells and rows for the further tables of an outcome."""

import math
from collections.abc import Callable, Iterator

from reporter.manuscript.balance_tables import row_levels
from reporter.manuscript.exhibits import Row
from reporter.manuscript.language import like
from reporter.manuscript.study_page import StudyPage
from reporter.record.effects import OutcomeFacts
from reporter.record.further import Bounded, ModelRow, ModelTable
from reporter.style.numbers import digits_for


def cell(page: StudyPage, found: Bounded | None, digits: int, factor: float = 1, null: float = 0) -> str:
    if found is None:
        return page.absent(None)
    value = factor * found.estimate
    if found.ci is None:
        return page.say("bounded.alone", value=page.numbers.fixed(value, digits), absent=page.absent(None))
    low, high = (factor * end for end in found.ci)
    if found.p is None:
        ends = [page.numbers.fixed(end, digits) for end in (low, high)]
        return page.say("tables.cell.interval", value=page.numbers.fixed(value, digits), ends=ends)
    return page.cell(page.numbers.estimate(value, (low, high), digits, null))


def fine_cell(page: StudyPage, found: Bounded | None, factor: float = 1) -> str:
    """With two decimals, or as many as a narrow interval needs."""
    width = factor * (found.ci[1] - found.ci[0]) if found and found.ci else None
    return cell(page, found, max(2, digits_for(width)), factor)


def number_needed(
    page: StudyPage, outcome: OutcomeFacts, analysis: str, group: int, time: float | None
) -> str:
    """1 over the first risk difference, rounded up as in the text."""
    each = page.results.estimates(outcome.name, analysis)
    found = next((e for e in each if (e.measure, e.group, e.time) == ("risk_difference", group, time)), None)
    if found is None or abs(found.estimate) < 1e-12:
        return page.absent(None) if found else ""
    ends = sorted(math.ceil(abs(1 / end)) for end in found.ci) if found.excludes_null else None
    key = "number_needed.more" if found.estimate > 0 else "number_needed.fewer"
    return page.say(key, n=math.ceil(abs(1 / found.estimate)), ends=ends)


def p_cell(page: StudyPage, p: float | None) -> str:
    return "" if p is None else page.numbers.p(p)


def own_scale(page: StudyPage, outcome: OutcomeFacts) -> tuple[str, int, float]:
    """What a group's value is, with its unit; its decimals; and the factor that puts it in that unit."""
    if outcome.traits.summary == "risk":
        return page.say("bounded.share"), 1, 100
    if outcome.traits.has_events and not outcome.traits.counted:
        base = page.rate_factor(outcome)
        return page.say("bounded.rate", o=outcome), 1, base
    if outcome.traits.has_events:
        return page.say("bounded.mean", unit=outcome.unit), 2, 1
    return page.say("bounded.mean", unit=outcome.unit), page.digits(outcome), 1


def level_label(page: StudyPage, name: str, level: str) -> str:
    variable = page.variables[name]
    return list(row_levels(page, variable))[variable.levels.index(level)]


def model_rows(page: StudyPage, table: ModelTable, cells: Callable[[ModelRow], list[str]]) -> Iterator[Row]:
    """`cells` gives those after the label."""
    treatment = page.capitalized(page.flagged(page.results.treatment, "treatment"))
    yield Row([treatment], bold=True)
    yield Row([page.group_heading(0), *cells(ModelRow(kind="reference"))], indent=1)
    for row in table.rows:
        if row.variable is None:
            treated = row.kind == "treatment"
            label = page.group_heading(row.group) if treated else page.say("model_table.intercept")
            yield Row([label, *cells(row)], indent=treated)
            continue
        variable = page.variables[row.variable]
        name = page.heading(variable)
        if row.per:
            bare, unit = page.grammar.without_unit(name)
            if row.kind == "product":
                bare = page.say("model_table.product", treatment=treatment, name=page.in_text(variable))
            label = like(name, page.say("regress.per", name=bare, per=row.per, unit=variable.unit or unit))
        elif row.level is None:
            label = like(name, page.say("regress.levels", name=name, unit=variable.unit))
        else:
            label = level_label(page, row.variable, row.level)
        yield Row([label, *cells(row)], indent=row.level is not None)
