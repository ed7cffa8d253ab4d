"""Numbers at risk, and curves in which no rise is the work of a few people."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

from reporter.masking.counts import Cells
from reporter.masking.passing import passed
from reporter.masking.precision import to_places
from reporter.record.effects import Curve
from reporter.record.ranges import Count, between, ends, exact, masked

POINTS_PER_TICK = 5


class Course:
    """One group over time. `n` is its size, and `shown` that size as it is shown."""

    def __init__(
        self, cells: Cells, curve: Curve, ticks: list[float], n: int, shown: Count, weighted: bool
    ) -> None:
        self.cells, self.curve, self.ticks = cells, curve, ticks
        self.n, self.shown, self.weighted = n, shown, weighted
        self.true_at_risk = [exact(n) for n in curve.at_risk]
        self.at_risk = self._at_risk()

    def _at_risk(self) -> list[Count]:
        limit, last, numbers = self.cells.limit, self.shown, []
        for n in self.true_at_risk:
            low, high = ends(last)
            if n >= self.n:
                numbers.append(self.shown)
            elif n < limit:
                numbers.append(self.cells.alone(n))
            elif n == last or low - n >= limit:
                numbers.append(last := n)
            else:
                numbers.append(between(max(low - limit + 1, 1), high))
        return numbers

    def risk(self, time: float) -> float:
        return [0.0, *self.curve.risks][bisect_right(self.curve.times, time)]

    def events(self, start: float, end: float) -> float:
        """At least so many: one for each step and, without weights, the rise times those still at risk."""
        steps = bisect_right(self.curve.times, end) - bisect_right(self.curve.times, start)
        remaining = [*self.true_at_risk, 0][bisect_left(self.ticks, end)]
        rise = self.risk(end) - self.risk(start)
        return max(steps, 0 if self.weighted else rise * remaining)

    def few_events(self, start: float, end: float) -> bool:
        return 0 < self.events(start, end) < self.cells.limit

    def reveals(self, time: float) -> bool:
        """Whether the risk at this time would give a small count away."""
        if self.few_events(-1, time):
            return True
        events = self.risk(time) * self.n
        # Until someone is censored, the risk is a plain fraction, and the events are those no longer at risk.
        if abs(events - round(events)) > 1e-6 or not events:
            return False
        gone = [self.n - n for n in self.true_at_risk]
        return (
            masked(
                self.shown, *(n for n, out in zip(self.at_risk, gone, strict=True) if out == round(events))
            )
            or self.cells.small(self.n - round(events), *(abs(out - round(events)) for out in gone))
            or self.few_events(time, self.curve.end)
        )

    def shared(self, stated: list[float]) -> Curve | None:
        """The curve at round times. The risks at the `stated` times are printed, so it keeps clear of them."""
        grid = [
            round(a + (b - a) * step / POINTS_PER_TICK, 12)
            for a, b in pairwise(self.ticks)
            for step in range(1, POINTS_PER_TICK + 1)
        ]
        times: list[float] = []
        for time in grid:
            remaining = [*self.true_at_risk, 0][bisect_left(self.ticks, time)]
            others = [times[-1] if times else -1, *stated, self.curve.end]
            if (
                remaining >= self.cells.limit
                and self.events(others[0], time) >= self.cells.limit
                and not any(self.few_events(*sorted((time, other))) for other in others)
                and not self.reveals(time)
            ):
                times.append(time)
        if not times:
            return None
        risks = [to_places(self.risk(time), 3 if self.n >= 1000 else 2) for time in times]
        return passed(self.curve, times=times, risks=risks, end=self.ticks[-1], at_risk=self.at_risk)
