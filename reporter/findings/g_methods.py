"""The g-methods."""

from typing import Any

from reporter.findings.brief import Brief
from reporter.findings.statements import Items, Legacy


def results(brief: Brief[Any]) -> Items:
    yield Legacy("g_methods/results.md.j2")
