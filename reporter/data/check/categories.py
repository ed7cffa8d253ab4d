"""Whole numbers that are really the codes of categories. No outcome is needed to tell."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reporter.data.check.use import Use
from reporter.data.check.vocabulary import spaced
from reporter.data.cohort import Floats, Ints
from reporter.doubts import Finding

MOST_LEVELS = 200
_CATEGORY = re.compile(
    r"(study |treating )?(hospital|hosp|site|cent(er|re)|clinic|institution|inst|facility|surgeon|physician|doctor|"
    r"provider|ward|region|race|ethnicity|occupation|insurance|histology|diagnosis|dx|icd ?\d*)( ?(id|code|cd|no))?"
    r"|(施設|病院|医院|醫院|中心|術者)(番号|编号|コード|id)?"
)
_MEASUREMENT = re.compile(
    r"\b(age|years?|yrs?|months?|weeks?|days?|height|weight|bmi|score|count|number of)\b|年[齢龄齡]"
)


def may_be_codes(name: str, values: Floats) -> bool:
    """Of distinct values: whole numbers that count up from 0 or 1, or round ones, or long ones."""
    if not 3 <= len(values) <= MOST_LEVELS or (values % 1).any() or _MEASUREMENT.search(spaced(name)):
        return False
    counting = values.min() in (0, 1) and (len(values) <= 12 or values.max() < 1.5 * len(values))
    return bool(counting or not (values % 10).any() or values.min() >= 100)


def numbered_categories(use: Use, arm: Ints | None) -> Iterator[Finding]:
    if not (use.inferred and use.numeric) or use.numbers.sum() > 10 * MOST_LEVELS:
        return
    values, level = np.unique(use.cells.numbers[use.numbers], return_inverse=True)
    if len(values) < 3 or use.counts[use.numbers].sum() < 3 * len(values):
        return
    whole = np.unique(
        use.cells.numbers[~use.cells.missing & np.isfinite(use.cells.numbers)]
    )  # with the ineligible
    # A column named hospital that is mostly 0 counts stays in one.
    mostly_zero = 2 * use.counts[use.numbers & (use.cells.numbers == 0)].sum() > len(use.cells)
    if _CATEGORY.fullmatch(spaced(use.name)) and not mostly_zero:
        evidence = "its name suggests that they are codes"
    elif (
        arm is not None
        and may_be_codes(use.name, whole)
        and _follows_levels(values, _crossed(use, level, arm))
    ):
        evidence = "treatment differs between them in a way that their size does not explain"
    else:
        return
    yield use.finding(
        "numbered_categories",
        use.numbers,
        f"holds {len(values):,} different numbers, from {values[0]:.10g} to {values[-1]:.10g}, and {evidence}. "
        "As a measurement it would enter as a straight line, and could look balanced when it is not.",
        use.answer("If they are categories, or each value should have its own term", "type", "categorical"),
        use.answer("If it is a measurement", "type", "continuous"),
    )


def _crossed(use: Use, level: Ints, arm: Ints) -> NDArray[Any]:
    """People by level and arm."""
    arms = int(arm.max()) + 1
    by_code = np.bincount(use.cells.codes.astype(np.intp) * arms + arm, minlength=len(use.numbers) * arms)
    table = np.zeros((level.max() + 1, arms))
    np.add.at(table, level, by_code.reshape(-1, arms)[use.numbers])
    return table


def _follows_levels(values: Floats, table: NDArray[Any]) -> bool:
    """Pearson's chi-square, split into a trend and the departure from it (Cochran 1954).

    With many levels the trend may bend, so that an age with a U shape or a cut-off is not taken for codes.
    The departure must be beyond chance, large enough to matter, and most of what there is.
    """
    sizes, shares = table.sum(axis=1), table.sum(axis=0) / table.sum()
    table, shares = table[:, shares > 0], shares[shares > 0]
    if len(shares) < 2 or sizes.sum() < 5 * len(values):
        return False
    residuals = (table - np.outer(sizes, shares)) / np.sqrt(np.outer(sizes, shares))
    degree = 1 if len(values) <= 5 else 2 if len(values) <= 8 else 3
    # By rank as well as by value: a count with a long tail bends sharply at its start.
    ranks = np.cumsum(sizes) - sizes / 2
    departure = min(_unexplained(x, degree, sizes, residuals) for x in (values, ranks))
    free = (len(values) - degree - 1) * (len(shares) - 1)
    excess, whole = departure - free, (residuals**2).sum() - (len(values) - 1) * (len(shares) - 1)
    # Wilson and Hilferty's normal approximation; 4 is P = 3e-5.
    z = ((departure / free) ** (1 / 3) - 1 + 2 / (9 * free)) / np.sqrt(2 / (9 * free))
    return bool(z > 4 and excess > 0.02 * sizes.sum() and excess > whole / 2)


def _unexplained(x: Floats, degree: int, sizes: Floats, residuals: Floats) -> float:
    basis = np.vander((x - x.mean()) / x.std(), degree + 1) * np.sqrt(sizes)[:, None]
    fitted = basis @ np.linalg.lstsq(basis, residuals, rcond=None)[0]
    return float(((residuals - fitted) ** 2).sum())
