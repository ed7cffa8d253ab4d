"""Resampling people, and intervals from the replicates."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import numpy as np

from reporter.analysis.sample import Sample
from reporter.errors import NotEstimable
from reporter.stats.arrays import Floats
from reporter.stats.inference import Estimate, wald
from reporter.study.model import Study

T = TypeVar("T")
LARGE_COHORT = 20_000
# Below this many people a replicate is mostly Python, which threads cannot share.
THREADS_FROM = 10_000
WORKERS = -1  # one for each core


def replicate_count(study: Study, people: int) -> int:
    """500 replicates give a standard error to about 3%, and 200 to 5%. Percentiles need more."""
    asked = study.design.bootstrap
    if asked.replicates:
        return asked.replicates
    if asked.interval == "percentile":
        return 1_000
    return 200 if people > LARGE_COHORT or study.missing_covariates == "impute" else 500


def resampled(
    statistic: Callable[[Floats], T],
    sample: Sample,
    replicates: int,
    seed: int,
    progress: Callable[[str], None],
) -> list[T]:
    from joblib import Parallel, delayed
    from threadpoolctl import threadpool_limits

    def replicate(number: int) -> T:
        return statistic(sample.uncertainty.resample(seed, number))

    found: list[T] = []
    workers = Parallel(
        WORKERS if sample.cohort_size >= THREADS_FROM else 1, require="sharedmem", return_as="generator"
    )
    # Each replicate runs on one thread, so that its sums are always taken in the same order.
    with threadpool_limits(1, "blas"):
        for result in workers(delayed(replicate)(number) for number in range(replicates)):
            if len(found) % math.ceil(replicates / 10) == 0:
                progress(f"Bootstrapping ({len(found):,} of {replicates:,} replicates)")
            found.append(result)
    return found


def successes(replicates: Floats) -> Floats:
    """Replicates that are not finite have failed."""
    kept = replicates[np.isfinite(replicates).reshape(len(replicates), -1).all(axis=1)]
    if len(kept) <= len(replicates) / 2:
        raise NotEstimable("bootstrap_failed")
    return np.asarray(kept)


def interval(value: float, replicates: Floats, percentile: bool, df: float | None = None) -> Estimate:
    """The P value always comes from the standard error."""
    kept = successes(replicates)
    se = float(kept.std(ddof=1))
    if se <= 1e-10 * abs(value):
        raise NotEstimable("no_variation")
    low, high = np.quantile(kept, [0.025, 0.975]).tolist()
    return replace(wald(value, se), ci=(low, high)) if percentile else wald(value, se, df)


def is_erratic(replicates: Floats) -> bool:
    """Whether their SD is over twice that of a normal distribution with the same 10th and 90th percentiles."""
    if len(replicates) < 10:
        return False
    low, high = np.quantile(replicates, [0.1, 0.9])
    return bool(replicates.std() > 2 * (high - low) / 2.563 > 1e-10 * abs(high))
