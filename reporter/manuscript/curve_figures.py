"""Survival curves, with their estimates and the numbers at risk. Lengths are in inches."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from string import ascii_uppercase
from typing import TYPE_CHECKING

from reporter.findings.curves import (
    Curves,
    adjusts_curves,
    belong_in_main_text,
    caption,
    curve_notes,
    curve_panels,
    marks_censoring,
)
from reporter.findings.limitations import deaths_note
from reporter.findings.statements import Item
from reporter.manuscript.exhibits import Figure
from reporter.manuscript.language import unmarked
from reporter.manuscript.plotting import (
    EDGE,
    NORMAL,
    SMALL,
    TALLEST,
    WIDTH,
    legend,
    legend_height,
    printed_width,
    tidy_axis,
)
from reporter.manuscript.study_page import StudyPage
from reporter.style.figures import INK, group_style
from reporter.style.lettering import Sheet, block, line_height, text_width, widest, wrapped
from reporter.style.numbers import NO_BREAK

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Drawing

MOST_PANELS = 4
INSET, BETWEEN, SAMPLE = 0.1, 0.16, 0.28
BREAK = 0.14  # of a shortened axis, between its first tick and zero


def curve_figures(page: StudyPage) -> Iterator[Figure]:
    for crude in (False, True):
        # The text cites the paper's own curves by their outcome, even if they are the unadjusted ones.
        own = crude != adjusts_curves(page.results)
        for index, laid in enumerate(_paginated(page, curve_panels(page.study, crude))):
            panels = [one.panel for one in laid]
            letters = {one.panel.id: one.letter for one in laid if one.letter or crude}
            yield Figure(
                id=f"crude-curves{f'-{index + 1}' * bool(index)}" if crude else panels[0].id,
                words="crude_curves" if crude else "survival",
                continues="crude-curves" if crude and index else None,
                supplement=not own or index > 0 or not belong_in_main_text(page.results, panels, crude),
                slots=caption(page.results, panels, crude),
                notes=[
                    *curve_notes(page.results, panels, crude),
                    *deaths_note(page.study, [p.outcome for p in panels]),
                ],
                panels=letters if own else {},
                draw=partial(_draw, page, laid),
                width=printed_width(_tops(page, laid)[-1]),
            )


def further_figures(
    page: StudyPage,
    panels: Sequence[Curves],
    name: str,
    words: str,
    slots: dict[str, object],
    notes: Callable[[list[Curves]], Iterable[Item]],
) -> Iterator[Figure]:
    """For the supplement. The panels share their axes, and even one that stands alone shows its title."""
    last, span = max(panel.last for panel in panels), max(panel.span for panel in panels)
    panels = [replace(panel, last=last, shared=span) for panel in panels]
    for index, laid in enumerate(_paginated(page, panels, titled=True)):
        yield Figure(
            id=f"{name}-{index + 1}" if index else name,
            words=words,
            continues=name if index else None,
            supplement=True,
            slots={**slots, "continued": index > 0},
            notes=list(notes([one.panel for one in laid])),
            draw=partial(_draw, page, laid),
            width=printed_width(_tops(page, laid)[-1]),
        )


def _paginated(page: StudyPage, panels: Sequence[Curves], titled: bool = False) -> Iterator[list[_Laid]]:
    def laid(count: int) -> list[_Laid]:
        letters = ascii_uppercase if titled or len(panels[:count]) > 1 else [""]
        pairs = list(zip(panels[:count], letters, strict=False))
        shown = [_Laid(page, *pair) for pair in pairs]
        # The estimates stand in the same place in every panel.
        return (
            shown if all(one.corner for one in shown) else [_Laid(page, *pair, above=True) for pair in pairs]
        )

    while panels:
        shown = laid(MOST_PANELS)
        if len(shown) > 2 and _tops(page, shown)[-1] > 1.1 * TALLEST:
            shown = laid(2)
        yield shown
        panels = panels[len(shown) :]


def _rows(laid: Sequence[_Laid]) -> list[Sequence[_Laid]]:
    return [laid[start : start + 2] for start in range(0, len(laid), 2)]


def _tops(page: StudyPage, laid: Sequence[_Laid]) -> list[float]:
    """Of each row of panels, and then the foot of the figure."""
    tops = [legend_height([page.group_heading(arm) for arm in page.arms])]
    for row in _rows(laid):
        tops.append(tops[-1] + max(one.head for one in row) + max(one.rest for one in row) + BETWEEN)
    return [*tops[:-1], tops[-1] - BETWEEN + EDGE]


def _draw(page: StudyPage, laid: Sequence[_Laid]) -> Drawing:
    tops = _tops(page, laid)
    sheet, marks = Sheet(WIDTH, tops[-1]), marks_censoring([one.panel for one in laid])
    for row, top in zip(_rows(laid), tops, strict=False):
        for column, one in enumerate(row):
            one.draw(sheet, column * WIDTH / 2, top, top + max(other.head for other in row), marks)
    lines = [line for line in sheet.figure.axes[0].lines if line.get_gid() == "curve"]
    legend(sheet.figure, dict(zip(map(page.group_heading, page.arms), lines, strict=True)))
    return sheet.figure


class _Laid:
    """A panel with its text wrapped and its heights known. One with a letter has half the width."""

    def __init__(self, page: StudyPage, panel: Curves, letter: str, above: bool = False) -> None:
        self.page, self.panel, self.letter = page, panel, letter
        whole, self.height = (WIDTH / 2, 1.6) if letter else (WIDTH, 2.8)
        self.size: float = 7 if letter else SMALL
        self.line, self.last = line_height(self.size), 1.02 * panel.last or 1
        name = panel.title or page.heading(page.study.end_point(panel.outcome))
        self.title = wrapped(name, whole - 0.4, NORMAL, True) if letter else []
        self.y_name = self._y_name()
        self.at_risk = {
            tick: [page.numbers.count(panel.curves[arm].at_risk[index]) for arm in page.arms]
            for index, tick in enumerate(panel.outcome.ticks)
            if tick <= panel.last and all(index < len(curve.at_risk) for curve in panel.curves)
        }
        overhang = max((self._tick_width(tick) for tick in self.at_risk), default=0) / 2
        # Beside a narrow panel there is no room for the groups' names, which then stand over their numbers.
        self.names = [
            wrapped(page.group_heading(arm), whole - 0.55 if letter else 1.6, self.size) for arm in page.arms
        ]
        self.heading = page.say("curves.at_risk")
        names = SAMPLE + max(widest(name, self.size) for name in self.names) + 0.1
        self.left = EDGE + max(
            0.38 + (2 if letter else len(self.y_name)) * line_height(self.size + 0.5),
            overhang + names * (not letter),
        )
        self.width = whole - self.left - max(overhang + EDGE, 0.18)
        self.x_name = wrapped(page.said(panel.time_axis), self.width, self.size + 0.5)
        self.floor, self.top = panel.limits
        self.bottom = self.floor - BREAK * (self.top - self.floor) * bool(self.floor)
        self.estimates, self.corner = self._placed_estimates(whole, above)
        self.head = len(self.title) * line_height(NORMAL) + 0.1
        self.head += 0 if self.corner else len(self.estimates) * self.line + 0.03
        self.table_at = self.height + 0.27 + len(self.x_name) * line_height(self.size + 0.5)
        self.rest = self.table_at + self.line * (
            1 + sum(len(name) + bool(letter) + 0.2 for name in self.names)
        )

    def _y_name(self) -> list[str]:
        """A long name is left to the title or the caption."""
        names = [
            wrapped(self.page.say("curves.percent", name=name), self.height, self.size + 0.5)
            for name in (self.panel.axis, self.panel.scale)
        ]
        return names[len(names[0]) > 2]

    def _steps(self, arm: int, risks: Sequence[float]) -> tuple[list[float], list[float]]:
        curve, end = self.panel.curves[arm], self.panel.ends[arm]
        steps = bisect_right(curve.times, end)
        y = [100 * (1 - risk if self.panel.survival else risk) for risk in (0, *risks[:steps])]
        x = [0, *curve.times[:steps]]
        # A masked curve is known at its own times alone.
        return (x, y) if self.page.record.min_cell else ([*x, end], [*y, y[-1]])

    def _outlines(self) -> Iterator[tuple[list[float], list[float]]]:
        for arm, curve in enumerate(self.panel.curves):
            yield from (self._steps(arm, risks) for risks in (curve.risks, curve.low, curve.high) if risks)

    def _placed_estimates(self, whole: float, above: bool) -> tuple[list[str], tuple[float, float] | None]:
        """In a corner that the curves leave free, as narrow as that takes; failing that, above the plot."""
        for share in () if above else (1, 0.75, 0.55):
            lines = self._estimate_lines(share * self.width - 2 * INSET)
            width, height = widest(lines, self.size) + 2 * INSET, len(lines) * self.line + 2 * INSET
            low, high = self.height - height, 0.0
            corners = (
                [(0, low), (self.width - width, high)]
                if self.panel.survival
                else [(0, high), (self.width - width, low)]
            )
            for x, y in corners:
                if width <= self.width and height < self.height / 2 and self._is_clear(x, y, width, height):
                    return lines, (x + INSET, y + INSET)
        return self._estimate_lines(whole - self.left - EDGE), None

    def _estimate_lines(self, room: float) -> list[str]:
        """An interval or a test stays on one line."""
        page, lines = self.page, []
        for measure, e in self.panel.estimates:
            interval = page.numbers.interval(page.effect(e))
            interval = (
                interval.replace(" ", NO_BREAK) if text_width(interval, self.size) < room - 0.2 else interval
            )
            tests = [(key, p) for key, p in (("p", e.p), ("holm", e.p_adjusted)) if p is not None]
            text = page.say(
                "curves.estimate",
                name=page.say("curves.group_measure", arm=e.group, measure=measure)
                if page.arms[2:]
                else measure,
                amount=page.amount(e),
                interval=interval,
                tests=[
                    page.say(f"curves.{key}", p=unmarked(page.numbers.p_statement(p))) for key, p in tests
                ],
            )
            lines += wrapped(text, room, self.size)
        return lines

    def _is_clear(self, x: float, y: float, width: float, height: float) -> bool:
        """Whether all the curves and bands pass on one side of the box."""
        start, stop = (self.last * edge / self.width for edge in (x, x + width))
        upper, lower = (self.top - (self.top - self.bottom) * edge / self.height for edge in (y, y + height))
        near = [
            value
            for xs, ys in self._outlines()
            if xs[-1] >= start
            for value in ys[max(bisect_right(xs, start) - 1, 0) : bisect_right(xs, stop) + 1]
        ]
        return all(value > upper for value in near) or all(value < lower for value in near)

    def _tick_width(self, tick: float) -> float:
        return widest([self.page.numbers.exact(tick), *self.at_risk[tick]], self.size)

    def _ticks(self) -> list[float]:
        """Even steps through the study's times or its main one, or else as many as have room, those times first."""

        def apart(a: float, b: float) -> bool:
            return (
                abs(a - b) * self.width / self.last > (self._tick_width(a) + self._tick_width(b)) / 2 + 0.05
            )

        every, needed = list(self.at_risk), [tick for tick in self.panel.needed_ticks if tick in self.at_risk]
        for step, wanted in ((step, needed[:most]) for most in (None, 1, 0) for step in every[1:6]):
            ticks = [tick for tick in every if abs(math.remainder(tick, step)) < 1e-9]
            even = len(ticks) == round(ticks[-1] / step) + 1 and ticks[-1] + step > self.panel.last
            if (
                even
                and len(ticks) > 2
                and set(wanted) <= set(ticks)
                and all(apart(a, b) for a, b in pairwise(ticks))
            ):
                if wanted or not needed:
                    return ticks
                every = ticks
                break
        kept: list[float] = []
        for tick in (*every[:1], *needed, *every):
            kept += [tick] * all(apart(tick, other) for other in kept)
        return sorted(kept)

    def draw(self, sheet: Sheet, left: float, title_top: float, top: float, marks: bool) -> None:
        sheet.write(left + EDGE, title_top, [self.letter] * bool(self.letter), NORMAL, True)
        sheet.write(left + EDGE + 0.2, title_top, self.title, NORMAL, True)
        axes, ticks = sheet.axes(left + self.left, top, self.width, self.height), self._ticks()
        for index, arm in enumerate(self.page.arms):
            self._curve(axes, index, arm, marks)
        axes.set_xticks(ticks, list(map(self.page.numbers.exact, ticks)))
        axes.set(xlim=(0, self.last), ylim=(self.bottom, self.top))
        axes.set_xlabel(block(self.x_name), fontsize=self.size + 0.5)
        axes.set_ylabel(block(self.y_name), fontsize=self.size + 0.5)
        axes.tick_params(labelsize=self.size)
        tidy_axis(self.page, axes.yaxis, 6)
        if self.floor:
            self._break_axis(axes)
        x, y = self.corner or (0, -0.08 - len(self.estimates) * self.line)
        sheet.write(left + self.left + x, top + y, self.estimates, self.size)
        self._table(sheet, left, top + self.table_at, ticks)

    def _break_axis(self, axes: Axes) -> None:
        """Two strokes between zero and the first tick show that the axis is shortened."""
        shown = axes.yaxis.get_major_locator().tick_values(self.floor, self.top)
        ticks = [round(tick, 12) for tick in shown if self.floor - 1e-9 <= tick <= self.top + 1e-9]
        axes.set_yticks([self.bottom, *ticks], list(map(self.page.numbers.exact, [0, *ticks])))
        strokes = [self.bottom + share * (self.floor - self.bottom) for share in (0.42, 0.58)]
        axes.plot(
            [0, 0],
            strokes,
            linestyle="none",
            marker=[(-2, -1), (2, 1)],
            markersize=7,
            markeredgewidth=0.7,
            color=INK,
            clip_on=False,
        )

    def _curve(self, axes: Axes, index: int, arm: int, marks: bool) -> None:
        curve, style, joined = self.panel.curves[arm], group_style(index), bool(self.page.record.min_cell)
        x, y = self._steps(arm, curve.risks)
        if curve.low:
            low, high = (self._steps(arm, limit)[1] for limit in (curve.low, curve.high))
            axes.fill_between(
                x, low, high, step=None if joined else "post", color=style.color, alpha=0.16, linewidth=0
            )
        steps = "default" if joined else "steps-post"
        axes.plot(x, y, **style.line, drawstyle=steps, linewidth=1.2, clip_on=False, gid="curve", zorder=3)
        if joined:
            axes.plot(x[1:], y[1:], **style.points, markersize=3.5, clip_on=False, zorder=3)
        if marks and (times := [time for time in curve.censored if time <= x[-1]]):
            heights = [y[bisect_right(x, time) - 1] for time in times]
            axes.plot(
                times, heights, "|", color=style.color, markersize=4.4, markeredgewidth=0.55, clip_on=False
            )

    def _table(self, sheet: Sheet, left: float, y: float, ticks: list[float]) -> None:
        sheet.write(left + EDGE, y, [self.heading], self.size, True)
        y += self.line
        for index, name in enumerate(self.names):
            y += 0.2 * self.line
            sheet.rule(
                left + EDGE, left + SAMPLE - 0.02, y + self.line / 2, **group_style(index).line, linewidth=1.2
            )
            sheet.write(left + EDGE + SAMPLE, y, name, self.size)
            row = y + len(name) * self.line * bool(self.letter)
            for tick in ticks:
                x = left + self.left + self.width * tick / self.last
                sheet.write(x, row, [self.at_risk[tick][index]], self.size, align="center")
            y += (len(name) + bool(self.letter)) * self.line
