"""The record of a longitudinal study. Lists "by arm" start with the comparison group; one group is arm 0."""

import math
from typing import Literal

from reporter.record.balance import VariableBalance
from reporter.record.base import Fact, Named
from reporter.record.design import Group
from reporter.record.effects import Effect
from reporter.record.ranges import Count, Value
from reporter.record.results import Reasons, Record, Results

# A point of a group's course is the mean of at least so many people.
FEWEST_IN_COURSE = 5


class Factor(Fact):
    """A variable as one column of the model. A fixed effect is a product of none, one or two."""

    variable: str
    shape: Literal["linear", "square", "spline", "sine", "cosine"] = "linear"
    level: str | None = None
    knots: list[Value] = []
    number: int = 0  # of a spline's curved columns, from 1
    period: float | None = None


class FixedEffect(Fact):
    term: str  # as in `effects`
    factors: list[Factor]


class Predictor(Named):
    role: Literal["time", "treatment", "baseline", "time_varying"]
    reference: str | None = None  # the level with which the others are compared


class Structure(Fact):
    """A slope comes with an intercept, and a quadratic with both, unless they are alone."""

    random: Literal["none", "intercept", "slope", "quadratic", "slope_alone", "quadratic_alone"]
    nested: bool
    correlation: str
    nugget: bool
    powers: list[float]

    @property
    def degree(self) -> int:
        """Of each person's own curve in time."""
        return {"slope": 1, "quadratic": 2}.get(self.random.removesuffix("_alone"), 0)


class Variances(Fact):
    """The random intercept is that at the center of time; `residual` is the first visit's if unstructured."""

    residual: float
    intercept: float | None
    slope: float | None
    covariance: float | None
    cluster: float | None
    icc: float | None
    cluster_icc: float | None
    rho: float | None
    range: float | None
    phi: list[float]
    nugget: float | None  # its share of the residual variance
    matrix: list[list[float]]
    sd_ratios: list[float]
    square: float | None = None  # of the random coefficient of time squared; then its covariances
    intercept_square: float | None = None
    slope_square: float | None = None


class RatioTest(Fact):
    """Against the study's own model. `p` is from the mixture of chi-squares where `mixture` says so."""

    statistic: float
    df: int
    p: float
    p_chi_square: float
    mixture: bool
    approximate: bool
    larger: bool  # this model contains the study's own


class FittedModel(Fact):
    """The likelihood and all that comes from it are None under weights or reuse, and after a failure."""

    label: str | None
    structure: Structure
    added: list[list[Factor]] = []  # fixed terms, beside those of the study's own model
    removed: list[list[Factor]] = []
    failure: str | None = None
    boundary: list[str] = []
    n_parameters: int | None = None
    loglik: float | None = None
    aic: float | None = None
    bic: Value | None = None
    test: RatioTest | None = None
    last_difference: Effect | None = None  # of arm 1, at the last visit
    differences: list[Effect] = []  # of arm 1, at each visit


class Mean(Fact):
    estimate: float
    se: float
    ci: tuple[float, float]


class ArmVisit(Fact):
    """`n` counts measurements, each once; the rest is weighted. `fitted` is None if not estimable."""

    n: Count
    mean: Value | None
    sd: Value | None
    fitted: Mean | None
    people: Count | None = None  # who gave those measurements
    events: Count | None = None  # among those measurements, of a binary outcome


class Visit(Fact):
    time: float
    arms: list[ArmVisit]


class Line(Fact):
    times: list[float]
    values: list[float]


class Completeness(Fact):
    """The cohort, or the adjusted sample, on its way into the model. Counts by arm are of people."""

    entered: list[Count]
    analysed: list[Count]
    without_data: Count  # no usable measurement; any others left with their matched set or stratum
    dropouts: list[Count]  # of those analyzed, with no measurement at the last visit
    observations: Count
    unusable: Count  # measurements with no time, or with a covariate missing
    fewest: Count
    most: Count
    median: float
    follow_up: Value | None = None  # the median time from a person's first measurement to the last


class PatternMixture(Fact):
    """Its differences are in `effects`, with the analysis "pattern_mixture"."""

    failure: str | None = None
    slopes: bool = True  # False if the dropouts of some group were all seen at one time
    means: list[list[Mean | None]] = []  # by visit, then by arm


class SerialCheck(Fact):
    observed: float
    expected: float
    p: float | None  # None with few people, or if some are used twice


class Variogram(Fact):
    kind: Literal["residual", "projected"]
    lags: list[float]
    values: list[float]
    models: list[int]  # positions in `models`
    fitted: list[list[float]]
    total_variance: float | None
    degree: int = 1  # of the curve that was projected away


class CorrelationCurve(Fact):
    """The fitted correlation between two of a person's residuals, measurement error included."""

    model: int  # its position in `models`
    by_visit: bool  # the lags count visits, not time
    lags: list[float]
    values: list[float]


class Residuals(Fact):
    """Conditional residuals over their SD: percentiles, and 5 of them within each slice of the fitted values."""

    normal: list[float]
    quantiles: list[float]
    fitted: list[float]
    spread: list[list[float]]


class Gee(Fact):
    """A marginal model, fitted by generalized estimating equations. The means of a binary outcome are percentages.

    Coefficients and standard errors are on the scale of the link, and `Variances.residual` is the dispersion.
    """

    kind: Literal["binary", "count"]
    df: int | None  # None where the design gives them
    fewest: Count  # people of one group who ever had an event or, if fewer, were ever without it


class LogScale(Fact):
    """The model is of log(outcome + `added`).

    Means, their limits and lines are transformed back, groups are compared by ratios, and an observed SD is
    a geometric one. Coefficients, variances, residuals and standard errors stay on the log scale.
    """

    added: int
    spread: float  # one SD, on the outcome's own scale at its lower quartile


class LongitudinalFacts(Fact):
    outcome: Named
    sd: float
    log: LogScale | None = None
    gee: Gee | None = None
    time: Named
    center: float
    categorical_time: bool
    span: tuple[float, float]
    # exact: every measurement is at a visit; nearest: counted toward a scheduled one; none: toward a round time.
    schedule: Literal["exact", "nearest", "none"]
    numbered_in_turn: bool  # AR(1) counts each person's own measurements, there being no shared visits
    baseline_at: float | None
    randomized: bool
    nested: str | None  # the label of the clusters' column
    clusters: Count | None  # also matched pairs
    reml: bool
    compared_by_reml: bool
    robust: bool  # a sandwich variance in place of the model's
    unlike_spread: bool = False  # likewise, but only because the groups' SDs differed: the likelihood stands
    chosen_among: int = 0  # the covariance structures that were fitted, where the study named none
    candidates: list[str] = []  # their names
    predictors: dict[str, Predictor]
    fixed: list[FixedEffect]
    dropped: list[FixedEffect]  # constant, or a combination of the others
    models: list[FittedModel]  # the study's own comes first
    boundary: list[str]
    variances: Variances
    completeness: Completeness
    visits: list[Visit]
    curves: list[Line]  # by arm
    trajectories: list[list[Line]]  # by arm, if asked for: a few people, drawn at random and without ids
    courses: list[list[Line]] = []  # by arm: the means of groups of people, from the lowest to the highest
    slopes: list[Effect] = []  # by arm, if groups are compared and each follows a straight line
    changes: list[Effect] = []  # between the groups, in the change from the first visit to each later one
    own_changes: list[Effect] = []  # those changes, of each group
    two_values: tuple[float, float] | None = None  # if the outcome has no others
    pattern_mixture: PatternMixture | None
    serial_check: SerialCheck | None
    variograms: list[Variogram]
    correlations: list[CorrelationCurve] = []
    residuals: Residuals

    @property
    def trusts_covariance(self) -> bool:
        """Whether the intervals are the model's own."""
        return not (self.robust or self.unlike_spread)

    @property
    def spread(self) -> float:
        """Sets the precision of the means."""
        return self.log.spread if self.log else self.sd

    def modeled(self, mean: float) -> float:
        """On the scale of the model, and so of `sd`."""
        # Under `min_cell`, a small mean may have been rounded to 0.
        return math.log(max(mean + self.log.added, 1e-300)) if self.log else mean

    def modeled_sd(self, sd: float) -> float:
        return math.log(sd) if self.log else sd


class LongitudinalResults(Record):
    """A trial or a cohort. Without a treatment, `treatment` is empty and `n` counts nobody in either group."""

    kind: Literal["longitudinal"] = "longitudinal"
    groups: list[Group]
    rationale: Reasons | None
    variables: list[VariableBalance]  # of those analyzed, under `before`
    longitudinal: LongitudinalFacts


class DesignedLongitudinalResults(Results):
    """Repeated outcomes after matching, weighting or stratification."""

    kind: Literal["longitudinal"] = "longitudinal"  # type: ignore[assignment]
    longitudinal: LongitudinalFacts


AnyLongitudinal = LongitudinalResults | DesignedLongitudinalResults
AnyResults = Results | LongitudinalResults
