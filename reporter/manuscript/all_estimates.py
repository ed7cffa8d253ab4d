"""The supplement's table of every estimate: crude, by each estimator, and without the bias correction."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from reporter.findings import table_notes
from reporter.findings.estimates import Finding, on_survival_scale
from reporter.findings.levels import span
from reporter.findings.outcome_lines import COUNTED, Line, lines, on_text_scale
from reporter.findings.statements import Statement, say
from reporter.manuscript import outcome_cells as cells
from reporter.manuscript.bounded import number_needed
from reporter.manuscript.exhibits import Column, Row, Table
from reporter.manuscript.notes import noted
from reporter.manuscript.study_page import StudyPage
from reporter.record.effects import CUT_POINTS, UNCORRECTED, ArmOutcome, Effect, OutcomeFacts, Quantity
from reporter.record.ranges import exact


def all_estimates(page: StudyPage) -> Table:
    say, results = page.say, page.results
    sampled = results.design.balances and not results.g_methods
    before = say("tables.before" if sampled else "tables.unadjusted")
    after = say("tables.after" if sampled else "tables.adjusted")
    groups, estimate = [page.group_heading(arm) for arm in page.arms], say("header.estimate")
    columns = [Column(say("header.outcome")), *(Column(title, before) for title in (*groups, estimate))]
    columns += [Column(say("header.p"), before)] * table_notes.tests_crude(results)
    described = not results.design.conditional
    columns += [Column(title, after) for title in (*groups * described, estimate, say("header.p"))]
    rows = [row for outcome in results.by_role for row in _OutcomeRows(page, outcome, described)]
    table = Table(id="all-estimates", supplement=True, columns=columns, rows=rows)
    uneven = any(
        page.looks_wrong(o, e) for o in results.outcomes for e in results.estimates(o.name) if not e.is_ratio
    )
    rounding = [Statement("tables.notes.rounding")] * uneven
    return noted(page, table, [*table_notes.all_estimates(page.study), *rounding], ["nr"])


class _OutcomeRows:
    def __init__(self, page: StudyPage, outcome: OutcomeFacts, described: bool) -> None:
        self.page, self.outcome, self.described = page, outcome, described
        self.lines = lines(page.study, outcome)

    def __iter__(self) -> Iterator[Row]:
        page, outcome = self.page, self.outcome
        yield Row([page.heading(page.study.end_point(outcome))], bold=True)
        yield from self._values()
        if outcome.crude_overall:
            crude, adjusted = (
                page.absent(None) if test is None or test.p is None else page.numbers.p(exact(test.p))
                for test in (outcome.crude_overall, outcome.overall)
            )
            yield self._row(page.say("group_tests.overall.label"), p=adjusted, tested=crude)
        for group in page.compared:
            rows = [*self._estimates(group), *self._needed(group)]
            for test in outcome.tests:
                if test.group == group and test.p is not None:
                    rows.append(self._row(page.say(f"tables.test.{test.name}"), p=page.numbers.p(test.p)))
            if len(page.arms) > 2:
                yield Row([page.capitalized(page.say("tables.comparison", group=group))], indent=True)
                rows = [replace(row, indent=2) for row in rows]
            yield from rows

    def _row(
        self,
        label: str,
        before: Sequence[str] = (),
        after: Sequence[str] = (),
        estimates: tuple[Quantity | None, Quantity | None] = (None, None),
        p: str = "",
        tested: str = "",
        inverses: tuple[str, str] | None = None,
    ) -> Row:
        page, blank = self.page, [""] * len(self.page.arms)
        crude, adjusted = inverses or (cells.estimate(page, q) for q in estimates)
        first = estimates[0]
        tested = page.numbers.p(first.p) if isinstance(first, Effect) and first.p is not None else tested
        crude_p = [tested] * table_notes.tests_crude(page.results)
        values = [*(before or blank), crude, *crude_p, *[*(after or blank)] * self.described, adjusted]
        return Row([page.capitalized(label), *values, p], indent=True)

    def _needed(self, group: int) -> Iterator[Row]:
        """Under `min_cell` the record's risk differences are too coarse to be inverted."""
        page, outcome = self.page, self.outcome
        for time in (
            n.time for n in outcome.numbers_needed if n.group == group and not page.results.min_cell
        ):
            label = page.say("number_needed.row", o=outcome, time=time)
            crude, adjusted = (number_needed(page, outcome, a, group, time) for a in ("crude", "primary"))
            yield self._row(label, inverses=(crude, adjusted))

    def _values(self) -> Iterator[Row]:
        page, outcome, basis = self.page, self.outcome, self.lines[0].basis

        def each(arms: Sequence[ArmOutcome], cell: Callable[[ArmOutcome], str]) -> list[str]:
            return [cell(arms[arm]) for arm in page.arms] if arms else []

        def shown(line: Line, arms: Sequence[ArmOutcome]) -> list[str]:
            return each(arms, lambda arm: cells.value(page, line, arm))

        samples = outcome.before, outcome.after if basis != "standardized" else []
        everyone, kept = (each(arms, lambda arm: page.numbers.count(arm.n)) for arms in samples)
        yield self._row(page.say("row.outcome.analyzed"), everyone, kept)
        # Older records have it only after adjustment.
        followed = [
            each(arms, lambda arm: cells.follow_up(page, outcome, arm))
            if any(arm.median_follow_up is not None for arm in arms)
            else []
            for arms in (outcome.before, outcome.after * self.described)
        ]
        if any(followed):
            yield self._row(page.say("tables.follow_up", o=outcome), followed[0], followed[1])
        for line in (line for line in self.lines if line.statistic not in ("shift", "further")):
            plain = replace(line, basis="weighted" if page.results.design.survey else "observed")
            name = cells.statistic(
                page, replace(line, basis="observed") if line.statistic in COUNTED else plain
            )
            crude = shown(plain, outcome.before) if any(_holds(a, line) for a in outcome.before) else []
            counts = line.statistic in ("events", "competing")
            adjusted = shown(line, samples[1] if counts else line.arms) if self.described else []
            if crude or adjusted:
                yield self._row(name, crude, adjusted)
            if outcome.plain and outcome.traits.summary != "curve" and line.statistic != "levels":
                matched = plain if page.results.design.shape == "pairs" else line
                label = page.say("tables.uncorrected", label=name)
                yield self._row(label, after=shown(matched, outcome.plain))

    def _estimates(self, group: int) -> Iterator[Row]:
        page, outcome = self.page, self.outcome

        def made(analysis: str) -> list[Finding]:
            found = page.findings(outcome, analysis)
            return [on_text_scale(page.study, outcome, f) for f in found if f.group == group]

        crude = {(q.measure, q.time, q.term): q for f in made("crude") for q in (*f.effects, *f.failures)}
        plain = [f for f in made(UNCORRECTED) if f.method not in outcome.uncorrected]
        for finding in [*made("primary"), *plain, *made(CUT_POINTS)]:
            apart = page.results.estimators[finding.method].other_population  # from the crude estimate's
            apart |= not page.results.design.has_score and page.results.is_conditional(finding.lead)
            for q in (*finding.effects, *finding.failures):
                beside = None if apart else crude.pop((q.measure, q.time, q.term), None)
                p = cells.p_value(page, finding) if q is finding.lead and not q.term else ""
                yield self._row(
                    estimate_label(page, outcome, q, alone=not beside), estimates=(beside, q), p=p
                )
        for q in crude.values():
            yield self._row(estimate_label(page, outcome, q), estimates=(q, None))


def _holds(arm: ArmOutcome, line: Line) -> bool:
    """Not every record has the crude values of a time to an event."""
    if line.statistic == "median_time":
        return arm.median is not None
    if line.statistic == "restricted_mean":
        return arm.restricted_mean is not None
    return line.time is None or any(risk.time == line.time for risk in arm.risks)


def estimate_label(page: StudyPage, outcome: OutcomeFacts, q: Quantity, alone: bool = True) -> str:
    """The measure with its time and unit, and with its estimator where the table has more than one."""
    uncorrected = q.analysis == UNCORRECTED or q.method in outcome.uncorrected
    own = (
        page.results.estimators[q.method].other_population
        or q.method in outcome.uncorrected
        or page.alike(q, outcome)
    )
    how = [page.say(f"estimators.{q.method}.short")] if own and q.analysis != "crude" else []
    name = cells.measure_name(page, outcome, q, on_survival_scale(page.study, outcome), adjusted=alone)
    if q.term:
        which = (
            span(page.grammar, outcome, q.term)
            if q.analysis == CUT_POINTS
            else say("levels.one", level=q.term)
        )
        name = page.say("levels.estimate", name=name, which=page.said(which))
    return page.capitalized(
        page.say(
            "tables.estimate",
            until=q.measure == "rmst_difference",
            name=name,
            time=q.time,
            o=outcome,
            unit=cells.measure_unit(page, outcome, q),
            how=[*how, *[page.say("tables.no_correction")] * uncorrected],
        )
    )
