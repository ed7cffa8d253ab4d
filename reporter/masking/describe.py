"""The further tables by group, under the rules of Table 1."""

from reporter.masking.main_analysis import MainAnalysis, Shown
from reporter.masking.passing import passed
from reporter.record.describe import DescribedTables


def shown(facts: DescribedTables, main: MainAnalysis) -> Shown:
    tables = [passed(t, "title", variables=list(map(main.described, t.variables))) for t in facts.tables]
    return Shown(passed(facts, tables=tables))
