"""The check of a whole study: which columns it uses, in which rows, and for what."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from reporter.data.check import blanks, follow_up, rules
from reporter.data.check.use import Role, Use
from reporter.data.cohort import Ints
from reporter.data.declared import places
from reporter.data.outcomes import as_outcome, columns_of
from reporter.data.selection import _Selection, select
from reporter.data.table import Table, open_table
from reporter.data.text import fold
from reporter.errors import BadCells, DoubtfulData, ReporterError
from reporter.finding import Answer, Finding, Setting
from reporter.study.model import Study
from reporter.study.outcomes import Dates, Outcome
from reporter.study.population import Condition
from reporter.study.variables import Column


def read_table(study: Study, folder: Path, frame: Any = None, *, outcomes: bool = True) -> Table:
    """Reads the data file, or else the DataFrame `frame`, and checks it."""
    table = open_table(study, folder, frame, outcomes=outcomes)
    check = Check(table, study)
    check.stop(check.findings())
    for variant in study.sensitivity:
        check.refuse_bad_cells(variant.eligibility)
    if study.missing_covariates == "impute" or (study.rationale and study.rationale.basis == "association"):
        return table
    lost = blanks.lost_to_blanks([check.covariates[name] for name in study.modeled], can_impute=True)
    return replace(table, notices=[*table.notices, *lost])


class Check:
    def __init__(self, table: Table, study: Study, *, grouped: bool = True) -> None:
        self.table, self.study, self.grouped = table, study, grouped
        self.places = places(study)
        self.rows = self.eligible = np.arange(len(table))  # those still in, and those who met the criteria
        self.covariates: dict[str, Use] = {}

    def findings(self) -> list[Finding]:
        study = self.study
        found = [*self.table.findings, *self._criteria()]
        self.eligible, arm = self.rows, None
        if self.grouped:
            found += rules.of_column(self._treatment(), study.data)
            arm = self._keep_the_groups()
        for name, covariate in study.covariates.items():
            use = self.covariates[name] = self.use(name, "covariate", ("covariates", name), covariate)
            found += rules.of_column(use, study.data, arm)
        for use in self._others():
            found += rules.of_column(use, study.data)
        for name, outcome in study.outcomes.items() if self.table.has_outcomes else ():
            found += self._outcome(name, outcome)
        found += _same_labels(self.covariates.values())
        # A column with several uses is asked about once.
        return list({(f.kind, f.column and fold(f.column)): f for f in reversed(found)}.values())[::-1]

    def stop(self, findings: list[Finding]) -> None:
        """Raises, if there are findings, with whatever would have stopped the other columns next."""
        if not findings:
            return
        study, doubted = self.study, {each.column for each in findings}
        shared = {study.treatment.column, *(condition.column for condition in study.eligibility)}
        if not doubted & {*shared, *self.table.inputs}:
            outcomes = {n: o for n, o in study.outcomes.items() if not doubted & set(columns_of(n, o))}
            covariates = {name: each for name, each in study.covariates.items() if name not in doubted}
            rest = study.model_copy(update={"covariates": covariates, "outcomes": outcomes})
            try:
                select(self.table, rest, keep_incomplete=True, grouped=self.grouped)
            except DoubtfulData as error:
                findings += error.findings
            except ReporterError as error:
                findings += [Finding("refused", None, line) for line in str(error).splitlines()]
        raise DoubtfulData(findings)

    def refuse_bad_cells(self, conditions: Sequence[Condition]) -> None:
        """A sensitivity analysis that fails is reported in the record, where no cell may be quoted."""
        try:
            self._passing(self.eligible, conditions)
        except (BadCells, DoubtfulData):
            raise
        except ReporterError:
            pass

    def use(
        self,
        name: str,
        role: Role,
        path: tuple[str, ...] = (),
        settings: Column | None = None,
        named: Iterable[str] = (),
    ) -> Use:
        """Without `path`, the column's settings belong under `columns`, where they hold for all its uses."""
        cells = self.table.columns.cells[name]
        said = [place.settings for place in self.places.get(fold(name), ())]
        own = settings or next((s for s in said if s is self.study.columns.get(name)), Column())
        shared = {
            "real": [value for each in said for value in each.real],
            "blank": next((each.blank for each in said if each.blank), None),
            "spelling": next((each.spelling for each in said if each.spelling), None),
            "missing": [*own.missing, *self.study.columns.get(name, Column()).missing],
        }
        cells = cells if len(self.rows) == len(cells) else cells.take(self.rows)
        own = own.model_copy(update=shared)
        return Use(cells.declaring_missing(own.missing), role, path or ("columns", name), own, tuple(named))

    def _passing(self, rows: Ints, conditions: Sequence[Condition]) -> Ints:
        selection = _Selection(self.table, self.study.model_copy(update={"eligibility": conditions}))
        selection.rows = rows
        selection.apply_eligibility()
        return selection.rows

    def _criterion(self, condition: Condition) -> Use:
        name, named = condition.column, [*condition.one_of, *condition.none_of]
        bounded = any(getattr(condition, key) is not None for key in ("min", "max", "above", "below"))
        role: Role = self.table.inputs[name].kind if name in self.table.inputs else "value"
        role = "number" if bounded and role == "value" else role
        place = next(iter(self.places.get(fold(name), ())), None)
        if place and place.path[0] != "outcomes":
            named += getattr(place.settings, "levels", ())
        return self.use(name, role, place.path if place else (), place.settings if place else None, named)

    def _criteria(self) -> Iterator[Finding]:
        data, criteria = self.study.data, self.study.eligibility
        for index, condition in enumerate(criteria):
            reached, found = self.rows, rules.of_reading(self._criterion(condition), data)
            try:
                passed = self._passing(reached, [condition])
            except ReporterError:  # raised again when the cohort is selected
                yield from found
                continue
            if found:  # only those whom no later criterion excludes can change the result
                with suppress(ReporterError):
                    self.rows = self._passing(reached, criteria[index + 1 :])
                yield from rules.of_reading(self._criterion(condition), data)
            self.rows = passed

    def _treatment(self) -> Use:
        treatment = self.study.treatment
        named = [*filter(None, [treatment.treated, treatment.control]), *treatment.groups]
        return self.use(treatment.column, "value", named=named)

    def _keep_the_groups(self) -> Ints | None:
        selection = _Selection(self.table, self.study)
        selection.rows = self.rows
        try:
            arm, _ = selection.assign_arms()
        except ReporterError:
            return None
        self.rows = selection.rows
        return arm

    def _others(self) -> Iterator[Use]:
        """The columns of criteria, and those behind derived variables and dates."""
        further = [variant.eligibility for variant in (*self.study.sensitivity, *self.study.candidates)]
        for conditions in (self.study.eligibility, *further):
            yield from map(self._criterion, conditions)
        for name, source in self.table.inputs.items():
            section, _, key = source.key.partition(".")
            yield self.use(name, source.kind, (section, key), source.settings)

    def _outcome(self, name: str, outcome: Outcome) -> Iterator[Finding]:
        data, events = self.study.data, outcome.type in ("binary", "survival")
        named = [*filter(None, [outcome.event]), *outcome.competing]
        status = self.use(
            outcome.column or name, "value" if events else "number", ("outcomes", name), outcome, named
        )
        yield from rules.of_column(status, data)
        if outcome.type == "survival" and not named:
            yield from follow_up.reversed_status(status)
        times = []
        if isinstance(outcome.time, Dates):
            times = [self.use(column, "date") for column in (outcome.time.start, outcome.time.end)]
        elif outcome.time:
            times = [self.use(outcome.time, "number")]
            found = rules.of_column(times[0], data)
            yield from found or follow_up.dates_as_times(times[0], outcome.unit)
        modeled = [self.covariates[each] for each in self.study.modeled]
        gaps = [use for use in (*times, *modeled) if use.counts[use.cells.missing | use.words].any()]
        if not (events and gaps):
            return
        with suppress(ReporterError):
            untimed = outcome.model_copy(update={"time": None})
            values = as_outcome(name, untimed, lambda _: status.cells, None)[0].values
            for use in gaps:
                yield from blanks.blank_by_event(
                    use, values == 1, ~np.isnan(values), name, time=use.role != "covariate"
                )


def _same_labels(covariates: Iterable[Use]) -> Iterator[Finding]:
    """Labels from the file are told apart when it is read; these were typed into the study."""
    seen: dict[tuple[str, str | None], Use] = {}
    for use in covariates:
        label = use.settings.label or use.cells.label
        if (first := seen.setdefault((fold(label), use.settings.unit), use)) is not use and (
            use.settings.label or first.settings.label
        ):
            settings = tuple(
                Setting((*each.path, "label"), f"{label} ({each.name})") for each in (first, use)
            )
            problem = f'Columns {first.name} and {use.name} are both labeled "{label}".'
            yield Finding(
                "same_label",
                use.name,
                problem,
                answers=(Answer("Give each a label of its own, such as", settings),),
            )
