"""Forest plots: a table, one of whose columns is a plot. Lengths are in inches."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from statistics import median
from typing import TYPE_CHECKING, Any

from reporter.findings.statements import Item, pointer, say
from reporter.manuscript.exhibits import Figure
from reporter.manuscript.page import Page
from reporter.manuscript.plotting import EDGE, TALLEST, WIDTH, printed_width
from reporter.record.effects import Effect
from reporter.style.figures import GREY, PALE, SLATE
from reporter.style.lettering import Sheet, line_height, text_width, widest, wrapped

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Drawing

SIZE = 7.5  # points
LINE, PADDING, GAP, INDENT, TICKS, BETWEEN = line_height(SIZE), 0.06, 0.11, 0.1, 0.3, 0.18
NARROWEST_PLOT, OVERHANG = 1.6, 0.25
ASIDE = 0.1  # from no difference to the heading of either side
# An interval is cut where it is this many times as wide as the usual one, and would squeeze the rest.
WIDEST_INTERVAL = 4
# The finest that covers the estimates, and has room for its labels, is taken.
RATIO_TICKS = (
    (0.8, 0.9, 1, 1.1, 1.2),
    (0.4, 0.6, 0.8, 1, 1.25, 1.5, 2),
    (0.3, 0.5, 0.7, 1, 1.5, 2, 3),
    (0.25, 0.5, 1, 2, 4),
    (0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20),
    (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100),
    (0.01, 0.1, 1, 10, 100),
    (0.01, 1, 100),
)


@dataclass(frozen=True)
class ForestRow:
    name: str
    effect: Effect | None = None
    text: str = ""  # the estimate and interval, or why there is none; a row without it is a heading
    solid: bool = True
    main: bool = False  # the primary or overall estimate
    indent: bool = False
    counts: Sequence[str] = ()  # one for each of the panel's groups
    test: str = ""


@dataclass(frozen=True)
class ForestPanel:
    """Estimates on one scale. All but `rows` are headings."""

    title: str
    axis: str
    rows: Sequence[ForestRow]
    stub: str = ""
    groups: Sequence[str] = ()
    counted: str = ""  # spans the groups
    test: str = ""
    sides: Sequence[str] = ()  # what lies left and right of no difference
    whole: Sequence[ForestRow] = ()  # all the rows that have this axis, if other panels hold some


@dataclass(frozen=True)
class _Columns:
    name: float
    count: float
    estimate: float
    test: float
    groups: int
    side: float = 0  # the room that the heading right of no difference needs

    @property
    def estimate_at(self) -> float:
        return EDGE + self.name + GAP + self.groups * (self.count + GAP)

    @property
    def plot_at(self) -> float:
        return self.estimate_at + self.estimate + 1.5 * GAP

    @property
    def plot(self) -> float:
        return WIDTH - EDGE - self.plot_at - max(self.test + GAP, OVERHANG)

    def count_at(self, index: int) -> float:
        return EDGE + self.name + GAP + index * (self.count + GAP)


@dataclass(frozen=True)
class _Cell:
    x: float
    lines: list[str]
    bold: bool = False


def forest_figures(
    page: Page,
    stack: Sequence[ForestPanel],
    name: str,
    *,
    words: str | None = None,
    slots: Mapping[str, object] | None = None,
    supplement: bool = False,
    marks: Sequence[Item] = (),
    diamond: Item | None = None,
    notes: Sequence[Item] = (),
) -> Iterator[Figure]:
    """As many figures as it takes to show every row. Their notes open with `marks`, on what is drawn."""
    columns = _columns(stack)
    parts = _paginated(page, stack, columns)
    ids = [name, *(f"{name}-{number}" for number in range(2, len(parts) + 1))]
    for index, part in enumerate(parts):
        laid = [_Laid(page, panel, columns) for panel in part]
        main = [diamond] if diamond and any(r.main and r.effect for p in part for r in p.rows) else []
        arrows = [say("forest.arrows")] * any(panel.cuts for panel in laid)
        around = [
            pointer("forest.continues", *ids[:index][-1:]),
            pointer("forest.continued", *ids[index + 1 :][:1]),
        ]
        yield Figure(
            id=ids[index],
            words=words or name,
            continues=name if index else None,
            supplement=supplement or index > 0,
            slots={**(slots or {}), "continued": index > 0},
            notes=[*marks, *main, *arrows, *notes, *around],
            draw=partial(_draw, laid),
            width=printed_width(_height(laid)),
        )


def on_common_axes(stack: Sequence[ForestPanel], keys: Sequence[object]) -> list[ForestPanel]:
    """Panels with the same key get the same axis, so that they can be compared by eye."""
    keyed = list(zip(stack, keys, strict=True))
    return [
        replace(panel, whole=[row for other, its in keyed if its == key for row in other.rows])
        for panel, key in keyed
    ]


def _draw(stack: Sequence[_Laid]) -> Drawing:
    sheet, top = Sheet(WIDTH, _height(stack)), EDGE
    for panel in stack:
        panel.draw(sheet, top)
        top += panel.height + BETWEEN
    return sheet.figure


def _height(stack: Sequence[_Laid]) -> float:
    return 2 * EDGE + sum(panel.height + BETWEEN for panel in stack) - BETWEEN


def _columns(stack: Sequence[ForestPanel]) -> _Columns:
    """Numbers get the room they need, and names what the plot can spare."""

    def heading(texts: Sequence[str], most: float, lines: int) -> float:
        def fits(text: str, room: float) -> bool:
            whole = widest(text.split(), SIZE, True) <= room
            return whole and len(wrapped(text, room, SIZE, True)) <= lines

        rooms = (step / 50 for step in range(10, int(50 * most)))
        return next((room for room in rooms if all(fits(text, room) for text in texts)), most)

    rows, groups = [row for panel in stack for row in panel.rows], max(len(panel.groups) for panel in stack)
    counts = widest([count for row in rows for count in row.counts], SIZE)
    named = [name for panel in stack for name in panel.groups]
    longest_word = widest([word for name in named for word in name.split()], SIZE, True)
    count = max(min(counts, 0.85), heading(named, 0.85, 2), min(longest_word + 0.01, 1.4), 0.55)
    estimate = max(
        min(widest([row.text for row in rows], SIZE), 1.45), heading([p.axis for p in stack], 1.15, 2)
    )
    test = heading([panel.test for panel in stack], 0.8, 3) if any(panel.test for panel in stack) else 0
    spare = _Columns(0, count, estimate, test, groups).plot - NARROWEST_PLOT
    room = min(max(spare, 1.05), 2.8)
    names = [(INDENT * row.indent, row.name, row.main) for row in rows if row.text]
    names += [(0, panel.stub, True) for panel in stack]
    name = max(
        indent + widest(wrapped(text, room - indent, SIZE, bold), SIZE, bold) for indent, text, bold in names
    )
    side = heading([panel.sides[1] for panel in stack if panel.sides], 1.4, 3)
    return _Columns(max(name, 0.6), count, estimate, test, groups, side)


def _paginated(page: Page, stack: Sequence[ForestPanel], columns: _Columns) -> list[list[ForestPanel]]:
    """A panel is split only if it cannot stand on a page of its own, and a variable's levels likewise."""
    parts: list[list[ForestPanel]] = [[]]
    used = 0.0
    for panel in stack:
        laid = _Laid(page, panel, columns)
        room = TALLEST - (laid.height - sum(laid.heights))
        for rows in _split(laid, room):
            piece = replace(panel, rows=rows, whole=panel.whole or panel.rows)
            height = _Laid(page, piece, columns).height
            if parts[-1] and used + height > TALLEST:
                parts.append([])
                used = 0
            parts[-1].append(piece)
            used += height + BETWEEN
    return parts


def _split(laid: _Laid, room: float) -> Iterator[list[ForestRow]]:
    rows, start, used, heading = laid.panel.rows, 0, 0.0, 0
    again: list[ForestRow] = []
    for index, row in enumerate(rows):
        heading = heading if row.indent else index
        if used + laid.heights[index] > room and index > start:
            end = heading if heading > start else index
            yield [*again, *rows[start:end]]
            again = [rows[heading]] * rows[end].indent
            start, used = end, sum(laid.heights[end:index]) + laid.heights[heading] * len(again)
        used += laid.heights[index]
    yield [*again, *rows[start:]]


class _Scale:
    """An axis that holds every estimate and no difference, and ends on ticks where it can."""

    def __init__(self, page: Page, effects: Sequence[Effect], columns: _Columns) -> None:
        self._exact, self._width = page.numbers.exact, columns.plot
        self.ratio, self.null = effects[0].is_ratio, effects[0].null
        self.factor = 100 if effects[0].measure == "risk_difference" else 1
        points = [0, *(self._linear(self.factor * e.estimate) for e in effects)]
        limits = [[self._linear(self.factor * limit) for limit in e.ci] for e in effects]
        reach = WIDEST_INTERVAL * median(high - low for low, high in limits) / 2
        low = max(min(0, *(low for low, _ in limits)), min(points) - reach)
        high = min(max(0, *(high for _, high in limits)), max(points) + reach)
        # Each side of no difference has room for its heading.
        low, high = (min(low, -high / 3), high) if high - low > 1e-8 * self.ratio else (-1, 1)
        for share in (1 / 3, 1 / 2, 3 / 4, 1, 3 / 2):
            high = max(high, min(-low * share, self._linear(math.inf)))
            options = [*(self._ratio_ticks(low, high) if self.ratio else self._round_ticks(low, high))]
            self.limits, self.ticks = next((o for o in options if self._has_room(*o)), options[-1])
            if columns.plot_at + self.place(self.null, self.limits) + ASIDE + columns.side <= WIDTH - EDGE:
                break
        # Half of the last label hangs over the end of the axis.
        if self.ticks[-1] == self.limits[1] and text_width(self._exact(self.ticks[-1]), SIZE) > 2 * OVERHANG:
            self.ticks.pop()

    def _linear(self, value: float) -> float:
        return math.log(min(max(value, 0.01), 100)) if self.ratio else value

    def _ratio_ticks(self, low: float, high: float) -> Iterator[tuple[tuple[float, float], list[float]]]:
        for ticks in RATIO_TICKS:
            below = [tick for tick in ticks if self._linear(tick) <= low + 1e-9]
            above = [tick for tick in ticks if self._linear(tick) >= high - 1e-9]
            if below and above:
                yield (below[-1], above[0]), [tick for tick in ticks if below[-1] <= tick <= above[0]]

    @staticmethod
    def _round_ticks(low: float, high: float) -> Iterator[tuple[tuple[float, float], list[float]]]:
        power = 10.0 ** math.floor(math.log10((high - low) / 5))
        for step in (power * factor for factor in (1, 2, 5, 10, 20, 50)):
            ticks = [
                float(f"{step * i:.10g}") for i in range(math.floor(low / step), math.ceil(high / step) + 1)
            ]
            if len(ticks) <= 8:
                yield (ticks[0], ticks[-1]), ticks
        yield (low, high), [0]

    def _has_room(self, limits: tuple[float, float], ticks: list[float]) -> bool:
        return all(
            self.place(b, limits) - self.place(a, limits)
            > text_width(self._exact(a) + self._exact(b), SIZE) / 2 + 0.07
            for a, b in pairwise(ticks)
        )

    def place(self, value: float, limits: tuple[float, float]) -> float:
        low, high = map(self._linear, limits)
        return self._width * (self._linear(value) - low) / (high - low)

    def beyond(self, effect: Effect) -> tuple[bool, bool]:
        return self.factor * effect.ci[0] < self.limits[0], self.factor * effect.ci[1] > self.limits[1]

    def apply(self, axes: Axes) -> None:
        axes.set_xscale("log" if self.ratio else "linear")
        axes.minorticks_off()
        axes.set_xticks(self.ticks, list(map(self._exact, self.ticks)), fontsize=SIZE)
        axes.set_xlim(self.limits)


class _Laid:
    """A panel with its text wrapped and its heights known."""

    def __init__(self, page: Page, panel: ForestPanel, columns: _Columns) -> None:
        self.panel, self.columns = panel, columns
        self.title = wrapped(panel.title, WIDTH - 2 * EDGE, SIZE + 1, True)
        self.header = self._cells(
            ForestRow(panel.stub, None, panel.axis, counts=panel.groups, test=panel.test), True
        )
        spanned = columns.estimate_at - GAP - columns.count_at(0)
        self.counted = wrapped(panel.counted, spanned, SIZE, True)
        self.rows = [self._cells(row) for row in panel.rows]
        self.heights = [LINE * max(len(cell.lines) for cell in cells) + PADDING for cells in self.rows]
        effects = [row.effect for row in panel.whole or panel.rows if row.effect]
        self.scale = _Scale(page, effects, columns) if effects else None
        self.null_at = columns.plot_at + (
            self.scale.place(self.scale.null, self.scale.limits) if self.scale else 0
        )
        room = WIDTH - EDGE - self.null_at - ASIDE
        self.sides = [
            wrapped(side, min(max(room, 1.4), 1.6) if index == 0 else room, SIZE)
            for index, side in enumerate(panel.sides)
        ]
        self.groups_height = LINE * max((len(cell.lines) for cell in self.header[3:]), default=0)
        spanning = LINE * len(self.counted) + PADDING * bool(self.counted)
        tallest = max(self.groups_height + spanning, *(LINE * len(cell.lines) for cell in self.header))
        self.head = (
            len(self.title) * line_height(SIZE + 1) + PADDING * bool(self.title) + tallest + PADDING / 2
        )
        self.foot = TICKS + max((PADDING + LINE * len(lines) for lines in self.sides), default=0)
        self.height = self.head + sum(self.heights) + self.foot * bool(self.scale)

    @property
    def cuts(self) -> bool:
        return any(any(self.scale.beyond(row.effect)) for row in self.panel.rows if row.effect and self.scale)

    def _cells(self, row: ForestRow, header: bool = False) -> list[_Cell]:
        c, indent = self.columns, INDENT * row.indent
        bold = header or row.main or not row.text
        # A heading may run on over the empty cells beside it.
        name = c.name if row.text or header else c.plot_at - EDGE - GAP
        texts = [
            (row.name, EDGE + indent, name - indent, bold),
            (row.text, c.estimate_at, c.estimate, header),
            (row.test, WIDTH - EDGE - c.test, c.test, header),
            *((count, c.count_at(index), c.count, header) for index, count in enumerate(row.counts)),
        ]
        return [_Cell(x, wrapped(text, room, SIZE, strong), strong) for text, x, room, strong in texts]

    def draw(self, sheet: Sheet, top: float) -> None:
        columns, y = self.columns, top + self.head
        sheet.write(EDGE, top, self.title, SIZE + 1, True)
        for cell in self.header:
            sheet.write(cell.x, y - PADDING / 2 - LINE * len(cell.lines), cell.lines, SIZE, True)
        if self.counted:
            under = y - self.groups_height - PADDING
            sheet.write(
                columns.count_at(0), under - PADDING / 2 - LINE * len(self.counted), self.counted, SIZE, True
            )
            sheet.rule(columns.count_at(0), columns.estimate_at - GAP, under, linewidth=0.4)
        sheet.rule(EDGE, WIDTH - EDGE, y)
        body, middles = y, []
        for cells, height in zip(self.rows, self.heights, strict=True):
            for cell in cells:
                sheet.write(cell.x, y + (height - LINE * len(cell.lines)) / 2, cell.lines, SIZE, cell.bold)
            middles.append(y + height / 2)
            y += height
            sheet.rule(EDGE, columns.plot_at - GAP, y, color=PALE)
        if self.scale:
            axes = sheet.axes(columns.plot_at, body, columns.plot, y - body + PADDING / 2)
            axes.set(ylim=(y + PADDING / 2, body), yticks=[], facecolor="none")
            axes.spines["left"].set_visible(False)
            self.scale.apply(axes)
            axes.axvline(self.scale.null, color=GREY, linestyle="--", linewidth=0.7, zorder=0)
            for row, middle in zip(self.panel.rows, middles, strict=True):
                _mark(axes, self.scale, row, middle)
            self._draw_sides(sheet, axes, y + TICKS)

    def _draw_sides(self, sheet: Sheet, axes: Axes, y: float) -> None:
        """Each under an arrow that leads away from no difference."""
        for sign, align, lines in zip((-1, 1), ("right", "left"), self.sides, strict=False):
            start = self.null_at + sign * ASIDE
            ends = [(x - self.columns.plot_at) / self.columns.plot for x in (start, start + sign * 0.35)]
            style: dict[str, Any] = {"color": GREY, "clip_on": False, "transform": axes.get_yaxis_transform()}
            axes.plot(ends, [y, y], linewidth=0.6, **style)
            axes.plot(ends[1], y, "<" if sign < 0 else ">", markersize=2.5, **style)
            sheet.write(start, y + PADDING, lines, SIZE, align=align)


def _mark(axes: Axes, scale: _Scale, row: ForestRow, y: float) -> None:
    if not row.effect:
        return
    color, (left, right) = SLATE if row.solid else GREY, scale.limits
    estimate, *limits = (scale.factor * value for value in (row.effect.estimate, *row.effect.ci))
    ends = [min(max(limit, left), right) for limit in limits]
    axes.plot(ends, [y, y], color=color, linewidth=1, solid_capstyle="butt")
    for end, arrow, cut in zip(ends, "<>", scale.beyond(row.effect), strict=True):
        if cut:
            axes.plot(end, y, arrow, color=color, markersize=3.5, clip_on=False)
    if left <= estimate <= right:
        low, high = (72 * scale.place(end, scale.limits) for end in ends)
        marker, size = _marker(row.main, (high - low) / 2)
        fill = color if row.solid else "white"
        axes.plot(estimate, y, marker=marker, color=color, mfc=fill, mew=0.6, markersize=size, clip_on=False)


def _marker(main: bool, room: float) -> tuple[str | list[tuple[float, float]], float]:
    """A diamond or a square, and its size. It narrows to `room` points, so as not to hide its interval."""
    full = 7.8 if main else 4
    # An interval of no width leaves nothing to hide.
    if (w := room / full) >= 1 or room < 0.25:
        return ("D", full / math.sqrt(2)) if main else ("s", full)
    corners = [(w, 0.0), (0, 1), (-w, 0), (0, -1)] if main else [(w, 1.0), (-w, 1), (-w, -1), (w, -1)]
    return [*corners, corners[0]], full
