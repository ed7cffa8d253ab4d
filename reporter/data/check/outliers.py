"""Single values far from all the others. They may well be real, so they are pointed out and stop nothing."""

from collections.abc import Iterator

import numpy as np

from reporter.data.check.tails import TAIL, apart
from reporter.data.check.use import CORRECT, Use
from reporter.data.cohort import Floats, Ints
from reporter.data.derive.values import DerivedCells
from reporter.data.text import listed
from reporter.doubts import Finding

MOST = 5  # rows on each side


def outliers(use: Use) -> Iterator[Finding]:
    cells = use.cells
    if use.numbers.sum() <= TAIL + MOST or not use.numeric:
        return
    values, counts = cells.numbers[use.numbers], use.counts[use.numbers]
    low, high = -_first_apart(-values, counts), _first_apart(values, counts)
    found = use.numbers & ((cells.numbers <= low) | (cells.numbers >= high))
    if not found.any() or not (found := found & ~use.settled).any():
        return
    rest = values[(values > low) & (values < high)]
    shown = listed([f"{number:.6g}" for number in np.unique(cells.numbers[found])])
    problem = f"holds {shown}, far from its other values ({rest.min():.6g} to {rest.max():.6g})."
    missing, real = use.missing_or_real(found)
    answers = [real] if isinstance(cells, DerivedCells) else [missing, real]
    yield use.finding("outlier", found, problem, *answers, CORRECT)


def _first_apart(values: Floats, counts: Ints) -> float:
    """The lowest of the highest few that lie beyond a gap, on the log scale too, since skewed data have gaps."""
    top = np.argpartition(values, -TAIL - MOST - 1)[-TAIL - MOST - 1 :]
    top = top[np.argsort(-values[top])]
    lowest, first = values.min(), np.inf
    for end in range(1, MOST + 1):
        value, rest, held = values[top[end - 1]], values[top[end:]], counts[top[end:]]
        if counts[top[:end]].sum() > min(MOST, max(1, counts.sum() / 50)):
            break
        far = apart(value, rest, held) >= 8 and value - rest[0] > (rest[0] - lowest) / 2
        if far and (lowest < 0 or rest[-1] <= 0 or apart(np.log(value), np.log(rest), held) >= 6):
            first = value
    return float(first)
