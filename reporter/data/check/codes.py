"""Numbers that stand for something else: codes for missing, and values that nobody can have."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reporter.data.arrow import Mask
from reporter.data.check.outliers import MOST as MOST_OUTLIERS
from reporter.data.check.tails import TAIL, apart, quantiles
from reporter.data.check.use import CORRECT, Use
from reporter.data.check.vocabulary import means_unknown, spaced
from reporter.data.cohort import Floats
from reporter.data.text import listed
from reporter.doubts import Answer, Finding
from reporter.study.derive.syntax import as_name

_NINES = [10.0**digits - 1 for digits in range(3, 11)] + [99.9, 99.99, 999.9, 999.99, 9999.9, 9999.99]
_OTHERS = [float(str(d) * n) for d in (6, 7, 8) for n in range(3, 10)]
_OTHERS += [10.0**digits - less for digits in range(3, 11) for less in (2, 3)]
# How far out each code must lie (see `apart`). A real maximum is often 9 or 99, but hardly ever 999.
_DISTANCE = (
    dict.fromkeys(_OTHERS, 4.0) | dict.fromkeys(_NINES, 1.0) | {9: 8.0, 99: 4.0, 99.9: 4.0, 99.99: 4.0}
)
_DISTANCE |= {77: 12.0, 88: 12.0, 97: 12.0, 98: 12.0}
# Refused, and don't know: these are codes only beside a 9.
_BESIDE_NINE = (7, 8)
_CODES = np.array(sorted([*_DISTANCE, *_BESIDE_NINE]))
# A compact measurement spans at most this factor from its 10th to its 90th percentile.
COMPACT, WIDE_GAP = 3, 4

# For a column of this name whose median lies in the first range: what a person can have.
_POSSIBLE = (
    (r"age|年齢|年龄|年齡", (18, 90), (0, 122)),
    (r"bmi", (15, 45), (7, 150)),
    (r"height|ht|身長|身高", (140, 190), (40, 260)),
    (r"height|ht|身長|身高", (1.4, 1.9), (0.4, 2.6)),
)


def missing_codes(use: Use) -> Iterator[Finding]:
    cells = use.cells
    if not use.numbers.any() or (not use.numeric and use.role != "covariate"):
        return
    values, counts = cells.numbers[use.numbers], use.counts[use.numbers]
    codes = [*_beyond(values, counts), *_below(values, counts)]
    if use.numeric:
        codes += _heaped(values, counts)
    else:  # among categories, 9 is as good a code as any
        codes = [code for code in codes if abs(code) >= 99]
    found = use.matching(code for code, label in cells.value_labels.items() if means_unknown(label))
    found &= use.numbers & use.numeric
    if codes:
        found |= (
            use.numbers
            & np.isin(cells.numbers, codes)
            & ~use.matching(() if use.numeric else cells.value_labels)
        )
    if found.any() and (found := found & ~use.settled).any():
        labels = [label for code, label in cells.value_labels.items() if found[code]]
        problem = (
            f"holds {listed(use.texts(found))}{f' ({listed(labels)})' if labels else ''} in "
            f"{use.in_rows(found)}, which may be a code for missing."
        )
        yield _doubt(use, "missing_code", found, problem)
    elif use.numeric:
        yield from (
            _impossible(use, values, counts) or _zeros(use, values, counts) or _far_group(use, values, counts)
        )


def _doubt(use: Use, kind: str, found: Mask, problem: str, *, other_unit: bool = False) -> Finding:
    rest = use.cells.numbers[use.numbers & ~found]
    if len(rest):
        problem += f" Its other values run from {rest.min():.10g} to {rest.max():.10g}."
    further = (_convert(use, found), CORRECT) if other_unit else ()
    return use.finding(kind, found, problem, *use.missing_or_real(found), *further)


def _beyond(values: Floats, counts: NDArray[Any]) -> list[float]:
    """Codes above every ordinary value, from the first that stands apart."""
    if values.max() not in _DISTANCE:
        return []
    coded = np.isin(values, _CODES)
    highest = values[~coded].max(initial=-np.inf)
    above = np.unique(values[coded & (values > highest)]).tolist()
    for index, code in enumerate(above):
        rest = values < code
        needed = _DISTANCE.get(code, 8.0 if 9 in above else np.inf)
        if code >= 99 and counts[values == code].sum() >= 3:
            needed /= 2
        if (code < 10 and (values[rest] % 1).any()) or 10 < code < highest + 5:
            continue
        one_value = rest.any() and np.ptp(values[rest]) == 0
        if code >= 999 if one_value else rest.any() and apart(code, values[rest], counts[rest]) >= needed:
            return list(above[index:])
    return []


def _below(values: Floats, counts: NDArray[Any]) -> list[float]:
    """Negative codes. If nothing else is negative, they need not lie far out."""
    lowest = -values.min()
    if lowest != 1 and lowest not in _CODES:
        return []
    negative, rest = np.unique(values[values < 0]), values >= 0
    if not np.isin(-negative, [1, *_CODES]).all() or len(np.unique(values[rest])) < 2:
        return [-code for code in _beyond(-values, counts) if code >= 99]
    if lowest > 1:
        return list(negative.tolist())
    # -1, 0, 1 is a scale, and a score may just dip below 0.
    distance = apart(1, -values[rest], counts[rest])
    return [-1] if distance >= (2 if rest.sum() > 20 else 6) else []


def _heaped(values: Floats, counts: NDArray[Any]) -> list[float]:
    """999 among real values on both sides, but in many more rows than its neighbors."""
    heaps = []
    for code in np.intersect1d(values[(counts >= 4) & (values >= 99)], [99, *_NINES]).tolist():
        others = values != code
        if code == 99 and (values % 1).any():  # a price, or a rounded percentage
            continue
        near = np.argsort(np.abs(values[others] - code), kind="stable")[: 2 * TAIL]
        if len(near) > TAIL and counts[~others].sum() >= 2 * counts[others][near].max() + 2:
            heaps.append(code)
    return heaps


def _zeros(use: Use, values: Floats, counts: NDArray[Any]) -> list[Finding]:
    """A glucose or a blood pressure of 0: the others keep well away from it, and 0 is not a usual value."""
    if values.min() != 0 or len(values) <= 2 * TAIL:
        return []
    rest = values > 0
    if counts[~rest].sum() > counts.sum() / 10:
        return []
    low, median = quantiles(values[rest], counts[rest], [0.02, 0.5])
    if low < 0.45 * median:
        return []
    found = use.numbers & (use.cells.numbers == 0) & ~use.settled
    if apart(0, -values[rest], counts[rest]) < 2.5 or not found.any():
        return []
    problem = f"holds 0 in {use.in_rows(found)}, which may mean not measured."
    return [_doubt(use, "missing_code", found, problem)]


def _impossible(use: Use, values: Floats, counts: NDArray[Any]) -> list[Finding]:
    name = spaced(use.name, use.settings.unit)
    for pattern, usual, (low, high) in _POSSIBLE:
        if not re.fullmatch(f"({pattern})( (years?|yrs?|y|cm|m|kg m2|歳|岁))*", name):
            continue
        # An age in months can have the median of one in years; then many lie above the limit.
        median, most = quantiles(values, counts, [0.5, 0.95])
        if not (usual[0] <= median <= usual[1] and (most <= high or usual[1] < 2)):
            continue
        found = use.numbers & ((use.cells.numbers < low) | (use.cells.numbers > high)) & ~use.settled
        if found.any():
            problem = f"holds {listed(use.texts(found))}, which a person cannot have unless the unit differs."
            return [_doubt(use, "impossible_value", found, problem, other_unit=True)]
    return []


def _convert(use: Use, found: Mask) -> Answer:
    """With the power of ten that would bring the usual one of them among the rest."""
    name, numbers = as_name(use.name), use.cells.numbers
    odd, rest = np.median(numbers[found]), numbers[use.numbers & ~found]
    meaning = "If the unit differs, call them real and convert them under derive"
    if odd <= 0 or not len(rest) or not (power := round(float(np.log10(np.median(rest) / odd)))):
        return Answer(meaning)
    test, sign = (f"< {rest.min():.10g}", "*") if power > 0 else (f"> {rest.max():.10g}", "/")
    return Answer(f"{meaning}, as in if({name} {test}, {name} {sign} {10 ** abs(power)}, {name})")


def _far_group(use: Use, values: Floats, counts: NDArray[Any]) -> list[Finding]:
    """Several rows a wide gap away from a compact measurement: another unit, with any codes that it hides."""
    if len(values) <= 3 * TAIL or values.min() <= 0:
        return []
    low, high = quantiles(values, counts, [0.1, 0.9])
    if high > COMPACT * low or (values.max() < WIDE_GAP * high and values.min() > low / WIDE_GAP):
        return []
    ordered = np.unique(values)
    gaps = np.flatnonzero(ordered[1:] >= WIDE_GAP * ordered[:-1])
    top = ordered[1:][gaps][ordered[gaps] >= high].min(initial=np.inf)
    bottom = ordered[gaps][ordered[1:][gaps] <= low].max(initial=0)
    found = use.numbers & ((use.cells.numbers >= top) | (use.cells.numbers <= bottom))
    # Fewer are pointed out as outliers.
    if use.counts[found].sum() <= MOST_OUTLIERS or not (found := found & ~use.settled).any():
        return []
    problem = (
        f"holds {listed(use.texts(found))} in {use.in_rows(found)}, which may be codes for missing "
        f"or in another unit."
    )
    return [_doubt(use, "far_values", found, problem, other_unit=True)]


def overreaching_codes(use: Use, everywhere: Sequence[str]) -> Iterator[Finding]:
    """`data.missing: [999]` was meant for age, but a follow-up can last 999 days."""
    cells = use.cells
    if not (everywhere and use.numeric and use.numbers.sum() > TAIL):
        return
    whole = replace(cells, missing=cells.blank)
    found = cells.any_of(whole.find(list(everywhere))) & cells.missing & (use.counts > 0)
    found &= ~cells.any_of(whole.find(use.settings.missing))
    values, counts = cells.numbers[use.numbers], use.counts[use.numbers]
    for code in np.flatnonzero(found):
        number = cells.numbers[code]
        # Just past the highest value, only a rare code could be real.
        reach = 1 if use.counts[code] <= 2 else 0
        found[code] = number > values.min() and apart(number, values, counts) < reach
    if found.any():
        problem = (
            f"holds {listed(use.texts(found))} in {use.in_rows(found)}. data.missing would "
            f"discard that, but here it could be a real value."
        )
        yield _doubt(use, "code_may_be_real", found, problem)
