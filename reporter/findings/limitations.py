"""Limitations."""

from collections.abc import Iterator
from typing import Any

from reporter.findings.brief import Brief
from reporter.findings.caveats import Caveat
from reporter.findings.statements import Items


def caveats(brief: Brief[Any]) -> Iterator[Caveat]:
    yield from ()


def limitations(caveats: list[Caveat]) -> Items:
    yield from (caveat.full for caveat in caveats)
