"""The further tables by group: what they hold, and where the groups differed most."""

from reporter.findings import people, table_notes
from reporter.findings.brief import Brief
from reporter.findings.estimates import weighs
from reporter.findings.group_tests import table_note
from reporter.findings.methods.shared import family
from reporter.findings.statements import Items, Paragraph, say
from reporter.record.balance import VariableBalance
from reporter.record.describe import DescribedTables
from reporter.record.results import Results

MOST_NAMED = 3


def facts(results: Results) -> DescribedTables:
    found = results.analyses["describe"]
    assert isinstance(found, DescribedTables)
    return found


def table_id(index: int) -> str:
    return f"describe-{index + 1}"


def methods(brief: Brief[Results]) -> Items:
    design, found = brief.record.design, facts(brief.record)
    yield say(
        "describe.methods",
        titles=[table.title for table in found.tables],
        design=family(design) if design.balances else None,
    )
    if any(arm.missing for v in found.variables if v.before for arm in v.before.arms):
        yield say("describe.not_imputed" if brief.record.imputation else "describe.missing")


def results(brief: Brief[Results]) -> Items:
    record = brief.record
    when = "after" if record.design.balances else "before"
    opening = say(f"describe.opening.{when}")
    yield Paragraph("describe")
    for index, table in enumerate(facts(record).tables):
        sized = [(c.size, v) for v in table.variables if (c := getattr(v, when))]
        ranked = [
            v for size, v in sorted(sized, key=lambda s: -s[0]) if size >= record.balance_rule.threshold
        ]
        largest = ranked[:MOST_NAMED] if len(record.groups) == 2 else []
        yield say("describe.pointer", see=[table_id(index)], title=table.title)
        if largest and len(terms := people.terms(largest, when, (1, 0))) == len(largest):
            yield say("describe.differed", opening=opening, terms=terms)


def notes(results: Results, variables: list[VariableBalance], missing: bool) -> Items:
    own, design = results.model_copy(update={"variables": variables}), results.design
    yield from table_notes.categories(own)
    if weighs(design) and design.balances:
        yield from table_notes.weighted(
            own, bool(design.matching), bool(design.matching and design.matching.bias_corrected)
        )
    if not design.balances:
        yield say("describe.notes.unadjusted")
    if missing:
        yield say("tables.notes.missing")
    if any(not arm.n for v in variables for c in (v.before, v.after) if c for arm in c.arms):
        yield say("describe.notes.unrecorded")
    if results.imputation and design.balances:
        yield say("describe.notes.averaged", n=results.imputation.imputations)
    yield from table_notes.differences(own)
    yield from table_note(results, variables)
