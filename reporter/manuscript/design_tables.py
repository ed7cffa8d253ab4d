"""Tables of how the score and the design came about."""

from collections.abc import Iterator

from reporter.findings import table_notes
from reporter.findings.statements import Statement
from reporter.manuscript.balance_tables import has_codes, is_yes_no, row_levels
from reporter.manuscript.exhibits import Column, Row, Table
from reporter.manuscript.language import Guessed
from reporter.manuscript.notes import noted
from reporter.manuscript.study_page import StudyPage
from reporter.record.design import Coefficient, Stratum

MOST_STRATA_LISTED = 100


def design_tables(page: StudyPage) -> Iterator[Table]:
    results = page.results
    if results.rationale.selection:
        yield noted(page, _selection(page), table_notes.selection(results))
    if results.score.coefficients:
        notes = table_notes.score_model(results, references(page, results.score.coefficients))
        yield noted(page, coefficient_table(page, results.score.coefficients), notes, ["se"])
    if len(results.score.refinement) > 1:
        yield noted(page, _refinement(page), [Statement("tables.notes.refinement")])
    if results.design.weighting:
        yield noted(page, _weights(page), table_notes.weights(results))
    if 0 < len(results.design.strata) <= MOST_STRATA_LISTED:
        yield noted(page, _strata(page), [Statement("strata_ends.note")] if results.min_cell else [])
    if results.candidates:
        yield noted(page, _candidates(page), short_forms=["ate", "att", "ato"])


def _table(page: StudyPage, name: str, headers: list[str], rows: list[list[str]]) -> Table:
    columns = [Column(page.say(f"header.{key}")) for key in headers]
    return Table(id=name, supplement=True, columns=columns, rows=[Row(cells) for cells in rows])


def _selection(page: StudyPage) -> Table:
    selection, numbers = page.results.rationale.selection, page.numbers
    assert selection is not None
    rows = [
        [
            page.heading(page.variables[c.variable]),
            page.smd(None) if c.correlation is None else numbers.beside(c.correlation, selection.threshold),
            numbers.percent(c.missing),
            page.say("cell.yes" if c.selected else "cell.no"),
        ]
        for c in selection.candidates
    ]
    return _table(page, "selection", ["covariate", "correlation", "missing_share", "selected"], rows)


def coefficient_table(page: StudyPage, listed: list[Coefficient]) -> Table:
    """Four significant digits, so that a reader can compute a score."""
    number, by_group = page.numbers.significant, dict[int, list[Coefficient]]()
    for coefficient in listed:
        by_group.setdefault(coefficient.group, []).append(coefficient)
    columns = [Column(page.say("header.term"))]
    for group in by_group:
        span = page.group_heading(group) if len(by_group) > 1 else None
        columns += [Column(page.say(f"header.{key}"), span) for key in ("coefficient", "se")]
    rows, terms = [], [c.term for c in by_group.get(1, [])]
    for index, (term, *coefficients) in enumerate(zip(terms, *by_group.values(), strict=True)):
        label = page.say("term_row.intercept")
        if term:
            parts = page.term_parts(term, page.heading)
            label = page.say(f"term_row.{term.kind}", parts=parts, number=terms[: index + 1].count(term))
            variables = [page.variables[name] for name in term.variables]
            if any(has_codes(page, v) or isinstance(page.heading(v), Guessed) for v in variables):
                label = Guessed(label)
        cells = [x for c in coefficients for x in (number(c.estimate, 4), number(c.se, 4))]
        rows.append(Row([label, *cells]))
    return Table(id="score-model", supplement=True, columns=columns, rows=rows)


def references(page: StudyPage, listed: list[Coefficient]) -> list[Statement]:
    modeled = {name for c in listed if c.term for name in c.term.variables}
    return [
        Statement(
            "tables.reference",
            {"v": v, "level": row_levels(page, v)[table_notes.reference_level(v)]},
        )
        for v in page.results.variables
        if v.name in modeled and v.levels and not is_yes_no(page, v)
    ]


def _refinement(page: StudyPage) -> Table:
    rows = [
        [
            page.say("row.step", number=index, added=step.added),
            page.numbers.count(step.imbalanced),
            page.say("cell.disjoint") if step.largest is None else page.smd(step.largest),
            page.numbers.count(step.people),
        ]
        for index, step in enumerate(page.results.score.refinement)
    ]
    return _table(page, "refinement", ["step", "imbalanced", "largest_smd", "kept"], rows)


def _weights(page: StudyPage) -> Table:
    weighting, numbers = page.results.design.weighting, page.numbers
    assert weighting is not None
    rows = []
    for arm in page.arms:
        group, summary = page.results.groups[arm], weighting.by_arm[arm]
        values = [numbers.weight(value) for _, value in summary]
        rows.append(
            [
                page.group_heading(arm),
                numbers.count(group.after),
                *values,
                numbers.count(group.effective_size),
            ]
        )
    return _table(
        page, "weights", ["group", "count", "minimum", "median", "mean", "p99", "maximum", "ess"], rows
    )


def _strata(page: StudyPage) -> Table:
    say, numbers = page.say, page.numbers
    titles = [say("header.stratum"), say("header.score_range"), *map(page.group_heading, page.arms)]
    rows = [
        Row(
            [
                say("row.stratum", number=index, stratum=s),
                _score_range(page, s),
                *(numbers.count(s.n[arm]) for arm in page.arms),
            ]
        )
        for index, s in enumerate(page.results.design.strata, 1)
    ]
    return Table(id="strata", supplement=True, columns=[Column(title) for title in titles], rows=rows)


def _score_range(page: StudyPage, stratum: Stratum) -> str:
    strata = page.results.design.strata
    if page.results.min_cell and (stratum is strata[0] or stratum is strata[-1]):
        # The record then holds 0 and 1 in place of the extremes.
        return page.say(f"strata_ends.{'below' if stratum is strata[0] else 'above'}", stratum=stratum)
    low, high = (page.numbers.significant(score, 3) for score in (stratum.low, stratum.high))
    return low if low == high else page.say("cell.score_range", stratum=stratum)


def _candidates(page: StudyPage) -> Table:
    say, count = page.say, page.numbers.count
    columns = [Column(say("header.design")), Column(say("header.estimand"))]
    columns += [
        Column(page.group_heading(a), say(f"header.{key}")) for key in ("kept", "ess") for a in page.arms
    ]
    columns += [Column(say("header.imbalanced")), Column(say("header.largest_smd"))]
    rows = []
    for c in page.results.candidates:
        label = c.label or say("row.own_design")
        if c.refused:
            rows.append(Row([label, say("cell.refused")]))
            continue
        sizes = [count(c.groups[a].after) for a in page.arms] + [
            count(c.groups[a].effective_size) for a in page.arms
        ]
        imbalanced = page.smd(None) if c.imbalanced is None else count(len(c.imbalanced))
        rows.append(
            Row([label, say("cell.estimand", estimand=c.estimand), *sizes, imbalanced, page.smd(c.largest)])
        )
    return Table(id="candidates", columns=columns, rows=rows)
