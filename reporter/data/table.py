"""The columns that a study uses, read once for any number of selections."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from reporter.data.arrow import from_numpy, to_numpy
from reporter.data.cells import Cells
from reporter.data.cohort import Ints
from reporter.data.columns import Columns
from reporter.data.declared import as_declared
from reporter.data.sources import Input, read_study_columns
from reporter.data.variables import is_numeric
from reporter.record.base import Notice
from reporter.record.cohort import Source
from reporter.study.model import Study


@dataclass(frozen=True)
class Table:
    columns: Columns
    has_outcomes: bool
    ids: NDArray[Any]  # the id column as text or, without one, row numbers from 1
    id_ranks: Ints | None
    notices: list[Notice]
    inputs: dict[str, Input] = field(default_factory=dict)  # the raw columns behind derivations and dates
    derived: frozenset[str] = frozenset()  # those of `columns` that are not the file's own

    @property
    def source(self) -> Source:
        return self.columns.source

    def __len__(self) -> int:
        return len(self.ids)


def read_table(study: Study, folder: Path, frame: Any = None, *, outcomes: bool = True) -> Table:
    """Reads the data file, or else the DataFrame `frame`."""
    read = read_study_columns(study, folder, frame, outcomes=outcomes)
    columns = as_declared(read.columns, study)
    notices = _check_rows_are_people(study, columns)
    if study.data.id is None:
        return Table(
            columns, outcomes, np.arange(1, len(columns) + 1), None, notices, read.inputs, read.derived
        )
    cells = columns.cells[study.data.id]
    ids, ranks = as_ids(cells)
    cells.refuse_rows(
        np.bincount(ranks)[ranks] > 1, "repeats ids", "Give each person one row, with an id of their own."
    )
    return Table(columns, outcomes, ids, ranks, notices, read.inputs, read.derived)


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
