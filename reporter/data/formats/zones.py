"""Moments that a file holds in UTC, as the dates that their author saw."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reporter.data.arrow import Array, from_numpy, from_texts, to_numpy

_HOUR, _DAY = 3600, 86_400


def with_offsets(moments: Array) -> Array:
    """Local times as text, with their offsets. Arrow finds no time zones on Windows; pandas brings its own."""
    import pandas as pd

    utc = moments.cast(pa.int64()).cast(pa.timestamp(moments.type.unit))
    index = pd.DatetimeIndex(utc.to_numpy(zero_copy_only=False))
    try:
        local = index.tz_localize("UTC").tz_convert(moments.type.tz).tz_localize(None)
    except KeyError:
        raise pa.ArrowInvalid(f"unknown time zone {moments.type.tz}") from None
    minutes, which = np.unique(np.nan_to_num((local - index).total_seconds()) // 60, return_inverse=True)
    offsets = [f"{'-' if m < 0 else '+'}{abs(m) // 60:02.0f}{abs(m) % 60:02.0f}" for m in minutes]
    clock = pa.array(local).cast(pa.timestamp("s"), safe=False).cast(pa.string())
    return pc.binary_join_element_wise(clock, from_texts(offsets).take(from_numpy(which)), "")


def local_midnights(seconds: Array) -> Array:
    """R saves no zone with a local time. Plain dates then all fall at one hour of UTC, or two with summer time.

    East of Greenwich that hour is on the day before, so they are moved to the midnight that they were.
    """
    hours = np.unique(to_numpy(pc.drop_null(seconds)) % _DAY)
    if not len(hours) or (hours % 900).any() or len(hours) > 2:
        return seconds
    if len(hours) == 2 and hours[1] - hours[0] not in (_HOUR, _DAY - _HOUR):
        return seconds
    # New Zealand's midnight is at 11:00 and 12:00. Noon alone is more often a date's own time.
    ahead = 13 * _HOUR if 11 * _HOUR in hours else 12 * _HOUR - 1
    return pc.multiply(pc.floor(pc.divide(pc.add(seconds, ahead), float(_DAY))).cast(pa.int64()), _DAY)
