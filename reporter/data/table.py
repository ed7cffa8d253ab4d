"""The columns that a study uses, read once for any number of selections."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pydantic import BaseModel

from reporter.data.arrow import from_numpy, to_numpy
from reporter.data.cells import Cells
from reporter.data.cohort import Ints
from reporter.data.columns import Columns, read_columns
from reporter.data.outcomes import columns_of
from reporter.data.variables import is_numeric
from reporter.errors import StudyError
from reporter.record.base import Notice
from reporter.record.cohort import Source
from reporter.study.design import Score
from reporter.study.model import Study
from reporter.study.population import Condition


@dataclass(frozen=True)
class Table:
    columns: Columns
    has_outcomes: bool
    ids: NDArray[Any]  # the id column as text or, without one, row numbers from 1
    id_ranks: Ints | None
    notices: list[Notice]

    @property
    def source(self) -> Source:
        return self.columns.source

    def __len__(self) -> int:
        return len(self.ids)


def read_table(study: Study, folder: Path, frame: Any = None, *, outcomes: bool = True) -> Table:
    """Reads the data file, or else the DataFrame `frame`."""
    names = [
        *filter(None, [study.data.id]),
        study.treatment.column,
        *study.covariates,
        *_other_columns(study),
    ]
    if outcomes:
        names += [column for name, outcome in study.outcomes.items() for column in columns_of(name, outcome)]
    columns = read_columns(study.data, folder, frame, names)
    _refuse_repeats(study, columns, outcomes)
    notices = _check_rows_are_people(study, columns)
    if study.data.id is None:
        return Table(columns, outcomes, np.arange(1, len(columns) + 1), None, notices)
    cells = columns.cells[study.data.id]
    ids, ranks = as_ids(cells)
    cells.refuse_rows(
        np.bincount(ranks)[ranks] > 1, "repeats ids", "Give each person one row, with an id of their own."
    )
    return Table(columns, outcomes, ids, ranks, notices)


def as_ids(cells: Cells) -> tuple[NDArray[Any], Ints]:
    """Each row's id as text, and its rank among the distinct ids: numbers by size, then text."""
    cells.refuse(
        cells.missing | cells.not_available, "lacks ids", "Fill them in, or delete rows that are not people."
    )
    keys = pa.RecordBatch.from_arrays(
        [from_numpy(cells.numbers), pc.utf8_lower(cells.texts), cells.texts], ["number", "lower", "text"]
    )
    order = pc.sort_indices(keys, [(name, "ascending") for name in keys.schema.names])
    texts = cells.texts.take(order)
    ranks = np.zeros(len(texts), dtype=np.intp)
    ranks[to_numpy(order)[1:]] = np.cumsum(to_numpy(pc.not_equal(texts[1:], texts[:-1])))
    return np.array(cells.texts.to_pylist(), dtype=object)[cells.codes], ranks[cells.codes]


def _other_columns(setting: Any) -> Iterator[str]:
    """Those of criteria and supplied scores, wherever in the study they stand."""
    if isinstance(setting, Condition | Score):
        yield from filter(None, [setting.column])
    elif isinstance(setting, BaseModel | dict | list):
        for inner in setting if isinstance(setting, list) else dict(setting).values():
            yield from _other_columns(inner)


def _check_rows_are_people(study: Study, columns: Columns) -> list[Notice]:
    """A row of units or notes would otherwise be counted as a person excluded for their treatment."""
    treatment = columns.cells[study.treatment.column]
    blank = treatment.missing | treatment.not_available
    rows = np.flatnonzero((blank | (treatment.counts == 1))[treatment.codes])
    if not len(rows):
        return []
    empty = blank[treatment.codes[rows]]
    for name, covariate in study.covariates.items():
        cells = columns.cells[name].declaring_missing(covariate.missing).take(rows)
        cells = cells.without(cells.not_available)
        empty &= cells.missing[cells.codes]
        if covariate.type == "continuous" or (not (covariate.type or covariate.levels) and is_numeric(cells)):
            way_out = "Delete rows of units, totals or notes; otherwise correct the cells."
            cells.refuse(cells.words, "has text among its numbers, in rows that may not be people", way_out)
    if not empty.any() or study.data.id:
        return []
    message = (
        f"Rows with neither a treatment nor any covariate ({empty.sum():,}) were counted as people. "
        "If they are notes or totals, delete them."
    )
    return [Notice(code="rows_without_data", message=message)]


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
