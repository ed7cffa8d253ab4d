"""Weights and strata from a score."""

from dataclasses import replace
from typing import Any

import numpy as np

from reporter.analysis.bias_correction import logit_gap
from reporter.analysis.sample import Sample
from reporter.analysis.score import FittedScore
from reporter.analysis.terms import model_matrix
from reporter.data.cohort import Cohort
from reporter.errors import NotEstimable, StudyError
from reporter.record.design import Stratum, Weighting, WeightSummary
from reporter.stats.arrays import Bools, Floats, Ints
from reporter.stats.glm import fit_glm
from reporter.study.model import Study

# Beyond this, the bias that a coarse design leaves begins to rival the standard error.
LARGE_COHORT = 3_000


def balancing_weights(probabilities: Floats, arm: Ints, target: str) -> tuple[Floats, Floats]:
    """h / P(own group), where the tilt h is 1 (ate), P(treated) (att) or 1 / sum(1 / P) (ato).

    Also returns the derivative of each log weight by the person's log odds (li2018balancing).
    """
    p = np.maximum(probabilities, 1e-150)
    people = np.arange(len(arm))
    by_log_p = np.zeros_like(p)
    tilt = np.ones(len(arm))
    if target == "att":
        tilt, by_log_p[:, 1] = p[:, 1], 1
    elif target == "ato":
        tilt = 1 / (1 / p).sum(axis=1)
        by_log_p = tilt[:, None] / p
    by_log_p[people, arm] -= 1
    return tilt / p[people, arm], (by_log_p - p * by_log_p.sum(axis=1, keepdims=True))[:, 1:]


def weigh(cohort: Cohort, study: Study, score: FittedScore, rows: Ints) -> tuple[Sample, dict[str, Any]]:
    design, arm = study.design, cohort.arm[rows]
    everyone, slopes = balancing_weights(score.probabilities, cohort.arm, design.target)
    weights = everyone[rows]
    if design.stabilized:
        weights = weights * (np.bincount(arm) / len(arm))[arm]
    capped = np.zeros(len(rows), dtype=bool)
    if design.truncate:
        low, high = np.quantile(weights, [design.truncate, 1 - design.truncate])
        capped = (weights < low) | (weights > high)
        weights = weights.clip(low, high)
        slopes[rows[capped]] = 0
    sample = Sample(cohort.arm, rows, weights, "robust", target=design.target)
    if through_score := score.influence:
        sample = replace(
            sample,
            variance="stacked",
            through_models=(lambda direct: through_score(direct[:, None] * slopes),),
        )
    facts = Weighting(
        stabilized=design.stabilized,
        truncate=design.truncate,
        truncated=int(capped.sum()),
        censoring=design.weighs_for_loss,
        by_arm=[_summary(weights[arm == a]) for a in range(len(cohort.arm_values))],
    )
    return sample, {"weighting": facts}


def _summary(weights: Floats) -> WeightSummary:
    minimum, median, p99, maximum = np.quantile(weights, [0, 0.5, 0.99, 1])
    return WeightSummary(minimum=minimum, median=median, mean=weights.mean(), p99=p99, maximum=maximum)


def weigh_for_loss(cohort: Cohort, study: Study, sample: Sample, observed: Bools, outcome: str) -> Sample:
    """Divides each weight by P(outcome observed | group, covariates), from a logistic model."""
    groups = cohort.arm[:, None] == np.arange(1, len(cohort.arm_values))
    x = np.column_stack([model_matrix(cohort.covariates, study.modeled, study.score.terms).x, groups])
    try:
        fit = fit_glm(x, observed.astype(float), "logistic")
    except NotEstimable as error:
        raise StudyError(
            f"design.censoring_weights: the {int((~observed).sum()):,} missing values of {outcome} are too few, "
            "or too well predicted, for a model of who is lost. Set censoring_weights: false."
        ) from error
    return replace(
        sample,
        weights=sample.weights / fit.fitted[sample.people],
        through_models=(*sample.through_models, lambda d: fit.influence_on(x, (d * (fit.fitted - 1)) @ x)),
    )


def default_strata(people: int) -> int:
    """Quintiles leave about a tenth of the bias, which in a large cohort outgrows the standard error."""
    return 5 if people <= LARGE_COHORT else min(100, round(people**0.5 / 5))


def stratify(cohort: Cohort, study: Study, score: FittedScore, rows: Ints) -> tuple[Sample, dict[str, Any]]:
    """Cuts at quantiles of the score among the target; a score on a cut goes to the upper stratum."""
    design, arm, values = study.design, cohort.arm[rows], score.values[rows]
    among = values[arm == 1] if design.target == "att" else values
    asked = design.strata or default_strata(len(rows))
    cuts = np.quantile(among, np.linspace(0, 1, asked + 1)[1:-1])
    # Tied scores can leave a stratum empty.
    strata = np.unique(np.searchsorted(cuts, values, side="right"), return_inverse=True)[1]
    if not strata.any():
        raise StudyError(
            "design.strata: so many scores tie that everyone falls in one stratum, which adjusts for nothing. "
            "Use method: weighting, or another score model."
        )
    sample = Sample.of_sets(cohort.arm, rows, strata, "strata", design.target)
    if not len(sample.people):
        raise StudyError(
            "design.strata: no stratum of the score holds both groups, so they cannot be compared."
        )
    facts = []
    for stratum in range(strata.max() + 1):
        inside = strata == stratum
        n = np.bincount(arm[inside], minlength=2)
        facts.append(
            Stratum(low=values[inside].min(), high=values[inside].max(), n=n.tolist(), used=bool(n.all()))
        )
    return sample, {"strata": facts, "strata_asked": asked, "logit_gap": logit_gap(sample, score.logit)}
