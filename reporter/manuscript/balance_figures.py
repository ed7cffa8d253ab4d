"""The Love plot, the overlap of scores, and QQ and box plots of the covariates."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from reporter.manuscript.exhibits import Figure
from reporter.manuscript.plotting import legend, panels, text_block, tidy_axis
from reporter.manuscript.study_page import StudyPage
from reporter.record.balance import Comparison, VariableBalance
from reporter.record.ranges import ends, exact, masked, withheld
from reporter.style.figures import GREY, PALE, group_style, label, new_figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Drawing

MOST_LOVE_ROWS = 45
MOST_PANELS = 12


def balance_figures(page: StudyPage) -> Iterator[Figure]:
    def worst(variable: VariableBalance) -> list[float]:
        return [-c.size if c else 0 for c in (variable.after, variable.before)]

    compared = [v for v in page.results.variables if v.before]
    shown = sorted(compared, key=worst)[:MOST_LOVE_ROWS]
    slots = {"shown": len(shown), "of": len(compared)}
    yield Figure(id="love", draw=partial(_love, page, shown), width=6, slots=slots)
    if page.results.overlap.edges:
        yield Figure(id="overlap", supplement=True, draw=partial(_overlap, page))
    continuous = [v for v in compared if v.kind == "continuous" and _has_quartiles(v)]
    kept = {v.name for v in sorted(continuous, key=worst)[:MOST_PANELS]}
    shown, slots = [v for v in continuous if v.name in kept], {"shown": len(kept), "of": len(continuous)}
    if shown and len(page.arms) == 2:
        yield Figure(id="qq", supplement=True, draw=partial(_quantiles, page, shown), slots=slots)
    if shown:
        yield Figure(id="box", supplement=True, draw=partial(_boxes, page, shown), slots=slots)


def _has_quartiles(variable: VariableBalance) -> bool:
    return not masked(*(arm.percentile(25) for c in (variable.before, variable.after) if c for arm in c.arms))


def _stages(page: StudyPage) -> list[tuple[str, str, dict[str, Any]]]:
    """Each sample's key in the record, its title, and its marker: hollow before, solid after."""
    before = {"color": GREY, "marker": "o", "markerfacecolor": "white", "linestyle": "none"}
    if not page.results.design.balances:
        return [("before", page.say("figure.cohort"), group_style(0).points)]
    return [
        ("before", page.say(f"before.{page.family}"), before),
        ("after", page.say(f"after.{page.family}"), group_style(0).points),
    ]


def _love(page: StudyPage, variables: list[VariableBalance]) -> Drawing:
    variables = sorted(variables, key=lambda v: v.before.size if v.before else 0)
    threshold = page.results.balance_rule.threshold
    figure = new_figure(6, min(8, 1.3 + 0.24 * len(variables)))
    axes = figure.subplots()
    sizes = {
        key: [
            c.size
            if (c := getattr(v, key)) and (c.disjoint or c.smd is not None) and not masked(c.smd)
            else math.nan
            for v in variables
        ]
        for key, _, _ in _stages(page)
    }
    bars = {key: list(_masked_sizes(variables, key)) for key in sizes}
    reached = [*(x for row in sizes.values() for x in row), *(x for row in bars.values() for *_, x in row)]
    right = 1.08 * max([1.5 * threshold, *filter(math.isfinite, reached)])
    handles = {}
    for key, title, marker in _stages(page):
        at = [min(size, right) if size == size else size for size in sizes[key]]
        for row, low, high in bars[key]:
            # Two stages can share a stretch of the row.
            y = row + (0.12 if key == "before" else -0.12) * (len(sizes) > 1)
            axes.plot([low, high], [y, y], color=marker["color"], linewidth=2.2, clip_on=False)
        handles[title] = axes.plot(at, range(len(variables)), **marker, markersize=5.5, clip_on=False)[0]
    axes.axvline(threshold, color=GREY, linestyle="--", linewidth=0.9, zorder=0)
    axes.set_yticks(range(len(variables)), [text_block(page.heading(v), 42, 1) for v in variables])
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="y", color=PALE)
    axes.set(xlim=(0, right), ylim=(-0.7, len(variables) - 0.3), xlabel=label(page.say("figure.smd")))
    tidy_axis(page, axes.xaxis, 7)
    legend(figure, handles)
    return figure


def _masked_sizes(variables: list[VariableBalance], key: str) -> Iterator[tuple[int, float, float]]:
    for row, comparison in enumerate(getattr(v, key) for v in variables):
        if comparison and masked(comparison.smd) and not withheld(comparison.smd):
            yield row, *ends(abs(comparison.smd))


def _overlap(page: StudyPage) -> Drawing:
    overlap, stages = page.results.overlap, _stages(page)
    figure = new_figure(6.5, 3)
    handles = {}
    for axes, (key, title, _) in zip(
        figure.subplots(1, len(stages), sharey=True, squeeze=False)[0], stages, strict=True
    ):
        for index, arm in enumerate(page.arms):
            percent, style = [100 * share for share in getattr(overlap, key)[arm]], group_style(index)
            axes.stairs(percent, overlap.edges, fill=True, color=style.color, alpha=0.15)
            handles[page.group_heading(arm)] = axes.stairs(
                percent, overlap.edges, **style.line, linewidth=1.3
            )
        axes.set(title=label(title), xlabel=label(page.say("figure.score")), xlim=(0, overlap.edges[-1]))
        tidy_axis(page, axes.xaxis, 6)
        tidy_axis(page, axes.yaxis, 6)
    figure.axes[0].set_ylabel(label(page.say("figure.share")))
    legend(figure, handles)
    return figure


def _title(page: StudyPage, variable: VariableBalance) -> str:
    return text_block(page.say("figure.variable", name=page.heading(variable), v=variable), 25, 2)


def _quantiles(page: StudyPage, variables: list[VariableBalance]) -> Drawing:
    figure, grid = panels(len(variables))
    handles = {}
    for axes, variable in zip(grid, variables, strict=True):
        values = []
        for key, title, marker in _stages(page):
            if comparison := getattr(variable, key):
                points = zip(*(arm.quantiles for arm in comparison.arms), strict=True)
                control, treated = zip(*(point for point in points if not masked(*point)), strict=True)
                handles[title] = axes.plot(control, treated, **marker, markersize=3.2)[0]
                values += [*control, *treated]
        diagonal = [min(values), max(values)]
        axes.plot(diagonal, diagonal, color=GREY, linewidth=0.7, zorder=0)
        axes.set_title(_title(page, variable))
        tidy_axis(page, axes.xaxis, 3)
        tidy_axis(page, axes.yaxis, 3)
    figure.supxlabel(text_block(page.group_heading(0), 90, 1), fontsize=9)
    figure.supylabel(text_block(page.group_heading(1), 34, 1), fontsize=9)
    legend(figure, handles)
    return figure


def _boxes(page: StudyPage, variables: list[VariableBalance]) -> Drawing:
    from matplotlib.patches import Patch

    figure, grid = panels(len(variables))
    stages, arms = _stages(page), page.arms
    looks: list[dict[str, Any]] = [
        {"edgecolor": group_style(i).color, "facecolor": (group_style(i).color, 0.45 if i % 2 == 0 else 0.05)}
        for i in range(len(arms))
    ]
    for axes, variable in zip(grid, variables, strict=True):
        for place, (key, _, _) in enumerate(stages):
            comparison: Comparison | None = getattr(variable, key)
            for index, arm in enumerate(arms if comparison else ()):
                assert comparison is not None
                at = comparison.arms[arm].percentile
                points = (25, 25, 50, 75, 75) if masked(at(5)) else (5, 25, 50, 75, 95)
                low, q1, median, q3, high = (exact(at(percent)) for percent in points)
                x, half = place + 0.8 * ((index + 0.5) / len(arms) - 0.5), 0.3 / len(arms)
                axes.fill([x - half, x + half, x + half, x - half], [q1, q1, q3, q3], **looks[index])
                xs, ys = (
                    [x, x, math.nan, x, x, math.nan, x - half, x + half],
                    [low, q1, 0, q3, high, 0, median, median],
                )
                axes.plot(xs, ys, color=group_style(index).color, linewidth=1.1, solid_capstyle="butt")
        ticks = [page.say(f"figure.{key}") for key, _, _ in stages] if len(stages) > 1 else []
        axes.set_xticks(range(len(ticks)), ticks)
        axes.set(title=_title(page, variable), xlim=(-0.6, len(stages) - 0.4))
        axes.tick_params(axis="x", length=0)
        tidy_axis(page, axes.yaxis, 4)
    legend(figure, {page.group_heading(arm): Patch(**look) for arm, look in zip(arms, looks, strict=True)})
    return figure
