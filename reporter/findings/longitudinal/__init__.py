"""A longitudinal paper."""

from reporter.findings.longitudinal.abstract import front
from reporter.findings.longitudinal.analysis import methods
from reporter.findings.longitudinal.course import results
from reporter.findings.longitudinal.limitations import caveats

__all__ = ["caveats", "front", "methods", "results"]
