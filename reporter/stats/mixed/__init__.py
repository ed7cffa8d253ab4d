"""Linear mixed models with serial correlation.

Put the long data in `Observations` and the covariance in a `Model`; `fit_mixed` gives a `MixedFit`, whose
`contrast` estimates any combination of the fixed effects. `comparable` and `likelihood_ratio` compare
fits. `serial_check`, `semivariogram` and `projected_variogram` look for serial correlation.
"""

from reporter.stats.mixed.compare import comparable, likelihood_ratio
from reporter.stats.mixed.diagnostics import projected_variogram, semivariogram, serial_check
from reporter.stats.mixed.fit import MixedFit, fit_mixed, set_mixed_model
from reporter.stats.mixed.model import Model, Observations

__all__ = [
    "MixedFit",
    "Model",
    "Observations",
    "comparable",
    "fit_mixed",
    "likelihood_ratio",
    "projected_variogram",
    "semivariogram",
    "serial_check",
    "set_mixed_model",
]
