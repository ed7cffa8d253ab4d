"""The score that was fitted and the design that was made. Lists "by arm" start with the comparison group."""

from typing import Literal

from reporter.record.base import Fact, Named
from reporter.record.estimand import Estimand
from reporter.record.ranges import Count, Value
from reporter.record.sampling import Clusters, SurveyFacts

Family = Literal["matching", "weighting", "stratification", "adjustment", "regression", "standardization"]


class Group(Fact):
    value: str  # in the treatment column
    name: str | None
    before: Count
    after: Count  # distinct people
    effective_size: Value


class TermFact(Fact):
    kind: Literal["linear", "square", "spline", "product"]
    variables: list[str]
    levels: list[str | None] = []  # of one column of the model: for each variable, its level if it has one
    knots: list[Value] = []


class Coefficient(Fact):
    term: TermFact | None  # None is the intercept
    group: int = 1
    estimate: float
    se: float


class Dropped(Fact):
    term: TermFact
    reason: Literal["constant", "collinear"]


class RefinementStep(Fact):
    added: TermFact | None  # None is the starting model
    imbalanced: int
    largest: Value | None
    people: Count


class Screened(Fact):
    variable: str
    correlation: Value | None
    missing: Value
    selected: bool


class Selection(Fact):
    outcome: str
    threshold: float
    max_missing: float
    candidates: list[Screened]


class ScoreFacts(Fact):
    """Under `method: regression` the model is `none`, and the terms are those of the outcomes' models."""

    model: str
    covariates: list[str]  # those that the model really holds
    terms: list[TermFact] = []
    dropped: list[Dropped] = []
    coefficients: list[Coefficient] = []
    settings: dict[str, float] = {}  # of a learner
    smooths: dict[str, float] = {}  # of an additive model: effective degrees of freedom
    folds: int | None = None
    estimated_by: str | None = None
    refinement: list[RefinementStep] = []
    c_statistics: list[Value] = []  # for each further arm against the comparison group


class Histograms(Fact):
    """Of the probability of one arm, as in `Overlap`."""

    arm: int
    edges: list[float]
    before: list[list[float]]
    after: list[list[float]]


class Overlap(Fact):
    """Of the probability of arm 1. Each histogram holds a group's weighted shares."""

    edges: list[float]
    before: list[list[float]]
    after: list[list[float]]
    outside: list[Count]  # by arm: people beyond the range of scores that all groups share
    extreme: Count  # people with a probability under 0.001 of being in some group
    poor: bool
    tied: Count  # people who share their score with another
    further: list[Histograms] = []  # with more than two groups, for each other arm


class Trimming(Fact):
    rule: Literal["common_support", "fixed"]
    low: float
    high: float
    excluded: list[Count]  # by arm


class Matching(Fact):
    distance: Literal["score", "raw_score", "mahalanobis"]
    mahalanobis_on: list[str] = []
    bias_corrected: bool = False
    moments: int | None = None  # of the logit, that the correction made equal
    ratio: int | None  # None for full matching
    replace: bool
    order: str | None
    caliper: float | None  # as asked
    caliper_scale: Literal["sd_logit", "logit", "score", "sd_scores"] | None
    exact: list[str]  # covariates
    exact_others: list[Named] = []  # columns that are no covariates
    # The combinations of their values in the cohort, and those in which a match was found.
    combinations: Count | None = None
    combinations_matched: Count | None = None
    calipers: dict[str, float] = {}  # on covariates
    sets: Count
    short_sets: Count  # with fewer controls than the ratio
    most_uses: Count  # of one control
    largest_set: Count


class Stratum(Fact):
    low: float
    high: float
    n: list[Count]  # by arm
    used: bool  # False if it lacks a group


class WeightSummary(Fact):
    minimum: Value
    median: Value
    mean: Value
    p99: Value
    maximum: Value


class Weighting(Fact):
    stabilized: bool
    truncate: float | None
    truncated: Count
    censoring: bool
    by_arm: list[WeightSummary]


class DesignFacts(Fact):
    method: str
    family: Family
    shape: str
    estimand: Estimand  # as achieved
    variance: Literal["sets", "sets_and_people", "strata", "stacked", "robust"]
    weighted: bool  # whether anyone counts for more or less than one person
    balances: bool  # False where there is no "after" sample
    caliper_width: float | None = None  # on the score if caliper_scale says so, else on the logit
    total_distance: float | None = None
    # Within sets or strata and before any correction: the groups' difference in mean logit, in standard errors.
    logit_gap: float | None = None
    # Whether that gap was left uncorrected, though it can bias the estimates; and whether by much.
    gap_left: bool = False
    gap_wide: bool = False
    # Part of the target has so few counterparts in a group that no interval can be trusted.
    unsupported: bool = False
    small_sample: bool = False
    adjusts_for: Literal["score", "raw_score"] | None = None
    trimming: Trimming | None = None
    matching: Matching | None = None
    strata: list[Stratum] = []
    strata_asked: int | None = None
    strata_chosen: bool = False  # their number came from the gap, and not from the study
    strata_exact: bool = False  # one for each value of the score
    weighting: Weighting | None = None
    clusters: Clusters | None = None
    survey: SurveyFacts | None = None

    @property
    def sampling(self) -> Clusters | SurveyFacts | None:
        return self.clusters or self.survey

    coefficients: int | None = None  # of a regression on the covariates, with the treatment's

    @property
    def has_score(self) -> bool:
        return self.family != "regression"

    @property
    def conditional(self) -> bool:
        """Whether a regression alone adjusts, so that each group's own values stay crude."""
        return self.estimand.target == "conditional"

    @property
    def unreliable(self) -> bool:
        return self.gap_wide or self.unsupported


class Candidate(Fact):
    label: str | None  # None is the study's own design
    refused: str | None = None
    method: str
    model: str
    estimand: Estimand | None = None
    groups: list[Group] = []
    imbalanced: list[str] | None = None  # None where the design has no "after" sample
    largest: Value | None = None
