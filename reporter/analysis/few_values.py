"""Finds the numeric columns whose summaries would give away a small count.

With values of 0, 1 and 2, the size of a group and its mean and SD are three equations in three counts.
"""

from collections.abc import Iterator, Sequence
from dataclasses import astuple
from functools import lru_cache

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp

from reporter.analysis.design import Designed
from reporter.analysis.effects import observe
from reporter.analysis.sample import Sample
from reporter.data.cohort import Cohort
from reporter.record.exposure import Exposure, Exposures, Samples
from reporter.stats.arrays import Bools, Floats, Ints

# A reader is taken to know the values of a column that has no more, such as a score from 0 to 10.
FEW_VALUES = 12
QUARTILES = (0.25, 0.5, 0.75)
SEARCH_NODES = 2000


def exposures(designs: Sequence[Designed], limit: int) -> Exposures:
    """Under imputation, the worst over the data sets."""
    covariates = [
        covariate_exposures(d.cohort, d.sample if d.facts.balances else None, limit) for d in designs
    ]
    outcomes = [_outcomes(designed, limit) for designed in designs]
    return Exposures(_worst(covariates), _worst(outcomes))


def _worst(found: list[dict[str, Samples]]) -> dict[str, Samples]:
    return {
        name: Samples(*map(max, zip(*(astuple(one[name]) for one in found), strict=True)))
        for name in found[0]
    }


def covariate_exposures(cohort: Cohort, sample: Sample | None, limit: int) -> dict[str, Samples]:
    kept = np.ones(len(cohort), bool) if sample is None else sample.person_weights > 0
    found = {}
    for name, variable in cohort.tabulated.items():
        if variable.kind == "continuous":
            excluded = cohort.incomplete.covariates.get(name) if cohort.incomplete else None
            lost = excluded.values if excluded else np.empty(0)
            column = Column(np.concatenate([variable.values, lost]), limit)
            found[name] = column.samples(variable.values, cohort.arm, kept, lost)
    return found


def _outcomes(designed: Designed, limit: int) -> dict[str, Samples]:
    found, arm = {}, designed.cohort.arm
    for name, spec in designed.study.outcomes.items():
        if spec.traits.holds != "event":
            data = observe(designed, name)
            column = Column(data.values, limit, shows_spread=spec.traits.summary == "mean")
            found[name] = column.samples(data.values, arm, data.sample.person_weights > 0, np.empty(0))
    return found


class Column:
    def __init__(self, values: Floats, limit: int, shows_spread: bool = True) -> None:
        distinct = np.unique(values[~np.isnan(values)])
        self.values = distinct if len(distinct) <= FEW_VALUES else None
        self.limit, self.shows_spread = limit, shows_spread

    def samples(self, values: Floats, arm: Ints, kept: Bools, incomplete: Floats) -> Samples:
        """Before less after describes those left out, so they are a sample too."""
        groups = [(values[(arm == a) & kept], values[(arm == a) & ~kept]) for a in np.unique(arm)]
        after = max(self.exposure(inside) for inside, _ in groups)
        before = after
        if after < Exposure.SOLVED and not kept.all():
            before = max(self.exposure(*parts) for parts in groups)
        few = self.values is not None
        return Samples(before, after, self.exposure(incomplete), few, self._lopsided(values[kept]))

    def exposure(self, *parts: Floats) -> Exposure:
        """Of a sample and, if there is a second part, of the larger one that holds both."""
        parts = tuple(part[~np.isnan(part)] for part in parts)
        if any(map(self._lopsided, parts)):
            return Exposure.SOLVED
        if self.values is None:
            return Exposure.NONE
        counts = tuple(tuple(int((part == value).sum()) for value in self.values) for part in parts)
        if not any(0 < n < self.limit for part in counts for n in part):
            return Exposure.NONE
        solved = self.shows_spread and _solvable(tuple(self.values), counts, self.limit)
        return Exposure.SOLVED if solved else Exposure.RARE

    def _lopsided(self, values: Floats) -> bool:
        """All but a few people have one value, so the mean and SD describe those few."""
        counts = np.unique(values[~np.isnan(values)], return_counts=True)[1]
        most = counts.max(initial=0)
        return bool(most >= self.limit and 0 < counts.sum() - most < self.limit)


@lru_cache(maxsize=256)
def _solvable(values: tuple[float, ...], parts: tuple[tuple[int, ...], ...], limit: int) -> bool:
    """False only if, for each small count, other counts are found that differ in it and have the same summaries."""
    counts = np.array(parts)
    rules = _same_summaries(np.array(values), counts)
    true = counts.ravel()
    unsettled = (true > 0) & (true < limit)
    while unsettled.any():
        cell = int(unsettled.argmax())
        change = next(_changes(true, cell, rules), None)
        if change is None:
            return True
        unsettled &= change == 0
    return False


def _changes(true: Ints, cell: int, rules: LinearConstraint) -> Iterator[Floats]:
    for side in ((1, true.sum()), (-true[cell], -1)):
        low, high = -true, np.full(len(true), true.sum())
        low[cell], high[cell] = side
        found = milp(
            np.zeros(len(true)),
            constraints=rules,
            integrality=np.ones(len(true)),
            bounds=Bounds(low, high),
            options={"node_limit": SEARCH_NODES},
        )
        if found.x is not None:
            yield found.x.round()


def _same_summaries(values: Floats, counts: Ints) -> LinearConstraint:
    """On changes to the counts: each part keeps its size, sum and sum of squares, and each sample its quartiles."""
    steps = (values - values[0]) / np.diff(values).min(initial=np.inf)
    rows = list(np.kron(np.eye(len(counts)), [steps**0, steps, steps**2]))
    low, high = [0.0] * len(rows), [0.0] * len(rows)
    for included in np.tri(len(counts)):
        below = np.cumsum(included @ counts)
        places = np.array(QUARTILES) * below[-1]
        # A quartile is the value of one person or the midpoint of two, who keep their values while these bounds hold.
        people = np.concatenate([np.ceil(places) - 1, np.floor(places)])
        for up_to, n in zip(np.tri(len(values)), below, strict=True):
            rows.append(np.kron(included, up_to))
            low.append(people[people < n].max(initial=-1) + 1 - n)
            high.append(people[people >= n].min(initial=np.inf) - n)
    return LinearConstraint(np.array(rows), low, high)
