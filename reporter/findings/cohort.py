"""Who was studied."""

from typing import Any

from reporter.findings.brief import Brief
from reporter.findings.statements import Items, Legacy


def cohort(brief: Brief[Any]) -> Items:
    yield Legacy("results/population.md.j2")
