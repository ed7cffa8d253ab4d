"""The covariance of a study that names none.

A random intercept alone gives intervals that are far too narrow wherever people differ in their rate of
change, or successive measurements resemble each other. So the data choose, by the AIC.
"""

from contextlib import suppress
from typing import Any

from reporter.analysis.longitudinal.fitting import engine_model, fit_rows
from reporter.analysis.longitudinal.rows import Rows
from reporter.errors import NotEstimable
from reporter.stats.arrays import Floats
from reporter.stats.mixed import MixedFit
from reporter.study.longitudinal import LongitudinalStudy

_SLOPE = {"random": ["intercept", "slope"]}
_SERIAL = {"correlation": "exponential", "nugget": True}
CANDIDATES: dict[str, dict[str, Any]] = {
    "intercept": {},
    "slope": _SLOPE,
    "serial": _SERIAL,
    "both": _SLOPE | _SERIAL,
}


def with_covariance(
    study: LongitudinalStudy, rows: Rows, x: Floats
) -> tuple[LongitudinalStudy, MixedFit, list[str]]:
    """With its fit, and the structures that it was chosen from. Raises NotEstimable.

    A robust variance holds under any structure, and needs no choice.
    """
    section, fitted = study.longitudinal, {}

    def fit(candidate: LongitudinalStudy) -> MixedFit:
        return fit_rows(rows, x, engine_model(candidate, candidate.models[0]), section.fit == "reml")

    if not (rows.robust or {"random", "correlation", "compare"} & section.model_fields_set):
        for name, settings in CANDIDATES.items():
            candidate = study.model_copy(update={"longitudinal": section.model_copy(update=settings)})
            with suppress(NotEstimable):
                fitted[name] = candidate, fit(candidate)
    if not fitted:
        return study, fit(study), []
    return *min(fitted.values(), key=lambda pair: pair[1].aic or 0), list(fitted)
