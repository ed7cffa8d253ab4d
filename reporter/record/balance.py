"""Covariates by group, and how far the groups differ."""

import math
from collections.abc import Iterable
from typing import Literal

from reporter.record.base import Fact, Named
from reporter.record.ranges import Count, Value, ends, masked

# The quantiles that the record keeps: enough for quartiles, box plots and QQ plots, and no extremes.
PERCENTILES = (1, 2.5, *range(5, 100, 5), 97.5, 99)


class Summary(Fact):
    """One variable in one group. `n`, `missing` and `counts` are people; the rest is weighted."""

    n: Count
    missing: Count
    mean: Value | None = None
    sd: Value | None = None
    quantiles: list[Value] = []
    counts: list[Count] = []
    shares: list[Value] = []

    def percentile(self, percent: float) -> Value:
        return self.quantiles[PERCENTILES.index(percent)]


class Difference(Fact):
    """`smd` is None where it has no value; `disjoint` then tells total imbalance from a constant."""

    smd: Value | None
    disjoint: bool = False

    @property
    def defined(self) -> bool:
        return self.smd is not None or self.disjoint

    @property
    def size(self) -> float:
        """Of a masked difference, the least that it can be."""
        return math.inf if self.disjoint else float(ends(abs(self.smd or 0.0))[0])


class GroupTest(Fact):
    """That all the groups are alike in something. A name that starts with `robust` rests on the design's variance."""

    name: Literal[
        "welch",
        "rank_sum",
        "chi_square",
        "fisher",
        "fisher_simulated",
        "paired_t",
        "signed_rank",
        "mcnemar",
        "exact_mcnemar",
        "stuart_maxwell",
        "robust_means",
        "robust_ranks",
        "robust_shares",
        "robust_rates",
        "robust_logrank",
        "robust_gray",
    ]
    p: Value | None  # None where nothing varies
    contrasts: int = 1  # the degrees of freedom of the hypothesis


class Comparison(Difference):
    """Yang and Dalton's difference for several levels; the largest over pairs for several groups."""

    arms: list[Summary]
    level_smds: list[Value | None] = []
    variance_ratio: Value | None = None
    ks: Value | None = None
    pairs: list[Difference] = []  # of several groups: arm 1 less arm 0, 2 less 0, ..., 2 less 1, ...
    test: GroupTest | None = None
    overall: Summary | None = None  # of all the groups together, if the study asks


class Uncovered(Fact):
    """People of `arm` with values that nobody in `other` has: beyond `limit`, or at `level`."""

    arm: int
    other: int
    side: Literal["below", "above", "level"]
    limit: Value | None = None
    level: str | None = None
    n: Count
    of: Count


class VariableBalance(Named):
    kind: Literal["continuous", "binary", "categorical"]
    levels: list[str]
    yes_no: bool
    modeled: bool
    heading: str | None = None  # of its group of rows in the baseline table
    summary: Literal["mean", "median"] | None
    before: Comparison | None  # None if a group has no value at all
    after: Comparison | None
    uncorrected: Comparison | None = None  # in the matched sets, before a bias correction
    uncovered: list[Uncovered] = []
    by_stratum: list[Difference] = []
    # Arm 1 is those kept, arm 0 those lost: treated people at matching, and anyone for a missing covariate.
    unmatched: Comparison | None = None
    incomplete: Comparison | None = None

    @property
    def scale(self) -> float:
        return first_spread([arm.sd for arm in c.arms] for c in (self.before, self.after) if c)


class BalanceRow(Fact):
    variable: str
    level: str | None
    smd_before: Value | None
    smd_after: Value | None


class BalanceRule(Fact):
    threshold: float
    denominator: Literal["pooled", "pooled_before", "treated_before"]


def first_spread(samples: Iterable[list[Value | None]]) -> float:
    """The widest SD in the first sample that shows one. A variable's decimals follow from it."""
    widest = (max((sd for sd in sds if sd and not masked(sd)), default=0) for sds in samples)
    return next(filter(None, widest), 0)


def balance_rows(variables: list[VariableBalance]) -> list[BalanceRow]:
    """The flat view: one row for a variable, or for each level of a categorical one."""
    rows = []
    for v in variables:
        if v.kind == "categorical":
            before, after = (
                [None] * len(v.levels) if c is None else c.level_smds for c in (v.before, v.after)
            )
            rows += [
                BalanceRow(variable=v.name, level=level, smd_before=b, smd_after=a)
                for level, b, a in zip(v.levels, before, after, strict=True)
            ]
        else:
            level = v.levels[-1] if v.levels and not v.yes_no else None
            first, last = (None if c is None else c.smd for c in (v.before, v.after))
            rows.append(BalanceRow(variable=v.name, level=level, smd_before=first, smd_after=last))
    return rows
