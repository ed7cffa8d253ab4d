"""Standardized differences between shares that are known only as ranges."""

import math
from collections.abc import Sequence
from itertools import combinations

from reporter.record.ranges import WITHHELD, Value, between, ends

Shares = Sequence[Value]


def difference(arms: Sequence[Shares], signed: bool) -> Value:
    """The range of the difference with a pooled SD; with more than two groups, of the largest.

    Yang and Dalton's difference is sqrt(x / (1 - x / 4)), where x sums 2 (p - q)^2 / (p + q) over the levels.
    With two levels that is the usual one, and its sign is that of the second level.
    """
    if signed and len(arms) == 2:
        (a, b), (c, d) = ends(arms[1][-1]), ends(arms[0][-1])
        low, high = _signed(a, d), _signed(b, c)
    else:
        pairs = [_unsigned(first, second) for first, second in combinations(arms, 2)]
        low, high = (max(side) for side in zip(*pairs, strict=True))
    if not math.isfinite(high - low):
        return WITHHELD
    return between(math.floor(1e4 * low) / 1e4, math.floor(1e4 * high + 1) / 1e4)


def level_difference(arms: Sequence[Shares], level: int) -> Value:
    return difference([[1 - shares[level], shares[level]] for shares in arms], signed=True)


def _signed(p: float, q: float) -> float:
    return math.copysign(_from_sum(_term(p, q) + _term(1 - p, 1 - q)), p - q)


def _unsigned(first: Shares, second: Shares) -> tuple[float, float]:
    least = most = 0.0
    for (a, b), (c, d) in zip(map(ends, first), map(ends, second), strict=True):
        least += _term(a, d) if a > d else _term(b, c) if c > b else 0
        most += max(_term(a, d), _term(b, c))
    return _from_sum(least), _from_sum(most)


def _term(p: float, q: float) -> float:
    return 2 * (p - q) ** 2 / (p + q) if p + q else 0


def _from_sum(x: float) -> float:
    return math.sqrt(x / (1 - x / 4)) if x < 4 - 1e-9 else math.inf
