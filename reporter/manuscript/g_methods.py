"""Weighting, standardization and the doubly robust estimate side by side, and whether they agree."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from reporter.findings.estimates import Finding
from reporter.manuscript.exhibits import Column, Figure, Row, Table
from reporter.manuscript.study_page import StudyPage
from reporter.record.effects import Effect, OutcomeFacts
from reporter.record.g_methods import COMPARED, SPARSE
from reporter.style.numbers import Printed


@dataclass(frozen=True)
class Agreement:
    """The estimators' differences in means or risks, at one time."""

    time: float | None
    effects: list[Effect]
    among: int  # times at which they could be compared

    @property
    def spread(self) -> float:
        """Their range, in the smallest of their standard errors."""
        estimates = [effect.estimate for effect in self.effects]
        return (max(estimates) - min(estimates)) / min(effect.se or 0 for effect in self.effects)

    @property
    def close(self) -> bool:
        return self.spread < 1


def exhibits(page: StudyPage) -> Iterator[Table | Figure]:
    page.templates.offer(
        {
            "g": page.results.g_methods,
            "agreement": partial(agreement, page),
            "side_by_side": partial(side_by_side, page),
            "finely": partial(_finely, page),
            "sparse": SPARSE,
        },
        {"measure_name": lambda measure: page.say(f"measure.{measure}")},
    )
    if page.results.outcomes:
        yield _table(page)


def side_by_side(page: StudyPage, outcome: OutcomeFacts) -> list[Finding]:
    findings = [*page.findings(outcome), *page.findings(outcome, COMPARED)]
    # The word list of row headings gives their order.
    order = [key for key in page.templates.words if key.startswith("g.row.")]
    return sorted(findings, key=lambda finding: (finding.time or 0, order.index(f"g.row.{finding.method}")))


def agreement(page: StudyPage, outcome: OutcomeFacts) -> Agreement | None:
    """Where the estimators agree least; None if there are never two to compare."""
    by_time: dict[float | None, list[Effect]] = {}
    for finding in side_by_side(page, outcome):
        if not page.results.estimators[finding.method].other_population:
            by_time.setdefault(finding.time, []).extend(e for e in finding.effects if not e.is_ratio)
    times = [time for time, effects in by_time.items() if len(effects) > 1]
    compared = [Agreement(time, by_time[time], len(times)) for time in times]
    return max(compared, key=lambda one: one.spread, default=None)


def _finely(page: StudyPage, effect: Effect) -> Printed:
    """With one more decimal than elsewhere, so that close estimates can be told apart."""
    return page.printed(effect, page.digits(page.outcome(effect.outcome)) + 1)


def _table(page: StudyPage) -> Table:
    say, outcomes = page.say, page.results.by_role
    kinds = [False, True] if any(outcome.traits.has_events for outcome in outcomes) else [False]
    columns = [Column(say("g.header.estimator"))]
    columns += [Column(page.group_heading(arm), say("g.header.means")) for arm in page.arms]
    columns += [Column(say("g.header.ratio" if is_ratio else "g.header.difference")) for is_ratio in kinds]
    rows = []
    for outcome in outcomes:
        findings = side_by_side(page, outcome)
        for time in dict.fromkeys(finding.time for finding in findings):
            rows.append(
                Row([say("g.row.outcome", name=page.heading(outcome), o=outcome, time=time)], bold=True)
            )
            rows += [_row(page, outcome, finding, kinds) for finding in findings if finding.time == time]
    return Table(id="estimators", words="g.table", columns=columns, rows=rows)


def _row(page: StudyPage, outcome: OutcomeFacts, finding: Finding, kinds: list[bool]) -> Row:
    assert page.results.g_methods is not None
    say, continuous = page.say, outcome.traits.summary == "mean"
    cells = [say("cell.not_estimable")] * len(page.arms)
    for one in page.results.g_methods.outcome(outcome.name).standardized:
        if (one.method, one.time) == (finding.method, finding.time) and one.means:
            means = [one.means[arm] for arm in page.arms]
            digits = page.digits(outcome) + 1
            cells = [page.numbers.fixed(m, digits) if continuous else page.numbers.percent(m) for m in means]
    for is_ratio in kinds:
        effect = next((e for e in finding.effects if e.is_ratio == is_ratio), None)
        failure = next((q for q in finding.failures if q.is_ratio == is_ratio), None)
        absent = "" if is_ratio and continuous else page.absent(failure)
        cells.append(page.cell(_finely(page, effect)) if effect else absent)
    return Row([say(f"g.row.{finding.method}"), *cells], indent=True)
