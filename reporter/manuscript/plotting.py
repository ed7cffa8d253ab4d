"""Parts that several figures share. Lengths are in inches."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from reporter.manuscript.page import Page
from reporter.style.figures import new_figure
from reporter.style.lettering import block, line_height, widest, wrapped

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure as Drawing

WIDTH = 6.5
TALLEST = 7.2  # leaves a page room for the caption and the note
EDGE = 0.04
SMALL, NORMAL = 8, 8.5  # points: ticks and keys; the names of axes
_LETTER = 0.066  # an average one, at the normal size


def text_block(text: str, columns: int) -> str:
    """In lines of about this many letters."""
    return block(wrapped(text, columns * _LETTER, NORMAL))


def printed_width(height: float) -> float:
    """A figure that could not be split is reduced until it fits the page."""
    return round(WIDTH * min(1, 1.1 * TALLEST / height), 2)


def tidy_axis(page: Page, axis: Axis, most_ticks: int, smd: bool = False) -> None:
    """Round ticks in the journal's number format, with no offset in the corner."""
    from matplotlib.ticker import MaxNLocator

    axis.set_major_locator(MaxNLocator(most_ticks, steps=[1, 2, 5, 10]))
    number = page.numbers.smd_limit if smd else page.numbers.exact
    axis.set_major_formatter(lambda value, _: number(round(value, 12)))


def _key(names: Sequence[str]) -> tuple[int, list[list[str]]]:
    columns = 2 if len(names) == 4 else min(len(names), 3)
    return columns, [wrapped(name, (WIDTH - 0.2) / columns - 0.65, SMALL) for name in names]


def legend_height(names: Sequence[str]) -> float:
    if len(names) < 2:
        return EDGE
    columns, entries = _key(names)
    return 0.14 + math.ceil(len(names) / columns) * (max(map(len, entries)) * line_height(SMALL) + 0.05)


def legend(figure: Drawing, handles: Mapping[str, Any]) -> None:
    if len(handles) > 1:
        columns, entries = _key(list(handles))
        names = list(map(block, entries))
        # A marker in the middle of a line's room would stand as near to the name before it as to its own.
        points = all(getattr(handle, "get_linestyle", str)() == "None" for handle in handles.values())
        figure.legend(
            list(handles.values()),
            names,
            loc="outside upper center",
            ncols=columns,
            handlelength=0.8 if points else 2.6,
        )


def panels(count: int, columns: int = 0) -> tuple[Drawing, list[Axes]]:
    """A grid, which `make_room` lays out once it has its labels."""
    columns = columns or (2 if count in (1, 2, 4) else 3)
    rows = math.ceil(count / columns)
    figure = new_figure(WIDTH, 0.75 + rows * 2.2)
    figure.set_layout_engine("none")
    grid = figure.add_gridspec(rows, columns, wspace=0.5, hspace=0.6)
    return figure, [figure.add_subplot(grid[divmod(index, columns)]) for index in range(count)]


def make_room(figure: Drawing) -> Drawing:
    """Margins and a height that hold every label of `panels`. Measuring by drawing would take twice as long."""

    def depth(texts: Sequence[str], size: float) -> float:
        return max(len(text.splitlines()) for text in texts) * line_height(size)

    def ticks(axis: Axis) -> list[str]:
        return list(map(str, axis.get_major_formatter().format_ticks(list(axis.get_majorticklocs()))))

    grid, shape = figure.axes, figure.axes[0].get_gridspec()
    assert shape is not None
    rows, columns = shape.get_geometry()
    beside = 0.2 + max(widest(ticks(axes.yaxis), SMALL) for axes in grid)
    named = [
        depth([a.get_ylabel() * a.yaxis.label.get_visible() for a in part] or [""], NORMAL)
        for part in (grid[::columns], [axes for index, axes in enumerate(grid) if index % columns])
    ]
    above = 0.14 + depth([axes.get_title("left") for axes in grid], 9)
    below = 0.3 + depth([axes.get_xlabel() for axes in grid], NORMAL)
    top = legend_height([t.get_text().replace("\n", " ") for key in figure.legends for t in key.get_texts()])
    left = beside + named[0] + depth([figure.get_supylabel()], 11)
    right = EDGE + max(widest(ticks(axes.xaxis), SMALL) for axes in grid) / 2
    gap = beside + named[1] + 0.05
    width = (WIDTH - left - right - gap * (columns - 1)) / columns
    if len(grid) == 1 < columns:
        # A lone panel stands in the middle, under its key.
        width, columns, left = WIDTH / 2, 1, WIDTH / 4
    around = top + rows * (above + below) + depth([figure.get_supxlabel()], 11)
    height = max(0.8, min({1: 2.6, 2: 1.9}.get(columns, 1.3), (TALLEST - around) / rows))
    total = around + rows * height
    figure.set_size_inches(WIDTH, total)
    for index, axes in enumerate(grid):
        row, column = divmod(index, columns)
        x, y = left + column * (width + gap), total - top - (row + 1) * (above + height) - row * below
        axes.set_position((x / WIDTH, y / total, width / WIDTH, height / total))
        _thin_ticks(axes, width)
    return figure


def _thin_ticks(axes: Axes, width: float) -> None:
    """Long numbers along a narrow panel keep every second or third tick."""
    low, high = axes.get_xlim()
    ticks = [tick for tick in axes.xaxis.get_majorticklocs() if low <= tick <= high]
    if len(ticks) > 1:
        needed = widest(axes.xaxis.get_major_formatter().format_ticks(ticks), SMALL) + 0.05
        stride = math.ceil(needed * (high - low) / (width * min(b - a for a, b in pairwise(ticks))))
        if stride > 1:
            axes.set_xticks(ticks[::stride])
