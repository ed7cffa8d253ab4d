"""Which columns a study takes from its file, and the derived columns made from them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from reporter.data.columns import Columns, read_columns
from reporter.data.outcomes import columns_of
from reporter.errors import StudyError
from reporter.study.design import Score
from reporter.study.model import Study
from reporter.study.outcomes import Dates
from reporter.study.population import Condition
from reporter.study.variables import Column


@dataclass(frozen=True)
class Input:
    """A column of the file that a derived variable, a follow-up time or a criterion on dates is made from."""

    # An event date is blank for those who had no event. `value` is compared with text, or passed on whole.
    kind: Literal["number", "yes_no", "value", "date", "event_date"]
    key: str  # where the study file takes its settings, such as columns.weight or covariates.age
    settings: Column
    feeds: tuple[str, ...]  # the derived variables and the outcomes that depend on it


@dataclass(frozen=True)
class Read:
    columns: Columns  # the file's own and the derived ones, alike
    inputs: dict[str, Input]
    derived: frozenset[str]


def read_study_columns(study: Study, folder: Path, frame: Any, *, outcomes: bool) -> Read:
    names = [
        *filter(None, [study.data.id]),
        study.treatment.column,
        *study.covariates,
        *_other_columns(study),
    ]
    inputs = {}
    for name, outcome in study.outcomes.items() if outcomes else ():
        names += columns_of(name, outcome)
        for column in (outcome.time.start, outcome.time.end) if isinstance(outcome.time, Dates) else ():
            inputs[column] = Input("date", f"columns.{column}", study.columns.get(column, Column()), (name,))
    columns = read_columns(study.data, folder, frame, names)
    for name in study.columns.keys() & columns.cells.keys():
        columns.cells[name] = columns.cells[name].declaring_missing(study.columns[name].missing)
    _refuse_repeats(study, columns, outcomes)
    return Read(columns, inputs, frozenset())


def _other_columns(setting: Any) -> Iterator[str]:
    """Those of criteria and supplied scores, wherever in the study they stand."""
    if isinstance(setting, Condition | Score):
        yield from filter(None, [setting.column])
    elif isinstance(setting, BaseModel | dict | list):
        for inner in setting if isinstance(setting, list) else dict(setting).values():
            yield from _other_columns(inner)


def _refuse_repeats(study: Study, columns: Columns, outcomes: bool) -> None:
    """Names that differ in case or width can mean one column."""
    others = [study.treatment.column, *filter(None, [study.data.id])]
    if outcomes:
        others += [outcome.column or name for name, outcome in study.outcomes.items()]
    seen = {columns.positions[name]: name for name in others}
    for name in study.covariates:
        if (first := seen.setdefault(columns.positions[name], name)) != name:
            raise StudyError(f"covariates.{name} is the same column as {first}. Remove it.")
    for name, outcome in study.outcomes.items() if outcomes else ():
        event, *times = columns_of(name, outcome)
        roles = {study.treatment.column: "the treatment", event: "the outcome itself"}
        for time, (other, role) in product(times, roles.items()):
            if columns.positions[time] == columns.positions[other]:
                raise StudyError(
                    f"outcomes.{name}.time: {time} is {role}. Name the column of follow-up time."
                )
