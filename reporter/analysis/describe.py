"""The further tables by group. They follow the design, and change nothing in it."""

from reporter.analysis.balance import described_variable
from reporter.analysis.imputation.design import pool_variable
from reporter.analysis.inputs import Inputs
from reporter.analysis.once import as_asked
from reporter.analysis.primary import Run
from reporter.record.describe import DescribedTable, DescribedTables


def run(run: Run, inputs: Inputs) -> Run:
    tables = []
    for title, specs in inputs.study.describe.items():
        each = (
            [described_variable(one, one.cohort.described[name], spec) for one in run.designs]
            for name, spec in specs.items()
        )
        variables = as_asked(list(map(pool_variable, each)), run.designs)
        tables.append(DescribedTable(title=title, variables=variables))
    return run.with_facts("describe", DescribedTables(tables=tables))
