"""The unmeasured analyses."""

from typing import Any

from reporter.findings.brief import Brief
from reporter.findings.statements import Items, Legacy


def methods(brief: Brief[Any]) -> Items:
    yield Legacy("unmeasured/methods.md.j2")


def results(brief: Brief[Any]) -> Items:
    yield Legacy("unmeasured/results.md.j2")
