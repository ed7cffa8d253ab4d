"""The bias that inexact matches leave, and the weights that correct it.

An inexact match lies, on average, toward the other controls, which is down the score. That bias does not shrink
as the standard error does (abadie2006matching).
"""

from dataclasses import replace

import numpy as np

from reporter.analysis.sample import Sample, effective_size
from reporter.errors import StudyError
from reporter.stats.arrays import Floats
from reporter.stats.newton import Point, maximise

# In standard errors. A bias of this size takes the coverage of a 95% interval to 93%.
TOLERABLE_GAP = 0.4


def logit_gap(sample: Sample, logit: Floats) -> float:
    """The groups' difference in mean logit, over the standard error that it would have under randomization."""
    weights = [sample.person_weights * (sample.cohort_arm == arm) for arm in (0, 1)]
    control, treated = (float(np.average(logit, weights=w)) for w in weights)
    if abs(treated - control) < 1e-9:
        return 0.0
    variance = float(np.cov(logit, aweights=sample.person_weights, ddof=0))
    return (treated - control) / float(np.sqrt(variance * sum(1 / effective_size(w) for w in weights)))


def bias_corrected(sample: Sample, logit: Floats) -> Sample:
    """Entropy balancing on the logit (hainmueller2012entropy)."""
    values = logit[sample.people]
    target = values[sample.arm == 1].mean() if sample.target == "att" else values.mean()
    tilt = np.ones(sample.cohort_size)
    for arm in (0,) if sample.target == "att" else (0, 1):
        own = sample.arm == arm
        gaps, weights = values[own] - target, sample.weights[own]
        if abs(np.average(gaps, weights=weights)) < 1e-9:
            continue
        if not gaps.min() < 0 < gaps.max():
            raise StudyError(
                "design: after matching the groups' scores still lie too far apart to be weighted "
                "to the same mean. Add a caliper, such as caliper: 0.2, or set bias_correction: false."
            )
        tilt[sample.people[own]] = np.maximum(_centring_factors(gaps / gaps.std(), weights), 1e-12)
    return replace(sample, tilt=tilt).keeping(np.ones(len(values), dtype=bool))


def _centring_factors(gaps: Floats, weights: Floats) -> Floats:
    """exp(a + b * gap), such that the weights keep their sum and the mean gap is 0."""

    def factors(slope: float) -> tuple[Floats, float]:
        exponents = slope * gaps
        raised = np.exp(exponents - exponents.max())
        mean = float(np.average(raised, weights=weights))
        return raised / mean, float(np.log(mean) + exponents.max())

    def dual(slope: Floats) -> Point:
        tilt, log_mean = factors(slope[0])
        shares = weights * tilt / weights.sum()
        mean = shares @ gaps
        return Point(-log_mean, np.array([-mean]), np.array([[shares @ (gaps - mean) ** 2]]))

    return factors(maximise(dual, np.zeros(1), n=len(gaps), total_weight=1)[0][0])[0]
