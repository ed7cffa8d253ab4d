"""The measurements that enter the model, and the visits at which they are reported."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from reporter.analysis.sample import Sample
from reporter.analysis.ticks import round_ticks
from reporter.data.cohort import Cohort, Variable
from reporter.data.longitudinal import Measurements
from reporter.errors import DataError, StudyError
from reporter.record.longitudinal import Completeness
from reporter.record.ranges import Count
from reporter.stats.arrays import Bools, Floats, Ints
from reporter.stats.mixed.correlation import MAX_VISITS
from reporter.study.longitudinal import BASELINE, LongitudinalStudy

MOST_SHARED = 40  # times at which most people were measured, which are visits however many
# The ratio of the groups' SDs from which intervals are robust, and the people that each group needs for that.
UNLIKE_SPREAD, FEWEST_FOR_SPREAD = 1.5, 15


@dataclass(frozen=True)
class Schedule:
    times: Floats
    kind: Literal["exact", "nearest", "none"]

    def nearest(self, time: Floats) -> Ints:
        """A time halfway between two visits counts toward the earlier."""
        return np.searchsorted((self.times[1:] + self.times[:-1]) / 2, time)


@dataclass(frozen=True)
class Rows:
    """Measurements by row of the sample and then by time, so that a reused control's appear in each set."""

    sample: Sample
    unit: Ints  # the row of the sample
    source: Ints  # the measurement
    usable: Ints  # the measurements that lack nothing, in the sample or not
    y: Floats  # as it is modeled
    added: int | None  # to the outcome, if `y` is the logarithm of that sum
    time: Floats  # as in the data; `variables` holds it centered
    center: float
    schedule: Schedule
    number: Ints  # the visit, as AR(1) and unstructured models count it
    numbered_in_turn: bool
    variables: dict[str, Variable]
    clusters: Ints | None  # by row of the sample
    robust: bool

    def unlogged(self, y: Any) -> Any:
        """A value or an array of them, on the outcome's own scale."""
        return y if self.added is None else np.exp(y) - self.added

    @cached_property
    def arm(self) -> Ints:
        return self.sample.arm[self.unit]

    @cached_property
    def weights(self) -> Floats:
        return self.sample.weights[self.unit]

    @cached_property
    def visit(self) -> Ints:
        return self.schedule.nearest(self.time)

    @cached_property
    def unlike_spread(self) -> bool:
        """Whether the groups vary so unequally about their own means that one variance cannot serve them all."""
        if self.robust or self.clusters is not None or np.bincount(self.sample.arm).min() < FEWEST_FOR_SPREAD:
            return False
        cell = self.arm * len(self.schedule.times) + self.visit
        size = np.bincount(cell)[cell]
        squares = np.square(self.y - np.bincount(cell, self.y)[cell] / size)
        variances = np.bincount(self.arm, squares) / np.maximum(np.bincount(self.arm, 1 - 1 / size), 1)
        return bool(variances.max() > UNLIKE_SPREAD**2 * variances.min() > 0)

    @cached_property
    def dropped_out(self) -> Bools:
        """By row of the sample."""
        return np.asarray(np.bincount(self.unit, self.visit == len(self.schedule.times) - 1) == 0)


def model_rows(study: LongitudinalStudy, cohort: Cohort, data: Measurements, sample: Sample) -> Rows:
    section, needed = study.longitudinal, study.models[0].columns
    variables = {name: v.take(data.person) for name, v in cohort.covariates.items()} | data.varying
    columns = [data.outcome, data.time, *(v for name, v in variables.items() if name in needed)]
    usable = np.flatnonzero(~np.any([np.isnan(column.values) for column in columns], axis=0))
    counts = np.bincount(data.person[usable], minlength=len(cohort))
    sample = sample.keeping((counts[sample.people] > 0) & (sample.weights > 0))
    _require_people(study, cohort, sample)
    sizes = counts[sample.people]
    unit = np.repeat(np.arange(len(sizes)), sizes)
    offsets = (np.cumsum(counts) - counts)[sample.people] - (np.cumsum(sizes) - sizes)
    source = usable[np.arange(len(unit)) + offsets[unit]]
    time = data.time.values[source]
    if sizes.max() < 2:
        raise DataError(
            f"Nobody has more than one usable measurement of {data.outcome.name}. Check longitudinal.subject; "
            "if each visit has a column of its own, list them under longitudinal.wide."
        )

    schedule = _schedule(study, time, sizes)
    number, in_turn = _visit_numbers(study, data, source, schedule, int(sizes.max()))
    variables = {name: variable.take(source) for name, variable in variables.items()}
    variables[data.time.name] = replace(data.time, values=time - section.time.center)
    if section.time.type == "categorical":
        levels = tuple(f"{t:.10g}" for t in schedule.times)
        visit = schedule.nearest(time).astype(float)
        variables[data.time.name] = replace(data.time, kind="categorical", values=visit, levels=levels)
    if study.treatment:
        name, arm = study.treatment.column, sample.arm[unit].astype(float)
        variables[name] = Variable(name, cohort.treatment_label, "categorical", arm, cohort.arm_values)
    for name in study.fixed_columns:
        if np.isnan(variables[name].values).any():
            raise StudyError(
                f"longitudinal.compare: {name} has missing values, so the models would be fitted to different "
                "measurements. Put it in the study's own model, and compare with a model that lacks it."
            )
    y, added = data.outcome.values[source], section.outcome.added
    if added is not None:
        y = np.log(y + added)
        if section.baseline_at is not None:
            baseline = variables[BASELINE]
            variables[BASELINE] = replace(baseline, values=np.log(baseline.values + added), unit=None)
    linear = section.outcome.type == "continuous"
    paired = linear and study.design is not None and study.design.plain_pairs
    return Rows(
        sample=sample,
        unit=unit,
        source=source,
        usable=usable,
        y=y,
        added=added,
        time=time,
        center=section.time.center,
        schedule=schedule,
        number=number,
        numbered_in_turn=in_turn,
        variables=variables,
        clusters=sample.sets if paired else None if data.clusters is None else data.clusters[sample.people],
        robust=not linear or (study.design is not None and not paired),
    )


def _require_people(study: LongitudinalStudy, cohort: Cohort, sample: Sample) -> None:
    for value, size in zip(cohort.arm_values, cohort.sizes(once_each(sample.people)), strict=True):
        if size < 2:
            where = f" in group {value}" if study.treatment else ""
            raise DataError(
                f"Fewer than 2 people{where} have a measurement of {study.longitudinal.outcome.column} "
                "with its time and covariates. Check the blank cells and the codes for missing."
            )


def once_each(places: Ints) -> Ints:
    """As `np.unique`, which takes ten times as long."""
    return np.flatnonzero(np.bincount(places))


def _by_arm(cohort: Cohort, people: Ints) -> list[Count]:
    return [*cohort.sizes(once_each(people))]


def _schedule(study: LongitudinalStudy, time: Floats, sizes: Ints) -> Schedule:
    """`time` holds each person's measurements in turn, and `sizes` how many those are."""
    section, distinct = study.longitudinal, np.unique(time)
    if section.visits:
        times = np.unique(section.visits)
        schedule = Schedule(times, "exact" if np.isin(distinct, times).all() else "nearest")
        if len(empty := np.delete(times, schedule.nearest(distinct))):
            raise StudyError(f"longitudinal.visits: no measurement lies nearest to {empty[0]:g}. Remove it.")
        return schedule
    shared = len(distinct) <= MOST_SHARED and np.median(sizes) >= len(distinct) / 2
    if section.wide or len(distinct) <= MAX_VISITS or shared:
        return Schedule(distinct, "exact")
    by_visit = any(model.correlation in ("general", "unstructured") for model in study.models)
    asked = section.pattern_mixture and "pattern_mixture" in section.model_fields_set
    if by_visit or asked or section.time.type == "categorical":
        raise StudyError(
            f"longitudinal.visits: {section.time.column} takes {len(distinct):,} values, but categorical time, "
            "an unstructured or general correlation and a pattern mixture need scheduled visits. List their times."
        )
    # A few late visits must not coarsen the steps, or the last times would pool most people's final visit.
    followed = np.quantile(np.maximum.reduceat(time, np.cumsum(sizes) - sizes), 0.75) - distinct[0]
    step = round_ticks(float(max(followed, np.ptp(distinct) / 2)))[1]
    multiples = np.arange(np.ceil(distinct[0] / step), np.floor(distinct[-1] / step) + 1)
    return Schedule((multiples * step).round(12) + 0.0, "none")


def _visit_numbers(
    study: LongitudinalStudy, data: Measurements, source: Ints, schedule: Schedule, most: int
) -> tuple[Ints, bool]:
    """A missed visit leaves a gap. With no times in common, only a row with a blank outcome can show one."""
    time = data.time.values
    if study.longitudinal.visits:
        return schedule.nearest(time[source]), False
    distinct = np.unique(time if study.longitudinal.wide else time[source])
    if schedule.kind == "exact" or len(distinct) <= 1.5 * most:
        return np.searchsorted(distinct, time[source]), False
    return source - np.searchsorted(data.person, data.person[source]), True


def completeness(cohort: Cohort, data: Measurements, entered: Sample, rows: Rows) -> Completeness:
    sample, people = rows.sample, np.flatnonzero(entered.person_weights)
    used = once_each(rows.source)
    sizes = np.bincount(data.person[used])
    sizes = sizes[sizes > 0]
    recorded = ~np.isnan(data.outcome.values) & np.isin(data.person, people)
    who, when = data.person[used], data.time.values[used]
    last = np.cumsum(sizes) - 1
    when = when[np.lexsort((when, who))]
    return Completeness(
        entered=_by_arm(cohort, people),
        analysed=_by_arm(cohort, sample.people),
        without_data=int((~np.isin(people, data.person[rows.usable])).sum()),
        dropouts=_by_arm(cohort, sample.people[rows.dropped_out]),
        observations=len(used),
        unusable=int(recorded.sum() - recorded[rows.usable].sum()),
        fewest=int(sizes.min()),
        most=int(sizes.max()),
        median=float(np.median(sizes)),
        follow_up=float(np.median(when[last] - when[last - sizes + 1])),
    )
