"""The table of methods: what goes with what. Validation, the analysis, docs and tests all read it."""

from dataclasses import dataclass
from typing import Literal

OutcomeType = Literal["continuous", "binary", "survival", "count"]
Estimand = Literal["ate", "att", "ato"]
# What a design hands to an estimator.
Shape = Literal["pairs", "sets", "reused", "weights", "strata", "score", "standardization", "doubly_robust"]


@dataclass(frozen=True)
class ScoreModel:
    settings: frozenset[str]
    # Its estimating equations can join the sandwich, so that a weighted variance allows for them.
    stacked: bool = False


_TERMS = frozenset({"terms", "refine"})
_FOLDS = frozenset({"folds"})
SCORE_MODELS = {
    "logistic": ScoreModel(_TERMS, stacked=True),
    "probit": ScoreModel(_TERMS, stacked=True),
    "firth": ScoreModel(_TERMS),
    "discriminant": ScoreModel(_TERMS),
    "gam": ScoreModel(frozenset()),
    "tree": ScoreModel(_FOLDS),
    "boosting": ScoreModel(_FOLDS),
    "forest": ScoreModel(_FOLDS),
    "neural_network": ScoreModel(_FOLDS),
    "supplied": ScoreModel(frozenset({"column", "estimated_by"})),
    "multinomial": ScoreModel(frozenset({"terms"}), stacked=True),
}


@dataclass(frozen=True)
class DesignMethod:
    own_settings: frozenset[str]
    estimands: tuple[Estimand, ...]  # the default comes first
    audited_as: str

    @property
    def settings(self) -> frozenset[str]:
        return self.own_settings | {"small_sample"}


_MATCHING = frozenset(
    {"distance", "mahalanobis_on", "bias_correction", "moments", "caliper", "exact", "trim", "estimand"}
)
G_METHODS = ("standardization", "doubly_robust")
_G_METHOD = frozenset({"estimand", "outcome_model", "bootstrap", "subset", "censoring_weights"})
DESIGNS = {
    "nearest": DesignMethod(_MATCHING | {"ratio", "replace", "order"}, ("att",), "matching"),
    "optimal": DesignMethod(_MATCHING | {"ratio"}, ("att",), "matching"),
    "full": DesignMethod(_MATCHING, ("att", "ate"), "matching"),
    "weighting": DesignMethod(
        frozenset({"estimand", "stabilized", "truncate", "trim", "censoring_weights"}),
        ("ate", "att", "ato"),
        "weighting",
    ),
    "stratification": DesignMethod(
        frozenset({"estimand", "strata", "trim"}), ("ate", "att"), "stratification"
    ),
    "adjustment": DesignMethod(frozenset({"distance", "trim"}), ("ate",), "outcome_model"),
    "standardization": DesignMethod(_G_METHOD, ("ate", "att"), "outcome_model"),
    "doubly_robust": DesignMethod(_G_METHOD, ("ate", "att"), "outcome_model"),
}


def shape(method: str, ratio: int, replace: bool) -> Shape:
    if method in ("nearest", "optimal"):
        return "reused" if replace else "pairs" if ratio == 1 else "sets"
    shapes: dict[str, Shape] = {
        "full": "sets",
        "weighting": "weights",
        "stratification": "strata",
        "adjustment": "score",
        "standardization": "standardization",
        "doubly_robust": "doubly_robust",
    }
    return shapes[method]


@dataclass(frozen=True)
class Estimator:
    outcomes: tuple[OutcomeType, ...]
    shapes: tuple[Shape, ...]
    # False for a test or a derived number, which stands beside an estimate and never in its place.
    leads: bool = True
    # False if it reads the sets alone, and so cannot carry a bias correction.
    takes_weights: bool = False


_SETS: tuple[Shape, ...] = ("pairs", "sets")
_MARGINAL: tuple[Shape, ...] = ("pairs", "sets", "reused", "weights", "strata")
_G_OUTCOMES: tuple[OutcomeType, ...] = ("continuous", "binary", "survival")
# The first that suits an outcome and a design is the default.
ESTIMATORS = {
    "paired_t": Estimator(("continuous",), ("pairs",)),
    "agresti_min": Estimator(("binary",), ("pairs",)),
    "weighted": Estimator(("continuous", "binary", "count"), _MARGINAL, takes_weights=True),
    "cox": Estimator(("survival",), _MARGINAL, takes_weights=True),
    "score_regression": Estimator(("continuous", "binary", "survival", "count"), ("score",)),
    "g_formula": Estimator(_G_OUTCOMES, ("standardization",)),
    "aipw": Estimator(_G_OUTCOMES, ("doubly_robust",)),
    "bang_robins": Estimator(("continuous", "binary"), ("doubly_robust",)),
    "wilcoxon": Estimator(("continuous",), ("pairs",)),
    "linear_mixed": Estimator(("continuous",), _SETS),
    "gee": Estimator(("continuous", "binary"), _SETS),
    "abadie_imbens": Estimator(("continuous", "binary"), ("reused",)),
    "exact_mcnemar": Estimator(("binary",), ("pairs",)),
    "conditional_logistic": Estimator(("binary",), _SETS),
    "logistic_mixed": Estimator(("binary",), _SETS),
    "stratified_cox": Estimator(("survival",), (*_SETS, "strata")),
    "rmst": Estimator(("survival",), _MARGINAL, takes_weights=True),
    "stratified_logrank": Estimator(("survival",), (*_SETS, "strata"), leads=False),
    "nnt": Estimator(("binary", "survival"), _MARGINAL, leads=False, takes_weights=True),
}


def estimators_for(outcome: OutcomeType, design: Shape) -> list[str]:
    return [name for name, e in ESTIMATORS.items() if outcome in e.outcomes and design in e.shapes]


def chosen_estimators(outcome: OutcomeType, design: Shape, corrected: bool, asked: list[str]) -> list[str]:
    """The estimators to run. The first gives the headline: the default, unless another replaces it.

    Under a bias correction the headline carries it, and the estimators that cannot stand beside it.
    """

    def can_lead(name: str) -> bool:
        return ESTIMATORS[name].leads and (ESTIMATORS[name].takes_weights or not corrected)

    default = next(filter(can_lead, estimators_for(outcome, design)))
    leading = list(filter(can_lead, asked))
    first = default if default in asked or not leading else leading[0]
    return list(dict.fromkeys([first, *asked]))


RATIONALES = {
    "clinical_knowledge": "you chose them on clinical grounds",
    "prior_studies": "earlier studies point to them; add cite or text",
    "association": "let their association with the primary outcome in these data choose them",
    "all_measured": "they are all the baseline variables that were measured",
}
