"""How masked numbers are printed: always as the range that the record gives, never as one value."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from reporter.record.ranges import Range, Value, ends
from reporter.style.numbers import Numbers


@dataclass(frozen=True)
class MaskedNumbers(Numbers):
    limit: int
    word: str  # for a number that is withheld
    _printed: set[str] = field(default_factory=set, init=False, compare=False, repr=False)

    def masks_in(self, texts: Iterable[str]) -> set[str]:
        """Which kinds of thing they hold in place of a number: `small` counts, `ranges`, or the `word`."""
        signs = "|".join(map(re.escape, sorted({self.word, *self._printed}, key=len, reverse=True)))
        kinds = {self.word: "word", f"<{self.count(self.limit)}": "small"}
        found = (sign for text in texts for sign in re.findall(rf"(?<![\d.])({signs})(?!\.?\d)", text))
        return {kinds.get(sign, "ranges") for sign in found}

    def _noted(self, text: str) -> str:
        self._printed.add(text)
        return text

    def fixed(self, value: Value, digits: int = 1) -> str:
        if not isinstance(value, Range):
            return super().fixed(value, digits)
        return self._range(value, lambda end: self.fixed(end, digits), digits)

    def count(self, value: Value) -> str:
        if isinstance(value, Range) and ends(value)[1] == self.limit - 1 and value.low <= 1:
            return self._noted(f"<{self.count(self.limit)}")
        return self.fixed(value, 0)

    def significant(self, value: Value, digits: int = 2) -> str:
        return self.word if isinstance(value, Range) else super().significant(value, digits)

    def weight(self, value: Value) -> str:
        if not isinstance(value, Range):
            return super().weight(value)
        if value.high is None:
            return self.word
        return self._noted(self.span(self.exact(value.low), self.exact(value.high)))

    def percent(self, share: Value) -> str:
        if not isinstance(share, Range):
            return super().percent(share)
        low, high = ends(share)
        return self._range(100 * share, lambda end: self.percent(end / 100), int(high - low < 0.005))

    def beside(self, value: Value, threshold: float, digits: int = 2) -> str:
        if not isinstance(value, Range):
            return super().beside(value, threshold, digits)
        return self._range(value, lambda end: self.beside(end, threshold, digits), digits)

    def smd(self, value: Value, threshold: float) -> str:
        return super().smd(value, threshold)  # type: ignore[arg-type]

    def _range(self, value: Range, plain: Callable[[float], str], digits: int) -> str:
        """Rounded outward; or as usual, if that is the same whatever the number is."""
        if value.high is not None and plain(value.low) == plain(value.high):
            return plain(value.low)
        scale = 10**digits
        low = math.floor(round(value.low * scale, 6)) / scale
        if value.high is None:
            return self._noted(f"≥{self.fixed(low, digits)}") if low else self.word
        high = self.fixed(math.ceil(round(value.high * scale, 6)) / scale, digits)
        return self._noted(self.span(self.fixed(low, digits), high) if low else f"≤{high}")
