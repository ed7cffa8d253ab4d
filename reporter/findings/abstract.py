"""Abstract."""

from typing import Any

from reporter.findings.brief import Brief
from reporter.findings.caveats import Caveat
from reporter.findings.statements import Items, Legacy


def front(brief: Brief[Any], caveats: list[Caveat]) -> Items:
    yield Legacy("front.md.j2")
