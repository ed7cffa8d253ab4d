"""Balance."""

from typing import Any

from reporter.findings.brief import Brief
from reporter.findings.statements import Items, Legacy


def balance(brief: Brief[Any]) -> Items:
    yield Legacy("results/balance.md.j2")
