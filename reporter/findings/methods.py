"""The Methods."""

from typing import Any

from reporter.findings.brief import Brief
from reporter.findings.statements import Items, Legacy


def methods(brief: Brief[Any]) -> Items:
    yield Legacy("methods.md.j2")


def design(brief: Brief[Any]) -> Items:
    yield Legacy("design.md.j2")
