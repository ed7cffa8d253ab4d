"""A masked number: all that the shareable record keeps of it is a range that holds it."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, TypeVar, cast, overload

from reporter.record.base import Fact

if TYPE_CHECKING:
    from typing_extensions import TypeIs

T = TypeVar("T")
N = TypeVar("N", int, float)


class Range(Fact):
    """From `low` to `high`, both included; without `high`, the number is withheld.

    It is no kind of number, so nothing can print it as an exact one. Sums, differences and shares are ranges
    again.
    """

    low: int | float
    high: int | float | None

    def __add__(self, other: Count) -> Count:
        (a, b), (c, d) = ends(self), ends(other)
        return between(a + c, b + d)

    __radd__ = __add__

    def __sub__(self, other: Count) -> Count:
        return _less(self, other)

    def __rsub__(self, other: Count) -> Count:
        return _less(other, self)

    def __mul__(self, factor: float) -> Range:
        return Range(low=self.low * factor, high=self.high and self.high * factor)

    __rmul__ = __mul__

    def __truediv__(self, whole: Value) -> Value:
        return _share(self, whole)

    def __rtruediv__(self, part: Value) -> Value:
        return _share(part, self)

    def __abs__(self) -> Value:
        low, high = ends(self)
        return between(max(low, -high, 0), max(-low, high))

    if not TYPE_CHECKING:  # Templates sort ranges by their middles. Code must say which end it means.

        def __lt__(self, other: Value) -> bool:
            return middle(self) < middle(other)

        def __gt__(self, other: Value) -> bool:
            return middle(self) > middle(other)


WITHHELD = Range(low=0, high=None)
Count = int | Range
Value = float | Range


def exact(value: T | Range) -> T:
    """A number that cannot be masked, such as any in the full record."""
    assert not isinstance(value, Range)
    return value


@overload
def masked(value: object, /) -> TypeIs[Range]: ...
@overload
def masked(*values: object) -> bool: ...
def masked(*values: object) -> bool:
    return any(isinstance(value, Range) for value in values)


def withheld(value: object) -> bool:
    return isinstance(value, Range) and value.high is None


def ends(value: N | Range) -> tuple[N, N]:
    """The upper end of a withheld number is infinite."""
    if isinstance(value, Range):
        return cast(N, value.low), cast(N, math.inf if value.high is None else value.high)
    return value, value


def middle(value: Value) -> float:
    low, high = ends(value)
    return float(low if math.isinf(high) else (low + high) / 2)


def between(low: N, high: N) -> N | Range:
    return low if low == high else Range(low=low, high=None if math.isinf(high) else high)


def at_least(low: float) -> Range:
    return Range(low=low, high=None)


def _less(whole: Count, part: Count) -> Count:
    """Only a part is ever taken from its whole, so nothing negative is left."""
    (a, b), (c, d) = ends(whole), ends(part)
    return between(max(a - d, 0), b - c)


def _share(part: Value, whole: Value) -> Value:
    (a, b), (c, d) = ends(part), ends(whole)
    return between(a / d, min(b / c, 1.0) if c else 1.0) if math.isfinite(b + d) else WITHHELD
