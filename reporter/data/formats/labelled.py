"""Stata, SPSS and SAS files, with their labels. ReadStat turns user-defined missing values into nan."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyreadstat
from numpy.typing import NDArray

from reporter.data import limits
from reporter.data.arrow import Mask, pick
from reporter.data.formats.sheet import Sheet, Stored, holds_something, measured

_READERS: dict[str, tuple[str, Any]] = {
    ".dta": ("stata", pyreadstat.read_dta),
    ".sav": ("spss", pyreadstat.read_sav),
    ".zsav": ("spss", pyreadstat.read_sav),
    ".sas7bdat": ("sas", pyreadstat.read_sas7bdat),
    ".xpt": ("sas", pyreadstat.read_xport),
}
_SECOND, _DAY = 1000, 86_400_000
_FROM_1960, _FROM_1582 = -3653 * _DAY, -141_428 * _DAY
# Display formats, the milliseconds in their unit, and their zero: None for a length of time. pyreadstat
# converts only some of these formats, cell by cell, and drops the days from a length of time.
_CALENDARS: dict[str, list[tuple[str, int, int | None]]] = {
    "sas": [
        (r"TIME|TIMEAMPM|TOD|HHMM|HOUR|MMSS|(E|B|IS)8601(TM|TZ|LZ)|NLTIME?", _SECOND, None),
        (
            r"DATETIME|DATEAMPM|MDYAMPM|DT(DATE|MONYY|WKDATX|YEAR|YYQC)|(E|B|IS)8601(D[NTXZ]|LX)|NLDATM[A-Z]*"
            r"|EURDFDT",
            _SECOND,
            _FROM_1960,
        ),
        (
            r"DATE|(DDMMYY|MMDDYY|YYMMDD|MMYY|YYMM|YYQR?)[BCDNPS]?|(E|B|IS)8601DA|(WEEK|WORD)DAT[EX]|MONYY|YYMON"
            r"|JULIAN|MINGUO|NENGO|NLDATE[A-Z]*|EURDF(DD|DE|MY|WDX|WKX)",
            _DAY,
            _FROM_1960,
        ),
    ],
    "spss": [
        (r"[DM]?TIME", _SECOND, None),
        (r"[AEJS]?DATE|DATETIME|YMDHMS|MOYR|QYR|WKYR", _SECOND, _FROM_1582),
    ],
    "stata": [
        (r"%-?TC\+?H+[:.]MM[:.S_AM]*", 1, None),
        (r"%-?TC.*", 1, _FROM_1960),
        (r"%-?T?D.*", _DAY, _FROM_1960),
    ],
}


class Labelled(Sheet):
    def __init__(self, path: Path, encoding: str | None) -> None:
        self.format, reader = _READERS[path.suffix.lower()]
        self.reader = partial(
            reader, path, encoding=encoding, output_format="dict", disable_datetime_conversion=True
        )
        _, self.meta = self.reader(metadataonly=True)
        self.headers, self.encoding = self.meta.column_names, encoding
        self.value_labels = self.meta.variable_value_labels
        if self.format == "sas":
            formats = _catalog(path, encoding)
            self.value_labels = {
                name: formats.get(_format_name(used), {})
                for name, used in self.meta.original_variable_types.items()
            }

    def read(self, columns: list[int]) -> Iterator[Stored]:
        limits.check_shape(self.meta.number_rows or 0, len(columns))
        names = [self.headers[index] for index in columns]
        data, _ = self.reader(usecols=names)
        for name in names:
            values = pa.array(data.pop(name), from_pandas=True)
            label = self.meta.column_names_to_labels[name]
            if timed := self._timed(values, _format_name(self.meta.original_variable_types[name])):
                yield replace(timed, label=label)
                continue
            if self.meta.readstat_variable_types[name] == "float" and pa.types.is_floating(values.type):
                values = values.cast(pa.float32())
            yield Stored(values, label=label, value_labels=self.value_labels.get(name, {}))

    def _timed(self, values: Any, display: str) -> Stored | None:
        for pattern, step, zero in _CALENDARS[self.format]:
            if re.fullmatch(pattern, display) and not pa.types.is_string(values.type):
                elapsed = values.cast(pa.float64()).to_numpy(zero_copy_only=False) * step
                if zero is None:
                    return measured(pa.array(elapsed / 3_600_000, from_pandas=True), "hours")
                moments = pa.array((elapsed + zero) // _SECOND, from_pandas=True).cast(pa.int64())
                moments = moments.cast(pa.timestamp("s"))
                return Stored(moments.cast(pa.date32()) if step == _DAY else moments)
        return None

    def filled(self, rows: NDArray[Any]) -> Mask:
        """In one pass, since ReadStat goes through the whole file for any column."""
        everything = self.read(list(range(len(self.headers))))
        return np.asarray(
            np.any([holds_something(pick(each.measured or each.values, rows)) for each in everything], axis=0)
        )


def _format_name(used: str | None) -> str:
    """Without its width, and without the dot that ends a name in a catalog."""
    return (used or "").upper().rstrip(".0123456789")


def _catalog(path: Path, encoding: str | None) -> dict[str, dict[Any, str]]:
    """SAS keeps value labels in a file of their own."""
    for catalog in (path.with_suffix(".sas7bcat"), path.with_name("formats.sas7bcat")):
        if catalog.is_file():
            _, meta = pyreadstat.read_sas7bcat(catalog, encoding=encoding, output_format="dict")
            return {_format_name(name): labels for name, labels in meta.value_labels.items()}
    return {}
