"""How far the groups differ on each covariate, before and after the design."""

import math
from dataclasses import replace
from itertools import combinations, permutations
from typing import Any, Literal

import numpy as np

from reporter.analysis.design import Designed
from reporter.analysis.sample import Sample
from reporter.data.cohort import Cohort, Variable
from reporter.record.balance import PERCENTILES, Comparison, Difference, Summary, Uncovered, VariableBalance
from reporter.stats.arrays import Floats, Ints
from reporter.stats.balance import Weighted, ks_distance, share_covariance, standardized, yang_dalton
from reporter.study.model import Study
from reporter.study.variables import Covariate

SKEWED = 1.0
# Of more groups, no page holds each pair's difference or each group's score.
MOST_GROUPS_APART = 4
# People outside the other group's range are reported from this weighted share of their group...
UNCOVERED_SHARE = 0.02
# ...if so many extremes would fall in one group by chance less often than this.
UNCOVERED_CHANCE = 0.001


class Groups:
    """The people of each arm who carry weight."""

    def __init__(self, arm: Ints, weights: Floats | None = None, arms: int | None = None) -> None:
        weights = np.ones(len(arm)) if weights is None else weights
        self.rows = [np.flatnonzero((arm == a) & (weights > 0)) for a in range(arms or int(arm.max()) + 1)]
        self.weights = [weights[rows] for rows in self.rows]

    def among(self, people: Ints) -> "Groups":
        """For groups that were formed from these people alone: their rows in the whole cohort."""
        self.rows = [people[rows] for rows in self.rows]
        return self

    def split(self, values: Floats) -> list[Weighted] | None:
        """None if a group has no value."""
        parts = []
        for rows, weights in zip(self.rows, self.weights, strict=True):
            x = values[rows]
            seen = ~np.isnan(x)
            parts.append(Weighted(x, weights) if seen.all() else Weighted(x[seen], weights[seen]))
        return parts if all(len(part.values) for part in parts) else None


class Scale:
    """Standardized differences of one variable. With `fixed`, those groups give the denominator."""

    def __init__(self, variable: Variable, fixed: list[Weighted] | None = None, treated_only: bool = False):
        self.variable, self.fixed, self.treated_only = variable, fixed, treated_only

    def differences(self, parts: list[Weighted]) -> tuple[float, list[float]]:
        """The variable's difference and each level's. With more than two groups, the largest of any pair."""
        pairs = [self.between(parts, b, a) for a, b in combinations(range(len(parts)), 2)]
        overall, *levels = np.fmax.reduce(np.abs(pairs)) if len(pairs) > 1 else pairs[0]
        return overall, levels

    def between(self, parts: list[Weighted], a: int, b: int) -> list[float]:
        spread = self.fixed or parts
        scaled_by = [spread[a]] if self.treated_only else [spread[a], spread[b]]
        if self.variable.kind == "continuous":
            return [
                standardized(parts[a].mean - parts[b].mean, float(np.mean([p.variance for p in scaled_by])))
            ]
        size = len(self.variable.levels)
        gap = parts[a].shares(size) - parts[b].shares(size)
        covariance = np.mean([share_covariance(p.shares(size)) for p in scaled_by], axis=0)
        levels = [standardized(g, v) for g, v in zip(gap, np.diag(covariance), strict=True)]
        return [levels[-1] if self.variable.kind == "binary" else yang_dalton(gap, covariance), *levels]


def scale_of(study: Study, variable: Variable, before: Groups) -> Scale:
    denominator = study.balance.denominator
    fixed = None if denominator == "pooled" else before.split(variable.values)
    return Scale(variable, fixed, denominator == "treated_before")


def _finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def difference(scale: Scale, groups: Groups) -> Difference:
    parts = groups.split(scale.variable.values)
    return _as_difference(scale.differences(parts)[0] if parts else math.nan)


def _as_difference(smd: float) -> Difference:
    return Difference(smd=_finite(smd), disjoint=math.isinf(smd))


def differences(designed: Designed, sample: Sample) -> dict[str, Difference]:
    """One value for each covariate in this sample: the one that decides "imbalanced"."""
    cohort = designed.cohort
    before, after = Groups(cohort.arm, cohort.weights), Groups(cohort.arm, sample.person_weights)
    return {
        name: difference(scale_of(designed.study, v, before), after) for name, v in cohort.covariates.items()
    }


def compare(scale: Scale, groups: Groups) -> Comparison | None:
    variable = scale.variable
    parts = groups.split(variable.values)
    if parts is None:
        return None
    smd, levels = scale.differences(parts)
    spread: dict[str, Any] = {}
    if variable.kind == "continuous":
        variances = [part.variance for part in parts]
        top, bottom = variances[::-1] if len(parts) == 2 else (max(variances), min(variances))
        spread["variance_ratio"] = top / bottom if bottom else None
        spread["ks"] = max(ks_distance(a, b) for a, b in combinations(parts, 2))
    pairs = combinations(range(len(parts)), 2) if 2 < len(parts) <= MOST_GROUPS_APART else ()
    return Comparison(
        pairs=[_as_difference(scale.between(parts, b, a)[0]) for a, b in pairs],
        smd=_finite(smd),
        disjoint=math.isinf(smd),
        level_smds=[_finite(level) for level in levels],
        arms=[
            summarize_group(variable, part, len(rows)) for part, rows in zip(parts, groups.rows, strict=True)
        ],
        **spread,
    )


def summarize_group(variable: Variable, part: Weighted, people: int) -> Summary:
    n, levels = len(part.values), len(variable.levels)
    if variable.kind != "continuous":
        return Summary(
            n=n, missing=people - n, counts=list(part.counts(levels)), shares=part.shares(levels).tolist()
        )
    quantiles = part.quantiles(np.array(PERCENTILES) / 100).tolist()
    sd = math.sqrt(part.variance) if n > 1 else None
    return Summary(n=n, missing=people - n, mean=part.mean, sd=sd, quantiles=quantiles)


def uncovered(variable: Variable, groups: Groups) -> list[Uncovered]:
    """Values that one group has and another lacks: equal means can hide them, and no design can mend them."""
    parts = groups.split(variable.values) or []
    found = []
    for (arm, own), (other, theirs) in permutations(enumerate(parts), 2):
        regions: list[tuple[dict[str, Any], Any]]
        if variable.kind == "continuous":
            low, high = theirs.values.min(), theirs.values.max()
            regions = [
                ({"side": "below", "limit": low}, own.values < low),
                ({"side": "above", "limit": high}, own.values > high),
            ]
        else:
            lacking = [code for code, n in enumerate(theirs.counts(len(variable.levels))) if not n]
            regions = [({"side": "level", "level": variable.levels[c]}, own.values == c) for c in lacking]
        size = len(own.values)
        for where, inside in regions:
            n, share = int(inside.sum()), own.weights[inside].sum() / own.weights.sum()
            if share >= UNCOVERED_SHARE and (size / (size + len(theirs.values))) ** n < UNCOVERED_CHANCE:
                found.append(Uncovered(arm=arm, other=other, n=n, of=size, **where))
    return found


def summarized_by(values: Floats) -> Literal["mean", "median"]:
    centred = values[~np.isnan(values)]
    centred = centred - centred.mean() if len(centred) else centred
    squares = centred * centred
    skewed = abs(float(squares @ centred)) * math.sqrt(len(centred)) > SKEWED * float(squares.sum()) ** 1.5
    return "median" if skewed else "mean"


def _shown_by(values: Floats) -> Literal["mean", "median"]:
    """A median says nothing where most people have the same value, and the next quarter hardly more."""
    if summarized_by(values) == "mean":
        return "mean"
    low, median, high = np.nanpercentile(values, (25, 50, 75))
    return "mean" if low == median and high in (median, median + 1) else "median"


def describe(variable: Variable, spec: Covariate, **comparisons: Any) -> VariableBalance:
    return VariableBalance(
        name=variable.name,
        label=variable.label,
        in_text=variable.in_text,
        unit=variable.unit,
        kind=variable.kind,
        levels=list(variable.levels),
        yes_no=variable.yes_no,
        modeled=spec.role == "confounder",
        heading=spec.heading,
        summary=(spec.summary or _shown_by(variable.values)) if variable.kind == "continuous" else None,
        **comparisons,
    )


def described_variable(designed: Designed, variable: Variable, spec: Covariate) -> VariableBalance:
    """Of one that took no part in the design."""
    cohort = designed.cohort
    before, after = Groups(cohort.arm, cohort.weights), Groups(cohort.arm, designed.sample.person_weights)
    scale = scale_of(designed.study, variable, before)
    later = _as_recorded(scale, after) if designed.facts.balances else None
    aside = spec.model_copy(update={"role": "balance_only"})
    return describe(variable, aside, before=_as_recorded(scale, before), after=later)


def _as_recorded(scale: Scale, groups: Groups) -> Comparison:
    """What only one group has, such as conversion to open surgery, is still described in that group."""
    if found := compare(scale, groups):
        return found
    arms = []
    for rows, weights in zip(groups.rows, groups.weights, strict=True):
        values = scale.variable.values[rows]
        part = Weighted(values[~np.isnan(values)], weights[~np.isnan(values)])
        empty = Summary(n=0, missing=len(rows))
        arms.append(summarize_group(scale.variable, part, len(rows)) if len(part.values) else empty)
    return Comparison(smd=None, arms=arms)


Baseline = dict[str, Comparison | None]


def baseline(cohort: Cohort, study: Study) -> Baseline:
    """Each covariate before any design."""
    before = Groups(cohort.arm, cohort.weights)
    return {name: compare(scale_of(study, v, before), before) for name, v in cohort.covariates.items()}


def balance_table(designed: Designed, at_first: Baseline | None = None) -> list[VariableBalance]:
    cohort, sample, facts = designed.cohort, designed.sample, designed.facts
    at_first = at_first or baseline(cohort, designed.study)
    before, after = Groups(cohort.arm, cohort.weights), Groups(cohort.arm, sample.person_weights)
    matched = Groups((sample.person_weights > 0).astype(np.intp), cohort.weights * (cohort.arm == 1), arms=2)
    strata = []
    if facts.strata:
        assert sample.sets is not None
        ordered = sample.people[np.argsort(sample.sets, kind="stable")]
        members = np.split(ordered, np.cumsum(np.bincount(sample.sets))[:-1])
        strata = [Groups(cohort.arm[people], cohort.weights[people]).among(people) for people in members]
    plain = None if sample.tilt is None else Groups(cohort.arm, sample.untilted().person_weights)
    lost = cohort.incomplete
    complete = None
    if lost:
        # Each side's weights are scaled apart, which changes none of its summaries.
        complete = Groups(
            np.repeat([1, 0], [len(cohort), len(lost)]), np.append(cohort.weights, lost.weights)
        )
    table, two = [], len(cohort.arm_values) == 2
    for name, variable in cohort.covariates.items():
        spec, scale = designed.study.covariates[name], scale_of(designed.study, variable, before)
        incomplete = None
        if lost and complete:
            joined = replace(variable, values=np.concatenate([variable.values, lost.covariates[name].values]))
            incomplete = compare(Scale(joined), complete)
        table.append(
            describe(
                variable,
                spec,
                before=at_first[name],
                after=compare(scale, after) if facts.balances else None,
                uncorrected=plain and compare(scale, plain),
                uncovered=uncovered(variable, after if facts.balances else before),
                by_stratum=[difference(scale, stratum) for stratum in strata],
                unmatched=compare(Scale(variable), matched) if facts.matching and two else None,
                incomplete=incomplete,
            )
        )
    return table
