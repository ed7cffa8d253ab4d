"""Whether the data are surprising under an informative prior: Box's prior predictive check, in its normal form.

Before the data are seen, their estimate varies about the prior's mean with the prior's variance plus its own. The
posterior under the default, weakly informative priors stands for what the data say alone.
"""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from reporter.analysis.bayesian.scores import Scores
from reporter.record.base import Notice
from reporter.record.bayesian import BayesianFacts, EffectAgreement, NormalPrior, ScoreAgreement
from reporter.record.effects import Effect
from reporter.stats.inference import wald


def _predictive_p(prior: NormalPrior, centre: float, sd: float) -> float:
    return wald(centre - prior.mean, math.hypot(prior.sd, sd)).p


def effect_agreement(prior: NormalPrior, alone: Effect) -> EffectAgreement:
    centre = math.log(alone.estimate) if alone.is_ratio else alone.estimate
    return EffectAgreement(alone=alone, p=_predictive_p(prior, centre, alone.se or 0))


def score_agreements(own: Scores, alone: Scores) -> Iterator[ScoreAgreement]:
    if not own.stated or not alone.diagnostics.converged:
        return
    draws = np.concatenate([np.concatenate(posterior.coef) for posterior in alone.posteriors])
    for place, prior in own.stated.items():
        coefficient = draws[:, place]
        yield ScoreAgreement(prior=prior, p=_predictive_p(prior, coefficient.mean(), coefficient.std(ddof=1)))


def conflict_notices(facts: BayesianFacts, score_names: Iterable[str]) -> Iterator[Notice]:
    settings = [f"effect.{one.alone.outcome}" for one in facts.effect_conflicts]
    settings += [
        f"score.{name}"
        for name, one in zip(score_names, facts.score_agreements, strict=False)
        if one.conflicts
    ]
    for setting in settings:
        yield Notice(
            code="prior_conflict",
            message=f"bayesian.priors.{setting}: the data conflict with this prior, and the paper says so. Check its "
            "direction and unit: for a ratio, mean and sd are of the logarithm, and low and high are the ratio itself.",
        )
