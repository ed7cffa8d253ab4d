"""A longitudinal paper."""

from collections.abc import Iterator
from typing import Any

from reporter.findings.brief import Brief
from reporter.findings.caveats import Caveat
from reporter.findings.statements import Items, Legacy


def front(brief: Brief[Any], caveats: list[Caveat]) -> Items:
    yield Legacy("longitudinal/front.md.j2")


def methods(brief: Brief[Any]) -> Items:
    yield Legacy("longitudinal/methods.md.j2")


def results(brief: Brief[Any]) -> Items:
    yield Legacy("longitudinal/results.md.j2")


def caveats(brief: Brief[Any]) -> Iterator[Caveat]:
    yield from ()
