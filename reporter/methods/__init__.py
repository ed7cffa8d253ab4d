"""The table of methods: what goes with what, and every trait of each. No other file lists their names."""

from reporter.methods.designs import (
    DESIGNS,
    RATIONALES,
    SAMPLED_DESIGNS,
    SCORE_MODELS,
    DesignMethod,
    Shape,
    Target,
)
from reporter.methods.estimators import (
    BAYESIAN_OUTCOMES,
    ESTIMATORS,
    Estimator,
    chosen_estimators,
    estimator,
    estimators_for,
    with_estimators,
)
from reporter.methods.outcomes import OUTCOME_TYPES, OutcomeType

__all__ = [
    "BAYESIAN_OUTCOMES",
    "DESIGNS",
    "ESTIMATORS",
    "OUTCOME_TYPES",
    "RATIONALES",
    "SAMPLED_DESIGNS",
    "SCORE_MODELS",
    "DesignMethod",
    "Estimator",
    "OutcomeType",
    "Shape",
    "Target",
    "chosen_estimators",
    "estimator",
    "estimators_for",
    "with_estimators",
]
