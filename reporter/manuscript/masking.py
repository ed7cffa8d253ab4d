"""How masked numbers are printed: always as the range that the record gives, never as one value."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from reporter.record.ranges import Range, Value, ends
from reporter.style.numbers import Numbers


@dataclass(frozen=True)
class MaskedNumbers(Numbers):
    limit: int
    word: str  # for a number that is withheld

    def fixed(self, value: Value, digits: int = 1) -> str:
        if not isinstance(value, Range):
            return super().fixed(value, digits)
        return self._range(value, lambda end: self.fixed(end, digits), digits)

    def count(self, value: Value) -> str:
        if isinstance(value, Range) and ends(value)[1] == self.limit - 1 and value.low <= 1:
            return f"<{self.count(self.limit)}"
        return self.fixed(value, 0)

    def significant(self, value: Value, digits: int = 2) -> str:
        return self.word if isinstance(value, Range) else super().significant(value, digits)

    def weight(self, value: Value) -> str:
        if not isinstance(value, Range):
            return super().weight(value)
        return self.word if value.high is None else self.span(self.exact(value.low), self.exact(value.high))

    def percent(self, share: Value) -> str:
        if not isinstance(share, Range):
            return super().percent(share)
        low, high = ends(share)
        return self._range(100 * share, lambda end: self.percent(end / 100), int(high - low < 0.005))

    def smd(self, value: Value, threshold: float) -> str:
        if not isinstance(value, Range):
            return super().smd(value, threshold)
        return self._range(value, lambda end: self.smd(end, threshold), 2)

    def _range(self, value: Range, plain: Callable[[float], str], digits: int) -> str:
        """Rounded outward; or as usual, if that is the same whatever the number is."""
        if value.high is not None and plain(value.low) == plain(value.high):
            return plain(value.low)
        scale = 10**digits
        low = math.floor(round(value.low * scale, 6)) / scale
        if value.high is None:
            return f"≥{self.fixed(low, digits)}" if low else self.word
        high = self.fixed(math.ceil(round(value.high * scale, 6)) / scale, digits)
        return self.span(self.fixed(low, digits), high) if low else f"≤{high}"
