"""R's .rds and .RData files.

rdata's own data frames lose labels, dates and repeated names, and one model or function saved beside
them can stop the conversion. So columns are taken from its parse tree.
"""

import bz2
import gzip
import io
import lzma
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
from rdata.conversion import convert_char
from rdata.parser import RObjectType, parse_data

from reporter.data import header, limits
from reporter.data.formats.sheet import Sheet, Stored, Unusable, choose, measured
from reporter.data.formats.zones import local_midnights
from reporter.errors import DataError

_PACKINGS: dict[bytes, Any] = {b"\x1f\x8b": gzip, b"BZ": bz2, b"\xfd7": lzma}
_VECTORS = (RObjectType.LGL, RObjectType.INT, RObjectType.REAL, RObjectType.STR)
_UNITS = {"secs": "seconds", "mins": "minutes"}


class RFrame(Sheet):
    def __init__(
        self, raw: bytes, file: str, sheet: str | None, encoding: str | None, names: Sequence[str]
    ) -> None:
        unpacked = _unpack(raw)
        several = unpacked.startswith(b"RD")
        self.format, self.encoding = "rdata" if several else "rds", encoding
        parsed = parse_data(unpacked, extension=".rda" if several else ".rds")
        self.unmarked = encoding or parsed.extra.encoding or "utf_8"
        objects = self._pairs(parsed.object) if several else {file: parsed.object}
        frames = {
            name: found for name, found in objects.items() if "data.frame" in self._texts(found, "class")
        }
        if not frames:
            raise DataError(f"{file} holds no data frame. In R, save one with saveRDS(data, file).")

        def look(name: str) -> tuple[int, Any]:
            return header.find([self._texts(frames[name], "names")], names)[1], frames[name]

        name, self.frame = choose(file, "data frame", list(frames), sheet if several else None, look)
        self.name, self.headers = name if several else None, self._texts(self.frame, "names")

    def read(self, columns: list[int]) -> Iterator[Stored]:
        for index in columns:
            column = self.frame.value[index]
            attributes, classes = self._pairs(column.attributes), self._texts(column, "class")
            if column.info.type not in _VECTORS or ("dim" in attributes and attributes["dim"].value[-1] > 1):
                raise Unusable(self.headers[index], "a list or a matrix")
            limits.check_shape(len(column.value), len(columns))
            values, levels = self._array(column), None
            label = next(iter(self._texts(column, "label")), None)
            if "difftime" in classes and (units := self._texts(column, "units")):
                yield replace(measured(values, _UNITS.get(units[0], units[0])), label=label)
                continue
            if "factor" in classes:
                levels = self._array(attributes["levels"])
                values = levels.take(pa.array(column.value - 1))
            elif "integer64" in classes:
                whole = column.value.astype(np.float64).view(np.int64)
                values = pa.array(whole, mask=whole == np.iinfo(np.int64).min)
            elif "Date" in classes:
                values = values.cast(pa.int32(), safe=False).cast(pa.date32())
            elif "POSIXct" in classes:
                zone = next(iter(self._texts(column, "tzone")), None) or None
                seconds = values.cast(pa.int64(), safe=False)
                values = (seconds if zone else local_midnights(seconds)).cast(pa.timestamp("s", zone))
            # haven keeps the labels and missing values of SPSS, Stata and SAS files in attributes.
            labels, gaps = attributes.get("labels"), attributes.get("na_values")
            cells = values.to_numpy(zero_copy_only=False)
            missing = np.isin(cells, self._array(gaps).to_pylist()) if gaps else np.zeros(len(cells), bool)
            if span := attributes.get("na_range"):
                missing |= (cells >= span.value[0]) & (cells <= span.value[1])
            yield Stored(
                values.take(pa.array(np.arange(len(cells)), mask=missing)),
                label=label,
                value_labels=dict(
                    zip(self._array(labels).to_pylist(), self._texts(labels, "names"), strict=False)
                )
                if labels
                else {},
                levels=levels,
            )

    def _array(self, vector: Any) -> Any:
        if vector.info.type is RObjectType.STR:
            return pa.array([self._text(item) for item in vector.value], pa.string())
        values = np.ma.getdata(vector.value)
        native = values.astype(values.dtype.newbyteorder("="))
        return pa.array(native, mask=np.ma.getmaskarray(vector.value) | np.isnan(native))

    def _text(self, item: Any) -> str | None:
        text = convert_char(item, default_encoding=self.unmarked)
        return text.decode(self.unmarked) if isinstance(text, bytes) else text

    def _texts(self, owner: Any, attribute: str) -> list[str]:
        vector = self._pairs(owner.attributes).get(attribute)
        is_text = vector is not None and vector.info.type is RObjectType.STR
        return [self._text(item) or "" for item in vector.value] if vector and is_text else []

    def _pairs(self, node: Any) -> dict[str, Any]:
        pairs = {}
        while node is not None and node.info.type is RObjectType.LIST:
            symbol = node.tag.referenced_object or node.tag
            pairs[self._text(symbol.value) or ""], node = node.value
        return pairs


def _unpack(raw: bytes) -> bytes:
    packing = _PACKINGS.get(raw[:2])
    if packing is None:
        return raw
    with packing.open(io.BytesIO(raw)) as stream:
        # Seeking unpacks without keeping anything.
        size = stream.seek(limits.UNPACKED_BYTES + 1)
        limits.check(
            size, limits.UNPACKED_BYTES, "bytes when unpacked", "Save the data frame as CSV or Parquet."
        )
        stream.seek(0)
        return bytes(stream.read())
