"""The sensitivity analyses."""

from typing import Any

from reporter.findings.brief import Brief
from reporter.findings.statements import Items, Legacy


def methods(brief: Brief[Any]) -> Items:
    yield Legacy("sensitivity/methods.md.j2")


def results(brief: Brief[Any]) -> Items:
    yield Legacy("sensitivity/results.md.j2")
