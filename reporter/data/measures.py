"""Numbers whose unit the file itself shows: percentages, and lengths of time."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reporter.data.arrow import Array, Mask, pick, to_numpy
from reporter.data.cohort import Floats
from reporter.data.numbers import Readings

PERCENT = "%"
_CLOCK = r"^(?P<sign>-?)(?P<hours>\d{1,5}):(?P<minutes>[0-5]\d)(?::(?P<seconds>[0-5]\d(?:\.\d+)?))?$"


def in_text(texts: Array, readings: Readings) -> tuple[str, Mask, Readings] | None:
    """55% and 3:45, as a spreadsheet saves them as text: the unit, the values that have it, all the numbers.

    None if they stand among ranges such as <50% or titres such as 1:160, which makes them levels.
    """
    words = np.isnan(readings.point) & np.isnan(readings.comma)
    if not words.any():
        return None
    for unit, sign, read in ((PERCENT, "%", _percentages), ("hours", ":", _hours)):
        marked = words.copy()
        marked[words] = to_numpy(pc.match_substring(pick(texts, words), sign))
        if not marked.any():
            continue
        found = read(pick(texts, marked))
        known = ~(np.isnan(found.point) & np.isnan(found.comma))
        # A few stray cells do not make levels of a measurement: they are refused as text among numbers.
        if known.sum() > 5 * (~known).sum() and known.sum() >= words.sum() - marked.sum() - 1:
            point, comma = readings.point.copy(), readings.comma.copy()
            point[marked], comma[marked] = found.point, found.comma
            marked[marked] = known
            return unit, marked, Readings(point, comma)
    return None


def _percentages(texts: Array) -> Readings:
    return Readings.of(pc.replace_substring_regex(texts, " ?%$", ""))


def _hours(texts: Array) -> Readings:
    valid = to_numpy(pc.match_substring_regex(texts, _CLOCK))
    parts = pc.extract_regex(pick(texts, valid), _CLOCK)
    whole, minutes, seconds = (
        to_numpy(pc.utf8_lpad(parts.field(name), 1, "0").cast(pa.float64()))
        for name in ("hours", "minutes", "seconds")
    )
    sign = 1 - 2 * to_numpy(pc.binary_length(parts.field("sign")))
    hours = np.full(len(texts), np.nan)
    if (whole != 1).any() or to_numpy(pc.binary_length(parts.field("seconds"))).any():  # 1:20 is a titre
        hours[valid] = sign * (whole * 3600 + minutes * 60 + seconds) / 3600
    return Readings(hours, hours)


def without_doubtful(numbers: Floats, unit: str, marked: Mask) -> Floats:
    """nan for plain numbers that may be on another scale: 0.55 beside 55%, or 90 beside 1:30."""
    plain = ~marked & (numbers != 0)
    if unit == PERCENT:
        plain &= 100 * np.abs(numbers) <= max(100, 2 * np.nanmax(np.abs(numbers[marked]), initial=0))
    return np.where(plain, np.nan, numbers)
