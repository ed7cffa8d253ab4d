"""Sensitivity and subgroup analyses of the primary outcome, and its sensitivity to unmeasured confounding."""

from typing import Literal

from reporter.record.balance import Difference
from reporter.record.base import Fact
from reporter.record.cohort import Criterion
from reporter.record.design import DesignFacts, ScoreFacts, TermFact
from reporter.record.effects import Effect, Inestimable
from reporter.record.g_methods import GMethodFacts
from reporter.record.ranges import Count


class Repeat(Fact):
    """The analysis run again. Its estimates are in `effects` under `analysis`, at most one for each group."""

    analysis: str
    failure: Literal["cohort", "design", "too_small"] | None = None
    eligible: list[Count] = []  # by arm
    analyzed: list[Count] = []  # by arm: in the adjusted sample, with the outcome
    events: list[Count] = []  # among those, if the outcome has events
    inestimable: list[Inestimable] = []
    imbalanced: list[str] = []
    largest: Difference | None = None  # None where there is no "after" sample
    bias_corrected: bool | None = None
    unreliable: bool = False  # as in DesignFacts
    # Where the score model had no fit: the levels that some group lacked, and the people left out for them.
    unshared: list[TermFact] = []
    left_out: Count = 0
    firth: bool = False  # the model still had none, and took Firth's penalty


class Sensitivity(Repeat):
    label: str
    changes: list[Literal["cohort", "score", "design"]]
    criteria: list[Criterion] = []  # beyond the study's own
    score: ScoreFacts | None = None
    design: DesignFacts | None = None
    g_methods: GMethodFacts | None = None
    identical: bool = False  # its change left the sample and the estimates as in the primary analysis


class Level(Repeat):
    level: str


class Interaction(Fact):
    """Among the levels that gave an estimate; ratios are compared on the log scale."""

    group: int
    statistic: float
    df: int
    p: float


class Subgroups(Fact):
    variable: str
    levels: list[Level]
    missing: Count  # people in no level
    fewest: int  # a level needs this many people in each group
    interactions: list[Interaction]


class EValue(Fact):
    effect: Effect
    conversion: Literal["none", "rare", "common", "standardized", "baseline_risk"]
    # What the conversion rests on: the highest risk in a group, the SD, or the comparison group's risk.
    basis: float | None
    risk_ratio: float
    estimate: float
    interval: float  # 1 if the interval includes the null


class Bound(Fact):
    gamma: float
    p_lower: float
    p_upper: float


class RosenbaumBounds(Fact):
    """One-sided, for the outcome (or its hazard) being `direction` among the treated."""

    test: Literal["signed_rank", "sign"]
    direction: Literal["higher", "lower"]
    pairs: Count  # those whose members differ
    bounds: list[Bound] = []
    # Where the upper bound reaches .05, and .025; None if it is already there without bias.
    gamma_one_sided: float | None = None
    gamma_two_sided: float | None = None


class Robustness(Fact):
    sensitivity: list[Sensitivity] = []
    subgroups: list[Subgroups] = []
    e_values: list[EValue] = []
    rosenbaum: RosenbaumBounds | None = None
