"""A column as read, before it has a type. Each distinct value is held, and later typed, once."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Any

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from reporter.data import limits
from reporter.data.arrow import Array, Mask, from_texts, pick, to_numpy
from reporter.data.cohort import Floats
from reporter.data.numbers import as_typed
from reporter.data.text import fold, listed, tidy
from reporter.errors import BadCells

NOT_AVAILABLE = ["NA", "NaN", "#N/A"]


@dataclass(frozen=True)
class Cells:
    """`codes` and `rows` run over rows; the other arrays over the distinct values of the whole column."""

    name: str
    label: str  # the file's own, or else the name
    codes: NDArray[Any]
    rows: NDArray[Any]  # numbered as the user sees them
    texts: Array
    numbers: Floats  # nan for other text
    missing: Mask
    undecided: Mask  # numbers such as 1,234 in a file that does not show its decimal mark
    counts: NDArray[Any]  # in the whole column
    value_labels: dict[int, str] = field(default_factory=dict)
    # A factor's levels, folded; empty if nobody chose their order, and None for any other column.
    order: tuple[str, ...] | None = None
    unit: str | None = None  # if the file declares one: "%", or seconds, minutes, hours, days or weeks
    exact: bool = False  # CC and cc are different values, and so are 250.1 and 250.10
    real: tuple[str, ...] = ()  # texts such as NA that the study calls real

    def __len__(self) -> int:
        return len(self.codes)

    def take(self, rows: NDArray[Any]) -> "Cells":
        return replace(self, codes=self.codes[rows], rows=self.rows[rows])

    @cached_property
    def present(self) -> Mask:
        """The values, other than missing ones, that these rows hold."""
        held = np.zeros(len(self.missing), dtype=bool)
        held[self.codes] = True
        return held & ~self.missing

    @property
    def words(self) -> Mask:
        return np.isnan(self.numbers) & ~self.missing

    @property
    def not_available(self) -> Mask:
        found = self.words
        if found.any():
            found[found] = _among(pick(self.texts, found), [t for t in NOT_AVAILABLE if t not in self.real])
        return found

    @property
    def known(self) -> Mask:
        """The values that are neither missing nor NA."""
        return ~self.missing & ~self.not_available

    @property
    def blank(self) -> Mask:
        empty: Mask = to_numpy(pc.binary_length(self.texts)) == 0
        return empty

    @property
    def unfilled(self) -> Mask:
        """The blanks or, in a column with none, the NA that R writes for them."""
        blank = self.blank & (self.counts > 0)
        return blank if blank.any() else self.not_available

    @property
    def padded(self) -> Mask:
        """Codes such as 007."""
        found: Mask = to_numpy(pc.starts_with(self.texts, "0")) & (self.numbers >= 1) & ~self.missing
        found[found] = to_numpy(pc.utf8_is_digit(pick(self.texts, found)))
        return found

    def by_row(self, meanings: Floats) -> Floats:
        """From a number for each distinct value to one for each row."""
        return np.take(meanings, self.codes)

    def shown(self, where: NDArray[Any]) -> list[str]:
        return list(pick(self.texts, where).to_pylist())

    def rows_with(self, values: Mask) -> tuple[int, ...]:
        return tuple(self.rows[values[self.codes]].tolist())

    def any_of(self, found: Iterable[Mask]) -> Mask:
        """The values that any of these masks holds; none, if there is no mask."""
        return reduce(np.logical_or, found, np.zeros(len(self.missing), dtype=bool))

    def without(self, values: Mask) -> "Cells":
        return replace(self, missing=self.missing | values)

    def declaring_missing(self, codes: Iterable[str]) -> "Cells":
        typed = list(codes)
        return self.without(self.any_of(self.find(typed))) if typed else self

    def find(self, typed: list[str]) -> Iterable[Mask]:
        """For each value typed in the study, the column's values that it names: by text, number or label."""
        if not typed:
            return
        way_out = "Mark those people in a column of their own, and name that in the study."
        limits.check(len(typed) * len(self.texts), limits.CELLS, f"values of {self.name} to compare", way_out)
        words: dict[str, list[int]] = {}
        for code, text in zip(np.flatnonzero(self.words).tolist(), self.shown(self.words), strict=True):
            words.setdefault(fold(text), []).append(code)
        texts, padded = [tidy(text) for text in typed], self.padded
        for text, number in zip(texts, as_typed(texts), strict=True):
            found, equal = _among(self.texts, [text]), self.numbers == number
            if self.exact and (found.any() or number % 1 != 0):
                yield found & ~self.missing
                continue
            # 007 and 7 are the same only if the column does not hold both.
            if not (found & padded).any():
                found = found | (equal & ~padded if (equal & ~padded).any() else equal)
            found = found.copy()
            found[words.get(fold(text), [])] = True
            if not found.any():
                found[[code for code, name in self.value_labels.items() if fold(name) == fold(text)]] = True
            yield found & ~self.missing

    def refuse(self, values: Mask, problem: str, way_out: str) -> None:
        """Raises if any of these rows holds one of `values`."""
        if values.any():
            self.refuse_rows(values[self.codes], problem, way_out)

    def refuse_rows(self, faulty: Mask, problem: str, way_out: str) -> None:
        if faulty.any():
            raise BadCells(f"Column {self.name} {problem}: {self.placed(faulty)}. {way_out}")

    def placed(self, faulty: Mask) -> str:
        """The first of these rows, each with its cell."""
        first = np.flatnonzero(faulty)[:5]
        texts = self.shown(self.codes[first])
        places = listed(
            [
                f'row {n} ("{t[:40]}")' if t else f"row {n}"
                for n, t in zip(self.rows[first], texts, strict=True)
            ]
        )
        more = f" and {faulty.sum() - 5:,} more" if faulty.sum() > 5 else ""
        return places + more


def _among(texts: Array, wanted: list[str]) -> Mask:
    return to_numpy(pc.is_in(texts, value_set=from_texts(wanted)))
