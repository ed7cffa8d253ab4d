"""Outcomes."""

from typing import Any

from reporter.findings.brief import Brief
from reporter.findings.statements import Items, Legacy


def outcomes(brief: Brief[Any]) -> Items:
    yield Legacy("results/outcomes.md.j2")
