"""The Bayesian analyses."""

from reporter.findings.bayesian.described import methods
from reporter.findings.bayesian.reported import abstract, caveats, results

__all__ = ["abstract", "caveats", "methods", "results"]
