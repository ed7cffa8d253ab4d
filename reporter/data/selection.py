"""From a table to the cohort of one study, with every exclusion counted."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reporter.data.arrow import Mask
from reporter.data.cells import Cells
from reporter.data.cohort import Cohort, Floats, Ints, Variable
from reporter.data.conditions import apply_condition
from reporter.data.declared import places
from reporter.data.definitions import definitions
from reporter.data.derive.blank_dates import blank_dates
from reporter.data.derive.values import sound
from reporter.data.follow_up import Followed, before_landmark, strict_dates
from reporter.data.ordering import canonical_order, seeded_order
from reporter.data.outcomes import as_outcome, as_recorded
from reporter.data.sampling import read_sampling
from reporter.data.table import Table
from reporter.data.treatment import MISSING, OTHER, as_arms
from reporter.data.variables import as_numbers, as_strata, as_variable
from reporter.errors import DataError, DoubtfulData, ReporterError
from reporter.record.base import Notice
from reporter.record.cohort import Exclusion, Flow
from reporter.study.derive.syntax import same
from reporter.study.model import Study
from reporter.study.variables import Column

FEW_VALUES = 5
# Treatments that were not compared are named if they are so few, and each is so common that it is no stray note.
MOST_OTHERS, FEWEST_OF_OTHER = 3, 10


class Selection:
    """The rows still in, and why the others are not. Only rows still in can be at fault."""

    def __init__(self, table: Table, study: Study, rows: Ints) -> None:
        self.table, self.columns, self.study, self.rows = table, table.columns, study, rows
        self.exclusions: list[Exclusion] = []
        self.notices: list[Notice] = [*table.notices, *self.columns.notices]
        # For each exclusion that can befall a group: its rows, and those of them with no value to judge by.
        self.gone: dict[int, tuple[Ints, Ints]] = {}

    def exclude(self, exclusion: Exclusion, gone: Mask, unknown: Mask | None = None) -> None:
        """The masks are over the rows still in."""
        self.gone[len(self.exclusions)] = (
            self.rows[gone],
            self.rows[:0] if unknown is None else self.rows[unknown],
        )
        self.exclusions.append(exclusion)

    def cells(self, name: str) -> Cells:
        cells = self.columns.cells[name]
        return sound(cells if len(self.rows) == len(cells) else cells.take(self.rows))

    def settings(self, name: str) -> Column | None:
        """What the study says of this column as a covariate, as an outcome, or under `columns`."""
        described: list[tuple[str, Column]] = [*self.study.covariates.items()]
        for key, outcome in self.study.outcomes.items():
            if status := outcome.status(key):
                described.append((status, outcome.of_status()))
            described += [(item, outcome.of_items()) for item in outcome.items]
        described += [*self.study.described.items(), *self.study.columns.items()]
        positions = self.columns.positions
        return next(
            (c for key, c in described if same(key) == same(name) or positions.get(key) == positions[name]),
            None,
        )

    def apply_eligibility(self) -> None:
        for condition in self.study.eligibility:
            settings = self.settings(condition.column)
            cells = self.cells(condition.column).declaring_missing(settings.missing if settings else [])
            is_id = same(condition.column) == same(self.study.data.id or "")
            passes, exclusion, notices = apply_condition(cells, condition, settings, self.days, is_id)
            if not passes.any():
                raise DataError(
                    f"eligibility: none of the {len(passes):,} people left meets the criterion on "
                    f"{condition.column} ({exclusion.unknown:,} have no value). Check its values and unit."
                )
            self.exclude(exclusion, ~passes, cells.missing[cells.codes])
            self.rows = self.rows[passes]
            self.notices += notices

    def assign_arms(self) -> tuple[Ints, tuple[str, ...]]:
        cells = self.cells(self.study.treatment.column)
        arm, values, notices = as_arms(cells, self.study.treatment)
        self.notices += notices
        if missing := int((arm == MISSING).sum()):
            self.exclusions.append(Exclusion(reason="missing_treatment", n=missing))
        if other := int((arm == OTHER).sum()):
            codes = cells.codes[arm == OTHER]
            kinds, sizes = np.unique(codes, return_counts=True)
            named = len(kinds) <= MOST_OTHERS and sizes.min() >= FEWEST_OF_OTHER
            others = sorted(map(cells.value_labels.get, kinds.tolist(), cells.shown(kinds))) if named else []
            name = self.study.treatment.other_name
            self.exclusions.append(Exclusion(reason="other_treatment", n=other, values=others, name=name))
            # A warning goes into the record, so it must not quote a stray cell.
            if lone := int((cells.counts[codes] == 1).sum()):
                message = (
                    f"Values of {cells.name} that are each in a single row ({lone:,}) counted as another treatment. "
                    "Check for a slip of typing or a row of totals."
                )
                self.notices.append(Notice(code="lone_treatment", message=message))
        self.rows = self.rows[arm >= 0]
        return arm[arm >= 0], values

    def refuse_blank_dates(self, names: list[str]) -> None:
        if findings := list(blank_dates(names, self.columns, self.cells)):
            raise DoubtfulData(findings)

    def days(self, cells: Cells) -> Floats:
        """The other dates of the study may settle the order of day and month."""
        others = [self.columns.cells[name] for name in self.columns.dates if name != cells.name]
        return strict_dates(cells, others, self.study.data.date_order).values

    def apply_landmark(self, arm: Ints) -> Ints:
        """Before the design, so that it balances the very people who are compared."""
        if self.columns.landmark is None:
            return arm
        name, outcome = self.columns.landmark
        status, time, _ = as_recorded(name, outcome, self.cells, self.study.data.date_order)
        assert time is not None
        early, unknown = before_landmark(Followed(status, time), outcome), np.isnan(status)
        had, left = early & (status > 0), early & (status == 0)
        self.exclude(Exclusion(reason="landmark_event", n=int(had.sum())), had)
        self.exclude(Exclusion(reason="landmark_censored", n=int(left.sum())), left)
        self.exclude(Exclusion(reason="landmark_unknown", n=int(unknown.sum())), unknown)
        kept = ~early & ~unknown
        if not kept.any():
            raise DataError(
                f"outcomes.{name}.landmark: nobody was followed for more than {outcome.landmark:g} "
                f"{outcome.time_unit}. Check its unit."
            )
        self.rows = self.rows[kept]
        return arm[kept]


def select(table: Table, study: Study, *, keep_incomplete: bool = False, grouped: bool = True) -> Cohort:
    """`keep_incomplete` keeps people with a missing covariate. Unless `grouped`, all are in one arm."""
    selection = Selection(table, study, np.arange(len(table)))
    selection.apply_eligibility()
    selection.refuse_blank_dates([study.treatment.column])
    arm, values = selection.assign_arms() if grouped else (np.zeros(len(selection.rows), np.intp), ("all",))
    arm = selection.apply_landmark(arm)
    statuses = (outcome.status(name) for name, outcome in study.outcomes.items() if table.has_outcomes)
    described = study.described if table.has_outcomes else ()
    selection.refuse_blank_dates([*study.covariates, *filter(None, statuses), *described])
    cohort = _typed(selection, arm, values)
    canonical = canonical_order(_sort_keys(cohort, selection), len(cohort))
    incomplete, by_variable = (
        (np.zeros(len(cohort), bool), {}) if keep_incomplete else _incomplete(cohort, selection)
    )
    if by_variable:
        dropped = Exclusion(reason="missing_covariates", n=int(incomplete.sum()), by_variable={**by_variable})
        selection.exclude(dropped, incomplete)
    flow = Flow(
        read=len(table),
        exclusions=selection.exclusions,
        analysed=int((~incomplete).sum()),
        definitions=definitions(selection.columns, study, cohort, ~incomplete),
    )
    flow = _by_group(flow, selection, cohort) if study.flow_by_group and grouped else flow
    cohort = replace(cohort, flow=flow, sampling=cohort.sampling and cohort.sampling.numbered(canonical))
    kept = cohort.take(seeded_order(canonical[~incomplete[canonical]], study.seed))
    _refuse_small_groups(kept)
    left_out = (
        cohort.take(seeded_order(canonical[incomplete[canonical]], study.seed)) if by_variable else None
    )
    return replace(kept, incomplete=left_out, notices=selection.notices)


def _by_group(flow: Flow, selection: Selection, cohort: Cohort) -> Flow:
    """The treatment is otherwise read only in the eligible rows."""
    treatment = selection.study.treatment
    needs = "flow_by_group: the treatment must be clear in the excluded rows too."
    try:
        arm = as_arms(sound(selection.columns.cells[treatment.column]), treatment)[0]
    except ReporterError as error:
        raise DataError(f"{needs} {error}") from error
    if not np.array_equal(arm[selection.rows], cohort.arm):
        raise DataError(f"{needs} Give both treatment.treated and treatment.control.")

    def counts(arms: Ints) -> list[int]:
        return list(np.bincount(arms[arms >= 0], minlength=len(cohort.arm_values)).tolist())

    steps = list(flow.exclusions)
    for index, (gone, unknown) in selection.gone.items():
        update = {"by_arm": counts(arm[gone]), "unknown_by_arm": counts(arm[unknown])}
        steps[index] = steps[index].model_copy(update=update)
    return flow.model_copy(update={"exclusions": steps, "read_by_arm": counts(arm)})


def _typed(selection: Selection, arm: Ints, arm_values: tuple[str, ...]) -> Cohort:
    study, errors = selection.study, list[ReporterError]()
    covariates, outcomes, score = {}, {}, None

    def variable(name: str) -> tuple[Variable, list[Notice]]:
        covariate = study.covariates[name]
        return as_variable(selection.cells(name).declaring_missing(covariate.missing), covariate)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = {name: pool.submit(variable, name) for name in study.covariates}
    for name, job in jobs.items():
        with _collecting(errors):
            covariates[name], notices = job.result()
            selection.notices += notices
    for name, outcome in study.outcomes.items() if selection.table.has_outcomes else ():
        with _collecting(errors):
            outcomes[name], notices = as_outcome(name, outcome, selection.cells, study.data.date_order)
            selection.notices += notices
    described = {}
    for title, table in study.describe.items() if selection.table.has_outcomes else ():
        for name, own in table.items():
            with _collecting(errors):
                cells, named = selection.cells(name), selection.columns.named[same(name)]
                shared = {
                    key: getattr(own, key) or getattr(named, key) for key in ("label", "unit", "in_text")
                }
                described[name], notices = as_variable(
                    cells.declaring_missing(own.missing), own.model_copy(update=shared), f"describe.{title}"
                )
                selection.notices += notices
    if study.score.column:
        with _collecting(errors):
            score = _score(selection.cells(study.score.column))
    if errors:
        doubts = [error for error in errors if isinstance(error, DoubtfulData)]
        if len(doubts) == len(errors):
            raise DoubtfulData(found for doubt in doubts for found in doubt.findings)
        raise (DataError if doubts else type(errors[0]))("\n".join(dict.fromkeys(map(str, errors))))
    return Cohort(
        arm=arm,
        arm_values=arm_values,
        treatment_label=study.treatment.label or selection.columns.named[same(study.treatment.column)].label,
        covariates=covariates,
        outcomes=outcomes,
        flow=Flow(read=len(selection.table), exclusions=selection.exclusions, analysed=len(arm)),
        ids=selection.table.ids[selection.rows],
        score=score,
        exact={
            name: as_strata(selection.cells(name), selection.columns.named[same(name)])
            for name in study.design.exact
            if name not in study.covariates
        },
        described=described,
        measure=_measure(selection),
        sampling=read_sampling(study, selection.columns, selection.rows, selection.cells),
    )


def _measure(selection: Selection) -> Variable | None:
    """Unless a table has it already, or it has so few values that the groups' definitions give them."""
    columns, study = selection.columns, selection.study
    exposure = columns.derivations.get(same(study.treatment.column))
    named = exposure and exposure.measure
    if not named or same(named.name) in map(same, [*study.covariates, *study.described]):
        return None
    name = next(name for name in columns.cells if same(name) == same(named.name))
    codes = [code for place in places(study).get(same(name), ()) for code in place.settings.missing]
    values = as_numbers(selection.cells(name).declaring_missing(codes))
    if len(np.unique(values)) <= FEW_VALUES:
        return None
    return Variable(named.name, named.label, "continuous", values, unit=named.unit, in_text=named.in_text)


@contextmanager
def _collecting(errors: list[ReporterError]) -> Iterator[None]:
    try:
        yield
    except ReporterError as error:
        errors.append(error)


def _score(cells: Cells) -> Floats:
    score = as_numbers(cells)
    way_out = "A propensity score is a probability above 0 and below 1; give it unrounded."
    cells.refuse_rows((score <= 0) | (score >= 1), "has scores out of range", way_out)
    return score


def _sort_keys(cohort: Cohort, selection: Selection) -> Iterator[NDArray[Any]]:
    if selection.table.id_ranks is not None:
        yield selection.table.id_ranks[selection.rows]
        return
    modeled = selection.study.modeled
    yield cohort.arm
    yield from (cohort.covariates[name].values for name in modeled)
    if cohort.score is not None:
        yield cohort.score
    yield from (variable.values for variable in _matched_on(cohort, selection.study))
    for outcome in cohort.outcomes.values():
        yield outcome.values
        if outcome.time is not None:
            yield outcome.time
        if outcome.items is not None:
            yield from outcome.items.T
    yield from (variable.values for name, variable in cohort.covariates.items() if name not in modeled)
    yield from (variable.values for variable in cohort.described.values())
    if sampling := cohort.sampling:
        yield sampling.stratum[sampling.unit] if sampling.by_person else sampling.unit
        if sampling.weights is not None:
            yield sampling.weights
    if cohort.measure:
        yield cohort.measure.values


def _matched_on(cohort: Cohort, study: Study) -> list[Variable]:
    """Beside the covariates of the score."""
    known, names = cohort.covariates | cohort.exact, (*study.design.exact, *study.design.calipers)
    return [known[name] for name in names if name in known and name not in study.modeled]


def _incomplete(cohort: Cohort, selection: Selection) -> tuple[Mask, dict[str, int]]:
    needed = [
        (name, cohort.covariates[name].label, cohort.covariates[name].values)
        for name in selection.study.modeled
    ]
    needed += [(v.name, v.label, v.values) for v in _matched_on(cohort, selection.study)]
    if (name := selection.study.score.column) and cohort.score is not None:
        needed.append((name, selection.columns.cells[name].label, cohort.score))
    incomplete, by_variable = np.zeros(len(cohort), dtype=bool), dict[str, int]()
    for name, label, values in needed:
        missing = np.isnan(values)
        if missing.any():
            by_variable[f"{label} ({name})" if label in by_variable else label] = int(missing.sum())
            incomplete |= missing
    return incomplete, by_variable


def _refuse_small_groups(cohort: Cohort) -> None:
    sizes = cohort.sizes()
    if min(sizes) >= 2:
        return
    groups = " and ".join(
        f'"{value}" for {f"{size:,}" if size else "nobody"}'
        for value, size in zip(cohort.arm_values, sizes, strict=True)
    )
    losses = []
    for exclusion in cohort.flow.exclusions:
        detail = [f"{label} {count:,}" for label, count in exclusion.by_variable.items()]
        detail += [exclusion.criterion.variable] if exclusion.criterion else []
        reason = exclusion.reason.replace("_", " ") + (f" ({', '.join(detail)})" if detail else "")
        losses.append(f"{exclusion.n:,} {reason}")
    raise DataError(
        f"Each group needs at least 2 people, but {cohort.treatment_label} is {groups}. "
        f"Excluded from {cohort.flow.read:,} rows: {'; '.join(losses) or 'none'}. "
        "Check the treatment's values, the criteria and the blank cells."
    )
