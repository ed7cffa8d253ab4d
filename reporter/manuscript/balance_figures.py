"""The Love plot, the overlap of scores, and QQ and box plots of the covariates."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from reporter.findings.balance_plots import love_notes, overlap_notes, percentile_notes
from reporter.manuscript.exhibits import Figure
from reporter.manuscript.plotting import (
    EDGE,
    NORMAL,
    SMALL,
    TALLEST,
    WIDTH,
    legend,
    legend_height,
    make_room,
    panels,
    tidy_axis,
)
from reporter.manuscript.study_page import StudyPage
from reporter.record.balance import Comparison, VariableBalance
from reporter.record.design import Histograms, Overlap
from reporter.record.ranges import ends, exact, masked, withheld
from reporter.style.figures import GREY, PALE, SLATE, group_style, label
from reporter.style.lettering import Sheet, block, line_height, widest, wrapped

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Drawing

LOVE_NAMES, LOVE_AXIS = 3.0, 0.45  # inches: the widest name, and the room under the plot
MOST_PANELS = 12


def balance_figures(page: StudyPage) -> Iterator[Figure]:
    def worst(variable: VariableBalance) -> list[float]:
        return [-c.size if c else 0 for c in (variable.after, variable.before)]

    results = page.results
    compared = [v for v in results.variables if v.before]
    ranked = sorted(compared, key=worst)
    heights = accumulate(_love_row(page, v, len(compared))[1] for v in ranked)
    shown = [v for v, height in zip(ranked, heights, strict=True) if height <= TALLEST - LOVE_AXIS]
    yield Figure(
        id="love",
        supplement=len(compared) < 2 or not results.design.balances,  # it then adds nothing to the table
        draw=partial(_love, page, shown, len(compared)),
        width=WIDTH,
        slots={"design": page.family if results.design.balances else "other"},
        notes=list(love_notes(results, shown, len(compared))),
    )
    if results.overlap.edges:
        yield Figure(
            id="overlap", supplement=True, draw=partial(_overlap, page), notes=list(overlap_notes(results))
        )
    continuous = [v for v in compared if v.kind == "continuous" and _has_quartiles(v)]
    kept = {v.name for v in sorted(continuous, key=worst)[:MOST_PANELS]}
    shown = [v for v in continuous if v.name in kept]
    for name, draw in (("qq", _quantiles), ("box", _boxes)):
        if shown and (name == "box" or len(page.arms) == 2):
            notes = list(percentile_notes(results, name, shown, len(continuous)))
            slots = {"v": None if continuous[1:] else continuous[0]}
            yield Figure(id=name, supplement=True, draw=partial(draw, page, shown), notes=notes, slots=slots)


def _has_quartiles(variable: VariableBalance) -> bool:
    return not masked(*(arm.percentile(25) for c in (variable.before, variable.after) if c for arm in c.arms))


def _stages(page: StudyPage) -> list[tuple[str, str, dict[str, Any]]]:
    """Each sample's key in the record, its title, and its marker: hollow before, solid after."""
    before = {"color": GREY, "marker": "o", "markerfacecolor": "white", "linestyle": "none"}
    after = {"color": SLATE, "marker": "o", "linestyle": "none"}
    if not page.results.design.balances:
        return [("before", page.say("figure.cohort"), after)]
    corrected = (matching := page.results.design.matching) and matching.bias_corrected
    return [
        ("before", page.say(f"figure.stage.before.{page.family}"), before),
        ("after", page.say(f"figure.stage.after.{'corrected' if corrected else page.family}"), after),
    ]


def _love_row(page: StudyPage, variable: VariableBalance, count: int) -> tuple[list[str], float]:
    """Its name and its height. Many covariates stand closer together."""
    lines = wrapped(page.heading(variable), LOVE_NAMES, SMALL)
    return lines, len(lines) * line_height(SMALL) + (0.08 if count <= 25 else 0.01)


def _love(page: StudyPage, variables: list[VariableBalance], count: int) -> Drawing:
    variables = sorted(variables, key=lambda v: v.before.size if v.before else 0)[::-1]
    threshold, rows = page.results.balance_rule.threshold, [_love_row(page, v, count) for v in variables]
    bars = {key: list(_masked_sizes(variables, key)) for key, _, _ in _stages(page)}
    ranges = {key: page.say("love.range", stage=title) for key, title, _ in _stages(page) if bars[key]}
    top = legend_height([*(title for _, title, _ in _stages(page)), *ranges.values()])
    left = EDGE + 0.1 + max((widest(lines, SMALL) for lines, _ in rows), default=0.2)
    height = sum(height for _, height in rows) + 0.1
    sheet = Sheet(WIDTH, top + height + LOVE_AXIS)
    axes = sheet.axes(left, top, WIDTH - left - 0.25, height)
    middles = [0.05 + end - row[1] / 2 for end, row in zip(accumulate(h for _, h in rows), rows, strict=True)]
    for (lines, _), middle in zip(rows, middles, strict=True):
        sheet.write(
            left - 0.1, top + middle - len(lines) * line_height(SMALL) / 2, lines, SMALL, align="right"
        )
    sizes = {
        key: [
            c.size
            if (c := getattr(v, key)) and (c.disjoint or c.smd is not None) and not masked(c.smd)
            else math.nan
            for v in variables
        ]
        for key, _, _ in _stages(page)
    }
    reached = [*(x for row in sizes.values() for x in row), *(x for row in bars.values() for *_, x in row)]
    right = 1.08 * max([1.5 * threshold, *filter(math.isfinite, reached)])
    handles = {}
    for key, title, marker in _stages(page):
        at = [min(size, right) if size == size else size for size in sizes[key]]
        # A dot fits inside a ring, so that neither hides the other where the design changed little.
        size = 7.5 if "markerfacecolor" in marker else 4.2 if len(sizes) > 1 else 5
        handles[title] = axes.plot(at, middles, **marker, markersize=size, clip_on=False, zorder=3)[0]
        for row, low, high in bars[key]:
            # Two stages can share a stretch of the row.
            y = middles[row] + (-0.025 if key == "before" else 0.025) * (len(sizes) > 1)
            look: dict[str, Any] = marker | {
                "marker": "|",
                "linestyle": "-",
                "linewidth": 1.4 if key == "before" else 2.6,
            }
            handles[ranges[key]] = axes.plot([low, high], [y, y], **look, markersize=6, clip_on=False)[0]
    axes.axvline(threshold, color=GREY, linestyle="--", linewidth=0.9, zorder=0)
    axes.hlines(middles, 0, right, color=PALE, linewidth=0.6, zorder=0)
    axes.set(xlim=(0, right), ylim=(height, 0), yticks=[], xlabel=label(page.say("figure.smd")))
    tidy_axis(page, axes.xaxis, 6, smd=True)
    legend(sheet.figure, handles)
    return sheet.figure


def _masked_sizes(variables: list[VariableBalance], key: str) -> Iterator[tuple[int, float, float]]:
    for row, comparison in enumerate(getattr(v, key) for v in variables):
        if comparison and masked(comparison.smd) and not withheld(comparison.smd):
            yield row, *ends(abs(comparison.smd))


def _overlap(page: StudyPage) -> Drawing:
    overlap, stages = page.results.overlap, _stages(page)
    scores: list[tuple[int, Overlap | Histograms]] = [(1, overlap), *((h.arm, h) for h in overlap.further)]
    figure, grid = panels(len(stages) * len(scores), len(stages))
    for row, (arm, histograms) in enumerate(scores):
        handles = _one_score(page, grid[row * len(stages) :][: len(stages)], arm, histograms, titled=not row)
    legend(figure, handles)
    return make_room(figure)


def _one_score(
    page: StudyPage, grid: list[Axes], of: int, overlap: Overlap | Histograms, titled: bool
) -> dict[str, Any]:
    stages = _stages(page)
    highest = 105 * max(share for key, _, _ in stages for arm in getattr(overlap, key) for share in arm)
    filled = [
        i for key, _, _ in stages for arm in getattr(overlap, key) for i, share in enumerate(arm) if share
    ]
    low, high = overlap.edges[min(filled, default=0)], overlap.edges[max(filled, default=-2) + 1]
    margin, mirrored, handles = (high - low) / 20, len(page.arms) == 2, {}
    score = page.say("figure.score" if mirrored else "pairwise.score", arm=of)
    for axes, (key, title, _) in zip(grid, stages, strict=True):
        for index, arm in enumerate(page.arms):
            factor, style = -100 if mirrored and index else 100, group_style(index)
            percent = [factor * share for share in getattr(overlap, key)[arm]]
            if mirrored:
                axes.stairs(percent, overlap.edges, fill=True, color=style.color, alpha=0.25)
            handles[page.group_heading(arm)] = axes.stairs(
                percent, overlap.edges, **style.line, linewidth=1.3
            )
        axes.axhline(0, color=GREY, linewidth=1.4 * mirrored, zorder=3)
        axes.set_xlabel(block(wrapped(score, 2.5, NORMAL)))
        axes.set_xlim(max(low - margin, 0), min(high + margin, 1))
        axes.set_ylim(-(highest or 1) * mirrored, highest or 1)
        axes.set_title(label(title) * (titled and len(stages) > 1))
        tidy_axis(page, axes.xaxis, 6)
        tidy_axis(page, axes.yaxis, 6)
        axes.yaxis.set_major_formatter(lambda value, _: page.numbers.exact(abs(round(value, 12))))
    grid[0].set_ylabel(label(page.say("figure.share")))
    return handles


def _title(page: StudyPage, axes: Axes, variable: VariableBalance, count: int) -> None:
    name = page.say("figure.variable", name=page.heading(variable), v=variable)
    axes.set_title(block(wrapped(name, 2.5 if count in (1, 2, 4) else 1.5, SMALL, True)), fontsize=SMALL)


def _quantiles(page: StudyPage, variables: list[VariableBalance]) -> Drawing:
    figure, grid = panels(len(variables))
    handles = {}
    for axes, variable in zip(grid, variables, strict=True):
        values = []
        for key, title, marker in _stages(page):
            if comparison := getattr(variable, key):
                points = zip(*(arm.quantiles for arm in comparison.arms), strict=True)
                control, treated = zip(*(point for point in points if not masked(*point)), strict=True)
                size = (
                    5.5 if "markerfacecolor" in marker else 3
                )  # a ring shows around a point that did not move
                handles[title] = axes.plot(control, treated, **marker, markersize=size)[0]
                values += [*control, *treated]
        diagonal = [min(values), max(values)]
        axes.plot(diagonal, diagonal, color=GREY, linewidth=0.7, zorder=0)
        _title(page, axes, variable, len(variables))
        tidy_axis(page, axes.xaxis, 5)
        tidy_axis(page, axes.yaxis, 5)
    across = block(wrapped(page.group_heading(0), WIDTH - 1, NORMAL))
    up = block(wrapped(page.group_heading(1), 2.2, NORMAL))
    if len(grid) == 1:
        grid[0].set(xlabel=across, ylabel=up)
    else:
        figure.supxlabel(across, fontsize=NORMAL)
        figure.supylabel(up, fontsize=NORMAL, x=EDGE / WIDTH)
    legend(figure, handles)
    return make_room(figure)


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
                line: dict[str, Any] = {"color": group_style(index).color, "solid_capstyle": "butt"}
                axes.plot([x, x, math.nan, x, x], [low, q1, 0, q3, high], **line, linewidth=1.1)
                # Thicker and wider than the box, so that it shows where it equals a quartile.
                axes.plot([x - 1.2 * half, x + 1.2 * half], [median, median], **line, linewidth=2.6)
        ticks = [page.say(f"figure.{key}") for key, _, _ in stages] if len(stages) > 1 else []
        axes.set_xticks(range(len(ticks)), ticks)
        axes.set_xlim(-0.6, len(stages) - 0.4)
        _title(page, axes, variable, len(variables))
        axes.tick_params(axis="x", length=0)
        tidy_axis(page, axes.yaxis, 5)
    legend(figure, {page.group_heading(arm): Patch(**look) for arm, look in zip(arms, looks, strict=True)})
    return make_room(figure)
