"""Parts that several figures share."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from unicodedata import east_asian_width

from reporter.manuscript.page import Page
from reporter.record.effects import Effect
from reporter.style.figures import GREY, group_style, label, new_figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure as Drawing


def wrap(text: str, columns: int) -> list[str]:
    """East Asian characters are about twice as wide as Latin ones."""
    wide = sum(east_asian_width(character) in "WF" for character in text)
    return textwrap.wrap(text, max(4, columns * len(text) // max(1, len(text) + wide))) or [""]


def text_block(text: str, columns: int, most_lines: int) -> str:
    lines = wrap(text, columns)
    return "\n".join(map(label, lines[:most_lines])) + "…" * (len(lines) > most_lines)


def tidy_axis(page: Page, axis: Axis, most_ticks: int) -> None:
    """Round ticks in the journal's number format, with no offset in the corner."""
    from matplotlib.ticker import MaxNLocator

    axis.set_major_locator(MaxNLocator(most_ticks, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda value, _: page.numbers.exact(round(value, 12)))


def legend(figure: Drawing, handles: Mapping[str, Any]) -> None:
    if len(handles) > 1:
        columns = min(len(handles), 3)
        names = [text_block(name, 80 // columns, 2) for name in handles]
        figure.legend(list(handles.values()), names, loc="outside upper center", ncols=columns)


def panels(count: int) -> tuple[Drawing, list[Axes]]:
    columns = 2 if count in (1, 2, 4) else 3
    rows = math.ceil(count / columns)
    width, height = (6.5 - 0.3) / columns, 2.4 if columns == 2 else 1.85
    total = 0.75 + rows * height
    figure = new_figure(6.5, total)
    # Fixed margins, in inches, with room for two lines of title: measuring every label costs more than drawing it.
    figure.set_layout_engine("none")
    edges = {"left": 0.9 / 6.5, "right": 1 - 0.15 / 6.5, "bottom": 0.6 / total, "top": 1 - 0.8 / total}
    gaps = {"wspace": 0.6 / (width - 0.65), "hspace": 0.7 / (height - 0.7)}
    grid = figure.add_gridspec(rows, columns, **edges, **gaps)
    return figure, [figure.add_subplot(grid[divmod(index, columns)]) for index in range(count)]


@dataclass(frozen=True)
class ForestRow:
    name: str
    effect: Effect | None  # None makes the row a heading
    text: str  # the estimate and interval, as printed
    solid: bool = True


@dataclass(frozen=True)
class ForestPanel:
    """Estimates on one scale."""

    title: str
    axis: str
    rows: Sequence[ForestRow]


def forest(page: Page, stack: Sequence[ForestPanel]) -> Drawing:
    heights = [len(panel.rows) + 0.4 for panel in stack]
    wrapped = any(len(wrap(row.name, 36)) > 1 for panel in stack for row in panel.rows)
    figure = new_figure(6.5, min(8.2, (0.34 if wrapped else 0.23) * sum(heights) + 0.75 * len(stack)))
    grid = figure.subplots(len(stack), 1, squeeze=False, height_ratios=heights)[:, 0]
    for axes, panel in zip(grid, stack, strict=True):
        effects = [row.effect for row in panel.rows if row.effect]
        lead = effects[0]
        factor = 100 if lead.measure == "risk_difference" else 1
        for y, row in enumerate(panel.rows):
            axes.text(1.03, y, label(row.text), transform=axes.get_yaxis_transform(), va="center", fontsize=8)
            if row.effect:
                color = group_style(0).color if row.solid else GREY
                fill = color if row.solid else "white"
                axes.plot([factor * limit for limit in row.effect.ci], [y, y], color=color, linewidth=1.2)
                axes.plot(factor * row.effect.estimate, y, "s", color=color, markerfacecolor=fill)
        axes.axvline(lead.null, color=GREY, linestyle="--", linewidth=0.9, zorder=0)
        axes.set_yticks(range(len(panel.rows)), [text_block(row.name, 36, 2) for row in panel.rows])
        for row, name in zip(panel.rows, axes.get_yticklabels(), strict=True):
            name.set_fontweight("normal" if row.effect else "bold")
        axes.set(
            ylim=(len(panel.rows) - 0.3, -0.7), title=text_block(panel.title, 50, 1), xlabel=label(panel.axis)
        )
        axes.tick_params(axis="y", length=0)
        axes.spines["left"].set_visible(False)
        tidy_axis(page, axes.xaxis, 6)
        if lead.is_ratio:
            _ratio_axis(page, axes, [limit for effect in effects for limit in effect.ci])
    return figure


def _ratio_axis(page: Page, axes: Axes, limits: list[float]) -> None:
    low, high = max(min(*limits, 1) / 1.1, 1e-3), min(max(*limits, 1) * 1.1, 1e3)
    fine = [0.25, 0.33, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.2, 1.4, 1.6, 2, 2.5, 3, 4]
    medium = [0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10, 20]
    wide = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100]
    coarse = [0.001, 0.01, 0.1, 1, 10, 100, 1000]
    spread = high / low
    ticks = fine if spread < 2.6 else medium if spread < 25 else wide if spread < 300 else coarse
    ticks = [tick for tick in ticks if low <= tick <= high]
    axes.set_xscale("log")
    axes.minorticks_off()
    axes.set_xticks(ticks, [page.numbers.exact(tick) for tick in ticks])
    axes.set_xlim(low, high)
