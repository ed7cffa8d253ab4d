"""The table of further adjusted estimates, and that of each outcome's univariable and multivariable models."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from reporter.findings import regression as found
from reporter.findings.forests import measure_heading
from reporter.manuscript import outcome_cells as cells
from reporter.manuscript.balance_tables import is_yes_no, row_levels
from reporter.manuscript.draft import Draft
from reporter.manuscript.exhibits import Column, Row, Table
from reporter.manuscript.language import like
from reporter.manuscript.notes import noted
from reporter.manuscript.study_page import StudyPage
from reporter.manuscript.summary import Section, brief
from reporter.record.effects import Effect, Quantity
from reporter.record.regression import (
    ADJUSTED,
    MULTIVARIABLE,
    UNIVARIABLE,
    OutcomeModel,
    term_name,
)


def exhibits(page: StudyPage) -> Iterator[Table]:
    results = page.results
    if adjusted := found.models(results, "adjusted"):
        yield noted(page, _adjusted(page, adjusted), found.adjusted_notes(results))
    for model in found.models(results):
        if model.predictors:
            yield noted(page, _table(page, model), found.table_notes(results, model))


def summary(draft: Draft) -> Iterator[Section]:
    return brief(draft, "adjusted", lambda _: [0, 2, -2, -1])


def _p(page: StudyPage, q: Quantity | None) -> str:
    return page.numbers.p(q.p) if isinstance(q, Effect) and q.p is not None else ""


def _marginal(page: StudyPage, model: OutcomeModel) -> Quantity:
    """Stands for the measure alone, under a heading that spans marginal and conditional estimates."""
    return Quantity(outcome=model.outcome, measure=model.measure, method="unadjusted")


def _adjusted(page: StudyPage, models: list[OutcomeModel]) -> Table:
    say, results, rows = page.say, page.results, []
    for model in models:
        outcome = found.outcome_of(results, model)
        label = page.heading(page.study.end_point(outcome))
        terms = [
            page.capitalized(page.said(found.adjusted_for(results, model))),
            page.capitalized(page.said(measure_heading(results, outcome, _marginal(page, model), False))),
        ]
        if several := len(page.arms) > 2:
            rows.append(Row([label, *terms]))
        for group in page.compared:
            q = found.quantity(results, model, ADJUSTED, group)
            estimates = [
                cells.estimate(page, found.without_covariates(results, model, group)),
                cells.estimate(page, q),
            ]
            first = [page.group_heading(group), "", ""] if several else [label, *terms]
            rows.append(Row([*first, *estimates, _p(page, q)], indent=several))
    columns = [
        Column(say("header.outcome")),
        *(Column(say(f"regress.header.{key}"), left=True) for key in ("covariates", "measure")),
        *(Column(say(f"regress.header.{key}"), say("header.estimate")) for key in ("without", "with")),
        Column(say("header.p")),
    ]
    return Table(
        id="adjusted",
        words="regress.adjusted",
        supplement=len(rows) < 2,
        upright=True,
        columns=columns,
        rows=rows,
    )


class Fit(NamedTuple):
    """Two columns of a table of coefficients. `quantity` takes the group and the term."""

    heading: str
    model: OutcomeModel
    quantity: Callable[[int, str | None], Quantity | None]


def _table(page: StudyPage, model: OutcomeModel) -> Table:
    results = page.results
    fits = [
        Fit(page.say(f"regress.header.{key}"), model, partial(found.quantity, results, model, key))
        for key in (UNIVARIABLE, MULTIVARIABLE)
    ]
    return Table(
        id=found.table_id(results, model),
        words="regress.table",
        slots=found.table_slots(results, model),
        upright=True,
        **coefficients(page, fits),
    )


def coefficients(page: StudyPage, fits: list[Fit]) -> dict[str, Any]:
    """The columns and rows. Covariates stand in the order in which the models bring them in."""
    say, results, model = page.say, page.results, fits[0].model
    heading = page.said(measure_heading(results, found.outcome_of(results, model), _marginal(page, model)))
    columns = [Column(say("regress.header.variable"))]
    for fit in fits:
        columns += [Column(page.capitalized(heading), fit.heading), Column(say("header.p"), fit.heading)]
    rows = [Row([page.capitalized(page.flagged(results.treatment, "treatment"))], bold=True)]
    rows.append(Row([page.group_heading(0), *_reference(page, model) * len(fits)], indent=1))
    for group in page.compared:
        texts = (text for fit in fits for text in _cells(page, fit.quantity(group, None)))
        rows.append(Row([page.group_heading(group), *texts], indent=1))
    for name in dict.fromkeys(p.variable for fit in fits for p in fit.model.predictors):
        rows += _rows(page, fits, name)
    return {"columns": columns, "rows": rows}


def _cells(page: StudyPage, q: Quantity | None) -> list[str]:
    return [cells.estimate(page, q) or page.say("cell.not_applicable"), _p(page, q)]


def _reference(page: StudyPage, model: OutcomeModel) -> list[str]:
    return [page.say("regress.reference", null=int(model.measure.endswith("_ratio"))), ""]


def _rows(page: StudyPage, fits: list[Fit], covariate: str) -> Iterator[Row]:
    variable = page.variables[covariate]
    each = [next((p for p in fit.model.predictors if p.variable == covariate), None) for fit in fits]
    name, predictor = page.heading(variable), next(filter(None, each))

    def across(level: str | None) -> Iterator[str]:
        for fit, own in zip(fits, each, strict=True):
            if own is None:
                yield from ("", "")
            elif level is not None and level == own.reference:
                yield from _reference(page, fit.model)
            else:
                yield from _cells(page, fit.quantity(1, term_name(covariate, level)))

    if predictor.per:
        bare, unit = page.grammar.without_unit(name)
        unit = variable.unit or unit or page.grammar.implied_unit(bare)
        per = page.say("regress.per", name=bare, per=predictor.per, unit=unit)
        yield Row([like(name, per), *across(None)])
    elif not predictor.levels:
        yield Row([name, *[page.say("masking.word"), ""] * len(fits)])
    elif is_yes_no(page, variable) and len(predictor.levels) == 2:
        yield Row([like(name, page.say("regress.yes_no", name=name)), *across(variable.levels[1])])
    else:
        yield Row([like(name, page.say("regress.levels", name=name, unit=variable.unit))])
        for level, label in zip(variable.levels, row_levels(page, variable), strict=True):
            if level in predictor.levels:
                yield Row([label, *across(level)], indent=1)
