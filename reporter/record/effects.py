"""Outcomes by group, and the estimates that compare the groups."""

import math
from bisect import bisect_right
from typing import Literal

from reporter.record.balance import Difference, GroupTest, first_spread
from reporter.record.base import Fact, Named
from reporter.record.ranges import Count, Value
from reporter.record.traits import OutcomeTraits

FEW_LEFT = 1 / 4  # of the people, still at risk
DAYS = {"hours": 1 / 24, "days": 1.0, "weeks": 7.0, "months": 365.25 / 12, "years": 365.25}

Measure = Literal[
    "mean_difference",
    "geometric_mean_ratio",
    "location_shift",
    "median_difference",
    "risk_difference",
    "risk_ratio",
    "odds_ratio",
    "hazard_ratio",
    "subdistribution_hazard_ratio",
    "rate_ratio",
    "rmst_difference",
    "coefficient",
]
Interval = Literal["wald", "score", "exact"]  # the last two are for risks
ALPHA = 0.05
# The `analysis` of the matches as they were before a bias correction.
UNCORRECTED = "uncorrected"
# That of an ordinal outcome's odds ratios at each cut, whose `term` is the first level above it.
CUT_POINTS = "cut_points"


class Quantity(Fact):
    """Which estimate: of arm `group` minus (or over) the comparison group."""

    outcome: str
    analysis: str = "primary"  # or "crude", or the name of a further analysis
    term: str | None = None
    measure: Measure
    method: str
    group: int = 1
    time: float | None = None  # of a risk or a restricted mean, in the paper's unit

    @property
    def is_ratio(self) -> bool:
        return self.measure.endswith("_ratio")


class Effect(Quantity):
    estimate: float
    se: float | None  # on the log scale for a ratio
    ci: tuple[float, float]
    p: float | None
    df: Value | None = None
    p_adjusted: float | None = None
    on_boundary: bool = False  # a mixed model's variance between sets was estimated as zero
    interval: Interval = "wald"

    @property
    def null(self) -> float:
        return 1.0 if self.is_ratio else 0.0

    @property
    def excludes_null(self) -> bool:
        return not self.ci[0] <= self.null <= self.ci[1]


class Inestimable(Quantity):
    reason: str
    interval: Interval = "wald"  # of an estimate that is masked


class Test(Fact):
    name: Literal[
        "gray",
        "proportional_subdistribution",
        "proportional_odds",
        "distribution",
        "proportional_hazards",
        "logrank",
        "stratified_logrank",
        "exact_logrank",
    ]
    group: int = 1
    p: float | None
    reason: str | None = None  # why there is no P value
    slope: float | None = None  # of proportional hazards: positive if the hazard ratio rises over time
    periods: list[Effect] = []  # the hazard ratios up to their `time` and after it, if they were not constant
    df: float | None = None  # of a test of several things at once
    p_adjusted: float | None = None


class NumberNeeded(Fact):
    """1 over a risk difference and over its limits; positive means one more event, None is infinite."""

    group: int
    time: float | None
    value: float | None
    limits: tuple[float | None, float | None]


class Risk(Fact):
    time: float
    risk: float
    ci: tuple[float, float] | None
    censored: Count | None = None  # people before this time, where the interval rests on their number


class MedianTime(Fact):
    """When the risk reaches one half. None is not reached."""

    time: float | None
    ci: tuple[float | None, float | None]


# A curve is drawn while this many remain at risk, or a tenth of a small group.
FEW_AT_RISK = 10


def fewest_at_risk(n: float) -> int:
    return min(FEW_AT_RISK, math.ceil(n / 10))


class Curve(Fact):
    """Steps of the cumulative risk, thinned to what a figure can show."""

    times: list[float]
    risks: list[float]
    end: float
    at_risk: list[Count]  # people, at the outcome's `ticks`
    thins_at: float | None = None  # after this time, few remain at risk
    # The 95% limits of each of `risks`, or none at all.
    low: list[float] = []
    high: list[float] = []
    censored: list[float] = []  # the times of the marks

    def risk_at(self, time: float) -> float:
        return max(self.risks[: bisect_right(self.times, time)], default=0)


class ArmOutcome(Fact):
    """`n`, `events`, `competing`, `person_time` and `median_follow_up` count each person once.

    The rest is weighted.
    """

    n: Count
    mean: Value | None = None  # a mean, a risk, or events per unit of time
    sd: Value | None = None
    quartiles: tuple[Value, Value, Value] | None = None
    events: Count | None = None
    competing: Count | None = None
    person_time: float | None = None
    median_follow_up: float | None = None
    rate: Value | None = None  # of a survival outcome: events per unit of time
    median: MedianTime | None = None  # None with a competing event, or where it has no variance
    risks: list[Risk] = []
    restricted_mean: Value | None = None
    curve: Curve | None = None
    counts: list[Count] = []  # of each of the outcome's levels; people, like `n`
    shares: list[Value] = []


class SeedSpread(Fact):
    """The headline estimate when tied scores are broken in other random orders."""

    seeds: int
    low: float
    high: float
    significant: int | None = None  # in how many of the orders, by both interval and test


class OutcomeFacts(Named):
    """`unit` is the paper's unit of time for survival and count outcomes."""

    type: str
    traits: OutcomeTraits
    role: Literal["primary", "secondary", "negative_control"]
    methods: list[str]
    uncorrected: list[str] = []  # those of them that could not carry the design's bias correction
    before: list[ArmOutcome]  # by arm
    after: list[ArmOutcome]
    plain: list[ArmOutcome] = []  # in the matched sets, before a bias correction
    weighted: bool
    missing: list[Count]  # by arm, in the adjusted sample
    sets_dropped: Count = 0
    missing_with_primary: bool = (
        False  # nearly all who lack it had the primary event, and most others did not
    )
    balance_after_loss: dict[str, Difference] = {}
    levels: list[str] = []
    skewed: bool = False  # medians describe it better than means
    favorable: bool = False
    has_competing: bool = False
    competing_label: str | None = None
    times: list[float] = []
    main_time: float | None = None  # the one of `times` that stands for the outcome
    horizon: float | None = None
    ticks: list[float] = []
    median_follow_up: float | None = None
    follow_up_quartiles: tuple[float | None, float | None] | None = None  # None within is not reached
    tests: list[Test] = []
    overall: GroupTest | None = None  # of more than two groups
    crude_overall: GroupTest | None = None  # the same before the design, if the study asks for P values
    numbers_needed: list[NumberNeeded] = []
    inestimable: list[Inestimable] = []
    seed_spread: SeedSpread | None = None
    shift_keeps_ties: bool = False  # the Hodges-Lehmann estimate includes the pairs with no difference

    @property
    def model(self) -> str:
        """The key of the words for its regression."""
        return "rate" if self.traits.counted else self.traits.summary

    @property
    def scale(self) -> float:
        if self.horizon:
            return self.horizon / 10
        return first_spread([arm.sd for arm in arms] for arms in (self.before, self.after))

    def at_main_time(self, quantity: Quantity) -> bool:
        """False only for risks compared at another of `times`."""
        timed = quantity.time is not None and quantity.measure in ("risk_ratio", "risk_difference")
        return not timed or self.main_time in (None, quantity.time)

    @property
    def lost(self) -> Count:
        return sum(self.missing)

    @property
    def non_proportional(self) -> bool:
        return self.rejects("proportional_hazards")

    def rejects(self, test: str) -> bool:
        return any(t.name == test and t.p is not None and t.p < ALPHA for t in self.tests)
