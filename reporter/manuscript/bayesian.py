"""Tables and figures of the Bayesian analyses."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial
from statistics import NormalDist
from typing import TYPE_CHECKING

from reporter.manuscript.bayesian_findings import Block, Compared, Line, compare, lines_of, width
from reporter.manuscript.draft import Draft
from reporter.manuscript.exhibits import Column, Figure, Row, Table
from reporter.manuscript.forest import ForestPanel, ForestRow, forest
from reporter.manuscript.plotting import make_room, panels, text_block, tidy_axis
from reporter.manuscript.study_page import StudyPage
from reporter.manuscript.summary import Section, brief
from reporter.record.bayesian import BayesianAnalysis, BayesianFacts, Diagnostics, NormalPrior
from reporter.record.effects import Effect, OutcomeFacts
from reporter.record.estimand import Estimand
from reporter.style.figures import group_style, label
from reporter.style.numbers import Printed, digits_clear_of, digits_for

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Drawing

# In rows of the forest plot; each panel's title and axis take about three.
FOREST_ROOM = 38
MOST_TRACES = 12


def exhibits(page: StudyPage) -> Iterator[Table | Figure]:
    results, facts = page.results, page.results.bayesian
    assert facts is not None
    compared = [c for outcome in results.by_role if (c := compare(results, outcome)).lines]
    checks = _prior_checks(page, facts)
    page.templates.offer(
        {
            "B": facts,
            "bayesian_outcomes": compared,
            "prior_checks": checks,
            "same_scale": lambda a, b: results.scale(a) == results.scale(b),
            "prior_range": partial(_prior_range, page),
        },
        {"chance": partial(_chance, page), "rhat": partial(_rhat, page)},
    )
    if any(line.effect for c in compared for line in c.lines):
        yield _estimates(page, compared)
        yield _forest(page, compared)
    yield from _convergence(page, facts, compared)
    designs = {a.design.method: a for a in facts.analyses if a.design and a.design.balance}
    for analysis in designs.values():
        yield _balance(page, analysis)
    if checks:
        yield _priors(page, checks)


def summary(draft: Draft) -> Iterator[Section]:
    return brief(draft, "bayesian", lambda _: [0, 2, -1])


def _chance(page: StudyPage, share: float) -> str:
    """A percentage from random draws, which can never show that something is certain."""
    if 0.01 <= share <= 0.99:
        return page.numbers.count(100 * share)
    return "<1" if share < 0.01 else ">99"


def _rhat(page: StudyPage, value: float) -> str:
    assert page.results.bayesian is not None
    return page.numbers.fixed(value, digits_clear_of(value, 3, page.results.bayesian.max_rhat))


def _prior_range(page: StudyPage, prior: NormalPrior, ratio: bool) -> Printed:
    """Its median, and the range that holds 95% of it."""
    points = [NormalDist(prior.mean, prior.sd).inv_cdf(share) for share in (0.5, 0.025, 0.975)]
    if ratio:
        median, low, high = (math.exp(min(point, 100)) for point in points)
        return page.numbers.estimate(round(median, 12), (round(low, 12), round(high, 12)), 2, 1)
    return Printed(*(page.numbers.fixed(point, digits_for(prior.sd)) for point in points))


def _measure(page: StudyPage, c: Compared, block: Block) -> str:
    both = len({page.results.is_conditional(other.lead) for other in c.blocks}) > 1
    return page.say("bayesian.measure_heading", q=block.lead, o=c.outcome, marginal=both)


def _width(page: StudyPage, effect: Effect) -> str:
    size = width(effect)
    if size is None:
        return page.say("cell.not_applicable")
    if effect.measure == "risk_difference":
        return page.numbers.fixed(100 * size)
    return page.numbers.fixed(size, 2 if effect.is_ratio else page.digits(page.outcome(effect.outcome)))


def _estimate(page: StudyPage, line: Line) -> str:
    if line.effect:
        return page.cell(page.effect(line.effect))
    return page.say(
        "bayesian.unconverged" if line.posterior.failure == "unconverged" else "cell.not_estimable"
    )


def _probability(page: StudyPage, line: Line) -> str:
    above = line.posterior.above
    return _chance(page, above) if above is not None else page.say("cell.not_applicable") * bool(line.effect)


def _estimates(page: StudyPage, compared: list[Compared]) -> Table:
    say, missing = page.say, page.say("cell.not_applicable")

    def row(line: Line) -> Row:
        design, relative = line.analysis.design, line.relative_width
        cells = [say("bayesian.row", a=line.analysis), "", _estimate(page, line)]
        if line.effect:
            estimand = Estimand.CONDITIONAL if page.results.is_conditional(line.effect) else Estimand.ATE
            cells[1] = say("cell.estimand", estimand=design.estimand if design else estimand)
            cells += [_width(page, line.effect), page.numbers.fixed(relative, 2) if relative else missing]
            cells.append(_probability(page, line))
        return Row(cells, indent=True)

    rows = []
    for c in compared:
        failures = [row(line) for line in c.lines if not line.effect]
        for block in c.blocks:
            rows.append(
                Row([say("bayesian.block", o=c.outcome, measure=_measure(page, c, block))], bold=True)
            )
            if effect := block.conventional:
                cells = [say("bayesian.conventional"), say("bayesian.conventional_estimand")]
                cells += [
                    page.cell(page.effect(effect)),
                    _width(page, effect),
                    say("bayesian.reference"),
                    missing,
                ]
                rows.append(Row(cells, indent=True))
            rows += [*map(row, block.lines), *failures * (block is c.blocks[0])]
        if not c.blocks:
            rows += [Row([page.heading(c.outcome)], bold=True), *failures]
    keys = ("analysis", "estimand", "estimate", "width", "relative_width", "probability")
    columns = [Column(say(f"bayesian.header.{key}")) for key in keys]
    return Table(id="bayesian", words="bayesian.estimates", columns=columns, rows=rows)


def _forest(page: StudyPage, compared: list[Compared]) -> Figure:
    stack, used = [], 0
    blocks = [(c, block) for c in compared if any(line.effect for line in c.lines) for block in c.blocks]
    for c, block in blocks:
        named = [(page.say("bayesian.conventional"), block.conventional)]
        named += [(page.say("bayesian.row", a=line.analysis), line.effect) for line in block.lines]
        rows = [
            ForestRow(name, e, page.cell(page.effect(e)), e.analysis != "primary") for name, e in named if e
        ]
        used += len(rows) + 3
        if used > FOREST_ROOM:
            break
        stack.append(ForestPanel(page.heading(c.outcome), _measure(page, c, block), rows))
    slots = {"partial": len(stack) < len(blocks)}
    return Figure(
        id="bayesian-forest", words="bayesian.forest", draw=partial(forest, page, stack), slots=slots
    )


def _diagnostic_cells(page: StudyPage, found: Diagnostics | None) -> list[str]:
    missing, numbers = page.say("cell.not_applicable"), page.numbers
    if found is None:
        return [missing] * 3
    sizes = [missing if size is None else numbers.count(size) for size in (found.ess_bulk, found.ess_tail)]
    return [missing if found.rhat is None else _rhat(page, found.rhat), *sizes]


def _convergence(page: StudyPage, facts: BayesianFacts, compared: list[Compared]) -> Iterator[Table | Figure]:
    say, rows, traced = page.say, [], []
    for c in compared:
        lines = [line for line in c.lines if line.posterior.trace]
        rows += [Row([page.heading(c.outcome)], bold=True)] * bool(lines)
        for line in lines:
            p = line.posterior
            cells = [*_diagnostic_cells(page, p.diagnostics), *_diagnostic_cells(page, p.score)]
            iterations = page.numbers.count(facts.draws * p.thin)
            rows.append(Row([say("bayesian.row", a=line.analysis), iterations, *cells], indent=True))
            traced.append((c.outcome, line))
    if not rows:
        return
    columns = [Column(say(f"bayesian.header.{key}")) for key in ("analysis", "iterations")]
    columns += [
        Column(say(f"bayesian.header.{key}"), say(f"bayesian.header.{group}"))
        for group in ("effect", "score")
        for key in ("rhat", "bulk", "tail")
    ]
    yield Table(
        id="bayesian-convergence", words="bayesian.convergence", supplement=True, columns=columns, rows=rows
    )
    shown = sorted(traced, key=lambda pair: not pair[1].posterior.failure)[:MOST_TRACES]
    yield Figure(
        id="bayesian-traces",
        words="bayesian.traces",
        supplement=True,
        draw=partial(_traces, page, shown),
        slots={"shown": len(shown), "of": len(traced), "points": len(shown[0][1].posterior.trace[0])},
    )


def _traces(page: StudyPage, shown: list[tuple[OutcomeFacts, Line]]) -> Drawing:
    figure, grid = panels(len(shown))
    for axes, (outcome, line) in zip(grid, shown, strict=True):
        for chain, values in enumerate(line.posterior.trace):
            axes.plot(values, color=group_style(chain).color, linewidth=0.45, alpha=0.8)
        names = page.heading(outcome), page.say("bayesian.row", a=line.analysis)
        axes.set_title("\n".join(text_block(name, 34, 1) for name in names), fontsize=7, fontweight="normal")
        axes.set_xlabel(label(page.say("bayesian.trace_axis")))
        tidy_axis(page, axes.xaxis, 4)
        tidy_axis(page, axes.yaxis, 4)
    return make_room(figure)


def _balance(page: StudyPage, analysis: BayesianAnalysis) -> Table:
    design = analysis.design
    assert design is not None
    rows = [
        Row(
            [
                page.heading(page.variables[b.variable]),
                page.smd(b.median),
                page.numbers.span(page.smd(b.low), page.smd(b.high)),
                page.numbers.percent(b.imbalanced),
            ]
        )
        for b in design.balance
    ]
    columns = [Column(page.say("header.characteristic"))]
    columns += [
        Column(page.say(f"bayesian.header.{k}"), page.say("bayesian.header.smd")) for k in ("median", "range")
    ]
    columns.append(Column(page.say("bayesian.header.imbalanced")))
    return Table(
        id=f"bayesian-balance-{design.method}",
        words="bayesian.balance",
        supplement=True,
        columns=columns,
        rows=rows,
        slots={"design": design},
    )


def _prior_checks(page: StudyPage, facts: BayesianFacts) -> list[tuple[str, NormalPrior, Line]]:
    """The analysis as it was run, and then under each other set of priors."""
    if not facts.prior_checks:
        return []
    analysis = next(a for a in facts.analyses if a.name == facts.checked)
    own = next(p for p in analysis.posteriors if p.outcome == facts.prior_checks[0].posterior.outcome)
    runs = [("own", facts.effect_priors[own.outcome], own)]
    runs += [(check.priors, check.effect_prior, check.posterior) for check in facts.prior_checks]
    return [(kind, prior, lines_of(page.results, analysis, p)[0]) for kind, prior, p in runs]


def _priors(page: StudyPage, checks: list[tuple[str, NormalPrior, Line]]) -> Table:
    own = checks[0][2]
    outcome = page.outcome(own.posterior.outcome)
    rows = [
        Row(
            [
                page.say(f"bayesian.priors_row.{kind}"),
                page.cell(_prior_range(page, prior, outcome.traits.has_events)),
                _estimate(page, line),
                _probability(page, line),
            ]
        )
        for kind, prior, line in checks
    ]
    keys = ("priors", "prior_range", "credible", "probability")
    columns = [Column(page.say(f"bayesian.header.{key}")) for key in keys]
    slots = {"o": outcome, "line": own}
    return Table(
        id="bayesian-priors",
        words="bayesian.priors",
        supplement=True,
        columns=columns,
        rows=rows,
        slots=slots,
    )
