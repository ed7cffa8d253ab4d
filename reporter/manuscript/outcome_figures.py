"""Survival curves with numbers at risk, and the forest plot of the estimates."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from reporter.manuscript.exhibits import Figure
from reporter.manuscript.plotting import ForestPanel, ForestRow, forest, legend, text_block, tidy_axis
from reporter.manuscript.study_page import StudyPage
from reporter.record.effects import UNCORRECTED, OutcomeFacts
from reporter.style.figures import group_style, label, new_figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Drawing

MOST_FOREST_PANELS = 6


def outcome_figures(page: StudyPage) -> Iterator[Figure]:
    outcomes, standardized = page.results.outcomes, page.results.design.family == "standardization"
    for number, outcome in enumerate(outcomes, 1):
        if (page.results.design.balances or standardized) and all(arm.curve for arm in outcome.after):
            draw, words = partial(_curves, page, outcome), "g.curves" if standardized else "survival"
            yield Figure(id=f"survival-{number}", words=words, draw=draw, width=6, slots={"o": outcome})
    stack = [panel for outcome in outcomes if (panel := _panel(page, outcome))]
    if sum(row.solid for panel in stack for row in panel.rows) > 1:
        shown = stack[:MOST_FOREST_PANELS]
        yield Figure(
            id="forest", draw=partial(forest, page, shown), slots={"shown": len(shown), "of": len(stack)}
        )


def _panel(page: StudyPage, outcome: OutcomeFacts) -> ForestPanel | None:
    """The outcome's headline measure, by every estimator that gives it."""
    adjusted = [effect for finding in page.findings(outcome) for effect in finding.effects]
    if not adjusted:
        return None
    lead = adjusted[0]
    effects = [*page.results.estimates(outcome.name, "crude"), *adjusted]
    effects += [
        e for e in page.results.estimates(outcome.name, UNCORRECTED) if e.method not in outcome.uncorrected
    ]
    rows = [
        ForestRow(
            page.say("figure.estimate", q=e, o=outcome), e, page.cell(page.effect(e)), e.analysis == "primary"
        )
        for e in sorted(effects, key=lambda effect: effect.group)
        if (e.measure, e.time) == (lead.measure, lead.time)
    ]
    return ForestPanel(page.heading(outcome), page.say("figure.measure", q=lead, o=outcome), rows)


def _curves(page: StudyPage, outcome: OutcomeFacts) -> Drawing:
    """Survival or, where another event competes, cumulative incidence."""
    figure = new_figure(6, 3.9 + 0.2 * len(page.arms))
    axes, table = figure.subplots(2, 1, height_ratios=[3.1, 0.2 * len(page.arms) + 0.2])
    curves = [arm.curve for arm in outcome.after if arm.curve]
    # A standardized curve is a prediction for everyone, not an estimate from those still at risk.
    cut = page.results.design.balances
    ends = [min(curve.thins_at or curve.end, curve.end) if cut else curve.end for curve in curves]
    ticks = [tick for tick in outcome.ticks if tick <= max(ends)]
    handles = {}
    for index, arm in enumerate(page.arms):
        curve = curves[arm]
        steps = bisect_right(curve.times, ends[arm])
        risks = [0, *curve.risks[:steps]]
        y = [100 * (risk if outcome.has_competing else 1 - risk) for risk in [*risks, risks[-1]]]
        x, look = [0, *curve.times[:steps], ends[arm]], group_style(index).line
        if page.record.min_cell:
            # The curve is known at these times alone.
            line = axes.plot(x[:-1], y[:-1], **look, marker="o", markersize=2.5, clip_on=False)
        else:
            line = axes.step(x, y, where="post", **look, clip_on=False)
        handles[page.group_heading(arm)] = line[0]
        for tick, n in zip(ticks, curve.at_risk, strict=False):
            table.text(tick, index + 1, page.numbers.count(n), ha="center", va="center", fontsize=8)
    limits = (0, max(ends) * 1.02 or 1)
    axes.set_xticks(ticks, [page.numbers.exact(tick) for tick in ticks])
    axes.set(xlim=limits, ylim=(0, None if outcome.has_competing else 100))
    axes.set_xlabel(label(page.say("figure.time", o=outcome)))
    axes.set_ylabel(text_block(page.say("figure.survival", o=outcome), 46, 2))
    axes.grid(axis="y")
    tidy_axis(page, axes.yaxis, 6)
    names = [page.say("figure.at_risk"), *handles]
    table.set(xlim=limits, ylim=(len(names) - 0.5, -0.5), xticks=[], frame_on=False)
    table.set_yticks(range(len(names)), [text_block(name, 28, 1) for name in names])
    table.get_yticklabels()[0].set_fontweight("bold")
    table.tick_params(length=0, pad=22)
    legend(figure, handles)
    return figure
