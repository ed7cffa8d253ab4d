"""What every format is read into."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from reporter.data.arrow import Array, Mask, from_texts, pick, to_numpy
from reporter.data.text import fold, listed, nearest
from reporter.errors import DataError, StudyError

Found = TypeVar("Found")


class Unusable(DataError):
    def __init__(
        self, column: str, holds: str, way_out: str = "Give one plain number, text or date in each cell."
    ) -> None:
        super().__init__(f"Column {column} holds {holds}. {way_out}")
        self.column = column


@dataclass
class Stored:
    """A column in the file's own types. A column that mixes them has its numbers apart from its text."""

    values: Array
    numbers: Array | None = None
    label: str | None = None
    value_labels: dict[Any, str] = field(default_factory=dict)
    levels: Array | None = None  # of a factor, in its own order
    measured: Array | None = None  # the numbers that the file gives in `unit`, apart from any others
    unit: str | None = None


class Sheet:
    """A rectangle of data under a row of names."""

    format: str
    headers: list[str]
    encoding: str | None = None
    name: str | None = None  # of the worksheet or the R object
    delimiter: str | None = None
    first_column = 1
    first_row = 1  # the number that the user sees beside the first row of data

    def read(self, columns: list[int]) -> Iterator[Stored]:
        raise NotImplementedError

    def confirm(self, texts: Iterable[str]) -> None:
        """Raises if these texts, as read, might have been written as something else."""

    def row_numbers(self, count: int) -> NDArray[Any]:
        return np.arange(self.first_row, self.first_row + count, dtype=np.int32)

    def filled(self, rows: NDArray[Any]) -> Mask:
        """Which of these rows hold anything, in any column."""
        found = np.zeros(len(rows), dtype=bool)
        for index in range(len(self.headers)):
            with suppress(Unusable, pa.ArrowNotImplementedError):  # a column of lists cannot tell
                for stored in self.read([index]):
                    for part in filter(None, (stored.values, stored.numbers, stored.measured)):
                        found |= holds_something(pick(part, rows))
            if found.all():
                break
        return found


def choose(
    file: str, noun: str, names: list[str], asked: str | None, look: Callable[[str], tuple[int, Found] | None]
) -> tuple[str, Found]:
    """The sheet asked for, or else the only one that holds most of the study's columns.

    `look` says how many a sheet holds, or None if it is empty.
    """
    candidates = [name for name in names if asked is None or fold(name) == fold(asked)]
    if asked and not candidates:
        raise StudyError(
            f"data.sheet: {file} has no {noun} {asked}.{nearest(asked, names)} It has: {listed(names, 30)}."
        )
    best: tuple[int, Found] | None = None
    tied: list[str] = []
    for name in [asked] if asked in candidates else candidates:
        found = look(name)
        if found and (best is None or found[0] > best[0]):
            best, tied = found, [name]
        elif found and best and found[0] == best[0]:
            tied.append(name)
    if best is None:
        raise DataError(f"{f'{asked} in ' if asked else ''}{file} is empty.")
    if len(tied) > 1:
        raise DataError(
            f"{file} has more than one {noun} that could be meant: {listed(tied, 30)}. "
            "Name the sheet to use (data.sheet in a study file)."
        )
    return tied[0], best[1]


def measured(numbers: Array, unit: str) -> Stored:
    """A column that is wholly in one unit."""
    return Stored(pa.nulls(len(numbers)), measured=numbers, unit=unit)


def whole(array: Array) -> Array:
    return array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array


def categories(array: Array) -> Array | None:
    return whole(array).dictionary if pa.types.is_dictionary(array.type) else None


def holds_something(array: Array) -> Mask:
    if pa.types.is_temporal(array.type):
        return to_numpy(whole(array).is_valid())
    texts = pc.fill_null(whole(array).cast(pa.string()), from_texts([""])[0])
    return to_numpy(pc.binary_length(pc.utf8_trim_whitespace(texts))) > 0
