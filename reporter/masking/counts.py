"""The rules for counts.

A small count becomes the range from 1 to the limit less 1. Every other masked count is worked out from such ranges
and from exact counts, so it tells nothing that they do not.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from reporter.record.ranges import WITHHELD, Count, between, ends, exact, masked


@dataclass(frozen=True)
class Cells:
    limit: int

    def small(self, *counts: Count) -> bool:
        return any(0 < exact(n) < self.limit for n in counts)

    def alone(self, n: Count) -> Count:
        """A count whose total, if it has one, is made by adding it up."""
        return between(1, self.limit - 1) if self.small(n) else n

    def split(self, total: Count, parts: Sequence[Count]) -> list[Count]:
        """The parts of a total that is already settled. The first large part takes up what is unknown.

        It must stay large whatever the small parts are, or its size would narrow them down. Where it
        would not, all the parts are masked alike.
        """
        if not masked(total) and not self.small(*parts):
            return list(parts)
        small = [i for i, n in enumerate(parts) if self.small(n)]
        large = [i for i, n in enumerate(parts) if exact(n) >= self.limit]
        left = total - sum(parts[i] for i in large[1:])
        if large and ends(left)[0] >= len(small) * (self.limit - 1) + self.limit:
            shown = [self.alone(n) for n in parts]
            shown[large[0]] = left - sum(shown[i] for i in small)
            return shown
        return [between(0, ends(total)[1])] * len(parts)

    def part(self, total: Count, whole: Count, n: Count) -> tuple[Count, Count]:
        """`n` of `whole`, which is shown as `total`, and the rest."""
        whole, n = exact(whole), exact(n)
        if n <= 0 or n >= whole:
            return (0, total) if n <= 0 else (total, 0)
        rest, shown = self.split(total, [whole - n, n])
        return shown, rest


class Neighbors:
    """Sizes of other samples from the same people. Two that nearly agree would give away their difference."""

    def __init__(self, cells: Cells, known: Sequence[tuple[Count, Count]]) -> None:
        self.cells, self.sizes = cells, [n for n, _ in known]
        # Another sample may hold just the people of a masked one.
        self.closed = masked(*(shown for _, shown in known))

    def admits(self, n: Count) -> bool:
        return not self.closed and not self.cells.small(n, *(abs(exact(n - size)) for size in self.sizes))


def all_or_none(neighbors: Sequence[Neighbors], sizes: Sequence[Count]) -> list[Count]:
    """Another sample's sizes by arm: all or none, since under matching one tells the other."""
    pairs = list(zip(neighbors, sizes, strict=False))
    if not all(known.admits(n) for known, n in pairs):
        return [WITHHELD] * len(sizes)
    for known, n in pairs:
        known.sizes.append(n)
    return list(sizes)
