"""Imputation."""

from typing import Any

from reporter.findings.brief import Brief
from reporter.findings.statements import Items, Legacy


def results(brief: Brief[Any]) -> Items:
    yield from ()


def in_cohort(brief: Brief[Any]) -> Items:
    yield Legacy("imputation/results.md.j2")


def in_balance(brief: Brief[Any]) -> Items:
    yield Legacy("imputation/balance.md.j2")
