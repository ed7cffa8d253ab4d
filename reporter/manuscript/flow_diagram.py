"""The flow of people from the data file to each analysis."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from reporter.manuscript.exhibits import Figure
from reporter.manuscript.page import Page
from reporter.manuscript.plotting import wrap
from reporter.manuscript.study_page import StudyPage
from reporter.record.effects import OutcomeFacts
from reporter.record.ranges import masked
from reporter.style.figures import INK, label, new_figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Drawing

WIDTH = 6.5  # all lengths are in inches
LINE, PADDING, ARROW, CHARACTER = 0.165, 0.09, 0.22, 0.064


@dataclass(frozen=True)
class Stage:
    """Those who remain, after the losses on the way from the stage above. Lines after the first are details."""

    lines: Sequence[str]
    losses: Sequence[str] = ()


def flow_diagram(page: StudyPage) -> Figure:
    results, say = page.results, page.say
    branches = []
    for arm in page.arms:
        group, name = results.groups[arm], page.names[arm]
        stages = [Stage([say("flow.group", n=group.before, name=name)])]
        trimmed = results.design.trimming.excluded[arm] if results.design.trimming else 0
        losses = {"trimmed": trimmed, page.family: group.before - trimmed - group.after}
        if results.design.matching or group.after != group.before:
            if masked(trimmed):
                # One range taken from another would not show whether anyone is left.
                losses = {"either": group.before - group.after}
            lost = [say(f"flow.lost.{why}", n=n) for why, n in losses.items() if n]
            stages.append(Stage([say("flow.kept", n=group.after)], lost))
        if results.outcomes:
            lines = [say("flow.outcome", n=o.after[arm].n, o=o) for o in results.outcomes]
            if all(
                o.after[arm].n == g.after for o in results.outcomes for arm, g in enumerate(results.groups)
            ):
                lines = [say("flow.all_outcomes", n=group.after)]
            lost = [line for o in results.outcomes if o.lost for line in _not_analyzed(page, o, arm)]
            stages.append(Stage(lines, lost))
        branches.append(stages)
    return Figure(id="flow", draw=partial(draw_flow, trunk(page), branches))


def _not_analyzed(page: StudyPage, outcome: OutcomeFacts, arm: int) -> list[str]:
    kept, analyzed, missing = page.results.groups[arm].after, outcome.after[arm].n, outcome.missing[arm]
    if analyzed == kept and not (missing and masked(kept)):
        return []
    gone = kept - analyzed
    followed = page.results.flow.definitions.follow_up
    early = any(each.outcome == outcome.name and each.landmark and each.short for each in followed)
    if not masked(gone, missing) and gone == missing:
        return [page.say("landmark.flow.all" if early else "flow.no_outcome", n=gone, o=outcome)]
    lines = [page.say("flow.not_analyzed", n=gone, o=outcome)]
    if not masked(gone) and not masked(missing) and outcome.sets_dropped and gone > missing:
        parts = {"own": missing, "set": gone - missing}
        words = "landmark.flow" if early else "flow.lacking"
        lines += ["\t" + page.say(f"{words}.{whose}", n=n) for whose, n in parts.items() if n]
    return lines


def trunk(page: Page) -> list[Stage]:
    flow, say = page.record.flow, page.say
    stages = [Stage([say("flow.read", n=flow.read)])]
    if flow.analysed != flow.read:
        steps = [step for step in flow.exclusions if step.n]
        alone = len(steps) == 1
        losses = [] if alone else [say("flow.excluded", n=sum(step.n for step in steps))]
        indent = "" if alone else "\t"
        for step in steps:
            losses.append(indent + say(f"flow.reason.{step.reason}", step=step, alone=alone))
            shown = {name: n for name, n in step.by_variable.items() if n and not masked(n)}
            losses += [f"{indent}\t{say('flow.variable', n=n, name=name)}" for name, n in shown.items()]
            if not masked(step.n) and sum(shown.values()) > step.n:
                losses.append(f"{indent}\t{say('flow.overlapping')}")
        stages.append(Stage([say("flow.analysed", n=flow.analysed)], losses))
    return stages


def draw_flow(stem: Sequence[Stage], branches: Sequence[Sequence[Stage]]) -> Drawing:
    """Leading tabs indent a line."""
    figure = new_figure(WIDTH, 1)
    figure.set_layout_engine("none")
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    bottom = _column(axes, stem, WIDTH / 2, 3.0, WIDTH / 2 - 0.35, 0.03)
    column = WIDTH / len(branches)
    stems = [
        column * (index + (0.2 if any(s.losses for b in branches for s in b) else 0.5))
        for index in range(len(branches))
    ]
    axes.plot([WIDTH / 2] * 2, [bottom, bottom + ARROW], color=INK, linewidth=0.8)
    axes.plot([stems[0], stems[-1]], [bottom + ARROW] * 2, color=INK, linewidth=0.8)
    tops = [bottom + ARROW] * len(branches)
    # Stage by stage, so that the groups' boxes stand level.
    for depth in range(max(map(len, branches))):
        level = max(tops)
        stages = [(i, branch[depth]) for i, branch in enumerate(branches) if depth < len(branch)]
        loss_ends = [_loss(axes, s.losses, stems[i], level, column * 0.8 - 0.4) for i, s in stages]
        for i, stage in stages:
            _arrow(axes, (stems[i], tops[i]), (stems[i], max(loss_ends) + ARROW))
            tops[i] = _box(axes, stage.lines, column * i + 0.1, max(loss_ends) + ARROW, column - 0.2)
    axes.set(xlim=(0, WIDTH), ylim=(max(tops) + 0.03, 0))
    figure.set_size_inches(WIDTH, max(tops) + 0.03)
    return figure


def _column(
    axes: Axes, stages: Sequence[Stage], x: float, width: float, loss_width: float, top: float
) -> float:
    for index, stage in enumerate(stages):
        if index:
            start, top = top, _loss(axes, stage.losses, x, top, loss_width) + ARROW
            _arrow(axes, (x, start), (x, top))
        top = _box(axes, stage.lines, x - width / 2, top, width)
    return top


def _loss(axes: Axes, lines: Sequence[str], x: float, top: float, width: float) -> float:
    if not lines:
        return top
    bottom = _box(axes, lines, x + 0.3, top + ARROW * 0.7, width, centred=False)
    middle = (top + ARROW * 0.7 + bottom) / 2
    _arrow(axes, (x, middle), (x + 0.3, middle))
    return bottom


def _box(
    axes: Axes, lines: Sequence[str], left: float, top: float, width: float, centred: bool = True
) -> float:
    from matplotlib.patches import Rectangle

    y = top + PADDING
    for line in lines:
        indent = 0.15 * (len(line) - len(line.lstrip("\t")))
        for part in wrap(line.strip(), int((width - 2 * PADDING - indent) / CHARACTER)):
            x = left + width / 2 if centred else left + PADDING + indent
            axes.text(x, y + LINE * 0.75, label(part), ha="center" if centred else "left", va="baseline")
            y += LINE
    axes.add_patch(Rectangle((left, top), width, y + PADDING - top, fill=False, edgecolor=INK, linewidth=0.8))
    return y + PADDING


def _arrow(axes: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    dx, dy = end[0] - start[0], end[1] - start[1]
    axes.arrow(
        *start, dx, dy, width=0.001, head_width=0.05, head_length=0.07, length_includes_head=True, color=INK
    )
