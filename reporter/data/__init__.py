"""From a file to a typed cohort, with every exclusion counted."""

from reporter.data.check.study import read_table
from reporter.data.selection import select
from reporter.data.table import Table

__all__ = ["Table", "read_table", "select"]
