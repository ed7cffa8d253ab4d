"""DataFrames, and columns of Python objects."""

import datetime
import hashlib
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

import numpy as np
import pyarrow as pa

from reporter.data import limits
from reporter.data.formats.sheet import Sheet, Stored, categories
from reporter.errors import DataError

_FRACTIONAL = (float, Decimal, np.floating)
_WHOLE = (int, np.integer)


def from_objects(cells: Sequence[Any]) -> Stored:
    """For a column in which each cell has a type of its own. None and nan are missing."""
    if set(map(type, cells)) == {float}:
        return Stored(pa.nulls(len(cells)), pa.array(np.array(cells), from_pandas=True))
    texts: list[str | None] = [None] * len(cells)
    values = np.full(len(cells), np.nan)
    for row, cell in enumerate(cells):
        if isinstance(cell, str):
            texts[row] = cell
        elif isinstance(cell, bool | np.bool_):
            texts[row] = str(cell).lower()
        elif isinstance(cell, _FRACTIONAL) or (isinstance(cell, _WHOLE) and abs(int(cell)) < 2**53):
            values[row] = cell
        elif cell is not None:
            texts[row] = cell.isoformat() if isinstance(cell, datetime.date) else str(cell)
    return Stored(pa.array(texts, pa.string()), pa.array(values, from_pandas=True))


class Frame(Sheet):
    format = "dataframe"

    def __init__(self, frame: Any) -> None:
        import pandas as pd

        if not isinstance(frame, pd.DataFrame):
            raise DataError(f"data must be a pandas DataFrame, not {type(frame).__name__}.")
        # A named index, such as the id, is a column like any other.
        named = [name for name in frame.index.names if name is not None and name not in frame.columns]
        self.frame = frame.reset_index(named) if named else frame
        self.headers = [str(name) for name in self.frame.columns]

    def read(self, columns: list[int]) -> Iterator[Stored]:
        limits.check_shape(len(self.frame), len(columns))
        for index in columns:
            series = self.frame.iloc[:, index]
            if series.dtype == "category" and series.cat.categories.inferred_type == "interval":
                series = series.cat.rename_categories(str)  # from pandas.cut
            try:
                values = pa.array(series, from_pandas=True)
                yield Stored(values, levels=categories(values) if series.dtype == "category" else None)
            except (pa.ArrowException, OverflowError, TypeError):  # cells of several types
                yield from_objects(series.astype(object).where(series.notna(), None).tolist())

    def sha256(self) -> str:
        """Of every name and value, so that it is the same in any process."""
        import pandas as pd

        digest = hashlib.sha256(repr(self.headers).encode())
        for _, series in self.frame.items():
            hashable = series if series.dtype.kind in "biufMm" else series.astype(str)
            digest.update(pd.util.hash_pandas_object(hashable, index=False).to_numpy().tobytes())
        return digest.hexdigest()
