"""Weights and strata from a score."""

from dataclasses import replace
from typing import Any

import numpy as np

from reporter.analysis.bias_correction import TOLERABLE_GAP, logit_gap
from reporter.analysis.sample import Sample
from reporter.analysis.score import FittedScore
from reporter.analysis.terms import model_matrix
from reporter.data.cohort import Cohort
from reporter.errors import NotEstimable, StudyError
from reporter.record.design import Stratum, Weighting, WeightSummary
from reporter.stats.arrays import Bools, Floats, Ints
from reporter.stats.glm import fit_glm
from reporter.study.model import Study

STRATA = (5, 10, 15, 20, 30, 50, 75, 100, 150, 200, 300, 500, 750, 1000)
FEWEST_IN_STRATUM = 10
# Past both, intervals covered about 89% in simulations, whatever the variance.
MOST_DESIGN_EFFECT, MOST_SKEWNESS = 2.5, 0.5
# Survey weights add to both. Overlap is blamed only if the score's own weights have this design effect.
LEAST_OF_SCORE = 1.5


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
        own = cohort.weights[rows]
        weights = weights * (np.bincount(arm, own) / own.sum())[arm]
    capped = np.zeros(len(rows), dtype=bool)
    if design.truncate:
        low, high = np.quantile(weights, [design.truncate, 1 - design.truncate])
        capped = (weights < low) | (weights > high)
        weights = weights.clip(low, high)
        slopes[rows[capped]] = 0
    sample = Sample(cohort.arm, rows, weights, "robust", target=design.target).drawn_by(cohort.sampling)
    if through_score := score.influence:
        sample = replace(
            sample,
            variance="stacked",
            through_models=(lambda direct, left_out: through_score(direct[:, None] * slopes, left_out),),
        )
    facts = Weighting(
        stabilized=design.stabilized,
        truncate=design.truncate,
        truncated=int(capped.sum()),
        censoring=design.weighs_for_loss,
        by_arm=[_summary(weights[arm == a]) for a in range(len(cohort.arm_values))],
    )
    probabilities = np.maximum(score.probabilities[rows], 1e-100)
    tilt = everyone[rows] * probabilities[np.arange(len(rows)), arm]
    # A g-method leans on its outcome model where the weights fail.
    unsupported = not design.traits.models_outcome and any(
        _unsupported(tilt * cohort.weights[rows], p) and _design_effect(tilt, p) > LEAST_OF_SCORE
        for p in probabilities.T
    )
    return sample, {"weighting": facts, "unsupported": unsupported}


def _design_effect(tilt: Floats, chance: Floats) -> float:
    return float(tilt @ (tilt / chance) * chance.sum() / tilt.sum() ** 2)


def _unsupported(tilt: Floats, chance: Floats) -> bool:
    """Whether a group's weighted total hangs on people who are seldom in it, so that it is far from normal.

    It goes by the weight that everyone would have in the group, with their chance of being there. The weights
    that were drawn look mildest exactly when those people are absent, and the interval is then too narrow.
    """
    weights = tilt / chance
    variance = float(tilt @ weights)
    return bool(
        _design_effect(tilt, chance) > MOST_DESIGN_EFFECT
        and (tilt * weights) @ weights > MOST_SKEWNESS * variance**1.5
    )


def _summary(weights: Floats) -> WeightSummary:
    minimum, median, p99, maximum = np.quantile(weights, [0, 0.5, 0.99, 1])
    return WeightSummary(minimum=minimum, median=median, mean=weights.mean(), p99=p99, maximum=maximum)


def weigh_for_loss(cohort: Cohort, study: Study, sample: Sample, observed: Bools, outcome: str) -> Sample:
    """Divides each weight by P(outcome observed | group, covariates), from a logistic model."""
    groups = cohort.arm[:, None] == np.arange(1, len(cohort.arm_values))
    x = np.column_stack([model_matrix(cohort.covariates, study.modeled, study.score.terms).x, groups])
    try:
        fit = fit_glm(x, observed.astype(float), "logistic", weights=cohort.survey_weights)
    except NotEstimable as error:
        whole = [
            f"Nobody with {name} = {level} lacks it, so merge that level with another, or set"
            for name in study.modeled
            for index, level in enumerate(cohort.covariates[name].levels)
            if (here := cohort.covariates[name].values == index).any() and observed[here].all()
        ]
        raise StudyError(
            f"design.censoring_weights: the {int((~observed).sum()):,} missing values of {outcome} are too few, "
            f"or too well predicted, for a model of who is lost. {next(iter(whole), 'Set')} censoring_weights: false."
        ) from error
    through = fit.through(x)
    return replace(
        sample,
        weights=sample.weights / fit.fitted[sample.people],
        through_models=(*sample.through_models, lambda d, left_out: through(d * (fit.fitted - 1), left_out)),
    )


def stratify(cohort: Cohort, study: Study, score: FittedScore, rows: Ints) -> tuple[Sample, dict[str, Any]]:
    """By default, into the fewest strata that leave a tolerable gap or, failing that, those that leave the least.

    Quintiles leave about a tenth of the confounding, which the standard error can be far below.
    """
    design, arm, values = study.design, cohort.arm[rows], score.values[rows]
    among = np.sort(values[arm == 1] if design.target == "att" else values)
    usable = [count for count in STRATA if count * FEWEST_IN_STRATUM <= len(rows)] or STRATA[:1]
    # Quantiles would merge some of a few scores, and leave unadjusted the covariate that tells them apart.
    if 1 < len(scores := np.unique(values)) <= usable[-1] and all(
        np.array_equal(np.unique(values[arm == group]), scores) for group in (0, 1)
    ):
        usable = [len(scores)]
    tried = []
    for asked in [design.strata] if design.strata else usable:
        strata = np.searchsorted(scores, values) if len(scores) <= asked else _cut(values, among, asked)
        sample = Sample.of_sets(cohort.arm, rows, strata, "strata", design.target).drawn_by(cohort.sampling)
        if strata.any() and len(sample.people):
            tried.append((logit_gap(sample, score.logit), asked, strata, sample))
            tried = [min(tried, key=lambda one: abs(one[0]))]
            if abs(tried[0][0]) <= TOLERABLE_GAP:
                break
    if not tried:
        raise StudyError(
            "design.strata: no stratum of the score holds both groups, so they cannot be compared."
            if strata.any()
            else "design.strata: so many scores tie that everyone falls in one stratum, which adjusts for "
            "nothing. Use method: weighting, or another score model."
        )
    gap, asked, strata, sample = tried[0]
    return sample, {
        "strata": _described(strata, arm, values),
        "strata_asked": asked,
        "strata_chosen": not design.strata,
        "strata_exact": len(scores) <= asked,
        "logit_gap": gap,
        "gap_left": abs(gap) > TOLERABLE_GAP,
    }


def _cut(values: Floats, among: Floats, count: int) -> Ints:
    """At quantiles of the score among the target; a score on a cut goes to the upper stratum."""
    strata = np.searchsorted(np.quantile(among, np.linspace(0, 1, count + 1)[1:-1]), values, side="right")
    # Tied scores can leave a stratum empty.
    return np.asarray(np.cumsum(np.bincount(strata) > 0) - 1)[strata]


def _described(strata: Ints, arm: Ints, values: Floats) -> list[Stratum]:
    sizes = np.bincount(2 * strata + arm, minlength=2 * strata.max() + 2).reshape(-1, 2)
    parts = np.split(np.sort(values), np.cumsum(sizes.sum(axis=1))[:-1])
    return [
        Stratum(low=part[0], high=part[-1], n=n.tolist(), used=bool(n.all()))
        for part, n in zip(parts, sizes, strict=True)
    ]
