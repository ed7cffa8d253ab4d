"""A column as the kind of value that an expression needs."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reporter.data.arrow import Mask, pick, to_numpy
from reporter.data.cells import Cells
from reporter.data.dates import day_numbers, is_date
from reporter.data.derive.values import DAY, Forbearing, Value
from reporter.data.levels import find_levels, inventory, levels_of, settle_not_available, truth, truth_of
from reporter.data.text import fold
from reporter.data.variables import as_numbers, is_numeric
from reporter.errors import StudyError
from reporter.study.derive.kinds import Kind
from reporter.study.variables import Column, Covariate

_SAMPLE = 50
_STORED = r"^[12]\d{3}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d(\.\d{1,6})?)?)?$"


def declared_levels(settings: Column) -> dict[str, str]:
    return settings.levels if isinstance(settings, Covariate) else {}


def looks_like(cells: Cells) -> Kind | None:
    known = cells.known
    if not known.any():
        return None
    if truth(cells, labels=True):
        return "yes_no"
    words = known & cells.words
    if 2 * cells.counts[words].sum() > cells.counts[known].sum():
        # Sorted, so that the order of the rows does not choose the sample.
        texts = pick(cells.texts, words)
        sample = pick(texts.take(pc.sort_indices(texts)), np.linspace(0, len(texts) - 1, _SAMPLE).astype(int))
        if 2 * sum(map(is_date, sample.to_pylist())) >= _SAMPLE:
            return "date"
    numbers = cells.numbers[known]
    # 20200301 less 20200228 is 2 days.
    if 19_000_101 <= numbers.min() <= numbers.max() <= 21_001_231 and all(map(is_date, cells.shown(known))):
        return "date"
    return "number" if is_numeric(cells) or not (words.any() or _named(cells)) else "text"


def _named(cells: Cells) -> bool:
    return bool(cells.value_labels or cells.order is not None or cells.padded.any())


def as_number(cells: Forbearing, settings: Column, key: str, place: str) -> Value:
    # A labelled 1 may mean no.
    labels = list(declared_levels(settings).values())
    if (labels and truth_of(labels)) or (
        (cells.value_labels or cells.words.any()) and truth(cells, labels=True)
    ):
        return as_yes_no(cells, settings, key, place)
    return Value("number", as_numbers(cells, f"list the codes for missing under {key}.missing"))


def as_yes_no(cells: Forbearing, settings: Column, key: str, place: str) -> Value:
    levels = declared_levels(settings)
    if levels and (meanings := truth_of(list(levels.values()))):
        found = list(zip(find_levels(cells, list(levels)), meanings, strict=True))
        no, yes = (cells.any_of(v for v, m in found if m == wanted) for wanted in (0, 1))
        answers: tuple[Mask, Mask] | None = (no, yes)
    else:
        answers = truth(cells, labels=True) or truth(cells)
    if answers is None:
        answers = _most_answers(cells, place)
    stray = cells.known & ~(answers[0] | answers[1])
    way_out = f"Correct the cells, or list the codes for missing under {key}.missing."
    cells.refuse(stray, f"has values other than yes and no, which {place} needs", way_out)
    return Value("yes_no", cells.by_row(np.select(answers, [0.0, 1.0], np.nan)))


def _most_answers(cells: Cells, place: str) -> tuple[Mask, Mask]:
    """A yes and a no among stray values. A column of 1 and 2, or of 0 to 4, has to be compared with something."""
    known = cells.known
    levels = levels_of(cells, known) if known.sum() < 100 else []
    answers = np.zeros((2, len(known)), dtype=bool)
    for level in levels:
        for meaning in truth_of([level.name]) or ():
            answers[meaning, level.codes] = True
    if not answers.any(axis=1).all() or (known & (cells.numbers == 2)).any():
        raise StudyError(
            f"{place}: {cells.name} is used as a yes or no, but it holds "
            f"{inventory(cells) if levels else 'many values'}. Say which mean yes, as in {cells.name} == 1."
        )
    return answers[0], answers[1]


def as_date(cells: Forbearing, order: str | None, others: Callable[[], Sequence[Cells]]) -> Value:
    """Where a column leaves the order of day and month open, the study's other dates may settle it."""
    if plain := _as_stored(cells):
        return plain
    faults, beside = len(cells.noted), list[Cells]()
    days = day_numbers(cells, order)
    if len(cells.noted) > faults and (beside := [Forbearing.of(other) for other in others()]):
        del cells.noted[faults:]
        days = day_numbers(cells, order, beside=beside)
    if not pc.any(pc.match_substring(cells.texts, ":")).as_py():
        return Value("date", days)
    moments = day_numbers(cells, order, beside=beside, clock=True)
    timed = not np.array_equal(moments, days, equal_nan=True)
    return Value("date", days, seconds=np.round(moments * DAY, 3) if timed else None)


def _as_stored(cells: Cells) -> Value | None:
    """Dates as databases and spreadsheets store them, read by Arrow: 30 times as fast as cell by cell."""
    known = cells.known
    texts = pick(cells.texts, known)
    if not pc.all(pc.match_substring_regex(texts, _STORED)).as_py():
        return None
    try:
        microseconds = to_numpy(texts.cast(pa.timestamp("us")).cast(pa.int64()))
    except pa.ArrowInvalid:  # such as 30 February, whose rows the usual reader names
        return None
    seconds = np.full(len(known), np.nan)
    seconds[known] = np.round(microseconds / 1e6, 3)
    timed = (seconds[cells.present & known] % DAY).any()
    return Value("date", cells.by_row(seconds // DAY), seconds=cells.by_row(seconds) if timed else None)


def settled(cells: Cells, typed: Sequence[str], settings: Column, key: str) -> Cells:
    way_out = f"List it under {key}.missing if it means missing, or under {key}.real if it is a value."
    return settle_not_available(cells, [*typed, *declared_levels(settings)], way_out)


def as_text(cells: Cells, settings: Column) -> Value:
    """Each value under the name that a table would give it. `cells` is `settled`."""
    place = np.full(len(cells.missing), np.nan)
    names: dict[str, tuple[int, str]] = {}
    declared = declared_levels(settings)
    named: list[tuple[str, Any]] = [
        (label, values)
        for (value, label), values in zip(declared.items(), find_levels(cells, list(declared)), strict=True)
        if label != value or not cells.value_labels
    ]
    for name, codes in [*named, *((level.name, level.codes) for level in levels_of(cells, ~cells.missing))]:
        if np.isnan(place[codes]).any():
            place[codes] = names.setdefault(fold(name), (len(names), name))[0]
    return Value("text", cells.by_row(place), tuple(name for _, name in names.values()))
