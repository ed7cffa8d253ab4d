"""Tables of what was imputed, and of balance over the imputed data sets."""

from collections.abc import Iterator

from reporter.findings.imputation import balance_notes, missing_values_notes
from reporter.findings.statements import say
from reporter.manuscript.balance_tables import count_cell, signed_label
from reporter.manuscript.exhibits import Column, Figure, Row, Table
from reporter.manuscript.notes import masking_note
from reporter.manuscript.study_page import StudyPage
from reporter.record.imputation import ImputationFacts, MissingValues
from reporter.record.ranges import Count


def exhibits(page: StudyPage) -> Iterator[Table | Figure]:
    facts = page.results.imputation
    assert facts is not None
    yield _missing_values(page, facts)
    yield _balance(page, facts)


def _missing_values(page: StudyPage, facts: ImputationFacts) -> Table:
    def header(key: str) -> str:
        return page.say(f"imputation.header.{key}")

    sizes = [page.results.groups[arm].before for arm in page.arms]
    names = [*map(page.group_heading, page.arms), header("all")]
    columns = [Column(header("covariate"))]
    columns += [
        Column(page.say("imputation.header.group", name=name, n=n), header("missing"))
        for name, n in zip(names, [*sizes, sum(sizes)], strict=True)
    ]
    columns += [Column(header(key), header("values")) for key in ("observed", "imputed")]
    rows = [row for values in facts.variables for row in _variable_rows(page, values, sizes)]
    notes = [*missing_values_notes(page.results, facts), *masking_note(page, _texts(columns, rows))]
    return Table(
        id="missing-values",
        words="imputation.missing",
        supplement=True,
        columns=columns,
        rows=rows,
        notes=notes,
    )


def _texts(columns: list[Column], rows: list[Row]) -> list[str]:
    return Table(id="", columns=columns, rows=rows).texts


def _variable_rows(page: StudyPage, values: MissingValues, sizes: list[Count]) -> Iterator[Row]:
    variable, numbers = page.variables[values.variable], page.numbers
    counts = [values.missing[arm] for arm in page.arms]
    missing = [
        count_cell(page, n, numbers.percent(n / of))
        for n, of in zip([*counts, sum(counts)], [*sizes, sum(sizes)], strict=True)
    ]
    pairs = list(zip(values.observed, values.imputed, strict=True))
    unit = variable.unit if variable.kind == "continuous" else None
    label = page.say("imputation.row", name=page.heading(variable), unit=unit)
    if variable.kind == "continuous":
        yield Row([label, *missing, *(numbers.fixed(mean, page.digits(variable)) for mean in pairs[0])])
    elif variable.yes_no:
        yield Row([label, *missing, *map(numbers.percent, pairs[1])])
    else:
        yield Row([label, *missing])
        for level, shares in zip(variable.levels, pairs, strict=True):
            yield Row([level, *[""] * len(missing), *map(numbers.percent, shares)], indent=True)


def _balance(page: StudyPage, facts: ImputationFacts) -> Table:
    headers = [f"imputation.header.{key}" for key in ("covariate", "mean", "largest", "imbalanced")]
    rows = []
    for spread in facts.balance:
        variable = page.variables[spread.variable]
        mean = page.smd(variable.after if page.results.design.balances else variable.before)
        largest, imbalanced = page.smd(spread.largest, signed=False), page.numbers.count(spread.imbalanced)
        rows.append(Row([signed_label(page, variable), mean, largest, imbalanced]))
    columns = [Column(page.say(key)) for key in headers]
    design = page.results.design
    slots = {
        "n": facts.imputations,
        "design": say(f"methods.family.{design.family}") if design.balances else None,
    }
    return Table(
        id="imputed-balance",
        words="imputation.balance",
        slots=slots,
        supplement=True,
        columns=columns,
        rows=rows,
        notes=[*balance_notes(page.results), *masking_note(page, _texts(columns, rows))],
    )
