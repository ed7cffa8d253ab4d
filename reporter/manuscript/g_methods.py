"""The table of weighting, standardization and the doubly robust estimate side by side."""

from collections.abc import Iterator

from reporter.findings.estimates import Finding
from reporter.findings.g_methods import notes, side_by_side
from reporter.manuscript.exhibits import Column, Figure, Row, Table
from reporter.manuscript.notes import noted
from reporter.manuscript.study_page import StudyPage
from reporter.record.effects import OutcomeFacts


def exhibits(page: StudyPage) -> Iterator[Table | Figure]:
    if page.results.outcomes:
        yield noted(page, _table(page), notes(page.results))


def _table(page: StudyPage) -> Table:
    say, outcomes = page.say, page.results.by_role
    kinds = [False, True] if any(outcome.traits.has_events for outcome in outcomes) else [False]
    columns = [Column(say("g.header.estimator"))]
    events = {outcome.traits.has_events for outcome in outcomes}
    means = say("g.header.means", kinds="both" if len(events) > 1 else "risk" if True in events else "mean")
    columns += [Column(page.group_heading(arm), means) for arm in page.arms]
    units = {say("tables.points") if o.traits.has_events or o.unit == "%" else o.unit for o in outcomes}
    columns.append(Column(say("g.header.difference", unit=units.pop() if len(units) == 1 else None)))
    columns += [Column(say("g.header.ratio"))] * (True in kinds)
    rows = []
    for outcome in outcomes:
        findings = side_by_side(page.results, outcome)
        name, unit = page.heading(page.study.end_point(outcome)), outcome.unit
        if outcome.traits.summary == "curve":  # the cells are risks, even of an end point named for survival
            name = (
                page.capitalized(page.event(outcome, timed=True))
                if page.grammar.event_of(outcome.label)
                else say("g.row.event", o=outcome)
            )
        if outcome.traits.has_events:
            unit = "%"
        for time in dict.fromkeys(finding.time for finding in findings):
            rows.append(Row([say("g.row.outcome", name=name, o=outcome, time=time, unit=unit)], bold=True))
            rows += [_row(page, outcome, finding, kinds) for finding in findings if finding.time == time]
    return Table(id="estimators", words="g.table", supplement=True, columns=columns, rows=rows)


def _row(page: StudyPage, outcome: OutcomeFacts, finding: Finding, kinds: list[bool]) -> Row:
    assert page.results.g_methods is not None
    say, continuous = page.say, outcome.traits.summary == "mean"
    cells = [say("cell.not_estimable")] * len(page.arms)
    for one in page.results.g_methods.outcome(outcome.name).standardized:
        if (one.method, one.time) == (finding.method, finding.time) and one.means:
            means = [one.means[arm] for arm in page.arms]
            digits = page.digits(outcome)
            cells = [page.numbers.fixed(m, digits) if continuous else page.numbers.percent(m) for m in means]
    for is_ratio in kinds:
        effect = next((e for e in finding.effects if e.is_ratio == is_ratio), None)
        failure = next((q for q in finding.failures if q.is_ratio == is_ratio), None)
        absent = "" if is_ratio and continuous else page.absent(failure)
        cells.append(page.cell(page.effect(effect)) if effect else absent)
    return Row([say(f"g.row.{finding.method}"), *cells], indent=True)
