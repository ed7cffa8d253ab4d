"""A value for every row, and the way between it and `Cells`.

A row at fault stops the study only if it is still in when its value is needed. So a fault is carried beside the
value, as a number, until then.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from reporter.data.arrow import Mask, from_numpy, from_texts, to_numpy
from reporter.data.cells import Cells
from reporter.data.cohort import Floats
from reporter.data.text import fold
from reporter.study.derive.kinds import Kind

# Raises for the rows with these numbers.
Refusal = Callable[[NDArray[Any]], None]
DAY = 86_400


@dataclass(frozen=True)
class Value:
    """nan is missing. A constant has no dimension."""

    kind: Kind
    values: Floats  # numbers, 0 or 1, day numbers, or positions in `levels`
    levels: tuple[str, ...] = ()
    seconds: Floats | None = None  # of dates that have a time of day
    fault: NDArray[Any] | None = None  # 0, or the number of a refusal; such a row is missing

    @property
    def missing(self) -> Mask:
        return np.isnan(self.values)

    def failing(self, rows: Mask, number: int) -> "Value":
        own = np.where(rows, number, 0)
        fault = own if self.fault is None else np.where(self.fault, self.fault, own)
        return replace(self, values=np.where(rows, np.nan, self.values), fault=fault)


def made_from(parts: Sequence[Value], kind: Kind, values: Any, levels: Sequence[str] = ()) -> Value:
    """Missing, or at fault, wherever a part is."""
    for part in parts:
        if (missing := part.missing).any():
            values = np.where(missing, np.nan, values)
    return Value(kind, np.asarray(values, dtype=float), tuple(levels), fault=first_fault(parts))


def first_fault(parts: Sequence[Value]) -> NDArray[Any] | None:
    found = None
    for fault in (part.fault for part in parts if part.fault is not None):
        found = fault if found is None else np.where(found, found, fault)
    return found


@dataclass(frozen=True)
class DerivedCells(Cells):
    """Rows at fault are missing, each kind of fault under a code of its own."""

    refusals: dict[int, Refusal] = field(default_factory=dict)


def sound(cells: Cells) -> Cells:
    """Raises if the derivation of any of these rows failed."""
    for code, refuse in cells.refusals.items() if isinstance(cells, DerivedCells) else ():
        if len(rows := cells.rows[cells.codes == code]):
            refuse(rows)
    return cells


@dataclass(frozen=True)
class Forbearing(Cells):
    """Notes what the usual readers would refuse, and lets them go on."""

    noted: list[tuple[Mask, Refusal]] = field(default_factory=list)

    @classmethod
    def of(cls, cells: Cells) -> "Forbearing":
        found = cls(**{each.name: getattr(cells, each.name) for each in fields(Cells)})
        if isinstance(cells, DerivedCells):
            found.noted.extend((cells.codes == code, refuse) for code, refuse in cells.refusals.items())
        return found

    def refuse_rows(self, faulty: Mask, *words: Any, **more: Any) -> None:
        if faulty.any():
            self.noted.append(
                (faulty, lambda rows: Cells.refuse_rows(self, np.isin(self.rows, rows), *words, **more))
            )


def as_cells(value: Value, name: str, rows: NDArray[Any], refusals: Sequence[Refusal]) -> DerivedCells:
    values = np.broadcast_to(value.values if value.seconds is None else value.seconds, len(rows))
    known = ~np.broadcast_to(value.missing, len(rows))
    if value.kind in ("text", "yes_no"):
        texts = from_texts(value.levels if value.kind == "text" else ["0", "1"])
        numbers = np.full(len(texts), np.nan) if value.kind == "text" else np.arange(2.0)
        found = values[known]
    else:
        encoded = pc.dictionary_encode(from_numpy(values[known] + 0.0))  # -0 is 0
        found, numbers = to_numpy(encoded.indices), to_numpy(encoded.dictionary)
        texts = encoded.dictionary.cast(pa.string())
        if value.kind == "date":
            seconds = np.round(numbers * DAY if value.seconds is None else numbers).astype(np.int64)
            moments = from_numpy(seconds).cast(pa.timestamp("s"))
            texts = (moments.cast(pa.date32()) if value.seconds is None else moments).cast(pa.string())
            numbers = np.full(len(texts), np.nan)
    fault = np.zeros(1, int) if value.fault is None else np.broadcast_to(value.fault, len(rows))[~known]
    # The empty cell comes first among the extra codes, then the faults.
    kinds = np.union1d(fault, [0])
    codes = np.empty(len(rows), np.min_scalar_type(len(texts) + len(kinds)))
    codes[known], codes[~known] = found, len(texts) + np.searchsorted(kinds, fault)
    counts = np.bincount(codes, minlength=len(texts) + len(kinds))
    return DerivedCells(
        name=name,
        label=name,
        codes=codes,
        rows=rows,
        texts=pa.concat_arrays([texts, from_texts([""] * len(kinds))]),
        numbers=np.append(numbers, np.full(len(kinds), np.nan)),
        missing=(counts == 0) | (np.arange(len(counts)) >= len(texts)),
        undecided=np.zeros(len(counts), dtype=bool),
        counts=counts,
        order=tuple(map(fold, value.levels)) if value.kind == "text" else None,
        refusals={len(texts) + i: refusals[kind - 1] for i, kind in enumerate(kinds.tolist()) if kind},
    )
