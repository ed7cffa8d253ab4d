"""The outcome models of a g-method, its bootstrap, and the standardized means."""

from typing import Literal

from reporter.record.base import Fact
from reporter.record.cohort import Criterion
from reporter.record.design import TermFact
from reporter.record.ranges import Count, Value, ends

# The `analysis` of the estimators that the study's own is compared with.
COMPARED = "g_methods"
# An outcome model with fewer events, or people, for each coefficient than this may be overfitted.
SPARSE = 5
# With more than this share of the bootstrap replicates left out, the intervals may be too narrow.
MANY_FAILED = 0.05


class Standardized(Fact):
    """What one estimator gives as the mean or risk, had the whole target been in each group."""

    method: str
    time: float | None
    means: list[Value] | None  # by arm; None if not estimable
    failed: Count | None  # bootstrap replicates left out of an interval; None without a bootstrap
    erratic: bool  # a few extreme replicates dominate the standard error


class ModeledOutcome(Fact):
    name: str
    standardized: list[Standardized]
    time_chosen: bool  # the study gave no `times`
    # In the poorest outcome model: people or, for events, those with the event (or without it, if fewer).
    information: Count
    separated: bool  # the model fits a risk of 0 or 1 to some people
    largest_censoring_weight: Value | None

    @property
    def failed(self) -> Count:
        """The most replicates that any one estimate lost."""
        counts = [one.failed or 0 for one in self.standardized]
        return max(counts, key=lambda n: ends(n)[1])

    @property
    def resampled(self) -> bool:
        return any(one.failed is not None for one in self.standardized)


class Learning(Fact):
    kind: str
    folds: int


class GMethodFacts(Fact):
    by_arm: bool
    terms: list[TermFact]
    treatment_products: list[str]  # covariates
    coefficients: int  # of one outcome model, less its intercept
    learner: Learning | None
    replicates: int
    interval: Literal["normal", "percentile"]
    score_refitted: bool
    subset: list[Criterion]
    target: Count  # people in the target population
    outcomes: list[ModeledOutcome]
    weight_bound: int | None = None  # under Bang and Robins, as a multiple of the largest weight fitted

    def outcome(self, name: str) -> ModeledOutcome:
        return next(outcome for outcome in self.outcomes if outcome.name == name)
