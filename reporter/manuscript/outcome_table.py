"""Table 2: each outcome by group, with the crude and the adjusted estimate."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from reporter.findings.estimates import Finding
from reporter.manuscript.exhibits import Column, Row, Table
from reporter.manuscript.study_page import StudyPage
from reporter.record.effects import UNCORRECTED, ArmOutcome, Effect, Inestimable, OutcomeFacts, Quantity


def outcome_table(page: StudyPage) -> Table:
    say, described = page.say, not page.results.design.adjusts_for
    groups = [page.group_heading(arm) for arm in page.arms]
    before, after = say("header.crude"), say("header.adjusted")
    columns = [Column(say("header.outcome"))]
    columns += [Column(title, before) for title in (*groups, say("header.estimate"))]
    columns += [
        Column(title, after) for title in (*groups * described, say("header.estimate"), say("header.p"))
    ]
    rows = [row for outcome in page.results.by_role for row in _OutcomeRows(page, outcome, described)]
    if len(groups) > 2:
        columns = [columns[0], *map(Column, groups), columns[len(groups) + 1], *columns[-2:]]
        rows = [part for row in rows for part in _stacked(page, row)]
    return Table(id="outcomes", columns=columns, rows=rows)


def _stacked(page: StudyPage, row: Row) -> Iterator[Row]:
    """Three groups do not fit on a page twice, so their values before and after take a row each."""
    size = len(page.arms)
    label, *cells = [*row.cells, *[""] * (2 * size + 4 - len(row.cells))]
    values = {"before": cells[:size], "after": cells[size + 1 : -2]}
    if values["before"] == values["after"]:
        yield replace(row, cells=[label, *values["before"], cells[size], *cells[-2:]])
        return
    for when in (when for when in values if any(values[when])):
        yield replace(row, cells=[page.say("row.when", label=label, when=when), *values[when]])


class _OutcomeRows:
    def __init__(self, page: StudyPage, outcome: OutcomeFacts, described: bool) -> None:
        self.page, self.outcome = page, outcome
        self.blank_before = [""] * len(page.arms)
        self.blank_after = self.blank_before * described

    def __iter__(self) -> Iterator[Row]:
        page, outcome, say = self.page, self.outcome, self.page.say
        yield Row([page.heading(outcome)], bold=True)
        yield self._by_group("analyzed", lambda arm: page.numbers.count(arm.n))
        summary = outcome.traits.summary
        if outcome.weighted and summary != "curve" and not page.results.g_methods:
            yield from self._weighted()
        else:
            yield self._by_group(summary, partial(self._value, summary))
        if page.results.g_methods and summary != "curve":
            yield self._standardized()
        if outcome.has_competing:
            yield self._by_group("competing", lambda arm: page.numbers.count(arm.competing or 0))
        findings = page.findings(outcome)
        if len(page.arms) == 2:
            yield from self._comparison(findings, 1)
            return
        yield from (self._at_time(f) for f in findings if f.time is not None and f.group == 1)
        for group in page.arms[:-1]:
            yield Row([say("row.comparison", group=group)])
            yield from self._comparison(findings, group)

    def _comparison(self, findings: list[Finding], group: int) -> Iterator[Row]:
        page, outcome, say = self.page, self.outcome, self.page.say
        crude: dict[str, Quantity] = {
            q.measure: q
            for f in page.findings(outcome, "crude")
            for q in (*f.effects, *f.failures)
            if q.group == group
        }
        for finding in (finding for finding in findings if finding.group == group):
            if finding.time is not None and len(page.arms) == 2:
                yield self._at_time(finding)
            apart = page.results.estimators[finding.method].other_population  # than the crude estimate
            quantities: list[Quantity] = [*finding.effects, *finding.failures]
            for index, quantity in enumerate(quantities):
                # One test for each estimator: that of its first measure.
                p = quantity.p if isinstance(quantity, Effect) and index == 0 else None
                cells = [
                    *self.blank_before,
                    self._estimate(None if apart else crude.pop(quantity.measure, None)),
                    *self.blank_after,
                    self._estimate(quantity),
                ]
                label = say("row.estimate", q=quantity, o=outcome)
                yield Row([label, *cells, "" if p is None else page.numbers.p(p)], indent=True)
        for finding in page.findings(outcome, UNCORRECTED):
            for effect in finding.effects if finding.method not in outcome.uncorrected else ():
                p = effect.p if effect is finding.effects[0] else None
                cells = [*self.blank_before, "", *self.blank_after, self._estimate(effect)]
                label = say("row.estimate", q=effect, o=outcome)
                yield Row([label, *cells, "" if p is None else page.numbers.p(p)], indent=True)
        for quantity in crude.values():
            label = say("row.estimate", q=quantity, o=outcome)
            yield Row([label, *self.blank_before, self._estimate(quantity)], indent=True)

    def _weighted(self) -> Iterator[Row]:
        """A weighted value is not the events over the people, so it has a row of its own."""
        outcome, arms, summary = self.outcome, self.page.arms, self.outcome.traits.summary
        before = [self._value(summary, outcome.before[arm]) for arm in arms]
        events = [self._value("events", outcome.after[arm]) for arm in arms if outcome.traits.has_events]
        yield Row([self.page.say(f"row.outcome.{summary}", o=outcome), *before, "", *events], indent=True)
        after = [self._value(f"weighted.{summary}", outcome.after[arm]) for arm in arms]
        label = self.page.say(f"row.outcome.weighted.{summary}", o=outcome)
        yield Row([label, *self.blank_before, "", *after], indent=True)
        if outcome.plain:
            plain = [self._value(f"weighted.{summary}", outcome.plain[arm]) for arm in arms]
            yield Row(
                [self.page.say("row.outcome.plain", o=outcome), *self.blank_before, "", *plain], indent=True
            )

    def _by_group(self, key: str, cell: Callable[[ArmOutcome], str]) -> Row:
        outcome, arms = self.outcome, self.page.arms
        before = [cell(outcome.before[arm]) for arm in arms]
        # A g-method's adjusted values are predictions for its whole target, not summaries of a group.
        described = self.blank_after and not self.page.results.g_methods
        after = [cell(outcome.after[arm]) for arm in arms] if described else []
        return Row([self.page.say(f"row.outcome.{key}", o=outcome), *before, "", *after], indent=True)

    def _value(self, kind: str, arm: ArmOutcome) -> str:
        if not arm.n:
            return self.page.smd(None)
        return self.page.say(f"cell.outcome.{kind}", arm=arm, o=self.outcome)

    def _standardized(self) -> Row:
        page, outcome = self.page, self.outcome
        cells = []
        for mean in (outcome.after[arm].mean for arm in page.arms):
            if mean is None:
                cells.append(page.say("cell.not_estimable"))
            elif outcome.traits.summary == "risk":
                cells.append(page.numbers.percent(mean))
            else:
                cells.append(page.numbers.fixed(mean, page.digits(outcome)))
        label = page.say(f"g.standardized.{outcome.traits.summary}", o=outcome)
        return Row([label, *self.blank_before, "", *cells], indent=True)

    def _at_time(self, finding: Finding) -> Row:
        page, outcome, time = self.page, self.outcome, finding.time
        restricted = finding.measure == "rmst_difference"
        cells = []
        hidden = any(q.time == time and q.reason == "masked" for q in outcome.inestimable)
        absent = page.say("masking.word") if hidden else page.smd(None)
        for arm in (outcome.after[arm] for arm in page.arms):
            risk = next((risk for risk in arm.risks if risk.time == time), None)
            if restricted:
                mean = arm.restricted_mean
                cells.append(
                    page.smd(None) if mean is None else page.numbers.fixed(mean, page.digits(outcome))
                )
            else:
                cells.append(page.say("cell.risk", risk=risk) if risk else absent)
        words = "g.standardized" if page.results.g_methods else "row.outcome"
        label = page.say(f"{words}.{'restricted_mean' if restricted else 'risk_at'}", o=outcome, time=time)
        return Row([label, *self.blank_before, "", *cells], indent=True)

    def _estimate(self, quantity: Quantity | None) -> str:
        if isinstance(quantity, Effect):
            return self.page.cell(self.page.effect(quantity))
        return self.page.absent(quantity) if isinstance(quantity, Inestimable) else ""
