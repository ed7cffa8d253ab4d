"""Audit any manuscript for how completely it reports a propensity-score analysis."""

import sys

from reporter.audit.appraise import audit_file, audit_paths
from reporter.audit.checklist import ITEMS
from reporter.audit.findings import Audit, Evidence, Flag, Item
from reporter.audit.report import write_report
from reporter.lazy import CallablePackage

__all__ = ["ITEMS", "Audit", "Evidence", "Flag", "Item", "audit_file", "audit_paths", "write_report"]

sys.modules[__name__].__class__ = CallablePackage
