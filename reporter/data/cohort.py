"""The typed people that an analysis sees."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from reporter.record.base import Named, Notice
from reporter.record.cohort import Flow

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]


@dataclass(frozen=True)
class Variable:
    """`values` holds numbers, or positions in `levels`; nan is missing.

    A binary variable has two levels. `yes_no` says that they only mean absent and present (0/1, no/yes),
    so that a table needs no row for the first.
    """

    name: str
    label: str
    kind: Literal["continuous", "binary", "categorical"]
    values: Floats
    levels: tuple[str, ...] = ()  # as printed, in declared or natural order; some may have no rows
    yes_no: bool = False
    unit: str | None = None
    in_text: str | None = None

    def take(self, rows: NDArray[Any]) -> "Variable":
        return replace(self, values=self.values[rows])


@dataclass(frozen=True)
class OutcomeColumn:
    """`values` is a measurement, a count, or 0/1 (2 for a competing event); nan if it or `time` is missing."""

    name: str
    label: str
    values: Floats
    time: Floats | None = None  # in the data's unit; days if it came from dates
    short: NDArray[np.bool_] | None = None  # no value, because follow-up did not reach `within` or `landmark`
    levels: tuple[str, ...] = ()  # if it has any, `values` are positions in them
    items: Floats | None = None  # of a scale: a column for each, after any reversal

    def take(self, rows: NDArray[Any]) -> "OutcomeColumn":
        time, short, items = (None if x is None else x[rows] for x in (self.time, self.short, self.items))
        return replace(self, values=self.values[rows], time=time, short=short, items=items)


@dataclass(frozen=True)
class Sampling:
    """Who came into the data together: in a cluster, or in a sampling unit of a survey."""

    unit: Ints  # of each person
    stratum: Ints  # of each unit
    sizes: Ints  # each stratum's units in the whole file, some of which may hold nobody here
    cluster: Named | None = None
    weights: Floats | None = None  # of each person in a survey
    by_person: bool = False  # the survey names no units, so each person is one

    @property
    def count(self) -> int:
        return len(self.stratum)

    @cached_property
    def relative(self) -> Floats:
        """The weights, scaled to a mean of 1."""
        return np.ones(len(self.unit)) if self.weights is None else self.weights / self.weights.mean()

    def take(self, rows: NDArray[Any]) -> "Sampling":
        return replace(
            self, unit=self.unit[rows], weights=None if self.weights is None else self.weights[rows]
        )

    def numbered(self, order: Ints) -> "Sampling":
        """People who are units are numbered in this order, so that the file's own never matters."""
        if not self.by_person:
            return self
        return replace(self, unit=np.argsort(order), stratum=self.stratum[self.unit[order]])


@dataclass(frozen=True)
class Cohort:
    """Rows stand in the order of their seeded random key, so position breaks every tie."""

    arm: Ints  # 0 is the comparison group, 1 the treated; further groups follow in declared order
    arm_values: tuple[str, ...]  # each arm's value in the treatment column
    treatment_label: str
    covariates: dict[str, Variable]  # modeled and balance-only, in the study's order
    outcomes: dict[str, OutcomeColumn]
    flow: Flow
    ids: NDArray[Any]  # the id column as text or, without one, row numbers in the data from 1
    score: Floats | None = None  # a supplied score, strictly between 0 and 1
    incomplete: "Cohort | None" = None  # those excluded for a missing covariate
    notices: list[Notice] = field(default_factory=list)
    exact: dict[str, Variable] = field(default_factory=dict)  # matched on, and no covariates
    described: dict[str, Variable] = field(default_factory=dict)
    measure: Variable | None = None  # the measurement by whose value people were put in groups
    sampling: Sampling | None = None
    ticks: list[float] | None = None  # of a subgroup's curves, which are marked as the whole cohort's are

    @property
    def tabulated(self) -> dict[str, Variable]:
        """All that tables describe by group."""
        return self.covariates | self.described | ({self.measure.name: self.measure} if self.measure else {})

    @property
    def survey_weights(self) -> Floats | None:
        """Scaled to a mean of 1."""
        return self.sampling.relative if self.sampling and self.sampling.weights is not None else None

    @property
    def weights(self) -> Floats:
        """What each person counts for before any design."""
        return self.sampling.relative if self.sampling else np.ones(len(self))

    def __len__(self) -> int:
        return len(self.arm)

    def sizes(self, rows: Any = slice(None)) -> list[int]:
        """The people in each arm, among these rows."""
        return list(np.bincount(self.arm[rows], minlength=len(self.arm_values)).tolist())

    def take(self, rows: NDArray[Any]) -> "Cohort":
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            taken = pool.map(lambda variable: variable.take(rows), self.covariates.values())
        return replace(
            self,
            arm=self.arm[rows],
            covariates=dict(zip(self.covariates, taken, strict=True)),
            outcomes={name: outcome.take(rows) for name, outcome in self.outcomes.items()},
            exact={name: variable.take(rows) for name, variable in self.exact.items()},
            described={name: variable.take(rows) for name, variable in self.described.items()},
            measure=self.measure and self.measure.take(rows),
            ids=self.ids[rows],
            sampling=self.sampling and self.sampling.take(rows),
            score=None if self.score is None else self.score[rows],
        )
