"""From columns as a file stores them to `Cells`."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from reporter.data import limits, measures
from reporter.data.arrow import Array, Mask, from_numpy, from_texts, pick, to_numpy
from reporter.data.cells import Cells
from reporter.data.formats.sheet import Stored, Unusable, measured, whole
from reporter.data.formats.zones import with_offsets
from reporter.data.numbers import Readings, parse
from reporter.data.ordering import chosen_order
from reporter.data.text import tidy

# Up to this many values that the file words itself, such as 0%, 50% and 100%, are levels.
FEW = 7


@dataclass(frozen=True)
class Distinct:
    """A column's distinct values, before the file's decimal mark is known."""

    codes: NDArray[Any]
    texts: Array
    readings: Readings
    label: str | None = None
    value_labels: dict[Any, str] | None = None
    order: tuple[str, ...] | None = None
    untidied: Array | None = None  # the texts, letter for letter
    unit: str | None = None
    marked: Mask | None = None  # the values that the file gives in `unit`


def distinct(name: str, stored: Stored) -> Distinct:
    if pa.types.is_duration(stored.values.type):
        ticks = {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}[stored.values.type.unit]
        counts = stored.values.cast(pa.int64()).cast(pa.float64(), safe=False)
        stored = measured(pc.divide(counts, 86_400.0 * ticks), "days")
    column = _encode(name, stored.values)
    if stored.numbers is not None:
        column = _joined(column, _encode(name, stored.numbers))
    if found := measures.in_text(column.texts, column.readings):
        column = replace(column, unit=found[0], marked=found[1], readings=found[2])
    if stored.measured is not None:
        numbers = _encode(name, stored.measured)
        same = column.marked is not None and column.unit == stored.unit
        before = column.marked if same else np.zeros(len(column.texts), dtype=bool)
        marked = np.r_[before, ~np.isnan(numbers.readings.point)]
        column = replace(_joined(column, numbers), unit=stored.unit, marked=marked)
    if decoded := _decoded(name, column, stored.value_labels):
        return replace(decoded, label=stored.label)
    order = None
    if stored.levels is not None and len(stored.levels) <= limits.LEVELS:
        order = chosen_order(pc.drop_null(stored.levels).cast(pa.string()).to_pylist())
    return replace(column, label=stored.label, value_labels=stored.value_labels, order=order)


def _joined(column: Distinct, numbers: Distinct) -> Distinct:
    is_number = ~np.isnan(numbers.readings.point)[numbers.codes]
    return Distinct(
        np.where(is_number, numbers.codes.astype(np.int32) + len(column.texts), column.codes),
        pa.concat_arrays([column.texts, numbers.texts]),
        Readings(
            np.concatenate([column.readings.point, numbers.readings.point]),
            np.concatenate([column.readings.comma, numbers.readings.comma]),
        ),
    )


def _decoded(name: str, column: Distinct, labels: dict[Any, str]) -> Distinct | None:
    """Stata's `encode` and SPSS's automatic recode, run on numbers held as text, leave them in the labels."""
    if not labels:
        return None
    codes = column.readings.point.tolist()
    used = {code: tidy(labels[code]) for code in codes if code in labels}
    readings = Readings.of(from_texts(list(used.values())))
    numbers = np.where(np.isnan(readings.point), readings.comma, readings.point)
    count = int((~np.isnan(numbers)).sum())
    recoded = (~np.isnan(numbers) & (numbers != np.array(list(used)))).any()
    if not (recoded and (count == len(used) or count > max(FEW, len(used) / 2))):
        return None
    if any(code == code and code not in used for code in codes):
        if count <= FEW:
            return None
        raise Unusable(name, "codes whose value labels are numbers, and other values without a label")
    texts = from_texts([used.get(code, "") for code in codes])
    return Distinct(column.codes, texts, Readings.of(texts), order=() if count <= FEW else None)


def _encode(name: str, values: Array) -> Distinct:
    if pa.types.is_dictionary(values.type):
        values = values.cast(values.type.value_type)
    if pa.types.is_null(values.type):
        values = values.cast(pa.string())
    try:
        encoded = whole(pc.dictionary_encode(values, null_encoding="encode"))
        zoned = getattr(values.type, "tz", None)
        texts = with_offsets(encoded.dictionary) if zoned else encoded.dictionary.cast(pa.string())
        texts = pc.fill_null(texts, from_texts([""])[0])
    except pa.ArrowException:
        raise Unusable(name, str(values.type)) from None
    codes = to_numpy(encoded.indices).astype(np.min_scalar_type(len(texts)))
    if not any(
        test(values.type) for test in (pa.types.is_floating, pa.types.is_integer, pa.types.is_decimal)
    ):
        tidied = _tidied(texts)
        return Distinct(codes, tidied, Readings.of(tidied), untidied=texts)
    # By way of text, so that a single-precision 79.04 is 79.04 and not 79.04000092.
    numbers = parse(texts, ".")
    # A long id stored as a float would be written 1.2345678901e+10.
    exact = (np.abs(numbers) < 2**53) & (numbers == np.floor(numbers))
    digits = from_numpy(numbers[exact].astype(np.int64)).cast(pa.string())
    texts = pc.replace_with_mask(texts, from_numpy(exact), digits)
    texts = pc.if_else(from_numpy(np.isnan(numbers)), from_texts([""])[0], texts)
    return Distinct(codes, texts, Readings(numbers, numbers))


def _tidied(texts: Array) -> Array:
    # Only text with a space, or a character beyond ASCII, can need it.
    untidy = ~to_numpy(pc.ascii_is_printable(texts)) | to_numpy(pc.match_substring(texts, " "))
    if not untidy.any():
        return texts
    tidied = from_texts([_unquoted(tidy(text)) for text in pick(texts, untidy).to_pylist()])
    return pc.replace_with_mask(texts, from_numpy(untidy), tidied)


def _unquoted(text: str) -> str:
    """The CSV parser keeps the quotes of a cell that starts with a space."""
    return text[1:-1].strip() if len(text) > 1 and text[0] == text[-1] == '"' else text


def file_mark(columns: list[Distinct]) -> str | None:
    """The decimal mark, if the columns that show one agree."""
    marks = {column.readings.mark for column in columns} - {None}
    return marks.pop() if len(marks) == 1 else None


def _as_levels(cells: Cells) -> dict[int, str]:
    """A few percentages or times of day keep the look that they have in the file."""
    codes = np.flatnonzero(~cells.missing & ~cells.words)
    if len(codes) > FEW:
        return {}
    if cells.unit == measures.PERCENT:
        return {int(code): f"{cells.numbers[code]:.15g}%" for code in codes}
    return {int(code): text for code, text in zip(codes, cells.shown(codes), strict=True) if ":" in text}


def to_cells(
    name: str, column: Distinct, rows: NDArray[Any], mark: str | None, delimiter: str | None
) -> Cells:
    readings = column.readings
    undecided = np.zeros(len(column.texts), dtype=bool) if mark else readings.open
    if delimiter == ",":  # between commas, 1.234 has a decimal point
        undecided &= np.abs(readings.point) > np.abs(readings.comma)
    counts = np.bincount(column.codes, minlength=len(column.texts))
    numbers = readings.comma if mark == "," else readings.point
    if column.unit and column.marked is not None:
        numbers = measures.without_doubtful(numbers, column.unit, column.marked)
    cells = Cells(
        name=name,
        label=tidy(column.label or "") or name,
        codes=column.codes,
        rows=rows,
        texts=column.texts,
        numbers=numbers,
        missing=(to_numpy(pc.binary_length(column.texts)) == 0) | (counts == 0),
        undecided=undecided,
        counts=counts,
        order=column.order,
        unit=column.unit,
    )
    if column.unit and (shown := _as_levels(cells)):
        return replace(cells, value_labels=shown)
    labels = {str(value): tidy(label) for value, label in (column.value_labels or {}).items() if tidy(label)}
    found = zip(cells.find(list(labels)), labels.values(), strict=True)
    return replace(
        cells, value_labels={int(c): label for codes, label in found for c in np.flatnonzero(codes)}
    )
