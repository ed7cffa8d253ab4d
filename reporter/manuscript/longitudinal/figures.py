"""Figures of the people, their trajectories and the fit."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from reporter.findings.longitudinal import notes, terms
from reporter.manuscript.exhibits import Figure
from reporter.manuscript.flow_diagram import Stage, flow_figure
from reporter.manuscript.longitudinal.course import Course
from reporter.manuscript.plotting import legend, make_room, panels, text_block, tidy_axis
from reporter.record.longitudinal import Line
from reporter.record.ranges import masked
from reporter.style.figures import GREY, INK, group_style, new_figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Drawing


def flow(course: Course) -> Figure:
    counts, branches = course.facts.completeness, []
    for arm in course.arms:
        entered, analysed = counts.entered[arm], counts.analysed[arm]
        lost = [course.say("flow.lost", n=entered - analysed)] if analysed != entered else []
        total = sum(visit.arms[arm].n for visit in course.facts.visits)
        remain = [course.say("flow.analyzed", n=analysed, total=total)]
        if course.model.dropouts and counts.dropouts[arm]:
            remain.append(course.say("flow.dropouts", n=counts.dropouts[arm]))
        stages = [Stage(remain, lost)]
        if course.results.groups:
            stages.insert(0, Stage([course.page.say("flow.group", n=entered, name=course.names[arm])]))
        branches.append(stages)
    return replace(
        flow_figure(course.page, branches), words="longitudinal.flow", supplement=not course.model.compared
    )


def model_figures(course: Course) -> Iterator[Figure]:
    def figure(name: str, draw: Callable[[Course], Drawing], supplement: bool = False) -> Figure:
        said = list(getattr(notes, name)(course.model))
        return Figure(
            id=name,
            words=f"longitudinal.{name}",
            supplement=supplement,
            notes=said,
            draw=partial(draw, course),
        )

    if any(course.facts.trajectories):
        yield figure("individuals", partial(_people, course.facts.trajectories))
    elif course.facts.courses and all(course.facts.courses):
        yield figure("courses", partial(_people, course.facts.courses), supplement=True)
    yield figure("trajectories", _means)
    if course.facts.variograms:
        yield figure("variogram", _variograms, supplement=True)
    if course.facts.residuals.spread:
        yield figure("residuals", _residuals, supplement=True)
    if course.facts.correlations:
        yield figure("correlations", _correlations, supplement=True)


def _axes(course: Course, axes: Axes, x: str, y: str) -> None:
    axes.set(xlabel=text_block(course.say(f"axis.{x}"), 40), ylabel=text_block(course.say(f"axis.{y}"), 36))
    tidy_axis(course.page, axes.xaxis, 6)
    tidy_axis(course.page, axes.yaxis, 8)


def _over_time(course: Course, axes: Axes) -> None:
    _axes(course, axes, "time", "outcome")
    times = [visit.time for visit in course.facts.visits]
    gaps = [later - earlier for earlier, later in pairwise(times)]
    if gaps and min(gaps) >= (times[-1] - times[0]) / 12:
        axes.set_xticks(times)


def _people(lines: list[list[Line]], course: Course) -> Drawing:
    figure, grid = panels(len(course.arms), 1 if len(course.arms) == 1 else 0)
    for index, (arm, axes) in enumerate(zip(course.arms, grid, strict=True)):
        if index:
            axes.sharex(grid[0])
            axes.sharey(grid[0])
        look: dict[str, Any] = {"color": group_style(index).color, "linewidth": 0.7, "alpha": 0.6}
        for line in lines[arm]:
            axes.plot(line.times, line.values, marker="o", markersize=1.8, **look)
        curve = course.facts.curves[arm]
        axes.plot(curve.times, curve.values, color=INK, linewidth=2.2)
        if len(grid) > 1:
            axes.set_title(text_block(course.heading(arm), 26))
        _over_time(course, axes)
        axes.yaxis.label.set_visible(axes.get_subplotspec().is_first_col())  # type: ignore[union-attr]
    return make_room(figure)


def _means(course: Course) -> Drawing:
    import numpy as np

    facts, figure, handles = course.facts, new_figure(6.5, 3.6), dict[str, Any]()
    axes = figure.subplots()
    for index, arm in enumerate(course.arms):
        style, curve = group_style(index), facts.curves[arm]
        # Side by side, so that the groups' intervals do not hide one another.
        shift = (index - (len(course.arms) - 1) / 2) * (facts.span[1] - facts.span[0]) / 80
        if course.model.straight:  # beyond the times reported, it would show nothing new
            times = course.model.times
            within = {
                *times,
                *(time for time in curve.times if times[0] < time < times[-1] and (facts.log or facts.gee)),
            }
            ends = [min(max(time, curve.times[0]), curve.times[-1]) for time in sorted(within) if curve.times]
            curve = Line(times=ends, values=[float(np.interp(t, curve.times, curve.values)) for t in ends])
        line = axes.plot([time + shift for time in curve.times], curve.values, **style.line)[0]
        for visit in facts.visits:
            seen, x = visit.arms[arm], visit.time + shift
            if seen.fitted:
                axes.plot([x, x], seen.fitted.ci, color=style.color, linewidth=1)
                axes.plot(x, seen.fitted.estimate, **style.points)
            if seen.mean is not None and not masked(seen.mean):
                # Larger and hollow, so that neither point hides the other.
                axes.plot(x, seen.mean, **style.points, markerfacecolor="none")[0].set_markersize(9)
        handles[course.heading(arm)] = (line, axes.plot([], [], **style.points)[0])
    if any(seen.mean is not None and not masked(seen.mean) for v in facts.visits for seen in v.arms):
        open_point = axes.plot([], [], "o", color=INK, markerfacecolor="none", markersize=9)[0]
        handles[course.say(terms.by_values(course.model, "key.observed_means"))] = (open_point,)
    if course.model.binary:
        axes.set_ylim(0, 100 if axes.get_ylim()[1] > 50 else None)
    _over_time(course, axes)
    legend(figure, handles)
    return figure


def _variograms(course: Course) -> Drawing:
    variograms, figure, handles = course.facts.variograms, new_figure(6.5, 3.5), {}
    for one, axes in zip(variograms, figure.subplots(1, len(variograms), squeeze=False)[0], strict=True):
        handles[course.say("key.observed")] = axes.plot(one.lags, one.values, "o", color=INK, zorder=3)[0]
        for index, (model, fitted) in enumerate(zip(one.models, one.fitted, strict=True)):
            name = course.say("key.model" if course.model.others else "key.fitted", number=model + 1)
            handles[name] = axes.plot(one.lags, fitted, **group_style(index).line)[0]
        if one.total_variance is not None:
            handles[course.say("key.total")] = axes.axhline(one.total_variance, color=GREY, linewidth=0.8)
        axes.update_datalim([(0, 0)])
        axes.autoscale_view()
        if len(variograms) > 1:
            axes.set_title(course.say(f"key.{one.kind}", curved=one.degree > 1))
        _axes(course, axes, "lag", "semivariance")
    legend(figure, handles)
    return figure


def _correlations(course: Course) -> Drawing:
    curves, figure, handles = course.facts.correlations, new_figure(6.5, 3.5), {}
    clocks = sorted({curve.by_visit for curve in curves})
    grid = dict(zip(clocks, figure.subplots(1, len(clocks), sharey=True, squeeze=False)[0], strict=True))
    # Each model looks as it does in the semivariogram. One that is not there takes a look that is free.
    drawn = [model for variogram in course.facts.variograms[:1] for model in variogram.models]
    shown = [curve.model for curve in curves]
    others = iter(model for model in shown if model not in drawn)
    order = [*(model if model in shown else next(others, model) for model in drawn), *others]
    for curve in curves:
        style, name = group_style(order.index(curve.model)), course.say("key.model", number=curve.model + 1)
        marker = {"marker": style.marker, "markersize": 3} if curve.by_visit or not curve.lags[1:] else {}
        handles[name] = grid[curve.by_visit].plot(curve.lags, curve.values, **style.line | marker)[0]
    for by_visit, axes in grid.items():
        axes.axhline(0, color=GREY, linewidth=0.8, zorder=0)
        axes.update_datalim([(0, 0), (0, 1)])
        axes.autoscale_view()
        steps = "measurements_apart" if course.facts.numbered_in_turn else "visits_apart"
        _axes(course, axes, steps if by_visit else "lag", "correlation")
        axes.xaxis.get_major_locator().set_params(integer=by_visit)
        axes.label_outer()
    legend(figure, handles)
    return figure


def _residuals(course: Course) -> Drawing:
    residuals, color = course.facts.residuals, group_style(0).color
    figure, (spread, normal) = panels(2)
    low, lower, median, upper, high = zip(*residuals.spread, strict=True)
    spread.vlines(residuals.fitted, low, high, color=color, linewidth=0.8)
    spread.vlines(residuals.fitted, lower, upper, color=color, linewidth=4)
    spread.plot(residuals.fitted, median, "o", color=color, markerfacecolor="white")
    spread.axhline(0, color=GREY, linestyle="--", linewidth=0.8, zorder=0)
    _axes(course, spread, "fitted", "residual")
    normal.plot(residuals.normal, residuals.quantiles, "o", color=color, markersize=3.2)
    normal.axline((0, 0), slope=1, color=GREY, linestyle="--", linewidth=0.8)
    _axes(course, normal, "normal", "residual")
    return make_room(figure)
